import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from tests.hardware.plugs import until
from tests.vision.scenes import dealt, reader, save
from tests.vision.sources.streams import Mjpeg, Rtsp
from vision.errors import VisionError
from vision.sources.camera import SabotCamera
from vision.sources.controls import SABOT
from vision.sources.frames import Source
from vision.sources.health import STALE_S


@contextmanager
def watching(source):
    cards, reports = [], []
    camera = SabotCamera(str(source), lambda seen: cards.append(seen.card), reports.append, reader=reader)
    camera.start()
    try:
        yield camera, cards, reports
    finally:
        camera.stop()


def becomes(camera, *states):
    until(lambda: camera.health().state in states, f"the camera to be {states}")


@pytest.fixture
def stream(request, tmp_path):
    made = Rtsp(tmp_path) if getattr(request, "param", "") == "rtsp" else Mjpeg()
    yield made
    made.kill()


@pytest.mark.parametrize("stream", ["mjpeg", "rtsp"], indirect=True)
def test_a_stream_that_is_late_freezes_and_dies_is_reported_and_comes_back(stream, capfd):
    with watching(stream.url) as (camera, cards, reports):
        becomes(camera, "absent")
        stream.start()
        for fail, mend in ((stream.freeze, stream.thaw), (stream.kill, stream.start)):
            becomes(camera, "live")
            assert camera.picture().startswith(b"\xff\xd8")
            fail()
            becomes(camera, "frozen", "absent")
            assert camera.picture() is None
            mend()
        becomes(camera, "live")
    assert cards == []
    assert "s3cret" not in repr(reports) + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("setting", "amount", "state"), [("level", 2, "covered"), ("rate", 4, "slow"), ("grain", 0, "frozen")]
)
def test_a_stream_that_goes_on_but_is_of_no_use(stream, setting, amount, state):
    stream.start()
    with watching(stream.url) as (camera, cards, _):
        becomes(camera, "live")
        usual = getattr(stream, setting)
        setattr(stream, setting, amount)
        becomes(camera, state)
        assert "enter cards by hand" in camera.health().problem
        setattr(stream, setting, usual)
        becomes(camera, "live")
        stream.film += dealt(["8H", "8H"], "steady")
        until(lambda: len(cards) >= 2, "two cards", 30)
    assert cards == ["8H", "8H"]


def test_a_recording_is_played_once(tmp_path):
    with watching(save(dealt(["2S", "KD"]), tmp_path / "donne é.mp4")) as (camera, cards, _):
        becomes(camera, "ended")
    assert cards == ["2S", "KD"]


def test_a_recording_that_waits_for_a_busy_watcher_has_not_stopped(tmp_path):
    film, states = save(dealt(["2S"]), tmp_path / "film.mp4"), []
    camera = SabotCamera(
        str(film), lambda _: time.sleep(STALE_S + 1), lambda health: states.append(health.state), reader=reader
    )
    camera.start()
    try:
        until(lambda: "ended" in states, "the recording to end")
    finally:
        camera.stop()
    assert states == ["live", "ended"]


@pytest.mark.slow
def test_a_streams_frames_are_spaced_by_its_own_stamps_though_they_come_in_a_burst(tmp_path):
    stream = Rtsp(tmp_path)
    try:
        stream.start()
        frames = iter(until(lambda: opened(stream.url), "the stream"))
        list(islice(frames, 5))
        time.sleep(0.4)
        times = [taken for _, taken in islice(frames, 12)]
    finally:
        stream.kill()
    assert np.median(np.diff(times)) == pytest.approx(1 / 30, rel=0.05)


def opened(url):
    with suppress(VisionError):
        return Source(url)


def test_a_stream_says_that_it_takes_no_controls(stream):
    stream.start()
    assert Source(stream.url, SABOT).refusal is None
    refusal = Source(stream.url, replace(SABOT, gain=9)).refusal
    assert refusal.startswith(f"http://127.0.0.1:{stream.port}: a stream takes no size")
