import io
import json
import os
import sqlite3
from contextlib import closing as closed
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.app import open_station
from croupier.game.house import HOUSES
from croupier.game.notation.parsing import parse_line
from croupier.game.play.state import verdict
from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.record.closing import closing, sheet
from croupier.record.export import coups, write_log
from croupier.record.ledger import ledger
from croupier.record.seances import seances
from croupier.table.station import Options
from tests.commands import croupier
from tests.croupier.game.sessions import evening
from tests.croupier.game.stories import checked, four
from tests.croupier.table.tables import enter, opened, try_all

WIN = f" {four(6, 9)} end "
"""With a bank of 1,000 and a banco each time, the cognette takes 50, 97.50 and 190.10."""
TWO_WINS = "bank:3=1000 banco:4" + WIN + "banco:4" + WIN
PARIS = ZoneInfo("Europe/Paris")


def closings(table):
    return [closing(each, PARIS) for each in seances(table.journal, table.game)][::-1]


def figures(text):
    with opened(None) as table:
        enter(table, text)
        return [(each.calculated, each.counted, each.difference, each.tips) for each in closings(table)]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (TWO_WINS + "tip:20 tip:5,50 counted:147", [("147.50", "147.00", "-0.50", "25.50")]),
        (TWO_WINS + "tip:2000 tips:20 tip:5", [("147.50", None, None, "25.00")]),
        (TWO_WINS + "tip:20 tip:20 undo counted:147.50", [("147.50", "147.50", "0.00", "20.00")]),
        (TWO_WINS + "counted:14750 counted:147.50", [("147.50", "147.50", "0.00", "0.00")]),
        (TWO_WINS + "counted:1 undo banco:4" + WIN, [("337.60", None, None, "0.00")]),
        (f"bank:1000 banco:4 {four(6, 9)} tip:1", [("50.00", None, None, "1.00")]),
        (f"bank:1000 banco:4 {four(6, 9)} counted:60", [("50.00", "60.00", "10.00", "0.00")]),
        (TWO_WINS + "rule:void@2 counted:50", [("50.00", "50.00", "0.00", "0.00")]),
        (
            TWO_WINS + "tip:9 counted:150 session session bank:600 banco:1" + WIN + "counted:30",
            [("147.50", "150.00", "2.50", "9.00"), ("30.00", "30.00", "0.00", "0.00")],
        ),
        (
            TWO_WINS + "session banco:4" + WIN,
            [("147.50", None, None, "0.00"), ("190.10", None, None, "0.00")],
        ),
        ("", [("0.00", None, None, "0.00")]),
    ],
)
def test_the_figures_of_each_seance(entries, expected):
    assert figures(entries) == expected


def test_a_closing_ends_the_bank_and_a_later_ruling_changes_no_signed_sheet():
    with opened(None) as table:
        view = enter(table, 'relief("Zoé")' + " " + TWO_WINS + "counted:147.50")
        assert (view.call, view.bank.amount, view.cognette.total) == ("The séance is closed.", None, "0.00")
        (signed,) = closings(table)
        assert enter(table, "rule:void@2 bid:5=200").call == "The highest bid is 200. Any higher bid?"
        first, second = closings(table)
    assert first == signed and (first.croupiers, second.croupiers) == (["Zoé"], [])
    assert [dict(debt) for debt in second.owed] == [
        {"coup": 2, "cognette": "-97.50", "banker": "-1852.50", "guests": "1950.00", "due_back": "0.00"}
    ]


@pytest.mark.parametrize("entry", ["counted:0", "calculated"])
@pytest.mark.parametrize("so_far", ["4H", "4H 9S AD KC carte show:B"])
def test_nothing_is_closed_over_a_coup_in_play(entry, so_far):
    with opened(None, open_play=False) as table, pytest.raises(Refused, match="coup 1 is still in play"):
        enter(table, f"{so_far} tip:5 {entry}")


def test_the_calculated_cognette_stands_written_only_until_play_goes_on():
    with opened(None) as table:
        enter(table, TWO_WINS + "calculated tip:5")
        assert closings(table)[0].written
        enter(table, "rule:void@2")
        assert closings(table)[0].written is None


def test_a_night_across_the_change_of_clocks_is_on_the_sheet_in_local_time():
    now = [datetime(2030, 3, 30, 20, 0, tzinfo=UTC)]
    with opened(None, HOUSES["france"], open_play=False, clock=lambda: now[0]) as table:
        for minutes, entries in [
            (0, 'table:3 staff:changeur("Typo") staff:changeur("Léa") session relief("Zoé") staff:none("Typo")'),
            (10, f"bank:3=1000 banco:4 {four(6, 9)} show:P show:B end paid rule:void pause"),
            (15, 'resume relief("{Max}")'),
            (300, f"banco:4 {four(6, 9)} show:P show:B end banco:4 {four(6, 9)} show:B end calculated"),
            (5, "counted:1000 undo tip:1234.5 counted:100"),
        ]:
            now[0] += timedelta(minutes=minutes)
            enter(table, entries)
        (seance,) = seances(table.journal, table.game)
        assert list(ledger(table.journal, 2, "en", PARIS))[2].startswith("2,2030-03-31T03:25:00.000+02:00,")
        enter(table, "session tip:1")
        assert closings(table)[1].table == 3
    lines = [line for part in sheet(seance, "en", PARIS).sections for line in part.lines]
    # Babel's versions differ on the comma after a weekday.
    assert [(line.label, line.value.replace("day, ", "day ")) for line in lines] == [
        ("Table number", "3"),
        ("Date", "Saturday 30 March 2030"),
        ("Opened at", "21:00"),
        ("Closed at", "03:30, 31 March 2030"),
        ("Interruptions", "21:10 to 21:25 · 21:25 to 03:25 (no play recorded)"),
        ("Coups", "3 (numbers 1 to 3)"),
        ("Croupiers", "Zoé, {Max}"),
        ("Changeurs", "Léa"),
        ("Chef de table", ""),
        ("Calculated, and written down at 03:25", "50.00"),
        ("Counted", "100.00"),
        ("Difference, counted less calculated", "+50.00"),
        ("Carried to the register: the higher of the two", "100.00"),
        ("Earlier counts", "1,000.00 at 03:30"),
        ("Coup 1: 50.00 is due back, and still in the box", "+50.00"),
        ("Difference that these do not explain", "0.00"),
        ("Coup 1", "50 is due back from the cognette."),
        ("Coups with no result", "No. 3"),
        (
            "Coup 1, 21:10",
            "Void. Result: was Banker wins, now void. "
            "Its effect: the Banker −950, the guests +1,000, the cognette −50. (Zoé)",
        ),
        ("Coup 3, 03:30", "The closing is taken back. The count was 1,000. ({Max})"),
        ("Tips, which are no part of the cognette", "1,234.50"),
    ]


@pytest.mark.slow
@settings(max_examples=15, deadline=None)
@given(st.integers(0, 10**6), st.booleans())
def test_the_calculated_cognette_is_the_total_that_the_console_showed_and_the_export_replays(seed, open_play):
    random = Random(seed)
    with opened(None, open_play=open_play) as table:
        for entry in evening(random, 80, STANDARD, open_play, slips=0.1):
            try_all(table, [entry, *random.choices([[], ["counted:5"], ["tip:1", "undo"]], [30, 1, 2])[0]])
        latest = next(seances(table.journal, table.game))
        shown = verdict(table.game).settlement.bank.cognette
        write_log(table.journal, log := io.StringIO())
        live = [(coup["winner"], coup["cognette"]) for coup in coups(table.journal)]
    assert [(coup["winner"], coup["cognette"]) for coup in checked(*log.getvalue().splitlines())] == live
    assert (Decimal(0) if latest.closed else latest.calculated) == shown


def test_a_log_takes_tips_and_a_count_as_people_type_them():
    assert list(map(str, parse_line("Tip : 20 €; counted:1 047,50"))) == ["tip:20.00", "counted:1047.50"]
    first, second = checked(f"bank:1000 banco:3 {four(6, 9)} tip:20 counted:50", f"table:2 {four(6, 9)}")
    assert (first["cognette"], second["coup"], second["bank"]) == ("50.00", 2, None)


def test_a_journal_of_the_first_release_has_its_seance(tmp_path):
    with closed(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript((Path(__file__).parent / "journal-format-1.sql").read_text("utf-8"))
    with opened(tmp_path) as table:
        (seance,) = closings(table)
    assert (seance.coups, seance.calculated, seance.undecided) == (1, "0.00", [1])


@pytest.mark.slow
def test_the_command_gives_each_seance_and_a_closing_makes_a_backup(tmp_path):
    with open_station(Options(tmp_path, open_play=True, house=HOUSES["france"])) as station:
        enter(station.inputs, TWO_WINS + 'staff:chef("\\u001b[2J") tip:20 counted:147 session')
    (backup,) = (tmp_path / "backups").iterdir()
    in_tokyo = os.environ | {"TZ": "JST-9"}
    (line,) = croupier("journal", "closing", "--data", backup, "--json", env=in_tokyo).stdout.splitlines()
    expected = {"calculated": "147.50", "counted": "147.00", "difference": "-0.50", "tips": "20.00"}
    assert expected.items() <= json.loads(line).items() and json.loads(line)["closed"].endswith("+09:00")
    french = croupier("journal", "closing", "--data", tmp_path, "--language", "fr").stdout
    assert "−0,50" in french and "pas le modèle officiel" in french and "\x1b" not in french
    with closed(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript("DROP TRIGGER no_delete; DELETE FROM journal WHERE kind = 'verdict' AND coup = 1")
    damaged = croupier("journal", "closing", "--data", tmp_path)
    assert "THE JOURNAL IS DAMAGED" in damaged.stdout and "cannot be trusted" in damaged.stderr
