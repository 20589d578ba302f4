"""What a task of the course can be about."""

from collections.abc import Iterator, Mapping
from functools import cache

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import drills, skills, spot
from croupier.school.skills import Topic

LESSON = "lesson"


@cache
def topics(house: House) -> Mapping[str, Topic]:
    """By id, without those that the house's rules never bring up."""
    return {topic.id: topic for topic in _every(house) if topic.comes_up(house)}


def _every(house: House) -> Iterator[Topic]:
    yield Topic(id=LESSON, label=Text("The lesson"), drill="lesson")
    yield from (Topic(id=drill, label=title, drill=drill) for drill, title in drills.titles(house).items())
    yield Topic(id="audition", label=drills.AUDITION, drill="audition")
    for id, (heading, codes) in spot.GROUPS.items():
        yield Topic(id=id, label=Text("Misdeals: {group}", group=heading), drill="spot", asks=codes)
    for skill in skills.of(house.game).values():
        if skill.drill in ("draw", "bank"):
            yield Topic.model_validate(dict(skill))
    for fault in spot.faults(house.game):
        yield Topic(id=fault.value, label=fault.label, drill="spot", asks=(fault.value,))
