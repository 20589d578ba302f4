"""What release 971e107 stored opens whole. That release wrote the files in `971e107/`, so never write them again.

table/      a discreet table, stopped in coup 3. Coup 1 was voided after its closing, and coup 2 is not ruled on
backup/     the backup of that closing
class/      one trainee, with two drills and an audition done, and three items into an exam
cordless/   an outbox with two cards, and the keys of the table that it is paired with, made for this test alone
deck.npz    a learnt deck with strange letters, cut down to two cards by that release's own `save`
    evening.json.xz   a random evening full of slips, as SQL, with what the console showed at twenty of its rows
"""

import json
import lzma
import shutil
import socket
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from croupier.cordless.outbox import Outbox
from croupier.cordless.sender import Sender
from croupier.game.rules.house import STANDARD
from croupier.school import roster
from croupier.school.audition import results as auditions
from tests.commands import croupier
from tests.croupier.cordless.test_sabot import entries
from tests.croupier.record.migrations.test_released_slips import write_journal
from tests.croupier.school.pupils import CDF, PUNTO, SQUEEZED, Room, sit, work
from tests.croupier.school.test_exams import result
from tests.croupier.table.tables import enter, opened
from tests.croupier.web.rooms import eventually, room
from vision.sources.health import CameraHealth

STORED = Path(__file__).with_name("971e107")


def copied(name, tmp_path):
    return shutil.copytree(STORED / name, tmp_path / name)


def faces(hand):
    return [card.card for card in hand.cards]


def test_a_table_stopped_in_mid_coup_goes_on_with_its_misdeal_and_its_debt(tmp_path):
    folder = copied("table", tmp_path)
    for _ in range(2):
        with room(folder) as it:
            view = it.table.view()
            assert it.table.health()["ok"]
        assert (view.coup, view.open, view.call, view.shoe.left) == (3, False, "Card for the Player.", 298)
        assert (faces(view.player), faces(view.banker), view.undo) == ([None, None], ["3D", "KH"], "show:B")
        assert (view.fault, view.misdeal.coup) == ("player_drew_must_stand", 2)
        assert (view.bank.unknown, view.bank.banker, view.bank.covered) == (True, 5, "400.00")
        assert ([(each.coup, each.owing) for each in view.accounts], view.cognette.due_back) == ([(1, True)], "50.00")
    with opened(folder, open_play=False) as table:
        assert faces(enter(table, "undo").banker) == [None, None]
        view = enter(table, "show:B rule:restore@2 5C 4S show:P end")
        assert (faces(view.player), faces(view.banker)) == (["2H", "2C", "5C"], ["3D", "KH", "4S"])
        assert (view.winner, view.bank.banker_takes, view.cognette.total) == ("player", "2170.00", "30.00")
        assert enter(table, "owed:settled@1").cognette.due_back == "0.00"
        assert table.journal.damage() is None


@pytest.mark.slow
def test_an_evening_of_slips_comes_back_as_it_was_shown_wherever_it_stopped(tmp_path):
    evening = json.loads(lzma.decompress((STORED / "evening.json.xz").read_bytes()))
    for seen in evening["seen"]:
        (folder := tmp_path / str(seen["row"])).mkdir()
        write_journal(folder, seen["row"], evening["sql"])
        with opened(folder, open_play=False) as table:
            added_since = {"history": {"__all__": {"totals", "pairs", "naturals"}}}
            added_since["bank"] = {"stakes_are_open", "has_bets", "cover", "half"}
            added_since["misdeal"] = {"rulings": {"__all__": {"does"}}}
            shown = table.view().model_dump_json(include=set(seen["view"]), exclude=added_since)
        # That release said "Moved" of a sum that was corrected later.
        assert json.loads(shown.replace("Moved at first:", "Moved:")) == seen["view"]


@pytest.mark.slow
def test_its_closed_seance_and_its_debt_are_on_the_sheets(tmp_path):
    done = croupier("journal", "closing", "--data", copied("table", tmp_path), "--json")
    first, second = sorted(map(json.loads, done.stdout.splitlines()), key=lambda each: each["closed"] is None)
    assert [first[key] for key in ("table", "croupiers", "calculated", "counted", "tips")] == [
        *(2, ["Croupier"], "50.00", "50.00", "20.00")
    ]
    assert ([(debt["coup"], debt["guests"]) for debt in second["owed"]], second["undecided"]) == ([(1, "1000.00")], [2])


@pytest.mark.slow
def test_a_backup_is_restored(tmp_path):
    done = croupier("journal", "restore", copied("backup", tmp_path), "--data", tmp_path / "data", "--json")
    assert json.loads(done.stdout) == {"files": ["journal.sqlite", "settings.toml"], "set_aside": [], "missing": None}
    with room(tmp_path / "data") as it:
        view, seance = it.table.view(), it.client.get("/api/closing").json()["seance"]
        assert (it.table.health()["ok"], view.coup, view.open, view.shoe.left) == (True, 2, False, 308)
        assert (seance["calculated"], seance["counted"], seance["tips"]) == ("50.00", "50.00", "20.00")


def test_a_class_goes_on_in_the_middle_of_its_exam(tmp_path):
    school = Room(copied("class", tmp_path))
    with closing(school.school.store):
        figures = school.report(1).figures
        assert (school.school.code, figures.answers, figures.draw, figures.caught) == ("9PWTAVK7", 15, 100, 1)
        assert [view.number for view in sit(school, 1, 1)] == list(range(4, 27))
        assert result(school, 1, 1).points == 46


def test_a_class_keeps_its_audition_and_the_rule_that_its_exam_was_set_under(tmp_path):
    school = Room(copied("class", tmp_path), SQUEEZED)
    with closing(school.school.store):
        assert school.school.games == [PUNTO, CDF]
        with school.school.store.work() as db:
            audition = auditions.result(db, 1, with_review=True)
            assert (audition.game, audition.points, audition.out_of, audition.passed) == (CDF, 12, 12, True)
            assert sum(mark.points for coup in audition.review for _, mark in coup.marks) == audition.points
            (trainee,) = roster.everybody(db)
            assert roster.join(db, trainee.name, school.now, roster.key_of(db, 1))[0] == trainee
        school.house = STANDARD
        while view := school.school.sit(1, 1):
            work(school, 1, view, answer=(view.drill == "bank" and not view.options and "0.01") or None)
        marked = result(school, 1, 1)
        assert marked.passed and not marked.parts["bank"].reaches(marked.exam.pass_mark)


@pytest.mark.slow
def test_an_outbox_gives_its_cards_to_the_table_that_it_is_paired_with(tmp_path):
    folder, stopping = copied("cordless", tmp_path), threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def health():
        if stopping.is_set() and threading.current_thread() is sender:
            raise InterruptedError
        return CameraHealth("0", "live", 0.01, None)

    def say(line):
        if stopping.is_set():
            raise InterruptedError

    def send():
        with suppress(InterruptedError):
            Sender(outbox, outbox.pairing()._replace(address=address)).run(health, say)

    with room(folder, f'[cameras]\nsabot = "cordless://{address}"\n'), closing(Outbox(folder)) as outbox:
        (sender := threading.Thread(target=send, daemon=True)).start()
        eventually(lambda: entries(folder).startswith("10H 7S"))
        stopping.set()
        sender.join()


@pytest.mark.slow
def test_a_learnt_deck_reads_its_strange_letters():
    from tests.vision import scenes
    from tests.vision.learn.test_learn import odd_card
    from vision.learn import lessons

    hand = scenes.photo((odd_card("KH"), 150, 250, 2), (odd_card("QS"), 400, 250, 1))
    assert scenes.faces(hand, lessons.load(STORED / "deck.npz")) == ["KH", "QS"] != scenes.faces(hand)
