"""One coup of an audition: how far the trainee is in it, and what he has earned."""

from pydantic import Field

from croupier.game.text import Text
from croupier.school.audition.script import ORDER, CroupierDuty, ScriptedCoup, ScriptStep, Stakes
from croupier.school.exercise import Beat, Finding, Frozen
from croupier.school.marking import SCENE_MARKS, Mark, Outcome

CLEAN = "clean"
"""What a mark asked, if there was no misdeal to stop."""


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
    due_at: int | None = Field(default=None, description="The frame of `replay` at which it fell due.")
    made_at: int | None = Field(default=None, description="The frame at which he made it.")


class RunCoup(Frozen):
    """One coup with its keys. `fault.visible_at`, `stopped_at` and `false_stop_at` count frames of `replay`."""

    replay: list[Frame]
    calls: list[MarkedCall]
    fault: Finding | None
    stopped_at: int | None
    false_stop_at: int | None = Field(description="The first stop at which nothing was wrong.")
    named: Text | None = Field(description="The fault that he picked.")
    remedy: Text | None = Field(description="The remedy that he picked.")
    mark: Mark = Field(description="For stopping play, or letting it be.")
    false_alarm: Mark | None = Field(description="For a false stop in a coup that also had a misdeal.")

    @property
    def marks(self) -> list[tuple[str, Mark]]:
        """Each with what it asked."""
        marks = [*((it.skill, it.mark) for it in self.calls), (self.fault.code if self.fault else CLEAN, self.mark)]
        return [*marks, (CLEAN, self.false_alarm)] if self.false_alarm else marks


class Progress:
    """A number that ends in `_at` counts frames."""

    def __init__(self, coup: ScriptedCoup) -> None:
        self.coup, self.at = coup, -1
        self.frames: list[Frame] = []
        self.calls: list[MarkedCall] = []
        self.due: list[CroupierDuty] = []
        self.stakes = Stakes()
        self.due_at = self.visible_at = self.idle_beats = self.reaction_ms = 0
        self.out_of_turn: tuple[Text, int] | None = None
        self.stopped_at: int | None = None
        self.false_stop_at: int | None = None
        self.missed_at: int | None = None
        """When the inspector stopped play for him."""
        self.named: Text | None = None
        self.remedy: Text | None = None
        self.named_rightly = False

    @property
    def step(self) -> ScriptStep:
        return self.coup.steps[self.at]

    @property
    def frame_at(self) -> int:
        return len(self.frames) - 1

    @property
    def remedied_rightly(self) -> bool:
        return self.coup.fault is not None and self.remedy == self.coup.fault.remedy

    def mark(self, duty: CroupierDuty, given: Text | None, key: Text, outcome: Outcome, made_at: int | None) -> None:
        mark = _one_mark(outcome)
        self.due.remove(duty)
        self.stakes = self.stakes.without(duty.seat)
        self.calls.append(
            MarkedCall(
                skill=duty.skill, given=given, key=key, why=duty.why, mark=mark, due_at=self.due_at, made_at=made_at
            )
        )

    def review(self) -> RunCoup:
        in_turn = Text("Every call at its time.")
        given, made_at = self.out_of_turn or (in_turn, None)
        mark = _one_mark("wrong" if self.out_of_turn else "right")
        vigilance, false_alarm = self._vigilance()
        return RunCoup(
            replay=self.frames,
            calls=[*self.calls, MarkedCall(skill=ORDER, given=given, key=in_turn, mark=mark, made_at=made_at)],
            fault=self.coup.fault and self.coup.fault.model_copy(update={"visible_at": self.visible_at}),
            stopped_at=self.false_stop_at if self.stopped_at is None else self.stopped_at,
            false_stop_at=self.false_stop_at,
            named=self.named,
            remedy=self.remedy,
            mark=vigilance,
            false_alarm=false_alarm,
        )

    def _vigilance(self) -> tuple[Mark, Mark | None]:
        """A false stop in a coup with a misdeal costs the point for stopping, and leaves the misdeal to be caught."""
        cried_wolf = self.false_stop_at is not None
        if not self.coup.fault:
            outcome: Outcome = "false_alarm" if cried_wolf else "passed"
            return Mark(outcome=outcome, points=0 if cried_wolf else SCENE_MARKS, out_of=SCENE_MARKS), None
        mark = Mark(outcome="missed", points=0, out_of=SCENE_MARKS)
        if self.remedy:
            mark = Mark.caught(self.reaction_ms, self.named_rightly, self.remedied_rightly)
        if not cried_wolf:
            return mark, None
        rest = {"points": max(0, mark.points - 1), "out_of": SCENE_MARKS - 1}
        return mark.model_copy(update=rest), _one_mark("false_alarm")


def _one_mark(outcome: Outcome) -> Mark:
    return Mark(outcome=outcome, points=int(outcome == "right"), out_of=1)
