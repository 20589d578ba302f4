"""Backs of our own drawing: plain, patterned and pictorial, with or without a border."""

import cv2
import numpy as np

from models.render.card import HEIGHT, Printed, blank, cut
from models.render.ink import Rng, any_colour, cloud, fit, pick, write
from models.render.props import detail
from vision.crops import Image

_TRADITIONAL = ((190, 175, 235), (225, 190, 150), (40, 35, 165), (130, 60, 25), (150, 200, 150), (150, 200, 225))
"""Pink, sky blue, red, navy, green and buff."""


def _bordered(picture: Image, rng: Rng, chance: float) -> Image:
    if rng.random() >= chance:
        return picture
    border = int(rng.integers(6, 18))
    paper = blank(picture.shape[1], any_colour(rng, 235, 252))
    paper[border:-border, border:-border] = picture[border:-border, border:-border]
    return paper


def plain(rng: Rng, width: int) -> Printed:
    """One colour, as this game's backs traditionally are. With no border it could as well be a cut card."""
    colour = (
        pick(rng, _TRADITIONAL) + rng.normal(0, 15, 3) if rng.random() < 0.6 else np.array(any_colour(rng, 15, 235))
    )
    sheen = 1 + cloud(rng, 2, 3, width, HEIGHT)[..., None] * rng.uniform(0, 0.04)
    paper = np.clip(sheen * colour, 0, 255).astype(np.uint8)
    printed = _bordered(paper, rng, 0.25)
    if printed is paper and rng.random() < 0.15:
        write(
            paper, rng, width / 2, HEIGHT / 2, rng.uniform(10, 24), any_colour(rng), pick(rng, ("CUT", "CUT CARD", ""))
        )
    return Printed(cut(printed, rng.uniform(0.6, 1.3), pick(rng, (2, 12, 12))), "back", plain=printed is paper)


def patterned(rng: Rng, width: int) -> Printed:
    """One small motif repeated, and perhaps a casino's name at each end."""
    side = int(rng.integers(8, 36))
    motif = cloud(rng, 3, 3, side, side)
    motif = np.tile(motif + motif[::-1] + motif[:, ::-1] + motif[::-1, ::-1], (HEIGHT // side + 1, width // side + 1))
    ink, ground = any_colour(rng, 10, 190), pick(rng, ((240, 240, 240), any_colour(rng, 120)))
    paper = np.where(motif[:HEIGHT, :width, None] > np.quantile(motif, rng.uniform(0.25, 0.6)), ink, ground).astype(
        np.uint8
    )
    if rng.random() < 0.4:
        y = pick(rng, (HEIGHT // 4, HEIGHT // 2))
        cv2.ellipse(paper, (width // 2, y), rng.integers(24, 62, 2).tolist(), 0, 0, 360, ground, -1)
        write(paper, rng, width / 2, y, rng.uniform(9, 18), ink)
        paper[HEIGHT // 2 :] = paper[: HEIGHT // 2][::-1, ::-1]
    return Printed(cut(_bordered(paper, rng, 0.35)), "back")


def pictorial(rng: Rng, width: int, photograph: Image) -> Printed:
    picture = fit(detail(photograph, rng), width, HEIGHT)
    if rng.random() < 0.5:
        picture[HEIGHT // 2 :] = picture[: HEIGHT // 2][::-1, ::-1]
    return Printed(cut(_bordered(picture, rng, 0.6)), "back")
