"""/api/class/course: the plan, each trainee's place in it, the gates, and the graduate's page."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import exams, roster
from croupier.school.course import courses, graduate, progress
from croupier.school.course.plan import Plan
from croupier.school.course.topics import topics
from croupier.school.exams import Exam
from croupier.school.exercise import Indices
from croupier.school.skills import Topic
from croupier.web.common.app import Spoken
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Me, Played, Room

router = APIRouter(prefix="/api/class", tags=["course"])
WeekId = Annotated[str, Path(max_length=20, description="A week's `id`.")]


class Teaching(BaseModel):
    school: Annotated[str, Field(max_length=80, description="Its name, for the graduate's page.")] = ""
    games: Annotated[list[GameName], Field(min_length=1, max_length=2)]


class Course(Plan):
    game: GameName
    edited: bool = Field(description="False while the class follows the shipped plan.")
    topics: list[Topic] = Field(description="What a task can be about.")
    trainees: list[progress.PlaceInCourse]
    exams: list[Exam] = Field(description="The gates' exams that are open.")


class Opening(BaseModel):
    indices: Indices = "en"


@router.get("/school")
def the_school(room: Room) -> Teaching:
    """Any route that is about one game takes `?game=`. The first of `games` is meant when none is given."""
    with room.school.store.work() as db:
        return Teaching(school=courses.school_name(db), games=room.school.games)


@router.put("/school", dependencies=INSTRUCTOR_ONLY)
def set_up_the_school(room: Room, body: Teaching) -> Teaching:
    """The work in a game that is left out is kept."""
    room.school.teach(body.games, body.school)
    return the_school(room)


@router.get("/course", dependencies=INSTRUCTOR_ONLY)
def the_course(room: Room, house: Played) -> Course:
    with room.school.store.survey() as db:
        return Course(
            weeks=courses.plan_of(db, house).weeks,
            game=house.game,
            edited=courses.is_edited(db, house.game),
            topics=list(topics(house).values()),
            trainees=[progress.place(db, it, house, room.school.clock()) for it in roster.everybody(db)],
            exams=[exam for exam in exams.every(db) if exam.gate and exam.game == house.game and not exam.closed],
        )


@router.put("/course", dependencies=INSTRUCTOR_ONLY)
def edit_the_course(room: Room, house: Played, plan: Plan) -> Course:
    """Send `weeks` as `GET` gave them, with your changes. Work that is done stays done."""
    with room.school.store.work(durable=True) as db:
        courses.replan(db, house, plan)
    return the_course(room, house)


@router.delete("/course", dependencies=INSTRUCTOR_ONLY)
def go_back_to_the_shipped_course(room: Room, house: Played) -> Course:
    with room.school.store.work(durable=True) as db:
        courses.replan(db, house, None)
    return the_course(room, house)


@router.post("/course/gates/{week}", dependencies=INSTRUCTOR_ONLY)
def open_a_gate(room: Room, house: Played, week: WeekId, language: Spoken, body: Opening | None = None) -> Exam:
    """Sets a new paper on the gate's terms, for whoever is in that week. Open it again for those who failed."""
    with room.school.store.work() as db:
        number, found = progress.week_named(db, house, week)
    title = Text("Week {week}: {title}", week=number, title=found.title).say(language)
    terms = {**dict(found.gate), **dict(body or Opening()), "title": title, "game": house.game}
    return room.school.set_exam(exams.Terms.model_validate(terms), found.id)


@router.put("/trainees/{trainee}/gates/{week}", dependencies=INSTRUCTOR_ONLY)
def let_through(room: Room, house: Played, trainee: Id, week: WeekId) -> None:
    """Without the exam. His graduate's page says so."""
    with room.school.store.work(durable=True) as db:
        progress.waive(db, roster.find(db, trainee).id, house, week, room.school.clock())


@router.delete("/trainees/{trainee}/gates/{week}", dependencies=INSTRUCTOR_ONLY)
def take_that_back(room: Room, house: Played, trainee: Id, week: WeekId) -> None:
    with room.school.store.work(durable=True) as db:
        progress.take_back_waiver(db, trainee, house.game, week)


@router.get("/trainees/{trainee}/record", dependencies=INSTRUCTOR_ONLY)
def graduates_page(room: Room, house: Played, trainee: Id) -> graduate.Record:
    with room.school.store.survey() as db:
        return graduate.record(db, roster.find(db, trainee), house, room.school.clock())


@router.get("/me/record")
def my_graduates_page(room: Room, house: Played, me: Me) -> graduate.Record:
    return graduates_page(room, house, me.id)


@router.get("/me/course")
def my_place(room: Room, house: Played, me: Me) -> progress.PlaceInCourse:
    """What he is to do today."""
    with room.school.store.work() as db:
        return progress.place(db, me, house, room.school.clock())


@router.post("/me/course/lesson")
def note_the_lesson_as_read(room: Room, house: Played, me: Me) -> None:
    with room.school.store.work() as db:
        progress.read_the_lesson(db, me, house, room.school.clock())
