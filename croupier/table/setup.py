"""Set-up while the table runs: sources, zones and the kind of play; and who may see a camera's live picture."""

import re
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from croupier.config import files
from croupier.config.schema import short_text
from croupier.config.settings import Settings, check_source
from croupier.config.zones import Zones, check_zone, check_zones
from croupier.game.text import Refused, Text
from croupier.record.backup import BackupPlan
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
        self._changing, self._looking = threading.Lock(), threading.Lock()

    def options(self, data: Path, warn: Callable[[str], object] = lambda line: None) -> Options:
        now, self._data = self.settings, data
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
            if view == "overhead" and source and not (game.open or game.between_shoes):
                # What that camera sees becomes public.
                raise Refused(Text("the overhead camera cannot be changed during a discreet shoe. Wait for its end"))
            camera = self.camera(view, source)
            if view == "sabot" and source and not before.play:
                station.table.set_play(False)
            self.settings = replace(before, sabot=source) if view == "sabot" else replace(before, overhead=source)
            station.change_camera(view, camera)
            return self._save({f"cameras.{view}": source})

    def choose_zones(self, station: Station, player: object, banker: object) -> str | None:
        zones = check_zones(Zones(check_zone(player), check_zone(banker)))
        with self._changing:
            station.inputs.overhead.zones, station.inputs.overhead.doubts_zones = zones, False
            return self._save_zones(zones)

    def _keep_zones(self, warn: Callable[[str], object], zones: Zones) -> None:
        with self._changing:
            if zones != self.settings.zones and (why := self._save_zones(zones)):
                warn(f"The zones followed the overhead camera, but hold only until the table stops: {why}")

    def _save_zones(self, zones: Zones) -> str | None:
        self.settings = replace(self.settings, player_zone=zones.player, banker_zone=zones.banker)
        return self._save({"zones.player": [*map(list, zones.player)], "zones.banker": [*map(list, zones.banker)]})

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
            station.table.set_play(play == "open")
            self.settings = replace(self.settings, play=play)
            return self._save({"play": play})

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

    def _save(self, changes: dict[str, object]) -> str | None:
        if self.settings.path is None:
            return "there is no settings file"
        try:
            files.save(self.settings.path, changes)
        except Refused as refusal:
            return f"{self.settings.path}: {refusal}"
        return None


def _lamp_address(typed: str) -> str:
    """A controller is known to its owner by the address of its own web page."""
    found = _WEB_ADDRESS.fullmatch(typed)
    return f"wled://{found['rest'].rstrip('/')}" if found else typed
