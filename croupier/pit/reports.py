"""Pace, faults and cognette by croupier, table or date. Each coup, override and question is a row of `tallies`."""

import csv
import io
import itertools
import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Literal

from croupier import locales
from croupier.game.text import Language, Text
from croupier.parts import Part
from croupier.pit.standing import Event
from croupier.pit.store import Db
from croupier.record.export import as_text

Grouping = Literal["croupier", "table", "date"]

_DAY_BEGINS = timedelta(hours=6)
"""A night's play stands under the date on which it began."""
_LONGEST_COUP_S = 600
"""A longer time between two coups is a break, and does not count against the pace."""
_COLUMNS: dict[Grouping, str] = {"croupier": "croupier", "table": "stream", "date": "day"}
_FIRST_HEADS: dict[Grouping, Text] = {"croupier": Text("Croupier"), "table": Text("Table"), "date": Text("Date")}
_HEADS = {
    "coups": Text("Coups"),
    "pace": Text("Coups an hour"),
    "misdeals": Text("Misdeals"),
    "overrides": Text("Overrides"),
    "questions": Text("Questions"),
    "cognette": Text("Cognette"),
}


class Line(Part):
    name: str
    coups: int
    pace: float | None
    """Coups an hour of play. None until two coups have followed each other."""
    misdeals: int
    overrides: int
    questions: int
    cognette: str


class Report(Part):
    first: date
    last: date
    lines: list[Line]
    total: Line


def day_of(time: datetime) -> date:
    """By this machine's time zone."""
    return (time.astimezone() - _DAY_BEGINS).date()


def tally(db: Db, stream: str, event: Event, croupier: str) -> None:
    """A coup keeps its one row through every later word on it, so that it is counted once and as it now stands."""
    is_override = event.kind == "override" and event.state in ("made", "approved")
    new = (
        "INSERT OR IGNORE INTO tallies (stream, subject, day, croupier, overrides, questions) VALUES (?, ?, ?, ?, ?, ?)"
    )
    where, key = "WHERE (stream, subject) = (?, ?)", (stream, f"coup {event.coup}")
    if is_override or event.kind == "question":
        subject = f"event {event.id} at {event.time.timestamp()}"
        db.execute(new, (stream, subject, str(day_of(event.time)), croupier, is_override, not is_override))
    if event.kind == "view" and (keys := event.model_extra or {})["whole"]:
        _free_numbers_after(db, stream, keys["view"]["coup"], event.time.timestamp())
    if event.kind in ("coup", "misdeal"):
        db.execute(new, (*key, str(day_of(event.time)), croupier, 0, 0))
    if event.kind in ("coup", "misdeal", "ruling", "correction"):
        cents = int(Decimal(event.cognette or 0) * 100)
        db.execute(f"UPDATE tallies SET misdeals = ?, cents = ? {where}", (event.verdict == "misdeal", cents, *key))
    if event.kind == "coup":
        before = db.execute(f"SELECT ended FROM tallies {where}", (stream, f"coup {(event.coup or 0) - 1}")).fetchone()
        ended = event.time.timestamp()
        is_timed = before and before[0] and 0 < ended - before[0] <= _LONGEST_COUP_S
        seconds = ended - before[0] if is_timed else None
        db.execute(f"UPDATE tallies SET ended = ?, seconds = ? {where}", (ended, seconds, *key))
    if event.kind == "undone":
        undone = "ended = NULL, seconds = NULL, misdeals = ?"
        db.execute(f"UPDATE tallies SET {undone} {where}", (bool(event.unruled), *key))


def _free_numbers_after(db: Db, stream: str, coup: int, time: float) -> None:
    """A table that is back at an earlier coup has been restored, and will give the later numbers again.

    The coups that had them were played all the same, so they keep their rows under other names.
    """
    where = "WHERE (stream, subject) = (?, ?)"
    for number in itertools.count(coup + 1):
        key = stream, f"coup {number}"
        if not db.execute(
            f"UPDATE tallies SET subject = subject || ' at ' || ended {where} AND ended < ?", (*key, time)
        ).rowcount:
            db.execute(f"DELETE FROM tallies {where} AND ended IS NULL", key)
            return


def report(
    db: Db, by: Grouping, first: date, last: date, table_name: Callable[[str], str], language: Language
) -> Report:
    sums = """count(ended), count(seconds), total(seconds), total(misdeals), total(overrides), total(questions),
        total(cents * (ended IS NOT NULL))"""
    query = f"SELECT {_COLUMNS[by]}, {sums} FROM tallies WHERE day BETWEEN ? AND ? GROUP BY 1"
    named: dict[str, list[list[float]]] = {}
    for key, *figures in db.execute(query, (str(first), str(last))):
        name = table_name(key) if by == "table" else key or Text("No name given").say(language)
        named.setdefault(name, []).append(figures)
    lines = [_line(name, named[name]) for name in sorted(named, key=_naturally)]
    total = _line(Text("Total").say(language), [row for rows in named.values() for row in rows])
    return Report(first=first, last=last, lines=lines, total=total)


def sheet(found: Report, by: Grouping, language: Language) -> str:
    """CSV, as a spreadsheet opens it in that language."""
    out, signs = io.StringIO(), locales.signs(language)
    writer = csv.writer(out, delimiter=signs.between_cells)
    writer.writerow(head.say(language) for head in (_FIRST_HEADS[by], *_HEADS.values()))
    for line in found.lines:
        figures = (getattr(line, column) for column in _HEADS)
        writer.writerow(
            [as_text(line.name), *("" if it is None else str(it).replace(".", signs.decimal) for it in figures)]
        )
    return "\ufeff" + out.getvalue()


def _line(name: str, rows: list[list[float]]) -> Line:
    coups, timed, seconds, misdeals, overrides, questions, cents = map(sum, zip([0] * 7, *rows, strict=True))
    return Line(
        name=name,
        coups=coups,
        pace=round(3600 * timed / seconds, 1) if seconds else None,
        misdeals=misdeals,
        overrides=overrides,
        questions=questions,
        cognette=f"{Decimal(cents) / 100:.2f}",
    )


def _naturally(name: str) -> str:
    """Puts Table 9 before Table 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), name.casefold())
