"""The one writer: it stores an entry, and only then tells everyone."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from croupier import __version__
from croupier.game.cards import HIDDEN
from croupier.game.entries import Deal, Entry, Face, How
from croupier.game.house import House
from croupier.game.notation import parse_entry, signed
from croupier.game.state import Game
from croupier.game.text import Language, Refused, Text
from croupier.record.journal import FORMAT, Fact, Journal, JournalError
from croupier.record.stored import plain
from croupier.table import fold
from croupier.table.inputs.overhead import Overhead
from croupier.table.inputs.pedal import pedal
from croupier.table.inputs.sabot import entries_for
from croupier.table.public import public, public_view
from croupier.table.view import PublicView
from vision.overhead.events import ClothEvent, FaceShown
from vision.sighting import Sighting

Listener = Callable[[PublicView], object]


class _Sent(NamedTuple):
    entry: Entry
    source: str
    how: How
    id: str | None = None
    details: dict[str, Any] | None = None
    picture: bytes | None = None
    """Of the card that the entry is about, and as secret as it."""


def _read(camera: str, entries: list[Entry], seen: Sighting | ClothEvent) -> list[_Sent]:
    if not isinstance(seen, Sighting | FaceShown):
        return [_Sent(entry, camera, "read") for entry in entries]
    details = {"confidence": round(seen.confidence, 4)}
    return [
        _Sent(entry, camera, "read", None, *((details, seen.picture) if _names_a_face(entry) else ()))
        for entry in entries
    ]


def _names_a_face(entry: Entry) -> bool:
    return isinstance(entry, Deal | Face) and entry.card is not HIDDEN


def _worded(note: Text) -> dict[str, Any]:
    return {"text": note.en, "fr": note.fr}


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
        self.language = language
        self._journal, self._clock, self._model, self._keep_picture = journal, clock, model, keep_picture
        self._lock = threading.RLock()
        self._listeners: list[Listener] = []
        self._waiting: deque[_Sent | Sighting] = deque()
        self._overhead = Overhead()
        self._unwritable: str | None = None
        self._failing: dict[str, dict[str, Any]] = {}
        self._marked: set[str] = set()
        # After a restart, all that is known of either is that it was no later than the last entry.
        last = journal.last_entry()
        self._coup_began = self._last_not_pressed = datetime.fromisoformat(last.time) if last else None
        self._state, self._damage = fold.resume(journal)
        self._open(house, open_play)

    @property
    def game(self) -> Game:
        """With every sealed card taken out of it."""
        return self._public[0].game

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

    def submit(
        self,
        text: str,
        source: str,
        *,
        id: str | None = None,
        how: How = "entered",
        by: str = "",
        reason: str = "",
        age: float | None = None,
    ) -> bool:
        """Stores one entry, or `next` for the pedal. False if this id was stored before. `age` is for a late press.

        Raises Refused if the game cannot take it, and JournalError if the disk cannot; either way nothing has changed.
        """
        entry = None if text.strip().lower() == "next" else parse_entry(text)
        if entry and (by or reason):
            entry = signed(entry, by, reason)
        with self._lock:
            if id is not None and (row := self._journal.with_id(id)):
                if entry and row.kind == "entry" and _differs(entry, row.data["entry"]):
                    raise Refused(
                        "this id was used for another entry. Give each entry its own",
                        "cet identifiant a servi à une autre saisie. Donnez à chacune le sien",
                    )
                return False
            self._catch_up()
            if age is not None:
                self._refuse_if_overtaken(str(entry or "next"), age)
            self._take(_Sent(entry or self._pedal(), source, how, id))
            return True

    def sighted(self, sighting: Sighting) -> None:
        """A camera cannot say it again, so what the disk cannot take now is kept, in order, until it can."""
        with self._lock:
            self._waiting.append(sighting)
            self.retry()

    def saw(self, event: ClothEvent) -> None:
        """As `sighted`, for the overhead camera. What is held back for a moment is let go by `retry`."""
        with self._lock:
            self._overhead.saw(event, self._clock().timestamp())
            self.retry()

    def camera_changed(self, view: str, text: str, state: str, failing: bool) -> None:
        """Journals it. Each coup that is in play while a camera fails is marked for review."""
        with self._lock, suppress(JournalError):
            game, note = self._state.game, {"text": text, "camera": state}
            self._failing.pop(view, None)
            if failing:
                self._failing[view] = note | {"touched": True}
            self._overhead.interrupt(game)
            touched = failing and not game.cloth_is_clear
            self._store(Fact("note", game.number, note | {"touched": touched}, view))
            self._marked |= {view} if touched else set()

    def set_play(self, open_play: bool, model: str | None = None) -> None:
        """Open play shows the sabot's picture, so it cannot begin while a discreet shoe is in play."""
        with self._lock:
            game = self._state.game
            if open_play and not game.open and not game.between_shoes:
                raise Refused(
                    "a discreet shoe is in play. Wait for its end",
                    "une taille est en cours en jeu discret. Attendez sa fin",
                )
            self._model = model or self._model
            self._open(game.next_house or game.house, open_play)

    def retry(self) -> None:
        with self._lock, suppress(JournalError):
            self._catch_up()

    def note(self, text: Text, source: str, id: str | None = None) -> None:
        """Records something that is not an entry, such as a lost camera. A full disk shows in `health`."""
        with self._lock, suppress(JournalError):
            if id is None or not self._journal.with_id(id):
                self._store(Fact("note", self._state.game.number, _worded(text), source, id))

    def health(self) -> dict[str, Any]:
        damage = self._damage and f"{self._journal.path}: {self._damage}. Run croupier journal verify"
        problem = self._unwritable or damage
        state = "unwritable" if self._unwritable else "damaged" if damage else "ok"
        return {"ok": problem is None, "state": state, "problem": problem, "waiting": len(self._waiting)}

    def _open(self, house: House, open_play: bool) -> None:
        versions = {"format": FORMAT, "software": __version__, "model": self._model}
        self._store(Fact("opened", self._state.game.number, versions | {"house": plain(house), "open": open_play}))
        self._state = fold.reopened(self._state, house, open_play)
        self._publish()

    def _refuse_if_overtaken(self, entry: str, age: float) -> None:
        """A press that was kept through an outage must not turn up cards that it was never meant for."""
        pressed = self._clock() - timedelta(seconds=age)
        if self._coup_began and pressed < self._coup_began:
            raise Refused("it was pressed before this coup began", "cet appui date d'avant le début de ce coup")
        # These turn cards up, and which cards depends on how far the coup has come.
        if entry in ("next", "show:P") and self._last_not_pressed and pressed < self._last_not_pressed:
            raise Refused("the coup has moved on since it was pressed", "le coup a avancé depuis cet appui")

    def _pedal(self) -> Entry:
        game = self.game
        if entry := pedal(game):
            return entry
        if game.coup.ended or len(game.coup.cards) < 4:
            raise Refused(
                "there is nothing to show or to end. Deal first",
                "il n'y a rien à montrer ni à terminer. Donnez d'abord",
            )
        self._publish(asks_call=True)
        raise Refused(
            "the Player's call comes first: carte, non, or show:P for a natural",
            "la ponte parle d'abord : carte, non ou abattage",
        )

    def _catch_up(self) -> None:
        while self._waiting or self._hear_overhead():
            sent = self._waiting[0]
            if isinstance(sent, Sighting):
                self._waiting.popleft()
                self._waiting.extendleft(reversed(_read("sabot", entries_for(sent, self._state.game), sent)))
                continue
            try:
                self._take(sent)
            except Refused as refusal:
                note = _worded(Text("card not taken:", "carte refusée :") + refusal.text)
                self._store(Fact("note", self._state.game.number, note, sent.source))
            self._waiting.popleft()

    def _hear_overhead(self) -> bool:
        while not self._waiting and (ready := self._overhead.next_entries(self._state.game, self._clock().timestamp())):
            self._waiting.extend(_read("overhead", ready[1], ready[0]))
        return bool(self._waiting)

    def _take(self, sent: _Sent) -> None:
        before, after = self._state, fold.step(self._state, sent.entry, sent.how)
        body = {"entry": str(sent.entry), "how": sent.how, **(sent.details or {})}
        if isinstance(sent.entry, Deal):
            body["card_id"] = before.game.next_id
        elif isinstance(sent.entry, Face):
            body["card_id"] = before.game.coup.find(sent.entry.ref).id
        if "card_id" in body and before.game.open:
            body["open"] = True
        if after.game.croupier:
            body["croupier"] = after.game.croupier
        number = after.game.number
        marked = self._marked if number == before.game.number else set()
        touching = set() if after.game.cloth_is_clear else self._failing.keys() - marked
        row, *_ = self._store(
            Fact("entry", number, body, sent.source, sent.id),
            *(Fact("note", number, self._failing[view], view) for view in sorted(touching)),
            *fold.consequences(before, after, sent.entry),
        )
        self._marked = marked | touching
        if isinstance(sent.entry, Deal) and len(after.game.coup.cards) == 1:
            self._coup_began = self._clock()
        if sent.source != "button":
            self._last_not_pressed = self._clock()
        self._state = after
        self._publish()
        if sent.picture:
            self._keep_picture(row, sent.picture)

    def _store(self, *facts: Fact) -> list[str]:
        try:
            hashes = self._journal.append(facts, self._clock().isoformat(timespec="milliseconds"))
        except JournalError as error:
            self._unwritable = str(error)
            raise
        self._unwritable = None
        return hashes

    def _publish(self, asks_call: bool = False) -> None:
        known = public(self._state, asks_call)
        self._public = known, public_view(known, self.language)
        for listener in self._listeners.copy():
            listener(self._public[1])


def _differs(entry: Entry, stored: str) -> bool:
    """Cards are left out of the comparison, or a refusal could confirm a guess at a sealed one."""
    return fold.without_card(entry) != fold.without_card(parse_entry(stored))
