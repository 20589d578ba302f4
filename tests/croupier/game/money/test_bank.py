from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game.house import HOUSES
from croupier.game.money.bank import holds_cards, offered_to, settle, stakes
from croupier.game.play.state import next_coup
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Refused
from tests.croupier.game.sessions import money
from tests.croupier.game.stories import checked, four, live, one, then

WINS, LOSES, TIES = (f"{four(*totals)} end" for totals in ((0, 9), (9, 0), (8, 8)))


def bank(text, house=STANDARD):
    return next_coup(live(text, house)).bank


def taken(text):
    return [(seat, int(amount)) for seat, amount in stakes(bank(text), STANDARD)]


def test_a_covered_bank_wins_three_times():
    coups = checked(f"bank:1000 banco:3 {WINS}", f"banco:3 {WINS}", f"banco:3 {TIES}", f"banco:3 {WINS}")
    assert [(coup["cognette"], coup["bank"]) for coup in coups] == [
        ("50.00", "1950.00"), ("97.50", "3802.50"), (None, "3802.50"), ("190.10", "7414.90"),
    ]  # fmt: skip


@pytest.mark.parametrize("bets", ["bet:3=600", "bet:600", "bet:3=200 bet:4=300 bet:3=100"])
def test_a_bank_partly_covered(bets):
    got = one(f"bank:1000 {bets} {WINS}")
    assert (got["cognette"], got["bank"]) == ("30.00", "1570.00")


@pytest.mark.parametrize(
    ("house", "cognette"),
    [
        (STANDARD, "1.30"),
        (House(commission_halves="down"), "1.20"),
        (House(commission=Decimal(4), commission_step=Decimal(5)), "0.00"),
        (House(commission=Decimal(0)), None),
    ],
)
def test_rounding_the_cognette(house, cognette):
    assert one(f"bank:25 banco:1 {WINS}", house)["cognette"] == cognette


def test_bets_fade_from_the_bankers_right_and_seated_guests_first():
    assert taken("bank:5=1000 bet:0=500 bet:4=500 bet:6=700") == [(6, 700), (4, 300)]
    assert taken("bank:5=1000 bet:6=700 avec:2") == [(2, 500), (6, 500)]
    assert taken("bank:5=1000 bet:6=700 avec:7 banco:2") == [(2, 1000)]


@pytest.mark.parametrize(
    ("text", "seat"),
    [
        ("banco:0 banco:4 banco:7", 7),
        ("banco:0 bet:6=10", 0),
        (f"banco:0 {WINS} banco:6 banco:0", 0),
        (f"banco:4 {WINS} {TIES} banco:6 banco:4", 4),
        (f"banco:4 {WINS} bet:4=10 {WINS} banco:6 banco:4", 6),
        ("bet:6=100 bet:4=300 bet:8=300", 8),
    ],
)
def test_who_holds_the_players_cards(text, seat):
    assert holds_cards(bank(f"bank:5=1000 {text}"), STANDARD) == seat


def test_the_first_bank_by_bid_or_by_seat():
    assert bank("bid:2=500 bid:7=800 bid:3=800 bid:4=100")[:2] == (800, 7)
    assert bank("decline decline bank:300", HOUSES["france"])[:2] == (300, 3)
    assert one(f"bank:300 banco:1 {WINS}", HOUSES["france"])["bank"] == "585.00"


def test_a_losing_banker_pays_and_the_sabot_goes_to_his_right():
    money_moved = settle(bank("bank:12=1000 bet:3=600"), "player", STANDARD)
    assert (money_moved.paid, money_moved.banker_takes, money_moved.cognette) == (((3, 600),), 400, None)
    assert (money_moved.bank.amount, offered_to(money_moved.bank, STANDARD)) == (None, 1)


def test_la_suite():
    passed = f"bank:2=1000 banco:3 {WINS} pass"
    assert (bank(passed).suite, bank(passed).offered_to) == (1950, 3)
    assert bank(f"{passed} decline decline take:5")[:2] == (1950, 5)
    assert bank(f"{passed} take:7 banco:1 {LOSES}").offered_to == 3
    assert bank(passed + " decline" * 11).offered_to is None
    assert bank(passed + " decline" * 11 + f" bid:9=700 banco:1 {LOSES}").offered_to == 3


def test_a_suite_that_was_played_with_before_anyone_took_it_is_of_no_known_size():
    assert bank("bank:2=1000 pass take:5").known
    assert not bank(f"bank:2=1000 pass {WINS} take:5").known


def test_the_garage():
    parked = bank(f"bank:1000 bet:3=600 garage {WINS}", House(garage=True))
    assert (parked.amount, parked.garage) == (1170, 400)


@pytest.mark.parametrize(
    "text", ["bet:3=5", "bank:0", "bank:3=5 banco:3", "bank:5 bet:13=1", "bank:5 bet:1=1 garage", "pass", "take:2"]
)
def test_impossible_money_is_refused(text):
    with pytest.raises(Refused):
        live(text)


@given(st.randoms(), st.lists(st.sampled_from(["banker", "banker", "player", "tie", None]), min_size=1, max_size=6))
def test_money_is_conserved(random, winners):
    house = House(seats=4, garage=True, commission=Decimal(random.choice(["5", "2.5", "0"])))
    game = live("bank:1000", house)
    for winner in winners:
        for entry in [money(random) for _ in range(5)]:
            before = game.bank
            with suppress(Refused):
                game = then(game, entry)
            if entry == "garage" and before.amount:
                assert game.bank.amount + game.bank.garage == before.amount + before.garage
        before, moved = game.bank, settle(game.bank, winner, house, must_pass=random.random() < 0.1)
        after, staked = moved.bank, sum(amount for _, amount in stakes(game.bank, house))
        to_guests = (0 if winner == "banker" else staked) + sum(amount for _, amount in moved.paid)
        to_banker = (after.amount or 0) + after.garage + (moved.banker_takes or 0)
        assert (before.amount or 0) + before.garage + staked == to_guests + to_banker + after.cognette - before.cognette
        assert staked <= (before.amount or 0) and to_banker >= 0 and to_banker % Decimal("0.01") == 0
        game = game._replace(bank=after)
