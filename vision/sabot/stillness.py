"""Tells, for little cost, whether anything has moved. Most frames go no further than this."""

from collections import deque

from vision.sabot.edges import changed
from vision.sabot.glimpse import Glimpse
from vision.sabot.window import Window

_LEAST_CHANGE, _MOST_RESTLESS = 0.002, 0.012
"""The share of the thumbnail that must change for anything to have moved; and the most that this is raised to."""
_EDGE_WORTH = 0.3
"""A share of the window's edges counts for this much of a share of the thumbnail, being coarser and noisier."""
_SPELL_S = 0.4
"""A picture that keeps changing for this long, yet stays much as it was, is restless and not moving."""
_HEADROOM, _EASING = 1.4, 0.93
"""How far above its restlessness the bar is set, and what is left of that after each spell."""
_STILL_FRAMES = 5
"""Enough to catch mains flicker near its top and its bottom."""


class Stillness:
    def __init__(self, first: Glimpse) -> None:
        self.moved = self._spell = first
        """The last frame in which anything moved."""
        self.frames = deque([first], maxlen=_STILL_FRAMES)
        """The newest few, back to that one at most."""
        self._bar, self._changes = _LEAST_CHANGE, list[float]()

    @property
    def is_settled(self) -> bool:
        return len(self.frames) == _STILL_FRAMES

    def sees_movement(self, glimpse: Glimpse, window: Window | None) -> bool:
        if moved := _change(glimpse, self.moved, window) > self._bar:
            self.moved = glimpse
            self.frames.clear()
            if max(self._changes, default=0) < _MOST_RESTLESS:
                self._changes.append(_change(glimpse, self._spell, window))
        self.frames.append(glimpse)
        if glimpse.time - self._spell.time > _SPELL_S:
            restless = len(self._changes) >= _STILL_FRAMES and max(self._changes) < _MOST_RESTLESS
            self._bar = max(_LEAST_CHANGE, _EASING * self._bar, _HEADROOM * max(self._changes) if restless else 0)
            self._spell, self._changes = glimpse, []
        return moved

    def print_has_slid(self) -> None:
        """So this spell is not restless. An ace in dim light changes the picture as little as flicker does."""
        self._changes.append(_MOST_RESTLESS)


def _change(glimpse: Glimpse, other: Glimpse, window: Window | None) -> float:
    """A smeared edge is too soft to be detail, so the window's own edges are compared too, once it is known."""
    change = glimpse.change_from(other)
    if window is None or change > _MOST_RESTLESS:
        return change
    return max(change, _EDGE_WORTH * changed(window.edges(glimpse), window.edges(other)))
