"""The fold: a game and an entry give the next game, or a refusal. A misdeal is a state like any other.

At a live table a card or a press may be a slip, so it goes into the window, and the game takes from there what the
likeliest readings agree on. A log needs no readings, since each of its lines is one coup.
"""

from collections.abc import Iterable

from croupier.game.money.bets import Money
from croupier.game.play import between, dealing, decisions, guests, plain_cards, presses, seance
from croupier.game.play.entries import (
    ANSWERS,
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
from croupier.game.play.slips.agreement import agreed
from croupier.game.play.state import Game, next_coup
from croupier.game.rules.cards import Hand, How
from croupier.game.text import Refused, Text


def play(game: Game, entry: Entry, how: How = "entered") -> Game:
    """The game after this entry. Raises Refused, with the reason, if the entry cannot be true."""
    if seance.is_of_the_seance(entry):
        return seance.entered(game, entry)
    if isinstance(entry, Say) and entry.word == "show":
        return play(play(game, Show(Hand.PLAYER), how), Show(Hand.BANKER), how)
    if not game.live:
        return _in_a_log(game, entry, how)
    before = seance.with_halt_ended(guests.followed(game, entry), entry)
    return agreed(plain_cards.played_on(before, _at_the_table(before, entry, how)))


def play_all(game: Game, entries: Iterable[Entry]) -> Game:
    for entry in entries:
        game = play(game, entry)
    return game


def _at_the_table(game: Game, entry: Entry, how: How) -> Game:
    match entry:
        case Deal(to=Hand()) if game.coup.cards and not game.coup.ended:
            overdrawn = presses.card(decisions.with_postings_kept(game), entry, how)
            return decisions.with_result_reviewed(overdrawn)
        case Deal():
            return presses.card(game, entry, how)
        case Say("carte" | "non") | Flag("card_against_call") if not game.order.calls:
            raise Refused(Text("nobody calls in punto banco: every draw is by the tableau"))
        case Show() | Say("carte" | "non" | "next"):
            return presses.press(game, entry)
        case Say("end"):
            return presses.end(game, how)
        case Say("stood" | "continue"):
            return presses.end_answered(game, entry)
        case Money() | Say("pass" | "decline" | "garage" | "close" | "suivi" | "same" | "bank:none"):
            return between.money(game, entry)
        case Say("bet:stands" | "bet:returned"):
            return between.late_bets_answered(decisions.with_postings_kept(game), entry)
        case Say("bank:stands"):
            return game._replace(bank=game.bank._replace(unconfirmed=False))
        case Say("shoe" | "session"):
            return between.shoe_or_session(game, entry)
        case Say("stop"):
            return between.stop_card(decisions.with_postings_kept(game), how)
        case Say("plain"):
            return plain_cards.passed(game)
        case Say("doubt"):
            return decisions.doubt(game)
        case Flag():
            return decisions.incident(game, entry)
        case Face() | Place() | Missed() | Say("nocard"):
            return decisions.correct(game, entry, how)
        case Setting():
            raise Refused(Text("a live table takes its rules from --house"))
        case Say("bank:?" | "shoe:none" | "late" | "late:owed"):
            raise Refused(Text("{entry} is for coup logs only", entry=str(entry)))
    return _anywhere(game, entry)


def _in_a_log(game: Game, entry: Entry, how: How) -> Game:
    if game.coup.declared and isinstance(entry, (Face, Place, Missed, Flag) + (() if game.coup.ended else (Deal,))):
        # A result given by hand was about the coup as it then stood.
        game = game._replace(coup=game.coup._replace(declared=None))
    match entry:
        case Deal():  # The cards after a ruling are the rest of that same coup.
            return dealing.deal(game if game.ruled else next_coup(game), entry, how)
        case Money() | Setting():
            return between.for_this_coup(game, entry)
        case Say("carte"):
            return dealing.word(game, "carte")
        case Say("non"):
            return dealing.word(game, "non")
        case Show(hand):
            return dealing.show(game, hand)
        case Say("end"):
            return dealing.end(game)
        case Face() if not game.amending:
            return dealing.face(game, entry, how)
        case Face() | Say("nocard"):
            return decisions.correct(game, entry, how)
        case Place():
            return dealing.place(game, entry, how)
        case Missed():
            return dealing.missed(game, entry)
        case Flag():
            return dealing.flag(game, entry)
        case Say("doubt"):
            return decisions.doubt(game)
        case Say("late" | "late:owed" as word):
            game = next_coup(dealing.end(game))
            return game._replace(amending=True, bank_since=game.number if word == "late:owed" else 0)
        case Say() if entry in ANSWERS:
            raise Refused(Text("{entry} answers a live table's question. Leave it out of a log", entry=str(entry)))
        case Say("next"):
            raise Refused(Text("next is a live table's pedal. Write show:B, show:P or end"))
        case Say("plain"):
            raise Refused(Text("plain is a live table's question. Write stop, or burn for a card that lay face up"))
        case Say(word) if word not in ("paid", "undo", "reopen"):
            return between.for_this_coup(game, entry)
    return _anywhere(game, entry)


def _anywhere(game: Game, entry: Entry) -> Game:
    """The entries that mean the same at a table and in a log."""
    match entry:
        case Say("paid"):
            return between.paid(game)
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
    assert isinstance(entry, Decision), entry
    return decisions.decide(game, entry)
