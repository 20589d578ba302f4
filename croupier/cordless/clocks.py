"""How a cordless sabot's clock stands to the table's, so that each card gets the time at which it was drawn.

The sabot's clock starts again at each of its runs. What was learnt of each run is kept in a file, since cards may wait
on the sabot's disk through a restart of both ends.
"""

import json
import math
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from croupier.config.files import replace_file
from croupier.cordless.link import Kept
from croupier.game.text import Refused

_FORMAT = 1
_SAMPLES = 500
"""About 20 seconds of answers. The quickest of them tells how the two clocks stand."""
_LEAST_SAMPLES = 8
"""One answer that was sent again after a lost packet is half a second late, which would put a card after its press."""
_RUNS_KEPT = 20
_WORTH_SAVING_S = 0.05
"""Well under the time between a card and a press."""


class Clocks:
    def __init__(self, path: Path) -> None:
        self._path, self._run, self._offsets = path, "", deque[float](maxlen=_SAMPLES)
        self._starts: dict[str, float] = {}
        """For each run, the wall clock's time at which that run's clock read zero."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            self._starts = {run: float(start) for run, start in json.loads(path.read_bytes())["runs"].items()}

    @property
    def are_known(self) -> bool:
        """True once enough answers of this run have come for one of them to have been quick."""
        return len(self._offsets) >= _LEAST_SAMPLES

    def heard(self, run: str, its_time: float) -> None:
        if run != self._run:
            self._run = run
            self._offsets.clear()
        self._offsets.append(time.monotonic() - its_time)
        start = min(self._offsets) + _wall_less_monotonic()
        if abs(start - self._starts.get(run, math.inf)) > _WORTH_SAVING_S:
            self._starts = dict(list((self._starts | {run: start}).items())[-_RUNS_KEPT:])
            with suppress(Refused):  # It then holds only until the table stops.
                replace_file(self._path, json.dumps({"format": _FORMAT, "runs": self._starts}))

    def drawn_at(self, kept: Kept) -> float:
        """By our `time.monotonic`. Minus infinity for a card of a run that was never heard."""
        if kept.time is not None:
            return kept.time + min(self._offsets)
        if kept.earlier is None or (start := self._starts.get(kept.earlier[0])) is None:
            return -math.inf
        # It is no later than now, whatever has been done to the wall clock.
        return min(start + kept.earlier[1] - _wall_less_monotonic(), time.monotonic())


def _wall_less_monotonic() -> float:
    return time.time() - time.monotonic()
