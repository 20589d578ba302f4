"""The trial of a camera: its verdict, and the last few, which are kept for `doctor` and `report`."""

import time
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ValidationError

from croupier.config.files import replace_file
from croupier.game.text import Language, Text
from croupier.table.advice import advise, name_the_slips
from vision.overhead.events import Scene
from vision.sighting import Sighting
from vision.sources.address import CORDLESS, cordless_view, is_same_source, is_stream, safe_name
from vision.trial.dealt import DealtPack
from vision.trial.gauge import Gauge
from vision.trial.marks import PACK, Pair, mark
from vision.trial.pile import Pile

if TYPE_CHECKING:
    from vision.crops import Image
    from vision.learn.likeness import Shown
    from vision.read.detector import Detector

FILE_NAME = "trials.json"
_KEPT = 20
_FIRST = 6
_MOST_QUESTIONS = 1
"""Unread cards and doubts in a pass. One in a pack is a question in about every tenth coup."""
_OVER_S = 3.0
"""Without another card once the pack is through. It is long enough for a last card counted twice to show."""
_SURELY_OVER_S = 10.0
"""The same once 52 have been counted, though the last was not read as the king of clubs."""

PROVES = Text(
    "A pass shows, with 95% confidence, that fewer than 1 card in 17 is misread or missed, "
    "with this deck, light and hand. It cannot show 1 in 1,000: that takes 3,000 cards."
)


class TrialResult(BaseModel):
    verdict: Literal["pass", "fail"]
    counted: int
    right: int
    unread: int
    wrong: int
    advice: list[str]
    can_learn: bool
    """Some cards were not read, and this deal would do to teach them."""
    missed: int
    doubts: int
    slips: list[Pair]
    slips_in_words: list[str] = []
    shuffled: bool = False
    """The cards came in no order, so the slips say nothing of the camera."""
    first: list[str] = []
    """The first cards, as they were read."""
    measured: dict[str, float | None]


class Kept(BaseModel):
    view: str
    source: str
    """Its safe name."""
    stream: str = ""
    """A digest of a stream's whole address, since one recorder's cameras share a safe name."""
    time: datetime
    result: TrialResult

    def was_of(self, source: str) -> bool:
        name, stream = _names(source)
        return stream == self.stream and (name == self.source or is_same_source(name, self.source))


class _File(BaseModel):
    format: Literal[1] = 1
    trials: list[Kept]


class Trial:
    """Give it the camera's frames and its events."""

    def __init__(self, view: str, source: str, detector: "Detector") -> None:
        self.view, self.dealt, self._gauge = view, DealtPack(), Gauge(view)
        self.source, self._stream = _names(source)
        self._pile, self._counted, self._changed_at = Pile(detector, self.dealt), 0, time.monotonic()
        self.result = cache(self._result)
        """In a language, once the pack has been dealt."""

    def look(self, frame: "Image", taken: float) -> None:
        self._gauge.look(frame, taken)
        self._pile.look(frame, taken)

    def saw(self, event: Sighting | Scene) -> None:
        self.dealt.saw(event)
        if self._counted != (counted := len(self.dealt.cards)):
            self._counted, self._changed_at = counted, time.monotonic()

    @property
    def idle_s(self) -> float:
        return time.monotonic() - self._changed_at

    @property
    def is_over(self) -> bool:
        """For a live camera, which does not end by itself."""
        if self.idle_s < _OVER_S or not (cards := self.dealt.cards):
            return False
        ends_the_pack = len(cards) > 1 and cards[-1].card == PACK[-1]
        return ends_the_pack or (len(cards) >= len(PACK) and self.idle_s > _SURELY_OVER_S)

    def _result(self, language: Language) -> TrialResult:
        cards = self.dealt.cards
        marks, measured = mark([each.card for each in cards]), self._gauge.measures(cards)
        passed = (
            not (marks.wrong or marks.missed or marks.extra) and marks.unread + self.dealt.doubts <= _MOST_QUESTIONS
        )
        advice = [] if passed else advise(self.view, marks, self.dealt.doubts, measured)
        return TrialResult(
            **asdict(marks),
            verdict="pass" if passed else "fail",
            advice=[line.say(language) for line in advice],
            can_learn=marks.counted == len(PACK) > marks.right
            and all(each.picture for each in cards)
            and not (marks.missed or marks.is_out_of_order),
            slips_in_words=[line.say(language) for line in name_the_slips(marks)],
            shuffled=marks.is_shuffled,
            first=[each.card for each in cards[:_FIRST]],
            doubts=self.dealt.doubts,
            measured=asdict(measured),
        )

    def cards_to_learn(self) -> "list[Shown]":
        from vision.learn.dealt import of_a_trial

        return of_a_trial([each.told for each in self.dealt.cards if each.told])

    def keep(self, data: Path) -> None:
        """Raises Refused."""
        kept = Kept(
            view=self.view, source=self.source, stream=self._stream, time=datetime.now(UTC), result=self.result("en")
        )
        replace_file(data / FILE_NAME, _File(trials=[*past_trials(data), kept][-_KEPT:]).model_dump_json(indent=1))


def past_trials(data: Path) -> list[Kept]:
    """The oldest first. A file that cannot be read proves nothing, so it counts as none."""
    with suppress(OSError, ValidationError):
        return _File.model_validate_json((data / FILE_NAME).read_bytes()).trials
    return []


def last_trial(data: Path, view: str, source: str) -> Kept | None:
    return next((kept for kept in reversed(past_trials(data)) if kept.view == view and kept.was_of(source)), None)


def _names(source: str) -> tuple[str, str]:
    """As `Kept` holds them."""
    if view := cordless_view(source):
        return CORDLESS[view], ""
    return safe_name(source), sha256(source.encode()).hexdigest() if is_stream(source) else ""
