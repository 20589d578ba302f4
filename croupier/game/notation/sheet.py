"""A log's lines as entries, whether it was typed or saved from a spreadsheet with a title and a header."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from croupier.game.notation.columns import ADVICE, ERROR_CELL, FIRST_FOUR, Columns, columns_of
from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import Deal, Entry
from croupier.game.text import Refused

_MOST_TITLE_ROWS = 50
_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'\ufeff?"?sep=([^\w\r\n"])\W*', re.I)
"""Excel's way to name it, on the first line."""
_MAY_BE_HEADER = re.compile(r"p[^\w:]?1|player|p[ou]nt|joueur", re.I)
_REMARK = re.compile(r'[\s\ufeff]*"?#')
_NUMBERED = re.compile(r'"?#\d+"?[\t;,|]')
"""It may be a row that was struck out, or coup #3."""


class _Header(NamedTuple):
    columns: Columns
    separator: str | None
    """None for spaces."""
    is_remark: bool
    """It stands behind #, so that lines with no cells under it are still those of a typed log."""


def entries_by_line(lines: Iterable[str], warn: Callable[[str], object]) -> Iterator[tuple[int, list[Entry]]]:
    """As the lines come. A refusal names its line."""
    numbered, separators = enumerate(lines, 1), _SEPARATORS
    header: _Header | None = None
    title: Refused | None = None  # A line that is not understood is an error, unless a header follows it.
    begun = False
    for number, line in numbered:
        if number == 1 and (named := _NAMED_SEPARATOR.fullmatch(line)):
            separators = named[1] + separators
            continue
        try:
            if _MAY_BE_HEADER.search(line) and (found := _header(line, separators, header, begun)):
                if found.columns.unread and found != header:
                    warn(f"line {number}: these columns are not judged: {', '.join(found.columns.unread)}")
                header, title, begun = found, None, True
                continue
            if header and 0 not in header.columns.cards and _NUMBERED.match(line):
                warn(f"line {number}: it begins with #, so it is a remark and is not judged")
            entries = _row(line, header, (later for _, later in numbered)) if header else _typed(line)
        except Refused as refusal:
            is_row = not begun and any(mark in line for mark in separators) and ADVICE not in str(refusal)
            advice = f". If this is a header: {ADVICE[0].lower()}{ADVICE[1:]}" if is_row else ""
            title = title or Refused(f"line {number}: {refusal}{advice}")
            if begun or number > _MOST_TITLE_ROWS:
                break
            continue
        begun = begun or any(isinstance(entry, Deal) for entry in entries)
        if begun and title:
            break
        yield number, entries
    if title:
        raise title


def _is_remark(line: str) -> bool:
    return bool(_REMARK.match(line)) and not ERROR_CELL.match(line)


def _header(line: str, separators: str, last: _Header | None, begun: bool) -> _Header | None:
    is_remark = _is_remark(line)
    # A first column may itself be named #.
    line = (line.replace("#", "", 1) if is_remark else line).lstrip("\ufeff")
    marks: list[str | None] = [mark for mark in separators if mark in line]
    for separator in marks or [None]:
        names = _cells(re.sub(r"(?<=[a-z]) (?=\d)", "", line) if separator is None else line, separator)
        try:
            columns = columns_of(names)
        except Refused:
            if is_remark:
                return None
            raise
        # Ordinary words in a remark, or with only spaces between them, are not the names of columns.
        if columns and (separator or not (is_remark and columns.unread)):
            found = _Header(columns, separator, is_remark)
            # The bare words Player and Banker may also be a row's bet and its winner.
            is_doubtful = is_remark or not separator or (begun and found != last)
            return None if columns.whole_hands and is_doubtful else found
    return None


def _row(line: str, header: _Header, later: Iterator[str]) -> list[Entry]:
    if _is_remark(line) or (header.is_remark and re.search(r"(?i)\b[pb]:", line)):
        return _typed(line)
    columns, bare = header.columns, line.partition("#")[0]
    if header.separator and (header.separator in line or line.count('"') % 2):
        return columns.entries(_cells(line, header.separator, later))
    if separator := next((mark for mark in _SEPARATORS if mark in bare), None):
        return columns.entries(_cells(line, separator, later))
    cells = bare.split()
    if header.is_remark or ":" in bare or len(cells) < len(FIRST_FOUR):
        return parse_line(line)
    if len(cells) == len(FIRST_FOUR) and not columns.unread:
        given = iter(cells)
        cells = [next(given) if columns.cards.get(at) in FIRST_FOUR else "" for at in range(len(columns.names))]
    if len(cells) < len(columns.names):
        raise Refused("with only spaces between them, it is not clear which column is empty. Write - for no card")
    return columns.entries(cells)


def _typed(line: str) -> list[Entry]:
    try:
        return parse_line(line)
    except Refused:
        # A spreadsheet doubles the quotes round a ruling's name and reason.
        for separator in _SEPARATORS if '""' in line else ():
            with suppress(Refused):
                return parse_line(";".join(_cells(line, separator, iter(()))))
        raise


def _cells(line: str, separator: str | None, later: Iterator[str] | None = None) -> list[str]:
    """A quoted cell may run on into the `later` lines. Without them, quotes are not held to the rules."""
    if separator is None:
        return line.split()
    try:
        rows = csv.reader(chain([line], later or ()), delimiter=separator, skipinitialspace=True, strict=bool(later))
        return [cell.strip(" \t\r\n\xa0\u200b\ufeff\x1a") for cell in next(rows, [])]
    except csv.Error:
        raise Refused('a quote is not closed, or stands in the middle of a cell. Write " twice inside one') from None
