"""What the detector made of a picture, and what that is taken to be."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from vision.crops import Image
from vision.read.detector import CardSeen
from vision.sabot.count import Size
from vision.sabot.stitch import Stitched
from vision.sighting import UNREAD, Kind

_BEYOND = 0.05
"""Of a picture. A card whose corners are no further outside it than this is all in view."""


@dataclass(frozen=True, eq=False)
class Found:
    """Something that passed, before it is known whether it had passed before."""

    kind: Kind
    card: str = UNREAD
    confidence: float = 0
    picture: Image | None = None
    as_cut: bool = False
    """Whether it was made out just where the tape was cut."""
    loose: bool = False
    """Whether it has neither a card's edges nor its outline, so that its index may be a neighbour's."""
    length: float = 0
    """In the window's own pixels, however roughly measured, if it was read where it was cut."""
    size: Size | None = None
    """In the window's own pixels, if this card can be trusted to teach it."""
    whole: Stitched | None = None
    """As the detector was asked to name it, for learning a deck."""

    @classmethod
    def of(cls, seen: CardSeen, picture: Image) -> "Found":
        """A card that shows its back to this camera is face up to the table."""
        kind: Kind = "card" if seen.side == "face" else "stop card" if seen.plain else "face up"
        return cls(kind, seen.card, seen.confidence, picture)


def value(card: str) -> int | None:
    rank = card[:-1]
    return None if rank == "?" else 1 if rank == "A" else int(rank) % 10 if rank.isdigit() else 0


def values(cards: Iterable[Found | CardSeen | None]) -> set[int]:
    return {points for each in cards if each and (points := value(each.card)) is not None}


def merit(seen: CardSeen) -> tuple[bool, int, bool, float]:
    """For choosing among readings that do not clash."""
    return seen.card != UNREAD, len(seen.indices), "?" not in seen.card, seen.confidence


def has_both_ends(seen: CardSeen) -> bool:
    """Whether indices were read both ways up."""
    downs = seen.indices[:, 1] - seen.indices[:, 0]
    return bool((downs @ downs.T < 0).any())


def is_whole(seen: CardSeen, picture: Image) -> bool:
    if seen.corners is None:
        return has_both_ends(seen)
    return bool(np.abs(seen.corners / picture.shape[1::-1] - 0.5).max() < 0.5 + _BEYOND)
