"""A turn at the real table: what is stored of it, and what is told of it."""

from pydantic import Field

from croupier.school.debrief import Debriefed, Topic
from croupier.school.exercise import Frozen, Option
from croupier.school.spot import FAULTS
from croupier.school.stack import Stack
from croupier.school.store import Db


class LastPress(Frozen):
    """How to take it back: the record as it was before, and what it told the table."""

    done: int
    calls: dict[Topic, str]
    coups: int
    entries: int
    revision: int
    """The table's, after the press. Its entries can be undone only while nothing has followed them."""

    def can_be_undone(self, revision: int) -> bool:
        return not self.entries or revision == self.revision


class Record(Frozen):
    stack: Stack | None = None
    done: int
    """The table's number for the last coup that has been dealt with."""
    calls: dict[Topic, str] = Field(default_factory=dict)
    coups: list[Debriefed] = Field(default_factory=list)
    last: LastPress | None = None


class Silent(Frozen):
    """All that he is told while he deals. It is the same whether the coup is right or wrong."""

    coup: int
    marked: int
    camera: str
    cards: int
    said: str | None
    calls: dict[Topic, str]
    place: int | None
    """The id of a card after the fourth whose hand nobody has given. Every such card is asked about, legal or not."""
    unread: int | None
    unread_place: int | None
    plain: int | None
    """The id of a card that may be the stop card, or may have lain face up."""
    can_undo: bool
    faults: tuple[Option, ...] = FAULTS


class Status(Frozen):
    trainee: int
    name: str
    dealing: Silent | None
    debrief: list[Debriefed] | None
    """Once it is over."""


class Turn(Frozen):
    id: int
    time: int | None
    """None for a turn from a class of format 1."""
    debrief: list[Debriefed]


def finished_turns(db: Db, trainee: int) -> list[Turn]:
    """The newest first."""
    rows = db.execute(
        "SELECT id, time, record FROM practicals WHERE trainee = ? AND finished ORDER BY id DESC", (trainee,)
    )
    return [Turn(id=id, time=time, debrief=Record.model_validate_json(record).coups) for id, time, record in rows]
