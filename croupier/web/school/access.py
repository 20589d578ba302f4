"""Who is asking. Trainees and the instructor each send a bearer token."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import roster
from croupier.school.errors import NotLetIn
from croupier.school.school import School
from croupier.school.tables.floor import Floor
from croupier.web.common.pins import Pins

INSTRUCTOR = "instructor"


@dataclass(frozen=True)
class Classroom:
    school: School
    floor: Floor
    pins: Pins
    invitations: tuple[str, ...]
    """Addresses that bring a phone in, class code included. None while only this machine is served."""


class Admitted(BaseModel):
    token: str


async def _classroom(request: Request) -> Classroom:
    room: Classroom = request.app.state.room
    return room


async def _token(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]) -> str:
    return bearer.credentials if bearer else ""


Room = Annotated[Classroom, Depends(_classroom)]
Token = Annotated[str, Depends(_token)]
Id = Annotated[int, Path(ge=1, lt=2**53)]
Resent = Annotated[bool, Query(description="This request was sent before, and its reply never came.")]
Milliseconds = Annotated[int | None, Field(ge=0, lt=10**10)]


def _trainee(room: Room, token: Token) -> roster.Trainee:
    with room.school.store.work() as db:
        return roster.recognise(db, token)


async def _instructor(room: Room, token: Token) -> None:
    if room.pins.role(token) != INSTRUCTOR:
        raise NotLetIn(Text("Give the instructor's PIN first."))


async def _played(
    room: Room, game: Annotated[GameName | None, Query(description="By default, the class's first game.")] = None
) -> House:
    return room.school.houses[game or room.school.games[0]]


Played = Annotated[House, Depends(_played)]
"""The rules of the game that the request is about."""
Me = Annotated[roster.Trainee, Depends(_trainee)]
INSTRUCTOR_ONLY = [Depends(_instructor)]
