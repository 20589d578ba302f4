"""Backups, and the way back. A backup is a small data folder, so `verify` and `export` read it as it is."""

import os
import re
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from croupier.record import damage, database, rows, salvage, witness
from croupier.record.journal import Fact, Journal, JournalError, Row

FOLDER = "backups"
_SETTINGS = ("*.toml", "*.json", "*.npz")
"""Settings, house rules, a calibration and a learnt deck, where they stand beside the record."""
_OF_A_CLOSING = "closing-"
"""Only these are ever removed, never a backup that somebody asked for."""

Others = Sequence[tuple[str, database.Layout]]
"""SQLite files besides the journal, by name: the pictures, or a class."""


class Backup(NamedTuple):
    folder: Path
    files: list[str]
    damage: str | None
    """What is wrong with the record, and so with this copy of it."""


class Restored(NamedTuple):
    files: list[str]
    set_aside: list[Path]
    missing: str | None
    """What the record once had, and has not got back."""


def back_up(data: Path, within: Path, others: Others = (), prefix: str = "") -> Backup:
    """Into a new, dated folder. Each file is one snapshot, which holds up no writer. Raises JournalError."""
    journal = data / rows.FILE_NAME
    if not witness.read(journal) and not any((data / name).exists() for name, _ in [(rows.FILE_NAME, None), *others]):
        raise JournalError(f"{data}: there is no record here. Give the table's or the school's folder with --data")
    with _reported(within, "the backup cannot be written"), ExitStack() as stack:
        within.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Under a hidden name until it is whole, so that half a backup is never taken for one.
        draft = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".", dir=within)), "backup")
        draft.mkdir(mode=0o700)
        if known := witness.read(journal):  # Before the snapshot, so that it cannot be ahead of it.
            witness.write(draft / journal.name, known)
        if known or journal.exists():
            with _reported(journal, "cannot be backed up"), damage.reading(journal) as db:
                _snapshot(db, draft / journal.name)
        for name, layout in others:
            if (data / name).exists():
                with _reported(data / name, "cannot be backed up"), database.reading(data / name, layout) as db:
                    _snapshot(db, draft / name)
        _copy_settings(data, draft)
        problem, folder = _damage_in(draft, others), salvage.dated(within, prefix)
        draft.replace(folder)
        return Backup(folder, sorted(file.name for file in folder.iterdir()), problem)


def restore(backup: Path, data: Path, others: Others = ()) -> Restored:
    """What is in place is set aside, and settings that are there stay. Raises JournalError, and if a table runs."""
    has_journal = (backup / rows.FILE_NAME).exists()
    others = [(name, layout) for name, layout in others if (backup / name).exists()]
    if not has_journal and not others:
        raise JournalError(f"{backup}: there is no backup here. Give one dated folder, as croupier journal backup made")
    if backup.resolve() == data.resolve():
        raise JournalError(f"{backup}: this is the record itself. Give a backup of it")
    with _reported(data, "cannot be restored"), ExitStack() as locks:
        files = [rows.FILE_NAME] * has_journal + [name for name, _ in others]
        for name in files:
            locks.callback(database.claim(data / name, "program").release)
        if problem := _damage_in(backup, others, breaks=False):
            raise JournalError(f"{backup}: {problem}. Give an earlier backup")
        known = witness.read(data / rows.FILE_NAME)
        aside, found = _restore_journal(backup, data) if has_journal else (None, None)
        asides = [aside, *(_restore_file(backup / name, data / name, layout) for name, layout in others)]
        files += _copy_settings(backup, data)
    if missing := found.summary if found else None:
        lost = {"lost_coup": known.coup} if known and found and found.lost_end else {}
        _note(data, {"text": f"restored from {backup}: {missing}", **lost})
    return Restored(files, [folder for folder in asides if folder], missing)


@dataclass(frozen=True)
class BackupPlan:
    folder: Path | None = None
    """With none, they stand beside the record."""
    keep: int = 14
    """With 0, none is made."""


class Backups:
    """The backups that a running table makes at each closing, on a thread of their own."""

    def __init__(self, data: Path, plan: BackupPlan, warn: Callable[[str], object]) -> None:
        self._data, self._within, self._keep, self._warn = data, plan.folder or data / FOLDER, plan.keep, warn
        self.problem: str | None = None
        self._threads: list[threading.Thread] = []
        self._one_at_a_time = threading.Lock()

    def request(self) -> None:
        """Returns at once. A failure is warned of, and stands in `problem` until a later backup is good."""
        if self._keep:
            (thread := threading.Thread(target=self._make, name="backup")).start()
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]

    def close(self) -> None:
        for thread in self._threads:
            thread.join()

    def _make(self) -> None:
        with self._one_at_a_time:
            try:
                made = back_up(self._data, self._within, prefix=_OF_A_CLOSING)
            except JournalError as error:
                self.problem = f"no backup was made: {error}"
            else:
                self.problem = made.damage and f"{made.folder}: {made.damage}. Run croupier journal verify"
                if not made.damage:  # Otherwise an older one may have what this one lacks.
                    self._remove_oldest(made.folder)
            self._warn(self.problem or f"The record is backed up in {made.folder}")

    def _remove_oldest(self, newest: Path) -> None:
        """Only this table's own, since several may share a folder. A journal is known by its first row."""
        earlier = (folder for folder in self._within.glob(f"{_OF_A_CLOSING}*") if folder != newest)
        own = [folder for folder in earlier if _first_hash(folder) == _first_hash(newest)]
        by_age = sorted(own, key=lambda folder: [int(part) for part in re.findall(r"\d+", folder.name)], reverse=True)
        for folder in by_age[self._keep - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)


def _restore_journal(backup: Path, data: Path) -> tuple[Path | None, damage.Findings]:
    """The later rows of the journal in place are kept, even beyond a gap, unless it is another table's."""
    path = data / rows.FILE_NAME
    known = witness.read(path)
    with damage.reading(backup / rows.FILE_NAME) as db, ExitStack() as stack:
        later = _beyond(db, stack.enter_context(closing(salvage.left_in(path))))
        draft = stack.enter_context(salvage.drafted(path, chain(rows.select(db, ""), later)))
        aside = salvage.replace(path, draft)
    with closing(rows.connect(path)) as db:
        found = damage.examine(db, path)
    # From here on the restored journal is the record, and what it lacks is in a note. Discreet play stays discreet.
    if known:
        witness.write(path, known._replace(seq=0, hash=""))
    return aside, found


def _beyond(saved: sqlite3.Connection, in_place: Iterator[Row]) -> Iterator[Row]:
    """The rows after the backup's end. There are none if the last row that both have is not the same."""
    end, agrees = rows.head(saved)[0], True
    for row in in_place:
        if row.seq > end:
            yield from chain([row], in_place) if agrees else ()
            return
        if same := rows.at(saved, row.seq):
            agrees = same.hash == row.hash


def _restore_file(saved: Path, path: Path, layout: database.Layout) -> Path | None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder, database.reading(saved, layout) as db:
        _snapshot(db, draft := Path(folder, path.name))
        return salvage.replace(path, draft)


def _note(data: Path, body: dict[str, object]) -> None:
    with Journal(data, write=True) as journal:
        last = journal.last_entry()
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        journal.append([Fact("note", last.coup if last else 1, body, "journal")], now)


def _snapshot(db: sqlite3.Connection, to: Path) -> None:
    to.touch(mode=0o600)
    with closing(database.unchecked(to, "mode=rw")) as copy:
        db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, which can be read where nothing can be written.


def _copy_settings(source: Path, to: Path) -> list[str]:
    """Those that are not there yet."""
    files = [
        file for kind in _SETTINGS for file in source.glob(kind) if file.is_file() and not (to / file.name).exists()
    ]
    for file in files:
        (copy := to / file.name).touch(mode=0o600)
        with file.open("rb") as old, copy.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
    return [file.name for file in files]


def _damage_in(folder: Path, others: Others, breaks: bool = True) -> str | None:
    """Without `breaks`, only what keeps a file from being read counts."""
    name = rows.FILE_NAME
    try:
        with database.telling_damage():
            found = None
            if (folder / name).exists():
                with damage.reading(folder / name) as db:
                    found = damage.examine(db, folder / name).summary
            for name, layout in others:
                if (folder / name).exists():
                    with database.reading(folder / name, layout) as db:
                        if not database.is_well_formed(db):
                            return f"{name} is damaged"
            return found if breaks else None
    except (database.Damaged, database.NotOurs):
        return f"{name} is damaged"


def _first_hash(folder: Path) -> str | None:
    with suppress(JournalError), Journal(folder, write=False) as journal:
        return next((row.hash for row in journal.rows()), None)
    return None


def _reported(path: Path, what: str) -> AbstractContextManager[None]:
    return database.reported(path, what, JournalError)
