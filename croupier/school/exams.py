"""Exams: one paper for the whole class, made from a seed and stored whole. `grading.py` marks them."""

import sqlite3
from collections.abc import Mapping
from random import Random
from typing import Annotated

from pydantic import Field

from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import drills, items, roster, spot
from croupier.school.audition.script import MAX_COUPS, AuditionTerms, Script
from croupier.school.audition.writing import write
from croupier.school.errors import SchoolError, Unknown
from croupier.school.exercise import Drill, DrillQuestion, Frozen, Indices, Pace, PassMark, Scene, Seed
from croupier.school.marking import OF_VIGILANCE, SCENE_MARKS
from croupier.school.store import Db

MAX_EXAMS = 1000
MAX_TABLE_COUPS = 40
_WORK = """(
    SELECT trainee, exam, done FROM items WHERE exam > 0
    UNION ALL SELECT trainee, exam, done FROM auditions WHERE exam > 0
)"""
"""Every question and audition that has been begun in an exam."""
_BEGUN = f"(SELECT trainee, exam FROM {_WORK} UNION ALL SELECT trainee, exam FROM practicals WHERE exam > 0)"
Count = Annotated[int, Field(ge=0, le=100)]


class Parts(Frozen):
    """What an exam is made of, and what passes it."""

    draw: Count = 12
    spot: Count = 10
    bank: Count = 4
    audition: Annotated[int, Field(ge=0, le=MAX_COUPS)] = Field(
        default=0,
        description="Coups of an audition, the same for everybody: see `POST /api/drills/audition`. "
        "For an audition alone, give 0 for `draw`, `spot` and `bank`.",
    )
    table: Annotated[int, Field(ge=0, le=MAX_TABLE_COUPS)] = Field(default=0, description="Coups at a real table.")
    pass_mark: PassMark = 80
    pace_ms: Pace = 1400

    @property
    def length(self) -> int:
        return self.draw + self.spot + self.bank

    @property
    def is_empty(self) -> bool:
        return not (self.length or self.audition or self.table)

    @property
    def shares(self) -> dict[str, int]:
        """What each part but the audition is marked out of."""
        return {
            "draw": self.draw,
            "spot": self.spot * SCENE_MARKS,
            "bank": self.bank,
            "table": self.table * SCENE_MARKS,
        }


class Terms(Parts):
    title: Annotated[str, Field(max_length=80)] = ""
    seed: Seed
    indices: Indices = "en"
    game: GameName | None = Field(default=None, description="By default, the game that the request names.")


class Exam(Frozen):
    """As a trainee may know it: without its seed."""

    id: int
    title: str
    game: GameName
    house: str
    gate: str | None
    """The id of the course's week whose gate it is."""
    length: int
    """Questions on the paper."""
    audition: int
    """Coups to run after it."""
    table: int
    """Coups to deal at a real table."""
    out_of: int
    pass_mark: int
    each_part: bool
    """Whether each part needs the pass mark. In an exam from a class of format 2 or less, their sum does."""
    pace_ms: int
    indices: Indices
    time: int
    closed: bool


def paper(terms: Terms, house: House) -> list[DrillQuestion | Scene]:
    rng = Random(terms.seed)
    # Neither so few misdeals that silence passes, nor a fixed number that could be counted down.
    misdeals = round(terms.spot * rng.uniform(0.4, 0.65))
    scenes = [spot.make(skill, house, rng, True) for skill in _spread(spot.skills(house), misdeals, rng)]
    scenes += [spot.make(s, house, rng, False) for s in _spread(spot.skills(house), terms.spot - misdeals, rng)]
    rng.shuffle(scenes)

    def questions(drill: Drill, count: int) -> list[DrillQuestion | Scene]:
        return [drills.make(drill, asked, house, rng) for asked in _spread(drills.weights(drill, house), count, rng)]

    return [*questions("draw", terms.draw), *scenes, *questions("bank", terms.bank)]


def audition_script(terms: Terms, house: House) -> Script | None:
    if not terms.audition:
        return None
    return write(AuditionTerms.model_validate({**dict(terms), "coups": terms.audition}), house, exam=True)


def _spread(weights: Mapping[str, float], count: int, rng: Random) -> list[str]:
    """By weight, and none twice until all have come."""
    chosen: list[str] = []
    while len(chosen) < count:
        chosen += sorted(weights, key=lambda skill: rng.expovariate(weights[skill]))
    return chosen[:count]


def create(
    db: Db,
    terms: Terms,
    exercises: list[DrillQuestion | Scene],
    script: Script | None,
    house: House,
    now: int,
    gate: str | None = None,
) -> Exam:
    if db.execute("SELECT count(*) FROM exams").fetchone()[0] >= MAX_EXAMS:
        raise SchoolError(Text("This class has had {most} exams. Start a new one with another --data.", most=MAX_EXAMS))
    stored = terms.model_copy(update={"title": roster.tidy(terms.title), "game": house.game}).model_dump_json()
    out_of = sum(terms.shares.values()) + (script.out_of if script else 0)
    row = stored, house.name, house.game, gate, out_of, now, script and script.model_dump_json()
    columns = "terms, house, game, gate, out_of, time, audition, each_part"
    exam = db.execute(f"INSERT INTO exams ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, 1)", row).lastrowid or 0
    rows = [(exam, number, exercise.model_dump_json()) for number, exercise in enumerate(exercises, 1)]
    db.executemany("INSERT INTO papers VALUES (?, ?, ?)", rows)
    return find(db, exam)


def terms_of(db: Db, exam: int) -> Terms:
    return Terms.model_validate_json(db.execute("SELECT terms FROM exams WHERE id = ?", (exam,)).fetchone()[0])


def find(db: Db, exam: int) -> Exam:
    columns = "id, terms, house, game, gate, each_part, out_of, time, closed"
    row = db.execute(f"SELECT {columns} FROM exams WHERE id = ?", (exam,)).fetchone()
    if row is None:
        raise Unknown
    terms = Terms.model_validate_json(row["terms"])
    return Exam.model_validate({**dict(terms), **dict(row), "length": terms.length})


def every(db: Db) -> list[Exam]:
    return [find(db, exam) for (exam,) in db.execute("SELECT id FROM exams ORDER BY id DESC").fetchall()]


def close(db: Db, exam: int) -> None:
    db.execute("UPDATE exams SET closed = 1 WHERE id = ?", (find(db, exam).id,))


def question(db: Db, exam: int, number: int) -> DrillQuestion | Scene:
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


def table_marks(db: Db, trainee: int, exam: Exam) -> list[sqlite3.Row]:
    """For stopping or letting be each of his first coups at a real table in this exam, as many as it asks for."""
    his = f"SELECT * FROM marks WHERE trainee = ? AND exam = ? AND drill = 'table' AND {OF_VIGILANCE}"
    return db.execute(f"{his} ORDER BY turn, coup LIMIT ?", (trainee, exam.id, exam.table)).fetchall()


def awaiting_table(db: Db, trainee: int) -> list[Exam]:
    """The open exams in which he still has coups to deal at a real table."""
    found = [find(db, exam) for (exam,) in db.execute("SELECT id FROM exams WHERE NOT closed").fetchall()]
    return [exam for exam in found if len(table_marks(db, trainee, exam)) < exam.table]


def sat_by(db: Db, trainee: int) -> list[Exam]:
    """Those that he has begun, the newest first."""
    begun = db.execute(f"SELECT DISTINCT exam FROM {_BEGUN} WHERE trainee = ? ORDER BY exam DESC", (trainee,))
    return [find(db, exam) for (exam,) in begun.fetchall()]


def candidates(db: Db, exam: int) -> list[roster.Trainee]:
    """Everybody who has begun it."""
    sat = f"SELECT id, name FROM trainees WHERE id IN (SELECT trainee FROM {_BEGUN} WHERE exam = ?)"
    return [roster.Trainee(*row) for row in db.execute(f"{sat} ORDER BY unaccented(name)", (exam,))]
