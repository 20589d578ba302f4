"""Keeps one port open and one board lit, on threads of its own, for as long as it takes.

Everything reaches the output's thread through one inbox: wanted states, bytes from the reader, presses that are stored.
So callers never wait, and a new state goes out at once rather than after a read has timed out.
"""

import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import serial

from hardware.conversation import Conversation, LinkState
from hardware.lamps import LampState, Press
from hardware.output import Output, Status
from hardware.ports import PORT_ERRORS, close_port, is_url, open_port, why_not_open
from hardware.protocol import MAX_PRESSES, VERSION

REOPEN_S = 0.5
BRIDGE_PATIENCE_MS = 3000


def _now() -> int:
    return time.monotonic_ns() // 1_000_000


class SerialOutput(Output):
    """A board with our firmware, on anything that pyserial opens."""

    has_buttons = True

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._state = LampState()
        self._inbox: SimpleQueue[LampState | Press | bytes | Exception | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name=f"lights {self.port}", daemon=True)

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
        self._skip_to_newest()
        while not self._stopping.is_set():
            try:
                port = open_port(self.port)
            except Exception as error:  # pyserial's URL handlers raise TypeError and KeyError too for a bad address.
                if self.health.status is not Status.LOST:
                    self._report(Status.ABSENT, why_not_open(self.port, error))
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
        reader = threading.Thread(target=self._read, args=(port, closing), name=f"{self.port} reader", daemon=True)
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
        conversation = Conversation(self.settings, self.wiring, self._state)
        last_heard = _now()
        while not self._stopping.is_set():
            if data := conversation.poll(_now()):
                port.write(data)
            self._review(conversation)
            if self.health.status in (Status.CONNECTED, Status.WRONG_VERSION):
                last_heard = _now()
            elif self.answered and is_url(self.port) and _now() - last_heard > BRIDGE_PATIENCE_MS:
                # A bridge that lost power leaves a connection that looks open for minutes.
                raise TimeoutError
            with suppress(Empty):
                self._take(self._inbox.get(timeout=max(conversation.due - _now(), 1) / 1000), conversation)

    def _take(self, item: LampState | Press | bytes | Exception | None, conversation: Conversation) -> None:
        match item:
            case LampState():
                self._state = item
                conversation.want(item, _now())
            case Press():
                conversation.taken(item)
            case bytes():
                for press in conversation.receive(item, _now()):
                    self._on_press(self, press)
            case Exception():
                raise item

    def _review(self, conversation: Conversation) -> None:
        self.answered |= conversation.board_version is not None
        if conversation.phase is LinkState.LINKED:
            lost = f"; presses beyond the {MAX_PRESSES} that it keeps were lost: {conversation.lost_presses}"
            self._report(Status.CONNECTED, "connected" + (lost if conversation.lost_presses else ""))
        elif conversation.board_version not in (None, VERSION):
            versions = f"the board speaks protocol {conversation.board_version} and this program {VERSION}"
            self._report(Status.WRONG_VERSION, f"{versions}; run `croupier lights flash`")
        elif self.health.ok:
            self._report(Status.LOST, "the board stopped answering; check its cable and power")
        elif self.health.status is not Status.LOST:
            self._report(Status.WAITING, "greeting the board (a new one answers after `croupier lights flash`)")
