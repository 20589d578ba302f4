"""The fold."""

from collections.abc import Callable
from typing import Any

from croupier.record.migrations.rules_2 import between, boundary, dealing, decisions, presses
from croupier.record.migrations.rules_2.cards import Refused
from croupier.record.migrations.rules_2.coup import place_live
from croupier.record.migrations.rules_2.entries import (
    DOUBT,
    Deal,
    Decision,
    Entry,
    Face,
    Flag,
    How,
    Missed,
    Money,
    OfTheSeance,
    Place,
    Relief,
    Say,
    Setting,
    Show,
    Staff,
    Sum,
    TableNumber,
    Unseal,
)
from croupier.record.migrations.rules_2.money import Bank
from croupier.record.migrations.rules_2.state import Game, Kind, Phase, kind, next_coup, phase

PAUSE, RESUME, CALCULATED, SESSION = (Say("pause"), Say("resume"), Say("calculated"), Say("session"))


def is_of_the_seance(entry: Entry) -> bool:
    return isinstance(entry, OfTheSeance) or (isinstance(entry, Say) and entry in (PAUSE, RESUME, CALCULATED))


def is_play(entry: Entry) -> bool:
    return isinstance(entry, Deal | Money) or entry in (Say("shoe"), Say("close"))


def _of_the_seance(game: Game, entry: Entry) -> Game:
    match entry:
        case Sum("counted"):
            game = between.for_this_coup(_between_coups(game), SESSION)
            return game._replace(bank=Bank(), bank_since=game.number, croupier="", halt="closed")
        case Say("calculated"):
            return _between_coups(game)
        case Say("pause"):
            return game._replace(halt=game.halt or "paused")
        case Say("resume") if game.halt == "paused":
            return game._replace(halt=None)
        case Staff(by=name) if not name.strip():
            raise Refused
        case TableNumber(number):
            return game._replace(table=number)
    return game


def with_halt_ended(game: Game, entry: Entry) -> Game:
    return game._replace(halt=None) if game.halt and (is_play(entry) or entry == SESSION) else game


def _between_coups(game: Game) -> Game:
    if not game.live:
        return next_coup(dealing.end(game))
    return boundary.closed(game)


Move = Callable[[Game, Any, How], Game]


def _plain(move: Callable[[Game, Any], Game]) -> Move:
    return lambda game, entry, how: move(game, entry)


def _resuming(move: Move) -> Move:
    return lambda game, entry, how: move(boundary.sorted_out(boundary.resumed(game)), entry, how)


def _refuse(game: Game, entry: Entry, how: How) -> Game:
    raise Refused


def _ignore(game: Game, entry: Entry, how: How) -> Game:
    return game


def _overdraw(game: Game, entry: Deal, how: How) -> Game:
    return decisions.with_result_reviewed(dealing.deal(decisions.with_postings_kept(game), entry, how))


def _seen_when_cut_short(game: Game, entry: Deal, how: How) -> Game:
    return dealing.deal(boundary.closed(game) if game.coup.ended else boundary.resumed(game), entry, how)


def _end_again(game: Game, entry: Say, how: How) -> Game:
    return boundary.end(boundary.resumed(game), "read") if game.strays else dealing.end(game)


def _end_play(game: Game, entry: Say, how: How) -> Game:
    return boundary.end(game, how)


def _end_played(game: Game, entry: Say, how: How) -> Game:
    return boundary.end_complete(game)


def _press_on(game: Game, entry: Say | Show, how: How) -> Game:
    return _transition(game, entry, how)


def _doubt_now(game: Game, entry: Say, how: How) -> Game:
    return decisions.doubt(game)


def _doubt_next(game: Game, entry: Say, how: How) -> Game:
    return game if DOUBT in game.ahead else game._replace(ahead=(*game.ahead, DOUBT))


def _pedal(game: Game, entry: Say, how: How) -> Game:
    return presses.unheeded(game)


_deal, _aside, _third = (dealing.deal, boundary.set_aside, boundary.card_after_cutting_short)
_press, _late, _first = (_plain(presses.in_play), _plain(presses.after_play), _plain(presses.after_end))
_now, _during = (_plain(between.for_this_coup), _plain(between.during_play))
_ahead, _after = (_plain(between.for_next_coup), _plain(between.after_end))
_close, _flag, _flag_next = (
    _plain(between.after_play),
    _plain(decisions.incident),
    _plain(decisions.incident_after_end),
)
_flag_over, _correct, _decide = (_plain(decisions.incident_after_result), decisions.correct, _plain(decisions.decide))
_TABLE: dict[Kind, tuple[Move, ...]] = {
    Kind.UNSEEN_CARD: (_deal, _deal, _third, _aside, _aside, _deal),
    Kind.SEEN_CARD: (_deal, _deal, _seen_when_cut_short, _overdraw, _overdraw, _deal),
    Kind.PRESS: (_first, _press, _resuming(_press_on), _late, _late, _first),
    Kind.PEDAL: (_refuse, _pedal, _resuming(_pedal), _ignore, _ignore, _refuse),
    Kind.END: (_ignore, _end_play, _end_again, _end_played, _end_played, _ignore),
    Kind.MONEY: (_now, _during, _ahead, _during, _ahead, _after),
    Kind.SHOE: (_now, _now, _close, _close, _close, _close),
    Kind.INCIDENT: (_flag, _flag, _flag_next, _flag, _flag_over, _flag_next),
    Kind.DOUBT: (_doubt_now, _doubt_now, _doubt_next, _doubt_next, _doubt_next, _doubt_next),
    Kind.CORRECTION: (_correct, _correct, _correct, _correct, _correct, _correct),
    Kind.DECISION: (_decide, _decide, _decide, _decide, _decide, _decide),
}
TRANSITIONS = {(kind, phase): move for kind, row in _TABLE.items() for phase, move in zip(Phase, row, strict=True)}


def play(game: Game, entry: Entry, how: How = "entered") -> Game:
    if is_of_the_seance(entry):
        return _of_the_seance(game, entry)
    if not game.live:
        return _in_log(game, entry, how)
    game = with_halt_ended(game, entry)
    game = boundary.sorted_out(_transition(game, entry, how))
    game = presses.with_pedals_counted(game) if game.coup.pedals_before_call else game
    return presses.with_held_released(game) if game.held else game


def _transition(game: Game, entry: Entry, how: How) -> Game:
    sort = kind(entry)
    return in_any_phase(game, entry) if sort is Kind.OTHER else TRANSITIONS[sort, phase(game)](game, entry, how)


def in_any_phase(game: Game, entry: Entry) -> Game:
    match entry:
        case Say("paid"):
            return between.paid(game)
        case Say("stop"):
            return between.stop_card(game)
        case Say("undo"):
            raise Refused
        case Unseal(by=""):
            raise Refused
        case Unseal():
            return game
        case Relief(by=""):
            raise Refused
        case Relief(by):
            return game._replace(croupier=by)
        case Setting():
            raise Refused
    raise Refused


def _in_log(game: Game, entry: Entry, how: How) -> Game:
    if game.coup.declared and isinstance(entry, (Face, Place, Missed, Flag) + (() if game.coup.ended else (Deal,))):
        game = game._replace(coup=game.coup._replace(declared=None))
    match entry:
        case Deal():
            return dealing.deal(game, entry, how)
        case Say("carte" | "non" as word):
            placed = game._replace(coup=place_live(game.coup, game.tableau)) if game.coup.call else game
            return presses.spoken(placed, word) if game.coup.call else dealing.call(game, word)
        case Show(hand):
            return dealing.show(game, hand)
        case Say("end"):
            return dealing.end(game)
        case Face() if game.amending:
            return decisions.correct(game, entry, how)
        case Face():
            return dealing.face(game, entry, how)
        case Place():
            return dealing.place(game, entry, how)
        case Missed():
            return dealing.missed(game, entry)
        case Flag():
            return dealing.flag(game, entry)
        case Say("doubt"):
            return decisions.doubt(game)
        case Say("nocard"):
            return decisions.correct(game, entry, how)
        case Say("late" | "late:owed" as word):
            game = next_coup(dealing.end(game))
            return game._replace(amending=True, bank_since=game.number if word == "late:owed" else 0)
        case Say("next"):
            raise Refused
        case Say("paid" | "undo") | Unseal() | Relief():
            return in_any_phase(game, entry)
        case Money() | Say() | Setting():
            return between.for_this_coup(game, entry)
    assert isinstance(entry, Decision), entry
    return decisions.decide(game, entry)
