"""Where a card has its indices: how one suits an outline, and two suit each other. A strain above 1 is too much."""

import numpy as np

from vision.crops import Floats, homography, project
from vision.read.witnesses import UNIT_CORNERS, IndexSeen, Outline


def on_card(outline: Outline, points: Floats) -> Floats:
    """Points in shares of a card's width and height."""
    return project(homography(outline.corners, UNIT_CORNERS), points)


def fit(index: IndexSeen, outline: Outline) -> tuple[float, bool]:
    """The strain of this index being this card's, and whether it is then in the right-hand corner."""
    ends = on_card(outline, index.ends)
    if ends[1, 1] < ends[0, 1]:
        ends = 1 - ends
    (x, top), (foot, bottom) = ends.tolist()
    right, tall = x + foot > 1, bottom - top
    if not 0.1 < tall < 0.58:
        return np.inf, right
    inset = 1 - (x + foot) / 2 if right else (x + foot) / 2
    place = (inset - 0.05 - 0.25 * tall) / 0.15, (top - 0.045) / 0.13, (foot - x) / tall / 0.55
    return float(np.linalg.norm([*place, 1.1 * abs(index.right - right) ** 2])), right


def agreement(a: IndexSeen, b: IndexSeen) -> float:
    colours = a.suits[[1, 2]].sum(), b.suits[[1, 2]].sum()
    same_colour = colours[0] * colours[1] + (1 - colours[0]) * (1 - colours[1])
    return float(np.sqrt(a.ranks * b.ranks).sum() * (0.9 * np.sqrt(a.suits * b.suits).sum() + 0.1 * same_colour))


def same_corner(a: IndexSeen, b: IndexSeen) -> bool:
    return bool(a.axes[1] @ b.axes[1] > 0) and (a.right > 0.5) == (b.right > 0.5)


def strain(a: IndexSeen, b: IndexSeen, a_right: bool, b_right: bool) -> float:
    """Of two indices being corners of one card seen aslant, if they stand on those sides of it."""
    facing = a.axes[1] @ b.axes[1]
    if (facing > 0 and a_right == b_right) or abs(facing) < 0.72:
        return np.inf
    axes = a.axes + b.axes * np.sign(facing)
    across, down = axes / np.linalg.norm(axes[0]) @ (b.ends[0] - a.ends[0]) / np.sqrt(a.height * b.height)
    across *= -1 if a_right else 1
    if facing > 0:
        shape = max(abs(np.log(max(across, 0.01) / 2.7)) / 0.95, abs(down / max(across, 0.01)) / 0.6)
    elif down < 2:
        return np.inf
    elif a_right == b_right:
        shape = max(abs(np.log(down / 4.2)) / 0.85, abs(across / down - 0.7) / 0.65)
    else:
        shape = max(abs(np.log(down / 4.2)) / 0.85, abs(across / down) / 0.3)
    return float(max(shape, abs(np.log(a.height / b.height)) / 0.85) * 0.9 + (1 - abs(facing)) * 0.5)
