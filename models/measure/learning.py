"""Films packs in styles left out of training, and teaches the shipped reader each as `croupier learn` does."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

import cv2
import numpy as np

from models.render.art import Art
from models.render.card import Style, print_card
from models.render.ink import trim
from models.render.passage import RATE, SMALL, SabotFilm
from models.render.styles import Designer
from vision.learn.pack import ORDER, Outcome, frames_of_each_card, learn
from vision.read.reader import Reader

DUTCH = {"J": "B", "Q": "V", "K": "H"}
"""The shipped reader has never met an H, and knows V as the French jack. Known letters leave nothing to learn."""


def relettered(style: Style, letters: dict[str, str]) -> Style:
    glyphs = dict(style.glyphs)
    for rank, letter in letters.items():
        glyphs[rank] = trim(
            cv2.putText(np.zeros((90, 80), np.uint8), letter, (5, 80), cv2.FONT_HERSHEY_SIMPLEX, 3, (255,), 9)
        )
    return replace(style, glyphs=glyphs, language="english")


def packs(art: Art, styles: int, seed: int) -> Iterator[Outcome]:
    rng = np.random.default_rng(seed)
    designer, reader = Designer(art, rng), Reader()
    for _ in range(styles):
        style, film = relettered(designer.style(), DUTCH), SabotFilm(SMALL, rng)
        frames = chain.from_iterable(
            chain(film.idle(0.1), film.pull(print_card(style, code, rng), pace=1.5), film.idle(0.15)) for code in ORDER
        )
        cards = frames_of_each_card("film", zip(frames, count(0, 1 / RATE), strict=False), reader)
        yield learn("film", cards, lambda done: None)
