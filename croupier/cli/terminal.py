"""A terminal that can never hold up the table, and that takes no orders from what people have typed."""

import io
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Full, Queue
from typing import NoReturn, TextIO

_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")
"""What can move the cursor, rewrite the screen or turn a line back to front."""
_MOST_BYTES_A_LETTER = 4


def harmless(text: str) -> str:
    """With each control character spelt out, in the form that JSON and a coup log read back."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class Harmless(io.TextIOBase):
    """Passes on what is written to it, made `harmless`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(harmless(text))
        return len(text)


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
        while self._stream and (line := self._lines.get()) is not None:
            data = (harmless(line) + os.linesep).encode(self._stream.encoding, "backslashreplace")
            # Below the buffer, since a thread stuck inside that would block the exit; but not as low as the
            # descriptor, since it is this layer that gives the Windows console its accents and suit signs.
            raw = getattr(self._stream.buffer, "raw", self._stream.buffer)
            with suppress(OSError, ValueError):
                while data and (written := raw.write(data)):
                    data = data[written:]


def stop_like_ctrl_c() -> None:
    """Makes a service manager's request to stop close everything in good order, as Ctrl-C does.

    A request that comes while it is closing is ignored: at Ctrl-C, what the lobby started gets one from the terminal
    and another from the lobby. A second Ctrl-C ends the process at once, which the record survives.
    """

    def stop(*given: object) -> NoReturn:
        signal.signal(signal.SIGTERM, lambda *given: None)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    # A script's background job is meant to outlive Ctrl-C.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, stop)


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
    """Lines from standard input until it ends. One that is too long is cut short, but is still too long."""
    most = (longest + 1) * _MOST_BYTES_A_LETTER
    if sys.platform != "win32":
        # A background job that reads its terminal is suspended, unless it asks for an error instead.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    with suppress(OSError, ValueError):
        while sys.stdin and (line := sys.stdin.buffer.readline(most)):
            rest = line
            while len(rest) == most and not rest.endswith(b"\n"):
                rest = sys.stdin.buffer.readline(most)
            yield line.decode(sys.stdin.encoding, "replace")


def wait_for_ctrl_c() -> NoReturn:
    while True:
        time.sleep(1)
