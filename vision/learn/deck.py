"""The `Detector` of a learnt deck. The portraits speak first, and the networks of whatever is left."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.crops import Floats, Image
from vision.learn import shapes
from vision.learn.gallery import Gallery, Match
from vision.learn.likeness import Shown, cut_portrait
from vision.read.detector import CardSeen, Side, left_to_right
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import Outline, face_colour, length
from vision.sighting import UNREAD

BACK, STOP = "back", "stop"
"""The labels of portraits that are not faces."""
_SIDES: dict[str, Side] = {BACK: "back", STOP: "stop"}
_SAME_CARD = 0.6
"""The overlap above which two outlines are taken for one card."""
_NEARLY_SQUARE = 0.8
"""Width over length, above which a card seen aslant may have had its sides mistaken for its ends."""
_OPEN = 0.93
"""The likeness of a card that nothing covers."""
_SAME_COLOUR = 0.35
"""The distance between two tints, in logarithms of their channels, within which the light may explain it."""


def _tint(card: Shown) -> Floats:
    """Lightness counts for less than hue, since it changes more with the light."""
    levels = np.log(face_colour(cut_portrait(card)[0]) + 20)
    tint: Floats = levels - 0.7 * levels.mean()
    return tint


def _is_the_cloth_round(match: Match, card: CardSeen | Match) -> bool:
    """True if `card` is an unread outline that holds the whole of a clear match, as the gaps between cards make one."""
    if card.corners is None or card.card != UNREAD or match.likeness <= _OPEN:
        return False
    return Outline(match.corners, 1).hidden_by([Outline(card.corners, 1)]) > _OPEN


def _holds(match: Match, card: CardSeen) -> bool:
    """True if what the networks saw is the matched card, a part of it, or a loose outline of it."""
    outline = Outline(match.corners, 1)
    if card.corners is None:
        return outline.holds(card.points.mean(axis=0))
    other = Outline(card.corners, 1)
    return outline.overlap(other) > _SAME_CARD or other.hidden_by([outline]) > _OPEN or _is_the_cloth_round(match, card)


def _is_a_face_there(outline: Outline, card: CardSeen) -> bool:
    """And not a chip on that card, or a piece of its print, that the networks took for a small unread one."""
    whole = card.corners is None or outline.overlap(Outline(card.corners, 1)) > _SAME_CARD
    return card.side == "face" and (whole or card.card != UNREAD)


class LearntDeck:
    def __init__(self, reader: Reader, labels: Sequence[str], portraits: Sequence[Shown], trusted: bool) -> None:
        """`trusted` says whether `reader` knows this deck well enough to name a card that the portraits cannot."""
        self._reader, self._trusted = reader, trusted
        pairs = list(zip(labels, portraits, strict=True))
        plain = [(label, card) for label, card in pairs if label in _SIDES and card.print.is_blank]
        self._tints = [(_SIDES[label], _tint(card)) for label, card in plain]
        self._gallery = Gallery(*zip(*(pair for pair in pairs if pair not in plain), strict=True))

    def read(self, picture: Image, card_length: float | None = None) -> list[CardSeen]:
        pyramid = Pyramid(picture)
        others = self._reader.read(picture, card_length)
        matches = self._matches(pyramid, shapes.candidates(self._reader, pyramid, card_length))
        cards = []
        for match in matches:
            same = [card for card in others if _holds(match, card)]
            if not (match.is_faint and any(_is_a_face_there(Outline(match.corners, 1), card) for card in same)):
                others = [card for card in others if card not in same]
                cards.append(self._named(match, same))
        return left_to_right([*cards, *(self._unmatched(card, pyramid, None) for card in others)])

    def name(self, picture: Image, corners: Floats, seen: Image | None = None) -> CardSeen:
        mask = Pyramid.mask(np.ones(picture.shape[:2]) if seen is None else seen)
        pyramid, other = Pyramid(picture), self._reader.name(picture, corners, seen)
        match = self._gallery.match(Shown(pyramid, np.asarray(corners, float), mask))
        return self._named(match, [other]) if match and not match.is_faint else self._unmatched(other, pyramid, mask)

    def _match(self, card: Shown) -> Match | None:
        across, along = length(card.corners[1:3] - card.corners[:2])
        ways = (card, card.turned(1)) if across > _NEARLY_SQUARE * along else (card,)
        return max(filter(None, map(self._gallery.match, ways)), key=lambda match: match.likeness, default=None)

    def _matches(self, picture: Pyramid, outlines: list[Outline]) -> list[Match]:
        """One for each card. An outline that is only part of a card, or of two, loses to the likelier ones."""
        found: list[Match] = []
        for outline in outlines:
            if outline.hidden_by(Outline(match.corners, 1) for match in found if match.likeness > _OPEN) < _SAME_CARD:
                match = self._match(Shown(picture, outline.corners))
                found += [match] if match and (outline.is_sure or not match.is_faint) else []
        kept: dict[Outline, Match] = {}
        for match in sorted(found, key=lambda match: -match.likeness):
            outline = Outline(match.corners, 1)
            if outline.hidden_by(kept) < _SAME_CARD and not any(_is_the_cloth_round(it, match) for it in kept.values()):
                kept[outline] = match
        return [self._beneath(picture, outline, match, list(kept)) for outline, match in kept.items()]

    def _beneath(self, picture: Pyramid, outline: Outline, match: Match, cards: list[Outline]) -> Match:
        """Another card's blank paper may hide a pip, so a card that may lie under one is named without that part."""
        above = [other.corners for other in cards if other is not outline and other.overlap(outline) > 0]
        if not above or match.likeness > _OPEN:
            return match
        again = self._gallery.match(Shown(picture, match.corners, Pyramid.outside(picture, above)))
        return again or replace(match, card=UNREAD, confidence=0.0)

    def _named(self, match: Match, same: list[CardSeen]) -> CardSeen:
        """`same` is what the networks saw in that place."""
        if match.likest in _SIDES:
            return CardSeen(
                UNREAD, max(match.confidence, match.likeness), match.corners, _SIDES[match.likest], learnt=True
            )
        if match.card == UNREAD and len(same) == 1 and self._trusted and same[0].side == "face":
            return same[0]
        return CardSeen(match.card, match.confidence, match.corners, learnt=match.card != UNREAD)

    def _unmatched(self, card: CardSeen, picture: Pyramid, seen: Pyramid | None) -> CardSeen:
        if card.side == "face":
            return card if self._trusted else replace(card, card=UNREAD, confidence=0.0, hunch=None)
        if card.plain and self._tints:
            own = _tint(Shown(picture, card.points, seen))
            alike = {side for side, tint in self._tints if np.linalg.norm(own - tint) < _SAME_COLOUR}
            return replace(card, side=alike.pop(), plain=False, learnt=True) if len(alike) == 1 else card
        return card
