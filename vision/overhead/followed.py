"""The tracker's record of one card: what its face has been read as, and whether a new sight could be of it."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np

from vision.crops import Floats, Image
from vision.overhead.events import Presence
from vision.overhead.looking import Found, overlap
from vision.overhead.thumbnail import Thumbnail
from vision.sighting import UNREAD

SLIVER, NEARLY, SAME_PLACE, EXACTLY = 0.15, 0.45, 0.68, 0.85
"""Overlaps of two outlines."""
_SAME_INK = 0.3
"""In its own heights, how far an index may seem to move while its card lies still."""
_READINGS, SURE = 8, 2
"""The looks that are remembered for each face, and the majority of them that makes it sure."""


def _alike(one: str, other: str) -> bool:
    """Whether two readings could be of one card. Spade and club are easily mistaken, and so are the courts."""
    suits = {one[-1], other[-1]} - {"?"}
    ranks = {one[:-1], other[:-1]}
    return (len(ranks) == 1 or ranks <= {"0", "J", "Q", "K"} or ranks == {"0", "10"}) and (
        suits <= set("SC") or suits <= set("HD")
    )


@dataclass(eq=False)
class Followed:
    id: int
    found: Found
    laid_at: float
    rested_at: float
    snapshot: Thumbnail
    """The table when the card was last seen."""
    ink: Image
    """Where it then differed from the bare table."""
    seen_at: float
    shown_at: float | None = None
    shown_where: Floats | None = None
    presence: Presence = "lying"
    lay_at: float = 0.0
    """When it was last known to lie there."""
    gone_at: float = 0.0
    card: str | None = None
    majority: int = 0
    readings: list[tuple[str, float]] = field(default_factory=list)
    twins: set["Followed"] = field(default_factory=set)
    """Cards that this may be a second sight of, until both are seen at once."""
    crowded: bool = False
    """It has been read once, where other faces leave it hardly any paper. It may be made of their print."""
    misses: int = 0
    disturbed: bool = False
    """Something moved at its edge when it was last seen, so its snapshot may hold a hand, or a card coming down."""
    indices: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    """The last few that were seen where it now lies."""
    picture: bytes | None = None

    @property
    def centre(self) -> Floats:
        centre: Floats = self.found.corners.mean(axis=0)
        return centre

    def read_as(self, code: str, confidence: float) -> None:
        """Its face is what most looks have read, if they outnumber all that read otherwise."""
        self.readings = [*self.readings[-_READINGS:], (code, confidence)]
        codes = [code for code, _ in self.readings if code != UNREAD]
        votes = {code: sum(_alike(code, other) for other in codes) for code in codes}
        best = max(votes, key=lambda code: (votes[code], "?" not in code, codes.count(code)), default=UNREAD)
        self.majority = 2 * votes.get(best, 0) - len(codes)
        self.card = best if self.majority > 0 else UNREAD

    @property
    def sure(self) -> bool:
        return self.majority >= SURE and not self.twins

    def overlaps(self, other: "Followed") -> bool:
        return other is not self and overlap(self.found.corners, other.found.corners) > SLIVER

    def could_be(self, found: Found) -> bool:
        card = self.card
        if card is None or found.card is None:
            return card is None
        return UNREAD in (card, found.card) or _alike(card, found.card)

    def has_an_index_of(self, found: Found) -> bool:
        pairs = product(self.indices, found.indices)
        return any(np.abs(mine - its).max() < _SAME_INK * np.linalg.norm(mine[1] - mine[0]) for mine, its in pairs)

    def likeness(self, found: Found) -> float:
        """Above 0 if this is the card that was lying here; the more, the surer."""
        shared = overlap(self.found.corners, found.corners)
        if self.presence == "gone":
            return shared / 4 if self.card == found.card and shared > SAME_PLACE else 0
        if self.card is None:
            return 0 if shared < NEARLY else shared if found.card is None else shared / 2
        # One bad reading of an index that has not moved is not another card. Nor is a bad guess at its outline.
        guessed = not (found.outlined and self.found.outlined)
        if self.has_an_index_of(found) and (shared > NEARLY or (self.could_be(found) and guessed)):
            return 1 + shared
        if self.card == UNREAD:
            return shared / 2 if shared > NEARLY else 0
        if self.could_be(found):
            return shared if shared > SAME_PLACE else 0
        return shared / 2 if shared > EXACTLY and found.card is not None else 0
