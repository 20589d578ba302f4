"""Tells, for little cost, what has changed between two frames. Most frames go no further than this."""

from functools import cached_property

import cv2
import numpy as np

from vision.crops import Image

_THUMBNAIL_PX = 128
"""Its longer side. A slot 20 mm deep is then still 20 rows."""
_KEPT_PX = 900
"""A larger frame is halved, since a card's frames are all kept until it has been read."""
_DETAIL_PX = (7, 7)
"""Detail is what a blur this wide removes. Lamps, shadows and flicker are softer, since the lens is focused close."""
_LEAST_DETAIL, _LEAST_MOVED = 4, 12
"""The grey levels and the pixels of detail that must change: above sensor noise, and below a pip or a faint edge."""
_GAIN_SLACK = 1 / 3
"""Of the detail in both frames together. It lets an edge that stands still become up to twice as bright."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Frame:
    def __init__(self, picture: Image, time: float, waited: float = 0) -> None:
        """`waited` is the time since the source's frame before."""
        self.picture, self.time, self.waited, self.size = picture, time, waited, picture.shape
        scale = _THUMBNAIL_PX / max(picture.shape[:2])
        self._grey = cv2.cvtColor(cv2.resize(picture, None, fx=scale, fy=scale), cv2.COLOR_BGR2GRAY)

    @cached_property
    def _detail(self) -> tuple[Image, Image]:
        """With its sign, about a level of 128; and the largest nearby, since glare shifts an edge a little."""
        sharp, soft = cv2.GaussianBlur(self._grey, (3, 3), 0), cv2.blur(self._grey, _DETAIL_PX)
        return cv2.addWeighted(sharp, 1, soft, -1, 128), cv2.dilate(cv2.absdiff(sharp, soft), _NEIGHBOURS)

    def kept(self) -> "Frame":
        """Makes it small enough to keep."""
        while max(self.picture.shape[:2]) > _KEPT_PX:
            self.picture = cv2.resize(self.picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return self

    def change_from(self, other: "Frame") -> Image:
        """A thumbnail of how much sharp detail has come, gone or moved."""
        (mine, my_size), (theirs, their_size) = self._detail, other._detail
        allowed = cv2.addWeighted(my_size, _GAIN_SLACK, their_size, _GAIN_SLACK, _LEAST_DETAIL)
        return cv2.subtract(cv2.absdiff(mine, theirs), allowed)

    def differs_from(self, other: "Frame") -> bool:
        may_differ = cv2.norm(self._grey, other._grey, cv2.NORM_INF) > _LEAST_DETAIL
        return may_differ and cv2.countNonZero(self.change_from(other)) >= _LEAST_MOVED
