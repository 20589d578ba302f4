"""The unusual decks that real tables use. Each family turns an ordinary style into one of its own."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from models.render.art import Art
from models.render.card import HEIGHT, Giants, Style
from models.render.ink import Colour, Rng, any_colour, fit, pick, stamp, write
from vision.crops import SUITS, Image


def _full_length(art: Art, pip: Image, ink: Colour, rng: Rng) -> Image:
    """A court from head to foot, coloured by hand, with one pip by its head."""
    figure = pick(rng, art.figures).copy()
    if rng.random() < 0.55:
        # There are few such figures, so a double-headed court lends its robe.
        robe = pick(rng, pick(rng, list(pick(rng, art.decks).courts.values())))
        top, bottom = int(rng.uniform(0, 70)), int(rng.uniform(150, 270))
        figure[top:bottom] = fit(robe[top * 2 // 3 : 190], 200, bottom - top)
    colour, fading = rng.uniform(0.35, 1), rng.uniform(0, 0.4)
    mixing = np.eye(3)[rng.permutation(3) if rng.random() < 0.5 else slice(None)] * colour + (1 - colour) / 3
    figure = cv2.transform(figure, np.column_stack([mixing * (1 - fading), np.full(3, 255 * fading)]))
    x, y = rng.uniform(26, 42), rng.uniform(32, 48)
    cv2.ellipse(figure, (int(x), int(y)), (32, 42), 0, 0, 360, (255, 255, 255), -1)
    stamp(figure, fit(pip, *rng.uniform(0.85, 1.2) * np.array([48, 58])), x, y, ink)
    if rng.random() < 0.6:
        write(figure, rng, 100, 288, rng.uniform(7, 12), (70, 70, 70))
    if rng.random() < 0.6:
        cv2.rectangle(figure, (2, 2), (197, 297), (70, 70, 70), int(rng.integers(1, 3)))
    return cv2.flip(figure, 1) if rng.random() < 0.4 else figure


def traditional(style: Style, art: Art, rng: Rng) -> Style:
    """No index, so the pips reach the corners; often on tinted stock, with square corners and full-length courts."""
    between, width = rng.uniform, int(rng.uniform(172, 205))
    pip_height, aspect, shade = between(40, 66), between(0.72, 1.0), between(185, 250)
    tint = between(0, 55) if rng.random() < 0.75 else 0
    red = (between(25, 95), between(30, 115), between(165, 230))
    black = (dark := between(15, 80), dark, dark + between(0, 10))
    courts = style.courts
    if rng.random() < 0.65:
        courts = {s: [_full_length(art, style.pips[s], red if s in "HD" else black, rng)] * 3 for s in SUITS}
    return replace(
        style,
        courts=courts,
        corners=0,
        width=width,
        pip_height=pip_height,
        pip_aspect=aspect,
        spread=((width - pip_height * aspect) / 2 - between(4, 28), (HEIGHT - pip_height) / 2 - between(5, 28)),
        court_scale=(between(0.86, 1), between(0.9, 1)),
        frame=None,
        border=0,
        court_pip=False,
        tint=None,
        ornate_ace=style.ornate_ace if rng.random() < 0.3 else 0,
        paper=(shade - tint, shade - tint * between(0.1, 0.45), shade),
        red=red,
        black=black,
        radius=pick(rng, (1, 1, 3, 10)),
        pips_turn=rng.random() < 0.45,
        stencil=between(0, 3),
        inner_reach=between(0.85, 1.33) if rng.random() < 0.8 else 1,
        stamped=0.3,
        wear=between(0, 0.05),
    )


def studio(style: Style, art: Art, rng: Rng) -> Style:
    """Made to be read on a screen and by a scanner."""
    between, width = rng.uniform, int(rng.uniform(190, 215))
    high, suit = between(62, 102), between(64, 98)
    rank = (min(high * between(0.6, 0.85), 0.38 * width), high)
    sign = (min(suit * between(0.8, 0.98), 0.43 * width), suit)
    inset = (max(rank[0], sign[0]) / 2 + between(6, 19), max(high, suit) / 2 + between(6, 22))
    bars = (between(40, 110), min(between(30, 75), HEIGHT - 2 * inset[1] - max(high, suit) - 4))
    giants = Giants(rank, sign, inset, bars, rng.random() < 0.2, rng.random() < 0.12, rng.random() < 0.15)
    glyphs = pick(rng, art.fonts) if rng.random() < 0.75 else style.glyphs
    return replace(style, glyphs=glyphs, language="english", width=width, studio=giants)


def black(style: Style, art: Art, rng: Rng) -> Style:
    """Gold, silver or coloured foil on black."""

    def foil(*colours: Colour) -> Colour:
        blue, green, red = np.clip((pick(rng, colours) + rng.normal(0, 12, 3)) * rng.uniform(0.65, 1.05), 0, 255)
        return blue, green, red

    gold, silver, shade = (85, 170, 230), (225, 222, 220), rng.uniform(8, 55)
    red, dark = foil(gold, gold, (50, 45, 225), any_colour(rng, 90)), foil(gold, silver, silver, (230, 160, 70))
    return replace(
        style,
        paper=(shade + rng.uniform(0, 6), shade + rng.uniform(0, 3), shade + rng.uniform(0, 6)),
        red=red,
        black=dark,
        tint=None,
        frame=pick(rng, (None, red, dark)),
        court_scale=(rng.uniform(0.62, 0.95), rng.uniform(0.75, 0.95)) if style.pip_height > 40 else style.court_scale,
        edge=rng.uniform(0.8, 3),
        wear=rng.uniform(0, 0.2),
    )


def long(style: Style, art: Art, rng: Rng) -> Style:
    """As narrow as the suit cards of a French tarot."""
    width = int(rng.uniform(145, 180))
    shrink = (width / style.width) ** 0.8
    return replace(
        style,
        width=width,
        corners=pick(rng, (2, 4, 4)),
        rank_height=style.rank_height * shrink,
        rank_width=style.rank_width * shrink,
        suit_height=style.suit_height * shrink,
        pip_height=style.pip_height * shrink * 0.9,
        spread=(style.spread[0] * width / style.width * rng.uniform(1, 1.2), style.spread[1] * rng.uniform(1, 1.18)),
        ornate_ace=style.ornate_ace * shrink,
    )


FAMILIES: dict[str, Callable[[Style, Art, Rng], Style]] = {
    family.__name__: family for family in (traditional, studio, black, long)
}
