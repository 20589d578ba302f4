"""The camera's lens. Planning calls this on arrays, and `trace` compiles it for single rays."""

from typing import Any

from numpy import float32 as f4

from models.lip import columns as c
from vision.crops import Floats


def on_glass(rig: Floats, u: Any, v: Any) -> tuple[Any, Any]:
    """The place on the glass that this point of the picture shows."""
    tilt = f4(1) + rig[c.KEYSTONE_U] * u + rig[c.KEYSTONE_V] * v
    bend = (f4(1) + rig[c.BARREL] * (u * u + v * v)) / (f4(1) + rig[c.BARREL]) / tilt
    x, y = rig[c.X_BY_U] * u + rig[c.X_BY_V] * v, rig[c.Y_BY_U] * u + rig[c.Y_BY_V] * v
    return x * bend + rig[c.MIDDLE_X], y * bend + rig[c.MIDDLE_Y]
