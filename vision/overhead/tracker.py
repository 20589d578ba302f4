"""Decides which card is which. It knows no rules.

A card is a place. One that is not seen stays where it was until the bare table is seen there, so an arm loses nothing.
A face that turns up while one like it has gone is that card moved, so a nudge adds nothing. A face that comes where a
back lay is that card turned over.
"""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from vision.crops import Floats, Image, project
from vision.overhead.events import ALREADY_THERE, Presence, Track
from vision.overhead.followed import EXACTLY, NEARLY, SAME_PLACE, SLIVER, SURE, Followed
from vision.overhead.looking import Found, is_spanned, overlap, portrait
from vision.overhead.plane import Plane
from vision.overhead.presence import is_printed, presence_of
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import Thumbnail, share, warped
from vision.read.pyramid import Pyramid
from vision.sighting import UNREAD

_OWN_PAPER = 0.25
"""The share of its place that a face must have to itself, to be believed at the first look."""

# In card lengths.
_TURNED_OVER_TO = 1.3
_NUDGE, _PUSHED = 0.5, 0.7

_MISSES = 2
"""A face is a second sight of another when so many looks have found only that other."""
_SWEPT = 3
"""When so many faces have gone and stayed away, the table has been cleared, and a card like them is a new one."""

# In seconds.
_TURNING = 1.2
"""A face that appears this soon after a back has gone, and near it, is that card turned over."""
_UNREADABLE = 0.9
"""A face is given this long to be read before it is reported as unread."""
_UNCOVERING = 1.5
"""A face waits this long for an arm to uncover the one that it might be."""
_GLIMPSE = 0.5
"""A back that has lain for less than this was passing, or was a cuff."""
_REMEMBERED = 60.0


def _touch(one: Followed, other: Followed) -> bool:
    """Whether they lie so that one could be a bad outline of the other."""
    return overlap(one.found.corners, other.found.corners) > (NEARLY if one.found.outlined else SLIVER)


def _may_be_part_of(card: Followed, other: Followed) -> bool:
    return (other in card.twins and _touch(card, other)) or (card.crowded and card.overlaps(other))


@dataclass(frozen=True)
class Moment:
    """One frame, with what is known of it."""

    frame: Pyramid
    thumbnail: Thumbnail
    time: float


class Tracker:
    def __init__(self, plane: Plane, surface: Surface) -> None:
        self._plane, self._surface = plane, surface
        self._ids = count(1)
        self.cards: list[Followed] = []

    def outlines(self, *presences: Presence) -> list[Floats]:
        return [card.found.corners for card in self.cards if card.presence in presences]

    def unsure(self) -> list[Floats]:
        """The outlines of the faces that need another look, each with any that it might be."""
        faces = [card for card in self.cards if card.card and card.presence != "gone"]
        wanted = [
            card
            for card in faces
            if not card.sure or card.disturbed or (card.presence == "covered" and not card.ink.any())
        ]
        return [it.found.corners for card in wanted for it in (card, *card.twins) if it is card or _touch(card, it)]

    def take(self, found: list[Found], now: Moment) -> list[Followed]:
        """The cards of one look. Those that are where they were come first, so that the rest have moved or are new."""
        seen: dict[Found, Followed] = {}
        offers = [(card.likeness(each), each, card) for each in found for card in self.cards]
        for likeness, each, card in sorted(offers, key=lambda offer: -offer[0]):
            if likeness > 0 and each not in seen and card not in seen.values():
                seen[each] = card
        loose = [each for each in found if each not in seen and not self._is_part_of_others(each, seen)]
        others = [card for card in self.cards if card not in seen.values()]
        for card in others if loose else ():
            self._check(card, now, [each.corners for each in found])
        for each in loose:
            others = [card for card in self.cards if card not in seen.values()]
            seen[each] = self._moved(each, others, loose, now) or self._add(each, others, now)
        for each, card in seen.items():
            card.twins -= set(seen.values())
            self._update(card, each, now)
        for card in seen.values():
            under = [it.found.corners for it in self.cards if it.card and it.presence != "gone" and card.overlaps(it)]
            card.crowded = len(card.readings) == 1 and bool(under) and self._own_share(card.found, under) < _OWN_PAPER
        for card in self.cards:
            card.misses += card not in seen.values() and any(_may_be_part_of(card, it) for it in seen.values())
        return list(seen.values())

    def _is_part_of_others(self, found: Found, seen: dict[Found, Followed]) -> bool:
        """Two cards that overlap can pass for a third between them, but it has no index and no paper of its own."""
        if len(found.indices):
            return False
        known = [card for card in self.cards if card.presence == "lying" or card in seen.values()]
        alike = [card.found.corners for card in known if found.card is None or card.card is not None]
        bare = self._surface.bare
        if found.card is None:
            return self._own_share(found, alike) < SLIVER
        return share(bare.mask(*alike, scale=1.05), bare.mask(found.corners)) > EXACTLY

    def _own_share(self, found: Found, others: list[Floats]) -> float:
        """The share of an outline that is neither bare table nor within these others."""
        bare = self._surface.bare
        return share(self._surface.taken & ~bare.mask(*others, scale=1.05), bare.mask(found.corners))

    def _distance(self, one: Floats, other: Floats) -> float:
        spots = project(self._plane.to_table, np.array([one, other]))
        return float(np.linalg.norm(spots[1] - spots[0]))

    def _moved(self, found: Found, others: list[Followed], loose: list[Found], now: Moment) -> Followed | None:
        """The card that has left its place and could be this one."""
        centre = found.corners.mean(axis=0)
        moved = {card.card for card in self.cards if card.presence != "lying"}
        new = [each for each in loose if each is not found and each.card and each.card not in moved - {UNREAD}]
        pair = found.card is not None and any(
            self._distance(centre, each.corners.mean(axis=0)) < _TURNED_OVER_TO for each in new
        )

        def cost(card: Followed) -> float | None:
            away, far = now.time - card.gone_at, self._distance(card.centre, centre)
            if UNREAD in (card.card, found.card) and far > _TURNED_OVER_TO:
                return None  # What was not read is known only by its place.
            if card.presence == "covered":
                # Its old place cannot be seen. Should it prove to be still there, the next look finds them both.
                return far if far < _PUSHED and card.could_be(found) else None
            if card.card is None and found.card is not None:
                if away < _TURNING and far < _TURNED_OVER_TO:
                    return _TURNING + away + far
                # Two faces that come together while backs are away are those backs. One alone may be a new card.
                return 2 * _REMEMBERED + away + far if pair else None
            same = card.could_be(found) if away < _TURNING else card.card == found.card != UNREAD
            return away + far if same else None

        costs = {card: price for card in others if card.presence != "lying" and (price := cost(card)) is not None}
        return min(costs, key=costs.__getitem__, default=None)

    def _add(self, found: Found, others: list[Followed], now: Moment) -> Followed:
        surface = self._surface
        laid_at = surface.laid_at(now.thumbnail.mask(found.corners))
        if not found.outlined and not any(surface.taken[surface.bare.box_round(ends)].any() for ends in found.indices):
            laid_at = ALREADY_THERE  # It is printed on the table, and a bet lies on the rest of it.
        elif is_printed(found, now.thumbnail, surface):
            laid_at = ALREADY_THERE
        card = Followed(next(self._ids), found, laid_at, laid_at, now.thumbnail, self._surface.taken, now.time)
        faces = [
            other
            for other in others
            if other.card and found.card
            if other.could_be(found) or overlap(other.found.corners, found.corners) > SAME_PLACE
        ]
        hidden = [it for it in faces if it.presence == "covered" and UNREAD not in (it.card, found.card)]
        card.twins = {it for it in faces if it in hidden or (it.presence != "gone" and _touch(card, it))}
        self.cards.append(card)
        return card

    def _update(self, card: Followed, found: Found, now: Moment) -> None:
        turned = card.card is None and found.card is not None
        if not (found.outlined or turned) and card.presence != "gone" and card.has_an_index_of(found):
            found = replace(found, corners=card.found.corners, outlined=card.found.outlined)
        place, centre = now.thumbnail.mask(found.corners, scale=0.9), found.corners.mean(axis=0)
        was_away = card.presence == "gone" and not (turned and now.time - card.gone_at < _TURNING)
        arrived = was_away or self._distance(card.centre, centre) > (_TURNED_OVER_TO if turned else _NUDGE)
        # A face that is printed on the table seems to go, and to come back, when a bet is pushed across it.
        first = card.shown_where if card.laid_at == ALREADY_THERE else None
        if arrived and (first is None or self._distance(first, centre) > _PUSHED):
            card.rested_at = max(card.seen_at, self._surface.laid_at(place))
        self._plane.guess(found.corners)
        if found.card is not None:
            if arrived or card.shown_at is None:
                card.shown_at = now.time
            if card.card in (None, UNREAD):
                card.picture = portrait(now.frame, found.corners)
            if found.card != UNREAD and found.outlined and is_spanned(found.corners, found.indices) and not card.sure:
                self._plane.learn(found.corners)
            card.shown_where = centre if card.shown_where is None else card.shown_where
            card.read_as(found.card, found.confidence)
        card.found, card.indices = found, np.concatenate([found.indices, card.indices[: 0 if arrived else 4]])
        card.snapshot, card.ink = now.thumbnail, self._surface.differing & now.thumbnail.mask(found.corners)
        card.seen_at, card.lay_at, card.presence = now.time, now.time, "lying"

    def check(self, now: Moment, where: Image) -> None:
        """Whether each card in a part of the picture still lies where it did."""
        for card in self.cards:
            if card.seen_at < now.time and where[now.thumbnail.box_round(card.found.corners)].any():
                self._check(card, now, [])
        for card in self.cards.copy():
            left = next((twin for twin in card.twins if twin.presence == "gone"), None)
            if left and card.presence != "gone" and self._is_waiting(card, now.time):
                self._merge(card, left, now)
        self.cards = [card for card in self.cards if not self._is_forgotten(card, now.time)]
        long_gone = [card for card in self.cards if card.presence == "gone" and now.time - card.gone_at > _TURNING]
        if sum(card.card is not None for card in long_gone) >= _SWEPT:
            self.cards = [card for card in self.cards if self._outlasts_a_sweep(card, now.time)]
        for card in self.cards:
            card.twins = {twin for twin in card.twins if twin in self.cards and not self._lie_apart(card, twin)}

    @staticmethod
    def _outlasts_a_sweep(card: Followed, time: float) -> bool:
        may_be_printed = card.card is not None and card.laid_at == ALREADY_THERE and card.presence == "covered"
        return may_be_printed or (card.presence != "gone" and time - card.lay_at < _TURNING)

    @staticmethod
    def _lie_apart(card: Followed, twin: Followed) -> bool:
        return card.presence == twin.presence == "lying" and not _touch(card, twin)

    def _merge(self, card: Followed, into: Followed, now: Moment) -> None:
        self.cards.remove(card)
        self._update(into, card.found, now)

    def _check(self, card: Followed, now: Moment, newcomers: list[Floats]) -> None:
        if card.presence == "gone":
            return
        later = [it.found.corners for it in self.cards if it.presence == "lying" and it.seen_at > card.seen_at]
        card.presence = presence_of(card, now.thumbnail, self._surface, [*later, *newcomers])
        if card.presence == "gone":
            card.gone_at = now.time
        elif card.presence == "lying":
            card.lay_at = now.time

    def _is_waiting(self, card: Followed, time: float) -> bool:
        """Whether it is too soon to tell anybody of it."""
        age = time - (card.shown_at or 0)
        if card.card == UNREAD and all(code == UNREAD for code, _ in card.readings):
            return age < _UNREADABLE or len(card.readings) < SURE
        return (bool(card.twins) or card.crowded) and age < _UNCOVERING

    def _is_forgotten(self, card: Followed, time: float) -> bool:
        if card.presence == "gone":
            glimpsed = card.card is None and card.lay_at - card.rested_at < _GLIMPSE
            return glimpsed or time - card.gone_at > _REMEMBERED or self._is_waiting(card, card.gone_at)
        return card.misses >= _MISSES or (card.presence == "covered" and time - card.lay_at > _REMEMBERED)

    def follow(self, knock: Floats, now: Thumbnail) -> None:
        """The camera has moved."""
        for card in self.cards:
            card.found = replace(card.found, corners=project(knock, card.found.corners))
            card.indices = project(knock, card.indices)
            card.shown_where = None if card.shown_where is None else project(knock, card.shown_where)
            if card.presence != "gone":
                card.snapshot = Thumbnail(warped(card.snapshot.pixels, knock, now.pixels))
                card.ink = warped(card.ink.view(np.uint8), knock, np.zeros(now.shape, np.uint8)).view(bool)

    def signature(self, time: float) -> object:
        """Changes whenever the tracks do."""
        return [(card.id, card.presence, card.seen_at, self._is_waiting(card, time)) for card in self.cards]

    def tracks(self, time: float) -> tuple[Track, ...]:
        return tuple(self._track(card) for card in self.cards if not self._is_waiting(card, time))

    def _track(self, card: Followed) -> Track:
        corners = project(self._plane.to_table, card.found.corners) @ (1, 1j)
        along, code = complex(corners[2:].sum() - corners[:2].sum()), card.card
        return Track(
            card.id,
            complex(corners.mean()),
            along / abs(along),
            code,
            card.laid_at,
            card.rested_at,
            card.shown_at,
            card.presence,
            card.sure,
            0 if card.shown_where is None else self._distance(card.shown_where, card.centre),
            max((confidence for reading, confidence in card.readings if reading == code), default=0),
            card.picture,
        )
