"""The part of the picture that cards cross."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.strips import STRIP

_WIDE, _HIGH = STRIP[0], 2 * STRIP[1]
_FROM_PIXELS = np.array([[2 / _WIDE, 0, 1 / _WIDE - 1], [0, 2 / _HIGH, 1 / _HIGH - 1], [0, 0, 1]])
_CORNERS = np.array([[-1, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1]])


def axes(heading: float) -> Floats:
    """As columns, the ways across and down a strip with this heading."""
    return np.array([[np.cos(heading), -np.sin(heading)], [np.sin(heading), np.cos(heading)]])


@dataclass(frozen=True)
class Window:
    """Lengths are in widths of the picture, from its top left corner, so that they hold at any size of it."""

    heading: float
    """The way that cards go, in radians from straight down the picture."""
    left: float
    top: float
    right: float
    bottom: float
    """Its sides and ends, along the `axes` of that heading. Cards come in at the top."""

    @property
    def size(self) -> tuple[float, float]:
        """Across and down."""
        return self.right - self.left, self.bottom - self.top

    @cached_property
    def shape(self) -> Floats:
        """The logarithm of its width over its depth. The network is told this, since a strip has lost it."""
        return np.log(np.array([[self.size[0] / self.size[1]]], np.float32))

    def turned_round(self) -> "Window":
        return Window((self.heading + np.pi) % (2 * np.pi), -self.right, -self.bottom, -self.left, -self.top)

    def overlap(self, other: "Window") -> float:
        """The area that two windows share, over the area of the larger."""
        mine, theirs = ((_CORNERS @ each.to_picture.T).astype(np.float32) for each in (self, other))
        return float(cv2.intersectConvexConvex(mine, theirs)[0] / max(map(cv2.contourArea, (mine, theirs))))

    @cached_property
    def to_picture(self) -> Floats:
        """The 2x3 matrix that takes a point of the strip, given from -1 to 1 each way, to the picture."""
        (across, down), middle = self.size, self.left + self.right
        matrix: Floats = axes(self.heading) @ [[across, 0, middle], [0, down, self.top + self.bottom]] / 2
        return matrix

    def strip(self, picture: Image) -> Image:
        """Each of its rows is the mean of two, so that the thin line of a card's edge cannot fall between rows."""
        matrix = self.to_picture @ _FROM_PIXELS * picture.shape[1] - (0, 0, 0.5)
        tall = cv2.warpAffine(picture, matrix, (_WIDE, _HIGH), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        return cv2.addWeighted(tall[::2], 0.5, tall[1::2], 0.5, 0)
