"""Adds a spreadsheet's names to the class, and says what became of each row."""

from pydantic import Field

from croupier.game.text import Text
from croupier.school import roster
from croupier.school.errors import BadInput
from croupier.school.exercise import Frozen
from croupier.school.spreadsheet import Found
from croupier.school.store import Db


class LeftOut(Frozen):
    row: int
    name: str
    why: Text


class Enrolment(Frozen):
    added: list[str]
    present: list[str] = Field(description="Already in the class, perhaps without an accent or the other way round.")
    left_out: list[LeftOut]


def sort_out(db: Db, found: list[Found]) -> Enrolment:
    """What `enrol` would do."""
    in_class = {roster.loosely(trainee.name): trainee.name for trainee in roster.everybody(db)}
    exact = {trainee.name.casefold() for trainee in roster.everybody(db)}
    in_file = {name.casefold() for _, name in found}
    rows: dict[str, int] = {}
    added, present, left_out = [], [], []
    for row, name in found:
        alike = in_class.get(roster.loosely(name))
        if not roster.is_name(name):
            why = Text("A name needs a letter, and at most {most} characters.", most=roster.MAX_NAME)
            left_out.append(LeftOut(row=row, name=name[: roster.MAX_NAME], why=why))
        elif (first := rows.setdefault(name.casefold(), row)) != row:
            why = Text("Row {row} has the same name. If they are two people, add an initial.", row=first)
            left_out.append(LeftOut(row=row, name=name, why=why))
        elif name.casefold() in exact or (alike and alike.casefold() not in in_file):
            present.append(name)
        else:
            added.append(name)
    if not (added or present or left_out):
        raise BadInput(Text("No names were found. Write Name in a cell, and the names under it."))
    if len(exact) + len(added) > roster.MAX_TRAINEES:
        raise BadInput(Text("A class holds {most} trainees. Split the list.", most=roster.MAX_TRAINEES))
    return Enrolment(added=added, present=present, left_out=left_out)


def enrol(db: Db, found: list[Found]) -> Enrolment:
    """Nobody is removed or renamed, so the same file can be given again with more names in it."""
    sorted_out = sort_out(db, found)
    for name in sorted_out.added:
        roster.enrol(db, name)
    return sorted_out
