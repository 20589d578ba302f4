"""The sabot's reader against lip_baseline.json, on rigs and decks that were left out of training.

After a change that is meant to move these figures, put there the last line that each of these prints:

    python -m models.measure passages --count 160 --seed 7
    python -m models.measure traced --count 15 --seed 7
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from models.measure import passages
from models.render.art import load_art
from tests.programs import need_module
from tests.vision.scenes import reader

BASELINE = json.loads(Path(__file__).with_name("lip_baseline.json").read_text())
SEED = 7
SLACK = 1
"""Cards. Another processor or OpenCV rounds otherwise, which can tip a reading at the threshold into `??`."""


@pytest.fixture(scope="module")
def art(work):
    return load_art(work / "art", held_out=True)


def assert_no_worse(rigs, baseline):
    marks = sum(rigs, Counter())
    assert marks["cards"] == baseline["cards"]
    assert marks["right"] >= baseline["right"] - SLACK, marks
    assert [name for name in ("wrong", "missed", "phantom", "questions") if marks[name] > baseline.get(name, 0)] == []


def test_composited_rigs_are_read_no_worse_than_their_baseline(art):
    assert_no_worse(passages.varied(reader(), art, 160, SEED), BASELINE["passages"])


def test_ray_traced_rigs_are_read_no_worse_than_their_baseline(art):
    need_module("numba")
    from models.measure import traced

    assert_no_worse(traced.varied(reader(), art, 15, SEED, odd=False), BASELINE["traced"])
