"""Reads a table's settings. A bad one is named and left out, so that the console always opens.

What a slip costs beyond that depends on where it is and on what was lost with it: a slip must never put PINs on the
network, open sealed cards to everyone, or turn discreet play into open play.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from pydantic import AliasPath, TypeAdapter

from croupier.config.files import read_document
from croupier.config.schema import first_mistake
from croupier.config.settings import LOOPBACK, Settings, network_refusal
from croupier.config.zones import check_zones
from croupier.game.notation.keywords import FORMAT, Mistake, check_format, word
from croupier.game.text import Refused, nearest

Location = tuple[str, ...]
"""A key at the top of the file, or a section and a key."""

_OWN_KEYS = ("house", "lights")
"""These sections have a model of their own, which knows their keys."""
PLACES: list[Location] = [
    tuple(map(str, mark.validation_alias.path))
    for hint in get_type_hints(Settings, include_extras=True).values()
    for mark in getattr(hint, "__metadata__", ())
    if isinstance(getattr(mark, "validation_alias", None), AliasPath)
]
_SECTIONS = {place[0] for place in PLACES if len(place) > 1} | set(_OWN_KEYS)


class Slip(NamedTuple):
    problem: str
    place: Location | None
    """Where it is, or for an unknown key the place most likely meant. None if that cannot be told."""
    lost: str
    """What was typed and is not used. Never shown: it may hold a PIN or a password."""


def load_settings(path: Path) -> Settings:
    """Never raises: see `problems`. A file that is not there gives the defaults."""
    settings, typed = Settings(), "supervisor_pin"  # A file that cannot be read may hold one.
    try:
        document = read_document(path)
        typed = " ".join([str(document.tables), *document.ignored.values()])
        found = _by_place(document.tables)
        check_format(found.pop(("format",), FORMAT))
        settings, slips = _sift(found, path.parent)
        advice = 'not understood, or set twice. Write it as: name = "value"'
        slips[:0] = [
            Slip(f"line {number}: {advice}", _access_at(document.text, number), line)
            for number, line in document.ignored.items()
        ]
    except (Refused, OSError) as error:
        slips = [Slip(f"{error}. No setting of it is used", None, typed)]
    return _made_safe(replace(settings, path=path, problems=tuple(f"{path}: {s.problem}" for s in slips)), slips)


def _access_at(text: str, number: int) -> Location | None:
    """The place of a line that is not understood, if it stands under [access]."""
    headings = re.findall(r"(?m)^\s*\[(.*?)\]", "\n".join(text.splitlines()[:number]))
    return ("access",) if headings and word(headings[-1]) == "access" else None


def _by_place(tables: Mapping[str, Any]) -> dict[Location, object]:
    found: dict[Location, object] = {}
    for typed, value in tables.items():
        if (name := word(typed)) in _SECTIONS and isinstance(value, dict):
            found |= {(name, key if name in _OWN_KEYS else word(key)): item for key, item in value.items()}
        else:
            found[tuple(name.split(".", 1))] = value
    return found


def _sift(found: Mapping[Location, object], folder: Path) -> tuple[Settings, list[Slip]]:
    """The settings that are good, and a slip for each of the others."""
    known = {place: value for place, value in found.items() if place in PLACES or place[0] in _OWN_KEYS}
    slips = {place: _unknown(place, value) for place, value in found.items() if place not in known}
    with suppress(Mistake):
        return _validated(known, folder), list(slips.values())
    good: dict[Location, object] = {}
    # Each is tried twice, since a later one may make it good, as a higher current cap does for many LEDs.
    for place, value in (*known.items(), *known.items()):
        try:
            _validated(good | {place: value}, folder)
        except Mistake as mistake:
            slips[place] = Slip(_explained(mistake), place, f"{place} {value}")
        else:
            good[place] = value
            slips.pop(place, None)
    return _validated(good, folder), list(slips.values())


def _validated(found: Mapping[Location, object], folder: Path) -> Settings:
    tables: dict[str, Any] = {}
    for (name, *keys), value in found.items():
        section = tables[name] if isinstance(tables.get(name), dict) else {}
        tables[name] = section | {keys[0]: value} if keys else value
    with first_mistake():
        return _schema().validate_python(tables, context=folder)


@cache
def _schema() -> TypeAdapter[Settings]:
    return TypeAdapter(Settings)


def _explained(mistake: Mistake) -> str:
    """The place as TOML writes it, and the cause."""
    keys = (key if key == word(key) and key.isidentifier() else f'"{key}"' for key in mistake.place)
    return " ".join(f"{'.'.join(keys)}: {mistake}".splitlines())


def _unknown(place: Location, value: object) -> Slip:
    name = ".".join(place)
    if isinstance(value, dict) and len(place) == 1:
        section = nearest(name, sorted(_SECTIONS))
        return Slip(f"[{name}]: no such section. Did you mean [{section}]?", (section,), f"{name} {value}")
    misplaced = (known for known in PLACES if known[-1] == place[-1])
    meant = next(misplaced, None) or tuple(nearest(name, map(".".join, PLACES)).split("."))
    where = f"under [{meant[0]}]" if len(meant) > 1 else "at the top"
    problem = f"{name}: no such setting. Did you mean {meant[-1]}, {where}?"
    return Slip(problem, place if place[0] == "access" else meant, f"{name} {value}")


def _lost(slips: Iterable[Slip], *words: str) -> bool:
    """Whether something that was typed with one of these words is not in force."""
    return any(word in slip.lost.lower() for slip in slips for word in words)


def _made_safe(settings: Settings, slips: list[Slip]) -> Settings:
    if not settings.play and (any(s.place == ("play",) for s in slips) or _lost(slips, "discreet", "sabot")):
        settings = replace(settings, play="discreet")
    try:
        check_zones(settings.zones)
    except Refused as refusal:
        usual = Settings()
        settings = settings.with_problem(
            f"zones: {refusal}", player_zone=usual.player_zone, banker_zone=usual.banker_zone
        )
    if settings.croupier_pin and settings.croupier_pin == settings.supervisor_pin:
        settings = settings.with_problem("access: the two PINs are the same. Change one", supervisor_pin=None)
    why = network_refusal(settings)
    about_access = any(slip.place is None or slip.place[0] == "access" for slip in slips) or _lost(slips, "certif")
    if not why and about_access and settings.host != LOOPBACK:
        why = "a setting that may be about access is bad"
    if why:
        settings = settings.with_problem(f"access.host: {why}. Only this machine is served", host=LOOPBACK)
    return _with_rights(settings, slips)


def _with_rights(settings: Settings, slips: list[Slip]) -> Settings:
    """With no supervisor's PIN the croupier has his rights, which is safe only where nobody has tried to set one."""
    may_be_lost = not settings.supervisor_pin and _lost(slips, "superv", "pin")
    if may_be_lost or any(slip.place and slip.place[0] == "access" for slip in slips):
        return settings.with_problem("review, unsealing and set-up are shut until this is mended", review_shut=True)
    if settings.croupier_pin and not settings.supervisor_pin:
        return settings.with_problem("access: review, unsealing and set-up are shut until there is a supervisor_pin")
    if settings.supervisor_pin and not settings.croupier_pin:
        return settings.with_problem("access: anyone at this machine may make entries until there is a croupier_pin")
    return settings
