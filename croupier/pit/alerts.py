"""What calls for a supervisor. An alert goes only when somebody has taken it and its cause is settled."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.text import Text, verbatim
from croupier.pit.presence import TROUBLES
from croupier.pit.standing import Event, Standing
from croupier.pit.store import Db

AlertKind = Literal["misdeal", "override", "camera", "journal", "call", "lost"]

_BLIND = ("absent", "frozen", "covered", "ended")
"""The states in which a camera sees no card."""
_OF_A_COUP = ("misdeal", "ruling", "coup", "correction", "undone")
_WORDS: dict[AlertKind, Text] = {
    "override": Text("An override waits for approval."),
    "journal": Text("The journal is damaged, or cannot be written."),
    "call": Text("The croupier calls the supervisor."),
}
_CAMERAS = {"sabot": Text("The sabot camera is lost."), "overhead": Text("The overhead camera is lost.")}


class Cause(NamedTuple):
    kind: AlertKind
    stands: bool
    """False once it is settled."""
    subject: str = ""
    """Tells two causes of one kind apart at a table."""
    coup: int | None = None
    detail: str = ""


class Alert(NamedTuple):
    id: int
    stream: str
    kind: AlertKind
    subject: str
    coup: int | None
    detail: str
    time: str
    taken_by: str | None
    settled: bool

    @property
    def words(self) -> Text:
        if self.kind == "misdeal":
            known = IRREGULARITIES.get(self.detail)
            return Text("Misdeal.") + (known.what if known else verbatim(self.detail))
        if self.kind == "lost":
            return TROUBLES[self.detail]
        return _CAMERAS.get(self.subject, verbatim(self.subject)) if self.kind == "camera" else _WORDS[self.kind]


def causes(event: Event, before: Standing, after: Standing) -> Iterator[Cause]:
    if event.kind in _OF_A_COUP:
        yield Cause("misdeal", bool(event.unruled), str(event.coup), event.coup, event.unruled or "")
    elif event.kind == "override" and event.number:
        yield Cause("override", event.state == "pending", str(event.number), event.coup)
    elif event.kind == "health":
        for view in sorted(before.cameras.keys() | after.cameras.keys()):
            if (state := after.cameras.get(view)) != "starting":
                yield Cause("camera", state in _BLIND, view)
        yield Cause("journal", after.journal != "ok")
    elif event.kind == "supervisor":
        yield Cause("call", after.supervisor == "called", coup=after.last_dealt)


def note(db: Db, stream: str, cause: Cause, time: str, *, is_history: bool = False) -> bool:
    """Raises or settles its alert, and says whether that changed anything.

    What was settled before the pit knew the table `is_history`, and needs nobody.
    """
    key, changes = (stream, cause.kind, cause.subject), db.total_changes
    where = "WHERE (stream, kind, subject) = (?, ?, ?)"
    if cause.stands:
        # One that has come back, or has become another misdeal, sounds again.
        db.execute(f"DELETE FROM alerts {where} AND (settled OR detail != ?)", (*key, cause.detail))
        db.execute(
            "INSERT OR IGNORE INTO alerts (stream, kind, subject, coup, detail, time) VALUES (?, ?, ?, ?, ?, ?)",
            (*key, cause.coup, cause.detail, time),
        )
    else:
        db.execute(f"DELETE FROM alerts {where} AND (taken_by IS NOT NULL OR (? AND NOT settled))", (*key, is_history))
        db.execute(f"UPDATE alerts SET settled = 1 {where} AND NOT settled", key)
    return db.total_changes > changes


def settle_all(db: Db, stream: str) -> None:
    """For a stream whose next events will never be heard. No alert could otherwise be got rid of."""
    db.execute("DELETE FROM alerts WHERE stream = ? AND taken_by IS NOT NULL", (stream,))
    db.execute("UPDATE alerts SET settled = 1 WHERE stream = ?", (stream,))


def take(db: Db, id: int, name: str) -> Alert | None:
    """Gives the alert with whoever took it first, or None if it has gone."""
    db.execute("UPDATE alerts SET taken_by = ? WHERE id = ? AND taken_by IS NULL", (name, id))
    found = next(map(Alert._make, db.execute("SELECT * FROM alerts WHERE id = ?", (id,))), None)
    db.execute("DELETE FROM alerts WHERE id = ? AND settled", (id,))
    return found


def every(db: Db) -> list[Alert]:
    """Those that nobody has taken come first, and among them those that still stand, from the oldest."""
    return list(map(Alert._make, db.execute("SELECT * FROM alerts ORDER BY taken_by IS NOT NULL, settled, id")))
