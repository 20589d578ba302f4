"""The rate and memory of `croupier check`, on logs of two sizes."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from croupier.game.rules.cards import DECK

# Each run has a process of its own, which reports on itself.
_CHILD = """
import atexit, sys, time
from croupier.bench.memory import peak_mb
from croupier.cli.main import main

@atexit.register
def report():
    print(time.process_time(), peak_mb() or 0, file=sys.stderr)

main()
"""


class CheckRun(NamedTuple):
    coups: int
    coups_per_second: float
    """Of CPU time, start-up included."""
    peak_mb: float | None
    """None where the system does not tell."""


def measure_check(sizes: tuple[int, ...] = (10_000, 100_000)) -> list[CheckRun]:
    with tempfile.TemporaryDirectory() as folder:
        return [_run(Path(folder) / "coups.log", coups) for coups in sizes]


def _run(log: Path, coups: int) -> CheckRun:
    """Four to six cards at random, with money. Most such coups are misdeals, which cost the most to judge."""
    dice = random.Random(coups)
    with log.open("w", encoding="utf-8") as out:
        for _ in range(coups):
            cards = (f"{hand}:{dice.choice(DECK)}" for hand in "PBPB" + dice.choice(("", "P", "B", "PB")))
            print("bank:1000 banco:3", *cards, file=out)
    command = [sys.executable, "-c", _CHILD, "check", str(log), "--json"]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    seconds, peak = done.stderr.split()
    return CheckRun(coups, round(coups / float(seconds)), float(peak) or None)
