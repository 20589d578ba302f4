"""Whole coups from pixels to verdict. `rendered_coups.json` is the figure that no change may fall below."""

import json
from pathlib import Path

import pytest

from croupier.bench.accuracy import one_table
from tests.vision.scenes import reader

BASELINE = json.loads(Path(__file__).with_name("rendered_coups.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("table", BASELINE, ids=lambda table: table["dealt"])
def test_five_rendered_coups_one_of_them_misdealt(table):
    assert list(one_table(reader(), table["seed"])) == table["outcomes"]
