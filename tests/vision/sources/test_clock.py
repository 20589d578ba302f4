import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.sources.clock import CaptureClock


@settings(max_examples=60, derandomize=True)
@given(st.sets(st.integers(20, 98), max_size=5), st.lists(st.floats(0, 0.2), min_size=100, max_size=100))
def test_late_frames_keep_their_spacing_and_missing_ones_are_counted(missing, delays):
    clock, numbers = CaptureClock(), np.array([number for number in range(100) if number not in missing])
    arrivals = np.maximum.accumulate(numbers / 120 + np.array(delays)[: len(numbers)])
    times = [clock.taken(5000 + number / 120, arrived) for number, arrived in zip(numbers, arrivals, strict=True)]
    assert times == pytest.approx(numbers / 120, abs=0.001)
    assert clock.lost == len(missing)


@pytest.mark.parametrize("stamp", [lambda t: 0, lambda t: t % 50, lambda t: t + 9000 * (t > 50)])
def test_stamps_that_are_absent_go_back_or_leap_never_part_the_times_from_ours(stamp):
    clock, arrivals = CaptureClock(), np.arange(3000) / 30
    assert [clock.taken(stamp(arrived), arrived) for arrived in arrivals] == pytest.approx(arrivals, abs=0.001)
    assert clock.lost == 0
