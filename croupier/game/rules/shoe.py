"""The shoe: what has left it, what may not leave it, and whether it adds up at its end."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from croupier.game.rules.cards import DECK, Card
from croupier.game.rules.coup import Coup, Dealt, Fault
from croupier.game.rules.house import House
from croupier.game.rules.values import quick_to_replace


class PlainCard(NamedTuple):
    """A card that may be the stop card, or may have lain face up."""

    id: int
    coup: int
    """The coup to finish, if it is the stop card."""
    dealt: bool = False
    """It is known to have been dealt, to a coup that has been put away, and its face is asked for."""


@quick_to_replace
class Shoe(NamedTuple):
    number: int = 0
    """0 until a new shoe is entered. Cards are counted only from then on, since only then is the count known."""
    decks: int = 0
    seen: tuple[str, ...] = ()
    """The public cards of earlier coups."""
    sealed: tuple[Card, ...] = ()
    burnt: int = 0
    opening: bool = False
    last_coup: int | None = None
    """Known once the stop card has come."""
    first_coup: int = 0
    first_card: int = 0
    """A card with a lower id left before this shoe was entered. If it is burnt, it was not this shoe's."""
    plain: tuple[PlainCard, ...] = ()
    """Those that are still in question, the newest last."""

    @property
    def left(self) -> int:
        """Before the coup in hand."""
        return self.decks * len(DECK) - len(self.seen) - len(self.sealed)

    def after(self, cards: tuple[Dealt, ...], burnt: tuple[Dealt, ...]) -> "Shoe":
        if not self.number:
            return self
        burnt = tuple(dealt for dealt in burnt if dealt.id >= self.first_card)
        return self._replace(
            seen=self.seen + tuple(str(dealt.card) for dealt in cards + burnt if dealt.public),
            sealed=self.sealed + tuple(dealt.card for dealt in cards + burnt if not dealt.public),
            burnt=self.burnt + len(burnt),
        )

    def with_opened(self, cards: list[Card]) -> "Shoe":
        """Sealed cards of an earlier coup have become public."""
        if not self.number:
            return self
        sealed = Counter(self.sealed) - Counter(cards)
        return self._replace(seen=(*self.seen, *map(str, cards)), sealed=tuple(sealed.elements()))


class Reconciliation(NamedTuple):
    """A finished shoe against its decks. Sealed cards count, for the shoe's end opens them."""

    shoe: int
    dealt: int
    burnt: int
    unread: int
    """Cards whose rank or suit is not known, and which may be any of `remaining`."""
    left: int
    remaining: dict[str, int]
    """What should still be in the sabot."""
    excess: dict[str, int]

    @property
    def balanced(self) -> bool:
        return not self.excess and self.left >= 0


def reconcile(shoe: Shoe) -> Reconciliation:
    out = Counter([*shoe.seen, *map(str, shoe.sealed)])
    full = Counter({str(card): shoe.decks for card in DECK})
    exact = Counter({code: count for code, count in out.items() if code in full})
    return Reconciliation(
        shoe=shoe.number,
        dealt=out.total() - shoe.burnt,
        burnt=shoe.burnt,
        unread=out.total() - exact.total(),
        left=shoe.left,
        remaining=dict(full - exact),
        excess=dict(exact - full),
    )


def burn_due(shoe: Shoe, coup: Coup, house: House) -> int | None:
    """How many cards the opening burn still takes; None while the turned card that sets it is unread."""
    if not shoe.opening or coup.cards:
        return 0
    if house.opening_burn != "turn":
        return max(0, house.opening_burn - len(coup.burnt))
    if not coup.burnt:
        return 1
    value = coup.burnt[0].masked().card.value
    return None if value is None else max(0, 1 + (value or 10) - len(coup.burnt))


def overrun(shoe: Shoe, house: House) -> bool:
    """By the count the stop card has come, but nobody said so: perhaps a new shoe was not entered."""
    return shoe.number > 0 and shoe.last_coup is None and shoe.left < house.stop_card


def foreign_cards(shoe: Shoe, coup: Coup) -> Iterator[Fault]:
    """`coup` is masked and `seen` holds no sealed card, so an alarm tells nothing about a face-down one."""
    codes = [str(dealt.card) for dealt in coup.burnt]
    for at, dealt in enumerate(coup.cards):
        codes.append(code := str(dealt.card))
        if dealt.card.exact and shoe.seen.count(code) + codes.count(code) > shoe.decks:
            yield Fault(at, "foreign_card", dealt.id)
