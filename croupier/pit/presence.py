"""Which tables the pit hears, why it does not hear the others, and for how long it has missed them."""

import math
import time
from collections.abc import Collection
from typing import Literal

from croupier.events.broker import SILENT_S
from croupier.game.text import Text

Way = Literal["http", "broker"]
Trouble = Literal["silent", "needs_code", "certificate", "no_events", "no_broker"]

TROUBLES: dict[str, Text] = {
    "silent": Text("The table does not answer."),
    "needs_code": Text("The table does not let the pit in. Add it by its code."),
    "certificate": Text("The table's certificate is not trusted. Start the pit with --ca."),
    "no_events": Text("No events come from this address. Check it, and the table's version and disk."),
    "no_broker": Text("The broker does not answer."),
}
BROKER = ""
"""Stands for the broker itself, where a table's stream is expected."""
SECOND_CHANCE_S = 5.0
"""How long a table must stay lost to raise an alert. A pit that has slept, or a link that broke, is back by then."""


class Presence:
    def __init__(self) -> None:
        self._heard: dict[tuple[str, Way], float] = {}
        self._troubles: dict[str, Trouble] = {}
        self._missed_since: dict[str, float] = {}

    def hear(self, stream: str, way: Way) -> None:
        """The table is alive, and the pit has all its events."""
        self._heard[stream, way] = time.monotonic()

    def lose(self, stream: str, way: Way) -> None:
        self._heard.pop((stream, way), None)

    def fail(self, url: str, stream: str | None, trouble: Trouble) -> None:
        self._troubles[url] = trouble
        self.lose(stream or url, "http")

    def trouble_at(self, url: str, stream: str | None) -> Trouble | None:
        return None if self._is_heard(stream or url, "http") else self._troubles.get(url, "silent")

    def trouble_on_broker(self, stream: str) -> Trouble | None:
        if self._is_heard(stream, "broker"):
            return None
        return "silent" if self._is_heard(BROKER, "broker") else "no_broker"

    def reprieve(self, stream: str) -> None:
        """Starts a table's second chance anew, for one that is still sending its past."""
        self._missed_since.pop(stream, None)

    def long_missed(self, lost: Collection[str]) -> set[str]:
        """Those that have been among the `lost` at every call for the length of a second chance."""
        now = time.monotonic()
        self._missed_since = {stream: self._missed_since.get(stream, now) for stream in lost}
        return {stream for stream, since in self._missed_since.items() if now - since >= SECOND_CHANCE_S}

    def _is_heard(self, stream: str, way: Way) -> bool:
        return time.monotonic() - self._heard.get((stream, way), -math.inf) < SILENT_S
