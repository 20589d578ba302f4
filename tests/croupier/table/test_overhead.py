"""From what the overhead camera saw, alone or with the sabot camera, to the table's account of the coup."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.cards import DECK
from tests.croupier.table.tables import enter, opened
from vision.overhead.events import BackLaid, Cleared, Doubted, FaceMoved, FaceShown
from vision.sighting import Sighting

SIDES = {"P": "player", "B": "banker"}


def show(table, text, first=1):
    """`P:4H` is a face in the Player's zone, and `P:4H/2` one that is plainly his second card."""
    for number, word in enumerate(text.split(), first):
        card, _, place = word[2:].partition("/")
        table.saw(FaceShown(number, SIDES[word[0]], card, 0.99, int(place) if place else None))
    return table.view()


def backs(table, order="PBPB"):
    for count, letter in enumerate(order, 1):
        table.saw(BackLaid(SIDES[letter], order[:count].count(letter), tuple(SIDES[each] for each in order[:count])))


def pass_the_lip(table, text):
    for card in text.split():
        table.sighted(Sighting(card, 0.99, 0))


def hands(view):
    return [" ".join(card.card or "XX" for card in hand.cards) for hand in (view.player, view.banker)]


def test_a_face_down_coup_needs_no_press(tmp_path):
    with opened(tmp_path) as table:
        backs(table)
        assert hands(show(table, "B:KS/1 B:6C/2 P:7S/3 B:3D P:4H/1 P:AD/2")) == ["4H AD 7S", "KS 6C 3D"]
        table.saw(Cleared())
        assert [(past.verdict, past.winner) for past in table.view().history] == [("clean", "banker")]


def test_both_cameras_count_each_card_once(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        pass_the_lip(table, "4H KS 4H 6C")
        backs(table)
        view = show(table, "B:KS/1 B:6C/2 P:4H/2 P:4H/1")
        assert (hands(view), view.winner, view.fault) == (["4H 4H", "KS 6C"], "player", None)


def test_a_shown_card_that_is_not_the_one_dealt_is_switched(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        pass_the_lip(table, "4H KS AD 6C")
        backs(table)
        assert show(table, "B:KS/1 B:9C/2").fault == "card_switched"


def test_cameras_that_differ_over_a_suit_or_a_court_say_only_what_they_agree_on(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        pass_the_lip(table, "4H KS AD 6C")
        backs(table)
        view = show(table, "B:JS/1 B:6S/2")
        assert (hands(view)[1], view.fault) == ("0? 6?", None)


def test_backs_in_the_wrong_order(tmp_path):
    with opened(tmp_path) as table:
        backs(table, "BPBP")
        assert table.view().fault == "wrong_order"


def test_a_card_that_pauses_in_the_wrong_zone_raises_no_alarm(tmp_path):
    with opened(tmp_path) as table:
        faults = []
        table.listen(lambda view: faults.append(view.fault))
        show(table, "P:6H B:3S P:KD B:KC P:5S")
        table.saw(FaceMoved(5, "banker"))
        assert (hands(table.view()), set(faults)) == (["6H KD", "3S KC 5S"], {None})


def test_where_a_card_may_have_gone_unseen_there_is_a_question_and_no_misdeal(tmp_path):
    verdicts = []
    for doubt in ([], [Doubted()], [Doubted(), Doubted(still=False)]):
        with opened(tmp_path / str(len(doubt))) as table:
            show(table, "P:2H B:7S P:KD B:KC")
            for event in (*doubt, Cleared()):
                table.saw(event)
            verdicts.append(table.view().history[-1].verdict)
    assert verdicts == ["misdeal", "unresolved", "misdeal"]


def test_two_faces_that_come_together_are_not_a_wrong_order(tmp_path):
    with opened(tmp_path) as table:
        for number, (side, card) in enumerate([("player", "9H"), ("player", "KD"), ("banker", "7S"), ("banker", "KC")]):
            table.saw(FaceShown(number, side, card, 0.99, together=2))
        assert (hands(table.view()), table.view().fault) == (["9H KD", "7S KC"], None)


def test_a_card_that_a_failing_sabot_camera_missed_is_no_switch(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        pass_the_lip(table, "9H")
        table.camera_changed("sabot", "the picture has stopped", "frozen", True)
        pass_the_lip(table, "KD 6C")
        backs(table)
        view = show(table, "B:KS/1 B:6C/2 P:9H/1 P:KD/2")
        assert ([sorted(hand.split()) for hand in hands(view)], view.fault) == ([["9H", "KD"], ["6C", "KS"]], None)


def test_a_lone_face_after_a_natural_is_a_third_card_only_once_his_own_two_have_come(tmp_path):
    with opened(tmp_path) as table:
        backs(table, "BB")
        assert show(table, "B:6D/1 B:2H/2 P:JS").fault is None
        for number, card in enumerate(["5S", "2D"], 4):
            table.saw(FaceShown(number, "player", card, 0.99, together=2))
        assert (hands(table.view()), table.view().fault) == (["5S 2D JS", "6D 2H"], "draw_after_natural")


def test_a_first_card_that_could_not_be_made_out_is_no_wrong_order(tmp_path):
    with opened(tmp_path) as table:
        table.saw(Doubted())
        view = show(table, "B:7S")
        assert (hands(view), view.fault) == (["XX", "7S"], None)


def test_a_coup_ended_by_hand_is_not_ended_again(tmp_path):
    with opened(tmp_path) as table:
        show(table, "P:9H B:7S P:KD B:KC")
        enter(table, "end")
        table.saw(Cleared())
        assert (hands(show(table, "P:2C", first=5)), table.view().coup) == (["2C", ""], 2)


hidden = st.lists(st.sampled_from([*map(str, DECK), "??"]), min_size=2, max_size=2)


@pytest.mark.slow
@settings(max_examples=25)
@given(hidden, hidden, st.sampled_from(["7S", "4H", "KD"]), st.booleans(), st.sampled_from(["/3", ""]))
def test_nothing_depends_on_the_players_cards_until_they_are_shown(tmp_path_factory, one, other, third, read, place):
    def views(cards):
        with opened(tmp_path_factory.mktemp("table"), open_play=False) as table:
            told = []
            table.listen(told.append)
            pass_the_lip(table, f"{cards[0]} KS {cards[1]} 3C")
            backs(table)
            show(table, "B:KS/1 B:3C/2")
            pass_the_lip(table, third if read else "??")
            assert hands(show(table, f"P:{third}{place}", first=3)) == [f"XX XX {third}", "KS 3C"]
            return told

    assert views(one) == views(other) == views([third, third])
