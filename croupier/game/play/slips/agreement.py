"""Acts on what the likeliest readings agree on: whose word a call was, who has shown, and where a coup ends.

A hand is turned up only if every one of them has it shown and a press stands for that. A card that they do not all give
to the coup in hand is a *stray*: it stays sealed, and is asked about. A card that has been turned up may tell the
readings apart, so the window is read again until nothing more follows.
"""

from collections.abc import Iterable
from typing import TypeVar

from croupier.game.play import dealing
from croupier.game.play.slips.courses import CoupCourse, Lot
from croupier.game.play.slips.readings import SlipReading
from croupier.game.play.slips.window import readings_of, window_of, with_false_call_refused
from croupier.game.play.state import Evidence, Game, next_coup
from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL, Call, Coup, Dealt
from croupier.game.rules.order import SHOWINGS, Moment
from croupier.game.rules.placing import due_to, lands_face_up
from croupier.game.rules.referee import Judgement, Step, judge

T = TypeVar("T")


def agreed(game: Game) -> Game:
    """The game with all that follows from its window."""
    while game.coup.cards or game.strays:
        game = game._replace(window=window_of(game))
        readings = readings_of(game)
        after = _with_faces_up(game, readings)
        after = after if game.strays_came_first else _with_coup_read(after, readings)
        if _cards(after) != _cards(game):
            game = after
        elif (later := _moved_on(after, readings)) is None:
            return after
        else:
            game = later
    return game._replace(window=window_of(game)) if game.window else game


def _cards(game: Game) -> tuple[object, ...]:
    """What the readings take from the game, of all that they can change in it."""
    return game.coup.cards, game.strays, game.coup.miscounted


def _same(values: Iterable[T | None]) -> T | None:
    """The value on which all agree, if they do."""
    return found.pop() if len(found := set(values)) == 1 else None


def _lots(game: Game, courses: Iterable[CoupCourse]) -> dict[int | None, Lot]:
    """Where these coups have each card, by its id."""
    return {game.window[place].card: lot for course in courses for place, lot in course.cards}


def _with_faces_up(game: Game, readings: tuple[SlipReading, ...]) -> Game:
    """Where every hand is dealt face up, a stray is public if each reading has it in one."""
    if not (game.strays and game.order.face_up):
        return game
    lots = [_lots(game, reading.courses) for reading in readings]
    seen = {stray.id for stray in game.strays if all(isinstance(each[stray.id], Hand) for each in lots)}
    return game._replace(strays=tuple(it._replace(public=True) if it.id in seen else it for it in game.strays))


def _with_coup_read(game: Game, readings: tuple[SlipReading, ...]) -> Game:
    courses = [reading.courses[0] for reading in readings]
    coup = game.coup if game.coup.is_settled else _with_words(game.coup, courses)
    plain = sorted({game.window[place].card or 0 for course in courses for place in course.plain})
    missed = all(course.lost == "missed" for course in courses)
    game = game._replace(coup=coup._replace(waits_for=tuple(plain), miscounted=coup.miscounted or missed))
    game = _with_hands_shown(_with_cards(game, courses), courses)
    coup, closed = game.coup, [course for course in courses if course.is_over(game.order)]
    if plain and _sure_part(coup).cards == coup.cards and _judged(game).turn.complete:
        coup = coup._replace(waits_for=())
    pressed = [press for course in closed if (press := course.press_for(Moment.END)) is not None]
    differ = bool(pressed) and len({course.went_on for course in courses}) > 1
    by_key = any(game.window[press].what == "end" for press in pressed)
    ended = coup.voided or differ or len(pressed) == len(courses) or (by_key and _judged(game).turn.complete)
    in_doubt = differ and not ((now := _judged(game)).turn.complete or now.fault)
    return game._replace(coup=coup._replace(ended=ended, end_in_doubt=in_doubt))


def _with_words(coup: Coup, courses: list[CoupCourse]) -> Coup:
    """A word counts if all have it and one has a press for it. The Banker's own word also proves the Player's."""

    def is_pressed(moment: Moment) -> bool:
        return any((course.press_for(moment) or -1) >= 0 for course in courses)

    choice = _same(course.choice for course in courses) if is_pressed(Moment.CHOICE) else None
    said = _same(course.call for course in courses) if is_pressed(Moment.CALL) or choice else None
    call: Call | None = None if said == "natural" else said
    return coup._replace(call=call, banker_stood=choice == "non", banker_draws=choice == "carte")


def _with_hands_shown(game: Game, courses: list[CoupCourse]) -> Game:
    """The pedal turns up the last hand only once the referee agrees that no card is due."""
    coup = game.coup
    for hand in (Hand.BANKER, Hand.PLAYER):
        claims = [course for course in courses if hand in course.claimed]
        if hand in coup.shown or not claims or not all(hand in course.shown for course in courses):
            continue
        key = Evidence(f"show:{hand.letter}")
        by_pedal = hand in game.order.shown_first or _is_nothing_due(game)
        if key in game.window or (by_pedal and not coup.is_settled):
            coup = coup._replace(shown=(*coup.shown, hand))
    if not (coup.miscounted or coup.doubt is not None):
        sure = _sure_part(coup)
        for dealt in (dealt for hand in coup.shown for dealt in sure.held(hand)[:2] if not dealt.public):
            coup = coup.with_card(dealt._replace(public=True))
    return game._replace(coup=coup)


def _is_nothing_due(game: Game) -> bool:
    step, _, complete = _judged(game).turn
    return (complete or step is Step.FALSE_CALL) and not game.coup.held(None)


def _sure_part(coup: Coup) -> Coup:
    """The coup as far as no answer can change it: before its end, and before any plain card."""
    cards = coup.cards[: coup.out_before(coup.waits_for[0])] if coup.waits_for else coup.cards
    return coup._replace(cards=cards, waits_for=(), ended=False, end_in_doubt=False)


def _judged(game: Game) -> Judgement:
    return judge(_sure_part(game.coup).masked(), game.tableau, order=game.order)


def _with_cards(game: Game, courses: list[CoupCourse]) -> Game:
    """Takes into the coup the cards that every reading has there, and gives the next of them its hand if one is due."""
    loose = () if game.coup.is_settled else game.coup.loose
    if not (left := loose + game.strays) and not game.coup.held(None):
        return game
    lots = [_lots(game, [course]) for course in courses]
    coup = game.coup._replace(cards=game.coup.cards[: len(game.coup.cards) - len(loose)])
    # A card that may be astray stays with a coup that is unfinished, unless there are enough such for a new deal.
    may_stay = len(left) < DEAL and not _judged(game._replace(coup=coup)).turn.complete
    while left and all(left[0].id in each and (may_stay or each[left[0].id] != "astray") for each in lots):
        coup, left = _with_card(game, coup, left[0]), left[1:]
    if (dealt := next(iter(_sure_part(coup).held(None)), None)) and dealt.placed == "inferred":
        hand = due_to(_sure_part(coup), dealt, game.tableau, game.order)
        if hand and all(each[dealt.id] is hand for each in lots):
            coup = coup.with_card(dealt._replace(hand=hand, public=True))
    return game._replace(coup=coup, strays=left)


def _with_card(game: Game, coup: Coup, dealt: Dealt) -> Coup:
    if len(coup.cards) < DEAL:
        return coup.with_cards((*coup.cards, dealt))
    if dealt.hand and lands_face_up(_sure_part(coup), dealt.hand, game.tableau):
        dealt = dealt._replace(public=True)
    return coup._replace(cards=(*coup.cards, dealt))


def _moved_on(game: Game, readings: tuple[SlipReading, ...]) -> Game | None:
    """The game at the next coup, if all the readings agree on its first card and on which showings were the last's."""
    # After more than one slip the likeliest reading is often wrong, so only a whole deal may bear it out.
    if any(len(it.courses) < 2 or (it.slips > 1 and len(it.courses[1].cards) < DEAL) for it in readings):
        return None
    first = _same(reading.courses[1].cards[0][0] for reading in readings)
    if first is not None and _same(_late_presses(reading, first, SHOWINGS) for reading in readings) is not None:
        stray = game.find(game.window[first].card or 0)
        if (explained := _with_overdraw(game, game.strays.index(stray))) is not None:
            late = frozenset.intersection(*(_late_presses(reading, first, Moment) for reading in readings))
            ended = bool(game.coup.cards) and all(it.courses[0].press_for(Moment.END) is not None for it in readings)
            return begun(explained._replace(coup=explained.coup._replace(ended=ended)), stray, late)
    return given_up(game) if all(len(reading.courses) > 2 for reading in readings) else None


def _with_overdraw(game: Game, count: int) -> Game | None:
    """The game once this many strays have proved to be no part of the next deal. None if only an answer can prove it.

    To count a face-down deal from the wrong card would turn up the wrong hand, so there its cards must be seen to land.
    """
    if count and game.order.face_up and game.coup.cards:
        # Whoever took them, the remedy is to burn them. The Banker is the last who could have drawn.
        drawn = tuple(it._replace(hand=Hand.BANKER, public=True) for it in game.strays[:count])
        return game._replace(coup=game.coup._replace(cards=game.coup.cards + drawn), strays=game.strays[count:])
    is_seen = [it.hand is not None for it in game.strays[count : count + DEAL]] == [True] * DEAL
    return game if not count or is_seen or game.order.face_up else None


def _late_presses(reading: SlipReading, since: int, moments: Iterable[Moment]) -> frozenset[int]:
    return frozenset(place for moment, place in reading.courses[0].presses if place > since and moment in moments)


def begun(game: Game, first: Dealt, late: frozenset[int] = frozenset()) -> Game:
    """Begins the next coup with this stray, and burns any before it. `late` are later presses that were the last's."""
    at, coup = game.strays.index(first), game.coup
    window = tuple(it for place, it in enumerate(window_of(game)) if place not in late)
    coup = coup._replace(burnt=coup.burnt + tuple(it._replace(hand=None) for it in game.strays[:at]))
    game = closed(game._replace(coup=coup, strays=game.strays[at:], window=window))
    strays = tuple(it if it.hand else it._replace(placed="inferred") for it in game.strays)
    first = strays[0]._replace(public=strays[0].public or game.order.face_up)
    return dealing.with_cards(game._replace(strays=strays[1:]), [first])


def closed(game: Game) -> Game:
    """Puts the coup away, and records its `end` as inferred if none was entered."""
    coup = with_false_call_refused(game).coup
    if coup.cards:
        coup = coup._replace(ended=True, end_inferred=not coup.ended, end_in_doubt=False)
    return next_coup(game._replace(coup=coup))


def given_up(game: Game) -> Game:
    """Leaves the cards in doubt as one coup with no result, when it is too late for any answer."""
    courses, window = readings_of(game)[0].courses, window_of(game)
    until = courses[2].cards[0][0] if len(courses) > 2 else len(window)
    own = {it.card for it in window[:until]}
    cards = tuple(it if it.hand else it._replace(placed="inferred") for it in game.strays if it.id in own)
    coup = game.coup._replace(miscounted=game.coup.miscounted or game.coup.end_in_doubt)
    game = closed(game._replace(coup=coup))
    coup = game.coup.with_cards(cards)._replace(miscounted=True, ended=True)
    game = game._replace(coup=coup, strays=game.strays[len(cards) :], window=window[until:])
    return begun(game, game.strays[0]) if game.strays else game


def with_doubt_lapsed(game: Game) -> Game:
    """For an entry that comes between coups. A doubt ends here if the coup after it has been played out too."""
    if game.strays and all(it.courses[1:] and is_played_out(it.courses[1], game) for it in readings_of(game)):
        return given_up(game)
    return game


def is_played_out(course: CoupCourse, game: Game) -> bool:
    """Whether this coup is over at the table, whatever is still in doubt about it here."""
    return course.is_over(game.order) or (game.order.calls and len(course.shown) == len(Hand))
