"""The sabot's window is found, kept and found again; and frames that are lost or still cost no card."""

import json
from dataclasses import replace
from itertools import chain, islice

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.render.lip import WHOLE
from models.render.own import stop_card
from tests.hardware.plugs import until
from tests.vision.sabot.test_lip import CORNER, SLOT, Sabot
from tests.vision.scenes import faces, photo, reader, save, through_the_lip
from vision.sabot.watcher import SabotWatcher
from vision.sabot.window import Window
from vision.sources.camera import SabotCamera
from vision.sources.window_file import WindowFile

SHOE = ["9C", "4D", "4D", "KH"]


def with_a_file(rig, file, **more):
    sabot = Sabot(rig)
    sabot.watcher = SabotWatcher(reader(), known=file.load(), on_fit=file.save, **more)
    return sabot


@pytest.mark.parametrize("degrees", [20, 135, 250])
def test_a_slot_may_cross_the_picture_at_any_angle(degrees):
    assert Sabot(replace(SLOT, size=(384, 384), heading=np.radians(degrees))).deal(*SHOE) == SHOE


@pytest.mark.parametrize("degrees", [105, 285])
def test_a_first_card_is_not_lost_when_it_goes_midway_between_two_headings_that_are_tried(degrees):
    rig = replace(WHOLE, window=(187, 140), field=188, size=(240, 320), rate=60, ceiling=224, light=0.57)
    assert Sabot(replace(rig, heading=np.radians(degrees), finger=True, mirror=True)).deal("5S") == ["5S"]


@pytest.mark.parametrize("rig", [CORNER, SLOT], ids=["corner", "slot"])
def test_whatever_comes_before_the_first_card_loses_none(rig):
    sabot = Sabot(rig)
    assert sabot.show(chain(sabot.film.reach_in(), sabot.film.carry())) == []
    assert sabot.deal("5S", manner="pushed back") == []
    assert sabot.deal("5S", manner="pause") + sabot.deal(*SHOE) == ["5S", *SHOE]


@pytest.mark.parametrize("share", [0.2, 0.3, 0.4])
def test_a_first_card_that_rests_with_two_indices_in_a_slot_and_goes_back_was_not_laid_there(share):
    sabot = Sabot(replace(SLOT, size=(384, 240), window=(96, 32), finger=False), corners=4)
    frames = list(sabot.frames("JS", "steady"))
    out = frames[: int(share * len(frames)) + 4]
    assert sabot.show(out + out[-1:] * 20 + out[::-1]) == []
    assert sabot.deal("JS") == ["JS"]


def test_a_stored_window_tells_of_the_first_card_before_the_picture_rests(tmp_path):
    file, rig = WindowFile(tmp_path, "0"), replace(SLOT, mirror=True)
    with_a_file(rig, file).deal(*SHOE)
    window, mirrored = file.load()
    assert (window.heading, mirrored) == (0, True)
    fresh, known = Sabot(rig), with_a_file(rig, file)
    assert [each.show(islice(each.frames("3D", "steady"), 26), rest=0) for each in (fresh, known)] == [[], ["3D"]]


@pytest.mark.parametrize(
    "moved",
    [
        lambda frame: np.roll(frame, 105, axis=0),
        lambda frame: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE),
        lambda frame: cv2.warpAffine(frame, cv2.getRotationMatrix2D((192, 192), 50, 1), (384, 384)),
    ],
    ids=["aside", "a quarter turn", "askew"],
)
def test_a_camera_that_is_moved_is_noticed_and_loses_no_card(tmp_path, moved):
    moves, file = [], WindowFile(tmp_path, "0")
    sabot = with_a_file(replace(SLOT, size=(384, 384)), file, on_move=lambda: moves.append(1))
    assert (sabot.deal("2C", "7S"), moves) == (["2C", "7S"], [])
    before, idle = file.load(), sabot.film.idle
    told = [sabot.show(map(moved, chain(idle(0.3), sabot.frames(card), idle(0.3))), rest=0) for card in SHOE]
    assert (told, moves) == ([[card] for card in SHOE], [1])
    assert file.load() != before


def test_a_camera_that_is_turned_round_asks_once_and_accuses_nobody(tmp_path):
    with_a_file(SLOT, file := WindowFile(tmp_path, "0")).deal("2C", "7S")
    assert with_a_file(replace(SLOT, heading=np.pi), file).deal(*SHOE) == ["doubt", *SHOE[1:]]


def test_the_camera_keeps_its_window_and_warns_when_it_has_been_moved(tmp_path):
    rig, cards, warnings = replace(SLOT, size=(384, 384), rate=30), [], set()
    frames = list(through_the_lip("2C", "7S", rig=rig))
    film = save([*frames, *(np.ascontiguousarray(np.rot90(frame)) for frame in frames)], tmp_path / "lip.mp4")
    camera = SabotCamera(
        str(film), cards.append, lambda now: warnings.update(now.warnings), reader=reader, data=tmp_path
    )
    camera.start()
    until(lambda: camera.health().state == "ended")
    camera.stop()
    assert [each.card for each in cards] == ["2C", "7S"] * 2
    assert ["the camera has moved" in line for line in warnings] == [True]
    assert json.loads((tmp_path / "sabot-window.json").read_text())["format"] == 1


SOUND = {"format": 1, "camera": "0", "mirrored": False}
SOUND |= {"window": {"heading": 0, "left": 0.1, "top": 0.2, "right": 0.9, "bottom": 0.4}}


def test_the_first_format_of_the_file_opens(tmp_path):
    (tmp_path / "sabot-window.json").write_text(json.dumps(SOUND))
    assert WindowFile(tmp_path, "0").load() == (Window(0, 0.1, 0.2, 0.9, 0.4), False)
    assert WindowFile(tmp_path, "1").load() is None


@pytest.mark.parametrize(
    "text",
    ["", "[]", "\xff{", json.dumps(SOUND)[:-9], json.dumps(SOUND | {"format": 2})]
    + [json.dumps(SOUND).replace("0.9", bad) for bad in ("0", "NaN", "1e99", "null")],
)
def test_a_spoilt_file_is_passed_over(tmp_path, text):
    (tmp_path / "sabot-window.json").write_text(text, "latin-1")
    assert WindowFile(tmp_path, "0").load() is None


@pytest.mark.parametrize("rig", [CORNER, replace(SLOT, flicker=0.3)], ids=["corner", "slot under mains lamps"])
def test_a_card_may_be_held_for_a_minute(rig):
    sabot = Sabot(rig)
    sabot.deal("2C", "KD")
    frames = list(sabot.frames("6H", "pause"))
    half = len(frames) // 2
    assert sabot.show(chain(frames[:half], frames[half - 6 : half] * 600, frames[half:])) == ["6H"]


def two_cards_cut_into_one(rig, start, end):
    """A sabot that has dealt; the frames up to that share of one pull; and those from that share of the next."""
    sabot = Sabot(rig)
    sabot.deal("2C", "KD")
    first, second = (list(sabot.frames(card, "steady")) for card in ("8S", "3H"))
    return sabot, first[: int(start * len(first))], second[int(end * len(second)) :]


@pytest.mark.parametrize("rig", [CORNER, SLOT], ids=["corner", "slot"])
@pytest.mark.parametrize(("start", "end"), [(0.4, 0.45), (0.5, 0.6), (0.65, 0.35), (0.35, 0.9), (0.7, 0.95)])
def test_a_card_that_jumps_after_a_late_frame_raises_a_doubt(rig, start, end):
    sabot, before, after = two_cards_cut_into_one(rig, start, end)
    told = sabot.show([*before, *[None] * 30, *after], rest=0.7)
    assert "doubt" in told and set(told) <= {"doubt", "??", "8S", "3H"}
    assert sabot.deal("4D") == ["4D"]


@pytest.mark.parametrize("rig", [CORNER, SLOT], ids=["corner", "slot"])
@pytest.mark.parametrize(("start", "end"), [(0.4, 0.65), (0.65, 0.35), (0.35, 0.9)])
def test_a_card_that_jumps_far_raises_a_doubt_though_no_frame_was_late(rig, start, end):
    sabot, before, after = two_cards_cut_into_one(rig, start, end)
    told = sabot.show(before + after, rest=0.7)
    assert "doubt" in told and set(told) <= {"doubt", "??", "8S", "3H"}


def test_a_frame_that_is_late_with_none_lost_raises_no_doubt():
    sabot = Sabot(SLOT)
    sabot.deal("2C", "KD")
    frames = list(sabot.frames("8S", "steady"))
    assert sabot.show([*frames[:15], *[None] * 30, *frames[15:]]) == ["8S"]


def test_a_source_that_fails_under_a_card_raises_a_doubt():
    sabot = Sabot(SLOT)
    sabot.deal("2C")
    assert sabot.show(islice(sabot.frames("8S", "steady"), 15), rest=0) == []
    assert [each.kind for each in sabot.watcher.finish()] == ["doubt"]


def test_two_whole_cards_that_touch_are_two_and_two_that_overlap_are_asked_about():
    sabot = Sabot(replace(WHOLE, window=(190, 142), field=190, long_edge_first=True))
    sabot.deal("2C", "KD", "7S", manner="steady")
    assert sabot.deal("4S", manner="steady", behind=[("9H", 0)]) == ["4S", "9H"]
    assert sabot.deal("4S", manner="steady", behind=[("9H", -25)]) == ["doubt", "??"]


def test_a_whole_card_that_was_counted_and_wavers_with_the_next_is_not_counted_again():
    sabot = Sabot(replace(WHOLE, window=(175, 131), field=173, heading=0.49, finger=True, ceiling=225), seed=23)
    sabot.deal("4H")
    assert sabot.deal("KS", manner="waver", behind=[("AS", 0)]) == ["KS", "doubt", "??"]


def test_a_whole_card_that_rests_and_slides_back_has_not_left():
    sabot = Sabot(WHOLE)
    sabot.deal("2C", "KD", manner="steady")
    frames = list(sabot.frames("6H", "pause"))
    out = frames[: len(frames) // 2]
    assert sabot.show(out + out[::-1]) == []
    assert sabot.show(frames) == ["6H"]


def test_a_first_card_that_rests_whole_and_slides_on_under_a_blinking_lamp_hides_none_after_it():
    sabot = Sabot(replace(WHOLE, rate=60))
    first = list(sabot.frames("4H", manner="steady"))
    whole = int(np.median([at for at, frame in enumerate(first) if faces(frame) == ["4H"]]))
    assert sabot.show(first[:whole] + [first[whole]] * 20, rest=0) == []
    later = chain(first[whole:], *(chain(sabot.film.idle(0.3), sabot.frames(card)) for card in ("9S", "KD", "2C")))
    blinking = (cv2.circle(frame.copy(), (20, 20), 8, (at % 2 * 255,) * 3, -1) for at, frame in enumerate(later))
    assert sabot.show(blinking) == ["4H", "9S", "KD", "2C"]


def test_cards_with_no_index_that_are_laid_on_the_window_are_counted():
    empty, watcher = [photo(size=(480, 360))] * 8, SabotWatcher(reader())
    laid = ([photo((card, 240, 180, 0.2), size=(480, 360), corners=0)] * 8 + empty for card in ("5H", "8S"))
    told = [each for n, frame in enumerate(chain(empty, *laid)) for each in watcher.feed(frame, n / 30)]
    assert [each.card for each in told] == ["5H", "8S"]


def test_a_plain_card_laid_on_the_window_is_asked_about():
    empty, watcher = [photo(size=(480, 360))] * 8, SabotWatcher(reader())
    laid = ([photo((card, 240, 180, 0.2), size=(480, 360))] * 8 + empty for card in ("5H", stop_card()))
    told = [each for n, frame in enumerate(chain(empty, *laid)) for each in watcher.feed(frame, n / 30)]
    assert [(each.kind, each.card) for each in told] == [("card", "5H"), ("plain", "??")]


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([(8, 8), (40, 300), (1200, 700)]), st.sampled_from([1, 4, 30]))
def test_frames_of_nothing_name_no_card(seed, size, blots):
    rng, watcher = np.random.default_rng(seed), SabotWatcher(reader())
    frames = (cv2.resize(rng.integers(0, 256, (blots, blots, 3), np.uint8), size) for _ in range(10))
    told = [each for n, frame in enumerate(frames) for each in watcher.feed(frame, n / 60)] + watcher.finish()
    assert {each.card for each in told} <= {"??"}
