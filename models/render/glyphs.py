"""Index letters and suit signs of our own drawing.

Text fonts lack the forms that card makers use (the flat-topped 3, the hooked J, the Q with a tail across its bowl,
the 10 whose 1 is a bare bar), and a reader that never saw them takes that 3 for a 5.
"""

import cv2
import numpy as np

from models.render.ink import Rng, pick, trim
from vision.crops import Floats, Image

Stroke = list[tuple[float, float]]


def _arc(x: float, y: float, wide: float, high: float, start: float, end: float, square: float) -> Stroke:
    """Part of a superellipse; degrees run clockwise from three o'clock."""
    angles = np.radians(np.linspace(start, end, 28))
    across, down = (np.sign(wave) * np.abs(wave) ** square for wave in (np.cos(angles), np.sin(angles)))
    return list(zip(x + wide * across, y + high * down, strict=True))


def _digits(rng: Rng, square: float, serif: float) -> dict[str, list[Stroke]]:
    def arc(x: float, y: float, wide: float, high: float, start: float, end: float) -> Stroke:
        return _arc(x, y, wide, high, start, end, square)

    bowl, waist, bar, tick = rng.uniform(0.27, 0.34), rng.uniform(0.43, 0.5), rng.uniform(0.66, 0.76), serif * 0.7
    belly = (0.5, 1 - bowl, 0.5, bowl)
    six = pick(
        rng,
        (
            [arc(*belly, 0, 360), [*arc(0.5, 0.28, 0.5, 0.28, 325, 180), (0, 1 - bowl)]],
            [arc(*belly, 0, 360), _arc(0.8, 1 - bowl, 0.8, 1 - bowl, 268, 180, 1)],
        ),
    )
    flat_three = [[(0.05, tick), (0.05, 0), (0.95, 0), (0.38, 1 - 2 * bowl), *arc(*belly, 262, 520)]]
    round_three = [
        arc(0.48, waist / 2, 0.44, waist / 2, 195, 455),
        arc(0.5, 0.5 + waist / 2, 0.5, 0.5 - waist / 2, 265, 525),
    ]
    foot = rng.uniform(0.25, 0.45)
    bar_one: list[Stroke] = pick(rng, ([[(0, 0), (0, 1)]], [[(0, 0), (0, 1)]], [[(-0.18, 0.14), (0, 0), (0, 1)]]))
    gap = rng.uniform(0.38, 0.55)
    return {
        "1": [[(0.22, 0.18), (0.5, 0), (0.5, 1)], [(0.5 - 1.4 * serif, 1), (0.5 + 1.4 * serif, 1)]],
        "2": [[*arc(0.5, 0.25, 0.48, 0.25, 175, 392), (rng.uniform(0, 0.2), 0.8), (0, 1), (1, 1), (1, 1 - tick)]],
        "3": flat_three if rng.random() < 0.75 else round_three,
        "4": [[(0.75, 1), (0.75, 0), (0, bar), (1.05, bar)], [(0.75 - serif, 1), (0.75 + serif, 1)]],
        "5": [[(0.92, 0), (0.12, 0), (0.06, 0.46), *arc(*belly, 222, 520)]],
        "6": six,
        "7": [[(0, tick), (0, 0), (1, 0), (rng.uniform(0.5, 0.66), 0.5), (foot, 1)]],
        "8": [arc(0.5, waist / 2, 0.43, waist / 2, 0, 360), arc(0.5, 0.5 + waist / 2, 0.5, 0.5 - waist / 2, 0, 360)],
        "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
        "10": [*bar_one, _arc(gap + 0.42, 0.5, 0.42, 0.5, 0, 360, square * 0.85)],
    }


def _letters(rng: Rng, square: float, serif: float) -> dict[str, list[Stroke]]:
    def feet(*places: tuple[float, float]) -> list[Stroke]:
        return [[(x - serif, y), (x + serif, y)] for x, y in places]

    def lobe(top: float, bottom: float, reach: float) -> Stroke:
        half = (bottom - top) / 2
        return [(0 if top else -serif, top), *_arc(0.45, top + half, reach - 0.45, half, 270, 450, square), (0, bottom)]

    stem: Stroke = [(0, 0), (0, 1)]
    tail = pick(
        rng,
        (
            [(0.5, 0.68), (1.1, 1.04)],
            [(-0.12, 0.72), (0.3, 0.66), (0.62, 0.8), (0.85, 1.02), (1.15, 0.98)],
            [(0.3, 0.8), (0.52, 0.72), (0.7, 1.1), (1.05, 1.12)],
            [(0.5, 1), (0.7, 1.14), (1.05, 1.14)],
        ),
    )
    return {
        "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.17, 0.68), (0.83, 0.68)], *feet((0, 1), (1, 1))],
        "J": [
            [(0.8, 0), *_arc(0.4, 0.76, 0.4, 0.24, 0, 180, square), (0, rng.uniform(0.62, 0.76))],
            [(0.8 - 1.5 * serif, 0), (0.8 + 1.5 * serif, 0)],
        ],
        "Q": [_arc(0.5, 0.5, 0.5, 0.5, 0, 360, square * 0.85), tail],
        "K": [stem, [(0.9, 0), (0, 0.62)], [(0.32, 0.42), (0.95, 1)], *feet((0, 0), (0, 1), (0.9, 0), (0.95, 1))],
        "V": [[(0, 0), (0.5, 1), (1, 0)], *feet((0, 0), (1, 0))],
        "D": [stem, lobe(0, 1, 1), *feet((0, 1))],
        "R": [stem, lobe(0, 0.52, 0.92), [(0.45, 0.52), (0.95, 1)], *feet((0, 1), (0.95, 1))],
        "B": [stem, lobe(0, 0.47, 0.9), lobe(0.47, 1, 1), *feet((0, 1))],
    }


def draw_glyphs(rng: Rng) -> dict[str, Image]:
    """One typeface: a mask for each rank, in English, French and German."""
    square, serif = rng.uniform(0.6, 1.0), pick(rng, (0.0, 0.17, 0.2, 0.25))
    wide, thick = rng.uniform(46, 66), int(rng.integers(8, 17))
    nib = np.ones((max(4, round(thick * rng.uniform(0.55, 1.0))) - 3, thick - 3), np.uint8)
    masks = {}
    for name, strokes in (_digits(rng, square, serif) | _letters(rng, square, serif)).items():
        mask = np.zeros((160, 160), np.uint8)
        lines = [(np.array(stroke) * (wide, 100) + (36, 20)).round().astype(np.int32) for stroke in strokes]
        cv2.polylines(mask, lines, False, (255,), 3, cv2.LINE_AA)
        masks[name] = trim(cv2.dilate(mask, nib))
    return masks


def _curve(*points: tuple[float, float]) -> Floats:
    t = np.linspace(0, 1, 20)[:, None]
    a, b, c, d = np.array(points)
    path: Floats = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    return path


def _mirrored(*halves: Floats) -> Image:
    """Fill the right halves of shapes given in a unit square centred on x = 0, and their reflections."""
    mask = np.zeros((140, 140), np.uint8)
    for half in halves:
        for side in (1, -1):
            cv2.fillPoly(mask, [(half * (120 * side, 120) + (70, 10)).round().astype(np.int32)], (255,), cv2.LINE_AA)
    return trim(mask)


def draw_pips(rng: Rng) -> dict[str, Image]:
    cleft, pinch, foot = rng.uniform(0.18, 0.3), rng.uniform(0, 0.06), rng.uniform(0.12, 0.22)
    heart = np.vstack(
        [
            _curve((0, cleft), (0.08, -0.1), (0.5, -0.08), (0.5, 0.27)),
            _curve((0.5, 0.27), (0.5, 0.52), (rng.uniform(0.1, 0.22), 0.7), (0, 1)),
        ]
    )
    stalk = np.vstack([[(0, 0.4)], _curve((0.02, 0.5), (0.02, 0.8), (0.06, 0.93), (foot, 1)), [(0, 1)]])
    diamond = np.vstack(
        [
            _curve((0, 0), (0.17 - pinch, 0.17), (0.33 - pinch, 0.33 + pinch), (0.5, 0.5)),
            _curve((0.5, 0.5), (0.33 - pinch, 0.67 - pinch), (0.17 - pinch, 0.83), (0, 1)),
        ]
    )
    leaf = rng.uniform(0.2, 0.245)
    leaves = [np.array(_arc(x, y, leaf, leaf, 0, 360, 1)) for x, y in ((0, leaf), (0.5 - leaf, 0.59), (0, 0.5))]
    leaves[2] = (leaves[2] - (0, 0.5)) * rng.uniform(0.4, 0.7) + (0, 0.52)
    return {
        "S": _mirrored(heart * (1, -0.83) + (0, 0.83), stalk),
        "H": _mirrored(heart),
        "D": _mirrored(diamond),
        "C": _mirrored(*leaves, stalk),
    }
