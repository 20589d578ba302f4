"""Notices a picture that turns, flips, changes shape or keeps moving, from the weave and the marks of the table.

A turned picture is turned back, so that nothing else need know. One that cannot be matched with the last is lost.
"""

import math
from collections import deque
from itertools import product

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.overhead.bars import Bars
from vision.overhead.thumbnail import Thumbnail

_SIDE = 128
"""Pictures of any shape are compared as squares of so many pixels."""
_TILES = 4
"""Each way, the parts of the picture of which most must have detail."""
_SAME, _STILL = 0.35, 0.6
"""The correlations above which two pictures are one, and above which the camera has not moved between them."""
_LEAD, _PEAK = 1.6, 0.15
"""By what factor a turn must beat any other; and the peak of a phase correlation that shows a shift."""
_SHIFTED = 0.6
"""In pixels of the square. A tripod sways by less."""
_CHECK_S, _CHECKS, _MOVING, _UPHEAVAL = 0.25, 16, 8, 3
"""The time between checks, and how many are remembered. Of those, how many show a shift if the camera keeps moving, and
how many in a row are unsettled if it has been picked up."""
_SHAPE = 0.02
"""The share by which two pictures of one shape may differ in their proportions."""
_TURNS = [np.array(rows) for x, y in product((1, -1), repeat=2) for rows in ([[x, 0], [0, y]], [[0, x], [y, 0]])]


def _turned(picture: Image, turn: Floats) -> Image:
    picture = picture if turn[0, 0] else cv2.transpose(picture)
    across, down = turn.sum(axis=1) < 0
    return cv2.flip(picture, int(across) - 2 * int(across and down)) if across or down else picture


def _glance(thumbnail: Thumbnail) -> Image:
    """Whether each of a few pixels is lighter than the next. It is cheap enough to compare for every frame."""
    few = cv2.resize(thumbnail.grey, (_SIDE // 2 + 1, _SIDE // 2), interpolation=cv2.INTER_NEAREST)
    lighter: Image = few[:, 1:] > few[:, :-1]
    return lighter


def _detail(thumbnail: Thumbnail) -> Floats:
    """The picture without its light, scaled so that the product of two is their correlation."""
    large = cv2.resize(thumbnail.grey, (2 * _SIDE, 2 * _SIDE)).astype(np.float32)
    square: Floats = cv2.resize(large, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) + 1
    detail = square / cv2.blur(square, (7, 7)) - 1
    # Mains lamps make bands, which are the same all along a row.
    for _ in range(2):
        detail -= detail.mean(axis=1, keepdims=True)
        detail -= detail.mean(axis=0)
        # No mark counts for more than the weave does, so that cards and arms cannot outweigh the table.
        faint = 2 * float(np.median(np.abs(detail[::4, ::4]))) + 1e-3
        detail = np.clip(detail, -faint, faint)
    scaled: Floats = detail / (np.linalg.norm(detail) + 1e-6)
    return scaled


class Bearings:
    def __init__(self) -> None:
        self.losses = 0
        """How often the picture has changed so that nothing shows how it lies to the one before."""
        self._bars = Bars()
        self._turn, self._size = _TURNS[0], (0, 0)
        """What turns the camera's frames back, and the size that they are then given."""
        self._shape: tuple[int, ...] = ()
        """That of the camera's last frame."""
        self._home = self._checked = np.zeros((_SIDE, _SIDE), np.float32)
        """The detail of the last picture that kept still, and of the last that was checked, once turned back."""
        self._checked_at, self._unsettled, self._was_detailed = -np.inf, 0, False
        self._glance: Image = np.zeros((_SIDE // 2, _SIDE // 2), bool)
        self._shifts: deque[bool] = deque(maxlen=_CHECKS)

    @property
    def moving(self) -> bool:
        return sum(self._shifts) >= _MOVING

    @property
    def to_picture(self) -> Floats:
        """From shares of the frames that `held` gives to shares of the camera's own."""
        back = self._turn.T
        turn = np.vstack([np.column_stack([back, 0.5 - back.sum(axis=1) / 2]), (0, 0, 1)])
        matrix: Floats = self._bars.to_picture @ turn
        return matrix

    def held(self, frame: Image, time: float) -> tuple[Image, Thumbnail]:
        """The frame, turned and scaled as the first was if that can be done; and its thumbnail."""
        frame, thumbnail = self._bars.inside(frame)
        before, self._glance = self._glance, _glance(thumbnail)
        is_as_before = np.mean(before == self._glance) > (1 + _SAME) / 2 and self._fits(frame, self._turn)
        if not is_as_before or time - self._checked_at >= _CHECK_S:
            self._follow(frame, _detail(thumbnail), time)
        held = _turned(frame, self._turn)
        if held.shape[1::-1] != self._size:
            held = cv2.resize(held, self._size, interpolation=cv2.INTER_AREA)
        return held, thumbnail if held is frame else Thumbnail.of(held)

    def _follow(self, frame: Image, own: Floats, time: float) -> None:
        if not self._fits(frame, self._turn) or np.vdot(self._home, _turned(own, self._turn)) < _SAME:
            scores = [float(np.vdot(self._home, _turned(own, turn))) * self._fits(frame, turn) for turn in _TURNS]
            best = _TURNS[int(np.argmax(scores))]
            if max(scores) > max(_SAME, _LEAD * sorted(scores)[-2]):
                # A knock can put a symmetrical layout just where a turn would have, but not the weave.
                turned, knocked = (_peak(self._home, _turned(own, turn))[1] for turn in (best, self._turn))
                self._turn = (
                    best if turned > max(_PEAK, _LEAD * knocked * self._fits(frame, self._turn)) else self._turn
                )
        detail = _turned(own, self._turn)
        if not self._fits(frame, self._turn):
            self.losses += any(self._size)
            high, wide = _turned(frame, self._turn).shape[:2]
            self._home, self._size, self._was_detailed = detail, (wide, high), False
        self._shape = frame.shape
        if time - self._checked_at >= _CHECK_S:
            self._check(detail, time)

    def _fits(self, frame: Image, turn: Floats) -> bool:
        """Whether this turn may undo what has happened. A decoder squeezes a turned picture into its old shape."""
        high, wide = frame.shape[:2] if turn[0, 0] else frame.shape[1::-1]
        return frame.shape == self._shape or bool(
            abs(wide * self._size[1] - high * self._size[0]) < _SHAPE * high * self._size[0]
        )

    def _check(self, detail: Floats, time: float) -> None:
        shift, tiles = (
            _shift(self._checked, detail),
            (self._checked * detail).reshape(_TILES, -1, _TILES, _SIDE // _TILES),
        )
        self._checked, self._checked_at = detail, time
        self._shifts.append(shift is not None and shift > _SHIFTED)
        if shift is None or shift > _SHIFTED:
            self._unsettled += 1
            return
        # Cards come and go, so only a table with detail all over can show that it is not the one that was there.
        # A change of light can hide that detail too, but does so at a stroke.
        is_detailed = bool(np.median(tiles.sum(axis=(1, 3))) * _TILES**2 > _STILL)
        was_moved = self._unsettled >= _UPHEAVAL and is_detailed and self._was_detailed
        self.losses += was_moved and _shift(self._home, detail) is None
        self._home, self._unsettled, self._was_detailed = detail, 0, is_detailed


def _shift(before: Floats, after: Floats) -> float | None:
    """In pixels of the square; None if they are not one picture."""
    if (likeness := np.vdot(before, after)) > _STILL:
        return 0
    shift, peak = _peak(before, after)
    return shift if peak > _PEAK and shift < _SIDE / _TILES else 0 if likeness > _SAME else None


def _peak(before: Floats, after: Floats) -> tuple[float, float]:
    """The shift that best takes one to the other, and how well it does, by their phase correlation."""
    (across, down), peak = cv2.phaseCorrelate(before.copy(), after.copy())
    return math.hypot(across, down), peak
