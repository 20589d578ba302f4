"""The accomplice and the inspector: what each is told and asked, and what his word does."""

from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.school.errors import BadInput, SchoolError
from croupier.school.tables.presses import Press
from tests.croupier.school.pupils import Room
from tests.croupier.school.tables.hall import one_table

OVERDRAW = {"faults": ["banker_drew_must_stand"], "one_in": 1, "seed": 1}


def asked(table, who):
    found = table.floor.helping(who).asked
    return found and (found.coup, found.cue and found.cue.fault)


@pytest.mark.parametrize(
    ("kind", "late", "mark"),
    [("done", False, ("caught", 3)), ("done", True, ("caught", 2)), ("not_done", False, ("false_alarm", 0))],
)
def test_an_accomplice_who_had_not_tapped_is_asked_after_the_stop_even_once_the_turn_is_over(room, kind, late, mark):
    with one_table(room, "none", accomplice=True, plant=OVERDRAW) as table:
        table.tell("stop")
        table.answer("banker_drew_must_stand")
        assert table.marks() == [None] and table.debrief()[0].waiting
        assert asked(table, table.accomplice) == (1, "banker_drew_must_stand")
        assert table.floor.summons(table.accomplice).role == "accomplice" and not table.floor.summons(table.me)
        table.says(table.accomplice, kind, coup=1, late=late)
        assert table.marks()[0][:2] == mark


def test_a_late_word_that_makes_up_the_number_does_not_cut_off_the_coup_in_hand(room):
    with one_table(room, "none", accomplice=True, plant=OVERDRAW, coups=1) as table:
        room.now += 20_000
        table.tell("end")
        table.says(table.accomplice, "done", time=room.now)
        table.says(table.accomplice, "not_done", coup=1)
        table.tell("stop")
        table.answer("banker_drew_must_stand")
        assert table.marks() == [("passed", 3, None), ("caught", 3, "banker_drew_must_stand")]


def test_a_cue_that_found_no_occasion_is_asked_about_only_if_no_camera_can_tell(room):
    with one_table(room, "overhead", accomplice=True, plant=OVERDRAW, calls=False) as table:
        for third in ("7D", "8D"):
            assert table.cue.fault == "banker_drew_must_stand"
            table.tell(f"P:2H B:3S P:KD B:QC show:B P:{third} B:5C show:P clear")
            assert asked(table, table.accomplice) is None
        table.cameras["overhead"].state = "slow"
        room.now += 20_000
        table.says(table.accomplice, "end")
        assert asked(table, table.accomplice) == (3, "banker_drew_must_stand")
        table.says(table.accomplice, "not_done", coup=3)
        assert table.marks() == [("passed", 3, None), ("missed", 0, "banker_drew_must_stand"), ("passed", 3, None)]
        assert table.debrief()[1].planted


def test_a_second_tap_on_done_does_not_move_the_moment_and_a_tap_before_the_card_does_not_make_him_late(room):
    with one_table(room, accomplice=True, plant=OVERDRAW, calls=False) as table:
        table.tell("6H 7S KD QC")
        table.says(table.accomplice, "done", time=room.now)
        room.now += 9000
        table.tell("5C stop")
        assert table.debrief()[0].mark.ms == 1000
        table.cameras["sabot"].state = "absent"
        table.call(accomplice=True, plant=OVERDRAW)
        for _ in range(2):
            table.says(table.accomplice, "done", time=room.now)
            room.now += 3000
        table.tell("stop")
        assert table.debrief()[0].mark.ms == 7000


def test_a_sabot_camera_that_fails_or_cannot_read_leaves_a_cue_with_an_if(room):
    with one_table(room, accomplice=True, plant=OVERDRAW) as table:
        assert table.cue is None
        table.tell("6H ?? KD QC")
        assert table.cue.lines[0].en.startswith("If the Banker")
        table.tell("end 6H")
        table.cameras["sabot"].state = "absent"
        assert table.cue.lines[0].en.startswith("If the Banker")


def test_the_cue_follows_the_accomplice_to_another_hand(room):
    with one_table(
        room, "none", accomplice=True, plant={"faults": ["wrong_order", "player_stood_must_draw"], "one_in": 1}
    ) as table:
        for seat, fault in (("player", "player_stood_must_draw"), ("banker", "wrong_order")):
            table.says(table.accomplice, "seat", seat)
            assert table.cue.fault == fault


def test_with_no_camera_an_inspector_marks(room):
    with one_table(room, "none", inspector=True) as table:
        inspector = table.inspector
        room.now += 20_000
        table.says(inspector, "end")
        with pytest.raises(SchoolError, match="over already"):
            table.press("end")
        table.says(inspector, "saw", "dropped_card", time=room.now)
        table.tell("end")
        table.says(inspector, "saw", "stuck_cards", time=room.now)
        table.says(inspector, "saw")
        room.now += 20_000
        table.tell("end")
        for fault, late in (("", False), ("extra_card", True)):
            table.tell("stop")
            table.answer("extra_card")
            table.tell("end")
            coup, _ = asked(table, inspector)
            table.says(inspector, "saw", fault, coup=coup, late=late)
        assert table.marks() == [
            ("passed", 3, None),
            ("missed", 0, "dropped_card"),
            ("passed", 3, None),
            ("false_alarm", 0, None),
            ("caught", 2, "extra_card"),
        ]


def test_a_misdeal_that_was_not_cued_is_caught_on_the_accomplices_word(room):
    with one_table(room, "none", accomplice=True, plant={"one_in": 20, "seed": 1}) as table:
        table.tell("stop")
        table.answer("dropped_card")
        assert asked(table, table.accomplice) == (1, None)
        table.says(table.accomplice, "saw", "dropped_card")
        assert table.marks() == [("caught", 3, "dropped_card")]


def test_the_inspector_cannot_answer_a_cue_and_a_trainee_cannot_finish_his_way_out_of_a_miss(room):
    with one_table(room, "none", accomplice=True, inspector=True, plant=OVERDRAW) as table:
        with pytest.raises(BadInput):
            table.says(table.inspector, "not_done")
        table.says(table.accomplice, "done", time=room.now)
        room.now += 6000
        assert table.marks() == [("missed", 0, "banker_drew_must_stand")]


PRESSES = [
    "stop",
    "stop",
    "end",
    "undo",
    "discard",
    "challenge=extra_card",
    "remedy=0",
    "banker=draw",
    "carte",
    "2H",
    "9S",
    "KD",
    "5C",
    "finish",
    "wait",
]
WORDS = ["done", "not_done", "saw", "saw=wrong_order", "end", "seat=player"]
TAPS = st.tuples(st.just("me"), st.sampled_from(PRESSES)) | st.tuples(
    st.sampled_from(["accomplice", "inspector"]), st.sampled_from(WORDS)
)


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(st.tuples(TAPS, st.integers(0, 1)), min_size=15, max_size=40), st.booleans())
def test_whatever_is_tapped_in_whatever_order_the_record_has_the_debriefs_marks(tmp_path_factory, taps, stacked):
    """Some taps are for the coup before, as from a page that is behind."""
    room = Room(tmp_path_factory.mktemp("class"))
    shoe = {"stack": {"seed": 1, "coups": 3}} if stacked else {"plant": {"one_in": 1, "seed": 1}, "coups": 3}
    with closing(room.school.store), one_table(room, accomplice=True, inspector=True, **shoe) as table:
        for (who, tap), behind in taps:
            room.now += 6000 if tap == "wait" else 700
            coup, (kind, _, value) = max(1, table.floor.helping(table.inspector).coup - behind), tap.partition("=")
            with suppress(SchoolError):
                if who != "me":
                    table.says(getattr(table, who), kind, value, coup=coup, time=room.now)
                elif tap.isupper():
                    table.tell(tap)
                elif tap == "finish":
                    table.floor.finish(trainee=table.me)
                elif tap != "wait":
                    kind, value = ("entry", tap) if tap == "carte" else (kind, value)
                    table.floor.press(table.me, Press(coup=coup, kind=kind, value=value))
        for outcome, points, fault in filter(None, table.marks()):
            assert (outcome in ("caught", "missed")) == (fault is not None) and 0 <= points <= 3
