"""Turns the frames of a camera under the sabot's lip into one sighting for each card that leaves.

Cards are counted by passage and never by label, so identical cards in a row are two.

A card that is named is told of at once. Anything else waits until the picture rests, since the fault may lie with the
window: the frames since the last card are then played again through other windows, and the best reading is told.
"""

import math
from collections import deque
from functools import partial
from typing import Any

from vision.crops import Image
from vision.read.detector import Detector
from vision.sabot import whole
from vision.sabot.aim import Aim
from vision.sabot.count import AT_REST
from vision.sabot.movement import Frame
from vision.sabot.read import Namer, Reading, values
from vision.sabot.tally import OnCard, Tally
from vision.sighting import Sighting
from vision.strips import CELLS

_REST_S, _REST_FRAMES = 0.06, 2
"""With no movement for this long, and for so many frames, the picture is at rest."""
_BLANK_S = 0.12
"""The blank middle of an ace may change nothing, so frames are followed for this long while a card is in the window."""
_LONGEST_WAIT_S = 0.5
"""For the picture to rest, before what was not named is told of all the same."""
_MOST_FRAMES = 200
"""Kept at once, at up to 1.8 MB each. A slow pull with a waver needs about 90."""
_LEAST_FRAMES, _RESTLESS_FRAMES = 4, 45
"""The fewest in which a card can come and go; and the most that go unexplained if the picture never rests."""


class SabotWatcher:
    def __init__(self, detector: Detector, on_card: OnCard | None = None, **keeping: Any) -> None:
        """`keeping` is for `Aim`, and carries the window from one run to the next."""
        self._namer, self._tally = Namer(detector), Tally(on_card)
        self._aim = Aim(self._namer, **keeping)
        self._frames: deque[Frame] = deque(maxlen=_MOST_FRAMES)
        self._moved: Frame | None = None
        """The last frame in which anything moved."""
        self._still = self._unexplained = 0
        """Frames since then; and frames with movement since the last card or survey."""
        self._is_resting = True
        self._time = self._waiting_since = self._rested_at = 0.0
        self._waiting: list[Reading] = []
        self._lying: Reading | None = None
        self._are_laid = False

    def feed(self, picture: Image, time: float) -> list[Sighting]:
        frame, moved = Frame(picture, time, time - self._time), self._moved
        if moved and moved.size != frame.size:
            return self.finish() + self.feed(picture, time)
        self._time, self._still = time, self._still + 1
        if moved is None or frame.differs_from(moved):
            self._moved = moved = frame
            self._still, self._unexplained, self._is_resting = 0, self._unexplained + 1, False
        if self._is_resting:
            return []
        readings, is_covered = self._follow(frame), self._aim.covered > 0.5
        is_overdue = bool(self._waiting) and time - self._waiting_since > _LONGEST_WAIT_S
        if self._still >= _REST_FRAMES and time - moved.time >= (_BLANK_S if is_covered else _REST_S):
            self._is_resting = True
            readings += self._at_rest(frame)
        elif is_overdue or (self._unexplained >= _RESTLESS_FRAMES and not is_covered):
            readings += self._reconsidered()
        return self._tally.tell(readings, time)

    def finish(self) -> list[Sighting]:
        """Ends the count, as when the source has ended or failed. A card that is part of the way out is in doubt."""
        readings = self._reconsidered()
        readings += [self._lying] if self._lying else [Reading("doubt")] * (self._aim.covered > 0.5)
        self._aim.forget()
        self._frames.clear()
        self._moved = self._lying = None
        return self._tally.tell(readings, self._time)

    def _follow(self, frame: Frame) -> list[Reading]:
        self._frames.append(frame.kept())
        has_just_left = self._still and self._rested_at < self._aim.told_at and self._aim.covered < 1 - AT_REST
        if has_just_left or not (readings := self._aim.follow(frame)):
            return []
        self._waiting, self._waiting_since = self._waiting + readings, frame.time
        if not all(each.confidence for each in readings) or (readings[0].backwards and self._tally.strangers):
            return []
        if len(self._waiting) > len(readings):
            return self._reconsidered()
        self._waiting, self._lying, self._unexplained, self._are_laid = [], None, 0, False
        self._aim.told(readings, frame.time)
        return readings

    def _reconsidered(self) -> list[Reading]:
        """The best reading of all that has happened since the last card."""
        readings, unexplained, self._waiting, self._unexplained = self._waiting, self._unexplained, [], 0
        # A card that lies in the window accounts for some movement, but may have slid on if the picture never rests.
        least = _LEAST_FRAMES if not self._lying else math.inf if self._are_laid else _RESTLESS_FRAMES
        if readings or unexplained >= least:
            is_a_return = not self._tally.strangers and any(each.backwards and each.confidence for each in readings)
            readings = self._aim.reconsider(list(self._frames), readings, may_turn=not is_a_return)
        if not readings:
            return []
        lying, self._lying = self._lying, None
        self._aim.told(readings, self._time)
        return [lying] if lying and (self._are_laid or not values(readings)) else readings

    def _at_rest(self, frame: Frame) -> list[Reading]:
        aim, before, is_covered = self._aim, self._lying, self._aim.covered > 0.5
        is_explained, self._rested_at = self._rested_at < aim.told_at and not is_covered, frame.time
        is_open = not (is_explained or is_covered or self._are_laid)
        readings = self._reconsidered() if self._waiting or is_open else []
        if not (is_explained or readings) and aim.is_deep and frame.differs_from(self._frames[0]):
            shows_all, is_expected = partial(aim.shows_all, list(self._frames)), self._are_laid or before is not None
            if lying := whole.lying_in(frame.picture, self._namer, shows_all, is_expected=is_expected):
                self._lying = before if before and before.confidence > lying.confidence else lying
                return []
        if is_covered:
            return readings
        readings += self._lifted(self._lying) if self._lying else self._reconsidered() if self._are_laid else []
        if aim.follower or self._are_laid:
            aim.fit(list(self._frames))
            self._frames, self._unexplained = deque([frame], _MOST_FRAMES), 0
        return readings

    def _lifted(self, lying: Reading) -> list[Reading]:
        """For a card that has gone without sliding through. Where cards do slide, it may have slid back."""
        cell = CELLS if self._are_laid or not self._aim.follower else self._aim.follower.last_cell
        self._lying, self._are_laid = None, cell >= CELLS // 2
        self._aim.told([lying], self._time)
        return [lying] if self._are_laid else [] if cell else [Reading("doubt")]
