"""A board in software that speaks the firmware's bytes. One test suite runs against both, so they cannot drift."""

import struct
from collections import deque

from hardware.lamps import BEAT_MS, BEATS, NO_LINK_COLOUR, NO_LINK_RHYTHM, Button, Colour, Lamp
from hardware.protocol import (
    FIELDS,
    LAYOUT,
    MAX_PRESSES,
    SILENCE_MS,
    VERSION,
    Decoder,
    Frame,
    FrameKind,
    Look,
    frame,
    is_older,
    unpack_looks,
)
from hardware.settings import MAX_LEDS

OUTPUTS = 4
PRESS_REPEAT_MS = 100
FULL_CHANNEL_MA = 20


class VirtualBoard:
    """Its clock moves only in `advance`."""

    def __init__(self, power_ups: int = 0) -> None:
        self._power_ups = power_ups
        self.power_cycle()

    def power_cycle(self) -> None:
        self._power_ups = (self._power_ups + 1) % 0x10000
        self._now = self._number = self._lost = 0
        self._presses: deque[tuple[bytes, Button, int]] = deque()
        self.reset()

    def reset(self) -> None:
        """As when the port is opened: everything is forgotten but the presses."""
        self._decoder = Decoder()
        self._outbox = bytearray()
        self._cap, self._order, self._outputs, self._leds = 0, "", bytes(len(Lamp)), bytes(len(Lamp))
        self._heard = self._press_due = self._now
        self._since = [self._now] * len(Lamp)
        self._dark_since = self._now
        self._greeted = False
        self._sequence: int | None = None
        self.looks: tuple[Look, ...] | None = None
        """What each lamp was told, or None while the board shows "no link"."""
        self._reply(FrameKind.UNLINKED)

    def write(self, data: bytes) -> None:
        for found in self._decoder.feed(data):
            self._handle(found)

    def advance(self, ms: int = 0) -> bytes:
        """Let time pass, and return what the board has sent."""
        self._now += ms
        if self._greeted and self._now - self._heard >= SILENCE_MS:
            self._unlink(greeted=False)
        if self.looks and self._presses and self._now >= self._press_due:
            identity, button, at = self._presses[0]
            self._reply(FrameKind.PRESS, identity, list(Button).index(button), (self._now - at) % 2**32, self._lost)
            self._press_due = self._now + PRESS_REPEAT_MS
        data = bytes(self._outbox)
        self._outbox.clear()
        return data

    def press(self, button: Button) -> None:
        if len(self._presses) == MAX_PRESSES:
            self._lost = min(self._lost + 1, 255)
            return
        identity = struct.pack("<HBI", self._power_ups, self._number, self._now % 2**32)
        self._presses.append((identity, button, self._now))
        self._number = (self._number + 1) % 256

    def strips(self) -> list[bytes]:
        """What each output's LEDs hold at this instant, in the order of the wire, less the dark end."""
        if self.looks is None:
            return [bytes(NO_LINK_COLOUR) if self._lit(NO_LINK_RHYTHM, self._dark_since) else b""] * OUTPUTS
        strips = [b""] * OUTPUTS
        for index, (look, colour) in enumerate(zip(self.looks, self._capped(self.looks), strict=True)):
            levels = (*colour, 0) if self._lit(look.rhythm, self._since[index]) else (0, 0, 0, 0)
            led = bytes(levels["RGBW".index(channel)] for channel in self._order)
            strips[self._outputs[index]] += led * self._leds[index]
        return [strip.rstrip(b"\0") for strip in strips]

    def _lit(self, rhythm: str, since: int) -> bool:
        return rhythm[(self._now - since) // BEAT_MS % BEATS] == "#"

    def _capped(self, looks: tuple[Look, ...]) -> list[Colour]:
        wanted = sum(sum(look.colour) * leds for look, leds in zip(looks, self._leds, strict=True))
        allowed = max(self._cap - sum(self._leds), 0) * 255 // FULL_CHANNEL_MA
        scale = 256 if wanted <= allowed else allowed * 256 // wanted
        return [(r * scale >> 8, g * scale >> 8, b * scale >> 8) for r, g, b in (look.colour for look in looks)]

    def _handle(self, found: Frame) -> None:
        fields = FIELDS[found.kind].unpack_from(found.body)
        match found.kind:
            case FrameKind.HELLO:
                self._unlink(greeted=fields[0] == VERSION)
                self._heard = self._now
                self._reply(FrameKind.WELCOME, VERSION)
            case FrameKind.SETUP | FrameKind.SHOW:
                self._command(found.kind, *fields)
            case FrameKind.TAKEN if self._presses and self._presses[0][0] == fields[0]:
                self._presses.popleft()
                self._press_due = self._now
                if not self._presses:
                    self._lost = 0

    def _command(self, kind: FrameKind, sequence: int, content: bytes) -> None:
        if not self._greeted or (kind is FrameKind.SHOW and self._sequence is None):
            self._reply(FrameKind.UNLINKED)
            return
        if self._sequence is not None and is_older(sequence, self._sequence):
            return
        if kind is FrameKind.SHOW:
            self._show(unpack_looks(content))
        elif not self._set_up(content):
            return
        self._sequence, self._heard = sequence, self._now
        self._reply(FrameKind.ACK, sequence)

    def _set_up(self, layout: bytes) -> bool:
        cap, letters, outputs, leds = LAYOUT.unpack(layout)
        order = letters.decode("latin-1").removesuffix("\0")
        lengths = [sum(n for to, n in zip(outputs, leds, strict=True) if to == output) for output in range(OUTPUTS)]
        if max(outputs) >= OUTPUTS or max(lengths) > MAX_LEDS or not set(order) <= set("RGBW"):
            return False
        self._cap, self._order, self._outputs, self._leds = cap, order, outputs, leds
        return True

    def _show(self, looks: tuple[Look, ...]) -> None:
        for index, look in enumerate(looks):
            if self.looks is None or self.looks[index] != look:
                self._since[index] = self._now
        self.looks = looks

    def _unlink(self, *, greeted: bool) -> None:
        if self.looks:
            self._dark_since = self._now
        self._greeted, self._sequence, self.looks = greeted, None, None

    def _reply(self, kind: FrameKind, *fields: int | bytes) -> None:
        self._outbox += bytes(frame(kind, *fields))
