"""Exercises that were set for a trainee, in a drill or an exam, and what he may be told of them."""

import sqlite3
from dataclasses import dataclass, replace
from decimal import Decimal

from pydantic import TypeAdapter

from croupier.game.rules.house import STANDARD
from croupier.game.rules.order import GameName
from croupier.game.text import Text, amount
from croupier.school import marking, roster
from croupier.school.errors import Unknown
from croupier.school.exercise import (
    Beat,
    Drill,
    DrillQuestion,
    Exercise,
    Finding,
    Frozen,
    Option,
    Prompt,
    Scene,
)
from croupier.school.marking import Attempt, Mark, Stage
from croupier.school.spot import faults
from croupier.school.store import Db

EXERCISE: TypeAdapter[DrillQuestion | Scene] = TypeAdapter(Exercise)


@dataclass(frozen=True)
class Item:
    id: int
    trainee: int
    game: GameName
    exam: int | None
    number: int
    """Its place, from 1, in the exam or among this trainee's exercises of its drill."""
    run: str
    """The start of the server whose clock the attempt is on."""
    attempt: Attempt
    exercise: DrillQuestion | Scene


class Review(Frozen):
    """An exercise with its key."""

    drill: Drill
    mark: Mark
    key: str | None = None
    given: str | None = None
    key_label: Text | None = None
    given_label: Text | None = None
    rule: Text
    prompt: Prompt | None = None
    note: Text | None = None
    replay: tuple[Beat, ...] = ()
    stopped_at: int | None = None
    fault: Finding | None = None
    remedy_label: Text | None = None


class SetWork(Frozen):
    """Where an exercise stands in practice that the instructor or the course has set."""

    label: Text
    number: int
    length: int


class ItemView(Frozen):
    """All that a trainee's browser is sent. It holds no beat that has not happened, and no key before the end."""

    id: int
    drill: Drill
    number: int
    stage: Stage
    used_ms: int
    """Since the question, or the newest beat, was first sent."""
    asking: int
    """Goes up when an outage has had the question changed for another."""
    prompt: Prompt | None
    note: Text | None
    beats: tuple[Beat, ...]
    options: tuple[Option, ...]
    review: Review | None
    """Never in an exam."""
    set_work: SetWork | None = None
    """Only in the reply that sets the exercise."""


def of_row(row: sqlite3.Row) -> Item:
    attempt, exercise = Attempt.model_validate_json(row["attempt"]), EXERCISE.validate_json(row["exercise"])
    return Item(row["id"], row["trainee"], row["game"], row["exam"], row["number"], row["run"], attempt, exercise)


def load(db: Db, trainee: int, item: int) -> Item:
    row = db.execute("SELECT * FROM items WHERE id = ? AND trainee = ?", (item, trainee)).fetchone()
    if row is None:
        raise Unknown
    return of_row(row)


def create(
    db: Db,
    trainee: int,
    game: GameName,
    exam: int | None,
    number: int,
    exercise: DrillQuestion | Scene,
    run: str,
    now: int,
) -> Item:
    attempt = marking.begin(exercise, now)
    added = db.execute(
        "INSERT INTO items (trainee, game, drill, exam, number, run, attempt, exercise) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (trainee, game, exercise.drill, exam, number, run, attempt.model_dump_json(), exercise.model_dump_json()),
    )
    roster.note_activity(db, trainee, "exam" if exam else exercise.drill, now)
    return Item(added.lastrowid or 0, trainee, game, exam, number, run, attempt, exercise)


def save(db: Db, item: Item, attempt: Attempt, run: str) -> Item:
    row = attempt.model_dump_json(), attempt.stage == "done", run, item.id
    db.execute("UPDATE items SET attempt = ?, done = ?, run = ? WHERE id = ?", row)
    return replace(item, attempt=attempt, run=run)


def ask_instead(db: Db, item: Item, exercise: DrillQuestion | Scene, attempt: Attempt, run: str) -> Item:
    db.execute("UPDATE items SET exercise = ? WHERE id = ?", (exercise.model_dump_json(), item.id))
    return save(db, replace(item, exercise=exercise), attempt, run)


def excused(db: Db, trainee: int, exam: int) -> int:
    query = "SELECT total(json_extract(attempt, '$.excused')) FROM items WHERE trainee = ? AND exam = ?"
    return int(db.execute(query, (trainee, exam)).fetchone()[0])


def record(
    db: Db,
    trainee: int,
    drill: str,
    exam: int | None,
    skill: str,
    mark: Mark,
    now: int,
    *,
    game: GameName = STANDARD.game,
    turn: int | None = None,
    coup: int | None = None,
    audition: int | None = None,
) -> None:
    """Stores one mark. `turn` and `coup` place it at the real table."""
    row = dict(mark) | {"trainee": trainee, "drill": drill, "exam": exam, "skill": skill, "time": now, "game": game}
    row |= {"turn": turn, "coup": coup, "audition": audition}
    db.execute(f"INSERT INTO marks ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values()))
    roster.note_activity(db, trainee, "exam" if exam else drill, now)


def view(item: Item, now: int) -> ItemView:
    exercise, attempt = item.exercise, item.attempt
    scene = exercise if isinstance(exercise, Scene) else None
    seen = len(attempt.shown) if attempt.stopped_at is None else attempt.stopped_at + 1
    return ItemView(
        id=item.id,
        drill=exercise.drill,
        number=item.number,
        stage=attempt.stage,
        used_ms=max(0, now - attempt.shown[-1]),
        asking=attempt.asking,
        prompt=exercise.prompt if isinstance(exercise, DrillQuestion) else None,
        note=scene.note if scene else None,
        beats=scene.beats[:seen] if scene else (),
        options=marking.options(exercise, attempt),
        review=review(item) if attempt.stage == "done" and item.exam is None else None,
    )


def review(item: Item) -> Review:
    exercise, attempt = item.exercise, item.attempt
    mark = marking.mark(exercise, attempt)
    if isinstance(exercise, DrillQuestion):
        options = exercise.prompt.options
        return Review(
            drill=exercise.drill,
            mark=mark,
            key=exercise.key,
            given=attempt.given,
            key_label=_label(exercise.key, options),
            given_label=_label(attempt.given, options),
            rule=exercise.why,
            prompt=exercise.prompt,
        )
    return Review(
        drill="spot",
        mark=mark,
        given_label=_label(attempt.given, faults(exercise.game)),
        rule=exercise.rule,
        note=exercise.note,
        replay=exercise.beats,
        stopped_at=attempt.stopped_at,
        fault=exercise.fault,
        remedy_label=exercise.remedies[marking.offer(exercise, attempt)[int(attempt.remedy)]]
        if attempt.remedy
        else None,
    )


def _label(value: str | None, options: tuple[Option, ...]) -> Text | None:
    if value and not options:
        return amount(Decimal(value))
    return next((option.label for option in options if option.value == value), None)
