"""The skills that an instructor follows, and how each trainee stands in each.

An exercise *asks* something narrow, such as one cell of the tableau. A skill gathers what it takes the same knowledge
to answer, such as a row. A watched coup tries up to three skills: noticing its misdeal, naming it and the remedy.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal

from pydantic import Field

from croupier.game.rules.house import House
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import draw, drills, money, paying, spot
from croupier.school.audition.script import ORDER, POINTS
from croupier.school.exercise import Drill, Frozen
from croupier.school.games import USUAL_RULES, worded
from croupier.school.store import Db

RECENT = 20
"""How many of his latest tries count, so that a weakness fades once it is mended."""
SURE, WEAK = 90, 60
"""Per cent right: sure from the first, weak under the second."""
CLEAN = "letting clean coups pass"
_ASPECTS = {
    "noticing": Text("Noticing"),
    "naming": Text("Naming"),
    "remedy": Text("Remedy"),
}


class Topic(Frozen):
    """Something to practise."""

    id: str
    label: Text
    drill: Drill | Literal["audition", "lesson"] = Field(description="Where it is practised.")
    asks: tuple[str, ...] = Field(
        default=(), description="The skills of that drill, as `/api/drills` lists them, that practise it. None is all."
    )

    def is_served_by(self, drill: str, asked: str | None = None) -> bool:
        return drill == self.drill and (not self.asks or asked in self.asks)

    def comes_up(self, house: House) -> bool:
        """Whether its drill can ask it under these rules. A house with no commission has no cognette, for one."""
        if self.drill == "lesson" or self.drill == "audition" or not self.asks:
            return True
        return not drills.weights(self.drill, house).keys().isdisjoint(self.asks)


class Skill(Topic):
    group: Text
    short: Text = Field(description="The label without its group.")


class Grasp(Frozen):
    """Of his latest 20 tries."""

    tries: int
    right: int
    percent: int
    level: Literal["sure", "shaky", "weak"] = Field(description="Sure from 90 per cent, weak under 60.")


def _skills(house: House) -> Iterator[Skill]:
    def skill(id: str, label: Text, group: Text, drill: Drill | Literal["audition"], *asks: str) -> Skill:
        label = worded(label, house)
        return Skill(id=id, label=label, group=group, short=label, drill=drill, asks=asks)

    calls, tableau = Text("The calls"), Text("The tableau")
    yield skill("totals", Text("Totals"), calls, "draw", "total of 2", "total of 3")
    yield skill("naturals", Text("Naturals"), calls, "draw", "player 8", "player 9", "banker natural")
    yield skill(ORDER, Text("Order of play"), calls, "audition")
    yield skill("player row", Text("The Player's draw"), tableau, "draw", *(f"player {points}" for points in range(8)))
    for points in range(8):
        label = Text("Banker on {points}", points=points)
        cells = (draw.banker_cell(points, third) for third in draw.THIRDS)
        yield skill(f"banker row {points}", label, tableau, "draw", *cells)
    sums, group = (money.LABELS, Text("The bank")) if house.order.bank else (paying.LABELS, Text("Taking and paying"))
    yield from (skill(id, label, group, "bank", id) for id, label in sums.items())
    label = Text("Letting clean coups pass")
    yield skill(CLEAN, label, Text("False alarms"), "spot", *spot.skills(house))
    for fault in spot.faults(house.game):
        for aspect, short in _ASPECTS.items():
            label, asks = Text("{topic}: ", topic=short), (fault.value,)
            label = Text({"en": "{aspect}{fault}"}, aspect=label, fault=fault.label)
            yield Skill(
                id=f"{fault.value} {aspect}", label=label, group=fault.label, short=short, drill="spot", asks=asks
            )


@cache
def of(game: GameName) -> Mapping[str, Skill]:
    """The game's skills, by id."""
    return {skill.id: skill for skill in _skills(USUAL_RULES[game])}


@cache
def asked_by(game: GameName) -> Mapping[str, Skill]:
    """The skill that each question or call tries. A watched coup is not among them."""
    skills = of(game)
    in_drills = {asked: skill for skill in skills.values() if skill.drill != "spot" for asked in skill.asks}
    return in_drills | {ORDER: skills[ORDER], POINTS: skills["totals"], "winner": skills["totals"]}


def tried(
    game: GameName, asked: str, outcome: str, named: bool | None, remedied: bool | None
) -> list[tuple[str, bool]]:
    """The skills that one mark speaks of, and whether each was right."""
    if outcome in ("passed", "false_alarm"):
        return [(CLEAN, outcome == "passed")]
    if asked in IRREGULARITIES:
        rights = zip(_ASPECTS, (outcome == "caught", named, remedied), strict=True)
        return [(f"{asked} {aspect}", bool(right)) for aspect, right in rights if right is not None]
    return [(skill.id, outcome == "right")] if (skill := asked_by(game).get(asked)) else []


def grasps(db: Db, game: GameName, scope: str, values: Mapping[str, object]) -> dict[int, dict[str, Grasp]]:
    """By trainee, then by skill. `scope` is the FROM and WHERE of the marks that count."""
    latest: dict[int, dict[str, deque[bool]]] = defaultdict(lambda: defaultdict(lambda: deque(maxlen=RECENT)))
    for trainee, *mark in db.execute(f"SELECT trainee, skill, outcome, named, remedied {scope} ORDER BY rowid", values):
        for skill, right in tried(game, *mark):
            latest[trainee][skill].append(right)
    return {trainee: {id: _grasp(met[id]) for id in of(game) if id in met} for trainee, met in latest.items()}


def _grasp(rights: deque[bool]) -> Grasp:
    percent = 100 * sum(rights) // len(rights)
    level: Literal["sure", "shaky", "weak"] = "sure" if percent >= SURE else "shaky" if percent >= WEAK else "weak"
    return Grasp(tries=len(rights), right=sum(rights), percent=percent, level=level)
