"""Live cameras. Each reads on threads of its own, says within two seconds when it fails, and keeps trying."""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, Literal, Protocol

import numpy as np

from vision.crops import Image
from vision.errors import VisionError
from vision.overhead.events import ClothEvent, Zones
from vision.overhead.watcher import OverheadWatcher
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher
from vision.sighting import Sighting
from vision.sources.frames import Event, Source, Watcher, safe_name
from vision.sources.photos import jpeg

State = Literal["starting", "live", "absent", "frozen", "covered", "slow", "ended"]

_STALE = 1.4
"""Seconds without a fresh, or a bright, picture before that is reported."""
_RTSP_REPEATS = 10.0
"""H.264 may rightly repeat a still picture exactly, until its next key frame."""
_RETRY = 1.0
LEAST_RATE = 10
"""Frames a second below which a quick pull could pass between two."""
_BLACK = 24
_BACKLOG = 30
_TROUBLE: dict[State, str] = {
    "absent": "the camera was lost; check its cable",
    "frozen": "the picture has stopped; check the camera",
    "covered": "the picture is black; uncover the lens or add light",
    "slow": f"fewer than {LEAST_RATE} frames a second; add light or lower the resolution",
    "ended": "the recording has ended",
}


@dataclass(frozen=True, slots=True)
class CameraHealth:
    source: str
    """Safe to show: a stream's password is left out."""
    state: State
    age: float | None
    """Seconds since the newest frame; None before the first."""
    problem: str | None
    """One line with the cause and the next step, when the state is not `live`."""


class Frames(Iterable[tuple[Image, float]], Protocol):
    is_recording: bool
    """A recording is played at its own pace, once, and no frame of it is dropped."""


class Camera(Generic[Event]):
    """Calls `on_event` for what its watcher sees and `on_health` at each change of state, from its own threads."""

    def __init__(
        self,
        source: str,
        on_event: Callable[[Event], None],
        on_health: Callable[[CameraHealth], None],
        watcher: Callable[[], Watcher[Event]],
        open_source: Callable[[str], Frames],
    ) -> None:
        self._source, self._name = source, safe_name(source)
        self._on_event, self._on_health, self._watcher, self._open = on_event, on_health, watcher, open_source
        self._newest: Image | None = None
        self._arrivals: deque[float] = deque(maxlen=round(LEAST_RATE * _STALE))
        self._changed_at = self._bright_at = 0.0
        self._paced = False
        self.dropped = 0
        self._status: tuple[State, str | None] = ("starting", None)
        self._changing = threading.RLock()
        self._stopping = threading.Event()
        # A stalled stream blocks the reading thread for seconds, so its age is watched from another.
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._run, self._watch_age)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(timeout=6)

    def health(self) -> CameraHealth:
        state, problem = self._status
        return CameraHealth(
            self._name, state, None if self._newest is None else time.monotonic() - self._changed_at, problem
        )

    def frame(self) -> Image | None:
        """The newest frame, or None when it is stale. A sabot camera's shows face-down cards."""
        return self._newest if self._status[0] in ("live", "slow", "covered") else None

    def picture(self) -> bytes | None:
        return None if (frame := self.frame()) is None else jpeg(frame)

    def _become(self, state: State, problem: str | None = None) -> None:
        with self._changing:
            if state != self._status[0] and not self._stopping.is_set():
                if state in _TROUBLE and not problem:
                    problem = f"{self._name}: {_TROUBLE[state]}. Meanwhile, enter cards by hand"
                self._status = state, problem
                self._on_health(self.health())

    def _diagnose(self) -> None:
        with self._changing:
            if not self._arrivals:
                return
            now, repeats = time.monotonic(), _RTSP_REPEATS if self._source.startswith("rtsp") else _STALE
            if now - self._arrivals[-1] > _STALE:
                self._become("frozen")
            elif now - self._bright_at > _STALE:
                self._become("covered")
            elif now - self._changed_at > repeats:
                self._become("frozen")
            else:
                # It must be clearly quick again before it is called well, or a camera on the line would flap.
                allowed = _STALE * (0.8 if self._status[0] == "slow" else 1)
                self._become("slow" if now - self._arrivals[0] > allowed and not self._paced else "live")

    def _watch_age(self) -> None:
        while not self._stopping.wait(0.15):
            self._diagnose()

    def _lose(self, state: State, problem: str | None = None) -> None:
        with self._changing:
            self._arrivals.clear()
            self._become(state, problem)

    def _run(self) -> None:
        watcher = None
        while not self._stopping.is_set():
            try:
                watcher = watcher or self._watcher()
                frames = self._open(self._source)
                self._paced = frames.is_recording
                self._play(self._in_time(frames) if frames.is_recording else self._as_they_come(frames), watcher)
                self._lose("ended" if frames.is_recording else "absent")
                if frames.is_recording:
                    return
            except VisionError as error:
                self._lose("absent", str(error))
            except Exception as error:
                # The game must go on. Only the kind of error is told: its text could describe a hidden card.
                watcher = None
                self._lose("absent", f"{self._name}: reading failed ({type(error).__name__}); enter cards by hand")
            self._stopping.wait(_RETRY)

    def _play(self, frames: Iterable[tuple[Image, float]], watcher: Watcher[Event]) -> None:
        try:
            for frame, stamp in frames:
                for event in watcher.feed(frame, stamp):
                    self._on_event(event)
        finally:
            for event in watcher.finish():
                self._on_event(event)

    def _arrived(self, frame: Image) -> float:
        now, first = time.monotonic(), not self._arrivals
        # A sensor never gives the same picture twice, but an unplugged camera's driver may.
        if first or self._paced or self._newest is None or not np.array_equal(frame[::8], self._newest[::8]):
            self._changed_at = now
        if first or frame[::16, ::16].max() > _BLACK:
            self._bright_at = now
        self._newest = frame
        self._arrivals.append(now)
        if first:
            self._diagnose()
        return now

    def _in_time(self, frames: Frames) -> Iterable[tuple[Image, float]]:
        started = time.monotonic()
        for frame, stamp in frames:
            if self._stopping.wait(max(0, started + stamp - time.monotonic())):
                return
            self._arrived(frame)
            yield frame, stamp

    def _as_they_come(self, frames: Frames) -> Iterable[tuple[Image, float]]:
        """Streams queue what is not read at once, so reading never waits for the watcher: old frames are dropped."""
        backlog: queue.Queue[tuple[Image, float] | Exception | None] = queue.Queue()
        unwanted = threading.Event()

        def read() -> None:
            try:
                for frame, _ in frames:
                    if self._stopping.is_set() or unwanted.is_set():
                        break
                    if backlog.qsize() >= _BACKLOG:
                        self.dropped += 1
                        with suppress(queue.Empty):
                            backlog.get_nowait()
                    backlog.put((frame, self._arrived(frame)))
            except Exception as error:
                backlog.put(error)
            backlog.put(None)

        threading.Thread(target=read, daemon=True).start()
        try:
            while (item := backlog.get()) is not None:
                if isinstance(item, Exception):
                    raise item
                yield item
        finally:
            unwanted.set()


class SabotCamera(Camera[Sighting]):
    def __init__(
        self,
        source: str,
        on_sighting: Callable[[Sighting], None],
        on_health: Callable[[CameraHealth], None],
        *,
        reader: Callable[[], Reader] = Reader,
        open_source: Callable[[str], Frames] = Source,
    ) -> None:
        super().__init__(source, on_sighting, on_health, lambda: SabotWatcher(reader()), open_source)


class OverheadCamera(Camera[ClothEvent]):
    def __init__(
        self,
        source: str,
        on_event: Callable[[ClothEvent], None],
        on_health: Callable[[CameraHealth], None],
        *,
        zones: Callable[[], Zones] = Zones,
        reader: Callable[[], Reader] = Reader,
        open_source: Callable[[str], Frames] = Source,
    ) -> None:
        super().__init__(source, on_event, on_health, lambda: OverheadWatcher(reader(), zones), open_source)
