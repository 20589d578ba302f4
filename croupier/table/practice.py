"""While a table is being set up, what its cameras see is kept out of the record, and their pictures may be shown.

That could lose a real card or show a secret one. So it begins only when no shoe is at stake, the console says so, and
it ends by itself at the first entry, or soon after the set-up page is left.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from croupier.game.text import Refused, Text
from croupier.table.table import Table
from vision.overhead.events import Scene
from vision.sighting import Sighting

if TYPE_CHECKING:
    from croupier.table.trial import Trial
    from vision.crops import Image

_LEASE_S = 60.0
"""Without a word from the page, or a card of a trial."""
_RELOAD_S = 10.0
"""After the page has gone, since it cannot tell a reload from being closed. A slow tablet reloads in half of it."""
_RETRY_S = 1.0
NOT_NOW = Text("this can be done only between shoes, or in open play between coups")


class Practice:
    def __init__(self, table: Table) -> None:
        self._table, self._revision, self._until = table, 0, -math.inf
        self.trial: Trial | None = None
        """The one in hand, or the last."""
        self.is_trying = False

    @property
    def is_on(self) -> bool:
        return time.monotonic() < self._until and self._table.view().revision == self._revision

    def begin(self) -> None:
        with self._table.lock:
            game = self._table.game
            if not (game.between_shoes or (game.open and game.cloth_is_clear)):
                raise Refused(NOT_NOW)
            if not self.is_on:
                self._table.note(Text("set-up began: the cameras' cards are not recorded"), "setup")
            self._revision, self._until = self._table.view().revision, time.monotonic() + _LEASE_S

    def renew(self) -> None:
        if self.is_on:
            self._until = time.monotonic() + _LEASE_S

    def leave(self) -> None:
        self._until = min(self._until, time.monotonic() + _RELOAD_S)

    def end(self) -> None:
        self._until = -math.inf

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
