"""Practice that the instructor has set on one skill. Its drill asks nothing else until it is done."""

from croupier.game.text import Text
from croupier.school import roster
from croupier.school.errors import BadInput
from croupier.school.exercise import Frozen
from croupier.school.skills import SKILLS, Skill
from croupier.school.store import Db

EXERCISES = 10


class Assignment(Frozen):
    skill: Skill
    to_go: int


def assign(db: Db, trainee: int, skill: str) -> None:
    if skill not in SKILLS:
        raise BadInput(Text("That is not one of the choices. Pick one."))
    row = roster.find(db, trainee).id, skill, EXERCISES
    db.execute("INSERT OR REPLACE INTO assignments (trainee, skill, to_go) VALUES (?, ?, ?)", row)


def withdraw(db: Db, trainee: int, skill: str) -> None:
    db.execute("DELETE FROM assignments WHERE trainee = ? AND skill = ?", (trainee, skill))


def of(db: Db, trainee: int) -> list[Assignment]:
    """The oldest first."""
    rows = db.execute("SELECT skill, to_go FROM assignments WHERE trainee = ? ORDER BY rowid", (trainee,))
    return [Assignment(skill=SKILLS[skill], to_go=to_go) for skill, to_go in rows]


def narrowed(db: Db, trainee: int, drill: str, weights: dict[str, float]) -> dict[str, float]:
    """The drill's weights, kept to what he has been set, if anything."""
    asks = {asked for it in of(db, trainee) if it.skill.drill == drill for asked in it.skill.asks}
    return {asked: weight for asked, weight in weights.items() if asked in asks} or weights


def count(db: Db, trainee: int, drill: str, asked: str | None = None) -> None:
    """Takes one finished exercise, or one coup of an audition, off each assignment that it serves."""
    for it in of(db, trainee):
        if it.skill.drill == drill and (asked is None or asked in it.skill.asks):
            db.execute(
                "UPDATE assignments SET to_go = to_go - 1 WHERE trainee = ? AND skill = ?", (trainee, it.skill.id)
            )
    db.execute("DELETE FROM assignments WHERE trainee = ? AND to_go < 1", (trainee,))
