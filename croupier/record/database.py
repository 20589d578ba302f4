"""Opens each of our SQLite files: private to its owner, marked as ours, and of a format that this version reads."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout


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


class Unusable(sqlite3.Error):
    """The file is sound, but not for us. The message has the cause and the next step."""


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
    db = sqlite3.connect(path or ":memory:", layout.patience_s, isolation_level=None, check_same_thread=False)
    with ExitStack() as on_failure:
        on_failure.enter_context(closing(db))
        ours = int.from_bytes(layout.application)
        application, version = (
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if write and db.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
            marks = f"PRAGMA application_id = {ours}; PRAGMA user_version = {layout.version};"
            # Some pragmas only take on an empty file, and only before the write-ahead log is chosen.
            db.executescript(f"{layout.pragmas}; PRAGMA journal_mode = WAL; BEGIN; {layout.schema} {marks} COMMIT;")
        elif application != ours:
            raise Unusable(f"this is not {layout.holds}. Give another folder with --data")
        elif version > layout.version:
            raise Unusable(f"format {version} is newer than this version reads. Upgrade croupier")
        else:
            db.executescript(f"{layout.pragmas}; PRAGMA journal_mode = WAL" if write else "PRAGMA query_only = ON")
        on_failure.pop_all()
    return db


@contextmanager
def reported(path: Path, what: str, as_error: Callable[[str], Exception]) -> Iterator[None]:
    """Raises a failure of the file as one line with the cause and the next step."""
    try:
        yield
    except Unusable as error:
        raise as_error(f"{path}: {error}") from None
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        broken = type(error) is sqlite3.DatabaseError
        advice = "Keep the file, and give another --data" if broken else "Check the folder and its free space"
        raise as_error(f"{path}: {what}: {cause}. {advice}") from None
