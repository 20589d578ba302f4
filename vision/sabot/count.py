"""Follows cards through a window, with one network and one forward filter.

The filter's hidden state is how far the run of cards has slid, in cells: seven for each card. Cells that are a card
apart look alike, so only the way between them tells them apart, and that is the count. Every frame moves the belief by
the network's word on how far the cards slid, and then weighs it by its word on what lies over the middle line.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision import strips
from vision.crops import Floats
from vision.read import weights
from vision.read.witnesses import softmax
from vision.sabot.movement import Frame
from vision.sabot.window import Window
from vision.strips import CELLS, MOST_CELLS

SURE = 0.97
"""The chance of a count, above which nobody is asked."""
AT_REST, _STARTS_COVERED = 0.999, 0.002
"""The chance of no card over the middle line, above which the count is final; and of each sixth in the first frame."""
_CELLS = np.arange(-2 * CELLS, 3 * CELLS + 1)
_IN_CARD, _COUNTS = _CELLS % CELLS, np.trunc(_CELLS / CELLS).astype(int)
_LEFT, _BACK = 1.0 * (_COUNTS > 0), 1.0 * (_COUNTS < 0)
"""A card has left once all of it has crossed the line, and is back only once all of it has crossed again."""
_SLIP = (0.2, 0.6, 0.2)
"""How a slide is shared with the two beside it, since a card may stand anywhere within its cell."""
_ANY_CELL, _ANY_SLIDE = 1e-4, 0.02 * np.exp(-2.5 * np.abs(np.arange(-MOST_CELLS, MOST_CELLS + 1)))
"""What is added to each of the network's chances, since real rigs hold surprises that rendered ones do not."""
_SHARPER = 1.3
"""The power to which the chances of a slide are raised. Frames are lost far less often than they were in training."""
_SLOW, _SLOW_S = 0.21, 0.02
"""Every other frame is enough of a card that goes less of the window's depth in one, if they come this often."""
_PLACES, _REHEARSED, _FIRST_FRAMES = 40, 60, 3
"""Frames: those kept of one card, however long it is held; looked at before a replay; and needed to see a card."""
_JOLT, _JOLT_AFTER_A_WAIT, _WAIT_S = 0.48, 0.06, 0.12
"""In lengths of a card, the jump that no hand makes; and that which is enough after a frame has come so late."""
_MOST_APART = 1.5
"""Cells. A frame whose map puts the card further than this from where the filter does is not stitched."""


@cache
def network() -> Any:
    return weights.network(weights.shipped(), weights.LIP)


class Look(NamedTuple):
    """A frame, and the network's answer for it."""

    frame: Frame
    said: Floats
    number: int
    slid: float
    """The frames so far, and the sum of the network's steps in them."""

    @property
    def gone(self) -> float:
        """The share of the card that has crossed the middle line."""
        return 1 - float(self.map[1, 0])

    @property
    def depth(self) -> float:
        """The window's, in lengths of the card."""
        return 2 * float(self.map[1, strips.SLOPES[1]])

    @property
    def map(self) -> Floats:
        return self.said[strips.MAP].reshape(2, -1)


@dataclass(frozen=True, eq=False)
class Passage:
    """One card's crossing of the window."""

    window: Window
    looks: list[Look]
    """From its leading edge to its tail."""
    time: float
    backwards: bool = False
    chance: float = 1
    jumped: bool = False
    """The chance that it crossed at all; and whether it jumped on the way, so that it may be parts of two."""
    is_first: bool = False
    """Whether it was in the window as the frames began."""
    came_at: float = np.inf
    """When it first reached the middle line, however it wavered afterwards."""

    @property
    def middle_time(self) -> float:
        return self.looks[len(self.looks) // 2].frame.time if self.looks else self.time


class Follower:
    def __init__(self, window: Window) -> None:
        self.window, self._memory = window, np.zeros((1, strips.MEMORY), np.float32)
        self._number, self._slid = 0, 0.0
        self.depth, self.last_cell = 0.0, 0
        """The window's depth in lengths of the last card, and the sixth of the next that was last seen, or 0."""
        self.forget()

    def forget(self) -> None:
        """Starts the count again, as after a break in the frames. A card may then be anywhere in the window."""
        self._belief = (_CELLS == 0) + _STARTS_COVERED * ((_CELLS > 0) & (_COUNTS == 0))
        self._looks: dict[int, dict[int, Look]] = defaultdict(dict)
        """By card, where 0 is the next to leave; and then by place on it."""
        self._before: Floats | None = None
        self._last: Look | None = None
        self._began, self._came_at = self._number, np.inf
        self.covered = 0.0
        """The chance that a card is over the middle line."""
        self._is_slow, self._gap, self._pace, self._jumped = False, 1, 0.0, False

    def move_to(self, window: Window) -> None:
        """Takes a better fit of the same window, between two cards."""
        self.window = window
        self._before = self._logarithms(self._last.frame) if self._last else None

    def _logarithms(self, frame: Frame) -> Floats:
        colours = cv2.vconcat(cv2.split(self.window.strip(frame.picture)))
        return cv2.LUT(colours, strips.LOGARITHMS).reshape(1, 3, *strips.STRIP[::-1])

    def look(self, frame: Frame) -> Look:
        """Asks the network, and counts nothing."""
        now = self._logarithms(frame)
        before = (now if self._before is None else self._before)[:, 1:2]
        given = {"now": now, "before": before, "shape": self.window.shape, "memory": self._memory}
        (said, self._memory), self._before = network().run(None, given), now
        self._number, self._slid = self._number + 1, self._slid + float(said[0, strips.STEP.start])
        return Look(frame, said[0], self._number, self._slid)

    def replay(self, frames: list[Frame]) -> list[Passage]:
        """Looks through the frames once before it counts, so that the network knows the size of even the first card."""
        for frame in frames[-_REHEARSED:] + frames[:1] * 3:
            self.look(frame)
        self._began = self._number
        return [passage for frame in frames for passage in self.feed(frame)]

    def feed(self, frame: Frame) -> list[Passage]:
        if self._is_slow and frame.waited < _WAIT_S:
            self._is_slow, self._gap = False, 2
            return []
        look, before, was_covered, was_at = self.look(frame), self._last, self.covered, _CELLS[self._belief.argmax()]
        slide = np.convolve(softmax(_SHARPER * look.said[strips.ADVANCE]), _SLIP, "same") + _ANY_SLIDE
        belief = np.convolve(self._belief, slide, "same") if before else self._belief
        belief = belief * (softmax(look.said[strips.CELL]) + _ANY_CELL)[_IN_CARD]
        self._belief, self._last, gap, self._gap = belief / belief.sum(), look, self._gap, 1
        self.covered, cell = 1 - float(self._belief[::CELLS].sum()), int(_CELLS[self._belief.argmax()])
        # The frames on either side of a crossing may be the only ones that show a quick card's ends.
        if before and was_covered < 1 - SURE <= self.covered:
            self._keep(before, int(was_at))
        if max(was_covered, self.covered) >= 1 - SURE:
            self._keep(look, cell)
            self._came_at = min(self._came_at, frame.time)
        if self.covered > 0.5:
            self.depth, self.last_cell = look.depth, cell % CELLS
        if before:
            self._feel_for_a_jump(before, look, gap, was_covered)
            is_slow = self.covered > SURE and abs(self._pace) < _SLOW * min(look.depth, 0.5)
            self._is_slow = is_slow and frame.waited < _SLOW_S
        return self._counted(frame.time)

    def _feel_for_a_jump(self, before: Look, look: Look, gap: int, was_covered: float) -> None:
        """Frames may be lost from one card to the next, and the network then takes the two for one that was jerked."""
        step, covers = look.slid - before.slid, (was_covered, self.covered)
        astray = (look.gone - before.gone - step + 0.6) % 1.2 - 0.6  # The map may have passed on to the next card.
        jolt = (abs(step - self._pace * gap) + abs(astray)) / max(1, 2 * look.depth)
        self._jumped |= max(covers) > 0.5 and jolt > _JOLT_AFTER_A_WAIT and look.frame.waited > _WAIT_S
        self._jumped, self._pace = self._jumped or (min(covers) > 0.5 and jolt > _JOLT), step / gap

    def _keep(self, look: Look, cell: int) -> None:
        card, apart = divmod(cell - min(max(look.gone * (CELLS - 1) + 0.5, 0), CELLS) + CELLS / 2, CELLS)
        if abs(apart - CELLS / 2) < _MOST_APART:
            self._looks[int(card)][round(look.gone * _PLACES)] = look

    def _counted(self, time: float) -> list[Passage]:
        """The cards that have surely crossed; or, once the window is empty, that may have."""
        passages, is_over = [], self.covered < 1 - AT_REST
        while max(left := self._belief @ _LEFT, back := self._belief @ _BACK) >= (1 - SURE if is_over else SURE):
            passages.append(self._passed(time, bool(back > left), max(left, back)))
        if is_over:  # A card that seemed to jump back into the sabot may have gone on unseen.
            passages += [Passage(self.window, [], time)] * self._jumped
            self._belief, self._jumped, self._came_at = self._belief * (_COUNTS == 0), False, np.inf
            self._looks.clear()
        return passages

    def _passed(self, time: float, backwards: bool, chance: float) -> Passage:
        """Takes one card off the count. The readings in which it had not crossed are given up."""
        way = -1 if backwards else 1
        self._belief = np.roll(np.where(_COUNTS * way > 0, self._belief, 0), -way * CELLS)
        self._belief[_CELLS == 0] += 1 - chance
        self._belief /= self._belief.sum()
        looks, self.last_cell = self._looks.pop(-backwards, {}), 0
        self._looks = defaultdict(dict, {card - way: each for card, each in self._looks.items()})
        jumped, came_at, self._jumped, self._came_at = self._jumped, self._came_at, False, np.inf
        kept = [looks[place] for place in sorted(looks)]
        is_first = any(look.number <= self._began + _FIRST_FRAMES for look in kept)
        return Passage(self.window, kept, time, backwards, float(chance), jumped, is_first, came_at)
