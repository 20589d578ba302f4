"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.failure import fail, warn
from croupier.locales import languages

if TYPE_CHECKING:
    from croupier.config.settings import Settings
    from croupier.game.rules.house import House


LanguageName = StrEnum("LanguageName", {language: language for language in languages()})  # type: ignore[misc]
ENGLISH = LanguageName("en")

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
HouseOption = Annotated[
    str, typer.Option("--house", metavar="NAME|FILE", help="standard, france, punto-banco, or a TOML file.")
]
LanguageOption = Annotated[LanguageName, typer.Option("--language", help="The language of calls and remedies.")]
DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="Where the record is kept. [default: your data folder]")
]
SettingsOption = Annotated[
    Path | None, typer.Option("--settings", metavar="FILE", help="[default: settings.toml beside the record]")
]


def checked(options: dict[str, Any]) -> dict[str, Any]:
    """The options, with each camera and address among them held to the rules of the settings file."""
    from croupier.config.settings import check_host, check_source
    from croupier.game.text import Refused

    for key, check in (("sabot", check_source), ("overhead", check_source), ("host", check_host)):
        try:
            options = options | ({} if options.get(key) is None else {key: check(options[key])})
        except Refused as refusal:
            fail(f"--{key}: {refusal}")
    return options


def load_house(name: str) -> "House":
    from croupier.game.house import HOUSES
    from croupier.game.text import Refused

    if name in HOUSES:  # Reading a file needs pydantic, which is slow to load.
        return HOUSES[name]
    from croupier.config.house import read_house

    try:
        return read_house(name)
    except Refused as refusal:
        fail(f"--house {refusal}")


def table_data(given: Path | None) -> Path:
    from platformdirs import user_data_path

    return given or user_data_path("croupier", appauthor=False) / "table"


def school_data(given: Path | None) -> Path:
    return given or table_data(None).with_name("school")


def table_settings(data: Path | None, given: Path | None = None) -> "Settings":
    """The settings of the table that keeps its record there. What is wrong with them is in their `problems`."""
    from croupier.config.files import FILE_NAME
    from croupier.config.loading import load_settings

    settings = load_settings(given or table_data(data) / FILE_NAME)
    missing = given and not settings.problems and not given.exists()
    return settings.with_problem("there is no such file yet. Check --settings") if missing else settings


def camera_settings(data: Path | None, given: Path | None = None) -> "Settings":
    """For a command that takes only the cameras' controls from them. It warns of what is wrong with the file."""
    settings = table_settings(data, given)
    for problem in settings.problems:
        warn(problem)
    return settings
