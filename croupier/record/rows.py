"""The journal's file: its tables, and the chain of hashes that runs through its rows."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Literal, NamedTuple

from croupier.record import database

FORMAT = 2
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
_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
_TO_FORMAT_2 = "DROP INDEX IF EXISTS journal_incidents;"
# Format 2 has the same tables. Its number keeps out the releases that would play its entries again by their own rules.
LAYOUT = database.Layout("a croupier journal", b"CRPR", FORMAT, _SCHEMA, _PRAGMAS, upgrades=(_TO_FORMAT_2,))
INCIDENT = """(kind = 'verdict' AND body NOT LIKE '%"verdict":"clean"%'
    OR kind = 'override' OR kind = 'note' AND body LIKE '%"touched":true%')"""

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError)
"""What a damaged body raises in whoever reads it. The error's own text may quote a sealed card."""

RowKind = Literal["opened", "entry", "verdict", "checkpoint", "unsealed", "override", "note"]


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


def connect(path: Path | None) -> sqlite3.Connection:
    """For the writer. With no path, it is in memory."""
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(database.connect(path, LAYOUT)))
        db.execute(f"CREATE INDEX IF NOT EXISTS journal_to_review ON journal (coup) WHERE {INCIDENT}")
        on_failure.pop_all()
    return db


def select(db: sqlite3.Connection, where: str, *values: object) -> Iterator[Row]:
    return map(Row._make, db.execute(f"SELECT * FROM journal {where}", values))


def at(db: sqlite3.Connection, seq: int) -> Row | None:
    return next(select(db, "WHERE seq = ?", seq), None)


def head(db: sqlite3.Connection) -> tuple[int, str]:
    """The last row's number and hash, as the file itself claims."""
    seq, digest = db.execute("SELECT seq, hash FROM head").fetchone() or (0, "")
    return (seq, digest) if isinstance(seq, int) and isinstance(digest, str) else (0, "")


def set_head(db: sqlite3.Connection, seq: int, digest: str) -> None:
    db.execute("REPLACE INTO head (rowid, seq, hash) VALUES (1, ?, ?)", (seq, digest))


def latest(db: sqlite3.Connection, kind: RowKind) -> Row | None:
    """The last row of this kind that its hash bears out. A damaged one could open cards or move money."""
    where = "kind IN ('checkpoint', 'unsealed') AND kind" if kind in ("checkpoint", "unsealed") else "+kind"
    return next((row for row in select(db, f"WHERE {where} = ? ORDER BY seq DESC", kind) if is_sound(db, row)), None)


def is_sound(db: sqlite3.Connection, row: Row) -> bool:
    before = at(db, row.seq - 1)
    return row.hash == row.hash_after(before.hash if before else "")
