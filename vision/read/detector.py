"""What every camera asks of whatever finds cards. The shipped networks, a learnt deck and `--model` all meet it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Protocol

import numpy as np

from vision.crops import Floats, Image

Side = Literal["face", "back", "stop"]


@dataclass(frozen=True, eq=False)
class CardSeen:
    """One card, whichever model saw it."""

    card: str
    """`4H`, `7?` (suit unknown), `0?` (counts zero), or `??` (unread, or no face)."""
    confidence: float
    """For a face, the chance that its value is right, and 0 if unread. Otherwise, the chance of its side."""
    corners: Floats | None
    """Four, clockwise from the start of a short side, hidden ones too. None if only indices were found."""
    side: Side = "face"
    indices: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    """For each corner index that was read, the top of its rank and the bottom of its suit."""
    plain: bool = False
    """One colour all over. A back and the stop card may both be, so `side` then rests on the colour alone."""
    learnt: bool = False
    """Named by its likeness to a learnt portrait. Like an index, that shows that its corners were right."""

    hunch: tuple[str, float] | None = None
    """For an unread face, its likeliest card and the chance of that. Another picture of it may bear that out."""

    @property
    def points(self) -> Floats:
        """Its corners, or if those were not found, the ends of its indices."""
        return self.indices.reshape(-1, 2) if self.corners is None else self.corners


class Detector(Protocol):
    def read(self, picture: Image, card_length: float | None = None) -> list[CardSeen]:
        """Every card in the picture, once each, left to right.

        `card_length` is in pixels, and may be out by a third. With it, only cards of that size are sought, which is
        several times cheaper. The cost follows the picture's area, so pass only the part that matters.
        """

    def name(self, picture: Image, corners: Floats, seen: Image | None = None) -> CardSeen:
        """The one card that has these corners, clockwise from the start of a short side.

        The picture may hold only part of the card. `seen` has the picture's size, and is zero wherever the picture
        shows nothing of the card. What cannot be told is an unread face.
        """


def left_to_right(cards: Iterable[CardSeen]) -> list[CardSeen]:
    return sorted(cards, key=lambda card: float(card.points[:, 0].mean()))
