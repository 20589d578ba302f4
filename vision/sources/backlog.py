"""Keeps a live source's frames while its watcher is busy."""

import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator

from vision.crops import Image

LONGEST_WAIT_S = 5.0
"""For a watcher that needs every frame. It is longer than the networks take to start on a small computer."""
_MOST_BYTES = 300_000_000
"""2.7 seconds of 640x480 at 120 a second."""
_TURN_S = 0.0005
"""The longest that Python lets one thread keep another waiting. Reading a frame takes several turns, and at the usual
5 ms each a busy watcher would hold the reading thread under 120 frames a second."""


class Backlog:
    """Reads on a thread of its own. A frame is dropped only when it has waited `seconds`, or memory is short."""

    def __init__(self, frames: Iterable[tuple[Image, float]], seconds: float) -> None:
        self._frames, self._seconds = frames, seconds
        self._waiting: deque[tuple[Image, float]] = deque()
        self._changed = threading.Condition()
        self._over = False
        self._error: Exception | None = None
        self.dropped = 0

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        sys.setswitchinterval(_TURN_S)
        reading = threading.Thread(target=self._read, daemon=True)
        reading.start()
        try:
            while item := self._next():
                yield item
        finally:
            self._over = True
            # The camera is free to be opened again only when that thread has let go of it.
            reading.join(timeout=1)
        if self._error:
            raise self._error

    def _next(self) -> tuple[Image, float] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._over)
            return self._waiting.popleft() if self._waiting else None

    def _read(self) -> None:
        try:
            for frame, time in self._frames:
                if self._over:
                    break
                self._keep(frame, time)
        except Exception as error:
            self._error = error
        with self._changed:
            self._over = True
            self._changed.notify()

    def _keep(self, frame: Image, time: float) -> None:
        with self._changed:
            waiting = self._waiting
            while waiting and (time - waiting[0][1] > self._seconds or len(waiting) * frame.nbytes > _MOST_BYTES):
                waiting.popleft()
                self.dropped += 1
            waiting.append((frame, time))
            self._changed.notify()
