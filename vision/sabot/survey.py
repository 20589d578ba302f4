"""Finds the window, the cards' way through it and the lens's bulge, from the frames of one passage."""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import pairwise

import cv2
import numpy as np

from vision.sabot.edges import matches, moving, steps
from vision.sabot.glimpse import Glimpse
from vision.sabot.travel import Travel
from vision.sabot.window import Lens, Window

_PAIRS = 14
"""Frames this many to a passage are about a third of a window apart, which shows a wrong heading or bulge best."""
_VARIED = 0.35
"""The window is where the brightness varied by at least this share of what it did where it varied most."""
_ROOM = 0.5
"""Of the width that this card covered, added on each side for the cards that follow."""
_LEAST_DEPTH_PX = 12
_TURNS = ((0, 30, 60, 90, 120, 150), (0, -15, 15), (0, -7, 7), (0, -3, 3))
"""Degrees. Each row is tried round the best of the row before."""
_BULGES = (0.15, 0, 0.3, 0.45)
_BETTER = 1.02
"""How much better a choice must match than the first of its row. Most cameras are mounted square, with a mild lens."""
_LEAST_STEPS, _LEAST_TRAVEL = 3, 0.5
"""Matched steps, and the window depths that they must add up to, for anything to have slid through."""


def survey(glimpses: list[Glimpse], idle: Sequence[Glimpse]) -> Travel | None:
    """The passage followed through the window that suits it best. None if nothing slid."""
    if len(glimpses) <= _LEAST_STEPS:
        return None
    window = _best_window(glimpses)
    if window is None:
        return None
    travel = Travel.through(window, glimpses, idle)
    course = travel.course()
    slid = np.diff(course.places)[course.measured]
    if len(slid) < _LEAST_STEPS or abs(slid.sum()) < _LEAST_TRAVEL * window.rows:
        return None
    return travel if slid.sum() > 0 else Travel.through(window.turned_round(), glimpses, idle)


def _best_window(glimpses: list[Glimpse]) -> Window | None:
    thumbnails = [glimpse.thumbnail for glimpse in glimpses]
    varied = cv2.subtract(reduce(cv2.max, thumbnails), reduce(cv2.min, thumbnails)).max(axis=2)
    high, wide = varied.shape
    y, x = np.nonzero(varied >= _VARIED * np.percentile(varied, 98))
    points = x[::3] - (wide - 1) / 2, y[::3] - (high - 1) / 2
    rim = np.array([-1, 1, 0, 0]) * wide / 2, np.array([0, 0, -1, 1]) * high / 2
    spaced = glimpses[:: max(1, round(len(glimpses) / _PAIRS))]

    @cache
    def window_for(lens: Lens) -> Window:
        across, along = lens.from_picture(*points)
        left, right = np.percentile(across, (1, 99)).tolist()
        room, widest = _ROOM * (right - left), float(np.abs(lens.from_picture(*rim)[0]).max())
        first, last = np.percentile(along, (2, 98)).tolist()
        sides = min(left, max(left - room, -widest)), max(right, min(right + room, widest))
        return Window(lens, (wide, high), sides, (first, last))

    @cache
    def merit(lens: Lens) -> float:
        window = window_for(lens)
        if window.rows < _LEAST_DEPTH_PX:
            return 0
        found, slides = [window.edges(glimpse) for glimpse in spaced], np.abs(steps(window.rows - 1)) > 1
        return sum(max(0, float(matches(*moving(*pair))[slides].max())) ** 2 for pair in pairwise(found))

    def best_of(lenses: list[Lens]) -> Lens:
        return max(lenses, key=lambda lens: merit(lens) * (_BETTER if lens == lenses[0] else 1))

    lens = Lens(0, _BULGES[0])
    for turns in _TURNS:
        lens = best_of([Lens(lens.heading + float(np.radians(turn)), lens.bulge) for turn in turns])
    lens = best_of([Lens(lens.heading, bulge) for bulge in _BULGES])
    return window_for(lens) if merit(lens) else None
