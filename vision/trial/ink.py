"""Measures the print in a grey picture of a card, or of part of one."""

import math

import cv2
import numpy as np

from vision.crops import Floats

_RIM = 0.15
"""The share of each side that may hold the edge of the window or of the card."""
_WAYS = np.arange(4) * math.pi / 4
_INK, _PAPER, _STEEPEST = 0.7, 90, 99.7
"""Percentiles. An ace has little more ink than this."""


def inside(grey: Floats) -> Floats:
    down, across = (max(1, round(_RIM * side)) for side in grey.shape)
    return grey[down:-down, across:-across]


def ink_and_paper(grey: Floats) -> Floats:
    return np.percentile(grey, (_INK, _PAPER))


def edge_widths(grey: Floats) -> list[float]:
    """In pixels, for each of four directions: the step from ink to paper, over the most that it rises in one pixel.

    A lens out of focus widens the edges in every direction, and a long shutter only along the way that things move.
    """
    across, down = (cv2.Sobel(grey, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    slopes = (np.abs(across * math.cos(way) + down * math.sin(way)) for way in _WAYS)
    step = max(1, np.ptp(ink_and_paper(grey)))
    return [float(step / max(0.1, np.percentile(slope, _STEEPEST))) for slope in slopes]
