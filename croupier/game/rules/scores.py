"""What a scoreboard says of one coup: its winner, and each hand's total, pair and natural."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from croupier.game.rules.cards import RANKS, Card, Hand, Winner, is_natural, total

ScoreFact = TypeVar("ScoreFact")


@dataclass(frozen=True)
class Both(Generic[ScoreFact]):
    """One fact about each hand."""

    player: ScoreFact
    banker: ScoreFact

    def of(self, hand: Hand) -> ScoreFact:
        return self.player if hand is Hand.PLAYER else self.banker


@dataclass(frozen=True)
class Score:
    """A fact is None while the cards that decide it are face down, unread or not yet dealt."""

    winner: Winner | None
    totals: Both[int | None]
    pairs: Both[bool | None]
    naturals: Both[bool | None]


def score(player: Sequence[Card], banker: Sequence[Card], winner: Winner | None) -> Score:
    def each(fact: Callable[[Sequence[Card]], ScoreFact]) -> Both[ScoreFact | None]:
        return Both(*(fact(cards) if len(cards) >= 2 else None for cards in (player, banker)))

    return Score(winner, each(total), each(_has_pair), each(_has_natural))


def _has_pair(cards: Sequence[Card]) -> bool | None:
    """Whether the first two cards have one rank. A king and a queen count the same, and are no pair."""
    first, second = cards[:2]
    if first.rank in RANKS and second.rank in RANKS:
        return first.rank == second.rank
    return None if None in (first.value, second.value) or first.value == second.value else False


def _has_natural(cards: Sequence[Card]) -> bool | None:
    points = total(cards[:2])
    return None if points is None else is_natural(points)
