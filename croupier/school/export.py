"""The class as CSV. Every figure is a whole number, so no spreadsheet can misread a decimal sign."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from croupier import locales
from croupier.game.rules.order import GameName
from croupier.game.text import Language
from croupier.record.export import as_text
from croupier.school import exams, grading, reports
from croupier.school.store import Db

Sheet = Literal["trainees", "answers", "exams", "skills"]


def sheet(db: Db, which: Sheet, game: GameName, language: Language) -> str:
    """The trainees and their skills in one game, or the answers and exams of both."""
    out = io.StringIO()
    out.write("\ufeff")  # Without it, Excel reads accents as Windows-1252.
    writer = csv.writer(out, delimiter=locales.signs(language).between_cells)
    sheets = {
        "trainees": _trainees(db, game),
        "skills": _skills(db, game),
        "answers": _answers(db),
        "exams": _exams(db, language),
    }
    for row in sheets[which]:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return out.getvalue()


def _local(time: int | None) -> str:
    return "" if time is None else datetime.fromtimestamp(time // 1000).isoformat(" ")


def _trainees(db: Db, game: GameName) -> Iterator[Sequence[object]]:
    columns = ["name", *reports.Figures.model_fields]
    yield columns
    yield from ([getattr(standing, column) for column in columns] for standing in reports.standings(db, game, 0))


def _skills(db: Db, game: GameName) -> Iterator[Sequence[object]]:
    """Per cent right of his latest tries. A skill that he has not met is blank."""
    table = reports.skills_table(db, game)
    yield ["name", *(skill.id for skill in table.skills)]
    for it in table.trainees:
        yield [it.name, *(it.skills[skill.id].percent if skill.id in it.skills else None for skill in table.skills)]


def _answers(db: Db) -> Iterator[Sequence[object]]:
    columns = [
        "time",
        "name",
        "drill",
        "exam",
        "skill",
        "outcome",
        "points",
        "out_of",
        "ms",
        "named",
        "remedied",
        "game",
        "changed_because",
    ]
    yield columns
    rows = db.execute(
        f"SELECT {', '.join(columns)} FROM marks JOIN trainees ON trainees.id = trainee ORDER BY marks.rowid"
    )
    yield from ([_local(time), *rest] for time, *rest in rows)


def _exams(db: Db, language: Language) -> Iterator[Sequence[object]]:
    parts, outcomes = ("draw", "spot", "bank", "audition", "table"), ("caught", "missed", "false_alarm")
    yield [
        *("exam", "title", "name", "time", "answered", "points", "out_of", "percent", "pass_mark", "result"),
        *("failed_on", "game", *(f"{part}_percent" for part in parts), "caught", "missed", "false_alarms"),
    ]
    for exam in reversed(exams.every(db)):
        for it in grading.results(db, exam):
            word = "unfinished" if it.passed is None else "pass" if it.passed else "fail"
            shares = {name: 100 * part.points // part.out_of for name, part in it.parts.items()}
            yield [
                *(exam.id, exam.title, it.name, _local(it.time), it.answered, it.points, exam.out_of, it.percent),
                *(exam.pass_mark, word, " / ".join(why.say(language) for why in it.failed_on), exam.game),
                *map(shares.get, parts),
                *map(it.outcomes.get, outcomes),
            ]
