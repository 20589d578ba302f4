"""Windows and macOS, with a stand-in for OpenCV's capture that keeps what it is told."""

import os
import subprocess
import sys
import threading
from collections import defaultdict
from dataclasses import replace
from queue import Queue

import cv2
import pytest

from vision.sources import systems
from vision.sources.camera import SabotCamera
from vision.sources.controls import OVERHEAD, SABOT
from vision.sources.frames import Source

_NOTES_ITS_THREAD = """
import pathlib, threading
def VideoCapture(number, backend):
    pathlib.Path(__file__).with_name("opened").write_text(f"{number} {backend} {threading.current_thread().name}")
"""


@pytest.fixture
def captures(request, monkeypatch):
    made = []

    class Capture:
        def __init__(self, number, backend):
            self.number, self.values = number, defaultdict(float)
            made.append(self)

        def get(self, control):
            """As in cap_msmf.cpp, which reads the camera's default over the value that it has just read."""
            return {cv2.CAP_PROP_EXPOSURE: -6, cv2.CAP_PROP_GAIN: 0}.get(control, self.values[control])

        def set(self, control, value):
            if control == cv2.CAP_PROP_EXPOSURE and value < -13:
                return False
            self.values[control] = value
            return True

        def grab(self):
            return self.number == 0

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setitem(systems._SYSTEMS, sys.platform, systems._SYSTEMS[request.param])
    return made


@pytest.mark.parametrize("captures", ["win32"], indirect=True)
def test_windows_counts_a_shutter_in_powers_of_two_and_cannot_read_it_back(captures):
    assert Source("0", replace(SABOT, gain=40)).refusal is None
    assert captures[0].values[cv2.CAP_PROP_EXPOSURE] == -10
    assert Source("0", replace(SABOT, shutter=1 / 20_000)).refusal.startswith("camera 0 refused shutter 1/20000. See")


@pytest.mark.parametrize("captures", ["darwin"], indirect=True)
def test_macos_sets_no_shutter_and_names_the_tool_that_can(captures):
    assert Source("0", OVERHEAD).refusal is None
    assert Source("0", SABOT).refusal.startswith(
        "camera 0 refused shutter 1/1000. See and set what it offers with uvc-"
    )


@pytest.mark.parametrize("captures", ["darwin"], indirect=True)
def test_macos_is_asked_from_a_main_thread_for_a_camera_that_is_chosen_on_a_page(captures, tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text(_NOTES_ITS_THREAD)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    healths = Queue()
    camera = SabotCamera("1", print, healths.put, reader=lambda: None)
    threading.Thread(target=camera.start).start()
    problem = healths.get(timeout=60).problem
    camera.stop()
    assert (tmp_path / "opened").read_text() == f"1 {cv2.CAP_AVFOUNDATION} MainThread"
    assert "Privacy & Security > Camera" in problem


@pytest.mark.slow
def test_windows_is_told_to_open_cameras_quickly_before_opencv_is_imported(tmp_path):
    name = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    (tmp_path / "cv2.py").write_text(f"import os; print(os.environ.get('{name}'), flush=True); os._exit(0)")
    env = {key: value for key, value in os.environ.items() if key != name} | {"PYTHONPATH": str(tmp_path)}
    for command in ("doctor", "table --port 0 --sabot 999", "watch 999 --view sabot"):
        arguments = [sys.executable, "-m", "croupier", *command.split(), "--data", tmp_path]
        assert subprocess.run(arguments, env=env, capture_output=True, text=True, timeout=60).stdout.endswith("0\n")
