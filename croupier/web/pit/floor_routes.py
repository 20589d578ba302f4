"""The tiles and the alerts, and what a supervisor does about one."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, StringConstraints

from croupier.config.outside import origin_of
from croupier.config.wordings import house_words
from croupier.events.code import read_code
from croupier.game.house import HOUSES
from croupier.game.rules.house import STANDARD
from croupier.game.text import Language, Refused, Text, detailed
from croupier.pit.alerts import Alert, AlertKind
from croupier.pit.floor import TileSource
from croupier.pit.presence import TROUBLES
from croupier.pit.standing import Standing
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.common.guard import address_of, is_loopback
from croupier.web.pit.access import MANAGERS, WATCHERS, At, Podium, SignedIn

router = APIRouter(prefix="/pit")

_HELD_S = 0.7
"""How long a page's request waits for an alert. It is also how often the tiles are drawn."""
_LOOK_S = 0.025

Table = Annotated[str, Path(max_length=300)]
Number = Annotated[int, Path(ge=1, lt=2**53)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)]


class Named(BaseModel):
    id: str
    name: str


class Tile(Standing):
    """A lost table keeps what was last heard of it."""

    id: str
    name: str
    state: Literal["live", "lost"]
    trouble: str | None
    url: str | None
    """None for a table that is known through the broker alone."""
    is_given: bool
    """It is named in the pit's command."""


class AlertView(BaseModel):
    id: int
    kind: AlertKind
    table: Named
    coup: int | None
    text: str
    time: str
    taken_by: str | None
    settled: bool


class Overview(BaseModel):
    tables: list[Tile]
    alerts: list[AlertView]
    problems: list[str]
    """With the pit itself."""
    revision: int


class DecisionBody(BaseModel):
    entry: Annotated[str, Field(max_length=200, examples=["rule:void@12"])]
    reason: Annotated[str, Field(max_length=500)] = ""
    id: Annotated[str, Field(min_length=1, max_length=150)]
    """Makes a retry count once."""


class NewTable(BaseModel):
    code: Annotated[str, Field(max_length=100)]
    name: Label = ""
    address: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)] = ""


class Renaming(BaseModel):
    name: Label


class Address(BaseModel):
    url: str


@router.get("", dependencies=WATCHERS, response_model=Overview)
async def overview(
    podium: At,
    language: Spoken,
    seen: Annotated[int | None, Query(description="The last `revision`. The reply waits a moment for another.")] = None,
) -> Response:
    until = time.monotonic() + _HELD_S
    while seen == podium.floor.revision and time.monotonic() < until:
        await asyncio.sleep(_LOOK_S)
    return Response(await run_in_threadpool(_overview, podium, language), media_type="application/json")


def _overview(podium: Podium, language: Language) -> str:
    floor, revision = podium.floor, podium.floor.revision
    troubles = [detailed(floor.problem, Text("The pit cannot write to its disk."))] if floor.problem else []
    troubles += [TROUBLES["no_broker"]] if podium.listening and podium.listening.is_down else []
    return Overview(
        tables=[_tile(place, floor.given, language) for place in floor.places()],
        alerts=[_alert(podium, alert, language) for alert in floor.open_alerts()],
        problems=[trouble.say(language) for trouble in troubles],
        revision=revision,
    ).model_dump_json()


def _tile(place: TileSource, given: tuple[str, ...], language: Language) -> Tile:
    followed, link, trouble = place
    return Tile(
        **vars(followed.standing),
        id=followed.id,
        name=followed.name.say(language),
        state="lost" if trouble else "live",
        trouble=trouble and TROUBLES[trouble].say(language),
        url=link.url if link else None,
        is_given=bool(link and link.url in given),
    )


def _alert(podium: Podium, alert: Alert, language: Language) -> AlertView:
    table = podium.floor.known(alert.stream)
    text = alert.words.reworded(house_words(HOUSES.get(table.standing.game or "", STANDARD))).say(language)
    return AlertView(**alert._asdict(), table=Named(id=table.id, name=table.name.say(language)), text=text)


@router.post("/alerts/{id}/take", status_code=204, responses=problems(409))
def take(podium: At, id: Number, who: SignedIn, language: Spoken) -> None:
    """Stops its sound. A croupier who called is told who is coming, if his table can be reached."""
    alert = podium.floor.take_alert(id, who.name)
    if alert and alert.taken_by != who.name:
        raise Denied(409, Text("{name} has taken it already", name=alert.taken_by))
    if alert and alert.kind == "call" and not alert.settled:
        with suppress(Refused):
            podium.remote.say_coming(alert.stream, who.name, language)


@router.get("/tables/{table}/events", dependencies=WATCHERS)
def events(podium: At, table: Table) -> list[dict[str, Any]]:
    """The last thousand that the pit has taken, each without its `view`."""
    return podium.floor.events(table)


@router.get("/tables/{table}/coups/{coup}")
def review(podium: At, table: Table, coup: Number, who: SignedIn, language: Spoken) -> dict[str, Any]:
    """As the table's own `/api/review/coups/N` gives it."""
    return podium.remote.review(table, coup, language)


@router.post("/tables/{table}/coups/{coup}/visit")
def visit(podium: At, table: Table, coup: Number, who: SignedIn, language: Spoken, request: Request) -> Address:
    url = podium.remote.visit(table, coup, language)
    if is_loopback(urlsplit(url).hostname or "") and not is_loopback(address_of(request)):
        raise Refused(
            Text("only the pit's own machine reaches this table. Give the table a host, and add it by a code")
        )
    return Address(url=url)


@router.post("/tables/{table}/decisions", status_code=204)
def decide(podium: At, table: Table, given: DecisionBody, who: SignedIn, language: Spoken) -> None:
    """Answers once the table has stored it, under the name of whoever is signed in."""
    podium.remote.decide(table, given.entry, who.name, given.reason, given.id, language)


@router.post("/tables", dependencies=MANAGERS)
def add_table(podium: At, given: NewTable, language: Spoken) -> Named:
    code = read_code(given.code)
    address = given.address if "://" in given.address else f"http{'s' * code.has_tls}://{given.address}"
    stream = podium.remote.pair(code, origin_of(address) if given.address else None, language)
    if given.name:
        podium.floor.rename(stream, given.name)
    return Named(id=stream, name=podium.floor.known(stream).name.say(language))


@router.put("/tables/{table}", dependencies=MANAGERS, status_code=204)
def rename_table(podium: At, table: Table, given: Renaming) -> None:
    podium.floor.rename(table, given.name)


@router.delete("/tables/{table}", dependencies=MANAGERS, status_code=204)
def remove_table(podium: At, table: Table) -> None:
    podium.floor.remove(table)
