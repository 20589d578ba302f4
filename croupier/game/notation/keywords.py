"""Keys, keywords and tables as people type them, in a house file, a log's `set:` or the settings."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping

from croupier.game.text import Refused, nearest, quoted

FORMAT = 1

ValueReader = Callable[[object], object]
"""It takes a value as a person would type it, or raises `Refused` with the cause and the next step."""


class Mistake(Refused):
    """A refusal that knows the keys which lead to the bad value."""

    def __init__(self, cause: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.place = place


def word(typed: object) -> str:
    """A key or a keyword, whatever its case, spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(typed)).strip().lower())


def hint(typed: str, valid: Collection[str]) -> str:
    names = {name.lower(): str(name) for name in valid}
    return f"did you mean {names[nearest(typed, names)]!r}?"


def as_table(value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise Refused(f"expected a table, not {shown(value)}; put its keys under a line with its name in [brackets]")
    return value


def shown(value: object) -> str:
    return str(value) if isinstance(value, int | float) else quoted(value)


def tidy_table(value: object, valid: Collection[str] = ()) -> dict[str, object]:
    """The table with its keys spelt our way. Where `valid` keys are given, any other is refused."""
    table: dict[str, object] = {}
    for typed, item in as_table(value).items():
        key = word(typed).replace("color", "colour")
        if valid and key not in valid:
            raise Refused(f"unknown key {quoted(typed)}; {hint(key, valid)}")
        if key in table:
            raise Refused(f"{quoted(key)} is set twice; remove one")
        table[key] = item
    return table


def check_format(version: object) -> None:
    if str(version).strip() != str(FORMAT):
        raise Refused(f"it is not of format {FORMAT}, which this version reads. Upgrade croupier")


def keyword(*words: str, **also: object) -> ValueReader:
    """Reads one of the words. Each of `also` is a further word, with what it stands for."""
    meanings = {word(each): each for each in words} | also
    takes = words or tuple(also)

    def read(value: object) -> object:
        if word(value) not in meanings:
            guess = nearest(str(value), takes)
            raise Refused(f"cannot be {quoted(value)}. Did you mean '{guess}'? It takes {', '.join(takes)}")
        return meanings[word(value)]

    return read


switch = keyword(true=True, false=False, yes=True, no=False, oui=True, non=False)
