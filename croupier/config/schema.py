"""What every setting is built from: the kinds of value, a table of them, and a mistake with its place.

A setting is one annotated field, in `settings.py`, `house.py` or `lights.py`. Its validator takes the value as a person
would type it, or raises `Refused` with the cause and the next step. pydantic adds the place.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, ValidationInfo, model_validator

from croupier.game.text import Refused, Text, nearest, quoted

FORMAT = 1
_LONGEST_TEXT = 2000


class Mistake(Refused):
    """A refusal that knows the keys which lead to the bad value."""

    def __init__(self, cause: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.place = place


@contextmanager
def first_mistake() -> Iterator[None]:
    """Turns pydantic's list of errors into one Mistake. Its own message would quote the value, which may be a PIN."""
    try:
        yield
    except ValidationError as errors:
        first = errors.errors()[0]
        cause = first.get("ctx", {}).get("error", first["msg"])
        raise Mistake(str(cause), (*map(str, first["loc"]), *getattr(cause, "place", ()))) from None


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


class Section(BaseModel):
    """A table in a file. Its keys may be typed in any case, with spaces or hyphens."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, value: object) -> object:
        return tidy_table(value, cls.model_fields)

    def given(self) -> dict[str, Any]:
        """The settings that the file named, without the defaults."""
        return {key: getattr(self, key) for key in self.model_fields_set}


def check_format(version: object) -> None:
    if str(version).strip() != str(FORMAT):
        raise Refused(f"it is not of format {FORMAT}, which this version reads. Upgrade croupier")


def short_text(value: object) -> str:
    if type(value) not in (str, int) or len(text := str(value).strip()) > _LONGEST_TEXT:
        raise Refused(Text("expected a short text in quotes"))
    if not text.isprintable():
        raise Refused(Text("it holds a control character. Put a Windows path in 'single quotes'"))
    return text


def one_of(*words: str, **also: object) -> BeforeValidator:
    """One of the words. Each of `also` is a further word, with what it stands for."""
    meanings = {word(each): each for each in words} | also
    takes = words or tuple(also)

    def read(value: object) -> object:
        if word(value) not in meanings:
            guess = nearest(str(value), takes)
            raise Refused(f"cannot be {quoted(value)}. Did you mean '{guess}'? It takes {', '.join(takes)}")
        return meanings[word(value)]

    return BeforeValidator(read)


def whole(least: int, most: int, unit: str = "") -> BeforeValidator:
    """A whole number, which may be typed with its unit."""

    def read(value: object) -> int:
        digits = re.fullmatch(rf"([0-9]{{1,9}})(?:[.,]0)?(?:{unit})?", "".join(str(value).split()), re.IGNORECASE)
        if not digits or not least <= int(digits[1]) <= most:
            raise Refused(f"expected a whole number from {least} to {most}, not {shown(value)}")
        return int(digits[1])

    return BeforeValidator(read)


def folder_of(info: ValidationInfo) -> Path:
    """Where the file being read lies."""
    return Path(info.context or "")


def _path(value: object, info: ValidationInfo) -> Path:
    try:
        return folder_of(info) / Path(short_text(value)).expanduser()
    except RuntimeError:
        raise Refused("there is no such home folder. Write the path in full") from None


Switch = Annotated[bool, one_of(true=True, false=False, yes=True, no=False, oui=True, non=False)]
FilePath = Annotated[Path | None, BeforeValidator(_path)]
"""Counted from the folder of the file that names it."""
