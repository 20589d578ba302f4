"""Lays the moving edges of a passage out by distance, and finds the straight ones, where a card may begin or end.

A place on the tape is in rows, and is where that point would lie in the first frame if the window had no end. So
what came through first has the lowest place.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from vision.crops import Floats
from vision.sabot.edges import strength, strongest
from vision.sabot.travel import Travel
from vision.sabot.window import COLUMNS

_CENTRAL = 0.34
"""Of the window's depth, each side of its middle. Beyond are its rim and the next card in the sabot."""
_ABOVE_FIXTURES = 1.5
"""How much stronger an edge must be than any that the empty window has in that place."""
_GAIN_SLACK = 0.4
_FIRM = 0.018
"""The mean contrast along a line. A fainter one may be a card's edge, but is no proof of one."""
_BOLD = 0.08
"""Likewise. It shows the paper to be unlike the ceiling."""
_LEAST_RUN = 3
"""Columns."""
_RIDGE_ROWS = 4
"""A card's edge is thinner than twice this, even when smeared."""
_MARK = 0.008
"""The least edge that is put on the tape, beyond what `edges` takes for noise."""
_INK, _INK_COLUMNS = 0.11, 2
"""An edge at least this strong, in so many columns of a row, is print or a card's edge, and never noise."""
LEAST_INK = 30
"""Fewer cells of print than this are glare, a lamp or a fingertip."""
_SLOPES = np.tan(np.radians([0, -1.5, 1.5, -3, 3, -5, 5, -7, 7, -10, 10]))
"""How far askew a card's edge may lie."""
_STRAIGHT = 0.4
"""Of the widest straight edge on the tape. Under a white ceiling, this little of a card's edge may show."""
_LEAST_WIDTH = 0.14
"""Of the window's columns. Nothing narrower is a card's edge, even in a window that shows the whole card."""
_BUSY = 25
"""Columns' worth of edge that only a card brings."""
_CONTRAST_WORTH = 5
"""With this weight, a column of full contrast counts as much again as one that is merely marked."""
_REST_S = 0.1
"""Three frames of the slowest camera."""
_NICK_COLUMNS = 7
"""An edge may be broken for fewer columns than this, by glare or a finger of the same shade."""


@dataclass(frozen=True)
class Line:
    place: float
    """At the window's middle column."""
    slope: float
    """Rows to a column."""
    left: int
    right: int
    filled: int = 0
    """The columns, between those two, in which the edge shows."""
    contrast: float = 0
    """The mean along it."""

    @property
    def firm(self) -> bool:
        return self.contrast >= _FIRM

    @property
    def bold(self) -> bool:
        return self.contrast >= _BOLD

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def thickness(self) -> float:
        """The rows on each side of it in which its own edge may be marked."""
        return _RIDGE_ROWS - 1 + abs(self.slope) * COLUMNS / 2

    def at(self, column: float) -> float:
        return self.place + self.slope * (column - COLUMNS / 2)

    def supposed_at(self, place: float) -> "Line":
        """An edge like this one, where none was seen."""
        return Line(place, self.slope, self.left, self.right)


class Tape:
    def __init__(self, travel: Travel) -> None:
        course = travel.course()
        self.window, self.kept = travel.window, list(travel.kept)
        self.places, self.measured = course.places, course.measured
        self.middles: Floats = self.places + (self.window.rows - 1) / 2
        """What lay at the window's middle in each frame."""
        self.follows_an_edge = travel.follows_an_edge
        self.merit = (
            float(np.average(course.scores, weights=np.abs(np.diff(self.places)) * self.measured + 1e-9))
            if len(course.scores)
            else 0
        )
        self.idle = travel.idle
        self._first = int(np.floor(self.places.min()))

    @property
    def ends_forwards(self) -> bool:
        """Whether the last thing to slide went out of the sabot."""
        return bool(self.measured.any() and np.diff(self.places)[self.measured][-1] > 0)

    @cached_property
    def superseded(self) -> Floats:
        """Whether each frame is of something that slid backwards first, over places that later frames show again."""
        turn = int(self.places.argmin())
        frames: Floats = np.arange(len(self.places)) < turn * (self.places[-1] > self.places[: turn + 1].max())
        return frames

    @property
    def lost_its_way(self) -> bool:
        """Whether frames full of edges failed to match, as when a card is too quick or does not slide."""
        return any(
            strength(kept.moved[1]) > _BUSY and not matched
            for kept, matched in zip(self.kept[1:], np.append(self.measured[1:], False) | self.measured, strict=False)
        )

    @cached_property
    def _edges(self) -> Floats:
        """The rising edges, and the falling. A row is from the frame in which it was nearest the window's middle."""
        rows = self.window.rows - 1
        places = np.arange(self._first, self.places.max() + rows)
        before, after = np.insert(self.measured, 0, False), np.append(self.measured, False)
        off_centre = np.where((before | after) & ~self.superseded, np.abs(places[:, None] - self.middles), np.inf)
        found = np.zeros((2, len(places), COLUMNS), np.float32)
        if not (central := off_centre.min(axis=1) < _CENTRAL * rows).any():
            return found
        frames, places = off_centre[central].argmin(axis=1), places[central]
        every = np.stack([kept.edges for kept in self.kept])
        here = (places - self.places[frames]).round().astype(int)
        own = every[frames, here]
        fixed = np.abs(own) < _ABOVE_FIXTURES * strongest(map(self.window.edges, self.idle))[here]
        stood_still, rising, falling, shown = np.ones_like(fixed), 0 * own, 0 * own, np.zeros(len(places), bool)
        for side, matched in ((-1, before), (1, after)):
            others = np.clip(frames + side, 0, len(every) - 1)
            there = (places - self.places[others]).round().astype(int)
            in_view = matched[frames] & (there >= 0) & (there < rows)
            slid = every[others, np.clip(there, 0, rows - 1)] * in_view[:, None]
            rising, falling, shown = np.maximum(rising, slid), np.maximum(falling, -slid), shown | in_view
            stood_still &= _is_like(own, every[others, here])
        # An edge has slid if the frame before or after has it too, a step away. Where neither could, it is believed.
        rising, falling = (2 * cv2.dilate(each, np.ones((3, 1), np.uint8)) for each in (rising, falling))
        borne_out = np.where(
            shown[:, None], np.maximum(np.minimum(own, rising), np.minimum(-own, falling)), np.abs(own)
        )
        borne_out[fixed | stood_still] = 0
        for plane, sign in zip(found, (own > 0, own < 0), strict=True):
            colours = borne_out * sign
            plane[central] = np.maximum(np.maximum(colours[:, 0::3], colours[:, 1::3]), colours[:, 2::3])
        return found

    @cached_property
    def _ink(self) -> Floats:
        ink: Floats = self._edges.max(axis=0) > _INK
        return ink

    @cached_property
    def marked(self) -> Floats:
        """The places at which anything slid by."""
        places: Floats = np.flatnonzero(self._ink.sum(axis=1) >= _INK_COLUMNS) + self._first + 0.5
        return places

    def inked(self, start: float, end: float, left: int = 0, right: int = COLUMNS) -> Floats:
        """Whether each cell between two places and two columns holds a strong edge."""
        rows = slice(*np.clip(np.round([start, end]) - self._first, 0, len(self._ink)).astype(int))
        return self._ink[rows, left:right]

    def ink(self, start: float, end: float) -> int:
        return int(np.count_nonzero(self.inked(start, end)))

    @cached_property
    def lines(self) -> list[Line]:
        """The straight edges that run across the tape, in order."""
        slopes = _SLOPES * self.window.cell[0] / self.window.cell[1]
        lifts = _lifts(tuple(slopes))
        pad = int(np.abs(lifts).max()) + 1
        found = np.pad(self._edges, ((0, 0), (pad, pad), (0, 0)))
        # Only a ridge counts. The dense print of a court has edges on both sides of any line.
        beside = np.minimum(np.roll(found, _RIDGE_ROWS, axis=1), np.roll(found, -_RIDGE_ROWS, axis=1))
        found = np.maximum(found - beside, 0)
        # The light may rise along one part of an edge and fall along another, but each for several columns together.
        marks = cv2.dilate((found > _MARK).astype(np.uint8).reshape(-1, COLUMNS), np.ones((2, 1), np.uint8))
        marks = cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones((1, _LEAST_RUN), np.uint8)).reshape(found.shape)
        near, found = marks.max(axis=0), (found * marks).max(axis=0)
        # Only rows with enough marks near them are worth trying.
        nearby = np.convolve(near.sum(axis=1), np.ones(2 * pad - 1), "same")
        busy = np.flatnonzero(nearby[pad:-pad] >= _LEAST_WIDTH * COLUMNS) + pad
        if not busy.size:
            return []
        cells = (busy[:, None, None] + lifts) * COLUMNS + np.arange(COLUMNS)
        hits, contrasts = near.take(cells), found.take(cells).sum(axis=2)
        widths = hits.sum(axis=2, dtype=np.int16)
        merits = widths + _CONTRAST_WORTH * contrasts
        least, lines = max(_LEAST_WIDTH * COLUMNS, _STRAIGHT * widths.max()), list[Line]()
        wide = np.flatnonzero(widths.max(axis=1) >= least)
        for row in wide[np.argsort(-merits[wide].max(axis=1))]:
            place, best = float(busy[row] - pad + self._first + 0.5), merits[row].argmax()
            if all(abs(place - line.place) > _RIDGE_ROWS - 1 for line in lines):
                run = _longest_run(hits[row, best])
                if len(run) >= least:
                    contrast = float(contrasts[row, best] / len(run))
                    lines.append(Line(place, float(slopes[best]), int(run[0]), int(run[-1]) + 1, len(run), contrast))
        return sorted(lines, key=lambda line: line.place)

    def rested(self, start: float, end: float) -> bool:
        """Whether the sliding stopped for a while between two places."""
        waits = np.diff([kept.glimpse.time for kept in self.kept]) > _REST_S
        return bool((waits & (self.middles[:-1] > start) & (self.middles[1:] < end)).any())

    def estimated(self, start: float, end: float) -> Floats:
        """For each step, the rows of it that lie between two places and were not measured."""
        rows: Floats = np.abs(np.diff(np.clip(self.middles, start, end))) * ~self.measured
        return rows


def _is_like(edges: Floats, others: Floats) -> Floats:
    """Whether each pair has the same sign, and is within the change that flicker makes."""
    alike: Floats = np.abs(edges - others) < _GAIN_SLACK * np.abs(edges + others)
    return alike


@cache
def _lifts(slopes: tuple[float, ...]) -> Floats:
    lifts: Floats = np.outer(slopes, np.arange(COLUMNS) - COLUMNS / 2).round().astype(int)
    return lifts


def _longest_run(hits: Floats) -> Floats:
    columns = np.flatnonzero(hits)
    run: Floats = max(np.split(columns, np.flatnonzero(np.diff(columns) > _NICK_COLUMNS) + 1), key=len)
    return run
