"""Tells whether the window shows again what it did before a card came."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.sabot.edges import edges, strongest
from vision.sabot.glimpse import Glimpse
from vision.sabot.window import Window

_STANDING = 0.3
"""The share of the window's depth, at the sabot's end, in which the next card may stand."""
_MOST_GAIN = 1.6
"""How far automatic exposure may have moved since."""
_FLICKER_ROOM = 0.4
"""Of the range through which a cell flickered, allowed beyond it: a few frames do not catch every phase."""
_SLACK_LEVELS, _SLACK_SHARE = 7, 0.04
"""A cell differs if it is out by this many grey levels and this share of its brightness."""
_MOST_DIFFERENT = 0.02
"""The share of cells that may differ."""
_STRANGE_EDGE, _MOST_STRANGE = 0.03, 0.008
"""An edge this strong where there was none is something in the window, if such edges fill this share of it."""


class Backdrop:
    """It errs towards "not empty": the tape notices a card's end too, only a little later."""

    def __init__(self, idle: Sequence[Glimpse], window: Window | None) -> None:
        """`idle` are a few frames of the empty window, which show how much the light flickers."""
        self._window = window or Window.whole(idle[-1])
        self._rows = round(self._window.rows * (1 - _STANDING if window else 1))
        self._views = np.stack([self._window.view(glimpse)[: self._rows] for glimpse in idle])
        low, high = self._views.min(axis=0).astype(np.float32), self._views.max(axis=0).astype(np.float32)
        self._usual, self._total = (low + high) / 2, max(1, float(self._views.mean(axis=0).sum()))
        self._range = (high - low) * (0.5 + _FLICKER_ROOM) + _SLACK_SHARE * self._usual
        self._burnt_out = high > 255 - _SLACK_LEVELS

    def shows(self, view: Image) -> bool:
        """`view` is the window's view of a frame."""
        view = view[: self._rows]
        gain = sum(cv2.sumElems(view)) / self._total
        if not 1 / _MOST_GAIN < gain < _MOST_GAIN:
            return False
        # Where flicker lightens the whole window at once, it is in the range already.
        if not any(self._is_like(view, each) for each in (gain, 1)):
            return False
        return not any(
            np.count_nonzero(np.abs(edges(turned)) > allowed) > _MOST_STRANGE * allowed.size
            for turned, allowed in zip(_both_ways(view), self._edges_allowed, strict=True)
        )

    def shows_in(self, glimpse: Glimpse) -> bool:
        return self.shows(self._window.view(glimpse))

    def _is_like(self, view: Image, gain: float) -> bool:
        over = view - np.minimum(self._usual * gain, 255)
        over[self._burnt_out & (over > 0)] = 0
        different = np.abs(over) > self._range * gain + _SLACK_LEVELS
        return bool(np.count_nonzero(different) <= _MOST_DIFFERENT * different.size)

    @cached_property
    def _edges_allowed(self) -> list[Floats]:
        """Across the window and along it, since blank card shows only its side."""
        return [
            2 * strongest(map(edges, views)) + _STRANGE_EDGE
            for views in zip(*map(_both_ways, self._views), strict=True)
        ]


def _both_ways(view: Image) -> tuple[Image, Image]:
    return view, cv2.transpose(view)
