"""The part of the picture that cards cross, straightened and turned so that they travel up it.

Places in a window are in thumbnail pixels from the picture's middle, as they would be without the lens's bulge.
"""

from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.sabot.edges import edges, light_on_rows
from vision.sabot.glimpse import THUMBNAIL_PX, Glimpse

_MOST_ROWS = 48
"""Enough to measure a step to a fiftieth of the window's depth."""
COLUMNS = 64
_RADIUS = THUMBNAIL_PX / 2
_SQUARE_DEGREES = 10
"""Within this of the sensor's rows or columns, bands of flicker lie along the window's own."""


@dataclass(frozen=True)
class Lens:
    heading: float = 0
    """The turn, in radians, that brings the cards' way to straight up the picture."""
    bulge: float = 0
    """Barrel distortion: 0 for none, and about 0.4 for a wide lens."""

    @property
    def is_askew(self) -> bool:
        return _SQUARE_DEGREES < float(np.degrees(self.heading)) % 90 < 90 - _SQUARE_DEGREES

    def to_picture(self, across: Floats, along: Floats) -> tuple[Floats, Floats]:
        shrink = (1 + self.bulge * (across**2 + along**2) / _RADIUS**2) ** -0.5
        cos, sin = float(np.cos(self.heading)), float(np.sin(self.heading))
        return (across * cos - along * sin) * shrink, (across * sin + along * cos) * shrink

    def from_picture(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        grow = np.maximum(1 - self.bulge * (x**2 + y**2) / _RADIUS**2, 0.4) ** -0.5
        cos, sin = float(np.cos(self.heading)), float(np.sin(self.heading))
        return (x * cos + y * sin) * grow, (y * cos - x * sin) * grow


@dataclass(frozen=True)
class Window:
    lens: Lens
    size: tuple[int, int]
    """Of the thumbnail."""
    sides: tuple[float, float]
    ends: tuple[float, float]
    """Where cards leave, and where they come in."""

    @classmethod
    def whole(cls, glimpse: Glimpse) -> "Window":
        high, wide = glimpse.thumbnail.shape[:2]
        return cls(Lens(), (wide, high), (-wide / 2, wide / 2), (-high / 2, high / 2))

    def turned_round(self) -> "Window":
        lens = Lens(self.lens.heading + np.pi, self.lens.bulge)
        return Window(lens, self.size, (-self.sides[1], -self.sides[0]), (-self.ends[1], -self.ends[0]))

    @cached_property
    def rows(self) -> int:
        return min(_MOST_ROWS, round(self.ends[1] - self.ends[0]))

    @cached_property
    def cell(self) -> tuple[float, float]:
        """The width of a column and the height of a row."""
        return (self.sides[1] - self.sides[0]) / COLUMNS, (self.ends[1] - self.ends[0]) / self.rows

    def in_picture(self, columns: Floats, rows: Floats, size: tuple[int, int]) -> tuple[Floats, Floats]:
        """Where a grid of columns and rows falls in the picture, at any size of that."""
        across = self.sides[0] + (columns + 0.5) * self.cell[0]
        along = self.ends[0] + (rows[:, None] + 0.5) * self.cell[1]
        x, y = self.lens.to_picture(across, along)
        zoom = max(size) / THUMBNAIL_PX
        return (x * zoom + (size[0] - 1) / 2).astype(np.float32), (y * zoom + (size[1] - 1) / 2).astype(np.float32)

    @cached_property
    def _grid(self) -> tuple[Floats, Floats]:
        return self.in_picture(np.arange(COLUMNS), np.arange(self.rows), self.size)

    def view(self, glimpse: Glimpse) -> Image:
        """`rows` by `COLUMNS`, in colour."""
        return cv2.remap(glimpse.thumbnail, *self._grid, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def edges(self, glimpse: Glimpse) -> Floats:
        if glimpse not in self._edges:
            self._edges[glimpse] = edges(self.view(glimpse), self._flicker(glimpse) if self.lens.is_askew else None)
        return self._edges[glimpse]

    def _flicker(self, glimpse: Glimpse) -> Floats:
        light = light_on_rows(glimpse.thumbnail)
        on_cells: Floats = np.interp(self._grid[1], np.arange(len(light)), light).astype(np.float32)
        return on_cells

    @cached_property
    def _edges(self) -> WeakKeyDictionary[Glimpse, Floats]:
        return WeakKeyDictionary()
