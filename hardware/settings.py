"""The `[lights]` table of a settings file: colours, brightness and how each board is wired."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from hardware.lamps import COLOURS, LANGUAGE, PALETTES, Colour, Lamp, Meaning

MAX_LEDS = 144
"""On one output pin."""
COLOUR_ORDERS = ("GRB", "RGB", "BRG", "BGR", "RBG", "GBR", "GRBW", "RGBW")
WIRING_KEYS = ("palettes", "leds", "colour_order", "max_milliamps")


class SettingsError(ValueError):
    """One line that names the key, the cause and the next step. The caller adds the file's name."""


@dataclass(frozen=True)
class Wiring:
    palettes: int = 3
    """With 1, the three palette lamps are consecutive stretches of the strip on the Player's pin."""
    leds: Mapping[Lamp, int] = field(default_factory=lambda: dict.fromkeys(PALETTES, 12) | {Lamp.COGNETTE: 8})
    colour_order: str = "GRB"
    max_milliamps: int = 400

    def output(self, lamp: Lamp) -> int:
        """Which of the board's four strip outputs carries this lamp."""
        return 0 if self.palettes == 1 and lamp in PALETTES else list(Lamp).index(lamp)


@dataclass(frozen=True)
class Settings:
    """`Settings()` is the default; `parse_settings` reads a house's own."""

    brightness: int = 60
    colours: Mapping[Meaning, Colour] = field(
        default_factory=lambda: {meaning: COLOURS[signal.colour] for meaning, signal in LANGUAGE.items()}
    )
    wiring: Wiring = field(default_factory=Wiring)
    boards: Mapping[str, Wiring] = field(default_factory=dict)
    """Boards wired in a way of their own, by port."""


def parse_settings(typed: Mapping[str, object]) -> Settings:
    """Reads the `[lights]` table. Its `ports` are the caller's."""
    table = _table(typed, "lights", ("ports", "brightness", "colours", "boards", *WIRING_KEYS))
    default = Settings()
    wiring = _wiring(table, "lights", default.wiring)
    boards = {}
    for port, value in _mapping(table.get("boards", {}), "lights.boards").items():
        place = f'lights.boards."{port}"'
        boards[port] = _wiring(_table(value, place, WIRING_KEYS), place, wiring)
    colours = dict(default.colours)
    for name, value in _table(table.get("colours", {}), "lights.colours", LANGUAGE).items():
        colours[Meaning(name)] = _colour(value, f"lights.colours.{name}")
    brightness = _number(table.get("brightness", default.brightness), "lights.brightness", 5, 100, unit="%")
    return Settings(brightness, colours, wiring, boards)


def _wiring(table: Mapping[str, object], place: str, base: Wiring) -> Wiring:
    palettes = _number(table.get("palettes", base.palettes), f"{place}.palettes", 1, 3)
    if palettes == 2:
        raise SettingsError(f"{place}.palettes: 2 is not supported; use 1 or 3")
    leds = dict(base.leds)
    for name, value in _table(table.get("leds", {}), f"{place}.leds", Lamp).items():
        leds[Lamp(name)] = _number(value, f"{place}.leds.{name}", 0, MAX_LEDS)
    if palettes == 1 and (total := sum(leds[lamp] for lamp in PALETTES)) > MAX_LEDS:
        raise SettingsError(f"{place}.leds: one palette holds at most {MAX_LEDS} LEDs, and these add up to {total}")
    order = str(table.get("colour_order", base.colour_order)).strip().upper()
    if order not in COLOUR_ORDERS:
        raise SettingsError(f"{place}.colour_order: {order!r} is not a colour order; {_hint(order, COLOUR_ORDERS)}")
    cap = _number(table.get("max_milliamps", base.max_milliamps), f"{place}.max_milliamps", 50, 20_000, unit="ma")
    # A dark LED still draws about 1 mA, and a cap that these use up would leave every lamp dark.
    if cap < (least := 2 * sum(leds.values())):
        raise SettingsError(f"{place}.max_milliamps: {cap} cannot light so many LEDs; allow at least {least}")
    return replace(base, palettes=palettes, leds=leds, colour_order=order, max_milliamps=cap)


def _word(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower()).replace("color", "colour")


def _hint(word: str, valid: Iterable[str]) -> str:
    names = [str(name) for name in valid]
    near = difflib.get_close_matches(word, names, n=1)
    return f"did you mean {near[0]!r}?" if near else f"use one of {', '.join(names)}"


def _mapping(value: object, place: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise SettingsError(f"{place}: expected a table, not {value!r}; put its keys under the line [{place}]")
    return value


def _table(value: object, place: str, valid: Iterable[str]) -> dict[str, object]:
    names = list(valid)
    table: dict[str, object] = {}
    for key, item in _mapping(value, place).items():
        word = _word(key)
        if word not in names:
            raise SettingsError(f"{place}: unknown key {key!r}; {_hint(word, names)}")
        if word in table:
            raise SettingsError(f"{place}: {word!r} is set twice; remove one")
        table[word] = item
    return table


def _number(value: object, place: str, least: int, most: int, unit: str = "") -> int:
    match = re.fullmatch(r"([0-9]{1,9})(?:[.,]0)?", str(value).strip().lower().removesuffix(unit).strip())
    if not match or not least <= int(match[1]) <= most:
        raise SettingsError(f"{place}: expected a whole number from {least} to {most}, not {value!r}")
    return int(match[1])


def _colour(value: object, place: str) -> Colour:
    text = str(value).strip().lower()
    if text in COLOURS:
        return COLOURS[text]
    match = re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text) if isinstance(value, str) else None
    if not match:
        raise SettingsError(f'{place}: {value!r} is neither "#rrggbb" nor a colour\'s name; {_hint(text, COLOURS)}')
    red, green, blue = bytes.fromhex(match[1] or "".join(digit * 2 for digit in match[2]))
    if max(red, green, blue) < 32:
        raise SettingsError(f"{place}: {value!r} is too dark to be seen; choose a brighter colour")
    return red, green, blue
