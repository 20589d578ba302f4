"""The table's web server, which is opened anew when set-up changes its PINs or who may reach it.

Only the server stops. The game, the cameras and the lamps go on, and each page finds the table again by itself.
"""

import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from itertools import count

from fastapi import FastAPI

from croupier.config.settings import LOOPBACK, Settings
from croupier.events.stream import Stream
from croupier.web.common.server import CannotListen, Tls, listen, serving


class Site:
    """`make` builds the application from the settings and the port."""

    def __init__(self, make: Callable[[Settings, int], FastAPI], stream: Stream, warn: Callable[[str], object]) -> None:
        self._make, self._stream, self._warn = make, stream, warn
        self._open, self._changing, self._is_closed = ExitStack(), threading.Lock(), False
        self._openings = count(1)

    def open(self, settings: Settings, listener: socket.socket) -> str:
        """Gives its address."""
        self._open.enter_context(listener)
        self._port, self._stream.has_hung_up = listener.getsockname()[1], False
        app = self._make(settings, self._port)
        app.state.opening = next(self._openings)
        app.state.reopen = lambda settings: threading.Thread(target=self._reopen, args=(settings,)).start()
        tls = Tls(settings.certificate, settings.key) if settings.certificate else None
        url = self._open.enter_context(serving(app, listener, tls))
        self._open.callback(self._stream.hang_up)
        return url

    def close(self) -> None:
        with self._changing:
            self._is_closed = True
            self._open.close()

    def _reopen(self, settings: Settings) -> None:
        with self._changing:
            if self._is_closed:
                return
            self._open.close()
            for host in (settings.host, LOOPBACK):
                try:
                    self.open(replace(settings, host=host), listen(self._port, host))
                    return
                except CannotListen as error:
                    self._warn(str(error))
