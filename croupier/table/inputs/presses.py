"""A press that was kept through an outage must not turn up cards that it was never meant for."""

import math
import time
from datetime import datetime

from croupier.game.play.entries import PEDAL, SHOW_BOTH, Deal, Entry, Show
from croupier.game.rules.cards import Hand
from croupier.game.text import Refused, Text
from croupier.table.submission import Submission
from croupier.table.table import Table


class LatePresses:
    """Moments are by `time.monotonic`, since the wall clock may be set back in mid-coup."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # After a restart, all that is known of either moment is that it was no later than the last entry.
        last = table.journal.last_entry()
        ago = max(0, (table.clock() - datetime.fromisoformat(last.time)).total_seconds()) if last else math.inf
        self._coup_began = self._moved_on = time.monotonic() - ago

    def stored(self, sent: Submission) -> None:
        """To be told of every entry."""
        if isinstance(sent.entry, Deal) and len(self._table.game.coup.cards) == 1:
            self._coup_began = time.monotonic()
        if sent.source != "button":  # A board's presses come in order, so one never overtakes another.
            self._moved_on = time.monotonic()

    def refuse_if_overtaken(self, entry: Entry, age: float) -> None:
        """`age` is the seconds since the press."""
        pressed = time.monotonic() - age
        if pressed < self._coup_began:
            raise Refused(Text("it was pressed before this coup began"))
        # These turn cards up, and which cards depends on how far the coup has come.
        if entry in (PEDAL, SHOW_BOTH, Show(Hand.PLAYER)) and pressed < self._moved_on:
            raise Refused(Text("the coup has moved on since it was pressed"))
