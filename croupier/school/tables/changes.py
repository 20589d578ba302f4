"""The instructor's change of a mark at a real table. What it was, and why it was changed, stay beside it."""

from typing import Annotated, Literal

from pydantic import Field

from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import roster
from croupier.school.errors import BadInput, SchoolError, Unknown
from croupier.school.exercise import Frozen
from croupier.school.store import Db
from croupier.school.tables import turns
from croupier.school.tables.debrief import CatchOutcome, Change, Debriefed, guidance, mark_of
from croupier.school.tables.facts import Topic

_MOST_CHANGES = 20
"""To the marks of one coup."""


class NewMark(Frozen):
    reason: Annotated[str, Field(max_length=300)]
    topic: Topic | None = Field(None, description="The call whose mark is changed. Null for the coup's own mark.")
    outcome: CatchOutcome | Literal["right", "wrong"] | None = Field(
        description="`right` or `wrong` for a call. Null leaves the coup unmarked."
    )
    fault: Annotated[str, Field(max_length=40)] | None = Field(None, description="For `caught` and `missed`.")
    in_time: bool = True
    named: bool = True
    remedied: bool = True


def change(db: Db, turn: turns.TableTurn, place: int, new: NewMark, house: House, now: int) -> None:
    if not turn.finished:
        raise SchoolError(Text("Finish the turn first."))
    if place >= len(turn.record.coups):
        raise Unknown
    before, coup = turn.record.coups.copy(), turn.record.coups[place]
    if not (reason := roster.tidy(new.reason)):
        raise BadInput(Text("Give a reason. It stays beside the mark."))
    if len(coup.changes) >= _MOST_CHANGES:
        raise SchoolError(
            Text("This coup's marks have been changed {most} times, which is the most.", most=_MOST_CHANGES)
        )
    changed = _with_call(coup, new) if new.topic else _with_verdict(coup, new, house)
    was, mark = (next((c.mark for c in it.calls if c.topic == new.topic), it.mark) for it in (coup, changed))
    if (was, coup.code) == (mark, changed.code):
        return
    noted = Change(time=now, reason=reason, topic=new.topic, was=was, now=mark)
    _tie_older_marks(db, turn.trainee)
    turn.record.coups[place] = changed.model_copy(update={"changes": [*coup.changes, noted]})
    turns.save(db, turn, before, now)
    skill = next((call.skill for call in changed.calls if call.topic == new.topic), changed.code or "clean")
    db.execute(
        "UPDATE marks SET changed_because = ? WHERE (turn, coup, skill) = (?, ?, ?)", (reason, turn.id, place, skill)
    )


def _with_call(coup: Debriefed, new: NewMark) -> Debriefed:
    if new.outcome not in ("right", "wrong") or all(call.topic != new.topic for call in coup.calls):
        raise BadInput(Text("That is not one of the choices. Pick one."))
    ruled = {"ruled": new.outcome == "right"}
    return coup.model_copy(
        update={"calls": [c.model_copy(update=ruled) if c.topic == new.topic else c for c in coup.calls]}
    )


def _with_verdict(coup: Debriefed, new: NewMark, house: House) -> Debriefed:
    if new.outcome == "right" or new.outcome == "wrong":
        raise BadInput(Text("That is not one of the choices. Pick one."))
    code = (new.fault or coup.code) if new.outcome in ("caught", "missed") else None
    if new.outcome in ("caught", "missed") and code not in house.faults:
        raise BadInput(Text("Say which misdeal it was."))
    ms = coup.mark.ms if coup.mark and code == coup.code else None
    mark = new.outcome and mark_of(new.outcome, ms, new.in_time, new.named, new.remedied)
    other = {"code": code, "fault": guidance(house, code), "planted": False, "own": False} if code != coup.code else {}
    return coup.model_copy(update={"mark": mark, "waiting": False} | other)


def _tie_older_marks(db: Db, trainee: int) -> None:
    """Before format 3 a mark did not name its coup. The rows were written in the order of the coups, which tells it."""
    loose = "SELECT rowid FROM marks WHERE trainee = ? AND drill = 'table' AND turn IS NULL ORDER BY rowid"
    if rows := db.execute(loose, (trainee,)).fetchall():
        coups = ((it, place, coup) for it in turns.every(db, trainee) for place, coup in enumerate(it.record.coups))
        places = ((it.id, place) for it, place, coup in coups if place not in it.record.facts for _ in coup.marks)
        tied = [(*place, rowid) for place, (rowid,) in zip(places, rows, strict=False)]
        db.executemany("UPDATE marks SET turn = ?, coup = ? WHERE rowid = ?", tied)
