"""Frames from a camera, a stream or a video file."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Protocol, TypeVar

import cv2

from vision.crops import Image
from vision.errors import VisionError
from vision.sources.address import cordless_view, is_camera, is_stream, safe_name
from vision.sources.backlog import LONGEST_WAIT_S, Backlog
from vision.sources.clock import CaptureClock
from vision.sources.controls import AS_IT_IS, OVERHEAD, SABOT, Controls
from vision.sources.video import Video

if TYPE_CHECKING:
    from vision.sources.usb import UsbCamera

_SLOW_TO_OPEN_S = 4.0
Event = TypeVar("Event")


class Source:
    """Iterate for each frame with its time in seconds. Raises `VisionError` if there is not even one.

    `on_slow` is given one line, from another thread, if a USB camera takes long to open.
    """

    def __init__(
        self, source: str, controls: Controls = AS_IT_IS, on_slow: Callable[[str], object] = lambda line: None
    ) -> None:
        _quieten()
        self.name = safe_name(source)
        if view := cordless_view(source):
            raise VisionError(f"{self.name}: this cannot be opened here; give it to croupier table as --{view}")
        self.is_recording = not (is_stream(source) or is_camera(source))
        self.promised = 0
        """Frames that a recording says it holds; 0 if unknown."""
        self.promised_rate = 0.0
        """Frames a second that a USB camera says it gives; 0 if unknown."""
        self.refusal: str | None = None
        """One line on the controls that could not be set."""
        self.delivered = 0
        self._clock = CaptureClock()
        # An MJPEG stream has no stamps, and FFmpeg invents them at 25 a second.
        self._has_stamps = not is_stream(source) or source.lower().startswith("rtsp")
        self._frames: UsbCamera | Video
        if is_camera(source):
            self._frames = camera = _open_camera(source, controls, on_slow)
            self.promised_rate, self.refusal = camera.rate, camera.refusal
        else:
            self._frames = video = Video(source)
            self.promised = video.promised
            if is_stream(source) and controls not in (AS_IT_IS, SABOT, OVERHEAD):
                self.refusal = f"{self.name}: a stream takes no size, rate, shutter, gain or focus from the settings"
                self.refusal += "; set them on the camera's own page"

    @property
    def cut_short(self) -> bool:
        """For a recording that has been read to its end."""
        return isinstance(self._frames, Video) and self._frames.is_cut_short()

    @property
    def lost(self) -> int:
        """Frames that a live camera took and that never came."""
        return self._clock.lost

    def thinned(self, wanted: Callable[[float], bool]) -> "Source":
        """Lets a recording pass over the frames at whose times `wanted` is false."""
        if self.is_recording and isinstance(self._frames, Video):
            self._frames.wanted = wanted
        return self

    def patiently(self) -> Iterable[tuple[Image, float]]:
        """The frames, for a reader that pauses. A recording waits by itself, and a camera's frames are kept."""
        return self if self.is_recording else Backlog(self, LONGEST_WAIT_S)

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        last = -1.0
        for frame, stamp in self._frames:
            if self.is_recording:
                last = stamp if stamp > last else last + 1 / 30
            else:
                # On Windows, monotonic() may tick only 64 times a second.
                last = self._clock.taken(stamp if self._has_stamps else 0, time.perf_counter())
            self.delivered += 1
            yield frame, last
        if not self.delivered:
            raise VisionError(f"{self.name}: no frames came from it; check the camera, or record the video again")


def _quieten() -> None:
    """OpenCV would write its own complaints, stream passwords included, to standard error."""
    # The function has moved: up to OpenCV 4.12 it is cv2.setLogLevel.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)


def _open_camera(source: str, controls: Controls, on_slow: Callable[[str], object]) -> "UsbCamera":
    from vision.sources.usb import UsbCamera  # PyAV is slow to load, and a recording seldom needs it.

    line = f"camera {source}: still opening, which can take a minute; if it takes longer, plug it in again"
    telling = threading.Timer(_SLOW_TO_OPEN_S, on_slow, [line])
    telling.daemon = True
    telling.start()
    try:
        return UsbCamera(source, controls)
    finally:
        telling.cancel()


class Watcher(Protocol[Event]):
    def feed(self, frame: Image, time: float) -> list[Event]: ...
    def finish(self) -> list[Event]: ...


def watched(frames: Iterable[tuple[Image, float]], watcher: Watcher[Event]) -> Iterator[tuple[float, list[Event]]]:
    """Each frame's time and what the watcher made of it, and last whatever it had still to tell."""
    stamp = 0.0
    for frame, stamp in frames:
        yield stamp, watcher.feed(frame, stamp)
    yield stamp, watcher.finish()
