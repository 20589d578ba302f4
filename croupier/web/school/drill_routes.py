"""/api/drills: practice and the lesson. An exam's questions are answered here too."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from croupier.school import drills, lesson
from croupier.school.exercise import Drill
from croupier.school.items import ItemView
from croupier.school.marking import Stage
from croupier.school.school import refuse_help_in_an_exam
from croupier.web.common.app import Spoken
from croupier.web.school.access import Id, Me, Milliseconds, Played, Resent, Room

router = APIRouter(prefix="/api/drills", tags=["drills"])
SetTopic = Annotated[
    str | None, Query(max_length=60, description="A skill that he has been set, or the topic of one of today's tasks.")
]


class Seen(BaseModel):
    seen: Annotated[int, Field(ge=1, le=1000)]
    """How many beats the page has shown."""


class Stop(Seen):
    ms: Milliseconds = None
    """Since the page showed the last of them."""


class AnswerBody(BaseModel):
    stage: Stage
    value: Annotated[str, Field(max_length=60)]
    ms: Milliseconds = Field(None, description="From when the page showed the question to the tap.")
    asking: int | None = Field(None, description="As the question had it, so that this cannot answer its replacement.")


@router.get("")
def drills_and_skills(house: Played) -> dict[Drill, list[str]]:
    """Each drill's skills under this house's rules. The audition, which tries them all, is at `/audition`."""
    return {drill: list(drills.weights(drill, house)) for drill in drills.titles(house)}


@router.get("/lesson")
def the_lesson(room: Room, me: Me, house: Played) -> lesson.Lesson:
    with room.school.store.work() as db:
        refuse_help_in_an_exam(db, me.id)
    return lesson.lesson(house)


@router.post("/{drill}/next")
def next_exercise(
    room: Room, me: Me, house: Played, drill: Drill, resent: Resent = False, topic: SetTopic = None
) -> ItemView:
    """The exercise that was left open, else a new one."""
    return room.school.practise(me.id, drill, resent, house.game, topic)


@router.post("/items/{item}/beat")
def next_beat(room: Room, me: Me, item: Id, body: Seen) -> ItemView:
    """Lets play go on for one beat."""
    return room.school.advance(me.id, item, body.seen)


@router.post("/items/{item}/stop")
def stop_play(room: Room, me: Me, item: Id, body: Stop) -> ItemView:
    return room.school.stop(me.id, item, body.seen, body.ms)


@router.post("/items/{item}/answer")
def answer(room: Room, me: Me, item: Id, body: AnswerBody, language: Spoken) -> ItemView:
    """Replies once the answer is on the disk. The first answer to a stage stands."""
    return room.school.answer(me.id, item, body.stage, body.value, body.ms, asking=body.asking, language=language)
