"""/api/class: joining, and the instructor's view."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from croupier.game.text import Text
from croupier.school import assignments, exams, export, lesson, reports, roster
from croupier.school.audition import results as auditions
from croupier.school.errors import NotLetIn, Unknown
from croupier.school.stack import Order, Stack, stack
from croupier.school.turns import Status, Turn, finished_turns
from croupier.web.common.app import Spoken
from croupier.web.common.guard import address_of, is_loopback
from croupier.web.common.qr import qr_svg
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Me, Room, Token

router = APIRouter(prefix="/api/class", tags=["class"])
instructor = APIRouter(prefix="/api/class", tags=["class"], dependencies=INSTRUCTOR_ONLY)
_AUDITIONS_LISTED = 30


class Naming(BaseModel):
    name: Annotated[str, Field(max_length=500)]


class Joining(Naming):
    code: Annotated[str, Field(max_length=40)] = ""
    """Not needed on the school's own machine."""


class SignIn(BaseModel):
    pin: Annotated[str, Field(max_length=40)]


class Admitted(BaseModel):
    token: str


class Personal(BaseModel):
    id: int
    name: str
    report: reports.Report
    assignments: list[assignments.Assignment]


class History(Personal):
    """Each list has the newest first."""

    released_until: int | None
    exams: list[exams.Result]
    auditions: list[auditions.AuditionResult]
    turns: list[Turn]


class Overview(BaseModel):
    code: str
    invitations: tuple[str, ...]
    camera: bool
    rules: lesson.Rules
    trainees: list[reports.Standing]
    report: reports.Report
    exams: list[exams.Exam]


class Summons(BaseModel):
    trainee: Annotated[int, Field(ge=1, lt=2**53)]
    stack: Order | None = None


@router.post("/join")
def join(room: Room, body: Joining, request: Request) -> Admitted:
    if not is_loopback(address_of(request)) and not roster.is_code(body.code, room.school.code):
        raise NotLetIn(Text("That is not the class code. Scan the instructor's QR code."))
    with room.school.store.work(durable=True) as db:
        return Admitted(token=roster.join(db, body.name, room.school.clock())[1])


@router.get("/me")
def myself(room: Room, me: Me) -> Personal:
    with room.school.store.work() as db:
        report = reports.report(db, me.id, with_open_exams=False)
        return Personal(id=me.id, name=me.name, report=report, assignments=assignments.of(db, me.id))


@router.post("/me/name")
def mend_my_name(room: Room, me: Me, body: Naming) -> None:
    with room.school.store.work(durable=True) as db:
        roster.rename(db, me.id, body.name)


@router.post("/me/sign-out")
def sign_myself_out(room: Room, me: Me) -> None:
    """His record stays, and his name is open to rejoining for ten minutes."""
    with room.school.store.work(durable=True) as db:
        roster.sign_out(db, me.id, room.school.clock())


@router.post("/sign-in")
def sign_in(room: Room, body: SignIn, request: Request) -> Admitted:
    return Admitted(token=room.pins.sign_in(body.pin, address_of(request)))


@instructor.post("/sign-out")
def sign_out(room: Room, token: Token) -> None:
    room.pins.sign_out(token)


@instructor.get("")
def overview(room: Room) -> Overview:
    school = room.school
    with school.store.survey() as db:
        return Overview(
            code=school.code,
            invitations=room.invitations,
            camera=room.practical.possible,
            rules=lesson.rules(school.house),
            trainees=reports.standings(db, school.clock()),
            report=reports.report(db, None),
            exams=exams.every(db),
        )


@instructor.get("/qr.svg", response_class=Response)
def invitation(room: Room, number: Annotated[int, Query(ge=0)] = 0) -> Response:
    if number >= len(room.invitations):
        raise Unknown
    return Response(qr_svg(room.invitations[number]), media_type="image/svg+xml")


@instructor.get("/export.csv", response_class=Response)
def spreadsheet(room: Room, language: Spoken, sheet: export.Sheet = "trainees") -> Response:
    with room.school.store.survey() as db:
        return Response(export.sheet(db, sheet, language), media_type="text/csv")


@instructor.get("/trainees/{trainee}")
def one_trainee(room: Room, trainee: Id) -> History:
    with room.school.store.survey() as db:
        who = roster.find(db, trainee)
        return History(
            id=who.id,
            name=who.name,
            report=reports.report(db, trainee),
            assignments=assignments.of(db, trainee),
            released_until=roster.released_until(db, trainee, room.school.clock()),
            exams=exams.begun_by(db, who),
            auditions=auditions.every(db, trainee, _AUDITIONS_LISTED),
            turns=finished_turns(db, trainee),
        )


@instructor.post("/trainees/{trainee}/release")
def let_rejoin(room: Room, trainee: Id) -> None:
    """For ten minutes, the next phone to join under this name takes over its record, unless his own is heard first."""
    with room.school.store.work(durable=True) as db:
        roster.release(db, trainee, room.school.clock() + roster.REJOIN_MS)


@instructor.post("/release")
def let_everyone_rejoin(room: Room) -> None:
    with room.school.store.work(durable=True) as db:
        roster.release(db, None, room.school.clock() + roster.REJOIN_MS)


@instructor.delete("/release")
def close_every_name(room: Room) -> None:
    with room.school.store.work(durable=True) as db:
        roster.release(db, None, until=0)


@instructor.delete("/trainees/{trainee}")
def delete_trainee(room: Room, trainee: Id) -> None:
    with room.school.store.work(durable=True) as db:
        roster.delete(db, trainee)
    room.school.store.scrub()


@instructor.post("/stack")
def stacking_order(room: Room, order: Order) -> Stack:
    """The same seed, number of coups and house rules give the same shoe."""
    return stack(order, room.school.house)


@instructor.get("/table")
def turn_at_the_table(room: Room, trainee: Annotated[int | None, Query(ge=1, lt=2**53)] = None) -> Status | None:
    return room.practical.status(trainee)


@instructor.post("/table")
def call_to_the_table(room: Room, body: Summons) -> Status | None:
    room.practical.start(body.trainee, stack(body.stack, room.school.house) if body.stack else None)
    return room.practical.status()


@instructor.post("/table/finish")
def finish_the_turn(room: Room) -> Status | None:
    room.practical.finish()
    return room.practical.status()
