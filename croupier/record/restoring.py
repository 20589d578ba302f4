"""Puts a backup's journal in the place of the one that is there, and keeps what that one has beyond the backup's end.

It may be killed at any point and run again: the new journal, with its note of what is missing, replaces the old whole.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from itertools import chain, takewhile
from pathlib import Path

from croupier.record import damage, rows, salvage, witness
from croupier.record.journal import Journal
from croupier.record.rows import Fact, Row
from croupier.record.witness import Witness


def restore_journal(backup: Path, path: Path) -> tuple[Path | None, str | None]:
    """Gives the folder in which the old journal is set aside, and what the record once had and has not got back."""
    known, saved = witness.read(path), witness.read(backup / rows.FILE_NAME)
    with damage.reading(backup / rows.FILE_NAME) as db:
        if known and _is_another_journals(known, db, path):
            # As on a new machine where the table has been started once. Discreet play stays discreet.
            discreet = known.discreet or saved is None or saved.discreet
            witness.write(path, known := known._replace(seq=0, hash="", discreet=discreet))
        with closing(salvage.left_in(path)) as in_place:
            kept = chain(rows.select(db, ""), _beyond(db, in_place))
            with salvage.drafted(path, kept) as draft:
                missing = _noted(draft, path, backup, known)
                aside = salvage.replace(path, draft)
    # From here on the restored journal is the record, and what it lacks is in its note.
    if known:
        witness.write(path, known._replace(seq=0, hash=""))
    return aside, missing


def _is_another_journals(known: Witness, saved: sqlite3.Connection, path: Path) -> bool:
    """True if there are rows to compare, in the journal in place or in its witness, and none is the backup's."""
    end = rows.head(saved)[0]
    with closing(salvage.left_in(path)) as in_place:
        marks = chain(((row.seq, row.hash) for row in takewhile(lambda row: row.seq <= end, in_place)), [known[:2]])
        same = (row.hash == digest for seq, digest in marks if (row := rows.at(saved, seq)))
        first = next(same, None)
        return first is False and not any(same)


def _beyond(saved: sqlite3.Connection, in_place: Iterator[Row]) -> Iterator[Row]:
    """The rows after the backup's end, even beyond a gap. There are none if the last row that both have differs."""
    end, agrees = rows.head(saved)[0], True
    for row in in_place:
        if row.seq > end:
            yield from chain([row], in_place) if agrees else ()
            return
        if same := rows.at(saved, row.seq):
            agrees = same.hash == row.hash


def _noted(draft: Path, path: Path, backup: Path, known: Witness | None) -> str | None:
    """Holds the draft against the witness at `path`, and notes in it what is missing."""
    with closing(rows.connect(draft)) as db:
        found = damage.examine(db, path)
    if found.summary:
        lost = {"lost_coup": known.coup} if known and found.lost_end else {}
        with Journal(draft.parent, write=True) as journal:
            last, now = journal.last_entry(), datetime.now(UTC).isoformat(timespec="milliseconds")
            body = {"text": f"restored from {backup}: {found.summary}", **lost}
            journal.append([Fact("note", last.coup if last else 1, body, "journal")], now)
    return found.summary
