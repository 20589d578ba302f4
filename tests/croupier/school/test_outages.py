"""An outage costs no marks, and buys no time to think."""

import pytest

from croupier.school.exams import Terms
from tests.croupier.school.pupils import sit, work
from tests.croupier.school.test_exams import result


@pytest.fixture
def asked(room):
    me, exam = room.join(), room.school.set_exam(Terms(seed=1, draw=6, spot=0, bank=0)).id
    return me, exam, room.school.sit(me, exam)


@pytest.mark.parametrize(("tapped_ms", "points"), [(700, 6), (11_000, 5)])
def test_an_answer_is_timed_to_the_tap_however_long_it_waits_for_the_network(room, asked, tapped_ms, points):
    me, exam, view = asked
    room.now += tapped_ms + 12_000
    room.school.answer(me, view.id, "question", room.exercise(me, view).key, tapped_ms)
    sit(room, me, exam)
    assert (result(room, exam, me).points, result(room, exam, me).interrupted) == (points, 1)


@pytest.mark.parametrize("outage", ["restart and time out", "restart and reload", "time out", "reload", "lost reply"])
def test_an_interrupted_question_gives_way_to_another_with_a_full_clock(room, asked, outage):
    me, exam, view = asked
    first = room.exercise(me, view)
    if "restart" in outage:
        room.restart(down_ms=11_000)
    else:
        room.now += 5000 if outage == "lost reply" else 20_000
    if "time out" in outage:
        other, again = (room.school.answer(me, view.id, "question", "", 10_000, asking=1) for _ in range(2))
        assert again == other
    else:
        other = room.school.sit(me, exam, resent=outage == "lost reply")
    assert (other.number, other.stage, other.used_ms) == (1, "question", 0)
    assert room.exercise(me, other).skill != first.skill
    sit(room, me, exam)
    assert result(room, exam, me).points == 6


def test_time_that_runs_out_with_the_network_up_is_late(room):
    me = room.join()
    view = room.school.practise(me, "draw")
    room.now += 6000
    assert room.school.practise(me, "draw").used_ms == 6000
    room.now += 4200
    assert room.school.answer(me, view.id, "question", "", 10_000).review.mark.outcome == "late"


def test_walking_away_skips_only_three_questions_of_an_exam(room, asked):
    me, exam, view = asked
    for _ in range(4):
        room.now += 20_000
        view = room.school.sit(me, exam)
    assert (view.asking, view.used_ms) == (4, 20_000)
    work(room, me, view)
    sit(room, me, exam)
    assert result(room, exam, me).points == 5
