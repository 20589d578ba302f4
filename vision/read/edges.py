"""Moves a rough outline onto the card's real edges. The finder is right to a tenth of a card, and pips need better."""

import cv2
import numpy as np

from vision.crops import Floats, homography, project
from vision.read.pyramid import Pyramid

_REACH = 13
"""How far a side may move, in pixels of a card 80 long."""
_MARGIN = _REACH + 3
_WIDE, _HIGH = 56, 80
_CORNERS = np.array([[0, 0], [_WIDE, 0], [_WIDE, _HIGH], [0, _HIGH]], float) + _MARGIN
_STEP = 22
"""Grey levels from paper to what lies outside, at which an edge counts in full."""
_ALONG = np.linspace(0.1, 0.9, 16)
_SHIFTS = np.array([(a, b) for a in range(-_REACH, _REACH + 1) for b in range(-_REACH, _REACH + 1) if abs(a - b) <= 14])
_ROWS = (_SHIFTS[:, :1] * (1 - _ALONG) + _SHIFTS[:, 1:] * _ALONG).round().astype(int) + _REACH
_CELLS = (_ROWS * len(_ALONG) + np.arange(len(_ALONG))).T
_COST = np.abs(_SHIFTS).mean(axis=1) / _REACH * 0.12
_NEAR_COST = 8 * _COST
"""Colour alone would as soon take a court's frame for the edge, so it may not move a side far."""
_CLEAR = 0.42
"""The share of a side along which the step must show."""
_ENOUGH = 3
"""Clear sides, fewer than which may be chance."""
_INWARD = 2
"""Pixels. Pale edges this far inside the outline may be those of a court on a dark card."""
_JUST_INSIDE, _JUST_OUTSIDE = slice(_REACH - 4, _REACH + 1), slice(_REACH + 6, None)
"""Rows of probes."""
_OUTWARD = np.array([[0, -1], [1, 0], [0, 1], [-1, 0]])
_SIDES = np.stack([_CORNERS, np.roll(_CORNERS, -1, axis=0)], axis=1)
_PROBES = (
    (
        (_SIDES[:, None, None, 0] + (_SIDES[:, 1] - _SIDES[:, 0])[:, None, None] * _ALONG[:, None])
        + _OUTWARD[:, None, None] * np.arange(-_REACH - 2, _REACH + 3)[:, None, None]
    )
    .round()
    .astype(int)
)
"""For each side, rows of points parallel to it, from inside the card to outside."""


def _edges(paper: Floats, cost: Floats) -> tuple[Floats, Floats]:
    """How far to move each end of each side to where `paper` falls away, and whether it does so clearly."""
    # Two rows each way, so that a thin printed frame is no edge; the plain slope then places it exactly.
    step = np.minimum(paper[:, :-4], paper[:, 1:-3]) - np.maximum(paper[:, 3:-1], paper[:, 4:])
    merit = np.clip(step / _STEP, -0.3, 1) + np.clip(paper[:, 1:-3] - paper[:, 3:-1], 0, None) / 600
    scores = merit.reshape(4, -1).take(_CELLS, axis=1).sum(axis=1) / len(_ALONG) - cost
    clear = scores.max(axis=1) > _CLEAR
    return _SHIFTS[scores.argmax(axis=1)] * clear[:, None], clear


def snapped(picture: Pyramid, corners: Floats, height: float) -> tuple[Floats, int]:
    """The corners, and how many sides had a clear edge. A side with none, under a hand or a card, stays put."""
    matrix = homography(corners, _CORNERS)
    upright = picture.crop(matrix, (_WIDE + 2 * _MARGIN + 1, _HIGH + 2 * _MARGIN + 1), _HIGH / height)
    colours = upright[_PROBES[..., 1], _PROBES[..., 0]].astype(np.float32)
    shifts, clear = _edges(np.minimum(np.minimum(colours[..., 0], colours[..., 1]), colours[..., 2]), _COST)
    if clear.sum() < _ENOUGH or shifts.mean() < -_INWARD:
        # A black card or a plain back is not paler than the cloth, so it is told by its own colour instead.
        inside, outside = (np.median(colours[:, rows], axis=(0, 1, 2)) for rows in (_JUST_INSIDE, _JUST_OUTSIDE))
        by_colour = _edges(colours @ (inside - outside) / (np.linalg.norm(inside - outside) + 1), _NEAR_COST)
        if by_colour[1].sum() >= _ENOUGH and (clear.sum() < _ENOUGH or inside.min() < outside.min()):
            shifts, clear = by_colour
    starts, stops = ((_SIDES + shifts[..., None] * _OUTWARD[:, None]) @ (1, 1j)).T
    ways, before = stops - starts, [3, 0, 1, 2]
    # Each side meets the one before it. In complex numbers, the imaginary part of a quotient is a cross product.
    meetings = starts + ways * ((starts[before] - starts) / ways[before]).imag / (ways / ways[before]).imag
    better = project(np.linalg.inv(matrix), np.column_stack([meetings.real, meetings.imag]))
    return better if cv2.isContourConvex(better.astype(np.float32)) else corners, int(clear.sum())
