"""What the two readers are shown, and what they may answer. Training and the table share these."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
"""Rows of 8-bit BGR pixels, as OpenCV has them."""
Floats = NDArray[Any]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")

FOREIGN = {"1": "A", "V": "J", "D": "Q", "R": "K", "B": "J"}
"""French and German index letters, and the rank that each stands for."""
GLYPHS = (*RANKS, *FOREIGN)
NOT_AN_INDEX = len(GLYPHS)
INDEX_SIZE = (40, 56)
INDEX_ENDS = np.array([[20.0, 8.0], [20.0, 48.0]])
"""Where the top of the rank and the bottom of the suit lie in an index crop."""
ENDS_UNIT = 8.0
"""Crop pixels in one unit of the index reader's correction to those two points."""

FACES = (*RANKS[:10], "court", "back", "plain", "other", "strange", *RANKS[10:])
"""What a whole card may look like. `plain` is one colour all over, which a back or the stop card may be. `strange` is a
card with no value, such as a joker, and `other` is no card at all. Only a studio card shows which court it is."""
UNSEEN = 128
"""The grey that stands for any part of a face that the camera did not see."""
FACE_SIZE = (56, 80)
FACE_CORNERS = np.array([[3.0, 4.0], [53.0, 4.0], [53.0, 76.0], [3.0, 76.0]])
PORTRAIT_SIZE, PORTRAIT_CORNERS = (168, 240), FACE_CORNERS * 3
"""A card cut out for people to look at, or for `croupier learn` to keep."""

SHORTEST_CARD = 56
"""In pixels, of a card that lies still on a table and can be read."""
INDEX_HEIGHTS = (18.0, 48.0)
CARD_HEIGHTS = (48.0, 128.0)
"""The sizes in pixels that each finder is trained on; a pyramid of halvings brings every other size into them."""


def similarity(source: Floats, target: Floats) -> Floats:
    """The 3x3 turn, scale and shift that takes two points to two others."""
    (a, b), (c, d) = (source @ (1, 1j)), (target @ (1, 1j))
    turn = (d - c) / (b - a)
    shift = c - turn * a
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


def homography(source: Floats, target: Floats) -> Floats:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Floats, points: Floats) -> Floats:
    moved: Floats = points @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / moved[..., 2:]
