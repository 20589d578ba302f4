"""Makes a sound journal from whatever rows can still be read, and sets the old files aside. Nothing is deleted."""

import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from croupier.record import database, rows, witness
from croupier.record.rows import Row

SET_ASIDE = "set-aside"
_LEAST_ROW_BYTES = 100
"""Its hash and its time alone take nearly this."""
_PAGE_BYTES = 4096
_PAGE_COUNT = slice(28, 32)
"""In SQLite's header. With zero there, it goes by the size of the file."""


def readable(db: sqlite3.Connection, first: int, last: int) -> Iterator[Row]:
    """Each row is asked for by its number, so that a damaged page costs only the rows that are on it."""
    for seq in range(first, last + 1):
        with suppress(database.Damaged), database.telling_damage():
            if (row := rows.at(db, seq)) and row.seq == seq:
                yield row


def left_in(path: Path, first: int = 1) -> Generator[Row]:
    """The rows that can be read from a journal in any state, which no writer has open."""
    known = witness.read(path)
    size = sum(file.stat().st_size for file in (path, database.log_of(path)) if file.exists())
    with database.scratch_copy(path, within=path.parent) as copy:
        _renew_first_page(copy)
        with closing(database.unchecked(copy, "mode=rw")) as db:
            with suppress(database.Damaged), database.telling_damage():
                db.execute("PRAGMA writable_schema = ON")  # It then reads on past an index that makes no sense.
            yield from readable(db, first, (known.seq if known else 0) + size // _LEAST_ROW_BYTES)


@contextmanager
def drafted(path: Path, kept: Iterable[Row]) -> Iterator[Path]:
    """A new journal with these rows, ready to be moved to `path`. They keep their numbers and hashes."""
    with database.scratch(path.parent) as folder:
        with closing(rows.connect(draft := Path(folder, path.name))) as db, db:
            db.execute("BEGIN")
            db.executemany("INSERT OR IGNORE INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", kept)
            if last := next(rows.select(db, "ORDER BY seq DESC LIMIT 1"), None):
                rows.set_head(db, last.seq, str(last.hash))
        yield draft


def replace(path: Path, draft: Path) -> Path | None:
    """Puts the draft in the place of a file that is closed. Gives the folder that has the old one, if there was one."""
    draft.replace(_successor(path))
    return finish_replacing(path)


def finish_replacing(path: Path) -> Path | None:
    """A file and its log cannot be replaced in one step. So the new file is first put beside them, whole, and whoever
    finds it there after a kill does the rest."""
    if not _successor(path).exists():
        return None
    aside = None
    if old := [file for file in (path, database.log_of(path)) if file.exists()]:
        (path.parent / SET_ASIDE).mkdir(mode=0o700, exist_ok=True)
        (aside := dated(path.parent / SET_ASIDE)).mkdir(mode=0o700)
        for file in old:
            file.replace(aside / file.name)
    path.with_name(f"{path.name}-shm").unlink(missing_ok=True)  # It is only an index of the old log.
    _successor(path).replace(path)
    return aside


def _successor(path: Path) -> Path:
    return path.with_name(f"{path.name}.new")


def dated(within: Path, prefix: str = "") -> Path:
    """A name that is still free, from the local time."""
    name = f"{prefix}{datetime.now():%Y-%m-%d-%H%M%S}"
    return next(path for n in count(1) if not (path := within / (name if n == 1 else f"{name}-{n}")).exists())


def _renew_first_page(copy: Path) -> None:
    """It holds only the header and the schema, which are the same in every journal, and without it nothing is read."""
    with drafted(copy, ()) as new:
        page = bytearray(new.read_bytes()[:_PAGE_BYTES])
    page[_PAGE_COUNT] = bytes(4)
    copy.touch()
    with copy.open("r+b") as file:
        file.write(page)
