"""The misdeals that can be planted at a real table, and those of them in which a trainee is weak."""

from collections.abc import Mapping

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import spot
from croupier.school.errors import BadInput
from croupier.school.exercise import Option
from croupier.school.games import worded
from croupier.school.skills import SURE, Grasp

_SHORT_NAMES = {
    "player_drew_must_stand": Text("Player drew, must stand"),
    "player_stood_must_draw": Text("Player stood, must draw"),
    "banker_drew_must_stand": Text("Banker drew, must stand"),
    "banker_stood_must_draw": Text("Banker stood, must draw"),
    "draw_after_natural": Text("Card after a natural"),
    "extra_card": Text("Fourth card to a hand"),
    "card_against_call": Text("Card against the call"),
    "wrong_order": Text("Dealt in the wrong order"),
    "exposed_card": Text("Card exposed"),
}
_FEWEST = 3
"""With fewer faults to choose from, a trainee could name each without having seen it."""


def plantable(house: House) -> tuple[Option, ...]:
    """It is also the short list from which he names a fault. That is the same for every coup, so it is no hint."""
    possible = spot.skills(house)
    return tuple(
        Option(value=code, label=worded(name, house)) for code, name in _SHORT_NAMES.items() if code in possible
    )


def checked(codes: tuple[str, ...], house: House) -> tuple[str, ...]:
    """The faults that were asked for, in the list's order. To ask for none is to ask for all."""
    known = tuple(option.value for option in plantable(house))
    if any(code not in known for code in codes):
        raise BadInput(Text("In this game these faults can be planted: {codes}.", codes=", ".join(known)))
    return tuple(code for code in known if code in codes) or known


def weakest(grasps: Mapping[str, Grasp], house: House) -> tuple[str, ...]:
    """Each fault in which he is not sure. Those that he has not met, then his least sure, make them up to three."""

    def standing(code: str) -> float:
        met = [grasp.percent for skill, grasp in grasps.items() if skill.startswith(f"{code} ")]
        return min(met, default=SURE - 0.5)

    codes = sorted(checked((), house), key=standing)
    shaky = [code for code in codes if standing(code) <= SURE - 1]
    return tuple(codes if not shaky else codes[: max(len(shaky), _FEWEST)])
