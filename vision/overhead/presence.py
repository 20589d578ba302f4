"""Whether a card still lies where it was last seen. It is judged on thumbnails, so it costs no look."""

from vision.crops import Floats, Image
from vision.overhead.events import ALREADY_THERE, Presence
from vision.overhead.followed import SLIVER, Followed
from vision.overhead.looking import Found
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import Area, Thumbnail, share

# Shares of a card's place.
_CHANGED = 0.25
_BARE = 0.5
_INKED = 0.04

_OTHER_PRINT, _SAME_PRINT, _UNCHANGED = 0.55, 0.7, 0.9
"""Resemblances of a face's place to its last sight. A still card scores about 0.9, and the bare table under 0.5."""
_INSIDE = 0.7
"""Of a card's length and width: well clear of any box that is printed round it."""


def presence_of(card: Followed, now: Thumbnail, surface: Surface, on_top: list[Floats]) -> Presence:
    """Judged on the part that none of the outlines `on_top` may hide."""
    box = now.box_round(card.found.corners)
    place = now.mask(card.found.corners)[box]
    showing = place & ~now.mask(*on_top, scale=1.1)[box]
    showing = showing if share(showing, place) > SLIVER else place
    by_paper = _by_its_paper(card, now, surface, box, showing)
    if card.card is None or by_paper == "covered":
        return by_paper
    # Paper may look like a white cloth, or like the card that now covers it. A face's print is like neither.
    as_seen = now.resemblance(card.snapshot, box, showing)
    if by_paper == "lying" and as_seen > _UNCHANGED:
        return by_paper
    # The lines of a box that is printed round it are in both pictures.
    as_bare = now.resemblance(surface.bare, box, showing)
    is_in_the_table = card.laid_at == ALREADY_THERE and is_printed(card.found, now, surface)
    if by_paper == "gone":
        return "lying" if as_seen > _SAME_PRINT and (as_seen > as_bare or is_in_the_table) else "gone"
    if as_bare > _UNCHANGED and not is_in_the_table:
        return "gone"
    return "lying" if as_seen > _OTHER_PRINT else "covered"


def is_printed(found: Found, now: Thumbnail, surface: Surface) -> bool:
    """Whether the bare table has this face too. When the camera sways, its fine print seems to be new."""
    box, inside = now.box_round(found.corners), now.mask(found.corners, scale=_INSIDE)
    return found.card is not None and now.resemblance(surface.bare, box, inside[box]) > _SAME_PRINT


def _by_its_paper(card: Followed, now: Thumbnail, surface: Surface, box: Area, showing: Image) -> Presence:
    # A card that lay in the first picture is part of the bare table as that was learnt, and has no ink.
    has_ink = share(card.ink[box], showing) > _INKED
    inked = showing & card.ink[box] if has_ink else showing
    changed = now.differs(card.snapshot, box)
    bare = share(~surface.taken[box], inked) if has_ink else share(changed & ~surface.taken[box], inked)
    if bare > (_BARE if has_ink else _CHANGED):
        return "gone"
    return "lying" if share(changed, inked) < _CHANGED else "covered"
