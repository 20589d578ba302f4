"""Reads a card that is laid on the last one, or in its place.

No coup is dealt so, and the tracker takes it for another look at the same card. But it is a natural way to go through a
pack, so the trial looks at that one place for itself.
"""

import math

import cv2
import numpy as np

from vision.crops import Image
from vision.read.detector import Detector
from vision.trial.dealt import DealtPack

_LOOK_EVERY_S = 0.12
_SIDE = 48
"""Pixels along the copy in which movement is sought."""
_CHANGED, _MOVING = 30, 0.01
"""Grey levels, and the share of the copy that changes by so many when a hand or a card moves."""
# In card lengths, from the middle of the last card.
_LOOKED_AT, _ON_IT = 0.9, 0.25


class Pile:
    def __init__(self, detector: Detector, dealt: DealtPack) -> None:
        self._detector, self._dealt = detector, dealt
        self._looked_at, self._moved = -math.inf, False
        self._before: Image | None = None

    def look(self, frame: Image, time: float) -> None:
        if time - self._looked_at < _LOOK_EVERY_S or not (place := self._dealt.last_place):
            return
        size = np.array(frame.shape[1::-1])
        centre, length = size * np.array(place.centre), math.hypot(*size * np.array(place.reach))
        (left, top), (right, bottom) = np.clip(centre + [[-_LOOKED_AT * length], [_LOOKED_AT * length]], 0, size)
        part = frame[round(top) : round(bottom), round(left) : round(right)]
        self._looked_at = time
        if not part.size or not self._has_settled(part):
            return
        for seen in self._detector.read(np.ascontiguousarray(part), length):
            at = seen.points.mean(axis=0) + (left, top)
            if math.dist(at, centre) < _ON_IT * length:
                self._dealt.saw_on_the_last(seen.card, (float(at[0] / size[0]), float(at[1] / size[1])))

    def _has_settled(self, part: Image) -> bool:
        small = cv2.resize(cv2.extractChannel(part, 1), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
        before, self._before = self._before, small
        moves = before is None or (cv2.absdiff(before, small) > _CHANGED).mean() > _MOVING
        moved, self._moved = self._moved, bool(moves)
        return moved and not moves
