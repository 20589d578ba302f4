"""A course's plan, as the instructor edits it and as it is stored."""

import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import roster
from croupier.school.course.topics import LESSON, topics
from croupier.school.errors import BadInput
from croupier.school.exams import Parts
from croupier.school.exercise import Frozen

MAX_WEEKS, MAX_DAYS, MAX_TASKS, MAX_COUNT, MAX_TITLE = 26, 7, 8, 200, 60


def _worded(title: object) -> object:
    """What was typed serves in every language."""
    return {"en": title} if isinstance(title, str) else title or {"en": ""}


def _tidy(title: Text) -> Text:
    return Text({language: roster.tidy(words) for language, words in title.wordings().items()})


Id = Annotated[
    str,
    Field(
        pattern=r"^[\w.-]{1,20}$",
        default_factory=lambda: secrets.token_hex(4),
        description="Work is kept under it, so send it back unchanged. Leave it out of a new one.",
    ),
]


class Task(Frozen):
    topic: Annotated[str, Field(max_length=60, description="An id from `topics`.")]
    count: Annotated[int, Field(ge=1, le=MAX_COUNT, description="Exercises, or coups of an audition.")] = 1

    @property
    def length(self) -> int:
        return 1 if self.topic == LESSON else self.count


class Day(Frozen):
    id: Id
    tasks: Annotated[tuple[Task, ...], Field(max_length=MAX_TASKS)]


class Week(Frozen):
    id: Id
    title: Annotated[
        Text, BeforeValidator(_worded), AfterValidator(_tidy), Field(description="A string, or one for each language.")
    ]
    days: Annotated[tuple[Day, ...], Field(max_length=MAX_DAYS)]
    table: Annotated[int, Field(ge=0, le=1000, description="Coups to deal at a real table.")] = 0
    gate: Parts


class Plan(Frozen):
    weeks: Annotated[tuple[Week, ...], Field(min_length=1, max_length=MAX_WEEKS)]

    def under(self, house: House) -> "Plan":
        """Without the tasks that these house rules never bring up, such as the cognette where there is none."""
        known = topics(house)

        def kept(day: Day) -> Day:
            return day.model_copy(update={"tasks": tuple(task for task in day.tasks if task.topic in known)})

        return Plan(weeks=tuple(week.model_copy(update={"days": tuple(map(kept, week.days))}) for week in self.weeks))


def check(plan: Plan, house: House) -> None:
    """Refuses a plan that could not be followed, and says where."""
    if _repeats([*(week.id for week in plan.weeks), *(day.id for week in plan.weeks for day in week.days)]):
        raise BadInput(Text("Two weeks or days have the same id. Leave the id out of a new one."))
    for number, week in enumerate(plan.weeks, 1):
        if not all(0 < len(title) <= MAX_TITLE for title in week.title.wordings().values()):
            raise BadInput(Text("Week {week} needs a title of 1 to {most} characters.", week=number, most=MAX_TITLE))
        if week.gate.is_empty:
            raise BadInput(Text("The gate of week {week} needs at least one question or coup.", week=number))
        for place, day in enumerate(week.days, 1):
            if any(task.topic not in topics(house) for task in day.tasks):
                raise BadInput(
                    Text("Week {week}, day {day} has an unknown topic. Pick another.", week=number, day=place)
                )
            if _repeats(task.topic for task in day.tasks):
                raise BadInput(Text("Week {week}, day {day} has one topic twice. Remove one.", week=number, day=place))


def _repeats(ids: Iterable[str]) -> bool:
    return max(Counter(ids).values(), default=0) > 1
