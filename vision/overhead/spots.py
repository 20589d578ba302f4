"""The places where cards are known to lie, and whether each is still there."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from vision.crops import Image
from vision.overhead.cloth import Cloth
from vision.overhead.events import Side
from vision.overhead.finding import Found
from vision.read.corners import fit
from vision.read.witnesses import IndexSeen, Outline, length
from vision.sighting import UNREAD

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
    indices: tuple[IndexSeen, ...] = ()
    spare: bool = False
    """A back that was there from the start, or stayed when a coup was cleared: the sabot's next card, or a plaque."""

    def could_be(self, found: Found) -> bool:
        if self.card is None or found.card is None:
            return self.card is None
        tens = "0?" in (self.card, found.card) and {self.card[0], found.card[0]} <= set("01JQK")
        suits = {self.card[-1], found.card[-1]} - {"?"}
        alike = self.card[:-1] == found.card[:-1] and (suits <= set("SC") or suits <= set("HD"))
        return tens or alike or UNREAD in (self.card, found.card)

    def likeness(self, found: Found) -> float:
        """How surely a card is the one that was lying here: their overlap, and more if an index is in its place."""
        overlap = found.outline.overlap(self.outline)
        if self.gone_at is not None and (self.card is None) != (found.card is None):
            return 0
        if self._has_index_of(found):
            # One bad reading of an index that has not moved is not another card.
            return 1 + overlap if self.could_be(found) or self.gone_at is None else 0
        if self.could_be(found):
            return overlap + 0.5 * (overlap > 0.5 and any(fit(index, self.outline)[0] < 0.7 for index in found.indices))
        return overlap if overlap > 0.85 and (found.card is None or not found.outline.found) else 0

    def has_shifted(self, found: Found, cloth: Cloth) -> bool:
        return not self._has_index_of(found) and cloth.open_cloth()[cloth.mask(self.outline.corners)].mean() > 0.06

    def explains(self, cloth: Cloth) -> bool:
        """Whether it accounts for what lies in its place. A back that has changed may have been turned over."""
        return (
            self.card is not None or cloth.unchanged_since(self.snapshot)[cloth.mask(self.outline.corners)].mean() > 0.5
        )

    def _has_index_of(self, found: Found) -> bool:
        # The next card's left-hand index may land just where this one's right-hand index was.
        pairs = product(self.indices, found.indices) if self.outline.overlap(found.outline) > 0.5 else ()
        return any(length(a.ends - b.ends).max() < 0.25 * a.height for a, b in pairs)


def presence(spot: Spot, cloth: Cloth, bare: Image, over: list[Outline]) -> Presence:
    """Judged on the part that no other card may hide. Gone means that cloth was seen there, and nothing less."""
    inside = cloth.mask(spot.outline.corners, scale=0.88)
    showing = inside & ~cloth.mask(*(outline.corners for outline in over), scale=1.06)
    if np.count_nonzero(showing) <= 0.07 * np.count_nonzero(inside):
        return "covered"
    same, empty = cloth.unchanged_since(spot.snapshot)[showing], bare[showing]
    if (empty & ~same).mean() > 0.35 or empty.mean() > 0.9:
        return "gone"
    # The hand that laid a card may be in its snapshot, and may have come back.
    only_a_strip = np.count_nonzero(showing) < 0.5 * np.count_nonzero(inside)
    looks_right = spot.card is None or not only_a_strip or cloth.paper()[showing].mean() > 0.25
    return "there" if (same & ~empty).mean() > 0.45 and looks_right else "covered"
