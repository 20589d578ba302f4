"""Presses and a cordless sabot's late cards, put back in the order in which they happened."""

import math
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.app import open_station
from croupier.game.play.entries import Say
from croupier.game.text import Refused
from croupier.record.journal import JournalError
from croupier.table.inputs.relay import Relayed
from croupier.table.station import Options
from croupier.table.submission import Submission
from tests.croupier.record.test_closing import closings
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


@pytest.mark.slow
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
        enter(inputs, "carte AD 6C")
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


NATURAL = "KS 9S 6S KD"


def away(inputs, cards):
    """The sabot has sent these cards, and then its link drops."""
    sabot = Sabot(inputs)
    sabot.see(cards)
    sabot.send()
    return sabot


def test_what_is_held_outlives_a_restart_and_is_taken_once_among_the_cards(tmp_path):
    with opened(tmp_path, open_play=False) as inputs:
        enter(inputs, "bank:3=1000 banco:4")
        sabot = away(inputs, "2H 3S 2D KC")
        for number, entry in enumerate(["carte", "next", "3S", "4D", "next", "next", "paid", "tip:20"]):
            time.sleep(0.01)
            inputs.submit(entry, "test", id=str(number)) if entry[0].islower() else sabot.see(entry)
    with opened(tmp_path, open_play=False) as inputs:
        sabot.inputs = Sabot(inputs).inputs
        assert (inputs.view().held, inputs.submit("next", "test", id="5")) == (5, False)
        sabot.send()
        assert entries(inputs).endswith("KC tip:20.00 carte show:B 3S 4D show:P end paid")
        assert (inputs.view().held, inputs.view().winner, inputs.view().cognette.total) == (0, "tie", "0.00")


def test_a_closing_is_kept_though_the_plinth_went_flat_before_the_last_pedal(tmp_path):
    with opened(tmp_path, open_play=False) as inputs:
        enter(inputs, f"bank:3=1000 banco:4 {NATURAL} non next next")
        away(inputs, "")
        enter(inputs, "next paid tip:20 calculated counted:50")
    with opened(tmp_path, open_play=False) as inputs:
        (seance,) = closings(inputs)
        assert (seance.calculated, seance.counted, seance.tips) == ("50.00", "50.00", "20.00")
        assert (inputs.view().held, inputs.view().cognette.due, "end paid" in entries(inputs)) == (0, False, True)


def test_a_table_that_is_started_without_the_sabot_takes_what_was_held(tmp_path):
    with opened(tmp_path, open_play=False) as inputs:
        away(inputs, NATURAL)
        enter(inputs, "non next next")
    with open_station(Options(tmp_path, open_play=False)) as station:
        assert (station.table.view().held, station.table.view().winner) == (0, "banker")


def test_after_a_card_by_hand_each_held_bet_is_still_its_own_coup_s():
    with opened(None, open_play=False) as inputs:
        enter(inputs, "bank:3=1000 bet:4=600")
        away(inputs, NATURAL)
        view = enter(inputs, "non next next next paid bet:5=400 4H")
        assert (view.coup, view.cognette.total, view.cognette.due) == (2, "30.00", False)
        assert (view.bank.amount, view.bank.covered, view.not_taken) == ("1570.00", "400.00", [])


@pytest.mark.parametrize("showing", ["next next next", "show:B show:P end"])
@pytest.mark.parametrize("sent", ["", "2H 3S", "2H 3S 2D KC"])
def test_coups_whose_cards_never_come_keep_their_bets_turn_up_no_guess_and_accuse_nobody(sent, showing):
    with opened(None, open_play=False) as inputs:
        enter(inputs, "bank:3=1000 bet:4=600")
        away(inputs, sent)
        view = enter(inputs, f"carte {showing} bet:5=400 non {showing} bet:6=100 4H")
        assert (view.coup, view.fault, view.bank.covered, view.not_taken) == (3, None, "100.00", [])
        assert [past.status for past in inputs.game.history] == ["unresolved"] * 2
        assert enter(inputs, "result:banker@1 result:banker@2").cognette.total == "50.00"


def test_nothing_is_undone_blind_and_a_held_entry_that_the_game_refuses_is_shown():
    with opened(None, open_play=False) as inputs:
        sabot = away(inputs, NATURAL)
        enter(inputs, "non next next next bet:5=400")
        with pytest.raises(Refused, match="nothing can be undone yet"):
            enter(inputs, "undo")
        sabot.send()
        (told,) = inputs.view().not_taken
        assert told.startswith("Held, and then not taken: Bet 400 (seat 5) (there is no bank")
        assert enter(inputs, f"{NATURAL} non next next next").not_taken == []


def test_presses_for_a_coup_that_the_overhead_camera_has_cleared_never_reach_the_next():
    with opened(None, open_play=False) as inputs:
        sabot = away(inputs, NATURAL)
        enter(inputs, "non next next")
        inputs._write(Submission(Say("end"), "overhead", "read"))
        sabot.see("2H 3S 2D KC")
        sabot.send()
        assert (inputs.view().held, "show" in entries(inputs)) == (0, False)


def test_a_stop_card_that_is_entered_in_mid_deal_waits_for_that_deal():
    with opened(None, open_play=False) as inputs:
        enter(inputs, f"shoe {NATURAL} non next next next")
        sabot = away(inputs, "")
        sabot.see("2H 3S")
        enter(inputs, "stop")
        sabot.send()
        assert (inputs.view().fault, inputs.game.shoe.last_coup) == (None, 2)
