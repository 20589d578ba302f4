"""The deck of our own drawing, which needs nothing installed: the demo, the tests and the benchmark deal it."""

from functools import cache

import cv2
import numpy as np

from models.render.card import Printed, Style, blank, cut, print_card
from models.render.glyphs import draw_glyphs, draw_pips
from models.render.ink import Colour, fit, stamp
from vision.crops import SUITS, Image

_GOLD, _RED, _BLUE, _SKIN, _LINE = (60, 185, 235), (45, 40, 195), (140, 75, 35), (185, 210, 245), (40, 30, 30)
_HEADWEAR = (
    [(52, 46), (58, 24), (112, 20), (128, 34), (104, 46)],
    [(58, 46), (56, 26), (70, 34), (80, 16), (90, 34), (104, 26), (102, 46)],
    [(56, 46), (50, 12), (66, 28), (80, 8), (94, 28), (110, 12), (104, 46)],
)


def _court(figure: int, pip: Image, ink: Colour) -> Image:
    """A double-headed jack (0), queen (1) or king (2)."""
    half = blank(160, (255, 255, 255), 125)

    def shape(points: list[tuple[int, int]], colour: Colour) -> None:
        cv2.fillPoly(half, [np.array(points)], colour, cv2.LINE_AA)
        cv2.polylines(half, [np.array(points)], True, _LINE, 1, cv2.LINE_AA)

    robe, trim = (_RED, _BLUE) if figure % 2 else (_BLUE, _RED)
    shape([(56, 44), (104, 44), (112, 92 if figure == 1 else 72), (48, 92 if figure == 1 else 72)], _GOLD)
    shape([(8, 126), (18, 92), (60, 78), (100, 78), (142, 92), (152, 126)], robe)
    shape([(60, 78), (100, 78), (112, 126), (48, 126)], trim)
    for x in (24, 40, 112, 128):
        shape([(x, 94), (x + 8, 94), (x + 8, 126), (x, 126)], _GOLD)
    for y in (100, 116):
        shape([(80, y - 7), (88, y), (80, y + 7), (72, y)], (255, 255, 255))
    shape([(63, 44), (97, 44), (97, 68), (88, 82), (72, 82), (63, 68)], _SKIN)
    if figure == 2:
        shape([(63, 68), (80, 74), (97, 68), (90, 90), (70, 90)], (225, 225, 225))
    shape(_HEADWEAR[figure], _GOLD if figure else _RED)
    shape([(138, 30), (142, 20), (146, 30), (145, 110), (139, 110)], (215, 205, 200))
    for x in (72, 88):
        cv2.circle(half, (x, 56), 2, _LINE, -1, cv2.LINE_AA)
    cv2.line(half, (75, 72), (85, 72), _RED, 2, cv2.LINE_AA)
    stamp(half, fit(pip, 34, 40), 25, 30, ink)
    return np.vstack([half, half[::-1, ::-1]])


@cache
def own_style() -> Style:
    rng = np.random.default_rng(3)
    pips = draw_pips(rng)
    courts = {
        suit: [_court(figure, pips[suit], Style.red if suit in "HD" else Style.black) for figure in range(3)]
        for suit in SUITS
    }
    return Style(draw_glyphs(rng), pips, pips, courts, frame=_BLUE)


@cache
def own_card(code: str) -> Printed:
    return print_card(own_style(), code, np.random.default_rng(0))


def lattice_back(colour: Colour = _BLUE, pitch: int = 12, border: int = 11, width: int = 206) -> Printed:
    paper = blank(width, (250, 250, 250))
    inner = blank(width - 2 * border, colour, paper.shape[0] - 2 * border)
    for start in range(-300, 500, pitch):
        for slope in (-300, 300):
            cv2.line(inner, (start, 0), (start + slope, 300), (235, 230, 230), 1, cv2.LINE_AA)
    paper[border : border + inner.shape[0], border : border + inner.shape[1]] = inner
    return Printed(cut(paper), "back")


def stop_card(colour: Colour = (30, 200, 240), width: int = 206) -> Printed:
    return Printed(cut(blank(width, colour)), "stop", plain=True)
