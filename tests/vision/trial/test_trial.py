from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.render.lip import CORNER, SLOT, LipFilm
from models.render.own import own_card
from models.render.room import Room
from models.render.table import Lying, TableFilm
from tests.vision.scenes import reader
from vision.overhead.events import Scene, Track
from vision.overhead.watcher import OverheadWatcher
from vision.trial.causes import causes
from vision.trial.dealt import DealtPack
from vision.trial.gauge import Gauge
from vision.trial.marks import PACK, mark
from vision.trial.pile import Pile

SMALL = replace(SLOT, size=(384, 240))


def changed(**reads):
    """The pack, with what was read in place of some cards: `_4H="4H 4H"` for one counted twice."""
    return " ".join(reads.get(f"_{card}", card) for card in PACK).split()


@pytest.mark.parametrize(
    ("cards", "counted_right_unread_wrong_missed"),
    [
        (PACK, (52, 52, 0, 0, 0)),
        ([], (0, 0, 0, 0, 52)),
        (changed(_7S="7?", _KH="0?", _10D="0?"), (52, 52, 0, 0, 0)),
        (changed(_2S=""), (51, 51, 0, 0, 1)),
        (changed(_4H="4H 4H", _9C="??"), (53, 51, 1, 1, 0)),
        (changed(_7H="7D", _9D="0?"), (52, 50, 0, 2, 0)),
        (changed(_2S="3S", _3S="2S"), (52, 50, 0, 2, 0)),
        (["??"] * 52, (52, 0, 52, 0, 0)),
    ],
)
def test_a_slip_costs_only_its_own_card(cards, counted_right_unread_wrong_missed):
    marks = mark(cards)
    assert (marks.counted, marks.right, marks.unread, marks.wrong, marks.missed) == counted_right_unread_wrong_missed


@settings(max_examples=20)
@given(st.sets(st.sampled_from(PACK), max_size=20))
def test_missed_cards_are_named_and_make_no_other_wrong(missed):
    marks = mark([card for card in PACK if card not in missed])
    assert (marks.wrong, {due for due, _ in marks.slips}) == (0, missed)


@pytest.mark.parametrize(
    ("rig", "expected"),
    [
        (SMALL, []),
        (replace(CORNER, size=(240, 320), heading=np.pi / 2, ceiling=220), []),
        (replace(SMALL, shutter=1 / 60), ["smear"]),
        (replace(SMALL, defocus=5), ["focus"]),
        (replace(SMALL, flicker=0.3, light=0.7), ["bands"]),
        (replace(SMALL, flicker=0.3, light=0.7, rate=49), ["bands"]),
        (replace(SMALL, light=1.4), []),
        (replace(SMALL, light=6), ["glare"]),
        (replace(SMALL, light=0.15, ceiling=20), ["dark"]),
        (replace(SMALL, light=0.15, ceiling=200), ["dark"]),
        (replace(SMALL, size=(96, 60)), ["small"]),
        (replace(SMALL, rate=20), ["slow"]),
    ],
)
def test_each_fault_under_the_lip_is_told_from_the_others(rig, expected):
    film, gauge = LipFilm(rig, np.random.default_rng(7)), Gauge("sabot")
    pulls = (chain(film.pull(own_card(card), pace=1.5), film.idle(0.2)) for card in ("3D", "8C", "KH", "6S"))
    for number, frame in enumerate(chain(*pulls)):
        gauge.look(frame, number / rig.rate)
    assert causes("sabot", measured := gauge.measures([])) == expected, measured


def test_dropped_frames_are_counted_from_the_gaps():
    gauge = Gauge("sabot")
    for number in range(200):
        if number % 20 != 18:
            gauge.look(np.full((40, 60, 3), 200, np.uint8), number / 60)
    assert (gauge.measures([]).lost, causes("sabot", gauge.measures([]))) == (0.05, ["dropped"])


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda frames: [frames[n - n % 3 // 2] for n in range(len(frames))], ["dropped"]),
        (lambda frames: frames[::5], ["hasty"]),
        (lambda frames: [cv2.convertScaleAbs(frame, alpha=0.25, beta=190) for frame in frames], ["glare"]),
        (lambda frames: [cv2.circle(frame, (110, 120), 50, (255, 255, 255), -1) for frame in frames], ["glare"]),
    ],
)
def test_faults_of_the_recording_are_named(spoil, expected):
    film, gauge = LipFilm(SMALL, np.random.default_rng(7)), Gauge("sabot")
    pulls = (chain(film.pull(own_card(card), pace=1.5), film.idle(1.2)) for card in ("3D", "8C", "KH"))
    for number, frame in enumerate(spoil(list(chain(*pulls)))):
        gauge.look(frame, number / 60)
    assert causes("sabot", gauge.measures([])) == expected


def laid(cards, step=1.0, room=None):
    film = TableFilm(np.random.default_rng(5), (800, 450), room, rate=12)
    yield from film.wait(0.6)
    for number, card in enumerate(cards):
        yield from film.carry([Lying(own_card(card), film.outside(0), 0, True)], np.array([1 - step * number, 0]))
        yield from film.wait(0.6)


@pytest.mark.parametrize(
    ("room", "spoil", "expected"),
    [
        (Room(), lambda frame: frame, []),
        (Room(card_pixels=22), lambda frame: frame, ["small"]),
        (Room(light=0.2), lambda frame: frame, ["dark"]),
        (Room(), lambda frame: cv2.blur(cv2.blur(frame, (15, 15)), (15, 15)), ["focus"]),
        (Room(), lambda frame: cv2.blur(frame, (13, 1)), ["smear"]),
        (Room(), lambda frame: cv2.circle(frame, (300, 225), 100, (255, 255, 255), -1), ["glare"]),
    ],
)
def test_each_fault_from_above_is_named_though_no_card_was_found(room, spoil, expected):
    gauge = Gauge("overhead")
    for number, frame in enumerate(map(spoil, laid(["7S", "8C"], room=room))):
        gauge.look(frame, number / 12)
    assert causes("overhead", measured := gauge.measures([])) == expected, measured


@pytest.mark.slow
@pytest.mark.parametrize("step", [1, 0.3, 0.02], ids=["in a row", "in a fan", "on a pile"])
def test_cards_laid_under_the_overhead_camera_are_counted_once_and_in_order(step):
    watcher, dealt, gauge, cards = OverheadWatcher(reader()), DealtPack(), Gauge("overhead"), ["9S", "10S", "JS", "QS"]
    pile = Pile(reader(), dealt)
    for number, frame in enumerate(laid(cards, step)):
        gauge.look(frame, number / 12)
        pile.look(frame, number / 12)
        for scene in watcher.feed(frame, number / 12):
            dealt.saw(scene)
    assert ([each.card for each in dealt.cards], causes("overhead", gauge.measures(dealt.cards))) == (cards, [])


@pytest.mark.parametrize(("laid_at", "expected"), [(1, ["2S", "3S"]), (6, ["3S", "2S"])])
def test_only_cards_that_lay_together_unread_are_taken_in_the_packs_order(laid_at, expected):
    three, two, dealt = Track(1, 0j, 1j, "3S", 2, 2), Track(2, 2 + 0j, 1j, "2S", laid_at, laid_at), DealtPack()
    dealt.saw(Scene(0, ()))
    dealt.saw(Scene(5, (three,)))
    dealt.saw(Scene(7, (three, two)))
    assert [each.card for each in dealt.cards] == expected


def test_cards_that_lay_there_before_the_deal_count_only_once_they_are_taken_up_and_dealt():
    ace, king, dealt = Track(1, 0j, 1j, "AS", 2, 2), Track(2, 2 + 0j, 1j, "KH", 3, 3), DealtPack()
    dealt.saw(Scene(60, (ace, king)))
    dealt.saw(Scene(61, (ace, replace(king, spot=3 + 0j, rested_at=61))))
    dealt.saw(Scene(62, (replace(ace, presence="gone"), replace(king, presence="gone"))))
    assert dealt.cards == []
    dealt.saw(Scene(63, (replace(ace, rested_at=63), replace(king, presence="gone"))))
    assert [each.card for each in dealt.cards] == ["AS"]
