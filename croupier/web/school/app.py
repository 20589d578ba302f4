"""The school's application: its routes and its page."""

from pathlib import Path

from fastapi import FastAPI

from croupier.config.settings import LOOPBACK
from croupier.school.errors import SchoolError
from croupier.school.spreadsheet import MAX_BYTES
from croupier.web.common.app import App, Denied, problems
from croupier.web.school import (
    audition_routes,
    camera_routes,
    class_routes,
    course_routes,
    drill_routes,
    exam_routes,
    incident_routes,
    roster_routes,
    skill_routes,
    table_routes,
)
from croupier.web.school.access import Classroom


def school_app(room: Classroom, host: str = LOOPBACK) -> FastAPI:
    app = App(
        "croupier school", host, problems(401, 404, 409, 422, 429, 507), refuses_in_all=True, most_bytes=MAX_BYTES
    )
    app.state.room = room
    app.refuse(SchoolError, lambda _, error: Denied(error.status, error.text))
    for routes in (
        audition_routes,
        drill_routes,
        exam_routes,
        class_routes,
        roster_routes,
        course_routes,
        skill_routes,
        camera_routes,
        table_routes,
        incident_routes,
    ):
        app.include_router(routes.router)
    app.include_router(class_routes.instructor)
    app.include_router(table_routes.instructor)
    app.add_pages(Path(__file__).parent / "static", "/school", ["/", "/instructor"])
    return app
