"""The table of a soak, in a process that can be killed. Its real cameras take each frame from a pipe and answer when
they have dealt with it, so that the film runs as fast as the table can follow.
"""

import signal
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from croupier.app import live_table
from croupier.table.station import Options
from vision import sources
from vision.errors import VisionError
from vision.overhead.watcher import OverheadWatcher
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher
from vision.sources.camera import Camera


class Piped:
    """Both the source and the watcher of one camera. A message is the film's time, its rate and the shape of the
    frames that follow; or None, for a pulled cable."""

    is_recording = True

    def __init__(self, pipe, watcher):
        self._pipe, self._watcher, self.finish = pipe, watcher, watcher.finish
        self._time, self._told = 0, False

    def __iter__(self):
        self._pipe.send("open")
        while message := self._pipe.recv():
            start, rate, shape = message
            delays = []
            for number, frame in enumerate(np.frombuffer(self._pipe.recv_bytes(), np.uint8).reshape(shape)):
                self._time, started = start + number / rate, time.thread_time()
                yield frame, 0
                delays += [time.thread_time() - started] * self._told
            self._pipe.send(delays)
        raise VisionError("the camera was unplugged")

    def feed(self, frame, _):
        events = self._watcher.feed(frame, self._time)
        self._told = bool(events)
        return events


def run(data, house, port, board, sabot, overhead):
    def camera(piped, on_event, on_health):
        return Camera("film", on_event, on_health, lambda: piped, lambda _: piped)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the soak, which then kills this.
    cv2.setNumThreads(1)
    # The film waits for the table, and on a busy machine that must not pass for a frozen camera.
    sources.health.STALE_S = sources.camera.STALE_S = 600
    reader = Reader()
    options = Options(
        Path(data),
        open_play=False,
        house=house,
        sabot=partial(camera, Piped(sabot, SabotWatcher(reader))),
        overhead=partial(camera, Piped(overhead, OverheadWatcher(reader))),
        lights=(board,),
    )
    with live_table(options, port):
        time.sleep(24 * 3600)
