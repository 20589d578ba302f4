"""The shipped weights and logic against baseline.json, on rendered decks whose art was left out of training.

After a change that is meant to move these figures, write the file again with:

    python -m models.measure decks --count 12 --seed 7 > tests/models/measure/baseline.json
"""

import json
from pathlib import Path

import pytest

from models.measure import hands
from models.render.art import load_art
from tests.vision.scenes import reader

pytestmark = pytest.mark.slow
BASELINE = json.loads(Path(__file__).with_name("baseline.json").read_text())
PHOTOS, SEED = 12, 7
SLACK = 1
"""Cards. Another processor or OpenCV rounds otherwise, which can tip a reading at the threshold into `??`."""


@pytest.fixture(scope="module")
def art(work):
    return load_art(work / "art", held_out=True)


@pytest.mark.parametrize("deck", hands.DECKS)
def test_no_deck_is_read_worse_than_its_baseline(art, deck):
    marks, baseline = hands.marks(reader(), art, deck, PHOTOS, SEED), BASELINE[deck]
    assert marks["cards"] == baseline["cards"]
    assert [name for name in ("right", "exact") if marks[name] < baseline[name] - SLACK] == [], marks
    assert [name for name in ("wrong", "vanished", "extra") if marks[name] > baseline[name]] == [], marks
