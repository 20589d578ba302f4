"""The record: an append-only SQLite table in which each row's hash covers the row before it."""

import hashlib
import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from croupier.record import database

FORMAT = 1
FILE_NAME = "journal.sqlite"

# `head` repeats the last row's number and hash, so that rows cut off the end are missed too.
_SCHEMA = """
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
"""
# Without fullfsync, macOS reports data as stored while it is still in the drive's cache.
_LAYOUT = database.Layout(
    "a croupier journal", b"CRPR", FORMAT, _SCHEMA, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
)
_INCIDENT = """(kind = 'verdict' AND body NOT LIKE '%"verdict":"clean"%'
    OR kind = 'note' AND body LIKE '%"touched":true%')"""

RowKind = Literal["opened", "entry", "verdict", "checkpoint", "unsealed", "note"]


class JournalError(Exception):
    """One line that names the file, the cause and the next step."""


class Fact(NamedTuple):
    """What is to be stored."""

    kind: RowKind
    coup: int
    body: dict[str, Any] | None
    source: str = "table"
    id: str | None = None


class Row(NamedTuple):
    seq: int
    time: str
    kind: RowKind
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

    def __init__(self, folder: Path | None, *, write: bool) -> None:
        """With no folder it is kept in memory."""
        self.path = (folder or Path()) / FILE_NAME
        with self._reported("cannot be opened"), ExitStack() as held:
            if not write and not self.path.is_file():
                raise JournalError(f"{self.path}: there is no journal here. Give the table's folder with --data")
            if write and folder:
                held.callback(database.claim(self.path, "table").release)
            self._db = held.enter_context(closing(database.connect(folder and self.path, _LAYOUT, write=write)))
            if write:
                self._db.execute(f"CREATE INDEX IF NOT EXISTS journal_incidents ON journal (coup) WHERE {_INCIDENT}")
            self._held = held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._held.close()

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

    def _reported(self, what: str) -> AbstractContextManager[None]:
        return database.reported(self.path, what, JournalError)
