"""What is remembered of one card, and whether it still lies where it was seen. That is judged on thumbnails alone."""

from dataclasses import dataclass, field

import numpy as np

from vision.crops import Floats, Image
from vision.overhead.events import Presence
from vision.overhead.found import Found, alike
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import Thumbnail, share
from vision.sighting import UNREAD

SURE, _UNREAD_LOOKS, _READINGS = 2, 3, 8
"""The majority of looks that confirms a face; the looks that read nothing, after which no less will do; and the looks
that are remembered."""
SLIVER, _STRIP, _CHANGED, _BARE, _INKED, _TOUCHED = 0.15, 0.1, 0.25, 0.5, 0.04, 0.03
"""Shares of a card's place."""
_OTHER_PRINT, _SAME_PRINT, _UNCHANGED = 0.55, 0.7, 0.9
"""Resemblances of a face's place to its last sight. A still card scores about 0.9, and the bare table under 0.5."""


_INSIDE, _MIDDLE = 0.7, 0.5
"""Of a card's length and width: well clear of any box that is printed round it."""


def is_in_the_table(found: Found, now: Thumbnail, surface: Surface) -> bool:
    """Whether the bare table has this face too. When the camera sways, its fine print seems to be new."""
    box, inside = now.box_round(found.corners), now.mask(found.corners, scale=_INSIDE)
    # The lines of a box can outweigh an ace's one pip, so the table must be as much printed on as the card is.
    middle = now.mask(found.corners, scale=_MIDDLE)
    as_inked = surface.bare.edges[middle].sum() > _BARE * now.edges[middle].sum()
    return bool(found.card and as_inked and now.resemblance(surface.bare, box, inside[box]) > _SAME_PRINT)


@dataclass(eq=False)
class Record:
    id: int
    found: Found
    laid_at: float
    rested_at: float
    printed: bool
    snapshot: Thumbnail
    """The table when the card was last seen."""
    ink: Image
    """Where it then differed from the bare table."""
    seen_at: float = 0.0
    lay_at: float = 0.0
    """When it was last known to lie there."""
    noticed_at: float = 0.0
    """When its face was first found, which may be well after it came."""
    shown_at: float | None = None
    shown_where: Floats | None = None
    presence: Presence = "lying"
    card: str | None = None
    majority: int = 0
    readings: list[tuple[str, float]] = field(default_factory=list)
    hits: int = 0
    misses: int = 0
    """Looks that have found only other cards there, since the last that found it."""
    searches: int = 0
    """Looks at its place since that last changed."""
    told: bool = False
    buried_at: float = 0.0
    """When another face came squarely on it; 0 once it has been seen whole since."""
    doubled: bool = False
    whole: bool = False
    suspect: bool = False
    """It has only ever shown from under another card, just where an older one was lost. It may be that one misread."""
    unmoved: bool = False
    """What showed of its print when that was last checked was just as it had been."""
    touched: bool = False
    """Something has moved over it since it was seen. One white card on another may change a thumbnail very little."""
    disturbed: bool = False
    """Something moved at its edge when it was last seen, so its snapshot may hold a hand, or a card coming down."""
    indices: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))
    """The last few that were seen where it now lies."""
    picture: bytes | None = None

    @property
    def sure(self) -> bool:
        return self.majority >= SURE

    def read_as(self, code: str, confidence: float) -> None:
        """Its face is what most looks have read, if they outnumber all that read otherwise."""
        before = {code for code, _ in self.readings if "?" not in code}
        self.doubled |= self.sure and self.touched and len(before) == 1 and "?" not in code and code not in before
        self.readings = [*self.readings[-_READINGS:], (code, confidence)]
        codes = [code for code, _ in self.readings if code != UNREAD]
        votes = {code: sum(alike(code, other) for other in codes) for code in codes}
        best = max(votes, key=lambda code: (votes[code], "?" not in code, codes.count(code)), default=UNREAD)
        self.majority = 2 * votes.get(best, 0) - len(codes)
        self.card = best if self.majority > (len(self.readings) - len(codes) >= _UNREAD_LOOKS) else UNREAD

    def presence_in(self, now: Thumbnail, surface: Surface, on_top: list[Floats]) -> Presence:
        """Judged on the part that none of the outlines `on_top` may hide. It also notes any smaller change."""
        box = now.box_round(self.found.corners)
        place, changed = now.mask(self.found.corners)[box], now.differs(self.snapshot, box)
        showing = place & ~now.mask(*on_top, scale=1.1)[box] if on_top else place
        self.touched |= share(changed & showing, place) > _TOUCHED
        showing = showing if share(showing, place) > _STRIP else place
        self.unmoved = False
        # A card that lay in the first picture is part of the bare table as that was learnt, and has no ink.
        has_ink = share(self.ink[box], showing) > _INKED
        inked = showing & self.ink[box] if has_ink else showing
        bare = share(~surface.taken[box] & (changed | has_ink), inked) > (_BARE if has_ink else _CHANGED)
        if not bare and share(changed, inked) >= _CHANGED:
            return "covered"
        if self.card is None:
            return "gone" if bare else "lying"
        # Paper may look like a white cloth, or like the card that now covers it. A face's print is like neither.
        as_seen = now.resemblance(self.snapshot, box, showing)
        if not bare and as_seen > _UNCHANGED:
            self.unmoved = True
            return "lying"
        # The lines of a box that is printed round it are in both pictures.
        as_bare = now.resemblance(surface.bare, box, showing)
        if self.printed and min(as_bare, as_seen) > _SAME_PRINT and is_in_the_table(self.found, now, surface):
            return "lying"
        if bare:
            return "lying" if as_seen > max(_SAME_PRINT, as_bare) else "gone"
        return "gone" if as_bare > _UNCHANGED else "lying" if as_seen > _OTHER_PRINT else "covered"
