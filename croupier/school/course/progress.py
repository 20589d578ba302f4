"""Where a trainee stands in the course, and what he is to do today."""

from collections.abc import Iterator
from datetime import date

from pydantic import Field

from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import assignments, exams, grading, roster
from croupier.school.course import courses
from croupier.school.course.plan import Day, Plan, Week
from croupier.school.course.topics import LESSON, topics
from croupier.school.errors import SchoolError, Unknown
from croupier.school.exercise import Frozen
from croupier.school.marking import OF_VIGILANCE
from croupier.school.roster import Trainee
from croupier.school.skills import Topic
from croupier.school.store import Db

_DONE = """
    SELECT task, count(*), max(time) FROM marks WHERE trainee = :id AND game = :game AND task IS NOT NULL GROUP BY task
    UNION ALL SELECT task, 1, time FROM lessons_read WHERE trainee = :id AND game = :game
"""


class Work(Frozen):
    """One task of one day, and how much of it he has done."""

    id: str
    topic: Topic
    length: int
    done: int
    time: int | None = Field(description="When he last worked at it.")

    @property
    def is_left(self) -> bool:
        return self.done < self.length


class Passage(Frozen):
    """A gate that is behind him."""

    week: str
    time: int
    exam: int | None = Field(description="Null if the instructor let him through.")


class PlaceInCourse(Frozen):
    trainee: int
    name: str
    weeks: int
    passages: list[Passage]
    week: int | None = Field(default=None, description="From 1. Null once he has passed every gate.")
    title: Text | None = None
    days: int = 0
    day: int | None = Field(default=None, description="From 1. Null when the week's days are all done.")
    tasks: list[Work] = Field(default_factory=list, description="That day's.")
    ahead: bool = Field(default=False, description="He finished the day before it today, and has not begun this one.")
    dealt: int = Field(default=0, description="Coups at a real table.")
    to_deal: int = Field(default=0, description="How many the plan asks for by the end of this week.")
    ready: bool = Field(default=False, description="The week's work is done, and only its gate is left.")
    graduated: int | None = Field(default=None, description="When he passed the last gate.")


def place(db: Db, trainee: Trainee, house: House, now: int) -> PlaceInCourse:
    plan, game = courses.plan_of(db, house), house.game
    passages = list(_passages(db, trainee, game, plan))
    known = PlaceInCourse(trainee=trainee.id, name=trainee.name, weeks=len(plan.weeks), passages=passages)
    if len(passages) == len(plan.weeks):
        return known.model_copy(update={"graduated": max(passage.time for passage in passages)})
    week = plan.weeks[len(passages)]
    days = _days(db, trainee.id, house, week)
    at = next((at for at, day in enumerate(days) if any(work.is_left for work in day)), len(days))
    tasks = days[at] if at < len(days) else []
    rested = max((work.time or 0 for day in days[:at] for work in day), default=0)
    dealt, to_deal = coups_dealt(db, trainee.id, game), sum(it.table for it in plan.weeks[: len(passages) + 1])
    return known.model_copy(
        update={
            "week": len(passages) + 1,
            "title": week.title,
            "days": len(days),
            "day": at + 1 if tasks else None,
            "tasks": tasks,
            "ahead": bool(tasks) and _date(rested) == _date(now) and not any(work.done for work in tasks),
            "dealt": dealt,
            "to_deal": to_deal,
            "ready": not tasks and dealt >= to_deal,
        }
    )


def coups_dealt(db: Db, trainee: int, game: GameName) -> int:
    """Those that were marked, at a real table."""
    his = f"SELECT count(*) FROM marks WHERE trainee = ? AND game = ? AND drill = 'table' AND {OF_VIGILANCE}"
    return int(db.execute(his, (trainee, game)).fetchone()[0])


def credit(db: Db, trainee: Trainee, house: House, drill: str, asked: str | None, now: int) -> None:
    """Counts the practice that has just been marked towards his assignments, and the narrowest of today's tasks."""
    assignments.count(db, trainee.id, house, drill, asked)
    left = [it for it in place(db, trainee, house, now).tasks if it.is_left and it.topic.is_served_by(drill, asked)]
    if left:
        task = min(left, key=lambda work: (not work.topic.asks, len(work.topic.asks)))
        db.execute("UPDATE marks SET task = ? WHERE rowid = (SELECT max(rowid) FROM marks)", (task.id,))


def read_the_lesson(db: Db, trainee: Trainee, house: House, now: int) -> None:
    read = [work.id for work in place(db, trainee, house, now).tasks if work.topic.id == LESSON]
    db.executemany(
        "INSERT OR IGNORE INTO lessons_read VALUES (?, ?, ?, ?)", [(trainee.id, house.game, it, now) for it in read]
    )


def week_named(db: Db, house: House, id: str) -> tuple[int, Week]:
    """With its number, from 1."""
    for number, week in enumerate(courses.plan_of(db, house).weeks, 1):
        if week.id == id:
            return number, week
    raise Unknown


def waive(db: Db, trainee: int, house: House, week: str, now: int) -> None:
    """Lets him through a gate without its exam. His record says so."""
    row = trainee, house.game, week_named(db, house, week)[1].id, now
    db.execute("INSERT OR IGNORE INTO waivers VALUES (?, ?, ?, ?)", row)


def take_back_waiver(db: Db, trainee: int, game: GameName, week: str) -> None:
    db.execute("DELETE FROM waivers WHERE (trainee, game, gate) = (?, ?, ?)", (trainee, game, week))


def exams_for(db: Db, trainee: Trainee, houses: dict[GameName, House]) -> list[exams.Exam]:
    """Those that he has begun, and the open ones. Of the gates' exams, only the newest for his own week is his."""
    plans = {game: courses.plan_of(db, house) for game, house in houses.items()}
    gates = {(game, it.id) for game, plan in plans.items() for it in _weeks_left(db, trainee, game, plan)[:1]}
    begun, his = {exam.id for exam in exams.sat_by(db, trainee.id)}, []
    for exam in exams.every(db):
        is_for_him = exam.gate is None or (exam.game, exam.gate) in gates
        if exam.id in begun or (is_for_him and not exam.closed):
            his.append(exam)
            gates.discard((exam.game, exam.gate or ""))
    return his


def refuse_a_later_gate(db: Db, trainee: int, exam: exams.Exam, house: House) -> None:
    """Its paper is not for the eyes of one who has yet to reach its week."""
    left = _weeks_left(db, roster.find(db, trainee), exam.game, courses.plan_of(db, house)) if exam.gate else ()
    if any(week.id == exam.gate for week in left[1:]):
        raise SchoolError(Text("This exam is for a later week. Pass the one for your own week first."))


def _weeks_left(db: Db, trainee: Trainee, game: GameName, plan: Plan) -> tuple[Week, ...]:
    return plan.weeks[len(list(_passages(db, trainee, game, plan))) :]


def _passages(db: Db, trainee: Trainee, game: GameName, plan: Plan) -> Iterator[Passage]:
    """Up to the first gate that is shut. A pass is worked out anew each time, since its marks can still be changed."""
    sat = [exam for exam in reversed(exams.sat_by(db, trainee.id)) if exam.game == game]
    waived = dict(db.execute("SELECT gate, time FROM waivers WHERE trainee = ? AND game = ?", (trainee.id, game)))
    for week in plan.weeks:
        results = (grading.result(db, exam, trainee) for exam in sat if exam.gate == week.id)
        if passed := next((result for result in results if result.passed), None):
            yield Passage(week=week.id, time=passed.time or 0, exam=passed.exam.id)
        elif week.id in waived:
            yield Passage(week=week.id, time=waived[week.id], exam=None)
        else:
            return


def _days(db: Db, trainee: int, house: House, week: Week) -> list[list[Work]]:
    done = {task: (count, time) for task, count, time in db.execute(_DONE, {"id": trainee, "game": house.game})}

    def work(day: Day) -> Iterator[Work]:
        for task in day.tasks:
            id = f"{day.id} {task.topic}"
            count, time = done.get(id, (0, None))
            yield Work(
                id=id, topic=topics(house)[task.topic], length=task.length, done=min(count, task.length), time=time
            )

    return [list(work(day)) for day in week.days]


def _date(ms: int) -> date:
    return date.fromtimestamp(ms // 1000)
