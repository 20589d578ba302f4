"""No debt is hidden, and every sum that the box holds over the calculated cognette has its line on the sheet."""

from datetime import UTC, datetime, timedelta

import pytest

from croupier.game.text import Refused
from croupier.game.wording import accounts
from croupier.record.closing import sheet
from croupier.record.seances import seances
from tests.croupier.record.test_closing import closings
from tests.croupier.table.tables import enter, opened

DEALT = " KS 9S 6S KD non show:B show:P end "
W = "bank:3=1000 banco:4" + DEALT
LAST_NIGHT = W + "paid calculated counted:50 "
GIVEN_BACK = "Coup 1, of an earlier séance: 50.00 given back from the box"
PAID_IN = "Coup 1, of an earlier séance: 50.00 paid into the box"
CAUGHT_UP = "Coup 1, of an earlier séance: its cognette changes by +30.00"


@pytest.fixture
def table():
    with opened(None, open_play=False) as table:
        yield table


def lines(table):
    sections = sheet(next(seances(table.journal, table.game)), "en").sections
    return {line.label: line.value for section in sections for line in section.lines}


@pytest.mark.parametrize("evenings", ["", W + "paid counted:50 ", (W + "paid counted:50 shoe ") * 2])
def test_a_debt_stands_on_every_sheet_until_it_is_settled(table, evenings):
    enter(table, LAST_NIGHT + "rule:void@1 session " + evenings + W + "paid")
    for entry in ("calculated", "counted:50"):
        enter(table, entry)
        assert lines(table)["Coup 1"].startswith("Owed: the Banker −950, the guests +1,000, the cognette −50.")
    signed = closings(table)
    assert [[debt.guests for debt in each.owed] for each in signed] == [[]] + [["1000.00"]] * (len(signed) - 1)
    enter(table, "owed:settled@1 session")
    assert closings(table)[:-1] == signed and "Nothing is owed." in lines(table)


@pytest.mark.parametrize(
    ("entries", "counted", "label", "value"),
    [
        (LAST_NIGHT + "rule:void@1 owed:settled@1", 0, GIVEN_BACK, "−50.00"),
        (LAST_NIGHT + "session rule:void@1 owed:settled@1", 0, GIVEN_BACK, "−50.00"),
        (LAST_NIGHT + "rule:void@1 owed:settled@1 counted:50", 0, GIVEN_BACK, "−50.00"),
        (W + "rule:void counted:0 rule:stand@1 owed:settled@1", 100, PAID_IN, "+50.00"),
        (LAST_NIGHT + "rule:void@1 owed:waived@1", 50, "Coup 1: 50.00 that was due back is waived", "0.00"),
        (W + "paid rule:void owed:waived", 100, "Coup 1: 50.00 that was due back is waived", "+50.00"),
        (W + "paid rule:void", 100, "Coup 1: 50.00 is due back, and still in the box", "+50.00"),
        (f"bank:3=1000{DEALT}paid counted:30 covered:600@1", 50, CAUGHT_UP, "0.00"),
        (f"bank:3=1000{DEALT}counted:0 covered:600@1 paid", 80, CAUGHT_UP, "+30.00"),
    ],
)
def test_cognette_that_moves_or_is_waived_has_its_line(table, entries, counted, label, value):
    enter(table, f"{entries} {W} paid counted:{counted}")
    tonight = closings(table)[-1]
    assert (tonight.calculated, tonight.unexplained, lines(table)[label]) == ("50.00", "0.00", value)


def test_a_settlement_that_is_undone_leaves_no_line(table):
    enter(table, LAST_NIGHT + "rule:void@1 session owed:settled@1 undo " + W + "paid counted:50")
    assert closings(table)[-1].adjustments == []


@pytest.mark.parametrize("then", ["bank:5=300", "bank:5=300 shoe shoe", "counted:30 bank:5=300"])
def test_a_banker_s_win_with_no_stakes_is_on_the_sheet_and_its_question_stays(table, then):
    view = enter(table, f"bank:3=1000{DEALT}7S 7H KS KH non show:B show:P end {then}")
    assert (view.question, view.reminder.text) == (None, "How much was covered in coup 1?")
    assert closings(table)[0].unstaked == [1]
    assert enter(table, "covered:600@1").reminder is None


def test_that_question_is_still_asked_once_the_seance_is_closed(table):
    view = enter(table, f"bank:3=1000{DEALT}counted:30")
    assert (view.call, view.question.kind) == ("The séance is closed.", "covered")
    assert lines(table)["Not calculated: Banker's wins with no stakes entered"] == "No. 1"


@pytest.mark.parametrize("tip", ["tip:20", "tips:20"])
def test_a_tip_after_the_closing_opens_no_seance(table, tip):
    with pytest.raises(Refused, match="reopen it or open a new one"):
        enter(table, LAST_NIGHT + tip)
    assert len(closings(table)) == 1
    enter(table, f"reopen {tip} counted:50")
    assert [each.tips for each in closings(table)] == ["20.00"]


@pytest.mark.slow
@pytest.mark.parametrize("before", ["", "P:4H end rule:void " * 98], ids=["coup 1", "coup 99"])
def test_reopen_takes_back_the_count_and_every_recount(table, before):
    assert enter(table, before + W + "counted:5 counted:50").can_reopen
    view = enter(table, "reopen")
    (seance,) = closings(table)
    assert (view.bank.amount, view.cognette.total, view.can_reopen) == ("1950.00", "50.00", False)
    assert (seance.closed, seance.counted, seance.earlier_counts) == (None, None, ["5.00", "50.00"])
    with pytest.raises(Refused, match="only a closing that is the last entry"):
        enter(table, "reopen")


def test_a_pause_stays_on_the_sheet_though_the_clock_was_set_back():
    now = [datetime(2030, 1, 1, 22, tzinfo=UTC)]
    with opened(None, open_play=False, clock=lambda: now[0]) as table:
        for minutes, entries in [(0, W), (-60, "pause"), (10, "resume")]:
            now[0] += timedelta(minutes=minutes)
            enter(table, entries)
        (pause,) = closings(table)[0].interruptions
    assert (pause.start[11:16], pause.end[11:16], pause.how) == ("22:00", "22:10", "entered")


def test_a_debt_is_put_into_words_once_and_not_at_every_entry(table, monkeypatch):
    enter(table, W * 12 + "bank:5=10 " + " ".join(f"rule:void@{coup}" for coup in range(1, 13)))
    monkeypatch.setattr(accounts, "money_in_words", lambda *given: pytest.fail("a debt was worded again"))
    assert [each.coup for each in enter(table, W).accounts] == list(range(1, 13))
