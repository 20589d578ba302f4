"""Keeps a camera's frames, each with its own time, in a video that `watch` replays."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np

from vision.crops import Image
from vision.errors import VisionError

_TICK = Fraction(1, 90_000)
_MARK = "croupier recording, format 1, view "
_QUALITY = {"preset": "ultrafast", "crf": "18"}
"""Quick enough to keep up with a camera, and fine enough that a replay sees what the table saw."""


def film(frames: Iterable[tuple[Image, float]], view: str, path: Path) -> float:
    """Writes an MP4 file, and gives its length in seconds. Raises VisionError, or OSError for the disk."""
    frames = iter(frames)
    if (first := next(frames, None)) is None:
        raise VisionError("no frames came from the camera, so nothing was recorded")
    # H.264 needs even sides.
    height, width = (side // 2 * 2 for side in first[0].shape[:2])
    with av.open(str(path.absolute()), "w", format="mp4") as video:
        video.metadata["comment"] = _MARK + view
        stream = video.add_stream("h264", options=_QUALITY)
        stream.width, stream.height, stream.pix_fmt = width, height, "yuv420p"
        stream.time_base = stream.codec_context.time_base = _TICK
        ticks = -1
        for pixels, time in chain([first], frames):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels[:height, :width], np.uint8), format="bgr24")
            ticks = max(ticks + 1, round((time - first[1]) / _TICK))
            frame.pts, frame.time_base = ticks, _TICK
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return float(ticks * _TICK)


def view_of(path: Path) -> str | None:
    """`sabot` or `table` for a file that `film` wrote, and None for any other."""
    with suppress(av.FFmpegError), av.open(str(path.absolute()), metadata_errors="replace") as video:
        return next((view for view in ("sabot", "table") if video.metadata.get("comment") == _MARK + view), None)
    return None
