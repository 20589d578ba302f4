"""Signing in under one's own name, and the list of supervisors."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from croupier.game.text import Text
from croupier.pit.staff import Supervisor
from croupier.web.common.app import problems
from croupier.web.common.guard import address_of
from croupier.web.common.pins import WrongPin
from croupier.web.pit.access import MANAGERS, At, cookie, is_open_to, shown_pass

router = APIRouter()

_COOKIE_S = 365 * 86_400
"""The pit itself ends a sign-in that is not used."""


class Session(BaseModel):
    supervisor: Supervisor | None
    is_new: bool
    """There is no supervisor yet."""
    may_watch: bool


class SignIn(BaseModel):
    name: Annotated[str, Field(max_length=60)]
    pin: Annotated[str, Field(max_length=40)]


class Member(SignIn):
    is_manager: bool = False


class Pass(BaseModel):
    id: str
    """For a program's `Authorization: Bearer` header. A browser gets it as a cookie."""


@router.get("/session")
def session(podium: At, request: Request) -> Session:
    who = podium.staff.who(shown_pass(request))
    return Session(supervisor=who, is_new=podium.staff.is_empty, may_watch=bool(who) or is_open_to(podium, request))


@router.post("/session", responses=problems(429))
def sign_in(podium: At, given: SignIn, request: Request, response: Response) -> Pass:
    with podium.guesses.one_from(address_of(request)):
        if not (shown := podium.staff.sign_in(given.name, given.pin)):
            raise WrongPin(401, Text("that is not the name or the PIN. Check both and try again"))
    secure = request.url.scheme == "https"
    response.set_cookie(cookie(request), shown, _COOKIE_S, secure=secure, httponly=True, samesite="strict")
    return Pass(id=shown)


@router.delete("/session", status_code=204)
def sign_out(podium: At, request: Request, response: Response) -> None:
    podium.staff.sign_out(shown_pass(request))
    response.delete_cookie(cookie(request))


@router.get("/supervisors", dependencies=MANAGERS)
def supervisors(podium: At) -> list[Supervisor]:
    return podium.staff.every()


@router.post("/supervisors", dependencies=MANAGERS, status_code=204)
def add_supervisor(podium: At, given: Member) -> None:
    podium.staff.put(given.name, given.pin, given.is_manager, is_new=True)


@router.put("/supervisors", dependencies=MANAGERS, status_code=204)
def change_supervisor(podium: At, given: Member) -> None:
    podium.staff.put(given.name, given.pin, given.is_manager, is_new=False)


@router.delete("/supervisors", dependencies=MANAGERS, status_code=204)
def remove_supervisor(podium: At, name: Annotated[str, Query(max_length=60)]) -> None:
    podium.staff.remove(name)
