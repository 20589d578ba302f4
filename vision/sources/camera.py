"""Live cameras. Each reads on threads of its own, says within two seconds when it fails, and keeps trying."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, Full, Queue
from typing import Any, Generic, Protocol

from vision.crops import Image
from vision.errors import VisionError
from vision.overhead.events import Scene
from vision.overhead.watcher import LEAST_RATE as LEAST_OVERHEAD_RATE
from vision.overhead.watcher import OverheadWatcher
from vision.read.detector import Detector
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher
from vision.sighting import Sighting
from vision.sources.address import safe_name
from vision.sources.backlog import LONGEST_WAIT_S, Backlog
from vision.sources.controls import AS_IT_IS, OVERHEAD, SABOT, Controls
from vision.sources.frames import Event, Source, Watcher
from vision.sources.health import LEAST_RATE, LOSING, MOVED, STALE_S, TROUBLE, Pulse, State
from vision.sources.health import CameraHealth as CameraHealth
from vision.sources.photos import jpeg
from vision.sources.systems import ask_permission
from vision.sources.window_file import WindowFile

_RTSP_REPEATS_S = 10.0
"""H.264 may rightly repeat a still picture exactly, until its next key frame."""
_RETRY_S = 1.0
_CHECK_S = 0.15
_MOST_COPIES = 60
_LOSS_SHOWN_S = 60.0
"""How long lost frames or a knock stay in the warnings, and so the least time between two such lines."""


class Frames(Iterable[tuple[Image, float]], Protocol):
    """Each frame with the time at which it was taken, in seconds from about the first."""

    is_recording: bool
    """A recording is played at its own pace, once, and no frame of it is dropped."""


class Camera(Generic[Event]):
    """Calls `on_event` for what its watcher sees and `on_health` at each change of health, from its own threads."""

    backlog_s = 1.0
    """How far the watcher may fall behind before the oldest frames are dropped."""
    needs_every_frame = False
    least_rate = LEAST_RATE
    troubles = TROUBLE

    def __init__(
        self,
        source: str,
        on_event: Callable[[Event], None],
        on_health: Callable[[CameraHealth], None],
        watcher: Callable[[], Watcher[Event]],
        open_source: Callable[[str], Frames] | None = None,
        controls: Controls = AS_IT_IS,
    ) -> None:
        self._source, self._name = source, safe_name(source)
        self._on_event, self._on_health, self._watcher = on_event, on_health, watcher
        self._open = open_source or (lambda _: Source(source, controls, self._slow_to_open))
        self._pulse: Pulse | None = None
        self._copies: set[Queue[tuple[Image, float]]] = set()
        self._borrower: tuple[Watcher[Any], Callable[[Any], None]] | None = None
        self._feeding = threading.Lock()
        self._connected = False
        self.dropped = 0
        self._dropped_at = self._last_time = -math.inf
        self._refusal: str | None = None
        self._status: tuple[State, str | None, tuple[str, ...]] = ("starting", None, ())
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
        state, problem, warnings = self._status
        age = self._pulse.age(state, time.monotonic()) if self._pulse else None
        return CameraHealth(self._name, state, age, problem, self.dropped, warnings)

    def frame(self) -> Image | None:
        """The newest frame, or None when it is stale. A sabot camera's shows face-down cards."""
        return self._pulse.newest if self._pulse and self._status[0] in ("live", "slow", "covered") else None

    def copies(self, seconds: float) -> Iterator[tuple[Image, float]]:
        """The next seconds' frames, as the watcher gets them. It ends if they stop."""
        waiting: Queue[tuple[Image, float]] = Queue(_MOST_COPIES)
        self._copies.add(waiting)
        end = time.monotonic() + seconds
        try:
            with suppress(Empty):
                while time.monotonic() < end:
                    yield waiting.get(timeout=STALE_S)
        finally:
            self._copies.remove(waiting)

    @contextmanager
    def lent(self, watcher: Watcher[Any], on_event: Callable[[Any], None]) -> Iterator[None]:
        """Meanwhile its frames go to that watcher instead of its own."""
        self._borrower = watcher, on_event
        try:
            yield
        finally:
            self._borrower = None
            with self._feeding:
                for event in watcher.finish():
                    on_event(event)

    def picture(self) -> bytes | None:
        return None if (frame := self.frame()) is None else jpeg(frame)

    def _become(self, state: State, problem: str | None = None) -> None:
        if state in TROUBLE and not problem:
            problem = f"{self._name}: {self.troubles[state]}. Meanwhile, enter cards by hand"
        with self._changing:
            status = state, problem, self._warnings()
            if status != self._status and not self._stopping.is_set():
                self._status = status
                self._on_health(self.health())

    def _warnings(self) -> tuple[str, ...]:
        losing = self.needs_every_frame and time.monotonic() - self._dropped_at < _LOSS_SHOWN_S
        lines = self._refusal, f"{self._name}: {LOSING}" if losing else None
        return tuple(line for line in lines if line and self._connected)

    def _slow_to_open(self, line: str) -> None:
        with self._changing:
            if self._status[0] == "starting":
                self._become("starting", line)

    def _diagnose(self) -> None:
        with self._changing:
            if self._pulse and self._connected:
                self._become(self._pulse.diagnose(self._status[0], time.monotonic()))

    def _watch_age(self) -> None:
        while not self._stopping.wait(_CHECK_S):
            self._diagnose()

    def _lose(self, state: State, problem: str | None = None) -> None:
        with self._changing:
            self._connected = False
            self._become(state, problem)

    def _run(self) -> None:
        watcher = None
        ask_permission(self._source)
        while not self._stopping.is_set():
            try:
                watcher = watcher or self._watcher()
                frames = self._open(self._source)
                self._refusal = frames.refusal if isinstance(frames, Source) else None
                self._play(self._arriving(frames) if frames.is_recording else self._as_they_come(frames), watcher)
                self._lose("ended" if frames.is_recording else "absent")
                if frames.is_recording:
                    return
            except VisionError as error:
                self._lose("absent", str(error))
            except Exception as error:
                # The game must go on. Only the kind of error is told: its text could describe a hidden card.
                watcher = None
                self._lose("absent", f"{self._name}: reading failed ({type(error).__name__}); enter cards by hand")
            self._stopping.wait(_RETRY_S)

    def _play(self, frames: Iterable[tuple[Image, float]], watcher: Watcher[Event]) -> None:
        try:
            for number, (frame, stamp) in enumerate(frames):
                if number == 0:
                    # The table hears that the camera is back before it hears of any card.
                    self._diagnose()
                for copies in self._copies.copy():
                    with suppress(Full):
                        copies.put_nowait((frame, stamp))
                with self._feeding:
                    fed, on_event = self._borrower or (watcher, self._on_event)
                    for event in fed.feed(frame, stamp):
                        on_event(event)
        finally:
            for event in watcher.finish():
                self._on_event(event)

    def _arriving(self, frames: Frames) -> Iterator[tuple[Image, float]]:
        """Takes the camera's pulse. Live frames' times start from the monotonic clock, and never go back."""
        pulse, origin = None, time.monotonic()
        for frame, stamp in frames:
            early = origin + stamp - time.monotonic() if frames.is_recording else 0
            if self._stopping.wait(max(0, early)):
                return
            now = time.monotonic()
            if pulse:
                pulse.beat(frame, now)
            else:
                origin = max(now, self._last_time + _RETRY_S) - stamp
                repeats = _RTSP_REPEATS_S if self._source.startswith("rtsp") else STALE_S
                pulse = Pulse(
                    frame, now, may_repeat_s=repeats, least_rate=self.least_rate, is_recording=frames.is_recording
                )
                self._pulse, self._connected = pulse, True
            self._last_time = origin + stamp
            yield frame, stamp if frames.is_recording else self._last_time

    def _as_they_come(self, frames: Frames) -> Iterator[tuple[Image, float]]:
        backlog, earlier = Backlog(self._arriving(frames), self.backlog_s), self.dropped
        for item in backlog:
            if self._stopping.is_set():
                return
            if (
                dropped := earlier + backlog.dropped + (frames.lost if isinstance(frames, Source) else 0)
            ) > self.dropped:
                self.dropped, self._dropped_at = dropped, time.monotonic()
            yield item


class SabotCamera(Camera[Sighting]):
    # Its watcher measures a card's travel from each frame to the next, so it is better late than short of one.
    backlog_s = LONGEST_WAIT_S
    needs_every_frame = True

    def __init__(
        self,
        source: str,
        on_sighting: Callable[[Sighting], None],
        on_health: Callable[[CameraHealth], None],
        *,
        reader: Callable[[], Detector] = Reader,
        open_source: Callable[[str], Frames] | None = None,
        controls: Controls = SABOT,
        data: Path | None = None,
    ) -> None:
        """`data` is the folder in which its window is kept."""
        kept = WindowFile(data, safe_name(source)) if data else None
        self._moved_at = -math.inf

        def watcher() -> SabotWatcher:
            known, on_fit = (kept.load(), kept.save) if kept else (None, None)
            return SabotWatcher(reader(), known=known, on_fit=on_fit, on_move=self._was_moved)

        super().__init__(source, on_sighting, on_health, watcher, open_source, controls)

    def _was_moved(self) -> None:
        self._moved_at = time.monotonic()

    def _warnings(self) -> tuple[str, ...]:
        was_moved = self._connected and time.monotonic() - self._moved_at < _LOSS_SHOWN_S
        return (*super()._warnings(), *[f"{self._name}: {MOVED}"] * was_moved)


class OverheadCamera(Camera[Scene]):
    least_rate = LEAST_OVERHEAD_RATE

    def __init__(
        self,
        source: str,
        on_event: Callable[[Scene], None],
        on_health: Callable[[CameraHealth], None],
        *,
        reader: Callable[[], Detector] = Reader,
        open_source: Callable[[str], Frames] | None = None,
        controls: Controls = OVERHEAD,
    ) -> None:
        super().__init__(source, on_event, on_health, lambda: OverheadWatcher(reader()), open_source, controls)
