"""The bank and the postings."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from croupier.record.migrations.rules_2.cards import CENT, House, Refused, Winner
from croupier.record.migrations.rules_2.entries import MAX_AMOUNT, STANDING, Money, Say

NOTHING = Decimal("0.00")


class Stake(NamedTuple):
    seat: int | None
    amount: Decimal


class Bank(NamedTuple):
    amount: Decimal | None = None
    banker: int | None = None
    banker_inferred: bool = False
    garage: Decimal = NOTHING
    bets: tuple[Stake, ...] = ()
    bancos: tuple[int, ...] = ()
    halves: tuple[int, ...] = ()
    suivi: int | None = None
    bidding: bool = False
    offered_to: int | None = None
    declined: int = 0
    suite: Decimal | None = None
    passed_by: int | None = None
    cognette: Decimal = NOTHING
    stated: Decimal | None = None
    awaits: tuple[int, ...] = ()
    disputed: tuple[int, ...] = ()

    @property
    def known(self) -> bool:
        return not (self.awaits or self.disputed)

    @property
    def position(self) -> tuple[object, ...]:
        return (self.amount, self.garage, self.suite)


class Settlement(NamedTuple):
    bank: Bank
    staked: Decimal = NOTHING
    cognette: Decimal | None = None
    paid: tuple[Stake, ...] = ()
    banker_takes: Decimal | None = None
    sabot_passes: bool = False


def right_of(seat: int | None, house: House) -> int | None:
    return seat % house.seats + 1 if seat else None


def offered_to(bank: Bank, house: House) -> int | None:
    return 1 if bank == Bank(cognette=bank.cognette) and house.first_bank == "seat" else bank.offered_to


def banco_caller(bank: Bank, house: House) -> int | None:
    callers = bank.bancos or bank.halves
    return min(callers, key=lambda seat: (seat != bank.suivi, _distance(seat, bank, house)), default=None)


def stakes(bank: Bank, house: House) -> tuple[Stake, ...]:
    if bank.amount is None:
        return ()
    if bank.stated is not None:
        return (Stake(None, bank.stated),) if bank.stated else ()
    if bank.awaits and (bank.bancos or bank.halves or sum(bet.amount for bet in bank.bets) > bank.amount):
        return ()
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


def settle(bank: Bank, winner: Winner | None, house: House, *, must_pass: bool = False) -> Settlement:
    staked = covered(bank, house)
    after = bank._replace(bets=(), bancos=(), halves=(), bidding=False, stated=None)
    cognette, paid = (None, stakes(bank, house) if winner == "player" else ())
    if winner == "banker":
        after = after._replace(suivi=banco_caller(bank, house))
    if bank.amount is not None and staked and (winner == "banker"):
        cognette = house.cognette(staked) if house.commission else None
        after = after._replace(amount=bank.amount + staked - (cognette or 0), cognette=bank.cognette + (cognette or 0))
    if winner != "player" and (not must_pass):
        return Settlement(after, staked, cognette)
    takes = None if after.amount is None or bank.awaits else after.amount + bank.garage - (staked if paid else 0)
    next_bank = Bank(offered_to=right_of(bank.passed_by or bank.banker, house), cognette=after.cognette)
    return Settlement(next_bank, staked, cognette, paid, takes, sabot_passes=True)


def entered(bank: Bank, entry: Money | Say, house: House) -> Bank:
    if isinstance(entry, Money):
        return _money(bank, entry, house)
    change = {"pass": _pass, "decline": _decline, "garage": _to_garage}.get(entry.word)
    return change(bank, house) if change else bank


def _money(bank: Bank, entry: Money, house: House) -> Bank:
    seat, amount = (entry.seat, entry.amount)
    if max(seat or 0, entry.to or 0) > house.seats:
        raise Refused
    if entry.kind in ("bet", "banco", "avec"):
        return _fade(bank, entry)
    if entry.kind == "move" and seat and entry.to:
        return with_seats_swapped(bank, seat, entry.to)
    if entry.kind == "leave" and seat is not None:
        return without_guest(_decline(bank, house) if seat == offered_to(bank, house) else bank, seat)
    if seat == STANDING:
        raise Refused
    if entry.kind == "take":
        if bank.suite is None:
            raise Refused
        amount = bank.suite
    if not amount:
        raise Refused
    if entry.kind == "bid":
        return _bid(bank, seat, amount)
    if bank.amount is not None and seat in (None, bank.banker):
        inferred = seat is None
        return bank._replace(amount=amount, banker_inferred=inferred, bidding=False, awaits=(), disputed=())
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
    swap: dict[Any, int] = {one: other, other: one}
    return bank._replace(
        banker=swap.get(bank.banker, bank.banker),
        suivi=swap.get(bank.suivi, bank.suivi),
        bets=tuple((Stake(swap.get(seat, seat), amount) for seat, amount in bank.bets)),
        bancos=tuple(swap.get(seat, seat) for seat in bank.bancos),
        halves=tuple(swap.get(seat, seat) for seat in bank.halves),
    )


def without_guest(bank: Bank, seat: int) -> Bank:
    return _withdrawn(bank, seat)._replace(suivi=None if bank.suivi == seat else bank.suivi)


def _withdrawn(bank: Bank, seat: int | None) -> Bank:
    bancos, halves = (tuple(s for s in seats if s != seat) for seats in (bank.bancos, bank.halves))
    return bank._replace(bets=tuple(bet for bet in bank.bets if bet.seat != seat), bancos=bancos, halves=halves)


def _pass(bank: Bank, house: House) -> Bank:
    if bank.amount is None:
        raise Refused
    passed_by = bank.passed_by or bank.banker
    offer = Bank(offered_to=right_of(bank.banker, house), suite=bank.amount, passed_by=passed_by)
    return offer._replace(cognette=bank.cognette, awaits=bank.awaits, disputed=bank.disputed)


def _decline(bank: Bank, house: House) -> Bank:
    seat = offered_to(bank, house)
    if seat is None:
        raise Refused
    auction = bank.suite is not None and bank.declined + 1 >= house.seats - 1
    return bank._replace(offered_to=None if auction else right_of(seat, house), declined=bank.declined + 1)


def _to_garage(bank: Bank, house: House) -> Bank:
    if not house.garage:
        raise Refused
    if bank.amount is None or not (staked := covered(bank, house)):
        raise Refused
    return bank._replace(amount=staked, garage=bank.garage + bank.amount - staked, bets=stakes(bank, house), halves=())


def _distance(seat: int | None, bank: Bank, house: House) -> int:
    if seat is None or seat == STANDING:
        return house.seats + (seat is None)
    return (seat - (bank.banker or 0) - 1) % house.seats


def _bid(bank: Bank, seat: int | None, amount: Decimal) -> Bank:
    if seat is None:
        raise Refused
    if bank.amount is not None and (not bank.bidding):
        raise Refused
    if bank.amount is not None and amount <= bank.amount:
        return bank
    return Bank(amount, seat, bidding=True, passed_by=bank.passed_by, cognette=bank.cognette)


def _fade(bank: Bank, entry: Money) -> Bank:
    seat = entry.seat
    if bank.amount is None:
        raise Refused
    if bank.amount > MAX_AMOUNT:
        raise Refused
    if seat is not None and seat == bank.banker:
        if not bank.banker_inferred:
            raise Refused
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


State = Literal["moved", "owed", "settled", "waived"]


class Posting(NamedTuple):
    cognette: Decimal = NOTHING
    banker: Decimal = NOTHING
    guests: Decimal = NOTHING
    state: State = "moved"

    def __bool__(self) -> bool:
        return bool(self.cognette or self.banker or self.guests)


def gains(staked: Decimal, winner: Winner | None, house: House) -> Posting:
    if winner == "player":
        return Posting(NOTHING, NOTHING - staked, staked)
    if winner == "banker":
        cognette = house.cognette(staked)
        return Posting(cognette, staked - cognette, NOTHING - staked)
    return Posting()


def summed(postings: Iterable[Posting], *states: State) -> Posting:
    cognette = banker = guests = NOTHING
    for posting in postings:
        if posting.state in states:
            cognette, banker, guests = (cognette + posting.cognette, banker + posting.banker, guests + posting.guests)
    return Posting(cognette, banker, guests)


def brought_to(postings: tuple[Posting, ...], due: Posting, state: State) -> tuple[Posting, ...]:
    so_far = summed(postings, "moved", "owed", "settled")
    more = Posting(due.cognette - so_far.cognette, due.banker - so_far.banker, due.guests - so_far.guests, state)
    return (*postings, more) if more else postings
