"""/api/class/skills: every trainee against every skill, and practice set on a weakness."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from croupier.school import assignments, reports
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Me, Played, Room

router = APIRouter(prefix="/api/class", tags=["class"])


class Practice(BaseModel):
    skill: Annotated[str, Field(max_length=60, description="An id from `GET /api/class/skills`.")]


@router.get("/skills", dependencies=INSTRUCTOR_ONLY)
def skills_table(
    room: Room, house: Played, trainee: Annotated[int | None, Query(ge=1, lt=2**53)] = None
) -> reports.SkillsTable:
    """Every trainee against every skill, from drills, exams, auditions and the real table together.

    The skills are totals, naturals, the order of play, the Player's row and each Banker's row of the tableau, the six
    of the bank, letting clean coups pass, and for each misdeal `CODE noticing`, `CODE naming` and `CODE remedy`.
    Punto banco has those of taking and paying in place of the bank's.
    """
    with room.school.store.survey() as db:
        return reports.skills_table(db, house.game, trainee)


@router.get("/me/skills")
def my_skills(room: Room, house: Played, me: Me) -> reports.SkillsTable:
    """His own row, without any exam that is still open."""
    with room.school.store.survey() as db:
        return reports.skills_table(db, house.game, me.id, with_open_exams=False)


@router.post("/trainees/{trainee}/practice", dependencies=INSTRUCTOR_ONLY)
def assign_practice(room: Room, house: Played, trainee: Id, body: Practice) -> list[assignments.Assignment]:
    """His next ten exercises in that skill's drill are on that skill. Replies with all that he has been set."""
    with room.school.store.work(durable=True) as db:
        assignments.assign(db, trainee, house, body.skill)
        return assignments.of(db, trainee, house.game)


@router.delete("/trainees/{trainee}/practice", dependencies=INSTRUCTOR_ONLY)
def withdraw_practice(room: Room, house: Played, trainee: Id, skill: Annotated[str, Query(max_length=60)]) -> None:
    with room.school.store.work(durable=True) as db:
        assignments.withdraw(db, trainee, house.game, skill)
