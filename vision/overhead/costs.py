"""What it costs to take something that a look found for a card that is known. Above `NEW`, it is another card.

The cost grows with how much the reading differs, with the time for which the card was away, and with how far it must
have moved, out of how far it could have.
"""

import numpy as np

from vision.overhead.found import Found, alike
from vision.overhead.plane import Plane
from vision.overhead.record import Record
from vision.sighting import UNREAD

NEW, _MISREAD, _AWAY, _TURNED, _LIKE = 10.0, 9.0, 3.0, 2.0, 1.0
"""The costs of a new track; of a face read otherwise, or not read; of a return; of a back turned up; and of a suit or a
court mistaken."""
_UNTOLD = 6.0
"""The least for a track that nobody has been told of, so that a card which has just left its place is preferred."""

# In card lengths.
_SAME_INDEX, EXACT, ROUGH = 0.001, 0.16, 0.45
"""How far a card's place is in doubt: with an index unmoved, with a good outline, and with a poor one."""
PUSHED, TURNED_TO, _CARRIED = 0.7, 1.3, 30.0
"""How far a card may go: while it is covered, as it is turned over, and once it has left its place."""
_SAME_INK = 0.3
"""In its own heights, how far an index may seem to move while its card lies still."""

# In seconds.
TURNING = 1.2
"""A face that appears this soon after a back has gone, and near it, may be that card turned over."""
_SETTLED = 0.3
"""A face that has kept its look for this long was not caught coming down, or under a hand."""
FORGOTTEN = 60.0
"""A card that has gone for this long is not expected back."""


def apart(card: Record, found: Found, plane: Plane) -> float:
    """How far a find is from a card, in card lengths. Under an arm or another card, an index tells that best."""
    slips = np.abs((card.indices[:, None] - found.indices).mean(axis=2)).max(axis=2)
    same_ink = (slips < _SAME_INK * np.linalg.norm(found.indices[:, 1] - found.indices[:, 0], axis=1)).any()
    distance = card.found.distance(found, plane, EXACT)
    # A look may give a card its neighbour's index as well as its own, so whole cards are compared as they lie.
    borrowed = found.is_exact and distance > EXACT and (card.found.is_whole or card.card != found.card)
    return 0 if same_ink and not borrowed else distance


def cost(card: Record, found: Found, came_at: float, time: float, together: bool, plane: Plane) -> float:
    """`came_at` is the latest that the find can have come. `together` is true if its look found two new faces."""
    least, away = _of_the_reading(card, found, came_at), time - card.lay_at
    if least >= (_MISREAD if card.presence == "gone" else NEW):
        return 2 * NEW
    same = card.card == found.card != UNREAD
    if card.presence != "gone":
        reach = _reach(card, found, same)
    elif away < TURNING:
        least, reach = least + _AWAY, _CARRIED if same else TURNED_TO
    elif same or (together and not card.card):
        # Two faces that come together while backs are away are those backs. One alone may be a new card.
        least, reach = least + 2 * _AWAY + away / FORGOTTEN, _CARRIED
    else:
        return 2 * NEW
    share = apart(card, found, plane) / (min(reach, PUSHED) if card.printed else reach)
    total = float(least + (NEW - least) * min(2, share) ** 1.5)
    if not share:
        # It may have the indices of two neighbours, and is then the nearer.
        total += min(_LIKE / 2, plane.distance(card.found.corners, found.corners))
    return total if card.told else _UNTOLD + total * (1 - _UNTOLD / NEW)


def _of_the_reading(card: Record, found: Found, came_at: float) -> float:
    mine, its, indices = card.card, found.card, len(found.indices)
    if mine == its != UNREAD:
        return 0
    # A back can pass for an unread face, unless that has an index.
    if not (mine and its) or (mine == UNREAD and not len(card.indices)):
        return NEW if not its else 0 if mine == its else _TURNED
    # What is found whole, where a face was plainly seen and has since been hidden, is another card.
    plainly = card.sure or not card.disturbed or card.lay_at > card.seen_at + _SETTLED
    hidden = card.buried_at or (card.presence == "covered" and plainly)
    on_top = hidden and came_at > card.seen_at and (found.outlined or found.is_whole)
    if its == UNREAD:
        return NEW if on_top and indices > 1 else 0 if mine == its else _MISREAD
    if on_top and not (alike(mine, its) and "?" in mine + its):
        return NEW
    if mine == UNREAD:
        return _TURNED
    # With no index, a piece of a card can pass for a lower card.
    if alike(mine, its) or (indices and not len(card.indices)):
        return _LIKE
    # One index that is half covered can be misread, a 10 as a queen; and so can anything that was seen only once.
    doubtful = not card.sure and (came_at < card.seen_at or mine[:-1] == its[:-1])
    return _MISREAD if doubtful or (indices == 1 and not found.outlined) else NEW


def _reach(card: Record, found: Found, same: bool) -> float:
    """How far a card that has not left its place may seem to have moved. Only a face that is read is known afar."""
    if card.card is None:
        return EXACT if card.presence == "lying" else ROUGH
    if same:
        return PUSHED if (card.touched or card.presence == "covered") and not card.unmoved else ROUGH
    if card.buried_at:
        return _SAME_INDEX
    if UNREAD not in (card.card, found.card):
        return EXACT
    return ROUGH if card.card == UNREAD or card.presence == "lying" else _SAME_INDEX
