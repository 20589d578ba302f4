"""The lobby's application. It is served to this machine alone, and shows only what the terminal shows too."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from croupier.config.files import FILE_NAME
from croupier.config.settings import EVERYWHERE, LOOPBACK
from croupier.game.text import Language
from croupier.lobby.program import Program, State
from croupier.lobby.shortcut import add_shortcut
from croupier.web.common.app import App, Spoken, problems

Name = Literal["demo", "table", "school", "pit"]


class Start(BaseModel):
    network: bool = False
    """For a school or a pit, whether other devices may come in. A table has that in its own set-up."""


class Standing(BaseModel):
    state: State
    url: str | None
    pin: str | None
    problem: str | None
    """The last line of one that has failed."""


def arguments(name: Name, network: bool, language: Language, is_new: bool) -> list[str]:
    """The demo takes any free port, since its usual one is the table's. A new table starts in the page's language."""
    host = ["--host", EVERYWHERE if network else LOOPBACK]
    return {
        "demo": ["demo", "--port", "0", "--no-browser", "--language", language],
        "table": ["table", *["--language", language] * is_new],
        "school": ["school", *host],
        "pit": ["pit", *host, "--language", language],
    }[name]


def lobby_app(programs: Mapping[Name, Program], table_data: Path) -> App:
    app = App("croupier", LOOPBACK, problems(403, 413, 422))

    def is_new() -> bool:
        return not (table_data / FILE_NAME).exists()

    @app.get("/api/programs")
    def standings() -> dict[Name, Standing]:
        """A table that has never been set up opens on its guide."""
        first_page = {"table": "/setup" if is_new() else ""}
        return {
            name: Standing(
                state=it.state,
                url=it.url and it.url + first_page.get(name, ""),
                pin=it.pin,
                problem=it.last_line if it.state == "failed" else None,
            )
            for name, it in programs.items()
        }

    @app.put("/api/programs/{name}", status_code=204)
    def start(name: Name, given: Start, language: Spoken) -> None:
        programs[name].start(arguments(name, given.network, language, is_new()))

    @app.delete("/api/programs/{name}", status_code=204)
    def stop(name: Name) -> None:
        programs[name].stop()

    @app.put("/api/shortcut")
    def shortcut() -> str:
        return str(add_shortcut())

    app.add_pages(Path(__file__).parent / "static", "/lobby", ["/"])
    return app
