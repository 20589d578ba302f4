"""What a trainee's marks in an exam add up to, and why he failed it if he did."""

import sqlite3
from collections.abc import Iterator, Sequence

from pydantic import Field

from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import drills, exams, items
from croupier.school.audition import results as auditions
from croupier.school.audition import sittings
from croupier.school.audition.results import AuditionResult
from croupier.school.exams import Exam
from croupier.school.exercise import Frozen
from croupier.school.games import USUAL_RULES
from croupier.school.items import Review
from croupier.school.marking import VIGILANCE, Attempt, Part
from croupier.school.roster import Trainee
from croupier.school.store import Db


class ExamResult(Frozen):
    """The marks are None until the exam is finished or closed, since a running total would be a hint."""

    exam: Exam
    trainee: int
    name: str
    answered: int
    awaits_table: bool = Field(description="All that is left is coups at a real table.")
    dealt: int = Field(description="Coups that he has dealt at a real table.")
    finished: bool
    time: int | None = None
    points: int | None = None
    percent: int | None = None
    passed: bool | None = None
    failed_on: list[Text] = Field(default_factory=list, description="Why he failed.")
    parts: dict[str, Part] = Field(default_factory=dict)
    outcomes: dict[str, int] = Field(default_factory=dict, description="Of the coups that he watched, ran or dealt.")
    reaction_ms: int | None = None
    interrupted: int = 0
    """Questions that an outage had changed, or left to the phone alone to time."""
    audition: AuditionResult | None = None
    review: list[Review] = Field(default_factory=list)


def result(db: Db, exam: Exam, trainee: Trainee, *, with_review: bool = False) -> ExamResult:
    his = trainee.id, exam.id
    marks = db.execute("SELECT * FROM marks WHERE trainee = ? AND exam = ? AND drill != 'table'", his).fetchall()
    answered, dealt = sum(mark["drill"] != "audition" for mark in marks), exams.table_marks(db, trainee.id, exam)
    sitting = sittings.latest(db, *his)
    audition = auditions.result(db, sitting, with_review=with_review) if sitting else None
    on_screen = answered == exam.length and (not exam.audition or bool(audition and audition.finished))
    marks += dealt
    finished = (on_screen and len(dealt) == exam.table) or (exam.closed and bool(marks))
    so_far = ExamResult(
        exam=exam,
        trainee=trainee.id,
        name=trainee.name,
        answered=answered,
        awaits_table=on_screen and not finished,
        dealt=len(dealt),
        finished=finished,
    )
    if not finished:
        return so_far
    points, parts = sum(mark["points"] for mark in marks), _parts(db, exam, marks)
    reactions = [mark["ms"] for mark in marks if mark["outcome"] == "caught" and mark["ms"] is not None]
    done = "FROM items WHERE trainee = ? AND exam = ? AND done ORDER BY number"
    attempts = [Attempt.model_validate_json(it) for (it,) in db.execute(f"SELECT attempt {done}", his)]
    failed_on = list(_shortfalls(exam, parts, audition))
    figures = {
        "time": max(mark["time"] for mark in marks),
        "points": points,
        # Rounded down, so that the figure shown never reaches a pass mark that the marks did not.
        "percent": 100 * points // exam.out_of,
        "passed": not failed_on,
        "failed_on": failed_on,
        "parts": parts,
        "outcomes": {name: sum(mark["outcome"] == name for mark in marks) for name in VIGILANCE},
        "reaction_ms": sum(reactions) // len(reactions) if reactions else None,
        "interrupted": sum(attempt.delayed or attempt.asking > 1 for attempt in attempts),
        "audition": audition,
        "review": [items.review(items.of_row(it)) for it in db.execute(f"SELECT * {done}", his)] if with_review else [],
    }
    return so_far.model_copy(update=figures)


def results(db: Db, exam: Exam) -> list[ExamResult]:
    """Of everybody who has begun it."""
    return [result(db, exam, trainee) for trainee in exams.candidates(db, exam.id)]


def begun_by(db: Db, trainee: Trainee, game: GameName) -> list[ExamResult]:
    """The newest first."""
    return [result(db, exam, trainee) for exam in exams.sat_by(db, trainee.id) if exam.game == game]


def _parts(db: Db, exam: Exam, marks: Sequence[sqlite3.Row]) -> dict[str, Part]:
    shares = exams.terms_of(db, exam.id).shares
    shares["audition"] = exam.out_of - sum(shares.values())
    return {
        part: Part(points=sum(mark["points"] for mark in marks if mark["drill"] == part), out_of=shares[part])
        for part in ("draw", "spot", "bank", "audition", "table")
        if shares[part]
    }


def _shortfalls(exam: Exam, parts: dict[str, Part], audition: AuditionResult | None) -> Iterator[Text]:
    if exam.each_part:
        titles: list[tuple[str, Text]] = [
            *drills.titles(USUAL_RULES[exam.game]).items(),
            ("table", Text("At the real table")),
        ]
        needed = [(title, parts[name]) for name, title in titles if name in parts]
    else:
        needed = [(Text("Total"), Part(points=sum(part.points for part in parts.values()), out_of=exam.out_of))]
    yield from (part.told(title) for title, part in needed if not part.reaches(exam.pass_mark))
    if audition and audition.finished:
        yield from (Text("Audition · {what}", what=what) for what in audition.failed_on)
    elif exam.audition:
        yield Text("The audition was not finished")
