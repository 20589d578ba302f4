"""What may be told of a table's settings to a stranger.

Anything that was typed may be a PIN or a password in the wrong place. So a value is given only if it is the default,
one of our own words, a very small or a standard number, or a device's usual name.
"""

import ipaddress
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from croupier.config.loading import PLACES
from croupier.config.settings import Settings
from croupier.game.house import HOUSES, SETTINGS
from croupier.game.rules.house import STANDARD, House

WITHHELD = "set"
_SMALL = 20
"""Decks, seats, burnt cards and the commission are within it."""
_STANDARD_NUMBERS = {24, 25, 30, 50, 60, 90, 100, 120, 240, 320, 360, 400, 480, 600, 640, 720, 768, 800, 960}
_STANDARD_NUMBERS |= {1024, 1080, 1200, 1280, 1440, 1920, 2160, 3840}
"""Frame rates, and the sides of pictures."""
_DEVICE = re.compile(r"\d\d?|/dev/(video|ttyUSB|ttyACM)\d\d?|COM\d\d?|auto|cordless|phone")
_SCHEMES = ("rtsp", "rtsps", "http", "https", "wled", "socket", "rfc2217", "virtual", "cordless", "phone")
_OF_OUR_OWN_WORDS = ("language", "play", "voice", "review_shut", "misdeals_aloud", "player_zone", "banker_zone")
_OF_A_CAMERA = re.compile(r"(sabot|overhead)_(size|rate|gain|focus)")


def settings(given: Settings) -> dict[str, object]:
    """Of any other value, only that it is set."""
    usual, names = Settings(), (each.name for each in fields(given))
    values = {name: getattr(given, name) for name in names}
    return {name: value if value == getattr(usual, name) else _told_by(name)(value) for name, value in values.items()}


def house(given: House) -> dict[str, object]:
    """Its rules of play. Its name, its amounts and its own words are free text."""
    told = {key: value if isinstance(value := getattr(given, key), str) else _number(value) for key in SETTINGS}
    others = (each.name for each in fields(given) if each.name not in SETTINGS)
    changed = {key: WITHHELD for key in others if getattr(given, key) != getattr(STANDARD, key)}
    return told | changed | {"name": given.name if given.name in HOUSES else WITHHELD}


def device(name: str) -> str:
    """A camera's or a board's. Of an address, the scheme, and the host if it is a number."""
    if _DEVICE.fullmatch(name):
        return name
    scheme = name.partition("://")[0].lower()
    if "://" not in name or scheme not in _SCHEMES:
        return WITHHELD
    with suppress(ValueError):
        return f"{scheme}://{ipaddress.ip_address(urlsplit(name).hostname or '')}"
    return f"{scheme}://{WITHHELD}"


def line(said: str) -> str:
    """A line about a device, which begins with its name. The rest is our own words only if the name was a usual one."""
    name, _, rest = said.partition(": ")
    return f"{name}: {rest}" if device(name) == name else device(name)


def _told_by(name: str) -> Callable[[Any], object]:
    if name in _OF_OUR_OWN_WORDS or name.endswith("_shutter"):  # No PIN or password reads as a shutter's time.
        return lambda value: value
    if _OF_A_CAMERA.fullmatch(name):
        return _number
    told: dict[str, Callable[[Any], object]] = {
        "house": house,
        "sabot": device,
        "overhead": device,
        "lights": lambda ports: list(map(device, ports)),
        "problems": lambda problems: list(map(_place_of, problems)),
    }
    return told.get(name, lambda value: WITHHELD)


def _number(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_number, value))
    is_usual = isinstance(value, int | Decimal) and (value <= _SMALL or value in _STANDARD_NUMBERS)
    return value if is_usual or value in (None, "auto") else WITHHELD


def _place_of(problem: str) -> str:
    """Where a mistake is. Its own line quotes what was typed."""
    known = "|".join(sorted((re.escape(".".join(place)) for place in PLACES), key=len, reverse=True))
    found = re.search(rf": (line \d+|{known}|access|zones)[:.]", problem)
    return f"a mistake at {found[1]}" if found else "a mistake"
