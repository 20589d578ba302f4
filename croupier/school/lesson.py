"""The facts behind the lesson's pages: this house's tableau and remedies, and the odds that `croupier odds` gives."""

from decimal import Decimal
from functools import cache

from croupier.game.rules.house import House
from croupier.game.rules.odds import odds, solve
from croupier.game.rules.tableau import Duty, Tableau
from croupier.game.text import Text
from croupier.school.draw import THIRDS
from croupier.school.exercise import Frozen
from croupier.school.punto_lesson import PuntoFacts, punto_facts
from croupier.school.spot import irregularity

_BANK, _COVERED = Decimal(1000), Decimal(650)


class Remedy(Frozen):
    what: Text
    remedy: Text
    basis: Text


class Rules(Frozen):
    house: str
    decks: int
    commission: float
    player: list[Duty]
    banker: list[list[Duty]]
    """By his total; then after a stand, and against 0 to 9."""
    irregularities: dict[str, Remedy]


class Example(Frozen):
    """A Banker's win, worked under this house's commission."""

    bank: Decimal
    covered: Decimal
    cognette: Decimal
    new_bank: Decimal


class Lesson(Frozen):
    rules: Rules
    example: Example
    chances: dict[str, dict[str, float]]
    """Of each result, by what the Player does on 5."""
    free_player_draws: str
    free_banker_draws: str
    """The best mixes where the Banker draws as he likes."""
    punto: PuntoFacts | None


def rules(house: House) -> Rules:
    tableau = house.tableau
    return Rules(
        house=house.name,
        decks=house.decks,
        commission=float(house.commission),
        player=[tableau.player(points) for points in range(8)],
        banker=[[tableau.banker(points, third) for third in THIRDS] for points in range(8)],
        irregularities={
            it.code: Remedy(what=it.what, remedy=it.remedy, basis=it.basis_text)
            for it in (irregularity(house, code) for code in house.faults)
        },
    )


@cache
def lesson(house: House) -> Lesson:
    chances = {}
    for play in ("draw", "stand") if house.tableau.player(5) is Duty.CHOOSE else ("draw",):
        ways = odds(house.tableau, house.decks, player_draws=play == "draw")
        chances[play] = {result: float(ways.chance(count)) for result, count in ways._asdict().items()}
    mix, taken = solve(Tableau()), house.cognette(_COVERED)
    return Lesson(
        rules=rules(house),
        example=Example(bank=_BANK, covered=_COVERED, cognette=taken, new_bank=_BANK + _COVERED - taken),
        chances=chances,
        free_player_draws=str(mix.player_draws),
        free_banker_draws=str(mix.banker_draws),
        punto=None if house.order.bank else punto_facts(house, ways),
    )
