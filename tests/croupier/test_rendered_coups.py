import pytest

from croupier.bench.accuracy import one_table
from tests.vision.scenes import reader


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2], ids=["face up with both cameras", "face down", "by palette"])
def test_five_rendered_coups_one_of_them_misdealt(seed):
    assert list(one_table(reader(), seed)) == ["right"] * 5
