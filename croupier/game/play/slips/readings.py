"""The ways in which the cards and presses since the last sure point can be read, and which have the fewest slips.

A reading gives each press a moment in some coup's order of play, and each card a place. These are slips:

    forgotten or late   a moment goes by with no press. If its press then comes after all, that is the same slip
    early               a press comes before its moment
    doubled             a press has no moment
    astray              a card leaves when none is due
    cut short           a coup is ended while a card is due
    missed              a call or a showing comes with fewer than four cards counted

Entries that are out of place one after another count once, since a croupier who is not answered presses again.
Nothing that was entered costs a reading more for being a misdeal, except to break a tie. `agreement.py` acts on them.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from croupier.game.play.slips.courses import (
    DRAWS,
    SLIP,
    Clue,
    CoupCourse,
    Premises,
    is_needed,
    may_draw,
    onward,
)
from croupier.game.play.slips.meanings import MOMENTS, Fit, late, meanings, next_for_the_pedal
from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL, DEAL_ORDER, MOST_CARDS
from croupier.game.rules.order import Moment

_MARGIN = 3 * SLIP
"""How far behind the best a reading is still kept: a coup that had none of its three last presses can then be found."""
_MOST_KEPT = 100
"""Readings. One slip gives about twenty, so this binds only where the entries make no sense."""
_LONGEST_OVERDRAW = MOST_CARDS - DEAL
"""Cards. More than this are no overdraw, but a new deal."""


class SlipReading(NamedTuple):
    courses: tuple[CoupCourse, ...]
    """The coup in hand, and any that have begun since."""
    last: Fit = "in place"
    """How it takes the newest entry."""
    owes_end: bool = False
    plain: tuple[int, ...] = ()
    """Plain cards that left between coups, any of which may be the first of the next."""
    slips: int = 0
    """It is filled in once the whole window has been read."""

    def then(self, course: CoupCourse, last: Fit = "in place") -> "SlipReading":
        """With its newest coup changed."""
        return SlipReading((*self.courses[:-1], course), last, self.owes_end, self.plain)


Ways = Iterator[tuple[SlipReading, int]]
"""Readings after one more entry, each with what that entry adds to its cost."""


@lru_cache(maxsize=512)
def likeliest(given: Premises) -> tuple[SlipReading, ...]:
    """The readings with the fewest slips. Most windows have none or one, so those are looked for first."""
    return _search(given, 0) or _search(given, SLIP) or _search(given, None)


def _search(given: Premises, limit: int | None) -> tuple[SlipReading, ...]:
    at = len(given.order.moments) - 1 if given.put_away else 0
    costs = {SlipReading((CoupCourse(at=at, lost="doubt" if given.lost[0] else None),), owes_end=given.owes_end): 0}
    for place, clue in enumerate(given.clues):
        take = _card if clue.what == "card" else _plain if clue.what == "plain" else _press
        most, found = min(costs.values()) + 2 * _MARGIN if limit is None else limit, dict[SlipReading, int]()
        for reading, cost in costs.items():
            for after, more in take(reading, place, clue, given, most - cost):
                if cost + more <= min(most, found.get(after, most)):
                    found[after] = cost + more
        if not (costs := found):
            return ()
        if limit is None:
            ranked = sorted(found.items(), key=lambda each: each[1])[:_MOST_KEPT]
            costs = {reading: cost for reading, cost in ranked if cost <= ranked[0][1] + _MARGIN}
    least = min(costs.values())
    return tuple(reading._replace(slips=cost // SLIP) for reading, cost in costs.items() if cost == least)


def _plain(reading: SlipReading, place: int, clue: Clue, given: Premises, most: int) -> Ways:
    """A plain card may have been dealt, so the coup that could take it can no longer be counted."""
    course = reading.courses[-1]
    if may_draw(course, given):
        yield reading.then(course._replace(lost=course.lost or "doubt", plain=(*course.plain, place)), reading.last), 0
    else:
        yield reading._replace(plain=(*reading.plain, place)), 0


def _card(reading: SlipReading, place: int, clue: Clue, given: Premises, most: int) -> Ways:
    course, moments, is_due = reading.courses[-1], given.order.moments, False
    has_room = clue.kept or course.later or not given.settled
    if course.lost and (clue.kept or (len(course.cards) < MOST_CARDS and has_room and may_draw(course, given))):
        is_due = True
        yield reading.then(course.with_card(place, clue.value, _hand_if_counted(course, clue), course.at)), 0
    for point, cost, moment in onward(course, clue, given, most):
        if moment is None and not clue.kept:
            lost = given.lost[1] or reading.plain
            new, more = _dealt(CoupCourse(True, lost="doubt" if lost else None, plain=reading.plain), place, clue)
            yield SlipReading((*reading.courses[:-1], point, new)), cost + more
        elif course.lost or not has_room:
            continue
        elif moment is Moment.DEAL:
            dealt, cost = _dealt(point, place, clue)
            yield reading.then(dealt), cost
        elif moment in DRAWS and clue.hand in (None, DRAWS[moment]):
            yield reading.then(point.with_card(place, clue.value, DRAWS[moment], point.at + 1)), cost
        else:
            continue
        is_due |= not cost
    if is_due:
        return
    if clue.hand and (clue.kept or not course.is_over(given.order)):
        draw = next(moments.index(moment) for moment, hand in DRAWS.items() if hand is clue.hand)
        yield reading.then(course.with_card(place, clue.value, clue.hand, max(course.at, draw + 1))), SLIP
    elif not clue.hand:
        # Dealt face up, a coup has no press but its last. So its third card must prove that the deal is a new one.
        too_many = given.order.face_up and course.astray == _LONGEST_OVERDRAW
        cost = SLIP * (too_many or reading.last in ("in place", "last coup's"))
        yield reading.then(course.with_card(place, None, "astray", course.at), "astray"), cost


def _hand_if_counted(course: CoupCourse, clue: Clue) -> Hand | None:
    return clue.hand or (DEAL_ORDER[len(course.cards)] if len(course.cards) < DEAL else None)


def _dealt(course: CoupCourse, place: int, clue: Clue) -> tuple[CoupCourse, int]:
    """One of the first four. If it was seen to go to the wrong hand, it is the less likely to begin a new coup."""
    due = DEAL_ORDER[len(course.cards)]
    after = course.with_card(place, clue.value, clue.hand or due, course.at + (len(course.cards) == DEAL - 1))
    return after, SLIP * (course.later and clue.hand not in (None, due))


def _press(reading: SlipReading, place: int, clue: Clue, given: Premises, most: int) -> Ways:
    course, is_pedal = reading.courses[-1], clue.what == "next"
    taken = list(meanings(course, place, clue, given, most))
    for after, cost, moment, fit in taken:
        # A croupier does not play on while a card lies astray, though he may clear an overdraw away.
        if (astray := course.astray) >= DEAL and moment is not Moment.END:
            continue
        excused = not is_needed(moment, course, given) or (moment is Moment.END and astray <= _LONGEST_OVERDRAW)
        yield reading.then(after, fit), cost + SLIP * (astray > 0 and not excused)
    if len(course.cards) <= DEAL and not course.presses:
        if len(reading.courses) > 1:
            for after, cost, *_ in late(reading.courses[-2], place, clue, given):
                yield reading._replace(courses=(*reading.courses[:-2], after, course), last="in place"), cost
        elif reading.owes_end and Moment.END in MOMENTS[clue.what]:
            yield reading._replace(owes_end=False, last="last coup's"), 0
    is_idle = reading.last == "out of place" or (given.open and course.is_over(given.order))
    if place and given.clues[place - 1] == clue and (is_idle or not is_pedal):
        yield reading, SLIP * (any(not cost for _, cost, *_ in taken) or _was_taken_for_another(reading, place))
    elif course.astray >= DEAL:
        yield reading._replace(last="astray"), SLIP
    elif is_pedal and (given.order.calls or course.at):
        at_the_end = next_for_the_pedal(course, given) is Moment.END
        yield reading.then(course._replace(went_on=place) if at_the_end else course, "out of place"), SLIP
    elif clue.what != "end" or course.is_over(given.order):
        yield reading._replace(last="senseless"), 3 * SLIP


def _was_taken_for_another(reading: SlipReading, place: int) -> bool:
    """Whether the press before was taken for the last coup's, or the Banker's. To repeat it says otherwise."""
    course = reading.courses[-1]
    is_unsure = course.press_for(Moment.CALL) is None or course.call == "carte" or None in course.banker
    to_the_banker = course.press_for(Moment.CHOICE) == place - 1 and is_unsure
    return reading.last == "last coup's" or (to_the_banker and not course.player[2:])
