"""What is wrong with a journal, in words that quote nothing from a damaged row: it may hold a face-down card."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from croupier.record import database, rows, witness
from croupier.record.rows import Row
from croupier.record.witness import Witness

_MOST_TOLD = 3
"""Breaks in the chain that are named one by one."""


class Findings(NamedTuple):
    breaks: list[str]
    """Rows that were altered or lost before the last one."""
    lost_end: str | None
    """What the witness or the file's own head says should follow the last row."""
    head: tuple[int, str]
    """The number and hash that the next row must follow, so that whatever is missing stays missing for `verify`."""

    @property
    def summary(self) -> str | None:
        more = [f"more breaks: {len(self.breaks) - _MOST_TOLD}"] * (len(self.breaks) > _MOST_TOLD)
        return "; ".join(filter(None, [*self.breaks[:_MOST_TOLD], *more, self.lost_end])) or None


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Raises Damaged, with what the witness says is missing, if the journal cannot be read at all."""
    known = witness.read(path)
    with ExitStack() as held:
        try:
            with database.telling_damage():
                # SQLite would delete the log of an empty file, and the log may be all that is left.
                if not path.exists() or not path.stat().st_size:
                    raise database.Damaged("the file is gone or empty")
                db = held.enter_context(database.reading(path, rows.LAYOUT))
        except (database.Damaged, database.NotOurs) as error:
            if not known:
                raise
            cause = error if isinstance(error, database.Damaged) else "the file is damaged"
            raise database.Damaged(f"{cause}, and should hold {known.seq} rows, up to {_when(known)}") from None
        yield db


def examine(db: sqlite3.Connection, path: Path, start: int = 1) -> Findings:
    """From row `start` on; from 1, every page and index too. Raises if the file itself is damaged."""
    known = witness.read(path) if _is_on_disk(db) else None  # Before the snapshot, so that it cannot be ahead of it.
    with db:
        db.execute("BEGIN")  # One snapshot, though the table may be writing.
        if not _schema(db) >= _usual_schema() or (start == 1 and not database.is_well_formed(db)):
            raise database.Damaged("the file is damaged")
        breaks, sound, (seq, digest) = _follow_chain(db, start)
        if known and known.seq > seq:
            count = f"rows missing: {known.seq - seq}{_after(sound)}, up to {_when(known)}"
            return Findings(breaks, f"the rows after row {seq} were removed or lost ({count})", known[:2])
        if known and (row := rows.at(db, known.seq)) and row.hash != known.hash and not breaks:
            return Findings(breaks, f"the rows up to row {known.seq} were rewritten", (seq, known.hash))
        if (claimed := rows.head(db)) != (seq, digest):
            # A witness that agrees with the last row shows that only the file's own head is wrong.
            head = claimed if claimed[0] > seq and not (known and known.seq == seq) else (seq, digest)
            return Findings(breaks, f"the rows after row {seq} were removed or rewritten", head)
        return Findings(breaks, None, claimed)


def _follow_chain(db: sqlite3.Connection, start: int) -> tuple[list[str], Row | None, tuple[int, str]]:
    """The breaks, the last row that is sound, and the last row's number and hash."""
    before = rows.at(db, start - 1)
    breaks, sound = list[str](), None
    seq, digest = start - 1, before.hash if before else ""
    for row in rows.select(db, "WHERE seq >= ? ORDER BY seq", start if start > 1 else -(2**63)):
        if row.seq > seq + 2:
            breaks.append(f"rows {seq + 1} to {row.seq - 1} were removed or lost{_after(sound)}")
        elif row.seq != seq + 1:
            breaks.append(f"row {seq + 1} was removed or renumbered{_after(sound)}")
        elif row.hash != row.hash_after(digest):
            breaks.append(f"row {row.seq} was altered or moved{_after(sound)}")
        else:
            sound = row
        seq, digest = row.seq, str(row.hash)
    return breaks, sound, (seq, digest)


def _when(row: Row | Witness) -> str:
    return f"coup {row.coup} at {row.time}"


def _after(sound: Row | None) -> str:
    return f", after {_when(sound)}" if sound else ""


def _is_on_disk(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA database_list").fetchone()[2])


def _schema(db: sqlite3.Connection) -> set[str]:
    found = db.execute("SELECT sql FROM sqlite_master WHERE type IN ('table', 'index')")
    return {"".join(str(sql).split()) for (sql,) in found}


@cache
def _usual_schema() -> set[str]:
    with closing(database.connect(None, rows.LAYOUT)) as db:
        return _schema(db)
