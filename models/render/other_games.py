"""Cards of other games, which are cards but must never be given a value."""

import cv2
import numpy as np

from models.render.card import HEIGHT, LAYOUTS, Printed, Style, blank, cut
from models.render.ink import Colour, Rng, any_colour, fit, pick, stamp, write
from models.render.props import detail
from vision.crops import GLYPHS, Image

_BRIGHT = ((35, 35, 215), (205, 110, 15), (60, 165, 25), (20, 205, 235))
_WHITE = (245, 245, 245)


def emblem(rng: Rng) -> Image:
    """A random shape that is no suit."""
    mask = np.zeros((64, 64), np.uint8)
    for _ in range(rng.integers(2, 5)):
        points = rng.integers(4, 60, (int(rng.integers(2, 5)), 2))
        cv2.polylines(mask, [points], True, (255,), int(rng.integers(3, 10)), cv2.LINE_AA)
    if rng.random() < 0.3:
        cv2.circle(mask, (32, 32), 27, (255,), 7, cv2.LINE_AA)
    return mask


def _numbered(paper: Image, rng: Rng, style: Style, colour: Colour) -> None:
    """A great number or sign in the middle, and the same with no suit in two corners."""
    centre, border = (style.width // 2, HEIGHT // 2), int(rng.integers(0, 16))
    coloured = rng.random() < 0.75
    if coloured:
        cv2.rectangle(paper, (border, border), (style.width - border, HEIGHT - border), colour, -1)
        axes = int(rng.uniform(60, 98)), int(rng.uniform(80, 125))
        cv2.ellipse(paper, centre, axes, rng.uniform(0, 35), 0, 360, _WHITE, pick(rng, (-1, -1, -1, 7)))
    sign, high = style.glyphs[pick(rng, GLYPHS)] if rng.random() < 0.65 else emblem(rng), rng.uniform(75, 140)
    stamp(paper, fit(sign, high * 0.75, high), centre[0] + 4, centre[1] + 4, style.black)
    stamp(paper, fit(sign, high * 0.75, high), *centre, colour)
    small = rng.uniform(22, 42)
    for _ in range(2):
        stamp(paper, fit(sign, small * 0.75, small), border + 22, border + 26, _WHITE if coloured else colour)
        paper[:] = cv2.flip(paper, -1)


def card(rng: Rng, style: Style, photograph: Image) -> Printed:
    colour = pick(rng, (*_BRIGHT, any_colour(rng, 0, 220), any_colour(rng, 0, 220)))
    paper, chance = blank(style.width, style.paper if rng.random() < 0.75 else any_colour(rng, 130)), rng.random()
    if chance < 0.55:
        _numbered(paper, rng, style, colour)
    elif chance < 0.72:
        # A trading card: a picture above its rules.
        paper[34:150, 14:-14] = fit(detail(photograph, rng), style.width - 28, 116)
        for y in (18, *range(170, 270, 18)):
            write(paper, rng, style.width / 2, y, 10, style.black)
    else:
        sign = fit(emblem(rng), *rng.uniform(40, 90, 2))
        places = (
            pick(rng, list(LAYOUTS.values())) if rng.random() < 0.4 else rng.uniform(-1, 1, (rng.integers(1, 9), 2))
        )
        for across, down in places:
            stamp(paper, sign, style.width / 2 + across * 52, HEIGHT / 2 + down * 95, colour)
    return Printed(cut(paper, style.edge), "strange")
