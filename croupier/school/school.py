"""The school at work: it sets exercises and takes answers. Nothing is acknowledged before it is stored."""

import time
from collections.abc import Callable
from random import Random, SystemRandom

from croupier import locales
from croupier.game.rules.house import House
from croupier.game.text import Language, Text
from croupier.school import assignments, draw, exams, items, marking, money, repetition, roster, spot
from croupier.school.errors import BadInput, SchoolError
from croupier.school.exercise import CHEMIN_DE_FER, Drill, GameName, Question, Scene
from croupier.school.items import Item, ItemView
from croupier.school.marking import Attempt, Stage
from croupier.school.repetition import Memory
from croupier.school.store import Db, Store

SKILLS: dict[Drill, Callable[[House], dict[str, float]]] = {
    "draw": draw.skills,
    "spot": spot.skills,
    "bank": money.skills,
}
_MAKERS: dict[Drill, Callable[[str, House, Random], Question | Scene]] = {
    "draw": draw.make,
    "spot": spot.make,
    "bank": money.make,
}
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
    def __init__(self, store: Store, house: House, clock: Callable[[], int] = _now, rng: Random | None = None) -> None:
        """`clock` gives milliseconds since 1970."""
        self.store, self.house, self.clock = store, house, clock
        self.houses: dict[GameName, House] = {CHEMIN_DE_FER: house}
        self.code = store.setting("code", roster.new_code())
        self._rng = rng or SystemRandom()
        self._skills = {drill: weights(house) for drill, weights in SKILLS.items()}

    def practise(self, trainee: int, drill: Drill, resent: bool = False) -> ItemView:
        """The exercise that he left open, else a new one."""
        with self.store.work() as db:
            refuse_help_in_an_exam(db, trainee)
            now = self.clock()
            latest = "SELECT * FROM items WHERE trainee = ? AND exam IS NULL AND drill = ? ORDER BY id DESC LIMIT 1"
            last = db.execute(latest, (trainee, drill)).fetchone()
            if last and not last["done"]:
                return items.view(self._taken_up(db, items.of_row(last), now, resent), now)
            step = last["number"] if last else 0
            weights = assignments.narrowed(db, trainee, drill, self._skills[drill])
            skill = repetition.pick(weights, _memories(db, trainee, drill), step, now, self._rng)
            exercise = _MAKERS[drill](skill, self.house, self._rng)
            return items.view(items.create(db, trainee, None, step + 1, exercise, self.store.run, now), now)

    def set_exam(self, terms: exams.Terms) -> exams.Exam:
        if not terms.length and not terms.audition:
            raise BadInput(Text("An exam needs at least one question, or one coup to run."))
        exercises, script = exams.paper(terms, self.house), exams.audition_script(terms, self.house)
        with self.store.work(durable=True) as db:
            return exams.create(db, terms, exercises, script, self.house, self.clock())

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
            number = last["number"] + 1 if last else 1
            exercise = exams.question(db, exam, number)
            return items.view(items.create(db, trainee, exam, number, exercise, self.store.run, now), now)

    def advance(self, trainee: int, item: int, seen: int) -> ItemView:
        def step(exercise: Question | Scene, attempt: Attempt, now: int) -> Attempt:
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

    def _taken_up(self, db: Db, item: Item, now: int, resent: bool) -> Item:
        """An exercise that was left open. A timed question's clock runs on through a reload."""
        used = now - item.attempt.shown[0]
        if other := self._changed(db, item, now, used > (marking.SLACK_MS if resent else draw.LIMIT_MS)):
            return other
        untimed_practice = item.exam is None and item.exercise.drill != "draw"
        attempt = marking.resumed(item.attempt, now) if untimed_practice else self._on_our_clock(item, now)
        return items.save(db, item, attempt, self.store.run)

    def _changed(self, db: Db, item: Item, now: int, cut_off: bool) -> Item | None:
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
        other = draw.another(self.house, self._rng, item.exercise.skill)
        return items.ask_instead(db, item, other, attempt, self.store.run)

    def _change(
        self,
        trainee: int,
        id: int,
        step: Callable[[Question | Scene, Attempt, int], Attempt],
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
                _finish(db, item, now)
            return items.view(item, now)

    def _on_our_clock(self, item: Item, now: int, ms: int | None = None) -> Attempt:
        return item.attempt if item.run == self.store.run else marking.resumed(item.attempt, now, ms or 0)


def _memories(db: Db, trainee: int, drill: Drill) -> dict[str, Memory]:
    rows = db.execute("SELECT skill, box, step, time FROM memories WHERE trainee = ? AND drill = ?", (trainee, drill))
    return {skill: Memory(*rest) for skill, *rest in rows}


def _finish(db: Db, item: Item, now: int) -> None:
    drill, skill = item.exercise.drill, item.exercise.skill
    mark = marking.mark(item.exercise, item.attempt)
    # The faulty twin of a Banker's choice counts under the misdeal that it has.
    fault = item.exercise.fault if isinstance(item.exercise, Scene) else None
    items.record(db, item.trainee, drill, item.exam, fault.code if fault else skill, mark, now)
    if item.exam is None:
        assignments.count(db, item.trainee, drill, skill)
        memory = repetition.remember(_memories(db, item.trainee, drill).get(skill), drill, mark, item.number, now)
        row = item.trainee, drill, skill, *memory, CHEMIN_DE_FER
        db.execute("INSERT OR REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?)", row)
