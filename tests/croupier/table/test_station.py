from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from croupier.app import open_station
from croupier.game.log import check_coup
from croupier.game.text import Refused
from croupier.record.journal import Journal
from croupier.record.pictures import Keeping, Pictures
from croupier.table.station import Options, Station
from hardware.lamps import Button, Press
from tests.croupier.game.stories import four
from tests.croupier.table.tables import ScriptedCamera, enter, opened
from vision.sources.camera import CameraHealth


@pytest.fixture
def station(tmp_path):
    with open_station(Options(tmp_path, open_play=False, sabot=ScriptedCamera)) as station:
        yield station


def lit(station):
    return {name: lamp["meaning"] for name, lamp in station.lights.view()["lamps"].items() if lamp["meaning"] != "off"}


def test_a_clean_coup_takes_four_presses(station):
    story = [
        ("4H KS AD 6C", "Player to speak: carte or non?", {}),
        (Button.CARTE, "Banker, show your cards.", {}),
        (Button.NEXT, "Card for the Player.", {"player": "card_due"}),
        ("7S", "Banker has six. Card for the Banker.", {"banker": "card_due"}),
        ("3D", "Banker has nine. Player, show your cards.", {}),
        (
            Button.NEXT,
            "Banker wins, nine to two. 50 for the cognette.",
            {"banker": "wins", "cognette": "commission_due"},
        ),
        (Button.NEXT, "Banker wins, nine to two. 50 for the cognette.", {"cognette": "commission_due"}),
        (Button.DROP, "Banker wins, nine to two. 50 for the cognette.", {}),
    ]
    enter(station.inputs, "bank:1000 banco:3")
    for number, (event, call, lamps) in enumerate(story):
        if isinstance(event, Button):
            station.pressed(press := Press(event, str(number)))
            station.pressed(press)
        else:
            for card in event.split():
                station.cameras["sabot"].see(card)
        assert (station.table.view().call, lit(station)) == (call, lamps)
    assert station.table.view("fr").call == "La banque gagne, neuf contre deux. 50 pour la cagnotte."


@pytest.mark.parametrize(
    ("entries", "lamps"),
    [
        (four(4, 3) + " carte show:B 9D", {"banker": "choice"}),
        (four(6, 7) + " non show:B", {"player": "stands", "banker": "stands"}),
        (four(6, 7) + " non show:B 2C", {"third": "question"}),
        (four(9, 7) + " show:P show:B", {"player": "wins", "third": "sabot_passes"}),
        (four(9, 7) + " stop", {"third": "last_coup"}),
        (four(6, 7) + " non show:B B:2C end", dict.fromkeys(("player", "third", "banker"), "misdeal")),
    ],
)
def test_lamps(station, entries, lamps):
    enter(station.inputs, entries)
    assert lit(station) == lamps


def test_a_misdeal_stays_up_until_it_is_ruled_and_play_goes_on_meanwhile(station):
    view = enter(station.inputs, four(6, 7) + " non show:B B:2C show:P end " + four(1, 1))
    assert (view.fault, view.misdeal.coup, view.call_kind) == ("banker_drew_must_stand", 1, "call")
    assert enter(station.inputs, view.misdeal.rulings[0].entry).fault is None


def test_with_no_call_the_pedal_asks_and_shows_nothing(station):
    enter(station.inputs, four(9, 7))
    station.pressed(Press(Button.NEXT, "1"))
    assert (station.table.view().call, station.table.view().banker.shown) == ("Player to speak: carte or non?", False)
    station.pressed(Press(Button.ABATTAGE, "2"))
    assert (station.table.view().question, station.table.view().next) == (None, "show:B")


@pytest.mark.parametrize("restarted", [False, True])
def test_a_clock_that_is_set_back_refuses_no_fresh_press(tmp_path, restarted):
    now = [datetime(2030, 1, 1, tzinfo=UTC)]
    with ExitStack() as running:
        table = running.enter_context(opened(tmp_path, open_play=False, clock=lambda: now[0]))
        enter(table, four(4, 3))
        now[0] -= timedelta(hours=1)
        if restarted:
            running.close()
            table = running.enter_context(opened(tmp_path, open_play=False, clock=lambda: now[0]))
        with pytest.raises(Refused, match="before this coup"):
            table.submit("non", "button", age=600)
        assert table.submit("carte", "button", age=0)


def test_a_press_from_before_this_coup_turns_up_nothing(tmp_path, monkeypatch):
    now, warnings = [0], []
    monkeypatch.setattr("croupier.table.inputs.presses.time", SimpleNamespace(monotonic=lambda: now[0]))
    with opened(tmp_path, open_play=False) as table:
        station = Station(table, Options(tmp_path, False, warn=warnings.append), Pictures(tmp_path, Keeping()))
        enter(table, four(4, 3))
        now[0] += 10
        station.pressed(Press(Button.ABATTAGE, "old", age=30))
        station.pressed(Press(Button.CARTE, "late", age=5))
        assert (table.view().player.shown, table.view().said, len(warnings)) == (False, "carte", 1)


def test_a_lost_camera_is_journalled(station, tmp_path):
    station.cameras["sabot"].on_health(CameraHealth("0", "absent", 2.0, "0: the camera was lost"))
    with Journal(tmp_path, write=False) as journal:
        assert [row.data for row in journal.rows() if row.kind == "note"] == [
            {"text": "0: the camera was lost", "camera": "absent", "touched": False}
        ]


def test_undo_takes_back_entries_one_by_one_and_never_reuses_an_id(station):
    view = enter(station.inputs, "4H KS undo undo AD")
    assert ([card.id for card in view.player.cards], view.banker.cards, view.undo) == ([3], [], "XX")


def test_next_is_an_entry_that_is_stored_as_what_it_meant_and_that_a_log_refuses(station, tmp_path):
    enter(station.inputs, four(6, 7) + " non NEXT")
    with Journal(tmp_path, write=False) as journal:
        assert journal.last_entry().data["entry"] == "show:B"
    with pytest.raises(Refused, match="pedal"):
        check_coup(four(6, 7) + " non next")


def test_a_cameras_warning_is_told_once_and_is_no_failure(tmp_path):
    told = []
    with open_station(Options(tmp_path, open_play=False, sabot=ScriptedCamera, warn=told.append)) as station:
        for warnings in (("refused",), ("refused", "losing"), ("refused",)):
            station.cameras["sabot"].on_health(CameraHealth("0", "live", 0.0, None, 3, warnings))
    with Journal(tmp_path, write=False) as journal:
        assert [row.data["text"] for row in journal.rows() if row.kind == "note"] == ["0: live"]
    assert told == ["refused", "losing"]


def becomes(station, view, state):
    problem = None if state == "live" else "the camera was lost"
    station.cameras[view].on_health(CameraHealth("0", state, 0.0, problem))


def asked(station):
    return (question := station.table.view().question) and question.text


ANOTHER_CARD = "Did another card leave the sabot?"


@pytest.mark.parametrize(
    ("before", "question"),
    [
        ("", None),
        ("4H KS", ANOTHER_CARD),
        (four(4, 3) + " carte", ANOTHER_CARD),
        (four(9, 7) + " show:P", None),
        (four(9, 7) + " show:P show:B end", None),
    ],
)
def test_a_restart_while_cards_may_be_due_asks_whether_one_left_unseen(tmp_path, before, question):
    options = Options(tmp_path, open_play=False, sabot=ScriptedCamera)
    with open_station(options) as station:
        enter(station.inputs, before)
    with open_station(options) as station:
        becomes(station, "sabot", "live")
        assert asked(station) == question


def test_the_bankers_card_is_not_given_to_the_player_after_an_outage_that_nobody_noticed(station):
    becomes(station, "sabot", "live")
    enter(station.inputs, four(4, 3) + " carte show:B")
    becomes(station, "sabot", "absent")
    becomes(station, "sabot", "live")
    station.cameras["sabot"].see("5D")
    assert (asked(station), len(station.table.view().player.cards)) == (ANOTHER_CARD, 2)
    view = enter(station.inputs, "nocard")
    assert (view.question, view.player.cards[2].card) == (None, "5D")


def test_an_outage_raises_no_question_if_cards_were_entered_by_hand(station):
    becomes(station, "sabot", "absent")
    enter(station.inputs, "4H KS")
    becomes(station, "sabot", "live")
    assert asked(station) is None


@pytest.mark.parametrize(("overhead", "question"), [("live", None), ("absent", ANOTHER_CARD)])
def test_nor_if_the_overhead_camera_was_watching(tmp_path, overhead, question):
    with open_station(Options(tmp_path, open_play=False, sabot=ScriptedCamera, overhead=ScriptedCamera)) as station:
        becomes(station, "sabot", "live")
        becomes(station, "overhead", overhead)
        enter(station.inputs, "4H KS")
        becomes(station, "sabot", "absent")
        becomes(station, "overhead", "live")
        becomes(station, "sabot", "live")
        assert asked(station) == question
