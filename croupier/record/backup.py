"""Backups, and the way back. A backup is a small data folder, so `verify` and `export` read it as it is."""

import os
import re
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from croupier.record import damage, database, rows, salvage, witness
from croupier.record.journal import Journal, JournalError
from croupier.record.restoring import restore_journal

FOLDER = "backups"
_SETTINGS = ("*.toml", "*.json", "*.npz")
"""Settings, house rules, a calibration and a learnt deck, where they stand beside the record."""
CLASS_TABLES = ("table", *(f"table-{number}" for number in range(2, 9)))
"""Within a class's folder, those of its real tables."""
_DUE = "backup.due"
"""An empty file that stands from just before a closing until its backup is made, so that a kill cannot cancel it."""
_OF_A_CLOSING = "closing-"
"""Only these are ever removed, never a backup that somebody asked for."""
ON_THE_SAME_DISK = ", which is on the record's own disk and would be lost with it"

Others = Sequence[tuple[str, database.Layout]]
"""SQLite files besides the journal, by name: the pictures, or a class."""


class Backup(NamedTuple):
    folder: Path
    files: list[str]
    damage: str | None
    """What is wrong with the record, and so with this copy of it."""


class RestoredBackup(NamedTuple):
    files: list[str]
    set_aside: list[Path]
    missing: str | None
    """What the record once had, and has not got back."""


def back_up(data: Path, within: Path, others: Others = (), prefix: str = "") -> Backup:
    """Into a new, dated folder. Each file is one snapshot, which holds up no writer. Raises JournalError."""
    if not _has_a_record(data, others):
        raise JournalError(f"{data}: there is no record here. Give the table's or the school's folder with --data")
    with _reported(within, "the backup cannot be written"), ExitStack() as stack:
        within.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Under a hidden name until it is whole, so that half a backup is never taken for one.
        draft = stack.enter_context(database.scratch(within)) / "backup"
        problem = _copy_record(data, draft, others)
        for table in CLASS_TABLES:
            if _has_a_record(data / table, others):
                problem = _copy_record(data / table, draft / table, others) or problem
        draft.replace(folder := salvage.dated(within, prefix))
        files = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
        return Backup(folder, files, problem)


def restore(backup: Path, data: Path, others: Others = ()) -> RestoredBackup:
    """What is in place is set aside, and settings that are there stay. Raises JournalError, and if a table runs."""
    parts = [part for part in (Path(), *map(Path, CLASS_TABLES)) if _files_in(backup / part, others)]
    if Path() not in parts:
        raise JournalError(f"{backup}: there is no backup here. Give one dated folder, as croupier journal backup made")
    if backup.resolve() == data.resolve():
        raise JournalError(f"{backup}: this is the record itself. Give a backup of it")
    files, asides, missing = list[str](), list[Path | None](), None
    with _reported(data, "cannot be restored"), ExitStack() as locks:
        for part in parts:
            for name in _files_in(backup / part, others):
                locks.callback(database.claim(data / part / name, "program").release)
            if problem := _damage_in(backup / part, others, breaks=False):
                raise JournalError(f"{backup / part}: {problem}. Give an earlier backup")
        for part in parts:
            names = _files_in(backup / part, others)
            for name in names:
                asides.append(salvage.finish_replacing(path := data / part / name))
                if name == rows.FILE_NAME:
                    aside, missing = restore_journal(backup / part, path)
                else:
                    aside = _restore_file(backup / part / name, path, dict(others)[name])
                asides.append(aside)
            files += [(part / name).as_posix() for name in names + _copy_settings(backup / part, data / part)]
    return RestoredBackup(files, [folder for folder in asides if folder], missing)


def share_a_disk(data: Path, within: Path) -> bool:
    """Whether both are on one file system. A folder that is not there yet goes by the nearest one above it."""
    found = (next(filter(None, map(database.identity, (it, *it.absolute().parents))), None) for it in (data, within))
    return len({identity and identity[0] for identity in found}) == 1


def oldest_first(backups: Iterable[Path]) -> list[Path]:
    return sorted(backups, key=lambda folder: [int(part) for part in re.findall(r"\d+", folder.name)])


@dataclass(frozen=True)
class BackupPlan:
    folder: Path | None = None
    """With none, they stand beside the record."""
    keep: int = 14
    """With 0, none is made."""


class Backups:
    """The backups that a running table makes at each closing, on a thread of their own."""

    def __init__(self, data: Path, plan: BackupPlan, warn: Callable[[str], object]) -> None:
        self._data, self.folder, self._keep, self._warn = data, plan.folder or data / FOLDER, plan.keep, warn
        self.problem: str | None = None
        self._threads: list[threading.Thread] = []
        self._one_at_a_time, self._closings = threading.Lock(), 0

    def catch_up(self) -> None:
        """At a start: clears away a backup that a kill cut short, and makes the one that is still due."""
        with suppress(OSError):
            database.sweep(self.folder)
            if (self._data / _DUE).exists():
                self.request()

    def expect(self) -> None:
        """To be called before a closing is stored. With no room for the mark, the closing will be refused too."""
        self._closings += 1
        if self._keep:
            with suppress(OSError):
                (self._data / _DUE).touch(mode=0o600)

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
            closings = self._closings
            try:
                made = back_up(self._data, self.folder, prefix=_OF_A_CLOSING)
            except JournalError as error:
                self.problem = f"no backup was made: {error}"
            else:
                self.problem = made.damage and f"{made.folder}: {made.damage}. Run croupier journal verify"
                if closings == self._closings:
                    with suppress(OSError):
                        (self._data / _DUE).unlink()
                if not made.damage:  # Otherwise an older one may have what this one lacks.
                    self._remove_oldest(made.folder)
            self._warn(self.problem or self._in_words(made))

    def _in_words(self, made: Backup) -> str:
        advice = f"{ON_THE_SAME_DISK}. Choose another in the set-up's last step" * share_a_disk(self._data, made.folder)
        return f"The record is backed up in {made.folder}{advice}"

    def _remove_oldest(self, newest: Path) -> None:
        """Only this table's own, since several may share a folder. A journal is known by its first row."""
        earlier = (folder for folder in newest.parent.glob(f"{_OF_A_CLOSING}*") if folder != newest)
        own = [folder for folder in earlier if _first_hash(folder) == _first_hash(newest)]
        for folder in oldest_first(own)[::-1][self._keep - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)


def _has_a_record(folder: Path, others: Others) -> bool:
    return bool(witness.read(folder / rows.FILE_NAME) or _files_in(folder, others))


def _files_in(folder: Path, others: Others) -> list[str]:
    return [name for name in (rows.FILE_NAME, *dict(others)) if (folder / name).exists()]


def _copy_record(data: Path, draft: Path, others: Others) -> str | None:
    """Gives what is wrong with the copy."""
    draft.mkdir(mode=0o700)
    journal = data / rows.FILE_NAME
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
    return _damage_in(draft, others)


def _restore_file(saved: Path, path: Path, layout: database.Layout) -> Path | None:
    with database.scratch(path.parent) as folder, database.reading(saved, layout) as db:
        _snapshot(db, draft := folder / path.name)
        if layout.admissions:
            _keep_admissions(path, draft, layout)
        return salvage.replace(path, draft)


def _keep_admissions(path: Path, draft: Path, layout: database.Layout) -> None:
    """Gives the draft those of the file in place, or none if that cannot be read."""
    present: dict[str, list[tuple[object, ...]]] = {table: [] for table in layout.admissions}
    with suppress(sqlite3.Error, OSError, UnicodeDecodeError), database.reading(path, layout) as db:
        present = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in present}
    with closing(database.unchecked(draft, "mode=rw")) as db, db:
        db.execute("BEGIN")
        for table, kept in present.items():
            db.execute(f"DELETE FROM {table}")
            for row in kept:
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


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
