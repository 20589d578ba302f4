"""What else a camera sees: cloths and other backdrops, chips, plaques, boxes, fingers and palettes."""

import cv2
import numpy as np

from models.render.card import Printed, blank, cut
from models.render.glyphs import draw_pips
from models.render.ink import Colour, Rng, any_colour, cloud, fit, log_uniform, pick, stamp, write
from vision.crops import SUITS, Image

_SIDE = 320
_SURFACES = ((60, 110, 25), (35, 55, 20), (120, 70, 25), (35, 30, 120), (40, 80, 140), (160, 200, 225), (25, 25, 25))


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


def _linen(rng: Rng) -> Image:
    """A tablecloth as white as a card."""
    folds = cloud(rng, 5, 5, _SIDE, _SIDE) * rng.uniform(0, 5) + cloud(rng, 160, 160, _SIDE, _SIDE) * rng.uniform(0, 4)
    return np.clip(folds[..., None] + rng.uniform(205, 250) + rng.normal(0, 4, 3), 0, 255).astype(np.uint8)


def backdrop(rng: Rng) -> Image:
    """Felt, wood, stone, weave or a cluttered desk."""
    grey = rng.uniform(20, 245)
    if rng.random() < 0.12:
        return _linen(rng)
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


def marking(rng: Rng) -> Printed:
    """What is printed on a gaming cloth: a box for a card to lie in, a word, or suit signs."""
    wide, high = int(rng.uniform(190, 260)), int(rng.uniform(280, 350))
    ink = blank(wide, (0, 0, 0), high)
    white, chance = (255, 255, 255), rng.random()
    if chance < 0.65:
        line = int(rng.integers(2, 12))
        ink[:] = cut(blank(wide, white, high), 1, radius := int(rng.integers(1, 24)))[..., 3:]
        ink[line:-line, line:-line] &= ~cut(blank(wide - 2 * line, white, high - 2 * line), 1, radius)[..., 3:]
    if chance > 0.85 or chance < 0.12:
        stamp(
            ink, fit(draw_pips(rng)[pick(rng, SUITS)], *rng.uniform(50, 170) * np.array([0.9, 1])), wide / 2, 150, white
        )
    elif chance > 0.4:
        ink = cv2.rotate(ink, cv2.ROTATE_90_CLOCKWISE)
        write(ink, rng, high / 2, wide / 2, log_uniform(rng, 25, 110), white)
    colour = pick(rng, ((235, 235, 235), (60, 200, 235), (30, 30, 30), any_colour(rng)))
    return Printed(cv2.merge([blank(ink.shape[1], colour, len(ink)), ink[..., 0].copy()]), "other", is_card=False)


def tile(rng: Rng) -> Printed:
    """A domino or a die: white, with spots that could be counted as pips."""
    halves, side = pick(rng, (1, 2, 2)), int(rng.uniform(80, 130))
    face = blank(side, any_colour(rng, 215, 250), side * halves)
    for half in range(halves):
        for place in rng.permutation(9)[: rng.integers(0, 7)].tolist():
            centre = (place % 3 + 1) * side // 4, (place // 3 + 1 + 4 * half) * side // 4
            cv2.circle(face, centre, side // 11, (25, 25, 25), -1, cv2.LINE_AA)
    cv2.line(face, (8, side), (side - 8, side), (25, 25, 25), 3)
    return Printed(cut(face, 0.6, 9), "other", is_card=False)


def sleeve(rng: Rng) -> Printed:
    """A hand, a white cuff as large as a card, and a jacket's sleeve."""
    wide, cuff = int(rng.uniform(190, 290)), int(rng.uniform(60, 220))
    arm = np.zeros((900, wide, 4), np.uint8)
    tone = rng.uniform(0.35, 1.05)
    skin = (150 * tone, 175 * tone, 230 * tone, 255)
    cv2.ellipse(arm, (wide // 2, 330), (int(wide * 0.47), 190), 0, 0, 360, skin, -1)
    for x in np.linspace(0.14, 0.86, 4) * wide:
        cv2.line(arm, (int(x), 260), (int(x + rng.normal(0, 8)), int(rng.uniform(30, 110))), skin, wide // 5)
    arm[450:, 10:-10] = (*any_colour(rng, 225, 250), 255)
    arm[450 + cuff :] = (*pick(rng, ((25, 22, 22), any_colour(rng), (235, 235, 235))), 255)
    arm[..., :3] = arm[..., :3] * (1 - rng.uniform(0, 0.35) * np.linspace(-1, 1, wide)[:, None] ** 2)
    return Printed(arm, "other", is_card=False)


def furniture(rng: Rng) -> Printed:
    """A sabot, a palette's blade or a discard tray: wood or plastic, and longer than a card."""
    wide, high = int(rng.uniform(200, 400)), int(rng.uniform(620, 900))
    colour = pick(rng, ((30, 50, 95), (25, 25, 25), (110, 160, 205), (30, 30, 130), any_colour(rng)))
    grain = 1 + cloud(rng, 40, 3, wide, high)[..., None] * rng.uniform(0, 0.12)
    body = np.clip(grain * colour, 0, 255).astype(np.uint8)
    if rng.random() < 0.5:
        cv2.rectangle(
            body, (20, 20), (wide - 20, int(rng.uniform(400, high))), any_colour(rng, 0, 120), pick(rng, (-1, 5))
        )
    return Printed(cut(body, 0.6, int(rng.uniform(3, 90))), "other", is_card=False)


def finger(rng: Rng) -> Printed:
    """A finger, an arm or a palette's blade."""
    tone = rng.uniform(0.35, 1.05)
    skin: Colour = (rng.uniform(125, 175) * tone, rng.uniform(160, 190) * tone, 230 * tone)
    wide = int(log_uniform(rng, 40, 130))
    body = blank(wide, skin if rng.random() < 0.75 else any_colour(rng), 420)
    roundness = 1 - rng.uniform(0, 0.4) * np.linspace(-1, 1, wide)[:, None] ** 2
    return Printed(cut((body * roundness).astype(np.uint8), radius=wide // 2 - 1), "other", is_card=False)
