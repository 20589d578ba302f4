"""One frame, and the thumbnail on which all but the final reading is done."""

import cv2
import numpy as np

from vision.crops import Image

THUMBNAIL_PX = 160
"""Its longer side. A slot 20 mm deep is then still 25 rows."""
_KEPT_PX = 800
"""A larger frame is halved, since a passage's frames are all kept until it has been read."""
_DETAIL_PX = 5
"""Detail is what a blur this wide removes. Lamps, shadows and flicker are softer, since the lens is focused close."""
_LEAST_DETAIL = 6
"""Grey levels by which detail must change to count: above sensor noise, and below a card's edge on a white ceiling."""
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_GAIN_SLACK = 1 / 3
"""Of the detail in both frames together. It lets an edge that stands still become up to twice as bright."""


class Glimpse:
    def __init__(self, frame: Image, time: float) -> None:
        while max(frame.shape[:2]) > _KEPT_PX:
            frame = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        scale = THUMBNAIL_PX / max(frame.shape[:2])
        self.picture, self.time = frame, time
        self.thumbnail = cv2.GaussianBlur(cv2.resize(frame, None, fx=scale, fy=scale), (3, 3), 0.6)
        soft = cv2.blur(self.thumbnail, (_DETAIL_PX, _DETAIL_PX))
        self._detail = (
            cv2.addWeighted(self.thumbnail, 1, soft, -1, 128),
            cv2.dilate(cv2.absdiff(self.thumbnail, soft), _NEIGHBOURS),
        )
        """With its sign, about a level of 128; and the largest nearby, since glare shifts an edge a little."""

    @property
    def busyness(self) -> float:
        """The share of the thumbnail that is at or next to sharp detail."""
        return float(np.mean(self._detail[1] > _LEAST_DETAIL))

    def change_from(self, other: "Glimpse") -> float:
        """The share of the thumbnail in which sharp detail has come, gone or moved."""
        (mine, my_size), (theirs, their_size) = self._detail, other._detail
        allowed = cv2.addWeighted(my_size, _GAIN_SLACK, their_size, _GAIN_SLACK, _LEAST_DETAIL)
        return cv2.countNonZero(cv2.subtract(cv2.absdiff(mine, theirs), allowed).reshape(len(mine), -1)) / mine.size
