"""Finds a card in single frames: one that was laid on a large window, or was too quick to follow."""

import numpy as np

from vision.sabot.found import Found, has_both_ends, is_whole, values
from vision.sabot.glimpse import Glimpse
from vision.sabot.naming import Named, Namer
from vision.sabot.passage import Passage
from vision.sabot.window import Window

_WHOLE_CARDS, _ANY_CARDS = (0.75, 0.45, 0.27), (0.75, 1.5, 0.4)
"""The lengths of card, in picture widths, that are sought in one frame: if all of it must show, and if not."""
_MOST_OF_A_WINDOW = 0.8
"""Of its depth. An outline that is longer may be the window's own."""
_FRAMES = 3


def lying_in(glimpse: Glimpse, namer: Namer, window: Window | None) -> Found | None:
    """A whole card in a still picture."""
    named = namer.seek(glimpse.picture, np.multiply(_WHOLE_CARDS, max(glimpse.picture.shape)))
    return Found.of(named.seen, named.picture) if named.seen and _is_all_there(named, window) else None


def glimpsed_in(passage: Passage, namer: Namer, window: Window | None, *, may_be_whole: bool) -> list[Found]:
    """What the passage's busiest frames hold. Whatever is in the last has not passed: it may be just coming in."""
    busiest = sorted(filter(passage.is_busy, passage.glimpses[:-1]), key=passage.empty.change_from)[-_FRAMES:]
    sought = [namer.seek(each.picture, np.multiply(_ANY_CARDS, max(each.picture.shape))) for each in busiest]
    whole = [each for each in sought if may_be_whole and _is_all_there(each, window)]
    found = [
        Found.of(each.seen, each.picture)
        for each in sought
        if each.seen and (len(each.seen.indices) or (each in whole and len(whole) > 1))
    ]
    if not found:
        return []
    if len(values(found)) > 1:
        return [Found("doubt", picture=found[-1].picture), Found("card", picture=found[0].picture)]
    read = [each for each in found if each.confidence]
    if window is None and len(read) < 2 and not values(found):
        return [Found("doubt", picture=found[0].picture)]  # Nothing slid and nothing was read: it may be a fingertip.
    # As with stitching, one reading alone is not enough.
    return [max(read, key=lambda each: each.confidence) if len(read) > 1 else Found("card", picture=found[0].picture)]


def _is_all_there(named: Named, window: Window | None) -> bool:
    """The strip of a card that fills a slot can pass for a whole card, with fewer pips."""
    if named.seen is None or not is_whole(named.seen, named.picture):
        return False
    if window is None or has_both_ends(named.seen):
        return True
    x, y = ((named.seen.points / named.picture.shape[1::-1] - 0.5) * window.size).T
    # Whether the picture was mirrored is not known here, so the card may fit the window either way.
    extents = (np.ptp(window.lens.from_picture(side * x, y)[1]) for side in (1, -1))
    return bool(min(extents) < _MOST_OF_A_WINDOW * (window.ends[1] - window.ends[0]))
