"""Turns each moment of a table into events, on a thread of its own, and tells its readers when they are stored."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from croupier.events.changes import events_between, unannounced
from croupier.events.store import FILE_NAME, Store, StreamDamaged, StreamError
from croupier.record.database import log_of
from croupier.record.journal import Journal, JournalError
from croupier.record.rows import UNREADABLE
from croupier.table.bulletin import Bulletin, Bulletins, Json
from croupier.table.moments import ViewMoment, moments_between
from croupier.table.table import Table

Summons = Literal["none", "called", "coming"]

_LOOK_S = 0.25
"""How often the table's health is looked at."""
_RETRY_S = 3.0
"""How long a store that has failed is left alone. Each try reads the journal back."""
_GIVE_WAY_S = 0.03
"""The entry's own reply, lamps and pages go first. Entries that come meanwhile share one write to the disk."""
_WHOLE_EVERY = 1000
"""Events. A reader who has missed some, or who joins through a broker, has the whole table again by then."""
_COMING_S = 180
"""How long the console says that the supervisor is on his way."""
_NOT_CALLED: Json = {"state": "none", "by": ""}


class Stream:
    """`health` gives the reply of `GET /api/health`. A failure here is told to `warn`, and never reaches the table."""

    def __init__(self, table: Table, data: Path, health: Callable[[], Json], warn: Callable[[str], object]) -> None:
        self._table, self._data, self._health, self._warn = table, data, health, warn
        self._store: Store | None = None
        self._problem: str | None = None
        self._retry_at, self._reads_back = 0.0, True
        self._waiting: deque[ViewMoment] = deque()
        self._bulletins = Bulletins(table.language)
        self._told: Bulletin | None = None
        self._is_new_run, self._summoned_at = True, time.monotonic()
        self._readers: list[Callable[[], object]] = []
        self._writing, self._stirred = threading.RLock(), threading.Event()
        self._stop_watching: Callable[[], None] = lambda: None
        self.has_hung_up = self._is_closing = False
        self.flush()
        self._thread = threading.Thread(target=self._run, name="events", daemon=True)
        self._thread.start()

    @property
    def store(self) -> Store:
        """Raises StreamError while events are not being made, so that no reader takes the table for quiet."""
        if (store := self._store) is None or not self._thread.is_alive():
            raise StreamError(self._problem or "the events have stopped. Restart the table")
        return store

    @property
    def summons(self) -> Json:
        """Whether the supervisor is called or coming, and who."""
        return self._standing_summons(self.store)

    @contextmanager
    def reader(self, wake: Callable[[], object]) -> Iterator[None]:
        """`wake` is called from the stream's thread when there are new events, and at its end. It must not block."""
        self._readers.append(wake)
        try:
            yield
        finally:
            self._readers.remove(wake)

    def summon(self, state: Summons, by: str = "") -> None:
        """Answers once the event is stored. Raises StreamError."""
        with self._writing:
            self._summoned_at = time.monotonic()
            self.flush()  # What came before the call is told before it.
            self.flush({"state": state, "by": by})
            _ = self.store

    def flush(self, summons: Json | None = None) -> None:
        """Stores the events of all that has happened so far."""
        with self._writing:
            if time.monotonic() < self._retry_at:
                return
            try:
                self._write(self._store or self._open(), summons)
            except StreamError as error:
                self._fail(error)
            except UNREADABLE:  # Its own text may quote a sealed card.
                self._reads_back = False
                self._fail(StreamError("Some events cannot be made. Run croupier journal verify"))
            else:
                if self._problem:
                    self._warn("The events are being kept again.")
                self._problem, self._reads_back = None, True

    def hang_up(self) -> None:
        """Has the readers over HTTP leave, which a web server waits for before it stops."""
        self.has_hung_up = True
        self._wake_readers()

    def close(self) -> None:
        self._is_closing = True
        self._stirred.set()
        self._thread.join()
        self.flush()
        self._drop()

    def _run(self) -> None:
        while not self._is_closing:
            if self._stirred.wait(_LOOK_S):
                time.sleep(_GIVE_WAY_S)
                self._stirred.clear()
            self.flush()

    def _saw(self, moment: ViewMoment) -> None:
        self._waiting.append(moment)
        self._stirred.set()

    def _open(self) -> Store:
        """Takes up the table where the store left it. What happened in between is read back from the journal."""
        store, self._is_new_run = Store(self._data / FILE_NAME), True
        try:
            now, self._stop_watching = self._table.watch(self._saw)
        except JournalError as error:
            store.close()
            raise StreamError(error) from None
        self._store = store
        missed: list[ViewMoment] = []
        if self._reads_back and (row := store.marks.get("row")):
            with suppress(JournalError, *UNREADABLE), Journal(self._data, write=False) as journal:
                missed = list(moments_between(journal, row, now.row))
        self._told = self._bulletins.of(missed[0]) if missed else unannounced(self._bulletins.of(now))
        self._waiting.extendleft(reversed([*missed[1:], now]))
        return store

    def _write(self, store: Store, summons: Json | None) -> None:
        events: list[tuple[int, Json]] = []
        marks = {"seance": 0, "whole": 0} | store.marks
        standing = {"health": _summary(self._health()), "supervisor": summons or self._standing_summons(store)}

        def tell(found: list[Json], time: str, whole: bool) -> None:
            found += [{"kind": kind} | keys for kind, keys in standing.items() if whole]
            events.extend((marks["seance"], event | {"time": time}) for event in found)
            marks.update(standing if whole else {})

        for _ in range(len(self._waiting)):
            moment, count = self._waiting.popleft(), store.last + len(events)
            before, self._told = self._told, (after := self._bulletins.of(moment))
            seance = marks["seance"] if after.seance is None else after.seance
            whole = self._is_new_run or seance != marks["seance"] or count >= marks["whole"] + _WHOLE_EVERY
            marks.update(row=moment.row, seance=seance, whole=count if whole else marks["whole"])
            tell(events_between(before or after, after, whole=whole), after.time, whole)
            self._is_new_run = False
        news = [{"kind": kind} | keys for kind, keys in standing.items() if keys != marks.get(kind)]
        tell(news, self._table.clock().isoformat(timespec="milliseconds"), False)
        if events:
            store.add(events, {name: marks[name] for name in ("row", "seance", "whole")} | standing)
            self._wake_readers()

    def _standing_summons(self, store: Store) -> Json:
        summons: Json = store.marks.get("supervisor", _NOT_CALLED)
        is_stale = summons["state"] == "coming" and time.monotonic() - self._summoned_at > _COMING_S
        return _NOT_CALLED if is_stale else summons

    def _fail(self, error: StreamError) -> None:
        self._drop()
        problem, path = f"{error}. Play goes on", self._data / FILE_NAME
        if isinstance(error, StreamDamaged):
            problem = f"{path}: the file is damaged, so a new stream of events begins. The journal is not affected"
            with suppress(OSError):
                for file in (log_of(path), path):
                    file.unlink(missing_ok=True)
        if problem != self._problem:
            self._warn(problem)
        self._problem, self._retry_at = problem, time.monotonic() + _RETRY_S
        self._wake_readers()

    def _drop(self) -> None:
        store, self._store = self._store, None
        if store:
            self._stop_watching()
            self._waiting.clear()
            store.close()

    def _wake_readers(self) -> None:
        for wake in self._readers.copy():
            wake()


def _summary(health: Json) -> Json:
    """States alone: a camera's address and a file's path stay at the table."""
    return {
        "cameras": {camera["view"]: camera["state"] for camera in health["cameras"]},
        "lights": "ok" if health["lights"]["ok"] else "lost",
        "journal": health["journal"]["state"],
    }
