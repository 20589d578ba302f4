"""The table's application: its routes, its pages, and one line for whatever goes wrong."""

from pathlib import Path
from typing import get_args

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from croupier import __version__
from croupier.config.settings import Settings
from croupier.game.text import Language, Refused, Text
from croupier.record.journal import JournalError
from croupier.table.setup import Setup
from croupier.table.station import Station
from croupier.voice.engines import engines
from croupier.voice.speaker import Speaker
from croupier.web.common.guard import Guard, names_for
from croupier.web.common.server import reachable_at
from croupier.web.table import access_routes, play_routes, review_routes, setup_routes
from croupier.web.table.access import Access
from croupier.web.table.desk import Denied, Desk, problems

STATIC = Path(__file__).parent / "static"
SCHOOL = Path(__file__).parent.parent / "school" / "static"
"""The drawn cards are the school's."""
PAGES = ("/", "/display", "/review", "/setup")


def addresses(settings: Settings, port: int) -> tuple[str, ...]:
    return tuple(f"http{'s' * bool(settings.certificate)}://{host}:{port}" for host in reachable_at(settings.host))


def table_app(station: Station, setup: Setup | None = None, addresses: tuple[str, ...] = ()) -> FastAPI:
    settings = setup.settings if setup else Settings()
    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(
        title="croupier",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        responses=problems(400, 401, 403, 413, 422),
    )
    speakers = {language: Speaker(engines(settings, language), language) for language in get_args(Language)}
    app.state.desk = Desk(station, settings, Access(settings, station.data), speakers, setup, addresses)
    app.add_middleware(Guard, is_ours=names_for(settings.host))
    for kind in (Denied, Refused, JournalError, RequestValidationError):
        app.add_exception_handler(kind, _one_line)
    for routes in (play_routes, access_routes, review_routes, setup_routes):
        app.include_router(routes.router, prefix="/api")
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/school", StaticFiles(directory=SCHOOL))
    for path in PAGES:
        app.add_api_route(path, _page, include_in_schema=False)
    return app


def _page() -> FileResponse:
    return FileResponse(STATIC / "page.html")


def _one_line(request: Request, error: Exception) -> JSONResponse:
    asked = request.query_params.get("language", request.app.state.desk.station.table.language)
    status, text = _explained(request, error)
    return JSONResponse({"detail": text.say("fr" if asked == "fr" else "en")}, status)


def _explained(request: Request, error: Exception) -> tuple[int, Text]:
    if isinstance(error, Denied):
        return error.status, error.text
    if isinstance(error, Refused):
        return 422, error.text
    if isinstance(error, RequestValidationError):
        # Unlike FastAPI's own reply, this does not echo what was sent.
        first = error.errors()[0]
        place = ".".join(part for part in first["loc"][:2] if isinstance(part, str))
        example = '. Send JSON such as {"entry": "P:4H"}' if request.url.path == "/api/entries" else ""
        return 422, Text(f"{place}: {first['msg']}{example}", f"{place} : valeur manquante ou hors limites")
    if request.method == "GET":
        return 507, Text(str(error), "le journal est illisible. Vérifiez son dossier")
    return 507, Text(f"not stored: {error}", "non enregistré : vérifiez le dossier du journal et sa place libre")
