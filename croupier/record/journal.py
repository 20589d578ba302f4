"""The record: an append-only SQLite table in which each row's hash covers the row before it."""

import hashlib
import json
import sqlite3
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from filelock import FileLock, Timeout

FORMAT = 1
FILE_NAME = "journal.sqlite"
_APPLICATION = int.from_bytes(b"CRPR")

# `head` repeats the last row's number and hash, so that rows cut off the end are missed too.
_SCHEMA = f"""
BEGIN;
CREATE TABLE journal (
    seq INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, coup INTEGER NOT NULL,
    source TEXT NOT NULL, id TEXT, body TEXT NOT NULL, hash TEXT NOT NULL
);
CREATE INDEX journal_by_coup ON journal (coup, kind);
CREATE INDEX journal_landmarks ON journal (kind) WHERE kind IN ('checkpoint', 'unsealed');
CREATE UNIQUE INDEX journal_by_id ON journal (id) WHERE id IS NOT NULL;
CREATE TABLE head (seq INTEGER NOT NULL, hash TEXT NOT NULL);
INSERT INTO head VALUES (0, '');
CREATE TRIGGER no_update BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_INCIDENT = """(kind = 'verdict' AND body NOT LIKE '%"verdict":"clean"%'
    OR kind = 'note' AND body LIKE '%"touched":true%')"""

Kind = Literal["opened", "entry", "verdict", "checkpoint", "unsealed", "note"]


class JournalError(Exception):
    """One line that names the file, the cause and the next step."""


class Fact(NamedTuple):
    """What is to be stored."""

    kind: Kind
    coup: int
    body: dict[str, Any] | None
    source: str = "table"
    id: str | None = None


class Row(NamedTuple):
    seq: int
    time: str
    kind: Kind
    coup: int
    source: str
    id: str | None
    body: str
    hash: str

    @property
    def data(self) -> Any:
        return json.loads(self.body)

    def hash_after(self, previous: str) -> str:
        return hashlib.sha256(json.dumps([previous, *self[:-1]], default=repr).encode()).hexdigest()


class Journal:
    """One writer at a time, and any number of readers. A writer's caller serialises its calls."""

    def __init__(self, folder: Path, *, write: bool) -> None:
        self.path = folder / FILE_NAME
        self._lock = FileLock(folder / "journal.lock", timeout=0, mode=0o600, thread_local=False)
        with self._reported("cannot be opened"):
            if write:
                self._claim(folder)
            elif not self.path.is_file():
                raise JournalError(f"{self.path}: there is no journal here. Give the table's folder with --data")
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False, timeout=2)
        try:
            with self._reported("cannot be opened"):
                self._prepare(write)
        except JournalError:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()
        self._lock.release()

    def append(self, facts: Iterable[Fact], time: str) -> list[str]:
        """Gives each row's hash. All of the facts are on the disk when this returns, or none is."""
        hashes = []
        with self._reported("cannot be written"), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            seq, previous = self.head()
            for fact in facts:
                seq += 1
                body = json.dumps(fact.body, separators=(",", ":"))
                row = Row(seq, time, fact.kind, fact.coup, fact.source, fact.id, body, "")
                previous = row.hash_after(previous)
                self._db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row._replace(hash=previous))
                hashes.append(previous)
            self._db.execute("UPDATE head SET seq = ?, hash = ?", (seq, previous))
        return hashes

    def head(self) -> tuple[int, str]:
        seq, digest = self._db.execute("SELECT seq, hash FROM head").fetchone() or (0, "")
        return seq, digest

    def with_id(self, id: str) -> Row | None:
        return next(self._rows("WHERE id = ?", id), None)

    def latest(self, kind: Literal["checkpoint", "unsealed"]) -> Row | None:
        where = "WHERE kind IN ('checkpoint', 'unsealed') AND kind = ? ORDER BY seq DESC LIMIT 1"
        return next(self._rows(where, kind), None)

    def last_entry(self) -> Row | None:
        return next(self._rows("WHERE +kind = 'entry' ORDER BY seq DESC LIMIT 1"), None)

    def coup_at(self, time: str) -> int | None:
        """The coup of the first row from that moment on. Rows are in time's order, so no index is needed."""

        def row_from(seq: int) -> Row | None:
            return next(self._rows("WHERE seq >= ? AND +kind = 'entry' ORDER BY seq LIMIT 1", seq), None)

        def is_later(seq: int) -> bool:
            return (row := row_from(seq)) is None or row.time >= time

        found = row_from(bisect_left(range(self.head()[0] + 1), True, key=is_later))
        return found.coup if found else None

    def incidents(self, last: int) -> Iterator[int]:
        """From `last` backwards, the coups that were at some time not clean, or that a camera's failure touched."""
        rows = self._rows(f"INDEXED BY journal_incidents WHERE {_INCIDENT} AND coup <= ? ORDER BY coup DESC", last)
        return (coup for coup, _ in groupby(row.coup for row in rows))

    def rows(self, start: int = 0) -> Iterator[Row]:
        return self._rows("WHERE seq >= ? ORDER BY seq", start)

    def of_coup(self, coup: int) -> list[Row]:
        """Rows hold sealed cards: whoever shows them must mask them."""
        return list(self._rows("WHERE coup = ? ORDER BY seq", coup))

    def verdicts(self, first: int = 1, *, backwards: bool = False) -> Iterator[Row]:
        """The last word on each coup, from `first` on. A verdict that was undone has a null body and is left out."""
        later = "SELECT 1 FROM journal AS b WHERE b.coup = journal.coup AND b.kind = 'verdict' AND b.seq > journal.seq"
        where = f"kind = 'verdict' AND body != 'null' AND NOT EXISTS ({later})"
        reach, order = ("<=", "DESC") if backwards else (">=", "ASC")
        return self._rows(f"INDEXED BY journal_by_coup WHERE coup {reach} ? AND {where} ORDER BY coup {order}", first)

    def damage(self, start: int = 1) -> str | None:
        """The first place, from row `start` on, where the chain is broken."""
        with self._reported("cannot be read"), self._db:
            self._db.execute("BEGIN")  # One snapshot, though the table may be writing.
            before = next(self._rows("WHERE seq = ?", start - 1), None)
            seq, previous = start - 1, before.hash if before else ""
            for row in self.rows(start if before else -(2**63)):
                if row.seq != seq + 1:
                    return f"row {seq + 1} was removed or renumbered"
                if row.hash != row.hash_after(previous):
                    return f"row {row.seq} was altered or moved"
                seq, previous = row.seq, row.hash
            return None if self.head() == (seq, previous) else f"the rows after row {seq} were removed or rewritten"

    def _rows(self, where: str, *values: object) -> Iterator[Row]:
        with self._reported("cannot be read"):
            yield from map(Row._make, self._db.execute(f"SELECT * FROM journal {where}", values))

    def _claim(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise JournalError(f"{folder}: in use by another table. Stop that one, or give another --data") from None
        # SQLite gives its side files the mode of this one. It holds face-down cards.
        self.path.touch(mode=0o600)
        self.path.chmod(0o600)

    def _prepare(self, write: bool) -> None:
        application, version = (
            self._db.execute(f"PRAGMA {n}").fetchone()[0] for n in ("application_id", "user_version")
        )
        empty = self._db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
        if application != _APPLICATION and not (empty and write):
            raise JournalError(f"{self.path}: this is not a croupier journal. Give another folder with --data")
        if version > FORMAT:
            raise JournalError(f"{self.path}: format {version} is newer than this version reads. Upgrade croupier")
        if not write:
            self._db.execute("PRAGMA query_only = ON")
            return
        # Without fullfsync, macOS reports data as stored while it is still in the drive's cache.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
        if empty:
            self._db.executescript(_SCHEMA)
        self._db.execute(f"CREATE INDEX IF NOT EXISTS journal_incidents ON journal (coup) WHERE {_INCIDENT}")

    @contextmanager
    def _reported(self, what: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            broken = type(error) is sqlite3.DatabaseError
            advice = "Keep the file, and give another --data" if broken else "Check the folder and its free space"
            raise JournalError(f"{self.path}: {what}: {cause}. {advice}") from None
