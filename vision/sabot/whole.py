"""Finds cards in single frames, where the window is large enough to show them whole."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from vision.crops import Image
from vision.read.detector import CardSeen
from vision.read.pyramid import Pyramid
from vision.read.witnesses import Outline, cut_card
from vision.sabot.count import Passage
from vision.sabot.read import Namer, Reading, merit, unmirrored, values
from vision.sabot.window import axes
from vision.sighting import UNREAD
from vision.strips import SLOPES

_LENGTHS = (0.75, 0.45, 0.27)
"""The lengths of card that are sought, in widths of the picture."""
_BEYOND = 0.05
"""Of the picture. A card whose corners are no further outside it than this is all in view."""
_PROPORTIONS, _ASIDE = (0.5, 0.85), 0.25
"""A card's width over its length; and the least share of the way between opposite indices that lies across it."""
_TOUCHING = 0.06
"""The share of their area that the outlines of two cards may have in common, if neither lies on the other."""
_MOST_OF_A_PICTURE = 0.8
"""A larger outline may be that of a corner window with one pip in it, unless it has an index at each end."""


def lying_in(picture: Image, namer: Namer, shows_all: Callable[[], bool], *, is_expected: bool) -> Reading | None:
    """`shows_all` says, at some cost, whether the window is deep enough. One `is_expected` where others were laid."""
    views = [unmirrored(picture, mirrored) for mirrored in namer.mirrors]
    found: list[tuple[CardSeen, Image]] = []
    for length in np.multiply(_LENGTHS, max(picture.shape)):
        found += [(seen, view) for view in views for seen in namer.detector.read(view, length) if _is_whole(seen, view)]
        if values(seen for seen, _ in found):
            break
    if not found:
        return None
    seen, view = max(found, key=lambda each: merit(each[0]))
    # An empty window can pass for a card, and a slice of one for an ace. Neither has an index at each end.
    if not (is_expected or (values([seen]) and (_has_both_ends(seen) or shows_all()))):
        return None
    rivals = values(other for other, _ in found if len(other.indices) >= len(seen.indices))
    return Reading.of(replace(seen, card=UNREAD, confidence=0) if len(rivals) > 1 else seen, view)


def side_by_side(passage: Passage, namer: Namer) -> list[Reading]:
    """Two cards that touch but do not overlap, if a frame shows both. In a large window they look like one pair."""
    window, mirrored = passage.window, namer.mirrors[0]
    way = axes(window.heading)[:, 1] * (-1 if mirrored else 1, 1)
    for look in sorted(passage.looks, key=lambda look: abs(look.gone - 0.5))[: 0 if passage.backwards else 3]:
        if look.depth <= 1:
            continue
        view = unmirrored(look.frame.picture, mirrored)
        across = window.size[0] * view.shape[1] / max(0.5, 2 * look.map[0, SLOPES[0]])
        found = [each for each in namer.detector.read(view, across) if each.corners is not None]
        cards = {each: Outline(each.points, 1) for each in sorted(found, key=lambda each: -each.points.mean(0) @ way)}
        if len(cards) == 2 and Outline.overlap(*cards.values()) < _TOUCHING:
            return [replace(Reading.of(c, cut_card(Pyramid(view), cards[c])), passage=passage) for c in cards]
    return []


def _has_both_ends(seen: CardSeen) -> bool:
    """Whether indices were read in opposite corners. A slot may show two, both ways up, along one side."""
    tops, downs = seen.indices[:, 0] @ (1, 1j), (seen.indices[:, 1] - seen.indices[:, 0]) @ (1, 1j)
    apart = (tops - tops[:, None]) * downs.conj()
    return bool((((downs * downs[:, None].conj()).real < 0) & (abs(apart.imag) > _ASIDE * abs(apart))).any())


def _is_whole(seen: CardSeen, picture: Image) -> bool:
    if seen.corners is None:
        return False
    shares, (width, length) = seen.corners / picture.shape[1::-1], np.hypot(*np.diff(seen.corners[:3], axis=0).T)
    is_in_view = np.abs(shares - 0.5).max() < 0.5 + _BEYOND and _PROPORTIONS[0] < width / length < _PROPORTIONS[1]
    return bool(is_in_view and (_has_both_ends(seen) or np.ptp(shares, axis=0).max() < _MOST_OF_A_PICTURE))
