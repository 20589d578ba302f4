"""What else a camera sees: cloths and other backdrops, chips, plaques, boxes, fingers and palettes."""

import cv2
import numpy as np

from models.render.card import Printed, blank, cut
from models.render.glyphs import draw_pips
from models.render.ink import Colour, Rng, any_colour, fit, log_uniform, pick, stamp, write
from vision.crops import SUITS, Floats, Image

_SIDE = 320
_SURFACES = ((60, 110, 25), (35, 55, 20), (120, 70, 25), (35, 30, 120), (40, 80, 140), (160, 200, 225), (25, 25, 25))


def cloud(rng: Rng, across: int, down: int, width: int, height: int) -> Floats:
    """Smooth noise with `across` by `down` bumps."""
    return cv2.resize(rng.standard_normal((down, across), np.float32), (width, height), interpolation=cv2.INTER_CUBIC)


def detail(picture: Image, rng: Rng) -> Image:
    """A square from a photograph or a painting, in other colours."""
    side = int(log_uniform(rng, 150, min(picture.shape[:2])))
    y, x = (rng.integers(0, whole - side + 1) for whole in picture.shape[:2])
    square = cv2.resize(picture[y : y + side, x : x + side], (_SIDE, _SIDE))
    colour = rng.random()
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.5 else slice(None)] * colour + (1 - colour) / 3
    return cv2.transform(square, mixing * rng.uniform(0.7, 1.6))


def leaflet(rng: Rng) -> Image:
    page = blank(_SIDE, any_colour(rng, 190, 255), _SIDE)
    high, ink = log_uniform(rng, 7, 26), any_colour(rng, 0, 110)
    for y in np.arange(10, _SIDE, high * rng.uniform(1.5, 4)):
        for x in rng.uniform(0, 100) + np.arange(0, _SIDE, 9 * high):
            write(page, rng, x, y, high, ink)
    return page


def backdrop(rng: Rng) -> Image:
    """Felt, wood, stone, weave or a cluttered desk."""
    grey = rng.uniform(20, 245)
    base = np.array(pick(rng, (*_SURFACES, (grey,) * 3, (grey,) * 3, (grey,) * 3, any_colour(rng))), np.float32)
    grain = np.ones((_SIDE, _SIDE), np.float32)
    for _ in range(rng.integers(1, 5)):
        across = int(log_uniform(rng, 2, 220))
        down = across if rng.random() < 0.55 else int(log_uniform(rng, 2, 20))
        layer = cloud(rng, across, down, _SIDE, _SIDE)
        grain += (np.sin(layer * rng.uniform(2, 12)) if rng.random() < 0.25 else layer) * log_uniform(rng, 0.01, 0.3)
    if rng.random() < 0.3:
        specks = int(rng.integers(15, 70))
        grain -= np.maximum(cloud(rng, specks, specks, _SIDE, _SIDE) - rng.uniform(1, 2), 0) * rng.uniform(0.2, 0.9)
    picture = np.clip(grain[..., None] * (base + rng.normal(0, 9, 3)), 0, 255).astype(np.uint8)
    for _ in range(pick(rng, (0, 0, 0, 2, 5, 14))):
        colour = pick(rng, (any_colour(rng), (rng.uniform(0, 255),) * 3, (235, 235, 235)))
        x, y, x2, y2 = rng.integers(-40, _SIDE + 40, 4).tolist()
        match rng.integers(5):
            case 0:
                cv2.line(picture, (x, y), (x2, y2), colour, int(log_uniform(rng, 1, 24)), cv2.LINE_AA)
            case 1:
                cv2.circle(picture, (x, y), int(log_uniform(rng, 4, 90)), colour, pick(rng, (-1, 2)), cv2.LINE_AA)
            case 2:
                cv2.fillPoly(picture, [rng.integers(-80, _SIDE + 80, (3, 2))], colour, cv2.LINE_AA)
            case 3:
                cv2.rectangle(picture, (x, y), (x2, y2), colour, pick(rng, (-1, 1, 3)))
            case _:
                for line in range(rng.integers(1, 5)):
                    write(picture, rng, x, y + line * 22, log_uniform(rng, 8, 34), colour)
    return picture


def chip(rng: Rng) -> Printed:
    colour, mark = any_colour(rng), pick(rng, ((240, 240, 240), any_colour(rng)))
    face, centre = blank(128, colour, 128), (64, 64)
    spots = pick(rng, (0, 4, 6, 8))
    for n in range(spots):
        cv2.ellipse(face, centre, (58, 58), n * 360 / spots, 0, 20, mark, 13)
    cv2.circle(face, centre, 38, mark, pick(rng, (-1, 2)), cv2.LINE_AA)
    if rng.random() < 0.7:
        write(face, rng, 64, 64, 26, any_colour(rng, 0, 120), pick(rng, ("1", "5", "10", "25", "50", "100")))
    else:
        stamp(face, fit(draw_pips(rng)[pick(rng, SUITS)], 34, 40), 64, 64, any_colour(rng, 0, 120))
    alpha = np.zeros((128, 128), np.uint8)
    cv2.circle(alpha, centre, 62, (255,), -1, cv2.LINE_AA)
    return Printed(cv2.merge([face, alpha]), "other", is_card=False)


def plaque(rng: Rng) -> Printed:
    """A plaque, a card box or a leaflet: a card's size and shape, with words on it."""
    long, short = int(rng.uniform(240, 380)), int(rng.uniform(160, 250))
    wide, high = (long, short) if rng.random() < 0.7 else (short, long)
    face = blank(wide, pick(rng, (any_colour(rng), any_colour(rng), (240, 240, 240))), high)
    sheen = cloud(rng, 9, 7, wide, high)[..., None] * rng.uniform(0, 16)
    face = np.clip(face + sheen, 0, 255).astype(np.uint8)
    for _ in range(rng.integers(0, 3)):
        inset = int(rng.uniform(8, 55))
        cv2.rectangle(face, (inset, inset), (wide - inset, high - inset), any_colour(rng), pick(rng, (-1, 2, 6)))
    ink = pick(rng, (any_colour(rng), (20, 20, 20), (60, 190, 230)))
    write(face, rng, wide / 2, high / 2, rng.uniform(28, 60), ink, pick(rng, ("500", "1000", "5000", "10 000", "")))
    for _ in range(pick(rng, (0, 1, 2, 6))):
        write(face, rng, wide / 2, rng.uniform(15, high - 15), rng.uniform(9, 24), ink)
    face = face if high > wide else cv2.rotate(face, cv2.ROTATE_90_CLOCKWISE)
    return Printed(cut(face, radius=int(rng.integers(2, 30))), "other", is_card=False)


def finger(rng: Rng) -> Printed:
    """A finger, an arm or a palette's blade."""
    tone = rng.uniform(0.35, 1.05)
    skin: Colour = (rng.uniform(125, 175) * tone, rng.uniform(160, 190) * tone, 230 * tone)
    wide = int(log_uniform(rng, 40, 130))
    body = blank(wide, skin if rng.random() < 0.75 else any_colour(rng), 420)
    roundness = 1 - rng.uniform(0, 0.4) * np.linspace(-1, 1, wide)[:, None] ** 2
    return Printed(cut((body * roundness).astype(np.uint8), radius=wide // 2 - 1), "other", is_card=False)
