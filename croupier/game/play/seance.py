"""What the entries of a séance do to the game. Its record, with tips, staff and times, is read from the journal."""

from typing import TypeGuard

from croupier.game.money.bank import Bank
from croupier.game.money.bets import Money
from croupier.game.play import between, dealing, guests
from croupier.game.play.entries import Deal, Entry, Guest, OfTheSeance, Say, Staff, Sum, TableNumber
from croupier.game.play.phases import Phase, phase
from croupier.game.play.slips.agreement import agreed, closed, given_up, with_doubt_lapsed
from croupier.game.play.state import Game, next_coup
from croupier.game.text import Refused, Text

PAUSE, RESUME, CALCULATED, SESSION = Say("pause"), Say("resume"), Say("calculated"), Say("session")


def is_of_the_seance(entry: Entry) -> bool:
    return entry.word in ("pause", "resume", "calculated") if isinstance(entry, Say) else isinstance(entry, OfTheSeance)


def is_count(entry: Entry | None) -> TypeGuard[Sum]:
    return isinstance(entry, Sum) and entry.kind == "counted"


def is_play(entry: Entry | None) -> bool:
    """It shows that the table is open, whether or not anyone has said so."""
    return isinstance(entry, Deal | Money) or entry in (Say("shoe"), Say("close"))


def entered(game: Game, entry: Entry) -> Game:
    match entry:
        case Sum("counted"):
            game = _between_coups(game)
            # A card that is still in doubt must not begin the next séance's first deal.
            game = between.for_this_coup(_between_coups(given_up(game)) if game.strays else game, SESSION)
            # The Banker leaves with his bank, so a later ruling can only be owed.
            return game._replace(bank=Bank(), bank_since=game.number, croupier="", guests=(), halt="closed")
        case Sum("tip" | "tips") if game.live and game.halt == "closed":
            raise Refused(Text("the séance is closed. For this tip, reopen it or open a new one"))
        case Say("calculated"):
            return _between_coups(game)
        case Say("pause"):
            return game._replace(halt=game.halt or "paused")
        case Say("resume") if game.halt == "paused":
            return game._replace(halt=None)
        case Staff(by=name) if not name.strip():
            raise Refused(Text("a member of staff needs a name"))
        case Guest():
            return guests.named(game, entry)
        case TableNumber(number):
            return game._replace(table=number)
    return game


def with_halt_ended(game: Game, entry: Entry) -> Game:
    return game._replace(halt=None) if game.halt and (is_play(entry) or entry == SESSION) else game


def _between_coups(game: Game) -> Game:
    if not game.live:
        return next_coup(dealing.end(game))
    game = with_doubt_lapsed(game)
    if game.coup.cards and not game.coup.ended and phase(game) is not Phase.DECIDED:
        raise Refused(Text("coup {number} is still in play. Finish it or void it first", number=game.number))
    return agreed(closed(game))
