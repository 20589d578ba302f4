"""Films packs in styles left out of training, and teaches the shipped reader each as `croupier learn` does."""

from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from models.render.art import Art
from models.render.card import print_card
from models.render.passage import RATE, Rig, SabotFilm
from models.render.styles import Designer
from vision.learn import ORDER, Outcome, frames_of_each_card, learn
from vision.reader import Reader

_POOR = Rig(size=(320, 240), card_height=140, defocus=0.9)
"""A small and soft picture, since a good one leaves nothing to learn."""


def packs(art: Art, styles: int, seed: int) -> Iterator[Outcome]:
    rng = np.random.default_rng(seed)
    designer, reader = Designer(art, rng), Reader()
    for _ in range(styles):
        style, film = designer.style(), SabotFilm(_POOR, rng)
        frames = chain.from_iterable(
            chain(film.idle(0.1), film.pull(print_card(style, code, rng), pace=1.5), film.idle(0.15)) for code in ORDER
        )
        cards = frames_of_each_card("film", zip(frames, count(0, 1 / RATE), strict=False), reader)
        yield learn("film", cards, lambda done: None)
