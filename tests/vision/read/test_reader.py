from dataclasses import replace

import numpy as np
import pytest

from models.render import props
from models.render.own import lattice_back, own_card, stop_card
from tests.vision.scenes import faces, photo, printed, reader
from vision.crops import RANKS, SUITS


@pytest.mark.parametrize("suit", SUITS)
def test_every_card_is_read_once_at_any_angle(suit):
    codes = [rank + suit for rank in RANKS]
    laid = [(code, 130 + 240 * (n % 5), 130 + 240 * (n // 5), 0.5 * n) for n, code in enumerate(codes)]
    assert sorted(faces(photo(*laid, size=(1220, 740)))) == sorted(codes)


@pytest.mark.parametrize("corners", [2, 4])
@pytest.mark.parametrize("apart", [55, 80, 110, 140, 170, 300])
@pytest.mark.parametrize("code", ["7H", "QS"])
def test_two_identical_cards_are_two(code, apart, corners):
    assert faces(photo((code, 300, 250), (code, 300 + apart, 258, 0.06), corners=corners)) == [code, code]


@pytest.mark.parametrize(
    "style",
    [
        {"language": "french", "corners": 4},
        {"language": "german", "corners": 4},
        {
            "rank_height": 55,
            "rank_width": 34,
            "suit_height": 34,
            "pip_height": 30,
            "spread": (28, 60),
            "court_scale": (0.52, 0.7),
        },
    ],
    ids=["french", "german", "jumbo"],
)
def test_other_decks_are_reported_in_english_letters(style):
    codes = ["AS", "JH", "QC", "KD", "8D"]
    assert faces(photo(*((code, 100 + 170 * n, 250) for n, code in enumerate(codes)), **style)) == codes


def test_cards_with_no_index_are_read_by_their_pips():
    codes = ["AH", "3C", "6D", "9S", "KH"]
    read = faces(photo(*((code, 100 + 170 * n, 250) for n, code in enumerate(codes)), corners=0))
    assert read == ["AH", "3C", "6D", "9S", "0?"]


def test_black_cards_are_read_by_their_indices_though_one_covers_another():
    foil = {"paper": (30, 30, 30), "red": (85, 170, 230), "black": (225, 222, 220)}
    picture = photo(("KS", 130, 130), ("8D", 190, 136, 0.06), size=(320, 260), **foil)
    seen = reader().read(picture, 190)
    assert [card.card for card in seen] == ["KS", "8D"]
    assert reader().name(photo(("JD", 120, 120), size=(240, 240), **foil), corners_of(120, 120)).card == "JD"


def test_an_index_that_the_pips_contradict_is_unread():
    five, nine = own_card("5C"), own_card("9C")
    pixels = five.pixels.copy()
    pixels[:, 34:-34] = nine.pixels[:, 34:-34]
    assert faces(photo((replace(five, pixels=pixels), 400, 250))) == ["??"]


def test_a_corner_cut_by_the_pictures_edge_gives_no_value():
    assert set(faces(photo(("8H", 300, 250))[:240, 244:300])) <= {"??"}


def test_backs_and_the_stop_card_are_not_faces():
    seen = reader().read(photo((lattice_back(), 150, 250), ("4D", 400, 250), (stop_card(), 650, 250)))
    assert [card.side for card in seen] == ["back", "face", "stop"]


def test_chips_and_plaques_are_not_cards():
    rng = np.random.default_rng(0)
    things = [(make(rng), 130 + 220 * n, y, n) for make, y in ((props.chip, 90), (props.plaque, 330)) for n in range(4)]
    assert faces(photo(*things)) == []


@pytest.mark.parametrize("height", [100, 420])
def test_small_and_large_cards(height):
    assert faces(photo((printed("10D"), 400, 250, 0.2), height=height)) == ["10D"]


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (300, 300)])
def test_noise_of_any_shape_has_no_cards(shape):
    assert faces(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


def corners_of(x, y, height=190):
    return np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (height * 103 / 288, height / 2) + (x, y)


def test_a_known_length_finds_the_same_cards():
    seen = reader().read(photo(("4D", 100, 90, 0.3), (lattice_back(), 220, 90), size=(320, 180), height=110), 120)
    assert [(card.card, card.side) for card in seen] == [("4D", "face"), ("??", "back")]
    assert np.abs(seen[1].corners.mean(axis=0) - (220, 90)).max() < 4


def test_a_card_is_named_from_the_end_that_was_seen():
    picture, shown = photo(("9C", 120, 120), size=(240, 240)), np.zeros((240, 240), np.uint8)
    shown[:95] = 1
    assert reader().name(picture, corners_of(120, 120), shown).card == "9C"
    assert reader().name(picture[:95], corners_of(120, 120)).card == "9C"
    assert reader().name(picture, corners_of(120, 120), 0 * shown).card == "??"
