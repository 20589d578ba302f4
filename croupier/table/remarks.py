"""What the croupier should tell a guest about his money before the deal. Nothing here refuses an entry."""

from collections.abc import Iterator, Mapping

from croupier.game.money.bank import Bank, Stake, banco_caller, stakes
from croupier.game.money.bets import Money
from croupier.game.play.shorthand import Betting
from croupier.game.rules.house import House
from croupier.game.text import Text, amount
from croupier.table.seating import guest_in_words


def returned(bank: Bank, house: House) -> list[Stake]:
    """The part of each bet that the bank does not cover. Nothing is said while its size or the stakes are unknown."""
    if not bank.known or bank.stated is not None:
        return []
    taken = list(stakes(bank, house)[banco_caller(bank, house) is not None :])
    back = []
    for seat, offered in bank.bets:
        # Standing guests share a seat number, and their bets are taken in the order in which they were made.
        own = next((stake for stake in taken if stake.seat == seat), None)
        if own:
            taken.remove(own)
        if left := offered - (own.amount if own else 0):
            back.append(Stake(seat, left))
    return back


def remarks(betting: Betting, names: Mapping[int, str]) -> Iterator[Text]:
    bank, house = betting.bank, betting.house
    if bank.amount is None or not bank.known:
        return
    match betting.entries[-1:]:
        case [Money("bid", seat, size)] if size and (seat, size) != (bank.banker, bank.amount):
            yield Text(
                "{who}: a bid of {size} is too low. The highest is {bank}.",
                who=guest_in_words(seat, names),
                size=amount(size),
                bank=amount(bank.amount),
            )
    caller = banco_caller(bank, house)
    for seat in dict.fromkeys(bank.bancos + bank.halves):
        if seat != caller:
            yield Text("{who}: the banco goes to another guest, who has priority.", who=guest_in_words(seat, names))
    for stake in returned(bank, house):
        yield Text("{who}: {size} goes back.", who=guest_in_words(stake.seat, names), size=amount(stake.amount))
    yield from _past_the_limits(bank, house, names)


def _past_the_limits(bank: Bank, house: House, names: Mapping[int, str]) -> Iterator[Text]:
    if bank.amount and house.minimum_bank and bank.amount + bank.garage < house.minimum_bank:
        yield Text("The bank is under the minimum of {size}.", size=amount(house.minimum_bank))
    if bank.amount and house.maximum_bank and bank.amount > house.maximum_bank:
        yield Text("The bank is over the maximum of {size}.", size=amount(house.maximum_bank))
    for seat, size in bank.bets:
        if house.minimum_bet and size < house.minimum_bet:
            yield Text(
                "{who}: the minimum bet is {size}.", who=guest_in_words(seat, names), size=amount(house.minimum_bet)
            )
