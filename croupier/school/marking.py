"""One trainee's way through one exercise, and its marks. No I/O: the time is passed in."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from croupier import locales
from croupier.game.notation.parsing import parse_amount
from croupier.game.text import Language, Refused, Text
from croupier.school.errors import BadInput
from croupier.school.exercise import DrillQuestion, Frozen, Option, Scene
from croupier.school.spot import faults

Stage = Literal["question", "watch", "fault", "remedy", "done"]
Outcome = Literal["right", "wrong", "late", "caught", "missed", "false_alarm", "passed"]

SCENE_MARKS = 3
"""For the stop, the fault and the remedy. A clean coup that is let be earns as many, so crying wolf costs them."""
VIGILANCE = ("caught", "missed", "false_alarm", "passed")
"""The outcomes of a coup that was watched for misdeals."""
OF_VIGILANCE = f"outcome IN {VIGILANCE}"
SLACK_MS = 2000
"""An answer that takes longer than this to arrive has met an outage."""


class Attempt(Frozen):
    stage: Stage
    shown: tuple[int, ...]
    """When the question, or each beat so far, was sent: milliseconds on the server's clock."""
    stopped_at: int | None = None
    ms: int | None = None
    """From the question, or from the beat at which play was stopped."""
    given: str | None = None
    remedy: str | None = None
    delayed: bool = False
    """The answer met an outage, so only the phone knows how long it took."""
    asking: int = 1
    """Goes up each time that an outage has the question changed for another."""
    excused: int = 0
    """How many of those outages the school could not see for itself."""


class Mark(Frozen):
    outcome: Outcome
    points: int
    out_of: int
    ms: int | None = None
    """The time to answer, or from when the fault became visible to the stop."""
    named: bool | None = None
    remedied: bool | None = None

    @classmethod
    def caught(cls, ms: int, named: bool, remedied: bool) -> "Mark":
        points = 1 + named + remedied
        return cls(outcome="caught", points=points, out_of=SCENE_MARKS, ms=ms, named=named, remedied=remedied)


class Part(Frozen):
    points: int
    out_of: int

    @staticmethod
    def of(marks: Iterable[Mark]) -> "Part":
        every = list(marks)
        return Part(points=sum(mark.points for mark in every), out_of=sum(mark.out_of for mark in every))

    def reaches(self, percent: int) -> bool:
        return 100 * self.points >= percent * self.out_of

    def told(self, label: Text) -> Text:
        return Text("{part}: {points} of {out_of}", part=label, points=self.points, out_of=self.out_of)


def begin(exercise: DrillQuestion | Scene, now: int) -> Attempt:
    return Attempt(stage="watch" if isinstance(exercise, Scene) else "question", shown=(now,))


def resumed(attempt: Attempt, now: int, ms: int = 0) -> Attempt:
    """Takes a break that was not the trainee's doing off the clock. `ms` is what he had used before it."""
    lost = now - ms - attempt.shown[-1]
    return _but(attempt, shown=tuple(time + lost for time in attempt.shown))


def advance(scene: Scene, attempt: Attempt, seen: int, now: int) -> Attempt:
    """Releases one more beat to a page that has all those before it. After the last, the coup has been let pass."""
    if attempt.stage != "watch" or seen != len(attempt.shown):
        return attempt
    return _but(attempt, stage="done") if seen == len(scene.beats) else _but(attempt, shown=(*attempt.shown, now))


def stop(attempt: Attempt, seen: int, ms: int | None, now: int) -> Attempt:
    if attempt.stage != "watch":
        return attempt
    # The next beat may have been on its way when he pressed.
    at = min(max(seen, len(attempt.shown) - 1, 1), len(attempt.shown)) - 1
    return _but(attempt, stage="fault", stopped_at=at, ms=_timed(now - attempt.shown[at], ms))


def answer(
    exercise: DrillQuestion | Scene,
    attempt: Attempt,
    stage: Stage,
    value: str,
    ms: int | None,
    now: int,
    language: Language = locales.ENGLISH,
) -> Attempt:
    """The first answer to a stage stands, so sending it again is harmless."""
    if stage != attempt.stage or stage in ("watch", "done"):
        return attempt
    value = _understood(value, exercise, attempt, language)
    if stage == "question":
        taken = _timed(now - attempt.shown[0], ms)
        return _but(attempt, stage="done", given=value, ms=taken, delayed=was_delayed(attempt, ms, now))
    return _but(attempt, stage="remedy", given=value) if stage == "fault" else _but(attempt, stage="done", remedy=value)


def was_delayed(attempt: Attempt, ms: int | None, now: int) -> bool:
    return ms is not None and now - attempt.shown[0] - ms > SLACK_MS


def options(exercise: DrillQuestion | Scene, attempt: Attempt) -> tuple[Option, ...]:
    if isinstance(exercise, DrillQuestion):
        return exercise.prompt.options
    if attempt.stage != "remedy":
        return faults(exercise.game) if attempt.stage == "fault" else ()
    return tuple(Option(value=str(n), label=exercise.remedies[c]) for n, c in enumerate(offer(exercise, attempt)))


def offer(scene: Scene, attempt: Attempt) -> tuple[str, ...]:
    """For the fault that he saw, whatever he called it. After a false alarm, for the one that he named."""
    fault = scene.fault
    seen = fault and (attempt.stopped_at or 0) >= fault.visible_at
    return scene.offers.get(fault.code if fault and seen else attempt.given or "", ())


def mark(exercise: DrillQuestion | Scene, attempt: Attempt) -> Mark:
    if isinstance(exercise, DrillQuestion):
        limit = exercise.prompt.limit_ms
        late = not attempt.given or (limit is not None and (attempt.ms or 0) > limit)
        outcome: Outcome = "late" if late else "right" if attempt.given == exercise.key else "wrong"
        return Mark(outcome=outcome, points=int(outcome == "right"), out_of=1, ms=attempt.ms)
    fault, at = exercise.fault, attempt.stopped_at
    if at is None:
        return Mark(outcome="missed" if fault else "passed", points=0 if fault else SCENE_MARKS, out_of=SCENE_MARKS)
    if fault is None or at < fault.visible_at:
        return Mark(outcome="false_alarm", points=0, out_of=SCENE_MARKS)
    named = attempt.given == fault.code
    remedied = attempt.remedy == str(offer(exercise, attempt).index(fault.code))
    reaction = max(0, attempt.shown[at] - attempt.shown[fault.visible_at]) + (attempt.ms or 0)
    return Mark.caught(reaction, named, remedied)


def _but(attempt: Attempt, **changes: object) -> Attempt:
    return attempt.model_copy(update=changes)


def _timed(server: int, phone: int | None) -> int:
    """The phone is believed, since only it knows how long an answer waited for the network."""
    return max(0, server if phone is None else min(server, phone))


def _understood(value: str, exercise: DrillQuestion | Scene, attempt: Attempt, language: Language) -> str:
    """An empty answer means that the time ran out."""
    if not value and isinstance(exercise, DrillQuestion) and exercise.prompt.limit_ms:
        return value
    if offered := options(exercise, attempt):
        if value not in (option.value for option in offered):
            raise BadInput(Text("That is not one of the answers. Pick one."))
        return value
    return typed_amount(value, language)


def typed_amount(typed: str, language: Language) -> str:
    """With two decimals. The sign that his page puts between thousands is no decimal sign."""
    text = unicodedata.normalize("NFKC", typed).strip(" €$£").replace("’", " ")
    text = re.sub(rf"^([1-9]\d{{0,2}}){re.escape(locales.signs(language).thousands)}(\d{{3}})$", r"\1\2", text)
    try:
        return f"{parse_amount(text):.2f}"
    except Refused as refusal:
        raise BadInput.of(refusal) from None
