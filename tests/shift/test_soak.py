import sys

from tests.programs import missing
from tests.shift.soak import MISHAPS, soak


def test_a_short_shift_with_each_mishap_loses_no_coup_and_raises_no_false_alarm(tmp_path):
    if sys.platform != "linux":
        missing("Linux")
    report = soak(tmp_path, length=8, every=2, seed=9)
    assert (report["recorded"], report["verified"], set(report["mishaps"])) == (8, True, set(MISHAPS))
    assert (report["misdeals"], report["plain"], report["slipped"]) == (1, {"right": 3}, {"right": 2})
    assert set(report["disturbed"]) <= {"right", "question"}
