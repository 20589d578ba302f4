"""A real shoe, stacked for planting faults: the order of its cards, and a script for those who play the guests."""

from contextlib import suppress
from random import Random
from typing import Annotated

from pydantic import Field

from croupier.game.cards import Card, Hand, is_natural, total
from croupier.game.entries import Deal
from croupier.game.house import House
from croupier.game.text import Text
from croupier.school import spot
from croupier.school.errors import BadInput
from croupier.school.exams import Seed
from croupier.school.exercise import Finding, Frozen
from croupier.school.pack import OutOfCards, Pack
from croupier.school.plans import CHOICE, Plan, Planner
from croupier.school.staging import act

_PLANTABLE = (*spot.DRAWING_FAULTS, CHOICE, "card_against_call", "extra_card", "wrong_order", "exposed_card")
_TRIES = 50
_WHO = {Hand.PLAYER: Text("Player", "ponte"), Hand.BANKER: Text("Banker", "banque")}


class Order(Frozen):
    seed: Seed
    coups: Annotated[int, Field(ge=1, le=40)] = 8


class Stacked(Frozen):
    cards: tuple[str, ...]
    """In the order they leave the sabot."""
    script: tuple[Text, ...]
    fault: Finding | None


class Stack(Order):
    shoe: tuple[Stacked, ...]


def stack(order: Order, house: House) -> Stack:
    rng = Random(order.seed)
    out: list[Card] = []
    shoe = []
    for _ in range(order.coups):
        skill, plan = _plan(house, rng, out)
        cards = [entry.card for moment in act(plan) for entry in moment.entries if isinstance(entry, Deal)]
        out += cards
        fault = spot.scene(skill, plan, house, rng).fault
        shoe.append(Stacked(cards=tuple(map(str, cards)), script=tuple(_script(plan)), fault=fault))
    return Stack(seed=order.seed, coups=order.coups, shoe=tuple(shoe))


def _plan(house: House, rng: Random, out: list[Card]) -> tuple[str, Plan]:
    weights = {skill: weight for skill, weight in spot.skills(house).items() if skill in _PLANTABLE}
    for _ in range(_TRIES):
        skill = rng.choices(list(weights), list(weights.values()))[0]
        with suppress(OutOfCards):
            return skill, Planner(house, rng, Pack(rng, house.decks, out)).twins(skill)[rng.random() < 0.6]
    raise BadInput(
        "This house's shoe has too few cards for that many coups. Ask for fewer.",
        "Le sabot n'a pas assez de cartes pour tant de coups. Demandez-en moins.",
    )


def _script(plan: Plan) -> list[Text]:
    order = [_WHO[hand] for hand in plan.order]
    lines = [Text(f"Deal: {', '.join(w.en for w in order)}.", f"Donne : {', '.join(w.fr for w in order)}.")]
    if plan.fault == "exposed_card":
        lines.append(Text(f"Let card {plan.at + 1} turn over.", f"Laisser la carte {plan.at + 1} se retourner."))
    points = total(plan.player)
    if plan.call:
        lines.append(Text(f"Player ({points}) says “{plan.call}”.", f"La ponte ({points}) dit « {plan.call} »."))
    else:
        lines.append(Text(f"Player shows his {points}.", f"La ponte abat {points}."))
    points = total(plan.banker)
    lines.append(Text(f"Banker shows {points}.", f"La banque montre {points}."))
    for hand, card in ((Hand.PLAYER, plan.third), (Hand.BANKER, plan.drawn)):
        who = _WHO[hand]
        if card:
            lines.append(Text(f"A card to the {who.en}.", f"Une carte à la {who.fr}."))
        if plan.extra_to is hand:
            lines.append(Text(f"Another to the {who.en}.", f"Encore une à la {who.fr}."))
    if plan.call and not plan.drawn and not is_natural(points):
        lines.append(Text("Banker stands.", "La banque reste."))
    return lines
