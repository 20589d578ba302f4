"""What the cameras saw and is not stored yet, and which coups a camera's failure touched."""

from collections import deque
from typing import Any

from croupier.game.play.entries import Deal, Entry, Face
from croupier.game.play.state import Game
from croupier.game.rules.cards import HIDDEN
from croupier.table.inputs.overhead import Overhead
from croupier.table.inputs.sabot import entries_for
from croupier.table.submission import Submission
from croupier.table.table import Table
from vision.overhead.events import Track
from vision.sighting import Sighting


class CameraQueue:
    """A camera cannot say a thing twice, so what the disk cannot take now is kept, in order, until it can."""

    def __init__(self, overhead: Overhead) -> None:
        self._overhead = overhead
        self.waiting: deque[Submission | Sighting] = deque()

    def first(self, game: Game) -> Submission | None:
        """The next entry, which stays in `waiting` until the caller has stored it and takes it off."""
        # What was seen becomes entries only at its turn, since its meaning depends on the entries before it.
        while True:
            if not self.waiting:
                if not (told := self._overhead.next_entries(game)):
                    return None
                self.waiting.extend(_submission("overhead", entry, track) for entry, track in told)
            elif isinstance(first := self.waiting[0], Sighting):
                self.waiting.popleft()
                made = [_submission("sabot", entry, first) for entry in entries_for(first, game)]
                self.waiting.extendleft(reversed([sent._replace(id=first.id) for sent in made[:1]] + made[1:]))
            else:
                return first


def _submission(camera: str, entry: Entry, seen: Sighting | Track | None) -> Submission:
    if seen and isinstance(entry, Deal | Face) and entry.card is not HIDDEN:
        return Submission(entry, camera, "read", confidence=seen.confidence, picture=seen.picture)
    return Submission(entry, camera, "read")


class BlindSpell:
    """Whether cards may have left the sabot with nobody counting: the table was down, or every camera was."""

    def __init__(self) -> None:
        self._watching: set[str] = set()
        self._unwatched = True

    def stored(self, sent: Submission) -> None:
        """A croupier who enters a card by hand knows of the failure, and is keeping the count himself."""
        self._unwatched &= not (isinstance(sent.entry, Deal) and sent.how == "entered")

    @property
    def is_watched_from_above(self) -> bool:
        return "overhead" in self._watching

    def ends_with(self, view: str, watching: bool) -> bool:
        """Takes a change in a camera's health. An overhead camera sees for itself what was dealt meanwhile."""
        self._watching = self._watching | {view} if watching else self._watching - {view}
        ended = self._unwatched and watching and view == "sabot"
        self._unwatched = not self._watching or (self._unwatched and not ended)
        return ended


class Outages:
    """Journals each change in a camera's health, and marks for review each coup that is in play while one fails."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._failing: dict[str, dict[str, Any]] = {}
        self._last_marked: dict[str, int] = {}

    def changed(self, view: str, text: str, state: str, failing: bool) -> None:
        note, game = {"text": text, "camera": state}, self._table.game
        self._failing.pop(view, None)
        if failing:
            self._failing[view] = note
        self._note(view, note, touched=failing and not game.cloth_is_clear)

    def mark_coup(self) -> None:
        game = self._table.game
        for view, note in sorted(self._failing.items()):
            if not game.cloth_is_clear and self._last_marked.get(view) != game.number:
                self._note(view, note, touched=True)

    def _note(self, view: str, note: dict[str, Any], touched: bool) -> None:
        if self._table.note(note | {"touched": touched}, view) and touched:
            self._last_marked[view] = self._table.game.number
