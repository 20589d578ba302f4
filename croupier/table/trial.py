"""The trial of a camera: its verdict, its advice, and the last few, which are kept for `doctor` and `report`."""

import time
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ValidationError

from croupier.config.files import replace_file
from croupier.game.text import Language, Text
from vision.overhead.events import Scene
from vision.sighting import Sighting
from vision.trial.dealt import Dealt
from vision.trial.gauge import Cause, Gauge, Measures, causes
from vision.trial.marks import PACK, Marks, Pair, mark

if TYPE_CHECKING:
    from vision.learn.likeness import Shown

FILE_NAME = "trials.json"
_KEPT = 20
_MOST_QUESTIONS = 1
"""Unread cards and doubts in a pass. One in a pack is a question in about every tenth coup."""
_OVER_S = 3.0
"""Without another card once the pack is through. It is long enough for a last card counted twice to show."""

PROVES = Text(
    "A pass shows, with 95% confidence, that fewer than 1 card in 17 is misread or missed, "
    "with this deck, light and hand. It cannot show 1 in 1,000: that takes 3,000 cards."
)


class Result(BaseModel):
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
    measured: dict[str, float | None]


class Kept(BaseModel):
    view: str
    source: str
    """Its safe name."""
    time: datetime
    result: Result


class _File(BaseModel):
    format: Literal[1] = 1
    trials: list[Kept]


class Trial:
    """Give it the camera's events, and give its gauge the frames."""

    def __init__(self, view: str, source: str) -> None:
        self.view, self.source, self.dealt, self.gauge = view, source, Dealt(), Gauge(view)
        self._changed_at = time.monotonic()
        self.result = cache(self._result)
        """In a language, once the pack has been dealt."""

    def saw(self, event: Sighting | Scene) -> None:
        before = len(self.dealt.cards)
        self.dealt.saw(event)
        if len(self.dealt.cards) > before:
            self._changed_at = time.monotonic()

    @property
    def idle_s(self) -> float:
        return time.monotonic() - self._changed_at

    @property
    def is_over(self) -> bool:
        """For a live camera, which does not end by itself."""
        cards = self.dealt.cards
        return self.idle_s > _OVER_S and bool(cards) and cards[-1].card == PACK[-1]

    def _result(self, language: Language) -> Result:
        cards = self.dealt.cards
        marks, measured = mark([each.card for each in cards]), self.gauge.measures(cards)
        passed = (
            not (marks.wrong or marks.missed or marks.extra) and marks.unread + self.dealt.doubts <= _MOST_QUESTIONS
        )
        found = [_mend(cause, measured) for cause in causes(self.view, measured)]
        advice = [] if passed else found + _from_the_marks(self.view, marks, self.dealt.doubts, bool(found))
        return Result(
            **asdict(marks),
            verdict="pass" if passed else "fail",
            advice=[line.say(language) for line in advice],
            can_learn=marks.counted == len(PACK) > marks.right
            and all(each.told.picture for each in cards)
            and not marks.missed,
            doubts=self.dealt.doubts,
            measured=asdict(measured),
        )

    def cards_to_learn(self) -> "list[Shown]":
        from vision.learn.dealt import of_a_trial

        return of_a_trial([each.told for each in self.dealt.cards])

    def keep(self, data: Path) -> None:
        """Raises Refused."""
        kept = Kept(view=self.view, source=self.source, time=datetime.now(UTC), result=self.result("en"))
        replace_file(data / FILE_NAME, _File(trials=[*past_trials(data), kept][-_KEPT:]).model_dump_json(indent=1))


def past_trials(data: Path) -> list[Kept]:
    """The oldest first. A file that cannot be read proves nothing, so it counts as none."""
    with suppress(OSError, ValidationError):
        return _File.model_validate_json((data / FILE_NAME).read_bytes()).trials
    return []


def last_trial(data: Path, view: str, source: str) -> Kept | None:
    return next((kept for kept in reversed(past_trials(data)) if (kept.view, kept.source) == (view, source)), None)


def _mend(cause: Cause, found: Measures) -> Text:
    match cause:
        case "dropped":
            return Text(
                "Dropped frames: {share}% were lost. Close other programs, or give the camera a USB port of its own.",
                share=round(100 * (found.lost or 0)),
            )
        case "slow":
            return Text(
                "Rate: only {rate} frames a second came. Add light, lower the size, or deal more slowly.",
                rate=round(found.rate or 0),
            )
        case "bands":
            return Text(
                "Bands: the lamps flicker across the picture. Light the cards with a lamp that does not flicker, "
                "such as one on USB."
            )
        case "dark":
            return Text(
                "Light: the paper reaches a grey level of only {level}. Add light, or set more gain.",
                level=round(found.paper or 0),
            )
        case "glare":
            return Text("Glare: the print is washed out. Move the lamp aside, soften it, or set less gain.")
        case "small":
            return Text(
                "Size: a card takes only {pixels} pixels. Move the camera closer, or ask it for a larger picture.",
                pixels=round(found.pixels or 0),
            )
        case "focus":
            return Text("Focus: the print is soft in every direction. Focus on a card, and wipe the lens.")
        case "smear":
            return Text(
                "Smear: the print is drawn out along the card's way. Set a shorter shutter, "
                "such as 1/1000, or pull more slowly."
            )


def _from_the_marks(view: str, marks: Marks, doubts: int, has_cause: bool) -> list[Text]:
    if not marks.counted:
        return [
            Text(
                "No card was counted. Check that this camera sees the cards' faces, and that the view is the right one."
            )
        ]
    advice = []
    if marks.missed or marks.extra or doubts:
        counts = Text("Cards missed: {missed}. Too many: {extra}.", missed=marks.missed, extra=marks.extra)
        advice.append(
            counts
            + (
                Text("Deal all 52, without jokers. Let each card clear the lip before the next.")
                if view == "sabot"
                else Text(
                    "Deal all 52, without jokers. Lay each on bare cloth, not on a pile, and take your hand away."
                )
            )
        )
    if any(due and read and read in PACK for due, read in marks.slips):
        advice.append(Text("Check the pack's order: ace to king of spades, then hearts, diamonds and clubs."))
    if not has_cause and any(due and read for due, read in marks.slips):
        advice.append(Text("Nothing is wrong with the picture, so the deck may be unusual. Let the table learn it."))
    return advice
