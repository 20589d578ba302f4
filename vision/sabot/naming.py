"""Names a stitched card, and learns how cards lie in this rig: which edge leads, which corner shows, and any mirror.

A seam can turn an 8 into a 3, or double a pip. So a value is stated only when two readings give it and none denies it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.read.detector import CardSeen, Detector
from vision.sabot.found import is_whole, merit, values
from vision.sabot.stitch import Stitched
from vision.sighting import UNREAD

_PROPORTION = 1.45
"""A card's length over its width: poker cards are 1.40, and bridge cards 1.55."""
_WHOLE = (0.85, 1.3)
"""The width seen, over that expected from the length, for the window to be showing the card from side to side."""
_SETTLED = 3
"""The lead in votes at which other ways of lying are no longer believed. No count grows past twice this."""
_SURE_BACK = 0.97
"""A back is reported as an irregularity, so a face that was hard to read must not pass for one."""


class Lie(NamedTuple):
    long_edge_first: bool
    shown: Literal["left", "right", "both"]
    """The sides of the card that are in the window, in the picture as it is taken."""


Way = tuple[Lie, bool]
"""A lie, and whether it is seen in a mirror."""


@dataclass(frozen=True, eq=False)
class Named:
    seen: CardSeen | None
    """None if the readings did not agree on anything."""
    picture: Image
    as_cut: bool = False
    """Whether it was read where the tape said that its edges were."""
    several: bool = False
    """Whether the picture holds the indices of unlike cards."""
    whole: Stitched | None = None
    """As the detector was asked to name it."""


class Namer:
    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._lies = Counter[Lie]()
        self._mirror = 0
        """Votes for a mirror, less those against."""
        self._failed = False
        """Whether the likeliest way read nothing last time."""

    def name(self, stitchings: Sequence[Stitched], count_pips: bool) -> Named:
        """Without `count_pips`, part of the card may be missing, so only an index is believed."""
        first, *others = stitchings
        way, readings = (Lie(True, "both"), self._mirror > 0), list[CardSeen | None]()
        if _possible(first):
            way, seen = self._best_way(first, count_pips)
            readings = [seen, *(self._name(each, way, count_pips) for each in others)]
        picture = (first.mirrored() if way[1] else first).picture
        picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE) if way[0].long_edge_first else picture
        whole = _as_it_lay(first, way)
        if (agreed := _agreed(readings)) or len(values(readings)) > 1:
            return Named(agreed, picture, as_cut=agreed is not None, whole=whole)
        if _possible(first) and (agreed := self._without_bands(stitchings, way, count_pips, readings)):
            return Named(agreed, picture, as_cut=True, whole=whole)
        # The card's outline may have been misjudged, so the detector seeks it for itself.
        sought = [self.seek(each.picture, [each.length * _PROPORTION**0.5]) for each in stitchings]
        if all(each.several for each in sought):
            return Named(None, picture, several=True, whole=whole)
        readings += [self._if_sound(*pair, count_pips) for pair in zip(sought, stitchings, strict=True)]
        agreed = _agreed(readings)
        is_denied = values([agreed]) - {0} and _possible(first) and self._shows_a_court(stitchings, way)
        return Named(None if is_denied else agreed, picture, whole=whole)

    def _shows_a_court(self, stitchings: Sequence[Stitched], way: Way) -> bool:
        """An index that was sought has no face to check it, and a German jack's B is an 8 in a mirror."""
        cards = (_as_it_lay(view, way) for each in stitchings for view in (each, each.without_bands()))
        return any(self._detector.name(card.picture, card.corners, card.seen).card == "0?" for card in cards)

    def _without_bands(
        self, stitchings: Sequence[Stitched], way: Way, count_pips: bool, so_far: list[CardSeen | None]
    ) -> CardSeen | None:
        """Only a value is believed: with its shading gone, a pale back could pass for a plain one."""
        again = [self._name(each.without_bands(), way, count_pips) for each in stitchings]
        # A bad seam is in both readings of one stitching, so they are one witness.
        agreed = _agreed([first or second for first, second in zip(so_far, again, strict=True)])
        return agreed if values([agreed]) and _agreed(so_far + again) else None

    def seek(self, picture: Image, card_lengths: Iterable[float]) -> Named:
        """The card in one picture, at the first of these lengths that gives a value."""
        views = [cv2.flip(picture, 1) if mirror else picture for mirror in self._mirrors()]
        best = Named(None, views[0])
        for length in card_lengths:
            looks = [self._detector.read(view, length) for view in views]
            for cards, view in zip(looks, views, strict=True):
                if cards and (best.seen is None or merit(max(cards, key=merit)) > merit(best.seen)):
                    best = Named(max(cards, key=merit), view)
            if best.seen and len(values(card for cards in looks for card in cards)) > 1:
                several = any(len(values(card for card in cards if len(card.indices))) > 1 for cards in looks)
                return Named(replace(best.seen, card=UNREAD, confidence=0), best.picture, several=several)
            if values([best.seen]):
                break
        return best

    def _mirrors(self) -> list[bool]:
        """Those still to be believed, the likelier first."""
        return [self._mirror > 0] if abs(self._mirror) >= _SETTLED else [self._mirror > 0, self._mirror <= 0]

    def _best_way(self, stitched: Stitched, count_pips: bool) -> tuple[Way, CardSeen | None]:
        lies = sorted(_possible(stitched), key=lambda lie: (-self._lies[lie], lie.shown != "both"))
        believed = [lie for lie in lies if self._lies[lies[0]] - self._lies[lie] < _SETTLED]
        ways = list(product(believed, self._mirrors()))
        tried = {ways[0]: (seen := self._name(stitched, ways[0], count_pips))}
        # A mirror changes no count of pips, so it need not be known for a deck with no index.
        no_index = seen and not len(seen.indices) and not self._mirror and self._lies[lies[0]] >= _SETTLED
        again, self._failed = self._failed, seen is None
        if (seen and no_index) or (len(ways) == 1 and (seen or not again)):
            return ways[0], seen
        # After two failures the ways that are not believed vote too, in case the camera has been moved.
        tried |= {way: self._name(stitched, way, count_pips) for way in product(lies, (False, True)) if way != ways[0]}
        read = {way: seen for way, seen in tried.items() if seen and seen.side == "face"}
        read = {way: seen for way, seen in read.items() if len(seen.indices) or seen.learnt} or read
        self._vote(read)
        read = {way: seen for way, seen in read.items() if way in ways}
        if not read:
            return ways[0], seen
        way = max(read, key=lambda way: merit(read[way]))
        return way, replace(read[way], card=UNREAD) if len(values(read.values())) > 1 else read[way]

    def _vote(self, read: dict[Way, CardSeen]) -> None:
        """An index is found only where it belongs on the card, so it shows how the card lay."""
        right = {lie for lie, _ in read}
        for lie in right | set(self._lies) if right else ():
            self._lies[lie] = int(np.clip(self._lies[lie] + (1 if lie in right else -1), 0, 2 * _SETTLED))
        # An A or an 8 reads in a mirror too, and then tells nothing.
        mirrors = {mirror for (_, mirror), seen in read.items() if len(seen.indices)}
        self._mirror = int(np.clip(self._mirror + (True in mirrors) - (False in mirrors), -2 * _SETTLED, 2 * _SETTLED))

    def _name(self, stitched: Stitched, way: Way, count_pips: bool) -> CardSeen | None:
        lie, whole = way[0], _as_it_lay(stitched, way)
        seen = self._detector.name(whole.picture, whole.corners, whole.seen)
        if seen.side != "face":
            return seen if seen.confidence > _SURE_BACK else None
        counted = count_pips and lie.shown == "both" and self._shows_every_pip(stitched)
        return seen if seen.card != UNREAD and (len(seen.indices) or seen.learnt or counted) else None

    def _shows_every_pip(self, stitched: Stitched) -> bool:
        """One side of a six is a three, and one corner of a four is an ace."""
        return not stitched.runs_off and all(lie.shown == "both" for lie in +self._lies)

    def _if_sound(self, named: Named, stitched: Stitched, count_pips: bool) -> CardSeen | None:
        if named.seen is None or named.seen.card == UNREAD:
            return None
        spans_it = np.ptp(named.seen.points[:, 1]) > _WHOLE[0] * stitched.length and is_whole(named.seen, named.picture)
        may_be_whole = any(lie.shown == "both" for lie in _possible(stitched))
        whole = count_pips and spans_it and may_be_whole and self._shows_every_pip(stitched)
        return named.seen if len(named.seen.indices) or named.seen.learnt or whole else None


def _breadth(stitched: Stitched, long_edge_first: bool) -> float:
    """The share of the card's width that is seen, if that edge leads."""
    expected = stitched.length * _PROPORTION ** (1 if long_edge_first else -1)
    return float(np.hypot(*(stitched.corners[1] - stitched.corners[0])) / expected)


def _as_it_lay(stitched: Stitched, way: Way) -> Stitched:
    """With the corners of the whole card, and out of any mirror."""
    whole = replace(stitched, corners=_whole_card(stitched, way[0]))
    return whole.mirrored() if way[1] else whole


def _possible(stitched: Stitched) -> list[Lie]:
    lies = []
    for long_edge_first in (True, False):
        if (breadth := _breadth(stitched, long_edge_first)) < _WHOLE[0]:
            lies += [Lie(long_edge_first, "left"), Lie(long_edge_first, "right")]
        elif breadth < _WHOLE[1]:
            lies.append(Lie(long_edge_first, "both"))
    return lies


def _whole_card(stitched: Stitched, lie: Lie) -> Floats:
    """Its corners, those beyond the window too, clockwise from the start of a short side."""
    corners = stitched.corners.copy()
    left, right = corners[[0, 3]], corners[[1, 2]]
    across = (right - left) / max(_breadth(stitched, lie.long_edge_first), 0.01)
    if lie.shown == "left":
        corners[[1, 2]] = left + across
    elif lie.shown == "right":
        corners[[0, 3]] = right - across
    return np.roll(corners, int(lie.long_edge_first), axis=0)


def _agreed(readings: list[CardSeen | None]) -> CardSeen | None:
    """A face that is unread here was read in two ways that clash."""
    made = [seen for seen in readings if seen]
    faces = [seen for seen in made if seen.side == "face"]
    if len(faces or made) < 2 or len(values(faces)) > 1 or any(seen.card == UNREAD for seen in faces):
        return None
    return max(made, key=merit)
