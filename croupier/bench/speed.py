"""Processor time a frame, on one recording: for decoding alone, for us, and for stock ultralytics."""

import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from croupier.app import Replay
from croupier.game.rules.house import STANDARD
from models import stock
from vision.overhead.watcher import OverheadWatcher
from vision.read.detector import Detector
from vision.sabot.watcher import SabotWatcher
from vision.sources.frames import Source, watched

_ROUNDS = 3
_STOCK_FRAMES = 30
"""Its cost does not depend on the picture, so frames spread over the recording stand for them all."""


@dataclass(frozen=True)
class Speed:
    frames: int
    decode_ms: float
    ours_ms: float
    stock_ms: float | None
    """Like ours, with the decoding. None without the train extra."""


def _ours(video: str, view: str, reader: Detector) -> Iterable[object]:
    if view == "sabot":
        return watched(Source(video), SabotWatcher(reader))
    table, watcher = Replay(STANDARD), OverheadWatcher(reader)
    return (list(table.saw(scenes)) for _, scenes in watched(Source(video).thinned(watcher.wants), watcher))


def _seconds(work: Iterable[object]) -> float:
    started = time.process_time()
    deque(work, maxlen=0)
    return time.process_time() - started


def measure_speed(video: str, view: str, reader: Detector) -> Speed:
    """The two take turns and the best round of each counts, so that a busy machine favours neither."""
    rounds = [(_seconds(source := Source(video)), _seconds(_ours(video, view, reader))) for _ in range(_ROUNDS)]
    frames = source.delivered
    decode, ours = (1000 * min(times) / frames for times in zip(*rounds, strict=True))
    if not stock.is_installed():
        return Speed(frames, decode, ours, None)
    sample = [frame for frame, _ in islice(Source(video), 0, None, max(1, frames // _STOCK_FRAMES))]
    return Speed(frames, decode, ours, decode + 1000 * stock.seconds_a_frame(sample))
