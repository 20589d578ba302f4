"""Practice that the instructor has set on one skill. Its drill asks nothing else until it is done."""

from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school import roster, skills
from croupier.school.errors import BadInput
from croupier.school.exercise import Frozen
from croupier.school.skills import Skill
from croupier.school.store import Db

EXERCISES = 10


class Assignment(Frozen):
    skill: Skill
    to_go: int
    length: int = EXERCISES


def assign(db: Db, trainee: int, house: House, skill: str) -> None:
    if (found := skills.of(house.game).get(skill)) is None:
        raise BadInput(Text("That is not one of the choices. Pick one."))
    if not found.comes_up(house):
        raise BadInput(Text("That never comes up under this class's house rules. Pick another skill."))
    row = roster.find(db, trainee).id, house.game, skill, EXERCISES
    db.execute("INSERT OR REPLACE INTO assignments (trainee, game, skill, to_go) VALUES (?, ?, ?, ?)", row)


def withdraw(db: Db, trainee: int, game: GameName, skill: str) -> None:
    db.execute("DELETE FROM assignments WHERE (trainee, game, skill) = (?, ?, ?)", (trainee, game, skill))


def of(db: Db, trainee: int, game: GameName) -> list[Assignment]:
    """The oldest first."""
    his = "SELECT skill, to_go FROM assignments WHERE trainee = ? AND game = ? ORDER BY rowid"
    return [Assignment(skill=skills.of(game)[skill], to_go=to_go) for skill, to_go in db.execute(his, (trainee, game))]


def count(db: Db, trainee: int, house: House, drill: str, asked: str | None) -> None:
    """Takes one finished exercise, or one coup of an audition, off each assignment that it serves.

    One that was set under other house rules, and cannot be asked now, is served by any exercise of its drill.
    """
    served = [
        (trainee, house.game, it.skill.id)
        for it in of(db, trainee, house.game)
        if it.skill.is_served_by(drill, asked) or (it.skill.drill == drill and not it.skill.comes_up(house))
    ]
    db.executemany("UPDATE assignments SET to_go = to_go - 1 WHERE (trainee, game, skill) = (?, ?, ?)", served)
    db.execute("DELETE FROM assignments WHERE trainee = ? AND to_go < 1", (trainee,))
