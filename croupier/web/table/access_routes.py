"""Signing in and out, and the QR code that brings a tablet in."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from croupier.game.text import Language, Text
from croupier.web.common.app import Denied, problems
from croupier.web.common.guard import address_of
from croupier.web.common.qr import qr_svg
from croupier.web.table.access import LASTS_S, ROLES, Role
from croupier.web.table.desk import At, only

router = APIRouter()


class Session(BaseModel):
    role: Role | None
    has_pins: bool
    language: Language


class SignIn(BaseModel):
    pin: Annotated[str, Field(max_length=40)]
    role: Role | None = None
    """Keeps a screen from being left with other rights than it needs. Left out, it is the most that the PIN earns."""
    cookie: bool = True
    """False for a page that keeps the pass itself, so that the browser's other tabs do not have it."""


class Pass(BaseModel):
    role: Role
    id: str
    """For a program's `Authorization: Bearer` header. A browser gets it as a cookie."""


@router.get("/session")
async def session(desk: At, request: Request) -> Session:
    return Session(role=desk.access.role(request), has_pins=desk.access.has_pins, language=desk.station.table.language)


@router.post("/session", responses=problems(429))
async def sign_in(desk: At, given: SignIn, request: Request, response: Response) -> Pass:
    role, token = desk.access.sign_in(given.pin, address_of(request), given.role)
    if given.cookie:
        set_cookie(desk, role, token, request, response)
    return Pass(role=role, id=token)


@router.put("/session/display", dependencies=only("display"), status_code=204)
def keep_the_display(desk: At, request: Request, response: Response) -> None:
    """Gives a display that came in on the croupier's pass one of its own, which outlasts his signing out."""
    if token := desk.access.display_pass(request):
        set_cookie(desk, "display", token, request, response)


def set_cookie(desk: At, role: Role, token: str, request: Request, response: Response) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(desk.access.cookie(role), token, LASTS_S[role], secure=secure, httponly=True, samesite="strict")


@router.delete("/session", status_code=204)
def sign_out(desk: At, request: Request, response: Response, role: Role = "croupier") -> None:
    """Ends this device's passes for that role and any above it."""
    desk.access.sign_out(request, roles := ROLES[ROLES.index(role) :])
    for each in roles:
        response.delete_cookie(desk.access.cookie(each))


@router.get("/qr", dependencies=only("croupier"), response_class=Response, responses=problems(404))
def qr(desk: At) -> Response:
    """The table's address, with no PIN in it."""
    if not desk.addresses:
        raise Denied(404, Text("only this machine is served"))
    return Response(qr_svg(desk.addresses[0]), media_type="image/svg+xml")
