"""Judges a live camera by the frames that come from it."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vision.crops import Image

State = Literal["starting", "live", "absent", "frozen", "covered", "slow", "ended"]

STALE_S = 1.4
"""Seconds without a fresh, or a bright, picture before that is reported."""
LEAST_RATE = 10
"""Frames a second below which a quick pull could pass between two."""
_BLACK = 24
"""The grey level that no pixel of a covered camera passes."""
TROUBLE: dict[State, str] = {
    "absent": "the camera was lost; check its cable",
    "frozen": "the picture has stopped; check the camera",
    "covered": "the picture is black; uncover the lens or add light",
    "slow": "too few frames a second; add light or lower the resolution",
    "ended": "the recording has ended",
}
LOSING = "frames are being lost; close other programs, give it a USB port of its own, or lower its size or rate"
MOVED = "the camera has moved, and its window was found again; tighten its mount, and give it the trial between shoes"


@dataclass(frozen=True, slots=True)
class CameraHealth:
    source: str
    """Safe to show: a stream's password is left out."""
    state: State
    age: float | None
    """Seconds since the newest frame; None before the first."""
    problem: str | None
    """One line with the cause and the next step, when the state is not `live`."""
    dropped: int = 0
    """Frames that the camera took and its watcher never saw."""
    warnings: tuple[str, ...] = ()
    """A line for each thing that is amiss though the camera works: a refused control, lost frames or a knock."""


class Pulse:
    """One connection's frames. `beat` does next to nothing, since the reading thread must keep up with the camera."""

    def __init__(self, frame: Image, now: float, *, may_repeat_s: float, least_rate: float, is_recording: bool) -> None:
        self._may_repeat_s, self._is_recording = may_repeat_s, is_recording
        self._arrivals = deque([now], maxlen=round(least_rate * STALE_S))
        self.newest = self._examined = frame
        self._changed_at = self._bright_at = now

    def beat(self, frame: Image, now: float) -> None:
        self.newest = frame
        self._arrivals.append(now)

    def age(self, state: State, now: float) -> float:
        return now - (self._changed_at if state == "frozen" else self._arrivals[-1])

    def diagnose(self, state: State, now: float) -> State:
        """Looks at the newest frame. Call it several times a second."""
        frame, arrived = self.newest, self._arrivals[-1]
        if self._is_recording:
            now = arrived  # It waits for a busy watcher and loses nothing, so a late frame is no fault.
        # A sensor never gives the same picture twice, but an unplugged camera's driver may.
        if self._is_recording or not np.array_equal(frame[::8], self._examined[::8]):
            self._changed_at = arrived
        if frame[::16, ::16].max() > _BLACK:
            self._bright_at = arrived
        self._examined = frame
        if now - arrived > STALE_S:
            return "frozen"
        if now - self._bright_at > STALE_S:
            return "covered"
        if now - self._changed_at > self._may_repeat_s:
            return "frozen"
        # It must be clearly quick again before it is called well, or a camera on the line would flap.
        allowed = STALE_S * (0.8 if state == "slow" else 1)
        return "slow" if now - self._arrivals[0] > allowed and not self._is_recording else "live"
