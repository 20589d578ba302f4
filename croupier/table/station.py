"""A table with its camera and its lights."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from croupier.game.house import STANDARD, House
from croupier.game.text import Language, Refused
from croupier.table import cues
from croupier.table.journal import Journal
from croupier.table.table import Table
from hardware.lamps import Press
from hardware.lights import Lights, LinkHealth
from hardware.settings import Settings
from vision.errors import VisionError
from vision.overhead.events import ClothEvent
from vision.sighting import Sighting

if TYPE_CHECKING:
    from vision.camera import CameraHealth

_WATCH_S = 0.5
_CLOCK_SLACK_S = 0.5


class Camera(Protocol):
    def start(self) -> None: ...
    def stop(self) -> None: ...
    def health(self) -> "CameraHealth": ...
    def picture(self) -> bytes | None: ...


CameraFactory = Callable[[Callable[[Sighting], None], Callable[["CameraHealth"], None]], Camera]
"""Makes a camera from its two callbacks, as `partial(SabotCamera, source)` does."""
OverheadFactory = Callable[[Callable[[ClothEvent], None], Callable[["CameraHealth"], None]], Camera]


@dataclass(frozen=True)
class Options:
    data: Path
    open_play: bool
    house: House = STANDARD
    language: Language = "en"
    sabot: CameraFactory | None = None
    overhead: OverheadFactory | None = None
    lights: tuple[str, ...] = ()
    lamp_settings: Settings = field(default_factory=Settings)
    warn: Callable[[str], object] = lambda line: None
    """Takes one line about a camera, a board or the disk. It must not block."""


class Station:
    def __init__(self, table: Table, options: Options) -> None:
        self.table, self._warn = table, options.warn
        self.lights = Lights(options.lights, options.lamp_settings, self.pressed, self._lights_changed)
        self.cameras: dict[str, Camera] = {}
        if options.sabot:
            self.cameras["sabot"] = options.sabot(table.sighted, partial(self._camera_changed, "sabot"))
        if options.overhead:
            self.cameras["overhead"] = options.overhead(table.saw, partial(self._camera_changed, "overhead"))
        table.listen(lambda view: self.lights.show(cues.lamps(view)))

    def health(self) -> dict[str, Any]:
        """Clock readings stand under `time` and names under `id`, so that two runs can be compared without them."""
        cameras = [
            {"view": view, "id": now.source, "state": now.state, "problem": now.problem, "age": {"time": now.age}}
            for view, now in ((view, camera.health()) for view, camera in self.cameras.items())
        ]
        return {"cameras": cameras, "lights": self.lights.health(), "journal": self.table.health()}

    def watch_journal(self, stopping: threading.Event) -> None:
        """Stores the cards that were held up, and reports each change in the journal's health once."""
        told = None
        while True:
            self.table.retry()
            if (problem := self.table.health()["problem"]) != told:
                self._warn(problem or "The journal can be written again.")
                told = problem
            if stopping.wait(_WATCH_S):
                return

    def _camera_changed(self, view: str, health: "CameraHealth") -> None:
        """The note is stored against the coup in hand, which marks it for review."""
        self.table.note(health.problem or f"{health.source}: {health.state}", view)
        if view == "overhead":
            self.table.overhead_changed()
        if health.problem:
            self._warn(health.problem)

    def _lights_changed(self, health: LinkHealth) -> None:
        self.table.note(str(health), "lights")
        self._warn(str(health))

    def pressed(self, press: Press) -> None:
        """A JournalError is left to the board's link, which keeps the press and brings it again."""
        id, entry = f"button:{press.id}", cues.BUTTONS[press.button]
        try:
            # A press that the board kept through an outage must not turn up cards that it was never meant for.
            if why := self.table.overtaken(entry, press.age - _CLOCK_SLACK_S):
                raise Refused(why)
            self.table.submit(entry, "button", id=id)
        except Refused as refusal:
            line = f"The {press.button} button did nothing: {refusal}"
            self.table.note(line, "button", id)
            self._warn(line)


@contextmanager
def open_station(options: Options) -> Iterator[Station]:
    """Raises JournalError if the record cannot be kept. An absent camera or board only warns."""
    with ExitStack() as stack:
        journal = stack.enter_context(Journal(options.data, write=True))
        model = _model_version() if options.sabot or options.overhead else None
        table = Table(journal, options.house, open_play=options.open_play, language=options.language, model=model)
        station = Station(table, options)
        stopping = threading.Event()
        watcher = threading.Thread(target=station.watch_journal, args=(stopping,), name="journal", daemon=True)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(stopping.set)
        station.lights.start()
        stack.callback(station.lights.stop)
        for camera in station.cameras.values():
            camera.start()
            stack.callback(camera.stop)
        yield station


def _model_version() -> str | None:
    from vision.weights import version

    try:
        return version()
    except VisionError:
        return None  # The camera will say so itself.
