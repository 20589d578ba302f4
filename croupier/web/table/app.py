"""The table's application: its routes and its pages."""

from pathlib import Path

from fastapi import FastAPI, Request

from croupier.config.settings import Settings
from croupier.events.store import StreamError
from croupier.game.text import Language, Text, detailed
from croupier.record.journal import JournalError
from croupier.table.setup import Setup
from croupier.table.station import Station
from croupier.table.teaching import Teaching
from croupier.voice.speaker import Speaker
from croupier.web.common.app import App, Denied, problems
from croupier.web.common.guard import Shared
from croupier.web.common.server import reachable_at
from croupier.web.table import (
    access_routes,
    closing_routes,
    event_routes,
    guide_routes,
    learn_routes,
    play_routes,
    review_routes,
    setup_routes,
    token_routes,
)
from croupier.web.table.access import READ_ONLY, Access
from croupier.web.table.desk import Desk

PAGES = ("/", "/display", "/review", "/closing", "/setup", "/connections")


def addresses(settings: Settings, port: int) -> tuple[str, ...]:
    return tuple(f"http{'s' * bool(settings.certificate)}://{host}:{port}" for host in reachable_at(settings.host))


def table_app(
    station: Station,
    speakers: dict[Language, Speaker],
    feed: event_routes.Feed,
    setup: Setup | None = None,
    addresses: tuple[str, ...] = (),
) -> FastAPI:
    settings = setup.settings if setup else Settings()
    refusals, examples = problems(400, 401, 403, 413, 422), {"/api/entries": '{"entry": "P:4H"}'}
    shared = Shared(READ_ONLY, settings.origins)
    app = App("croupier", settings.host, refusals, language=station.table.language, examples=examples, shared=shared)
    app.state.feed, app.state.opening = feed, 0
    app.game = lambda: station.table.game.house.game
    app.state.desk = Desk(station, settings, Access(settings, station.data), speakers, setup, addresses)
    app.state.teaching = setup and Teaching(station, setup)
    app.refuse(JournalError, _journal_failed)
    app.refuse(StreamError, _stream_failed)
    for outward in (event_routes, token_routes):
        app.include_router(outward.router, prefix="/api")
    for routes in (play_routes, access_routes, review_routes, closing_routes, setup_routes, learn_routes, guide_routes):
        app.include_router(routes.router, prefix="/api")
    app.add_pages(Path(__file__).parent / "static", "/static", PAGES)
    return app


def _stream_failed(request: Request, error: StreamError) -> Denied:
    return Denied(507, Text("the table cannot reach the pit: its disk is full or has failed. Fetch the supervisor"))


def _journal_failed(request: Request, error: JournalError) -> Denied:
    if request.method == "GET":
        return Denied(507, detailed(str(error), Text("the journal cannot be read. Check its folder")))
    return Denied(
        507, detailed(f"not stored: {error}", Text("not stored: check the journal's folder and its free space"))
    )
