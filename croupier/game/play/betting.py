"""What an entry does to the bank."""

from functools import reduce

from croupier.game.money.bank import Bank, declined, faded, garaged, passed, with_money
from croupier.game.money.bets import Money
from croupier.game.play.entries import BET_RETURNED, BET_STANDS, NO_BANK, Say
from croupier.game.rules.house import House


def entered(bank: Bank, entry: Money | Say, house: House) -> Bank:
    """The bank after an entry. One that is not about the bank leaves it alone."""
    if isinstance(entry, Money):
        return with_money(bank, entry, house)
    if entry.word == "close":
        return bank._replace(closed=bank.amount is not None)
    if entry == NO_BANK:
        return Bank(cognette=bank.cognette)
    if entry in (BET_STANDS, BET_RETURNED):
        return reduce(faded, bank.late if entry == BET_STANDS else (), bank._replace(late=()))
    change = {"pass": passed, "decline": declined, "garage": garaged}.get(entry.word)
    return change(bank, house) if change else bank
