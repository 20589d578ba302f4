"""Frames from a camera, a stream or a video file."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

import cv2

from vision.crops import Image
from vision.errors import VisionError

_PATIENCE_MS = 4000
Event = TypeVar("Event")


def is_stream(source: str) -> bool:
    return "://" in source


def is_camera(source: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}", source)) or source.startswith(("/dev/video", "/dev/v4l/"))


def safe_name(source: str) -> str:
    """The source as it may be shown or logged. A stream's password may be before its host or in its query."""
    return re.sub(r"(?<=://).*@", "", source).split("?")[0] if is_stream(source) else source


def _quieten() -> None:
    """OpenCV and FFmpeg would write their own complaints, stream passwords included, to standard error."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def _open(source: str) -> cv2.VideoCapture:
    _quieten()
    if is_camera(source):
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        capture = cv2.VideoCapture(int(source) if source.isdigit() else source, backend)
        # Uncompressed, most USB cameras cannot keep their full rate.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        problem = f"camera {source}: not found or in use; plug it in, or try another number"
    elif is_stream(source):
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _PATIENCE_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _PATIENCE_MS]
        capture = cv2.VideoCapture(source, cv2.CAP_FFMPEG, limits)
        problem = f"{safe_name(source)}: no stream there; check the address, the password and the camera's power"
    else:
        path = Path(source)
        if not path.exists():
            raise VisionError(f"{source}: no such file or camera; check the name")
        if path.is_file() and not path.stat().st_size:
            raise VisionError(f"{source}: the video is empty; record or copy it again")
        # One thread decodes for the least processor time; the full path keeps a colon from reading as a protocol.
        capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        problem = f"{source}: not a video that can be read, or cut short; give a whole MP4, MOV, MKV or AVI file"
    if not capture.isOpened():
        raise VisionError(problem)
    return capture


class Source:
    """Iterate for each frame with its time in seconds. Raises `VisionError` if there is not even one."""

    def __init__(self, source: str) -> None:
        self.name = safe_name(source)
        self.is_recording = not (is_stream(source) or is_camera(source))
        self._capture = _open(source)
        self.promised = max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT))) if self.is_recording else 0
        """Frames that a recording says it holds; 0 if unknown."""
        self.delivered = 0

    @property
    def cut_short(self) -> bool:
        """Some containers only estimate their length, so a small shortfall means nothing."""
        return self.delivered < 0.9 * self.promised - 2

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        started, last = time.monotonic(), -1.0
        try:
            while (read := self._capture.read())[0]:
                # A phone's recording varies its rate, so the frame's own stamp is used and not its number.
                stamp = (
                    self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if self.is_recording else time.monotonic() - started
                )
                last = stamp if stamp > last else last + 1 / 30
                self.delivered += 1
                yield read[1], last
        finally:
            self._capture.release()
        if not self.delivered:
            raise VisionError(f"{self.name}: no frames came from it; check the camera, or record the video again")


class Watcher(Protocol[Event]):
    def feed(self, frame: Image, time: float) -> list[Event]: ...
    def finish(self) -> list[Event]: ...


def watched(frames: Iterable[tuple[Image, float]], watcher: Watcher[Event]) -> Iterator[tuple[float, list[Event]]]:
    """Each frame's time and what the watcher made of it, and last whatever it had still to tell."""
    stamp = 0.0
    for frame, stamp in frames:
        yield stamp, watcher.feed(frame, stamp)
    yield stamp, watcher.finish()
