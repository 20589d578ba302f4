"""What a class learns: its games, each one's plan, and the name of its school."""

from collections.abc import Collection
from functools import lru_cache

from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.school import roster
from croupier.school.course.plan import Plan, check
from croupier.school.course.shipped import shipped
from croupier.school.games import USUAL_RULES
from croupier.school.store import Db


def games(db: Db) -> list[GameName]:
    learnt = {game for (game,) in db.execute("SELECT game FROM courses WHERE learnt")}
    return [game for game in USUAL_RULES if game in learnt]


def offer(db: Db, game: GameName) -> None:
    """The class learns this game, unless its instructor has said that it does not."""
    db.execute("INSERT OR IGNORE INTO courses (game) VALUES (?)", (game,))


def learn(db: Db, chosen: Collection[GameName]) -> None:
    """The work in a game that is left out is kept, and comes back with it."""
    for game in USUAL_RULES:
        offer(db, game)
        db.execute("UPDATE courses SET learnt = ? WHERE game = ?", (game in chosen, game))


def is_edited(db: Db, game: GameName) -> bool:
    return _stored(db, game) is not None


def plan_of(db: Db, house: House) -> Plan:
    return _read(_stored(db, house.game), house)


def replan(db: Db, house: House, plan: Plan | None) -> None:
    """None brings back the shipped plan."""
    if plan:
        check(plan, house)
    db.execute("INSERT OR IGNORE INTO courses (game, learnt) VALUES (?, 0)", (house.game,))
    db.execute("UPDATE courses SET plan = ? WHERE game = ?", (plan and plan.model_dump_json(), house.game))


def school_name(db: Db) -> str:
    row = db.execute("SELECT value FROM settings WHERE key = 'school'").fetchone()
    return str(row[0]) if row else ""


def name_the_school(db: Db, typed: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES ('school', ?)", (roster.tidy(typed),))


def _stored(db: Db, game: GameName) -> str | None:
    row = db.execute("SELECT plan FROM courses WHERE game = ?", (game,)).fetchone()
    return row[0] if row else None


@lru_cache(maxsize=8)
def _read(stored: str | None, house: House) -> Plan:
    """A plan is needed at every answer."""
    return (Plan.model_validate_json(stored) if stored else shipped(house)).under(house)
