"""Processor time that clips add to the overhead camera: one recording at a table, without them and with them."""

import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from croupier.app import open_station
from croupier.bench import clips
from croupier.table.clips import Clips
from croupier.table.station import Options
from vision.sources.frames import Source
from vision.sources.reel import RATE

_ROUNDS = 3


def _play(video: str, filming: bool) -> tuple[float, dict[str, Any]]:
    """At its worst: a misdeal lies on the table throughout, so that every frame that is filmed is stored too."""
    with tempfile.TemporaryDirectory() as data, open_station(Options(Path(data), open_play=True)) as station:
        opened, stamp, due = time.time(), 0.0, 0.0
        station.table.clock = lambda: datetime.fromtimestamp(opened + stamp, UTC)
        for entry in ("P:6H", "B:3S", "P:KD", "B:KC", "P:5S"):
            station.inputs.submit(entry, "bench")
        filmed, started = Clips(station.table, station.pictures, lambda: frame, print), time.process_time()
        for frame, stamp in Source(video):  # noqa: B007
            if filming and stamp >= due:
                filmed.take_frame()
                filmed.store()
                due += 1 / RATE
        filmed.store(at_last=True)
        used = time.process_time() - started
        station.pictures.close()
        stored = station.pictures.path.stat().st_size if filming else 0
    size = f"{frame.shape[1]}x{frame.shape[0]}"
    return used / stamp, {"size": size, "seconds": round(stamp, 1), "mb_a_minute": round(stored / stamp * 60e-6, 1)}


def measure_video(video: str | None) -> dict[str, Any]:
    """Shares of one core. The two take turns and the best round of each counts, so a busy machine favours neither."""
    with tempfile.TemporaryDirectory() as folder:
        if not video:
            clips.playing(above := Path(folder, "above.mp4"), Path(folder, "below.mp4"))
            video = str(above)
        rounds = [(_play(video, False), _play(video, True)) for _ in range(_ROUNDS)]
    without, filming = (min(share for share, _ in runs) for runs in zip(*rounds, strict=True))
    shares = {"core_without": without, "core_with": filming, "core_added": filming - without}
    return rounds[0][1][1] | {name: round(share, 3) for name, share in shares.items()}
