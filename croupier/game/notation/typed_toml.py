"""TOML as people type it. One pass keeps each statement as it is, mends its spaces and quotes, or sets it aside."""

import re
import tomllib
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from croupier.game.text import Refused

_MOST_STATEMENTS = 500
"""In a file that needs mending. Every setting that there is comes to under a hundred."""
_MOST_CLOSINGS = 20
"""How many later lines are tried as the end of a value that runs over several."""
_LONGEST_MENDED = 2000
_SPACES = str.maketrans("\u00a0\u202f\u2009\u3000", "    ", "\u200b\ufeff\x1a")
_FENCE = re.compile(r"^\s*```\w*\s*$")
"""It comes along when an example is copied from the manual's source."""
_OPENING = re.compile(r"""=\s*(\[|\{|"{3}|'{3})""")
_CLOSING = re.compile(r"""\]|\}|"{3}|'{3}""")
_ASSIGNMENT = re.compile(
    r"""(?P<start>\s*+[\w .-]++\s*+=\s*+)
    (?: [\"“”„«]\s*+(?P<double>[^\"“”]*?)\s*[\"“”»] | ['‘]\s*+(?P<single>[^'‘’]*?)\s*['’] | (?P<bare>.*?) )
    (?P<remark>\s+\#.*|\s*)""",
    re.VERBOSE,
)


class Document(NamedTuple):
    tables: dict[str, Any]
    text: str
    """Valid TOML: what could be mended is, and what could not is blank."""
    ignored: dict[int, str]
    """The blanked lines, by number. Never quote one: it may hold a PIN or a password."""


class TypedNumber(float):
    """It keeps its figures, since 1.000 may have been meant as a thousand."""

    typed: str


def _typed_number(typed: str) -> TypedNumber:
    number = TypedNumber(typed)
    number.typed = typed
    return number


def parse_toml(typed: str) -> Document:
    lines = [_FENCE.sub("", line) + "\n" for line in typed.splitlines()]
    ignored = {} if _is_toml("".join(lines)) else _mend(lines)
    text = "".join(lines)
    return Document(tomllib.loads(text, parse_float=_typed_number), text, ignored)


def _mend(lines: list[str]) -> dict[int, str]:
    """Changes the lines into valid TOML, and returns those that it had to blank."""
    ignored, kept, start = dict[int, str](), list[str](), 0
    while start < len(lines):
        if len(kept) + len(ignored) > _MOST_STATEMENTS:
            raise Refused("it is not TOML. Is it the right file?")
        for first, end in _candidates(lines, start):
            statement = first + "".join(lines[start + 1 : end])
            says_nothing = first.lstrip()[:1] in ("", "#")
            # Only together with what came before does a key that is set twice show.
            if _is_toml(statement) and (says_nothing or _is_toml("".join(kept) + statement)):
                kept += [] if says_nothing else [statement]
                break
        else:
            ignored[start + 1], first, end = lines[start], "\n", start + 1
        lines[start], start = first, end
    return ignored


def _candidates(lines: list[str], start: int) -> Iterator[tuple[str, int]]:
    """What the statement that begins here may be: its first line, and the place where it ends."""
    for first in dict.fromkeys(_readings(lines[start].removesuffix("\n"))):
        yield first + "\n", start + 1
        if _OPENING.search(first):
            ends = (at + 1 for at in range(start + 1, len(lines)) if _CLOSING.search(lines[at]))
            yield from ((first + "\n", end) for end in islice(ends, _MOST_CLOSINGS))


def _readings(line: str) -> Iterator[str]:
    """The line as typed, then with plain spaces, then with its key as one word, then with its value in plain quotes."""
    yield line
    yield (line := line.translate(_SPACES))
    if len(line) > _LONGEST_MENDED or not (parts := _ASSIGNMENT.fullmatch(line)):
        return
    start, bare, remark = re.sub(r"(?<=\w) +(?=\w)", "_", parts["start"]), parts["bare"], parts["remark"]
    yield start + line[parts.end("start") :]
    if bare and bare.startswith(("[", "{")):
        # Between double quotes a single one is an apostrophe.
        quotes = r"[“„«]\s*|\s*[”»]" if re.search('[“”«"]', bare) else "[‘’]"
        yield start + re.sub(quotes, '"', bare) + remark
    elif (value := parts["double"] or parts["single"] or bare) and not re.search("[\"“”]|^['‘]", bare or ""):
        # Single quotes also keep the backslashes of a Windows path.
        yield start + (f"'''{value}'''" if "'" in value else f"'{value}'") + remark


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
