"""What an overhead camera tells the table: the cards that it is following, and what it cannot make out.

A spot is a point on the table, measured in card lengths and written as a complex number, so that `abs(a - b)` is a
distance. The plane is learnt from the cards as they come, so only spots of one scene may be compared.
"""

from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]
"""Across and down, in shares of the picture."""
Matrix = tuple[tuple[float, ...], ...]
"""A 3x3 homography."""
UNMOVED: Matrix = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))

Presence = Literal["lying", "covered", "gone"]
"""`gone` means that the bare table was seen in its place, and nothing less."""
ALREADY_THERE = float("-inf")
"""The time given to whatever lay in the first picture."""


def mapped(matrix: Matrix, point: Point) -> Point:
    x, y, depth = (a * point[0] + b * point[1] + c for a, b, c in matrix)
    return x / depth, y / depth


@dataclass(frozen=True, slots=True)
class Track:
    """One card. It keeps its id while it is covered, moved, turned over, or taken away and brought back."""

    id: int
    spot: complex
    heading: complex
    """A unit step along its length."""
    card: str | None
    """None for a back, and `??` for a face that could not be read."""
    laid_at: float
    """When it first came to lie on the table, whichever way up. Times are the source's, in seconds."""
    rested_at: float
    """When it came to lie where it is now."""
    shown_at: float | None = None
    """When its face was first seen since it last came to rest."""
    presence: Presence = "lying"
    sure: bool = True
    """It is confirmed: separate looks agree on its face. Until then it is tentative, and may be withdrawn."""
    strayed: float = 0.0
    """In card lengths, from where its face was first seen since it was last away."""
    confidence: float = 0.0
    picture: bytes | None = field(default=None, repr=False, compare=False)
    printed: bool = False
    """The bare table has this card too, and it has never moved: it is printed there, or lay in the first picture."""
    doubled: bool = False
    """Its suit or its court changed after something passed over it, so one very like it may lie squarely on it."""
    whole: bool = True
    """Its face has been seen from end to end, or by itself. Otherwise it may be only a mark on another card."""


@dataclass(frozen=True, slots=True)
class Patch:
    """Something has covered this part of the table for a while, and no card was found in it: an arm, a bet, a card."""

    spots: tuple[complex, ...]
    """Evenly spread over it."""
    area: float
    """In square card lengths. A card's is about 0.7."""
    since: float


@dataclass(frozen=True, slots=True)
class Scene:
    """All that is known of the table. One comes whenever that changes, and a few times a second regardless."""

    time: float
    tracks: tuple[Track, ...]
    patches: tuple[Patch, ...] = ()
    to_picture: Matrix = UNMOVED
    """From spots to shares of the picture."""
    knock: Matrix = UNMOVED
    """From shares of the last scene's picture to shares of this one."""
    puzzles: int = 0
    """How many things as large as a card have come to rest, and were none, since a face was last read."""
    first: bool = False
    """The camera has just started, so its ids and times have nothing to do with any before."""
    moving: bool = False
    """The camera does not keep still."""
    lost: bool = False
    """The picture has just changed, and nothing shows how it lies to the one before. Such a scene is a `first`."""

    def point(self, spot: complex) -> Point:
        return mapped(self.to_picture, (spot.real, spot.imag))
