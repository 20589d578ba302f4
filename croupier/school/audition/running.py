"""One trainee's way through an audition: his acts, folded over the script. No I/O and no clock."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from pydantic import Field

from croupier.game.text import Language, Text
from croupier.school.audition import calls
from croupier.school.audition.script import ORDER, Call, Duty, Script, ScriptedCoup, Stakes, Step
from croupier.school.draw import LIMIT_MS
from croupier.school.errors import BadInput
from croupier.school.exercise import Beat, Finding, Frozen, Option
from croupier.school.marking import SCENE_MARKS, Mark, Outcome
from croupier.school.spot import FAULTS

Kind = Literal["wait", "stop", "fault", "remedy", Call]
Stage = Literal["play", "fault", "remedy", "done"]

SUMS_MS = 45_000
"""How long the table waits for any call but a draw."""
_NOT_NOW = Text("Not now.")
_PLAY_ON = Text("Nothing is wrong. Play on.")


class Act(NamedTuple):
    kind: Kind
    value: str = ""
    ms: int = 0
    """Since the act before it."""


class Frame(Beat):
    """One moment as the trainee saw it. `moves` holds only the cards that moved at that moment."""

    stakes: Stakes
    called: Text | None = Field(None, description="What he had just said.")
    inspector: Text | None = Field(None, description="What the inspector said to that.")


class MarkedCall(Frozen):
    skill: str
    given: Text | None
    key: Text
    why: Text | None = None
    mark: Mark


class RunCoup(Frozen):
    """One coup with its keys. `fault.visible_at` and `stopped_at` count frames of `replay`."""

    replay: list[Frame]
    calls: list[MarkedCall]
    fault: Finding | None
    stopped_at: int | None
    mark: Mark = Field(description="For stopping play, or letting it be.")

    @property
    def marks(self) -> list[tuple[str, Mark]]:
        """Each with what it asked."""
        return [*((it.skill, it.mark) for it in self.calls), (self.fault.code if self.fault else "clean", self.mark)]


class _Progress:
    """How far he is in one coup."""

    def __init__(self, coup: ScriptedCoup) -> None:
        self.coup, self.at = coup, -1
        self.frames: list[Frame] = []
        self.calls: list[MarkedCall] = []
        self.due: list[Duty] = []
        self.idle_beats = 0
        self.out_of_turn: Text | None = None
        self.false_alarm = False
        self.stopped_at: int | None = None
        self.visible_at = self.reaction_ms = 0
        self.named: bool | None = None
        self.remedied: bool | None = None

    @property
    def step(self) -> Step:
        return self.coup.steps[self.at]

    def review(self) -> RunCoup:
        in_turn = Text("Every call at its time.")
        order = _marked(ORDER, self.out_of_turn or in_turn, in_turn, "wrong" if self.out_of_turn else "right")
        fault = self.coup.fault and self.coup.fault.model_copy(update={"visible_at": self.visible_at})
        marked = [*self.calls, order]
        return RunCoup(
            replay=self.frames, calls=marked, fault=fault, stopped_at=self.stopped_at, mark=self._vigilance()
        )

    def _vigilance(self) -> Mark:
        if self.false_alarm:
            return Mark(outcome="false_alarm", points=0, out_of=SCENE_MARKS)
        if not self.coup.fault:
            return Mark(outcome="passed", points=SCENE_MARKS, out_of=SCENE_MARKS)
        if self.named is None or self.remedied is None:
            return Mark(outcome="missed", points=0, out_of=SCENE_MARKS)
        return Mark.caught(self.reaction_ms, self.named, self.remedied)


class Run:
    def __init__(self, script: Script, acts: Iterable[Act] = ()) -> None:
        self.script = script
        self.stage: Stage = "play"
        self.coups: list[RunCoup] = []
        """Those that are over."""
        self.turn = self.ms = 0
        self._now = _Progress(script.coups[0])
        self._advance()
        for act in acts:
            self.take(act)

    @property
    def frames(self) -> list[Frame]:
        return self._now.frames

    @property
    def options(self) -> tuple[Option, ...]:
        if self.stage == "remedy":
            return tuple(Option(value=str(n), label=label) for n, label in enumerate(self._now.coup.remedies))
        return FAULTS if self.stage == "fault" else ()

    def understood(self, kind: Kind, value: str, language: Language) -> str:
        """The value as `take` wants it. What cannot be an act now is refused, and costs nothing."""
        if self.stage != (kind if kind in get_args(Stage) else "play"):
            raise BadInput(Text("That cannot be done now. Reload the page."))
        if kind == "wait" or kind == "stop":
            return ""
        if kind != "fault" and kind != "remedy":
            return calls.understood(kind, value, self.script.seats, language)
        if value not in (option.value for option in self.options):
            raise BadInput(Text("That is not one of the answers. Pick one."))
        return value

    def take(self, act: Act) -> None:
        now, fault = self._now, self._now.coup.fault
        self.turn, self.ms = self.turn + 1, self.ms + act.ms
        if now.step.faulty and self.stage == "play":
            now.reaction_ms += act.ms
        if act.kind == "wait":
            self._let_a_beat_go_by()
        elif act.kind == "stop":
            self._stop()
        elif act.kind == "fault":
            now.named, self.stage = fault is not None and act.value == fault.code, "remedy"
        elif act.kind == "remedy":
            remedy = now.coup.remedies[int(act.value)]
            now.remedied, self.stage = fault is not None and remedy == fault.remedy, "play"
            self._mend(remedy)
        else:
            self._call(act.kind, act.value)

    def _stop(self) -> None:
        now = self._now
        if not now.false_alarm:
            now.stopped_at = len(now.frames) - 1
        if now.step.faulty:
            self.stage = "fault"
        else:
            now.false_alarm = True
            self._let_a_beat_go_by(inspector=_PLAY_ON)

    def _call(self, call: Call, value: str) -> None:
        now, said = self._now, calls.spoken(call, value)
        if now.step.faulty:
            self._mend(said)
        elif duty := next((duty for duty in now.due if duty.call == call), None):
            self._discharge(duty, said, "right" if value == duty.key else "wrong")
        else:
            now.out_of_turn = now.out_of_turn or said
            self._let_a_beat_go_by(said, _NOT_NOW)

    def _let_a_beat_go_by(self, called: Text | None = None, inspector: Text | None = None) -> None:
        now = self._now
        now.idle_beats += 1
        if now.step.faulty and not now.coup.steps[now.at + 1].faulty:
            self._mend(None)
        elif not now.due:
            self._advance(called, inspector)
        elif now.idle_beats * self.script.terms.pace_ms > (LIMIT_MS if now.due[0].call == "draw" else SUMS_MS):
            self._discharge(now.due[0], None, "late")
        elif inspector:
            self._remark(called, inspector)

    def _discharge(self, duty: Duty, said: Text | None, outcome: Outcome) -> None:
        now, key = self._now, calls.spoken(duty.call, duty.key)
        now.calls.append(_marked(duty.skill, said, key, outcome, duty.why))
        now.due.remove(duty)
        now.idle_beats = 0
        # The guests answer at once, so that a quick croupier's next call is never too early.
        (self._remark if now.due else self._advance)(said, None if outcome == "right" else key)

    def _mend(self, said: Text | None) -> None:
        now, fault = self._now, self._now.coup.fault
        while now.coup.steps[now.at + 1].faulty:
            now.at += 1
        self._advance(said, None if not fault or (now.named and now.remedied) else fault.what + fault.remedy)

    def _remark(self, called: Text | None, inspector: Text | None) -> None:
        self.frames.append(self.frames[-1].model_copy(update={"moves": (), "called": called, "inspector": inspector}))

    def _advance(self, called: Text | None = None, inspector: Text | None = None) -> None:
        if self._now.at + 1 == len(self._now.coup.steps):
            self._remark(called, inspector)
            self.coups.append(self._now.review())
            if len(self.coups) == len(self.script.coups):
                self.stage = "done"
                return
            self._now = _Progress(self.script.coups[len(self.coups)])
        now = self._now
        now.at += 1
        now.due, now.idle_beats = list(now.step.duties), 0
        if now.step.faulty and not now.visible_at:
            now.visible_at = len(now.frames)
        now.frames.append(Frame(**dict(now.step.beat), stakes=now.step.stakes, called=called, inspector=inspector))


def _marked(skill: str, given: Text | None, key: Text, outcome: Outcome, why: Text | None = None) -> MarkedCall:
    mark = Mark(outcome=outcome, points=int(outcome == "right"), out_of=1)
    return MarkedCall(skill=skill, given=given, key=key, why=why, mark=mark)
