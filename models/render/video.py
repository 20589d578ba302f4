"""Saves rendered frames as a camera would: in H.264 if ffmpeg is installed, since OpenCV alone writes only MPEG-4."""

import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2

from vision.crops import Image


def codec() -> str:
    if ffmpeg := shutil.which("ffmpeg"):
        listing = subprocess.run([ffmpeg, "-encoders"], capture_output=True, stdin=subprocess.DEVNULL, check=False)
        if b" libx264 " in listing.stdout:
            return "H.264"
    return "MPEG-4"


@contextmanager
def recorder(path: Path, size: tuple[int, int], rate: float = 30) -> Iterator[Callable[[Image], object]]:
    if codec() == "H.264":
        given = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", "{}x{}".format(*size), "-r", str(rate), "-i", "-"]
        wanted = ["-c:v", "libx264", "-preset", "veryfast", "-crf", "22", "-pix_fmt", "yuv420p", str(path.absolute())]
        with subprocess.Popen(["ffmpeg", "-v", "error", "-y", *given, *wanted], stdin=subprocess.PIPE) as ffmpeg:
            pipe = ffmpeg.stdin
            assert pipe
            yield lambda frame: pipe.write(frame.tobytes())
    else:
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, size)
        try:
            yield writer.write
        finally:
            writer.release()
