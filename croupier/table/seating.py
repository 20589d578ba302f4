"""Each seat as the console shows it, and what a touch on it will do."""

from collections.abc import Callable, Mapping
from decimal import Decimal

from croupier.game.money.bets import STANDING, Money
from croupier.game.play.state import Game
from croupier.game.text import SILENCE, Text, amount, verbatim
from croupier.table import view


def guest_in_words(seat: int | None, names: Mapping[int, str]) -> Text:
    """A guest's name if he has one, and else his seat."""
    if seat is None:
        return Text("The table")
    if seat in names:
        return verbatim(names[seat])
    return Text("Standing") if seat == STANDING else Text("Seat {seat}", seat=seat)


def seats(game: Game, bank: view.BankView, say: Callable[[Text], str], *, is_between: bool) -> list[view.SeatView]:
    """Standing guests come first, as seat 0."""
    names, has_bets = dict(game.guests), bank.has_bets
    staked, back = (_by_seat(stakes if has_bets else []) for stakes in (bank.stakes, bank.returned))

    def role(seat: int) -> tuple[view.SeatRole | None, Text]:
        if seat == bank.banker and bank.stage == "auction" and bank.amount:
            return "bids", amount(Decimal(bank.amount))
        if seat == bank.banker:
            return "banks", Text("Sabot")
        if seat == bank.offered_to:
            return "offered", Text("bank|Offered")
        if seat in staked and seat == bank.banco:
            return "stakes", Text("Avec {size}", size=amount(staked[seat])) if bank.half else Text("Banco")
        if seat in staked:
            return "stakes", amount(staked[seat])
        if seat in back:
            return None, Text("bet|Goes back")
        return None, Text("Suivi?") if seat == bank.suivi and is_between else SILENCE

    def shown(seat: int) -> view.SeatView:
        kind, text = role(seat)
        return view.SeatView(
            number=seat,
            guest=names.get(seat),
            role=kind,
            text="" if text is SILENCE else say(text),
            returned=seat in back,
            holds_cards=has_bets and seat == bank.holds_cards,
            touch=_touch(seat, bank),
        )

    return [shown(seat) for seat in range(game.house.seats + 1)]


def _by_seat(stakes: list[view.StakeView]) -> dict[int | None, Decimal]:
    sums: dict[int | None, Decimal] = {}
    for stake in stakes:
        sums[stake.seat] = sums.get(stake.seat, 0) + Decimal(stake.amount)
    return sums


def _touch(seat: int, bank: view.BankView) -> str:
    if bank.stage != "held" and (bank.suite or bank.amount is None):
        return "dialog" if seat == STANDING else str(Money("take", seat)) if bank.suite else "amount"
    has_called = seat == bank.banco and bank.stakes_are_open
    return "dialog" if seat == bank.banker or has_called else str(Money("banco", seat))
