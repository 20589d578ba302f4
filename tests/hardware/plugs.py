"""Boards that run in real time behind a pty or a loopback TCP bridge, and can be unplugged."""

import os
import select
import socket
import threading
import time
from contextlib import suppress

from tests.programs import missing


def until(condition, what="the condition", seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.01)
    return result


def open_pty():
    """The far end's descriptor, the near end's, and the near end's path."""
    if not hasattr(os, "openpty"):
        missing("pseudo-terminals")
    import tty

    far, near = os.openpty()
    tty.setraw(near)
    os.set_blocking(far, False)
    return far, near, os.ttyname(near)


class Plug:
    """Hold `lock` to touch the board. Its time never runs ahead of the wall's, and lags on a loaded machine."""

    def __init__(self, board):
        self.board, self.lock = board, threading.RLock()
        self.now, self.heard = 0, bytearray()
        self._end = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        self.plug_in()
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()
        self.unplug()

    def shows(self, output, content):
        with self.lock:
            return self.board.strips()[output] == content

    def tap(self, button):
        for closed in (False, True, False):
            with self.lock:
                self.board.switch(button, closed)
                done = self.now + 60
            until(lambda done=done: self.now >= done)

    def _run(self):
        while not self._stopping.wait(0.005):
            with self.lock:
                data = self._read()
                self.heard += data
                self.board.write(data)
                self.now += 5
                if reply := self.board.advance(5):
                    self._write(reply)


class PtyPlug(Plug):
    """`port` is a link that comes and goes with the plug, as under /dev/serial/by-id."""

    def __init__(self, board, path):
        super().__init__(board)
        self.path, self.port = path, str(path)

    def plug_in(self):
        with self.lock:
            self._end, self._near, name = open_pty()
            self.path.symlink_to(name)

    def unplug(self):
        with self.lock:
            if self._end is not None:
                self.path.unlink()
                os.close(self._end)
                os.close(self._near)
                self._end = None

    def _read(self):
        with suppress(BlockingIOError):
            return b"" if self._end is None else os.read(self._end, 4096)
        return b""

    def _write(self, data):
        if self._end is not None:
            with suppress(BlockingIOError):
                os.write(self._end, data)


class BridgePlug(Plug):
    def __init__(self, board):
        super().__init__(board)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._abandoned = []
        self.port = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def __exit__(self, *_):
        super().__exit__()
        for end in (self._listener, *self._abandoned):
            end.close()

    def plug_in(self):
        """It answers whenever the host calls."""

    def unplug(self):
        """Like a bridge that loses power: the connection is never closed, and never read again."""
        with self.lock:
            if self._end:
                self._abandoned.append(self._end)
                self._end = None

    def _read(self):
        if select.select([self._listener], [], [], 0)[0]:
            self.unplug()
            self._end = self._listener.accept()[0]
            self._end.setblocking(False)
        with suppress(OSError):
            return self._end.recv(4096) if self._end else b""
        return b""

    def _write(self, data):
        if self._end:
            with suppress(OSError):
                self._end.send(data)
