import json

import cv2
import numpy as np
import pytest

from models.measure.learning import relettered
from models.render.card import print_card
from models.render.own import own_style
from tests.commands import croupier
from tests.vision.scenes import dealt, faces, photo, reader, timed
from vision.errors import VisionError
from vision.learn import lessons
from vision.learn.pack import ORDER, frames_of_each_card


def odd_card(code):
    """A deck whose aces and courts bear letters that the shipped reader has never met."""
    style = relettered(own_style(), dict(zip("AJQK", "EHTF", strict=True)))
    return print_card(style, code, np.random.default_rng(0))


def pack(folder, cards):
    for number, card in enumerate(cards, 1):
        cv2.imwrite(str(folder / f"{number}.jpg"), photo((card, 140, 140, 0.02 * number), size=(280, 280)))
    return folder


def test_a_deck_with_strange_letters_is_learnt_and_kept(tmp_path):
    done = croupier("learn", pack(tmp_path, map(odd_card, ORDER)), "--out", tmp_path / "house.npz", "--json")
    report = json.loads(done.stdout)
    assert report["before"]["exact"] < report["after"]["exact"] == report["after"]["frames"] == 13
    hand = photo((odd_card("KH"), 150, 250, 2), (odd_card("QS"), 400, 250, 1), (odd_card("7C"), 650, 250))
    assert faces(hand, lessons.load(tmp_path / "house.npz")) == ["KH", "QS", "7C"] != faces(hand)


def test_what_is_no_better_is_not_kept(tmp_path):
    done = croupier("learn", pack(tmp_path, ORDER), "--out", tmp_path / "house.npz")
    assert "No better, so nothing is kept" in done.stdout
    assert not (tmp_path / "house.npz").exists()


def test_a_pack_out_of_order_teaches_nothing(tmp_path):
    done = croupier("learn", pack(tmp_path, [*ORDER[:2], ORDER[3], ORDER[2], *ORDER[4:]]), "--out", tmp_path / "x.npz")
    assert (done.returncode, "card 3 should be 3S but has 4 pips" in done.stderr) == (2, True)


def test_a_video_is_split_into_its_cards():
    cards = frames_of_each_card("pack", timed(dealt(ORDER)), reader())
    assert [faces(frames[0]) for frames in cards[::9]] == [[code] for code in ORDER[::9]]
    with pytest.raises(VisionError, match="2 cards passed, not 52"):
        frames_of_each_card("pack", timed(dealt(ORDER[:2])), reader())


def test_a_deck_from_a_newer_release_or_a_damaged_one_is_named(tmp_path):
    np.savez(tmp_path / "new.npz", format=lessons.FORMAT + 1)
    (tmp_path / "bad.npz").write_bytes(b"PK\3\4 cut short")
    for name, cause in (("new.npz", "newer croupier"), ("bad.npz", "damaged")):
        with pytest.raises(VisionError, match=cause):
            lessons.load(tmp_path / name)
