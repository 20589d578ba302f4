"""Rendered photos and films for the real weights to read."""

from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np

from models.render.card import HEIGHT, Printed, print_card
from models.render.lip import WHOLE, LipFilm
from models.render.own import own_card, own_style
from models.render.scene import Scene, motion
from models.render.video import recorder
from vision.read.reader import Reader

reader = cache(Reader)


def printed(card, **style):
    if isinstance(card, Printed):
        return card
    return print_card(replace(own_style(), **style), card, np.random.default_rng(0)) if style else own_card(card)


def photo(*laid, size=(900, 500), height=190, **style):
    """Each of `laid` is a card or its code, x, y, and perhaps an angle."""
    scene = Scene(np.full((size[1], size[0], 3), (60, 115, 35), np.uint8), (1.5, 2, 0.4))
    for card, x, y, *angle in laid:
        thing = printed(card, **style)
        scene.lay(thing, motion(x, y, sum(angle), height / HEIGHT) @ motion(*-thing.corners[2] / 2))
    return scene.pixels


def faces(picture, by=None):
    return [card.card for card in (by or reader()).read(picture) if card.side == "face"]


def dealt(cards, manner="steady", rig=WHOLE, **style):
    """With the whole card in view."""
    return through_the_lip(*cards, rig=rig, manner=manner, **style)


def through_the_lip(*cards, rig, manner="fast", **style):
    film = LipFilm(rig, np.random.default_rng(1))
    pulls = (chain(film.pull(printed(card, **style), manner), film.idle(0.2)) for card in cards)
    return chain(film.idle(0.2), *pulls)


def timed(frames):
    return ((frame, number / WHOLE.rate) for number, frame in enumerate(frames))


def save(frames, path):
    first = next(frames := iter(frames))
    with recorder(path, first.shape[1::-1]) as record:
        for frame in chain([first], frames):
            record(frame)
    return path
