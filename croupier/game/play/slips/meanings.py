"""The moments of a coup that a press can stand for: the one that is due, one that has gone by, or one still to come."""

from collections.abc import Iterator
from typing import Literal

from croupier.game.play.slips.courses import (
    SLIP,
    Clue,
    CoupCourse,
    Premises,
    is_needed,
    lawful_calls,
    may_draw,
    onward,
    points,
)
from croupier.game.rules.cards import Hand, is_natural
from croupier.game.rules.coup import DEAL, Call
from croupier.game.rules.order import SHOWINGS, Moment

_WORDS: dict[str, Call] = {"carte": "carte", "non": "non"}
_KEYS = {"show:P": Hand.PLAYER, "show:B": Hand.BANKER}
MOMENTS = {
    **dict.fromkeys(_WORDS, (Moment.CALL, Moment.CHOICE)),
    **{key: tuple(moment for moment, hands in SHOWINGS.items() if hand in hands) for key, hand in _KEYS.items()},
    "end": (Moment.END,),
    "next": (*SHOWINGS, Moment.END),
}
"""What each press can stand for."""

Fit = Literal["in place", "out of place", "astray", "last coup's", "senseless"]


Meanings = Iterator[tuple[CoupCourse, int, Moment, Fit]]
"""A coup after a press, with the cost, the moment that the press is taken for, and how it fits."""


def meanings(course: CoupCourse, place: int, clue: Clue, given: Premises, most: int) -> Meanings:
    """What a press can mean for the newest coup."""
    order, what, cost = given.order, clue.what, 0
    moments = [moment for moment in order.moments if moment in MOMENTS[what]]
    if what in _KEYS and clue.sure and (what == "show:P" or not course.at):
        yield _taken(course, moments[0], place, clue), 0, moments[0], "in place"
        return
    ends = what == "end" or (what == "next" and next_for_the_pedal(course, given) is Moment.END)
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
    for after, more, moment, fit in late(course, place, clue, given):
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


def _is_answer(course: CoupCourse, given: Premises) -> bool:
    """Whether the last press was a late showing by its key. He may then press the pedal for it all the same."""
    moment, place = course.presses[-1]
    return moment in SHOWINGS and given.clues[place].what != "next" and place > course.cards[DEAL][0]


def late(course: CoupCourse, place: int, clue: Clue, given: Premises) -> Meanings:
    """The press of a moment that has gone by. That slip is already counted, unless the coup was cut short."""
    for moment in reversed(given.order.moments[: course.at]):
        if (press := course.press_for(moment)) is not None:
            if clue.what == "next" and press >= 0 and given.clues[press].what == "next":
                return  # The pedal's presses keep their order.
        elif moment in MOMENTS[clue.what] and (clue.what != "next" or is_needed(moment, course, given)):
            cost = _late_word(course, moment, clue, given) if clue.what in _WORDS else 0
            if cost is not None:
                yield _taken(course, moment, place, clue), cost + SLIP * course.cut_short, moment, "in place"


def _late_word(course: CoupCourse, moment: Moment, clue: Clue, given: Premises) -> int | None:
    """What it costs to take a late word for that moment. None if the cards that were dealt since rule it out."""
    if moment is Moment.CHOICE:
        return 0 if course.choice == clue.what else None
    was_seen = any(given.clues[place].sure for place, _ in course.cards[DEAL:])
    if course.call != clue.what and (course.call != "natural" or course.press_for(Moment.SHOW_PLAYER) == -1):
        return SLIP if was_seen else None
    if course.call == "natural" and course.is_over(given.order):
        return SLIP  # That coup needed no word, so no slip has been counted for the lack of one.
    # In a tie the word is the Banker's, if the Player needed none or might not say it.
    return was_seen or clue.what not in lawful_calls(course, given)


def _early(course: CoupCourse, moments: list[Moment], place: int, clue: Clue, given: Premises) -> Meanings:
    """The press of a moment that is still to come."""
    due, what = given.order.moments[course.at :], clue.what
    for moment in [next_for_the_pedal(course, given)] if what == "next" else moments:
        if moment not in due or course.press_for(moment) is not None or (what == "next" and not course.at):
            continue
        taken, player = _taken(course, moment, place, clue), points(course.player)
        if what == "show:P" and due[0] is Moment.CALL and (player is None or is_natural(player)):
            yield taken._replace(call="natural"), 0, moment, "in place"
        elif what == "next":
            yield taken._replace(shown=course.shown), SLIP, moment, "out of place"
        elif moment is not Moment.CHOICE or _bankers_word_may_be_next(course, given):
            yield taken, SLIP, moment, "out of place"


def _bankers_word_may_be_next(course: CoupCourse, given: Premises) -> bool:
    """Whether only the Player's card is still to come before a choice that the Banker may have."""
    banker = points(course.banker)
    is_next = course.call == "carte" and len(course.cards) == DEAL and banker is not None and not is_natural(banker)
    return is_next and given.tableaux[course.later].lets_the_banker_choose(banker or 0)


def _end_too_soon(course: CoupCourse, place: int, clue: Clue, given: Premises) -> Meanings:
    """With a card perhaps still due, the coup was cut short, or else the press was early."""
    is_hidden = not (given.open or given.order.face_up or course.shown.issuperset(given.order.shown_first))
    if not (course.lost or is_hidden or may_draw(course, given)):
        return
    ended = course.with_press(Moment.END, place)
    cut_short = ended._replace(at=len(given.order.moments), cut_short=True)
    # In mid-deal the press is taken at its word only where a call or a showing will check the next deal's count.
    may_be_early = course.at or (given.order.face_up and not course.later)
    yield cut_short, SLIP if may_be_early or course.lost else 2 * SLIP, Moment.END, "in place"
    if may_be_early and not (clue.sure or course.lost):
        yield ended._replace(went_on=place), SLIP, Moment.END, "out of place"


def _again(course: CoupCourse, moments: list[Moment], place: int, clue: Clue, given: Premises) -> Meanings:
    """A key whose moment has had a press: the other hand of one showing, a word that is put right, or a repeat."""
    for moment in moments:
        if (press := course.press_for(moment)) is None:
            continue
        said, word = course.call if moment is Moment.CALL else course.choice, _WORDS.get(clue.what)
        if clue.what in _KEYS and _KEYS[clue.what] not in course.claimed:
            yield _taken(course, moment, place, clue), 0, moment, "in place"
        elif word in (None, said):
            # After the pedal, the key makes sure. After itself, it is both doubled and late.
            cost = SLIP if given.clues[press].what == "next" else 2 * SLIP
            yield _taken(course, moment, press, clue), cost, moment, "in place"
        elif not course.banker[2:] and (moment is Moment.CHOICE or not course.player[2:]):
            at = min(course.at, given.order.moments.index(Moment.DRAW_PLAYER if moment is Moment.CALL else moment))
            at = course.at if course.is_over(given.order) else at
            yield _taken(course, moment, place, clue)._replace(at=at), SLIP, moment, "in place"


def _taken(course: CoupCourse, moment: Moment, place: int, clue: Clue) -> CoupCourse:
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


def next_for_the_pedal(course: CoupCourse, given: Premises) -> Moment:
    """The first showing that has had no press, else the end."""
    return next((moment for moment in given.order.showings if course.press_for(moment) is None), Moment.END)
