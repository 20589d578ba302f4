"""pit.sqlite: the tables that a pit knows, what it has heard from them, and its supervisors."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from croupier.record import database

FILE_NAME = "pit.sqlite"

Db = sqlite3.Connection

_SCHEMA = """
CREATE TABLE streams (
    id TEXT PRIMARY KEY, last INTEGER NOT NULL, known_from INTEGER NOT NULL, on_broker INTEGER NOT NULL,
    label TEXT NOT NULL, address TEXT NOT NULL, standing TEXT NOT NULL
);
CREATE TABLE links (url TEXT PRIMARY KEY, token TEXT, stream TEXT REFERENCES streams);
CREATE TABLE events (stream TEXT, id INTEGER, body TEXT NOT NULL, PRIMARY KEY (stream, id));
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, stream TEXT NOT NULL, kind TEXT NOT NULL, subject TEXT NOT NULL,
    coup INTEGER, detail TEXT NOT NULL, time TEXT NOT NULL, taken_by TEXT, settled INTEGER NOT NULL DEFAULT 0,
    UNIQUE (stream, kind, subject)
);
CREATE TABLE tallies (
    stream TEXT, subject TEXT, day TEXT NOT NULL, croupier TEXT NOT NULL, ended REAL, seconds REAL,
    misdeals INTEGER NOT NULL DEFAULT 0, overrides INTEGER NOT NULL DEFAULT 0, questions INTEGER NOT NULL DEFAULT 0,
    cents INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (stream, subject)
);
CREATE INDEX tallies_by_day ON tallies (day);
CREATE TABLE supervisors (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, salt BLOB NOT NULL, pin BLOB NOT NULL, is_manager INTEGER NOT NULL
);
CREATE TABLE sessions (
    id BLOB PRIMARY KEY, supervisor TEXT NOT NULL REFERENCES supervisors ON DELETE CASCADE, used REAL NOT NULL
);
"""
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL"
LAYOUT = database.Layout("a pit's file", b"CRPT", 1, _SCHEMA, _PRAGMAS, admissions=("supervisors", "sessions"))


class PitError(Exception):
    """One line that names the file, the cause and the next step."""


class Store:
    """Safe to call from any thread. Raises PitError."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / FILE_NAME, threading.RLock()
        with self._reported("cannot be opened"), ExitStack() as held:
            held.callback(database.claim(self._path, "pit").release)
            self._db = held.enter_context(closing(database.connect(self._path, LAYOUT)))
            self._held = held.pop_all()

    def close(self) -> None:
        with self._lock:
            self._held.close()

    @contextmanager
    def writing(self, *, surely: bool = True) -> Iterator[Db]:
        """One transaction. What is not written `surely` may be lost in a power cut, and must be had again."""
        with self._lock, self._reported("cannot be written"):
            self._db.execute(f"PRAGMA synchronous = {'FULL' if surely else 'NORMAL'}")
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield self._db

    @contextmanager
    def reading(self) -> Iterator[Db]:
        with self._lock, self._reported("cannot be read"):
            yield self._db

    @contextmanager
    def reading_at_length(self) -> Iterator[Db]:
        """Through a connection of its own, so that no alert waits for it."""
        with self._reported("cannot be read"), database.reading(self._path, LAYOUT) as db:
            yield db

    @contextmanager
    def _reported(self, what: str) -> Iterator[None]:
        def damaged(line: str) -> PitError:
            return PitError(f"{self._path}: the file is damaged. Move it away and add the tables again")

        with database.reported(self._path, what, PitError, damaged):
            try:
                yield
            except ValidationError:
                raise database.Damaged from None
