"""Joins the frames of a passage into one picture of the card.

The network's map of each frame says where that frame belongs on the card. Where two frames overlap, correlation then
puts right what the maps left out of true.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

import cv2
import numpy as np

from vision import strips
from vision.crops import Floats, Image
from vision.read import light
from vision.sabot.count import Look, Passage

_CARD_PX = (192, 280)
"""Its width and length. The smallest index is then still 30 pixels."""
_UNSEEN = (1, 1, 1)
"""Stands for what no frame showed. Ink that is darker than the camera can tell is 0."""
BORDER_PX, _COARSE_PX = 16, 16
"""The border round the card; and the step between points at which a map is worked out, being straight between."""
_POINTS = np.stack(np.meshgrid(np.linspace(-1, 1, 7), np.linspace(-1, 1, 5)), -1).reshape(-1, 2)
_TERMS = strips.terms(*_POINTS.T)
_BESIDE = 0.17
"""Of the card's width. A side no further than this beyond the window is drawn too, as the picture may hold it."""
_CLEAR, _WHOLE = 0.7, 0.95
"""The share of the window's depth that is used, since its ends are dim and bent; and if that spares a seam."""
_STEP_ERROR = (0.01, 0.15)
"""Of the network's step: in lengths of the card, and as a share of itself."""
_SPACING = 0.42
"""Of the window's depth. Frames closer together than this add only seams."""
_MATCH, _PULL, _FLAT = 0.55, 0.01, 2.5
"""The least correlation that is believed; what each pixel of shift costs it; and the spread of blank paper's detail."""
_SEARCH_PX, _TRUST = 10, 0.15
"""How far out two neighbours' maps may be; and the weight of one frame's map, against 1 for a match between two."""
_LENGTH_SLACK = 0.2
"""Of the card. Print that makes it this much longer or shorter than the count did may have lost or doubled a pip."""
_END_SLACKS = np.array([0.15, 0.04])
"""Of the card, what may go unfilmed at each end: for it to be one card, and for its pips to be counted."""


@dataclass(frozen=True, eq=False)
class Stitched:
    """A card, upright."""

    picture: Image
    seen: Image
    """Zero where the picture is not of the card."""
    corners: ClassVar[Floats] = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * _CARD_PX + (BORDER_PX - 0.5)

    def mirrored(self, wanted: bool) -> "Stitched":
        return Stitched(cv2.flip(self.picture, 1), cv2.flip(self.seen, 1)) if wanted else self


class _Piece:
    """One frame, redrawn on a canvas that has the card's tail at the top and its leading edge at the bottom."""

    def __init__(self, look: Look, gone: float, to_picture: Floats, card: Floats) -> None:
        self._look, self._to_picture, self._canvas = look, to_picture, card + 2 * BORDER_PX
        self._places = (_TERMS @ look.map.T + (0, look.gone - gone)) * card + BORDER_PX
        grid = self._places.reshape(5, 7, 2)
        self.middle, self.reach = float(grid[2, 3, 1]), max(1.0, float(grid[4, 3, 1] - grid[0, 3, 1]) / 2)
        (left, right), near = grid[2, [0, -1], 0].clip(0, wide := self._canvas[0]), BORDER_PX + _BESIDE * card[0]
        self.left, self.right = int(0 if left < near else left), int(wide if right > wide - near else right)
        self.top, self.bottom = (self.middle + np.array([-1, 1]) * self.reach).clip(0, self._canvas[1]).astype(int)

    @cached_property
    def picture(self) -> Image:
        """All of the canvas."""
        (wide, high), source = (self.right - self.left, self.bottom - self.top), self._look.frame.picture
        canvas = np.full((*self._canvas[::-1], 3), _UNSEEN[0], np.uint8)
        if min(wide, high) > 0:
            middle, spread = self._places.mean(axis=0), self._places.std(axis=0) + 1
            known = strips.terms(*((self._places - middle) / spread).T)
            wanted = (_POINTS @ self._to_picture[:, :2].T + self._to_picture[:, 2]) * source.shape[1] - 0.5
            back = np.linalg.solve(known.T @ known + 1e-6 * np.eye(known.shape[1]), known.T @ wanted)
            # The points of a coarse picture one point larger all round, so that enlarging it bends no edge.
            x, y = (np.arange(-1, side // _COARSE_PX + 2) + 0.5 for side in (wide, high))
            x, y = np.broadcast_arrays(self.left + x * _COARSE_PX, self.top + y[:, None] * _COARSE_PX)
            coarse = strips.terms((x - middle[0]) / spread[0], (y - middle[1]) / spread[1]) @ back
            fine = (cv2.resize(each, None, fx=_COARSE_PX, fy=_COARSE_PX) for each in cv2.split(coarse.astype("f4")))
            across, down = (each[_COARSE_PX : _COARSE_PX + high, _COARSE_PX : _COARSE_PX + wide] for each in fine)
            drawn = cv2.remap(source, across, down, cv2.INTER_LINEAR, borderValue=_UNSEEN)
            canvas[self.top : self.bottom, self.left : self.right] = drawn
        return canvas

    @cached_property
    def detail(self) -> Image:
        """At half size, without the shading."""
        green = cv2.resize(cv2.extractChannel(self.picture, 1), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return cv2.addWeighted(green, 1, cv2.blur(green, (9, 1)), -1, 128)


def _shift(upper: _Piece, lower: _Piece) -> Floats | None:
    """How far the lower piece must move for its print to lie on the upper's; None if they share none."""
    top, bottom = int(lower.middle - _CLEAR * lower.reach), int(upper.middle + _CLEAR * upper.reach)
    left, right = max(upper.left, lower.left, BORDER_PX), min(upper.right, lower.right)
    top, bottom, reach = max(top, _SEARCH_PX) // 2, min(bottom, len(upper.picture) - _SEARCH_PX) // 2, _SEARCH_PX // 2
    left, right = left // 2 + reach, right // 2 - 2 * reach
    if min(bottom - top, right - left) < 3 or (patch := lower.detail[top:bottom, left:right]).std() < _FLAT:
        return None
    around = upper.detail[top - reach : bottom + reach, left - reach : right + reach]
    scores, steps = cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED), np.arange(-reach, reach + 1)
    _, best, _, (x, y) = cv2.minMaxLoc(scores - 2 * _PULL * np.hypot(steps, steps[:, None]))
    return 2.0 * (np.array([x, y]) - reach) if best > _MATCH else None


class Stitching:
    def __init__(self, passage: Passage) -> None:
        looks, window, gone = passage.looks, passage.window, _smoothed(passage.looks)
        self.depth = float(np.median([look.depth for look in looks]))
        """The window's, in lengths of the card."""
        across = np.median([2 * look.map[0, strips.SLOPES[0]] for look in looks])
        self._long_edge_first = bool(window.size[0] * self.depth > window.size[1] * across)
        self._card = card = np.array(_CARD_PX[::-1] if self._long_edge_first else _CARD_PX)
        self._pieces = [_Piece(looks[n], gone[n], window.to_picture, card) for n in _spaced(1 - gone, self.depth / 2)]
        self.has_seams = len(self._pieces) > 1
        self._shifts, stretched = self._aligned()
        rows = np.arange(card[1] + 2 * BORDER_PX)[:, None]
        middles, reaches = np.array([(each.middle, each.reach) for each in self._pieces]).T
        self._off_middle = np.abs(rows - middles - self._shifts[:, 1]) / reaches
        filmed = self._off_middle[BORDER_PX:-BORDER_PX].min(axis=1) < 1
        self.is_complete, has_both_ends = (bool(filmed[cut:-cut].all()) for cut in (card[1] * _END_SLACKS).astype(int))
        """Whether its length was filmed. If not, it jumped, and may be parts of two cards."""
        self.began_unseen = passage.is_first and not filmed[-int(card[1] * _END_SLACKS[1])]
        self.is_complete &= not self.began_unseen
        self.fits = self.is_complete and abs(stretched) < _LENGTH_SLACK
        """Whether its print also makes it as long as the count did."""
        self._has_both_sides = np.median([each.right - each.left for each in self._pieces]) > card[0] + BORDER_PX
        self.shows_every_pip = bool(self._has_both_sides and has_both_ends)
        """One side of a six is a three, so pips may be counted only if this is true."""

    def _aligned(self) -> tuple[Floats, float]:
        """The shift of each piece that best suits both maps and matches, and how much the matches stretch the card."""
        count = len(self._pieces)
        matches = [(n, _shift(*pair)) for n, pair in enumerate(pairwise(self._pieces))]
        found = [(np.eye(count)[n + 1] - np.eye(count)[n], shift) for n, shift in matches if shift is not None]
        pairs, shifts = (np.array(each) for each in zip(*found, (np.zeros(count), np.zeros(2)), strict=True))
        best = np.linalg.solve(pairs.T @ pairs + _TRUST * np.eye(count), pairs.T @ shifts)
        return best.round().astype(int), float(shifts[:, 1].sum() / self._card[1])

    def picture(self, *, ends_whole: bool) -> Stitched:
        """Each row comes from the frame in which it was nearest the window's middle.

        With `ends_whole`, each end of the card comes from one frame instead, so that no seam crosses an index.
        """
        off = self._off_middle.copy()
        for end in (BORDER_PX, -BORDER_PX) if ends_whole else ():
            # Of the frames that show this end clearly, the one that shows the most of the card behind it.
            if (clear := np.flatnonzero(self._off_middle[end] < _CLEAR)).size:
                best = clear[-1 if end > 0 else 0]
                off[:, best] -= self._off_middle[:, best] < (_CLEAR if self._has_both_sides else _WHOLE)
        chosen, (wide, high) = off.argmin(axis=1), self._card + 2 * BORDER_PX
        picture = np.zeros((high, wide, 3), np.uint8)
        for top, bottom in pairwise([0, *np.flatnonzero(np.diff(chosen)) + 1, high]):
            piece, (x, y) = self._pieces[chosen[top]], self._shifts[chosen[top]]
            middle = (wide - 1) / 2 - x, (top + bottom - 1) / 2 - y
            picture[top:bottom] = cv2.getRectSubPix(piece.picture, (int(wide), int(bottom - top)), middle)
        seen = cv2.medianBlur(255 - cv2.inRange(picture, _UNSEEN, _UNSEEN), 3)
        lit = light.levelled(picture, 3 * BORDER_PX // 2)
        turned = (cv2.rotate(each, cv2.ROTATE_90_CLOCKWISE) for each in (lit, seen))
        return Stitched(*turned) if self._long_edge_first else Stitched(lit, seen)


def _smoothed(looks: list[Look]) -> Floats:
    """The share of the card that had gone in each frame, as best suits both the network's maps and its steps.

    Over blank card the maps are unsure, and jump when print comes. The steps spread that jump back.
    """
    gone, slid, errors = np.array([(look.gone, look.slid, look.said[strips.ERROR][1]) for look in looks]).T
    weights, differences = np.exp(-2 * errors), np.diff(np.eye(len(looks)), axis=0)
    frames = np.abs(np.diff([look.number for look in looks]))
    firm = differences.T / (frames * _STEP_ERROR[0] ** 2 + (_STEP_ERROR[1] * np.diff(slid)) ** 2)
    return np.linalg.solve(np.diag(weights) + firm @ differences, weights * gone + firm @ np.diff(slid))


def _spaced(middles: Floats, reach: float) -> list[int]:
    """The fewest frames that show all the card clearly and overlap well, from its tail. All is in its lengths."""
    if np.abs(middles - 0.5).min() + 0.5 < _WHOLE * reach:
        return [int(np.abs(middles - 0.5).argmin())]
    inset = min(0.6 * reach, 0.5)
    wanted = np.linspace(inset, 1 - inset, 1 + int(np.ceil((1 - 2 * inset) / (2 * _SPACING * max(reach, 0.05)))))
    chosen = np.abs(middles - wanted[:, None]).argmin(axis=1)
    ends = [np.abs(middles - end).argmin() for end in (0, 1) if np.abs(middles[chosen] - end).min() > _CLEAR * reach]
    return sorted({*chosen.tolist(), *map(int, ends)}, key=lambda n: middles[n])
