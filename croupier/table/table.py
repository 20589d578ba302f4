"""The one writer: it stores an entry, and only then tells everyone. Entries reach it through `inputs/`."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from croupier import __version__
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import Approval, Say
from croupier.game.play.overrides import override
from croupier.game.play.state import Game
from croupier.game.rules.house import House
from croupier.game.text import Language, Refused, Text
from croupier.record.journal import Journal, JournalError
from croupier.record.overrides import stored_override
from croupier.record.rows import FORMAT, Fact
from croupier.record.stored import plain
from croupier.table import fold
from croupier.table.moments import ViewMoment, overrides_among
from croupier.table.oversight import SUPERVISOR, answered, must_wait, put_off
from croupier.table.public import Public, public, public_view
from croupier.table.resume import RULES, change_of, checkpoint_of, resume
from croupier.table.submission import Submission, entry_body, signature
from croupier.table.view import PublicView

Listener = Callable[[PublicView], object]


_MOST_NOT_TAKEN = 5
"""As many as the console has room for. The journal has them all."""


def _worded(text: Text) -> dict[str, Any]:
    return {"text" if language == "en" else language: words for language, words in text.wordings().items()}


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
        self._watchers: list[Callable[[ViewMoment], object]] = []
        self._unwritable: str | None = None
        self._state, self._damage, needs_checkpoint = resume(journal)
        self._unstored = [checkpoint_of(self._state)] if needs_checkpoint else []
        """What a start records. It goes before whatever is stored next, so that a full disk does not stop the start."""
        self._state, opened = self._opening(house, open_play)
        self._unstored.append(opened)
        self._publish(self._shown(self._state))
        self.look_after_journal()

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

    def watch(self, watcher: Callable[[ViewMoment], object]) -> tuple[ViewMoment, Callable[[], None]]:
        """Tells the watcher every later moment. Returns this one, and the way to stop."""
        with self.lock:
            now = ViewMoment(self.journal.head()[1], self._time(), self._public[0])
            self._watchers.append(watcher)
            return now, lambda: self._watchers.remove(watcher)

    def write(self, sent: Submission) -> None:
        """Raises Refused if the game cannot take it, and JournalError if the disk cannot. Then nothing has changed.

        An override that must wait for the supervisor is stored, and is not made.
        """
        with self.lock:
            state = self._without(sent.held)
            if isinstance(sent.entry, Approval):
                self._answer(state, sent, sent.entry)
            else:
                is_seen = sent.entry == Say("end") and not sent.held
                self._enter(state._replace(not_taken=()) if is_seen else state, sent)

    @property
    def held(self) -> tuple[fold.Held, ...]:
        """They may name sealed cards."""
        return self._state.held

    def hold(self, held: fold.Held, id: str | None) -> None:
        """Stores an entry for `write` to be given later, also after a restart. Raises JournalError."""
        with self.lock:
            note = Text("held for the sabot's cards: {entry}", entry=fold.without_card(parse_entry(held.entry)))
            state = self._state._replace(held=(*self._state.held, held))
            self._commit(state, Fact("note", state.game.number, _worded(note), held.source, id))

    def let_go(self, held: fold.Held, why: Text, *, is_news: bool) -> None:
        """Records that a held entry will not be taken. If that `is_news`, the console says so. Raises JournalError."""
        with self.lock:
            state = self._without(held)
            state = state._replace(not_taken=(*state.not_taken, why)[-_MOST_NOT_TAKEN:]) if is_news else state
            self._commit(state, Fact("note", state.game.number, _worded(why), held.source))

    def note(self, what: Text | dict[str, Any], source: str, id: str | None = None) -> bool:
        """Records something that is not an entry, such as a lost camera. False if the disk could not take it."""
        what = _worded(what) if isinstance(what, Text) else what
        with self.lock, suppress(JournalError):
            if id is None or not self.journal.with_id(id):
                self._store(Fact("note", self._state.game.number, what, source, id))
            return True
        return False

    def set_play(self, open_play: bool, model: str | None = None, *, shoe_is_ended: bool = False) -> None:
        """Open play shows the sabot's picture, so it cannot begin while a discreet shoe is in play."""
        with self.lock:
            game = self._state.game
            if open_play and not game.open and not (game.between_shoes or shoe_is_ended):
                raise Refused(Text("open play cannot begin during a discreet shoe"))
            self._model = model or self._model
            self._commit(*self._opening(game.next_house or game.house, open_play))

    def set_house(self, house: House, language: Language) -> None:
        """The rules take over when the coup in hand is done. Raises JournalError."""
        with self.lock:
            self.language = language
            self._commit(*self._opening(house, self._state.game.open))

    def look_after_journal(self) -> None:
        """So that a journal which is deleted between two entries is saved at once."""
        with self.lock:
            try:
                self.journal.look_after()
                if self._unstored:
                    self._store()
            except JournalError as error:
                self._unwritable = str(error)

    def health(self) -> dict[str, Any]:
        found = self.journal.problem or self._damage
        damage = found and f"{self.journal.path}: {found}. Run croupier journal verify"
        problem = self._unwritable or damage
        state = "unwritable" if self._unwritable else "damaged" if damage else "ok"
        return {"ok": problem is None, "state": state, "problem": problem}

    def _without(self, held: fold.Held | None) -> fold.State:
        return self._state._replace(held=tuple(each for each in self._state.held if each is not held))

    def _enter(self, state: fold.State, sent: Submission, approval: dict[str, Any] | None = None) -> None:
        before = fold.with_coup_recalled(state, sent.entry, self.journal)
        after = fold.step(before, sent.entry, sent.how)
        about, undone = fold.coup_of(sent.entry, before, after), fold.undone_by(before, sent.entry)
        facts = [Fact("entry", after.game.number, entry_body(sent, before, after, about), sent.source, sent.id)]
        if found := override(before.game, after.game, sent.entry, sent.how, about, undone):
            who = signature(sent, before.game.croupier or after.game.croupier)
            if not approval and sent.how == "entered" and sent.source != SUPERVISOR and must_wait(found, before.game):
                state, pending = put_off(state, sent.entry, found, **who)
                body = stored_override(found, "pending", number=pending.number, **who)
                self._commit(state, Fact("override", found.coup, body, sent.source, sent.id))
                return
            body = stored_override(found, "made", **who) | (approval or {})
            facts.append(Fact("override", found.coup, body, sent.source))
        elif approval:  # Play has since come to the same thing.
            facts.append(Fact("override", about, approval, sent.source))
        facts += fold.consequences(before, after, sent.entry)
        facts += [checkpoint_of(after)] if fold.is_checkpoint(before.game, after.game) else []
        row = self._commit(after, *facts)
        if sent.picture:
            self._keep_picture(row, sent.picture)

    def _answer(self, state: fold.State, sent: Submission, word: Approval) -> None:
        state, asked = answered(state, word)
        body: dict[str, Any] = {"number": asked.number, "supervisor": word.by, "supervisor_reason": word.reason}
        if word.how == "dismiss":
            self._commit(state, Fact("override", asked.coup, body | {"state": "dismissed"}, sent.source, sent.id))
        else:
            body |= {"state": "approved", "by": asked.by, "reason": asked.reason, "source": asked.source}
            self._enter(state, sent._replace(entry=parse_entry(asked.entry)), body)

    def _commit(self, after: fold.State, first: Fact, *others: Fact) -> str:
        """Stores the facts, the first with the change to this state, and then tells everyone. Gives its row's hash."""
        first = first._replace(body=(first.body or {}) | {"change": change_of(self._state, after)})
        # Before it is stored: a state that could not be shown would stop every later start too.
        shown = self._shown(after)
        rows = self._store(first, *others, time=(time := self._time()))
        self._state = after
        for watcher in self._watchers.copy():
            watcher(ViewMoment(rows[-1], time, shown[0], overrides_among((first, *others)), shown[1]))
        self._publish(shown)
        return rows[0]

    def _opening(self, house: House, open_play: bool) -> tuple[fold.State, Fact]:
        versions = {"format": FORMAT, "rules": RULES, "software": __version__, "model": self._model}
        after = fold.reopened(self._state, house, open_play)
        body = versions | {"house": plain(house), "open": open_play, "change": change_of(self._state, after)}
        return after, Fact("opened", after.game.number, body)

    def _time(self) -> str:
        return self.clock().isoformat(timespec="milliseconds")

    def _store(self, *facts: Fact, time: str | None = None) -> list[str]:
        try:
            hashes = self.journal.append([*self._unstored, *facts], time or self._time())
        except JournalError as error:
            self._unwritable = str(error)
            raise
        self._unwritable, self._unstored = None, []
        return hashes[len(hashes) - len(facts) :]

    def _shown(self, state: fold.State) -> tuple[Public, PublicView]:
        return (known := public(state)), public_view(known, self.language)

    def _publish(self, shown: tuple[Public, PublicView]) -> None:
        self._public = shown
        for listener in self._listeners.copy():
            listener(self._public[1])
