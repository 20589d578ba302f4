"""Whatever the table takes, it can show, restart from and export."""

import io

import pytest

from croupier.game.log import as_json, check_log
from croupier.game.text import Refused
from croupier.record.export import write_log
from tests.croupier.table.tables import enter, opened

WON = " KS 9S 6S KD non show:B show:P end "


def replayed_bank(table):
    write_log(table.journal, out := io.StringIO())
    *_, (_, last) = check_log(out.getvalue().splitlines())
    return as_json(last)["bank"]


def test_a_bank_that_outgrows_the_largest_amount_takes_no_more_bets(tmp_path):
    with opened(tmp_path) as table:
        enter(table, "bank:3=1000000000000 banco:4" + WON)
        with pytest.raises(Refused, match="Enter a new bank"):
            enter(table, "banco:4")
    with opened(tmp_path) as table:
        assert table.view().bank.amount == replayed_bank(table) == "1950000000000.00"
        assert enter(table, "bank:1000 banco:4" + WON).bank.amount == "1950.00"


def test_coups_that_are_played_on_for_such_a_bank_are_exported_and_replayed():
    with opened(None) as table:
        enter(table, "bank:3=1000000000000 banco:4" + WON * 4 + "bank:1000 banco:4" + WON)
        assert replayed_bank(table) == "1950.00"


@pytest.mark.slow
def test_a_coup_with_a_thousand_entries_of_money_is_exported_and_replayed():
    with opened(None) as table:
        view = enter(table, "bank:3=999999999999 " + "bet:12=1000000000.25 " * 999 + WON)
        assert replayed_bank(table) == view.bank.amount != "999999999999.00"
