"""Cards, hands and totals. A card that is partly or wholly unknown is a card like any other."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from croupier.game.text import Text

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")

Winner = Literal["player", "banker", "tie"]


class Hand(StrEnum):
    PLAYER = "player"
    BANKER = "banker"

    @property
    def letter(self) -> str:
        return self.name[0]


How = Literal["read", "entered", "inferred"]
"""How a fact came to be known: from a camera, from a person, or from the rules."""

CardRef = int | tuple[Hand, int]
"""A card's id, or its hand and its place there counted from 1."""

HAND_NAMES = {Hand.PLAYER: Text("in a sentence|Player"), Hand.BANKER: Text("in a sentence|Banker")}


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str
    value: int | None

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def exact(self) -> bool:
        return self.rank in RANKS and self.suit in SUITS

    def could_be(self, other: "Card") -> bool:
        """Whether two readings can be of one card: `7?` could be `7H`, and `0?` could be `KS`."""
        if self.value is None or other.value is None:
            return True
        ranks_agree = self.rank == other.rank or "0" in (self.rank, other.rank)
        suits_agree = self.suit == other.suit or "?" in (self.suit, other.suit)
        return self.value == other.value and ranks_agree and suits_agree


UNREAD = Card("?", "?", None)
"""It is there, and nobody has read it: somebody must be asked."""
HIDDEN = Card("X", "X", None)
"""It is face down: nobody may be asked."""

_VALUES = {rank: number if number < 10 else 0 for number, rank in enumerate(RANKS, 1)} | {"0": 0}
CARDS = {rank + suit: Card(rank, suit, value) for rank, value in _VALUES.items() for suit in (*SUITS, "?")}
CARDS |= {"??": UNREAD, "XX": HIDDEN}
DECK = tuple(card for card in CARDS.values() if card.exact)


def total(cards: Iterable[Card]) -> int | None:
    """The hand's points, or None while one of its cards is unknown."""
    points = 0
    for card in cards:
        if card.value is None:
            return None
        points += card.value
    return points % 10


def is_natural(two_card_total: int | None) -> bool:
    return two_card_total is not None and two_card_total >= 8


def winner_of(player: int | None, banker: int | None) -> Winner | None:
    if player is None or banker is None:
        return None
    return "tie" if player == banker else "player" if player > banker else "banker"
