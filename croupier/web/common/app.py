"""What the table, the school and the pit all start from: the guard, the pages, their words, and refusals."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from babel import negotiate_locale
from fastapi import Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from croupier import __version__, locales
from croupier.config.wordings import TITLES
from croupier.game.rules.house import STANDARD
from croupier.game.rules.order import GameName
from croupier.game.text import Language, Refused, Text, detailed
from croupier.web.common.guard import MAX_BODY, Guard, Shared, names_for

Error = TypeVar("Error", bound=Exception)


class Problem(BaseModel, extra="allow"):
    detail: str


class Denied(Exception):
    """A request that is not met, with one line for the person who made it."""

    def __init__(self, status: int, text: Text) -> None:
        super().__init__(text.en)
        self.status, self.text = status, text


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem} for status in statuses}


async def _language(
    connection: HTTPConnection,
    language: Annotated[Language | None, Query(pattern=f"^({'|'.join(locales.languages())})$")] = None,
) -> Language:
    usual: Language = connection.app.state.language
    return language or usual


Spoken = Annotated[Language, Depends(_language)]
"""The language that the request asks for, or else the application's own."""


class App(FastAPI):
    """A refusal is `{"detail": line}` in the asker's language. `refuses_in_all` adds a key for each catalogue.

    `examples` gives, by a route's path, a body to suggest to whoever sends it a malformed one.
    """

    def __init__(
        self,
        title: str,
        host: str,
        responses: dict[int | str, dict[str, Any]],
        *,
        language: Language = locales.ENGLISH,
        refuses_in_all: bool = False,
        examples: Mapping[str, str] | None = None,
        most_bytes: int = MAX_BODY,
        shared: Shared | None = None,
    ) -> None:
        # FastAPI's own documentation pages load from a CDN.
        super().__init__(title=title, version=__version__, docs_url=None, redoc_url=None, responses=responses)
        self.state.language = language
        self.game: Callable[[], GameName] = lambda: STANDARD.game
        """Gives the game whose name and words the pages use."""
        self._also_in, self._examples = locales.languages()[1:] if refuses_in_all else (), examples or {}
        self.add_middleware(Guard, is_ours=names_for(host), most_bytes=most_bytes, shared=shared)
        self.refuse(Denied, lambda _, error: error)
        self.refuse(Refused, lambda _, error: Denied(422, error.text))
        self.refuse(RequestValidationError, self._malformed)
        self.mount("/common", StaticFiles(directory=Path(__file__).parent / "static"))
        self.add_api_route("/words", self._words, include_in_schema=False)

    def add_pages(self, folder: Path, at: str, paths: Iterable[str]) -> None:
        """Serves the folder under `at`, and its page.html at each of the paths."""
        self.mount(at, StaticFiles(directory=folder))
        for path in paths:
            self.add_api_route(path, lambda: FileResponse(folder / "page.html"), include_in_schema=False)

    def refuse(self, kind: type[Error], explain: Callable[[Request, Error], Denied]) -> None:
        """Answers every error of this kind with the status and the line that `explain` gives."""

        def reply(request: Request, error: Any) -> JSONResponse:
            denied, language = explain(request, error), self._nearest(request.query_params.get("language", ""))
            others = {other: denied.text.say(other) for other in self._also_in}
            return JSONResponse({"detail": denied.text.say(language), **others}, denied.status)

        self.add_exception_handler(kind, reply)

    def _malformed(self, request: Request, error: RequestValidationError) -> Denied:
        """Unlike FastAPI's own reply, this does not echo what was sent."""
        first = error.errors()[0]
        place = ".".join(part for part in first["loc"][:2] if isinstance(part, str))
        example = self._examples.get(request.url.path)
        line = f"{place}: {first['msg']}" + (f". Send JSON such as {example}" if example else "")
        return Denied(422, detailed(line, Text("{place}: the value is missing or out of bounds", place=place)))

    def _nearest(self, wanted: str) -> Language:
        """French for a browser that asks for fr-CA."""
        known = {language.lower(): language for language in locales.languages()}
        usual: Language = self.state.language
        return known.get((negotiate_locale([wanted], known, sep="-") or "").lower(), usual)

    def _words(self, language: str = "", game: GameName | None = None) -> dict[str, object]:
        """All that a page needs to speak: its language, the others by their own names, and the catalogue."""
        language = self._nearest(language)
        names = {each: locales.own_name(each) for each in locales.languages()}
        messages = locales.messages(language) | locales.game_messages(game := game or self.game(), language)
        return {"language": language, "title": TITLES[game], "names": names, "messages": messages}
