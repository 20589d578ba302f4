"""The school, assembled and served."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from croupier import __version__
from croupier.config.settings import LOOPBACK, new_pin
from croupier.game.house import STANDARD, House
from croupier.school.errors import BadInput, SchoolError
from croupier.school.practical import Practical, table_rules
from croupier.school.school import School
from croupier.school.store import Store
from croupier.table.station import CameraFactory, Options, OverheadFactory, open_station
from croupier.web.common.guard import Guard, names_for
from croupier.web.common.pins import Pins
from croupier.web.common.server import listen, reachable_at, serving
from croupier.web.school import class_routes, drill_routes, exam_routes
from croupier.web.school.access import INSTRUCTOR, Classroom

PAGES = Path(__file__).parent / "static"
SHARED = Path(__file__).parent.parent / "table" / "static"


class Refusal(BaseModel):
    detail: str
    fr: str


class OpenSchool(NamedTuple):
    room: Classroom
    url: str
    """For this machine's own browser."""
    pin: str


@contextmanager
def open_school(
    data: Path,
    port: int,
    *,
    host: str = LOOPBACK,
    house: House = STANDARD,
    pin: str | None = None,
    sabot: CameraFactory | None = None,
    overhead: OverheadFactory | None = None,
    warn: Callable[[str], object] = lambda line: None,
) -> Iterator[OpenSchool]:
    """Raises StoreError, JournalError or CannotListen, each with one clear line."""
    with ExitStack() as stack:
        listener = stack.enter_context(listen(port, host))
        bound, port = listener.getsockname()[:2]
        store = stack.enter_context(closing(Store(data)))
        school, pin = School(store, house), pin or store.setting("pin", new_pin())
        options = Options(
            data / "table", open_play=True, house=table_rules(house), sabot=sabot, overhead=overhead, warn=warn
        )
        station = stack.enter_context(open_station(options)) if sabot or overhead else None
        invitations = tuple(f"http://{address}:{port}/?class={school.code}" for address in reachable_at(bound))
        room = Classroom(school, Practical(school, station), Pins({INSTRUCTOR: pin}), invitations)
        yield OpenSchool(room, stack.enter_context(serving(school_app(room, host), listener)), pin)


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
