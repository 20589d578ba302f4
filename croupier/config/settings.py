"""A table's settings. A bad one is named and left at a default that is safe, so that the console always opens."""

import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from croupier.config.files import FORMAT, read_document, read_house
from croupier.game.house import STANDARD, House
from croupier.game.house_file import house_from
from croupier.game.text import Language, Refused, nearest, quoted
from croupier.game.typed_toml import SWITCHES, word
from hardware.settings import Settings as Lamps
from hardware.settings import SettingsError, parse_settings
from vision.overhead.events import Box, Zones

T = TypeVar("T")

LOOPBACK = "127.0.0.1"
LEAST_ZONE = 0.05


@dataclass(frozen=True)
class Settings:
    path: Path | None = None
    """Where choices made in the browser are saved."""
    problems: tuple[str, ...] = ()
    """One line each, with the file, the place, the cause and the next step."""
    language: Language = "en"
    house: House = STANDARD
    play: Literal["open", "discreet"] | None = None
    sabot: str | None = field(default=None, repr=False)
    overhead: str | None = field(default=None, repr=False)
    model: Path | None = None
    player_zone: Box = Zones().player
    banker_zone: Box = Zones().banker
    lights: tuple[str, ...] = ()
    lamps: Lamps = field(default_factory=Lamps)
    voice: Literal["auto", "espeak", "browser"] = "auto"
    piper_en: Path | None = None
    piper_fr: Path | None = None
    misdeals_aloud: bool = False
    picture_days: int = 30
    picture_megabytes: int = 2000
    host: str = LOOPBACK
    port: int = 8400
    croupier_pin: str | None = field(default=None, repr=False)
    supervisor_pin: str | None = field(default=None, repr=False)
    certificate: Path | None = None
    key: Path | None = None

    @property
    def open_play(self) -> bool:
        return self.play == "open" if self.play else self.sabot is None

    @property
    def zones(self) -> Zones:
        return Zones(self.player_zone, self.banker_zone)

    def with_problem(self, problem: str, **instead: Any) -> "Settings":
        return replace(self, problems=(*self.problems, f"{self.path}: {problem}"), **instead)


def load_settings(path: Path) -> Settings:
    """Never raises: see `problems`. A file that is not there gives the defaults."""
    settings, typed = Settings(path), "supervisor"
    try:
        tables, _, ignored, typed = read_document(path)
        for line in ignored:
            settings = settings.with_problem(f'line {line}: not understood, or set twice. Write it as: name = "value"')
        settings = _read(settings, tables)
    except (Refused, OSError) as error:
        settings = settings.with_problem(f"{error}. No setting of it is used")
    if settings.problems and re.search(r"(?im)^[^#\n]*(discreet|sabot)", typed) and not settings.play:
        settings = replace(settings, play="discreet")
    settings = _checked(settings)
    if not settings.supervisor_pin and settings.problems and re.search(r"(?im)^[^#\n]*superv", typed):
        # A slip must not open the sealed cards to everyone. Nobody knows this PIN, and the console needs none.
        settings = settings.with_problem("review and set-up are shut until this is mended", supervisor_pin=new_pin())
    return settings


def network_refusal(settings: Settings) -> str | None:
    """Why the table may not listen where `host` says, if it may not."""
    if settings.host in (LOOPBACK, "localhost") or (settings.croupier_pin and settings.supervisor_pin):
        return None
    return "listening on a network needs croupier_pin and supervisor_pin under [access]"


def new_pin() -> str:
    return f"{secrets.randbelow(10**6):06d}"


def is_pin(text: str) -> bool:
    return re.fullmatch(r"[0-9]{4,12}", text) is not None


def check_source(value: object) -> str | None:
    source = _text(value)
    if "://" not in source and re.search(r":.*@", source) and not Path(source).anchor:
        raise Refused("a stream's address begins with rtsp:// or http://", "un flux commence par rtsp:// ou http://")
    return source or None


def check_box(value: object) -> Box:
    try:
        left, top, right, bottom = (float(str(part).replace(",", ".")) for part in value)  # type: ignore[attr-defined]
    except (TypeError, ValueError):
        left = top = right = bottom = 0
    if not all(
        start >= 0 and end <= 1 and round(end - start, 6) >= LEAST_ZONE for start, end in ((left, right), (top, bottom))
    ):
        raise Refused(
            "a zone is [left, top, right, bottom] in shares of the picture, such as [0, 0, 0.5, 1]",
            "une zone s'écrit [gauche, haut, droite, bas] en parts de l'image, comme [0, 0, 0.5, 1]",
        )
    return left, top, right, bottom


def check_zones(player: Box, banker: Box) -> None:
    if all(max(player[at], banker[at]) < min(player[at + 2], banker[at + 2]) for at in (0, 1)):
        raise Refused("the two zones overlap. Move them apart", "les deux zones se chevauchent. Écartez-les")


def _read(settings: Settings, tables: Mapping[str, Any]) -> Settings:
    found: dict[str, object] = {}
    for typed, value in tables.items():
        name = word(typed)
        nested = isinstance(value, dict) and any(key.startswith(f"{name}.") for key in _KEYS)
        found |= {f"{name}.{word(key)}": item for key, item in value.items()} if nested else {name: value}
    if str(found.pop("format", FORMAT)).strip() != str(FORMAT):
        raise Refused(f"it is not of format {FORMAT}, which this version reads. Upgrade croupier")
    folder = settings.path.parent if settings.path else Path()
    for name, value in found.items():
        try:
            settings = _with(settings, name, value, folder)
        except Refused as refusal:
            settings = settings.with_problem(f"{name}: {refusal}")
    return settings


def _with(settings: Settings, name: str, value: object, folder: Path) -> Settings:
    if name == "house" and isinstance(value, dict):
        return _with_house_table(settings, value)
    if name == "house":
        return replace(settings, house=_house(_text(value), folder))
    if name == "lights":
        return _with_lights(settings, value)
    if name not in _KEYS:
        misplaced = [key for key in _KEYS if key.rpartition(".")[2] == name.rpartition(".")[2]]
        section, _, key = (misplaced or [nearest(name, (*_KEYS, "house", "lights"))])[0].rpartition(".")
        raise Refused(f"no such setting. Did you mean {key}, {f'under [{section}]' if section else 'at the top'}?")
    attribute, read = _KEYS[name]
    try:
        setting = read(value)
    except Refused as refusal:
        return settings.with_problem(f"{name}: {refusal}", **({"play": "discreet"} if name == "play" else {}))
    change: dict[str, Any] = {attribute: folder / setting if isinstance(setting, Path) else setting}
    return replace(settings, **change)


def _house(name: str, folder: Path) -> House:
    try:
        return read_house(name, folder)
    except Refused as refusal:
        raise Refused(f"{refusal} (until then the rules are standard)") from None


def _with_house_table(settings: Settings, table: Mapping[str, object]) -> Settings:
    house, slips = _without_slips(table, partial(house_from, name="house"))
    for slip in slips:
        settings = settings.with_problem(f"house: {slip}")
    return replace(settings, house=house or settings.house)


def _with_lights(settings: Settings, table: object) -> Settings:
    if not isinstance(table, dict):
        raise Refused('write the line [lights], and under it: ports = ["auto"]')
    lamps, slips = _without_slips(table, parse_settings)
    for slip in slips:
        settings = settings.with_problem(slip)
    ports: object = next((value for key, value in table.items() if word(key) == "ports"), [])
    names = tuple(filter(None, map(_text, ports if isinstance(ports, list) else [ports])))
    return replace(settings, lights=names, lamps=lamps or settings.lamps)


def _without_slips(table: Mapping[str, object], read: Callable[[dict[str, object]], T]) -> tuple[T | None, list[str]]:
    """One bad key does not cost a table its others. Each is tried twice, since a later one may make it good."""
    good: dict[str, object] = {}
    found, slips = None, dict[str, str]()
    for key in (*table, *table):
        try:
            found = read(good | {key: table[key]})
        except (Refused, SettingsError) as error:
            slips[key] = str(error)
        else:
            good[key] = table[key]
            slips.pop(key, None)
    return found, list(slips.values())


def _checked(settings: Settings) -> Settings:
    """Settings that are each good alone, but not together."""
    try:
        check_zones(settings.player_zone, settings.banker_zone)
    except Refused as refusal:
        settings = settings.with_problem(f"zones: {refusal}", player_zone=Zones().player, banker_zone=Zones().banker)
    if settings.croupier_pin and settings.croupier_pin == settings.supervisor_pin:
        settings = settings.with_problem("access: the two PINs are the same. Change one", supervisor_pin=None)
    why = network_refusal(settings)
    if not why and settings.host != LOOPBACK and any(_MAY_BE_TLS.search(problem) for problem in settings.problems):
        why = "a setting that may be about access is bad"
    return settings.with_problem(f"access.host: {why}. Only this machine is served", host=LOOPBACK) if why else settings


def _text(value: object) -> str:
    if type(value) not in (str, int) or len(text := str(value).strip()) > 2000:
        raise Refused("expected a short text in quotes", "un texte court est attendu")
    if not text.isprintable():
        raise Refused("it holds a control character. Put a Windows path in 'single quotes'", "caractère interdit")
    return text


def _path(value: object) -> Path:
    try:
        return Path(_text(value)).expanduser()
    except RuntimeError:
        raise Refused("there is no such home folder. Write the path in full") from None


def _choice(words: Mapping[str, object], value: object) -> object:
    if word(value) not in words:
        raise Refused(f"cannot be {quoted(value)}. It takes {', '.join(words)}")
    return words[word(value)]


def _whole(least: int, most: int, value: object) -> int:
    digits = re.sub(r"\s|[.,]0$", "", str(value))
    if not re.fullmatch(r"[0-9]{1,9}", digits) or not least <= int(digits) <= most:
        raise Refused(f"expected a whole number from {least} to {most}, not {quoted(value)}")
    return int(digits)


def _pin(value: object) -> str:
    if not is_pin(pin := "".join(str(value).split())):
        raise Refused("a PIN is 4 to 12 digits, in quotes")
    return pin


def check_host(value: object) -> str:
    if not re.fullmatch(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*", host := _text(value).lower()):
        raise Refused("give one of this machine's IPv4 addresses or names, or 0.0.0.0 for all of them")
    return host


_MAY_BE_TLS = re.compile(r": line \d+: not understood|: access\.|certificate|under \[access\]")
_LANGUAGES = dict.fromkeys(("en", "english", "anglais"), "en") | dict.fromkeys(("fr", "french", "français"), "fr")
_ENGINES = {"auto": "auto", "piper": "auto", "espeak": "espeak", "espeak_ng": "espeak", "browser": "browser"}
_KEYS: dict[str, tuple[str, Callable[[object], object]]] = {
    "language": ("language", partial(_choice, _LANGUAGES)),
    "play": ("play", partial(_choice, {"open": "open", "discreet": "discreet"})),
    "cameras.sabot": ("sabot", check_source),
    "cameras.overhead": ("overhead", check_source),
    "cameras.model": ("model", _path),
    "zones.player": ("player_zone", check_box),
    "zones.banker": ("banker_zone", check_box),
    "voice.engine": ("voice", partial(_choice, _ENGINES)),
    "voice.piper_en": ("piper_en", _path),
    "voice.piper_fr": ("piper_fr", _path),
    "voice.misdeals_aloud": ("misdeals_aloud", partial(_choice, SWITCHES)),
    "pictures.days": ("picture_days", partial(_whole, 0, 3650)),
    "pictures.megabytes": ("picture_megabytes", partial(_whole, 10, 1_000_000)),
    "access.host": ("host", check_host),
    "access.port": ("port", partial(_whole, 0, 65535)),
    "access.croupier_pin": ("croupier_pin", _pin),
    "access.supervisor_pin": ("supervisor_pin", _pin),
    "access.certificate": ("certificate", _path),
    "access.key": ("key", _path),
}
