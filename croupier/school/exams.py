"""Exams: one paper for the whole class, made from a seed and stored whole."""

from random import Random
from typing import Annotated

from pydantic import Field

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import draw, items, money, roster, spot
from croupier.school.audition import results as auditions
from croupier.school.audition import sittings
from croupier.school.audition.results import AuditionResult
from croupier.school.audition.script import MAX_COUPS, AuditionTerms, Script
from croupier.school.audition.writing import write
from croupier.school.errors import SchoolError, Unknown
from croupier.school.exercise import Frozen, Indices, Pace, PassMark, Question, Scene, Seed
from croupier.school.items import Review
from croupier.school.marking import SCENE_MARKS, Attempt, Part
from croupier.school.store import Db

MAX_EXAMS = 1000
_WORK = """(
    SELECT trainee, exam, done FROM items WHERE exam > 0
    UNION ALL SELECT trainee, exam, done FROM auditions WHERE exam > 0
)"""
"""Every question and audition that has been begun in an exam."""
Count = Annotated[int, Field(ge=0, le=100)]


class Terms(Frozen):
    title: Annotated[str, Field(max_length=80)] = ""
    seed: Seed
    draw: Count = 12
    spot: Count = 10
    bank: Count = 4
    audition: Annotated[int, Field(ge=0, le=MAX_COUPS)] = Field(
        0,
        description="Coups of an audition, the same for everybody: see `POST /api/drills/audition`. "
        "For an audition alone, give 0 for `draw`, `spot` and `bank`.",
    )
    pass_mark: PassMark = 80
    pace_ms: Pace = 1400
    indices: Indices = "en"

    @property
    def length(self) -> int:
        return self.draw + self.spot + self.bank


class Exam(Frozen):
    """As a trainee may know it: without its seed."""

    id: int
    title: str
    house: str
    length: int
    """Questions on the paper."""
    audition: int
    """Coups to run after it."""
    out_of: int
    pass_mark: int
    pace_ms: int
    indices: Indices
    time: int
    closed: bool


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
    interrupted: int = 0
    """Questions that an outage had changed, or left to the phone alone to time."""
    audition: AuditionResult | None = None
    review: list[Review] = Field(default_factory=list)


def paper(terms: Terms, house: House) -> list[Question | Scene]:
    rng = Random(terms.seed)
    # Neither so few misdeals that silence passes, nor a fixed number that could be counted down.
    misdeals = round(terms.spot * rng.uniform(0.4, 0.65))
    scenes = [spot.make(skill, house, rng, True) for skill in _spread(spot.skills(house), misdeals, rng)]
    scenes += [spot.make(s, house, rng, False) for s in _spread(spot.skills(house), terms.spot - misdeals, rng)]
    rng.shuffle(scenes)
    return [
        *(draw.make(skill, house, rng) for skill in _spread(draw.skills(house), terms.draw, rng)),
        *scenes,
        *(money.make(skill, house, rng) for skill in _spread(money.skills(house), terms.bank, rng)),
    ]


def audition_script(terms: Terms, house: House) -> Script | None:
    if not terms.audition:
        return None
    return write(AuditionTerms.model_validate({**dict(terms), "coups": terms.audition}), house, exam=True)


def _spread(weights: dict[str, float], count: int, rng: Random) -> list[str]:
    """By weight, and none twice until all have come."""
    chosen: list[str] = []
    while len(chosen) < count:
        chosen += sorted(weights, key=lambda skill: rng.expovariate(weights[skill]))
    return chosen[:count]


def create(
    db: Db, terms: Terms, exercises: list[Question | Scene], script: Script | None, house: House, now: int
) -> Exam:
    if db.execute("SELECT count(*) FROM exams").fetchone()[0] >= MAX_EXAMS:
        raise SchoolError(Text("This class has had {most} exams. Start a new one with another --data.", most=MAX_EXAMS))
    stored = terms.model_copy(update={"title": roster.tidy(terms.title)}).model_dump_json()
    out_of = terms.draw + terms.bank + terms.spot * SCENE_MARKS + (script.out_of if script else 0)
    row = stored, house.name, out_of, now, script and script.model_dump_json()
    added = db.execute("INSERT INTO exams (terms, house, out_of, time, audition) VALUES (?, ?, ?, ?, ?)", row)
    exam = added.lastrowid or 0
    rows = [(exam, number, exercise.model_dump_json()) for number, exercise in enumerate(exercises, 1)]
    db.executemany("INSERT INTO papers VALUES (?, ?, ?)", rows)
    return find(db, exam)


def terms_of(db: Db, exam: int) -> Terms:
    return Terms.model_validate_json(db.execute("SELECT terms FROM exams WHERE id = ?", (exam,)).fetchone()[0])


def find(db: Db, exam: int) -> Exam:
    row = db.execute("SELECT id, terms, house, out_of, time, closed FROM exams WHERE id = ?", (exam,)).fetchone()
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


def script_of(db: Db, exam: int) -> Script:
    (stored,) = db.execute("SELECT audition FROM exams WHERE id = ?", (exam,)).fetchone()
    if stored is None:
        raise Unknown
    return Script.model_validate_json(stored)


def is_sitting(db: Db, trainee: int) -> bool:
    """Whether he has begun an exam that is open, and not finished it. An audition counts as one more question."""
    begun = db.execute(
        f"SELECT exam, sum(done) FROM {_WORK} JOIN exams ON id = exam WHERE trainee = ? AND NOT closed GROUP BY exam",
        (trainee,),
    )
    papers = ((find(db, exam), done) for exam, done in begun.fetchall())
    return any(done < paper.length + bool(paper.audition) for paper, done in papers)


def result(db: Db, exam: Exam, trainee: roster.Trainee, *, with_review: bool = False) -> Result:
    every_mark = db.execute("SELECT * FROM marks WHERE trainee = ? AND exam = ?", (trainee.id, exam.id)).fetchall()
    marks = [mark for mark in every_mark if mark["drill"] != "audition"]
    sitting = sittings.latest(db, trainee.id, exam.id)
    audition = sitting and auditions.result(db, sitting, with_review=with_review)
    complete = len(marks) == exam.length and (not exam.audition or bool(audition and audition.finished))
    finished = complete or (exam.closed and bool(every_mark))
    so_far = Result(exam=exam, trainee=trainee.id, name=trainee.name, answered=len(marks), finished=finished)
    if not finished:
        return so_far
    points, outcomes = sum(mark["points"] for mark in every_mark), [mark["outcome"] for mark in marks]
    reactions = [mark["ms"] for mark in marks if mark["outcome"] == "caught"]
    done = "FROM items WHERE trainee = ? AND exam = ? AND done ORDER BY number"
    attempts = [
        Attempt.model_validate_json(it) for (it,) in db.execute(f"SELECT attempt {done}", (trainee.id, exam.id))
    ]
    rows = db.execute(f"SELECT * {done}", (trainee.id, exam.id)) if with_review else ()
    figures = {
        "time": max(mark["time"] for mark in every_mark),
        "points": points,
        # Rounded down, so that the figure shown never reaches a pass mark that the marks did not.
        "percent": 100 * points // exam.out_of,
        "passed": 100 * points >= exam.pass_mark * exam.out_of
        and (not exam.audition or bool(audition and audition.passed)),
        "parts": {
            drill: Part(points=sum(mark["points"] for mark in every_mark if mark["drill"] == drill), out_of=out_of)
            for drill, out_of in _shares(db, exam).items()
            if out_of
        },
        "outcomes": {name: outcomes.count(name) for name in ("caught", "missed", "false_alarm", "passed")},
        "reaction_ms": sum(reactions) // len(reactions) if reactions else None,
        "interrupted": sum(attempt.delayed or attempt.asking > 1 for attempt in attempts),
        "audition": audition,
        "review": [items.review(items.of_row(row)) for row in rows],
    }
    return so_far.model_copy(update=figures)


def _shares(db: Db, exam: Exam) -> dict[str, int]:
    """What each part is marked out of."""
    terms = terms_of(db, exam.id)
    paper = {"draw": terms.draw, "spot": terms.spot * SCENE_MARKS, "bank": terms.bank}
    return paper | {"audition": exam.out_of - sum(paper.values())}


def results(db: Db, exam: Exam) -> list[Result]:
    """Of everybody who has begun it."""
    sat = f"SELECT id, name FROM trainees WHERE id IN (SELECT trainee FROM {_WORK} WHERE exam = ?) ORDER BY folded"
    return [result(db, exam, roster.Trainee(*row)) for row in db.execute(sat, (exam.id,)).fetchall()]


def begun_by(db: Db, trainee: roster.Trainee) -> list[Result]:
    """The newest first."""
    begun = db.execute(f"SELECT DISTINCT exam FROM {_WORK} WHERE trainee = ? ORDER BY exam DESC", (trainee.id,))
    return [result(db, find(db, exam), trainee) for (exam,) in begun.fetchall()]
