"""/api/class: a trainee's own figures, and the instructor's view."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from croupier.school import assignments, exams, export, grading, lesson, reports, roster
from croupier.school.audition import results as auditions
from croupier.school.errors import Unknown
from croupier.school.tables.turns import PastTurn, finished_turns
from croupier.web.common.app import Spoken
from croupier.web.common.guard import address_of
from croupier.web.common.qr import qr_svg
from croupier.web.school.access import INSTRUCTOR_ONLY, Admitted, Id, Me, Played, Room, Token

router = APIRouter(prefix="/api/class", tags=["class"])
instructor = APIRouter(prefix="/api/class", tags=["class"], dependencies=INSTRUCTOR_ONLY)
_AUDITIONS_LISTED = 30


class SignIn(BaseModel):
    pin: Annotated[str, Field(max_length=40)]


class Personal(BaseModel):
    id: int
    name: str
    key: str = Field(description="With his name, it gets him his record on another phone.")
    report: reports.Report
    assignments: list[assignments.Assignment]


class History(Personal):
    """Each list has the newest first."""

    released_until: int | None
    exams: list[grading.ExamResult]
    auditions: list[auditions.AuditionResult]
    turns: list[PastTurn]


class Overview(BaseModel):
    code: str
    invitations: tuple[str, ...]
    camera: bool
    rules: lesson.Rules
    trainees: list[reports.Standing]
    report: reports.Report
    exams: list[exams.Exam]


@router.get("/me")
def myself(room: Room, me: Me, house: Played) -> Personal:
    with room.school.store.work() as db:
        report = reports.report(db, house.game, me.id, with_open_exams=False)
        return Personal(
            id=me.id,
            name=me.name,
            key=roster.key_of(db, me.id),
            report=report,
            assignments=assignments.of(db, me.id, house.game),
        )


@router.post("/sign-in")
def sign_in(room: Room, body: SignIn, request: Request) -> Admitted:
    return Admitted(token=room.pins.sign_in(body.pin, address_of(request)))


@instructor.post("/sign-out")
def sign_out(room: Room, token: Token) -> None:
    room.pins.sign_out(token)


@instructor.get("")
def overview(room: Room, house: Played) -> Overview:
    school = room.school
    with school.store.survey() as db:
        return Overview(
            code=school.code,
            invitations=room.invitations,
            camera=room.floor.station(1) is not None,
            rules=lesson.rules(house),
            trainees=reports.standings(db, house.game, school.clock()),
            report=reports.report(db, house.game, None),
            exams=[exam for exam in exams.every(db) if exam.game == house.game],
        )


@instructor.get("/qr.svg", response_class=Response)
def invitation(room: Room, number: Annotated[int, Query(ge=0)] = 0) -> Response:
    if number >= len(room.invitations):
        raise Unknown
    return Response(qr_svg(room.invitations[number]), media_type="image/svg+xml")


@instructor.get("/export.csv", response_class=Response)
def spreadsheet(room: Room, house: Played, language: Spoken, sheet: export.Sheet = "trainees") -> Response:
    with room.school.store.survey() as db:
        return Response(export.sheet(db, sheet, house.game, language), media_type="text/csv")


@instructor.get("/trainees/{trainee}")
def one_trainee(room: Room, house: Played, trainee: Id) -> History:
    with room.school.store.survey() as db:
        who = roster.find(db, trainee)
        return History(
            id=who.id,
            name=who.name,
            key=roster.key_of(db, trainee),
            report=reports.report(db, house.game, trainee),
            assignments=assignments.of(db, trainee, house.game),
            released_until=roster.released_until(db, trainee, room.school.clock()),
            exams=grading.begun_by(db, who, house.game),
            auditions=auditions.every(db, trainee, house.game, _AUDITIONS_LISTED),
            turns=finished_turns(db, trainee),
        )
