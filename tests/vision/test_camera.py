import subprocess
from contextlib import contextmanager

import pytest

from tests.hardware.plugs import until
from tests.programs import need
from tests.vision.scenes import dealt, faces, photo, reader, save
from tests.vision.streams import Mjpeg, Rtsp
from vision.sources.camera import SabotCamera
from vision.sources.frames import Source, safe_name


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


def test_a_phones_recording_is_turned_upright_and_keeps_its_own_times(tmp_path):
    ffmpeg = [need("ffmpeg"), "-v", "error", "-nostdin"]
    plain = save([photo(("6S", 120, 150), ("9C", 330, 150), size=(480, 320))] * 20, tmp_path / "plain.mp4")
    slowed = ["-vf", "transpose=1,setpts='PTS+gte(N,10)*2/TB'", "-vsync", "vfr"]
    subprocess.run([*ffmpeg, "-i", plain, *slowed, tmp_path / "side.mp4"], check=True)
    version = subprocess.run([ffmpeg[0], "-h", "full"], capture_output=True, check=True).stdout
    source = ["-i", tmp_path / "side.mp4", "-c", "copy"]
    turn = (
        ["-display_rotation", "90", *source]
        if b"-display_rotation" in version
        else [*source, "-metadata:s:v", "rotate=90"]
    )
    subprocess.run([*ffmpeg, *turn, tmp_path / "phone.mp4"], check=True)
    frames = list(Source(str(tmp_path / "phone.mp4")))
    assert faces(frames[0][0]) == ["6S", "9C"]
    assert frames[10][1] - frames[9][1] == pytest.approx(2 + 1 / 30, abs=0.02)


@pytest.mark.parametrize("source", ["rtsp://me:p@ss/w?rd@cam/live", "http://cam/live?user=me&password=ss"])
def test_no_part_of_a_password_is_in_a_streams_name(source):
    assert safe_name(source).endswith("://cam/live")
