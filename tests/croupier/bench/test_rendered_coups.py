"""Whole coups from pixels to verdict. `rendered_coups.json` is the figure that no change may fall below."""

import json
from pathlib import Path

import numpy as np
import pytest

from croupier.app import Replay
from croupier.bench import accuracy
from croupier.bench.coups import act
from croupier.game.play.state import Verdict
from croupier.game.rules.house import STANDARD
from models.render.own import own_card
from models.render.room import Room
from models.render.table import Lying, TableFilm
from tests.vision.scenes import reader
from vision.overhead.watcher import OverheadWatcher

BASELINE = json.loads(Path(__file__).with_name("rendered_coups.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("table", BASELINE, ids=lambda table: table["dealt"])
def test_five_rendered_coups_one_of_them_misdealt(table, monkeypatch):
    acted = []

    def spy(film, script, manner, rng, layout):
        acted.append((bool(script.key.fault), manner, layout != "apart"))
        return act(film, script, manner, rng, layout)

    monkeypatch.setattr(accuracy, "act", spy)
    assert list(accuracy.one_table(reader(), table["seed"])) == table["outcomes"]
    assert sum(misdealt for misdealt, _, _ in acted) == 1
    assert all(manner in table["dealt"] and over == ("overlapped" in table["dealt"]) for _, manner, over in acted)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["lifted", "under a hand", "in a blink"])
def test_a_six_that_becomes_a_nine_after_the_result_is_switched(how):
    film = TableFilm(np.random.default_rng(1), (640, 360), Room(sleeves=True), rate=10)

    def lay(code, x):
        yield from film.carry([Lying(own_card(code), film.outside(1), 0, True)], np.array([x, 0.0]), 0.3)
        yield from film.wait(0.4)

    def frames():
        yield from film.wait(0.3)
        for code, x in (("KH", -1), ("7S", 1), ("6D", -1.8), ("KC", 1.8)):
            yield from lay(code, x)
        six = film.cards[2]
        yield from film.wait(1)
        if how == "lifted":
            yield from film.carry([six], film.outside(-2), 0.3)
            yield from lay("9D", -1.85)
        for number, frame in enumerate(film.reach_over(six.place, 1) if how == "under a hand" else film.wait(1)):
            if number == 6 and how != "lifted":
                film.cards[2] = Lying(own_card("9D"), six.place, six.angle, True)
            yield frame
        yield from film.wait(2)
        yield from film.sweep()
        yield from film.wait(1.5)

    watcher, table = OverheadWatcher(reader()), Replay(STANDARD)
    news = [each for frame in frames() for each in table.saw(watcher.feed(frame, film.camera.time))]
    assert [(each.fault, each.winner) for each in news if isinstance(each, Verdict)] == [("card_switched", None)]
    assert not any("Player wins" in each for each in news if isinstance(each, str))
