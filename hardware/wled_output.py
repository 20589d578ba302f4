"""A cordless palette on a WLED controller. One thread sends the colours, and another asks how the controller is."""

import socket
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from typing import Any

from hardware import wled
from hardware.lamps import BEAT_MS, BEATS, Lamp, LampState
from hardware.output import Output, Status
from hardware.protocol import Look, looks_of

ASK_EVERY_S = 3.0
"""While all is well. A small controller holds up its colours to answer."""
_ASK_AGAIN_S = 0.5
"""After an answer that was not good, or none, until there have been `_MOST_DOUBTS` in a row."""
_MOST_DOUBTS = 3
"""Then it is reported. The first answer may be from before any colour was sent, and a sleeping radio misses one."""
_SEND_EVERY_S = BEAT_MS / 4000
"""Four times a beat, so that a lost packet is not seen."""
_BEGIN_EVERY_S = 2.0
"""The longest that an "off" from another app keeps the strip dark."""
_SILENT = "no answer; check the controller's power, its Wi-Fi and its address"
_NOT_WLED = "this is not a WLED controller; give the address of its own web page"
_DEAF = "it gets no colours; in its Sync settings tick Receive UDP realtime, and let UDP port {port} through"
_CONTESTED = "something else keeps switching it; close its own page, and take it out of other apps"
_TOO_SHORT = "too few LEDs for {lamps}; set the strip's length and its main segment, or name fewer lamps"


class WledOutput(Output):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._looks = dict.fromkeys(Lamp, (Look(), 0.0))
        """Each with the moment at which its rhythm began."""
        self._controller: wled.Controller | None = None
        """None while no colours are to be sent."""
        self._doubts, self._was_silent = 0, False
        self._stopping, self._changed = threading.Event(), threading.Event()
        self._sender = threading.Thread(target=self._keep_sending, name=f"lights {self.port}", daemon=True)

    def start(self) -> None:
        try:
            self._address = wled.parse_address(self.port)
        except ValueError as error:
            self._report(Status.ABSENT, str(error))
        else:
            self._sender.start()
            threading.Thread(target=self._keep_asking, name=f"{self.port} health", daemon=True).start()

    def show(self, state: LampState) -> None:
        now, looks = time.monotonic(), zip(Lamp, looks_of(state, self.settings), strict=True)
        self._looks = {lamp: self._looks[lamp] if self._looks[lamp][0] == look else (look, now) for lamp, look in looks}
        self._changed.set()

    def stop(self) -> None:
        self._stopping.set()

    def join(self, timeout: float) -> None:
        if self._sender.is_alive():
            self._sender.join(timeout)

    def _keep_asking(self) -> None:
        while not self._stopping.is_set():
            try:
                self._ask()
            except (OSError, HTTPException):
                # Colours go on meanwhile, since a busy controller may be slow to answer and still be lit.
                self._doubt(_SILENT)
            except ValueError:
                self._controller, self._doubts = None, 0
                self._report(Status.ABSENT, _NOT_WLED)
            self._stopping.wait(_ASK_AGAIN_S if 0 < self._doubts < _MOST_DOUBTS else ASK_EVERY_S)

    def _ask(self) -> None:
        found = wled.describe(self._address)
        if not (found.is_ready and self._controller):
            # Switched off amid realtime colours, it would dim them to nothing, so they stop until it is done.
            self._controller = None
            wled.make_ready(self._address, found)
        self._controller, self.answered = found, True
        shares = wled.stretches(self._address, self.wiring, found.leds)
        unlit = [lamp for lamp, leds in shares.items() if not leds and (self._address.lamps or self.wiring.leds[lamp])]
        if not found.is_ready:
            self._doubt(_CONTESTED)
        elif not found.is_live:
            self._doubt(_DEAF.format(port=found.realtime[1]))
        elif unlit:
            self._doubt(_TOO_SHORT.format(lamps=", ".join(unlit)))
        else:
            self._doubts, self._was_silent = 0, False
            lit = ", ".join(f"{lamp} {leds}" for lamp, leds in shares.items() if leds)
            self._report(Status.CONNECTED, f"connected, with LEDs: {lit}")

    def _doubt(self, why: str) -> None:
        """A controller that comes back from silence has its doubts counted afresh, as at the start."""
        was_silent, self._was_silent = self._was_silent, why == _SILENT
        self._doubts = 1 if was_silent and why != _SILENT else self._doubts + 1
        if not self.answered:
            self._report(Status.ABSENT, why)
        elif self._doubts >= _MOST_DOUBTS:
            self._report(Status.LOST, why)

    def _keep_sending(self) -> None:
        begun = time.monotonic()
        while not self._stopping.is_set():
            self._changed.clear()
            if controller := self._controller:
                packets = wled.packets(self._strip(controller.leds))
                if time.monotonic() - begun > _BEGIN_EVERY_S:
                    packets, begun = [wled.LET_GO, *packets], time.monotonic()
                family = socket.AF_INET6 if ":" in controller.realtime[0] else socket.AF_INET
                with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as link:
                    for packet in packets:
                        link.sendto(packet, controller.realtime)
            self._changed.wait(_SEND_EVERY_S)

    def _strip(self, leds: int) -> bytes:
        looks, now, strip = self._looks, time.monotonic(), b""
        for lamp, count in wled.stretches(self._address, self.wiring, leds).items():
            look, since = looks[lamp]
            is_lit = look.rhythm[int((now - since) * 1000 / BEAT_MS) % BEATS] == "#"
            strip += bytes(look.colour if is_lit else (0, 0, 0)) * count
        return strip.ljust(3 * leds, b"\0")
