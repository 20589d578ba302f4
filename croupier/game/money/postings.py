"""Money as postings. A coup's result posts what each party gains, and a correction adds the difference."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from croupier.game.money.bank import NOTHING
from croupier.game.rules.cards import Winner
from croupier.game.rules.house import House

PostingState = Literal["moved", "owed", "settled", "waived"]
"""It moved at the table; or it came too late for that, and is owed until someone settles or waives it."""


class Posting(NamedTuple):
    """What each party gains. The three add up to nothing."""

    cognette: Decimal = NOTHING
    banker: Decimal = NOTHING
    guests: Decimal = NOTHING
    state: PostingState = "moved"

    def __bool__(self) -> bool:
        return bool(self.cognette or self.banker or self.guests)


def gains(staked: Decimal, winner: Winner | None, house: House) -> Posting:
    if winner == "player":
        return Posting(NOTHING, NOTHING - staked, staked)
    if winner == "banker":
        cognette = house.cognette(staked)
        return Posting(cognette, staked - cognette, NOTHING - staked)
    return Posting()


def summed(postings: Iterable[Posting], *states: PostingState) -> Posting:
    cognette = banker = guests = NOTHING
    for posting in postings:
        if posting.state in states:
            cognette, banker, guests = cognette + posting.cognette, banker + posting.banker, guests + posting.guests
    return Posting(cognette, banker, guests)


def brought_to(postings: tuple[Posting, ...], due: Posting, state: PostingState) -> tuple[Posting, ...]:
    """With one more, if that is needed for them to add up to what is due. What was waived never changed hands."""
    if not postings:
        return (Posting(*due[:3], state),) if due else ()
    so_far = summed(postings, "moved", "owed", "settled")
    more = Posting(due.cognette - so_far.cognette, due.banker - so_far.banker, due.guests - so_far.guests, state)
    return (*postings, more) if more else postings
