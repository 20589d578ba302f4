"""A USB camera: opens it, sets each control, reads each back, and gives its frames."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

import av
import cv2
import numpy as np

from vision.crops import Image
from vision.errors import VisionError
from vision.sources.backlog import LONGEST_WAIT_S, Backlog
from vision.sources.controls import Controls
from vision.sources.systems import device_file, this_system

_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_BUFFERS = 10
"""Frames that the driver keeps while nobody reads: the most that OpenCV allows, and 83 ms at 120 a second."""
_NEAR_ENOUGH = 0.1
"""The share by which a rate or a shutter may differ from what was asked, since a camera has steps of its own."""
_MOST_DAMAGED = 60
"""Frames in a row that cannot be decoded, after which the camera is taken to be lost."""


class UsbCamera:
    def __init__(self, source: str, controls: Controls) -> None:
        self._system = this_system()
        self._capture = cv2.VideoCapture(int(source) if source.isdigit() else source, self._system.backend)
        self._choose_format(controls)
        # Some cameras forget their shutter as they start, so the controls are set after the first frame.
        if not self._capture.grab():
            self._capture.release()
            raise VisionError(f"camera {source}: {self._system.why_shut(source)}")
        self.rate = max(0.0, self._capture.get(cv2.CAP_PROP_FPS))
        """Frames a second that the camera says it gives; 0 if it does not say."""
        refused = self._apply(controls)
        tool = self._system.tool.format(device=device_file(source))
        mend = f'See and set what it offers with {tool}; in the settings, ask for that or for "keep"'
        self.refusal = f"camera {source} refused {', '.join(refused)}. {mend}" if refused else None

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        """Each frame with the camera's own stamp in seconds, which is 0 where the system gives none."""
        # The driver is emptied by a thread that does nothing else, so that slow decoding loses no frame.
        return _decoded(Backlog(self._read(), LONGEST_WAIT_S)) if self._gives_jpeg else self._read()

    def _read(self) -> Iterator[tuple[Image, float]]:
        try:
            while (read := self._capture.read())[0]:
                yield read[1], self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        finally:
            self._capture.release()

    def _choose_format(self, controls: Controls) -> None:
        """The order matters: the sizes on offer depend on the format, and the rates on the size."""
        capture = self._capture
        capture.set(cv2.CAP_PROP_BUFFERSIZE, _BUFFERS)
        # Uncompressed, most USB cameras cannot keep their full rate.
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
        if controls.size:
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, controls.size[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, controls.size[1])
        if controls.rate:
            capture.set(cv2.CAP_PROP_FPS, controls.rate)
        # OpenCV's own decoder prints "Corrupt JPEG data" for each frame that a webcam pads, and cannot be silenced.
        compressed = self._system.backend == cv2.CAP_V4L2 and capture.get(cv2.CAP_PROP_FOURCC) == _MJPG
        self._gives_jpeg = compressed and capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)

    def _apply(self, asked: Controls) -> list[str]:
        """What was refused, in words."""
        size = round(self._capture.get(cv2.CAP_PROP_FRAME_WIDTH)), round(self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        refused = []
        if asked.size and size != asked.size:
            refused.append("size {}x{} (it gives {}x{})".format(*asked.size, *size))
        if asked.rate and not math.isclose(self.rate, asked.rate, rel_tol=_NEAR_ENOUGH):
            refused.append(f"rate {asked.rate} (it gives {self.rate:.0f})")
        if asked.shutter == "auto":
            # A camera that has no such mode to choose has no manual one either, so this is never a refusal.
            any(self._set(cv2.CAP_PROP_AUTO_EXPOSURE, mode) == mode for mode in self._system.automatic_shutter)
        elif asked.shutter:
            refused += self._set_shutter(asked.shutter)
        if asked.gain is not None:
            refused += self._set_steps("gain", cv2.CAP_PROP_GAIN, asked.gain)
        if asked.focus == "auto":
            refused += ["focus auto"] * (self._set(cv2.CAP_PROP_AUTOFOCUS, 1) is None)
        elif asked.focus is not None:
            self._set(cv2.CAP_PROP_AUTOFOCUS, 0)
            refused += self._set_steps("focus", cv2.CAP_PROP_FOCUS, asked.focus)
        return refused

    def _set(self, control: int, value: int) -> float | None:
        """What the camera then says it has, or None if it would not be set."""
        if not (self._system.sets_controls and self._capture.set(control, value)):
            return None
        return self._capture.get(control) if self._system.reads_controls else value

    def _set_steps(self, name: str, control: int, steps: int) -> list[str]:
        if (got := self._set(control, steps)) == steps:
            return []
        return [f"{name} {steps}" + ("" if got is None else f" (it gives {got:.0f})")]

    def _set_shutter(self, seconds: float) -> list[str]:
        system, asked = self._system, f"shutter 1/{1 / seconds:.0f}"
        # In an automatic mode some cameras take a shutter, and say it back, but do not use it.
        if (manual := system.manual_shutter) is not None and self._set(cv2.CAP_PROP_AUTO_EXPOSURE, manual) != manual:
            return [asked]
        exposure = system.to_exposure(seconds)
        if (got := self._set(cv2.CAP_PROP_EXPOSURE, exposure)) is None or system.to_seconds(got) <= 0:
            return [asked]
        if math.isclose(system.to_seconds(got), system.to_seconds(exposure), rel_tol=_NEAR_ENOUGH):
            return []
        return [f"{asked} (it gives 1/{1 / system.to_seconds(got):.0f})"]


def _decoded(jpegs: Iterable[tuple[Image, float]]) -> Iterator[tuple[Image, float]]:
    """Leaves out a frame that was cut short on the cable."""
    decoder, colours, damaged = av.CodecContext.create("mjpeg", "r"), av.video.reformatter.VideoReformatter(), 0
    decoder.options = {"err_detect": "explode"}
    for jpeg, stamp in jpegs:
        frames = []
        with suppress(av.FFmpegError):
            frames = decoder.decode(av.Packet(jpeg.tobytes()))
        damaged = 0 if frames else damaged + 1
        if damaged >= _MOST_DAMAGED:
            return
        for frame in frames:
            yield np.ascontiguousarray(colours.reformat(frame, format="bgr24").to_ndarray()), stamp
