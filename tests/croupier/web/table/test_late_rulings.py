"""A supervisor who comes after the next bet: his ruling shows on its own coup everywhere, and the export replays it."""

import csv
import io
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest

from croupier.app import live_table
from croupier.game.rules.house import STANDARD, House
from croupier.record.export import coups, write_csv, write_log
from croupier.table.station import Options
from tests.croupier.game.stories import checked

WIN = "KS 9S 6S KD end"
MISDEAL = "P:6H B:3S P:KD B:KC P:5S end"
"""Restored, the Banker wins."""
REPLAYED = ("coup", "player", "banker", "verdict", "fault", "winner", "cognette", "bank")


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.fixture
def table(tmp_path):
    def table(house=STANDARD):
        live = stack.enter_context(live_table(Options(tmp_path, True, house), port=0))
        client = stack.enter_context(httpx.Client(base_url=f"{live.url}/api", trust_env=False, timeout=60))

        def enter(text):
            for entry in text.split():
                reply = client.post("/entries", json={"entry": entry})
                assert reply.is_success, (entry, reply.text)
            return reply.json()["table"]

        def exported(write):
            write(live.station.table.journal, out := io.StringIO())
            return out.getvalue()

        def replays():
            kept, again = coups(live.station.table.journal), checked(*exported(write_log).splitlines())
            assert [[coup[key] for key in REPLAYED] for coup in kept] == [[c[key] for key in REPLAYED] for c in again]
            return again

        return SimpleNamespace(
            enter=enter,
            exported=exported,
            replays=replays,
            review=lambda coup: client.get(f"/review/coups/{coup}").json(),
            incidents=lambda: client.get("/review/coups?incidents=true").json()["coups"],
            ledger=lambda: rows(client.get("/review/ledger").text),
        )

    with ExitStack() as stack:
        yield table


def test_a_restore_moves_the_money_while_the_bank_has_not_moved(table):
    table = table()
    view = table.enter(f"bank:3=1000 bet:4=500 {MISDEAL} bet:5=200 rule:restore@1")
    moved = "Moved: the Banker +475, the guests −500, the cognette +25."
    assert (view["bank"]["amount"], view["bank"]["covered"], view["cognette"]["owed"]) == ("1475.00", "200.00", "25.00")
    assert view["accounts"][0]["text"] == f"Coup 1: Ruling: Restore. Banker wins. {moved}"
    assert table.review(1)["money"] == table.ledger()[0]["postings"] == moved
    assert table.replays()[0]["bank"] == "1475.00"


def test_a_void_after_the_bank_has_moved_is_owed_until_it_is_settled(table):
    table = table()
    table.enter(f"bank:3=1000 banco:4 {WIN} paid banco:5 {WIN} paid")
    times = [row["time"] for row in table.ledger()]
    view = table.enter("rule:void@1")
    owed = "Owed: the Banker −950, the guests +1,000, the cognette −50. 50 is due back from the cognette."
    assert (view["bank"]["amount"], view["cognette"]["due_back"]) == ("3802.50", "50.00")
    assert [past["winner"] for past in view["history"]] == [None, "banker"]
    for place in (view["accounts"][0]["text"], table.review(1)["money"], table.ledger()[0]["postings"]):
        assert place.endswith(f"Moved at first: the Banker +950, the guests −1,000, the cognette +50. {owed}")
    assert [(coup["coup"], coup["ruling"]) for coup in table.incidents()] == [(1, "void")]
    assert [row["time"] for row in table.ledger()] == times
    first = rows(table.exported(write_csv))[0]
    assert (first["winner"], first["ruling"], first["owed_guests"]) == ("", "void", "1000.00")
    assert table.replays()[0]["winner"] is None

    table.enter("owed:waived@1 undo")
    assert table.review(2)["decisions"] == [] and table.review(2)["steps"][-1]["text"] == "The cognette is paid"
    view = table.enter("owed:settled@1")
    assert (view["cognette"]["total"], view["cognette"]["due_back"]) == ("97.50", "0.00")
    assert table.replays()[0]["cognette"] is None


def test_a_second_ruling_posts_the_difference_from_the_first(table):
    table = table()
    view = table.enter(f"bank:3=1000 banco:4 {WIN} paid banco:5 rule:void@1")
    assert (view["bank"]["amount"], view["cognette"]["due_back"]) == ("1000.00", "50.00")
    assert "Then corrected: the Banker −950, the guests +1,000, the cognette −50." in view["accounts"][0]["text"]
    view = table.enter("rule:stand@1")
    assert (view["bank"]["amount"], view["cognette"]["due_back"], view["cognette"]["due"]) == ("1950.00", "0.00", False)
    assert [posting["cognette"] for posting in table.review(1)["postings"]] == ["50.00", "-50.00", "50.00"]


def test_the_review_shows_a_forgotten_end_as_inferred(table):
    table = table()
    table.enter("KS 9S 6S KD 2H 3S 2D 3C carte")
    last = table.review(1)["steps"][-1]
    assert (last["text"], last["how"]) == ("The cards are cleared", "inferred")


@pytest.mark.parametrize(
    ("house", "entries", "count"),
    [
        (
            House(overdraw_passes_sabot=True),
            f"bank:3=1000 banco:4 KH 7S 6D KC B:2S end bet:5=100 rule:restore@1 bank:4=200 banco:5 {WIN}",
            2,
        ),
        (House(close_bets=True), "close KS 9S 6S KD close 2H 3S end 2D 3C carte 7S 2D end", 2),
        (STANDARD, f"bank:3=1000 bet:4=500 {MISDEAL} session rule:restore@1 banco:4 {WIN}", 2),
        (STANDARD, "3S JD flag:card_returned=2 missed:1 rule:void", 1),
        (STANDARD, f"3S end rule:restore QC 4C 7D carte 9H to:5=burn end {WIN} rule:stand@1", 2),
        (House(decks=1, stop_card=50), f"shoe {WIN} {WIN}", 2),
    ],
)
def test_the_export_replays_to_the_live_result(table, house, entries, count):
    table = table(house)
    table.enter(entries)
    assert len(table.replays()) == count
