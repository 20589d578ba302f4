"""Says what a passage was, and names its card.

A seam can turn an 8 into a 3, or double a pip. So a value is stated only when two witnesses give it and none denies it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

import cv2
import numpy as np

from vision import strips
from vision.crops import Image
from vision.read import light
from vision.read.detector import CardSeen, Detector
from vision.read.witnesses import softmax
from vision.sabot.count import SURE, Passage
from vision.sabot.stitch import BORDER_PX, Stitched, Stitching
from vision.sighting import UNREAD, Kind

_SETTLED = 3
"""The lead in votes at which a mirror, or the lack of one, is believed. No lead grows past twice this."""
_HUNCH, _BOTH_WRONG, _CERTAIN = 0.85, 0.01, 0.99999
"""Chances: the least for a witness; the most that two are both wrong; and one that a mirrored letter hardly reaches."""
_OUTWEIGHS = 100
"""A reading that is this many times less likely to be wrong than its mirror image settles which is right."""
_SAME_OUTLINE = 0.75
"""The share of the stitched card that an outline must hold, for its pips to be counted."""
_VAGUE = 0.045
"""In lengths of a card. A thing with no name, that the network could place no better, may be a lamp going by."""
_LIKELY = 0.8
"""The chance above which the network's word on a count or on a card's sort is taken, if the detector has none."""
_POSSIBLE = 1 / 3
"""The chance above which a vague passage is searched for a card. A quick ace under a pale ceiling may get no more."""


@dataclass(frozen=True, eq=False)
class Reading:
    """What crossed the window, before it is known whether it had crossed before."""

    kind: Kind
    card: str = UNREAD
    confidence: float = 0
    picture: Image | None = None
    stitched: Stitched | None = None
    """As the detector was asked to name it, for learning a deck."""
    passage: Passage | None = None

    @property
    def backwards(self) -> bool:
        return self.passage is not None and self.passage.backwards

    @classmethod
    def of(cls, seen: CardSeen, picture: Image, stitched: Stitched | None = None) -> "Reading":
        """A card that shows its back to this camera is face up to the table."""
        sides: dict[str, Kind] = {"face": "card", "back": "face up", "stop": "stop card"}
        return cls("plain" if seen.plain else sides[seen.side], seen.card, seen.confidence, picture, stitched)


def values(cards: Iterable[Reading | CardSeen | None]) -> set[int]:
    """The points of those that were named."""
    ranks = (each.card[:-1] for each in cards if each and each.card != UNREAD)
    return {1 if rank == "A" else int(rank) % 10 if rank.isdigit() else 0 for rank in ranks}


def merit(seen: CardSeen) -> tuple[bool, int, bool, float]:
    """For choosing among readings that do not clash."""
    return seen.card != UNREAD, len(seen.indices), "?" not in seen.card, seen.confidence


def unmirrored(picture: Image, mirrored: bool) -> Image:
    """The picture as a camera with no mirror would have taken it."""
    return cv2.flip(picture, 1) if mirrored else picture


def _is_anchored(seen: CardSeen) -> bool:
    """True if an index or a learnt portrait named it. Unlike a count of pips, those need only part of the card."""
    return seen.card != UNREAD and (len(seen.indices) > 0 or seen.learnt)


def _is_believed(seen: CardSeen | None, stitching: Stitching) -> bool:
    if seen is None or seen.side != "face":
        return seen is not None
    return _is_anchored(seen) or (seen.card != UNREAD and stitching.shows_every_pip)


def _is_vague(passage: Passage) -> bool:
    return bool(np.median([look.said[strips.ERROR][1] for look in passage.looks]) > np.log(_VAGUE))


def _in_doubt(passage: Passage, stitching: Stitching, is_two: bool) -> list[Reading]:
    """A card that was in the window before the first frame may have been entered by hand, so it is only asked about."""
    picture = stitching.picture(ends_whole=False).picture
    is_a_card = passage.chance > _LIKELY and (is_two or not stitching.began_unseen)
    return [Reading("doubt", picture=picture), *[Reading("card", picture=picture)] * is_a_card]


class Namer:
    """Also learns whether the camera looks through a mirror."""

    def __init__(self, detector: Detector) -> None:
        self.detector = detector
        self.mirror_votes = 0
        """Those for a mirror, less those against."""
        self._asked = 0

    @property
    def mirrors(self) -> list[bool]:
        """Those still to be believed, the likelier first. A deck with no index never tells, and has no need to."""
        is_settled = abs(self.mirror_votes) >= _SETTLED or (self._asked >= _SETTLED**2 and not self.mirror_votes)
        return [self.mirror_votes > 0, self.mirror_votes <= 0][: 1 if is_settled else 2]

    def vote(self, mirrored: bool) -> None:
        self.mirror_votes = int(np.clip(self.mirror_votes + (1 if mirrored else -1), -2 * _SETTLED, 2 * _SETTLED))

    def read(self, passage: Passage) -> list[Reading]:
        """One reading; or a doubt and an unread card, if it may have been two."""
        if not passage.looks or (_is_vague(passage) and passage.chance < _LIKELY):  # As when the lights are switched.
            may_be_a_card = passage.chance > _LIKELY or (passage.chance > _POSSIBLE and self._showed_a_card(passage))
            return [Reading("doubt")] * may_be_a_card
        return [replace(each, passage=passage) for each in self._readings(passage, Stitching(passage))]

    def _showed_a_card(self, passage: Passage) -> bool:
        """Whether one of its frames has a card that can be named, which no change of light would give."""
        views = (unmirrored(look.frame.picture, self.mirrors[0]) for look in passage.looks)
        return any(values(self.detector.read(view, None)) for view in views)

    def _readings(self, passage: Passage, stitching: Stitching) -> list[Reading]:
        mostly_seen = passage.looks[:3] if passage.backwards else passage.looks[-3:]
        odds = np.mean([look.said[strips.SORT] for look in mostly_seen], axis=0)
        sorts = dict(zip(strips.SORTS, softmax(odds).tolist(), strict=True))
        if sorts["two"] > _LIKELY or passage.jumped or not stitching.is_complete:
            return _in_doubt(passage, stitching, sorts["two"] > _LIKELY)
        seen, stitched = self._named(stitching)
        is_named = seen is not None and seen.side == "face" and stitching.fits
        if sorts["two"] > (0.5 if is_named else 1 - _LIKELY):
            return _in_doubt(passage, stitching, True)
        if passage.chance < (_LIKELY if is_named else SURE):
            return [Reading("doubt", picture=stitched.picture)]
        if seen and (is_named or (seen.side != "face" and seen.learnt)):
            return [Reading.of(seen, stitched.picture, stitched)]
        # A card face up is an irregularity, so a face that was hard to read or a stop card must not pass for one.
        if seen and seen.side != "face" and sorts["face"] < (_LIKELY if seen.confidence > SURE else 1 - SURE):
            plain = seen.plain or sorts["plain"] > 1 - _LIKELY
            return [Reading.of(replace(seen, plain=plain), stitched.picture, stitched)]
        kind: Kind = "plain" if sorts["plain"] > _LIKELY else "doubt" if _is_vague(passage) else "card"
        return [Reading(kind, picture=stitched.picture, stitched=None if kind == "doubt" else stitched)]

    def _named(self, stitching: Stitching) -> tuple[CardSeen | None, Stitched]:
        """What the witnesses agree on, if anything, and the picture out of any mirror."""
        whole = stitching.picture(ends_whole=True)
        mirrored, first = self._best_way(whole, stitching)
        whole = whole.mirrored(mirrored)
        if first is None or first.side != "face":
            return first, whole
        if not first.hunch and (len(first.indices) > 1 or not stitching.has_seams):
            return first, whole
        # A bad seam is in every reading of one stitching, so the second witness is another. It may see only part.
        seconds = self._tries(stitching.picture(ends_whole=False).mirrored(mirrored)) if stitching.has_seams else ()
        for second in seconds:
            if values([second]) == values([first]) and (1 - first.confidence) * (1 - second.confidence) < _BOTH_WRONG:
                return max(first, second, key=merit), whole
            if len(values([first, second])) > 1 and _is_believed(second, stitching):
                break
        return None, whole

    def _best_way(self, stitched: Stitched, stitching: Stitching) -> tuple[bool, CardSeen | None]:
        """Whether the card is seen in a mirror, and its best reading that way, if any is to be believed."""
        mirrors, read, self._asked = self.mirrors, dict[bool, CardSeen](), self._asked + 1
        indices, was_known = dict.fromkeys(mirrors, 0), self.mirror_votes != 0
        for tried in zip_longest(*(self._tries(stitched.mirrored(way)) for way in mirrors)):
            for way, seen in zip(mirrors, tried, strict=True):
                indices[way] = max(indices[way], len(seen.indices) if seen else 0)
                if _is_believed(seen, stitching) and seen.confidence >= read.get(way, seen).confidence:
                    read[way] = seen
            # Fewer indices are found the wrong way round, so a way with as many as any must be read, if it can be.
            likely = [way for way in mirrors if indices[way] == max(indices.values())]
            firm = [read[way].confidence for way in likely if way in read and not read[way].hunch]
            if firm and (len(firm) == len(likely) or not indices[likely[0]] or max(firm) > _CERTAIN):
                break
        every, read = list(read.values()), {way: seen for way, seen in read.items() if way in likely}
        if not read:  # The camera may have been changed for another.
            if len(mirrors) == 1 and _is_anchored(next(self._tries(stitched.mirrored(not mirrors[0])))):
                self.vote(not mirrors[0])
            return mirrors[0], None
        least = min(1 - seen.confidence for seen in read.values())
        read = {way: seen for way, seen in read.items() if 1 - seen.confidence <= _OUTWEIGHS * least}
        way = max(read, key=lambda way: merit(read[way]))
        rivals = [*read.values(), *(seen for seen in every if seen.confidence > read[way].confidence)]
        if len(values(rivals)) > 1 and not (self.mirror_votes and way == mirrors[0]):
            return way, None  # In a mirror a 3 may read as an 8, and a 1 as a queen.
        if len(read) == 1 and not read[way].hunch and _is_anchored(read[way]):  # An A reads both ways.
            self.vote(way)
        is_against_the_votes = was_known and mirrors[0] not in read and read[way].side == "face"
        return way, None if is_against_the_votes and read[way].confidence < _CERTAIN else read[way]

    def _tries(self, stitched: Stitched) -> Iterator[CardSeen]:
        """Reads it as it is, and then in other lights. Last, in case its outline was misjudged, seeks the card."""
        yield _with_its_hunch(self.detector.name(stitched.picture, stitched.corners, stitched.seen))
        flat, expected = light.flattened(stitched.picture), stitched.corners.astype(np.float32)
        for picture in (flat, light.deepened(stitched.picture), light.outlined(flat, BORDER_PX)):
            # With its shading gone, a faint back could pass for a plain one.
            if (seen := self.detector.name(picture, expected, stitched.seen)).side == "face":
                yield _with_its_hunch(seen)
        cards = []
        for seen in self.detector.read(flat, float(np.ptp(expected[:, 1]))):
            shared = 0 if seen.corners is None else cv2.intersectConvexConvex(expected, seen.corners.astype("f4"))[0]
            cards += [seen] * (_is_anchored(seen) or shared > _SAME_OUTLINE * cv2.contourArea(expected))
        if len(values(cards)) == 1:
            yield max(cards, key=merit)


def _with_its_hunch(seen: CardSeen) -> CardSeen:
    card, chance = seen.hunch or (UNREAD, 0)
    return replace(seen, card=card, confidence=chance) if chance > _HUNCH else seen
