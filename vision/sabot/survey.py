"""Finds the window from the frames of a pull.

The window is where print comes and goes. The way that cards go is the one along which the network can follow them.
"""

from collections.abc import Iterator
from itertools import pairwise

import cv2
import numpy as np

from vision import strips
from vision.read.witnesses import softmax
from vision.sabot.count import Follower
from vision.sabot.movement import Frame
from vision.sabot.window import Window, axes

_HEADINGS = np.radians([0, 90, 30, 60, 120, 150])
"""The network can tell by how much it is off, within half the step between two of these."""
_SQUARE = np.radians(5)
"""A camera that seems to be within this of square is taken to be so, since one card may go that much askew."""
_FAINTEST, _LEAST_PIXELS = 0.15, 40
"""The least share of the strongest change that is print and not noise; and the fewest such pixels that a card makes."""
_STRAY = 0.004
"""The share of the changed pixels that may lie beyond each side of the window."""
_LEAST_BREADTH = 1.15
"""A window is made at least this many times as wide as it is deep, since a pale card shows only its print."""
_ALIKE, _LEAST_FIT = 0.85, -2
"""A window is not worth a replay above this overlap with the last, or below these log odds for its heading."""
_WORTH_TRUING = -8
"""Log odds. Cards that go midway between two of `_HEADINGS` fit neither, but do fit the heading once it is trued."""
_TRIED_FRAMES = 14
"""So many of the busiest frames in a row are enough to judge a heading by."""


class Survey:
    """Gathers where in the picture things have moved."""

    def __init__(self, frames: list[Frame]) -> None:
        self._most = frames[0].change_from(frames[0])
        """The greatest change at each pixel of the thumbnail."""
        changes = self.add(frames)
        end = int(np.convolve(changes or [0], np.ones(_TRIED_FRAMES)).argmax()) + 1
        start = max(0, end - _TRIED_FRAMES)
        self._sample, self._busy = frames[start : end + 1], np.array(changes[start:end])

    def add(self, frames: list[Frame]) -> list[int]:
        """Returns the number of pixels that changed at each step."""
        changes = [now.change_from(before) for before, now in pairwise(frames)]
        self._most = np.maximum.reduce([self._most, *changes])
        return [cv2.countNonZero(change) for change in changes]

    def window(self, heading: float, faintest: float = _FAINTEST) -> Window | None:
        """The least one with this heading that holds the movement."""
        most = cv2.blur(self._most.astype(np.float32), (3, 3))
        rows, columns = np.nonzero(np.minimum(most, self._most) > faintest * (np.percentile(most, 99) + 1))
        if len(rows) < _LEAST_PIXELS or len(self._sample) < 2:
            return None
        places = (np.stack([columns, rows], 1) + 0.5) @ axes(heading)
        ends = np.quantile(places, (_STRAY, 1 - _STRAY), axis=0) + [[-0.5], [0.5]]
        ends[:, 0] += np.array([-1, 1]) * max(0, np.diff(ends, axis=0)[0] @ (-1, _LEAST_BREADTH)) / 2
        return Window(heading % (2 * np.pi), *(ends.ravel() / most.shape[1]).tolist())

    def widened(self, window: Window) -> Window:
        """The same, made large enough for all the movement so far."""
        now = self.window(window.heading) or window
        left, top = min(now.left, window.left), min(now.top, window.top)
        return Window(window.heading, left, top, max(now.right, window.right), max(now.bottom, window.bottom))

    def bears_out(self, window: Window, *, filled: bool) -> bool:
        """True if the movement lay within this window, or else `filled` it, and did not cross it sideways."""
        moved = self.window(window.heading) if filled else self.widened(window)
        return moved is not None and moved.overlap(window) > _ALIKE and self._tried(window)[0] > _LEAST_FIT

    def guesses(self) -> Iterator[Window]:
        """The windows that are worth a try, the likeliest first."""
        windows = [window for heading in _HEADINGS if (window := self.window(heading))]
        tried = sorted(((*self._tried(window), window) for window in windows), key=lambda each: -each[0])
        for fit, slid, off, window in (each for each in tried[:2] if each[0] > _WORTH_TRUING):
            trued_fit, window = self._trued(window if slid >= 0 else window.turned_round(), fit, off)
            if max(fit, trued_fit) > _LEAST_FIT:
                yield from (window, window.turned_round())
                # A card that is nearly blank, or as pale as the ceiling, shows only part of the window.
                if (wider := self.window(window.heading, 0)) and wider.overlap(window) < _ALIKE:
                    yield wider

    def _trued(self, window: Window, fit: float, off: float) -> tuple[float, Window]:
        """The window turned to where the network says that the cards go, with the log odds for that heading."""
        for _ in range(3):
            heading = window.heading + off
            square = round(heading / (np.pi / 2)) * np.pi / 2
            heading = square if abs(heading - square) < _SQUARE else heading
            if abs(np.sin(heading - window.heading)) < _SQUARE / 4:
                break
            window = self.window(heading) or window
            fit, _slid, off = self._tried(window)
        return fit, window

    def _tried(self, window: Window) -> tuple[float, float, float]:
        """The log odds that the sample's movement goes along this window; how far it slid; and the heading's error."""
        follower = Follower(window)
        said = np.array([follower.look(frame).said for frame in self._sample][1:])
        covered = 1 - softmax(said[:, strips.CELL])[:, 0]
        slopes = covered @ said[:, strips.MAP].reshape(len(said), 2, -1)[:, 1, strips.SLOPES]
        across, down = slopes / window.size
        fit, slid = -np.average(said[:, strips.ASKEW.start], 0, self._busy + 1), covered @ said[:, strips.STEP.start]
        return float(fit), float(slid), float(np.arctan2(-across, abs(down)))
