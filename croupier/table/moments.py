"""Every state that the room could see, one after another: as it is stored, or read back from the journal."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from croupier.record.journal import Journal
from croupier.record.rows import Fact, Row
from croupier.table.public import Public, public
from croupier.table.resume import states
from croupier.table.view import PublicView

_FURTHEST_BACK = 20_000
"""Rows, which is some days of play. A kill leaves only the last few untold."""


class ViewMoment(NamedTuple):
    row: str
    """The hash of the journal's last row at the time. It covers sealed cards, so it must never be given out."""
    time: str
    known: Public
    overrides: tuple[dict[str, Any], ...] = ()
    """Those stored with it, without their cards."""
    view: PublicView | None = None
    """If the table has made it already."""


def overrides_among(stored: Iterable[Fact | Row]) -> tuple[dict[str, Any], ...]:
    found = ((it.coup, it.data if isinstance(it, Row) else it.body) for it in stored if it.kind == "override")
    return tuple(
        {k: v for k, v in (body or {}).items() if k not in ("card", "change")} | {"coup": n} for n, body in found
    )


def moments_between(journal: Journal, first: str, last: str) -> Iterator[ViewMoment]:
    """The moment of row `first`, then each later one up to row `last`. Nothing if those rows are lost or damaged."""
    rows: list[Row] = []
    start = None
    for row in islice(journal.rows_backwards(), _FURTHEST_BACK):
        if rows or row.hash == last:
            rows.append(row)
            start = row if row.hash == first else start
        if start and (row.kind == "checkpoint" or row.seq == 1):
            break
    else:
        return
    if not all(map(journal.is_sound, rows)):
        return
    for together, state in states(rows[::-1], start.seq):
        yield ViewMoment(together[-1].hash, together[0].time, public(state), overrides_among(together))
