"""From what the overhead camera saw, alone or with the sabot camera, to the table's account of the coup."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.app import Replay
from croupier.config.zones import Zones, box
from croupier.game.rules.cards import Hand
from croupier.game.rules.house import STANDARD
from tests.croupier.table import scenes
from tests.croupier.table.scenes import Cloth
from tests.croupier.table.tables import enter, opened
from vision.overhead.events import ALREADY_THERE
from vision.sighting import Sighting


@pytest.fixture(params=[True, False], ids=["open", "discreet"])
def table(tmp_path, request):
    with opened(tmp_path, open_play=request.param) as table:
        table.faults = set()
        table.listen(lambda view: view.fault and table.faults.add(view.fault))
        yield table


@pytest.fixture
def cloth(table):
    return Cloth(table.saw)


def pass_the_lip(table, text):
    for card in text.split():
        table.sighted(Sighting(card, 0.99, 0))


def hands(table):
    view = table.view()
    return [" ".join(card.card or "XX" for card in hand.cards) for hand in (view.player, view.banker)]


def verdicts(table):
    return [past.verdict for past in table.view().history]


def test_a_face_down_coup_needs_no_press(table, cloth):
    cloth.deal().lay("B1:KS B2:6C P3:7S B3:3D P1:4H P2:AD")
    assert hands(table) == ["4H AD 7S", "KS 6C 3D"]
    cloth.sweep()
    assert ([(past.verdict, past.winner) for past in table.view().history], table.faults) == (
        [("clean", "banker")],
        set(),
    )


def test_backs_that_the_camera_never_found_change_nothing(table, cloth):
    cloth.lay("B1:KS B2:6C P3:7S").wait(1).lay("B3:3D P1:4H P2:AD").sweep()
    assert (hands(table), verdicts(table), table.faults) == (["4H AD 7S", "KS 6C 3D"], ["clean"], set())


def test_the_bankers_duty_is_called_while_the_players_two_are_away(table, cloth):
    cloth.deal().take("P1 P2").lay("B1:KS B2:6C P3:7S").wait(1)
    assert (hands(table), table.view().call.endswith("Card for the Banker.")) == (["XX XX 7S", "KS 6C"], True)
    cloth.lay("B3:3D P1:4H+P2:AD").sweep()
    assert (hands(table), verdicts(table), table.faults) == (["4H AD 7S", "KS 6C 3D"], ["clean"], set())


def test_two_cards_shown_slowly_are_not_a_third_card(table, cloth):
    cloth.deal().take("P1 P2").lay("B1:KS B2:7C P1:4H").wait(3).lay("P2:2D").sweep()
    assert (sorted(hands(table)[0].split()), verdicts(table), table.faults) == (["2D", "4H"], ["clean"], set())


def test_a_lone_face_after_a_natural_is_a_third_card_only_once_his_own_two_have_come(table, cloth):
    cloth.deal().take("P1 P2").lay("B1:6D B2:2H P3:JS").wait(2)
    assert table.faults == set()
    cloth.lay("P1:5S+P2:2D").wait(1)
    assert (hands(table), table.faults) == (["5S 2D JS", "6D 2H"], {"draw_after_natural"})


@pytest.mark.parametrize("order", ["P1:9H P2:KD B1:7S B2:KC", "B1:7S+B2:KC P1:9H+P2:KD"])
def test_hands_that_the_croupier_lays_in_the_middle_are_in_no_wrong_order(table, cloth, order):
    cloth.lay(order).sweep()
    assert (hands(table), verdicts(table), table.faults) == (["9H KD", "7S KC"], ["clean"], set())


@pytest.mark.parametrize("order", ["B1 P1 B2 P2", "P1:2H B1:7S B2:KC P2:4D"])
def test_cards_dealt_in_the_wrong_order(table, cloth, order):
    cloth.deal(order).wait(2)
    assert table.faults == {"wrong_order"}


def test_a_card_that_was_not_seen_to_land_is_no_proof_of_a_wrong_order(table, cloth):
    cloth.wait(3).put("P1")
    cloth.put("B1", laid_at=cloth.time - 1, rested_at=cloth.time - 1)
    cloth.wait(0.75).lay("P2 B2").lay("B1:KS B2:9C P1:4H P2:2D").sweep()
    assert (verdicts(table), table.faults) == (["clean"], set())


def test_a_card_that_was_taken_for_its_twin_shifting_is_no_proof_of_a_wrong_order(table, cloth):
    cloth.lay("P1:KH B1:QS").change("P1", strayed=0.3)
    cloth.wait(0.75).lay("B2:JD").change("P1", strayed=0)
    cloth.lay("P2:10D").wait(2)
    assert table.faults == set()


def test_a_first_card_that_is_found_only_when_it_is_turned_is_no_wrong_order(table, cloth):
    cloth.deal("B1 P2 B2").lay("B1:KH B2:9S P1:9S P2:10C").wait(2).sweep()
    assert (verdicts(table), table.faults) == (["clean"], set())


def test_a_printed_box_that_passed_for_a_back_does_not_put_the_bankers_card_first(table, cloth):
    cloth.deal().lay("B1:2H B2:QS B3 P3:4C B3:2S P1:3C P2:10H").wait(4).sweep()
    assert table.faults == set()


def test_a_back_that_the_sabot_camera_has_not_counted_is_no_card(table, cloth):
    for card, place in zip(["8H", "6D", "AH"], ["P1", "B1", "P2"], strict=True):
        pass_the_lip(table, card)
        cloth.lay(f"{place}:{card}")
    cloth.lay("B2")
    pass_the_lip(table, "JC")
    cloth.lay("B2:JC").sweep()
    assert (hands(table), verdicts(table), table.table.game.strays) == (["8H AH", "6D JC"], ["clean"], ())


def test_a_card_that_seemed_to_lie_there_since_the_last_coup_is_in_its_hand_once_it_is_turned(table, cloth):
    cloth.lay("P1:9H B1:7S P2:KD B2:KC").sweep()
    cloth.put("P1", laid_at=1, rested_at=1)
    cloth.wait(1).lay("B1 P2 B2 B1:QS B2:7C P1:4H P2:3S").sweep()
    assert (hands(table), verdicts(table)) == (["4H 3S", "QS 7C"], ["clean", "clean"])


def test_a_coup_with_a_face_unseen_ends_when_it_is_swept_and_spares_the_next(table, cloth):
    cloth.deal().lay("B1:6C P1:QC P2:9C").sweep(2)
    assert table.view().ended
    cloth.wait(1).deal().lay("B1:KS B2:9C P1:4H P2:2D").sweep()
    assert sorted(verdicts(table)) == ["clean", "unresolved"]


def test_both_cameras_count_each_card_once(table, cloth):
    for card, place in zip(["4H", "KS", "4H", "6C"], ["P1", "B1", "P2", "B2"], strict=True):
        pass_the_lip(table, card)
        cloth.lay(place)
    cloth.wait(1).lay("B2:6C B1:KS P2:4H P1:4H")
    assert (hands(table), table.view().winner, table.faults) == (["4H 4H", "KS 6C"], "player", set())


def test_plaques_that_pass_for_backs_do_not_put_the_sabots_cards_out_of_place(table, cloth):
    cloth.put("one", spot=-2 + 1.5j)
    cloth.put("two", spot=2 + 1.5j)
    cloth.wait(1)
    pass_the_lip(table, "9H KS KD 6C")
    cloth.deal().lay("B1:KS B2:6C P1:9H P2:KD").sweep()
    assert (hands(table), verdicts(table), table.faults) == (["9H KD", "KS 6C"], ["clean"], set())


def test_a_shown_card_that_is_not_the_one_dealt_is_switched(table, cloth):
    pass_the_lip(table, "4H KS AD 6C")
    cloth.deal().lay("B1:KS B2:9C").wait(1)
    assert table.faults == {"card_switched"}


def test_a_third_card_beside_a_hand_with_one_face_unseen_is_no_switch(table, cloth):
    pass_the_lip(table, "6D 10C KH 5C 6D")
    cloth.lay("B1:10C B3:6D P1:6D P2:KH").wait(2).sweep(5)
    assert (verdicts(table), table.faults) == (["clean" if table.view().open else "unresolved"], set())


def test_cameras_that_differ_over_a_suit_or_a_court_say_only_what_they_agree_on(table, cloth):
    pass_the_lip(table, "4H KS AD 6C")
    cloth.deal().lay("B1:JS B2:6S").wait(5)
    assert (hands(table)[1], table.faults) == ("0? 6?", set())


def test_a_card_that_a_failing_sabot_camera_missed_is_no_switch(table, cloth):
    pass_the_lip(table, "9H")
    table.camera_changed("sabot", "the picture has stopped", "frozen", True)
    pass_the_lip(table, "KD 6C")
    cloth.deal().lay("B1:KS B2:6C P1:9H P2:KD").sweep()
    assert ([sorted(hand.split()) for hand in hands(table)], table.faults) == ([["9H", "KD"], ["6C", "KS"]], set())


def test_a_card_that_pauses_in_the_wrong_zone_raises_no_alarm(table, cloth):
    cloth.lay("P1:6H B1:3S P2:KD B2:KC P3:5S")
    cloth.change("P3", spot=2.8, rested_at=cloth.time)
    cloth.sweep()
    assert (hands(table), table.faults) == (["6H KD", "3S KC 5S"], set())


STOOD_ON_TWO = "P1:2H B1:7S P2:KD B2:KC"


def test_a_card_too_few_is_a_misdeal_when_the_places_were_seen_empty(table, cloth):
    cloth.lay(STOOD_ON_TWO).cover("arm", -2.8, area=4)
    cloth.patches = {}
    cloth.sweep()
    assert table.faults == {"player_stood_must_draw"}


@pytest.mark.parametrize("area", [0.7, 4], ids=["something unread", "an arm"])
def test_it_is_a_question_when_a_place_was_hidden(table, cloth, area):
    cloth.lay("P1:2H B1:7S P2:KD").cover("it", -2.8, area).lay("B2:KC").sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_or_when_a_camera_failed(table, cloth):
    cloth.lay(STOOD_ON_TWO)
    table.camera_changed("overhead", "the picture has stopped", "frozen", True)
    table.camera_changed("overhead", "live", "live", False)
    cloth.sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_or_when_there_is_no_room_in_the_picture_for_another_card(table):
    narrow = ((0.26, 0.0, 0.5), (0.0, 0.4, 0.5), (0.0, 0.0, 1.0))
    cloth = Cloth(lambda scene: table.saw(replace(scene, to_picture=narrow)))
    for name, card, spot in (("P1", "2H", -0.4), ("B1", "7S", 0.4), ("P2", "KD", -1.2), ("B2", "KC", 1.2)):
        cloth.put(name, card, spot)
        cloth.wait(0.75)
    cloth.sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_a_card_too_many_that_was_read_only_once_is_a_question(table, cloth):
    cloth.lay("P1:6H B1:7S P2:KD B2:KC").put("P3", "6H", sure=False)
    cloth.wait(5).sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_a_card_too_many_of_which_only_an_index_ever_showed_is_a_question(table, cloth):
    cloth.deal().lay("B1:KS B2:9C P1:4H P2:AD")
    cloth.put("B3", "QS", spot=2, whole=False)
    cloth.sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


@pytest.mark.parametrize(("first", "fault"), [("P3", None), ("B3", "player_stood_must_draw")])
def test_two_thirds_that_both_lay_there_before_either_was_shown_came_as_they_were_laid(table, cloth, first, fault):
    cloth.deal().lay("P1:QH B1:2C P2:QD B2:2D")
    laid_at = {"P3": cloth.time + 0.5, "B3": cloth.time + 0.5} | {first: cloth.time}
    for name, card in (("B3", "9C"), ("P3", "3D"))[:: 1 if first == "P3" else -1]:
        cloth.wait(0.5 if len(cloth.tracks) == 5 else 1.25).put(name, card, laid_at=laid_at[name])
    cloth.sweep()
    assert (verdicts(table), table.faults) == ((["misdeal"], {fault}) if fault else (["clean"], set()))


def test_an_unread_card_is_asked_about_until_it_is_read(table, cloth):
    cloth.lay("P1:9H B1:?? P2:KD B2:KC")
    assert table.view().question.kind == "unread"
    cloth.change("B1", card="7S")
    cloth.sweep()
    assert (hands(table), verdicts(table)) == (["9H KD", "7S KC"], ["clean"])


def test_what_is_there_between_coups_is_in_no_hand(table, cloth):
    cloth.put("printed", "AS", -2 + 2j, laid_at=ALREADY_THERE, rested_at=ALREADY_THERE, printed=True)
    for _ in range(2):
        cloth.deal().lay("B1:7S B2:KC P1:9H P2:KD").sweep(0.5)
        cloth.put("discards", "9H", -3 - 2j)
        cloth.wait(2)
        assert hands(table) == ["9H KD", "7S KC"]
    assert (verdicts(table), table.view().coup) == (["clean"] * 2, 2)


def test_a_plaque_that_is_read_as_a_card_is_taken_back_once_the_hands_lie_elsewhere(table, cloth):
    cloth.put("plaque", "8C", -1 + 2j)
    cloth.wait(1).deal().lay("B1:7S B2:KC P1:9H P2:KD").sweep()
    assert (hands(table), verdicts(table), table.faults) == (["9H KD", "7S KC"], ["clean"], set())


def test_one_card_shown_and_taken_away_is_no_coup(table, cloth):
    cloth.lay("P1:9H").sweep(5)
    assert (hands(table), verdicts(table)) == (["", ""], [])


def test_a_coup_ended_by_hand_is_not_ended_again(table, cloth):
    cloth.lay("P1:9H B1:7S P2:KD B2:KC")
    enter(table, "end")
    cloth.sweep().lay("P1:2C")
    assert (hands(table), table.view().coup) == (["2C", ""], 2)


def test_the_croupiers_correction_stands(table, cloth):
    cloth.lay("P1:9H B1:7S P2:KD B2:KC")
    enter(table, "fix:B1=8S")
    cloth.sweep()
    assert hands(table) == ["9H KD", "8S KC"]


def test_a_restarted_camera_takes_up_the_coup_in_hand(table, cloth):
    cloth.wait(100).lay("P1:2H B1:3S P2:KD B2:KC P3:6D")
    cloth.time, cloth.tracks, cloth.more = 0, {}, {"first": True}
    for name, card in (("P3", "6D"), ("P1", "2H"), ("B1", "3S"), ("P2", "KD"), ("B2", "KC")):
        cloth.put(name, card, laid_at=ALREADY_THERE, rested_at=ALREADY_THERE, printed=True)
    cloth.wait(0.25).more = {}
    cloth.wait(1).lay("B3:AD").sweep()
    assert (hands(table), verdicts(table)) == (["2H KD 6D", "3S KC AD"], ["clean"])


def test_zones_say_whose_a_card_is_and_follow_a_knocked_camera(table, cloth):
    table.overhead.zones = Zones(player=box(0.55, 0.3, 0.7, 0.7), banker=box(0.3, 0.3, 0.45, 0.7))
    cloth.more = {"knock": ((1, 0, 0.1), (0, 1, 0), (0, 0, 1))}
    cloth.wait(0.25).more = {}
    for name, card, spot in (("P1", "2S", 2.5), ("none", "3S", 1), ("B1", "4S", -0.7)):
        cloth.put(name, card, spot)
        cloth.wait(0.75)
    assert hands(table) == ["2S", "4S"]


def test_zones_are_offered_from_a_coup_whichever_side_the_player_is_on(table, cloth):
    assert table.overhead.offer is None
    cloth.lay("B1:2H P1:7S B2:KD P2:KC")
    offer = table.overhead.offer
    at = [offer.hand_at(point) for point in ((0.6, 0.5), (0.85, 0.5), (0.15, 0.5), (0.6, 0.9))]
    assert at == [Hand.PLAYER, Hand.PLAYER, Hand.BANKER, None]


def test_a_camera_that_makes_nothing_of_what_it_sees_says_so_until_it_reads_a_card(table, cloth):
    cloth.wait(60)
    assert not table.overhead.sees_nothing
    cloth.more = {"puzzles": 4}
    assert cloth.wait(1) and table.overhead.sees_nothing
    cloth.more = {}
    assert cloth.lay("P1:9H B1:7S P2:KD B2:KC").sweep() and not table.overhead.sees_nothing
    enter(table, "9H 7S KD KC")
    cloth.wait(1)
    enter(table, "show:P show:B end")
    assert cloth.wait(1) and table.overhead.sees_nothing


FAN = {"P1": -1, "P2": -1.3, "P3": -1.6, "B1": 1, "B2": 1.3, "B3": 1.6}


@pytest.fixture
def fanned(cloth, monkeypatch):
    monkeypatch.setattr(scenes, "PLACES", {side: [FAN[f"{side}{n}"] for n in (1, 2, 3)] for side in "PB"})
    return cloth


def test_a_third_card_that_was_taken_for_a_back_turned_over_is_still_the_third(table, fanned):
    fanned.deal().lay("B1:KS B2:6C")
    fanned.change("P2", card="7S", spot=-1.6 + 0j, shown_at=fanned.time)
    fanned.tracks["P3"] = fanned.tracks.pop("P2")
    fanned.wait(2).lay("B3:3D P1:4H P2:AD").sweep()
    assert (hands(table), verdicts(table), table.faults) == (["4H AD 7S", "KS 6C 3D"], ["clean"], set())


def test_a_coup_is_not_clean_with_a_lower_card_never_read(table, fanned):
    fanned.deal().lay("B1:KS B2:7C P3:4S").wait(1).lay("P1:2H").sweep(2)
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_nor_with_a_card_left_face_down_beside_a_hand(table, cloth):
    cloth.lay("P1:9H B1:7S P2:KD B2:KC B3").sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_three_faces_that_come_at_once_are_a_question_if_it_matters_which_is_the_third(table, cloth):
    cloth.lay("B1:KS B2:7C")
    for name, card in (("P1", "2H"), ("P2", "4D"), ("P3", "KC")):
        cloth.put(name, card, FAN[name])
    cloth.wait(5).sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


def test_a_third_card_laid_squarely_on_another_is_a_third_card(table, cloth):
    cloth.lay("P1:2H B1:7S P2:KD B2:KC").change("P2", presence="covered")
    cloth.wait(0.25).put("P3", "6C", spot=-1.8)
    cloth.wait(2).sweep()
    assert (hands(table), verdicts(table), table.faults) == (["2H KD 6C", "7S KC"], ["clean"], set())


def test_a_card_that_seems_to_go_just_as_a_third_lands_on_it_is_no_switch(table, cloth):
    cloth.deal().lay("B1:10H B2:JD").take("B2")
    cloth.put("B3", "AH", spot=1.75)
    cloth.wait(2).lay("P1:KH P2:6C").sweep()
    assert (table.faults, "misdeal" in verdicts(table)) == (set(), False)


def test_a_card_that_may_hide_one_like_it_proves_no_card_too_few(table, cloth):
    cloth.lay(STOOD_ON_TWO).change("P2", doubled=True)
    cloth.wait(3).sweep()
    assert (verdicts(table), table.faults) == (["unresolved"], set())


@pytest.mark.parametrize("meanwhile", ["gone", "covered"], ids=["lifted", "under a hand"])
def test_a_face_that_changes_after_the_result_is_switched_and_moves_no_money(table, cloth, meanwhile):
    enter(table, "bank:1000 banco:3")
    cloth.deal().lay("B1:KS B2:7C P1:KH P2:6D").wait(2).change("P2", presence=meanwhile)
    assert table.view().winner == "banker"
    winners = set()
    table.listen(lambda view: winners.add(view.winner))
    cloth.wait(0.5).put("P9", "9D", spot=-1.8)
    cloth.wait(2).sweep()
    assert (verdicts(table), table.faults, "player" in winners) == (["misdeal"], {"card_switched"}, False)


def won_by_the_banker(table, cloth, **p2):
    enter(table, "bank:3=5000 banco:4")
    cloth.deal().lay("B1:KS B2:7C P1:KH").change("P2", card="6D", shown_at=cloth.time, **p2)
    cloth.wait(3)
    assert table.view().winner == "banker"
    winners = set()
    table.listen(lambda view: winners.add(view.winner))
    return winners


@pytest.mark.parametrize("faces", ["P2:9D", "P2:?? P2:9D"])
def test_a_sure_face_that_changes_on_its_own_track_after_the_result_is_switched(table, cloth, faces):
    winners = won_by_the_banker(table, cloth)
    cloth.lay(faces).wait(3).sweep(4)
    assert (verdicts(table), table.faults, "player" in winners) == (["misdeal"], {"card_switched"}, False)
    enter(table, "rule:stand")
    assert (table.view().history[0].winner, table.view().bank.amount) == ("banker", "9750.00")


def test_a_sure_face_that_is_then_read_once_as_another_is_a_question(table, cloth):
    winners = won_by_the_banker(table, cloth)
    cloth.change("P2", card="9D", sure=False)
    cloth.wait(5).sweep(4)
    assert (verdicts(table), table.faults, "player" in winners) == (["unresolved"], set(), False)


@pytest.mark.parametrize(("sure", "better", "winner"), [(False, "9D", "player"), (True, "6H", "banker")])
def test_a_better_look_after_the_result_is_no_switch(table, cloth, sure, better, winner):
    won_by_the_banker(table, cloth, sure=sure)
    cloth.change("P2", card=better, sure=True)
    cloth.wait(3).sweep(4)
    assert (hands(table)[0], verdicts(table), table.faults) == (f"KH {better}", ["clean"], set())
    assert table.view().history[0].winner == winner


def test_a_card_replaced_after_a_pressed_end_is_switched(table, cloth):
    winners = won_by_the_banker(table, cloth)
    enter(table, "end")
    cloth.take("P2").wait(0.25).put("P9", "9D", spot=-1.8)
    cloth.wait(3).sweep(4)
    assert (verdicts(table), table.faults, "player" in winners) == (["misdeal"], {"card_switched"}, False)
    enter(table, "rule:stand")
    assert (table.view().history[0].winner, table.view().bank.amount) == ("banker", "9750.00")
    cloth.deal().lay("B1:7S B2:KC P1:9H P2:KD").sweep()
    assert sorted(verdicts(table)) == ["clean", "misdeal"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        pytest.param(lambda table, cloth: cloth.take("P1 P2"), id="a hand is cleared"),
        pytest.param(lambda table, cloth: cloth.take("P2 B1"), id="cards are gathered"),
        pytest.param(lambda table, cloth: cloth.change("P2", presence="covered"), id="dealt on top"),
        pytest.param(lambda table, cloth: cloth.take("P2").change("B1", strayed=2), id="another is pushed away"),
        pytest.param(lambda table, cloth: cloth.take("P2").put("B3"), id="a back comes too"),
        pytest.param(lambda table, cloth: (cloth.take("P2"), pass_the_lip(table, "9D")), id="it left the sabot"),
    ],
)
def test_clearing_and_dealing_after_a_pressed_end_are_no_switch(table, cloth, meanwhile):
    won_by_the_banker(table, cloth)
    enter(table, "end")
    meanwhile(table, cloth)
    cloth.wait(0.5).put("P9", "9D", spot=-1.8)
    cloth.wait(3).sweep(4)
    assert ([(past.verdict, past.winner) for past in table.view().history], table.faults) == (
        [("clean", "banker")],
        set(),
    )


def test_a_card_whose_middle_is_beyond_the_pictures_edge_is_in_its_hand(table, cloth):
    cloth.put("P1", "7C", spot=-1 + 2.6j)
    assert cloth.wait(1) and hands(table) == ["7C", ""]


@pytest.mark.parametrize(
    ("turn", "player"),
    [(((-1, 0, 1), (0, -1, 1), (0, 0, 1)), (0.9, 0.5)), (((0, -1, 1), (1, 0, 0), (0, 0, 1)), (0.5, 0.1))],
    ids=["a half turn", "a quarter"],
)
def test_the_zones_turn_with_the_picture(table, cloth, turn, player):
    cloth.more = {"knock": turn}
    cloth.wait(0.25)
    at = table.overhead.zones.hand_at
    assert (at(player), at((1 - player[0], 1 - player[1]))) == (Hand.PLAYER, Hand.BANKER)


def test_after_a_change_that_the_zones_could_not_follow_coups_are_questions_until_one_is_dealt_as_it_should(
    table, cloth
):
    cloth.more = {"lost": True, "first": True}
    cloth.wait(0.25).more = {}
    cloth.deal("B1 P1 B2 P2").lay("P1:9H P2:KD B1:7S B2:KC").wait(4).sweep()
    assert (verdicts(table), table.faults, table.overhead.doubts_zones) == (["unresolved"], set(), True)
    cloth.wait(1).deal().lay("B1:7S B2:KC P1:9H P2:KD").sweep()
    assert (sorted(verdicts(table)), table.overhead.doubts_zones) == (["clean", "unresolved"], False)


@pytest.mark.slow
@given(
    st.permutations(["2H", "9S", "KD", "7C", "AH", "5D"]), st.lists(st.sampled_from([0, 1, 3]), min_size=6, max_size=6)
)
@settings(max_examples=25, derandomize=True, deadline=None)
def test_which_card_is_which_does_not_depend_on_their_values(cards, pauses):
    replay = Replay(STANDARD)
    cloth = Cloth(replay.inputs.saw).deal()
    for name, card, pause in zip(["B1", "B2", "P3", "B3", "P1", "P2"], cards, pauses, strict=True):
        cloth.lay(f"{name}:{card}").wait(pause)
    cloth.sweep()
    player, banker = ([str(card) for card in replay.table.game.coup.faces(hand)] for hand in Hand)
    assert (set(banker[:2]), banker[2:], set(player[:2]), player[2:]) == (
        {*cards[:2]},
        [cards[3]],
        {*cards[4:]},
        [cards[2]],
    )
