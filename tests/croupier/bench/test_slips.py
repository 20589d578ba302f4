"""A slipping croupier at a model of the physical table."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from croupier.bench import slips
from croupier.bench.felt import TableSetup
from croupier.bench.slips import FAILURES, SETTINGS, ShoeRun, measure_slips
from croupier.game.play import between
from croupier.game.play.entries import PEDAL, Show
from croupier.game.rules.cards import Hand
from croupier.game.rules.house import STANDARD

PEDAL_ONLY = TableSetup(STANDARD, "sabot", open_play=False, pedal=True, attentive=False)


@pytest.mark.slow
@settings(max_examples=100, phases=[Phase.generate], derandomize=True)  # A smaller seed is no simpler.
@given(st.sampled_from(SETTINGS), st.integers(0, 2**32))
def test_a_slip_leaks_no_card_moves_no_money_and_harms_no_other_coup(setting, seed):
    shoe = ShoeRun(setting, Random(seed), most_coups=8)
    shoe.played()
    assert not shoe.failures, " ".join(str(entry) for _, entry, _ in shoe.entered)
    assert shoe.slips or (setting.house.game == "punto-banco" and setting.cameras != "sabot")


def test_the_benchmark_ends_with_the_totals():
    *ways, total = measure_slips(20)
    assert [way["way"] for way in ways] == ["game: chemin-de-fer", "cameras: sabot, discreet, pedal", "answers: never"]
    assert (total["way"], total["coups"]) == ("all", 20) and total["slips"] >= 6
    assert not any(total[name] for name in FAILURES)


def test_the_model_catches_a_pedal_that_shows_the_player_too_soon(monkeypatch):
    careful = slips.pedal
    monkeypatch.setattr(slips, "pedal", lambda game: Show(Hand.PLAYER) if careful(game) == PEDAL else careful(game))
    assert ShoeRun(PEDAL_ONLY, Random(1)).played()["cards_leaked"]


@pytest.mark.slow
def test_the_model_catches_a_bet_that_lands_on_the_finished_coup(monkeypatch):
    monkeypatch.setattr(between, "_ahead", between._now)
    assert sum(ShoeRun(PEDAL_ONLY, Random(seed)).played()["other_coups_harmed"] for seed in (1, 2))
