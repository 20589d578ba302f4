"""A terminal that can never hold up the table."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Full, Queue
from typing import NoReturn, TextIO


class Printer:
    """Writes lines from a thread of its own, and drops them if nobody is reading. The journal has everything."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._lines: Queue[str | None] = Queue(1000)
        self._thread = threading.Thread(target=self._write, name="printer", daemon=True)
        self._thread.start()

    def say(self, line: str | None) -> None:
        with suppress(Full):
            self._lines.put_nowait(line)

    def close(self) -> None:
        self.say(None)
        self._thread.join(1)

    def _write(self) -> None:
        # Straight to the descriptor: a thread stuck inside Python's buffered stream would block the exit.
        while self._stream and (line := self._lines.get()) is not None:
            data = (line + os.linesep).encode(self._stream.encoding, "backslashreplace")
            with suppress(OSError):
                while data:
                    data = data[os.write(self._stream.fileno(), data) :]


def stop_like_ctrl_c() -> None:
    """A service manager's request to stop then closes everything in good order."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@contextmanager
def ctrl_c_asks() -> Iterator[threading.Event]:
    """The first Ctrl-C only sets the event, so that the work done so far can be finished. A second one stops."""
    asked = threading.Event()

    def ask(*given: object) -> None:
        signal.signal(signal.SIGINT, usual)
        asked.set()

    usual = signal.signal(signal.SIGINT, ask)
    try:
        yield asked
    finally:
        signal.signal(signal.SIGINT, usual)


def typed_lines(longest: int) -> Iterator[str]:
    """Lines from standard input until it ends, or at once if there is none."""
    if sys.platform != "win32":
        # A background job that reads its terminal is suspended, unless it asks for an error instead.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    with suppress(OSError, ValueError):
        while sys.stdin and (line := sys.stdin.buffer.readline(longest)):
            yield line.decode(sys.stdin.encoding, "replace")


def wait_for_ctrl_c() -> NoReturn:
    while True:
        time.sleep(1)
