"""Invents coups, some of them misdealt, and acts them out under a rendered overhead camera."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from croupier.game.log import check_coup
from croupier.game.play.state import Verdict
from croupier.game.rules.cards import DECK, Card, Hand
from croupier.game.rules.coup import DEAL_ORDER
from models.render.ink import Rng, pick
from models.render.room import SABOT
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
"""With the palette, the Player's two are carried out of the picture and come back only to be shown."""
LAYOUTS = ("apart", "fanned", "squared", "stacked")
"""How a hand lies. In all but the first, a lower card shows little more than its index. A squared hand is pushed
together, turned over as one and spread. In a stacked one, a third card that is due is laid squarely on a face."""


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


def _places(hand: Hand, layout: str, rng: Rng) -> list[tuple[Floats, float]]:
    """Each card's place and angle, from the middle outwards. The third may lie crosswise."""
    side, crosswise = -1 if hand is Hand.PLAYER else 1, rng.random() < 0.4
    if layout == "apart":
        steps, turns = (rng.uniform(0.42, 0.85), rng.uniform(0.95, 1.2)), rng.normal(0, 0.07, 3)
    else:
        steps = rng.uniform(0.24, 0.36), rng.uniform(0.58, 0.8) if crosswise else rng.uniform(0.24, 0.36)
        turns = rng.normal(0, 0.07) + rng.normal(0, 0.03, 3)
    across = side * np.cumsum([rng.uniform(0.85, 1.05), *steps])
    places = list(
        zip(np.column_stack([across, rng.normal(0, 0.04, 3)]), turns + (0, 0, crosswise * np.pi / 2), strict=True)
    )
    return [places[1], places[0], places[2]] if layout == "apart" and rng.random() < 0.5 else places


def act(film: TableFilm, script: Script, manner: str, rng: Rng, layout: str = "apart") -> Iterator[Image | Card]:
    """The frames of one coup, with each card as it leaves the sabot."""
    places = {hand: _places(hand, layout, rng) for hand in Hand}
    held: dict[Hand, list[Lying]] = {hand: [] for hand in Hand}
    show = _turn_as_one if layout == "squared" else _turn_over

    def deal(hand: Hand, card: Card) -> Iterator[Image | Card]:
        third, (place, turn) = len(held[hand]) == 2, places[hand][len(held[hand])]
        if third and layout == "stacked" and held[hand][1].face_up and not script.key.fault:
            place, turn = held[hand][1].place + rng.normal(0, 0.02, 2), held[hand][1].angle + rng.normal(0, 0.02)
        lying = Lying(film.deck(str(card)), SABOT if film.room.furniture else film.outside(1))
        held[hand].append(lying)
        yield card
        by = pick(rng, ("hand", "hand", "palette"))
        yield from film.carry(
            [lying], place, rng.uniform(0.3, 0.6), turn=turn, by=by, flip=third or manner == "face up"
        )
        yield from film.wait(rng.uniform(0.2, 0.5) + 0.2 * (by == "palette") + 0.6 * third)

    yield from film.bet()
    for hand, card in script.cards[:4]:
        yield from deal(hand, card)
    two = held[Hand.PLAYER][:2]
    if manner == "palette":
        yield from film.carry(two, film.outside(-2, below=True), by="palette")
    yield from _fidget(film, rng)
    if manner != "face up":
        yield from show(film, held[Hand.BANKER], rng)
    for hand, card in script.cards[4:]:
        yield from deal(hand, card)
    yield from _fidget(film, rng)
    if manner == "palette":
        for lying in two:
            lying.face_up = True
        # They are laid clear of a third card's index.
        shift = rng.normal(0, 0.05, 2) + (0.15 * (layout != "apart"), 0)
        yield from film.carry(two, places[Hand.PLAYER][0][0] + shift, by="palette")
    elif manner == "face down":
        yield from show(film, two, rng)
    yield from film.wait(rng.uniform(1.5, 2.0))
    yield from film.sweep()
    yield from film.wait(1.3)


def _turn_over(film: TableFilm, cards: list[Lying], rng: Rng) -> Iterator[Image]:
    for card in cards:
        yield from film.turn_over(card, rng.normal(0, 0.02, 2))
    yield from film.wait(0.4)


def _turn_as_one(film: TableFilm, cards: list[Lying], rng: Rng) -> Iterator[Image]:
    """Squared up on the inner card, turned over, and spread towards the middle of the table."""
    lower, upper = cards
    stride = lower.place - upper.place
    yield from film.carry([upper], lower.place + rng.normal(0, 0.01, 2), 0.25, turn=lower.angle - upper.angle)
    yield from film.carry([upper, lower], lower.place, 0.35, flip=True)
    yield from film.wait(rng.uniform(0, 0.6))
    yield from film.carry([lower], lower.place + stride, 0.3)
    yield from film.wait(0.4)


def _fidget(film: TableFilm, rng: Rng) -> Iterator[Image]:
    """What guests and croupiers do that must change nothing: reach over, nudge a card, lift one and put it back."""
    card, chance = pick(rng, film.cards), rng.random()
    top = card is film.cards[-1] and abs(card.place[1]) < 1
    if chance < 0.15:
        yield from film.reach_over(card.place * (1, 0), rng.uniform(0.2, 1.2))
    elif chance < 0.5 and top:
        yield from film.carry([card], card.place + np.array([0, rng.uniform(-0.3, 0.3)]), 0.3, turn=0.1)
    elif chance < 0.8 and top and not card.face_up:
        home = card.place
        yield from film.carry([card], film.outside(home[0]), 0.35)
        yield from film.wait(rng.uniform(0.5, 2))
        yield from film.carry([card], home + rng.normal(0, 0.02, 2), 0.35)
    yield from film.wait(0.3)
