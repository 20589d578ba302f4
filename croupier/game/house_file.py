"""House rules as a house writes them: TOML in, and a `House` or the nearest valid spelling out."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from decimal import Decimal, InvalidOperation
from typing import Any

from croupier.game.house import CENT, HOUSES, STANDARD, House
from croupier.game.irregularities import IRREGULARITIES
from croupier.game.text import Refused, Text, nearest, quoted
from croupier.game.typed_toml import SWITCHES, parse_toml, word

FORMAT = 1

_WORDS = {
    "base": tuple(HOUSES),
    "banker_5_after_stand": ("draws", "chooses"),
    "choices": ("free", "draw"),
    "tableau_binding": ("always", "not-head-to-head"),
    "first_bank": ("bid", "seat"),
    "after_stop_card": ("finish", "one-more"),
    "commission_halves": ("up", "down", "even"),
}
_RANGES: dict[str, tuple[Decimal | int, Decimal | int]] = {
    "decks": (1, 8),
    "seats": (2, 14),
    "opening_burn": (0, 20),
    "stop_card": (0, 208),
    "commission": (0, 50),
    "commission_step": (CENT, 1000),
}
SETTINGS = tuple(field.name for field in fields(House) if field.name not in ("name", "remedies"))


def parse_house(text: str, name: str) -> House:
    """`name` is used unless the text gives its own."""
    document = parse_toml(text)
    if document.ignored:
        raise Refused(
            f"line {document.ignored[0]}: not understood, or set twice. Write one setting a line, such as: decks = 6"
        )
    return house_from(document.tables, name, text)


def house_from(table: Mapping[str, object], name: str, text: str = "") -> House:
    """With the `text` that the table was read from, a refusal names its line."""
    settings = _tidy_keys(table)
    if not settings:
        raise Refused("it holds no setting. Write one a line, such as: decks = 6")
    if (version := str(settings.pop("format", FORMAT))) != str(FORMAT):
        raise Refused(f"format {quoted(version)} is not format {FORMAT}, which this version reads. Upgrade croupier")
    key = "base"
    try:
        house = replace(
            HOUSES[_choice(key, settings.pop(key, "standard"))], name=str(settings.pop("name", "") or name)[:80]
        )
        for key, value in settings.items():
            house = replace(house, remedies=_remedies(value)) if key == "remedies" else with_setting(house, key, value)
    except Refused as refusal:
        raise Refused(f"{_place(text, key)}{refusal}") from None
    return house


def with_setting(house: House, key: str, value: object) -> House:
    if key not in SETTINGS:
        hint = nearest(key, (*SETTINGS, "name", "base", "remedies"))
        raise Refused(f"unknown setting {quoted(key)}. Did you mean '{hint}'?")
    change: dict[str, Any] = {key: _value(key, value)}
    return replace(house, **change)


def settings_of(house: House) -> dict[str, str]:
    """Each setting as `with_setting` reads it."""
    return {key: str(getattr(house, key)).lower() for key in SETTINGS}


def _tidy_keys(table: Mapping[str, object]) -> dict[str, object]:
    tidy: dict[str, object] = {}
    for typed, value in table.items():
        key = word(typed)
        if key in tidy:
            raise Refused(f"{quoted(key)} is set twice. Keep one")
        tidy[key] = value
    return tidy


def _place(text: str, key: str) -> str:
    for number, line in enumerate(text.splitlines(), 1):
        if re.match(rf"\W*{re.escape(key)}\b", line.lower().replace("-", "_")):
            return f"line {number}: "
    return ""


def _value(key: str, value: object) -> object:
    text = str(value).strip().lower()
    if key in _WORDS:
        return _choice(key, value)
    if key not in _RANGES:
        if text not in SWITCHES:
            raise Refused(f"{key} cannot be {quoted(value)}. Did you mean {nearest(text, ('true', 'false'))}?")
        return SWITCHES[text]
    if key == "opening_burn" and text == "turn":
        return text
    return _number(key, "0" if text == "none" else text)


def _choice(key: str, value: object) -> str:
    text = word(value).replace("_", "-")
    if text not in _WORDS[key]:
        valid = ", ".join(_WORDS[key])
        raise Refused(f"{key} cannot be {quoted(value)}. Did you mean '{nearest(text, _WORDS[key])}'? It takes {valid}")
    return text


def _number(key: str, text: str) -> int | Decimal:
    low, high = _RANGES[key]
    whole = isinstance(getattr(STANDARD, key), int)
    takes = f"{'a whole number' if whole else 'a number with at most two decimals'} from {low} to {high}"
    takes += ", or 'turn'" if key == "opening_burn" else ""
    try:
        number = Decimal(text.removesuffix("%").replace(",", ".").strip())
        closest = Decimal(min(max(number, low), high)).quantize(1 if whole else CENT)
    except InvalidOperation:
        raise Refused(f"{key} cannot be {quoted(text)}. It takes {takes}") from None
    if closest != number or re.search(r"[1-9][.,]\d{3}$", text):
        raise Refused(f"{key} cannot be {quoted(text)}. The nearest valid value is {closest}: it takes {takes}")
    if key == "commission" and 0 < number < Decimal("0.2") and not text.endswith("%"):
        raise Refused(
            f'commission is in per cent: write {(number * 100).normalize():f}, or "{number}%" if that is meant'
        )
    return int(closest) if whole else closest


def _remedies(table: object) -> tuple[tuple[str, Text], ...]:
    if not isinstance(table, dict):
        raise Refused('remedies is a table: write [remedies], and under it lines such as extra_card = "Burn it."')
    remedies = []
    for code, given in _tidy_keys(table).items():
        if code in SETTINGS:
            raise Refused(f"the setting {code} stands under [remedies]. Move it above that line")
        if code not in IRREGULARITIES:
            raise Refused(f"unknown irregularity {quoted(code)}. Did you mean '{nearest(code, IRREGULARITIES)}'?")
        words = _tidy_keys(given) if isinstance(given, dict) else {"en": given}
        if not words or set(words) - {"en", "fr"} or not all(isinstance(w, str) and w.strip() for w in words.values()):
            raise Refused(f'the remedy for {code} is a text in quotes, or {{ en = "...", fr = "..." }}')
        first = next(iter(words.values()))
        remedies.append((code, Text(str(words.get("en", first)), str(words.get("fr", first)))))
    return tuple(remedies)
