import signal
import subprocess
import sys

import pytest

from tests.programs import missing

pytestmark = pytest.mark.slow
STOPPED_TWICE = """
import signal, sys
from croupier.cli.terminal import stop_like_ctrl_c

signal.signal(signal.SIGINT, signal.default_int_handler)
stop_like_ctrl_c()
try:
    signal.raise_signal(signal.Signals[sys.argv[1]])
except KeyboardInterrupt:
    signal.raise_signal(signal.Signals[sys.argv[2]])
    print("closed")
"""


@pytest.mark.parametrize(
    ("first", "second", "status", "said"),
    [
        ("SIGINT", "SIGTERM", 0, "closed\n"),
        ("SIGTERM", "SIGTERM", 0, "closed\n"),
        ("SIGINT", "SIGINT", -signal.SIGINT, ""),
    ],
)
def test_only_a_second_ctrl_c_cuts_the_closing_short(first, second, status, said):
    if sys.platform == "win32":
        missing("POSIX signals")
    done = subprocess.run([sys.executable, "-c", STOPPED_TWICE, first, second], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, said, "")
