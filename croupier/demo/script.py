"""What the demo plays, coup after coup: the cards that leave the sabot, and the presses between them.

A card and `stop` are drawn past the camera. A card's hand is told only if the table asks.
"""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import PEDAL, Deal, Entry, Say
from croupier.game.rules.cards import DECK, Card, Hand
from croupier.game.rules.coup import DEAL, MOST_CARDS, Coup, Dealt
from croupier.game.rules.house import House
from croupier.game.rules.order import Order
from croupier.game.rules.restoring import redeal
from croupier.game.rules.shoe import Shoe, burn_due

STOP = Say("stop")
_LINES = (
    "4H KS AD 3C carte show:B P:7S B:6D show:P  # Both draw.",
    "6H 3S KD QC carte show:B P:5S              # A misdeal: the Player takes a card on six.",
    "9C 7D 10H JS show:P show:B                 # A natural, and the sabot passes.",
    "9S 9C AC 6D carte show:B P:JC show:P       # The Banker stands on five.",
    "JC 3C 7S 3S non show:B show:P              # Neither draws.",
    "KC 4S 7D 3S carte show:B P:2D              # No card is due, so the table asks where this one went.",
    "2H QD AH 4C carte show:B P:9D B:AS         # The same for a Banker who must stand.",
    "5H 2C JS 2D non show:B B:3H show:P         # The Player chooses to stand on five.",
    "JS QC stop 9H 8D show:P show:B             # The stop card. The Banker loses, so the next shoe has a new bank.",
)
SHOE = tuple(map(parse_line, _LINES))
"""Chemin de Fer's, which is played again and again."""

_FIRST_OVERDRAW, _BETWEEN_OVERDRAWS = 2, 12
"""In punto banco, after so many clean coups, the next Banker who must stand is given a card."""


class Sabot:
    """The cards that the demo has left. In punto banco they are shuffled, so that no two shoes are alike."""

    def __init__(self, house: House, rng: Random) -> None:
        self._house, self._rng, self._cards = house, rng, list[Card]()
        self._written, self._clean_coups_due = cycle(SHOE), _FIRST_OVERDRAW

    @property
    def is_empty(self) -> bool:
        return len(self._cards) < MOST_CARDS

    def shuffled(self) -> list[Card]:
        """Begins a new shoe, and gives the cards that the house burns."""
        self._cards = self._rng.sample(DECK * self._house.decks, len(DECK) * self._house.decks)
        burnt = Coup()
        while burn_due(Shoe(opening=True), burnt, self._house):
            burnt = burnt.burning(Dealt(len(burnt.burnt), self._cards.pop()))
        return [dealt.card for dealt in burnt.burnt]

    def coup(self, order: Order) -> list[Entry]:
        return next(self._written) if order.calls else list(self._dealt_by_the_tableau(order))

    def _dealt_by_the_tableau(self, order: Order) -> Iterator[Entry]:
        next_out = reversed(self._cards[-MOST_CARDS:])
        coup, _, _ = redeal(Coup(tuple(Dealt(*each) for each in enumerate(next_out))), self._house.tableau)
        hands = [dealt.hand for dealt in coup.cards]
        self._clean_coups_due -= 1
        if self._clean_coups_due < 0 and len(coup.held(Hand.BANKER)) == 2:
            hands, self._clean_coups_due = [*hands, Hand.BANKER], _BETWEEN_OVERDRAWS
        for out, hand in enumerate(hands, 1):
            if len(self._cards) == max(self._house.stop_card, 2 * MOST_CARDS):  # A coup may follow this one.
                yield STOP
            yield Deal(self._cards.pop(), hand if out > DEAL else None)
            if out == DEAL and not order.face_up:
                yield PEDAL
