"""One coup as a reading has it: how far its order of play has come, and which entry stands for each moment.

This is a model of the physical table. It is given public faces only, so a face-down card leaves a draw open either way.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from croupier.game.rules.cards import Hand, is_natural
from croupier.game.rules.coup import Call
from croupier.game.rules.order import SHOWINGS, Moment, Order
from croupier.game.rules.tableau import Duty, Tableau
from croupier.game.rules.values import quick_to_replace

SLIP = 2
"""What one slip costs a reading. Half of it serves to break a tie."""
DRAWS = {Moment.DRAW_PLAYER: Hand.PLAYER, Moment.DRAW_BANKER: Hand.BANKER}
_CLOSING = ("show:P", "end")
_CALLS: tuple[Call, ...] = ("carte", "non")

Lot = Hand | Literal["astray"] | None
"""Where a reading puts a card: in a hand; astray, as an overdraw or a burn; or None, once the count is lost."""


class Clue(NamedTuple):
    """An entry of the window, with what the table may know of its card."""

    what: str
    """`card`, `plain`, or a press such as `carte`, `show:P`, `next` or `end`."""
    sure: bool = False
    """A camera saw it, or someone has confirmed it. For a card, that is its hand."""
    value: int | None = None
    hand: Hand | None = None
    kept: bool = False
    """The card is already the coup in hand's, and no reading may take it away."""


class Premises(NamedTuple):
    """All that the readings of a window depend on."""

    clues: tuple[Clue, ...]
    order: Order
    open: bool
    tableaux: tuple[Tableau, Tableau]
    lost: tuple[bool, bool]
    """Whether the count is in doubt. Like the tableaux, for the coup in hand and for those after it."""
    settled: bool
    """The coup in hand is void or has a result by hand, so it needs no further card or press."""
    put_away: bool
    """The window begins with cards that left while a coup, which has since been put away, still lay on the cloth."""
    owes_end: bool
    """The last coup's `end` was inferred, and may yet come."""


@quick_to_replace
class CoupCourse(NamedTuple):
    later: bool = False
    """It comes after the coup in hand."""
    at: int = 0
    """The place of its next moment in the order of play. Past the last, the coup is over."""
    cards: tuple[tuple[int, Lot], ...] = ()
    """Each card's place in the window, and where it went."""
    player: tuple[int | None, ...] = ()
    banker: tuple[int | None, ...] = ()
    """The values of each hand's cards."""
    presses: tuple[tuple[Moment, int], ...] = ()
    """The moments that have had a press, each with that press's place in the window."""
    call: Call | Literal["natural"] | None = None
    choice: Call | None = None
    """What the Player and the Banker said, whether that was entered or is supposed."""
    shown: frozenset[Hand] = frozenset()
    claimed: frozenset[Hand] = frozenset()
    """The hands that have been turned up, and those whose showing a press stands for."""
    lost: Literal["missed", "doubt"] | None = None
    """Why its cards cannot be counted: a press came before the fourth, or a camera or a plain card leaves a doubt."""
    plain: tuple[int, ...] = ()
    """The places in the window of the plain cards that may have been dealt to it."""
    cut_short: bool = False
    """It was ended with a card perhaps still due."""
    went_on: int = -1
    """The place in the window of the last `end` that it takes for a slip."""

    def press_for(self, moment: Moment) -> int | None:
        return next((place for each, place in self.presses if each is moment), None)

    def with_press(self, moment: Moment, place: int) -> "CoupCourse":
        return self._replace(presses=(*(each for each in self.presses if each[0] is not moment), (moment, place)))

    def with_card(self, place: int, value: int | None, lot: Lot, at: int) -> "CoupCourse":
        player, banker = self.player + (value,) * (lot is Hand.PLAYER), self.banker + (value,) * (lot is Hand.BANKER)
        return self._replace(cards=(*self.cards, (place, lot)), player=player, banker=banker, at=at)

    @property
    def astray(self) -> int:
        return sum(lot == "astray" for _, lot in self.cards)

    def is_over(self, order: Order) -> bool:
        return self.at == len(order.moments)


def onward(
    course: CoupCourse, clue: Clue, given: Premises, most: int
) -> Iterator[tuple[CoupCourse, int, Moment | None]]:
    """Yields each point that the coup may have reached with no further card: the course, its cost and what is due.

    Every moment that goes by without the press that it needs is a slip. `clue` is the entry that is being placed, and
    `most` the highest cost that is of interest. What is due is None once the coup is over.
    """
    moments, reached = given.order.moments, [(course, 0)]
    for course, cost in reached:
        if course.at == len(moments):
            yield course, cost, None
            continue
        moment = moments[course.at]
        if (occurs := _occurs(course, moment, given)) is not False:
            yield course, cost, moment
        passed = _passed(course, moment, occurs, clue, given)
        reached += [(after, cost + more) for after, more in passed if cost + more <= most]


def may_draw(course: CoupCourse, given: Premises) -> bool:
    """Whether a further card may belong to this coup."""
    points = onward(course, Clue("card", sure=True), given, most=SLIP)
    return any(moment is Moment.DEAL or moment in DRAWS for _, _, moment in points)


def points(values: tuple[int | None, ...]) -> int | None:
    """The total of a hand's first two cards, or None if it is not known."""
    return None if len(values) < 2 or values[0] is None or values[1] is None else (values[0] + values[1]) % 10


def lawful_calls(course: CoupCourse, given: Premises) -> tuple[Call, ...]:
    """What the Player may say, as far as his cards are public."""
    total = points(course.player)
    duty = None if total is None or is_natural(total) or course.lost else given.tableaux[course.later].player(total)
    return ("carte",) if duty is Duty.DRAW else ("non",) if duty is Duty.STAND else _CALLS


def _occurs(course: CoupCourse, moment: Moment, given: Premises) -> bool | None:
    """Whether this coup has that moment. None if that hangs on a card which is not public."""
    if moment not in DRAWS and moment is not Moment.CHOICE:
        return True
    if (given.settled and not course.later) or (moment is Moment.DRAW_BANKER and course.choice == "non"):
        return False
    if course.lost:
        return None
    player, banker, tableau = points(course.player), points(course.banker), given.tableaux[course.later]
    if is_natural(player) or is_natural(banker) or course.call == "natural":
        return False
    if moment is Moment.DRAW_PLAYER and course.call == "non":
        return False
    drew = len(course.player) > 2
    if moment is Moment.CHOICE and ((course.call == "carte" and not drew) or not tableau.has_a_choice(drew=drew)):
        return False
    if banker is None or (player is None and not course.call):
        return None
    if moment is Moment.DRAW_PLAYER:
        return bool(course.call) or tableau.player(player or 0) is Duty.DRAW
    duty = tableau.banker_against(banker, course.player[2]) if drew else tableau.banker(banker, None)
    if moment is Moment.DRAW_BANKER and course.choice:
        return True
    return None if duty is None else duty is (Duty.CHOOSE if moment is Moment.CHOICE else Duty.DRAW)


def _passed(
    course: CoupCourse, moment: Moment, occurs: bool | None, clue: Clue, given: Premises
) -> list[tuple[CoupCourse, int]]:
    """The ways in which the moment can go by unentered, each with its cost. A card that is due cannot."""
    after, settled = course._replace(at=course.at + 1), given.settled and not course.later
    if moment is Moment.DEAL:
        return [(after, 0)] if course.lost or settled else []
    if moment in DRAWS:
        return [] if occurs else [(after, 0)]
    pressed, is_card = course.press_for(moment) is not None, clue.what == "card"
    if moment is Moment.END:
        return [(after, 0)] if pressed else [(after, SLIP)] if is_card and not clue.sure else []
    if occurs is False:
        return [(after._replace(choice=None), SLIP * pressed)]
    # A card that is seen to reach a hand needs no press before it.
    cost = 0 if pressed or settled or (is_card and clue.sure) else SLIP
    if moment in SHOWINGS:
        return [(after._replace(shown=course.shown.union(SHOWINGS[moment])), cost * is_needed(moment, course, given))]
    if pressed or (moment is Moment.CALL and course.call):
        return [(after, 0)]
    if moment is Moment.CHOICE:
        # To show the Player or to end says that the Banker stood. In open play his card says that he drew.
        evident = not occurs or clue.what in _CLOSING or (is_card and given.open)
        return [(after._replace(choice=word), 0 if evident else cost) for word in _CALLS]
    player, calls = points(course.player), _CALLS if is_card else lawful_calls(course, given)
    if given.open and not course.lost and (is_natural(player) or is_natural(points(course.banker))):
        return [(after._replace(call="natural"), 0)]
    may_be_natural = player is None or is_natural(player)
    # A Player whose cards are public may stand without a word. If he had a choice, that only loses a tie.
    evident = not may_be_natural and (clue.what in _CLOSING or (clue.what == "next" and calls == ("non",)))
    said = [(after._replace(call=word), min(cost, len(calls) - 1) if evident else cost) for word in calls]
    # A natural is shown in place of a call, so one forgotten press stands for both moments.
    natural = after._replace(call="natural", shown=course.shown | {Hand.PLAYER}).with_press(Moment.SHOW_PLAYER, -1)
    return [*said, (natural, cost)] if may_be_natural and not course.lost else said


def is_needed(moment: Moment, course: CoupCourse, given: Premises) -> bool:
    """Whether the table needs a press for this moment. In open play it needs none for a showing."""
    return moment not in SHOWINGS or not given.open or bool(course.lost)
