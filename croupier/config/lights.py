"""The `[lights]` table of the settings: ports, colours, brightness, and how each board is wired."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from croupier.config.schema import Section, first_mistake, short_text, whole
from croupier.game.notation.keywords import Mistake, as_table, hint, shown, tidy_table
from croupier.game.text import Refused
from hardware.lamps import COLOURS, LANGUAGE, PALETTES, Colour, Lamp, Meaning
from hardware.settings import COLOUR_ORDERS, MAX_LEDS, LampSettings, Wiring

_DARKEST = 32
"""Of 255. A colour with no channel above this cannot be seen in a lit room."""
_LEAST_MILLIAMPS_AN_LED = 2
"""A dark LED still draws about 1 mA, and a cap that these use up would leave every lamp dark."""
_USUAL = LampSettings()


def _keys(valid: Collection[str]) -> BeforeValidator:
    return BeforeValidator(lambda table: tidy_table(table, valid))


def _one_or_three(palettes: int) -> int:
    if palettes == 2:
        raise Refused("2 is not supported; use 1 or 3")
    return palettes


def _colour_order(value: object) -> str:
    if (order := str(value).strip().upper()) not in COLOUR_ORDERS:
        raise Refused(f"{shown(order)} is not a colour order; {hint(order, COLOUR_ORDERS)}")
    return order


def _colour(value: object) -> Colour:
    if (text := str(value).strip().lower()) in COLOURS:
        return COLOURS[text]
    match = re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text) if isinstance(value, str) else None
    if not match:
        raise Refused(f'{shown(value)} is neither "#rrggbb" nor a colour\'s name; {hint(text, COLOURS)}')
    red, green, blue = bytes.fromhex(match[1] or "".join(digit * 2 for digit in match[2]))
    if max(red, green, blue) < _DARKEST:
        raise Refused(f"{shown(value)} is too dark to be seen; choose a brighter colour")
    return red, green, blue


def _ports(value: object) -> tuple[str, ...]:
    return tuple(filter(None, map(short_text, value if isinstance(value, list) else [value])))


_TypedColour = Annotated[Colour, BeforeValidator(_colour)]


class Board(Section):
    """Wiring. What a board leaves out is as under `[lights]`."""

    palettes: Annotated[int, whole(1, 3), AfterValidator(_one_or_three)] = _USUAL.wiring.palettes
    leds: Annotated[dict[Lamp, Annotated[int, whole(0, MAX_LEDS)]], _keys(list(Lamp))] = Field(default_factory=dict)
    colour_order: Annotated[str, BeforeValidator(_colour_order)] = _USUAL.wiring.colour_order
    max_milliamps: Annotated[int, whole(50, 20_000, unit="mA")] = _USUAL.wiring.max_milliamps

    def wiring(self, base: Wiring, *place: str) -> Wiring:
        given = {key: value for key, value in self.given().items() if key in Board.model_fields}
        wiring = replace(replace(base, **given), leds={**base.leds, **self.leds})
        if wiring.palettes == 1 and (total := sum(wiring.leds[lamp] for lamp in PALETTES)) > MAX_LEDS:
            raise Mistake(f"one palette holds at most {MAX_LEDS} LEDs, and these add up to {total}", (*place, "leds"))
        if wiring.max_milliamps < (least := _LEAST_MILLIAMPS_AN_LED * sum(wiring.leds.values())):
            cause = f"{wiring.max_milliamps} cannot light so many LEDs; allow at least {least}"
            raise Mistake(cause, (*place, "max_milliamps"))
        return wiring


class LightsSection(Board):
    ports: Annotated[tuple[str, ...], BeforeValidator(_ports)] = ()
    brightness: Annotated[int, whole(5, 100, unit="%")] = _USUAL.brightness
    colours: Annotated[dict[Meaning, _TypedColour], _keys(LANGUAGE)] = Field(default_factory=dict)
    boards: Annotated[dict[str, Board], BeforeValidator(as_table)] = Field(default_factory=dict)


def parse_lights(table: object) -> tuple[tuple[str, ...], LampSettings]:
    """The ports, and what every output needs to know."""
    if not isinstance(table, dict):
        raise Refused('write the line [lights], and under it: ports = ["auto"]')
    with first_mistake():
        lights = LightsSection.model_validate(table)
    wiring = lights.wiring(_USUAL.wiring)
    boards = {port: board.wiring(wiring, "boards", port) for port, board in lights.boards.items()}
    return lights.ports, LampSettings(lights.brightness, {**_USUAL.colours, **lights.colours}, wiring, boards)
