"""The school, assembled and served."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from croupier import __version__
from croupier.config.settings import LOOPBACK
from croupier.school.errors import BadInput, SchoolError
from croupier.web.common.guard import Guard, names_for
from croupier.web.school import class_routes, drill_routes, exam_routes
from croupier.web.school.access import Classroom

PAGES = Path(__file__).parent / "static"
SHARED = Path(__file__).parent.parent / "table" / "static"


class Refusal(BaseModel):
    detail: str
    fr: str


def school_app(room: Classroom, host: str = LOOPBACK) -> FastAPI:
    app = FastAPI(
        title="croupier school",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        responses={status: {"model": Refusal} for status in (401, 404, 409, 422, 429, 507)},
    )
    app.state.room = room
    app.add_middleware(Guard, is_ours=names_for(host))
    app.add_exception_handler(SchoolError, _refused)
    app.add_exception_handler(RequestValidationError, _refused)
    for router in (drill_routes.router, exam_routes.router, class_routes.router, class_routes.instructor):
        app.include_router(router)
    app.mount("/school", StaticFiles(directory=PAGES))
    app.mount("/static", StaticFiles(directory=SHARED))

    @app.get("/", include_in_schema=False)
    @app.get("/instructor", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(PAGES / "page.html")

    return app


def _refused(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = ".".join(part for part in first["loc"][:3] if isinstance(part, str))
        error = BadInput(f"{field}: {first['msg']}.", f"{field} : valeur manquante ou hors limites.")
    assert isinstance(error, SchoolError)
    return JSONResponse({"detail": error.text.en, "fr": error.text.fr}, error.status)
