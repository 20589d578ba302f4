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
from croupier.school.games import worded
from croupier.school.pack import OutOfCards, Pack
from croupier.school.plans import CHOICE, Plan, Planner
from croupier.school.staging import act
from croupier.school.tables import faults

_TRIES = 50
_USUAL_SHARE = 0.6
"""Of the coups that have a fault, unless another is asked for. Stacking is slow, so few are left clean."""

Faults = Annotated[
    tuple[Annotated[str, Field(max_length=40)], ...],
    Field(max_length=20, description="Codes from `GET /api/class/tables`. With none, all of them."),
]
OneIn = Annotated[int, Field(ge=1, le=20, description="One coup in so many has a fault.")]


class StackOrder(Frozen):
    seed: Seed
    coups: Annotated[int, Field(ge=1, le=40)] = 8
    faults: Faults = ()
    one_in: OneIn | None = None


class Stacked(Frozen):
    cards: tuple[str, ...]
    """In the order they leave the sabot."""
    script: tuple[Text, ...]
    fault: Finding | None
    cards_out: int = 0
    """How many of them are out when the fault shows."""
    with_card: bool = False
    """It shows as the last of those lands."""


class Stack(StackOrder):
    shoe: tuple[Stacked, ...]


def stack(order: StackOrder, house: House) -> Stack:
    rng = Random(order.seed)
    out: list[Card] = []
    shoe = []
    for _ in range(order.coups):
        skill, plan = _plan(order, house, rng, out)
        dealt = [[entry.card for entry in moment.entries if isinstance(entry, Deal)] for moment in act(plan)]
        cards = [card for moment in dealt for card in moment]
        out += cards
        fault = spot.scene(skill, plan, house, rng).fault
        until = dealt[: fault.visible_at + 1] if fault else [[]]
        coup = Stacked(
            cards=tuple(map(str, cards)),
            script=tuple(worded(line, house) for line in (_script if house.order.calls else _dealers_script)(plan)),
            fault=fault,
            cards_out=sum(map(len, until)),
            with_card=bool(until[-1]) or plan.fault == "exposed_card",
        )
        shoe.append(coup)
    return Stack(**dict(order), shoe=tuple(shoe))


def _plan(order: StackOrder, house: House, rng: Random, out: list[Card]) -> tuple[str, Plan]:
    wanted = faults.checked(order.faults, house)
    weights = dict.fromkeys(wanted, 1.0)
    if wanted == faults.checked((), house):
        # As in the drill, with the Banker's choices, which look like faults and are none.
        weights = {skill: weight for skill, weight in spot.skills(house).items() if skill in (*wanted, CHOICE)}
    share = 1 / order.one_in if order.one_in else _USUAL_SHARE
    for _ in range(_TRIES):
        skill = rng.choices(list(weights), list(weights.values()))[0]
        with suppress(OutOfCards):
            planner = Planner(house, rng, Pack(rng, house.decks, out))
            # A printed sheet is known only by its order, so an order must give the same shoe in every version.
            # That is why a Banker's choice has no faulty twin here.
            plans = (planner.in_cell(Duty.CHOOSE),) * 2 if skill == CHOICE else planner.twins(skill)
            return skill, plans[rng.random() < share]
    raise BadInput(Text("This house's shoe has too few cards for that many coups. Ask for fewer."))


def _script(plan: Plan) -> list[Text]:
    """Where the guests call, and the Banker shows first."""
    player, banker = total(plan.player), total(plan.banker)
    speaks = Text("Player ({points}) says “{call}”.", points=player, call=plan.call)
    showing = [
        speaks if plan.call else Text("Player shows his {points}.", points=player),
        Text("Banker shows {points}.", points=banker),
    ]
    stands = [Text("Banker stands.")] if plan.call and not plan.drawn and not is_natural(banker) else []
    return [*_deal(plan), *showing, *_draws(plan), *stands]


def _dealers_script(plan: Plan) -> list[Text]:
    """Where one dealer gives every card, and both hands are shown before the draws."""
    totals = Text("Player {player}, Banker {banker}.", player=total(plan.player), banker=total(plan.banker))
    return [*_deal(plan), totals, *_draws(plan), Text("No more cards.")]


def _deal(plan: Plan) -> list[Text]:
    exposing = [Text("Let card {place} turn over.", place=plan.at + 1)] if plan.fault == "exposed_card" else []
    return [Text("Deal: {order}.", order=listed(HAND_NAMES[hand] for hand in plan.order)), *exposing]


def _draws(plan: Plan) -> list[Text]:
    lines = []
    for hand, card in ((Hand.PLAYER, plan.third), (Hand.BANKER, plan.drawn)):
        if card:
            lines.append(Text("A card to the {who}.", who=HAND_NAMES[hand]))
        if plan.extra_to is hand:
            lines.append(Text("Another to the {who}.", who=HAND_NAMES[hand]))
    return lines
