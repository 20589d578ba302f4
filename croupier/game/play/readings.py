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
from typing import Literal, NamedTuple

from croupier.game.play.courses import (
    DRAWS,
    SLIP,
    Clue,
    Course,
    Premises,
    is_needed,
    lawful_calls,
    may_draw,
    onward,
    points,
)
from croupier.game.rules.cards import Hand, is_natural
from croupier.game.rules.coup import DEAL, DEAL_ORDER, MOST_CARDS, Call
from croupier.game.rules.order import SHOWINGS, Moment

_MARGIN = 3 * SLIP
"""How far behind the best a reading is still kept: a coup that had none of its three last presses can then be found."""
_MOST_KEPT = 100
"""Readings. One slip gives about twenty, so this binds only where the entries make no sense."""
_LONGEST_OVERDRAW = MOST_CARDS - DEAL
"""Cards. More than this are no overdraw, but a new deal."""

_WORDS: dict[str, Call] = {"carte": "carte", "non": "non"}
_KEYS = {"show:P": Hand.PLAYER, "show:B": Hand.BANKER}
_MOMENTS = {
    **dict.fromkeys(_WORDS, (Moment.CALL, Moment.CHOICE)),
    **{key: tuple(moment for moment, hands in SHOWINGS.items() if hand in hands) for key, hand in _KEYS.items()},
    "end": (Moment.END,),
    "next": (*SHOWINGS, Moment.END),
}
"""What each press can stand for."""

Fit = Literal["in place", "out of place", "astray", "last coup's", "senseless"]


class SlipReading(NamedTuple):
    courses: tuple[Course, ...]
    """The coup in hand, and any that have begun since."""
    last: Fit = "in place"
    """How it takes the newest entry."""
    owes_end: bool = False
    plain: tuple[int, ...] = ()
    """Plain cards that left between coups, any of which may be the first of the next."""
    slips: int = 0
    """It is filled in once the whole window has been read."""

    def then(self, course: Course, last: Fit = "in place") -> "SlipReading":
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
    costs = {SlipReading((Course(at=at, lost="doubt" if given.lost[0] else None),), owes_end=given.owes_end): 0}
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
            new, more = _dealt(Course(True, lost="doubt" if lost else None, plain=reading.plain), place, clue)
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


def _hand_if_counted(course: Course, clue: Clue) -> Hand | None:
    return clue.hand or (DEAL_ORDER[len(course.cards)] if len(course.cards) < DEAL else None)


def _dealt(course: Course, place: int, clue: Clue) -> tuple[Course, int]:
    """One of the first four. If it was seen to go to the wrong hand, it is the less likely to begin a new coup."""
    due = DEAL_ORDER[len(course.cards)]
    after = course.with_card(place, clue.value, clue.hand or due, course.at + (len(course.cards) == DEAL - 1))
    return after, SLIP * (course.later and clue.hand not in (None, due))


def _press(reading: SlipReading, place: int, clue: Clue, given: Premises, most: int) -> Ways:
    course, is_pedal = reading.courses[-1], clue.what == "next"
    meanings = list(_meanings(course, place, clue, given, most))
    for after, cost, moment, fit in meanings:
        # A croupier does not play on while a card lies astray, though he may clear an overdraw away.
        if (astray := course.astray) >= DEAL and moment is not Moment.END:
            continue
        excused = not is_needed(moment, course, given) or (moment is Moment.END and astray <= _LONGEST_OVERDRAW)
        yield reading.then(after, fit), cost + SLIP * (astray > 0 and not excused)
    if len(course.cards) <= DEAL and not course.presses:
        if len(reading.courses) > 1:
            for after, cost, *_ in _late(reading.courses[-2], place, clue, given):
                yield reading._replace(courses=(*reading.courses[:-2], after, course), last="in place"), cost
        elif reading.owes_end and Moment.END in _MOMENTS[clue.what]:
            yield reading._replace(owes_end=False, last="last coup's"), 0
    is_idle = reading.last == "out of place" or (given.open and course.is_over(given.order))
    if place and given.clues[place - 1] == clue and (is_idle or not is_pedal):
        yield reading, SLIP * any(not cost for _, cost, *_ in meanings)
    elif course.astray >= DEAL:
        yield reading._replace(last="astray"), SLIP
    elif is_pedal and (given.order.calls or course.at):
        at_the_end = _next_for_the_pedal(course, given) is Moment.END
        yield reading.then(course._replace(went_on=place) if at_the_end else course, "out of place"), SLIP
    elif clue.what != "end" or course.is_over(given.order):
        yield reading._replace(last="senseless"), 3 * SLIP


Meanings = Iterator[tuple[Course, int, Moment, Fit]]
"""A coup after a press, with the cost, the moment that the press is taken for, and how it fits."""


def _meanings(course: Course, place: int, clue: Clue, given: Premises, most: int) -> Meanings:
    """What a press can mean for the newest coup."""
    order, what, cost = given.order, clue.what, 0
    moments = [moment for moment in order.moments if moment in _MOMENTS[what]]
    if what in _KEYS and clue.sure and (what == "show:P" or not course.at):
        yield _taken(course, moments[0], place, clue), 0, moments[0], "in place"
        return
    ends = what == "end" or (what == "next" and _next_for_the_pedal(course, given) is Moment.END)
    proves_the_deal = not ends and (what != "next" or not order.calls)
    if (
        proves_the_deal
        and not course.at
        and not course.lost
        and not all(given.clues[at].sure for at, _ in course.cards)
    ):
        course, cost = course._replace(lost="missed"), SLIP * (DEAL - len(course.cards) if course.later else 1)
    reached = list(onward(course, clue, given, most - cost))
    if what == "next" and given.open and not course.lost:  # It has nothing to turn up, so it ends a finished coup.
        to_end = min((more for _, more, moment in reached if moment is Moment.END), default=most + 1)
        reached = [each for each in reached if each[2] is Moment.END or each[1] < to_end]
    for point, more, moment in reached:
        if moment in moments and (moment is Moment.END or point.press_for(moment) is None):
            if what == "show:P" and point.choice == "non" and not course.choice and not course.lost:
                point = point.with_press(Moment.CHOICE, place)  # It says that the Banker stood.
            taken = _taken(point, moment, place, clue)._replace(at=point.at + 1)
            yield taken, cost + more, moment, "in place"
    for after, more, moment, fit in _late(course, place, clue, given):
        yield after, cost + more, moment, fit
    if ends and not course.is_over(order):
        yield from _end_too_soon(course, place, clue, given)
    elif what != "end":
        for after, more, moment, fit in _early(course, moments, place, clue, given):
            yield after, cost + more, moment, fit
    if what != "next":
        yield from _again(course, moments, place, clue, given)
    elif course.cards[DEAL:] and course.presses and _is_answer(course, given):
        yield course, 1, moments[0], "in place"


def _is_answer(course: Course, given: Premises) -> bool:
    """Whether the last press was a late showing by its key. He may then press the pedal for it all the same."""
    moment, place = course.presses[-1]
    return moment in SHOWINGS and given.clues[place].what != "next" and place > course.cards[DEAL][0]


def _late(course: Course, place: int, clue: Clue, given: Premises) -> Meanings:
    """The press of a moment that has gone by. That slip is already counted, unless the coup was cut short."""
    for moment in reversed(given.order.moments[: course.at]):
        if (press := course.press_for(moment)) is not None:
            if clue.what == "next" and press >= 0 and given.clues[press].what == "next":
                return  # The pedal's presses keep their order.
        elif moment in _MOMENTS[clue.what] and (clue.what != "next" or is_needed(moment, course, given)):
            cost = _late_word(course, moment, clue, given) if clue.what in _WORDS else 0
            if cost is not None:
                yield _taken(course, moment, place, clue), cost + SLIP * course.cut_short, moment, "in place"


def _late_word(course: Course, moment: Moment, clue: Clue, given: Premises) -> int | None:
    """What it costs to take a late word for that moment. None if the cards that were dealt since rule it out."""
    if moment is Moment.CHOICE:
        return 0 if course.choice == clue.what else None
    was_seen = any(given.clues[place].sure for place, _ in course.cards[DEAL:])
    if course.call != clue.what and (course.call != "natural" or course.press_for(Moment.SHOW_PLAYER) == -1):
        return SLIP if was_seen else None
    # In a tie the word is the Banker's, if the Player needed none or might not say it.
    return was_seen or clue.what not in lawful_calls(course, given)


def _early(course: Course, moments: list[Moment], place: int, clue: Clue, given: Premises) -> Meanings:
    """The press of a moment that is still to come."""
    due, what = given.order.moments[course.at :], clue.what
    for moment in [_next_for_the_pedal(course, given)] if what == "next" else moments:
        if moment not in due or course.press_for(moment) is not None or (what == "next" and not course.at):
            continue
        taken, player = _taken(course, moment, place, clue), points(course.player)
        if what == "show:P" and due[0] is Moment.CALL and (player is None or is_natural(player)):
            yield taken._replace(call="natural"), 0, moment, "in place"
        elif what == "next":
            yield taken._replace(shown=course.shown), SLIP, moment, "out of place"
        elif moment is not Moment.CHOICE or _bankers_word_may_be_next(course, given):
            yield taken, SLIP, moment, "out of place"


def _bankers_word_may_be_next(course: Course, given: Premises) -> bool:
    """Whether only the Player's card is still to come before a choice that the Banker may have."""
    banker = points(course.banker)
    is_next = course.call == "carte" and len(course.cards) == DEAL and banker is not None and not is_natural(banker)
    return is_next and given.tableaux[course.later].lets_the_banker_choose(banker or 0)


def _end_too_soon(course: Course, place: int, clue: Clue, given: Premises) -> Meanings:
    """With a card perhaps still due, the coup was cut short, or else the press was early."""
    is_hidden = not (given.open or given.order.face_up or course.shown.issuperset(given.order.shown_first))
    if not (course.lost or is_hidden or may_draw(course, given)):
        return
    ended = course.with_press(Moment.END, place)
    cut_short = ended._replace(at=len(given.order.moments), cut_short=True)
    yield cut_short, SLIP if course.at or course.lost else 2 * SLIP, Moment.END, "in place"
    if course.at and not (clue.sure or course.lost):
        yield ended._replace(went_on=place), SLIP, Moment.END, "out of place"


def _again(course: Course, moments: list[Moment], place: int, clue: Clue, given: Premises) -> Meanings:
    """A key whose moment has had a press: the other hand of one showing, a word that is put right, or a repeat."""
    for moment in moments:
        if (press := course.press_for(moment)) is None:
            continue
        said, word = course.call if moment is Moment.CALL else course.choice, _WORDS.get(clue.what)
        if clue.what in _KEYS and _KEYS[clue.what] not in course.claimed:
            yield _taken(course, moment, place, clue), 0, moment, "in place"
        elif word in (None, said):
            # After the pedal, the key makes sure. After itself, it is both doubled and late.
            yield course, SLIP if given.clues[press].what == "next" else 2 * SLIP, moment, "in place"
        elif not course.banker[2:] and (moment is Moment.CHOICE or not course.player[2:]):
            at = min(course.at, given.order.moments.index(Moment.DRAW_PLAYER if moment is Moment.CALL else moment))
            at = course.at if course.is_over(given.order) else at
            yield _taken(course, moment, place, clue)._replace(at=at), SLIP, moment, "in place"


def _taken(course: Course, moment: Moment, place: int, clue: Clue) -> Course:
    """The coup with this press standing for that moment."""
    course = course.with_press(moment, place)
    if moment in SHOWINGS:
        hands = (_KEYS[clue.what],) if clue.what in _KEYS else SHOWINGS[moment]
        return course._replace(
            shown=course.shown.union(hands), claimed=course.claimed.union(() if clue.sure else hands)
        )
    if word := _WORDS.get(clue.what):
        return course._replace(call=word) if moment is Moment.CALL else course._replace(choice=word)
    return course


def _next_for_the_pedal(course: Course, given: Premises) -> Moment:
    """The first showing that has had no press, else the end."""
    return next((moment for moment in given.order.showings if course.press_for(moment) is None), Moment.END)
