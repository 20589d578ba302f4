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

ASK_EVERY_S = 0.5
_SEND_EVERY_S = BEAT_MS / 4000
"""Four times a beat, so that a lost packet is not seen."""
_DEAF_ANSWERS = 3
"""In a row that say no colours are coming. The first may have been given before any were sent."""
_SILENT = "no answer; check the controller's power, its Wi-Fi and its address"
_NOT_WLED = "this is not a WLED controller; give the address of its own web page"
_DEAF = "it gets no colours; in its Sync settings tick Receive UDP realtime, and let UDP port {port} through"


class WledOutput(Output):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._looks = dict.fromkeys(Lamp, (Look(), 0.0))
        """Each with the moment at which its rhythm began."""
        self._controller: wled.Controller | None = None
        """None while no colours are to be sent."""
        self._deaf_answers = 0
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
            # Colours go on through a failure here, since a busy controller may be slow to answer and still be lit.
            try:
                self._report(*self._ask())
            except (OSError, HTTPException):
                self._report(Status.LOST if self.answered else Status.ABSENT, _SILENT)
            except ValueError:
                self._controller = None
                self._report(Status.ABSENT, _NOT_WLED)
            self._stopping.wait(ASK_EVERY_S)

    def _ask(self) -> tuple[Status, str]:
        found = wled.describe(self._address)
        if found.is_on or not self._controller:
            # Switched off amid realtime colours, it would dim them to nothing, so they stop until it is done.
            self._controller = None
            wled.switch_off(self._address)
        self._controller, self.answered = found, True
        self._deaf_answers = 0 if found.is_live else self._deaf_answers + 1
        if self._deaf_answers >= _DEAF_ANSWERS:
            return Status.LOST, _DEAF.format(port=found.realtime[1])
        if not found.is_live:
            return self.health.status, self.health.detail
        shares = wled.stretches(self._address, self.wiring, found.leds).items()
        return Status.CONNECTED, "connected, with LEDs: " + ", ".join(f"{lamp} {leds}" for lamp, leds in shares if leds)

    def _keep_sending(self) -> None:
        while not self._stopping.is_set():
            self._changed.clear()
            if controller := self._controller:
                family = socket.AF_INET6 if ":" in controller.realtime[0] else socket.AF_INET
                with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as link:
                    for packet in wled.packets(self._strip(controller.leds)):
                        link.sendto(packet, controller.realtime)
            self._changed.wait(_SEND_EVERY_S)

    def _strip(self, leds: int) -> bytes:
        looks, now, strip = self._looks, time.monotonic(), b""
        for lamp, count in wled.stretches(self._address, self.wiring, leds).items():
            look, since = looks[lamp]
            is_lit = look.rhythm[int((now - since) * 1000 / BEAT_MS) % BEATS] == "#"
            strip += bytes(look.colour if is_lit else (0, 0, 0)) * count
        return strip.ljust(3 * leds, b"\0")
