"""The languages: one gettext catalogue each, beside this file, read as it is with nothing to compile.

Messages are written in English. One that needs two translations starts with a context, as in "ruling|Burn". Babel
takes a twentieth of a second to import, so it is imported only when another language is asked for.
"""

from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from babel import Locale
    from babel.messages import Catalog

FOLDER = Path(__file__).parent
ENGLISH = "en"


class Signs(NamedTuple):
    thousands: str
    decimal: str

    @property
    def between_cells(self) -> str:
        """A spreadsheet that writes decimal commas splits a CSV file on semicolons."""
        return ";" if self.decimal == "," else ","


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def translate(message: str, language: str) -> str:
    """English for a message that the catalogue lacks."""
    return messages(language).get(message) or message.rpartition("|")[2]


@cache
def messages(language: str) -> dict[str, str]:
    return {} if language == ENGLISH or language not in languages() else _translations(catalogue(language))


@cache
def game_messages(game: str, language: str) -> dict[str, str]:
    """The few messages that a game words otherwise in this language, from the folder that has the game's name."""
    is_there = (FOLDER / game / f"{language}.po").exists()
    return _translations(catalogue(language, FOLDER / game)) if is_there else {}


def translate_in(game: str, message: str, language: str) -> str:
    return game_messages(game, language).get(message) or translate(message, language)


def _translations(whole: "Catalog") -> dict[str, str]:
    done = (it for it in whole if it.id and it.string and not it.fuzzy)
    return {f"{it.context}|{it.id}" if it.context else str(it.id): str(it.string) for it in done}


def catalogue(language: str, folder: Path = FOLDER) -> "Catalog":
    from babel.messages.pofile import read_po

    with (folder / f"{language}.po").open(encoding="utf-8-sig") as file:
        return read_po(file, abort_invalid=True)


def number(value: Decimal, language: str) -> str:
    """With as many decimals as the value has."""
    if language == ENGLISH:
        return f"{value:,f}"
    from babel.numbers import format_decimal

    decimals = len(f"{value:f}".partition(".")[2])
    return format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), _locale(language))


def signs(language: str) -> Signs:
    if language == ENGLISH:
        return Signs(",", ".")
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return Signs(get_group_symbol(_locale(language)), get_decimal_symbol(_locale(language)))


def own_name(language: str) -> str:
    """What the language is called by those who speak it."""
    name = _locale(language).display_name or language
    return name[0].upper() + name[1:]


@cache
def _locale(language: str) -> "Locale":
    from babel import Locale

    return Locale.parse(language, sep="-")
