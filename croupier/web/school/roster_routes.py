"""/api/class: who is in the class. Joining, rejoining, and the roster from a spreadsheet."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from croupier.game.text import Text
from croupier.school import enrolment, roster, spreadsheet
from croupier.school.errors import NotLetIn
from croupier.web.common.guard import address_of, is_loopback
from croupier.web.school.access import INSTRUCTOR_ONLY, Admitted, Id, Me, Room

router = APIRouter(prefix="/api/class", tags=["class"])
_A_FILE = {"requestBody": {"required": True, "content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}}


class Naming(BaseModel):
    name: Annotated[str, Field(max_length=500)]


class Joining(Naming):
    code: Annotated[str, Field(max_length=40)] = ""
    """Not needed on the school's own machine."""
    key: Annotated[str, Field(max_length=40, description="His own, to rejoin under a name that is in use.")] = ""


class Key(BaseModel):
    id: int
    name: str
    key: str


def _check_the_code(room: Room, code: str, request: Request) -> None:
    if not is_loopback(address_of(request)) and not roster.is_code(code, room.school.code):
        raise NotLetIn(Text("That is not the class code. Scan the instructor's QR code."))


async def _file(request: Request) -> bytes:
    return await request.body()


@router.get("/names")
def names_to_take(room: Room, request: Request, code: Annotated[str, Query(max_length=40)] = "") -> list[str]:
    """The names on the roster that nobody has joined under yet."""
    _check_the_code(room, code, request)
    with room.school.store.work() as db:
        return roster.waiting(db)


@router.post("/join")
def join(room: Room, body: Joining, request: Request) -> Admitted:
    _check_the_code(room, body.code, request)
    with room.school.store.work(durable=True) as db:
        return Admitted(token=roster.join(db, body.name, room.school.clock(), body.key.strip())[1])


@router.post("/me/name")
def mend_my_name(room: Room, me: Me, body: Naming) -> None:
    with room.school.store.work(durable=True) as db:
        roster.rename(db, me.id, body.name)


@router.post("/me/sign-out")
def sign_myself_out(room: Room, me: Me) -> None:
    """His record stays. To come back to it he needs his key, which `GET /api/class/me` gives."""
    with room.school.store.work(durable=True) as db:
        roster.sign_out(db, me.id)


@router.post("/roster", dependencies=INSTRUCTOR_ONLY, openapi_extra=_A_FILE)
def import_a_roster(room: Room, file: Annotated[bytes, Depends(_file)], preview: bool = False) -> enrolment.Enrolment:
    """The body is the file itself: .xlsx, .xls, .ods, CSV, or a name a line. `preview` adds nobody."""
    found = spreadsheet.names_in(file)
    with room.school.store.work(durable=True) as db:
        return (enrolment.sort_out if preview else enrolment.enrol)(db, found)


@router.get("/keys", dependencies=INSTRUCTOR_ONLY)
def every_key(room: Room) -> list[Key]:
    with room.school.store.survey() as db:
        return [Key(id=id, name=name, key=roster.key_of(db, id)) for id, name in roster.everybody(db)]


@router.post("/trainees/{trainee}/key", dependencies=INSTRUCTOR_ONLY)
def change_a_key(room: Room, trainee: Id) -> None:
    """For a key that somebody else has seen. Whichever phone has the record is signed out."""
    with room.school.store.work(durable=True) as db:
        roster.change_key(db, trainee)


@router.post("/trainees/{trainee}/release", dependencies=INSTRUCTOR_ONLY)
def let_rejoin(room: Room, trainee: Id) -> None:
    """For ten minutes, the next phone to join under this name takes over its record, unless his own is heard first."""
    with room.school.store.work(durable=True) as db:
        roster.release(db, trainee, room.school.clock() + roster.REJOIN_MS)


@router.post("/release", dependencies=INSTRUCTOR_ONLY)
def let_everyone_rejoin(room: Room) -> None:
    with room.school.store.work(durable=True) as db:
        roster.release(db, None, room.school.clock() + roster.REJOIN_MS)


@router.delete("/release", dependencies=INSTRUCTOR_ONLY)
def close_every_name(room: Room) -> None:
    with room.school.store.work(durable=True) as db:
        roster.release(db, None, until=0)


@router.delete("/trainees/{trainee}", dependencies=INSTRUCTOR_ONLY)
def delete_trainee(room: Room, trainee: Id) -> None:
    with room.school.store.work(durable=True) as db:
        roster.delete(db, trainee)
    room.school.store.scrub()
