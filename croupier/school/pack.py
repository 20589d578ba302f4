"""Cards picked to order from a shoe, never more copies than it holds."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

from croupier.game.rules.cards import DECK, Card

_TWINS = 0.12
"""How often a hand is two identical cards where it could be: legal, and odd to a beginner."""


class OutOfCards(Exception):
    pass


class Pack:
    def __init__(self, rng: Random, decks: int, out: Iterable[Card] = ()) -> None:
        self._rng = rng
        self._left = Counter(dict.fromkeys(DECK, decks)) - Counter(out)

    def take(self, wanted: Callable[[Card], bool] = lambda card: True) -> Card:
        cards = [card for card in DECK if self._left[card] > 0 and wanted(card)]
        if not cards:
            raise OutOfCards
        card = self._rng.choice(cards)
        self._left[card] -= 1
        return card

    def take_every_copy(self) -> Card:
        card = self.take()
        self._left[card] = 0
        return card

    def worth(self, value: int) -> Card:
        return self.take(lambda card: card.value == value)

    def hand(self, points: int) -> tuple[Card, Card]:
        """Two cards with this total."""
        values = Counter(card.value for card in self._left.elements())

        def rest(card: Card) -> int:
            return (points - (card.value or 0)) % 10

        first = self.take(lambda card: values[rest(card)] > (rest(card) == card.value))
        if self._rng.random() < _TWINS and rest(first) == first.value and self._left[first]:
            return first, self.take(lambda card: card == first)
        return first, self.worth(rest(first))
