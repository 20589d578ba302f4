"""What a look finds of one card, and how two such finds compare."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from vision.crops import Floats, homography, project
from vision.overhead.plane import Plane
from vision.read.witnesses import UNIT_CORNERS

_IN_A_CORNER = -0.03, 0.26
"""Of a card's width or length, how far inside its edge the top of an index may be found."""
_WELL_INSIDE, _AT_ITS_EDGE = 0.03, 0.11
"""Of a card's width or length, how far inside its edge a mark is plainly on it, and how far out an outline may be."""
_OVERLAPPING = 0.15
"""The share of a card that another must cover, to lie on it and not beside it."""


@dataclass(frozen=True, eq=False)
class Found:
    corners: Floats
    """In the frame, clockwise from the start of a short side."""
    card: str | None
    """None for a back."""
    confidence: float
    indices: Floats
    """The two ends of each index. Under an arm or another card, these are placed far better than the corners."""
    outlined: bool
    """False if the corners are only a guess from the indices."""
    cut: bool = False
    """It reaches the frame's edge, so its outline may be short."""
    otherwise: Floats | None = None
    """The corners, should its indices be on its other side."""

    @cached_property
    def is_whole(self) -> bool:
        """Whether it is seen from end to end, so that it cannot be a mark on another card, or a piece of one."""
        return is_spanned(self.corners, self.indices) and (self.outlined or bool(len(self.indices)))

    @property
    def is_exact(self) -> bool:
        """Whether its corners are well placed too."""
        return self.outlined and self.is_whole and bool(len(self.indices) or not self.card)

    def distance(self, other: "Found", plane: Plane, other_side: float = 0) -> float:
        """In card lengths, between their middles. Taking indices to be on the `other_side` adds so much."""
        return min(
            plane.distance(mine, its) + (0 if mine is self.corners and its is other.corners else other_side)
            for mine, its in product((self.corners, self.otherwise), (other.corners, other.otherwise))
            if mine is not None and its is not None and (mine is self.corners or its is other.corners)
        )

    def lies_over(self, other: "Found") -> bool:
        """Whether they overlap, and this one shows more of itself."""
        more = (self.outlined, len(self.indices)) > (other.outlined, len(other.indices))
        return more and overlap(self.corners, other.corners) > _OVERLAPPING

    def holds(self, other: "Found") -> bool:
        """Whether all the other's indices lie well inside this outline. If it reads the same, any one will do."""
        places = project(homography(self.corners, UNIT_CORNERS), other.indices.mean(axis=1))
        out = np.abs(places - 0.5).max(axis=1) - 0.5
        return bool(len(out) and (out.min() < _AT_ITS_EDGE if other.card == self.card else out.max() < -_WELL_INSIDE))


def alike(one: str, other: str) -> bool:
    """Whether two readings could be of one card. Spade and club are easily mistaken, and so are the courts."""
    suits = {one[-1], other[-1]} - {"?"}
    ranks = {one[:-1], other[:-1]}
    return (len(ranks) == 1 or ranks <= {"0", "J", "Q", "K"} or ranks == {"0", "10"}) and (
        suits <= set("SC") or suits <= set("HD")
    )


def overlap(one: Floats, other: Floats, of_other: bool = False) -> float:
    """The area that two outlines share, over the area of the larger, or else of the other."""
    a, b = one.astype(np.float32), other.astype(np.float32)
    return float(cv2.intersectConvexConvex(a, b)[0] / max(0 if of_other else cv2.contourArea(a), cv2.contourArea(b), 1))


def is_spanned(corners: Floats, indices: Floats) -> bool:
    """Whether indices in opposite corners bear an outline out. Otherwise it may be a part, or two cards."""
    tops = project(homography(corners, UNIT_CORNERS), indices[:, 0])
    insets = np.minimum(tops, 1 - tops)
    seats = {tuple(top > 0.5) for top in tops[((_IN_A_CORNER[0] < insets) & (insets < _IN_A_CORNER[1])).all(axis=1)]}
    return not len(indices) or any((not right, not low) in seats for right, low in seats)
