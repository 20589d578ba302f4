import json
import os
from types import SimpleNamespace

import numpy as np
import pytest

from croupier.checkup import _camera, _sample
from hardware.virtual import VirtualBoard
from models.render.video import recorder
from tests.commands import croupier
from tests.hardware.plugs import PtyPlug
from tests.vision.scenes import photo, save
from vision.read.detector import CardSeen
from vision.sources.controls import AS_IT_IS


def doctor(folder, *options, **more):
    done = croupier("doctor", "--data", folder, "--json", *options, **more)
    return done.returncode, {line["part"]: line for line in map(json.loads, done.stdout.splitlines())}


@pytest.mark.slow
def test_a_good_picture_alone_passes_no_camera(tmp_path):
    video = save([photo(("9H", 200, 150), size=(400, 300))] * 5, tmp_path / "above.mp4")
    with PtyPlug(VirtualBoard(), tmp_path / "board") as plug:
        status, found = doctor(tmp_path, "--overhead", video, "--lights", plug.port)
    states = {part: found[part]["state"] for part in ("libGL", "model", "lights", "disk")}
    assert (set(states.values()), found["sabot camera"]["state"]) == ({"ok"}, "unused")
    assert (status, found["overhead camera"]["state"]) == (2, "failed")
    assert "a second. It has had no trial" in found["overhead camera"]["detail"]
    assert "9H" not in json.dumps(found)


@pytest.mark.slow
def test_each_fault_has_its_mend(tmp_path):
    dark = save([photo(size=(400, 300)) // 9] * 5, tmp_path / "dark.mp4")
    (tmp_path / "settings.toml").write_text(
        f"langage = 'fr'\n[cameras]\noverhead = '{dark}'\n[voice]\npiper_en = 'x.onnx'"
    )
    status, found = doctor(tmp_path, "--sabot", tmp_path / "none.mp4", "--lights", tmp_path / "tty9")
    mends = {
        "settings": "Did you mean language",
        "overhead camera": "add light",
        "sabot camera": "check the name",
        "lights": "plug the board in",
        "voice": "Piper",
    }
    assert (status, {part for part in found if found[part]["state"] == "failed"}) == (2, set(mends))
    assert all(mend in found[part]["detail"] for part, mend in mends.items())


@pytest.mark.parametrize(
    ("card", "has_passed", "too_small"), [("??", True, False), ("??", False, True), ("9H", True, True)]
)
def test_printing_on_the_cloth_does_not_fail_a_camera_that_passed_its_trial(tmp_path, card, has_passed, too_small):
    video = save([photo(size=(400, 300))] * 5, tmp_path / "above.mp4")
    seen = CardSeen(card, 0, np.array([(50, 50), (80, 50), (80, 90), (50, 90)], float))
    found = _camera("overhead", str(video), AS_IT_IS, SimpleNamespace(read=lambda _: [seen]), print, has_passed)
    assert (found.state, "too small" in found.detail) == ("failed" if too_small else "ok", too_small)


def test_the_frames_that_a_stream_buffered_are_not_timed():
    class Stream(list):
        is_recording = False

    times = [number / 1000 for number in range(40)] + [number / 8 for number in range(1, 40)]
    assert _sample(Stream((None, time) for time in times))[1] == 8


def test_without_libgl_the_rest_is_still_checked(tmp_path):
    (tmp_path / "cv2.py").write_text("raise ImportError('libGL.so.1: cannot open shared object file')")
    (tmp_path / "file").touch()
    _, found = doctor(tmp_path / "file" / "data", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert "apt-get install libgl1" in found["libGL"]["detail"]
    assert found["disk"]["state"] == "failed"


@pytest.mark.parametrize(
    ("view", "rate", "slow"), [("overhead", 7, False), ("overhead", 2, True), ("sabot", 7, True)], ids=str
)
def test_few_frames_are_enough_from_above(tmp_path, view, rate, slow):
    with recorder(video := tmp_path / "slow.mp4", (400, 300), rate) as record:
        for _ in range(3 * rate):
            record(photo(size=(400, 300)))
    finding = _camera(view, str(video), AS_IT_IS, SimpleNamespace(read=lambda picture: []), print, True)
    assert ("too slow" in finding.detail) == slow
