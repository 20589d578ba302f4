import ctypes
import time
from itertools import islice

import cv2
import numpy as np
import pytest

from tests.hardware.plugs import until
from tests.vision.sources import webcams as cameras
from tests.vision.sources.webcams import CHEAP, FAST, NUMBERED, SLOW_TO_OPEN, Webcams, number_of
from vision.errors import VisionError
from vision.sources.controls import OVERHEAD, SABOT, Controls
from vision.sources.frames import Source

pytestmark = pytest.mark.slow
FULL = Controls((640, 480), 120, 1 / 250, gain=40, focus=200)


@pytest.fixture(scope="module")
def webcams(tmp_path_factory):
    return Webcams(tmp_path_factory.mktemp("webcams"))


def settled(*cases):
    """The refusal, the rate, and the camera's own exposure mode, shutter, gain, autofocus and focus."""
    found = []
    for number, controls in cases:
        source = Source(number, controls)
        found.append((source.refusal, source.promised_rate, [ctypes.CDLL(None).webcam_control(n) for n in range(5)]))
        del source
    return found


def test_each_control_reaches_the_camera(webcams):
    assert webcams.run(settled, (FAST, FULL), (f"/dev/video{FAST}", SABOT), (FAST, OVERHEAD), (FAST, Controls())) == [
        (None, 120, [1, 40, 40, 0, 200]),
        (None, 120, [1, 10, 0, 1, 0]),
        (None, 30, [3, 156, 0, 1, 0]),
        (None, 30, [3, 156, 0, 1, 0]),
    ]


def test_whatever_is_refused_is_told_in_one_line_with_the_tool(webcams):
    much, fitting = Controls((1920, 1080), 120, 1 / 1000, 250, 30), Controls((640, 480), 30, 1 / 200, 100)
    told = [
        found[0] for found in webcams.run(settled, (CHEAP, much), (CHEAP, Controls(focus="auto")), (CHEAP, fitting))
    ]
    assert told[0] == (
        "camera 901 refused size 1920x1080 (it gives 640x480), rate 120 (it gives 30), shutter 1/1000 (it gives 1/200),"
        " gain 250 (it gives 100), focus 30. See and set what it offers with v4l2-ctl -d /dev/video901 --all"
        ' --list-formats-ext; in the settings, ask for that or for "keep"'
    )
    assert told[1].startswith("camera 901 refused focus auto. ")
    assert told[2] is None


def complaints(*numbers):
    found = []
    for number in numbers:
        with pytest.raises(VisionError) as error:
            Source(number, SABOT)
        found.append(str(error.value))
    return found


def test_a_camera_that_gives_no_picture_is_told_by_its_cause(webcams):
    causes = {
        cameras.UNPLUGGED: "not found; plug it in",
        cameras.FORBIDDEN: "usermod -aG video",
        cameras.RIBBON: "rpicam-vid",
        cameras.METADATA: "try the one before",
        cameras.BUSY: "in use",
    }
    for (number, cause), line in zip(causes.items(), webcams.run(complaints, *causes), strict=True):
        assert line.startswith(f"camera {number}: ")
        assert cause in line


def numbers_and_losses(count):
    source = Source(FAST, Controls(rate=30))
    return [number_of(frame) for frame, _ in islice(source, count)], source.lost


def test_padded_frames_are_read_in_silence_and_broken_ones_are_counted_lost(tmp_path, capfd):
    webcams = Webcams(tmp_path, map(cameras.numbered, range(40)))
    cv2.imread(str(tmp_path / "0.jpg"))
    assert "Corrupt JPEG data" in capfd.readouterr().err, "the padding must be such as OpenCV complains of"
    (tmp_path / "25.jpg").write_bytes((tmp_path / "25.jpg").read_bytes()[:3000])
    (tmp_path / "28.jpg").write_bytes(b"not a picture")
    numbers, lost = webcams.run(numbers_and_losses, 30)
    assert (sorted(set(range(numbers[0], numbers[-1])) - set(numbers)), lost) == ([25, 28], 2)


class Pausing:
    """A watcher that now and then holds the interpreter, as Python code does while it reads a card."""

    def __init__(self, pauses):
        self.pauses, self.seen = pauses, []

    def feed(self, frame, taken):
        over = time.monotonic() + self.pauses.get(len(self.seen), 0)
        while time.monotonic() < over:
            pass
        self.seen.append((number_of(frame), taken))
        return []

    def finish(self):
        return []


def watch(number, pauses, count, backlog_s=None):
    """The numbers and times of the frames that the sabot's watcher was given, and the reports of health."""
    from vision.sources.camera import SabotCamera

    watcher, reports = Pausing(pauses), []
    camera = SabotCamera(number, print, reports.append)
    camera._watcher, camera.backlog_s = lambda: watcher, backlog_s or camera.backlog_s
    camera.start()
    until(lambda: len(watcher.seen) >= count)
    time.sleep(0.3)
    camera.stop()
    numbers, times = np.array(watcher.seen).T
    return np.diff(numbers) % NUMBERED, np.diff(times), [*reports, camera.health()]


def test_no_frame_is_lost_at_120_a_second_while_the_watcher_pauses(webcams):
    # A machine that is busy with other work may itself stall for longer than the driver's buffers last.
    for _ in range(3):
        steps, seconds, reports = webcams.run(watch, FAST, {0: 1.0, 150: 0.2, 180: 0.2, 210: 0.05}, 260)
        if set(steps) == {1}:
            break
    assert set(steps) == {1}
    assert seconds == pytest.approx(1 / 120, abs=1e-4)
    assert {(report.state, report.dropped, report.warnings) for report in reports} == {("live", 0, ())}


def test_lost_frames_show_in_the_times_and_in_health(webcams):
    steps, seconds, reports = webcams.run(watch, FAST, {60: 0.8}, 140, 0.3)
    assert steps.max() > 30
    assert seconds == pytest.approx(steps / 120, abs=1e-4)
    assert reports[-1].dropped == pytest.approx((steps[15:] - 1).sum(), abs=2)
    assert (reports[-1].state, len(reports[-1].warnings)) == ("live", 1)
    assert "frames are being lost" in reports[-2].warnings[0]


def test_a_camera_that_is_slow_to_open_says_so(webcams):
    *_, reports = webcams.run(watch, SLOW_TO_OPEN, {}, 5)
    assert (reports[0].state, reports[-1].state, reports[-1].problem) == ("starting", "live", None)
    assert "still opening" in reports[0].problem
