"""The places where cards are known to lie, and whether each is still there."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from vision.crops import Floats, Image
from vision.overhead.cloth import Cloth
from vision.overhead.events import Side
from vision.witnesses import Outline

Presence = Literal["there", "covered", "gone"]


@dataclass(eq=False)
class Spot:
    id: int
    side: Side
    outline: Outline
    card: str | None
    """None for a back."""
    laid_at: float
    snapshot: Image
    place: int | None = None
    confidence: float = 0.0
    told: str | None = None
    """The face that the table was last told of."""
    gone_at: float | None = None
    marks: tuple[Floats, ...] = ()


def presence(spot: Spot, cloth: Cloth, bare: Image, over: list[Outline]) -> Presence:
    """Judged on the part that no other card may hide. Gone means that cloth was seen there, and nothing less."""
    inside = cloth.mask(spot.outline.corners, scale=0.88)
    showing = inside & ~cloth.mask(*(outline.corners for outline in over), scale=1.06)
    if np.count_nonzero(showing) <= 0.07 * np.count_nonzero(inside):
        return "covered"
    same, empty = cloth.unchanged_since(spot.snapshot)[showing], bare[showing]
    if (empty & ~same).mean() > 0.6 or empty.mean() > 0.9:
        return "gone"
    return "there" if (same & ~empty).mean() > 0.45 else "covered"
