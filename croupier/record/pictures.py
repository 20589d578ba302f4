"""Each card's picture and each clip's video, kept for a stated time within a stated size.

The game never waits on a failure.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from croupier.record import database

FORMAT = 2
FILE_NAME = "pictures.sqlite"
_BATCH = 20
"""Pictures removed at a time, so that a month's worth going at once never holds up a card.

A piece of video is as large as all of them, and goes alone.
"""
_LOG_BYTES = 3_000_000
"""Left free under the cap for SQLite's write-ahead log."""
_VIDEO = """
CREATE TABLE video (
    coup INTEGER NOT NULL, taken REAL NOT NULL, last REAL NOT NULL, times TEXT NOT NULL, h264 BLOB NOT NULL
);
CREATE INDEX video_by_coup ON video (coup, taken);
"""

LAYOUT = database.Layout(
    "a file of pictures",
    b"",
    FORMAT,
    "CREATE TABLE pictures (row TEXT NOT NULL UNIQUE, taken REAL NOT NULL, jpeg BLOB NOT NULL);" + _VIDEO,
    f"""PRAGMA auto_vacuum = FULL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
    PRAGMA wal_autocheckpoint = 100; PRAGMA journal_size_limit = {_LOG_BYTES // 3}""",
    patience_s=0.1,
    upgrades=(_VIDEO,),
)


@dataclass(frozen=True)
class Keeping:
    days: int = 30
    """With 0, none is kept."""
    megabytes: int = 2000


class Span(NamedTuple):
    """In seconds since 1970."""

    start: float
    end: float

    def overlaps(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end


class Pictures:
    """A picture is filed under the hash of its journal row, and a piece of video under its coup and its time.

    They show sealed cards: only `review` may give one out.
    """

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

    def keep_video(self, coup: int, times: Sequence[float], h264: bytes) -> None:
        """One piece of a clip, with the time of each of its frames."""
        if self.keeping.days:
            with self._guarded():
                row = coup, times[0], times[-1], json.dumps(times), h264
                self._open().execute("INSERT INTO video VALUES (?, ?, ?, ?, ?)", row)
                self.problem = None
            while self.prune():
                pass

    def filmed(self, coup: int, span: Span) -> list[Span]:
        """When each piece of that coup's clip begins and ends, in order."""
        return [Span(*row) for row in self._pieces("taken, last", coup, span)]

    def video(self, coup: int, span: Span) -> list[tuple[list[float], bytes]]:
        """The pieces themselves. They are read one at a time, so that a card's picture can be stored between two."""
        found = (self._pieces("times, h264", coup, Span(piece.start, piece.start)) for piece in self.filmed(coup, span))
        return [(json.loads(times), h264) for rows in found for times, h264 in rows[:1]]

    def prune(self) -> bool:
        """Removes a few of the oldest, if they are too old or the file is too big. True if more may have to go."""
        with self._guarded():
            if not self.path.exists():
                return False
            for _ in range(_BATCH):
                if not (kind := self._surplus()):
                    return False
                self._open().execute(f"DELETE FROM {kind} WHERE rowid = (SELECT min(rowid) FROM {kind})")
                if kind == "video":
                    break
            return True
        return False

    def _surplus(self) -> str | None:
        """The table that must give up its oldest row. In a full file it is the larger, so both keep their share."""
        db = self._open()
        for kind in ("pictures", "video"):
            oldest = db.execute(f"SELECT taken FROM {kind} ORDER BY rowid LIMIT 1").fetchone()
            if oldest and oldest[0] <= self._expiry():
                return kind
        (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        if size <= self.keeping.megabytes * 10**6 - _LOG_BYTES:
            return None
        (video,) = db.execute("SELECT total(length(h264)) FROM video").fetchone()
        has_pictures = db.execute("SELECT 1 FROM pictures").fetchone()
        return "pictures" if has_pictures and video < size / 2 else "video" if video else None

    def _pieces(self, columns: str, coup: int, span: Span) -> list[Any]:
        with self._guarded():
            if self.path.exists():
                where = "coup = ? AND last >= ? AND taken <= ? AND taken > ?"
                query = f"SELECT {columns} FROM video WHERE {where} ORDER BY taken"
                return self._open().execute(query, (coup, *span, self._expiry())).fetchall()
        return []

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
