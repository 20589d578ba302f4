import csv
import io
from random import Random

import pytest

from croupier.game.rules.house import House
from croupier.record.export import coups, log_lines, write_csv, write_log
from croupier.record.journal import Journal
from tests.croupier.game.sessions import HOUSES, evening
from tests.croupier.game.stories import checked, four
from tests.croupier.table.tables import enter, opened, try_all

KEYS = ("coup", "player", "banker", "verdict", "fault", "winner", "cognette", "bank", "restored")


def exported(folder, write):
    with Journal(folder, write=False) as journal:
        write(journal, out := io.StringIO())
    return out.getvalue()


def recorded(folder):
    with Journal(folder, write=False) as journal:
        return list(coups(journal))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_log_replays_to_the_same_verdicts_and_money(tmp_path, seed):
    house, open_play = HOUSES[seed % 3], seed % 2 == 0
    with opened(tmp_path, house, open_play) as table:
        try_all(table, evening(Random(seed), 300, house, open_play))
    kept, replayed = recorded(tmp_path), checked(*exported(tmp_path, write_log).splitlines())
    assert len(kept) > 10
    for one, other in zip(kept, replayed, strict=True):
        assert {key: one[key] for key in KEYS} == {key: other[key] for key in KEYS}, one["line"]


@pytest.mark.parametrize("opening", ["shoe", 'unseal("pit boss","dispute")'])
def test_sealed_cards_stay_out_of_exports_until_they_are_opened(tmp_path, opening):
    with opened(tmp_path, open_play=False) as table:
        enter(table, "burn:2D 4H 9S 3D KC carte show:B end")
        before = exported(tmp_path, write_log) + exported(tmp_path, write_csv) + str(recorded(tmp_path))
        table.submit(opening, "test")
        enter(table, "5H 9S 5D KC carte show:B end")
    assert not any(card in before for card in ("2D", "4H", "3D"))
    after = exported(tmp_path, write_log)
    assert "opened: player 4H, player 3D, no hand 2D" in after
    assert "5H" not in after


def test_changing_the_rules_never_rewrites_the_past(tmp_path):
    with opened(tmp_path) as table:
        enter(table, f"bank:1000 banco:2 {four(5, 7)} non end banco:2 {four(5, 7)}")
    with opened(tmp_path, House(choices="draw", commission=0)) as table:
        enter(table, f"non end {four(5, 7)} non end")
    expected = [("clean", "50.00"), ("clean", "97.50"), ("misdeal", None)]
    for coups_read in (recorded(tmp_path), checked(*exported(tmp_path, write_log).splitlines())):
        assert [(coup["verdict"], coup["cognette"]) for coup in coups_read] == expected


def test_an_undone_end_leaves_no_verdict(tmp_path):
    with opened(tmp_path) as table:
        enter(table, four(6, 3) + " end undo")
    assert recorded(tmp_path) == []


def test_a_name_stays_text_in_a_spreadsheet(tmp_path):
    with opened(tmp_path) as table:
        enter(table, four(6, 3) + " P:5S")
        table.submit("rule:void", "test", by="=cmd()", reason='café, "two"\nlines')
    (row,) = csv.DictReader(io.StringIO(exported(tmp_path, write_csv).removeprefix("\ufeff")))
    assert (row["ruling"], row["ruled_by"], row["reason"]) == ("void", "'=cmd()", 'café, "two"\nlines')
    assert checked(*exported(tmp_path, write_log).splitlines())[0]["ruling"] == "void"


@pytest.mark.parametrize("between", ["", "bank:5=300", "shoe " + "7S 7H KS KH show:P show:B end shoe " * 2])
def test_a_void_that_is_ruled_to_stand_after_all_replays_with_its_winner(tmp_path, between):
    with opened(tmp_path, open_play=False) as table:
        enter(table, f"bank:3=1000 banco:4 KS 9S 6S KD non show:B show:P end rule:void {between} rule:stand@1")
    kept, again = recorded(tmp_path)[0], checked(*exported(tmp_path, write_log).splitlines())[0]
    assert (again["winner"], kept["winner"], again["cognette"]) == ("banker", "banker", kept["cognette"])


def test_so_does_one_whose_line_release_971e107_wrote_without_the_winner(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        enter(table, "bank:3=1000 banco:4 KS 9S 6S KD non show:B show:P end rule:void rule:stand@1")
    line = "bank:3=1000.00 banco:4 P:KS B:9S P:6S B:KD non missed end rule:void late rule:stand"
    with Journal(tmp_path, write=False) as journal:
        (again,) = checked(*log_lines(coup | {"line": line} for coup in coups(journal)))
    assert (again["winner"], again["cognette"], again["bank"]) == ("banker", "50.00", "1950.00")
