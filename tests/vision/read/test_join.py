"""The joining of points into cards, with no picture and no network."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.render.optics import aslant
from models.render.scene import motion
from vision.crops import FACES, RANKS, SUITS, project
from vision.read.join import join
from vision.read.verdict import verdict
from vision.read.witnesses import FaceSeen, IndexSeen, Outline

LENGTH = 88
STRAIGHT_DOWN = motion(scale=2)


def chances(choices, chosen):
    return np.array([0.999 if choice == chosen else 0.001 / (len(choices) - 1) for choice in choices])


def index(seat, view=STRAIGHT_DOWN, card="7H", width=63, high=20, right=None):
    """Seats 0 and 1 are left and right at one end, and 2 and 3 at the other."""
    x = (width / 2 - 3 - high / 5) * (1 if seat % 2 else -1)
    ends = np.array([[x, 4 - LENGTH / 2], [x, 4 + high - LENGTH / 2]]) * (-1 if seat > 1 else 1)
    right = seat % 2 if right is None else right
    return IndexSeen(project(view, ends), 0.85, 0.9999, chances(RANKS, card[:-1]), chances(SUITS, card[-1]), right)


def face(kind="7", view=STRAIGHT_DOWN, found=0.85):
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (31.5, LENGTH / 2)
    return FaceSeen(Outline(project(view, corners), found, 4), chances(FACES, kind), chances(SUITS, "H"))


def moved(x, y=0, angle=0):
    return STRAIGHT_DOWN @ motion(x, y, angle)


views = st.builds(
    lambda tilt, distance, turn: STRAIGHT_DOWN @ aslant(np.radians(tilt), distance) @ motion(angle=turn),
    st.floats(0, 55),
    st.floats(2.5 * LENGTH, 30 * LENGTH),
    st.floats(0, 2 * np.pi),
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(views, st.sets(st.integers(0, 3), min_size=1), st.floats(46, 64), st.floats(11, 33))
def test_any_corners_of_any_card_from_any_angle_are_one_card(view, seats, width, high):
    (card,) = join([index(seat, view, width=width, high=high) for seat in seats], [])
    assert len(card.indices) == len(seats)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(views, st.floats(12, 55), st.floats(-8, 8))
def test_the_same_corner_of_two_identical_cards_is_two_cards(view, across, down):
    assert len(join([index(0, view), index(0, view @ motion(across, down))], [])) == 2


@settings(max_examples=50, deadline=None, derandomize=True)
@given(views, st.permutations(range(4)), st.floats(20, 100))
def test_two_identical_cards_keep_their_own_corners_in_whatever_order_they_come(view, order, apart):
    other = view @ motion(apart, 3)
    indices = [index(0, view), index(2, view), index(0, other), index(2, other)]
    cards = join([indices[n] for n in order], [face(view=view), face(view=other)])
    assert [len(card.indices) for card in cards] == [2, 2]


def test_far_corners_are_one_card_though_a_side_is_mistaken():
    assert len(join([index(0), index(3, right=0)], [])) == 1


def test_corners_that_read_differently_are_two_cards():
    assert len(join([index(0), index(2, card="9C")], [])) == 2


def test_a_partial_outline_does_not_split_its_card():
    half = face("other", STRAIGHT_DOWN @ motion(0, -18) @ np.diag([1, 0.6, 1]), found=0.5)
    assert len(join([index(0), index(2)], [half])) == 1


def test_identical_cards_end_to_end_are_told_apart_by_their_outlines():
    assert len(join([index(0), index(2, moved(0, 95))], [face(), face(view=moved(0, 95))])) == 2


@pytest.mark.parametrize(("kind", "cards"), [("strange", 1), ("back", 1), ("plain", 1), ("7", 1), ("other", 0)])
def test_a_face_that_nobody_can_name_is_still_a_card(kind, cards):
    assert len(join([], [face(kind)])) == cards


def test_a_card_that_the_finder_doubts_is_kept_only_if_it_is_edged_all_round():
    faint = face(found=0.2)
    assert len(join([], [faint])) == 1
    assert join([], [replace(faint, outline=replace(faint.outline, edges=3))]) == []


def test_lettering_on_the_cloth_is_no_card_beside_a_deck_with_no_index():
    letter = replace(index(0, moved(200), "QH"), real=0.94, found=0.7)
    assert [card.indices for card in join([letter], [face()])] == [[]]
    assert len(join([letter, index(0)], [face()])) == 2


def test_a_courts_frame_between_its_indices_is_not_another_card():
    frame = face("court", STRAIGHT_DOWN @ np.diag([0.55, 0.7, 1]))
    assert len(join([index(0, card="QH"), index(2, card="QH")], [frame])) == 1


def test_a_doubtful_mark_does_not_outvote_a_certain_index():
    mark = replace(index(2, card="QH"), real=0.6)
    assert verdict([index(0), mark], [], 0.99)[0] == "7H"
    assert verdict([index(0), index(2, card="QH")], [], 0.99)[0] == "??"


def test_an_eight_that_may_be_a_german_jack_needs_its_face():
    ranks = np.array([{"8": 0.996, "J": 0.004}.get(rank, 0) for rank in RANKS])
    eights = [replace(index(seat), ranks=ranks) for seat in (0, 2)]
    assert verdict(eights, [], 0.99)[0] == "??"
    assert verdict(eights, [face("8")], 0.99)[0] == "8H"
    assert verdict([index(0, card="8H")], [], 0.99)[0] == "8H"
