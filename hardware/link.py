"""Keeps one port open and one board lit, on threads of its own, for as long as it takes.

Everything reaches the link's thread through one inbox: wanted states, bytes from the reader, presses that are stored.
So callers never wait, and a new state goes out at once rather than after a read has timed out.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from queue import Empty, SimpleQueue

import serial

from hardware.lamps import LampState, Press
from hardware.ports import PORT_ERRORS, close_port, is_url, open_port, why_not_open
from hardware.protocol import MAX_PRESSES, VERSION
from hardware.session import Phase, Session
from hardware.settings import LampSettings

REOPEN_S = 0.5
BRIDGE_PATIENCE_MS = 3000


class Status(StrEnum):
    CONNECTED = "connected"
    WAITING = "waiting"
    """The port is open and no board has answered yet."""
    ABSENT = "absent"
    """The port cannot be opened."""
    LOST = "lost"
    WRONG_VERSION = "wrong_version"


@dataclass(frozen=True)
class LinkHealth:
    """`str()` of it is one line for the terminal and the journal."""

    port: str
    status: Status
    detail: str

    @property
    def ok(self) -> bool:
        return self.status is Status.CONNECTED

    def __str__(self) -> str:
        return f"Lights on {self.port}: {self.detail}"


def _now() -> int:
    return time.monotonic_ns() // 1_000_000


class Link:
    """Both callbacks run on the link's thread and must not block."""

    def __init__(
        self,
        name: str,
        settings: LampSettings,
        state: LampState,
        on_press: Callable[["Link", Press], None],
        on_health: Callable[["Link"], None],
    ) -> None:
        self.health = LinkHealth(name, Status.WAITING, "opening the port")
        self.answered = False
        """A board of ours has been heard on this port."""
        self._name, self._settings, self._state = name, settings, state
        self._on_press, self._on_health = on_press, on_health
        self._inbox: SimpleQueue[LampState | Press | bytes | Exception | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"lights {name}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._inbox.put(None)

    def join(self, timeout: float) -> None:
        self._thread.join(timeout)

    def show(self, state: LampState) -> None:
        self._inbox.put(state)

    def taken(self, press: Press) -> None:
        self._inbox.put(press)

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                port = open_port(self._name)
            except Exception as error:  # pyserial's URL handlers raise TypeError and KeyError too for a bad address.
                if self.health.status is not Status.LOST:
                    self._report(Status.ABSENT, why_not_open(self._name, error))
            else:
                self._serve(port)
            self._stopping.wait(REOPEN_S)
            self._skip_to_newest()

    def _skip_to_newest(self) -> None:
        with suppress(Empty):
            while True:
                if isinstance(item := self._inbox.get_nowait(), LampState):
                    self._state = item

    def _serve(self, port: serial.Serial) -> None:
        closing = threading.Event()
        reader = threading.Thread(target=self._read, args=(port, closing), name=f"{self._name} reader", daemon=True)
        reader.start()
        try:
            self._converse(port)
        except PORT_ERRORS:
            self._report(Status.LOST, "the connection was lost; check the cable or the bridge")
        finally:
            closing.set()
            reader.join(2)
            close_port(port)

    def _read(self, port: serial.Serial, closing: threading.Event) -> None:
        try:
            while not closing.is_set():
                if data := port.read(max(1, port.in_waiting)):
                    self._inbox.put(data)
        except PORT_ERRORS as error:
            self._inbox.put(error)

    def _converse(self, port: serial.Serial) -> None:
        if self.answered:
            self._skip_to_newest()
        session = Session(self._settings, self._settings.boards.get(self._name, self._settings.wiring), self._state)
        last_heard = _now()
        while not self._stopping.is_set():
            if data := session.poll(_now()):
                port.write(data)
            self._review(session)
            if self.health.status in (Status.CONNECTED, Status.WRONG_VERSION):
                last_heard = _now()
            elif self.answered and is_url(self._name) and _now() - last_heard > BRIDGE_PATIENCE_MS:
                # A bridge that lost power leaves a connection that looks open for minutes.
                raise TimeoutError
            with suppress(Empty):
                self._take(self._inbox.get(timeout=max(session.due - _now(), 1) / 1000), session)

    def _take(self, item: LampState | Press | bytes | Exception | None, session: Session) -> None:
        match item:
            case LampState():
                self._state = item
                session.want(item, _now())
            case Press():
                session.taken(item)
            case bytes():
                for press in session.receive(item, _now()):
                    self._on_press(self, press)
            case Exception():
                raise item

    def _review(self, session: Session) -> None:
        self.answered |= session.board_version is not None
        if session.phase is Phase.LINKED:
            lost = f"; presses beyond the {MAX_PRESSES} that it keeps were lost: {session.lost_presses}"
            self._report(Status.CONNECTED, "connected" + (lost if session.lost_presses else ""))
        elif session.board_version not in (None, VERSION):
            versions = f"the board speaks protocol {session.board_version} and this program {VERSION}"
            self._report(Status.WRONG_VERSION, f"{versions}; run `croupier lights flash`")
        elif self.health.ok:
            self._report(Status.LOST, "the board stopped answering; check its cable and power")
        elif self.health.status is not Status.LOST:
            self._report(Status.WAITING, "greeting the board (a new one answers after `croupier lights flash`)")

    def _report(self, status: Status, detail: str) -> None:
        health = LinkHealth(self._name, status, detail)
        if health != self.health:
            self.health = health
            self._on_health(self)
