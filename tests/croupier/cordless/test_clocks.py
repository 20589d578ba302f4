import time

import pytest

from croupier.cordless.clocks import Clocks
from croupier.cordless.link import Kept


def test_no_card_is_timed_by_one_answer_that_came_late(tmp_path):
    """The sabot's clock is 100 s behind the table's, and its first answer took 0.7 s."""
    clocks, drawn, delays = Clocks(tmp_path / "sabot.clock"), time.monotonic(), iter([0.7, *[0.03] * 20])
    while not clocks.are_known:
        clocks.heard("run", time.monotonic() - 100 - next(delays))
    assert clocks.drawn_at(Kept(id="1", sealed="", time=drawn - 100)) == pytest.approx(drawn + 0.03, abs=0.02)
    clocks.heard("another run", 0)
    assert not clocks.are_known
