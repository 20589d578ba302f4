"""What a stock WLED controller is told: https://kno.wled.ge/interfaces/udp-realtime and /interfaces/json-api.

It shows realtime colours for as long as they keep coming, and then goes back to its own state. So its own state is
set to off, and every packet asks for the shortest wait: a palette that loses the table is dark a second later.

It takes the strip's brightness from that state only as realtime colours begin. An "off" from another app then puts the
strip out and changes nothing that we can ask about, so the colours are begun afresh every few seconds.
"""

import json
import math
from contextlib import closing
from http.client import HTTPConnection
from itertools import accumulate, pairwise
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from hardware.lamps import Lamp
from hardware.settings import Wiring

PATIENCE_S = 1.5
OFF = {"on": False, "bri": 255, "tt": 0, "live": False, "lor": 0, "udpn": {"nn": True}}
"""Off at once, at full brightness for our colours, with no override of them, and without telling other controllers."""
_LIT_SEGMENT = {"on": True, "bri": 255}
_DNRGB = 4
_WAIT_S = 1
LET_GO = bytes((_DNRGB, 0))
"""Ends the realtime colours. With the next ones sent straight after it, the strip is dark for one refresh."""
_LEAST_LEDS_A_PACKET = 2
"""WLED 0.15 passes over a packet of seven bytes, which is what one LED would make."""
_LEDS_A_PACKET = 489
_MOST_LEDS = 2 * _LEDS_A_PACKET
"""Of a longer strip only so many are lit: 16 metres."""
_MOST_REPLY_BYTES = 100_000


class Address(NamedTuple):
    host: str
    port: int
    lamps: tuple[Lamp, ...]
    """Those named after the host, in the strip's order."""


class Controller(NamedTuple):
    """What it says of itself."""

    realtime: tuple[str, int]
    leds: int
    segment: int | None
    """The only one that takes realtime colours, if it is set to "Use main segment only". `leds` are then its own."""
    is_ready: bool
    """Its own state is still as `make_ready` left it. A restart, its own page or another app may change that."""
    is_live: bool
    """It is getting realtime colours."""


def parse_address(name: str) -> Address:
    """Raises ValueError with the next step."""
    try:
        parts = urlsplit(name.strip().lower())
        lamps = tuple(dict.fromkeys(map(Lamp, unquote(parts.path).replace(",", " ").replace("/", " ").split())))
        if parts.hostname and not (parts.query or parts.username):
            return Address(parts.hostname, parts.port or 80, lamps)
    except ValueError:
        pass
    raise ValueError(f"write it as wled://HOST, or as wled://HOST/player with any of {', '.join(Lamp)}")


def stretches(address: Address, wiring: Wiring, leds: int) -> dict[Lamp, int]:
    """The LEDs of each lamp. Named lamps share the whole strip; otherwise the wiring holds, shrunk if it must be."""
    wanted = dict.fromkeys(address.lamps, leds) or {lamp: wiring.leds[lamp] for lamp in Lamp}
    scale = min(1, leds / max(1, sum(wanted.values())))
    ends = [round(end * scale) for end in accumulate(wanted.values(), initial=0)]
    return {lamp: end - start for lamp, (start, end) in zip(wanted, pairwise(ends), strict=True)}


def packets(strip: bytes) -> list[bytes]:
    """`strip` has red, green and blue for each LED."""
    return [
        bytes((_DNRGB, _WAIT_S))
        + first.to_bytes(2)
        + strip[3 * first : 3 * (first + _LEDS_A_PACKET)].ljust(3 * _LEAST_LEDS_A_PACKET, b"\0")
        for first in range(0, len(strip) // 3, _LEDS_A_PACKET)
    ]


def describe(address: Address) -> Controller:
    """This and `make_ready` raise OSError or HTTPException for no answer, and ValueError for one that is not WLED's."""
    reply, peer = _ask(address, "/json/si")
    try:
        info, state = reply["info"], reply["state"]
        port, leds, segment = info["udpport"], info["leds"]["count"], None
        is_ready = all(state[key] == OFF[key] for key in ("on", "bri", "lor"))
        for each in state.get("seg", ()):
            if each["id"] == info.get("liveseg"):
                segment, leds = each["id"], math.ceil(each["len"] / max(1, each.get("grp", 1) + each.get("spc", 0)))
                is_ready &= all(each[key] == wanted for key, wanted in _LIT_SEGMENT.items())
        if isinstance(port, int) and isinstance(leds, int) and 0 < port < 2**16 and leds > 0:
            return Controller((peer, port), min(leds, _MOST_LEDS), segment, is_ready, bool(info["live"]))
    except (LookupError, TypeError, AttributeError):
        pass
    raise ValueError("not WLED's answer")


def make_ready(address: Address, controller: Controller) -> None:
    segments = {} if controller.segment is None else {"seg": [{"id": controller.segment, **_LIT_SEGMENT}]}
    _ask(address, "/json/state", OFF | segments)


def _ask(address: Address, path: str, body: object = None) -> tuple[Any, str]:
    """The reply, and the numeric address that gave it."""
    with closing(HTTPConnection(address.host, address.port, timeout=PATIENCE_S)) as connection:
        if body:
            connection.request("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
        else:
            connection.request("GET", path)
        peer = connection.sock.getpeername()[0]
        with connection.getresponse() as reply:
            if reply.status >= 500:
                raise ConnectionError  # WLED answers 503 while its one JSON buffer is in use.
            return json.loads(reply.read(_MOST_REPLY_BYTES)), peer
