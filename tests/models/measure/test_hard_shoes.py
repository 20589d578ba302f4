"""Rendered shoes, on odd rigs and with decks left out of training, that each set the sabot's reader one trap."""

from itertools import count, islice

import numpy as np
import pytest

from models.measure import passages
from models.measure.passages import SHOE, deal, shoe
from models.render.art import load_art
from models.render.styles import Designer
from tests.models.measure.dealing import noted
from tests.vision.scenes import reader
from vision.sabot.read import Reading, values
from vision.sabot.watcher import SabotWatcher

pytestmark = pytest.mark.slow
TRAPS = {
    "a first card whose rows of pips are as straight as edges": (
        (4242, 1, 2),
        lambda it: it.is_whole and it.rig.ceiling > 200 and it.pulls[0].has("10"),
    ),
    "a card that comes in while the lamps flicker": (
        (4242, 32, 12),
        lambda it: it.is_whole and it.rig.flicker > 0.2,
    ),
    "a first court under a white ceiling": (
        (4242, 178, 3),
        lambda it: it.rig.ceiling > 200 and it.pulls[0].has("J"),
    ),
    "a lamp in the gap between two cards": (
        (4242, 201, 12),
        lambda it: it.is_whole and it.rig.ceiling < 70 and 1 < it.pulls[0].gap < 6,
    ),
    "two cards with no seam between them": (
        (4242, 206, 13),
        lambda it: it.is_whole and it.pulls[-2].gap < 1,
    ),
    "a nine whose edges are lost in glare": (
        (4242, 269, 14),
        lambda it: not it.style.corners and it.rig.automatic_exposure and it.pulls[-1].has("9"),
    ),
    "a two that automatic exposure turns grey": (
        (4242, 282, 20),
        lambda it: it.is_corner and it.rig.automatic_exposure and it.pulls[-1].has("2"),
    ),
    "a fingertip before the first card": (
        (4242, 300, 2),
        lambda it: it.pulls[0].has("reach_in"),
    ),
    "two cards together as the very first": (
        (4242, 345, 3),
        lambda it: it.pulls[0].gap < 3,
    ),
    "a card that wavers so that its end passes twice": (
        (9100, 18, 15),
        lambda it: it.is_whole and it.pulls[-2].has("waver"),
    ),
    "two cards that go out, back in and out again": (
        (9100, 86, 8),
        lambda it: it.pulls[-2].gap < 1 and it.pulls[-2].has("waver"),
    ),
    "an early court that reads as well in two halves": (
        (31337, 18, 5),
        lambda it: it.is_corner and it.style.corners == 4 and it.pulls[2].has("K", "waver"),
    ),
    "bands of flicker that cross the window askew": (
        (2718, 150, 14),
        lambda it: it.is_askew and it.rig.flicker > 0.2,
    ),
    "askew bands that slide like a card": (
        (2718, 237, 19),
        lambda it: it.is_askew and it.rig.flicker > 0.25,
    ),
    "a four whose far end is an ace": (
        (2718, 129, 4),
        lambda it: it.is_corner and it.pulls[2].has("4", "pause"),
    ),
    "a six whose far side is out of the picture": (
        (2718, 278, 4),
        lambda it: it.is_corner and it.pulls[2].has("6"),
    ),
    "a six that follows lamps sliding backwards": (
        (6001, 28, 7),
        lambda it: not it.style.corners and it.pulls[-2].has("carry") and it.pulls[-1].has("6"),
    ),
    "a German jack before the mirror is known": (
        (6001, 106, 4),
        lambda it: it.style.language == "german" and it.pulls[2].has("J"),
    ),
    "an ace of which only the index stands out from the ceiling": (
        (6001, 108, 3),
        lambda it: it.is_corner and it.is_pale and it.pulls[1].has("A", "carry"),
    ),
    "a whole card whose drawing finger is two cards long": (
        (6001, 226, 13),
        lambda it: it.is_whole and it.rig.finger and it.rig.long_edge_first and it.rig.ceiling > 180,
    ),
    "an empty window, with a finger, that passes for a card laid on it": (
        (24300, 164, 3),
        lambda it: it.is_corner and it.rig.finger and it.pulls[0].gap < 1,
    ),
    "a whole card close behind one that has been counted": (
        (24400, 67, 9),
        lambda it: it.is_whole and it.pulls[-1].gap < 3 and it.pulls[-1].has("fast"),
    ),
    "the second of two whole cards, which then passes by itself": (
        (24500, 178, 14),
        lambda it: it.is_whole and it.pulls[-1].gap < 1 and it.pulls[-1].has("steady"),
    ),
    "a first ace whose 1 reads as a queen in a mirror": (
        (31700, 279, 2),
        lambda it: it.rig.mirror and it.pulls[0].has("A"),
    ),
}
"""A seed, the number of one of its shoes and how many of its cards are dealt; then what makes that deal the trap."""
UNCOUNTABLE = {
    "one card again and again under a black ceiling": (
        (2718, 99, 5),
        lambda it: it.rig.ceiling < 30 and it.pulls[-1].codes == it.pulls[-2].codes and it.pulls[-2].has("carry"),
    ),
    "a fast first pair under flicker": (
        (2718, 360, 2),
        lambda it: it.rig.flicker > 0.25 and it.pulls[0].gap < 3 and it.pulls[0].has("fast"),
    ),
    "first cards as pale as a flickering ceiling": (
        (2718, 382, 2),
        lambda it: it.is_corner and it.is_pale and it.rig.flicker > 0.25,
    ),
    "a first pair of the same court under a white ceiling": (
        (9100, 36, 2),
        lambda it: it.rig.ceiling > 200 and it.pulls[0].codes == ["JS", "JS"],
    ),
    "the second of two whole cards, which a replay finds again": (
        (31700, 28, 12),
        lambda it: it.is_whole and it.pulls[-1].codes == ["8H", "4D"],
    ),
    "a quick ace through a corner, as pale as the ceiling": (
        (31700, 464, 10),
        lambda it: it.is_corner and it.is_pale and it.pulls[-2].has("A", "fast"),
    ),
}
NO_LONGER_A_TRAP = "the renderer deals this seed differently now; find a shoe that sets the same trap"
LAST_SHOES = {
    4242: 345,
    9100: 135,
    31337: 18,
    2718: 382,
    6001: 226,
    7301: 35,
    24300: 164,
    24400: 67,
    24500: 178,
    31700: 464,
}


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


@pytest.fixture
def dealing(shoes, monkeypatch):
    """Gives a shoe's deck, rig and generator, and the notes that dealing it will fill."""

    def dealing(seed, number):
        style, rig, rng = shoes[seed, number]
        return style, rig, rng, noted(style, rig, monkeypatch)

    return dealing


def marks_of(dealing, where, is_the_trap):
    seed, number, cards = where
    style, rig, rng, notes = dealing(seed, number)
    marks = deal(reader(), style, rig, cards, rng)
    assert is_the_trap(notes), NO_LONGER_A_TRAP
    assert marks["cards"] == cards
    return marks


@pytest.mark.parametrize("trap", TRAPS)
def test_no_card_is_lost_added_or_misread(dealing, trap):
    marks = marks_of(dealing, *TRAPS[trap])
    assert (marks["missed"], marks["phantom"], marks["wrong"]) == (0, 0, 0)


@pytest.mark.parametrize("trap", UNCOUNTABLE)
def test_a_card_that_cannot_be_counted_raises_a_doubt(dealing, trap):
    marks = marks_of(dealing, *UNCOUNTABLE[trap])
    assert marks["missed"] <= marks["questions"] and marks["wrong"] == marks["phantom"] == 0


def test_the_ceiling_between_two_cards_is_no_stop_card_and_half_a_four_no_two(dealing):
    style, rig, rng, it = dealing(7301, 35)
    watcher, clock = SabotWatcher(reader()), count(0, 1 / rig.rate)
    frames = (frame for _, pull in islice(passages.pulls(style, rig, SHOE, rng), 12) for frame in pull)
    told = [each for frame in frames for each in watcher.feed(frame, next(clock))]
    assert it.is_pale and it.pulls[-3].codes == ["2D", "4H"], NO_LONGER_A_TRAP
    assert {each.kind for each in told} == {"card"}
    assert [each.card for each in told[-4:-2]] == ["2D", "4H"]


def test_a_length_that_was_learnt_wrongly_is_put_right(dealing):
    marks = marks_of(dealing, (9100, 135, SHOE), lambda it: it.is_corner and it.is_pale and it.pulls[0].has("waver"))
    assert (marks["right"] >= SHOE - 2, marks["wrong"]) == (True, 0)


def test_two_threes_with_no_index_and_no_visible_edge_are_not_a_six(dealing):
    style, rig, rng, it = dealing(9100, 44)
    watcher, clock = SabotWatcher(reader()), count(0, 1 / rig.rate)
    dealt, stated = set(), set()
    for codes, frames in islice(passages.pulls(style, rig, SHOE, rng), 15):
        dealt |= values(Reading("card", code) for code in codes)
        stated |= values(each for frame in frames for each in watcher.feed(frame, next(clock)))
    assert not style.corners and [pull.has("3") for pull in it.pulls[-2:]] == [True, True], NO_LONGER_A_TRAP
    assert 3 in dealt and stated and stated <= dealt
