"""The host's side of the conversation with one board. No I/O: bytes and the time are passed in.

What it sends depends only on the wanted states and the board's replies. The clock decides when a frame is repeated,
never what is in it, so the line cannot tell an eavesdropper more than the lamps do.
"""

from enum import Enum, auto

from hardware.lamps import Button, LampState, Press
from hardware.protocol import (
    FIELDS,
    SILENCE_MS,
    VERSION,
    Decoder,
    Frame,
    FrameKind,
    frame,
    looks_of,
    pack_layout,
    pack_looks,
)
from hardware.settings import LampSettings, Wiring

RETRY_MS = 60
REPEAT_MS = 200
"""For the greeting and the heartbeat: four heartbeats in a row must be lost before the board gives up."""
ID_PREFIX = "press-"


class LinkState(Enum):
    GREETING = auto()
    SETTING_UP = auto()
    LINKED = auto()


class Conversation:
    def __init__(self, settings: LampSettings, wiring: Wiring, state: LampState) -> None:
        self.phase = LinkState.GREETING
        self.board_version: int | None = None
        self.lost_presses = 0
        self.settled = False
        """The board has acknowledged the wanted state."""
        self.due = 0
        """When `poll` next has something to repeat, in ms."""
        self._settings = settings
        self._layout = pack_layout(wiring)
        self._looks = pack_looks(looks_of(state, settings))
        self._decoder = Decoder()
        self._sequence = 0
        self._heard = 0
        self._outbox = bytearray()

    def want(self, state: LampState, now: int) -> None:
        looks = pack_looks(looks_of(state, self._settings))
        if looks != self._looks:
            self._looks = looks
            if self.phase is not LinkState.SETTING_UP:
                self._enter(self.phase, now)

    def receive(self, data: bytes, now: int) -> list[Press]:
        """The presses in these bytes. The board repeats each one until `taken` is called for it."""
        return [press for found in self._decoder.feed(data) if (press := self._handle(found, now))]

    def taken(self, press: Press) -> None:
        self._outbox += bytes(frame(FrameKind.TAKEN, bytes.fromhex(press.id.removeprefix(ID_PREFIX))))

    def poll(self, now: int) -> bytes:
        """The bytes to send now."""
        if self.phase is not LinkState.GREETING and now - self._heard >= SILENCE_MS:
            self._enter(LinkState.GREETING, now)
        elif now >= self.due:
            self._send(now)
        data = bytes(self._outbox)
        self._outbox.clear()
        return data

    def _handle(self, found: Frame, now: int) -> Press | None:
        fields = FIELDS[found.kind].unpack_from(found.body)
        match found.kind, self.phase:
            case FrameKind.WELCOME, LinkState.GREETING:
                self.board_version = fields[0]
                if self.board_version == VERSION:
                    self._heard = now
                    self._enter(LinkState.SETTING_UP, now)
            case FrameKind.ACK, LinkState.SETTING_UP if fields[0] == self._sequence:
                self._heard = now
                self._enter(LinkState.LINKED, now)
            case FrameKind.ACK, LinkState.LINKED:
                self._heard = now
                if fields[0] == self._sequence:
                    self.settled = True
                    self.due = now + REPEAT_MS
            case FrameKind.UNLINKED, LinkState.SETTING_UP | LinkState.LINKED:
                self._enter(LinkState.GREETING, now)
            case FrameKind.PRESS, LinkState.LINKED if fields[1] < len(Button):
                identity, button, age, self.lost_presses = fields
                return Press(list(Button)[button], ID_PREFIX + identity.hex(), age / 1000)
        return None

    def _enter(self, phase: LinkState, now: int) -> None:
        self.phase = phase
        self.settled = False
        if phase is not LinkState.GREETING:
            self._sequence = (self._sequence + 1) % 0x10000
        self._send(now)

    def _send(self, now: int) -> None:
        if self.phase is LinkState.GREETING:
            # The board ignores the looks here. They let a capture of a line with no board show what was wanted.
            message = Frame(FrameKind.HELLO, bytes([VERSION]) + self._looks)
        elif self.phase is LinkState.SETTING_UP:
            message = frame(FrameKind.SETUP, self._sequence, self._layout)
        else:
            message = frame(FrameKind.SHOW, self._sequence, self._looks)
        self._outbox += bytes(message)
        self.due = now + (REPEAT_MS if self.phase is LinkState.GREETING else RETRY_MS)
