"""House rules as they are chosen on the set-up page, and as they are then written under `[house]` in the settings."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from croupier.game.house import HOUSES, LIMITS, SETTINGS
from croupier.game.house_file import house_from
from croupier.game.notation.keywords import Mistake
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Refused, Text, detailed

_MISTAKES = {
    "commission": Text("the commission is in per cent, from 0 to 50. Write 5 for five per cent"),
    "minimum_bank": Text("the least bank is not an amount. Write it as 1000 or 12.50, or leave it empty"),
    "maximum_bank": Text("the greatest bank is an amount such as 5000, no less than the least. Or leave it empty"),
    "minimum_bet": Text("the least bet is not an amount. Write it as 1000 or 12.50, or leave it empty"),
    "override_limit": Text("the sum that needs the supervisor is not an amount. Write it as 1000, or leave it empty"),
    "plaques": Text("choose 2 to 8 plaques"),
}


def base_of(house: House) -> House:
    """The shipped house that it is nearest to."""
    same_game = [each for each in HOUSES.values() if each.game == house.game]
    return min(same_game, key=lambda each: (each.name != house.name, each.first_bank != house.first_bank))


def rules_of(house: House) -> dict[str, object]:
    """As a house would write them. None stands for a rule that is as in the base."""
    base, keys = base_of(house), ("name", *SETTINGS, *LIMITS)
    own = {key: written(value) if (value := getattr(house, key)) != getattr(base, key) else None for key in keys}
    return {"base": base.name} | own | {"name": house.name}


def wordings_of(house: House) -> dict[str, object]:
    return {
        kind: {key: text.wordings() for key, text in own}
        for kind, own in (("remedies", house.remedies), ("calls", house.calls))
        if own
    }


def changed(house: House, base: str | None, typed: Mapping[str, object]) -> House:
    """With another base, the rules in which the two bases differ follow it and the rest stay. Raises Refused."""
    old, new = base_of(house), HOUSES.get(base or "", base_of(house))
    following = {key: getattr(new, key) for key in SETTINGS if getattr(old, key) != getattr(new, key)}
    house = replace(house, **following, name=new.name if house.name in (*HOUSES, "house") else house.name)
    given = {key: "none" if key in LIMITS and not str(value).strip() else value for key, value in typed.items()}
    rules = {key: value for key, value in rules_of(house).items() if value is not None}
    try:
        return house_from(rules | wordings_of(house) | given, STANDARD.name)
    except Mistake as mistake:
        key = mistake.place[0]
        raise Refused(_MISTAKES.get(key) or detailed(f"{key}: {mistake}", Text("that rule is not valid"))) from None


def written(value: object) -> object:
    """A rule's value as TOML holds it. Amounts are text, which keeps their figures exact."""
    if isinstance(value, tuple):
        return list(map(written, value))
    return f"{value:f}".removesuffix(".00") if isinstance(value, Decimal) else value
