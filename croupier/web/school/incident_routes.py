"""/api/class/incidents: incidents from a live table, as the class's exercises."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import incidents
from croupier.school.errors import BadInput
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Played, Room

router = APIRouter(prefix="/api/class/incidents", tags=["tables"], dependencies=INSTRUCTOR_ONLY)


class Upload(BaseModel):
    title: Annotated[str, Field(max_length=80)] = ""
    file: Annotated[str, Field(max_length=4000, description="The text of the file that a table's review saved.")]


class Added(BaseModel):
    game: GameName


@router.get("")
def every_incident(room: Room, house: Played) -> list[incidents.Listed]:
    with room.school.store.survey() as db:
        return incidents.every(db, house)


@router.post("")
def add_an_incident(room: Room, body: Upload) -> Added:
    school, incident = room.school, incidents.read(body.file)
    if incident.game not in school.games:
        raise BadInput(Text("That incident is from a game that this class does not learn."))
    with school.store.work(durable=True) as db:
        incidents.add(db, incident, body.title, school.houses[incident.game], school.clock())
    return Added(game=incident.game)


@router.delete("/{incident}")
def remove_an_incident(room: Room, incident: Id) -> None:
    with room.school.store.work(durable=True) as db:
        incidents.remove(db, incident)
