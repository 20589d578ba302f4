"""What every setting is built from: the kinds of value, a table of them, and a mistake with its place.

A setting is one annotated field, in `settings.py` or `lights.py`. Its validator takes the value as a person
would type it, or raises `Refused` with the cause and the next step. pydantic adds the place.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, ValidationInfo, model_validator

from croupier.game.notation.keywords import Mistake, keyword, shown, switch, tidy_table
from croupier.game.text import Refused, Text

_LONGEST_TEXT = 2000


@contextmanager
def first_mistake() -> Iterator[None]:
    """Turns pydantic's list of errors into one Mistake. Its own message would quote the value, which may be a PIN."""
    try:
        yield
    except ValidationError as errors:
        first = errors.errors()[0]
        cause = first.get("ctx", {}).get("error", first["msg"])
        raise Mistake(str(cause), (*map(str, first["loc"]), *getattr(cause, "place", ()))) from None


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


def short_text(value: object) -> str:
    if type(value) not in (str, int) or len(text := str(value).strip()) > _LONGEST_TEXT:
        raise Refused(Text("expected a short text in quotes"))
    if not text.isprintable():
        raise Refused(Text("it holds a control character. Put a Windows path in 'single quotes'"))
    return text


def one_of(*words: str, **also: object) -> BeforeValidator:
    return BeforeValidator(keyword(*words, **also))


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


Switch = Annotated[bool, BeforeValidator(switch)]
FilePath = Annotated[Path | None, BeforeValidator(_path)]
"""Counted from the folder of the file that names it."""
