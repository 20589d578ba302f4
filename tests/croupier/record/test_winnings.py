"""What each guest has won or lost, on a club's closing sheet."""

from decimal import Decimal
from random import Random

import pytest

from croupier.game.house import HOUSES
from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.record.closing import closing, sheet
from croupier.record.seances import seances
from tests.croupier.game.sessions import evening
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter, opened, try_all

WIN, LOSS = four(1, 9), four(9, 1)
ANNE, OMAR = 'guest:3("Anne")', 'guest:4("Omar")'


def latest(table):
    return next(seances(table.journal, table.game))


def lines(table, name="guests"):
    sections = sheet(latest(table), "en").sections
    return [(line.label, line.value) for section in sections if section.name == name for line in section.lines]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (
            f"{ANNE} {OMAR} bank:3=1000 banco:4 {WIN} end bet:4=200 bet:5=100 bet:0=50 {LOSS}",
            {"Anne": "+600.00", "Seat 5": "+100.00", "Standing guests": "+50.00", "Omar": "−800.00"},
        ),
        (f"bank:3=1000 avec:4 {WIN} end {ANNE} {OMAR}", {"Anne": "+475.00", "Omar": "−500.00"}),
        (
            f"{OMAR} bank:3=1000 bet:4=100 {WIN} move:4=8 bet:4=20 bet:8=100 end {WIN} end",
            {"Seat 3": "+209.00", "Seat 4": "−20.00", "Omar": "−200.00"},
        ),
        (
            f"bank:3=1000 bet:4=100 {WIN} leave:4 {OMAR} bet:4=20 end {WIN} end",
            {"Seat 3": "+114.00", "Omar": "−20.00", "Seat 4, who left": "−100.00"},
        ),
        (
            f'{OMAR} bank:3=1000 bet:4=100 {WIN} end leave:4 guest:9("omar") bet:9=20 {WIN} end',
            {"Seat 3": "+114.00", "omar": "−120.00"},
        ),
        (f"bank:3=1000 {WIN} end covered:600@1", {"Seat 3": "+570.00", "Entered with no seat": "−600.00"}),
        (f"bank:3=1000 banco:4 {WIN} end pass take:5 rule:void@1", {"Seat 3": "0.00", "Seat 4": "0.00"}),
        (
            f"bank:3=1000 banco:4 {WIN} end pass take:5 rule:void@1 owed:waived@1",
            {"Seat 3": "+950.00", "Seat 4": "−1,000.00"},
        ),
        (f"{ANNE} session {OMAR} undo bank:3=100 banco:4 {LOSS}", {"Seat 4": "+100.00", "Anne": "−100.00"}),
        (f"{ANNE} {WIN} end counted:0 bank:3=100 banco:4 {LOSS}", {"Seat 4": "+100.00", "Seat 3": "−100.00"}),
        (f"{ANNE} {WIN} end", {}),
    ],
)
def test_each_guest_has_one_line_and_the_greatest_gain_comes_first(entries, expected):
    with opened(None) as table:
        enter(table, entries)
        assert lines(table) == list(expected.items())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_what_the_guests_lose_between_them_is_the_cognette(seed):
    with opened(None) as table:
        try_all(table, [each for each in evening(Random(seed), 200, STANDARD, True) if each != "session"])
        seance = latest(table)
    owed = sum(debt.owed.cognette for debt in seance.debts)
    assert seance.guests and sum(Decimal(guest.gain) for guest in closing(seance).guests) == -seance.calculated - owed


@pytest.mark.parametrize(("house", "is_french"), [("standard", False), ("france", True)])
def test_the_french_sheet_belongs_to_the_french_house(house, is_french):
    with opened(None, HOUSES[house]) as table:
        enter(table, f"bank:3=1000 banco:4 {WIN} end counted:50")
        paper = sheet(latest(table), "en").model_dump_json()
    french = ["certifié exact", "Changeurs", "Carried to the register", "official form"]
    assert [words in paper for words in (*french, "Won and lost")] == [is_french] * 4 + [not is_french]


def test_a_name_is_one_guests_and_goes_with_him():
    with opened(None) as table:
        seats = enter(table, f"{ANNE} {OMAR} move:3=4 leave:3").offers.seats
        assert {seat.number: seat.guest for seat in seats if seat.guest} == {4: "Anne"}
        for entry, why in (('guest:5(" anne ")', "seat 4 has that name"), ('guest:13("Mei")', "from 1 to 12")):
            with pytest.raises(Refused, match=why):
                table.submit(entry, "test")
        assert enter(table, "guest:4").offers.seats[4].guest is None
