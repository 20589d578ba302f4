"""When each live frame was taken, and how many never came."""

import statistics
from collections import deque

_LEAP_S = 10.0
"""A stamp that gains this much on our own clock was set, as no frame waits so long."""
_STEPS_KEPT = 15
_GAP = 1.75
"""A step this many times the usual one has a frame missing. A camera's own steps vary by less."""


class CaptureClock:
    """Frames arrive in bursts when the machine or the network is busy, so the camera's stamps space them."""

    def __init__(self) -> None:
        self.lost = 0
        """Frames missing between the camera's stamps. Without stamps a lost frame cannot be told from a late one."""
        self._steps: deque[float] = deque(maxlen=_STEPS_KEPT)
        self._last: tuple[float, float] | None = None
        self._time = 0.0

    def taken(self, stamp: float, arrived: float) -> float:
        """Seconds since the first frame. Where the stamps stand still, go back or leap, the arrivals are used."""
        last_stamp, last_arrived = self._last or (stamp, arrived)
        self._last = stamp, arrived
        step, waited = stamp - last_stamp, arrived - last_arrived
        if 0 < step < waited + _LEAP_S:
            self._count_lost(step)
            self._time += step
        else:
            self._time += waited
        return self._time

    def _count_lost(self, step: float) -> None:
        if len(self._steps) == _STEPS_KEPT and step > _GAP * (usual := statistics.median(self._steps)):
            self.lost += round(step / usual) - 1
        self._steps.append(step)
