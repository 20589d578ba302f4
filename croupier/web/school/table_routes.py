"""The real tables: what the phones at a table press and are told, and what the instructor arranges."""

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from croupier.school import exams, roster, spot
from croupier.school.errors import Unknown
from croupier.school.exercise import Option
from croupier.school.tables import faults
from croupier.school.tables.changes import NewMark
from croupier.school.tables.equipment import Cameras
from croupier.school.tables.floor import MAX_TABLES, Calling
from croupier.school.tables.phones import Helping, Status, Summons
from croupier.school.tables.presses import Press, Telling
from croupier.school.tables.stack import Stack, StackOrder, stack
from croupier.school.tables.turns import Free, free_trainees
from croupier.web.school.access import INSTRUCTOR_ONLY, Id, Me, Played, Room
from croupier.web.school.camera_routes import CameraNow, cameras_of
from vision.sources.address import safe_name

router = APIRouter(prefix="/api/drills/table", tags=["tables"])
instructor = APIRouter(prefix="/api/class", tags=["tables"], dependencies=INSTRUCTOR_ONLY)

Number = Annotated[int, Path(ge=1, le=MAX_TABLES)]


class TableNow(BaseModel):
    number: int
    sources: Cameras = Field(description="Without their passwords.")
    fixed: bool = Field(description="Its cameras were given on the command line.")
    cameras: list[CameraNow]
    turn: Status | None = Field(description="Its latest, without the debrief, which is at `/api/class/turns/ID`.")


class TablesNow(BaseModel):
    tables: list[TableNow]
    most: int = MAX_TABLES
    plantable: tuple[Option, ...]
    faults: tuple[Option, ...]


@router.get("")
def my_turn_at_the_table(room: Room, me: Me) -> Status | None:
    return room.floor.status(trainee=me.id)


@router.post("")
def press(room: Room, me: Me, body: Press) -> Status | None:
    room.floor.press(me.id, body)
    return room.floor.status(trainee=me.id)


@router.post("/finish")
def finish_my_turn(room: Room, me: Me) -> Status | None:
    room.floor.finish(trainee=me.id)
    return room.floor.status(trainee=me.id)


@router.get("/summons")
def where_i_am_wanted(room: Room, me: Me) -> Summons | None:
    return room.floor.summons(me.id)


@router.get("/helping")
def my_part_at_the_table(room: Room, me: Me) -> Helping | None:
    """As the accomplice or the inspector. No other route gives a cue."""
    return room.floor.helping(me.id)


@router.post("/helping")
def tell(room: Room, me: Me, body: Telling) -> Helping | None:
    room.floor.tell(me.id, body)
    return room.floor.helping(me.id)


@instructor.get("/tables")
def tables(room: Room, house: Played) -> TablesNow:
    floor, found = room.floor, []
    for number, cameras in enumerate(floor.set_up, 1):
        turn = floor.status(table=number)
        found.append(
            TableNow(
                number=number,
                sources=Cameras(**{view: source and safe_name(source) for view, source in cameras}),
                fixed=floor.is_fixed(number),
                cameras=cameras_of(floor.station(number)),
                turn=turn and turn.model_copy(update={"debrief": None}),
            )
        )
    return TablesNow(tables=found, plantable=faults.plantable(house), faults=spot.faults(house.game))


@instructor.get("/tables/trainees")
def who_can_be_called(room: Room, house: Played) -> list[Free]:
    with room.school.store.survey() as db:
        return free_trainees(db, house.game)


@instructor.put("/tables/{number}")
def equip_a_table(room: Room, number: Number, body: Cameras) -> None:
    """Gives a table its cameras, or none. The number after the last adds a table."""
    room.floor.equip(number, body)


@instructor.delete("/tables/{number}")
def remove_the_last_table(room: Room, number: Number) -> None:
    room.floor.remove(number)


@instructor.get("/trainees/{trainee}/table-exams")
def exams_awaiting_a_table(room: Room, trainee: Id) -> list[exams.Exam]:
    """The open exams in which he still owes coups at a real table."""
    with room.school.store.work() as db:
        return exams.awaiting_table(db, roster.find(db, trainee).id)


@instructor.post("/stack")
def stacking_order(order: StackOrder, house: Played) -> Stack:
    """The same order and house rules give the same shoe."""
    return stack(order, house)


@instructor.get("/table")
def latest_turn(room: Room, trainee: Annotated[int | None, Query(ge=1, lt=2**53)] = None) -> Status | None:
    return room.floor.status(trainee=trainee)


@instructor.post("/table")
def call_to_a_table(room: Room, body: Calling, house: Played) -> Status:
    """It is refused if the table or any of the people is busy, so it never ends another turn."""
    return room.floor.call(body, house.game)


@instructor.post("/table/finish")
def finish_a_turn(room: Room, table: Annotated[int, Query(ge=1, le=MAX_TABLES)] = 1) -> Status | None:
    room.floor.finish(table=table)
    return room.floor.status(table=table)


@instructor.get("/turns/{turn}")
def one_turn(room: Room, turn: Id) -> Status:
    if (found := room.floor.status(turn=turn)) is None:
        raise Unknown
    return found


@instructor.post("/turns/{turn}/coups/{coup}/mark")
def change_a_mark(room: Room, turn: Id, coup: Id, body: NewMark) -> Status:
    """`coup` counts from 1. The old mark and the reason stay in the debrief."""
    room.floor.change_mark(turn, coup - 1, body)
    return one_turn(room, turn)
