"""The fold: a game and an entry give the next game, or a refusal. A misdeal is a state like any other.

At a live table an entry's meaning depends on how far the coup has come, and `TRANSITIONS` is all of that. A log needs
no phases, since each of its lines is one coup.
"""

from collections.abc import Callable, Iterable
from typing import Any

from croupier.game.money.bets import Money
from croupier.game.play import between, boundary, dealing, decisions, guests, plain_cards, presses, replay, seance
from croupier.game.play.entries import (
    ANSWERS,
    DOUBT,
    SHOW_BOTH,
    Approval,
    Deal,
    Decision,
    Entry,
    Face,
    Flag,
    Missed,
    Place,
    Relief,
    Say,
    Setting,
    Show,
    Unseal,
)
from croupier.game.play.phases import Kind, Phase, kind, phase
from croupier.game.play.state import Game, next_coup
from croupier.game.rules.cards import Hand, How
from croupier.game.rules.placing import place_live
from croupier.game.text import Refused, Text

Move = Callable[[Game, Any, How], Game]


def _plain(move: Callable[[Game, Any], Game]) -> Move:
    return lambda game, entry, how: move(game, entry)


def _resuming(move: Move) -> Move:
    return lambda game, entry, how: move(boundary.sorted_out(boundary.resumed(game)), entry, how)


def _refuse(game: Game, entry: Entry, how: How) -> Game:
    raise Refused(dealing.NO_CARDS_OUT)


def _ignore(game: Game, entry: Entry, how: How) -> Game:
    return game


def _overdraw(game: Game, entry: Deal, how: How) -> Game:
    return decisions.with_result_reviewed(dealing.deal(decisions.with_postings_kept(game), entry, how))


def _seen_when_cut_short(game: Game, entry: Deal, how: How) -> Game:
    """After `end` it begins the next coup, unless it goes where a card was due. The Player's could be either."""
    due = boundary.card_due(game)
    if due and how != "read" and (game.strays or entry.to is due is Hand.PLAYER):
        return boundary.card_after_cutting_short(game, entry, how)
    goes_on = not game.coup.ended or entry.to is due is Hand.BANKER
    return dealing.deal(boundary.resumed(game) if goes_on else boundary.closed(game), entry, how)


def _end_again(game: Game, entry: Say, how: How) -> Game:
    return boundary.end_again(game, how)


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


_deal, _aside, _third = dealing.deal, boundary.set_aside, boundary.card_after_cutting_short
_press, _late, _first = _plain(presses.in_play), _plain(presses.after_play), _plain(presses.after_end)
_now, _during = _plain(between.for_this_coup), _plain(between.during_play)
_ahead, _after = _plain(between.for_next_coup), _plain(between.after_end)
_close, _flag, _flag_next = _plain(between.after_play), _plain(decisions.incident), _plain(decisions.incident_after_end)
_flag_over, _correct, _decide = _plain(decisions.incident_after_result), decisions.correct, _plain(decisions.decide)

# fmt: off
_TABLE: dict[Kind, tuple[Move, ...]] = {
    #                  BETTING     PLAYING     CUT_SHORT             PLAYED       DECIDED      ENDED
    Kind.UNSEEN_CARD: (_deal,      _deal,      _third,               _aside,      _aside,      _deal),
    Kind.SEEN_CARD:   (_deal,      _deal,      _seen_when_cut_short, _overdraw,   _overdraw,   _deal),
    Kind.PRESS:       (_first,     _press,     _resuming(_press_on), _late,       _late,       _first),
    Kind.PEDAL:       (_refuse,    _pedal,     _resuming(_pedal),    _ignore,     _ignore,     _refuse),
    Kind.END:         (_ignore,    _end_play,  _end_again,           _end_played, _end_played, _ignore),
    Kind.MONEY:       (_now,       _during,    _ahead,               _during,     _ahead,      _after),
    Kind.SHOE:        (_now,       _now,       _close,               _close,      _close,      _close),
    Kind.INCIDENT:    (_flag,      _flag,      _flag_next,           _flag,       _flag_over,  _flag_next),
    Kind.DOUBT:       (_doubt_now, _doubt_now, _doubt_next,          _doubt_next, _doubt_next, _doubt_next),
    Kind.CORRECTION:  (_correct,   _correct,   _correct,             _correct,    _correct,    _correct),
    Kind.DECISION:    (_decide,    _decide,    _decide,              _decide,     _decide,     _decide),
}
# fmt: on
TRANSITIONS = {(kind, phase): move for kind, row in _TABLE.items() for phase, move in zip(Phase, row, strict=True)}


def play(game: Game, entry: Entry, how: How = "entered") -> Game:
    if entry == SHOW_BOTH:
        return play(play(game, Show(Hand.PLAYER), how), Show(Hand.BANKER), how)
    if game.live:
        _refuse_what_this_game_lacks(game, entry)
    if seance.is_of_the_seance(entry):
        return seance.entered(game, entry)
    if not game.live:
        return _in_log(game, entry, how)
    before = seance.with_halt_ended(guests.followed(game, entry), entry)
    game = boundary.sorted_out(replay.after_answer(before, _transition(before, entry, how), play))
    game = presses.with_pedals_counted(game) if game.coup.pedals_before_call else game
    return presses.with_held_released(game) if game.held else game


def _refuse_what_this_game_lacks(game: Game, entry: Entry) -> None:
    if not game.order.calls and entry in (Say("carte"), Say("non"), Flag("card_against_call")):
        raise Refused(Text("nobody calls in punto banco: every draw is by the tableau"))
    if kind(entry) is Kind.MONEY and entry != Say("close") and not (game.next_house or game.house).order.bank:
        raise Refused(Text("the table keeps no bank and no bets in punto banco"))


def play_all(game: Game, entries: Iterable[Entry]) -> Game:
    for entry in entries:
        game = play(game, entry)
    return game


def _transition(game: Game, entry: Entry, how: How) -> Game:
    sort = kind(entry)
    return in_any_phase(game, entry, how) if sort is Kind.OTHER else TRANSITIONS[sort, phase(game)](game, entry, how)


def in_any_phase(game: Game, entry: Entry, how: How = "entered") -> Game:
    match entry:
        case Say("paid"):
            return between.paid(game)
        case Say("stop"):
            return between.stop_card(decisions.with_postings_kept(game), how)
        case Say("plain"):
            return plain_cards.passed(game)
        case Say("stood" | "continue"):
            return boundary.end_answered(game, entry)
        case Say("bet:stands" | "bet:returned"):
            return between.late_bets_answered(decisions.with_postings_kept(game), entry)
        case Say("bank:stands"):
            return game._replace(bank=game.bank._replace(unconfirmed=False))
        case Say("undo"):
            raise Refused(Text("there is nothing to undo"))
        case Say("reopen"):
            raise Refused(Text("only a closing that is the last entry can be taken back"))
        case Approval():
            raise Refused(Text("no such override is waiting for the supervisor"))
        case Unseal(by=""):
            raise Refused(Text('an unsealing needs a name: unseal("name", "reason")'))
        case Unseal():
            return game
        case Relief(by=""):
            raise Refused(Text('a relief needs a name: relief("name")'))
        case Relief(by):
            return game._replace(croupier=by)
        case Setting():
            raise Refused(Text("a live table takes its rules from --house"))
    raise Refused(Text("{entry} is for coup logs only", entry=str(entry)))


def _in_log(game: Game, entry: Entry, how: How) -> Game:
    if game.coup.declared and isinstance(entry, (Face, Place, Missed, Flag) + (() if game.coup.ended else (Deal,))):
        # A result given by hand was about the coup as it then stood.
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
        case Say() if entry in ANSWERS:
            raise Refused(Text("{entry} answers a live table's question. Leave it out of a log", entry=str(entry)))
        case Say("next"):
            raise Refused(Text("next is a live table's pedal. Write show:B, show:P or end"))
        case Say("plain"):
            raise Refused(Text("plain is a live table's question. Write stop, or burn for a card that lay face up"))
        case Say("paid" | "undo" | "reopen") | Approval() | Unseal() | Relief():
            return in_any_phase(game, entry)
        case Money() | Say() | Setting():
            return between.for_this_coup(game, entry)
    assert isinstance(entry, Decision), entry
    return decisions.decide(game, entry)
