"""Compares a card's print with a portrait of it, whatever the light and however roughly its corners were found."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision import crops
from vision.crops import Floats, Image, homography, project
from vision.learn import sliding
from vision.read.pyramid import Pyramid
from vision.read.witnesses import Outline

SIZE = (80, 112)
"""Pixels across and along a card. A standard index is then just legible."""
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.add(SIZE, 4) - 2.5
"""Just outside the cutting, so that nothing of the table gets in."""
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 30)
"""Makes the light a constant to subtract. The offset keeps the noise in black from growing."""
_OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.5, 0.5], [0.5, -0.25, -0.25]])
"""Blue, green and red to lightness, red against green, and blue against yellow."""
_FINE, _BROAD = 0.8, 15
"""Pixels. Finer detail is noise, and broader is lighting."""
_INWARDS = np.minimum.outer(*(np.minimum(np.arange(side), np.arange(side)[::-1]) for side in SIZE[::-1]))
_OFF_THE_RIM = np.interp(_INWARDS, (6, 12), (0.3, 1)).astype(np.float32)
"""The weight of ink, by its pixels from the rim. Rough corners let in the card's edge, which is stronger than ink."""
_MOST_SHIFT = 0.17 * SIZE[1]
"""Pixels. A fit that moves a corner further has lost its way."""
_ITERATIONS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 0.002)
_ROUGHLY, _EXACTLY = (cv2.MOTION_AFFINE, 2, 7), (cv2.MOTION_HOMOGRAPHY, 3, 1)
"""The passes of a fit: the kind of motion, the rows of its matrix, and the blur in pixels."""
_BLANK = 0.07
"""The strongest mark, in logarithms of lightness, that is only the grain of a plain card."""
_COLOURLESS = 0.004
"""The ratio of colour to lightness, in energy, below which a picture is monochrome."""


@dataclass(frozen=True, eq=False)
class Shown:
    """One card in a picture."""

    picture: Pyramid
    corners: Floats
    seen: Pyramid | None = None
    """A mask, if the picture holds only part of the card."""

    def cut(self, corners: Floats, size: tuple[int, int]) -> tuple[Image, Image]:
        """The card with its corners moved to `corners`, and a mask of what was seen of it."""
        matrix, scale = homography(self.corners, corners), size[1] / Outline(self.corners, 1).height
        seen = self.seen.crop(matrix, size, scale, cv2.BORDER_CONSTANT) if self.seen else np.full(size[::-1], 255)
        return self.picture.crop(matrix, size, scale), seen > 200

    def cut_out(self) -> "Shown":
        """The same card without most of its picture, so that a whole pack fits in memory."""
        margin = 0.3 * Outline(self.corners, 1).height
        left, top = near = np.maximum(self.corners.min(axis=0) - margin, 0).astype(int)
        right, bottom = (self.corners.max(axis=0) + margin).astype(int)
        return Shown(Pyramid(self.picture.halved(0)[top:bottom, left:right].copy()), self.corners - near)

    def turned(self, quarters: int) -> "Shown":
        return Shown(self.picture, np.roll(self.corners, quarters, axis=0), self.seen)

    @cached_property
    def print(self) -> "Print":
        pixels, seen = self.cut(_CORNERS, SIZE)
        weight = seen.astype(np.float32)[..., None]
        levels = cv2.transform(cv2.LUT(pixels, _LOGARITHM), _OPPONENTS) * weight
        fine = cv2.GaussianBlur(levels, (0, 0), _FINE) / (cv2.GaussianBlur(weight, (0, 0), _FINE)[..., None] + 1e-4)
        broad = cv2.blur(levels, (_BROAD,) * 2) / (cv2.blur(weight, (_BROAD,) * 2)[..., None] + 1e-4)
        return Print((fine - broad) * weight, seen)

    def fitted_to(self, other: "Print") -> "Shown":
        """With its corners moved so that its print lies over the other."""
        return self._fitted(other, sliding.first_guess(other.half, self.print.half), (_ROUGHLY, _EXACTLY))

    def refined(self, other: "Print") -> "Shown":
        """The same as `fitted_to`, and quicker, for a print that nearly lies over the other already."""
        return self._fitted(other, np.eye(3, dtype=np.float32), (_EXACTLY,))

    def _fitted(self, other: "Print", matrix: Floats, passes: tuple[tuple[int, int, int], ...]) -> "Shown":
        own = self.print
        both = (own.seen & other.seen)[::2, ::2]
        everywhere = np.ones(both.shape, np.uint8)
        for motion, rows, blur in passes:
            # OpenCV raises when the two have nothing in common.
            with suppress(cv2.error):
                better = matrix.copy()
                better[:rows] = cv2.findTransformECC(
                    other.half * both, own.half * both, matrix[:rows].copy(), motion, _ITERATIONS, everywhere, blur
                )[1]
                if np.abs(2 * project(better, _CORNERS / 2) - _CORNERS).max() < _MOST_SHIFT:
                    matrix = better
        corners = project(homography(_CORNERS, self.corners), 2 * project(matrix, _CORNERS / 2))
        return Shown(self.picture, corners, self.seen)


@dataclass(frozen=True, eq=False)
class Print:
    """What is printed on a card, with the light taken out."""

    ink: Floats
    """Rows of pixels of three signed numbers; zero where the paper is even, or was not seen."""
    seen: Image

    @cached_property
    def half(self) -> Floats:
        """The lightness at half size, by which prints are ranked and fitted. Only the whole `ink` names a card."""
        return cv2.pyrDown(cv2.extractChannel(self.ink, 0) * _OFF_THE_RIM)

    @cached_property
    def sketch(self) -> Floats:
        """Coarse enough to be compared before any fitting."""
        return unit(cv2.pyrDown(self.half))

    @property
    def is_blank(self) -> bool:
        return bool(np.percentile(np.abs(self.ink[6:-6, 6:-6]), 99.5) < _BLANK)

    @property
    def is_mostly_blank(self) -> bool:
        """As a cut card with a maker's name on it is."""
        return bool(np.percentile(np.abs(self.ink[6:-6, 6:-6, 0]), 70) < _BLANK)

    @cached_property
    def is_grey(self) -> bool:
        return bool(np.square(self.ink[..., 1:]).sum() < _COLOURLESS * np.square(self.ink[..., 0]).sum())


def unit(values: Floats) -> Floats:
    flat: Floats = values.ravel() / (np.linalg.norm(values) + 1e-6)
    return flat


def portrait(picture: Image, seen: Image | None = None) -> Shown:
    """A picture as `cut_portrait` gives it."""
    return Shown(Pyramid(picture), crops.PORTRAIT_CORNERS, None if seen is None else Pyramid.mask(seen))


def cut_portrait(card: Shown) -> tuple[Image, Image]:
    return card.cut(crops.PORTRAIT_CORNERS, crops.PORTRAIT_SIZE)
