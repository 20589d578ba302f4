"""What is asked of a USB camera."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Controls:
    """None keeps what the camera has."""

    size: tuple[int, int] | None = None
    """Width and height in pixels."""
    rate: int | None = None
    """Frames a second."""
    shutter: float | Literal["auto"] | None = None
    """Seconds."""
    gain: int | None = None
    focus: int | Literal["auto"] | None = None
    """Gain and focus are in the camera's own steps, which differ from one make to the next."""


AS_IT_IS = Controls()
SABOT = Controls(size=(640, 480), rate=120, shutter=1 / 1000)
"""A quick pull, at 0.7 m/s, then moves 6 mm between frames and smears by 0.7 mm."""
OVERHEAD = Controls(size=(1920, 1080), rate=30, shutter="auto")
"""Cards are small and at rest. A short shutter would show the bands of the room's lamps."""
