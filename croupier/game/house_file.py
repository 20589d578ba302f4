"""House rules as a house writes them: TOML in, and a `House` or the nearest valid spelling out."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from dataclasses import fields, replace
from decimal import Decimal, InvalidOperation
from typing import Any

from croupier.game.house import CENT, HOUSES, STANDARD, House
from croupier.game.irregularities import IRREGULARITIES
from croupier.game.text import Refused, Text, nearest, quoted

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
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
SETTINGS = tuple(field.name for field in fields(House) if field.name not in ("name", "remedies"))

# `key = value` where the value is bare: a word without its quotes, `True`, `2,5` or `5 %`.
_BARE = re.compile(r"^(\s*[\w-]+\s*=\s*)([\w.,% -]*[\w%])(\s*(?:#.*)?)$")
_CURLY = re.compile(r"^(\s*[\w.-]+\s*=\s*)[“”„«‘]\s*(.*?)\s*[”“»’](\s*(?:#.*)?)$")


def parse_house(text: str, name: str) -> House:
    """`name` is used unless the text gives its own."""
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError):
        try:
            table = tomllib.loads("\n".join(as_meant(line) for line in text.splitlines()))
        except (ValueError, RecursionError) as error:
            raise Refused(f"not TOML: {error}. Write one setting a line, such as: decks = 6") from None
    return house_from(table, name, text)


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
            HOUSES[_word(key, settings.pop(key, "standard"))], name=str(settings.pop("name", "") or name)[:80]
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


def as_meant(line: str) -> str:
    """Mends what word processors and hurried typing do to a line, where there is only one thing it can mean."""
    line = re.sub(r"^[^\"'“«]*", lambda start: re.sub(r"[^\S\t]|[\u200b\ufeff]", " ", start[0]), line).rstrip()
    return _BARE.sub(r'\1"\2"\3', _CURLY.sub(r'\1"""\2"""\3', line))


def _tidy_keys(table: Mapping[str, object]) -> dict[str, object]:
    tidy: dict[str, object] = {}
    for typed, value in table.items():
        key = re.sub(r"[- ]", "_", typed.strip().lower())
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
    word = str(value).strip().lower()
    if key in _WORDS:
        return _word(key, value)
    if key not in _RANGES:
        if word not in _SWITCHES:
            raise Refused(f"{key} cannot be {quoted(value)}. Did you mean {nearest(word, ('true', 'false'))}?")
        return _SWITCHES[word]
    if key == "opening_burn" and word == "turn":
        return word
    return _number(key, "0" if word == "none" else word)


def _word(key: str, value: object) -> str:
    word = re.sub(r"[_ ]", "-", unicodedata.normalize("NFKC", str(value)).strip().lower())
    if word not in _WORDS[key]:
        valid = ", ".join(_WORDS[key])
        raise Refused(f"{key} cannot be {quoted(value)}. Did you mean '{nearest(word, _WORDS[key])}'? It takes {valid}")
    return word


def _number(key: str, word: str) -> int | Decimal:
    low, high = _RANGES[key]
    whole = isinstance(getattr(STANDARD, key), int)
    takes = f"{'a whole number' if whole else 'a number with at most two decimals'} from {low} to {high}"
    takes += ", or 'turn'" if key == "opening_burn" else ""
    try:
        number = Decimal(word.removesuffix("%").replace(",", ".").strip())
        closest = Decimal(min(max(number, low), high)).quantize(1 if whole else CENT)
    except InvalidOperation:
        raise Refused(f"{key} cannot be {quoted(word)}. It takes {takes}") from None
    if closest != number or re.search(r"[1-9][.,]\d{3}$", word):
        raise Refused(f"{key} cannot be {quoted(word)}. The nearest valid value is {closest}: it takes {takes}")
    if key == "commission" and 0 < number < Decimal("0.2") and not word.endswith("%"):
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
