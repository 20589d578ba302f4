"""Tokens for other programs, the code that pairs a pit, and the way in to review for that pit's supervisors."""

import socket
from ipaddress import IPv4Address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Path, Query, Request
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field, StringConstraints

from croupier.config.settings import LOOPBACK
from croupier.events.code import Code
from croupier.events.tokens import CODE_LASTS_S, Token
from croupier.web.common.app import problems
from croupier.web.table.access_routes import set_cookie
from croupier.web.table.desk import At, only
from croupier.web.table.event_routes import Fed

router = APIRouter()


class Named(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


class Pairing(Named):
    secret: Annotated[int, Field(ge=0, lt=2**53)]


class Secret(BaseModel):
    id: str
    """It is shown this once."""


class Paired(Secret):
    stream: str
    last: int


class Offer(Secret):
    minutes: int
    is_local: bool
    """Only a pit on this machine can reach the table."""


class Connections(BaseModel):
    tokens: list[Token]
    origins: list[str]
    broker: str | None
    broker_is_up: bool
    problem: str | None


@router.get("/tokens", dependencies=only("supervisor"))
async def connections(desk: At, feed: Fed) -> Connections:
    tokens, link = desk.access.tokens, feed.publisher
    return Connections(
        tokens=list(tokens.all.values()),
        origins=list(desk.settings.origins),
        broker=str(link.broker) if link else None,
        broker_is_up=bool(link and link.is_up),
        problem=tokens.problem,
    )


@router.post("/tokens", dependencies=only("supervisor"))
def make_token(desk: At, given: Named) -> Secret:
    """A token that reads the events and the public view, and nothing else."""
    return Secret(id=desk.access.tokens.make(given.name))


@router.delete("/tokens/{id}", dependencies=only("supervisor"), status_code=204)
def revoke_token(desk: At, id: Annotated[str, Path(max_length=64)]) -> None:
    desk.access.tokens.revoke(id)


@router.post("/pairing/code", dependencies=only("supervisor"))
def offer_a_code(desk: At, request: Request) -> Offer:
    host = socket.gethostbyname(urlsplit(desk.addresses[0]).hostname or "") if desk.addresses else LOOPBACK
    port = request.scope["server"][1]
    code = Code(IPv4Address(host), port, request.url.scheme == "https", desk.access.tokens.offer())
    return Offer(id=str(code), minutes=CODE_LASTS_S // 60, is_local=not desk.addresses)


@router.post("/pairing", responses=problems(507))
def pair(desk: At, feed: Fed, given: Pairing) -> Paired:
    """Exchanges the secret of a code for a pit's token."""
    store = feed.stream.store
    return Paired(id=desk.access.tokens.pair(given.secret, given.name), stream=store.id, last=store.last)


@router.post("/visits", dependencies=only("supervisor"))
def make_ticket(desk: At) -> Secret:
    """With it a pit sends its supervisor on to this table's review, where he needs no second PIN."""
    return Secret(id=desk.access.ticket())


@router.get("/visit", include_in_schema=False)
def visit(
    desk: At, request: Request, ticket: Annotated[str, Query(max_length=100)], coup: Annotated[int, Query(ge=1)]
) -> RedirectResponse:
    """A ticket that is used or too old leads to the PIN pad."""
    response = RedirectResponse(f"/review#{coup}", 303)
    if given := desk.access.pass_for(ticket):
        set_cookie(desk, "supervisor", given, request, response)
    return response
