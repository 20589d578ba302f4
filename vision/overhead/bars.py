"""Cuts off the black bars with which a phone's webcam program fits a turned picture into its stream."""

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.overhead.thumbnail import SHRINK, Thumbnail

_BLACK = 3
"""In grey levels, the lightest that a bar is after compression. A dark table has more noise than that."""
_JITTER = 2
"""In thumbnail pixels, how far compression may seem to move a bar's edge."""
_LIT = 0.75
"""The least share of the picture beside a bar that is not black. Cards on a black table make no such straight edge."""


class Bars:
    def __init__(self) -> None:
        self._widths, self._size = np.zeros(2, int), np.ones(2, int)
        """Across and down, in thumbnail pixels: of one bar, and of the whole frame."""

    @property
    def to_picture(self) -> Floats:
        """From shares of what `inside` gives to shares of the whole frame."""
        across, down = self._widths / self._size
        return np.array([[1 - 2 * across, 0, across], [0, 1 - 2 * down, down], [0, 0, 1]])

    def inside(self, frame: Image) -> tuple[Image, Thumbnail]:
        """The frame without its bars, and the thumbnail of that."""
        thumbnail = Thumbnail.of(frame)
        self._measure(thumbnail.grey > _BLACK)
        if not self._widths.any():
            return frame, thumbnail
        across, down = self._widths * SHRINK
        picture = np.ascontiguousarray(frame[down : frame.shape[0] - down, across : frame.shape[1] - across])
        return picture, Thumbnail.of(picture)

    def _measure(self, lit: Image) -> None:
        """Bars are taken up only when they are plainly there, and kept while they stay black, as in a dark room."""
        size = np.array(lit.shape[::-1])
        self._widths, self._size = self._widths * (size == self._size).all(), size
        left, top, wide, high = cv2.boundingRect(lit.view(np.uint8))
        if min(wide, high) <= 2 * _JITTER:
            return
        before, after = np.array([left, top]), size - (left + wide, top + high)
        widths, picture = np.minimum(before, after), lit[top : top + high, left : left + wide]
        if np.abs(widths - self._widths).max() > _JITTER:
            edges = picture[_JITTER], picture[-1 - _JITTER], picture[:, _JITTER], picture[:, -1 - _JITTER]
            is_framed = not widths.all() and np.abs(before - after).max() <= _JITTER and min(map(np.mean, edges)) > _LIT
            self._widths = widths if is_framed else self._widths * (widths >= self._widths - _JITTER)
