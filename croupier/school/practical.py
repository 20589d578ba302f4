"""At the real table: a trainee deals real cards while the assistant listens, says nothing, and debriefs at the end.

It works from the live table's entries and public view alone, so any camera that makes entries serves it.
"""

import threading
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import Field

from croupier.game.entries import Deal, Face, Missed, Place, Ruling, Say
from croupier.game.house import House
from croupier.game.irregularities import IRREGULARITIES
from croupier.game.notation import parse_entry
from croupier.game.text import Refused, Text
from croupier.record.journal import JournalError
from croupier.school import items, roster
from croupier.school.debrief import Debriefed, Topic, debrief, in_order, own_fault
from croupier.school.errors import BadInput, SchoolError, StoreError
from croupier.school.exercise import Frozen, Option
from croupier.school.school import School
from croupier.school.spot import FAULTS
from croupier.school.stack import Stack
from croupier.table.station import Station
from croupier.table.view import PublicView

Kind = Literal["entry", "banker", "winner", "challenge", "end", "discard"]
MAX_COUPS = 200
_CALLS = {"banker": ("draw", "stand", "choose", "natural"), "winner": ("player", "banker", "tie")}


class Record(Frozen):
    stack: Stack | None = None
    done: int
    """The table's number for the last coup that has been dealt with."""
    calls: dict[Topic, str] = Field(default_factory=dict)
    coups: list[Debriefed] = Field(default_factory=list)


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


class _Open(NamedTuple):
    id: int
    trainee: int
    record: Record


def table_rules(house: House) -> House:
    """Nobody enters the close of the bets here, and a stacked shoe must not lose its first cards to a burn."""
    return replace(house, close_bets=False, opening_burn=0)


class Practical:
    def __init__(self, school: School, station: Station | None) -> None:
        self._school, self._maybe_station = school, station
        self._lock = threading.Lock()
        self._newest: PublicView | None = None
        self._endings: deque[tuple[PublicView, PublicView]] = deque(maxlen=MAX_COUPS)
        if station:
            station.table.listen(self._heard)

    @property
    def possible(self) -> bool:
        return self._maybe_station is not None

    def start(self, trainee: int, stack: Stack | None) -> None:
        """Ends any other trainee's turn, and sets aside whatever cards the camera has seen meanwhile."""
        with self._lock:
            self._catch_up()
            view = self._station.table.view()
            if in_order(view) and not view.ended:
                self._submit(str(Ruling("void", view.coup)))
            if view.shoe.stop_card or view.shoe.number:
                # Or one trainee's stop card would make a misdeal of every coup that the next one deals.
                self._submit(str(Say("shoe")))
                view = self._station.table.view()
            record = Record(stack=stack, done=view.coup - (not in_order(view)))
            with self._school.store.work(durable=True) as db:
                row = roster.find(db, trainee).id, record.model_dump_json(), self._school.clock()
                db.execute("UPDATE practicals SET finished = 1")
                db.execute("INSERT INTO practicals (trainee, record, time) VALUES (?, ?, ?)", row)
                roster.note_activity(db, trainee, "table", self._school.clock())

    def finish(self, trainee: int | None = None) -> None:
        with self._lock:
            self._catch_up()
            with self._school.store.work(durable=True) as db:
                db.execute("UPDATE practicals SET finished = 1 WHERE trainee = coalesce(?, trainee)", (trainee,))

    def status(self, trainee: int | None = None) -> Status | None:
        """His latest turn at the table, or anybody's."""
        with self._lock:
            self._catch_up()
        with self._school.store.work() as db:
            latest = "SELECT * FROM practicals WHERE trainee = coalesce(?, trainee) ORDER BY id DESC LIMIT 1"
            if (row := db.execute(latest, (trainee,)).fetchone()) is None:
                return None
            who, record = roster.find(db, row["trainee"]), Record.model_validate_json(row["record"])
        if row["finished"] or not self.possible:
            return Status(trainee=who.id, name=who.name, dealing=None, debrief=record.coups)
        return Status(trainee=who.id, name=who.name, dealing=self._silent(record), debrief=None)

    def turns(self, trainee: int) -> list[Turn]:
        """All that he has finished, the newest first."""
        with self._school.store.survey() as db:
            rows = db.execute("SELECT * FROM practicals WHERE trainee = ? AND finished ORDER BY id DESC", (trainee,))
            return [
                Turn(id=row["id"], time=row["time"], debrief=Record.model_validate_json(row["record"]).coups)
                for row in rows
            ]

    def press(self, trainee: int, coup: int, kind: Kind, value: str = "", id: str | None = None) -> None:
        """`coup` is the one that his page showed, so that a press sent twice cannot reach the next."""
        with self._lock:
            self._catch_up()
            turn = self._open_turn()
            if turn is None or turn.trainee != trainee:
                raise SchoolError(Text("The instructor has not called you to the table."))
            if coup <= turn.record.done:
                return
            view = self._station.table.view()
            if kind == "entry":
                self._submit(_allowed(value), id and f"school:{id}")
            elif view.coup <= turn.record.done or not in_order(view):
                raise SchoolError(Text("The camera has seen no card yet."))
            elif kind in ("banker", "winner"):
                _check(value in _CALLS[kind])
                self._keep(turn, turn.record.model_copy(update={"calls": {kind: value} | turn.record.calls}))
            else:
                _check(kind != "challenge" or value in IRREGULARITIES)
                self._close(turn, view, kind, value if kind == "challenge" else None)

    @property
    def _station(self) -> Station:
        if self._maybe_station is None:
            raise SchoolError(Text("No camera is on. Start the school with --sabot or --overhead."))
        return self._maybe_station

    def _open_turn(self) -> _Open | None:
        with self._school.store.work() as db:
            row = db.execute("SELECT * FROM practicals WHERE NOT finished").fetchone()
        return _Open(row["id"], row["trainee"], Record.model_validate_json(row["record"])) if row else None

    def _heard(self, view: PublicView) -> None:
        """An overhead camera ends a coup when the cloth is cleared. A listener must not block, so marking waits."""
        before, self._newest = self._newest, view
        if before is None or before.coup != view.coup:
            before = view.model_copy(update={"ended": False})
        if view.ended and not before.ended:
            self._endings.append((before, view))

    def _catch_up(self) -> None:
        while self._endings:
            before, after = self._endings[0]
            turn = self._open_turn()
            if turn and after.coup > turn.record.done and len(turn.record.coups) < MAX_COUPS:
                self._mark(turn, before, after, None)
            self._endings.popleft()

    def _unplaced(self, view: PublicView) -> int | None:
        """With an overhead camera nothing is asked, since only the legal cards would be left to ask about."""
        overhead = self._station.cameras.get("overhead")
        if overhead and overhead.health().state == "live":
            return None
        return next((dealt.id for dealt in in_order(view)[4:] if dealt.placed == "inferred"), None)

    def _camera(self) -> str:
        states = [camera.health().state for camera in self._station.cameras.values()]
        return next((state for state in states if state != "live"), "live")

    def _silent(self, record: Record) -> Silent:
        view = self._station.table.view()
        current = view.coup > record.done
        cards = in_order(view) if current else []
        unread = next(((dealt.id, at) for at, dealt in enumerate(cards, 1) if dealt.card == "??"), (None, None))
        return Silent(
            coup=max(view.coup, record.done + 1),
            marked=len(record.coups),
            camera=self._camera(),
            cards=len(cards),
            said=view.said if current else None,
            calls=record.calls,
            place=self._unplaced(view) if current else None,
            unread=unread[0],
            unread_place=unread[1],
        )

    def _close(self, turn: _Open, before: PublicView, kind: Kind, challenge: str | None) -> None:
        if kind == "discard":
            self._keep(turn, Record(stack=turn.record.stack, done=before.coup, coups=turn.record.coups))
            self._submit(str(Ruling("void", before.coup)))
            return
        if self._unplaced(before):
            raise SchoolError(Text("First say where the last card went."))
        if len(turn.record.coups) >= MAX_COUPS:
            raise SchoolError(Text("That is enough for one turn. Finish it."))
        self._submit(str(Say("end")))
        # Not the newest view, which a camera may already have taken into the next coup.
        after = next((view for _, view in self._endings.copy() if view.coup == before.coup), before)
        self._mark(turn, before, after, challenge)

    def _mark(self, turn: _Open, before: PublicView, after: PublicView, challenge: str | None) -> None:
        record = turn.record
        script, live = record.stack.shoe if record.stack else (), self._camera() == "live"
        coup = debrief(before, after, record.calls, challenge, script, self._school.house, camera_live=live)
        self._keep(turn, Record(stack=record.stack, done=after.coup, coups=[*record.coups, coup]), coup)
        if own_fault(after):
            # The table would keep it for ever, waiting for a ruling.
            with suppress(SchoolError):
                self._submit(str(Ruling("void", after.coup)))

    def _keep(self, turn: _Open, record: Record, marked: Debriefed | None = None) -> None:
        now = self._school.clock()
        with self._school.store.work(durable=True) as db:
            db.execute("UPDATE practicals SET record = ? WHERE id = ?", (record.model_dump_json(), turn.id))
            for call in marked.calls if marked else ():
                items.record(db, turn.trainee, "table", None, call.skill, call.mark, now)
            if marked and marked.mark:
                items.record(db, turn.trainee, "table", None, marked.code or "clean", marked.mark, now)

    def _submit(self, entry: str, id: str | None = None) -> None:
        try:
            self._station.inputs.submit(entry, "school", id=id)
        except Refused as refusal:
            raise BadInput.of(refusal) from None
        except JournalError as error:
            raise StoreError(str(error)) from None


def _check(valid: bool) -> None:
    if not valid:
        raise BadInput(Text("That is not one of the choices. Pick one."))


def _allowed(text: str) -> str:
    """Facts about the cards, and nothing that would make the table give an opinion."""
    try:
        entry = parse_entry(text)
    except Refused as refusal:
        raise BadInput.of(refusal) from None
    placed = isinstance(entry, Place) and entry.to != "new"
    _check(placed or isinstance(entry, Deal | Face | Missed) or entry in (Say("carte"), Say("non")))
    return str(entry)
