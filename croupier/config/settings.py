"""A table's settings: each with its place in the file, its kind of value and its default. `loading.py` reads them."""

import re
import secrets
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AliasPath, BeforeValidator, Field, GetPydanticSchema, ValidationInfo
from pydantic_core import core_schema

from croupier.config.cameras import Focus, Gain, Rate, Shutter, Size
from croupier.config.house import read_house
from croupier.config.lights import parse_lights
from croupier.config.outside import Broker, Origins, check_broker
from croupier.config.schema import FilePath, Switch, folder_of, one_of, short_text, whole
from croupier.config.zones import CameraZones, Polygon, Zones, camera_name, check_others, check_zone, names
from croupier.game.house_file import house_from
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Language, Refused, Text
from croupier.locales import languages
from hardware.settings import LampSettings
from vision.sources.address import is_mistyped_stream
from vision.sources.controls import OVERHEAD, SABOT, Controls

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_MOST_OTHER_CAMERAS = 20
"""Whose zones are kept. More than a table has, and far within the size of a settings file."""


def new_pin() -> str:
    return f"{secrets.randbelow(10**6):06d}"


def is_pin(text: str) -> bool:
    return re.fullmatch(r"[0-9]{4,12}", text) is not None


def check_source(value: object) -> str | None:
    source = short_text(value)
    if is_mistyped_stream(source):
        raise Refused(Text("a stream's address begins with rtsp:// or http://"))
    return source or None


def check_host(value: object) -> str:
    if not re.fullmatch(r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*", host := short_text(value).lower()):
        raise Refused("give one of this machine's IPv4 addresses or names, or 0.0.0.0 for all of them")
    return host


def _pin(value: object) -> str:
    if not is_pin(pin := "".join(str(value).split())):
        raise Refused("a PIN is 4 to 12 digits, in quotes")
    return pin


def _house(value: object, info: ValidationInfo) -> House:
    if isinstance(value, dict):
        return house_from(value, "house")
    try:
        return read_house(short_text(value), folder_of(info))
    except Refused as refusal:
        raise Refused(f"{refusal} (until then the rules are standard)") from None


def at(place: str) -> Any:
    """Where a setting stands in the file: `key` at the top, or `section.key`."""
    return Field(validation_alias=AliasPath(*place.split(".")))


Source = Annotated[str | None, BeforeValidator(check_source)]
Zone = Annotated[Polygon, BeforeValidator(check_zone)]
Pin = Annotated[str | None, BeforeValidator(_pin)]
_AS_MADE = GetPydanticSchema(lambda kind, handler: core_schema.any_schema())
"""For a value that its own validator has built whole."""
_PORTS = BeforeValidator(lambda table: parse_lights(table)[0])
_LAMPS = BeforeValidator(lambda table: parse_lights(table)[1])
_LANGUAGES = one_of(*languages(), english="en", anglais="en", french="fr", français="fr")
_ENGINES = one_of("auto", "espeak", "browser", piper="auto", espeak_ng="espeak")


@dataclass(frozen=True)
class Settings:
    path: Path | None = None
    """Where choices made in the browser are saved."""
    problems: tuple[str, ...] = ()
    """One line each, with the file, the place, the cause and the next step."""
    review_shut: bool = False
    """Nobody has the supervisor's rights, since the file leaves it in doubt who should."""
    language: Annotated[Language, at("language"), _LANGUAGES] = "en"
    house: Annotated[House, at("house"), _AS_MADE, BeforeValidator(_house)] = STANDARD
    play: Annotated[Literal["open", "discreet"] | None, at("play"), one_of("open", "discreet")] = None
    sabot: Annotated[Source, at("cameras.sabot")] = field(default=None, repr=False)
    overhead: Annotated[Source, at("cameras.overhead")] = field(default=None, repr=False)
    model: Annotated[FilePath, at("cameras.model")] = None
    sabot_size: Annotated[Size, at("sabot_camera.size")] = SABOT.size
    sabot_rate: Annotated[Rate, at("sabot_camera.rate")] = SABOT.rate
    sabot_shutter: Annotated[Shutter, at("sabot_camera.shutter")] = SABOT.shutter
    sabot_gain: Annotated[Gain, at("sabot_camera.gain")] = SABOT.gain
    sabot_focus: Annotated[Focus, at("sabot_camera.focus")] = SABOT.focus
    overhead_size: Annotated[Size, at("overhead_camera.size")] = OVERHEAD.size
    overhead_rate: Annotated[Rate, at("overhead_camera.rate")] = OVERHEAD.rate
    overhead_shutter: Annotated[Shutter, at("overhead_camera.shutter")] = OVERHEAD.shutter
    overhead_gain: Annotated[Gain, at("overhead_camera.gain")] = OVERHEAD.gain
    overhead_focus: Annotated[Focus, at("overhead_camera.focus")] = OVERHEAD.focus
    player_zone: Annotated[Zone, at("zones.player")] = Zones().player
    banker_zone: Annotated[Zone, at("zones.banker")] = Zones().banker
    zones_camera: Annotated[Source, at("zones.camera")] = field(default=None, repr=False)
    """Whose zones those are. With None they serve any camera."""
    other_zones: Annotated[tuple[CameraZones, ...], at("zones.others"), _AS_MADE, BeforeValidator(check_others)] = ()
    lights: Annotated[tuple[str, ...], at("lights"), _PORTS] = ()
    lamps: Annotated[LampSettings, at("lights"), _AS_MADE, _LAMPS] = field(default_factory=LampSettings)
    voice: Annotated[Literal["auto", "espeak", "browser"], at("voice.engine"), _ENGINES] = "auto"
    piper_en: Annotated[FilePath, at("voice.piper_en")] = None
    piper_fr: Annotated[FilePath, at("voice.piper_fr")] = None
    misdeals_aloud: Annotated[Switch, at("voice.misdeals_aloud")] = False
    picture_days: Annotated[int, at("pictures.days"), whole(0, 3650)] = 30
    picture_megabytes: Annotated[int, at("pictures.megabytes"), whole(10, 1_000_000)] = 2000
    backup_folder: Annotated[FilePath, at("backups.folder")] = None
    backups_kept: Annotated[int, at("backups.keep"), whole(0, 3650)] = 14
    host: Annotated[str, at("access.host"), BeforeValidator(check_host)] = LOOPBACK
    port: Annotated[int, at("access.port"), whole(0, 65535)] = 8400
    croupier_pin: Annotated[Pin, at("access.croupier_pin")] = field(default=None, repr=False)
    supervisor_pin: Annotated[Pin, at("access.supervisor_pin")] = field(default=None, repr=False)
    certificate: Annotated[FilePath, at("access.certificate")] = None
    key: Annotated[FilePath, at("access.key")] = None
    origins: Annotated[Origins, at("events.origins")] = ()
    broker: Annotated[Broker | None, at("events.broker"), _AS_MADE, BeforeValidator(check_broker)] = None
    broker_ca: Annotated[FilePath, at("events.broker_ca")] = None

    @property
    def open_play(self) -> bool:
        """As far as the settings say. With no choice of play and no sabot camera, a discreet table stays discreet."""
        return self.play == "open" if self.play else self.sabot is None

    @property
    def anyone_may_review(self) -> bool:
        return not (self.review_shut or self.croupier_pin or self.supervisor_pin)

    @property
    def zones(self) -> Zones:
        return Zones(self.player_zone, self.banker_zone)

    def with_overhead(self, source: str | None) -> "Settings":
        """With that camera and its own zones, if it has any. Another camera's are put aside."""
        owner = self.zones_camera or (self.overhead and camera_name(self.overhead))
        if not (source and owner) or names(owner, source):
            return replace(self, overhead=source, zones_camera=owner)
        zones = next((it.zones for it in self.other_zones if names(it.camera, source)), Zones())
        others = [it for it in self.other_zones if not names(it.camera, source)]
        others += [CameraZones(owner, self.zones)] * (self.zones != Zones())
        return replace(
            self,
            overhead=source,
            player_zone=zones.player,
            banker_zone=zones.banker,
            zones_camera=camera_name(source),
            other_zones=tuple(others[-_MOST_OTHER_CAMERAS:]),
        )

    def controls(self, view: str) -> Controls:
        """What is asked of the `sabot` or the `overhead` camera."""
        return Controls(**{control.name: getattr(self, f"{view}_{control.name}") for control in fields(Controls)})

    def with_problem(self, problem: str, **instead: Any) -> "Settings":
        return replace(self, problems=(*self.problems, f"{self.path}: {problem}"), **instead)


def network_refusal(settings: Settings) -> str | None:
    """Why the table may not listen where `host` says, if it may not."""
    if settings.host in (LOOPBACK, "localhost") or (settings.croupier_pin and settings.supervisor_pin):
        return None
    return "listening on a network needs croupier_pin and supervisor_pin under [access]"
