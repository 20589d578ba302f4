"""Keeps the window that is in use, and exchanges it for one that explains the frames better."""

import math
from collections.abc import Callable

from vision.sabot import whole
from vision.sabot.count import SURE, Follower, Passage, network
from vision.sabot.movement import Frame
from vision.sabot.read import Namer, Reading
from vision.sabot.survey import Survey
from vision.sabot.window import Window
from vision.sighting import UNREAD

_FITTING_CARDS = 6
"""A new window is fitted to so many cards, since the first may be nearly blank."""
_SAME = 0.65
"""The overlap of two windows, times the cosine between their headings, under which the camera has been moved."""
_DEEP, _CLOSE_BEHIND_S = 0.75, 0.15
"""The least depth, in lengths of a card, that shows one whole; and the time within which two cards are one pull."""


def _merit(readings: list[Reading]) -> tuple[int, int]:
    """The cards that were named; and then those that were filmed whole."""
    filmed = [each for each in readings if (each.stitched or each.card != UNREAD) and not each.backwards]
    return sum(each.card != UNREAD for each in filmed), len(filmed)


class Aim:
    def __init__(
        self,
        namer: Namer,
        known: tuple[Window, bool] | None = None,
        on_fit: Callable[[Window, bool], object] | None = None,
        on_move: Callable[[], object] | None = None,
    ) -> None:
        """`known` is what `on_fit` was given in an earlier run: the window, and whether it is seen in a mirror."""
        network()  # Loaded now, so that the first card does not wait for it.
        self._namer, self._on_fit, self._on_move = namer, on_fit, on_move
        self.follower, self._is_proved = known and Follower(known[0]), known is not None
        """The second says whether a card has been named through this window."""
        namer.mirror_votes = 0 if known is None else 1 if known[1] else -1
        self.told_at = self._last_told = -math.inf
        """The time up to which the frames have been accounted for; and when the last card told of was half out."""
        self._survey: Survey | None = None
        self._to_fit, self._passed_at, self._was_a_pair = 0, -math.inf, False

    @property
    def covered(self) -> float:
        """The chance that a card is over the window's middle line."""
        return self.follower.covered if self.follower else 0

    @property
    def is_deep(self) -> bool:
        """Whether a card may show whole in the window."""
        return self.follower is None or self.follower.depth > _DEEP

    def shows_all(self, frames: list[Frame]) -> bool:
        """Whether the network finds a card in the last of these frames, in a window that could show it whole."""
        follower = self.follower
        if not follower and (window := next(Survey(frames).guesses(), None)):
            (follower := Follower(window)).replay(frames)
        return follower is not None and follower.depth > _DEEP

    def follow(self, frame: Frame) -> list[Reading]:
        readings = self._read(self.follower.feed(frame)) if self.follower else []
        self._is_proved |= any(each.card != UNREAD and not each.backwards for each in readings)
        return readings

    def told(self, readings: list[Reading], time: float) -> None:
        """Notes that the frames up to this time are accounted for, so that no replay counts their cards again."""
        self.told_at = time
        self._last_told = max([self._last_told, *(each.passage.middle_time for each in readings if each.passage)])

    def _is_new(self, passage: Passage) -> bool:
        """A card that was told of and then wavered still came in when it did."""
        return passage.middle_time > self.told_at and passage.came_at > self._last_told

    def forget(self) -> None:
        """Starts afresh after a break in the frames, with the same window."""
        self._survey, self.told_at, self._last_told = None, -math.inf, -math.inf
        if self.follower:
            self.follower.forget()

    def _read(self, passages: list[Passage]) -> list[Reading]:
        readings = []
        for passage in passages:
            # Close behind another card, one of the two in the picture has been counted already.
            made, is_alone = self._namer.read(passage), abs(passage.came_at - self._passed_at) > _CLOSE_BEHIND_S
            pair = whole.side_by_side(passage, self._namer) if len(made) > 1 and is_alone else []
            made = pair or ([Reading("doubt")] if made and self._was_a_pair and not is_alone else made)
            readings += made
            if pair or (made and made[-1].card != UNREAD):
                self._passed_at, self._was_a_pair = passage.time, bool(pair)
        return readings

    def reconsider(self, frames: list[Frame], readings: list[Reading], *, may_turn: bool) -> list[Reading]:
        """Returns these readings of the frames, or better ones through another window, which is then kept.

        Without `may_turn`, a card that went backwards is not taken for a camera that was turned round.
        """
        survey, old, best = Survey(frames), self.follower and self.follower.window, None
        was_followed = _merit(readings)[1] == len(readings) and (self._is_proved or bool(readings))
        if old and was_followed and survey.bears_out(old, filled=bool(readings)):
            return readings
        # A window that has named a card gives way only to one that names more.
        needed = (_merit(readings)[0], len(frames)) if self._is_proved else _merit(readings)
        for window in survey.guesses():
            if old and self._is_proved and not may_turn and math.cos(window.heading - old.heading) < 0:
                continue
            follower = Follower(window)
            passages = list(filter(self._is_new, follower.replay(frames)))
            if not passages or passages[0].backwards:
                continue
            if (merit := _merit(tried := self._read(passages))) > needed:
                best, needed, readings = follower, merit, tried
            elif not readings and (merit[1] or not old) and passages[0].chance > SURE and follower.covered < 0.5:
                readings = [Reading("doubt")]  # It proves no window, as when the camera starts under a card.
            if best and 0 < needed[0] == len(readings):
                break
        if best:
            alike = old.overlap(best.window) * math.cos(old.heading - best.window.heading) if old else 1
            if self._on_move and self._is_proved and alike < _SAME:
                self._on_move()
            self.follower, self._is_proved, self._survey, self._to_fit = best, needed[0] > 0, survey, _FITTING_CARDS
        return readings

    def fit(self, frames: list[Frame]) -> None:
        """Fits a new window to the card that has just left in these frames."""
        if self.follower and self._survey and self._to_fit and frames[0].time < self.told_at:
            self._to_fit -= 1
            self._survey.add(frames)
            self.follower.move_to(self._survey.widened(self.follower.window))
            if self._on_fit and self._is_proved:
                self._on_fit(self.follower.window, self._namer.mirror_votes > 0)
