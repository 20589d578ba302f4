"""Each game's three drills: what they ask under a house's rules, and how an exercise is made."""

from collections.abc import Mapping
from functools import cache
from random import Random

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import draw, money, paying, spot
from croupier.school.exercise import Drill, DrillQuestion, Scene

AUDITION = Text("Audition")


def titles(house: House) -> dict[Drill, Text]:
    bank = Text("Run the bank") if house.order.bank else Text("Take and pay")
    return {"draw": Text("Call the draw"), "spot": Text("Spot the misdeal"), "bank": bank}


@cache
def weights(drill: Drill, house: House) -> Mapping[str, float]:
    """What the drill can ask, each with its share of the exercises."""
    sums = money.skills if house.order.bank else paying.skills
    return {"draw": draw.skills, "spot": spot.skills, "bank": sums}[drill](house)


def make(drill: Drill, asked: str, house: House, rng: Random) -> DrillQuestion | Scene:
    if drill == "bank":
        return (money.make if house.order.bank else paying.make)(asked, house, rng)
    return draw.make(asked, house, rng) if drill == "draw" else spot.make(asked, house, rng)
