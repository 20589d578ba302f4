from fractions import Fraction

import pytest

from croupier.game.rules.odds import odds, solve
from croupier.game.rules.tableau import Tableau


@pytest.mark.parametrize(
    ("decks", "draws", "counts"),
    [
        (8, True, (2292252566437888, 2230518282592256, 475627426473216)),
        (6, True, (403095751234560, 392220492728832, 83552962932288)),
        (6, False, (405778791020544, 392383086400512, 80707329474624)),
    ],
)
def test_counts_worked_out_elsewhere(decks, draws, counts):
    assert odds(Tableau(), decks, player_draws=draws) == counts


def test_every_sequence_of_one_deck_is_counted_once():
    assert sum(odds(Tableau(), 1, player_draws=True)) == 52 * 51 * 50 * 49 * 48 * 47


def test_kemeny_and_snell():
    assert solve(Tableau()) == (Fraction(9, 11), 6, None, Fraction(859, 2288), Fraction(-679568, 53094899))
