"""While a table is being set up, what its cameras see is kept out of the record, and their pictures may be shown.

That could lose a real card or show a secret one. So it begins only when no shoe is at stake, the console says so, and
it ends by itself at the first entry, or soon after the set-up page is left.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from croupier.game.text import Refused, Text
from croupier.record.rows import UNREADABLE
from croupier.table.table import Table
from croupier.table.view import PublicView
from vision.overhead.events import Scene
from vision.sighting import Sighting

if TYPE_CHECKING:
    from croupier.table.trial import Trial
    from vision.crops import Image

_LEASE_S = 60.0
"""Without a word from the page, or a card of a trial."""
_RELOAD_S = 10.0
"""After the page has gone, since it cannot tell a reload from being closed. A slow tablet reloads in half of it."""
_IN_FLIGHT_S = 1.0
"""A word that comes this soon after the page has gone was sent before it went."""
_RETRY_S = 1.0
NOT_NOW = Text("this can be done only between shoes, or in open play between coups")


class Practice:
    """Moments are by `time.monotonic`. Each pause is remembered, since a cordless sabot's cards may come after it."""

    def __init__(self, table: Table) -> None:
        self._table, self._since, self._until = table, -math.inf, -math.inf
        self._left_at = -math.inf
        self._earlier, self._end_is_noted = list(_pauses_in_the_journal(table)), True
        self.trial: Trial | None = None
        """The one in hand, or the last."""
        self.is_trying = False
        self.ended_shoe_at: object = None
        """The next card's id and the shoe, as they stood then."""
        self._entries = (0, 0)
        table.listen(self._heard)

    @property
    def is_on(self) -> bool:
        return time.monotonic() < self._until

    @property
    def between_shoes(self) -> bool:
        """Also once the supervisor has ended the shoe, though its house would deal one more coup."""
        game = self._table.game
        return game.between_shoes or (game.cloth_is_clear and self.ended_shoe_at == (game.next_id, game.shoe))

    def was_on(self, start: float, end: float) -> bool:
        """At any time from one moment to the other."""
        return any(since <= end and start < until for since, until in (*self._earlier, (self._since, self._until)))

    def begin(self) -> None:
        with self._table.lock:
            game = self._table.game
            if self._table.held or not (self.between_shoes or (game.open and game.cloth_is_clear)):
                raise Refused(NOT_NOW)
            if not self.is_on:
                self.note_its_end()
                self._table.note(Text("set-up began: the cameras' cards are not recorded"), "setup")
                self._earlier.append((self._since, self._until))
                self._since, self._end_is_noted = time.monotonic(), False
            self._until = time.monotonic() + _LEASE_S

    def note_its_end(self) -> None:
        """Once it is over, so that the pause is still known after a restart."""
        with self._table.lock:
            if not (self.is_on or self._end_is_noted):
                ended = self._table.clock() - timedelta(seconds=time.monotonic() - self._until)
                self._end_is_noted = self._table.note({"text": "set-up ended", "ended": ended.isoformat()}, "setup")

    def _heard(self, view: PublicView) -> None:
        """Any entry ends the pause, even one that is only held."""
        before, self._entries = self._entries, (view.revision, view.held)
        if before != self._entries:
            self.end()

    def renew(self) -> None:
        if self.is_on and time.monotonic() > self._left_at + _IN_FLIGHT_S:
            self._until = time.monotonic() + _LEASE_S

    def leave(self) -> None:
        self._left_at = time.monotonic()
        self._until = min(self._until, time.monotonic() + _RELOAD_S)

    def end(self) -> None:
        self._until = min(self._until, time.monotonic())

    def saw(self, view: str, event: Sighting | Scene | None) -> None:
        if event and self.is_trying and (trial := self.trial) and trial.view == view:
            trial.saw(event)
            if trial.idle_s < _LEASE_S:
                self.renew()

    def try_out(self, trial: "Trial", frames: "Callable[[float], Iterable[tuple[Image, float]]]") -> None:
        """`frames` gives those of the next so many seconds."""
        self.begin()
        self.trial, self.is_trying = trial, True

        def is_in_hand() -> bool:
            return self.trial is trial and self.is_trying and self.is_on

        def measure() -> None:
            while is_in_hand():
                for frame, taken in frames(math.inf):
                    if not is_in_hand():
                        break
                    trial.look(frame, taken)
                time.sleep(_RETRY_S)
            if self.trial is trial and self.is_trying:
                self.trial, self.is_trying = None, False

        threading.Thread(target=measure, name="trial", daemon=True).start()


def _pauses_in_the_journal(table: Table) -> Iterator[tuple[float, float]]:
    """Those since the last coup. One whose end was not noted lasted until the next entry or the next start."""

    def moment(stored: str) -> float:
        return time.monotonic() - (table.clock() - datetime.fromisoformat(stored)).total_seconds()

    since = None
    for row in table.journal.of_coup(table.game.number):
        with suppress(*UNREADABLE):  # The journal's health tells of a damaged row.
            is_noted = row.source == "setup"
            if is_noted and "ended" not in row.data:
                since = moment(row.time)
            elif since is not None and (is_noted or "change" in row.data):
                yield since, moment(row.data["ended"] if is_noted else row.time)
                since = None
