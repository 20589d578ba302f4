"""A video file or a network stream, decoded by FFmpeg."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from vision.crops import Image
from vision.errors import VisionError
from vision.sources.address import is_mistyped_stream, is_stream, safe_name

_PATIENCE_MS = 4000
_WHOLE = 0.9
"""The share of its stated length that makes a recording whole, since some containers only estimate it."""


class Video:
    def __init__(self, source: str) -> None:
        # FFmpeg would write its own complaints, stream passwords included, to standard error.
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        if is_stream(source):
            self._target = source
            options = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _PATIENCE_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _PATIENCE_MS]
            problem = "no stream there; check the address, the password and the camera's power"
        else:
            # The full path keeps a colon from reading as a protocol; one thread decodes for the least processor time.
            self._target, options = str(_existing(source).absolute()), [cv2.CAP_PROP_N_THREADS, 1]
            problem = "not a video that can be read, or cut short; give a whole MP4, MOV, MKV or AVI file"
        self.wanted: Callable[[float], bool] = lambda stamp: True
        """Any other frame is decoded, since later ones rest on it, but is not turned into pixels."""
        self._decoded, self._reached = 0, 0.0
        """How many frames have been decoded, and the last one's stamp."""
        self._capture = cv2.VideoCapture(self._target, cv2.CAP_FFMPEG, options)
        if not self._capture.isOpened():
            raise VisionError(f"{safe_name(source)}: {problem}")
        self.promised = 0 if is_stream(source) else max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)))

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        """Each frame with its own stamp in seconds: a phone's recording varies its rate."""
        try:
            stamp = -1.0
            while self._capture.grab():
                last, stamp = stamp, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                is_wanted = not self._decoded or stamp <= last or self.wanted(stamp)
                if is_wanted and not (read := self._capture.retrieve())[0]:
                    break
                self._decoded, self._reached = self._decoded + 1, stamp
                if is_wanted:
                    yield read[1], stamp
        finally:
            self._capture.release()
        for frame, stamp in () if self._decoded else _beyond_opencv(self._target):
            self._decoded, self._reached = self._decoded + 1, stamp
            yield frame, stamp

    def is_cut_short(self) -> bool:
        """A trimmed file, or one whose rate varies, rightly has fewer frames than it promises. Its times decide."""
        if self._decoded >= _WHOLE * self.promised - 2:
            return False
        import av

        with suppress(av.FFmpegError), av.open(self._target, metadata_errors="replace") as file:
            video, start = file.streams.video[0], (file.start_time or 0) / av.time_base
            # An AVI's duration is worked out from the bytes that are there, but it counts its frames in its own ticks.
            stated = max((file.duration or 0) / av.time_base, float(video.frames * (video.time_base or 0)))
            last = {each.stream.index: float(each.dts * each.time_base) - start for each in file.demux() if each.dts}
            return max(last.values(), default=0) < _WHOLE * stated or self._reached < _WHOLE * last.get(video.index, 0)
        return True


def _existing(source: str) -> Path:
    path = Path(source)
    if not path.exists():
        if is_mistyped_stream(source):
            raise VisionError("the source is no file or camera; a stream's address begins with rtsp:// or http://")
        raise VisionError(f"{source}: no such file or camera; check the name")
    if path.is_file() and not path.stat().st_size:
        raise VisionError(f"{source}: the video is empty; record or copy it again")
    return path


def _beyond_opencv(target: str) -> Iterator[tuple[Image, float]]:
    """OpenCV opens some videos that it cannot decode: AV1, and those tagged with a rare colour space like bt2020c."""
    import av

    with suppress(av.FFmpegError), av.open(target, timeout=_PATIENCE_MS / 1000, metadata_errors="replace") as video:
        start = None
        for frame in video.decode(video=0):
            start = frame.time if start is None else start
            # FFmpeg converts none of the rare colour spaces. Taking the usual one only shifts the hues a little.
            pixels = frame.to_ndarray(format="bgr24", src_colorspace="ITU709")
            yield np.ascontiguousarray(np.rot90(pixels, round(frame.rotation / 90))), (frame.time or 0) - (start or 0)
