from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.house import HOUSES
from croupier.game.log import check_log
from croupier.game.rules.cards import DECK
from croupier.school.skills import Grasp
from croupier.school.tables import cues, faults, planting
from croupier.school.tables.facts import Seen, SeenCard
from tests.croupier.school.tables import guests

STANDARD = HOUSES["standard"]
RULES = [STANDARD, replace(STANDARD, banker_5_after_stand="chooses"), replace(HOUSES["punto-banco"], opening_burn=0)]
CODES = [str(card) for card in DECK]


@pytest.mark.slow
@settings(max_examples=150)
@given(st.sampled_from(RULES), st.lists(st.sampled_from(CODES), min_size=8, max_size=8), st.booleans())
def test_a_guest_who_does_as_his_cue_says_makes_that_very_misdeal_and_otherwise_none(house, shoe, knows_the_cards):
    totals = cues.Totals(guests.points(shoe[0:4:2]), guests.points(shoe[1:4:2])) if knows_the_cards else None
    for fault in set(faults.checked((), house)) - {"exposed_card"}:
        if plant := cues.cue(fault, house, totals, Random(shoe[0])):
            story, did = guests.cued(plant.lines, shoe, house)
            ((_, verdict),) = check_log([guests.as_a_log(story)], house)
            assert verdict.fault == (fault if did else None), (plant.lines, story)


def test_a_cue_names_the_total_with_a_sabot_camera_and_has_an_if_without():
    known, unknown = (cues.cue("player_drew_must_stand", STANDARD, it, Random()) for it in (cues.Totals(6, 3), None))
    assert known.lines[0].en == "The Player has 6. Ask for a card."
    assert unknown.lines[0].en == "If the Player has 6 or 7: Ask for a card."


def planted(terms, coups, counted, seat="both", seed=0):
    """The fault that came off in each coup of a shuffled shoe."""
    rng, earlier = Random(seed), []
    for _ in range(coups):
        shoe = rng.choices(CODES, k=8)
        four = Seen(
            cards=tuple(
                SeenCard(id=at, card=it, hand=None, placed=False, time=0, read=0) for at, it in enumerate(shoe[:4])
            )
        )
        plant = planting.for_the_accomplice(terms, seat, earlier, Seen(), counted, STANDARD)
        plant = plant or planting.for_the_accomplice(terms, seat, earlier, four, counted, STANDARD)
        earlier.append(plant.fault if guests.cued(plant.lines, shoe, STANDARD)[1] else None)
    return earlier


@pytest.mark.parametrize("counted", [True, False], ids=["with a sabot camera", "without"])
def test_faults_come_as_often_as_was_asked_and_each_has_its_turn(counted):
    terms = planting.Planting(faults=faults.checked((), STANDARD), one_in=4, seed=1)
    met = Counter(filter(None, planted(terms, 160, counted)))
    assert 36 <= met.total() <= 40 and len(met) == 9 and max(met.values()) <= 8


def test_an_accomplice_is_cued_only_for_the_hand_that_he_holds():
    terms = planting.Planting(faults=faults.checked((), STANDARD), one_in=1, seed=1)
    as_player, as_banker = (set(filter(None, planted(terms, 40, True, seat))) for seat in ("player", "banker"))
    assert as_player == {"player_drew_must_stand", "player_stood_must_draw"} == set(terms.faults) - as_banker


def test_weak_skills_pick_the_faults_and_those_not_yet_met_make_them_up_to_three():
    def grasp(percent):
        return Grasp(tries=10, right=percent // 10, percent=percent, level="shaky")

    sure = {f"{code} noticing": grasp(100) for code in faults.checked((), STANDARD) if code != "exposed_card"}
    weak = {"extra_card remedy": grasp(70), "wrong_order noticing": grasp(20)}
    assert faults.weakest(sure | weak, STANDARD) == ("wrong_order", "extra_card", "exposed_card")
    assert len(faults.weakest({}, STANDARD)) == len(faults.weakest(sure, STANDARD)) == 9
