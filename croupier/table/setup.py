"""Set-up while the table runs: each choice, applied and saved; and who may see a camera's live picture."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from croupier.config import files, house_choice
from croupier.config.schema import short_text
from croupier.config.settings import EVERYWHERE, LOOPBACK, Settings, check_source, is_pin
from croupier.config.zones import CameraZones, Zones, check_zone, check_zones
from croupier.game.text import Language, Refused, Text
from croupier.record.backup import FOLDER, BackupPlan
from croupier.record.pictures import Keeping
from croupier.table.station import Options, Station
from vision.errors import VisionError
from vision.sources.address import cordless_view, is_same_source

if TYPE_CHECKING:
    from vision.crops import Image
    from vision.read.advice import Advice
    from vision.read.detector import Detector
    from vision.sources.camera import Frames

View = Literal["sabot", "overhead"]

ONE_CAMERA = Text("the sabot and the overhead view cannot share a camera. Give each its own")
_LAMP_ADDRESSES = ("wled://", "socket://", "rfc2217://", "virtual://")
_WEB_ADDRESS = re.compile(r"(http://|(?=\d+(\.\d+){3}\b|[\w-]+\.local\b))(?P<rest>.+)", re.I)
NOT_LIVE = Text("there is no live picture")
_NO_SABOT_PICTURE = Text(
    "this picture could show face-down cards, so discreet play has none. Between shoes, pause the record"
)
_NOT_DURING_A_COUP = Text("in discreet play this picture is shown only between coups")


class Look(NamedTuple):
    jpeg: bytes
    advice: "list[Advice]"


class Setup:
    """`reader` may raise Refused. `open_source` is for a source that is not OpenCV's.

    `cordless` makes a phone's or a cordless sabot's camera from its source, and what any other camera is given.
    """

    def __init__(
        self,
        settings: Settings,
        reader: "Callable[[], Detector]",
        open_source: "Callable[[str], Frames] | None" = None,
        cordless: Callable[..., Any] | None = None,
    ) -> None:
        self._cordless = cordless
        self._data: Path | None = None
        self.settings, self._reader, self._open_source = settings, reader, open_source
        # No two names can be proved to be different cameras, so after a change the overhead one may be the sabot's.
        self._first_sources = settings.sabot, settings.overhead
        self._to_save: dict[str, object] = {}
        self.unsaved: str | None = None
        """Why some choices are not in the settings yet. Each later choice tries to save them too."""
        self._changing, self._looking = threading.Lock(), threading.Lock()

    def options(self, data: Path, warn: Callable[[str], object] = lambda line: None) -> Options:
        now, self._data = self.settings, data
        if now.overhead and now.other_zones and now.zones == Zones():
            warn("The saved zones are another camera's. Until this one has its own, the left half is the Player's")
        return Options(
            data,
            now.open_play if now.play or now.sabot else None,
            now.house,
            now.language,
            sabot=self.camera("sabot", now.sabot),
            overhead=self.camera("overhead", now.overhead),
            zones=now.zones,
            keep_zones=partial(self._keep_zones, warn),
            lights=now.lights,
            lamp_settings=now.lamps,
            warn=warn,
            keeping=Keeping(now.picture_days, now.picture_megabytes),
            backups=BackupPlan(now.backup_folder, now.backups_kept),
            may_film=lambda: not is_same_source(self.settings.sabot, self.settings.overhead),
        )

    @property
    def detector(self) -> "Detector":
        return self._reader()

    def source(self, view: str) -> str:
        """As it was typed, with any password. Empty for no camera."""
        return (self.settings.sabot if view == "sabot" else self.settings.overhead) or ""

    def is_new(self, station: Station) -> bool:
        path = self.settings.path
        return path is not None and not path.exists() and not station.table.view().revision

    def choose_source(self, station: Station, view: View, typed: str) -> str | None:
        """Each choice gives the reason why it holds only until the table stops, if there is one."""
        with self._changing:
            source, game, before = check_source(typed), station.table.game, self.settings
            if is_same_source(source, before.overhead if view == "sabot" else before.sabot):
                raise Refused(ONE_CAMERA)
            if view == "overhead" and source and not (game.open or station.practice.between_shoes):
                # What that camera sees becomes public.
                raise Refused(Text("the overhead camera cannot be changed during a discreet shoe"))
            camera = self.camera(view, source)
            if view == "sabot" and source and not before.play:
                station.table.set_play(False)
            self.settings = replace(before, sabot=source) if view == "sabot" else before.with_overhead(source)
            station.change_camera(view, camera)
            if view == "overhead" and self.settings.zones_camera:
                self._use_zones(station, self.settings.zones)
            return self._save({f"cameras.{view}": source})

    def choose_zones(self, station: Station, player: object, banker: object) -> str | None:
        zones = check_zones(Zones(check_zone(player), check_zone(banker)))
        with self._changing:
            return self._use_zones(station, zones)

    def _use_zones(self, station: Station, zones: Zones) -> str | None:
        station.inputs.overhead.zones, station.inputs.overhead.doubts_zones = zones, False
        return self._save_zones(zones)

    def _keep_zones(self, warn: Callable[[str], object], zones: Zones) -> None:
        with self._changing:
            if zones != self.settings.zones and (why := self._save_zones(zones)):
                warn(f"The zones followed the overhead camera, but hold only until the table stops: {why}")

    def _save_zones(self, zones: Zones) -> str | None:
        now = self.settings.with_overhead(self.settings.overhead)
        self.settings = replace(now, player_zone=zones.player, banker_zone=zones.banker)
        own = CameraZones(now.zones_camera or "", zones).written()
        written = own | {"others": [each.written() for each in now.other_zones]}
        return self._save({f"zones.{key}": value or None for key, value in written.items()})

    def choose_lights(self, station: Station, typed: list[str]) -> str | None:
        ports = tuple(dict.fromkeys(_lamp_address(port) for port in map(short_text, typed) if port))
        # Some of pyserial's other addresses write to files.
        if any(
            "://" in port and not port.lower().startswith(_LAMP_ADDRESSES)
            for port in set(ports) - set(self.settings.lights)
        ):
            raise Refused(Text("a controller's address begins with wled://"))
        with self._changing:
            self.settings = replace(self.settings, lights=ports)
            station.change_lights(ports)
            return self._save({"lights.ports": list(ports)})

    def choose_play(self, station: Station, play: Literal["open", "discreet"]) -> str | None:
        with self._changing:
            if play == "discreet" and is_same_source(self.settings.sabot, self.settings.overhead):
                raise Refused(ONE_CAMERA)
            station.table.set_play(play == "open", shoe_is_ended=station.practice.between_shoes)
            self.settings = replace(self.settings, play=play)
            return self._save({"play": play})

    def choose_house(
        self, station: Station, base: str | None, rules: Mapping[str, object], language: Language | None
    ) -> str | None:
        with self._changing:
            before = self.settings
            house, language = house_choice.changed(before.house, base, rules), language or before.language
            if (house.game, house.decks) != (
                before.house.game,
                before.house.decks,
            ) and not station.practice.between_shoes:
                raise Refused(Text("the game and the number of decks cannot be changed during a shoe"))
            station.table.set_house(house, language)
            self.settings = replace(before, house=house, language=language)
            typed = house_choice.rules_of(house) | house_choice.wordings_of(house)
            return self._save({"language": language} | {f"house.{key}": value for key, value in typed.items()})

    def choose_access(self, croupier: str | None, supervisor: str | None, tablets: bool) -> str | None:
        """None keeps a PIN as it is. The web server must then be opened anew."""
        with self._changing:
            now = self.settings
            given = (croupier, now.croupier_pin), (supervisor, now.supervisor_pin)
            pins = [kept if typed is None else "".join(typed.split()) or None for typed, kept in given]
            if (any(pins) or tablets) and not all(is_pin(pin or "") for pin in pins):
                raise Refused(Text("give two PINs, each of 4 to 12 digits"))
            if pins[0] and pins[0] == pins[1]:
                raise Refused(Text("the two PINs are the same. Change one"))
            host = LOOPBACK if not tablets else EVERYWHERE if now.host in (LOOPBACK, "localhost") else now.host
            self.settings = replace(now, croupier_pin=pins[0], supervisor_pin=pins[1], host=host)
            self._mended(": access")
            return self._save({"access.host": host, "access.croupier_pin": pins[0], "access.supervisor_pin": pins[1]})

    def choose_backups(self, station: Station, typed: str) -> str | None:
        """The folder must be there already, or a mistyped stick's would be made on the table's own disk."""
        folder = Path(text) if (text := short_text(typed).strip('"')) else None
        if folder and not (folder.is_absolute() and files.is_writable(folder)):
            raise Refused(Text("the table cannot write to that folder. Plug its disk in, and give its whole path"))
        with self._changing:
            self.settings = replace(self.settings, backup_folder=folder)
            station.backups.folder = folder or station.data / FOLDER
            return self._save({"backups.folder": text or None})

    def save_again(self, drop_bad_lines: bool) -> str | None:
        """A bad line may be what keeps play discreet, so the kind of play is written in its place."""
        with self._changing:
            why = self._save({"play": self.settings.play} if self.settings.play else {}, drop_bad_lines)
            if drop_bad_lines and not why:
                self._mended(": line ")
            return why

    def _mended(self, place: str) -> None:
        """Forgets what was found wrong at that place in the file when the table started."""
        left = tuple(line for line in self.settings.problems if not line.startswith(f"{self.settings.path}{place}"))
        self.settings = replace(self.settings, problems=left)

    def choose_deck(self, station: Station, path: Path, detector: "Detector") -> str | None:
        with self._changing:
            self.settings, self._reader = replace(self.settings, model=path), lambda: detector
            for view in ("sabot", "overhead"):
                if view in station.cameras:
                    station.change_camera(view, self.camera(view, getattr(self.settings, view)))
            return self._save({"cameras.model": str(path.absolute())})

    @property
    def cameras_changed(self) -> bool:
        """Since the start. The overhead camera may then be the sabot's under another name."""
        return (self.settings.sabot, self.settings.overhead) != self._first_sources

    def why_unseen(self, station: Station, view: View) -> Text | None:
        game = station.table.game
        if game.open or station.practice.is_on:
            return None
        if view == "sabot" or self.cameras_changed:
            return _NO_SABOT_PICTURE
        return None if game.cloth_is_clear else _NOT_DURING_A_COUP

    def look(self, station: Station, view: View) -> Look | None:
        """What the reader makes of the newest frame. None if that is stale, or may not be seen."""
        with self._looking:
            camera = station.cameras.get(view)
            if self.why_unseen(station, view) or not camera or (frame := camera.frame()) is None:
                return None
            from vision.read.advice import advise
            from vision.read.draw import annotate
            from vision.sources.photos import jpeg

            if view == "sabot":  # No one frame holds a whole card, so only a trial can judge this camera.
                found = Look(jpeg(frame, 960), [])
            else:
                cards = self._reader().read(frame)
                found = Look(jpeg(annotate(frame, cards), 960), advise(frame, cards))
            return None if self.why_unseen(station, view) else found

    def film(self, station: Station, view: View, seconds: float, path: Path) -> str:
        """Records the camera for as long as its picture may be seen. Gives the view as `watch` names it."""
        from vision.sources.film import film

        def check() -> None:
            if why := self.why_unseen(station, view):
                raise Refused(why)

        def frames() -> "Iterator[tuple[Image, float]]":
            for frame in camera.copies(seconds) if (camera := station.cameras.get(view)) else ():
                check()
                yield frame

        try:
            check()
            film(frames(), seen := "sabot" if view == "sabot" else "table", path)
        except VisionError:
            raise Refused(NOT_LIVE) from None
        return seen

    def camera(self, view: View, source: str | None) -> Callable[..., Any] | None:
        if source is None:
            return None
        reader = self._reader()
        from vision.sources.camera import OverheadCamera, SabotCamera

        given: dict[str, Any] = {"open_source": self._open_source, "controls": self.settings.controls(view)}
        kind: Callable[..., Any] = SabotCamera if view == "sabot" else OverheadCamera
        if self._cordless and cordless_view(source) == view:
            kind = self._cordless
        elif view == "sabot":
            given["data"] = self._data
        return partial(kind, source, reader=lambda: reader, **given)

    def _save(self, changes: Mapping[str, object], drop_bad_lines: bool = False) -> str | None:
        self._to_save |= changes
        if self.settings.path is None:
            return "there is no settings file"
        if not self.settings.path.exists():  # A new table keeps the language that it was started in.
            self._to_save.setdefault("language", self.settings.language)
        try:
            files.save(self.settings.path, self._to_save, drop_bad_lines=drop_bad_lines)
            self._to_save, self.unsaved = {}, None
        except Refused as refusal:
            self.unsaved = f"{self.settings.path}: {refusal}"
        return self.unsaved


def _lamp_address(typed: str) -> str:
    """A controller is known to its owner by the address of its own web page."""
    found = _WEB_ADDRESS.fullmatch(typed)
    return f"wled://{found['rest'].rstrip('/')}" if found else typed
