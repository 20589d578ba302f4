"""Follows what slides through the window, and tells how far it had gone in each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.crops import Floats
from vision.sabot.edges import matches, moving, steps, strength
from vision.sabot.glimpse import Glimpse
from vision.sabot.window import Window

_MATCHED = 0.2
"""The score from which a step counts as measured."""
_LEAST_STEP_ROWS = 3
"""A frame nearer than this to the last one kept is not kept: the errors of many tiny steps would add up."""
_STAYED = 0.7
"""If this share of the edges being followed are where they were, the card is still, whatever else has moved."""
_A_PIP = 1.5
"""Columns' worth of full edge."""
RIM = 0.15
"""Of the window's depth, at each end. An edge there cannot be told from the window's own."""
_BROAD, _PLAIN_SHARE, _MUCH = (9, 9), 0.45, 0.15
"""In patches of this many cells, a change by the first share is more than flicker makes. Over the second share of
the window, it is more than a fingertip makes."""
_JOLT = 0.15
"""What doubling or halving the step costs, against the score of a match. Rows of pips match at several steps, and
only the steadiness of a hand tells which is right."""
_CRAWL = 0.12
"""Of the window's depth. Between steps well below this, only the difference counts, and not the ratio."""
_LEAST_INTERVAL_S = 1 / 240
"""Frames from a stream are timed as they arrive, which may be all at once."""
_LONGEST_BLANK = 1.3
"""Window depths that a card is taken to go, at most, between one edge leaving the window and the next coming in."""


@dataclass(frozen=True, eq=False)
class Kept:
    """A frame that is kept for stitching."""

    glimpse: Glimpse
    edges: Floats
    scores: Floats
    """Of each step from the frame kept before it."""
    moved: tuple[Floats, Floats]
    """The edges that moved between the two: that frame's, and this one's."""


@dataclass(frozen=True, eq=False)
class Course:
    places: Floats
    """The rows travelled by each kept frame."""
    scores: Floats
    """Of each step."""

    @property
    def measured(self) -> Floats:
        """Whether each step was matched. Across blank card it is only estimated, from the speed before and after."""
        return self.scores > _MATCHED


class Travel:
    def __init__(self, window: Window, first: Glimpse, idle: Sequence[Glimpse]) -> None:
        """`idle` are frames of the empty window."""
        found = window.edges(first)
        self.window, self._steps = window, steps(len(found))
        self.kept = [Kept(first, found, np.zeros(len(self._steps)), (0 * found, 0 * found))]
        self.idle = idle
        self._followed = 0 * found
        self.slid_at = first.time
        """When a step was last matched."""
        self.print_slid_at = -np.inf
        """And when one was with more in it than noise or flicker could match."""
        self.roughly = 0
        """The rows travelled so far, taking each step's best match by itself."""

    @classmethod
    def through(cls, window: Window, glimpses: list[Glimpse], idle: Sequence[Glimpse]) -> "Travel":
        travel = cls(window, glimpses[0], idle)
        for glimpse in glimpses[1:]:
            travel.add(glimpse)
        return travel

    @property
    def follows_an_edge(self) -> bool:
        """Whether something that slid in is still in view."""
        return strength(self._followed) > 1

    def add(self, glimpse: Glimpse) -> None:
        found = self.window.edges(glimpse)
        moved = moving(self.kept[-1].edges, found)
        stayed = self._has_stayed(found) and strength(moved[1]) < 2 * strength(self._followed)
        if stayed and self._looks_as_before(glimpse):
            return
        scores = matches(*moved)
        step, matched = int(self._steps[scores.argmax()]), scores.max() > _MATCHED
        if matched and abs(step) < _LEAST_STEP_ROWS and self._looks_as_before(glimpse):
            return
        self.kept.append(Kept(glimpse, found, scores, moved))
        self._followed = moved[1] * matched
        if matched:
            self.slid_at, self.roughly = glimpse.time, self.roughly + step
            if abs(step) >= _LEAST_STEP_ROWS and strength(self._followed) > _A_PIP:
                self.print_slid_at = glimpse.time

    def _has_stayed(self, found: Floats) -> bool:
        """To within a row. An edge that leaves the window hands over to its rim, so the ends are left out."""
        rim = round(RIM * len(found))
        followed = self._followed[rim:-rim]
        alike = max(np.vdot(followed, found[row : row + len(followed)]) for row in range(rim - 1, rim + 2))
        return bool(alike > _STAYED * np.vdot(followed, followed))

    def _looks_as_before(self, glimpse: Glimpse) -> bool:
        """A fixed edge can be mistaken for the card's. Then only the brightness shows that the card has gone on."""
        before, now = (cv2.blur(self.window.view(each), _BROAD) for each in (self.kept[-1].glimpse, glimpse))
        return bool(np.mean(cv2.absdiff(before, now) > _PLAIN_SHARE * cv2.max(before, now)) < _MUCH)

    def forget(self, frames: int) -> None:
        """Lets go of the oldest."""
        del self.kept[:frames]

    def course(self) -> Course:
        if len(self.kept) < 2:
            return Course(np.zeros(1), np.zeros(0))
        scores = np.array([kept.scores for kept in self.kept[1:]])
        seconds = np.maximum(np.diff([kept.glimpse.time for kept in self.kept]), _LEAST_INTERVAL_S)
        chosen, each = self._steadiest(scores), np.arange(len(scores))
        low, best, high = (scores[each, np.clip(chosen + side, 0, len(self._steps) - 1)] for side in (-1, 0, 1))
        # The top of a parabola through three scores places the step between two rows.
        rows = self._steps[chosen] + np.clip((high - low) / np.maximum(2 * (2 * best - low - high), 1e-6), -0.5, 0.5)
        return Course(np.concatenate([[0], np.cumsum(self._across_blanks(rows, seconds, best > _MATCHED))]), best)

    def _steadiest(self, scores: Floats) -> Floats:
        """The run of steps with the best matches and the fewest jolts, by Viterbi's method."""
        jolts = _jolts(self.window.rows - 1)
        best, came_from = scores[0].astype(np.float32), []
        for score in scores[1:].astype(np.float32):
            ways = best - jolts
            came_from.append(ways.argmax(axis=1))
            best = ways[np.arange(len(ways)), came_from[-1]] + score
        chosen = [int(best.argmax())]
        for origins in reversed(came_from):
            chosen.append(origins[chosen[-1]])
        return np.array(chosen[::-1])

    def _across_blanks(self, rows: Floats, seconds: Floats, measured: Floats) -> Floats:
        if not measured.any():
            return np.zeros(len(rows))
        times = np.cumsum(seconds) - seconds / 2
        guessed = np.interp(times, times[measured], (rows / seconds)[measured]) * seconds * ~measured
        blank = np.cumsum(measured)
        lengths = np.bincount(blank, np.abs(guessed))[blank]
        return np.where(measured, rows, guessed * np.minimum(1, _LONGEST_BLANK * self.window.rows / (lengths + 1e-6)))


@cache
def _jolts(rows: int) -> Floats:
    """The cost of each step following each."""
    paces = np.arcsinh(steps(rows) / rows / _CRAWL) * _JOLT / np.log(2)
    costs: Floats = np.abs(paces[:, None] - paces).astype(np.float32)
    return costs
