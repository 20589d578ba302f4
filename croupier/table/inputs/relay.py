"""Keeps entries in step with a cordless sabot, whose cards may come late.

What a press means depends on the cards before it. So a press is taken only once every card that left before it has
come. Until then it is held, and so is each later entry that must follow it. A held entry is in the journal before it is
acknowledged, outlives a restart, and is taken at its own place among the cards.

The table stops waiting when the croupier enters a card by hand or closes the séance. What was held is then taken in
order without the missing cards (`without_cards.py`), and those are set aside if they come after all.
"""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import REOPEN, UNDO, Approval, Deal, Decision, Entry, OfTheSeance, Say, Unseal
from croupier.game.play.seance import CALCULATED, is_count
from croupier.game.text import Refused, Text
from croupier.record.journal import JournalError
from croupier.record.narration import narrate
from croupier.table.fold import Held
from croupier.table.inputs.without_cards import PRESSES, is_played_out, lacks_its_deal, stand_ins
from croupier.table.submission import Submission
from croupier.table.table import Table
from vision.sighting import Sighting

_WAIT_S = 0.5
"""How long a press waits for the sabot's answer before it is held. With a good link it waits under a tenth."""
_AFTER_CARDS = (*PRESSES, Say("stop"))
"""What these mean depends on how many cards have left. A bet means the same just before a deal as during it."""
MOST_HELD = 1000
"""More than two shoes' worth."""


class Relayed(NamedTuple):
    """A card, or with none the word that every card up to that time has come."""

    time: float
    """By `time.monotonic`. Minus infinity if it is not known."""
    sighting: Sighting | None = None
    gap: bool = False
    """The sabot was off or blind until now, so cards may have left that it never saw."""


class Relay:
    """It holds nothing until its first news.

    `store` takes a sighting or none, and raises JournalError if any waits. `take` enters a person's entry, and
    `after_gap` raises a doubt if one is due.
    """

    def __init__(
        self,
        table: Table,
        store: Callable[[Sighting | None], None],
        take: Callable[[Submission], None],
        after_gap: Callable[[], None],
    ) -> None:
        self._table, self._store, self._take, self._after_gap = table, store, take, after_gap
        self.reached, self._gave_up = math.inf, -math.inf
        """Every card up to the first time has come. At the second, the table last stopped waiting for them."""
        self._times = {id(held): self._moment(held.made) for held in table.held}
        """When each held entry was made, by `time.monotonic`, since the table's clock may be set back."""
        self._moved = threading.Condition()

    def wait(self, entry: Entry, age: float | None) -> float:
        """Gives the time of the press. The table's lock must be free, for the cards to come in."""
        pressed = time.monotonic() - max(age or 0, 0)
        if (
            (entry in _AFTER_CARDS or isinstance(entry, Deal))
            and not self._table.held
            and self._gave_up <= self.reached
        ):
            with self._moved:
                self._moved.wait_for(lambda: self.reached >= pressed, _WAIT_S)
        return pressed

    def holds(self, sent: Submission, pressed: float) -> bool:
        """True if the entry has been stored for later, and False if it is to be taken now. Raises as `write` does."""
        entry, table = sent.entry, self._table
        if pressed > self.reached and (isinstance(entry, Deal) or (table.held and _closes(entry))):
            if _closes(entry):
                self._note({"text": "the séance is being closed without the sabot's cards", "gave_up": True})
            self._gave_up = pressed
        if self._gave_up > self.reached or self.reached == math.inf:
            self._release(math.inf, blind=True, cards_follow=isinstance(entry, Deal))
            return False
        if pressed <= self.reached or not (entry in _AFTER_CARDS or (table.held and self._must_follow(entry))):
            return False
        if entry in (UNDO, REOPEN):
            raise Refused(Text("entries are waiting for the sabot's cards, so nothing can be undone yet"))
        if len(table.held) >= MOST_HELD:
            raise Refused(Text("too many entries are waiting for the sabot. Enter the next card by hand"))
        made = (table.clock() - timedelta(seconds=time.monotonic() - pressed)).isoformat()
        table.hold(held := Held(str(entry), made, sent.source, sent.by, sent.reason), sent.id)
        self._times[id(held)] = pressed
        return True

    def stored(self, sent: Submission) -> None:
        """To be told of every entry. An overhead camera that deals or clears has seen the coup for itself."""
        if sent.source != "overhead" or not (isinstance(sent.entry, Deal) or sent.entry == Say("end")):
            return
        if isinstance(sent.entry, Deal):
            self._gave_up = time.monotonic()
        with suppress(JournalError):  # The camera's own entry is stored, and must not be given again.
            for held in self._table.held:
                if (press := parse_entry(held.entry)) in PRESSES:
                    why = Text("Seen by the overhead camera instead: {entry}.", entry=narrate(press))
                    self._table.let_go(held, why, is_news=False)

    def carry_on(self) -> None:
        """Once the table has stopped waiting, takes what only the cards since entered were needed for."""
        if self._gave_up > self.reached:
            self._release(math.inf, blind=True, cards_follow=True)

    def receive(self, news: Relayed) -> bool:
        """False if the disk could not take it. It is then to be given again."""
        with self._table.lock:
            if self.reached == math.inf:
                self.reached, self._gave_up = -math.inf, self._last_giving_up()
            is_late = max(news.time, self.reached) < self._gave_up
            try:
                self._store(None)
                self._release(news.time, blind=news.gap or self._gave_up > self.reached)
                if news.gap and self._gave_up <= self.reached:
                    self._after_gap()
                if (seen := news.sighting) and not (seen.id and self._table.journal.with_id(seen.id)):
                    if is_late:
                        self._note(Text("a late card was set aside: the table had stopped waiting"), seen.id)
                    else:
                        self._store(seen)
            except JournalError:
                return False
            with self._moved:
                self.reached = max(self.reached, news.time)
                self._moved.notify_all()
            return True

    def end(self) -> None:
        """There is no cordless sabot any more. What the disk cannot take now is taken before the next entry."""
        with self._table.lock, suppress(JournalError):
            self.reached = math.inf
            self._release(math.inf, blind=True)

    def _must_follow(self, entry: Entry) -> bool:
        """False for an entry that means the same whatever cards are still to come."""
        is_on_a_past_coup = isinstance(entry, Decision) and (entry.coup or math.inf) < self._table.game.number
        return not (is_on_a_past_coup or isinstance(entry, OfTheSeance | Unseal | Approval))

    def _release(self, until: float, *, blind: bool = False, cards_follow: bool = False) -> None:
        """`blind`: cards are missing that will never come. `cards_follow`: the croupier is entering them by hand."""
        while queue := sorted(self._table.held, key=lambda held: self._times[id(held)]):
            first, entries, game = queue[0], [parse_entry(held.entry) for held in queue], self._table.game
            if self._times[id(first)] > until:
                return
            being_dealt = cards_follow and not is_played_out(entries, game)
            if being_dealt and lacks_its_deal(entries[0], game):
                return
            try:
                *before, meant = stand_ins(entries[0], game) if blind and not being_dealt else entries[:1]
                for entry in before:
                    self._table.write(Submission(entry, "table", "inferred"))
                self._take(Submission(meant, first.source, by=first.by, reason=first.reason, held=first))
            except Refused as refusal:
                why = Text(
                    "Held, and then not taken: {entry} ({cause}).", entry=narrate(entries[0]), cause=refusal.text
                )
                self._table.let_go(first, why, is_news=True)
        self._times.clear()

    def _note(self, line: Text | dict[str, Any], id: str | None = None) -> None:
        if not self._table.note(line, "sabot", id):
            raise JournalError(self._table.health()["problem"])

    def _moment(self, stored: str) -> float:
        return time.monotonic() - max(0, (self._table.clock() - datetime.fromisoformat(stored)).total_seconds())

    def _last_giving_up(self) -> float:
        """From the journal, since the table may have restarted while the sabot was away."""
        table = self._table
        rows = [row for back in (1, 0) for row in table.journal.of_coup(table.game.number - back)]
        for row in reversed(rows):
            with suppress(ValueError, KeyError, TypeError):  # The journal's health tells of a damaged row.
                is_a_card = row.kind == "entry" and isinstance(parse_entry(row.data["entry"]), Deal)
                if is_a_card or (row.kind == "note" and "gave_up" in row.data):
                    return -math.inf if is_a_card and row.source == "sabot" else self._moment(row.time)
        return -math.inf


def _closes(entry: Entry) -> bool:
    return entry == CALCULATED or is_count(entry)
