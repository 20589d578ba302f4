"""/api/exams."""

from fastapi import APIRouter
from pydantic import BaseModel

from croupier.school import exams, grading, roster
from croupier.school.course import progress
from croupier.school.items import ItemView
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Me, Played, Resent, Room

router = APIRouter(prefix="/api/exams", tags=["exams"])


class Sitting(BaseModel):
    exam: exams.Exam
    terms: exams.Terms
    results: list[grading.ExamResult]


@router.post("", dependencies=INSTRUCTOR_ONLY)
def set_exam(room: Room, house: Played, terms: exams.Terms) -> exams.Exam:
    """It is open to the whole class at once."""
    return room.school.set_exam(terms.model_copy(update={"game": terms.game or house.game}))


@router.get("")
def my_exams(room: Room, me: Me) -> list[grading.ExamResult]:
    """In both games. A gate's exam is only for those who are in its week."""
    with room.school.store.work() as db:
        mine = [grading.result(db, exam, me) for exam in progress.exams_for(db, me, room.school.houses)]
    return [result for result in mine if result.finished or not result.exam.closed]


@router.post("/{exam}/next")
def next_question(room: Room, me: Me, exam: Id, resent: Resent = False) -> ItemView | None:
    """Null when the paper is finished or closed. An audition that follows it is at `POST /api/drills/audition`."""
    return room.school.sit(me.id, exam, resent)


@router.get("/{exam}/result")
def my_result(room: Room, me: Me, exam: Id) -> grading.ExamResult:
    """The keys come only once the exam is closed, since the others have the same paper."""
    with room.school.store.work() as db:
        found = exams.find(db, exam)
        return grading.result(db, found, me, with_review=found.closed)


@router.post("/{exam}/close", dependencies=INSTRUCTOR_ONLY)
def close_exam(room: Room, exam: Id) -> exams.Exam:
    with room.school.store.work(durable=True) as db:
        exams.close(db, exam)
        return exams.find(db, exam)


@router.get("/{exam}/results", dependencies=INSTRUCTOR_ONLY)
def class_results(room: Room, exam: Id) -> Sitting:
    with room.school.store.survey() as db:
        found = exams.find(db, exam)
        return Sitting(exam=found, terms=exams.terms_of(db, exam), results=grading.results(db, found))


@router.get("/{exam}/results/{trainee}", dependencies=INSTRUCTOR_ONLY)
def one_result(room: Room, exam: Id, trainee: Id) -> grading.ExamResult:
    with room.school.store.work() as db:
        return grading.result(db, exams.find(db, exam), roster.find(db, trainee), with_review=True)
