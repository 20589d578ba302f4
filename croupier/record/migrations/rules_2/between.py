"""Entries about money and the shoe."""

from functools import reduce
from typing import NamedTuple

from croupier.record.migrations.rules_2 import boundary
from croupier.record.migrations.rules_2.cards import Hand, Refused, with_setting
from croupier.record.migrations.rules_2.entries import Money, Say, Setting, parse_entry
from croupier.record.migrations.rules_2.money import NOTHING, Bank, entered, stakes, with_seats_swapped, without_guest
from croupier.record.migrations.rules_2.state import (
    Game,
    Shoe,
    Verdict,
    moves_bank,
    next_bank,
    next_coup,
    reconcile,
    verdict,
)

SUIVI, SAME = (Say("suivi"), Say("same"))


class Betting(NamedTuple):
    bank: Bank
    entries: tuple[object, ...]
    last: Bank


def this_coups(game: Game) -> Betting:
    last = game.history[-1].bank if game.history else Bank()
    return Betting(game.bank, tuple((parse_entry(text) for _, text in game.trail)), last)


def next_coups(game: Game, closing: Verdict) -> Betting:
    return Betting(next_bank(game, closing)[0], game.ahead, game.bank)


def is_shorthand(entry: object) -> bool:
    return entry in (SUIVI, SAME) or (isinstance(entry, Money) and entry.kind == "leave")


def spelt_out(entry: Money | Say, betting: Betting) -> list[Money | Say]:
    bank = betting.bank
    if isinstance(entry, Money):
        return [Say("pass"), entry] if bank.amount is not None and entry.seat == bank.banker else [entry]
    if entry == SUIVI:
        if bank.suivi is None:
            raise Refused
        return [Money("banco", bank.suivi)]
    return [*same_bets(betting)]


def same_bets(betting: Betting) -> list[Money]:
    bank, entries, last = betting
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


def for_this_coup(game: Game, entry: Money | Say | Setting) -> Game:
    game = next_coup(game)
    if isinstance(entry, Setting) or not is_shorthand(entry):
        return _now(game, entry)
    return reduce(_now, spelt_out(entry, this_coups(game)), game)


def _now(game: Game, entry: Money | Say | Setting) -> Game:
    game = with_trail(_applied(game, entry), entry)
    moved = not isinstance(entry, Setting) and moves_bank(entry)
    return game._replace(bank_since=game.number) if moved else game


def for_next_coup(game: Game, entry: Money | Say) -> Game:
    if not is_shorthand(entry):
        return _ahead(game, entry)
    return reduce(_ahead, spelt_out(entry, next_coups(game, verdict(game))), game)


def _ahead(game: Game, entry: Money | Say) -> Game:
    return game._replace(ahead=(*game.ahead, entry))


def during_play(game: Game, entry: Money | Say) -> Game:
    over = game.ahead or game.held or len(game.coup.shown) + game.coup.lost_presses >= len(Hand)
    return for_next_coup(game, entry) if over else for_this_coup(game, entry)


def after_end(game: Game, entry: Money | Say) -> Game:
    closing = verdict(game)
    asking = game.strays or closing.lacks_stakes or (closing.lacks_result and (not closing.pending))
    return for_next_coup(game, entry) if asking else for_this_coup(game, entry)


def after_play(game: Game, entry: Say) -> Game:
    answers = entry.word == "shoe" and game.shoe_in_doubt and (not game.coup.ended)
    return for_this_coup(game if answers else boundary.closed(game), entry)


def stop_card(game: Game) -> Game:
    stop, in_doubt = (Say("stop"), bool(game.strays) and (not game.strays_came_first))
    if in_doubt:
        return with_stop_card(game, game.number + 1)._replace(ahead=(*game.ahead, stop))
    return with_trail(with_stop_card(game, game.number - (not game.coup.cards and (not game.strays))), stop)


def with_stop_card(game: Game, coup: int) -> Game:
    if game.shoe.last_coup is not None:
        return game
    return game._replace(shoe=game.shoe._replace(last_coup=coup + (game.house.after_stop_card == "one-more")))


def paid(game: Game) -> Game:
    closing = verdict(game)
    return game._replace(cognette_paid=closing.settlement.bank.cognette + closing.due_back, paid_coup=game.number)


def with_trail(game: Game, entry: object) -> Game:
    return game._replace(trail=(*game.trail, (len(game.coup.cards), str(entry))))


def _applied(game: Game, entry: Money | Say | Setting) -> Game:
    bank, house, dealing = (game.bank, game.house, bool(game.coup.cards))
    match entry:
        case Money(kind, seat) if kind in ("bet", "banco", "avec") or (kind == "bank" and seat in (None, bank.banker)):
            return game._replace(bank=entered(bank, entry, house))
        case Money() if not (dealing and stakes(bank, house)):
            return game._replace(bank=entered(bank, entry, house))
        case Say("garage"):
            return game._replace(bank=entered(bank, entry, house))
        case Say("close"):
            return game._replace(coup=game.coup._replace(bets_closed=True))
        case Say("shoe"):
            return new_shoe(game)
        case Say("stop"):
            return with_stop_card(game, game.number - (not dealing))
        case Say("pass" | "decline") if not (dealing and (stakes(bank, house) or not game.live)):
            return game._replace(bank=entered(bank, entry, house))
        case _ if dealing:
            raise Refused
        case Setting(key, value):
            return game._replace(house=with_setting(house, key, value))
        case Say("bank:none"):
            return game._replace(bank=Bank(cognette=bank.cognette))
        case Say("shoe:none"):
            return game._replace(shoe=Shoe())
        case Say("bank:?"):
            return game._replace(bank=bank._replace(awaits=(0,)))
    assert entry == Say("session"), entry
    return game._replace(bank=bank._replace(cognette=NOTHING), cognette_paid=NOTHING, session_since=game.number)


def new_shoe(game: Game) -> Game:
    coup = game.coup
    old = game.shoe.after((), () if coup.cards else coup.burnt)
    first_card = min((dealt.id for dealt in coup.cards + coup.burnt if coup.cards), default=game.next_id)
    return game._replace(
        shoe=Shoe(
            old.number + 1, game.house.decks, opening=True, first_coup=game.number, first_card=first_card * game.live
        ),
        coup=coup if coup.cards else coup._replace(burnt=()),
        last_shoe=reconcile(old) if old.number else None,
        history=tuple(past for past in game.history[:-1] if past.open_business or past.number in game.bank.awaits)
        + game.history[-1:],
    )
