"""The pit's application: its routes and its page."""

from pathlib import Path

from fastapi import FastAPI

from croupier.game.text import Language, Text, detailed
from croupier.pit.store import PitError
from croupier.web.common.app import App, Denied, problems
from croupier.web.pit import floor_routes, report_routes, staff_routes
from croupier.web.pit.access import Podium


def pit_app(podium: Podium, host: str, language: Language) -> FastAPI:
    app = App("croupier pit", host, problems(400, 401, 403, 413, 422, 507), language=language)
    app.state.podium = podium
    app.refuse(PitError, lambda _, error: Denied(507, detailed(str(error), Text("The pit cannot write to its disk."))))
    for routes in (floor_routes, report_routes, staff_routes):
        app.include_router(routes.router, prefix="/api")
    app.add_pages(Path(__file__).parent / "static", "/static", ["/"])
    return app
