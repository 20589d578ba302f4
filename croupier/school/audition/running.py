"""One trainee's way through an audition: his acts, folded over the script. No I/O and no clock."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from croupier.game.text import Language, Text
from croupier.school import spot
from croupier.school.audition import calls
from croupier.school.audition.coup import Frame, Progress, RunCoup
from croupier.school.audition.script import CroupierDuty, DueCall, Said, Script
from croupier.school.draw import LIMIT_MS
from croupier.school.errors import BadInput
from croupier.school.exercise import Option
from croupier.school.games import USUAL_RULES, worded
from croupier.school.marking import Outcome

Kind = Literal["wait", "stop", "fault", "remedy", DueCall]
Stage = Literal["play", "fault", "remedy", "done"]

SUMS_MS = 45_000
"""How long the table waits for any call but a draw."""
LAG_MS = 500
"""A tap this soon after a beat was on its way before it, so it is judged by the table as it was."""
_LATE_FRAMES = 2
"""A stop this soon after the inspector's own was meant for the same misdeal: it is late, and no false alarm."""
_NOT_NOW = Text("Not now.")
_PLAY_ON = Text("Nothing is wrong. Play on.")
_TOO_LATE = Text("That is already dealt with. Play on.")


class Act(NamedTuple):
    kind: Kind
    value: str = ""
    ms: int = 0
    """Since the act before it."""


class Run:
    def __init__(self, script: Script, acts: Iterable[Act] = ()) -> None:
        self.script = script
        self.stage: Stage = "play"
        self.coups: list[RunCoup] = []
        """Those that are over, without the guided one."""
        self.turn = 0
        self.now = Progress(script.guided or script.coups[0])
        self._ahead: dict[Said, int | None] = {}
        """Fair calls that he made before they were due, each with its frame if that was in this coup."""
        self._made: set[Said] = set()
        """The duties of this coup that are behind him."""
        self._fair_before: tuple[Said, ...] = ()
        self._made_for_him: DueCall | None = None
        """The kind of call that the inspector made last, until the trainee speaks again."""
        self._advance()
        for act in acts:
            self.take(act)

    @property
    def frames(self) -> list[Frame]:
        return self.now.frames

    @property
    def is_guided(self) -> bool:
        return self.now.coup is self.script.guided

    @property
    def options(self) -> tuple[Option, ...]:
        if self.stage == "remedy":
            return tuple(Option(value=str(n), label=label) for n, label in enumerate(self.now.coup.remedies))
        return spot.faults(self.script.game) if self.stage == "fault" else ()

    def spoken(self, said: Said) -> Text:
        return worded(calls.spoken(*said), USUAL_RULES[self.script.game])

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
        now, fault = self.now, self.now.coup.fault
        self.turn += 1
        if now.step.faulty and self.stage == "play":
            now.reaction_ms += act.ms
        fair_before, self._fair_before = self._fair_before, now.step.fair if act.kind == "wait" else ()
        if act.kind == "wait":
            self._let_a_beat_go_by()
        elif act.kind == "stop":
            self._stop()
        elif act.kind == "fault":
            now.named = next(option.label for option in self.options if option.value == act.value)
            now.named_rightly, self.stage = fault is not None and act.value == fault.code, "remedy"
        elif act.kind == "remedy":
            now.remedy, self.stage = now.coup.remedies[int(act.value)], "play"
            self._mend(now.remedy)
        else:
            self._call((act.kind, act.value), fair_before if act.ms < LAG_MS else ())

    def _stop(self) -> None:
        now = self.now
        if now.step.faulty:
            now.stopped_at, self.stage = now.frame_at, "fault"
        elif now.missed_at is not None and now.frame_at - now.missed_at <= _LATE_FRAMES:
            self._let_a_beat_go_by(inspector=_TOO_LATE)
        else:
            now.false_stop_at = now.frame_at if now.false_stop_at is None else now.false_stop_at
            self._let_a_beat_go_by(inspector=_PLAY_ON)

    def _call(self, said: Said, fair_before: tuple[Said, ...]) -> None:
        now, words = self.now, self.spoken(said)
        made_for_him, self._made_for_him = self._made_for_him, None
        for implied in [duty for duty in now.due if said in duty.implied_by]:
            self._take_as_made(implied, now.frame_at)
        if duty := next((duty for duty in now.due if duty.said == said), None):
            self._discharge(duty, words, "right")
        elif said in now.step.fair or said in fair_before:
            if said not in self._made and said in now.step.fair:
                self._ahead.setdefault(said, now.frame_at)
            self._let_a_beat_go_by(words)
        elif now.step.faulty:
            self._mend(words)
        elif duty := calls.meant(said, now.due):
            self._discharge(duty, words, "wrong")
        elif said[0] == made_for_him:
            self._let_a_beat_go_by(words, _TOO_LATE)
        else:
            now.out_of_turn = now.out_of_turn or (words, now.frame_at)
            self._let_a_beat_go_by(words, _NOT_NOW)

    def _let_a_beat_go_by(self, called: Text | None = None, inspector: Text | None = None) -> None:
        now = self.now
        now.idle_beats += 1
        if now.step.faulty and not now.coup.steps[now.at + 1].faulty:
            self._mend(called)
        elif not now.due:
            self._advance(called, inspector)
        elif now.idle_beats * self.script.terms.pace_ms > (LIMIT_MS if now.due[0].call == "draw" else SUMS_MS):
            self._made_for_him = now.due[0].call
            self._discharge(now.due[0], None, "late")
        elif called or inspector:
            self._remark(called, inspector)

    def _discharge(self, duty: CroupierDuty, words: Text | None, outcome: Outcome) -> None:
        now, key = self.now, self.spoken(duty.said)
        now.mark(duty, words, key, outcome, now.frame_at if words else None)
        self._made.add(duty.said)
        now.idle_beats = 0
        # The guests answer at once, so that a quick croupier's next call is never too early.
        (self._remark if now.due else self._advance)(words, None if outcome == "right" else key)

    def _take_as_made(self, duty: CroupierDuty, at: int | None) -> None:
        words = self.spoken(duty.said)
        self.now.mark(duty, words, words, "right", at)
        self._made.add(duty.said)

    def _mend(self, called: Text | None) -> None:
        now, fault = self.now, self.now.coup.fault
        while now.coup.steps[now.at + 1].faulty:
            now.at += 1
        if now.remedy is None:
            now.missed_at = len(now.frames)
        dealt_with = not fault or (now.named_rightly and now.remedied_rightly)
        self._advance(called, fault.what + fault.remedy if fault and not dealt_with else None)

    def _remark(self, called: Text | None, inspector: Text | None) -> None:
        changes = {"moves": (), "stakes": self.now.stakes, "called": called, "inspector": inspector}
        self.frames.append(self.frames[-1].model_copy(update=changes))

    def _advance(self, called: Text | None = None, inspector: Text | None = None) -> None:
        if self.now.at + 1 == len(self.now.coup.steps):
            self._remark(called, inspector)
            if not self._next_coup():
                return
        now = self.now
        now.at += 1
        step = now.step
        now.due, now.idle_beats, now.due_at, now.stakes = list(step.duties), 0, len(now.frames), step.stakes
        if step.faulty and not now.visible_at:
            now.visible_at = len(now.frames)
        self._ahead = {said: at for said, at in self._ahead.items() if said in step.fair}
        for duty in (duty for duty in step.duties if duty.said in self._ahead):
            self._take_as_made(duty, self._ahead.pop(duty.said))
        now.frames.append(Frame(**dict(step.beat), stakes=now.stakes, called=called, inspector=inspector))
        if step.duties and not (now.due or step.beat.moves or step.beat.says):
            self._advance(called, inspector)

    def _next_coup(self) -> bool:
        """Closes this coup. False if it was the last."""
        if self.is_guided:
            self._ahead = {}
        else:
            self.coups.append(self.now.review())
        if len(self.coups) == len(self.script.coups):
            self.stage = "done"
            return False
        self.now, self._made = Progress(self.script.coups[len(self.coups)]), set()
        self._ahead = dict.fromkeys(self._ahead)
        return True
