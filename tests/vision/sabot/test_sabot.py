from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from models.render.card import Printed, blank, cut
from models.render.lip import WHOLE
from models.render.own import lattice_back, own_card, stop_card
from tests.vision.scenes import dealt, photo, reader, timed
from vision.sabot.watcher import SabotWatcher
from vision.sources.frames import watched


def sightings(*films):
    return [seen for _, some in watched(timed(chain(*films)), SabotWatcher(reader())) for seen in some]


def cards(*films):
    return [seen.card for seen in sightings(*films)]


@pytest.mark.parametrize("manner", ["steady", "fast", "pause", "waver"])
def test_one_sighting_a_passage_and_identical_cards_are_two(manner):
    assert cards(dealt(["6H", "6H", "9S"], manner)) == ["6H", "6H", "9S"]


@pytest.mark.parametrize("heading", [0.7, np.pi / 2, np.pi, -np.pi / 2])
def test_any_direction_of_travel(heading):
    assert cards(dealt(["2C", "JD"], rig=replace(WHOLE, heading=heading))) == ["2C", "JD"]


@pytest.mark.parametrize("manner", ["steady", "fast"])
def test_cards_that_follow_with_the_picture_never_empty(manner):
    pulls = [list(dealt([code], manner))[6:-6] for code in ("3H", "6S", "6S", "KD")]
    lap = len(pulls[0]) // 3
    frames = [*dealt(["2C"]), *pulls[0]]
    for pull in pulls[1:]:
        frames[-lap:] = map(np.maximum, frames[-lap:], pull[:lap])
        frames += pull[lap:]
    assert cards(frames, dealt([])) == ["2C", "3H", "6S", "6S", "KD"]


def test_a_misjudged_size_does_not_spoil_the_cards_after_it():
    small, large = replace(WHOLE, window=(235, 176), field=235), replace(WHOLE, window=(140, 105), field=140)
    assert cards(dealt(["2C"], rig=small), dealt(["7D", "JD", "6D"], rig=large)) == ["2C", "7D", "JD", "6D"]


def test_through_a_mirror():
    codes = ["2C", "5D", "JS", "AH", "QD", "6S", "10C"]
    assert cards(cv2.flip(frame, 1) for frame in dealt(codes)) == codes


def test_cards_with_no_index():
    assert cards(dealt(["7D", "QC", "AS"], corners=0)) == ["7D", "0?", "AS"]


def test_a_card_too_blurred_to_read_is_counted_as_unread():
    card = own_card("8S")
    smudged = card.pixels.copy()
    smudged[..., :3] = cv2.blur(card.pixels[..., :3], (150, 200))
    assert cards(dealt(["3H", replace(card, pixels=smudged), "4C"])) == ["3H", "??", "4C"]


def test_a_face_up_card_and_the_stop_card_are_noticed():
    seen = sightings(dealt(["3H", lattice_back(), stop_card()], "steady"))
    assert [each.kind for each in seen] == ["card", "face up", "plain"]


def test_a_card_that_never_left_is_counted_when_it_does():
    assert cards(dealt(["3H"]), dealt(["KS"], "pushed back"), dealt(["KS"])) == ["3H", "KS"]


def test_a_card_pushed_back_after_it_left_is_reported_and_not_counted_twice():
    out = list(dealt(["KS"]))
    seen = sightings(dealt(["3H"]), out, out[::-1], out, dealt(["2D"]))
    assert [(each.kind, each.card) for each in seen] == [
        ("card", "3H"),
        ("card", "KS"),
        ("returned", "KS"),
        ("card", "2D"),
    ]


def test_a_hand_passing_is_no_card():
    hand = Printed(cut(blank(150, (110, 145, 200), 330), radius=70), "other", is_card=False)
    assert cards(dealt(["3H", hand, "4C"], "steady")) == ["3H", "4C"]


@pytest.mark.parametrize("level", [77, 2], ids=["under another lamp", "with its lens covered"])
def test_a_sabot_that_has_been_elsewhere(level):
    elsewhere = [np.full((240, 320, 3), level, np.uint8)] * 10
    assert cards(elsewhere, dealt(["8H", "8H", "8H"], "steady")) == ["8H"] * 3


def test_the_lights_going_up_is_no_card():
    before, after = list(dealt(["3H"])), [cv2.convertScaleAbs(frame, alpha=1.0, beta=25) for frame in dealt(["4C"])]
    assert cards(before, after[:1] * 60, after) == ["3H", "4C"]


def test_cards_laid_on_a_large_window_and_lifted_are_counted():
    empty = [photo(size=(480, 360))] * 8
    laid = ([photo((card, 240, 180, 0.2), size=(480, 360))] * 12 + empty for card in ("5H", "5H", "QS"))
    assert cards(empty, *laid) == ["5H", "5H", "QS"]
