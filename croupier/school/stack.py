"""A real shoe, stacked for planting faults: the order of its cards, and a script for those who play the guests."""

from contextlib import suppress
from random import Random
from typing import Annotated

from pydantic import Field

from croupier.game.play.entries import Deal
from croupier.game.rules.cards import HAND_NAMES, Card, Hand, is_natural, total
from croupier.game.rules.house import House
from croupier.game.rules.tableau import Duty
from croupier.game.text import Text, listed
from croupier.school import spot
from croupier.school.errors import BadInput
from croupier.school.exercise import Finding, Frozen, Seed
from croupier.school.pack import OutOfCards, Pack
from croupier.school.plans import CHOICE, Plan, Planner
from croupier.school.staging import act

_PLANTABLE = (*spot.DRAWING_FAULTS, CHOICE, "card_against_call", "extra_card", "wrong_order", "exposed_card")
_TRIES = 50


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
            planner = Planner(house, rng, Pack(rng, house.decks, out))
            # A printed sheet is known only by its seed, so a seed must give the same shoe in every version.
            # That is why a Banker's choice has no faulty twin here.
            plans = (planner.in_cell(Duty.CHOOSE),) * 2 if skill == CHOICE else planner.twins(skill)
            return skill, plans[rng.random() < 0.6]
    raise BadInput(Text("This house's shoe has too few cards for that many coups. Ask for fewer."))


def _script(plan: Plan) -> list[Text]:
    order = listed(HAND_NAMES[hand] for hand in plan.order)
    lines = [Text("Deal: {order}.", order=order)]
    if plan.fault == "exposed_card":
        lines.append(Text("Let card {place} turn over.", place=plan.at + 1))
    points = total(plan.player)
    if plan.call:
        lines.append(Text("Player ({points}) says “{call}”.", points=points, call=plan.call))
    else:
        lines.append(Text("Player shows his {points}.", points=points))
    points = total(plan.banker)
    lines.append(Text("Banker shows {points}.", points=points))
    for hand, card in ((Hand.PLAYER, plan.third), (Hand.BANKER, plan.drawn)):
        who = HAND_NAMES[hand]
        if card:
            lines.append(Text("A card to the {who}.", who=who))
        if plan.extra_to is hand:
            lines.append(Text("Another to the {who}.", who=who))
    if plan.call and not plan.drawn and not is_natural(points):
        lines.append(Text("Banker stands."))
    return lines
