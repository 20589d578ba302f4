"""Entries that stand for others, so that the usual bets take one touch. A log has what they stood for."""

from typing import NamedTuple

from croupier.game.money.bank import Bank, is_at_auction, with_seats_swapped, without_guest
from croupier.game.money.bets import Money
from croupier.game.play.entries import Say
from croupier.game.play.state import Game, Verdict, next_bank
from croupier.game.rules.house import House
from croupier.game.text import Refused, Text

SUIVI, SAME = Say("suivi"), Say("same")


class Betting(NamedTuple):
    """The betting for one coup."""

    bank: Bank
    entries: tuple[Money | Say, ...]
    """Those made so far, in order."""
    last: Bank
    """The bank of the coup before, with its bets."""
    house: House


def this_coups(game: Game) -> Betting:
    last = game.history[-1].bank if game.history else Bank()
    return Betting(game.bank, game.betting, last, game.house)


def next_coups(game: Game, closing: Verdict) -> Betting:
    return Betting(next_bank(game, closing)[0], game.ahead, game.bank, game.house)


def is_shorthand(entry: object) -> bool:
    return entry.kind == "leave" if isinstance(entry, Money) else entry in (SUIVI, SAME)


def spelt_out(entry: Money | Say, betting: Betting) -> list[Money | Say]:
    bank = betting.bank
    if isinstance(entry, Money):  # A Banker who leaves passes his bank. A bidder has none to pass.
        is_held = bank.amount is not None and not is_at_auction(bank, betting.house)
        return [Say("pass"), entry] if is_held and entry.seat == bank.banker else [entry]
    if entry == SUIVI:
        if bank.suivi is None:
            raise Refused(Text("nobody has just lost a banco against this bank, so there is no suivi"))
        return [Money("banco", bank.suivi)]
    if not (bets := same_bets(betting)):
        raise Refused(Text("the last coup has no bet that is still to be repeated"))
    return [*bets]


def same_bets(betting: Betting) -> list[Money]:
    """The last coup's bets, but for those of the new Banker, and of guests who have already bet or have left."""
    bank, entries, last, _ = betting
    for entry in entries:
        match entry:
            case Money("leave", int(seat)):
                last = without_guest(last, seat)
            case Money("move", int(seat), _, int(to)):
                last = with_seats_swapped(last, seat, to)
    again = [Money("banco", seat) for seat in last.bancos] + [Money("avec", seat) for seat in last.halves]
    again += [Money("bet", seat, amount) for seat, amount in last.bets]
    done = {*bank.bancos, *bank.halves, *(bet.seat for bet in bank.bets), *([bank.banker] if bank.banker else [])}
    return [bet for bet in again if bet.seat not in done]
