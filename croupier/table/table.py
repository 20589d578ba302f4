"""The one writer: it stores an entry, and only then tells everyone. Entries reach it through `inputs/`."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from croupier import __version__
from croupier.game.entries import Deal, Entry, Face, How
from croupier.game.house import House
from croupier.game.seance import SESSION, is_count
from croupier.game.state import Game
from croupier.game.text import Language, Refused, Text
from croupier.record.journal import FORMAT, Fact, Journal, JournalError
from croupier.record.stored import plain
from croupier.table import fold
from croupier.table.public import Public, public, public_view
from croupier.table.resume import RULES, change_of, checkpoint_of, resume
from croupier.table.view import PublicView

Listener = Callable[[PublicView], object]


class Submission(NamedTuple):
    """An entry, with what the journal keeps about where it came from."""

    entry: Entry
    source: str
    how: How = "entered"
    id: str | None = None
    confidence: float | None = None
    picture: bytes | None = None
    """Of the card that the entry is about, and as secret as it."""


def _now() -> datetime:
    return datetime.now(UTC)


class Table:
    """Safe to call from any thread. Listeners run on the caller's, in order, and must not block."""

    def __init__(
        self,
        journal: Journal,
        house: House,
        *,
        open_play: bool,
        language: Language = "en",
        model: str | None = None,
        clock: Callable[[], datetime] = _now,
        keep_picture: Callable[[str, bytes], object] = lambda row, picture: None,
    ) -> None:
        self.journal, self.language, self.clock = journal, language, clock
        self.lock = threading.RLock()
        """Held by whoever reads the journal or the game in order to decide what to write."""
        self._model, self._keep_picture = model, keep_picture
        self._listeners: list[Listener] = []
        self._unwritable: str | None = None
        self._state, self._damage, needs_checkpoint = resume(journal)
        if needs_checkpoint:
            self._store(checkpoint_of(self._state))
        self._open(house, open_play)

    @property
    def game(self) -> Game:
        """With every sealed card taken out of it."""
        return self._public[0].game

    @property
    def secret_game(self) -> Game:
        """With its sealed cards, for matching what a camera sees. No output may be made from it."""
        return self._state.game

    def view(self, language: Language | None = None) -> PublicView:
        """Never waits for the disk."""
        known, usual = self._public
        return usual if language in (None, self.language) else public_view(known, language or self.language)

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Tells the listener the view now and after every entry. Returns the way to stop."""
        # No lock, since the web server's loop calls this and the lock is held while the disk works.
        self._listeners.append(listener)
        listener(self.view())
        return lambda: self._listeners.remove(listener)

    def write(self, sent: Submission) -> None:
        """Raises Refused if the game cannot take it, and JournalError if the disk cannot. Then nothing has changed."""
        with self.lock:
            before = fold.with_coup_recalled(self._state, sent.entry, self.journal)
            after = fold.step(before, sent.entry, sent.how)
            body = _body(sent, before.game, after.game, fold.coup_of(sent.entry, before, after))
            body["change"] = change_of(self._state, after)
            facts = [Fact("entry", after.game.number, body, sent.source, sent.id)]
            facts += fold.consequences(before, after, sent.entry)
            facts += [checkpoint_of(after)] if fold.is_checkpoint(before.game, after.game) else []
            # Before it is stored: a state that could not be shown would stop every later start too.
            shown = self._shown(after)
            row, *_ = self._store(*facts)
            self._state = after
            self._publish(shown)
            if sent.picture:
                self._keep_picture(row, sent.picture)

    def note(self, what: Text | dict[str, Any], source: str, id: str | None = None) -> bool:
        """Records something that is not an entry, such as a lost camera. False if the disk could not take it."""
        if isinstance(what, Text):
            what = {"text" if language == "en" else language: words for language, words in what.wordings().items()}
        with self.lock, suppress(JournalError):
            if id is None or not self.journal.with_id(id):
                self._store(Fact("note", self._state.game.number, what, source, id))
            return True
        return False

    def set_play(self, open_play: bool, model: str | None = None) -> None:
        """Open play shows the sabot's picture, so it cannot begin while a discreet shoe is in play."""
        with self.lock:
            game = self._state.game
            if open_play and not game.open and not game.between_shoes:
                raise Refused(Text("a discreet shoe is in play. Wait for its end"))
            self._model = model or self._model
            self._open(game.next_house or game.house, open_play)

    def look_after_journal(self) -> None:
        """So that a journal which is deleted between two entries is saved at once."""
        with self.lock:
            try:
                self.journal.look_after()
            except JournalError as error:
                self._unwritable = str(error)

    def health(self) -> dict[str, Any]:
        found = self.journal.problem or self._damage
        damage = found and f"{self.journal.path}: {found}. Run croupier journal verify"
        problem = self._unwritable or damage
        state = "unwritable" if self._unwritable else "damaged" if damage else "ok"
        return {"ok": problem is None, "state": state, "problem": problem}

    def _open(self, house: House, open_play: bool) -> None:
        versions = {"format": FORMAT, "rules": RULES, "software": __version__, "model": self._model}
        after = fold.reopened(self._state, house, open_play)
        body = versions | {"house": plain(house), "open": open_play, "change": change_of(self._state, after)}
        self._store(Fact("opened", after.game.number, body))
        self._state = after
        self._publish(self._shown(self._state))

    def _store(self, *facts: Fact) -> list[str]:
        try:
            hashes = self.journal.append(facts, self.clock().isoformat(timespec="milliseconds"))
        except JournalError as error:
            self._unwritable = str(error)
            raise
        self._unwritable = None
        return hashes

    def _shown(self, state: fold.State) -> tuple[Public, PublicView]:
        return (known := public(state)), public_view(known, self.language)

    def _publish(self, shown: tuple[Public, PublicView]) -> None:
        self._public = shown
        for listener in self._listeners.copy():
            listener(self._public[1])


def _body(sent: Submission, before: Game, after: Game, about: int) -> dict[str, Any]:
    body: dict[str, Any] = {"entry": str(sent.entry), "how": sent.how}
    if sent.confidence is not None:
        body["confidence"] = round(sent.confidence, 4)
    if isinstance(sent.entry, Deal):
        body["card_id"] = before.next_id
    elif isinstance(sent.entry, Face):
        body["card_id"] = sent.entry.ref if isinstance(sent.entry.ref, int) else before.coup.find(sent.entry.ref).id
    if about != after.number:
        body["about"] = about
    if "card_id" in body and before.open:
        body["open"] = True
    if after.croupier:
        body["croupier"] = after.croupier
    if after.table and (is_count(sent.entry) or sent.entry == SESSION):
        body["table"] = after.table
    return body
