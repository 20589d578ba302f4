"""What the marks add up to, for one trainee or the whole class."""

from pydantic import Field

from croupier.game.rules.order import GameName
from croupier.school import assignments, skills
from croupier.school.exercise import Frozen
from croupier.school.skills import Grasp, Skill
from croupier.school.store import Db

ACTIVE_MS = 90_000
_RUNS = 12
_SMALLEST_RUN = 5
_FIGURES = """
    count(outcome) AS answers,
    total(outcome = 'caught') AS caught, total(outcome = 'missed') AS missed,
    total(outcome = 'false_alarm') AS false_alarms, total(outcome = 'passed') AS passed,
    total(named) AS named, total(remedied) AS remedied,
    round(avg(ms) FILTER (WHERE outcome = 'caught')) AS reaction_ms,
    round(100.0 * sum(points) FILTER (WHERE drill = 'draw') / sum(out_of) FILTER (WHERE drill = 'draw')) AS draw,
    round(100.0 * sum(points) FILTER (WHERE drill = 'spot') / sum(out_of) FILTER (WHERE drill = 'spot')) AS spot,
    round(100.0 * sum(points) FILTER (WHERE drill = 'bank') / sum(out_of) FILTER (WHERE drill = 'bank')) AS bank,
    round(100.0 * sum(outcome = 'caught') / sum(outcome IN ('caught', 'missed'))) AS catch_rate,
    round(100.0 * sum(outcome = 'false_alarm') / sum(outcome IN ('false_alarm', 'passed'))) AS false_alarm_rate,
    round(100.0 * sum(outcome = 'caught' AND points = out_of) / sum(outcome IN ('caught', 'missed'))) AS handled_rate
"""


class Figures(Frozen):
    """Rates, and each drill's share of the marks, are per cent; None before there is anything to count."""

    answers: int
    draw: int | None
    spot: int | None
    bank: int | None
    caught: int
    missed: int
    false_alarms: int
    passed: int
    named: int
    remedied: int
    catch_rate: int | None
    false_alarm_rate: int | None
    reaction_ms: int | None
    handled_rate: int | None
    """Misdeals that were caught, named and remedied."""


class Standing(Figures):
    id: int
    name: str
    joined: bool
    """False for a name from the roster that nobody has taken yet."""
    doing: str | None
    active: bool
    released_until: int | None
    """While his name is open to rejoining."""


class Cell(Frozen):
    tries: int
    right: int
    ms: int | None


class Catches(Cell):
    named: int
    remedied: int


class Run(Frozen):
    """Answers that came one after another."""

    time: int
    answers: int
    percent: int


class Report(Frozen):
    figures: Figures
    cells: dict[str, Cell]
    """By skill, for the heat map."""
    faults: dict[str, Catches]
    """Misdeals that were met and caught, by code."""
    progress: dict[str, list[Run]]


class TraineeSkills(Frozen):
    id: int
    name: str
    skills: dict[str, Grasp] = Field(description="By skill id. A skill that he has not met is left out.")
    weak: list[str] = Field(description="The ids of the skills in which he is weak.")
    assigned: dict[str, int] = Field(description="By skill id, the exercises that he has been set and not yet done.")


class SkillsTable(Frozen):
    skills: list[Skill]
    trainees: list[TraineeSkills]


def standings(db: Db, game: GameName, now: int) -> list[Standing]:
    rows = db.execute(
        "SELECT trainees.id, name, joined, doing, seen > :now - :active AS active, "
        f"CASE WHEN released_until > :now THEN released_until END AS released_until, {_FIGURES} "
        "FROM trainees LEFT JOIN marks ON trainee = trainees.id AND game = :game GROUP BY trainees.id "
        "ORDER BY unaccented(name)",
        {"game": game, "now": now, "active": ACTIVE_MS},
    )
    return [Standing.model_validate(dict(row)) for row in rows]


def _scope(trainee: int | None, with_open_exams: bool) -> str:
    """A trainee's own report leaves out open exams, or it would mark each answer for him as he went."""
    scope = "FROM marks WHERE game = :game" + ("" if trainee is None else " AND trainee = :trainee")
    return scope if with_open_exams else f"{scope} AND (exam IS NULL OR exam IN (SELECT id FROM exams WHERE closed))"


def skills_table(db: Db, game: GameName, trainee: int | None = None, *, with_open_exams: bool = True) -> SkillsTable:
    grasps, rows = skills.grasps(db, game, _scope(trainee, with_open_exams), {"game": game, "trainee": trainee}), []
    listed = "SELECT id, name FROM trainees WHERE id = coalesce(?, id) ORDER BY unaccented(name)"
    for id, name in db.execute(listed, (trainee,)):
        met = grasps.get(id, {})
        weak = [skill for skill, grasp in met.items() if grasp.level == "weak"]
        assigned = {it.skill.id: it.to_go for it in assignments.of(db, id, game)}
        rows.append(TraineeSkills(id=id, name=name, skills=met, weak=weak, assigned=assigned))
    return SkillsTable(skills=list(skills.of(game).values()), trainees=rows)


def report(db: Db, game: GameName, trainee: int | None, *, with_open_exams: bool = True) -> Report:
    scope, values = _scope(trainee, with_open_exams), {"game": game, "trainee": trainee}

    def cells(right: str, among: str) -> dict[str, dict[str, object]]:
        columns = f"skill, count(*) AS tries, sum(outcome = '{right}') AS \"right\", round(avg(ms)) AS ms"
        columns += ", total(named) AS named, total(remedied) AS remedied"
        rows = db.execute(f"SELECT {columns} {scope} AND {among} GROUP BY skill", values)
        return {row["skill"]: dict(row) for row in rows}

    progress = {}
    for drill, count in db.execute(f"SELECT drill, count(*) {scope} GROUP BY drill", values).fetchall():
        runs = db.execute(
            "SELECT max(time) AS time, count(*) AS answers, round(100.0 * sum(points) / sum(out_of)) AS percent FROM "
            f"(SELECT *, ntile(:runs) OVER (ORDER BY time) AS run {scope} AND drill = :drill) GROUP BY run",
            values | {"drill": drill, "runs": max(1, min(_RUNS, count // _SMALLEST_RUN))},
        )
        progress[drill] = [Run.model_validate(dict(row)) for row in runs]
    return Report.model_validate(
        {
            "figures": dict(db.execute(f"SELECT {_FIGURES} {scope}", values).fetchone()),
            "cells": cells("right", "outcome IN ('right', 'wrong', 'late') AND drill != 'bank'"),
            "faults": cells("caught", "outcome IN ('caught', 'missed')"),
            "progress": progress,
        }
    )
