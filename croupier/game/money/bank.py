"""The bank: who holds it, who fades it, and what moves when a coup is decided.

Seats are numbered from the croupier's right, the way the sabot travels, so a guest's right is the next number.
"""

from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from croupier.game.money.bets import MAX_AMOUNT, STANDING, Money
from croupier.game.rules.cards import Winner
from croupier.game.rules.house import CENT, House
from croupier.game.rules.values import quick_to_replace
from croupier.game.text import Refused, Text

NOTHING = Decimal("0.00")


class Stake(NamedTuple):
    seat: int | None
    """None for one total that stands for many bets."""
    amount: Decimal


@quick_to_replace
class Bank(NamedTuple):
    amount: Decimal | None = None
    """What is at risk; None while nobody holds the bank, or while money is not entered."""
    banker: int | None = None
    banker_inferred: bool = False
    garage: Decimal = NOTHING
    bets: tuple[Stake, ...] = ()
    """As offered. `stakes` says how much of each is taken."""
    bancos: tuple[int, ...] = ()
    halves: tuple[int, ...] = ()
    """Seats that called banco avec la table."""
    suivi: int | None = None
    bidding: bool = False
    outbid: tuple[Stake, ...] = ()
    """During an auction, the earlier bids, lowest first. The last one stands again if the highest bidder leaves."""
    suite_auctioned: Decimal | None = None
    """During an auction for a passed bank, its size. It is on offer again if every bidder leaves."""
    offered_to: int | None = None
    declined: int = 0
    suite: Decimal | None = None
    """The size of a passed bank that is on offer."""
    passed_by: int | None = None
    cognette: Decimal = NOTHING
    """The session's total."""
    stated: Decimal | None = None
    """What the croupier says was covered. It stands for all the bets."""
    awaits: tuple[int, ...] = ()
    """Coups in which it may have changed with no entry to say how. `amount` is then only what it would be otherwise."""
    disputed: tuple[int, ...] = ()
    """Coups whose misdeal is not ruled. Their stakes have not moved, so it can be played for, but is not announced."""
    closed: bool = False
    """At a live table, "rien ne va plus" has been said."""
    late: tuple[Money, ...] = ()
    """Bets that came after that. They do not play until the croupier says that they stand."""
    unconfirmed: bool = False
    """It was held when a new shoe began, and nobody has said since that it still is."""

    @property
    def known(self) -> bool:
        return not (self.awaits or self.disputed)

    @property
    def position(self) -> tuple[object, ...]:
        """What changes when the bank moves. Bets do not move it."""
        return self.amount, self.garage, self.suite


class Settlement(NamedTuple):
    bank: Bank
    """After the coup."""
    staked: Decimal = NOTHING
    cognette: Decimal | None = None
    paid: tuple[Stake, ...] = ()
    """What each bettor wins, besides getting his stake back."""
    banker_takes: Decimal | None = None
    """What the Banker leaves with when his bank ends."""
    sabot_passes: bool = False


def right_of(seat: int | None, house: House) -> int | None:
    return seat % house.seats + 1 if seat else None


def offered_to(bank: Bank, house: House) -> int | None:
    """The seat whose turn it is to take the bank; None while it is held or auctioned, or if seats are not entered."""
    return 1 if bank == Bank(cognette=bank.cognette) and house.first_bank == "seat" else bank.offered_to


def is_at_auction(bank: Bank, house: House) -> bool:
    """True while `amount` is only the highest bid. A sale ends the auction, and so does the first bet."""
    return bank.bidding and not stakes(bank, house)


def banco_caller(bank: Bank, house: House) -> int | None:
    """Suivi, then prime, then debout. A whole banco goes before one avec la table."""
    callers = bank.bancos or bank.halves
    return min(callers, key=lambda seat: (seat != bank.suivi, _distance(seat, bank, house)), default=None)


def stakes(bank: Bank, house: House) -> tuple[Stake, ...]:
    """The bets that play, in order of priority. What the bank cannot cover goes back."""
    if bank.amount is None:
        return ()
    if bank.stated is not None:
        return (Stake(None, bank.stated),) if bank.stated else ()
    if bank.awaits and (bank.bancos or bank.halves or sum(bet.amount for bet in bank.bets) > bank.amount):
        return ()  # They depend on a size that nobody has given.
    taken: list[Stake] = []
    room = bank.amount
    if (caller := banco_caller(bank, house)) is not None:
        taken.append(Stake(caller, room if bank.bancos else (room / 2).quantize(CENT)))
        room -= taken[0].amount
    for bet in sorted(bank.bets, key=lambda bet: _distance(bet.seat, bank, house)):
        if room:
            taken.append(Stake(bet.seat, min(bet.amount, room)))
            room -= taken[-1].amount
    return tuple(taken)


def covered(bank: Bank, house: House) -> Decimal:
    return sum((stake.amount for stake in stakes(bank, house)), NOTHING)


def holds_cards(bank: Bank, house: House) -> int | None:
    """The seat that plays the Player's hand."""
    if (caller := banco_caller(bank, house)) is not None:
        return caller
    named = [stake for stake in stakes(bank, house) if stake.seat is not None]
    return max(named, key=lambda stake: stake.amount).seat if named else None


def settle(bank: Bank, winner: Winner | None, house: House, *, must_pass: bool = False) -> Settlement:
    """With no winner, as with a tie, the bets go back. `must_pass` ends the bank even if the Banker did not lose."""
    # The cognette and the next bank hang on a late bet, so they are not worked out until someone has answered for it.
    staked = NOTHING if winner == "banker" and bank.late and bank.stated is None else covered(bank, house)
    after = _sold(bank)._replace(bets=(), bancos=(), halves=(), stated=None, closed=False, late=(), unconfirmed=False)
    cognette, paid = None, stakes(bank, house) if winner == "player" else ()
    if winner == "banker":
        after = after._replace(suivi=banco_caller(bank, house))
    if bank.amount is not None and staked and winner == "banker":
        cognette = house.cognette(staked) if house.commission else None
        after = after._replace(amount=bank.amount + staked - (cognette or 0), cognette=bank.cognette + (cognette or 0))
    if winner != "player" and not must_pass:
        return Settlement(after, staked, cognette)
    takes = None if after.amount is None or bank.awaits else after.amount + bank.garage - (staked if paid else 0)
    next_bank = Bank(offered_to=right_of(bank.passed_by or bank.banker, house), cognette=after.cognette)
    return Settlement(next_bank, staked, cognette, paid, takes, sabot_passes=True)


def with_money(bank: Bank, entry: Money, house: House) -> Bank:
    seat, amount = entry.seat, entry.amount
    if (highest := max(seat or 0, entry.to or 0)) > house.seats:
        raise Refused(
            Text(
                "there is no seat {seat}: this house has {seats}. A standing guest is seat {standing}",
                seat=highest,
                seats=house.seats,
                standing=STANDING,
            )
        )
    if entry.kind in ("bet", "banco", "avec"):
        with_bet = faded(bank, entry)
        is_late = bank.closed and (with_bet != bank or bool(bank.late))
        return bank._replace(late=(*bank.late, entry)) if is_late else with_bet
    if entry.kind == "move" and seat and entry.to:
        return with_seats_swapped(bank, seat, entry.to)
    if entry.kind == "leave" and seat is not None:
        bank = _without_bids(bank, seat) if is_at_auction(bank, house) else bank
        return without_guest(declined(bank, house) if seat == offered_to(bank, house) else bank, seat)
    if seat == STANDING:
        raise Refused(Text("only a seated guest can hold the bank. Give his seat"))
    if entry.kind == "take":
        if bank.suite is None:
            raise Refused(Text("no passed bank is on offer. Enter pass first, or a new bank such as bank:1000"))
        amount = bank.suite
    if not amount:
        raise Refused(Text("a bank cannot be empty. Give its size, such as bank:1000"))
    if entry.kind == "bid":
        return _bid(bank, seat, amount)
    # With no seat, a new figure for a bank that is held corrects it and leaves the Banker where he is.
    if bank.amount is not None and seat in (None, bank.banker):
        inferred = seat is None
        return _sold(bank)._replace(amount=amount, banker_inferred=inferred, awaits=(), disputed=(), unconfirmed=False)
    taken = bank if entry.kind == "take" else Bank()
    return Bank(
        amount,
        seat or offered_to(bank, house),
        banker_inferred=seat is None,
        passed_by=bank.passed_by if bank.suite is not None else None,
        cognette=bank.cognette,
        awaits=taken.awaits,
        disputed=taken.disputed,
    )


def with_seats_swapped(bank: Bank, one: int, other: int) -> Bank:
    """A guest who moves takes his bank, his bet and his right to suivi with him. So does any guest he changes with."""
    swap: dict[Any, int] = {one: other, other: one}
    return bank._replace(
        banker=swap.get(bank.banker, bank.banker),
        suivi=swap.get(bank.suivi, bank.suivi),
        bets=tuple(Stake(swap.get(seat, seat), amount) for seat, amount in bank.bets),
        outbid=tuple(Stake(swap.get(seat, seat), amount) for seat, amount in bank.outbid),
        bancos=tuple(swap.get(seat, seat) for seat in bank.bancos),
        halves=tuple(swap.get(seat, seat) for seat in bank.halves),
        late=tuple(replace(bet, seat=swap.get(bet.seat, bet.seat)) for bet in bank.late),
    )


def without_guest(bank: Bank, seat: int) -> Bank:
    """His bet goes back, and whoever takes his seat has no right to suivi."""
    late = tuple(bet for bet in bank.late if bet.seat != seat)
    return _withdrawn(bank, seat)._replace(suivi=None if bank.suivi == seat else bank.suivi, late=late)


def _withdrawn(bank: Bank, seat: int | None) -> Bank:
    bancos, halves = (tuple(s for s in seats if s != seat) for seats in (bank.bancos, bank.halves))
    return bank._replace(bets=tuple(bet for bet in bank.bets if bet.seat != seat), bancos=bancos, halves=halves)


def passed(bank: Bank, house: House) -> Bank:
    """The Banker keeps his money, and la suite goes round."""
    if bank.amount is None:
        raise Refused(Text("nobody holds a bank to pass. Enter one first, such as bank:3=1000"))
    passed_by = bank.passed_by or bank.banker
    offer = Bank(offered_to=right_of(bank.banker, house), suite=bank.amount, passed_by=passed_by)
    return offer._replace(cognette=bank.cognette, awaits=bank.awaits, disputed=bank.disputed)


def declined(bank: Bank, house: House) -> Bank:
    seat = offered_to(bank, house)
    if seat is None:
        raise Refused(Text("the bank is not on offer to a seat. Enter a bid or a bank, such as bank:3=1000"))
    auction = bank.suite is not None and bank.declined + 1 >= house.seats - 1
    return bank._replace(offered_to=None if auction else right_of(seat, house), declined=bank.declined + 1)


def garaged(bank: Bank, house: House) -> Bank:
    if not house.garage:
        raise Refused(Text("this house has no garage: the Banker risks the whole bank, or passes"))
    if bank.amount is None or not (staked := covered(bank, house)):
        raise Refused(Text("only the uncovered part of a bank goes to the garage. Enter the bets first"))
    # The stakes are fixed as they stand, since half of the smaller bank would be less than was called.
    return bank._replace(amount=staked, garage=bank.garage + bank.amount - staked, bets=stakes(bank, house), halves=())


def _distance(seat: int | None, bank: Bank, house: House) -> int:
    if seat is None or seat == STANDING:
        return house.seats + (seat is None)
    return (seat - (bank.banker or 0) - 1) % house.seats


def _bid(bank: Bank, seat: int | None, amount: Decimal) -> Bank:
    if seat is None:
        raise Refused(Text("a bid needs its seat, such as bid:3=1000"))
    if bank.amount is not None and not bank.bidding:
        raise Refused(
            Text("the bank is held, so there is no auction. Enter pass first, or a new bank such as bank:3=1000")
        )
    if bank.amount is not None and amount <= bank.amount:
        return bank
    return _with_bids(bank, (*_bids(bank), Stake(seat, amount)))


def _bids(bank: Bank) -> tuple[Stake, ...]:
    return () if bank.amount is None else (*bank.outbid, Stake(bank.banker, bank.amount))


def _with_bids(bank: Bank, bids: tuple[Stake, ...]) -> Bank:
    """The auction with only these bids made, lowest first."""
    fresh, suite = Bank(passed_by=bank.passed_by, cognette=bank.cognette), bank.suite or bank.suite_auctioned
    if not bids:
        return fresh._replace(suite=suite)
    seat, amount = bids[-1]
    return fresh._replace(amount=amount, banker=seat, bidding=True, outbid=bids[:-1], suite_auctioned=suite)


def _without_bids(bank: Bank, seat: int) -> Bank:
    bids = tuple(bid for bid in _bids(bank) if bid.seat != seat)
    return _with_bids(bank, bids) if seat == bank.banker else bank._replace(outbid=bids[:-1])


def _sold(bank: Bank) -> Bank:
    return bank._replace(bidding=False, outbid=(), suite_auctioned=None)


def faded(bank: Bank, entry: Money) -> Bank:
    seat = entry.seat
    if bank.amount is None:
        raise Refused(Text("there is no bank to bet against. Enter it first, such as bank:1000"))
    if bank.amount > MAX_AMOUNT:  # Each won banco nearly doubles it, and a Decimal is exact only to 28 digits.
        raise Refused(Text("the bank is more than {most}, the largest amount. Enter a new bank", most=MAX_AMOUNT))
    if seat is not None and seat == bank.banker:
        if not bank.banker_inferred:
            raise Refused(Text("seat {seat} holds the bank and cannot bet against it. Check the seat", seat=seat))
        bank = bank._replace(banker=None)
    if entry.kind == "banco" and seat is not None:
        return bank._replace(bancos=tuple(dict.fromkeys((*bank.bancos, seat))))
    if entry.kind == "avec" and seat is not None:
        return bank._replace(halves=tuple(dict.fromkeys((*bank.halves, seat))))
    others = tuple(bet for bet in bank.bets if bet.seat != seat)
    if not entry.amount:
        return _withdrawn(bank, seat)
    if seat == STANDING:
        return bank._replace(bets=(*bank.bets, Stake(seat, entry.amount)))
    before = sum(bet.amount for bet in bank.bets if bet.seat == seat)
    return bank._replace(bets=(*others, Stake(seat, entry.amount + before)))
