"""events.sqlite: a table's latest events by their numbers, and where the stream and the broker have got to."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from croupier.record import database

FILE_NAME = "events.sqlite"
KEPT = 100_000
"""About 3,500 coups, which is a week at a busy table."""

_SCHEMA = """
CREATE TABLE events (id INTEGER PRIMARY KEY, seance INTEGER NOT NULL, body TEXT NOT NULL);
CREATE INDEX events_by_seance ON events (seance);
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
_LAYOUT = database.Layout("a table's events", b"CREV", 1, _SCHEMA, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")


class StreamError(Exception):
    """One line that names the file, the cause and the next step."""


class StreamDamaged(StreamError):
    pass


class Stored(NamedTuple):
    id: int
    body: str
    """JSON on one line, in ASCII."""


class Store:
    """Safe to call from any thread. Every method raises StreamError."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        with self._held():
            self._db = database.connect(path, _LAYOUT)
        try:
            with self._held():
                self.marks: dict[str, Any] = {k: json.loads(v) for k, v in self._db.execute("SELECT * FROM marks")}
                self.last: int = self._db.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()[0]
            if "id" not in self.marks:
                self.add([], {"id": secrets.token_hex(6)})
        except StreamError:
            self.close()
            raise
        self.id: str = self.marks["id"]
        """Tells this stream from any other, and from the one that would take its place if the file were lost."""

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(self, events: Sequence[tuple[int, Mapping[str, Any]]], marks: Mapping[str, Any]) -> None:
        """Numbers the events, each given with its séance, and stores them with the marks: all of it, or nothing."""
        with self._held():
            rows = [
                (id, seance, json.dumps({"id": id, **event}, separators=(",", ":")))
                for id, (seance, event) in enumerate(events, self.last + 1)
            ]
            with self._db as db:
                db.execute("BEGIN IMMEDIATE")
                db.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
                db.executemany("REPLACE INTO marks VALUES (?, ?)", [(k, json.dumps(v)) for k, v in marks.items()])
                db.execute("DELETE FROM events WHERE id <= ?", (self.last + len(rows) - KEPT,))
            self.last, self.marks = self.last + len(rows), self.marks | dict(marks)

    def after(self, id: int, most: int) -> list[Stored]:
        with self._held():
            found = self._db.execute("SELECT id, body FROM events WHERE id > ? ORDER BY id LIMIT ?", (id, most))
            return list(map(Stored._make, found))

    def resumed(self, id: int) -> int:
        """The id that a reader goes on after. With 0, or one that was never given, he starts at the séance's first."""
        if 0 < id <= self.last:
            return id
        with self._held():
            (first,) = self._db.execute("SELECT min(id) FROM events WHERE seance = ?", (self.seance,)).fetchone()
            return int(first or 1) - 1

    @property
    def seance(self) -> int:
        return int(self.marks.get("seance", 0))

    @contextmanager
    def _held(self) -> Iterator[None]:
        with self._lock, database.reported(self._path, "cannot be kept", StreamError, StreamDamaged):
            try:
                yield
            except json.JSONDecodeError:
                raise database.Damaged from None
            except sqlite3.ProgrammingError:
                raise StreamError(f"{self._path}: it is closed") from None
