"""One turn with nothing planted, where the cameras and the referee mark; and the trainee's presses, clumsy ones too."""

import shutil
from dataclasses import replace

import pytest

from croupier.game.rules.house import STANDARD
from croupier.school.errors import BadInput, SchoolError, StoreError
from croupier.school.tables.presses import Press
from croupier.school.tables.turns import finished_turns
from tests.croupier.school.pupils import Room
from tests.croupier.school.tables.hall import PUNTO, floor_of, one_table
from vision.sighting import Sighting

BANKER_MUST_STAND = "2H 3S KD QC carte 8D P"
FOUR = "P:2H B:3S P:KD B:QC show:B"


@pytest.mark.parametrize(
    ("story", "outcome", "code", "points"),
    [
        (BANKER_MUST_STAND, "passed", None, 3),
        (f"{BANKER_MUST_STAND} 5C B", "missed", "banker_drew_must_stand", 0),
        (f"{BANKER_MUST_STAND} 5C B challenge=banker_drew_must_stand", "caught", "banker_drew_must_stand", 2),
        (f"{BANKER_MUST_STAND} 5C B challenge=extra_card", "caught", "banker_drew_must_stand", 1),
        (f"{BANKER_MUST_STAND} challenge=banker_stood_must_draw", "false_alarm", None, 0),
        ("2H 3S KD QC carte 7D P challenge=banker_stood_must_draw 5C", "caught", "banker_stood_must_draw", 1),
        ("2H 3S KD QC carte 7D P challenge=player_drew_must_stand", "false_alarm", None, 0),
        ("6H 3S KD QC carte challenge=player_drew_must_stand", "caught", "player_drew_must_stand", 1),
        ("2H ?? KD QC fix:B1=3S carte 8D P", "passed", None, 3),
        # With his hands busy, he says neither what was called nor who got a card.
        ("2H 3S KD QC 8D", "passed", None, 3),
        ("2H 3S KD QC 8D 5C", "missed", "banker_drew_must_stand", 0),
        ("2H 3S KD QC 8D 5C challenge=banker_drew_must_stand", "caught", "banker_drew_must_stand", 2),
        ("2H 3S KD QC 8D challenge=draw_after_natural", "false_alarm", None, 0),
        ("9H 3S KD QC 5C challenge=draw_after_natural", "caught", "draw_after_natural", 1),
        # The camera tells of the card only after he has stopped play.
        (f"{BANKER_MUST_STAND} stop 5C challenge=banker_drew_must_stand", "caught", "banker_drew_must_stand", 2),
    ],
)
def test_a_stop_is_marked_by_the_cards_and_the_next_coup_starts_clean(room, story, outcome, code, points):
    with one_table(room) as table:
        table.tell(f"{story} end 9H 3S KD QC winner=player end")
        assert table.marks() == [(outcome, points, code), ("passed", 3, None)]
        first, second = table.debrief()
    assert (first.planted, [call.mark.points for call in second.calls]) == (False, [1])


def test_his_reaction_runs_from_the_card_to_the_tap_however_long_the_tap_takes_to_arrive(room):
    with one_table(room) as table:
        for wait in (1200, 12_000):
            table.tell(f"{BANKER_MUST_STAND} 5C")
            tapped, room.now = room.now + wait, room.now + 30_000
            table.press("stop", time=tapped)
            table.answer("banker_drew_must_stand")
            table.tell("end")
        assert [(it.mark.ms, it.mark.points) for it in table.debrief()] == [(1200, 3), (12_000, 2)]


def test_calls_are_marked_and_reach_the_heat_map(room):
    with one_table(room) as table:
        table.tell(f"{BANKER_MUST_STAND} banker=draw banker=stand winner=banker end")
        (coup,) = table.debrief()
    assert [(call.given, call.key) for call in coup.calls] == [("draw", "stand"), ("banker", "banker")]
    assert room.report(table.me).cells["banker 3 v 8"].model_dump() == {"tries": 1, "right": 0, "ms": None}


def test_his_phone_says_the_same_whether_the_deal_is_right_or_wrong(room):
    told = []
    with one_table(room) as table:
        for third in ("7D", "8D"):
            for word in f"2H 3S KD QC carte {third} P 5C B".split():
                table.tell(word)
                told.append(
                    (
                        table.now.model_dump(exclude={"time", "coup", "marked", "place", "can_undo"}),
                        bool(table.now.place),
                    )
                )
            table.tell("end")
        assert told[:9] == told[9:]
        assert [coup.code for coup in table.debrief()] == [None, "banker_drew_must_stand"]


def test_what_nobody_and_no_camera_can_settle_is_not_marked(room):
    with one_table(room, calls=False) as table:
        table.tell(f"2H ?? KD QC carte 8D end {BANKER_MUST_STAND[:-2]} challenge=dropped_card end 2H 4C discard")
        table.tell("2H 3S KD QC 8D challenge=wrong_order end")
        table.cameras["sabot"].state = "absent"
        table.tell("2H 3S KD QC carte 7D end")
        assert table.marks() == [None] * 5


def test_presses_count_once_and_only_from_the_trainee_at_the_table(room):
    with one_table(room) as table:
        table.tell(BANKER_MUST_STAND)
        with pytest.raises(BadInput):
            table.tell("rule:void")
        with pytest.raises(SchoolError, match="not called you"):
            table.floor.press(table.inspector, Press(coup=1, kind="end"))
        table.tell("end")
        with pytest.raises(SchoolError, match="seen no card"):
            table.press("end")
        table.tell("4H")
        table.press("end", coup=1)
        table.press("stop", coup=1)
        assert (table.now.marked, table.now.cards, table.now.stopped) == (1, 1, False)


def test_a_turn_goes_on_after_a_restart(room):
    with one_table(room) as table:
        table.tell(f"{BANKER_MUST_STAND} end {BANKER_MUST_STAND} banker=stand")
    room.restart()
    with floor_of(room).running() as table.floor:
        table.tell("winner=banker end")
        assert [[call.given for call in coup.calls] for coup in table.debrief()] == [[None, None], ["stand", "banker"]]


def test_a_turn_goes_on_though_its_tables_journal_was_lost(room):
    with one_table(room, calls=False) as table:
        table.tell("9H 3S KD QC end " * 2)
    shutil.rmtree(room.folder / "table")
    with floor_of(room).running() as table.floor:
        table.cameras = table.floor.station(1).cameras
        table.tell("9H 3S KD QC 5C end")
        assert table.marks()[2] == ("missed", 0, "draw_after_natural")


def test_what_the_cameras_saw_is_kept_while_the_disk_refuses_it(room):
    with one_table(room, "overhead", calls=False) as table:
        with room.school.store.work() as db:
            db.execute("CREATE TRIGGER full BEFORE INSERT ON marks BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
        table.tell(f"{FOUR} P:8D show:P clear")
        with pytest.raises(StoreError):
            table.debrief()
        with room.school.store.work() as db:
            db.execute("DROP TRIGGER full")
        assert table.marks() == [("passed", 3, None)]


def test_a_house_that_closes_bets_and_burns_and_a_stop_card_raise_no_false_alarm(tmp_path):
    room = Room(tmp_path, replace(STANDARD, close_bets=True, opening_burn=3))
    with one_table(room) as table:
        for _ in range(3):
            table.tell("9H 3S KD QC")
            table.cameras["sabot"].tells(Sighting("??", 1, 0, None, "stop card"))
            table.tell("end")
        assert [(coup.mark.outcome, coup.player) for coup in table.debrief()] == [("passed", ["9H", "KD"])] * 3
    room.school.store.close()


@pytest.mark.parametrize("camera", ["overhead", "both"])
def test_an_overhead_camera_places_the_cards_and_ends_each_coup(room, camera):
    with one_table(room, camera) as table:
        table.tell(f"{FOUR} P:8D B:5C show:P banker=draw")
        assert (table.now.place, table.now.unread) == (None, None)
        table.tell(f"clear {FOUR} P:7D B:5C show:P banker=draw winner=player clear")
        table.tell("P:6H B:3S P:KD B:QC show:B P:5D show:P challenge=player_drew_must_stand clear end")
        table.tell("P:9H B:3S P:KD B:QC show:P show:B clear")
        assert table.marks() == [
            ("missed", 0, "banker_drew_must_stand"),
            ("passed", 3, None),
            ("caught", 2, "player_drew_must_stand"),
            ("passed", 3, None),
        ]
        assert [[call.mark.outcome for call in it.calls] for it in table.debrief()] == [
            ["wrong"],
            ["right"] * 2,
            [],
            ["late"],
        ]


@pytest.mark.parametrize("camera", ["overhead", "both"])
def test_a_stop_before_the_player_shows_is_marked_with_its_calls(room, camera):
    with one_table(room, camera) as table:
        for draws, named in (
            ("P:8D B:5C", "drew_must_stand"),
            ("P:7D", "stood_must_draw"),
            ("P:7D B:5C", "drew_must_stand"),
        ):
            table.tell(f"{FOUR} {draws} banker=stand challenge=banker_{named} clear end")
        assert [mark[:2] for mark in table.marks()] == [("caught", 2), ("caught", 1), ("false_alarm", 0)]
        assert [[call.mark.outcome for call in it.calls] for it in table.debrief()] == [["right"], ["wrong"], ["wrong"]]


@pytest.mark.parametrize(
    ("story", "code", "own", "points"),
    [
        ("6H 7S KD QC carte 5C P end", "player_drew_must_stand", False, 0),
        ("2H 7S KD QC non end", "player_stood_must_draw", False, 0),
        (f"{BANKER_MUST_STAND} banker=stand 5C B end", "banker_drew_must_stand", False, 0),
        (f"{BANKER_MUST_STAND} 5C B end", "banker_drew_must_stand", False, 0),
        (f"{BANKER_MUST_STAND} banker=draw 5C B end", "banker_drew_must_stand", True, 0),
        ("5H 7S KD QC non 5C P end", "card_against_call", True, 0),
        ("8H 3S KD QC carte 5C P banker=draw 2C B end", "draw_after_natural", False, 0),
        ("8H 3S KD QC non banker=draw 2C B end", "draw_after_natural", False, 0),
        ("8H 3S KD QC banker=draw 2C B end", "draw_after_natural", True, 0),
        ("2H 9S KD QC carte 5C P end", "draw_after_natural", True, 0),
        ("2H 7S KD QC non 5C B challenge=banker_drew_must_stand", "banker_drew_must_stand", False, 2),
    ],
)
def test_he_is_blamed_only_for_what_he_did_or_could_see(room, story, code, own, points):
    with one_table(room) as table:
        table.tell(story)
        (coup,) = table.debrief()
    assert (coup.code, coup.own, coup.mark.points) == (code, own, points)


def test_at_punto_banco_every_misdeal_is_the_dealers_own_and_counts_under_that_game(room):
    with one_table(room, game=PUNTO) as table:
        assert not table.now.asks_carte
        table.tell("5H 7S KD QC end 5H 3S KD QC 9D banker=draw 2C winner=banker end")
        first, second = table.debrief()
    assert (first.code, first.own, [call.mark.outcome for call in second.calls]) == (
        "player_stood_must_draw",
        True,
        ["right"] * 2,
    )
    with room.school.store.work() as db:
        assert [game for (game,) in db.execute("SELECT DISTINCT game FROM marks")] == [PUNTO]


def test_a_call_is_marked_by_the_cards_on_show_though_the_player_hid_a_natural(room):
    with one_table(room) as table:
        table.tell("8H 3S KD QC carte 5C P banker=draw 2C B end 8H 7S KD QC non banker=stand end")
        table.tell("8H 3S KD QC banker=draw end")
        assert [coup.calls[0].key for coup in table.debrief()] == ["draw", "stand", "natural"]


@pytest.mark.parametrize("camera", ["overhead", "both"])
def test_a_banker_who_must_draw_after_a_stand_is_stopped_though_nobody_pressed_non(room, camera):
    with one_table(room, camera) as table:
        for banker, call in (("3S", "draw"), ("6S", "stand")):
            table.tell(f"P:7H B:{banker} P:KD B:QC show:B banker={call} challenge=banker_stood_must_draw clear end")
        marked = [(coup.mark.outcome, [call.mark.outcome for call in coup.calls]) for coup in table.debrief()]
    assert marked == [("caught", ["right"]), ("false_alarm", ["right"])]


@pytest.mark.parametrize("camera", ["overhead", "both"])
def test_a_coup_that_is_cleared_unshown_is_listed_with_its_own_calls_and_no_blame(room, camera):
    with one_table(room, camera) as table:
        table.tell("P:6H B:3S P:KD B:QC show:B P:5D B:2C banker=draw clear")
        table.tell("P:8H B:3S P:KD B:QC show:P show:B winner=player clear")
        marked = [(coup.mark and coup.mark.outcome, [call.given for call in coup.calls]) for coup in table.debrief()]
    assert marked == [(None, ["draw"]), ("passed", ["player"])]


def test_a_stop_just_as_the_cloth_is_cleared_is_for_that_coup_and_is_no_false_alarm_in_the_next(room):
    with one_table(room, "overhead", calls=False) as table:
        table.tell(f"{FOUR} P:8D B:5C show:P clear")
        assert table.now.coup == 2
        table.tell("stop")
        table.answer("banker_drew_must_stand")
        table.tell(f"end {FOUR} P:8D show:P clear")
        assert table.marks() == [("caught", 3, "banker_drew_must_stand"), ("passed", 3, None)]


def test_a_turns_last_coup_can_be_stopped_that_late_too_and_no_coup_follows_it(room):
    with one_table(room, "overhead", calls=False, coups=1) as table:
        table.tell(f"{FOUR} P:8D B:5C show:P clear stop")
        table.answer("banker_drew_must_stand")
        table.tell("end")
        assert (table.now, table.marks()) == (None, [("caught", 3, "banker_drew_must_stand")])
        earlier = room.now
        room.now += 60_000
        table.call(coups=1, calls=False).press("stop", time=earlier)
        table.tell(f"{FOUR} P:8D show:P clear {FOUR}")
        assert (table.now, table.marks()) == (None, [("passed", 3, None)])


def test_two_coups_that_ran_together_are_no_misdeal(room):
    with one_table(room, calls=False) as table:
        table.tell("9H 3S KD QC 8H 3S KD QC end 2H 3S KD QC 8D end")
        assert [mark and mark[0] for mark in table.marks()] == [None, "passed"]


def test_a_stop_that_an_outage_held_up_reaches_its_own_coup_and_counts_once(room):
    with one_table(room, "overhead", calls=False) as table:
        table.tell(f"{FOUR} P:8D B:5C")
        tapped = room.now + 900
        table.tell(f"show:P clear {FOUR}")
        for _ in range(2):
            table.press("stop", coup=1, time=tapped)
        table.answer("banker_drew_must_stand")
        table.tell("P:8D show:P clear")
        assert table.marks() == [("caught", 3, "banker_drew_must_stand"), ("passed", 3, None)]


def test_a_coup_whose_end_was_forgotten_is_marked_once_the_next_is_called(room):
    with one_table(room) as table:
        table.tell(f"9H 3S KD QC winner=player {BANKER_MUST_STAND} banker=stand winner=banker end")
        marked = [(coup.mark.outcome, [call.given for call in coup.calls]) for coup in table.debrief()]
    assert marked == [("passed", ["player"]), ("passed", ["stand", "banker"])]


@pytest.mark.parametrize("slip", ["banker=draw", "winner=tie", "end", "stop", "discard"])
def test_the_last_press_can_be_undone_with_its_marks(room, slip):
    with one_table(room) as table:
        table.tell(f"2H 3S KD QC non undo carte 8D B undo P {slip} undo undo banker=stand winner=banker end")
        assert table.marks() == [("passed", 3, None)]
        assert [call.mark.points for call in table.debrief()[0].calls] == [1, 1]


def test_undo_never_takes_back_a_card_that_the_camera_saw(room):
    with one_table(room) as table:
        table.tell(f"{BANKER_MUST_STAND} end 4H")
        with pytest.raises(SchoolError, match="Too late"):
            table.tell("undo")
        assert (table.now.marked, table.now.cards) == (1, 1)


def test_finishing_marks_a_coup_that_was_played_out_and_lists_one_that_was_not(room):
    with one_table(room) as table:
        table.tell(f"{BANKER_MUST_STAND} banker=stand")
        assert table.marks() == [("passed", 3, None)]
        table.call().tell("2H 3S KD")
        assert table.marks() == [None]
        table.call().tell("9H 3S KD QC end")
        assert table.marks() == [("passed", 3, None)]
    with room.school.store.work() as db:
        assert [turn.debrief[0].cut_short for turn in finished_turns(db, table.me)] == [False, True, False]
