"""Zones belong to their camera, whichever way another is chosen."""

import pytest

from croupier.cli.table import _setup
from croupier.config.loading import load_settings
from croupier.config.zones import Zones, box

TOP = Zones(box(0, 0, 1, 0.5), box(0, 0.5, 1, 1))
BOTTOM = Zones(TOP.banker, TOP.player)
DRAWN = "[zones]\nplayer = [0, 0, 1, 0.5]\nbanker = [0, 0.5, 1, 1]\n"
STREAM = "rtsp://admin:secret@camera.example/ch1?password=secret"


@pytest.fixture(autouse=True)
def no_reader(monkeypatch):
    monkeypatch.setattr("croupier.cli.table._reader", lambda model: None)


def started(folder, **flags):
    warnings = []
    return _setup(load_settings(folder / "settings.toml"), flags, folder).options(folder, warnings.append), warnings


def test_another_camera_neither_inherits_the_saved_zones_nor_overwrites_them(tmp_path):
    (tmp_path / "settings.toml").write_text(f'[cameras]\noverhead = "0"\n{DRAWN}')
    other, warnings = started(tmp_path, overhead=STREAM)
    assert other.zones == Zones() and "another camera's" in warnings[0]
    other.keep_zones(BOTTOM)
    assert "secret" not in (tmp_path / "settings.toml").read_text()
    flags = {}, {"overhead": "/dev/video0"}, {"overhead": STREAM}, {"overhead": STREAM.replace("ch1", "ch2")}
    assert [started(tmp_path, **each)[0].zones for each in flags] == [TOP, TOP, BOTTOM, Zones()]
    assert load_settings(tmp_path / "settings.toml").problems == ()


def test_zones_typed_for_no_camera_serve_any_until_one_saves_its_own(tmp_path):
    (tmp_path / "settings.toml").write_text(DRAWN)
    phone, warnings = started(tmp_path, overhead="phone")
    assert (phone.zones, warnings) == (TOP, [])
    phone.keep_zones(BOTTOM)
    assert [started(tmp_path, overhead=it)[0].zones for it in ("phone://0.0.0.0:8411", "1")] == [BOTTOM, Zones()]


def test_each_of_several_cameras_keeps_its_own_however_they_take_turns(tmp_path):
    own = {str(at): Zones(box(0, 0, 1, at / 10), box(0, at / 10, 1, 1)) for at in (1, 2, 3, 4)}
    for camera in "12341321":
        started(tmp_path, overhead=camera)[0].keep_zones(TOP)
        started(tmp_path, overhead=camera)[0].keep_zones(own[camera])
    assert {camera: started(tmp_path, overhead=camera)[0].zones for camera in own} == own


@pytest.mark.parametrize("others", ["3", '"0"', '[{camera = "0"}]', '[{camera = "0", player = [1], banker = [2]}]'])
def test_a_mistake_in_other_cameras_zones_is_named_and_costs_only_those(tmp_path, others):
    (tmp_path / "settings.toml").write_text(f"{DRAWN}others = {others}\n")
    settings = load_settings(tmp_path / "settings.toml")
    assert settings.zones == TOP and [": zones.others: " in line for line in settings.problems] == [True]
