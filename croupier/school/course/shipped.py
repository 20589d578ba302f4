"""The four-week plan that a class follows until its instructor edits it.

The two games share the tableau and most misdeals, so their plans differ only in the money.
"""

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import skills
from croupier.school.course.plan import Day, Plan, Task, Week
from croupier.school.exams import Parts

_Day = dict[str, int]
"""How many of each topic."""


def shipped(house: House) -> Plan:
    sums = [skill.id for skill in skills.of(house.game).values() if skill.drill == "bank"]
    # The skills of the money come in the order in which they are best learnt, a third of them a day.
    thirds = [sums[len(sums) * at // 3 : len(sums) * (at + 1) // 3] for at in range(3)]
    return Plan(
        weeks=(
            _week(
                1,
                Text("Counting and the tableau"),
                {"lesson": 1, "totals": 30, "naturals": 10, "player row": 20},
                {"totals": 20, "banker row 0": 5, "banker row 2": 5, "banker row 7": 10, "banker row 3": 20},
                {"banker row 3": 10, "banker row 4": 20, "banker row 5": 20},
                {"banker row 6": 20, "draw": 40},
                {"draw": 60, "third cards": 10},
                table=5,
                gate=Parts(draw=25, spot=0, bank=0, pass_mark=90),
            ),
            _week(
                2,
                Text("Misdeals and their remedies"),
                {"lesson": 1, "draw": 20, "third cards": 20},
                {"draw": 20, "third cards": 10, "the deal": 15},
                {"draw": 20, "one card": 15, "the shoe": 10},
                {"draw": 20, "spot": 25},
                {"draw": 20, "spot": 30},
                table=15,
                gate=Parts(draw=15, spot=15, bank=0),
            ),
            _week(
                3,
                Text("The bank and the cognette") if house.order.bank else Text("Taking and paying"),
                *({**dict.fromkeys(third, 10), "draw": 15, "spot": 10} for third in thirds),
                {"bank": 25, "spot": 10, "audition": 3},
                {"bank": 25, "draw": 15, "audition": 5},
                table=20,
                gate=Parts(draw=10, spot=8, bank=15),
            ),
            _week(
                4,
                Text("Running the table"),
                {"audition": 8, "spot": 10},
                {"audition": 8, "draw": 20, "bank": 10},
                {"audition": 12, "spot": 10},
                {"audition": 12, "draw": 20, "bank": 10},
                {"audition": 15, "spot": 10},
                table=30,
                gate=Parts(draw=15, spot=10, bank=10, audition=10, table=10),
            ),
        )
    )


def _week(number: int, title: Text, *days: _Day, table: int, gate: Parts) -> Week:
    tasks = (tuple(Task(topic=topic, count=count) for topic, count in day.items()) for day in days)
    numbered = tuple(Day(id=f"{number}.{place}", tasks=its) for place, its in enumerate(tasks, 1))
    return Week(id=str(number), title=title, days=numbered, table=table, gate=gate)
