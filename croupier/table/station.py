"""A table with its cameras and its lights, and what passes between them. `app.open_station` starts one."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from croupier.config.zones import Zones
from croupier.game.house import STANDARD, House
from croupier.game.text import Language, Refused, Text, detailed
from croupier.record.backup import BackupPlan, Backups
from croupier.record.pictures import Keeping, Pictures
from croupier.table import cues
from croupier.table.inputs.intake import Inputs
from croupier.table.inputs.relay import Relayed
from hardware.lamps import Press
from hardware.lights import Lights, OutputHealth
from hardware.settings import LampSettings
from vision.errors import VisionError
from vision.overhead.events import Scene
from vision.sighting import Sighting

if TYPE_CHECKING:
    from vision.crops import Image
    from vision.sources.camera import CameraHealth

_WATCH_S = 0.5
_CLOCK_SLACK_S = 0.5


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
        """Shuts out the one that has come so far. Raises OSError."""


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
    lights: tuple[str, ...] = ()
    lamp_settings: LampSettings = field(default_factory=LampSettings)
    warn: Callable[[str], object] = lambda line: None
    """Takes one line about a camera, a board or the disk. It must not block."""
    keeping: Keeping = field(default_factory=Keeping)
    backups: BackupPlan = field(default_factory=BackupPlan)


class Station:
    def __init__(self, inputs: Inputs, options: Options, pictures: Pictures | None = None) -> None:
        self.inputs, self.table = inputs, inputs.table
        self.data, self.pictures, self._warn = options.data, pictures, options.warn
        self.backups = Backups(options.data, options.backups, options.warn)
        self.lights = Lights(options.lights, options.lamp_settings, self.pressed, self._lights_changed)
        self.cameras: dict[str, Camera] = {}
        self._told: dict[str, CameraHealth] = {}
        for name, factory in (("sabot", options.sabot), ("overhead", options.overhead)):
            if factory:
                self.cameras[name] = self._camera(name, factory)
        self.table.listen(lambda view: self.lights.show(cues.lamps(view)))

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
            for view, now in ((view, camera.health()) for view, camera in self.cameras.items())
        ]
        journal = self.inputs.health() | {"backup": self.backups.problem}
        return {"cameras": cameras, "lights": self.lights.health(), "journal": journal}

    def watch_journal(self, stopping: threading.Event) -> None:
        """Stores the cards that were held up, and reports each change in the journal's health once."""
        told = None
        while True:
            self.table.look_after_journal()
            self.inputs.retry()
            if self.pictures:
                self.pictures.prune()
            if (problem := self.inputs.health()["problem"]) != told:
                self._warn(problem or "The journal can be written again.")
                told = problem
            if stopping.wait(_WATCH_S):
                return

    def _camera(self, view: str, factory: CameraFactory | OverheadFactory) -> Camera:
        self._told.pop(view, None)
        return factory(partial(self._seen, view), partial(self._camera_changed, view))

    def _seen(self, view: str, event: Any) -> Any:
        if isinstance(event, Relayed):
            return self.inputs.relay.receive(event)
        return self.inputs.sighted(event) if view == "sabot" else self.inputs.saw(event)

    def _camera_changed(self, view: str, health: "CameraHealth") -> None:
        before, self._told[view] = self._told.get(view), health
        for line in health.warnings:
            if not before or line not in before.warnings:
                self._warn(line)
        if before and (before.state, before.problem) == (health.state, health.problem):
            return
        text = health.problem or f"{health.source}: {health.state}"
        self.inputs.camera_changed(view, text, health.state, failing=health.problem is not None)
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
