"""Invents a window, the camera under it and their light. A fair rig keeps within the manual's limits."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from models.lip import columns as c
from models.lip.lens import on_glass
from models.render.ink import Rng, log_uniform, pick
from vision.crops import Floats
from vision.sabot.window import axes

Shape = Literal["corner", "slot", "plinth", "whole"]
"""A window over one corner of the card, a slot across it, the slot of our own plinth, or one that shows it all."""
_SHAPES: tuple[Shape, ...] = ("corner",) * 8 + ("slot",) * 7 + ("plinth",) * 2 + ("whole",) * 5
_PLINTH_MM = (96.0, 26.0)
_GRID = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 48))
SKIN = np.array([0.2, 0.3, 0.55])


@dataclass(frozen=True, eq=False)
class Rig:
    row: Floats
    """As `trace` takes it."""
    fair: bool
    shape: Shape
    long_edge_first: bool
    along: float
    """A card's size along its way."""
    wide: float
    deep: float
    aside: float
    """From the window's middle to the card's."""
    standing: float
    """How far the next card stands into the window. Below 0, it is out of sight."""
    pace: float
    top_pace: float
    """The usual and the greatest speed of a card, in millimetres a frame."""
    middle: float = 0
    """The y of the middle line of what is drawn."""
    askew: bool = False
    proportion: float = 1
    """The width of what is drawn over its depth, in the picture."""


def random_rig(rng: Rng, *, fair: bool, shape: Shape | None = None) -> Rig:
    """One that draws its camera's whole picture."""
    between, shape = rng.uniform, shape or pick(rng, _SHAPES)
    row, width, length = np.zeros(c.RIG_COLUMNS, np.float32), between(56, 64), between(86, 91)
    long_edge_first = shape == "plinth" or rng.random() < 0.7
    across, along = (length, width) if long_edge_first else (width, length)
    row[[c.CARD_HALF_WIDTH, c.CARD_HALF_LENGTH, c.ACROSS, c.ALONG]] = width / 2, length / 2, across, along
    row[c.CARD_ROUND] = between(2, 4.5) * (rng.random() < 0.93)
    wide, deep = _aim(rng, row, shape, across, fair)
    _light(rng, row, shape, fair)
    _sensor(rng, row, fair)

    if shape == "whole":
        top = min(0.45 * deep, 60) if fair else min(0.56 * deep, 76)
        row[c.READOUT] /= 3
    else:
        top = min(0.45 * deep, 16) if fair else min(0.72 * deep, 22)
    hurried = not fair and rng.random() < (0.5 if shape == "whole" else 0.3)
    pace = top * between(0.5, 1) if hurried else log_uniform(rng, max(3.5 if fair else 2, top / 9), top)
    if not fair and shape != "whole" and rng.random() < 0.04:
        pace = between(0.7, 2)
    smear_mm = between(0.2, 1) / 1.3 if fair or rng.random() < 0.7 else between(1, 6)
    row[c.SHUTTER] = min(1, smear_mm / pace)
    corner = pick(rng, (-1, 1)) * ((across - wide) / 2 + between(3, 8))
    aside = corner if shape == "corner" else between(-1, 1) * (min(15, (wide - across) / 3) if shape == "whole" else 1)
    standing = between(0, min(7, 0.27 * deep)) if rng.random() < 0.55 else -between(2, 10)
    return Rig(row, fair, shape, long_edge_first, along, wide, deep, aside, standing, pace, top)


def _aim(rng: Rng, row: Floats, shape: Shape, across: float, fair: bool) -> tuple[float, float]:
    """Cuts the window and points the camera at it. Returns the window's width and depth."""
    between, aspect = rng.uniform, pick(rng, (4 / 3, 1.6, 16 / 9))
    sideways = rng.random() < {"corner": 0.3, "slot": 0.1, "plinth": 0, "whole": 0.3}[shape]
    turn = np.pi / 2 * (sideways + 2 * rng.integers(2)) + rng.normal(0, 0.035) * (rng.random() < 0.7)
    if shape == "corner":
        wide, deep = between(38, 56), between(24, 38)
        field = wide * between(0.95, 1.15)
    elif shape == "whole":
        wide = log_uniform(rng, across + 25, 240)
        field, deep = wide * between(0.95, 1.05), wide * between(0.35, 0.8)
    else:
        wide, deep = _PLINTH_MM if shape == "plinth" else (across + between(5, 16), between(19, 32))
        field = wide * between(1.02, 1.4)
    field *= aspect if sideways else 1
    deep = min(deep, field if sideways else field / aspect)
    if rng.random() < (0.6 if shape == "whole" else 0 if fair else 0.06):
        turn += between(-0.8, 0.8)
    if shape == "whole" and rng.random() < 0.4:  # The picture ends before the window does.
        reach = np.abs(axes(turn)) @ (field, field / aspect)
        wide, deep = max(wide, float(reach[0])), float(reach[1])
    to_glass = axes(turn) * field / 2 * [[pick(rng, (1, 1, -1))], [1]]
    row[c.X_BY_U : c.Y_BY_V + 1] = to_glass.ravel()
    row[[c.MIDDLE_X, c.MIDDLE_Y]] = np.clip(rng.normal(0, 1, 2), -2, 2) * (0.9, 1 if shape == "corner" else 3)
    row[c.LENS_DEPTH] = field / 2 / np.tan(np.radians(between(60, 120)) / 2)
    row[[c.ASPECT, c.BARREL]] = aspect, between(-0.02, 0.15 if shape == "whole" else 0.3 if fair else 0.4)
    row[[c.KEYSTONE_U, c.KEYSTONE_V]] = rng.normal(0, 0.03 if fair else 0.06, 2)
    row[[c.U_BY_COLUMN, c.V_BY_ROW, c.PIXEL_SPREAD]] = 1, 1 / aspect, 1
    row[[c.HALF_WIDE, c.HALF_DEEP, c.RIM]] = wide / 2, deep / 2, log_uniform(rng, 0.15, 1.5)
    return wide, deep


def _sometimes(rng: Rng, chance: float, low: float, high: float) -> float:
    return rng.uniform(low, high) if rng.random() < chance else 0


def _light(rng: Rng, row: Floats, shape: Shape, fair: bool) -> None:
    between, (wide, deep) = rng.uniform, 2 * row[[c.HALF_WIDE, c.HALF_DEEP]]
    composited = not fair and rng.random() < 0.55
    row[c.PLINTH] = log_uniform(rng, 0.002, 0.04 if fair or rng.random() < 0.8 else 0.7)
    row[c.WHITE_MARK] = _sometimes(rng, 1 if shape == "plinth" else 0.1, 0.3, 0.9)
    row[[c.LAMP_X, c.LAMP_Y]] = between(-0.5, 0.5) * wide, between(-1, 1) * min(deep, 40)
    row[[c.LAMP_Z, c.TWO_LAMPS]] = row[c.LENS_DEPTH] * between(0.5, 1.1), rng.random() < 0.6
    row[c.EVEN_LIGHT] = between(0.7, 1) if composited else between(0.45, 0.9) if fair else between(0.1, 1)
    row[c.GLOSS] = _sometimes(rng, 0 if composited else 0.5, 0, 0.15 if fair else 0.7)
    row[[c.GLARE, c.GLARE_RADIUS]] = _sometimes(rng, 0.6, 0, 0.3 if fair else 1.2), log_uniform(rng, 1, 6)
    row[[c.GLARE_X, c.GLARE_Y]] = between(-0.5, 0.5, 2) * (wide, deep)
    row[[c.DIRT_PATTERN, c.ROOM_PATTERN]] = rng.integers(c.PATTERNS, size=2)
    row[[c.DIRT, c.ROOM_SCALE]] = _sometimes(rng, 0.5, 0, 0.7), log_uniform(rng, 6, 30)
    row[c.SHOW_THROUGH] = _sometimes(rng, 0 if composited else 0.6, 0, 0.06 if fair else 0.25)
    row[[c.TINT_BLUE, c.TINT_RED, c.ROOM_BLUE, c.ROOM_RED]] = np.exp(rng.normal(0, 0.07 if composited else 0.15, 4))
    row[[c.BANDS, c.ROOM_FLICKER]] = _sometimes(rng, 0.8, 0.5, 4), _sometimes(rng, 0.4, 0.05, 0.3 if fair else 0.7)
    if composited:
        row[c.LAMP_FLICKER] = row[c.ROOM_FLICKER]
    elif shape != "plinth" and rng.random() < (0.06 if fair else 0.3):
        row[c.LAMP_FLICKER] = row[c.ROOM_FLICKER] or between(0.05, 0.3)
    skin = SKIN * log_uniform(rng, 0.2, 1.3) * np.exp(rng.normal(0, 0.1, 3))
    row[c.SKIN_BLUE : c.SKIN_RED + 1] = 0.8 if rng.random() < 0.12 else skin  # A white glove, or a bare hand.
    row[[c.RELIEF, c.CARD_SHADOW]] = (0, _sometimes(rng, 0.3, 0, 0.2)) if composited else (1, 0.3)


def _sensor(rng: Rng, row: Floats, fair: bool) -> None:
    between = rng.uniform
    row[[c.READOUT, c.DEFOCUS]] = _sometimes(rng, 0.6, 0.1, 0.9), log_uniform(rng, 0.001, 0.004 if fair else 0.01)
    row[[c.GRAIN, c.GAMMA]] = log_uniform(rng, 0.5, 4 if fair else 8), between(0.4, 0.75)
    row[[c.BLACK, c.VIGNETTE]] = between(-0.03, 0.08), between(0, 0.35)
    row[[c.VEIL, c.MONOCHROME]] = log_uniform(rng, 0.001, 0.03 if fair else 0.12), rng.random() < 0.4
    row[c.RED_SHARE] = between(0.2, 0.4) if fair or rng.random() < 0.8 else between(0.4, 0.8)


def as_a_strip(rng: Rng, rig: Rig, *, askew: bool = False) -> Rig:
    """The same rig, drawing only its window, found as roughly as the table may find it.

    With `askew`, the strip is turned the wrong way altogether.
    """
    row, between = rig.row.copy(), rng.uniform
    to_glass = row[c.X_BY_U : c.Y_BY_V + 1].reshape(2, 2)
    error = pick(rng, (-1, 1)) * between(0.5, np.pi / 2) if askew else rng.normal(0, pick(rng, (0.02, 0.03, 0.1)))
    ways = axes(np.arctan2(-to_glass[1, 0], to_glass[1, 1]) + error)
    points = np.stack([_GRID[0].ravel(), _GRID[1].ravel() / row[c.ASPECT]], 1)
    x, y = on_glass(row, *points.T)
    inside = (np.abs(x) < rig.wide / 2) & (np.abs(y) < rig.deep / 2)
    if rng.random() < 0.6:
        inside &= np.abs(x - rig.aside) < row[c.ACROSS] / 2 + 2
    seen = points[inside] @ ways
    low, high = seen.min(axis=0) - 0.012, seen.max(axis=0) + 0.012
    rough = pick(rng, (0.03, 0.03, 0.06, 0.12))
    low, high = np.array([low, high]) + np.clip(rng.normal(0.01, rough, (2, 2)), -0.17, 0.3) * [low - high, high - low]
    row[c.U_BY_COLUMN : c.V_BY_ROW + 1] = (ways * (high - low) / 2).ravel()
    row[[c.MIDDLE_U, c.MIDDLE_V]] = middle = ways @ (low + high) / 2
    row[c.PIXEL_SPREAD] = between(0.4, 1)
    row[c.ACROSS] *= np.sign(np.linalg.det(to_glass))
    return replace(
        rig, row=row, middle=float(on_glass(row, *middle)[1]), askew=askew, proportion=float(np.divide(*(high - low)))
    )
