"""A table with its cameras and its lights, and what passes between them. `app.open_station` starts one."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from croupier.config.zones import Zones
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Language, Refused, Text, detailed
from croupier.record.backup import BackupPlan, Backups
from croupier.record.pictures import Keeping, Pictures
from croupier.table import cues
from croupier.table.clips import Clips
from croupier.table.inputs.intake import Inputs
from croupier.table.inputs.relay import Relayed
from croupier.table.oversight import SUPERVISOR
from croupier.table.practice import Practice
from hardware.lamps import Lamp, LampState, Meaning, Press
from hardware.lights import AUTO, Lights
from hardware.output import OutputHealth
from hardware.settings import LampSettings
from vision.errors import VisionError
from vision.overhead.events import Scene
from vision.sighting import Sighting

if TYPE_CHECKING:
    from vision.crops import Image
    from vision.sources.camera import CameraHealth

_WATCH_S = 0.5
_CLOCK_SLACK_S = 0.5
_TRIED_S = 3.0
"""How long a lamp that is tried stays lit."""
_SETTLING_S = 8.0
"""The longest wait to see whether a camera or a board that was just chosen works."""


class Camera(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...
    def health(self) -> "CameraHealth": ...
    def picture(self) -> bytes | None: ...
    def frame(self) -> "Image | None": ...
    def copies(self, seconds: float) -> "Iterator[tuple[Image, float]]": ...


class Invitation(NamedTuple):
    addresses: tuple[str, ...]
    """The likeliest first. A phone's hold its pass."""
    code: str | None = None
    """What a sabot is paired with."""


@runtime_checkable
class Cordless(Protocol):
    """A camera that comes to the table by itself."""

    def invitation(self) -> Invitation | None: ...
    def invite_another(self) -> None:
        """Shuts out the one that has come so far. Raises OSError or Refused."""


CameraFactory = Callable[[Callable[[Sighting], None], Callable[["CameraHealth"], None]], Camera]
"""Makes a camera from its two callbacks, as `partial(SabotCamera, source)` does."""
OverheadFactory = Callable[[Callable[[Scene], None], Callable[["CameraHealth"], None]], Camera]


@dataclass(frozen=True)
class Options:
    data: Path
    open_play: bool | None
    """None if nobody chose: it is then open, unless the record was left in discreet play."""
    house: House = STANDARD
    language: Language = "en"
    sabot: CameraFactory | None = None
    overhead: OverheadFactory | None = None
    zones: Zones = field(default_factory=Zones)
    keep_zones: Callable[[Zones], object] = lambda zones: None
    """Saves zones that have followed the camera."""
    lights: tuple[str, ...] = ()
    lamp_settings: LampSettings = field(default_factory=LampSettings)
    warn: Callable[[str], object] = lambda line: None
    """Takes one line about a camera, a board or the disk. It must not block."""
    keeping: Keeping = field(default_factory=Keeping)
    backups: BackupPlan = field(default_factory=BackupPlan)
    may_film: Callable[[], bool] = lambda: False
    """Whether clips are made from the overhead camera."""


class Station:
    def __init__(self, inputs: Inputs, options: Options, pictures: Pictures) -> None:
        self.inputs, self.table = inputs, inputs.table
        self.data, self.pictures, self._warn = options.data, pictures, options.warn
        self.backups = Backups(options.data, options.backups, options.warn)
        self.practice, self._lamp_settings = Practice(self.table), options.lamp_settings
        inputs.before_closing, inputs.on_closing = self.backups.expect, self.backups.request
        self.lights = Lights(options.lights, self._lamp_settings, self.pressed, self._lights_changed)
        self._zones, self._keep_zones, self._troubles = options.zones, options.keep_zones, list[str]()
        self._may_film, self.clips = options.may_film, Clips(self.table, pictures, self._to_film, options.warn)
        self.cameras: dict[str, Camera] = {}
        self._told: dict[str, CameraHealth] = {}
        for name, factory in (("sabot", options.sabot), ("overhead", options.overhead)):
            if factory:
                self.cameras[name] = self._camera(name, factory)
        self.table.listen(lambda view: self.lights.show(cues.lamps(view)))
        if not isinstance(self.cameras.get("sabot"), Cordless):
            inputs.relay.end()

    def change_camera(self, view: str, factory: CameraFactory | OverheadFactory | None) -> None:
        # Other threads read `cameras`, so it is replaced and never changed.
        old, self.cameras = self.cameras.get(view), {v: camera for v, camera in self.cameras.items() if v != view}
        if old:
            old.stop()
        if view == "sabot":
            self.inputs.relay.end()
        self.inputs.camera_changed(
            view, "the source was changed" if factory else "the camera was removed", "changed", False
        )
        if factory:
            self.cameras = self.cameras | {view: self._camera(view, factory)}
            self.cameras[view].start()
            self.table.set_play(self.table.game.open, model_version())

    def change_lights(self, ports: tuple[str, ...]) -> None:
        self.lights.stop()
        self.lights = Lights(ports, self._lamp_settings, self.pressed, self._lights_changed)
        self._show_the_game()
        self.lights.start()

    def try_lamp(self, lamp: Lamp) -> None:
        """Lights it alone, steadily, for a moment. Raises Refused during a coup, when it would be an instruction."""
        if not self.table.game.cloth_is_clear:
            raise Refused(Text("a lamp is tried only between coups"))
        self.lights.show(LampState(**{lamp.value: Meaning.STANDS}))
        restoring = threading.Timer(_TRIED_S, self._show_the_game)
        restoring.daemon = True
        restoring.start()

    def end_shoe(self) -> None:
        """As if the stop card had come. Raises Refused."""
        if self.table.game.shoe.last_coup is None:
            self.inputs.submit("stop", SUPERVISOR)
        self.practice.ended_shoe_at = self.table.game.next_id, self.table.game.shoe

    def trouble(self, part: str) -> Text | None:
        """Waits until a camera, or the `lights`, either work or are known not to."""
        deadline = time.monotonic() + _SETTLING_S
        while True:
            if part == "lights":
                boards = [board for board in self.lights.health()["boards"] if board["status"] != "connected"]
                problem = "; ".join(f"{board['id']}: {board['detail']}" for board in boards)
                is_starting = any(board["status"] == "waiting" or board["id"] == AUTO for board in boards)
            elif camera := self.cameras.get(part):
                health = camera.health()
                is_starting = health.state == "starting"
                problem = health.problem or ("no picture has come yet" if is_starting else "")
            else:
                return None
            if not is_starting or time.monotonic() > deadline:
                return detailed(problem, Text("see its state on this page")) if problem else None
            time.sleep(0.1)

    def invitation(self, view: str) -> Invitation | None:
        return camera.invitation() if isinstance(camera := self.cameras.get(view), Cordless) else None

    def stop_cameras(self) -> None:
        for camera in self.cameras.values():
            camera.stop()

    def health(self) -> dict[str, Any]:
        """Clock readings stand under `time` and names under `id`, so that two runs can be compared without them."""
        cameras = [
            {"view": view, "id": now.source, "state": now.state, "problem": now.problem, "age": {"time": now.age}}
            | {"dropped": now.dropped, "warnings": list(now.warnings)}
            | {"sees_nothing": view == "overhead" and now.state == "live" and self.inputs.overhead.sees_nothing}
            | {"moving": view == "overhead" and now.state == "live" and self.inputs.overhead.is_moving}
            | {"zones_in_doubt": view == "overhead" and self.inputs.overhead.doubts_zones}
            for view, now in ((view, camera.health()) for view, camera in self.cameras.items())
        ]
        journal = self.inputs.health() | {"backup": self.backups.problem}
        setup = {"setup": True} if self.practice.is_on else {}
        return {"cameras": cameras, "lights": self.lights.health(), "journal": journal} | setup

    def watch_journal(self, stopping: threading.Event) -> None:
        """Stores the cards that were held up and the clips, and reports each change in the journal's health once."""
        told = None
        self.backups.catch_up()
        with self.clips.running():
            while True:
                self.table.look_after_journal()
                self.inputs.retry()
                self.practice.note_its_end()
                self._look_after_the_overhead()
                self.pictures.prune()
                if (problem := self.inputs.health()["problem"]) != told:
                    self._warn(problem or "The journal can be written again.")
                    told = problem
                if stopping.wait(_WATCH_S):
                    return

    def _to_film(self) -> "Image | None":
        camera = self.cameras.get("overhead")
        return camera.frame() if camera and self.pictures.keeping.days and self._may_film() else None

    def _look_after_the_overhead(self) -> None:
        overhead = self.inputs.overhead
        before, self._troubles = self._troubles, overhead.troubles
        for line in (line for line in self._troubles if line not in before):
            self._warn(line)
        if overhead.zones != self._zones and not self._troubles:
            self._zones = overhead.zones
            self._keep_zones(self._zones)

    def _camera(self, view: str, factory: CameraFactory | OverheadFactory) -> Camera:
        self._told.pop(view, None)
        return factory(partial(self._seen, view), partial(self._camera_changed, view))

    def _seen(self, view: str, event: Any) -> Any:
        if isinstance(event, Relayed):
            return self._relayed(event)
        if not self.practice.is_on:
            return self.inputs.sighted(event) if view == "sabot" else self.inputs.saw(event)
        self.practice.saw(view, event)
        if isinstance(event, Scene):
            with self.table.lock:
                self.inputs.overhead.pass_over(event)
        return None

    def _relayed(self, news: Relayed) -> bool:
        """A card belongs to the time when it was drawn. If that is not known, it was since the last news."""
        relay = self.inputs.relay
        with self.table.lock:
            if math.isfinite(news.time):
                is_a_test = self.practice.was_on(news.time, news.time)
            else:
                is_idle = self.table.game.cloth_is_clear and not self.table.held
                is_a_test = is_idle and self.practice.was_on(relay.reached, math.inf)
            if is_a_test and news.sighting:
                self.practice.saw("sabot", news.sighting)
            return relay.receive(news._replace(sighting=None) if is_a_test else news)

    def _show_the_game(self) -> None:
        with self.table.lock:
            self.lights.show(cues.lamps(self.table.view()))

    def _camera_changed(self, view: str, health: "CameraHealth") -> None:
        before, self._told[view] = self._told.get(view), health
        for line in health.warnings:
            if not before or line not in before.warnings:
                self._warn(line)
        if before and (before.state, before.problem) == (health.state, health.problem):
            return
        text = health.problem or f"{health.source}: {health.state}"
        cordless = isinstance(self.cameras.get(view), Cordless)
        self.inputs.camera_changed(view, text, health.state, failing=health.problem is not None, catches_up=cordless)
        if health.problem:
            self._warn(health.problem)

    def _lights_changed(self, health: OutputHealth) -> None:
        state = Text("connected") if health.ok else Text("not connected")
        summary = Text("Lights on {port}: {state}", port=health.port, state=state)
        self.table.note(detailed(str(health), summary), "lights")
        self._warn(str(health))

    def pressed(self, press: Press) -> None:
        """A JournalError is left to the board's link, which keeps the press and brings it again."""
        id, entry = f"button:{press.id}", cues.BUTTONS[press.button]
        try:
            self.inputs.submit(entry, "button", id=id, age=press.age - _CLOCK_SLACK_S)
        except Refused as refusal:
            line = Text("The {button} button did nothing:", button=press.button)
            line += refusal.text
            self.table.note(line, "button", id)
            self._warn(line.en)


def model_version() -> str | None:
    from vision.read.weights import version

    try:
        return version()
    except VisionError:
        return None  # The camera will say so itself.
