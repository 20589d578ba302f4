"""Opens each of our SQLite files: private to its owner, marked as ours, and of a format that this version reads."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from filelock import FileLock, Timeout

_OF_THE_MACHINE = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "PERM", "NOMEM", "PROTOCOL", "INTERRUPT")
"""SQLite's errors that say nothing about the file. Our queries are fixed, so any other means that it is damaged,
unless a trigger raised it on purpose."""


_SCRATCH, _IN_USE, _LOCKED = ".draft-", "in-use.lock", "was-locked"


class Layout(NamedTuple):
    """One kind of file."""

    holds: str
    """For messages: "this is not ..."."""
    application: bytes
    """Up to four letters, kept in SQLite's `application_id`."""
    version: int
    schema: str
    pragmas: str
    """Set on every connection that may write."""
    patience_s: float = 2
    """How long to wait for another connection's lock."""
    upgrades: tuple[str, ...] = ()
    """The script that takes format 1 to 2, then 2 to 3, and so on."""
    admissions: tuple[str, ...] = ()
    """The tables that say who may come in. A restore keeps them as they are, since a backup's may have been ended."""


class Unusable(sqlite3.Error):
    """The file is sound, but not for us. The message has the cause and the next step."""


class NotOurs(Unusable):
    """It lacks our mark."""


class Damaged(sqlite3.Error):
    """The message is our own. SQLite's may quote what the file holds, and so a face-down card."""


def log_of(path: Path) -> Path:
    """The write-ahead log. While the file is open, and after a kill, the newest rows are only there."""
    return path.with_name(f"{path.name}-wal")


def identity(path: Path) -> tuple[int, int] | None:
    """It changes when the file is deleted or replaced. SQLite would go on writing to the old one without a word."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def claim(path: Path, user: str) -> FileLock:
    """Makes the file's folder, and keeps any other `user` out of the file until the lock is released."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(path.with_suffix(".lock"), timeout=0, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise Unusable(f"in use by another {user}. Stop that one, or give another --data") from None
    return lock


def connect(path: Path | None, layout: Layout, *, write: bool = True) -> sqlite3.Connection:
    """A writer makes the file if it is not there. With no path, it is in memory."""
    if path and write:
        # SQLite gives its side files the mode of this one. It may hold face-down cards.
        path.touch(mode=0o600)
        path.chmod(0o600)
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(unchecked(path, "mode=rw" if write else "mode=ro", layout.patience_s)))
        if write and db.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
            ours = int.from_bytes(layout.application)
            marks = f"PRAGMA application_id = {ours}; PRAGMA user_version = {layout.version};"
            # Some pragmas only take on an empty file, and only before the write-ahead log is chosen.
            db.executescript(f"{layout.pragmas}; PRAGMA journal_mode = WAL; BEGIN; {layout.schema} {marks} COMMIT;")
        else:
            _check_marks(db, layout)
            db.executescript(f"{layout.pragmas}; PRAGMA journal_mode = WAL" if write else "")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            for reached, upgrade in enumerate(layout.upgrades[version - 1 :] if write else (), version + 1):
                db.executescript(f"BEGIN; {upgrade} PRAGMA user_version = {reached}; COMMIT;")
        on_failure.pop_all()
    return db


def unchecked(path: Path | None, options: str, patience_s: float = 2) -> sqlite3.Connection:
    """Whatever the file may be. `options` are those of SQLite's URIs."""
    # With the whole path escaped, a drive letter or a network share needs no form of its own.
    address = f"file:{quote(os.fsencode(path), safe='')}?{options}" if path else ":memory:"
    db = sqlite3.connect(address, timeout=patience_s, isolation_level=None, check_same_thread=False, uri=True)
    db.text_factory = lambda data: data.decode(errors="replace")  # A damaged letter then costs only its own row.
    return db


@contextmanager
def reading(path: Path, layout: Layout) -> Iterator[sqlite3.Connection]:
    """Changes neither the file nor its log, and works where nothing can be written, as on a read-only copy."""
    with ExitStack() as held:
        db = held.enter_context(closing(unchecked(path, "mode=ro", layout.patience_s)))
        if _needs_to_write(db):
            has_log = log_of(path).exists()
            source = held.enter_context(scratch_copy(path)) if has_log else path
            db = held.enter_context(closing(unchecked(source, "mode=ro" if has_log else "immutable=1")))
        _check_marks(db, layout)
        yield db


@contextmanager
def scratch(within: Path) -> Iterator[Path]:
    """A private, hidden folder for work in progress. If a kill leaves it behind, `sweep` removes it."""
    sweep(within)
    with (
        tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=within) as folder,
        FileLock(Path(folder, _IN_USE), mode=0o600),
    ):
        Path(folder, _LOCKED).touch()
        yield Path(folder)


def sweep(within: Path) -> None:
    """Removes the scratch folders that no program is using. They may hold a copy of the record."""
    for folder in within.glob(f"{_SCRATCH}*"):
        with suppress(OSError):  # A lock that is held raises one too.
            if (folder / _LOCKED).exists():  # Otherwise its maker may be about to lock it.
                FileLock(folder / _IN_USE, timeout=0).acquire().lock.release()
                shutil.rmtree(folder)


@contextmanager
def scratch_copy(path: Path, within: Path | None = None) -> Iterator[Path]:
    """The file and its log, byte for byte, in a private folder. This process must not have them open."""
    with scratch(within) if within else tempfile.TemporaryDirectory() as folder:
        for file in filter(Path.exists, (path, log_of(path))):
            shutil.copyfile(file, Path(folder, file.name))
        yield Path(folder, path.name)


def cramped(path: Path, layout: Layout) -> sqlite3.Connection:
    """For reading on a disk with no room at all: it keeps the log's index in memory, and so shuts out other readers."""
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(unchecked(path, "mode=rw", layout.patience_s)))
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA query_only = ON")
        _check_marks(db, layout)
        on_failure.pop_all()
    return db


def is_well_formed(db: sqlite3.Connection) -> bool:
    """SQLite's own check of every page and index."""
    return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


@contextmanager
def telling_damage() -> Iterator[None]:
    """Raises Damaged in place of each error that comes from what the file holds."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:  # The second is SQLite's message, quoting a damaged name.
        name = getattr(error, "sqlite_errorname", "")
        of_the_file = name and name.split("_")[1] not in _OF_THE_MACHINE and name != "SQLITE_CONSTRAINT_TRIGGER"
        if of_the_file or isinstance(error, UnicodeDecodeError):
            raise Damaged("the file is damaged") from None
        raise


@contextmanager
def reported(
    path: Path, what: str, as_error: Callable[[str], Exception], as_damage: Callable[[str], Exception] | None = None
) -> Iterator[None]:
    """Raises a failure of the file as one line with the cause and the next step."""
    try:
        with telling_damage():
            yield
    except Unusable as error:
        raise as_error(f"{path}: {error}") from None
    except Damaged as error:
        advice = "Keep the folder, and bring back a backup with croupier journal restore"
        raise (as_damage or as_error)(f"{path}: {what}: {error}. {advice}") from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise as_error(f"{path}: {what}: {cause}. Check the folder and its free space") from None


def _needs_to_write(db: sqlite3.Connection) -> bool:
    """To read a log, SQLite makes an index beside it. Windows calls every folder writable, so it is tried."""
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.split("_")[1] in ("READONLY", "CANTOPEN"):
            return True
        raise
    return False


def _check_marks(db: sqlite3.Connection, layout: Layout) -> None:
    application, version = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version"))
    if application != int.from_bytes(layout.application):
        raise NotOurs(f"this is not {layout.holds}. Give another folder with --data")
    if version > layout.version:
        raise Unusable(f"format {version} is newer than this version reads. Upgrade croupier")
