"""Decides which card is which, by one assignment of what a look found to the tracks. It knows no rules.

Whatever has no match cheaper than `costs.NEW` starts a track, be it only an index. A track is tentative until two
looks agree on its face, and then confirmed. One that is not seen is covered until the bare table shows there, and then
gone.
"""

from dataclasses import dataclass, replace
from itertools import count, permutations

import lap
import numpy as np

from vision.crops import Floats, Image, project
from vision.overhead.costs import EXACT, FORGOTTEN, NEW, PUSHED, ROUGH, TURNED_TO, TURNING, apart, cost
from vision.overhead.events import ALREADY_THERE, Track
from vision.overhead.found import Found, alike, is_spanned, overlap
from vision.overhead.looking import Looker
from vision.overhead.plane import Plane
from vision.overhead.record import SLIVER, SURE, Record, is_in_the_table
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import Thumbnail, share, warped
from vision.read.pyramid import Pyramid
from vision.sighting import UNREAD

# In seconds.
_SECOND_LOOK, _UNREADABLE, _UNCOVERING = 0.7, 0.9, 1.5
"""How long a new face is kept back: if it lies on another, if it is unread, and if an arm hides one like it."""
_GLIMPSE = 0.5
"""A back that has lain for less than this was passing, or was a cuff."""
_REMEMBERED = {"lying": np.inf, "covered": 600.0, "gone": FORGOTTEN}

_SAME_PLACE = 0.25
"""In card lengths, how far a guess from one index may be from an outline that it bears out."""
_MISSES = 3
"""Looks that find other cards in its place, after which a tentative track is withdrawn."""
_SWEPT = 3
"""When so many faces have gone and stayed away, the table has been cleared, and a card like them is a new one."""
_STIRRED = 0.3
"""The share of a card's place that must move, for it to be sought afresh."""


@dataclass(frozen=True)
class Instant:
    """One frame, with what is known of it."""

    frame: Pyramid
    thumbnail: Thumbnail
    time: float


class Tracker:
    def __init__(self, plane: Plane, surface: Surface, looker: Looker) -> None:
        self._plane, self._surface, self._looker = plane, surface, looker
        self._ids = count(1)
        self.cards: list[Record] = []

    def take(self, found: list[Found], part: Floats, now: Instant, moved_at: Floats) -> list[Record]:
        """Gives the cards of one look at `part` their tracks. `moved_at` is when each pixel last changed."""
        looked_at = [card for card in self.cards if overlap(part, card.found.corners, of_other=True) > 1 - SLIVER]
        matches, seen = self._matches(found, now, moved_at), list[Record]()
        lost = [card for card in self._faces if card not in matches]
        for each, its in sorted(zip(found, matches, strict=True), key=lambda pair: pair[1] is None):
            if not (its and its.card) and self._is_a_mark(each, found):
                continue
            if card := its or self._start(each, now, moved_at):
                rivals = (it for it in found if it is not each and overlap(it.corners, each.corners) > SLIVER)
                beneath = not each.outlined and any(not each.lies_over(it) for it in rivals)
                near = (it for it in lost if it.id < card.id and apart(it, each, self._plane) < ROUGH)
                card.suspect = (card.suspect or not its) and beneath and any(near)
                for old in (it for it in lost if not its and self._may_have_become(it, each)):
                    old.majority = min(old.majority, 1)
                self._update(card, each, now, moved_at)
                seen.append(card)
        for card in (card for card in seen if card.card):
            card.whole |= card.found.is_whole or not self.lies_among(card, self._faces)
        for card in looked_at:
            card.searches += card not in seen
            card.misses += card not in seen and card.presence == "lying" and self.lies_among(card, seen)
        refuted = [card for under, card in permutations(self._faces, 2) if self._refutes(under, card, seen)]
        self.cards = [card for card in self.cards if card not in refuted]
        return seen

    @property
    def _faces(self) -> list[Record]:
        return [card for card in self.cards if card.card and card.presence != "gone"]

    def _matches(self, found: list[Found], now: Instant, moved_at: Floats) -> list[Record | None]:
        """The assignment: for each find its track, or None if it is another card."""
        tracks = self.cards
        for card in tracks if found else ():
            self._check(card, now, [each.corners for each in found if apart(card, each, self._plane) > EXACT])
        together = sum(bool(each.card) and all(each.card != card.card for card in tracks) for each in found) > 1
        rows = ((each, _came_at(each, now, moved_at)) for each in found)
        costs = np.array([[cost(card, *row, now.time, together, self._plane) for card in tracks] for row in rows])
        matches = lap.lapjv(costs, extend_cost=True, cost_limit=NEW)[1] if costs.size else [-1] * len(found)
        return [tracks[at] if at >= 0 else None for at in matches]

    def _may_have_become(self, card: Record, found: Found) -> bool:
        """Whether a new find may be a card that was pushed aside, and misread. That card must then be seen again."""
        return alike(card.card or "", found.card or UNREAD) and EXACT < apart(card, found, self._plane) < PUSHED

    def _is_a_mark(self, found: Found, others: list[Found]) -> bool:
        """Whether it is only a mark on a card that is seen whole. A card lying on that one would be seen whole too."""
        like_it = [card.found for card in self._faces if card.card == found.card and card.presence == "lying"]
        over = [it for it in others if it.card == found.card and it.lies_over(found)]
        cards = (over if found.is_whole else others + like_it) if not found.is_exact else []
        return any(it.is_whole and it.card and it.holds(found) for it in cards)

    def _refutes(self, under: Record, card: Record, seen: list[Record]) -> bool:
        """Whether a look has shown that the later of two tracks in one place is no card."""
        if (card.shown_at or 0, card.id) < (under.shown_at or 0, under.id) or (under in seen) == (card in seen):
            return False
        # Cards that have each been seen whole lie where they were seen, whichever side their indices are on.
        other_side = np.inf if card.whole and under.whole else 0
        if under.card == card.card != UNREAD and card.found.distance(under.found, self._plane, other_side) < EXACT / 2:
            return True
        # Nothing lies on a card that is seen whole.
        is_bare = under in seen and under.sure and under.found.is_exact and not under.found.cut
        return is_bare and self._plane.distance(card.found.corners, under.found.corners) < EXACT

    def _start(self, found: Found, now: Instant, moved_at: Floats) -> Record | None:
        """None for what two cards that overlap make between them: it has no index, and no paper of its own."""
        surface, thumbnail = self._surface, now.thumbnail
        others = [card for card in self.cards if card.presence != "gone"]
        place = thumbnail.mask(found.corners)
        own = place & ~thumbnail.mask(*(card.found.corners for card in others), scale=1.05)
        rivals = [it.found.corners for it in others if it.presence == "lying" and (it.card or not found.card)]
        paper = (surface.taken | bool(found.card)) & ~thumbnail.mask(*rivals, scale=1.05)
        if not len(found.indices) and share(paper, place) < SLIVER:
            return None
        under = [
            it
            for it in others
            if it.card and found.card and self._plane.distance(it.found.corners, found.corners) < EXACT
        ]
        came_at = max([_came_at(found, now, moved_at), *(it.seen_at for it in under)])
        for card in (card for card in under if card.seen_at < now.time and found.card != UNREAD):
            card.buried_at, card.presence = now.time, "covered"
        laid_at = min(came_at, surface.laid_at(own)) if share(own & surface.taken, place) > SLIVER else came_at
        printed = came_at == ALREADY_THERE or is_in_the_table(found, thumbnail, surface)
        laid_at = ALREADY_THERE if printed else laid_at
        self.cards.append(Record(next(self._ids), found, laid_at, laid_at, printed, thumbnail, place, now.time))
        return self.cards[-1]

    def _update(self, card: Record, found: Found, now: Instant, moved_at: Floats) -> None:
        turned, far = card.card is None and found.card is not None, apart(card, found, self._plane)
        if len(found.indices) and found.card != UNREAD and not len(card.indices) and found.card != card.card:
            card.readings, card.majority = [], 0
        doubtful = found.card == UNREAD or (card.sure and not alike(found.card or "", card.card or ""))
        if doubtful and card.card not in (None, UNREAD):
            if not card.sure:
                card.read_as(UNREAD, 0)
            card.searches += 1  # It may as well be a corner of another card, coming down on this one.
            return
        agrees = not (far or turned) and card.found.distance(found, self._plane) < _SAME_PLACE
        if agrees and not found.is_exact and (card.found.outlined or len(found.indices) < 2):
            found = replace(card.found, card=found.card, confidence=found.confidence, indices=found.indices)
        returned = card.presence == "gone" and not (turned and now.time - card.lay_at < TURNING)
        arrived = returned or far > (TURNED_TO if turned else ROUGH)
        # A face that is printed on the table seems to go, and to come back, when a bet is pushed across it.
        card.printed &= far < PUSHED and not (turned and card.told)
        if arrived and not card.printed:
            card.rested_at = max(card.seen_at, self._surface.laid_at(now.thumbnail.mask(found.corners, scale=0.9)))
        if found.outlined or found.card != UNREAD:
            self._plane.guess(found.corners)
        if found.card is not None:
            # A back can pass for an unread face until it is turned.
            was_a_back = card.card == UNREAD != found.card and (card.presence == "covered" or not card.told)
            if arrived or card.shown_at is None or was_a_back:
                card.shown_at = max(card.rested_at, card.lay_at * turned, _came_at(found, now, moved_at))
            if card.card in (None, UNREAD) or (found.is_exact and not card.sure):
                card.picture = self._looker.portrait(now.frame, found.corners)
            spanned = found.outlined and not found.cut and is_spanned(found.corners, found.indices)
            if spanned and found.card != UNREAD and not card.sure:
                self._plane.learn(found.corners)
            if card.shown_where is None:
                card.shown_where, card.noticed_at = found.corners, now.time
            elif returned and now.time - card.lay_at > TURNING:
                card.shown_where = found.corners  # It may be another card like it, in another coup.
            card.read_as(found.card, found.confidence)
        card.found, card.indices = found, np.concatenate([found.indices, card.indices[: 4 * (far < EXACT)]])
        card.snapshot, card.ink = now.thumbnail, self._surface.differing & now.thumbnail.mask(found.corners)
        card.seen_at, card.lay_at, card.presence, card.touched = now.time, now.time, "lying", False
        card.buried_at *= not found.is_exact
        card.hits, card.misses, card.searches = card.hits + 1, 0, 0

    def check(self, now: Instant, where: Image, moving: Image) -> None:
        """Finds whether each card in a part of the picture still lies where it did, and forgets what is over."""
        for card in (card for card in self.cards if card.presence != "gone" and card.seen_at < now.time):
            if where[box := now.thumbnail.box_round(card.found.corners)].any():
                self._check(card, now, [])
                if moving[box].mean() > _STIRRED:
                    card.touched, card.searches = card.touched or card.card is not None, 0
        self.cards = [card for card in self.cards if not self._is_forgotten(card, now.time)]
        away = [card for card in self.cards if now.time - card.lay_at > TURNING and card.presence != "lying"]
        if sum(card.presence == "gone" and card.card is not None for card in away) >= _SWEPT:
            self.cards = [card for card in self.cards if card not in away or (card.printed and card.presence != "gone")]

    def _check(self, card: Record, now: Instant, newcomers: list[Floats]) -> None:
        if card.presence != "gone":
            later = [it.found.corners for it in self.cards if it.presence == "lying" and it.seen_at > card.seen_at]
            was, card.presence = card.presence, card.presence_in(now.thumbnail, self._surface, later + newcomers)
            # Two faces can be so alike that only a look tells them apart.
            card.presence = "covered" if card.presence == "lying" and card.buried_at > card.seen_at else card.presence
            card.searches *= card.presence == was
            card.lay_at = now.time if card.presence == "lying" or was != card.presence == "gone" else card.lay_at

    @staticmethod
    def lies_among(card: Record, others: list[Record]) -> bool:
        return any(it is not card and overlap(it.found.corners, card.found.corners) > SLIVER for it in others)

    def _is_forgotten(self, card: Record, time: float) -> bool:
        if card.presence == "gone" and not (card.told and (card.card or card.lay_at - card.rested_at > _GLIMPSE)):
            return True
        buried = any(it.id > card.id and self.lies_among(card, [it]) for it in self.cards) if card.misses else False
        refuted = card.misses >= _MISSES and not card.sure and card.presence == "lying" and not buried
        return refuted or time - card.lay_at > _REMEMBERED[card.presence]

    def _is_ready(self, card: Record, time: float) -> bool:
        """Whether a new track has waited long enough to be told of."""
        if card.card is None:
            return True
        age, faces = time - card.noticed_at, self._faces
        if card.card == UNREAD:
            return age > _UNREADABLE and len(card.readings) >= SURE
        if any(it.presence == "covered" and it is not card and it.card == card.card for it in faces):
            return age > _UNCOVERING and not card.misses
        # It may be another face misread, or seen twice; or with no index, be made of the print of two.
        rivals = [
            it
            for it in faces
            if not len(card.indices) or alike(it.card or "", card.card) or apart(it, card.found, self._plane) < EXACT
        ]
        return card.sure or not self.lies_among(card, rivals) or (age > _SECOND_LOOK and not card.misses)

    def follow(self, knock: Floats, now: Thumbnail) -> None:
        """The camera has moved."""
        for card in self.cards:
            card.found = replace(card.found, corners=project(knock, card.found.corners), otherwise=None)
            card.indices = project(knock, card.indices)
            card.shown_where = None if card.shown_where is None else project(knock, card.shown_where)
            if card.presence != "gone":
                card.snapshot = Thumbnail(warped(card.snapshot.pixels, knock, now.pixels))
                card.ink = warped(card.ink.view(np.uint8), knock, np.zeros(now.shape, np.uint8)).view(bool)

    def told(self, time: float) -> list[Record]:
        for card in self.cards:
            card.told = card.told or self._is_ready(card, time)
        return [card for card in self.cards if card.told]

    def track(self, card: Record, time: float) -> Track:
        corners = project(self._plane.to_table, card.found.corners) @ (1, 1j)
        along = complex(corners[2:].sum() - corners[:2].sum())
        strayed = 0 if card.shown_where is None else self._plane.distance(card.shown_where, card.found.corners)
        confidence = max((confidence for code, confidence in card.readings if code == card.card), default=0)
        # A back that has just been turned is given a moment to be read.
        code = None if card.card == UNREAD and not self._is_ready(card, time) else card.card
        code = UNREAD if card.suspect and code else code
        place = card.id, complex(corners.mean()), along / abs(along), code
        times = card.laid_at, card.rested_at, card.shown_at if code else None
        flags = card.printed, card.doubled, card.whole
        return Track(*place, *times, card.presence, card.sure, strayed, confidence, card.picture, *flags)


def _came_at(found: Found, now: Instant, moved_at: Floats) -> float:
    """The latest that it can have come: when its indices, or else most of it, last changed."""
    boxes = [now.thumbnail.box_round(points) for points in (found.indices if len(found.indices) else [found.corners])]
    return max(float(np.median(moved_at[box])) for box in boxes)
