"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail
from croupier.cli.files import read_text

if TYPE_CHECKING:
    from croupier.game.house import House


class LanguageName(StrEnum):
    en = "en"
    fr = "fr"


JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
HouseOption = Annotated[
    str, typer.Option("--house", metavar="NAME|FILE", help="standard, france, punto-banco, or a TOML file.")
]
LanguageOption = Annotated[LanguageName, typer.Option("--language", help="The language of calls and remedies.")]
DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="Where the record is kept. [default: your data folder]")
]


def load_house(name: str) -> "House":
    from croupier.game.house import HOUSES
    from croupier.game.house_file import parse_house
    from croupier.game.text import Refused, nearest

    if name.lower() in HOUSES:
        return HOUSES[name.lower()]
    if name.replace("-", "").replace("_", "").isalnum() and len(name) < 100 and not Path(name).exists():
        fail(f"--house {name}: no such house or file. Did you mean '{nearest(name, HOUSES)}'?")
    try:
        return parse_house(read_text(name), Path(name).stem)
    except Refused as refusal:
        fail(f"{name}: {refusal}")


def table_data(given: Path | None) -> Path:
    from platformdirs import user_data_path

    return given or user_data_path("croupier", appauthor=False) / "table"
