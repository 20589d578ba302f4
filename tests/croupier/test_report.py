import io
import json
from zipfile import ZipFile

import numpy as np
import pytest

from croupier.cli.cameras import until_a_discreet_shoe
from croupier.config.loading import PLACES, load_settings
from croupier.game.house_file import KEYS
from croupier.report import write_report
from tests.commands import croupier
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter, opened
from tests.croupier.web.rooms import PINS, eventually, room
from vision.sources.film import film
from vision.sources.frames import Source

pytestmark = pytest.mark.slow
TIMES = [0, 0.008, 0.017, 0.05, 0.3, 0.308]
SECRETS = f"""[cameras]
sabot = "rtsp://admin:hunter2@absent.invalid/password=hunter2"
[lights]
ports = ["virtual://admin:hunter2@board"]
{PINS.replace("1234", "71717171").replace("5678", "82828282")}"""


@pytest.fixture
def video(tmp_path):
    frames = ((np.full((49, 65, 3), 30 * number + 30, np.uint8), 7 + time) for number, time in enumerate(TIMES))
    film(frames, "sabot", path := tmp_path / "camera.mp4")
    return path


def unpacked(archive):
    with ZipFile(archive) as found:
        return {name: found.read(name) for name in found.namelist()}


def test_a_report_has_the_health_history_and_no_secret_or_card(tmp_path):
    with room(tmp_path, SECRETS) as it:
        eventually(lambda: len(it.warnings) > 1)
        enter(it.inputs, "shoe 10H 10S 10D 10C")
        it.table.note({"text": "rtsp://old.invalid/password=hunter2: lost", "camera": "absent"}, "sabot")
        done = croupier("report", "--data", tmp_path, "--out", tmp_path / "report.zip")
    parts = unpacked(tmp_path / "report.zip")
    text = b"".join(parts.values()).decode()
    assert done.returncode == 0
    assert [word for word in ("hunter2", "71717171", "82828282", "10H", "10S", "10D", "10C") if word in text] == []
    assert json.loads(parts["settings.json"])["sabot"] == "rtsp://set"
    assert {change["part"] for change in json.loads(parts["health.json"])["history"]} == {"table", "sabot", "lights"}
    assert json.loads(parts["about.json"])["libraries"]["numpy"] == np.__version__


@pytest.mark.parametrize("secret", ["hunter2", "1417", "583920"])
def test_a_secret_that_was_typed_into_any_other_setting_is_left_out(tmp_path, secret):
    places = [".".join(place) for place in PLACES if place not in (("house",), ("lights",))]
    places += [f"house.{key}" for key in KEYS] + [
        "lights.ports",
        "lights.brightness",
        "house",
        secret,
    ]
    lines = [f'{place} = "{secret}"' for place in places] + [f"{secret} = 1", f'cameras.sabot = "rtsp://{secret}"']
    for line in [*lines, f"supervisor_pin {secret}"]:
        (path := tmp_path / "settings.toml").write_text(line)
        write_report(archive := io.BytesIO(), tmp_path / "none", load_settings(path))
        assert secret not in unpacked(archive)["settings.json"].decode(), line


def test_nor_does_it_come_in_with_the_health_or_its_history(tmp_path):
    typed = '[house]\nname = "hunter2"\n[cameras]\nsabot = "absent hunter2"\noverhead = "0"\n'
    with room(tmp_path, typed + '[lights]\nports = ["hunter2"]\n[overhead_camera]\nrate = 25') as it:
        eventually(lambda: sum("hunter2" in line for line in it.warnings) > 1)
        parts = unpacked(io.BytesIO(it.client.post("/api/setup/report", json={}).content))
    assert [name for name, part in parts.items() if b"hunter2" in part] == []
    settings, health = (json.loads(parts[name]) for name in ("settings.json", "health.json"))
    assert (settings["sabot"], settings["overhead"], settings["overhead_rate"]) == ("set", "0", 25)
    assert health["now"]["cameras"][0]["state"] == "absent" and settings["house"]["decks"] == 6


def test_a_recording_keeps_each_frames_time_and_goes_in_a_report(tmp_path, video):
    out, data = tmp_path / "seen.mp4", ("--data", tmp_path / "none")
    assert croupier("record", video, "--view", "table", "--out", out, *data).returncode == 0
    replayed = list(Source(str(out)))
    assert [time for _, time in replayed] == pytest.approx(TIMES, abs=1e-3)
    assert [frame.mean() for frame, _ in replayed] == pytest.approx([30, 60, 90, 120, 150, 180], abs=10)
    assert croupier("report", "--recording", out, "--out", tmp_path / "report.zip", *data).returncode == 0
    parts = unpacked(tmp_path / "report.zip")
    assert parts["recording.mp4"] == out.read_bytes()
    assert json.loads(parts["about.json"])["replay"] == "croupier watch recording.mp4 --view table"


def test_a_video_from_elsewhere_is_refused_and_no_file_is_overwritten(tmp_path, video):
    (other := tmp_path / "other.mp4").write_bytes(video.read_bytes().replace(b"croupier", b"somebody"))
    foreign = croupier("report", "--recording", other, "--out", tmp_path / "report.zip", "--data", tmp_path)
    again = croupier("report", "--out", video, "--data", tmp_path)
    assert (foreign.returncode, again.returncode) == (2, 2)
    assert "not a file made by croupier record" in foreign.stderr and "there already" in again.stderr


def test_nothing_is_filmed_during_a_discreet_shoe(tmp_path, video, monkeypatch):
    def record():
        return croupier("record", video, "--view", "sabot", "--out", tmp_path / "seen.mp4", "--data", tmp_path)

    monkeypatch.setattr("croupier.cli.cameras._LOOK_EVERY_S", -1)
    with opened(tmp_path, open_play=False) as table:
        filming = until_a_discreet_shoe(iter("ab"), tmp_path)
        assert next(filming) == "a"
        enter(table, "shoe")
        with pytest.raises(SystemExit):
            next(filming)
        refused = record()
        assert refused.returncode == 2 and "a discreet shoe is in play" in refused.stderr
        assert not (tmp_path / "seen.mp4").exists()
        enter(table, four(9, 1) + " show:P show:B stop end")
        assert record().returncode == 0


def test_the_page_films_only_a_picture_that_it_may_show(tmp_path):
    def report(**body):
        return it.client.post("/api/setup/report", json=body)

    with room(tmp_path, '[cameras]\nsabot = "lip"\noverhead = "above"\n') as it:
        eventually(lambda: all(camera.frame() is not None for camera in it.station.cameras.values()))
        assert "recording.mp4" in unpacked(io.BytesIO(report(film="overhead", seconds=1).content))
        assert report(film="sabot", seconds=1).status_code == 422
        enter(it.inputs, "shoe 4H")
        assert report(film="overhead", seconds=1).status_code == 422
        health = json.loads(unpacked(io.BytesIO(report().content))["health.json"])
    assert [camera["view"] for camera in health["now"]["cameras"]] == ["sabot", "overhead"]
