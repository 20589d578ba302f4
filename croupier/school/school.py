"""The school at work: it sets exercises and takes answers. Nothing is acknowledged before it is stored."""

import time
from collections.abc import Callable, Collection, Mapping
from random import Random, SystemRandom

from croupier import locales
from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Language, Text
from croupier.school import assignments, draw, drills, exams, incidents, items, marking, repetition, roster
from croupier.school.course import courses, progress
from croupier.school.errors import BadInput, SchoolError
from croupier.school.exercise import Drill, DrillQuestion, Scene
from croupier.school.games import USUAL_RULES
from croupier.school.items import Item, ItemView, SetWork
from croupier.school.marking import Attempt, Stage
from croupier.school.repetition import Memory
from croupier.school.skills import Topic
from croupier.school.store import Db, Store

_EXCUSES = 3
"""How many questions of one exam are changed on a phone's word alone. More would be a way to skip the hard ones."""


def _now() -> int:
    return time.time_ns() // 1_000_000


def refuse_help_in_an_exam(db: Db, trainee: int) -> None:
    if exams.is_sitting(db, trainee):
        raise SchoolError(Text("Finish your exam first."))


def refuse_unless_open(db: Db, trainee: int, exam: int | None) -> None:
    """Work goes on in an exam until it is closed, and in practice unless he is sitting one."""
    if exam is None:
        refuse_help_in_an_exam(db, trainee)
    elif exams.find(db, exam).closed:
        raise SchoolError(Text("The instructor has closed this exam."))


class School:
    def __init__(
        self,
        store: Store,
        house: House,
        clock: Callable[[], int] = _now,
        rng: Random | None = None,
        second_house: House | None = None,
    ) -> None:
        """`clock` gives milliseconds since 1970. A game that neither house plays is taught under its usual rules."""
        self.store, self.house, self.clock = store, house, clock
        given = [second_house, house] if second_house else [house]
        self.houses = USUAL_RULES | {it.game: it for it in given}
        self.code = store.setting("code", roster.new_code())
        self._rng = rng or SystemRandom()
        with store.work(durable=True) as db:
            for it in given:
                courses.offer(db, it.game)
            self._learnt = courses.games(db)

    @property
    def games(self) -> list[GameName]:
        """Those that the class learns. The first is the one that is meant when none is named."""
        return sorted(self._learnt, key=lambda game: game != self.house.game)

    def teach(self, games: Collection[GameName], school_name: str) -> None:
        with self.store.work(durable=True) as db:
            courses.learn(db, games)
            courses.name_the_school(db, school_name)
            learnt = courses.games(db)
        self._learnt = learnt

    def practise(
        self, trainee: int, drill: Drill, resent: bool = False, game: GameName | None = None, topic: str | None = None
    ) -> ItemView:
        """The exercise that he left open, else a new one. It is on `topic`, if that is work that he has been set."""
        house = self.houses[game or self.games[0]]
        with self.store.work() as db:
            refuse_help_in_an_exam(db, trainee)
            now, every = self.clock(), drills.weights(drill, house)
            set_on, set_work = _set_work(db, trainee, house, drill, topic, now)
            narrowed = {asked: it for asked, it in every.items() if set_on and set_on.is_served_by(drill, asked)}
            weights = narrowed or every
            his = "trainee = ? AND game = ? AND exam IS NULL AND drill = ?"
            row = db.execute(f"SELECT * FROM items WHERE {his} ORDER BY id DESC LIMIT 1", (trainee, house.game, drill))
            last = items.of_row(found) if (found := row.fetchone()) else None
            if last and last.attempt.stage != "done" and last.exercise.skill in weights:
                item = self._taken_up(db, last, now, resent, weights)
            else:
                step = last.number if last else 0
                asked = repetition.pick(weights, _memories(db, trainee, house.game, drill), step, now, self._rng)
                lived = incidents.next_for(db, trainee, last, house, weights) if drill == "spot" else None
                exercise = lived.scene if lived else drills.make(drill, asked, house, self._rng)
                item = items.create(db, trainee, house.game, None, step + 1, exercise, self.store.run, now)
                if lived:
                    incidents.note_item(db, lived.id, item.id)
            return items.view(item, now).model_copy(update={"set_work": set_work})

    def set_exam(self, terms: exams.Terms, gate: str | None = None) -> exams.Exam:
        """`gate` is the id of the week whose gate it is."""
        if terms.is_empty:
            raise BadInput(Text("An exam needs at least one question, or one coup to run."))
        house = self.houses[terms.game or self.games[0]]
        exercises, script = exams.paper(terms, house), exams.audition_script(terms, house)
        with self.store.work(durable=True) as db:
            return exams.create(db, terms, exercises, script, house, self.clock(), gate)

    def sit(self, trainee: int, exam: int, resent: bool = False) -> ItemView | None:
        """His next question, or None when there is none. `resent` says that an earlier reply may have been lost."""
        with self.store.work() as db:
            paper, now = exams.find(db, exam), self.clock()
            latest = "SELECT * FROM items WHERE trainee = ? AND exam = ? ORDER BY number DESC LIMIT 1"
            last = db.execute(latest, (trainee, exam)).fetchone()
            if paper.closed or not paper.length or (last and last["done"] and last["number"] == paper.length):
                return None
            if last and not last["done"]:
                return items.view(self._taken_up(db, items.of_row(last), now, resent), now)
            if not last:
                progress.refuse_a_later_gate(db, trainee, paper, self.houses[paper.game])
            number = last["number"] + 1 if last else 1
            exercise = exams.question(db, exam, number)
            return items.view(items.create(db, trainee, paper.game, exam, number, exercise, self.store.run, now), now)

    def advance(self, trainee: int, item: int, seen: int) -> ItemView:
        def step(exercise: DrillQuestion | Scene, attempt: Attempt, now: int) -> Attempt:
            return marking.advance(exercise, attempt, seen, now) if isinstance(exercise, Scene) else attempt

        # Only the last beat decides anything, so only it has to wait for the disk.
        with self.store.work() as db:
            exercise = items.load(db, trainee, item).exercise
        return self._change(trainee, item, step, durable=isinstance(exercise, Scene) and seen == len(exercise.beats))

    def stop(self, trainee: int, item: int, seen: int, ms: int | None = None) -> ItemView:
        return self._change(trainee, item, lambda _, attempt, now: marking.stop(attempt, seen, ms, now), ms)

    def answer(
        self,
        trainee: int,
        item: int,
        stage: Stage,
        value: str,
        ms: int | None = None,
        *,
        asking: int | None = None,
        language: Language = locales.ENGLISH,
    ) -> ItemView:
        """An answer to an earlier `asking` changes nothing. An empty one says that the time ran out."""
        with self.store.work() as db:
            found, now = items.load(db, trainee, item), self.clock()
            if asking not in (None, found.attempt.asking):
                return items.view(found, now)
            if not value and (other := self._changed(db, found, now, marking.was_delayed(found.attempt, ms, now))):
                return items.view(other, now)
        return self._change(
            trainee, item, lambda it, was, now: marking.answer(it, was, stage, value, ms, now, language), ms
        )

    def _taken_up(self, db: Db, item: Item, now: int, resent: bool, among: Mapping[str, float] | None = None) -> Item:
        """An exercise that was left open. A timed question's clock runs on through a reload."""
        used = now - item.attempt.shown[0]
        if other := self._changed(db, item, now, used > (marking.SLACK_MS if resent else draw.LIMIT_MS), among):
            return other
        untimed_practice = item.exam is None and item.exercise.drill != "draw"
        attempt = marking.resumed(item.attempt, now) if untimed_practice else self._on_our_clock(item, now)
        return items.save(db, item, attempt, self.store.run)

    def _changed(
        self, db: Db, item: Item, now: int, cut_off: bool, among: Mapping[str, float] | None = None
    ) -> Item | None:
        """Another timed question, with a full clock, in place of one that an outage interrupted.

        Letting the first one expire would cost him a mark, and giving it more time would let him think it over.
        """
        was, restarted = item.attempt, item.run != self.store.run
        if item.exercise.drill != "draw" or was.stage == "done" or not (restarted or cut_off):
            return None
        refuse_unless_open(db, item.trainee, item.exam)
        if item.exam and not restarted and items.excused(db, item.trainee, item.exam) >= _EXCUSES:
            return None
        attempt = Attempt(stage="question", shown=(now,), asking=was.asking + 1, excused=was.excused + (not restarted))
        other = draw.another(self.houses[item.game], self._rng, item.exercise.skill, among)
        return items.ask_instead(db, item, other, attempt, self.store.run)

    def _change(
        self,
        trainee: int,
        id: int,
        step: Callable[[DrillQuestion | Scene, Attempt, int], Attempt],
        ms: int | None = None,
        durable: bool = True,
    ) -> ItemView:
        # Read before waiting for the store, so that a busy class costs nobody time.
        now = self.clock()
        with self.store.work(durable=durable) as db:
            item = items.load(db, trainee, id)
            if item.attempt.stage == "done":
                return items.view(item, now)
            refuse_unless_open(db, trainee, item.exam)
            item = items.save(db, item, step(item.exercise, self._on_our_clock(item, now, ms), now), self.store.run)
            if item.attempt.stage == "done":
                _finish(db, item, self.houses[item.game], now)
            return items.view(item, now)

    def _on_our_clock(self, item: Item, now: int, ms: int | None = None) -> Attempt:
        return item.attempt if item.run == self.store.run else marking.resumed(item.attempt, now, ms or 0)


def _set_work(
    db: Db, trainee: int, house: House, drill: Drill, topic: str | None, now: int
) -> tuple[Topic, SetWork] | tuple[None, None]:
    """The assignment or the task of today that is on `topic`. With no topic, his oldest assignment in this drill."""
    left: list[tuple[Topic, int, int]] = [
        (it.skill, it.length - it.to_go, it.length) for it in assignments.of(db, trainee, house.game)
    ]
    if topic:
        today = progress.place(db, roster.find(db, trainee), house, now).tasks
        left += [(it.topic, it.done, it.length) for it in today if it.is_left]
    for on, done, length in left:
        if on.drill == drill and topic in (None, on.id):
            return on, SetWork(label=on.label, number=done + 1, length=length)
    return None, None


def _memories(db: Db, trainee: int, game: GameName, drill: Drill) -> dict[str, Memory]:
    his = "SELECT skill, box, step, time FROM memories WHERE (trainee, game, drill) = (?, ?, ?)"
    return {skill: Memory(*rest) for skill, *rest in db.execute(his, (trainee, game, drill))}


def _finish(db: Db, item: Item, house: House, now: int) -> None:
    drill, skill, game = item.exercise.drill, item.exercise.skill, item.game
    mark = marking.mark(item.exercise, item.attempt)
    # The faulty twin of a Banker's choice counts under the misdeal that it has.
    fault = item.exercise.fault if isinstance(item.exercise, Scene) else None
    items.record(db, item.trainee, drill, item.exam, fault.code if fault else skill, mark, now, game=game)
    if item.exam is None:
        progress.credit(db, roster.find(db, item.trainee), house, drill, skill, now)
        memory = repetition.remember(_memories(db, item.trainee, game, drill).get(skill), drill, mark, item.number, now)
        row = item.trainee, drill, skill, *memory, game
        db.execute("INSERT OR REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?)", row)
