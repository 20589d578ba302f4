"""The bytes between host and board, as docs/reference/lights-protocol.md sets them out. No I/O and no clock.

A frame is a kind, that kind's fields and a CRC-32, in SLIP framing (RFC 1055), so a reader finds its feet again at the
next frame whatever came before.
"""

import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from hardware.lamps import BEATS, LANGUAGE, Colour, Lamp, LampState, Meaning
from hardware.settings import LampSettings, Wiring

VERSION = 1
BAUD = 115_200
SILENCE_MS = 1000
"""After this long without a valid frame, either side takes the link to be lost."""
MAX_FRAME = 64
"""FrameKind, fields and CRC, before escaping."""
MAX_PRESSES = 64
"""How many presses a board keeps for an absent host."""

END, ESC, ESC_END, ESC_ESC = b"\xc0", b"\xdb", b"\xdb\xdc", b"\xdb\xdd"
LOOK = struct.Struct("<3BH")
LAYOUT = struct.Struct("<H4s4s4s")
"""Current cap, colour order, each lamp's output, each lamp's number of LEDs."""


class FrameKind(IntEnum):
    HELLO = 0x01
    SETUP = 0x02
    SHOW = 0x03
    TAKEN = 0x04
    WELCOME = 0x81
    ACK = 0x82
    UNLINKED = 0x83
    PRESS = 0x84


FIELDS = {
    FrameKind.HELLO: struct.Struct("<B"),  # version
    FrameKind.SETUP: struct.Struct(f"<H{LAYOUT.size}s"),  # sequence, layout
    FrameKind.SHOW: struct.Struct(f"<H{LOOK.size * len(Lamp)}s"),  # sequence, looks
    FrameKind.TAKEN: struct.Struct("<7s"),  # press id
    FrameKind.WELCOME: struct.Struct("<B"),  # version
    FrameKind.ACK: struct.Struct("<H"),  # sequence
    FrameKind.UNLINKED: struct.Struct("<"),
    FrameKind.PRESS: struct.Struct("<7sBIB"),  # press id, button, age in ms, presses lost to a full queue
}
OPEN_ENDED = (FrameKind.HELLO, FrameKind.WELCOME)
"""Any version must be able to read another's greeting, so these two may carry more than their fields."""


@dataclass(frozen=True)
class Frame:
    kind: FrameKind
    body: bytes = b""

    def __bytes__(self) -> bytes:
        return seal(bytes([self.kind]) + self.body)


@dataclass(frozen=True)
class Look:
    """What one lamp does. The board is told looks and knows no meanings."""

    colour: Colour = (0, 0, 0)
    rhythm: str = "." * BEATS


def frame(kind: FrameKind, *fields: int | bytes) -> Frame:
    return Frame(kind, FIELDS[kind].pack(*fields))


def seal(content: bytes) -> bytes:
    content += zlib.crc32(content).to_bytes(4, "little")
    return END + content.replace(ESC, ESC_ESC).replace(END, ESC_END) + END


class Decoder:
    """Bytes in, sound frames out. Anything else is dropped, in bounded memory."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[Frame]:
        *whole, rest = (self._partial + data).split(END)
        self._partial = rest[: 2 * MAX_FRAME + 1]
        return [found for piece in whole if piece and (found := _open(piece))]


def _open(piece: bytes) -> Frame | None:
    if piece.count(ESC) != piece.count(ESC_END) + piece.count(ESC_ESC):
        return None
    raw = piece.replace(ESC_END, END).replace(ESC_ESC, ESC)
    if not 5 <= len(raw) <= MAX_FRAME or zlib.crc32(raw[:-4]) != int.from_bytes(raw[-4:], "little"):
        return None
    if raw[0] not in FIELDS:
        return None
    kind, body = FrameKind(raw[0]), raw[1:-4]
    spare = len(body) - FIELDS[kind].size
    return Frame(kind, body) if spare == 0 or (spare > 0 and kind in OPEN_ENDED) else None


def is_older(sequence: int, than: int) -> bool:
    """Sequence numbers are 16 bits and wrap."""
    return (sequence - than) % 0x10000 >= 0x8000


def look_of(meaning: Meaning, settings: LampSettings) -> Look:
    if meaning is Meaning.OFF:
        return Look()
    red, green, blue = (round(level * settings.brightness / 100) for level in settings.colours[meaning])
    return Look((red, green, blue), LANGUAGE[meaning].rhythm)


def looks_of(state: LampState, settings: LampSettings) -> tuple[Look, ...]:
    return tuple(look_of(state[lamp], settings) for lamp in Lamp)


def pack_looks(looks: Iterable[Look]) -> bytes:
    return b"".join(
        LOOK.pack(*look.colour, sum(1 << beat for beat, mark in enumerate(look.rhythm) if mark == "#"))
        for look in looks
    )


def unpack_looks(data: bytes) -> tuple[Look, ...]:
    return tuple(
        Look((red, green, blue), "".join(".#"[bits >> beat & 1] for beat in range(BEATS)))
        for red, green, blue, bits in LOOK.iter_unpack(data)
    )


def pack_layout(wiring: Wiring) -> bytes:
    outputs = bytes(wiring.output(lamp) for lamp in Lamp)
    leds = bytes(wiring.leds[lamp] for lamp in Lamp)
    return LAYOUT.pack(wiring.max_milliamps, wiring.colour_order.encode(), outputs, leds)
