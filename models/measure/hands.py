"""Photos of a few cards of one deck left out of training: apart, overlapped or fanned, and seen from any angle."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from models.measure.marks import mark_photo
from models.render.art import Art
from models.render.card import HEIGHT, Style, print_card
from models.render.families import FAMILIES
from models.render.ink import Rng, fit, log_uniform, pick
from models.render.optics import aslant, photograph
from models.render.props import backdrop
from models.render.scene import Scene, motion
from models.render.styles import Designer
from vision.crops import Image
from vision.learn.gather import ORDER
from vision.read.detector import Detector

DECKS = ("ordinary", "overlapped", *FAMILIES)
"""`overlapped` is ordinary cards that lie over each other, seen up to 55 degrees aslant."""
_SIZE = (720, 480)
_LEAST_SHOWING = 0.9
"""The share of an index, or of a card that has none, that must be in view for the card to count as shown."""


def _hand(style: Style, rng: Rng, overlapped: bool) -> tuple[list[str], Image] | None:
    """None if some card is too far hidden to be read."""
    length = log_uniform(rng, 130, 230 if overlapped else 185)
    camera = motion(_SIZE[0] / 2, _SIZE[1] / 2, rng.uniform(-0.4, 0.4), length / HEIGHT)
    camera = camera @ aslant(rng.uniform(0, 0.96 if overlapped else 0.6), rng.uniform(2.5, 5) * HEIGHT)
    scene = Scene(fit(backdrop(rng), *_SIZE), (1.5, 2, 0.4))
    codes = [pick(rng, ORDER) for _ in range(3)]
    if overlapped and rng.random() < 0.2:
        codes[1] = codes[0]
    stride, turn = (rng.uniform(55, 170), 0.35) if overlapped else (330, 0.25)
    if overlapped:
        camera = camera @ motion(angle=rng.uniform(0, 7))
    for place, code in enumerate(codes, -1):
        card = print_card(style, code, rng)
        lie = motion(place * stride, rng.normal(0, 25), rng.normal(0, turn))
        scene.lay(card, camera @ lie @ motion(*-card.corners[2] / 2))
    for laid in scene.laid:
        indices = [min(scene.visible(laid, i.rank_box), scene.visible(laid, i.suit_box)) for i in laid.thing.indices]
        if max(indices, default=scene.visible(laid)) < _LEAST_SHOWING:
            return None
    return codes, photograph(scene.pixels, rng, length / 200)


def hands(art: Art, deck: str, count: int, seed: int) -> Iterator[tuple[list[str], Image]]:
    rng = np.random.default_rng(seed)
    designer = Designer(art, rng)
    while count:
        if hand := _hand(designer.unusual(deck) if deck in FAMILIES else designer.style(), rng, deck == "overlapped"):
            count -= 1
            yield hand


def marks(detector: Detector, art: Art, deck: str, count: int, seed: int) -> Counter[str]:
    total: Counter[str] = Counter()
    for codes, picture in hands(art, deck, count, seed):
        total.update(mark_photo(codes, detector.read(picture)))
    return total
