"""The auction for the bank, as the table calls it."""

import pytest

from tests.croupier.game.stories import checked, four
from tests.croupier.table.tables import enter, opened


def test_while_bids_are_taken_the_call_asks_for_a_higher_one(tmp_path):
    with opened(tmp_path) as table:
        view = enter(table, "bid:3=500")
        assert view.call == " ".join(view.announcements) == "The highest bid is 500. Any higher bid?"
        assert enter(table, "bank:3=500").call == "The bank is 500. Place your bets."
        view = enter(table, f"banco:4 {four(9, 1)} bid:5=200")
        assert view.announcements[-2:] == ["The highest bid is 200.", "Any higher bid?"]
        assert enter(table, "end bet:6=20").call == "The bank is 200. Place your bets."


@pytest.mark.parametrize("before", ["", four(8, 8)], ids=["on a bare cloth", "while the last coup's cards lie"])
@pytest.mark.parametrize(
    ("entries", "banker", "amount", "suite"),
    [
        ("bid:3=500 leave:3", None, None, None),
        ("bid:3=500 bid:4=600 leave:4", 3, "500.00", None),
        ("bid:3=500 bid:4=600 bid:3=700 bid:5=800 leave:3 leave:5", 4, "600.00", None),
        ("bid:3=500 bid:4=600 move:3=9 leave:4", 9, "500.00", None),
        ("bank:2=1000 pass bid:3=500 leave:3", None, None, "1000.00"),
        ("bid:3=500 bid:4=600 bank:4=600 leave:4", None, None, "600.00"),
        ("bid:3=500 bid:4=600 banco:5 leave:4", None, None, "600.00"),
    ],
)
def test_a_bidder_who_leaves_takes_his_bids_with_him(tmp_path, before, entries, banker, amount, suite):
    with opened(tmp_path) as table:
        bank = enter(table, f"{before} {entries}").bank
    assert (bank.banker, bank.amount, bank.suite) == (banker, amount, suite)


def test_a_log_plays_for_the_bid_that_was_left():
    assert checked(f"bid:3=500 bid:4=600 leave:4 banco:5 {four(1, 9)}")[0]["bank"] == "975.00"
