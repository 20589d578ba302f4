"""Rendered shoes, on odd rigs and with decks left out of training, that each set the sabot's reader one trap."""

import numpy as np
import pytest

from models.measure.passages import SHOE, deal, shoe
from models.render.art import load_art
from models.render.styles import Designer
from tests.vision.scenes import reader

pytestmark = pytest.mark.slow
SEED = 4242
TRAPS = {
    "a first card whose rows of pips are as straight as edges": (1, 2),
    "a card that comes in while the lamps flicker": (32, 12),
    "a first court under a white ceiling": (178, 3),
    "a lamp in the gap between two cards": (201, 12),
    "two cards with no seam between them": (206, 13),
    "a nine whose edges are lost in glare": (269, 14),
    "a two that automatic exposure turns grey": (282, 20),
    "a fingertip before the first card": (300, 2),
    "two cards together as the very first": (345, 3),
}
"""The number of the shoe, and how many of its cards are dealt."""


@pytest.fixture(scope="module")
def shoes(work):
    designer = Designer(load_art(work / "art", held_out=True), np.random.default_rng(SEED))
    rngs = [np.random.default_rng((SEED, number * SHOE)) for number in range(max(TRAPS.values())[0] + 1)]
    return [(*shoe(designer, rng), rng) for rng in rngs]


@pytest.mark.parametrize("trap", TRAPS)
def test_no_card_is_lost_added_or_misread(shoes, trap):
    number, cards = TRAPS[trap]
    style, rig, rng = shoes[number]
    marks = deal(reader(), style, rig, cards, rng)
    assert (marks["cards"], marks["missed"], marks["phantom"], marks["wrong"]) == (cards, 0, 0, 0)
