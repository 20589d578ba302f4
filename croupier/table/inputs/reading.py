"""The ways in which the cards on the cloth can be P1 to B3 or in no hand, each with a cost.

A cost is a surprise, as minus the logarithm of the odds. It comes from where and when the cards arrived, and never from
their values: a misdeal must be as easy to see as a right deal. The readings within `LIKELY` of the best are likely.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import combinations, pairwise, product
from math import inf, log1p
from typing import NamedTuple

from croupier.game.notation.parsing import parse_card
from croupier.game.rules.cards import UNREAD, Card, Hand
from croupier.game.rules.coup import DEAL_ORDER
from vision.overhead.events import ALREADY_THERE, Track

LIKELY = 3.0
_UNSEEN, _TOO_SOON, _BEYOND_BELIEF = 7.5, 4.0, 8.0
"""Costs: of a card that was dealt and is never seen; of a third card, for each card that it should have followed;
and of leaving a face out of its hand, above which that is not tried."""
_ODD, _UNUSUAL, _THIRD = 4.5, 2.5, 0.5
"""Of what is seldom done, such as laying one of the first two crosswise; of what some croupiers do; of any draw."""

# In card lengths.
_SQUARELY, _IN_ITS_PLACE = 0.15, 0.6
"""How near a face lies to the one that it hides, and to one that was taken away for it."""
_SIDE_BY_SIDE = 1.6

# In seconds.
_PAUSE = 0.7
"""The usual time from one of a hand's first two faces to the other."""
_APART, _ONE_DEAL = 0.25, 4.0
"""Cards that land closer together than the first land in no known order. The second is the longest pause in a deal."""

_ACROSS = 0.7
"""The sine of the angle above which one card lies across another."""
_MOST, _MOST_WAYS = 5, 32
"""A hand's faces after so many are simply cards too many; and so many of its readings are tried with the other's."""


@dataclass(eq=False)
class Laid:
    """A track that came to rest in a hand's zone during this coup."""

    track: Track
    hand: Hand
    laid_at: float
    noticed_at: float = ALREADY_THERE
    shown_at: float = inf
    lay_until: float = ALREADY_THERE
    down_until: float = ALREADY_THERE
    """When it was last seen to lie there, and to lie face down."""
    left_at: float = inf
    """When the bare table was seen in its place, unless it has come back."""
    belief: float = 0.0
    """The cost of leaving it out of its hand. It is below zero for what is more likely a plaque."""
    turned: bool = False
    """Its face came just where its back had lain."""
    drawn: int | None = None
    """How many cards beyond four had left the sabot when its face was shown. None if only this camera counts."""
    after_result: bool = False
    moved: bool = False
    was: "Laid | None" = None
    """The face that this one was switched for: in a reading, or on its own track after the result."""

    @property
    def card(self) -> Card:
        return parse_card(self.track.card) if self.track.card else UNREAD

    def distance(self, other: "Laid") -> float:
        return abs(self.track.spot - other.track.spot)


class Reading(NamedTuple):
    cost: float
    own: dict[Hand, tuple[Laid, ...]]
    """The faces among each hand's first two cards."""
    later: tuple[Laid, ...]
    """Third cards and any after them, in the order that they came."""
    order: tuple[Hand, ...] | None
    """Where the first four went, if that was seen."""

    @property
    def faces(self) -> tuple[Laid, ...]:
        return (*self.own[Hand.PLAYER], *self.own[Hand.BANKER], *self.later)

    @property
    def is_whole(self) -> bool:
        """Whether all of the first four have been shown."""
        return len(self.faces) - len(self.later) == len(DEAL_ORDER)


class _Way(NamedTuple):
    """A reading of one hand."""

    cost: float
    own: tuple[Laid, ...]
    later: tuple[Laid, ...]


def likely_readings(cards: Sequence[Laid], time: float, over: bool) -> list[Reading]:
    """The best first. `over` is true once the cards have been cleared, so that no more can come."""
    backs = {
        hand: [it for it in cards if it.hand is hand and it.down_until > ALREADY_THERE and it.belief > 0]
        for hand in Hand
    }
    faces = sorted((card for card in cards if card.track.card), key=lambda card: card.shown_at)
    every = (_ways([it for it in faces if it.hand is hand], backs[hand], time, over) for hand in Hand)
    ways = [nsmallest(_MOST_WAYS, each, key=lambda way: way.cost) for each in every]
    drawn = max((card.drawn or 0 for card in faces), default=0)
    pairs = [(p.cost + b.cost + _together(p, b, backs[Hand.BANKER], drawn), p, b) for p, b in product(*ways)]
    least, readings = min(cost for cost, _, _ in pairs), []
    for cost, player, banker in (pair for pair in pairs if pair[0] < least + LIKELY):
        own = {Hand.PLAYER: player.own, Hand.BANKER: banker.own}
        order = _order(*(backs[hand] or own[hand] for hand in Hand))
        readings += [Reading(cost, own, later, order) for later in _orders(player.later + banker.later, faces)]
    return sorted(readings, key=lambda reading: reading.cost)


def _ways(faces: list[Laid], backs: list[Laid], time: float, over: bool) -> Iterator[_Way]:
    for cost, kept in _switches(faces):
        kept, extra = kept[:_MOST], tuple(kept[_MOST:])
        doubtful = [card for card in kept if card.belief < _BEYOND_BELIEF]
        for left_out in (out for size in range(len(doubtful) + 1) for out in combinations(doubtful, size)):
            held = [card for card in kept if card not in left_out]
            for own in (own for size in range(max(0, min(2, len(held) - 1)), 3) for own in combinations(held, size)):
                later = tuple(card for card in held if card not in own)
                surprise = _as_own(own, later, backs, time, over) + sum(_as_third(card, own) for card in later)
                yield _Way(cost + sum(card.belief for card in left_out) + surprise, own, later + extra)


def _switches(faces: list[Laid]) -> Iterator[tuple[float, list[Laid]]]:
    """The faces as they are, and with each that may have replaced another put in its stead."""
    yield 0, faces
    for old, new in product(faces[:_MOST], faces[2:_MOST]):
        gone = old.left_at < new.noticed_at and any(new.noticed_at < it.left_at for it in faces if it is not new)
        sure = old.track.sure and UNREAD is not new.card != old.card
        if sure and old.lay_until < new.noticed_at and old.distance(new) < (_IN_ITS_PLACE if gone else _SQUARELY):
            # While cards are still being dealt, one that hides another was most likely laid on it. On a white cloth the
            # lower card may then seem to go, but only as the new one lands.
            left_first = new.noticed_at - old.left_at > _PAUSE
            cost = -_ODD if (gone and left_first) or new.after_result else _UNUSUAL if gone else _ODD + _UNUSUAL
            stead = replace(old, track=new.track, was=old)
            yield cost, [stead if card is old else card for card in faces if card is not new]


def _as_own(own: tuple[Laid, ...], later: tuple[Laid, ...], backs: list[Laid], time: float, over: bool) -> float:
    cost = _UNSEEN * (2 - len(own)) * over
    for shown, card in enumerate(own, 1):
        # With those that still lay face down, it must not make three.
        down = sum(back.laid_at < card.shown_at < back.down_until - _PAUSE for back in backs)
        cost += _ODD * (shown + down > 2)
    if len(own) == 2:
        cost += 2 * log1p((own[1].shown_at - own[0].shown_at) / _PAUSE)
        cost += _ODD * (
            abs((own[0].track.heading / own[1].track.heading).imag) > _ACROSS or own[0].distance(own[1]) > _SIDE_BY_SIDE
        )
    elif own and not over:
        # A guest may take as long as he likes over his second card, so the wait alone never proves a draw.
        cost += min(2 * log1p((time - own[0].shown_at) / _PAUSE), inf if later else LIKELY)
    return cost


def _as_third(card: Laid, own: tuple[Laid, ...]) -> float:
    """A third card is laid on top, so it is odd if it was never seen whole."""
    cost = _THIRD + _UNUSUAL * card.turned + _ODD * (card.drawn == 0) + _ODD * (not card.track.whole)
    follows = sum(it.shown_at < card.shown_at for it in own)
    cost += _TOO_SOON * (2 - follows) if card.hand is Hand.BANKER else _UNUSUAL * (follows == 1)
    if len(own) == 2:
        a, b = (it.track.spot - card.track.spot for it in own)
        cost += _UNUSUAL * ((a * b.conjugate()).real < -(_SQUARELY**2) / 2)
    return cost


def _together(player: _Way, banker: _Way, bankers_backs: list[Laid], drawn: int) -> float:
    """The Player shows either before any third card, or after them all. His third follows the Banker's two."""
    cost = _UNSEEN * max(0, drawn - len(player.later + banker.later))
    shown = max((card.shown_at for card in banker.own), default=inf)
    for card in player.later[:1]:
        dealt = {it.track.id for it in (*banker.own, *bankers_backs) if it.laid_at < card.shown_at}
        cost += _TOO_SOON * max(0, 2 - len(dealt))
        first = min((it.shown_at for it in player.own), default=inf)
        cost += _UNUSUAL * (shown < first < card.shown_at or card.shown_at < min(shown, first))
        cost += _UNUSUAL * any(it.shown_at < card.shown_at for it in banker.later)
    if len(player.own) == 2:
        cost += _ODD * any(player.own[0].shown_at < it.shown_at < player.own[1].shown_at for it in banker.later)
    return cost


def _orders(later: tuple[Laid, ...], faces: list[Laid]) -> Iterator[tuple[Laid, ...]]:
    """By their faces, unless both lay there before either was shown. If they came at once, both ways."""
    later = tuple(sorted(later, key=lambda card: card.shown_at))
    if len(later) != 2:
        yield later
        return
    waited = all(faces[0].shown_at < card.laid_at < later[0].shown_at - _APART for card in later)
    first, second = (card.laid_at if waited else card.shown_at for card in later)
    yield from [later] * (first < second + _APART) + [later[::-1]] * (second < first + _APART)


def _order(player: Sequence[Laid], banker: Sequence[Laid]) -> tuple[Hand, ...] | None:
    """Where the first four went, if each was seen to land by itself and has stayed there."""
    four = sorted((*player, *banker), key=lambda card: card.laid_at)
    if len(player) != 2 or len(banker) != 2 or any(card.moved for card in four):
        return None
    # A plaque can pass for a back, but does not lie in the cards' row.
    row = banker[0].track.spot - player[0].track.spot
    steps = ((a.track.spot - b.track.spot) * abs(row) / row for a, b in (player, banker))
    if any(abs(step.imag) > _IN_ITS_PLACE or abs(step) > _SIDE_BY_SIDE for step in steps):
        return None
    one_by_one = all(_APART < b.laid_at - a.laid_at < _ONE_DEAL and a.noticed_at < b.laid_at for a, b in pairwise(four))
    # One that was first noticed after another had been turned up was missed in the deal.
    one_by_one &= all(card.shown_at > four[-1].noticed_at for card in four if card.down_until > ALREADY_THERE)
    order = tuple(card.hand for card in four)
    # A hand's two in a row are how a croupier lays out cards that were dealt elsewhere.
    return order if one_by_one and order[0] is not order[1] else None
