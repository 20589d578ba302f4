from collections import Counter
from random import Random

import pytest

from croupier.school import marking, money, spot
from croupier.school.errors import BadInput, Unknown
from croupier.school.marking import Mark
from croupier.school.repetition import Memory, pick, remember
from tests.croupier.school.pupils import PACE, always_flag, fault_seen, never_flag, perfect, work


def drilled(room, drill, count, *policy, **habits):
    me = room.join()
    reviews = [work(room, me, room.school.practise(me, drill), *policy, **habits).review for _ in range(count)]
    return reviews, room.report(me).figures


def test_a_perfect_trainee_gets_every_mark_and_his_true_reaction_time(room):
    reviews, figures = drilled(room, "spot", 30, perfect)
    assert (figures.spot, figures.catch_rate, figures.false_alarm_rate, figures.reaction_ms) == (100, 100, 0, 600)
    assert figures.named == figures.remedied == figures.caught == sum(bool(review.fault) for review in reviews)


def test_never_flagging_earns_only_the_clean_coups_and_brings_misses_back(room):
    reviews, figures = drilled(room, "spot", 40, never_flag)
    assert [review.mark.points for review in reviews] == [0 if review.fault else 3 for review in reviews]
    assert (figures.catch_rate, figures.false_alarm_rate) == (0, 0)
    missed = Counter(review.fault.code for review in reviews if review.fault)
    assert missed.most_common(1)[0][1] >= 3


def test_always_flagging_loses_every_clean_coup(room):
    reviews, figures = drilled(room, "spot", 30, always_flag)
    assert {review.mark.points for review in reviews if not review.fault} == {0}
    assert (figures.catch_rate, figures.false_alarm_rate) == (100, 100)


def test_stopping_before_anything_shows_earns_nothing_even_on_a_misdeal(room):
    reviews, figures = drilled(room, "spot", 12, lambda view, house: "wrong_order")
    assert any(review.fault for review in reviews)
    assert (figures.spot, figures.false_alarms) == (0, 12)


def test_the_remedies_offered_after_an_early_stop_do_not_tell_what_was_coming(room):
    scene = spot.make("dropped_card", room.house, Random(1), True)
    attempt = marking.stop(marking.begin(scene, 0), 1, None, 1)
    attempt = marking.answer(scene, attempt, "fault", "exposed_card", None, 2)
    offered = [option.label for option in marking.options(scene, attempt)]
    assert room.house.irregularity("exposed_card").remedy in offered and scene.fault.remedy not in offered


def test_the_stop_the_fault_and_the_remedy_are_marked_apart(room):
    def a_beat_late_and_misnamed(view, house):
        return fault_seen(view.model_copy(update={"beats": view.beats[:-1]}), house) and "shoe_exhausted"

    me, marks = room.join(), set()
    for policy in (perfect, a_beat_late_and_misnamed) * 8:
        review = work(room, me, room.school.practise(me, "spot"), policy, remedy_right=False).review
        if review.fault and review.fault.code != "shoe_exhausted":
            assert review.mark.remedied == (review.remedy_label == review.fault.remedy)
            marks.add((review.mark.named, review.mark.points - review.mark.remedied, review.mark.ms))
    assert marks == {(True, 2, 600), (False, 1, PACE + 600)}


@pytest.mark.slow
@pytest.mark.parametrize("weakness", [{"answer": "stand"}, {"think_ms": 6000}], ids=["wrong", "slow"])
def test_a_trainee_who_is_weak_in_one_cell_meets_it_again_until_he_knows_it(room, weakness):
    me, weak, met = room.join(), "banker 3 v 9", []
    for number in range(260):
        view = room.school.practise(me, "draw")
        met.append(room.exercise(me, view).skill)
        work(room, me, view, **(weakness if met[-1] == weak and number < 160 else {}))
    first = met.index(weak)
    assert met[first:160].count(weak) >= (160 - first) // 11
    assert Counter(met[first:160]).most_common(1)[0][0] == weak
    assert met[200:].count(weak) <= 3
    cells = room.report(me).cells
    assert [skill for skill, cell in cells.items() if cell.right < cell.tries or cell.ms > 600] == [weak]


def test_what_was_half_learnt_comes_back_on_another_day():
    right, day = Mark(outcome="right", points=1, out_of=1, ms=500), 86_400_000
    memories = {"weak": remember(Memory(1, 0, 0), "draw", right, 10, 0), "known": remember(None, "draw", right, 9, 0)}
    weights = {"weak": 1, "known": 1, "other": 1000}
    today, later = ([pick(weights, memories, 11, now, Random(n)) for n in range(50)] for now in (1000, 4 * day))
    assert (today.count("weak"), later.count("known")) == (0, 0)
    assert later.count("weak") > 25


def test_nothing_is_sent_before_its_time_and_a_repeat_changes_nothing(room):
    me, school = room.join(), room.school
    view = school.practise(me, "spot")
    beats = room.exercise(me, view).beats
    assert (view.beats, view.options, view.review) == (beats[:1], (), None)
    assert [len(school.advance(me, view.id, seen).beats) for seen in (9, 1, 1, 2)] == [1, 2, 2, 3]
    assert school.answer(me, view.id, "remedy", "0").stage == "watch"
    stopped = school.stop(me, view.id, 2)
    assert (stopped.beats, stopped.options, stopped.review) == (beats[:2], spot.FAULTS, None)
    assert school.advance(me, view.id, 3).beats == beats[:2]
    with pytest.raises(Unknown):
        school.stop(room.join("Another"), view.id, 1)


def test_the_first_answer_stands_and_a_late_one_earns_nothing(room):
    me = room.join()
    view = room.school.practise(me, "draw")
    assert work(room, me, view, think_ms=10_001).review.mark.outcome == "late"
    assert work(room, me, view).review.mark.outcome == "late"
    assert room.report(me).figures.answers == 1


@pytest.mark.parametrize(("phone", "counted"), [(4200, 4200), (800, 800), (9000, 5000), (None, 5000)])
def test_a_phones_timing_is_believed_up_to_the_time_that_has_passed(room, phone, counted):
    me = room.join()
    view = room.school.practise(me, "draw")
    room.now += 5000
    assert room.school.answer(me, view.id, "question", view.options[0].value, phone).review.mark.ms == counted


@pytest.mark.parametrize("typed", ["3802.5", "3802,50", "3 802,50 €", "3\u202f802,5", "3,802.50", "£3'802.50"])
def test_an_amount_is_read_as_people_type_it(room, typed):
    question = money.make("new bank", room.house, Random(1))
    assert marking.answer(question, marking.begin(question, 0), "question", typed, None, 1).given == "3802.50"


@pytest.mark.parametrize("typed", ["1.950", "", "lots", "-5"])
def test_an_unclear_amount_is_asked_again_and_costs_nothing(room, typed):
    question = money.make("new bank", room.house, Random(1))
    with pytest.raises(BadInput, match="Write") as refusal:
        marking.answer(question, marking.begin(question, 0), "question", typed, None, 1)
    assert "Écrivez" in refusal.value.text.fr


@pytest.mark.parametrize(("typed", "language"), [("1,950", "en"), ("1 950", "fr"), ("1\u202f950", "fr")])
def test_an_amount_may_be_typed_as_his_page_prints_it(typed, language):
    assert marking.typed_amount(typed, language) == "1950.00"
