"""The table's lights and buttons: any number of real boards, and a virtual one that is always there.

    lights = Lights(["/dev/ttyUSB0"], LampSettings(), on_press=store, on_health=print)
    lights.start()
    lights.show(LampState(player=Meaning.CARD_DUE))
    lights.stop()

No method but `stop` waits for a port, and none raises because of one.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any

from hardware.lamps import LampState, Press
from hardware.output import Output, OutputHealth, Status
from hardware.ports import likely_ports
from hardware.search import Search
from hardware.serial_output import SerialOutput
from hardware.settings import LampSettings
from hardware.virtual_output import VirtualOutput
from hardware.wled_output import WledOutput

AUTO = "auto"
SCAN_S = 0.5
RETURNED_S = 60.0
"""How long health tells that a board has come back: the rest of a coup."""
_MISSED = "connected again. If it lost its power, it missed any press made meanwhile: check the coup"
OUTPUTS: dict[str, type[Output]] = {"virtual": VirtualOutput, "wled": WledOutput}
"""By the scheme of a port's name. Any other is pyserial's: a device, `socket://` and the like."""

log = logging.getLogger(__name__)


class Lights:
    """`ports` are device names, URLs or "auto"; boards named in the settings are added. There may be none.

    The callbacks run one at a time on a thread of ours. They may block, and may call any method here.

    `on_press(press)`: the board is told that the press is taken only once this has returned, so store it first. If it
    raises, the press comes again and later ones wait behind it: return normally for a press that the game refuses.
    After a restart of the host a stored press may come once more, with the same `id`.

    `on_health(health)`: one board's health has changed. It is not repeated while a port stays absent.
    """

    def __init__(
        self,
        ports: Iterable[str] = (),
        settings: LampSettings | None = None,
        on_press: Callable[[Press], object] = lambda press: None,
        on_health: Callable[[OutputHealth], object] = lambda health: None,
    ) -> None:
        self._settings = settings or LampSettings()
        self._on_press, self._on_health = on_press, on_health
        self._names = list(
            dict.fromkeys(AUTO if name.lower() == AUTO else name for name in (*ports, *self._settings.boards))
        )
        self._lock = threading.RLock()
        self._state = LampState()
        self._outputs: dict[str, Output] = {}
        self._in_hand: set[str] = set()
        self._last_taken: dict[Output, str] = {}
        self._last_failed = ""
        self._away: set[str] = set()
        self._returned_until = 0.0
        self._calls: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._stopping = threading.Event()
        self._caller = threading.Thread(target=self._call_back, name="lights callbacks", daemon=True)
        self._mirror = VirtualOutput("virtual://", self._settings)
        self._not_found = OutputHealth(AUTO, Status.ABSENT, "no board found yet; plug one in, or name its port")

    def start(self) -> None:
        self._caller.start()
        for name in self._names:
            if name == AUTO:
                threading.Thread(target=self._scan, name="lights scan", daemon=True).start()
            else:
                self._open(name)

    def stop(self) -> None:
        """Close the ports. A second later the boards show "no link"."""
        with self._lock:
            self._stopping.set()
            outputs = list(self._outputs.values())
        for output in outputs:
            output.stop()
        self._calls.put(None)
        for output in outputs:
            output.join(3)
        if self._caller.is_alive() and self._caller is not threading.current_thread():
            self._caller.join(3)

    def show(self, state: LampState) -> None:
        """Want this state on every board, now and whenever one returns. `view` reflects it as soon as this returns."""
        with self._lock:
            if state == self._state:
                return
            self._state = state
            for output in self._outputs.values():
                output.show(state)
            self._mirror.show(state)

    def health(self) -> dict[str, Any]:
        """JSON-ready, with no clock readings or counters. `ok` is true when every board is connected, or there is none.

        {"ok": false, "boards": [{"id": "COM3", "status": "absent", "detail": "no such port; plug the board in..."}]}

        For a while after a board with buttons has come back, `may_have_missed_presses` is there too.
        """
        with self._lock:
            boards = [output.health for output in self._outputs.values() if self._is_ours(output)]
            if AUTO in self._names and not any(board.port not in self._names for board in boards):
                boards.append(self._not_found)
        return {
            "ok": all(board.ok for board in boards),
            "boards": [{"id": board.port, "status": board.status.value, "detail": board.detail} for board in boards],
        } | ({"may_have_missed_presses": True} if time.monotonic() < self._returned_until else {})

    def view(self) -> dict[str, Any]:
        """What the virtual board shows, decoded from the bytes it received; JSON-ready, for a page to draw.

        {"palettes": 3, "beat_ms": 200, "lamps": {"player": {"meaning": "card_due", "colour": "#00ff00",
         "rhythm": "##..##..##..", "leds": 12}, "third": {...}, "banker": {...}, "cognette": {...}}}

        A rhythm has one character a beat, `#` for lit, and repeats. Colours are at full brightness, for a screen.
        """
        with self._lock:
            return self._mirror.view()

    def _is_ours(self, output: Output) -> bool:
        return output.answered or output.health.port in self._names

    def _open(self, name: str) -> None:
        with self._lock:
            if not self._stopping.is_set():
                scheme, is_url, _ = name.lower().partition("://")
                kind = OUTPUTS.get(scheme, SerialOutput) if is_url else SerialOutput
                self._outputs[name] = output = kind(name, self._settings, self._pressed, self._changed)
                output.show(self._state)
                output.start()

    def _close(self, name: str) -> None:
        with self._lock:
            output = self._outputs.pop(name)
            self._last_taken.pop(output, None)
            if not output.answered:
                self._not_found = OutputHealth(
                    AUTO, Status.ABSENT, f"no board found yet ({name}: {output.health.detail})"
                )
        output.stop()

    def _scan(self) -> None:
        search, told = Search(self._open, self._close), set()
        while not self._stopping.is_set():
            with self._lock:
                answered = [name for name, output in self._outputs.items() if output.answered]
            named = {os.path.realpath(name) for name in self._names}
            listed = [name for name in likely_ports() if os.path.realpath(name) not in named]
            search.step(listed, answered, time.monotonic())
            if search.fruitless and self._not_found not in told:
                told.add(self._not_found)
                self._calls.put(partial(self._on_health, self._not_found))
            self._stopping.wait(SCAN_S)

    def _changed(self, output: Output) -> None:
        if self._is_ours(output):
            health = output.health
            if output.has_buttons and self._has_returned(health):
                health, self._returned_until = replace(health, detail=_MISSED), time.monotonic() + RETURNED_S
            self._calls.put(partial(self._on_health, health))

    def _has_returned(self, health: OutputHealth) -> bool:
        """Notes a board that is lost, and is true as it comes back. One that `auto` found may have a new port."""
        name = health.port if health.port in self._names else AUTO
        with self._lock:
            has_returned = health.ok and name in self._away
            if has_returned:
                self._away.remove(name)
            elif health.status is Status.LOST:
                self._away.add(name)
        return has_returned

    def _pressed(self, output: Output, press: Press) -> None:
        with self._lock:
            if self._last_taken.get(output) == press.id:
                output.taken(press)
            elif press.id not in self._in_hand:
                self._in_hand.add(press.id)
                self._calls.put(partial(self._deliver, output, press))

    def _deliver(self, output: Output, press: Press) -> None:
        try:
            self._on_press(press)
        except Exception as error:
            if self._last_failed != press.id:
                log.warning("The %s button's press was not stored, and is being retried: %s", press.button, error)
            self._last_failed = press.id
        else:
            self._last_taken[output] = press.id
            output.taken(press)
        with self._lock:
            self._in_hand.discard(press.id)

    def _call_back(self) -> None:
        while call := self._calls.get():
            try:
                call()
            except Exception as error:
                log.warning("A change in the lights' health was not recorded: %s", error)
