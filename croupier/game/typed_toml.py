"""TOML as people type it. A line is mended only where it can mean one thing."""

import re
import tomllib
import unicodedata
from typing import Any, NamedTuple

from croupier.game.text import Refused

SWITCHES = dict.fromkeys(("true", "yes", "oui"), True) | dict.fromkeys(("false", "no", "non"), False)
_MOST_MENDS = 200
_LONGEST_MENDED = 2000
_SPACES = str.maketrans("\u00a0\u202f\u2009\u3000", "    ", "\u200b\ufeff\x1a")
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
    ignored: list[int]
    """The numbers of the blanked lines."""
    typed: str


def word(typed: object) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(typed)).strip().lower())


def parse_toml(typed: str) -> Document:
    """Nothing of a line is ever quoted, since it may hold a PIN or a password."""
    # The fences come along when the example is copied from the manual's source.
    lines, ignored = [re.sub(r"^\s*```\w*\s*$", "", line) for line in typed.splitlines()], list[int]()
    for _ in range(_MOST_MENDS):
        try:
            text = "".join(line + "\n" for line in lines)
            return Document(tomllib.loads(text), text, sorted(ignored), typed)
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            at = _culprit(lines, int(place[1]) if place else len(lines))
        if (meant := _as_meant(lines[at])) == lines[at]:
            ignored.append(at + 1)
            meant = ""
        lines[at] = meant
    raise Refused("it is not TOML. Is it the right file?")


def _culprit(lines: list[str], noticed: int) -> int:
    """An unclosed bracket or quote is noticed only later, so the line at fault is the first that spoils the rest."""
    for at in range(min(noticed, len(lines)) - 1, max(-1, noticed - 50), -1):
        try:
            tomllib.loads("\n".join(lines[:at]))
        except (ValueError, RecursionError):
            continue
        return at
    return min(noticed, len(lines)) - 1


def _as_meant(line: str) -> str:
    """Mends odd spaces, a key in two words, curly or missing quotes, and a Windows path's backslashes."""
    if (plain := line.translate(_SPACES)) != line or len(line) > _LONGEST_MENDED:
        return plain
    if not (parts := _ASSIGNMENT.fullmatch(line)):
        return line
    start, bare, remark = parts["start"], parts["bare"], parts["remark"]
    if (joined := re.sub(r"(?<=\w) +(?=\w)", "_", start)) != start:
        return joined + line[len(start) :]
    if bare and bare.startswith(("[", "{")):
        # Between double quotes a single one is an apostrophe.
        quotes = r"[“„«]\s*|\s*[”»]" if re.search('[“”«"]', bare) else "[‘’]"
        return start + re.sub(quotes, '"', bare) + remark
    value = parts["double"] or parts["single"] or bare
    if not value or (bare and re.search("[\"“”]|^['‘]", bare)):
        return line
    return start + (f"'''{value}'''" if "'" in value else f"'{value}'") + remark
