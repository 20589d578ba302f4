import pytest

from croupier.game.play import books
from croupier.table.inputs import relay
from tests.croupier.bench.evenings import Seances, through_a_cordless_link

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("loses_cards", [False, True])
def test_the_slipping_croupier_plays_through_a_link_that_drops_and_restarts(loses_cards):
    counts = [through_a_cordless_link(seed, loses_cards=loses_cards) for seed in range(10)]
    assert all(sum(each[name] for each in counts) for name in ("held", "restarts", *["cards_lost"] * loses_cards))


def test_through_closings_and_late_rulings_money_is_conserved_and_every_sheet_adds_up():
    counts = [Seances(seed).run() for seed in range(6)]
    assert all(sum(each[name] for each in counts) for name in ("closings", "settled", "waived", "adjustments"))


def test_the_model_catches_a_sheet_with_no_line_for_what_was_given_back(monkeypatch):
    monkeypatch.setattr(books, "adjustment", lambda *given: None)
    with pytest.raises(AssertionError):
        for seed in range(6):
            Seances(seed).run()


def test_the_model_catches_a_press_that_does_not_wait(monkeypatch):
    monkeypatch.setattr(relay.Relay, "holds", lambda *given: False)
    with pytest.raises(AssertionError):
        through_a_cordless_link(0)
