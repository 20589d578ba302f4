"""A whole table with both cameras at their own pace, its journal and console, and a virtual board on a socket."""

import math
import socket
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Generic

from croupier.app import live_table
from croupier.bench.clips import SABOT_RATE
from croupier.bench.memory import peak_mb
from croupier.table import cues
from croupier.table.station import Options
from croupier.table.view import PublicView
from hardware.lamps import LampState
from hardware.virtual import VirtualBoard
from models.render.table import RATE
from vision.crops import Image
from vision.overhead.watcher import OverheadWatcher
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher
from vision.sources.camera import Camera, CameraHealth
from vision.sources.frames import Event, Source, Watcher


class _Looped:
    """A recording passed off as a camera, so that frames are dropped if the table falls behind."""

    is_recording = False

    def __init__(self, video: str, rate: float, start: float) -> None:
        self._video, self._rate, self._start = video, rate, start

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        frames = (frame for _ in count() for frame, _ in Source(self._video))
        for number, frame in enumerate(frames):
            due = self._start + number / self._rate
            time.sleep(max(0, due - time.monotonic()))
            yield frame, due


class _Stopwatch:
    """From the arrival of the frame that changed the lamps, to the board's having the bytes."""

    def __init__(self) -> None:
        self.delays: list[float] = []
        self.in_hand = threading.local()
        self._lamps = LampState()
        self._since: float | None = None

    def told(self, view: PublicView) -> None:
        if (lamps := cues.lamps(view)) != self._lamps:
            self._lamps, self._since = lamps, getattr(self.in_hand, "arrived", None)

    def be_the_board(self, listener: socket.socket) -> None:
        board = VirtualBoard()
        with suppress(OSError), listener.accept()[0] as link:
            while data := link.recv(4096):
                before, now = board.looks, time.monotonic()
                board.write(data)
                link.sendall(board.advance())
                if board.looks != before and self._since is not None:
                    self.delays.append(now - self._since)
                    self._since = None


class _Timed(Generic[Event]):
    def __init__(self, watcher: Watcher[Event], stopwatch: _Stopwatch) -> None:
        self._watcher, self._stopwatch, self.finish = watcher, stopwatch, watcher.finish

    def feed(self, frame: Image, time: float) -> list[Event]:
        self._stopwatch.in_hand.arrived = time
        return self._watcher.feed(frame, time)


def measure_live(sabot: str, overhead: str, seconds: float) -> dict[str, Any]:
    """Call it in a process of its own, since it reports that process's time and memory."""
    reader, stopwatch, cameras = Reader(), _Stopwatch(), list[Camera[Any]]()
    start = time.monotonic() + 2

    def camera(
        video: str,
        rate: float,
        watcher: Watcher[Event],
        tell: Callable[[Event], None],
        warn: Callable[[CameraHealth], None],
    ) -> Camera[Event]:
        made = Camera(video, tell, warn, lambda: _Timed(watcher, stopwatch), lambda _: _Looped(video, rate, start))
        cameras.append(made)
        return made

    with tempfile.TemporaryDirectory() as data, socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=stopwatch.be_the_board, args=(listener,), daemon=True).start()
        options = Options(
            Path(data),
            open_play=True,
            sabot=partial(camera, sabot, SABOT_RATE, SabotWatcher(reader)),
            overhead=partial(camera, overhead, RATE, OverheadWatcher(reader)),
            may_film=lambda: True,
            lights=(f"socket://127.0.0.1:{listener.getsockname()[1]}",),
        )
        with live_table(options, 0) as (station, _):
            station.table.listen(stopwatch.told)
            time.sleep(max(0, start - time.monotonic()))
            used = time.process_time()
            time.sleep(seconds)
            used, coups = time.process_time() - used, station.table.view().coup - 1
    delays = sorted(stopwatch.delays)
    return {
        "seconds": seconds,
        "coups": coups,
        "core_share": round(used / seconds, 3),
        "dropped_frames": sum(each.dropped for each in cameras),
        "peak_mb": peak_mb(),
        "lamp_changes": len(delays),
        "delay_p99_ms": round(1000 * delays[math.ceil(0.99 * len(delays)) - 1], 1) if delays else None,
    }
