"""Auditions in the class's file, and what a trainee's browser may be told of one."""

import sqlite3
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from croupier.game.rules.order import GameName
from croupier.game.text import Language, Text
from croupier.school import items, roster
from croupier.school.audition.coup import Frame
from croupier.school.audition.guide import Guidance, guidance
from croupier.school.audition.running import SUMS_MS, Act, Kind, Run, Stage
from croupier.school.audition.script import Script
from croupier.school.errors import Unknown
from croupier.school.exercise import Frozen, Indices, Option
from croupier.school.store import Db

parsed = lru_cache(maxsize=64)(Script.model_validate_json)
"""A script is read again at every beat."""


class Checklist(Frozen):
    """The instructor's word on what no screen sees. Null is not judged; any false fails the audition."""

    handling: bool | None = None
    palette: bool | None = None
    voice: bool | None = None
    note: Annotated[str, Field(max_length=500)] = ""


class Sitting(NamedTuple):
    id: int
    trainee: int
    exam: int | None
    time: int
    """Of his last act, or of the start."""
    run: Run


class AuditionView(Frozen):
    """All that the trainee is sent. Outside the guided coup, it never says whether a call is due, or which."""

    id: int
    game: GameName
    exam: int | None
    turn: int = Field(description="How many acts have been taken. Send it back with the next.")
    stage: Stage = Field(description="After a right `stop`, `fault` and then `remedy` each want one of `options`.")
    coup: int = Field(description="0 is the guided one.")
    coups: int
    pace_ms: int
    indices: Indices
    seats: int
    commission: Text
    plaques: tuple[Decimal, ...] = Field(description="Those that the cognette can be made up of.")
    frames: list[Frame] = Field(description="This coup so far. The last is the table now.")
    options: tuple[Option, ...]
    guidance: Guidance | None = Field(description="Only in the guided coup.")


def begin(db: Db, trainee: int, exam: int | None, script: Script, now: int) -> Sitting:
    """A practice audition of his that was never begun gives way to this one."""
    unbegun = "exam IS NULL AND NOT EXISTS (SELECT 1 FROM acts WHERE audition = id)"
    db.execute(f"DELETE FROM auditions WHERE trainee = ? AND {unbegun}", (trainee,))
    row = trainee, script.game, exam, now, script.model_dump_json()
    added = db.execute("INSERT INTO auditions (trainee, game, exam, time, script) VALUES (?, ?, ?, ?, ?)", row)
    roster.note_activity(db, trainee, "audition", now)
    return load(db, added.lastrowid or 0)


def row_of(db: Db, audition: int, trainee: int | None = None) -> sqlite3.Row:
    found = "SELECT * FROM auditions WHERE id = ? AND trainee = coalesce(?, trainee)"
    row: sqlite3.Row | None = db.execute(found, (audition, trainee)).fetchone()
    if row is None:
        raise Unknown
    return row


def load(db: Db, audition: int, trainee: int | None = None) -> Sitting:
    row = row_of(db, audition, trainee)
    acts = db.execute("SELECT kind, value, ms, time FROM acts WHERE audition = ? ORDER BY turn", (audition,)).fetchall()
    run = Run(parsed(row["script"]), (Act(*act[:3]) for act in acts))
    time = (acts[-1] if acts else row)["time"]
    return Sitting(audition, row["trainee"], row["exam"], time, run)


def latest(db: Db, trainee: int, exam: int | None, game: GameName | None = None) -> int | None:
    """The id of his audition in that exam, or of his latest in practice."""
    his = "SELECT max(id) FROM auditions WHERE trainee = ? AND exam IS ? AND game = coalesce(?, game)"
    found: int | None = db.execute(his, (trainee, exam, game)).fetchone()[0]
    return found


def act(db: Db, sitting: Sitting, kind: Kind, value: str, ms: int | None, language: Language, now: int) -> bool:
    """Takes one act, and gives whether it ended a marked coup.

    The page's own time is believed, so that an outage does not count against his coups an hour. Nor does a guided coup.
    """
    run, gap = sitting.run, max(0, now - sitting.time)
    took = 0 if run.is_guided else min(gap, SUMS_MS if ms is None else ms)
    taken = Act(kind, run.understood(kind, value, language), took)
    db.execute("INSERT INTO acts VALUES (?, ?, ?, ?, ?, ?)", (sitting.id, run.turn, *taken, now))
    over, game = len(run.coups), run.script.game
    run.take(taken)
    for coup in run.coups[over:]:
        for asked, mark in coup.marks:
            items.record(
                db, sitting.trainee, "audition", sitting.exam, asked, mark, now, game=game, audition=sitting.id
            )
    if run.stage == "done":
        db.execute("UPDATE auditions SET done = 1 WHERE id = ?", (sitting.id,))
    return len(run.coups) > over


def judge(db: Db, audition: int, checklist: Checklist) -> None:
    db.execute("UPDATE auditions SET checklist = ? WHERE id = ?", (checklist.model_dump_json(), audition))


def view(sitting: Sitting) -> AuditionView:
    run, script = sitting.run, sitting.run.script
    return AuditionView(
        id=sitting.id,
        game=script.game,
        exam=sitting.exam,
        turn=run.turn,
        stage=run.stage,
        coup=0 if run.is_guided else min(len(run.coups) + 1, len(script.coups)),
        coups=len(script.coups),
        pace_ms=script.terms.pace_ms,
        indices=script.terms.indices,
        seats=script.seats,
        commission=script.commission,
        plaques=script.plaques,
        frames=run.frames,
        options=run.options,
        guidance=guidance(run),
    )
