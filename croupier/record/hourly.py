"""Backups of a record that has no closing, such as a pit's: one each hour, and one as its program stops.

The last of each day is kept.
"""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from croupier.record.backup import ON_THE_SAME_DISK, Others, back_up, oldest_first, share_a_disk
from croupier.record.journal import JournalError

EVERY_S = 3600
DAYS_KEPT = 14
"""Days on which it ran, so that a record that is seldom used loses none by age."""
_PREFIX = "daily-"
"""Only these are ever removed, never a backup that somebody asked for."""


@contextmanager
def backing_up(data: Path, within: Path, files: Others, warn: Callable[[str], object]) -> Iterator[None]:
    """Makes the backups while the block runs. A failure is warned of, and stops nothing."""
    stopping = threading.Event()

    def keep() -> None:
        while not stopping.wait(EVERY_S):
            _make(data, within, files, warn)

    (thread := threading.Thread(target=keep, name="backup", daemon=True)).start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        _make(data, within, files, warn)


def in_words(data: Path, within: Path) -> str:
    """Where the backups go, for the terminal."""
    advice = f"{ON_THE_SAME_DISK}. Give another with --backups" * share_a_disk(data, within)
    return f"It is backed up each hour in {within}{advice}"


def _make(data: Path, within: Path, files: Others, warn: Callable[[str], object]) -> None:
    try:
        made = back_up(data, within, files, _PREFIX)
    except JournalError as error:
        warn(f"no backup was made: {error}")
        return
    if made.damage:  # An older one may have what this one lacks.
        warn(f"{made.folder}: {made.damage}. Keep the earlier backups")
        return
    every = [*oldest_first(set(within.glob(f"{_PREFIX}*")) - {made.folder}), made.folder]
    last_of_each_day = {folder.name[: len(f"{_PREFIX}2030-01-31")]: folder for folder in every}
    for folder in set(every) - {*list(last_of_each_day.values())[-DAYS_KEPT:], made.folder}:
        shutil.rmtree(folder, ignore_errors=True)
