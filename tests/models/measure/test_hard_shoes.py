"""Rendered shoes, on odd rigs and with decks left out of training, that each set the sabot's reader one trap."""

from itertools import count, islice

import numpy as np
import pytest

from models.measure.passages import SHOE, deal, pulls, shoe
from models.render.art import load_art
from models.render.styles import Designer
from tests.vision.scenes import reader
from vision.sabot.read import Reading, values
from vision.sabot.watcher import SabotWatcher

pytestmark = pytest.mark.slow
TRAPS = {
    "a first card whose rows of pips are as straight as edges": (4242, 1, 2),
    "a card that comes in while the lamps flicker": (4242, 32, 12),
    "a first court under a white ceiling": (4242, 178, 3),
    "a lamp in the gap between two cards": (4242, 201, 12),
    "two cards with no seam between them": (4242, 206, 13),
    "a nine whose edges are lost in glare": (4242, 269, 14),
    "a two that automatic exposure turns grey": (4242, 282, 20),
    "a fingertip before the first card": (4242, 300, 2),
    "two cards together as the very first": (4242, 345, 3),
    "a card that wavers so that its end passes twice": (9100, 18, 15),
    "two cards that go out, back in and out again": (9100, 86, 8),
    "an early court that reads as well in two halves": (31337, 18, 5),
    "bands of flicker that cross the window askew": (2718, 150, 14),
    "askew bands that slide like a card": (2718, 237, 19),
    "a four whose far end is an ace": (2718, 129, 4),
    "a six whose far side is out of the picture": (2718, 278, 4),
    "a six that follows lamps sliding backwards": (6001, 28, 7),
    "a German jack before the mirror is known": (6001, 106, 4),
    "an ace of which only the index stands out from the ceiling": (6001, 108, 2),
    "a whole card whose drawing finger is two cards long": (6001, 226, 13),
    "an empty window, with a finger, that passes for a card laid on it": (24300, 164, 3),
    "a whole card close behind one that has been counted": (24400, 67, 9),
    "the second of two whole cards, which then passes by itself": (24500, 178, 14),
}
"""A seed, the number of one of its shoes, and how many of its cards are dealt."""
LAST_SHOES = {4242: 345, 9100: 135, 31337: 18, 2718: 382, 6001: 226, 7301: 35, 24300: 164, 24400: 67, 24500: 178}


@pytest.fixture(scope="module")
def shoes(work):
    """Each deck follows from those designed before it."""
    art, shoes = load_art(work / "art", held_out=True), {}
    for seed, last in LAST_SHOES.items():
        designer = Designer(art, np.random.default_rng(seed))
        for number in range(last + 1):
            rng = np.random.default_rng((seed, number * SHOE))
            shoes[seed, number] = (*shoe(designer, rng), rng)
    return shoes


@pytest.mark.parametrize("trap", TRAPS)
def test_no_card_is_lost_added_or_misread(shoes, trap):
    seed, number, cards = TRAPS[trap]
    style, rig, rng = shoes[seed, number]
    marks = deal(reader(), style, rig, cards, rng)
    assert (marks["cards"], marks["missed"], marks["phantom"], marks["wrong"]) == (cards, 0, 0, 0)


@pytest.mark.parametrize(("seed", "number", "cards"), [(2718, 99, 5), (2718, 360, 2), (2718, 382, 2), (9100, 36, 2)])
def test_a_card_that_cannot_be_counted_raises_a_doubt(shoes, seed, number, cards):
    style, rig, rng = shoes[seed, number]
    marks = deal(reader(), style, rig, cards, rng)
    assert marks["missed"] <= marks["questions"] and marks["wrong"] == marks["phantom"] == 0


def test_the_ceiling_between_two_cards_is_no_stop_card_and_half_a_four_no_two(shoes):
    style, rig, rng = shoes[7301, 35]
    watcher, clock = SabotWatcher(reader()), count(0, 1 / rig.rate)
    frames = (frame for _, pull in islice(pulls(style, rig, SHOE, rng), 12) for frame in pull)
    told = [each for frame in frames for each in watcher.feed(frame, next(clock))]
    assert {each.kind for each in told} == {"card"}
    assert [each.card for each in told[-4:-2]] == ["2D", "4H"]


def test_a_length_that_was_learnt_wrongly_is_put_right(shoes):
    style, rig, rng = shoes[9100, 135]
    marks = deal(reader(), style, rig, SHOE, rng)
    assert (marks["right"] >= SHOE - 2, marks["wrong"]) == (True, 0)


def test_two_threes_with_no_index_and_no_visible_edge_are_not_a_six(shoes):
    style, rig, rng = shoes[9100, 44]
    watcher, clock = SabotWatcher(reader()), count(0, 1 / rig.rate)
    dealt, stated = set(), set()
    for codes, frames in islice(pulls(style, rig, SHOE, rng), 15):
        dealt |= values(Reading("card", code) for code in codes)
        stated |= values(each for frame in frames for each in watcher.feed(frame, next(clock)))
    assert 3 in dealt and stated and stated <= dealt
