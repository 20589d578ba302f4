"""A trainee's turn at a real table as it is stored: one row with its record, and a row of `marks` for each mark."""

import sqlite3
from dataclasses import dataclass, fields
from typing import Literal

from pydantic import BaseModel, Field

from croupier.game.rules.order import GameName
from croupier.school import exams, grading, items
from croupier.school.errors import Unknown
from croupier.school.exercise import Frozen
from croupier.school.marking import OF_VIGILANCE, Mark
from croupier.school.store import Db
from croupier.school.tables.cues import Seat
from croupier.school.tables.debrief import Debriefed
from croupier.school.tables.facts import Facts
from croupier.school.tables.planting import Planting
from croupier.school.tables.stack import Stack

MAX_COUPS = 200
Role = Literal["trainee", "accomplice", "inspector"]
ROLES: tuple[Role, ...] = ("trainee", "accomplice", "inspector")
_CALL_OUTCOMES = ("right", "wrong", "late")


class LastPress(Frozen):
    """The trainee's last press, and how to take it back."""

    kind: str
    coup: int
    """The place in the turn of the coup that it was for, from 0."""
    done: int
    """As the record had it before."""
    entries: int = 0
    """How many it told the camera's table."""
    revision: int = 0
    """That table's, after the press. Its entries can be undone only while nothing has followed them."""


class Record(BaseModel):
    stack: Stack | None = None
    stacked: dict[int, int] = Field(default_factory=dict)
    """For each coup that was found in the stack, by its place in the turn, its place on the sheet."""
    planting: Planting | None = None
    seat: Seat = "both"
    asks_calls: bool = True
    has_accomplice: bool = False
    has_inspector: bool = False
    """These two hold even if the classmate is deleted later, so that his going changes no mark."""
    length: int = MAX_COUPS
    """The turn ends by itself after so many marked coups."""
    done: int = 0
    """The camera's table's number for the last coup that has been dealt with."""
    coups: list[Debriefed] = Field(default_factory=list)
    """Those that are over."""
    facts: dict[int, Facts] = Field(default_factory=dict)
    """By place, from 0, the coup in hand included. A turn from before format 3 has none."""
    undo: LastPress | None = None

    @property
    def place(self) -> int:
        """Of the coup in hand."""
        return len(self.coups)

    @property
    def marked(self) -> int:
        return sum(coup.mark is not None for coup in self.coups)


@dataclass
class TableTurn:
    id: int
    table_number: int
    game: GameName
    exam: int | None
    trainee: int
    accomplice: int | None
    inspector: int | None
    time: int | None
    """When it began. None for a turn from a class of format 1."""
    finished: bool
    record: Record

    def role_of(self, trainee: int) -> Role | None:
        return next((role for role in ROLES if getattr(self, role) == trainee), None)


class PastTurn(Frozen):
    id: int
    time: int | None
    """None for a turn from a class of format 1."""
    table: int
    game: GameName
    exam: int | None
    debrief: list[Debriefed]


class Free(Frozen):
    id: int
    name: str
    coups: int = Field(description="How many he has been marked on at a real table, in this game.")
    waits_in: int | None = Field(description="An exam of this game in which only his coups at a real table are left.")


def free_trainees(db: Db, game: GameName) -> list[Free]:
    """Those who have joined the class, and are at no table."""
    coups = (
        f"SELECT count(*) FROM marks WHERE trainee = trainees.id AND game = ? AND drill = 'table' AND {OF_VIGILANCE}"
    )
    busy = "SELECT 1 FROM practicals WHERE NOT finished AND trainees.id IN (trainee, accomplice, inspector)"
    free = f"SELECT id, name, ({coups}) AS coups FROM trainees WHERE joined AND NOT EXISTS ({busy})"
    at_tables = [exam for exam in exams.every(db) if exam.table and exam.game == game and not exam.closed]
    waiting = {it.trainee: exam.id for exam in at_tables for it in grading.results(db, exam) if it.awaits_table}
    rows = db.execute(f"{free} ORDER BY unaccented(name)", (game,))
    return [Free(**row, waits_in=waiting.get(row["id"])) for row in rows]


def _of_row(row: sqlite3.Row) -> TableTurn:
    columns = {field.name: row[field.name] for field in fields(TableTurn)}
    columns["record"] = Record.model_validate_json(row["record"])
    return TableTurn(**columns)


def latest(db: Db, where: str, *values: object) -> TableTurn | None:
    """The newest turn that meets a condition in SQL."""
    row = db.execute(f"SELECT * FROM practicals WHERE {where} ORDER BY id DESC LIMIT 1", values).fetchone()
    return _of_row(row) if row else None


def find(db: Db, turn: int) -> TableTurn:
    if (found := latest(db, "id = ?", turn)) is None:
        raise Unknown
    return found


def every(db: Db, trainee: int) -> list[TableTurn]:
    """The oldest first."""
    return [_of_row(row) for row in db.execute("SELECT * FROM practicals WHERE trainee = ? ORDER BY id", (trainee,))]


def finished_turns(db: Db, trainee: int) -> list[PastTurn]:
    """The newest first."""
    return [
        PastTurn(id=it.id, time=it.time, table=it.table_number, game=it.game, exam=it.exam, debrief=it.record.coups)
        for it in reversed(every(db, trainee))
        if it.finished
    ]


def create(db: Db, turn: TableTurn) -> None:
    row = vars(turn) | {"id": None, "record": turn.record.model_dump_json()}
    added = db.execute(
        f"INSERT INTO practicals ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]
    )
    turn.id = added.lastrowid or 0


def save(db: Db, turn: TableTurn, before: list[Debriefed], now: int) -> None:
    """Stores the record, and brings the marks into line for each coup that differs from what it was `before`."""
    coups = turn.record.coups
    row = turn.record.model_dump_json(), turn.finished, now if turn.finished else None, turn.id
    if not db.execute(
        "UPDATE practicals SET record = ?, finished = ?, ended = coalesce(ended, ?) WHERE id = ?", row
    ).rowcount:
        return  # The trainee was deleted meanwhile.
    for place in range(max(len(coups), len(before))):
        if coups[place : place + 1] != before[place : place + 1]:
            _store_marks(db, turn, place, coups[place].marks if place < len(coups) else [], now)


def _store_marks(db: Db, turn: TableTurn, place: int, marks: list[tuple[str, Mark]], now: int) -> None:
    """A mark that changes keeps its row, and so its time and its place among his latest tries."""

    def subject(skill: str, outcome: str) -> str | None:
        return skill if outcome in _CALL_OUTCOMES else None

    stored = db.execute("SELECT rowid, skill, outcome FROM marks WHERE turn = ? AND coup = ?", (turn.id, place))
    rows = {subject(skill, outcome): rowid for rowid, skill, outcome in stored}
    for skill, mark in marks:
        if (rowid := rows.pop(subject(skill, mark.outcome), None)) is None:
            items.record(
                db, turn.trainee, "table", turn.exam, skill, mark, now, game=turn.game, turn=turn.id, coup=place
            )
        else:
            values = dict(mark) | {"skill": skill}
            columns = ", ".join(f"{name} = :{name}" for name in values)
            db.execute(f"UPDATE marks SET {columns} WHERE rowid = :rowid", values | {"rowid": rowid})
    db.executemany("DELETE FROM marks WHERE rowid = ?", [(rowid,) for rowid in rows.values()])
