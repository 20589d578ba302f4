"""Writes an audition: which coups have a misdeal, and then each coup at its game's table."""

from decimal import Decimal
from math import ceil
from random import Random

from croupier.game.rules.house import House
from croupier.school import money, paying, spot
from croupier.school.audition.bank_table import BankTable
from croupier.school.audition.punto_table import PuntoTable
from croupier.school.audition.script import PLAQUES, AuditionTerms, Script
from croupier.school.games import worded
from croupier.school.plans import CHOICE

_GUESTS_FAULTS = (
    *spot.DRAWING_FAULTS,
    *(CHOICE, "card_against_call", "extra_card", "wrong_order", "exposed_card", "dropped_card"),
)
"""Those after which the same coup goes on."""
_GUIDED_FAULT = "banker_drew_must_stand"
"""It comes after a draw has been called, so the guided coup shows both."""
_MISDEALS = (0.25, 0.45)
"""The share of coups: enough that never stopping play fails, and not a number that could be counted down."""
_LARGEST_IN_COGNETTE = 500


def write(terms: AuditionTerms, house: House, *, exam: bool = False) -> Script:
    """An exam differs from practice with the same seed, so that it cannot be rehearsed."""
    rng = Random(f"{terms.seed} {exam}")
    faulty = rng.sample(range(terms.coups), ceil(terms.coups * rng.uniform(*_MISDEALS)))
    weights = {skill: weight for skill, weight in spot.skills(house).items() if skill in _GUESTS_FAULTS}
    at = BankTable if house.order.bank else PuntoTable
    table, coups = at(house, rng), []
    for number, skill in enumerate(rng.choices(list(weights), list(weights.values()), k=terms.coups)):
        coups.append(table.coup(skill, number in faulty))
    smallest = next(plaque for plaque in PLAQUES if house.commission_step % plaque == 0)
    plaques = tuple(plaque for plaque in PLAQUES if min(smallest, Decimal(1)) <= plaque <= _LARGEST_IN_COGNETTE)
    commission = money.commission_rule(house)
    if not house.order.bank:
        commission += paying.house_odds(house)
    guided = at(house, Random(f"{terms.seed} guided")).coup(_GUIDED_FAULT, True) if terms.guided else None
    return Script(
        terms=terms,
        game=house.game,
        seats=house.seats,
        plaques=plaques,
        commission=worded(commission, house),
        coups=tuple(coups),
        guided=guided,
    )
