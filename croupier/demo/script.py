"""What the demo's guests do: which cards leave the sabot, and what the croupier presses between them."""

import random
from collections.abc import Iterator
from itertools import count

from croupier.game.cards import DECK, Card, Hand, is_natural, total
from croupier.game.house import STANDARD
from croupier.game.notation import parse_card
from croupier.game.tableau import Duty

Action = Card | str | float
"""Draw this card, press this entry, or wait this many seconds."""

_OPENING = ("4H KS AD 3C 7S 6D", "6H 3S KD QC 5S", "9C 7D 10H JS")
"""Stacked, so that the first minute has two draws, a card taken on six, and a natural."""
_ERR_EVERY = 4


def _shuffled(rng: random.Random) -> list[Card]:
    return rng.sample(DECK, 6, counts=[STANDARD.decks] * 52)


def _coup(cards: list[Card], errs: bool) -> Iterator[Action]:
    """Everyone draws in a choice. With `errs`, a Player on 6 or 7 takes a card, or else a Banker who must stand."""
    player, banker = total(cards[0:4:2]), total(cards[1:4:2])
    assert player is not None and banker is not None
    yield from cards[:4]
    yield 1.4
    if is_natural(player) or is_natural(banker):
        yield from (f"show:{hand.letter}" for hand in Hand)
        return
    stands = STANDARD.tableau.player(player) is Duty.STAND
    if stands and errs:
        yield from ("carte", "show:B", cards[4])
        return
    yield from ("non" if stands else "carte", "show:B")
    rest = iter(cards[4:])
    third = None if stands else next(rest)
    if third:
        yield from (third, 1.4)
    if STANDARD.tableau.banker(banker, third.value if third else None) is not Duty.STAND:
        yield next(rest)
    elif errs:
        yield from (next(rest), 1.5, "to:last=B")
    yield "show:P"


def coups(seed: int) -> Iterator[Iterator[Action]]:
    rng = random.Random(seed)
    for number, codes in enumerate(_OPENING, 1):
        yield _coup([parse_card(code) for code in codes.split()], errs=number == 2)
    for number in count(1):
        yield _coup(_shuffled(rng), errs=number % _ERR_EVERY == 0)
