"""What each guest has won or lost in a séance.

A guest is whoever has a seat, from his first stake until he leaves it. His money follows him when he moves, and a name
that he is given late covers his earlier coups too. One who comes back under the same name has one line.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from croupier.game.money.bank import NOTHING, stakes
from croupier.game.money.bets import STANDING
from croupier.game.money.postings import summed
from croupier.game.play.entries import Entry, Guest
from croupier.game.play.guests import reseated, tidied
from croupier.record.recall import Body, bank_before, house_of, postings_of


class Winnings(NamedTuple):
    name: str | None
    seat: int | None
    """His last. It is 0 for all the standing guests, and None for all the money that was entered with no seat."""
    has_left: bool
    gain: Decimal
    """After the cognette, and with whatever a late ruling has left owed."""


@dataclass(eq=False)
class _Sitter:
    seat: int | None
    name: str | None = None
    gain: Decimal | None = None
    """None until he has played."""


def winnings(
    named: Iterable[tuple[int, str]], entries: Iterable[tuple[int, Entry | None]], verdicts: Mapping[int, Body]
) -> tuple[Winnings, ...]:
    """The greatest gain first. `named` are the guests at the opening, and each entry comes with the coup it was for."""
    seated = {seat: _Sitter(seat, name) for seat, name in named}
    nameless = {seat: _Sitter(seat) for seat in (None, STANDING)}
    everyone, waiting = [*nameless.values(), *seated.values()], sorted(verdicts, reverse=True)

    def sitter(seat: int | None) -> _Sitter:
        if not seat:
            return nameless[seat]
        if seat not in seated:
            everyone.append(seated.setdefault(seat, _Sitter(seat)))
        return seated[seat]

    def settle(before: float) -> None:
        while waiting and waiting[-1] < before:
            for seat, gain in _gains(verdicts[waiting.pop()]):
                guest = sitter(seat)
                guest.gain = (guest.gain or NOTHING) + gain

    for coup, entry in entries:
        if isinstance(entry, Guest):
            sitter(entry.seat).name = tidied(entry.by) or None
            continue
        settle(before=coup)
        seated = reseated(seated, entry)
        for seat, guest in seated.items():
            guest.seat = seat
    settle(before=float("inf"))
    return _added_up(everyone, [*nameless.values(), *seated.values()])


def _gains(body: Body) -> Iterator[tuple[int | None, Decimal]]:
    """Each seat's share of one coup. A waived posting never changed hands, so it is in nobody's."""
    bank, moved = bank_before(body), summed(postings_of(body), "moved", "owed", "settled")
    played = stakes(bank, house_of(body))
    staked = sum(stake.amount for stake in played)
    if not (played or moved):
        return
    yield bank.banker, moved.banker
    if played and abs(moved.guests) in (staked, 0):
        yield from ((seat, amount * moved.guests.compare(0)) for seat, amount in played)
    else:  # The stakes were put right afterwards as one total, so no seat can be held to its bet.
        yield None, moved.guests


def _added_up(everyone: list[_Sitter], present: list[_Sitter]) -> tuple[Winnings, ...]:
    lines: dict[object, Winnings] = {}
    for guest in everyone:
        if guest.gain is not None:
            who = guest.name.casefold() if guest.name else guest
            before = lines[who].gain if who in lines else NOTHING
            lines[who] = Winnings(guest.name, guest.seat, guest not in present, before + guest.gain)
    return tuple(sorted(lines.values(), key=lambda line: -line.gain))
