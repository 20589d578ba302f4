"""Exact odds, by enumerating every deal through the referee's own tableau."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from croupier.game.rules.cards import DECK, SUITS, is_natural
from croupier.game.rules.tableau import Duty, Tableau

_PER_DECK = Counter(card.value for card in DECK)
_VALUES = range(10)


class Odds(NamedTuple):
    """Counts of ordered six-card sequences."""

    banker: int
    player: int
    tie: int

    def chance(self, ways: int) -> Fraction:
        return Fraction(ways, sum(self))


class Solution(NamedTuple):
    """The equilibrium when the Banker draws as he likes and cards are dealt with replacement."""

    player_draws: Fraction
    """On 5."""
    banker_total: int
    banker_third: int | None
    """The one situation in which the Banker mixes; None is after the Player stood."""
    banker_draws: Fraction
    value: Fraction
    """To the Player, per unit staked."""


def odds(tableau: Tableau, decks: int | None, *, player_draws: bool, banker_draws: bool = True) -> Odds:
    """`decks` None deals with replacement. The two flags say what each hand does where it may choose."""
    taken = 1 if decks else 0
    ways = Counter[int]()
    pairs = list(combinations_with_replacement(_VALUES, 2))
    for (p1, p2), (b1, b2) in product(pairs, pairs):
        shoe = [_PER_DECK[value] * (decks or 1) for value in _VALUES]
        weight = (1 if p1 == p2 else 2) * (1 if b1 == b2 else 2)
        for value in (p1, p2, b1, b2):
            weight *= shoe[value]
            shoe[value] -= taken
        for lead, count in _endings(tableau, (p1 + p2) % 10, (b1 + b2) % 10, shoe, taken, player_draws, banker_draws):
            ways[_sign(lead)] += weight * count
    return Odds(ways[-1], ways[1], ways[0])


def pair_chance(decks: int | None) -> Fraction:
    """The chance that one hand's first two cards have the same rank. `decks` None deals with replacement."""
    return Fraction(len(SUITS) * decks - 1, len(DECK) * decks - 1) if decks else Fraction(len(SUITS), len(DECK))


def _endings(
    tableau: Tableau, player: int, banker: int, shoe: list[int], taken: int, player_draws: bool, banker_draws: bool
) -> Iterator[tuple[int, int]]:
    """The Player's lead, and the number of ways that the fifth and sixth cards give it."""
    size = sum(shoe)
    natural = is_natural(player) or is_natural(banker)
    if natural or not _draws(tableau.player(player), player_draws):
        if natural or not _draws(tableau.banker(banker, None), banker_draws):
            yield player - banker, size * (size - taken)
        else:
            yield from ((player - (banker + card) % 10, shoe[card] * (size - taken)) for card in _VALUES)
        return
    for third in _VALUES:
        points = (player + third) % 10
        if not _draws(tableau.banker(banker, third), banker_draws):
            yield points - banker, shoe[third] * (size - taken)
            continue
        for card in _VALUES:
            yield points - (banker + card) % 10, shoe[third] * (shoe[card] - taken * (card == third))


def _draws(duty: Duty, in_choice: bool) -> bool:
    return duty is Duty.DRAW or (duty is Duty.CHOOSE and in_choice)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class _Line(NamedTuple):
    """A gain to the Player, as a function of how often he draws on 5."""

    never: Fraction
    always: Fraction

    def at(self, share: Fraction) -> Fraction:
        return self.never + share * self.slope

    @property
    def slope(self) -> Fraction:
        return self.always - self.never


def solve(tableau: Tableau) -> Solution:
    """Kemeny and Snell's game.

    In each situation that he can tell apart, the Banker takes the lower of two lines. Their sum is concave, so the
    Player's best mix lies where two lines cross, and the Banker mixes there so as to level the sum. Naturals favour
    neither side and are left out.
    """
    lines = {
        (banker, third): tuple(
            _Line(*(_gain(tableau, banker, third, on_5, draws) for on_5 in (False, True))) for draws in (False, True)
        )
        for banker, third in product(range(8), (*_VALUES, None))
    }

    def value(share: Fraction) -> Fraction:
        return sum((min(line.at(share) for line in pair) for pair in lines.values()), Fraction())

    crossings = {
        situation: (draw.never - stand.never) / (stand.slope - draw.slope)
        for situation, (stand, draw) in lines.items()
        if stand.slope != draw.slope
    }
    mixed = max((s for s, share in crossings.items() if 0 <= share <= 1), key=lambda s: value(crossings[s]))
    share = crossings[mixed]
    others = sum(min(pair, key=lambda line: line.at(share)).slope for s, pair in lines.items() if s != mixed)
    stand, draw = lines[mixed]
    return Solution(share, *mixed, (others + stand.slope) / (stand.slope - draw.slope), value(share))


_CARD = [Fraction(_PER_DECK[value], len(DECK)) for value in _VALUES]
_TWO_CARDS = [sum(_CARD[first] * _CARD[(points - first) % 10] for first in _VALUES) for points in _VALUES]


def _gain(tableau: Tableau, banker: int, third: int | None, draws_on_5: bool, banker_draws: bool) -> Fraction:
    gain = Fraction()
    for player in range(8):
        if _draws(tableau.player(player), draws_on_5) == (third is not None):
            points = (player + (third or 0)) % 10
            after_draw = sum(_CARD[card] * _sign(points - (banker + card) % 10) for card in _VALUES)
            gain += _TWO_CARDS[player] * (after_draw if banker_draws else _sign(points - banker))
    return gain * _TWO_CARDS[banker] * (1 if third is None else _CARD[third])
