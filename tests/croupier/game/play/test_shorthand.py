"""Suivi, the same bets, guests who move or leave, and what the croupier is told about bids and bets."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.house_file import parse_house
from croupier.game.play.log_line import log_line
from croupier.game.play.state import verdict
from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.table.public import Public, public_view
from tests.croupier.game.stories import checked, four, live, then

WIN, LOSS, TIE = four(1, 9), four(9, 1), four(8, 8)


def bank(text, house=STANDARD):
    return public_view(Public(live(text, house).masked(), 0, None), "en").bank


def stakes(text):
    return [(stake.seat, int(Decimal(stake.amount))) for stake in bank(text).stakes]


@pytest.mark.parametrize("end", ["", "end"], ids=["while the cards lie", "after the end"])
@pytest.mark.parametrize(
    ("coup", "entries", "playing"),
    [
        (f"banco:7 {WIN}", "banco:4 suivi", [(7, 1950)]),
        (f"banco:7 {WIN}", "move:7=9 banco:4 suivi", [(9, 1950)]),
        (f"banco:7 {WIN}", "leave:7 banco:7 banco:4", [(4, 1950)]),
        (f"banco:7 {TIE}", "same", [(7, 1000)]),
        (f"bet:5=200 bet:0=50 bet:0=20 {WIN}", "same", [(5, 200), (0, 50), (0, 20)]),
        (f"bet:5=200 bet:6=100 {WIN}", "bet:5=500 same", [(5, 500), (6, 100)]),
        (f"bet:4=200 bet:6=100 {LOSS}", "bank:4=500 same", [(6, 100)]),
        (f"bet:5=200 bet:6=100 {WIN}", "leave:5 move:6=8 same", [(8, 100)]),
        (f"bet:5=200 bet:6=100 {WIN}", "same move:5=6", [(5, 100), (6, 200)]),
    ],
)
def test_the_next_coups_bets(coup, end, entries, playing):
    assert stakes(f"bank:3=1000 {coup} {end} {entries}") == playing


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        ("suivi", "no suivi"),
        (f"bet:4=100 {WIN} suivi", "no suivi"),
        (f"banco:4 {LOSS} bank:5=100 suivi", "no suivi"),
        (f"banco:4 {WIN} leave:4 suivi", "no suivi"),
        (f"bet:4=100 {WIN} same same", "no bet that is still"),
        ("move:3=13", "no seat 13"),
        ("move:3", "not a seat's number"),
    ],
)
def test_what_stands_for_nothing_is_refused(entries, said):
    with pytest.raises(Refused, match=said):
        live(f"bank:3=1000 {entries}")


def test_a_banker_who_moves_keeps_the_sabot_and_one_who_leaves_passes_it():
    assert bank("bank:3=1000 move:3=8").banker == 8
    left = bank("bank:3=1000 leave:3 leave:4")
    assert (left.suite, left.offered_to, left.stage) == ("1000.00", 5, "offered")


def test_a_log_may_say_suivi_and_same():
    lines = f"bank:3=1000 banco:7 {WIN}", f"suivi {WIN}", f"same {WIN}"
    assert [coup["bank"] for coup in checked(*lines)] == ["1950.00", "3802.50", "7414.90"]


MONEY = ["suivi", "same", "banco:4", "bet:5=300", "bet:0=900", "avec:6", "move:4=5", "move:3=6", "leave:4", "leave:3"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.lists(st.sampled_from(MONEY), max_size=4), st.sampled_from([WIN, TIE])), max_size=5))
def test_the_log_of_any_betting_replays_to_the_same_bank(coups):
    game, lines, banks = live("bank:3=1000"), [], []
    for entries, cards in coups:
        for entry in [*entries, "take:9", "bet:1=10"]:
            try:
                game = then(game, entry)
            except Refused:
                continue
        game = then(game, f"{cards} end")
        lines.append(log_line(verdict(game)))
        banks.append(f"{verdict(game).settlement.bank.amount:.2f}")
    assert [coup["bank"] for coup in checked(*lines)] == banks


@pytest.mark.parametrize(
    ("entries", "remarks"),
    [
        ("bid:3=1000 bid:4=1000", ["Seat 4: a bid of 1,000 is too low. The highest is 1,000."]),
        ("bid:3=1000 bid:4=500 bid:4=1100", []),
        ("bank:3=1000 bet:5=600 bet:4=700", ["Seat 5: 300 goes back."]),
        ("bank:3=1000 bet:0=900 bet:0=150", ["Standing: 50 goes back."]),
        ("bank:3=1000 bet:4=100 banco:4", ["Seat 4: 100 goes back."]),
        ("bank:3=1000 banco:6 banco:4", ["Seat 6: the banco goes to another guest, who has priority."]),
        (f"bank:3=1000 bet:5=1200 {WIN}", ["The bank is over the maximum of 1,500."]),
        ("bank:3=1000 bet:5=1200 4H", []),
        ("bank:3=50 bet:4=10", ["The bank is under the minimum of 100.", "Seat 4: the minimum bet is 20."]),
    ],
)
def test_the_croupier_is_told(entries, remarks):
    house = replace(STANDARD, minimum_bank=Decimal(100), maximum_bank=Decimal(1500), minimum_bet=Decimal(20))
    assert bank(entries, house).remarks == remarks


@pytest.mark.parametrize(
    "text",
    [
        "minimum_bank = 1000\nplaques = [2.5, 20, 1000]",
        'Minimum bank = 1 000 €\nplaques = "1 000; 20; 2,50"',
        "minimum_bank = 1000.00\nminimum_bet = none\nplaques = 2.50, 20, 1000",
    ],
)
def test_limits_and_plaques_as_people_type_them(text):
    house = parse_house(text, "club")
    assert (house.minimum_bank, house.minimum_bet, house.plaques) == (1000, None, (Decimal("2.5"), 20, 1000))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("minimum_bank = 1.000", "thousands or decimals"),
        ("plaques = [20, 1.000]", "thousands or decimals"),
        ("plaques = 20 100", "2 to 8 amounts"),
        ("minimum_bet = -5", "not an amount"),
        ("minimum_bank = 500\nmaximum_bank = 100", "line 2: maximum_bank: is less than minimum_bank"),
    ],
)
def test_a_limit_that_is_in_doubt_is_named(text, said):
    with pytest.raises(Refused, match=said):
        parse_house(text, "club")
