"""USB cameras behind OpenCV's real V4L2 back end. They exist only in a process that has preloaded webcam.c."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np

from tests.programs import missing, need

FAST, CHEAP, FORBIDDEN, RIBBON, METADATA, BUSY, SLOW_TO_OPEN, STARVED, UNPLUGGED = map(str, range(900, 909))
NUMBERED = 256


def numbered(number):
    """Its number is in binary, a stripe for each bit, above a bright band."""
    frame = np.full((480, 640, 3), 200, np.uint8)
    frame[:240] = np.repeat(np.unpackbits(np.uint8(number)) * 255, 80)[:, None]
    return frame


def number_of(frame):
    return int(np.packbits(frame[120, 40::80, 0] > 128)[0])


def padded_jpeg(frame):
    """With the stray bytes before the last marker that Logitech's webcams send."""
    return cv2.imencode(".jpg", frame)[1].tobytes()[:-2] + b"\x55" * 24 + b"\xff\xd9"


class Webcams:
    def __init__(self, folder, frames=None):
        if sys.platform != "linux":
            missing("Linux")
        self.folder, library = folder, folder / "webcam.so"
        build = [need("gcc"), "-shared", "-fPIC", "-Wall", "-Werror", Path(__file__).with_name("webcam.c")]
        subprocess.run([*build, "-o", library, "-lm", "-ldl"], check=True)
        count = 0
        for count, frame in enumerate(frames or map(numbered, range(NUMBERED)), 1):
            (folder / f"{count - 1}.jpg").write_bytes(padded_jpeg(frame))
        self.env = os.environ | {"LD_PRELOAD": str(library), "WEBCAM_FILM": str(folder), "WEBCAM_FRAMES": str(count)}

    def run(self, function, *arguments):
        """What a test module's function returns in such a process. It must print nothing."""
        call = f"import pickle, sys; from {function.__module__} import {function.__name__} as function; "
        call += "pickle.dump(function(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
        done = subprocess.run(
            [sys.executable, "-c", call],
            input=pickle.dumps(arguments),
            env=self.env,
            cwd=Path(__file__).parents[3],
            capture_output=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr.decode()) == (0, "")
        return pickle.loads(done.stdout)
