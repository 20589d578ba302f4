from collections import defaultdict
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.play.state import judgement
from croupier.game.rules.house import STANDARD, House
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.text import Text
from croupier.school import draw, money, spot
from croupier.school.plans import CHOICE, Planner
from croupier.school.staging import act
from croupier.school.tables.stack import StackOrder, stack
from tests.croupier.school import eyes

houses = st.builds(
    House,
    decks=st.sampled_from((1, 6, 8)),
    seats=st.integers(2, 14),
    banker_5_after_stand=st.sampled_from(("draws", "chooses")),
    choices=st.sampled_from(("free", "draw")),
    first_bank=st.sampled_from(("bid", "seat")),
    opening_burn=st.sampled_from((0, 3, "turn")),
    after_stop_card=st.sampled_from(("finish", "one-more")),
    commission=st.sampled_from((Decimal(5), Decimal("2.5"), Decimal(0))),
    close_bets=st.booleans(),
)
punto_houses = st.builds(
    replace,
    houses,
    game=st.just("punto-banco"),
    dealing=st.sampled_from(("squeezed", "face-up")),
    pair_pays=st.sampled_from((0, 11)),
)
seeds = st.integers(0, 2**32)


def every_fault(plan, house):
    """Each code that the referee finds at any beat, the first being set aside to look for another."""
    found = set()
    for game in spot.watched(plan, act(plan), house):
        while fault := judgement(game._replace(coup=game.coup._replace(waived=tuple(found)))).fault:
            found.add(fault.code)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("code", IRREGULARITIES)
@settings(max_examples=25)
@given(houses, seeds)
def test_a_coup_has_exactly_the_fault_that_its_key_names_or_none(code, house, seed):
    rng = Random(seed)
    plans = Planner(house, rng).twins(code)
    clean, faulty = (spot.scene(code, plan, house, rng).model_dump() for plan in plans)
    assert [every_fault(plan, house) for plan in plans] == [set(), {code}]
    assert clean["fault"] is None
    assert eyes.first_fault(clean["beats"], clean["note"], house) is None
    at = faulty["fault"]["visible_at"]
    assert eyes.first_fault(faulty["beats"], faulty["note"], house) == (at, faulty["fault"]["code"]) == (at, code)
    # Until then it cannot be told from its clean twin, and afterwards there is time to stop it.
    assert (faulty["note"], faulty["beats"][:at]) == (clean["note"], clean["beats"][:at])
    assert len(faulty["beats"]) - at >= 3


@pytest.mark.slow
@settings(max_examples=8)
@given(punto_houses, seeds)
def test_a_punto_banco_coup_has_exactly_its_fault_and_nobody_calls(house, seed):
    rng = Random(seed)
    assert not {CHOICE, "card_against_call"} & spot.skills(house).keys()
    for code in spot.skills(house):
        plans = Planner(house, rng).twins(code)
        clean, faulty = (spot.scene(code, plan, house, rng).model_dump() for plan in plans)
        assert [every_fault(plan, house) for plan in plans] == [set(), {code}]
        assert (clean["fault"], eyes.first_fault(clean["beats"], clean["note"], house)) == (None, None)
        at = faulty["fault"]["visible_at"]
        assert eyes.first_fault(faulty["beats"], faulty["note"], house) == (at, code)
        assert faulty["beats"][:at] == clean["beats"][:at] and len(faulty["beats"]) - at >= 3
        assert "banker" not in {beat["who"] for beat in faulty["beats"]}


@given(houses, seeds, st.sampled_from(list(IRREGULARITIES)), st.booleans())
def test_no_face_is_sent_that_the_table_cannot_see(house, seed, code, faulty):
    plan = Planner(house, Random(seed)).twins(code)[faulty and code != "face_up_in_sabot"]
    moments = act(plan)
    for moment, game in zip(moments, spot.watched(plan, moments, house), strict=True):
        sealed = {dealt.id for dealt in game.coup.cards[:4] if not dealt.public}
        assert not [move for move in moment.beat.moves if move.face and move.card in sealed]


def test_every_fault_can_be_named():
    assert sorted(option.value for option in spot.FAULTS) == sorted(IRREGULARITIES)


def test_both_sides_of_every_choice_come_up_as_clean_coups():
    rng, met = Random(1), set()
    for _ in range(60):
        plan, _ = Planner(STANDARD, rng).twins(CHOICE)
        assert every_fault(plan, STANDARD) == set()
        met.add((eyes.points(map(str, plan.banker)), plan.third.value, plan.drawn is not None))
    assert met == {(3, 9, True), (3, 9, False), (5, 4, True), (5, 4, False)}


@pytest.mark.slow
def test_nothing_seen_before_a_fault_says_that_the_coup_is_clean_or_that_it_is_not():
    """Each sign is weighed against the other coups that have come as far with no fault."""
    rng, weights, faults = Random(7), spot.skills(STANDARD), defaultdict(list)
    for skill in rng.choices(list(weights), list(weights.values()), k=1500):
        plan = Planner(STANDARD, rng).twins(skill)[rng.random() < 0.5]
        beats, note = [moment.beat.model_dump() for moment in act(plan)], plan.note and plan.note.wordings()
        found = eyes.first_fault(beats, note, STANDARD)
        for sign in eyes.signs(beats[: found[0]] if found else beats, note, STANDARD):
            faults[sign].append(bool(found))
    assert len(faults["duty", "choose"]) > 100
    for (kind, value), met in faults.items():
        usual = mean(fault for (other, _), each in faults.items() if other == kind for fault in each)
        assert abs(mean(met) - usual) < 0.1 + 1.5 / len(met) ** 0.5, (kind, value, mean(met), usual)


@pytest.mark.slow
@given(seeds)
def test_a_bankers_choice_has_a_twin_that_goes_wrong_only_after_it(seed):
    clean, faulty = Planner(STANDARD, Random(seed)).twins(CHOICE)
    scenes = [spot.scene(CHOICE, plan, STANDARD, Random(1)).model_dump() for plan in (clean, faulty)]
    at, before = scenes[1]["fault"]["visible_at"], scenes[1]["beats"]
    assert every_fault(faulty, STANDARD) == {faulty.fault}
    assert before[:at] == scenes[0]["beats"][:at] and ("duty", "choose") in eyes.signs(before[:at], None, STANDARD)


def test_the_remedy_and_its_basis_are_the_houses_own():
    wording = Text({"en": "Call the director.", "fr": "Appeler le directeur."})
    scene = spot.make("extra_card", replace(STANDARD, remedies=(("extra_card", wording),)), Random(1), True)
    assert (scene.fault.remedy, scene.fault.basis.en) == (wording, "house custom")
    offered = [scene.remedies[code] for code in scene.offers["extra_card"]]
    assert len(set(offered)) == 4 and wording in offered


@pytest.mark.slow
@settings(max_examples=12)
@given(houses | punto_houses, seeds)
def test_every_draw_question_has_the_tableaus_answer(house, seed):
    rng = Random(seed)
    for skill in draw.skills(house):
        question = draw.make(skill, house, rng)
        assert question.key == eyes.draw_answer(question.prompt.model_dump(), house)
        if skill[7].isdigit():
            assert eyes.points(question.prompt.hands[skill[:6]]) == int(skill[7])


def test_choices_are_stacked_far_above_their_share_of_a_shoe():
    weights = draw.skills(STANDARD)
    assert weights["banker 3 v 9"] / sum(weights.values()) > 5 * 0.0045


@given(houses, seeds)
def test_a_bank_question_can_always_be_answered(house, seed):
    for skill in money.skills(house):
        question = money.make(skill, house, Random(seed))
        offered = [option.value for option in question.prompt.options]
        assert question.key in offered if offered else Decimal(question.key) >= 0


def _table(question):
    banker, *guests = question.prompt.guests
    size = Decimal(banker.label.en.removeprefix("Bank ").replace(",", ""))
    by_priority = sorted(guests, key=lambda guest: (guest.seat == 0, (guest.seat - banker.seat) % 12))
    return banker.seat, size, {guest.seat: guest.label.en.replace(",", "") for guest in by_priority}


def _in_play(size, bets):
    taken = {}
    for seat, bet in bets.items():
        wanted = {"Banco": size, "Avec la table": size / 2}.get(bet) or Decimal(bet)
        taken[seat] = min(wanted, size - sum(taken.values()))
    return taken


@given(seeds)
def test_the_bank_keys_follow_from_what_is_shown(seed):
    asked = {skill: money.make(skill, STANDARD, Random(seed)) for skill in money.skills(STANDARD)}
    _, size, bets = _table(asked["cognette"])
    won = sum(_in_play(size, bets).values())
    cognette = (won / 20).quantize(Decimal("0.1"), ROUND_HALF_UP)
    assert (Decimal(asked["cognette"].key), Decimal(asked["new bank"].key)) == (cognette, size + won - cognette)

    who = asked["fading"].prompt.ask.en.split(":")[0].removeprefix("Seat ")
    assert Decimal(asked["fading"].key) == _in_play(*_table(asked["fading"])[1:])[int(who) if who.isdigit() else 0]
    stakes = _in_play(*_table(asked["who holds the cards"])[1:])
    assert int(asked["who holds the cards"].key) == max(stakes, key=stakes.get)

    banco = asked["banco priority"]
    loser = banco.prompt.facts and banco.prompt.facts[0].en.split()[1].replace("guest", "0")
    assert int(banco.key) == int(loser or next(iter(_table(banco)[2])))
    banker, _, passed = _table(asked["next sabot"])
    assert int(asked["next sabot"].key) == next(iter(passed), banker) % 12 + 1


def test_a_sheet_that_the_first_release_printed_is_still_that_seeds_shoe():
    assert stack(StackOrder(seed=1, coups=25), STANDARD).shoe[-1].cards == ("10D", "2S", "10D", "3S", "4C", "10S")
