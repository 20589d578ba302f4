"""The camera's picture of each card, kept for a stated time within a stated size. The game never waits on a failure."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from croupier.record import database

FORMAT = 1
FILE_NAME = "pictures.sqlite"
_BATCH = 20
"""Pictures removed at a time, so that a month's worth going at once never holds up a card."""
_LOG_BYTES = 3_000_000
"""Left free under the cap for SQLite's write-ahead log."""

LAYOUT = database.Layout(
    "a file of pictures",
    b"",
    FORMAT,
    "CREATE TABLE pictures (row TEXT NOT NULL UNIQUE, taken REAL NOT NULL, jpeg BLOB NOT NULL);",
    f"""PRAGMA auto_vacuum = FULL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 100; PRAGMA journal_size_limit = {_LOG_BYTES // 3}""",
    patience_s=0.1,
)


@dataclass(frozen=True)
class Keeping:
    days: int = 30
    """With 0, none is kept."""
    megabytes: int = 2000


class Pictures:
    """Each is filed under the hash of its journal row. They show sealed cards: only `review` may give one out."""

    def __init__(self, folder: Path, keeping: Keeping, clock: Callable[[], float] = time.time) -> None:
        self.path, self.keeping, self._clock = folder / FILE_NAME, keeping, clock
        self.problem: str | None = None
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._identity: object = None

    def close(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
            self._db = None

    def keep(self, row: str, jpeg: bytes) -> None:
        if self.keeping.days:
            with self._guarded():
                self._open().execute("INSERT INTO pictures VALUES (?, ?, ?)", (row, self._clock(), jpeg))
                self.problem = None
            self.prune()

    def of(self, row: str) -> bytes | None:
        with self._guarded():
            if self.path.exists():
                query = "SELECT jpeg FROM pictures WHERE row = ? AND taken > ?"
                return next((bytes(jpeg) for (jpeg,) in self._open().execute(query, (row, self._expiry()))), None)
        return None

    def prune(self) -> None:
        """Removes a few of the oldest, if they are too old or the file is too big."""
        with self._guarded():
            if not self.path.exists():
                return
            db, room = self._open(), self.keeping.megabytes * 10**6 - _LOG_BYTES
            for rowid, taken in db.execute(
                f"SELECT rowid, taken FROM pictures ORDER BY rowid LIMIT {_BATCH}"
            ).fetchall():
                (size,) = db.execute(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                ).fetchone()
                if taken > self._expiry() and size <= room:
                    return
                db.execute("DELETE FROM pictures WHERE rowid = ?", (rowid,))

    def _expiry(self) -> float:
        return self._clock() - self.keeping.days * 86_400

    def _open(self) -> sqlite3.Connection:
        if self._db and database.identity(self.path) != self._identity:
            self._db.close()
            self._db = None
        if not self._db:
            self._db = database.connect(self.path, LAYOUT)
            self._identity = database.identity(self.path)
        return self._db

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock, database.telling_damage():
                yield
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            self.problem = f"{self.path}: pictures are not kept: {cause}. Free some space, or move that file away"
