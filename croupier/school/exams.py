"""Exams: one paper for the whole class, made from a seed and stored whole."""

import secrets
from random import Random
from typing import Annotated, Self

from pydantic import Field, model_validator

from croupier.game.house import House
from croupier.game.text import Text
from croupier.school import draw, items, money, roster, spot
from croupier.school.errors import SchoolError, Unknown
from croupier.school.exercise import Frozen, Indices, Question, Scene
from croupier.school.items import Review
from croupier.school.marking import SCENE_MARKS
from croupier.school.plans import CHOICE
from croupier.school.store import Db

MAX_EXAMS = 1000
Count = Annotated[int, Field(ge=0, le=100)]
Seed = Annotated[int, Field(ge=0, lt=10**12, default_factory=lambda: secrets.randbelow(10**9))]


class Terms(Frozen):
    title: Annotated[str, Field(max_length=80)] = ""
    seed: Seed
    draw: Count = 12
    spot: Count = 10
    bank: Count = 4
    pass_mark: Annotated[int, Field(ge=1, le=100)] = 80
    """Per cent."""
    pace_ms: Annotated[int, Field(ge=300, le=5000)] = 1400
    indices: Indices = "en"

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.length:
            raise ValueError("an exam needs at least one question")
        return self

    @property
    def length(self) -> int:
        return self.draw + self.spot + self.bank


class Exam(Frozen):
    """As a trainee may know it: without its seed."""

    id: int
    title: str
    house: str
    length: int
    out_of: int
    pass_mark: int
    pace_ms: int
    indices: Indices
    time: int
    closed: bool


class Part(Frozen):
    points: int
    out_of: int


class Result(Frozen):
    """The marks are None until the paper is finished or closed, since a running total would be a hint."""

    exam: Exam
    trainee: int
    name: str
    answered: int
    finished: bool
    time: int | None = None
    points: int | None = None
    percent: int | None = None
    passed: bool | None = None
    parts: dict[str, Part] = Field(default_factory=dict)
    outcomes: dict[str, int] = Field(default_factory=dict)
    """Of the coups that were watched."""
    reaction_ms: int | None = None
    review: list[Review] = Field(default_factory=list)


def paper(terms: Terms, house: House) -> list[Question | Scene]:
    rng = Random(terms.seed)
    # Neither so few misdeals that silence passes, nor a fixed number that could be counted down.
    misdeals = round(terms.spot * rng.uniform(0.4, 0.65))
    faults = {skill: weight for skill, weight in spot.skills(house).items() if skill != CHOICE}
    scenes = [spot.make(skill, house, rng, True) for skill in _spread(faults, misdeals, rng)]
    scenes += [spot.make(s, house, rng, False) for s in _spread(spot.skills(house), terms.spot - misdeals, rng)]
    rng.shuffle(scenes)
    return [
        *(draw.make(skill, house, rng) for skill in _spread(draw.skills(house), terms.draw, rng)),
        *scenes,
        *(money.make(skill, house, rng) for skill in _spread(money.skills(house), terms.bank, rng)),
    ]


def _spread(weights: dict[str, float], count: int, rng: Random) -> list[str]:
    """By weight, and none twice until all have come."""
    chosen: list[str] = []
    while len(chosen) < count:
        chosen += sorted(weights, key=lambda skill: rng.expovariate(weights[skill]))
    return chosen[:count]


def create(db: Db, terms: Terms, exercises: list[Question | Scene], house: House, now: int) -> Exam:
    if db.execute("SELECT count(*) FROM exams").fetchone()[0] >= MAX_EXAMS:
        raise SchoolError(Text("This class has had {most} exams. Start a new one with another --data.", most=MAX_EXAMS))
    stored = terms.model_copy(update={"title": roster.tidy(terms.title)}).model_dump_json()
    row = stored, house.name, terms.draw + terms.bank + terms.spot * SCENE_MARKS, now
    exam = db.execute("INSERT INTO exams (terms, house, out_of, time) VALUES (?, ?, ?, ?)", row).lastrowid or 0
    rows = [(exam, number, exercise.model_dump_json()) for number, exercise in enumerate(exercises, 1)]
    db.executemany("INSERT INTO papers VALUES (?, ?, ?)", rows)
    return find(db, exam)


def terms_of(db: Db, exam: int) -> Terms:
    return Terms.model_validate_json(db.execute("SELECT terms FROM exams WHERE id = ?", (exam,)).fetchone()[0])


def find(db: Db, exam: int) -> Exam:
    row = db.execute("SELECT * FROM exams WHERE id = ?", (exam,)).fetchone()
    if row is None:
        raise Unknown
    terms = Terms.model_validate_json(row["terms"])
    return Exam.model_validate({**dict(row), **dict(terms), "length": terms.length})


def every(db: Db) -> list[Exam]:
    return [find(db, exam) for (exam,) in db.execute("SELECT id FROM exams ORDER BY id DESC").fetchall()]


def close(db: Db, exam: int) -> None:
    db.execute("UPDATE exams SET closed = 1 WHERE id = ?", (find(db, exam).id,))


def question(db: Db, exam: int, number: int) -> Question | Scene:
    row = db.execute("SELECT exercise FROM papers WHERE exam = ? AND number = ?", (exam, number)).fetchone()
    return items.EXERCISE.validate_json(row[0])


def is_sitting(db: Db, trainee: int) -> bool:
    """Whether he has begun an exam that is open, and not finished it."""
    begun = db.execute(
        "SELECT exam, sum(done) FROM items JOIN exams ON exams.id = exam "
        "WHERE trainee = ? AND exam > 0 AND NOT closed GROUP BY exam",
        (trainee,),
    )
    return any(done < find(db, exam).length for exam, done in begun.fetchall())


def result(db: Db, exam: Exam, trainee: roster.Trainee, *, with_review: bool = False) -> Result:
    marks = db.execute("SELECT * FROM marks WHERE trainee = ? AND exam = ?", (trainee.id, exam.id)).fetchall()
    finished = len(marks) == exam.length or (exam.closed and bool(marks))
    so_far = Result(exam=exam, trainee=trainee.id, name=trainee.name, answered=len(marks), finished=finished)
    if not finished:
        return so_far
    terms, points = terms_of(db, exam.id), sum(mark["points"] for mark in marks)
    outcomes = [mark["outcome"] for mark in marks]
    reactions = [mark["ms"] for mark in marks if mark["outcome"] == "caught"]
    done = "SELECT * FROM items WHERE trainee = ? AND exam = ? AND done ORDER BY number"
    rows = db.execute(done, (trainee.id, exam.id)) if with_review else ()
    figures = {
        "time": max(mark["time"] for mark in marks),
        "points": points,
        # Rounded down, so that the figure shown never reaches a pass mark that the marks did not.
        "percent": 100 * points // exam.out_of,
        "passed": 100 * points >= exam.pass_mark * exam.out_of,
        "parts": {
            drill: Part(points=sum(mark["points"] for mark in marks if mark["drill"] == drill), out_of=out_of)
            for drill, out_of in (("draw", terms.draw), ("spot", terms.spot * SCENE_MARKS), ("bank", terms.bank))
            if out_of
        },
        "outcomes": {name: outcomes.count(name) for name in ("caught", "missed", "false_alarm", "passed")},
        "reaction_ms": sum(reactions) // len(reactions) if reactions else None,
        "review": [items.review(items.of_row(row)) for row in rows],
    }
    return so_far.model_copy(update=figures)


def results(db: Db, exam: Exam) -> list[Result]:
    """Of everybody who has begun it."""
    sat = "SELECT id, name FROM trainees AS t WHERE EXISTS (SELECT 1 FROM items WHERE trainee = t.id AND exam = ?)"
    return [result(db, exam, roster.Trainee(*row)) for row in db.execute(f"{sat} ORDER BY folded", (exam.id,))]
