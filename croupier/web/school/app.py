"""The school's application: its routes and its page."""

from pathlib import Path

from fastapi import FastAPI

from croupier.config.settings import LOOPBACK
from croupier.school.errors import SchoolError
from croupier.web.common.app import App, Denied, problems
from croupier.web.school import class_routes, drill_routes, exam_routes
from croupier.web.school.access import Classroom


def school_app(room: Classroom, host: str = LOOPBACK) -> FastAPI:
    app = App("croupier school", host, problems(401, 404, 409, 422, 429, 507), refuses_in_all=True)
    app.state.room = room
    app.refuse(SchoolError, lambda _, error: Denied(error.status, error.text))
    for router in (drill_routes.router, exam_routes.router, class_routes.router, class_routes.instructor):
        app.include_router(router)
    app.add_pages(Path(__file__).parent / "static", "/school", ["/", "/instructor"])
    return app
