"""The sabot's reader on rendered rigs that show only a corner or a strip of each card."""

from dataclasses import replace
from itertools import chain, count

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.render import lip
from models.render.lip import LipFilm
from models.render.own import lattice_back, stop_card
from tests.vision.scenes import faces, printed, reader
from vision.sabot.watcher import SabotWatcher

pytestmark = pytest.mark.slow
SLOT = replace(lip.SLOT, size=(384, 160))
CORNER = replace(lip.CORNER, size=(288, 180))


class Sabot:
    def __init__(self, rig, seed=1, **style):
        self.film, self.watcher = LipFilm(rig, np.random.default_rng(seed)), SabotWatcher(reader())
        self._clock, self._style, self.seen = count(0, 1 / rig.rate), style, []
        self.show(())

    def show(self, frames, rest=0.15):
        """What is told by the time that the frames have passed and the window has rested."""
        frames = zip(chain(frames, self.film.idle(rest)), self._clock, strict=False)
        self.seen = [seen for frame, time in frames if frame is not None for seen in self.watcher.feed(frame, time)]
        return [seen.card if seen.kind == "card" else seen.kind for seen in self.seen]

    def frames(self, card, manner="fast", behind=()):
        others = [(printed(other, **self._style), gap) for other, gap in behind]
        return self.film.pull(printed(card, **self._style), manner, behind=others)

    def deal(self, *cards, **how):
        return [told for card in cards for told in self.show(self.frames(card, **how))]


@pytest.fixture(scope="module", params=[CORNER, SLOT], ids=["corner", "slot"])
def sabot(request):
    """One that has found its window."""
    sabot = Sabot(request.param)
    assert sabot.deal("2C", "KD", "7S") == ["2C", "KD", "7S"]
    return sabot


@pytest.mark.parametrize(
    "rig",
    [
        replace(CORNER, mirror=True, rate=120),
        replace(CORNER, window=(40, 34), field=40, aside=14, long_edge_first=False, rate=30, ceiling=225, light=0.7),
        replace(CORNER, size=(180, 288), heading=np.pi / 2, flicker=0.3, monochrome=False),
        replace(SLOT, heading=np.pi, dirt=20, automatic_exposure=True),
    ],
    ids=["mirror", "short edge first under a white ceiling", "on its side under mains lamps", "upside down and dirty"],
)
def test_it_needs_no_setting(rig):
    sabot, cards = Sabot(rig), ["JS", "AH", "AH", "10C"]
    assert sabot.deal("5D", manner="steady") + sabot.deal(*cards) == ["5D", *cards]


@pytest.mark.parametrize("rig", [CORNER, SLOT], ids=["corner", "slot"])
@pytest.mark.parametrize(("manner", "share"), [("steady", 0.45), ("steady", 0.55), ("pause", 0.5)])
def test_a_camera_that_starts_under_a_card_asks_at_once_and_reads_the_next(rig, manner, share):
    sabot = Sabot(rig)
    sabot.watcher, frames = SabotWatcher(reader()), list(sabot.frames("KH", manner))
    assert sabot.show(frames[int(share * len(frames)) :]) == ["doubt"]
    assert [sabot.deal(card) for card in ("9C", "4D", "4D")] == [["9C"], ["4D"], ["4D"]]


def test_cards_with_no_index_are_read_through_a_slot():
    assert Sabot(SLOT, corners=0).deal("7D", "QC", "AS", "8H") == ["7D", "0?", "AS", "8H"]


def test_pips_are_counted_under_bands_of_flicker_that_run_along_the_cards_way():
    rig = replace(SLOT, size=(240, 384), heading=np.pi / 2, rate=120, flicker=0.3, light=0.7)
    assert Sabot(rig, corners=0).deal("6C", "7C", "8H", "4D", manner="steady") == ["6C", "7C", "8H", "4D"]


@pytest.mark.parametrize("manner", ["steady", "pause", "waver"])
def test_any_pull_is_one_card(sabot, manner):
    assert sabot.deal("6H", "6H", manner=manner) == ["6H", "6H"]


def test_the_picture_is_the_stitched_card(sabot):
    sabot.deal("9D")
    assert faces(cv2.imdecode(np.frombuffer(sabot.seen[0].picture, np.uint8), cv2.IMREAD_COLOR)) == ["9D"]


@pytest.mark.parametrize("second", ["4S", "QH"])
def test_two_cards_nose_to_tail_are_two(sabot, second):
    assert sabot.deal("4S", behind=[(second, 1)]) == ["4S", second]


def test_a_card_with_no_index_under_a_ceiling_of_its_own_shade_is_never_silent():
    sabot = Sabot(replace(SLOT, finger=False, ceiling=60, light=1.1), corners=0)
    sabot.deal("7D", "QC", "5S")
    sabot.film.switch_lights(4.5)
    for card in ("8D", "2H", "10D"):
        assert sabot.show(sabot.frames(card), rest=1.7) in ([card], ["??"], ["doubt"], ["doubt", "??"])


def test_aces_in_dim_light_are_not_taken_for_a_restless_picture():
    sabot = Sabot(replace(SLOT, size=(384, 240), field=122, rate=90, light=0.5, ceiling=100, standing=0), corners=0)
    sabot.deal("7D", "QC", "5S")
    told = [each for _ in range(4) for each in sabot.deal("AD", manner="steady")] + sabot.show((), rest=1.7)
    assert len(told) == 4 and set(told) <= {"AD", "??"}


@pytest.mark.parametrize("overlap", [20, 40])
def test_two_cards_shingled_raise_a_question(sabot, overlap):
    told = sabot.deal("3H", behind=[("9C", -overlap)])
    assert "doubt" in told and set(told) <= {"doubt", "??", "3H", "9C"} and len(told) == 2


def test_a_finger_the_lights_and_another_seat_are_no_cards(sabot):
    assert sabot.show(sabot.film.reach_in()) == []
    assert sabot.deal("8C") == ["8C"]
    sabot.film.switch_lights(2)
    assert sabot.deal("8C") == ["8C"]
    assert sabot.show(sabot.film.carry()) == []
    sabot.film.switch_lights(1)
    assert sabot.deal("3D") == ["3D"]


def test_a_face_up_card_and_the_stop_card_are_noticed(sabot):
    assert sabot.deal(lattice_back(), stop_card(), "5C") == ["face up", "plain", "5C"]


def test_a_card_that_is_half_drawn_is_counted_when_it_leaves(sabot):
    assert sabot.deal("KS", manner="pushed back") == []
    assert sabot.deal("KS") == ["KS"]


def test_a_card_pushed_back_is_noticed_and_counted_once(sabot):
    assert sabot.deal("JH") + sabot.deal("JH", manner="returned") + sabot.deal("JH", "2D") == ["JH", "returned", "2D"]


@pytest.mark.parametrize("one_in", [3, 5])
def test_a_card_whose_frames_are_lost_is_never_silent_or_wrong(sabot, one_in):
    few = (None if number % one_in else frame for number, frame in enumerate(sabot.frames("8S")))
    assert sabot.show(few, rest=2) in (["8S"], ["8?"], ["??"], ["doubt"], ["doubt", "??"])
    assert sabot.deal("4D") == ["4D"]


@pytest.mark.parametrize("shutter", [1 / 250, 1 / 60])
def test_a_smeared_card_is_never_silent_or_wrong(shutter):
    sabot, cards = Sabot(replace(CORNER, shutter=shutter)), ["8S", "3D", "6C", "9H", "5S"]
    sabot.deal("KD", "2C", manner="steady")
    for card in cards:
        assert sabot.deal(card) in ([card], [f"{card[0]}?"], ["??"], ["doubt"])


@settings(max_examples=3, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["AS", "6D", "QC"]), st.sampled_from(["fast", "waver"])), max_size=4))
def test_any_run_of_pulls_is_told_in_order(sabot, pulls):
    assert [told for card, manner in pulls for told in sabot.deal(card, manner=manner)] == [card for card, _ in pulls]
