"""One real table. A trainee deals real cards there, while the school listens, says nothing, and debriefs at the end.

Every request takes the turn from the store, brings it up to date with the cameras, acts, and stores it again.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from random import SystemRandom

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import UNDO, Deal, Entry, Face, Missed, Place, Say
from croupier.game.text import Refused, Text
from croupier.school import exams, roster
from croupier.school.errors import BadInput, SchoolError, Unknown
from croupier.school.school import School
from croupier.school.tables import phones, turns
from croupier.school.tables.cues import Seat
from croupier.school.tables.debrief import Debriefed
from croupier.school.tables.facts import Ending, Word
from croupier.school.tables.phones import Helping, Status
from croupier.school.tables.play import BETWEEN_COUPS_MS, Play, check_choice
from croupier.school.tables.presses import Press, Telling
from croupier.school.tables.turns import LastPress, Role, TableTurn
from croupier.school.tables.watching import Watch

_CALLS = {"banker": ("draw", "stand", "choose", "natural"), "winner": ("player", "banker", "tie")}
_SEATS: dict[str, Seat] = {"both": "both", "player": "player", "banker": "banker"}
NOT_CALLED = Text("The instructor has not called you to the table.")


def _role(turn: TableTurn, classmate: int) -> Role:
    if (role := turn.role_of(classmate)) is None or role == "trainee":
        raise SchoolError(NOT_CALLED)
    return role


class Practical:
    """Safe to call from any thread."""

    def __init__(self, school: School) -> None:
        self._school, self._rng = school, SystemRandom()
        self.watch: Watch | None = None
        self.lock = threading.RLock()

    def begin(self, turn: TableTurn) -> None:
        """Sets aside whatever cards the cameras have seen meanwhile."""
        with self.lock:
            if self.watch:
                turn.record.done = self.watch.clear()
                self.watch.renew_shoe(always=True)
                self.watch.reports.clear()
            self._plant(Play(turn.record, self._school.houses[turn.game], self._school.clock()))
            with self._school.store.work(durable=True) as db:
                turns.create(db, turn)
                for there in filter(None, (turn.trainee, turn.accomplice, turn.inspector)):
                    roster.note_activity(db, there, "table", self._school.clock())

    def finish(self, id: int) -> None:
        with self._playing(id) as (turn, play):
            self._finish(turn, play)

    def status(self, id: int) -> Status:
        turn, play = self._up_to_date(id)
        with self._school.store.work() as db:
            accomplice, inspector = (it and roster.find(db, it).name for it in (turn.accomplice, turn.inspector))
            name = roster.find(db, turn.trainee).name
        return Status(
            turn=turn.id,
            table=turn.table_number,
            game=turn.game,
            exam=turn.exam,
            trainee=turn.trainee,
            name=name,
            accomplice=accomplice or None,
            inspector=inspector or None,
            dealing=None if turn.finished else phones.for_the_trainee(turn, play, self.watch),
            debrief=turn.record.coups if turn.finished else None,
        )

    def helping(self, id: int, classmate: int) -> Helping:
        turn, play = self._up_to_date(id)
        with self._school.store.work() as db:
            return phones.for_a_classmate(turn, play, _role(turn, classmate), roster.find(db, turn.trainee).name)

    def press(self, id: int, press: Press) -> None:
        with self._playing(id) as (turn, play):
            if turn.finished:
                return
            record, place = turn.record, press.coup - 1
            if press.kind == "stop" and press.time is not None:
                self._stop(play, min(press.time, play.now))
            elif place not in record.facts:
                raise Unknown
            elif press.kind == "challenge":
                check_choice(press.value in play.house.faults)
                stopped = play.stop(play.now) if place == record.place else None
                record.undo = None
                play.name(place if stopped is None else stopped, press.value, self._rng)
            elif press.kind == "remedy":
                play.remedy(place, press.value)
            elif place != record.place:
                return
            elif press.kind == "stop":
                self._stop(play, play.now)
            elif press.kind == "undo":
                self._undo(turn, play)
            else:
                self._press_in_hand(turn, play, press)

    def tell(self, id: int, classmate: int, told: Telling) -> None:
        """He may answer a question after the turn has ended, since the trainee can end it at any moment."""
        with self._playing(id) as (turn, play):
            role, record, place = _role(turn, classmate), turn.record, told.coup - 1
            if (facts := record.facts.get(place)) is None:
                return
            time = None if told.time is None else max(facts.began, min(told.time, play.now))
            if told.kind == "end":
                if place == record.place:
                    self._end(play, "classmate")
            elif told.kind == "seat":
                check_choice(role == "accomplice" and told.value in _SEATS and play.house.order.calls)
                record.seat = _SEATS[told.value]
                if record.planting and place == record.place and not (facts.done or facts.stop):
                    facts.plant = None
            elif told.kind == "saw":
                check_choice(phones.is_witness(turn, role) and (not told.value or told.value in play.house.faults))
                word = Word(fault=told.value or None, time=time, late=told.late)
                if place == record.place or facts.witnessed is None:
                    # Before a stop, to have seen nothing only takes back what he reported.
                    facts.witnessed = word if word.fault or facts.stop else None
            else:
                check_choice(role == "accomplice")
                if facts.plant and facts.plant.fault and (place == record.place or facts.done is None):
                    word = Word(fault=facts.plant.fault if told.kind == "done" else None, time=time, late=told.late)
                    # A second tap on Done must not move the moment at which it showed.
                    facts.done = facts.done if facts.done and facts.done.fault == word.fault else word
            play.mark_again(place)

    def _up_to_date(self, id: int) -> tuple[TableTurn, Play]:
        with self._playing(id) as now:
            return now

    @contextmanager
    def _playing(self, id: int) -> Iterator[tuple[TableTurn, Play]]:
        """The turn, up to date with the cameras. What is done to it inside is stored, unless it raises."""
        with self.lock:
            with self._school.store.work() as db:
                turn = turns.find(db, id)
                is_closed = turn.exam is not None and exams.find(db, turn.exam).closed
            play = Play(turn.record, self._school.houses[turn.game], self._school.clock())
            if not turn.finished and (is_closed or (self.watch and self.watch.reports)):
                self._catch_up(turn, play, is_closed)
            with self._stored(turn, play):
                yield turn, play

    @contextmanager
    def _stored(self, turn: TableTurn, play: Play) -> Iterator[None]:
        def state() -> tuple[bool, str, list[Debriefed]]:
            return turn.finished, turn.record.model_dump_json(exclude={"coups", "stack"}), turn.record.coups.copy()

        was = state()
        yield
        if play.is_over:
            self._finish(turn, play)
        elif not turn.finished:
            self._plant(play)
        if was != state():
            with self._school.store.work(durable=True) as db:
                turns.save(db, turn, was[-1], play.now)

    def _catch_up(self, turn: TableTurn, play: Play, exam_is_closed: bool) -> None:
        """Takes the cameras' reports. They leave their queue only once the turn is stored."""
        record, reports = turn.record, self.watch.reports.copy() if self.watch else ()
        with self._stored(turn, play):
            if reports and record.done > self._cameras.view.coup:
                record.done = 0  # The table's journal was lost, and has begun again.
            for report in reports:
                place = record.place
                play.hear(report)
                if record.place > place:
                    self._cameras.settle(record.done)
                    self._cameras.renew_shoe()
            if exam_is_closed:
                self._finish(turn, play)
        for _ in reports:
            self._cameras.reports.popleft()

    def _plant(self, play: Play) -> None:
        play.plant(counted=self.watch is not None and self.watch.states.get("sabot") == "live")

    def _finish(self, turn: TableTurn, play: Play) -> None:
        if not turn.finished:
            play.wind_up()
            turn.finished, turn.record.undo = True, None

    def _stop(self, play: Play, time: int) -> None:
        if (place := play.stop(time)) is not None:
            play.record.undo = LastPress(kind="stop", coup=place, done=play.record.done)

    def _press_in_hand(self, turn: TableTurn, play: Play, press: Press) -> None:
        record, facts, kind = turn.record, play.in_hand, press.kind
        last, entries = LastPress(kind=kind, coup=record.place, done=record.done), self._entries
        if kind == "entry":
            self._cameras.enter(self._allowed(press.value), press.id and f"school:{press.id}")
            if self._entries == entries:
                return
            play.hear(self._cameras.now())
        elif kind == "banker" or kind == "winner":
            check_choice(press.value in _CALLS[kind])
            self._need_a_card(play)
            if kind in facts.calls:
                return
            facts.calls[kind] = press.value
        else:
            if kind == "discard" and turn.exam:
                raise SchoolError(
                    Text("In an exam every coup counts. If these cards were no coup, tell the instructor.")
                )
            if kind == "end" and facts.is_untouched and self.watch and set(self.watch.states.values()) == {"live"}:
                self._need_a_card(play)
            self._end(play, "trainee" if kind == "end" else "set aside")
        revision = self.watch.view.revision if self.watch else 0
        record.undo = last.model_copy(update={"entries": self._entries - entries, "revision": revision})

    def _need_a_card(self, play: Play) -> None:
        if not play.in_hand.seen.cards:
            raise SchoolError(Text("The camera has seen no card yet."))

    def _end(self, play: Play, ending: Ending) -> None:
        facts = play.in_hand
        if play.is_full or (facts.is_untouched and play.now - facts.began < BETWEEN_COUPS_MS):
            raise SchoolError(Text("That coup is over already."))
        if self.watch:
            play.record.done = self.watch.clear()
            self.watch.renew_shoe()
        play.close(ending, play.now)

    def _undo(self, turn: TableTurn, play: Play) -> None:
        if (last := turn.record.undo) is None:
            return
        if not phones.can_undo(turn, self.watch):
            raise SchoolError(Text("Too late to undo: play has moved on."))
        for _ in range(last.entries):
            self._cameras.enter(UNDO)
        if last.kind in ("end", "discard"):
            play.reopen()
        facts = play.in_hand
        if last.kind == "stop":
            facts.stop = None
            facts.done = facts.done if facts.done and facts.done.fault else None
            facts.witnessed = facts.witnessed if facts.witnessed and facts.witnessed.fault else None
        facts.calls = {topic: call for topic, call in facts.calls.items() if topic != last.kind}
        turn.record.done, turn.record.undo = last.done, None
        if self.watch:
            self.watch.reports.clear()
            play.hear(self.watch.now())

    @property
    def _entries(self) -> int:
        return self.watch.entries if self.watch else 0

    @property
    def _cameras(self) -> Watch:
        if self.watch is None:
            raise SchoolError(Text("This table has no camera."))
        return self.watch

    def _allowed(self, text: str) -> Entry:
        """Facts about the cards, and nothing that would make the table give an opinion."""
        try:
            entry = parse_entry(text)
        except Refused as refusal:
            raise BadInput.of(refusal) from None
        placed = isinstance(entry, Place) and entry.to != "new"
        words = [Say("carte"), Say("non"), *([Say("stop")] if self._cameras.view.shoe.plain else [])]
        check_choice(placed or isinstance(entry, Deal | Face | Missed) or entry in words)
        return entry
