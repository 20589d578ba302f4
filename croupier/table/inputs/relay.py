"""Keeps presses in step with a cordless sabot, whose cards may come late.

What a press means depends on the cards before it. So a press is taken only once every card that left before it has
come. Until then it is held, and so is every entry after it; each is then taken at its own place among the cards.

A card entered by hand while the sabot is behind means that the croupier has stopped waiting, and follows the console.
The presses that were held are let go, and the sabot's cards up to his last one are set aside as entered already.
A card that the overhead camera adds counts as one entered by hand.
"""

import math
import threading
import time
from bisect import insort
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from croupier.game.entries import Deal, Entry
from croupier.game.notation import parse_entry
from croupier.game.text import Refused, Text
from croupier.record.journal import JournalError
from croupier.table.fold import without_card
from croupier.table.table import Submission, Table
from vision.sighting import Sighting

_PRESSES = tuple(map(parse_entry, ("next", "carte", "non", "show:P", "show:B", "end")))
_WAIT_S = 0.5
"""How long a press waits for the sabot's answer before it is held. With a good link it waits under a tenth."""


class Relayed(NamedTuple):
    """A card, or with none the word that every card up to that time has come."""

    time: float
    """By `time.monotonic`."""
    sighting: Sighting | None = None


class Held(NamedTuple):
    time: float
    entry: Entry
    id: str | None
    take: Callable[[], object]


class Relay:
    """It holds nothing until its first news. `store` takes a sighting or none, and raises JournalError if any waits."""

    def __init__(self, table: Table, store: Callable[[Sighting | None], None]) -> None:
        self._table, self._store = table, store
        self.held: list[Held] = []
        self._reached, self._by_hand = math.inf, -math.inf
        """Every card up to the first time has come. At the second, one was last entered by hand instead."""
        self._moved = threading.Condition()

    def wait(self, entry: Entry, age: float | None) -> float:
        """Gives the time of the press. The table's lock must be free, for the cards to come in."""
        pressed = time.monotonic() - max(age or 0, 0)
        if (entry in _PRESSES or isinstance(entry, Deal)) and not self.held and self._by_hand <= self._reached:
            with self._moved:
                self._moved.wait_for(lambda: self._reached >= pressed, _WAIT_S)
        return pressed

    def holds(self, press: Held, source: str) -> bool:
        """False if the entry is to be taken now."""
        if press.time <= self._reached:
            return False
        if isinstance(press.entry, Deal):
            self._stop_waiting(press.time)
        if self._by_hand > self._reached:
            self._release(math.inf)
            return False
        if not (self.held or press.entry in _PRESSES):
            return False
        if press.id is None or all(held.id != press.id for held in self.held):
            self._note(Text("held for the sabot's cards: {entry}", entry=str(without_card(press.entry))), source)
            insort(self.held, press, key=lambda held: held.time)
        return True

    def stored(self, sent: Submission) -> None:
        """To be told of every entry."""
        if sent.source == "overhead" and isinstance(sent.entry, Deal):
            self._stop_waiting(time.monotonic())

    def receive(self, news: Relayed) -> bool:
        """False if the disk could not take it. It is then to be given again."""
        with self._table.lock:
            if self._reached == math.inf:
                self._reached, self._by_hand = -math.inf, self._last_by_hand()
            try:
                self._store(None)
                self._release(news.time)
                if (seen := news.sighting) and not (seen.id and self._table.journal.with_id(seen.id)):
                    if max(news.time, self._reached) < self._by_hand:
                        self._note(Text("a late card was set aside: cards were entered by hand"), "sabot", seen.id)
                    else:
                        self._store(seen)
            except JournalError:
                return False
            with self._moved:
                self._reached = max(self._reached, news.time)
                self._moved.notify_all()
            return True

    def end(self) -> None:
        """There is no cordless sabot any more. Raises JournalError."""
        with self._table.lock:
            self._reached = math.inf
            self._release(math.inf)

    def _stop_waiting(self, now: float) -> None:
        self._by_hand, self.held = now, [held for held in self.held if held.entry not in _PRESSES]

    def _release(self, until: float) -> None:
        while self.held and self.held[0].time <= until:
            first = self.held[0]
            try:
                first.take()
            except Refused as refusal:
                self._note(Text("a held press did nothing:") + refusal.text, "sabot")
            self.held = [held for held in self.held if held is not first]

    def _note(self, line: Text, source: str, id: str | None = None) -> None:
        if not self._table.note(line, source, id):
            raise JournalError(self._table.health()["problem"])

    def _last_by_hand(self) -> float:
        """From the journal, since the table may have restarted while the sabot was away."""
        table = self._table
        rows = [
            row for back in (1, 0) for row in table.journal.of_coup(table.game.number - back) if row.kind == "entry"
        ]
        for row in reversed(rows):
            with suppress(ValueError, KeyError, TypeError):  # The journal's health tells of a damaged row.
                if row.source != "sabot" and isinstance(parse_entry(row.data["entry"]), Deal):
                    return time.monotonic() - max(0, (table.clock() - datetime.fromisoformat(row.time)).total_seconds())
        return -math.inf
