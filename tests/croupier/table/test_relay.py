"""Presses and a cordless sabot's late cards, put back in the order in which they happened."""

import math
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.record.journal import JournalError
from croupier.table.inputs.relay import Relayed
from tests.croupier.table.scenes import Cloth
from tests.croupier.table.tables import enter, opened
from vision.sighting import Sighting

PLAY = "4H KS AD 6C carte show:B 7S 3D show:P end bank:500.00 9H 9H KS 2D show:P show:B end"


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("croupier.table.inputs.relay._WAIT_S", 0)


class Sabot:
    def __init__(self, inputs):
        self.inputs, self.kept, self.count = inputs, [], 0
        inputs.relay.receive(Relayed(-math.inf))

    def see(self, cards):
        for card in cards.split():
            self.count += 1
            self.kept.append(Relayed(time.monotonic(), Sighting(card, 0.99, 0, id=f"sabot:{self.count}")))

    def send(self, times=1):
        """All that it keeps, each so many times, as when acknowledgements are lost."""
        for news in [*self.kept, Relayed(time.monotonic())]:
            assert all([self.inputs.relay.receive(news) for _ in range(times)])  # noqa: C419
        self.kept.clear()


def entries(inputs):
    return " ".join(row.data["entry"] for row in inputs.journal.rows() if row.kind == "entry")


@settings(max_examples=40)
@given(st.lists(st.sampled_from([0, 0, 0, 1, 2]), min_size=18, max_size=18))
def test_however_late_and_often_cards_come_the_record_is_as_it_happened(sendings):
    with opened(None, open_play=False) as inputs:
        sabot = Sabot(inputs)
        for entry, times in zip(PLAY.split(), sendings, strict=True):
            if entry[0].islower():
                enter(inputs, entry)
            else:
                sabot.see(entry)
            if times:
                sabot.send(times)
        sabot.send()
        assert entries(inputs) == PLAY


def test_the_pedal_means_what_it_meant_when_it_was_pressed_and_a_retry_counts_once():
    with opened(None, open_play=False) as inputs:
        sabot = Sabot(inputs)
        sabot.see("4H KS AD 6C")
        enter(inputs, "carte")
        for _ in range(2):
            inputs.submit("next", "test", id="pedal")
        sabot.see("7S")
        assert (entries(inputs), inputs.health()["held"]) == ("", 2)
        sabot.send()
        assert (entries(inputs), inputs.health()["held"]) == ("4H KS AD 6C carte show:B 7S", 0)


@pytest.mark.parametrize("restarts", [False, True])
def test_cards_entered_by_hand_while_it_is_away_are_not_dealt_again(tmp_path, restarts):
    with opened(tmp_path) as inputs:
        sabot = Sabot(inputs)
        sabot.see("4H KS")
        sabot.send()
        sabot.see("AD 6C")
        time.sleep(0.01)
        enter(inputs, "carte AD 6C carte")
        time.sleep(0.01)
        sabot.see("7S")
        if not restarts:
            sabot.send()
    with opened(tmp_path) as inputs:
        sabot.inputs = Sabot(inputs).inputs
        sabot.send(2)
        assert entries(inputs) == "4H KS AD 6C carte 7S"


def test_cards_that_the_overhead_camera_added_meanwhile_are_not_dealt_again():
    with opened(None) as inputs:
        sabot = Sabot(inputs)
        sabot.see("4H KS AD 6C")
        Cloth(inputs.saw).deal().lay("P1:4H P2:AD B1:KS B2:6C")
        before = entries(inputs)
        sabot.send()
        assert (len(inputs.game.coup.cards), entries(inputs)) == (4, before)


def test_a_card_is_not_acknowledged_until_the_disk_has_it(monkeypatch):
    def full(*given):
        raise JournalError("full")

    with opened(None) as inputs:
        sabot = Sabot(inputs)
        sabot.see("4H")
        with monkeypatch.context() as disk:
            disk.setattr(inputs.journal, "append", full)
            assert [inputs.relay.receive(sabot.kept[0]) for _ in range(2)] == [False, False]
        sabot.send()
        assert entries(inputs) == "4H"


def test_a_held_correction_names_no_card_in_the_journals_notes():
    with opened(None, open_play=False) as inputs:
        Sabot(inputs)
        enter(inputs, "carte fix:P1=10H")
        notes = [row.data["text"] for row in inputs.journal.rows() if row.kind == "note"]
    assert len(notes) == 2 and "10H" not in "".join(notes)
