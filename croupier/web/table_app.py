"""The table's routes. Every reply and every pushed message is made from the public view."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, FastAPI, HTTPException, Request, WebSocket, WebSocketDisconnect
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field, StrictInt

from croupier import __version__
from croupier.game.text import Language, Refused
from croupier.table.journal import JournalError
from croupier.table.station import Options, Station, open_station
from croupier.table.view import PublicView
from croupier.web.guard import Guard
from croupier.web.server import listen, serving

STATIC = Path(__file__).parent / "static"


class EntryRequest(BaseModel):
    entry: Annotated[str, Field(max_length=2000, examples=["P:4H"])]
    id: Annotated[str, Field(min_length=1, max_length=200)] | StrictInt | None = None
    """Makes a retry count once."""
    by: Annotated[str, Field(max_length=100)] = ""
    reason: Annotated[str, Field(max_length=500)] = ""


class EntryReply(BaseModel):
    repeated: bool
    table: PublicView


class Problem(BaseModel):
    detail: str


class LiveTable(NamedTuple):
    station: Station
    url: str


@contextmanager
def live_table(options: Options, port: int) -> Iterator[LiveTable]:
    """The whole table, served on loopback. Raises JournalError or CannotListen, each with one clear line."""
    with listen(port) as listener, open_station(options) as station, serving(table_app(station), listener) as url:
        yield LiveTable(station, url)


def table_app(station: Station) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(title="croupier", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard)
    app.add_exception_handler(RequestValidationError, _malformed)
    app.include_router(_routes(station), prefix="/api")
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/", include_in_schema=False)
    def console() -> FileResponse:
        return FileResponse(STATIC / "console.html")

    return app


def _routes(station: Station) -> APIRouter:
    router, table = APIRouter(), station.table
    problem: dict[str, Any] = {"model": Problem}

    @router.post("/entries", responses=dict.fromkeys((400, 413, 422, 507), problem))
    def enter(request: EntryRequest, language: Language | None = None) -> EntryReply:
        """Answers once the entry is on the disk. A misdeal is an accepted entry."""
        id = None if request.id is None else f"api:{request.id}"
        try:
            stored = table.submit(request.entry, "api", id=id, by=request.by, reason=request.reason)
        except Refused as refusal:
            raise HTTPException(422, str(refusal)) from None
        except JournalError as error:
            raise HTTPException(507, f"not stored: {error}") from None
        return EntryReply(repeated=not stored, table=table.view(language))

    @router.get("/table")
    async def view(language: Language | None = None) -> PublicView:
        """What the table may know now."""
        return table.view(language)

    @router.get("/health")
    def health() -> dict[str, Any]:
        return station.health()

    @router.get("/lamps")
    def lamps() -> dict[str, Any]:
        """What the virtual board shows, decoded from the bytes that it was sent."""
        return station.lights.view()

    @router.get("/pictures/sabot", response_class=Response, responses=dict.fromkeys((403, 404), problem))
    def picture() -> Response:
        if not table.view().open:
            raise HTTPException(403, "the sabot's picture shows face-down cards, so discreet play has none")
        if "sabot" not in station.cameras or not (jpeg := station.cameras["sabot"].picture()):
            raise HTTPException(404, "there is no live picture. See /api/health")
        return Response(jpeg, media_type="image/jpeg")

    @router.websocket("/live")
    async def live(socket: WebSocket, language: Language | None = None) -> None:
        await _push(socket, station, language)

    return router


async def _push(socket: WebSocket, station: Station, language: Language | None) -> None:
    """The table only raises a flag. A browser that stalls holds up nothing but this task, and then gets the latest."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def raise_flag(_: PublicView) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(changed.set)

    async def send() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while await changed.wait():
                changed.clear()
                view = station.table.view(language).model_dump(mode="json")
                await socket.send_json({"table": view, "lamps": station.lights.view()})

    await socket.accept()
    stop_listening = station.table.listen(raise_flag)
    sender = asyncio.create_task(send())
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sender.cancel()
        stop_listening()


def _malformed(request: Request, error: Exception) -> JSONResponse:
    """One line, which unlike FastAPI's own does not echo what was sent."""
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    place = ".".join(part for part in first["loc"][:2] if isinstance(part, str))
    example = '. Send JSON such as {"entry": "P:4H"}' if request.url.path == "/api/entries" else ""
    return JSONResponse({"detail": f"{place}: {first['msg']}{example}"}, 422)
