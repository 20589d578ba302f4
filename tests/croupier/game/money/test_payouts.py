from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import permutations

import pytest

from croupier.game.house import HOUSES
from croupier.game.money.payouts import bets, chances, edges, fate, payout
from croupier.game.rules.cards import CARDS, DECK
from croupier.game.rules.odds import odds, pair_chance
from croupier.game.rules.scores import score
from croupier.game.text import Refused

PUNTO = HOUSES["punto-banco"]


@pytest.mark.parametrize(
    ("bet", "stake", "rules", "sums"),
    [
        ("player", "25", {}, "25.00 0.00 25.00"),
        ("banker", "25", {}, "25.00 1.25 23.75"),
        ("banker", "135", {"commission_step": Decimal("0.50")}, "135.00 7.00 128.00"),
        ("banker", "100", {"commission": Decimal(0)}, "100.00 0.00 100.00"),
        ("tie", "12.50", {}, "100.00 0.00 100.00"),
        ("tie", "10", {"tie_pays": 9}, "90.00 0.00 90.00"),
        ("banker_pair", "35", {}, "385.00 0.00 385.00"),
    ],
)
def test_what_a_bet_wins_its_commission_and_what_is_paid(bet, stake, rules, sums):
    assert list(map(str, payout(bet, Decimal(stake), replace(PUNTO, **rules)))) == sums.split()


def test_a_house_may_take_no_bet_on_a_pair():
    house = replace(PUNTO, pair_pays=0)
    assert bets(house) == {"player": 1, "banker": 1, "tie": 8}
    with pytest.raises(Refused, match="no bet on a pair"):
        payout("player_pair", Decimal(10), house)


@pytest.mark.parametrize(
    ("player", "banker", "winner", "fates"),
    [
        ("3H 3S", "KS 7C", "banker", ["loses", "wins", "loses", "wins", "loses"]),
        ("KH QS 6D", "3S 3C", "tie", ["stands", "stands", "wins", "loses", "wins"]),
        ("0? KS 9D", "2S 5C", "player", ["wins", "loses", "loses", None, "loses"]),
        ("3H 3S", "KS 7C", None, [None] * 5),
    ],
)
def test_what_becomes_of_each_bet(player, banker, winner, fates):
    result = score(*([CARDS[code] for code in hand.split()] for hand in (player, banker)), winner)
    assert [fate(bet, result) for bet in bets(PUNTO)] == fates


def test_the_chance_of_a_pair_is_that_found_by_counting():
    hands = list(permutations(DECK * 2, 2))
    assert pair_chance(2) == Fraction(sum(one.rank == other.rank for one, other in hands), len(hands))
    assert pair_chance(None) == Fraction(1, 13)


@pytest.mark.parametrize(
    ("decks", "player_draws", "per_cent"),
    [(8, True, [1.24, 1.06, 14.36, 10.36, 10.36]), (None, False, [1.51, 0.79, 17.01, 7.69, 7.69])],
)
def test_the_edges_that_are_published(decks, player_draws, per_cent):
    wins = chances(odds(HOUSES["standard"].tableau, decks, player_draws=player_draws), decks)
    assert [round(float(100 * edge), 2) for edge in edges(wins, PUNTO).values()] == per_cent
