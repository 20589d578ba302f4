"""Keeps the journal's file fit for its one writer, so that no fate of the file stops the game or passes in silence.

    found                                  done
    a row altered or missing               nothing: the file still works, and shows the damage
    the file damaged, emptied or cut short the old files are set aside, and a new one takes every readable row
    the file deleted while it is open      likewise, with the rows read through the connection that is still open
    no room to open it for writing         it is read as it is, and opened again for each entry until that works

New rows always follow the last one that the witness saw, so a loss remains as a gap which `verify` reports for good.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from croupier.record import damage, database, rows, salvage, witness
from croupier.record.rows import Row
from croupier.record.witness import Witness

_WHOLE_CHECK_BYTES = 4_000_000
"""A larger file is checked only from its last checkpoint, so that a start stays quick. Each backup checks it all."""


class Keeper:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None
        self.news: str | None = None
        """What was done to the file, until that has been noted in the journal."""
        self._last = witness.read(path)
        self._db: sqlite3.Connection | None = None
        self._stand_in: sqlite3.Connection | None = None
        self._size = 0
        with ExitStack() as on_failure:
            self._lock = database.claim(path, "table")
            on_failure.callback(self.close)
            database.sweep(path.parent)
            salvage.finish_replacing(path)
            try:
                self._open()
            except (sqlite3.OperationalError, OSError):
                if not (path.exists() and path.stat().st_size):
                    raise
            self.discreet = self._last.discreet if self._last else _is_discreet(rows.latest(self.db, "opened"))
            on_failure.pop_all()

    @property
    def db(self) -> sqlite3.Connection:
        """For reading."""
        if self._db:
            return self._db
        self._stand_in = self._stand_in or database.cramped(self.path, rows.LAYOUT)
        return self._stand_in

    @property
    def writable(self) -> sqlite3.Connection:
        if not self._db:
            self._disconnect()
        return self._db or self._open()

    @property
    def last_coup(self) -> int:
        return self._last.coup if self._last else 0

    def close(self) -> None:
        self._disconnect()
        self._lock.release()

    def stored(self, new: list[Row]) -> None:
        """To be told of all rows, once they are on the disk."""
        for row in new:
            self.discreet = _is_discreet(row) if row.kind == "opened" else self.discreet
            self._last, self.news = Witness(row.seq, row.hash, row.coup, row.time, self.discreet), None
        self._write_witness()

    def look_after(self) -> None:
        if not self._db:
            return
        if self._identities() == self._opened_as and (size := self.path.stat().st_size) >= self._size:
            self._size = size  # A journal never shrinks.
            return
        self._lock.release()  # It may have gone with the folder, and another table may have come since.
        self._lock = database.claim(self.path, "table")
        kept = salvage.readable(self._db, 1, self._last.seq if self._last else 0)
        self._start_again(kept, "the file was deleted or replaced while the table ran")

    def rebuild(self) -> None:
        self._disconnect()
        self._start_again(salvage.left_in(self.path), "the file was damaged")

    def _open(self) -> sqlite3.Connection:
        try:
            with database.telling_damage():
                if not self._last:
                    # With nothing to compare it with, the file may as well be made, or its last write completed.
                    database.connect(self.path, rows.LAYOUT).close()
                found = self._examine()
                if not found.lost_end:
                    return self._connect(found)
        except database.Damaged:
            return self._start_again(salvage.left_in(self.path), "the file was damaged or missing")
        return self._start_again(salvage.left_in(self.path), "the file did not end as it should", found.head)

    def _examine(self) -> damage.Findings:
        with damage.reading(self.path) as db:
            checkpoint = self.path.stat().st_size > _WHOLE_CHECK_BYTES and rows.latest(db, "checkpoint")
            return damage.examine(db, self.path, checkpoint.seq if checkpoint else 1)

    def _start_again(self, kept: Iterable[Row], why: str, head: tuple[int, str] = (0, "")) -> sqlite3.Connection:
        with salvage.drafted(self.path, kept) as draft:
            self._disconnect()
            aside = salvage.replace(self.path, draft)
        self._write_witness()
        with closing(rows.connect(self.path)) as db:
            if head[0] > rows.head(db)[0]:
                rows.set_head(db, *head)
            found = damage.examine(db, self.path)
        lost = f"{found.summary}. Check the coup and the bank" if found.summary else "no row was lost"
        self.news = f"{why}, and has been written again: {lost}" + (f". The old one is in {aside}" if aside else "")
        return self._connect(found)

    def _connect(self, found: damage.Findings) -> sqlite3.Connection:
        with ExitStack() as on_failure:
            db = on_failure.enter_context(closing(rows.connect(self.path)))
            if rows.head(db) != found.head:
                rows.set_head(db, *found.head)
            self._opened_as, self._size = self._identities(), self.path.stat().st_size
            on_failure.pop_all()
        self._db, self.problem = db, self.news or found.summary or self.problem
        return db

    def _disconnect(self) -> None:
        for db in filter(None, (self._db, self._stand_in)):
            db.close()
        self._db = self._stand_in = None

    def _write_witness(self) -> None:
        if self._last:
            witness.write(self.path, self._last)

    def _identities(self) -> list[object]:
        return [database.identity(self.path), database.identity(database.log_of(self.path))]


def _is_discreet(opened: Row | None) -> bool:
    return opened is not None and not opened.data["open"]
