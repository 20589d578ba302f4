"""One page for an employer: what a trainee did in one game, and how well."""

from collections.abc import Mapping
from itertools import pairwise

from pydantic import Field

from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.school import grading
from croupier.school.audition.results import HOUR_MS
from croupier.school.audition.script import POINTS
from croupier.school.course import courses, progress
from croupier.school.course.progress import PlaceInCourse
from croupier.school.exercise import Frozen
from croupier.school.marking import OF_VIGILANCE, Part
from croupier.school.roster import Trainee
from croupier.school.skills import RECENT
from croupier.school.store import Db

BREAK_MS = 5 * 60_000
"""No exercise or coup takes this long, so a longer gap between two marks is a break and is not counted."""
_HIS = "FROM marks WHERE trainee = :id AND game = :game"


class Watch(Frozen):
    """How he kept watch, in one kind of work."""

    coups: int
    misdeals: int
    caught: int
    lately: Part = Field(description="How many of his latest 20 misdeals he caught.")
    handled: int = Field(description="Caught in time, named and remedied.")
    clean: int = Field(description="The chances that he had to raise a false alarm.")
    false_alarms: int
    reaction_ms: int | None
    coups_an_hour: int | None


class Record(Frozen):
    school: str
    name: str
    game: GameName
    house: str
    time: int = Field(description="When this was drawn up.")
    began: int | None
    ended: int | None = Field(description="These two are his first mark and his latest.")
    minutes: int = Field(description="At work: from mark to mark, without any gap of over five minutes.")
    place: PlaceInCourse
    table: Watch = Field(description="At a real table.")
    screen: Watch = Field(description="In drills, exams and auditions. Its pace is that of his finished auditions.")
    exams: list[grading.ExamResult] = Field(description="Those that he has finished, the newest first.")


def record(db: Db, trainee: Trainee, house: House, now: int) -> Record:
    his = {"id": trainee.id, "game": house.game}
    sat = [result for result in grading.begun_by(db, trainee, house.game) if result.finished]
    # An exam that he is still sitting is left out, or this page would mark it for him as he went.
    counted = f"{_HIS} AND (exam IS NULL OR exam IN ({', '.join(str(result.exam.id) for result in sat)}))"
    times = [time for (time,) in db.execute(f"SELECT time {_HIS} ORDER BY time", his)]
    return Record(
        school=courses.school_name(db),
        name=trainee.name,
        game=house.game,
        house=house.name,
        time=now,
        began=times[0] if times else None,
        ended=times[-1] if times else None,
        minutes=sum(gap for before, after in pairwise(times) if (gap := after - before) <= BREAK_MS) // 60_000,
        place=progress.place(db, trainee, house, now),
        table=_watch(db, f"{counted} AND drill = 'table'", his, _pace_at_the_table(db, his)),
        screen=_watch(db, f"{counted} AND drill != 'table'", his, _pace_in_auditions(db, his)),
        exams=sat,
    )


def _watch(db: Db, scope: str, his: Mapping[str, object], pace: int | None) -> Watch:
    # A false alarm of one point is a second mark in a coup that had a misdeal.
    figures = """
        total(out_of > 1) AS coups, total(outcome IN ('caught', 'missed')) AS misdeals,
        total(outcome = 'caught') AS caught, total(outcome = 'caught' AND points = out_of) AS handled,
        total(outcome IN ('false_alarm', 'passed')) AS clean, total(outcome = 'false_alarm') AS false_alarms,
        round(avg(ms) FILTER (WHERE outcome = 'caught')) AS reaction_ms
    """
    latest = f"SELECT outcome = 'caught' {scope} AND outcome IN ('caught', 'missed') ORDER BY time DESC LIMIT {RECENT}"
    caught = [it for (it,) in db.execute(latest, his)]
    totals = db.execute(f"SELECT {figures} {scope} AND {OF_VIGILANCE}", his).fetchone()
    return Watch(**totals, lately=Part(points=sum(caught), out_of=len(caught)), coups_an_hour=pace)


def _pace_at_the_table(db: Db, his: Mapping[str, object]) -> int | None:
    """From each coup's mark to the next one's, within a turn."""
    coups = db.execute(f"SELECT turn, time {_HIS} AND drill = 'table' AND {OF_VIGILANCE} ORDER BY turn, time", his)
    gaps = [after[1] - before[1] for before, after in pairwise(coups) if before[0] == after[0]]
    kept = [gap for gap in gaps if gap <= BREAK_MS]
    return _an_hour(len(kept), sum(kept))


def _pace_in_auditions(db: Db, his: Mapping[str, object]) -> int | None:
    finished = "audition IN (SELECT id FROM auditions WHERE trainee = :id AND game = :game AND done)"
    (coups,) = db.execute(f"SELECT count(*) FROM marks WHERE {finished} AND skill = '{POINTS}'", his).fetchone()
    return _an_hour(coups, db.execute(f"SELECT total(ms) FROM acts WHERE {finished}", his).fetchone()[0])


def _an_hour(coups: int, ms: float) -> int | None:
    return round(HOUR_MS * coups / ms) if ms else None
