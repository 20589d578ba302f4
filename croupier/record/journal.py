"""The record: an append-only SQLite table in which each row's hash covers the row before it."""

import json
import sqlite3
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, TypeVar

from croupier.record import damage, database, rows, witness
from croupier.record.keeper import Keeper
from croupier.record.rows import FILE_NAME, INCIDENT, Fact, Row

T = TypeVar("T")


class JournalError(Exception):
    """One line that names the file, the cause and the next step."""


class JournalDamaged(JournalError):
    """The file is there, or was, but cannot be read."""


class Journal:
    """One writer at a time, and any number of readers. A writer's caller serialises its calls."""

    def __init__(self, folder: Path | None, *, write: bool) -> None:
        """With no folder it is kept in memory. A writer gets a journal that works, whatever state the file was in."""
        self.path = (folder or Path()) / FILE_NAME
        self._keeper: Keeper | None = None
        with self._reported("cannot be opened"), ExitStack() as held:
            if write and folder:
                self._keeper = held.enter_context(closing(Keeper(self.path)))
            elif write:
                self._own = held.enter_context(closing(rows.connect(None)))
            elif self.path.is_file() or witness.read(self.path):
                self._own = held.enter_context(damage.reading(self.path))
            else:
                raise JournalError(f"{self.path}: there is no journal here. Give the table's folder with --data")
            self._held = held.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._held.close()

    @property
    def problem(self) -> str | None:
        """What the writer has found wrong with the file since it was opened."""
        return self._keeper.problem if self._keeper else None

    @property
    def was_discreet(self) -> bool:
        """Whether play was discreet when the writer last stored anything."""
        return bool(self._keeper and self._keeper.discreet)

    @property
    def last_coup(self) -> int:
        """The coup in hand when the writer last stored anything, even if that row is lost."""
        return self._keeper.last_coup if self._keeper else 0

    def look_after(self) -> None:
        """Writes the file again if it has been deleted or replaced. `append` does so too."""
        if self._keeper:
            with self._reported("cannot be written"):
                self._keeper.look_after()

    def append(self, facts: Iterable[Fact], time: str) -> list[str]:
        """Gives each row's hash. All of the facts are on the disk when this returns, or none is."""
        given = list(facts)
        self.look_after()
        with self._reported("cannot be written"):
            stored = self._surely(lambda: self._insert(given, time))
        if self._keeper:
            self._keeper.stored(stored)
        return [row.hash for row in stored[len(stored) - len(given) :]]

    def head(self) -> tuple[int, str]:
        with self._reported("cannot be read"):
            return rows.head(self._db)

    def with_id(self, id: str) -> Row | None:
        with self._reported("cannot be read"):
            return self._surely(lambda: next(rows.select(self._db, "WHERE id = ?", id), None))

    def latest(self, kind: Literal["checkpoint", "unsealed", "entry"]) -> Row | None:
        """A damaged row is passed over for the one before it."""
        with self._reported("cannot be read"):
            return self._surely(lambda: rows.latest(self._db, kind))

    def is_sound(self, row: Row) -> bool:
        """Whether its hash follows from it and from the row before."""
        with self._reported("cannot be read"):
            return rows.is_sound(self._db, row)

    def last_entry(self) -> Row | None:
        return self.latest("entry")

    def source_of(self, entry: str) -> str | None:
        """Where the latest entry with this text came from."""
        spelt = f'"entry":{json.dumps(entry)}'
        found = self._rows("WHERE +kind = 'entry' AND instr(body, ?) ORDER BY seq DESC LIMIT 1", spelt)
        return next((row.source for row in found), None)

    def coup_at(self, time: str) -> int | None:
        """The coup of the first row from that moment on. Rows are in time's order, so no index is needed."""

        def row_from(seq: int) -> Row | None:
            return next(self._rows("WHERE seq >= ? AND +kind = 'entry' ORDER BY seq LIMIT 1", seq), None)

        def is_later(seq: int) -> bool:
            return (row := row_from(seq)) is None or row.time >= time

        found = row_from(bisect_left(range(self.head()[0] + 1), True, key=is_later))
        return found.coup if found else None

    def incidents(self, last: int) -> Iterator[int]:
        """From `last` backwards, the coups that were ever not clean, were overridden, or met a camera's failure."""
        found = self._rows(f"INDEXED BY journal_to_review WHERE {INCIDENT} AND coup <= ? ORDER BY coup DESC", last)
        return (coup for coup, _ in groupby(row.coup for row in found))

    def incidents_from(self, first: int) -> Iterator[int]:
        """The same, forwards."""
        found = self._rows(f"INDEXED BY journal_to_review WHERE {INCIDENT} AND coup >= ? ORDER BY coup", first)
        return (coup for coup, _ in groupby(row.coup for row in found))

    def overridden(self) -> Iterator[int]:
        """The coup of each override."""
        return (row.coup for row in self._rows("WHERE +kind = 'override'"))

    def rows(self, start: int = 0) -> Iterator[Row]:
        return self._rows("WHERE seq >= ? ORDER BY seq", start)

    def rows_backwards(self) -> Iterator[Row]:
        return self._rows("ORDER BY seq DESC")

    def of_coup(self, coup: int) -> list[Row]:
        """Rows hold sealed cards: whoever shows them must mask them."""
        return list(self._rows("WHERE coup = ? ORDER BY seq", coup))

    def verdicts(self, first: int = 1, *, backwards: bool = False) -> Iterator[Row]:
        """The last word on each coup, from `first` on. A verdict that was undone has a null body and is left out."""
        later = "SELECT 1 FROM journal AS b WHERE b.coup = journal.coup AND b.kind = 'verdict' AND b.seq > journal.seq"
        where = f"kind = 'verdict' AND body != 'null' AND NOT EXISTS ({later})"
        reach, order = ("<=", "DESC") if backwards else (">=", "ASC")
        return self._rows(f"INDEXED BY journal_by_coup WHERE coup {reach} ? AND {where} ORDER BY coup {order}", first)

    def first_verdict(self, coup: int) -> Row | None:
        return next(self._rows("INDEXED BY journal_by_coup WHERE coup = ? AND kind = 'verdict' LIMIT 1", coup), None)

    def damage(self, start: int = 1) -> str | None:
        """Where the chain is broken from row `start` on, and what is missing from its end. From 1, the file's too."""
        with self._reported("cannot be read"):
            return damage.examine(self._db, self.path, start).summary

    @property
    def _db(self) -> sqlite3.Connection:
        return self._keeper.db if self._keeper else self._own

    def _insert(self, facts: list[Fact], time: str) -> list[Row]:
        db, stored = self._keeper.writable if self._keeper else self._own, []
        if self._keeper and self._keeper.news and facts:
            facts = [Fact("note", facts[0].coup, {"text": self._keeper.news}, "journal"), *facts]
        with db:
            db.execute("BEGIN IMMEDIATE")
            seq, previous = rows.head(db)
            for fact in facts:
                seq += 1
                body = json.dumps(fact.body, separators=(",", ":"))
                row = Row(seq, time, fact.kind, fact.coup, fact.source, fact.id, body, "")
                previous = row.hash_after(previous)
                stored.append(row._replace(hash=previous))
            db.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", stored)
            rows.set_head(db, seq, previous)
        return stored

    def _surely(self, work: Callable[[], T]) -> T:
        """Damage that a writer meets must not stop the game, so it rebuilds the file and tries once more."""
        if self._keeper:
            with suppress(database.Damaged), database.telling_damage():
                return work()
            self._keeper.rebuild()
        return work()

    def _rows(self, where: str, *values: object) -> Iterator[Row]:
        with self._reported("cannot be read"):
            yield from rows.select(self._db, where, *values)

    def _reported(self, what: str) -> AbstractContextManager[None]:
        return database.reported(self.path, what, JournalError, JournalDamaged)
