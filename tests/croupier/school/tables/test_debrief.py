"""Every plantable fault, caught early, caught late and missed, with each camera and with none."""

import pytest

from croupier.game.house import HOUSES
from croupier.school.tables import faults
from croupier.school.tables.stack import StackOrder, stack
from tests.croupier.school.tables import guests
from tests.croupier.school.tables.hall import CHEMMY, PUNTO, Table, floor_of, one_table

pytestmark = pytest.mark.slow

RULES = {CHEMMY: HOUSES["standard"], PUNTO: HOUSES["punto-banco"]}
OCCASIONS = {
    "player_drew_must_stand": "6H 3S KD QC",
    "banker_drew_must_stand": "2H 3S KD QC 8D",
    "draw_after_natural": "9H 3S KD QC",
    "card_against_call": "7H 4S KD QC",
}
WAITS = {"early": 700, "late": 12_000, "missed": None}
EXPECTED = [("caught", 3), ("caught", 2), ("missed", 0)]


def plantable(game):
    return [option.value for option in faults.plantable(RULES[game])]


def play(table, story, at, fault, wait, tapper=None):
    """The trainee stops play `wait` after word `at`. A stopped coup is then mended with the cards that are left."""
    table.tell(" ".join(story[: at + 1]))
    if tapper:
        tapper(time=table.room.now)
    if wait is not None:
        table.room.now += wait
        table.press("stop", time=table.room.now)
        table.room.now += 5000
        table.answer(fault)
    table.tell(" ".join([*story[at + 1 :], "clear"]))
    if wait is not None or table.camera not in ("overhead", "both"):
        table.tell("end")
    table.room.now += 5000


@pytest.mark.parametrize("camera", ["sabot", "overhead", "slow", "none"])
@pytest.mark.parametrize("game", RULES)
def test_each_fault_that_an_accomplice_plants_in_a_shuffled_shoe(room, game, camera):
    house, got = RULES[game], {}
    with floor_of(room).running() as floor:
        table = Table(room, floor, 1, camera)
        for fault in plantable(game):
            table.call(game, accomplice=True, plant={"faults": [fault], "one_in": 1, "seed": 1}, calls=False)
            shoe = f"{OCCASIONS.get(fault, '2H 3S KD QC')} 7D 5C 4D".split()
            for wait in WAITS.values():
                early = [] if table.cue else [f"{hand}:{card}" for hand, card in zip("PBPB", shoe, strict=False)]
                table.tell(" ".join(early))
                story, did = guests.cued(table.cue.lines, shoe, house)
                at = guests.shows_at(story, fault, table.cue.lines, house) - len(early)
                assert did and bool(early) == (camera == "sabot" and fault not in ("wrong_order", "exposed_card"))
                play(
                    table,
                    story[len(early) :],
                    at,
                    fault,
                    wait,
                    lambda time: table.says(table.accomplice, "done", time=time),
                )
            got[fault] = table.marks(), [(coup.planted, coup.mark.ms) for coup in table.debrief()]
    planted = [(True, wait) for wait in WAITS.values()]
    assert got == {fault: ([(*it, fault) for it in EXPECTED], planted) for fault in plantable(game)}


@pytest.mark.parametrize(("game", "camera"), [(CHEMMY, "none"), (CHEMMY, "both"), (PUNTO, "none"), (PUNTO, "sabot")])
def test_each_fault_of_a_stacked_shoe_with_an_inspector(room, game, camera):
    house, got = RULES[game], {}
    with floor_of(room).running() as floor:
        table = Table(room, floor, 1, camera)
        for fault in plantable(game):
            order = StackOrder(seed=2, coups=3, faults=(fault,), one_in=1)
            table.call(game, inspector=True, stack=order, calls=False)
            for coup, wait in zip(stack(order, house).shoe, WAITS.values(), strict=True):
                story = guests.scripted(coup.script, coup.cards, house)
                at = guests.shows_at(story, fault, coup.script, house)
                play(
                    table,
                    story,
                    at,
                    fault,
                    wait,
                    lambda time, it=fault: table.says(table.inspector, "saw", it, time=time),
                )
            assert table.now is None, "the turn ends with the sheet"
            got[fault] = table.marks(), [coup.planted for coup in table.debrief()]
    assert got == {fault: ([(*it, fault) for it in EXPECTED], [True] * 3) for fault in plantable(game)}


@pytest.mark.parametrize("camera", ["sabot", "overhead", "slow"])
def test_a_stacked_shoe_with_only_its_sheet_is_marked_and_is_timed_where_a_camera_sees_the_moment(room, camera):
    house, marked, timed = RULES[CHEMMY], {}, set()
    with floor_of(room).running() as floor:
        table = Table(room, floor, 1, camera)
        for fault in plantable(CHEMMY):
            order = StackOrder(seed=2, coups=3, faults=(fault,), one_in=1)
            table.call(stack=order, calls=False)
            for coup, wait in zip(stack(order, house).shoe, WAITS.values(), strict=True):
                story = guests.scripted(coup.script, coup.cards, house)
                play(table, story, guests.shows_at(story, fault, coup.script, house), fault, wait)
            late = table.debrief()[1].mark
            assert late.out_of == (3 if late.ms else 2)
            marked[fault] = table.marks() == [
                ("caught", late.out_of, fault),
                ("caught", 2, fault),
                ("missed", 0, fault),
            ]
            timed |= {fault} if late.ms else set()
    assert marked == dict.fromkeys(plantable(CHEMMY), True)
    with_a_card = {"banker_drew_must_stand", "draw_after_natural", "extra_card", "card_against_call"}
    assert timed == {
        "sabot": with_a_card | {"wrong_order", "exposed_card"},
        "overhead": with_a_card | {"player_drew_must_stand", "player_stood_must_draw"},
    }.get(camera, set())


@pytest.mark.parametrize("camera", ["sabot", "overhead", "both", "slow", "none"])
def test_a_clean_coup_is_passed_and_stopping_it_is_a_false_alarm(room, camera):
    story = ["P:2H", "B:3S", "P:KD", "B:QC", "show:B", "P:8D", "show:P"]
    with one_table(room, camera, accomplice=True, plant={"one_in": 20, "seed": 1}, calls=False) as table:
        for wait, named in ((None, None), (900, "banker_stood_must_draw"), (900, "dropped_card")):
            assert table.cue.fault is None
            play(table, story, 5, named, wait)
        assert table.marks() == [("passed", 3, None), ("false_alarm", 0, None), ("false_alarm", 0, None)]


@pytest.mark.parametrize(("late", "points"), [(False, 2), (True, 1)])
def test_an_accomplice_says_whether_a_stop_that_the_camera_cannot_time_was_in_time(room, late, points):
    with one_table(room, accomplice=True, plant={"one_in": 20, "seed": 1}) as table:
        table.tell("2H 3S KD QC carte 7D P challenge=banker_stood_must_draw 5C")
        assert table.floor.helping(table.accomplice).asked
        table.says(table.accomplice, "saw", "banker_stood_must_draw", late=late)
        table.tell("end")
        mark = table.debrief()[0].mark
    assert (mark.points, mark.out_of) == (points, 3)


def test_a_stop_before_a_stacked_fault_has_come_is_a_false_alarm(room):
    order = StackOrder(seed=2, coups=1, faults=("banker_drew_must_stand",), one_in=1)
    with one_table(room, stack=order) as table:
        (coup,) = stack(order, RULES[CHEMMY]).shoe
        play(table, guests.scripted(coup.script, coup.cards, RULES[CHEMMY]), 3, "banker_drew_must_stand", 500)
        assert table.marks() == [("false_alarm", 0, None)]


def test_guests_who_leave_the_script_and_play_rightly_cost_him_nothing(room):
    order = StackOrder(seed=2, coups=1, faults=("banker_drew_must_stand",), one_in=1)
    with one_table(room, stack=order, calls=False) as table:
        table.tell(" ".join([*stack(order, RULES[CHEMMY]).shoe[0].cards[:-1], "end"]))
        assert table.marks() == [("passed", 3, None)]


def test_a_wrong_name_or_remedy_costs_its_own_mark_alone(room):
    with one_table(room, "none", accomplice=True, plant={"faults": ["extra_card"], "one_in": 1}) as table:
        for named, right_remedy in (("wrong_order", True), ("extra_card", False)):
            table.says(table.accomplice, "done", time=room.now)
            table.tell(f"stop challenge={named}")
            offered = table.now.naming.options
            table.press("remedy", next(it.value for it in offered if (it.label.en == "Burn the card.") == right_remedy))
            table.tell("end")
        assert len(offered) == 4
        assert [(it.mark.points, it.mark.named, it.mark.remedied) for it in table.debrief()] == [
            (2, False, True),
            (2, True, False),
        ]
