import json
import random
from collections import Counter

import cv2
import numpy as np
import pytest

from croupier.table.advice import why_not_kept
from models.measure.learning import in_rows, relettered, runic, views
from models.measure.marks import mark_photo
from models.render import props
from models.render.card import print_card
from models.render.own import own_card, own_style, stop_card
from tests.commands import croupier
from tests.vision.scenes import dealt, faces, photo, reader, timed
from vision.errors import VisionError
from vision.learn import gather, lessons
from vision.learn.dealt import OnTheTable
from vision.learn.gallery import Gallery
from vision.learn.gather import ORDER
from vision.learn.likeness import Shown, cut_portrait, portrait
from vision.learn.order import OutOfOrder, check_order
from vision.learn.pack import Marks, Outcome
from vision.read.detector import CardSeen
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader


def odd_card(code):
    """A deck whose aces and courts bear letters that the shipped reader has never met."""
    style = relettered(own_style(), dict(zip("AJQK", "EHTF", strict=True)))
    return print_card(style, code, np.random.default_rng(0))


def pack(folder, cards):
    for number, card in enumerate(cards, 1):
        cv2.imwrite(str(folder / f"{number}.jpg"), photo((card, 140, 140, 0.02 * number), size=(280, 280)))
    return folder


@pytest.fixture(scope="module")
def lettered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lettered")
    done = croupier("learn", pack(folder, map(odd_card, ORDER)), "--out", folder / "house.npz", "--json")
    return json.loads(done.stdout), folder / "house.npz"


@pytest.mark.slow
def test_a_deck_with_strange_letters_is_learnt_and_kept(lettered):
    report, kept = lettered
    assert report["before"]["exact"] < report["after"]["exact"] == report["after"]["frames"] == 52
    hand = photo((odd_card("KH"), 150, 250, 2), (odd_card("QS"), 400, 250, 1), (odd_card("7C"), 650, 250))
    assert faces(hand, lessons.load(kept)) == ["KH", "QS", "7C"] != faces(hand)


@pytest.mark.slow
def test_a_deck_of_format_1_still_teaches_the_readers(lettered, tmp_path):
    with np.load(lettered[1]) as kept:
        np.savez(tmp_path / "old.npz", format=1, **{name: kept[name] for name in kept if "_reader_" in name})
    hand = photo((odd_card("KH"), 150, 250, 2), (odd_card("QS"), 400, 250, 1))
    assert faces(hand, lessons.load(tmp_path / "old.npz")) == ["KH", "QS"] != faces(hand)


@pytest.mark.slow
def test_what_is_no_better_is_not_kept(tmp_path):
    done = croupier("learn", pack(tmp_path, ORDER), "--out", tmp_path / "house.npz")
    assert "That is no better, so nothing is kept." in done.stdout
    assert not (tmp_path / "house.npz").exists()


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ((0, 0), (51, 1), "More would be read wrongly"),
        ((52, 0), (52, 0), "That is no better"),
        ((50, 0), (49, 1), "That is no better"),
    ],
)
def test_a_deck_that_is_not_kept_is_given_the_true_reason(before, after, reason):
    outcome = Outcome(Marks(*before, 52), Marks(*after, 52), None)
    assert not outcome.better
    assert why_not_kept(outcome).en.startswith(reason)


@pytest.mark.slow
def test_a_pack_out_of_order_teaches_nothing(tmp_path):
    done = croupier("learn", pack(tmp_path, [*ORDER[:2], ORDER[3], ORDER[2], *ORDER[4:]]), "--out", tmp_path / "x.npz")
    assert (done.returncode, "card 3 should be 3S but has 4 pips" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("answers", "place"),
    [
        (random.Random(0).sample(ORDER, 52), 2),
        (random.Random(0).sample(ORDER * 6, 52), 1),
        ([*ORDER[:13], *ORDER[26:39], *ORDER[13:26], *ORDER[39:]], 15),
        (["2S", "??", *ORDER[2:]], 1),
    ],
)
def test_no_wrong_order_of_a_known_deck_passes_for_a_strange_deck(answers, place):
    with pytest.raises(OutOfOrder) as raised:
        check_order("pack", answers)
    assert raised.value.place == place


def test_strange_letters_and_suits_are_no_wrong_order_and_an_unread_pack_is_not_vouched_for():
    assert check_order("pack", [card.replace("J", "8").replace("C", "S") for card in ORDER])
    assert not check_order("pack", ["7H", "3C", *["??"] * 50])


@pytest.fixture(scope="module")
def runes(tmp_path_factory):
    """A deck that nobody imagined, with plain red backs and a plain blue stop card, learnt from one photo."""
    folder, rng = tmp_path_factory.mktemp("runes"), np.random.default_rng(2)
    deck = runic(rng) | {"back": stop_card((40, 35, 170)), "stop": stop_card((170, 70, 30))}
    cv2.imwrite(str(folder / "rows.jpg"), in_rows(list(deck.values()), rng))
    done = croupier("learn", folder / "rows.jpg", "--out", folder / "house.npz", "--json")
    assert "house.npz.jpg has ace to king" in done.stderr and cv2.imread(str(folder / "house.npz.jpg")) is not None
    return deck, json.loads(done.stdout), lessons.load(folder / "house.npz")


@pytest.mark.slow
def test_a_deck_that_nobody_imagined_is_learnt_from_four_rows(runes):
    deck, report, learnt = runes
    assert report["before"]["exact"] < 10
    assert report["after"] == {"exact": 54, "wrong": 0, "frames": 54}
    marks = Counter()
    for code, picture in views(deck, np.random.default_rng(3), 52):
        marks.update(mark_photo([code], learnt.read(picture)))
    assert (marks["right"], marks["wrong"], marks["vanished"]) == (52, 0, 0)


@pytest.mark.slow
def test_its_plain_back_is_told_from_its_plain_stop_card(runes):
    deck, _, learnt = runes
    seen = learnt.read(photo((deck["stop"], 150, 250, 0.3), (deck["9D"], 400, 250), (deck["back"], 650, 250, 1)))
    assert [(card.card, card.side) for card in seen] == [("??", "stop"), ("9D", "face"), ("??", "back")]


@pytest.mark.slow
@pytest.mark.parametrize("code", ["AS", "6H"])
def test_a_learnt_card_whose_rank_is_covered_or_a_stranger_gets_no_value(runes, code):
    deck, _, learnt = runes
    covered = photo((deck[code], 200, 200), (props.chip(np.random.default_rng(1)), 174, 151), size=(400, 400))
    for picture in (covered, photo((code, 200, 200), size=(400, 400))):
        (card,) = learnt.read(picture)
        assert (card.card, card.side) == ("??", "face")
        assert np.abs(card.corners.mean(axis=0) - 200).max() < 5


@pytest.mark.slow
def test_portraits_that_are_each_stretched_a_little_as_by_stitching_give_no_wrong_rank():
    rng = np.random.default_rng(104)
    deck = runic(rng)

    def stitched(code):
        corners = 120 + (deck[code].corners - deck[code].corners[2] / 2) * 190 / deck[code].corners[2][1]
        return Shown(Pyramid(photo((deck[code], 120, 120), size=(240, 240))), corners + rng.normal(0, 5, (4, 2)))

    gallery = Gallery(ORDER, [portrait(*cut_portrait(stitched(code))) for code in ORDER])
    named = {code: match.card if (match := gallery.match(stitched(code))) else "??" for code in ORDER}
    assert {code: card for code, card in named.items() if card[:-1] not in (code[:-1], "?")} == {}
    assert list(named.values()).count("??") <= 5
    assert [card for code, card in named.items() if card not in (code, "??", f"{code[:-1]}?")] == []


@pytest.mark.slow
def test_a_card_whose_suit_is_out_of_sight_is_given_no_suit():
    rng = np.random.default_rng(100)
    deck, top = runic(rng), np.repeat([1, 0], 120)[:, None] * np.ones(240)

    def shown(code, seen=None):
        corners = 120 + (deck[code].corners - deck[code].corners[2] / 2) * 190 / deck[code].corners[2][1]
        return Shown(
            Pyramid(photo((deck[code], 120, 120), size=(240, 240))), corners + rng.normal(0, 1.5, (4, 2)), seen
        )

    gallery = Gallery(ORDER, [portrait(*cut_portrait(shown(code))) for code in ORDER])
    named = [gallery.match(shown(code, Pyramid.mask(top))).card for code in ORDER[::4]]
    assert named == [f"{code[:-1]}?" for code in ORDER[::4]]


@pytest.mark.slow
def test_a_loose_outline_of_a_learnt_card_is_no_second_card(runes, monkeypatch):
    deck, _, learnt = runes
    loose = CardSeen("??", 0.0, np.array([[100.0, 60], [300, 60], [300, 340], [100, 340]]))
    monkeypatch.setattr(Reader, "read", lambda *given: [loose])
    assert faces(photo((deck["5D"], 200, 200), size=(400, 400)), learnt) == ["5D"]


@pytest.mark.slow
def test_a_row_that_lacks_a_card_is_named():
    with pytest.raises(VisionError, match="rows of 13, 13, 13, 12 cards were found"):
        gather.in_rows("rows.jpg", in_rows(list(map(own_card, ORDER[:-1])), np.random.default_rng(0), 90), reader())


@pytest.mark.slow
def test_a_video_of_the_sabot_is_split_into_its_cards():
    cards = gather.in_video("pack", lambda: timed(dealt(ORDER)), reader())
    named = [reader().name(card.picture.halved(0), card.corners).card for card in cards[::9]]
    assert named == list(ORDER[::9])
    with pytest.raises(VisionError, match="2 cards passed, not 52"):
        gather.in_video("pack", lambda: timed(dealt(ORDER[:2])), reader())


@pytest.mark.slow
def test_cards_laid_on_a_pile_count_once_each_though_a_hand_rests_on_them():
    codes, arm = ["4H", "5H", "KS", "2C"], props.sleeve(np.random.default_rng(0))
    laid = [(code, 200 + 3 * n, 150, 0.03 * n) for n, code in enumerate(codes)]
    rests = [
        photo(*laid[:count], *hand, size=(480, 320), height=130)
        for count in range(len(laid) + 1)
        for hand in ([(arm, 215, 330)], [], [(arm, 215, 330)], [])[0 if count else 1 :]
    ]
    watcher = OnTheTable(reader())
    cards = [card for frame in timed(rest for rest in rests for _ in range(10)) for card in watcher.feed(*frame)]
    assert [reader().name(card.picture.halved(0), card.corners).card for card in cards] == codes


@pytest.mark.slow
def test_a_card_that_lay_there_beforehand_is_not_the_first_of_the_pack():
    left_over = ("KC", 120, 150)
    before, after = (
        photo(*cards, size=(480, 320), height=130) for cards in ([left_over], [left_over, ("AS", 320, 150)])
    )
    watcher = OnTheTable(reader(), before)
    cards = [card for frame in timed([before] * 10 + [after] * 10) for card in watcher.feed(*frame)]
    assert [reader().name(card.picture.halved(0), card.corners).card for card in cards] == ["AS"]


def test_a_deck_from_a_newer_release_or_a_damaged_one_is_named(tmp_path):
    np.savez(tmp_path / "new.npz", format=lessons.FORMAT + 1)
    (tmp_path / "bad.npz").write_bytes(b"PK\3\4 cut short")
    for name, cause in (("new.npz", "newer croupier"), ("bad.npz", "damaged")):
        with pytest.raises(VisionError, match=cause):
            lessons.load(tmp_path / name)
