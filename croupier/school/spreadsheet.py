"""Finds a class's names in a spreadsheet: a workbook, a CSV file, or cells that were pasted."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from croupier.config.decoding import decode
from croupier.game.text import Text, quoted
from croupier.school import roster
from croupier.school.alphabet import unaccented
from croupier.school.errors import BadInput
from croupier.school.workbook import sheets_in

MAX_BYTES = 2_000_000
MAX_ROWS = 10 * roster.MAX_TRAINEES
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How an .xlsx or .ods file begins, and an .xls."""
_SEPARATORS = "\t;,|"
_TITLE_ROWS = 50

Role = Literal["first", "last", "name", "person"]
_HEADINGS: dict[Role, str] = {
    "first": "first|first names?|firstname|given names?|forenames?|prenoms?",
    "last": "last|last name|lastname|surname|family name|nom de famille|nom d usage",
    "name": "names?|noms?|full ?name|nom complet|noms? (et )?prenoms?|prenoms? (et )?noms?|name (and )?surname",
}
_PERSON = r"(trainee|student|pupil|participant|candidate?|learner|dealer|croupier|stagiaire|eleve|etudiant|apprenant)s?"
_SUM = re.compile(r"(grand |sub ?)?(total|count|effectif)\b(\W*$|.*\d)|#(n/a|ref!|value!|name\?)$", re.I)
"""A line under the list that adds it up, or a formula that failed."""
_UNREADABLE = Text("This file cannot be read. Save it as CSV, or copy the names and paste them.")

Rows = list[list[str]]


class Found(NamedTuple):
    row: int
    """From 1, as the spreadsheet counts."""
    name: str
    """Empty if the row has other things in it, but no name."""


def names_in(data: bytes) -> list[Found]:
    """Under the first heading that says where they are. With no heading, there must be nothing else like a name."""
    rows, start, columns = _in_a_workbook(data) if data.startswith(_WORKBOOKS) else _in_a_text(decode(data))
    heading = [rows[start - 1][at] for at in columns] if start else None
    found = []
    for number, row in enumerate(rows[start:], start + 1):
        cells = [row[at] if at < len(row) else "" for at in columns]
        if any(row) and cells != heading and not _SUM.match(next(filter(None, row))):
            found.append(Found(number, " ".join(filter(None, cells))))
    return found


class _Table(NamedTuple):
    rows: Rows
    start: int
    columns: Sequence[int]
    """Those that make up a name, in the order in which it is said."""


def _in_a_workbook(data: bytes) -> _Table:
    if (sheets := sheets_in(data, MAX_ROWS + 1)) is None:
        raise BadInput(_UNREADABLE)
    tables = list(map(_bounded, sheets))
    return next(filter(None, map(_header, tables)), None) or _bare(next(filter(None, tables), []))


def _in_a_text(text: str) -> _Table:
    """The right separator is the one that divides the heading, or else most rows. "Dupont, Zoé" may be one cell."""
    readings = _readings(text)
    if headed := list(filter(None, map(_header, readings))):
        return max(headed, key=lambda it: (len(it.columns), len(it.rows[it.start - 1])))
    return _bare(max(readings, key=lambda rows: 2 * sum(len(row) > 1 for row in rows) > sum(map(any, rows))))


def _readings(text: str) -> list[Rows]:
    """The text under each separator that it has. Under the first, a line with no tab is one cell."""
    if "\0" in text or "\ufffd" in text or text.startswith("%PDF"):
        raise BadInput(_UNREADABLE)
    readings, line = [], 0
    for separator in (it for it in _SEPARATORS if it in text or it == "\t"):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            readings.append(_bounded(rows))
        except csv.Error:
            line = rows.line_num
    if not readings:
        raise BadInput(Text("A quote is not closed, at or above line {line}. Remove it or close it.", line=line))
    return readings


def _bounded(rows: Iterable[Sequence[object]]) -> Rows:
    kept = [[roster.tidy(str(cell)) for cell in row] for row in islice(rows, MAX_ROWS + 1)]
    if len(kept) > MAX_ROWS:
        raise BadInput(Text("This has over {most} rows. Copy the class's names to a new sheet.", most=MAX_ROWS))
    return kept


def _role(cell: str) -> Role | None:
    words = " ".join(re.findall(r"[a-z0-9]+", unaccented(cell))) if not re.search("[\t;|]", cell) else ""
    if re.fullmatch(_PERSON, words):
        return "person"
    bare = re.sub(rf"^{_PERSON} (s )?| (of |du |de l |des )?{_PERSON}$| s$", "", words)
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, bare)), None)


def _header(rows: Rows) -> _Table | None:
    found = None
    for number, row in enumerate(rows[:_TITLE_ROWS], 1):
        roles = {role: at for at, cell in reversed(list(enumerate(row))) if (role := _role(cell))}
        # Beside a first name or a surname, a plain "Name" is the other half.
        first, last = roles.get("first", roles.get("name")), roles.get("last", roles.get("name"))
        if first is not None and last is not None:
            return _Table(rows, number, list(dict.fromkeys((first, last))))
        # A lone "Trainees" may be a title, so a better heading is looked for under it.
        if roles and (found is None or len(list(filter(None, row))) > 1):
            found = _Table(rows, number, [roles.get("person", min(roles.values()))])
    return found


def _bare(rows: Rows) -> _Table:
    """One column of names, or a column of surnames beside one of first names."""
    filled = [row for row in rows if any(row)]
    columns = {
        at: cells
        for at in range(max(map(len, filled), default=0))
        if 2 * len(cells := [row[at] for row in filled if at < len(row) and _is_like_a_name(row[at])]) > len(filled)
    }
    if not columns:
        raise BadInput(Text("No names were found. Write Name in a cell, and the names under it."))
    halves = len(columns) == 2 and all(2 * sum(" " in cell for cell in it) < len(it) for it in columns.values())
    if len(columns) > 1 and not halves:
        first = quoted(", ".join(cells[0] for cells in columns.values()))
        raise BadInput(Text("It is not clear which column of {row} has the names. Write Name above it.", row=first))
    return _Table(rows, 0, list(columns))


def _is_like_a_name(cell: str) -> bool:
    """An address is not, nor a number with a few letters, nor the one letter of a group or a grade."""
    if "@" in cell or (len(cell) == 1 and cell.isascii()):
        return False
    return roster.is_name(cell) and sum(map(str.isalpha, cell)) > sum(map(str.isdigit, cell))
