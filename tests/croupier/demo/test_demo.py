"""The demo's whole script, at a real table."""

from collections import deque
from itertools import repeat
from random import Random

import pytest

from croupier.demo import dealer
from croupier.demo.script import SHOE
from croupier.game.house import HOUSES
from croupier.game.rules.house import STANDARD
from croupier.record.export import coups
from tests.croupier.table.tables import opened, try_all
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher
from vision.sighting import Sighting

KEYS = ("player", "banker", "verdict", "fault", "winner", "cognette", "bank")
ROUND = [
    ("4H AD 7S", "KS 3C 6D", "clean", None, "banker", "50.00", "1950.00"),
    ("6H KD 5S", "3S QC", "misdeal", "player_drew_must_stand", "banker", "97.50", "3802.50"),
    ("9C 10H", "7D JS", "clean", None, "player", None, None),
    ("9S AC JC", "9C 6D", "clean", None, "banker", "50.00", "1950.00"),
    ("JC 7S", "3C 3S", "clean", None, "player", None, None),
    ("KC 7D 2D", "4S 3S", "misdeal", "player_drew_must_stand", "tie", None, "1000.00"),
    ("2H AH 9D", "QD 4C AS", "misdeal", "banker_drew_must_stand", "banker", "50.00", "1950.00"),
    ("5H JS", "2C 2D 3H", "clean", None, "banker", "97.50", "3802.50"),
    ("JS 9H", "QC 8D", "clean", None, "player", None, None),
]
LONGEST_COUP_S = 120


class Codes:
    """A film with no pixels. A frame is the card that has just left, or None."""

    def __init__(self, rig, rng):
        self.rate = rig.rate

    def idle(self, seconds):
        return repeat(None, round(seconds * self.rate))

    def pull(self, card, manner, pace):
        return [*self.idle(0.5), card]


class Teller:
    """Reads `Codes`, each card `late` seconds after it left, and none before `first` cards have."""

    def __init__(self, late=0, first=1, stop_card="plain", doubts=(), misses=()):
        self.late, self.first, self.stop_card, self.doubts, self.misses = late, first, stop_card, doubts, misses
        self.count, self.kept = 0, deque()

    def feed(self, card, time):
        if card:
            self.count += 1
            seen = Sighting("??", 1, time, kind=self.stop_card) if card == "stop" else Sighting(card, 1, time)
            self.kept += [Sighting("??", 0, time, kind="doubt")] * (self.count in self.doubts)
            self.kept += [seen] * (self.count not in self.misses)
        is_due = self.kept and self.count >= self.first and self.kept[0].time + self.late <= time
        return [self.kept.popleft()] if is_due else []


@pytest.fixture
def no_pixels(monkeypatch):
    monkeypatch.setattr(dealer, "LipFilm", Codes)
    monkeypatch.setattr(dealer, "own_card", str)
    monkeypatch.setattr(dealer, "stop_card", lambda: "stop")


def played(folder, watcher, count, visitor=lambda table, time: None, house=STANDARD):
    """The results of the first so many coups, and every view on the way."""
    with opened(folder, house) as table:
        views, frames = [], dealer.Dealer()
        table.listen(views.append)
        frames.sit_at(table)
        for frame, time in frames:
            for sighting in watcher.feed(frame, time):
                table.sighted(sighting)
            visitor(table, time)
            if table.view().coup > count:
                break
            assert time < count * LONGEST_COUP_S, table.view().call
        kept = [coup | {hand: " ".join(coup[hand]) for hand in ("player", "banker")} for coup in coups(table.journal)]
    return [tuple(coup[key] for key in KEYS) for coup in kept], views


@pytest.mark.slow
def test_the_real_reader_follows_the_whole_shoe_and_the_first_coup_of_the_next(tmp_path):
    results, views = played(tmp_path, SabotWatcher(Reader()), len(SHOE) + 1)
    assert results == [*ROUND, ROUND[0]]
    old = views[-1].shoe.previous
    assert (old.shoe, old.dealt, old.burnt, old.unread) == (1, 42, 2, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "reader",
    [{}, {"stop_card": "stop card"}, {"late": 4}, {"first": 4, "late": 1}, {"doubts": (2, 17)}],
    ids=str,
)
def test_it_goes_round_again_however_soon_the_reader_tells_of_a_card(tmp_path, no_pixels, reader):
    results, views = played(tmp_path, Teller(**reader), 2 * len(SHOE))
    assert results == 2 * ROUND
    bankers = {view.coup: view.bank.banker for view in views if len(view.player.cards) == 1}
    assert list(bankers.values()) == [3, 3, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 8]
    assert {view.coup for view in views if view.question and view.question.kind == "destination"} == {6, 7, 15, 16}
    assert {view.coup for view in views if view.call.endswith("The shoe is finished.")} == {9, 18}
    last = views[-1]
    assert (last.question, last.misdeal, last.cognette.total, last.cognette.due) == (None, None, "690.00", False)


@pytest.mark.slow
def test_a_card_that_the_reader_misses_costs_one_coup(tmp_path, no_pixels):
    results, _ = played(tmp_path, Teller(misses=(13,)), len(SHOE))
    assert (results[2][4], results[:2], results[4:]) == (None, ROUND[:2], ROUND[4:])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_it_recovers_from_a_visitors_presses(tmp_path, no_pixels, seed):
    rng, presses = Random(seed), "end next undo carte non show:P 5D stop plain pass shoe missed flag:dropped_card"

    def visitor(table, time):
        if time < 60 and rng.random() < 0.01:
            try_all(table, [rng.choice(presses.split())])

    results, views = played(tmp_path, Teller(), 3 * len(SHOE), visitor)
    assert sorted(results[-len(SHOE) :], key=str) == sorted(ROUND, key=str)
    assert (views[-1].question, views[-1].misdeal) == (None, None)


@pytest.mark.slow
def test_punto_banco_goes_from_shoe_to_shoe_with_no_fault_but_its_overdraws(tmp_path, no_pixels):
    results, views = played(tmp_path, Teller(), 90, house=HOUSES["punto-banco"])
    assert {result[3] for result in results} == {None, "banker_drew_must_stand", "draw_after_natural"}
    assert all(result[4] and result[5:] == (None, None) for result in results)
    longest, last = max(len(view.roads.bead_plate) for view in views), views[-1]
    assert longest > 75 and len(last.roads.bead_plate) == 90 - longest
    assert (last.shoe.number, last.shoe.previous.balanced, last.question, last.misdeal) == (2, True, None, None)
