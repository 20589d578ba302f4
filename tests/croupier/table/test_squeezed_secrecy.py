"""The property of test_secrecy.py, for punto banco that is squeezed. The roads and scores are among its outputs."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.house import HOUSES
from croupier.game.play.state import Game
from croupier.table import fold
from croupier.table.public import public, public_view
from tests.croupier.game.sessions import evening, stepped
from tests.croupier.table.test_secrecy import everything_given_out, with_other_secrets

SQUEEZED = HOUSES["punto-banco"]


@pytest.mark.slow
def test_no_output_depends_on_a_burnt_card_or_on_a_hand_that_is_not_yet_shown(caplog):
    """A burn, a whole coup, a coup voided unshown, and one whose Player alone has shown."""
    shoe = "shoe 2H {} {}  4H KS AD 6C next 7S 3D next  {} {} {} {} rule:void end  3H {} 2D {} show:P"
    one = shoe.format("3S", "4S", "9H", "4C", "9D", "4C", "4H", "4S").split()
    other = shoe.format("KD", "??", "2H", "7C", "JD", "??", "0?", "2S").split()
    assert everything_given_out(one, SQUEEZED, caplog) == everything_given_out(other, SQUEEZED, caplog)


@pytest.mark.slow
def test_no_view_depends_on_a_sealed_card_whatever_the_slips():
    changed = []

    @settings(max_examples=40)
    @given(st.integers(0, 2**32), st.integers(4, 40))
    def holds(seed, length):
        random = Random(seed)
        entries = evening(random, length, SQUEEZED, open_play=False, slips=0.25)
        others = with_other_secrets(entries, SQUEEZED, random)
        changed.append(others != entries)
        one = other = fold.State(Game(SQUEEZED, open=False))
        for text, other_text in zip(entries, others, strict=True):
            one, other = stepped(one, text), stepped(other, other_text)
            assert public_view(public(one), "en") == public_view(public(other), "en")

    holds()
    assert sum(changed) > 15
