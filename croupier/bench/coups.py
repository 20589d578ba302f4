"""Invents coups, some of them misdealt, and acts them out under a rendered overhead camera."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from croupier.game.cards import DECK, Card, Hand
from croupier.game.coup import DEAL_ORDER
from croupier.game.log import check_coup
from croupier.game.state import Verdict
from models.render.ink import Rng, pick
from models.render.own import own_card
from models.render.table import Lying, TableFilm
from vision.crops import Floats, Image

FAULTS = (
    "draw_after_natural",
    "player_drew_must_stand",
    "player_stood_must_draw",
    "banker_drew_must_stand",
    "banker_stood_must_draw",
)
MANNERS = ("face up", "face down", "palette")
"""With the palette, the Player's two go out of the picture and come back only to be shown."""


@dataclass(frozen=True)
class Script:
    cards: list[tuple[Hand, Card]]
    key: Verdict


def invent(rng: Rng, fault: str | None) -> Script:
    while True:
        hands = [*DEAL_ORDER, *(hand for hand in Hand if rng.random() < 0.5)]
        cards = [pick(rng, DECK) for _ in hands]
        if rng.random() < 0.15:
            cards[2] = cards[0]
        dealt = list(zip(hands, cards, strict=True))
        key = check_coup(" ".join(f"{hand.letter}:{card}" for hand, card in dealt))
        if key.fault == fault:
            return Script(dealt, key)


def _places(film: TableFilm, hand: Hand, rng: Rng) -> list[Floats]:
    """Side by side or overlapping, with the third a little apart."""
    high = film.card_height
    first = film.size * (0 if hand is Hand.PLAYER else 0.5, rng.uniform(0.42, 0.58)) + (
        rng.uniform(0.5, 0.65) * high,
        0,
    )
    second = first + np.array([rng.uniform(0.38, 0.85), rng.normal(0, 0.04)]) * high
    return [first, second, second + np.array([rng.uniform(0.95, 1.1), rng.normal(0, 0.05)]) * high]


def act(film: TableFilm, script: Script, manner: str, rng: Rng) -> Iterator[Image | Card]:
    """The frames of one coup, with each card as it leaves the sabot."""
    places = {hand: _places(film, hand, rng) for hand in Hand}
    held: dict[Hand, list[Lying]] = {hand: [] for hand in Hand}

    def deal(hand: Hand, card: Card) -> Iterator[Image | Card]:
        third = len(held[hand]) == 2
        lying = Lying(own_card(str(card)), film.outside(0.6 * film.size[0]), 0, third or manner == "face up")
        place = places[hand][len(held[hand])]
        held[hand].append(lying)
        yield card
        if manner == "palette" and hand is Hand.PLAYER and not third:
            yield from film.wait(0.3)
            return
        turn = rng.normal(0, 0.08) + np.pi / 2 * (third and rng.random() < 0.3)
        yield from film.carry(
            [lying], place, rng.uniform(0.3, 0.6), turn=turn, by=pick(rng, ("hand", "hand", "palette"))
        )
        yield from film.wait(rng.uniform(0.15, 0.6))

    for hand, card in script.cards[:4]:
        yield from deal(hand, card)
    yield from _fidget(film, rng)
    if manner != "face up":
        yield from film.turn_over(held[Hand.BANKER])
        yield from film.wait(0.7)
    for hand, card in script.cards[4:]:
        yield from deal(hand, card)
        yield from film.wait(1.2 * (manner == "palette"))
    yield from _fidget(film, rng)
    two = held[Hand.PLAYER][:2]
    if manner == "palette":
        for lying, place in zip(two, places[Hand.PLAYER], strict=False):
            lying.place, lying.face_up = place - (0, film.size[1]), True
        yield from film.carry(two, places[Hand.PLAYER][0], by="palette")
    elif manner == "face down":
        yield from film.turn_over(two)
    yield from film.wait(rng.uniform(1.7, 2.2))
    yield from film.sweep()
    yield from film.wait(1.0)


def _fidget(film: TableFilm, rng: Rng) -> Iterator[Image]:
    """What guests and croupiers do that must change nothing: reach over, nudge a card, lift one and put it back."""
    card, chance = pick(rng, film.cards), rng.random()
    top = card is film.cards[-1]
    if chance < 0.2:
        yield from film.reach_over(card.place, rng.uniform(0.6, 1.2))
    elif chance < 0.4 and top:
        yield from film.carry(
            [card], card.place + np.array([0.05, rng.uniform(-0.4, 0.4)]) * film.card_height, 0.3, turn=0.1
        )
    elif chance < 0.6 and top and not card.face_up:
        home = card.place
        yield from film.carry([card], film.outside(home[0]), 0.35)
        yield from film.wait(rng.uniform(0.5, 3))
        yield from film.carry([card], home + rng.normal(0, 0.02 * film.card_height, 2), 0.35)
    yield from film.wait(0.4)
