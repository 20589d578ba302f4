"""From settings.toml to the camera, and from the camera's refusal to the people at the table."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from croupier.config.loading import load_settings
from tests.commands import croupier
from tests.hardware.plugs import until
from tests.vision.sources.streams import Mjpeg
from tests.vision.sources.webcams import CHEAP, STARVED, Webcams
from vision.sources.controls import OVERHEAD, SABOT, Controls

ASKED = '[sabot_camera]\nrate = 30\nshutter = "1/500"\n'
REFUSED = "camera 901 refused shutter 1/500 (it gives 1/200). See and set what it offers with v4l2-ctl -d /dev/video901"


@pytest.fixture(scope="module")
def webcams(tmp_path_factory):
    return Webcams(tmp_path_factory.mktemp("webcams"))


def load(folder, text):
    (folder / "settings.toml").write_text(text)
    return load_settings(folder / "settings.toml")


def test_each_view_has_its_own_defaults_and_settings(tmp_path):
    released = load(tmp_path, 'format = 1\n[cameras]\nsabot = "0"')
    assert (released.controls("sabot"), released.controls("overhead"), released.problems) == (SABOT, OVERHEAD, ())
    found = load(tmp_path, '[Overhead-Camera]\nsize = "1280 × 720"\nrate = "60 fps"\ngain = 0\nfocus = "Auto"')
    assert (found.controls("sabot"), found.controls("overhead")) == (
        SABOT,
        Controls((1280, 720), 60, "auto", 0, "auto"),
    )
    kept = load(tmp_path, '[sabot_camera]\nsize = [800, 600]\nrate = "keep"\nshutter = "keep"')
    assert kept.controls("sabot") == Controls((800, 600))


@pytest.mark.parametrize("typed", ['"1/250"', "1/250", '"1/250 s"', "0.004", '"0,004"', '"4 ms"'])
def test_a_shutter_as_people_type_it(tmp_path, typed):
    assert load(tmp_path, f"[sabot_camera]\nshutter = {typed}").controls("sabot").shutter == 1 / 250


@pytest.mark.parametrize(
    "line",
    ["shutter = 250", 'shutter = "1/0"', "shutter = -8", "size = 640", 'size = "00x00"', "rate = 0", 'gain = "auto"'],
)
def test_a_bad_control_is_named_and_the_others_hold(tmp_path, line):
    found = load(tmp_path, f"[sabot_camera]\n{line}\nfocus = 30")
    assert [f"sabot_camera.{line.split()[0]}: expected" in problem for problem in found.problems] == [True]
    assert found.controls("sabot") == Controls(SABOT.size, SABOT.rate, SABOT.shutter, focus=30)


@contextmanager
def running(webcams, folder, *arguments):
    """Gives a function that returns all that the command has printed."""
    (folder / "settings.toml").write_text(ASKED)
    with (folder / "printed").open("w") as printed:
        command = [sys.executable, "-m", "croupier", *arguments, "--data", folder]
        process = subprocess.Popen(command, env=webcams.env, stdin=subprocess.PIPE, stdout=printed, stderr=printed)
        try:
            yield (folder / "printed").read_text
        finally:
            process.kill()
            process.communicate()


@pytest.mark.slow
@pytest.mark.slow
def test_the_table_tells_a_refusal_once_and_plays_on(webcams, tmp_path):
    with running(webcams, tmp_path, "table", "--sabot", CHEAP, "--port", "0") as printed:
        url = until(lambda: re.search(r"http://[\d.]+:\d+", printed()))[0]
        until(lambda: REFUSED in printed())
        (camera,) = httpx.get(f"{url}/api/health", trust_env=False).json()["cameras"]
        assert (camera["state"], camera["problem"]) == ("live", None)
        assert camera["warnings"][0].startswith(REFUSED)
        assert (printed().count(REFUSED), "Corrupt" in printed()) == (1, False)


@pytest.mark.slow
@pytest.mark.slow
def test_watch_sets_a_camera_as_the_table_does(webcams, tmp_path):
    with running(webcams, tmp_path, "watch", CHEAP, "--view", "sabot") as printed:
        assert until(printed).startswith(f"croupier: {REFUSED}")


def sabot_finding(folder, source, **more):
    done = croupier("doctor", "--data", folder, "--json", "--sabot", source, **more)
    return next(line for line in map(json.loads, done.stdout.splitlines()) if line["part"] == "sabot camera")


@pytest.mark.slow
@pytest.mark.slow
def test_the_doctor_tells_a_refusal_and_a_rate_that_is_only_promised(webcams, tmp_path):
    starved = sabot_finding(tmp_path, STARVED, env=webcams.env)
    assert starved["detail"].startswith("907: 640x480, 30 frames a second. But it is too slow")
    (tmp_path / "settings.toml").write_text(ASKED)
    cheap = sabot_finding(tmp_path, CHEAP, env=webcams.env)
    assert (cheap["state"], REFUSED in cheap["detail"]) == ("failed", True)


@pytest.mark.slow
@pytest.mark.slow
def test_the_doctor_does_not_time_what_a_stream_has_buffered(tmp_path):
    stream = Mjpeg()
    stream.rate = 8
    stream.start()
    try:
        found = sabot_finding(tmp_path, stream.url)
    finally:
        stream.kill()
    assert re.search(r" [6-9] frames a second. But it is too slow", found["detail"])
