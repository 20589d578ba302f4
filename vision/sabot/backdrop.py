"""Notices, for almost nothing, when something is in front of what a sabot camera usually sees."""

from dataclasses import dataclass
from operator import itemgetter

import cv2
import numpy as np

from vision.crops import Floats, Image

_WIDTH = 64
_CHANGE = 22
"""Grey levels; well above sensor noise and compression, once averaged down to `_WIDTH`."""


@dataclass(frozen=True, eq=False)
class Cover:
    share: float
    """Of the picture, that differs from the backdrop."""
    pale: float
    """Of the picture, that is also lighter than the backdrop and as colourless as card stock."""
    centre: Floats | None
    """Of the pale part, in pixels."""
    moved: bool
    """Since the last frame for which this was true."""


class Backdrop:
    def __init__(self) -> None:
        self._usual: Floats | None = None
        self._newest: Floats = np.empty(0)
        self._at_last_move: Floats = np.empty(0)

    def see(self, frame: Image) -> Cover:
        high = max(1, round(_WIDTH * frame.shape[0] / frame.shape[1]))
        # Sampling first and averaging after is several times quicker than averaging every pixel.
        small = cv2.resize(cv2.resize(frame, (2 * _WIDTH, 2 * high)), (_WIDTH, high), interpolation=cv2.INTER_AREA)
        grey = self._newest = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY).astype(np.float32)
        if self._usual is None or self._usual.shape != grey.shape:
            self._usual, self._at_last_move = grey.copy(), grey
            return Cover(0, 0, None, moved=True)
        moved = bool(np.count_nonzero(cv2.absdiff(grey, self._at_last_move) > _CHANGE / 2) > 0.004 * grey.size)
        if moved:
            self._at_last_move = grey
        # Automatic exposure dims or lifts the whole picture when a white card comes and goes.
        gains = np.sort((grey[::3, ::3] + 4) / (self._usual[::3, ::3] + 4), axis=None)
        gain = min(1.3, max(0.7, float(gains[gains.size // 2])))
        change = grey - self._usual * gain
        share = np.count_nonzero(np.abs(change) > _CHANGE) / grey.size
        if not share:
            return Cover(0, 0, None, moved)
        pale = (change > _CHANGE) & (cv2.cvtColor(small, cv2.COLOR_BGR2HSV)[..., 1] < 70)
        area, across, down = itemgetter("m00", "m10", "m01")(cv2.moments(pale.view(np.uint8)))
        centre = (np.array([across, down]) / area + 0.5) * frame.shape[1] / _WIDTH if area else None
        return Cover(share, area / grey.size, centre, moved)

    def absorb(self, rate: float) -> None:
        """Take the newest frame to be backdrop: wholly at 1, a little at small rates."""
        if self._usual is not None:
            self._usual += (self._newest - self._usual) * rate
