"""Joins the frames of one stretch of tape into a picture of the card."""

from dataclasses import dataclass, replace
from itertools import product

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.sabot.count import Size, Stretch
from vision.sabot.tape import Tape
from vision.sabot.window import COLUMNS

LENGTH_PX = 256
"""Of the card, along its way. The smallest index is then still 40 pixels."""
_BORDER = 0.07
"""Of that length, kept round the card."""
_COARSE = 8
"""The lens is worked out for one column in this many."""
_RIM = 0.08
"""Of the window's depth at each end, which is too dim and bent to be chosen."""
_PAPER, _MOST_LIFT = 225, 4
"""The grey level that paper is brought to, and the most that it is brightened by."""
_PALEST, _WHOLE_ROW = 0.05, 0.9
"""The palest share of a row is taken for paper, if the card fills as much of that row as of any."""
_STRAY, _MARGIN_COLUMNS, _MOST_WIDENED = 0.01, 1.5, 0.12
"""A card whose edges show only in part is widened to hold its print: all but the first share at each side, with that
margin, and by no more than the last share of its width, since a finger beside it leaves marks too."""
_TOO_NARROW = 0.86
"""Of a card's usual width. Its edges are measured to about half of this shortfall."""
_INK_AND_PAPER = (0.4, 0.55)
"""Of paper's level: the palest black ink, and the darkest paper under a band of flicker."""
_MOST_BAND = 1.5
"""How much lighter or darker than usual flicker can make a row."""


@dataclass(frozen=True, eq=False)
class Stitched:
    picture: Image
    corners: Floats
    """Of as much of the card as the window shows, clockwise from the left of the leading edge."""
    seen: Image
    """Zero where the picture is not of the card."""
    _origin: Floats
    _zoom: Floats

    def on_tape(self, points: Floats) -> Floats:
        """As columns and places."""
        places: Floats = (points + self._origin) / self._zoom
        return places

    @property
    def length(self) -> float:
        return float(np.hypot(*(self.corners[3] - self.corners[0])))

    @property
    def runs_off(self) -> bool:
        """Whether the card goes on beyond a side of the window, at both its ends."""
        columns = self.on_tape(self.corners)[:, 0]
        return bool(columns[[0, 3]].max() < 0 or columns[[1, 2]].min() > COLUMNS - 1)

    def without_bands(self) -> "Stitched":
        """With all its paper at one level. Bands of flicker that run along the card's way differ in every frame."""
        level = np.maximum(self.picture.max(axis=2), 1).astype(np.float32)
        wanted = np.interp(level, np.multiply((0, *_INK_AND_PAPER), _PAPER), (0, _INK_AND_PAPER[0] * _PAPER, _PAPER))
        gain = np.where(self.seen > 0, wanted / level, 1)
        return replace(self, picture=np.minimum(self.picture * gain[..., None], 255).astype(np.uint8))

    def mirrored(self) -> "Stitched":
        corners = (self.corners * (-1, 1) + (self.picture.shape[1] - 1, 0))[[1, 0, 3, 2]]
        return replace(self, picture=cv2.flip(self.picture, 1), corners=corners, seen=cv2.flip(self.seen, 1))


def stitch(tape: Tape, stretch: Stretch, size: Size | None, *, ends_whole: bool, pixels: float = LENGTH_PX) -> Stitched:
    """Each row comes from the frame in which it was nearest the window's middle.

    With `ends_whole`, each end of the card comes from a single frame instead, so that no seam crosses an index.
    `size`, if known, corrects the steps that were estimated across blank card.
    """
    window, places, (lead, tail) = tape.window, tape.places, (stretch.lead, stretch.tail)
    estimated = tape.estimated(lead.place, tail.place)
    if size and stretch.fit == "one card" and estimated.sum() > 1:
        missing = max(size.length - stretch.size.length, -estimated.sum())
        places = places + np.concatenate([[0], np.cumsum(estimated)]) * missing / estimated.sum()
        tail = replace(tail, place=tail.place + missing)
    rows = tail.place - lead.place
    # Pixels to a column and to a row.
    zoom = np.array([window.cell[0] / window.cell[1], 1]) * pixels / rows
    corners = _corners(replace(stretch, tail=tail), window.cell, size, _print_span(tape, stretch)) * zoom
    border = _BORDER * LENGTH_PX
    near, far = corners.min(axis=0) - border, corners.max(axis=0) + border
    wide, high = (np.ceil((far - near) / _COARSE) * _COARSE).astype(int).tolist()
    columns = (near[0] + np.arange(_COARSE / 2 - 0.5, wide, _COARSE)) / zoom[0]
    on_tape = (near[1] + np.arange(high)) / zoom[1]

    depth = window.rows - 1
    off_centre = np.where(tape.superseded, np.inf, np.abs(on_tape[:, None] - places - depth / 2) / depth)
    if ends_whole:
        for wanted in (lead.place - _RIM * depth, tail.place - (1 - _RIM) * depth):
            frame = np.where(tape.superseded, np.inf, np.abs(places - wanted)).argmin()
            off_centre[:, frame] -= off_centre[:, frame] < 0.5 - _RIM
    frames = off_centre.argmin(axis=1)
    frame_high, frame_wide = tape.kept[0].glimpse.picture.shape[:2]
    x, y = (
        cv2.resize(part, (wide, high))
        for part in window.in_picture(columns, on_tape - places[frames], (frame_wide, frame_high))
    )
    starts = [0, *np.flatnonzero(np.diff(frames)) + 1]
    pieces = [
        cv2.remap(tape.kept[frames[top]].glimpse.picture, x[top:end], y[top:end], cv2.INTER_LINEAR)
        for top, end in zip(starts, [*starts[1:], high], strict=True)
    ]
    seen = cv2.fillConvexPoly(np.zeros((high, wide), np.uint8), (corners - near).round().astype(np.int32), (255,))
    seen[off_centre.min(axis=1) > 0.5] = 0
    return Stitched(_lit(np.vstack(pieces), seen), corners - near, seen, near, zoom)


def _print_span(tape: Tape, stretch: Stretch) -> tuple[float, float] | None:
    """The columns that hold nearly all the card's print, with the margin that a card has round it."""
    lead, tail = stretch.lead, stretch.tail
    columns = np.nonzero(tape.inked(lead.place + lead.thickness, tail.place - tail.thickness))[1]
    # A window that shows the whole card shows the hand beside it too.
    if not columns.size or stretch.size.length < tape.window.rows:
        return None
    left, right = np.quantile(columns, (_STRAY, 1 - _STRAY)).tolist()
    return left - _MARGIN_COLUMNS, right + _MARGIN_COLUMNS


def _corners(stretch: Stretch, cell: tuple[float, float], size: Size | None, ink: tuple[float, float] | None) -> Floats:
    """In columns and rows. The sides are square to the two edges."""
    lead, tail = stretch.lead, stretch.tail
    drift = -(lead.slope + tail.slope) / 2 * (cell[1] / cell[0]) ** 2 * (tail.place - lead.place)
    lefts, rights = (lead.left - 0.5, tail.left - drift - 0.5), (lead.right - 0.5, tail.right - drift - 0.5)
    # A finger can lengthen an edge, and glare can shorten one.
    usual = size.width if size else COLUMNS
    left, right = min(product(lefts, rights), key=lambda sides: abs(sides[1] - sides[0] - usual))
    if ink and size and size.sure and right - left < _TOO_NARROW * usual:
        # Both edges were cut short. Pips must not be counted on part of a card, so it is centred on its print.
        left = np.clip((ink[0] + ink[1] - usual) / 2, right - usual, left)
        right = left + usual
    elif ink:
        reach = _MOST_WIDENED * (right - left)
        left, right = np.clip(ink[0], left - reach, left), np.clip(ink[1], right, right + reach)
    ends = (lead, left), (lead, right), (tail, right + drift), (tail, left + drift)
    return np.array([(column := min(max(x, -0.5), COLUMNS - 0.5), line.at(column)) for line, x in ends])


def _lit(picture: Image, seen: Image) -> Image:
    """Each row is lit by itself, since flicker gives each frame's rows their own light. Every row has some margin."""
    brightest = np.maximum(np.maximum(picture[:, ::3, 0], picture[:, ::3, 1]), picture[:, ::3, 2])
    levels, counts = np.sort(brightest * (seen[:, ::3] > 0), axis=1), np.count_nonzero(seen[:, ::3], axis=1)
    palest = levels[np.arange(len(levels)), levels.shape[1] - 1 - (counts * _PALEST).astype(int)].astype(np.float32)
    whole = counts > _WHOLE_ROW * counts.max()
    if not whole.any():
        return picture
    paper = max(1, float(np.median(palest[whole])))
    rows = np.where(whole, np.clip(palest, paper / _MOST_BAND, paper * _MOST_BAND), paper)
    gains = np.clip(_PAPER / paper, 1, _MOST_LIFT) * paper / rows
    lit: Image = np.minimum(picture * gains.astype(np.float32)[:, None, None], 255).astype(np.uint8)
    return lit
