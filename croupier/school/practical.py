"""At the real table: a trainee deals real cards while the assistant listens, says nothing, and debriefs at the end.

It works from the live table's entries and public view alone, so any camera that makes entries serves it.
"""

import threading
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import STOOD, Deal, Face, Missed, Place, Ruling, Say
from croupier.game.rules.house import House
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.rules.referee import Step
from croupier.game.text import Refused, Text
from croupier.record.journal import JournalError
from croupier.school import items, roster
from croupier.school.debrief import Debriefed, cut_short, debrief, in_order, own_fault
from croupier.school.errors import BadInput, SchoolError, StoreError
from croupier.school.school import School
from croupier.school.stack import Stack
from croupier.school.turns import LastPress, Record, Silent, Status
from croupier.table.station import Station
from croupier.table.view import PublicView

Kind = Literal["entry", "banker", "winner", "challenge", "end", "discard", "undo"]
MAX_COUPS = 200
_CALLS = {"banker": ("draw", "stand", "choose", "natural"), "winner": ("player", "banker", "tie")}


class _Open(NamedTuple):
    id: int
    trainee: int
    record: Record


def _asks_if_it_stood(view: PublicView) -> bool:
    return view.ended and view.question is not None and view.question.kind == "due"


def table_rules(house: House) -> House:
    """Nobody enters the close of the bets here, and a stacked shoe must not lose its first cards to a burn."""
    return replace(house, close_bets=False, opening_burn=0)


class Practical:
    def __init__(self, school: School, station: Station | None) -> None:
        self._school, self.station = school, station
        self._lock = threading.Lock()
        self._entries = 0
        """How many the press in hand has told the table."""
        self._newest: PublicView | None = None
        self._sure: PublicView | None = None
        """The newest view in which the table had nothing to ask."""
        self._endings: deque[tuple[PublicView, PublicView]] = deque(maxlen=MAX_COUPS)
        if station:
            station.table.listen(self._heard)

    @property
    def possible(self) -> bool:
        return self.station is not None

    def start(self, trainee: int, stack: Stack | None) -> None:
        """Ends any other trainee's turn, and sets aside whatever cards the camera has seen meanwhile."""
        with self._lock:
            self._catch_up()
            if turn := self._open_turn():
                self._wind_up(turn)
            view = self._station.table.view()
            if in_order(view) and not view.ended:
                self._submit(str(Ruling("void", view.coup)))
            if view.shoe.stop_card or view.shoe.plain or view.shoe.number:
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
            if self.possible and (turn := self._open_turn()) and trainee in (None, turn.trainee):
                self._wind_up(turn)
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

    def press(self, trainee: int, coup: int, kind: Kind, value: str = "", id: str | None = None) -> None:
        """`coup` is the one that his page showed, so that a press sent twice cannot reach the next."""
        with self._lock:
            self._catch_up()
            turn = self._open_turn()
            if turn is None or turn.trainee != trainee:
                raise SchoolError(Text("The instructor has not called you to the table."))
            if coup <= turn.record.done:
                return
            if kind == "undo":
                self._undo(turn)
                return
            view = self._station.table.view()
            self._entries = 0
            self._press(turn, view, kind, value, id)
            self._remember(turn.record, view.revision)

    def _press(self, turn: _Open, view: PublicView, kind: Kind, value: str, id: str | None) -> None:
        if kind == "entry":
            self._submit(_allowed(value, view), id and f"school:{id}")
        elif view.coup <= turn.record.done or not in_order(view):
            raise SchoolError(Text("The camera has seen no card yet."))
        elif kind in ("banker", "winner"):
            _check(value in _CALLS[kind])
            self._keep(turn, turn.record.model_copy(update={"calls": {kind: value} | turn.record.calls}))
        else:
            _check(kind != "challenge" or value in IRREGULARITIES)
            self._close(turn, view, kind, value if kind == "challenge" else None)

    def _remember(self, was: Record, revision: int) -> None:
        """Keeps the way back from the press just made. `revision` is the table's before it."""
        turn, now = self._open_turn(), self._station.table.view().revision
        if turn is None or (turn.record == was and now == revision):
            return
        # Had a camera spoken meanwhile, the table's revision would be past this, and the press could not be undone.
        after = revision + self._entries
        last = LastPress(done=was.done, calls=was.calls, coups=len(was.coups), entries=self._entries, revision=after)
        self._keep(turn, turn.record.model_copy(update={"last": last}))

    def _undo(self, turn: _Open) -> None:
        if (last := turn.record.last) is None:
            return
        if not last.can_be_undone(self._station.table.view().revision):
            raise SchoolError(Text("Too late to undo: a card has come since."))
        for _ in range(last.entries):
            self._submit(str(Say("undo")))
        kept, withdrawn = turn.record.coups[: last.coups], turn.record.coups[last.coups :]
        record = Record(stack=turn.record.stack, done=last.done, calls=last.calls, coups=kept)
        self._keep(turn, record, withdrawn=sum(len(coup.marks) for coup in withdrawn))

    def _wind_up(self, turn: _Open) -> None:
        """The coup in hand when a turn ends is marked if it was played out, and otherwise listed as cut short."""
        view, record = self._station.table.view(), turn.record
        if view.coup <= record.done or not in_order(view) or len(record.coups) >= MAX_COUPS:
            return
        if view.turn.step is Step.OVER and not self._unplaced(view):
            self._close(turn, view, "end", None)
        else:
            self._keep(turn, Record(stack=record.stack, done=view.coup, coups=[*record.coups, cut_short(view)]))

    @property
    def _station(self) -> Station:
        if self.station is None:
            raise SchoolError(Text("No camera is on. Start the school with --sabot or --overhead."))
        return self.station

    def _open_turn(self) -> _Open | None:
        with self._school.store.work() as db:
            row = db.execute("SELECT * FROM practicals WHERE NOT finished").fetchone()
        return _Open(row["id"], row["trainee"], Record.model_validate_json(row["record"])) if row else None

    def _heard(self, view: PublicView) -> None:
        """An overhead camera ends a coup when the cloth is cleared. A listener must not block, so marking waits."""
        if _asks_if_it_stood(view):
            return
        before, self._newest = self._newest, view
        if before and before.coup < view.coup and not before.ended and in_order(before):
            # Nothing ended it but the next coup's cards. It must not vanish, or leave its calls to that one.
            last = self._sure if self._sure and self._sure.coup == before.coup else before
            self._endings.append((last, last))
        if view.question is None:
            self._sure = view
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
        if self._seen_from_above():
            return None
        return next((dealt.id for dealt in in_order(view)[4:] if dealt.placed == "inferred"), None)

    def _seen_from_above(self) -> bool:
        overhead = self._station.cameras.get("overhead")
        return overhead is not None and overhead.health().state == "live"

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
            plain=view.shoe.plain,
            can_undo=record.last is not None and record.last.can_be_undone(view.revision),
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
        if _asks_if_it_stood(self._station.table.view()):
            self._submit(str(STOOD))  # To end the coup is the very act that he is marked on.
        # Not the newest view, which a camera may already have taken into the next coup.
        after = next((view for _, view in self._endings.copy() if view.coup == before.coup), before)
        self._mark(turn, before, after, challenge)

    def _mark(self, turn: _Open, before: PublicView, after: PublicView, challenge: str | None) -> None:
        record = turn.record
        script, live = record.stack.shoe if record.stack else (), self._camera() == "live"
        # With no overhead camera, the Player is taken to have shown by the end of the coup.
        face_down = self._seen_from_above() and not before.player.shown
        house = self._school.house
        coup = debrief(before, after, record.calls, challenge, script, house, camera_live=live, face_down=face_down)
        self._keep(turn, Record(stack=record.stack, done=after.coup, coups=[*record.coups, coup]), coup)
        if own_fault(after) or (challenge and after.question):
            # The table would keep it for ever, waiting for a ruling or a result.
            with suppress(SchoolError):
                self._submit(str(Ruling("void", after.coup)))

    def _keep(self, turn: _Open, record: Record, marked: Debriefed | None = None, withdrawn: int = 0) -> None:
        """`withdrawn` is how many of his latest marks at the table are taken back."""
        now = self._school.clock()
        with self._school.store.work(durable=True) as db:
            db.execute("UPDATE practicals SET record = ? WHERE id = ?", (record.model_dump_json(), turn.id))
            latest = "SELECT rowid FROM marks WHERE trainee = ? AND drill = 'table' ORDER BY rowid DESC LIMIT ?"
            db.execute(f"DELETE FROM marks WHERE rowid IN ({latest})", (turn.trainee, withdrawn))
            for asked, mark in marked.marks if marked else ():
                items.record(db, turn.trainee, "table", None, asked, mark, now)

    def _submit(self, entry: str, id: str | None = None) -> None:
        try:
            self._station.inputs.submit(entry, "school", id=id)
            self._entries += 1
        except Refused as refusal:
            raise BadInput.of(refusal) from None
        except JournalError as error:
            raise StoreError(str(error)) from None


def _check(valid: bool) -> None:
    if not valid:
        raise BadInput(Text("That is not one of the choices. Pick one."))


def _allowed(text: str, view: PublicView) -> str:
    """Facts about the cards, and nothing that would make the table give an opinion."""
    try:
        entry = parse_entry(text)
    except Refused as refusal:
        raise BadInput.of(refusal) from None
    placed = isinstance(entry, Place) and entry.to != "new"
    words = [Say("carte"), Say("non"), *([Say("stop")] if view.shoe.plain else [])]
    _check(placed or isinstance(entry, Deal | Face | Missed) or entry in words)
    return str(entry)
