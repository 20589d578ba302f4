"""What differs between the cameras of Linux, Windows and macOS."""

import math
import os
import struct
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import cv2

from vision.sources.address import is_camera

_QUERY_CAPABILITIES = 0x80685600
_CAPABILITIES = struct.Struct("16s72xI12x")
"""V4L2's VIDIOC_QUERYCAP, and of its reply the driver's name and what this one device file can do."""
_GIVES_PICTURES = 0x1
_RIBBON_DRIVERS = (b"unicam", b"rp1-cfe")
"""They pass on a Raspberry Pi sensor's raw data, which only libcamera can make into pictures."""
_NOT_FOUND = "not found; plug it in, or try another number"
_ASKING_S = 15
"""Time for Python and OpenCV to load. The question stays on the screen after that, so its answer is not awaited."""


@dataclass(frozen=True)
class System:
    backend: int
    tool: str
    """What can set a control that OpenCV could not. `{device}` stands for the camera."""
    why_shut: Callable[[str], str]
    """The likely cause and the next step, for a camera that gives no picture."""
    sets_controls: bool = True
    reads_controls: bool = True
    """Whether a control can be read back. If not, one that was taken is believed."""
    to_exposure: Callable[[float], int] = round
    to_seconds: Callable[[float], float] = float
    """Between a shutter in seconds and the system's own unit."""
    manual_shutter: int | None = None
    """The mode to choose before a shutter is set. None where setting one is enough."""
    automatic_shutter: tuple[int, ...] = (1,)
    """The modes to try, in order."""


def device_file(source: str) -> str:
    return f"/dev/video{int(source)}" if source.isdigit() else source


def _why_shut_on_linux(source: str) -> str:
    assert sys.platform == "linux"
    import fcntl

    try:
        device = os.open(device_file(source), os.O_RDWR | os.O_NONBLOCK)
        try:
            driver, abilities = _CAPABILITIES.unpack(
                fcntl.ioctl(device, _QUERY_CAPABILITIES, bytes(_CAPABILITIES.size))
            )
        finally:
            os.close(device)
    except PermissionError:
        return "this user may not use it; run sudo usermod -aG video $USER, then log in again"
    except OSError:
        return _NOT_FOUND
    if driver.startswith(_RIBBON_DRIVERS):
        return "a Raspberry Pi ribbon camera has no number; stream it with rpicam-vid (docs/reference/cameras.md)"
    if not abilities & _GIVES_PICTURES:
        return "this device gives no pictures; a USB camera takes two numbers, so try the one before"
    return "in use, or short of USB bandwidth; close the program that has it, or give it a USB port of its own"


def _why_shut_behind(permission: str) -> Callable[[str], str]:
    return lambda _: f"not found, in use or not allowed; plug it in, try another number, or allow {permission}"


_SYSTEMS = {
    # V4L2 counts a shutter in tenths of a millisecond. Most webcams call their automatic mode aperture priority, 3.
    "linux": System(
        cv2.CAP_V4L2,
        "v4l2-ctl -d {device} --all --list-formats-ext",
        _why_shut_on_linux,
        to_exposure=lambda seconds: max(1, round(seconds * 10_000)),
        to_seconds=lambda exposure: exposure / 10_000,
        manual_shutter=1,
        automatic_shutter=(3, 0),
    ),
    # Windows counts a shutter in powers of two of a second. Asked for a control, OpenCV gives the camera's default.
    "win32": System(
        cv2.CAP_MSMF,
        'its maker\'s program or ffmpeg -f dshow -show_video_device_dialog true -i video="NAME"',
        _why_shut_behind("desktop apps under Settings > Privacy & security > Camera"),
        reads_controls=False,
        to_exposure=lambda seconds: round(math.log2(seconds)),
        to_seconds=lambda exposure: 2.0**exposure,
    ),
    "darwin": System(
        cv2.CAP_AVFOUNDATION,
        "uvc-util",
        _why_shut_behind("this terminal under System Settings > Privacy & Security > Camera and start again"),
        sets_controls=False,
    ),
}
_OTHER = System(cv2.CAP_ANY, "its maker's program", lambda _: _NOT_FOUND, sets_controls=False)


def this_system() -> System:
    return _SYSTEMS.get(sys.platform, _OTHER)


def ask_permission(source: str) -> None:
    """Has macOS ask the user for a camera, which it does only when one is opened on a main thread.

    Ours may be busy, so another process opens it. The answer is kept for the terminal, and so holds for both.
    """
    system = this_system()
    if system.backend == cv2.CAP_AVFOUNDATION and is_camera(source) and source.isdigit():
        opening = f"import cv2; cv2.VideoCapture({int(source)}, {system.backend}).release()"
        with suppress(subprocess.TimeoutExpired):
            subprocess.run([sys.executable, "-P", "-c", opening], capture_output=True, timeout=_ASKING_S, check=False)
