import os
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from croupier.cli import lights
from hardware.lamps import Button, LampState, Meaning
from tests.hardware.emulator import EmulatedBoard, with_bootloader
from tests.hardware.plugs import PtyPlug, open_pty, until
from tests.hardware.rig import Rig
from tests.hardware.wled import Wled
from tests.programs import need

COMMAND = [sys.executable, "-m", "croupier", "lights"]
SETTINGS = '[lights]\n# Réglages\nbrightness = 100\ncolour_order = "RGB"\nleds = {player = 1, third = 0, banker = 0}\n'


def croupier(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=200, **options)


def refusal(done):
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.slow
def test_the_walk_lights_what_it_says_and_echoes_buttons(tmp_path):
    (tmp_path / "settings.toml").write_text(SETTINGS + 'ports = ["auto"]\ncolours.wins = "#804020"', encoding="utf-8")
    with PtyPlug(EmulatedBoard(), tmp_path / "board") as plug:
        plug.tap(Button.NEXT)
        done = croupier("test", plug.port, "--data", tmp_path, "--hold", 0.3, "--listen", 0.5)
    lines = done.stdout.splitlines()
    assert done.returncode == 0, done.stderr
    assert [line[:26].split() for line in lines if "#" in line] == [
        *(["Player's", "palette", colour] for colour in ("green", "blue", "white", "#804020")),
        ["Cognette", "amber"],
        ["All", "palettes", "red"],
    ]
    assert sum(line.startswith("Button: next") for line in lines) == 1
    assert lines[-1] == "Done. Not pressed: carte, non, abattage, acknowledge, drop."
    shown = dict.fromkeys(content.hex() for output, content in plug.board.painted if output == 0 and content)
    assert list(shown) == ["181818", "00ff", "0040ff", "ffffff", "804020", "ff"]


@pytest.mark.slow
@pytest.mark.parametrize(("lamp", "named"), [("player", ["Player's"] * 4 + ["All"]), ("cognette", ["Cognette"])])
def test_a_wled_controller_is_walked_through_its_own_lamps_and_no_buttons(tmp_path, lamp, named):
    with closing(Wled()) as controller:
        done = croupier("test", f"{controller.url}/{lamp}", "--hold", 0.1, "--data", tmp_path)
    assert (done.returncode, [line.split()[0] for line in done.stdout.splitlines()]) == (0, ["Board", *named, "Done."])


@pytest.mark.slow
def test_pulling_the_plug_ends_the_walk_with_one_line(tmp_path):
    with PtyPlug(EmulatedBoard(), tmp_path / "board") as plug:
        command = [*COMMAND, "test", plug.port, "--data", tmp_path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as walk:
            until(lambda: len(plug.board.strips()[0]) > 3)
            plug.unplug()
            (line,) = walk.communicate(timeout=60)[1].splitlines()
    assert walk.returncode == 2
    assert line.startswith(f"croupier: {plug.port}: the connection was lost")


@pytest.mark.slow
def test_an_absent_port_is_one_line(tmp_path):
    done = croupier("test", tmp_path / "gone", "--data", tmp_path)
    assert refusal(done).startswith(f"croupier: {tmp_path / 'gone'}: no such port")


def test_a_port_with_no_board_points_to_flash(monkeypatch, tmp_path):
    monkeypatch.setattr(lights, "PATIENCE_S", 1.0)
    far, near, name = open_pty()
    result = CliRunner().invoke(lights.app, ["test", name, "--data", str(tmp_path)])
    os.close(far)
    os.close(near)
    assert result.exit_code == 2
    assert "croupier lights flash" in result.stderr


@pytest.mark.slow
def test_a_bad_lamp_setting_is_named(tmp_path):
    (tmp_path / "settings.toml").write_text("[lights]\nbrightnes = 9\n")
    named, _ = croupier("test", tmp_path / "gone", "--data", tmp_path).stderr.splitlines()
    assert named.endswith("settings.toml: lights: unknown key 'brightnes'; did you mean 'brightness'?")


class InBootloader(PtyPlug):
    """A pty has no reset line, so the board's time stands still until the uploader speaks."""

    def _run(self):
        self.board.advance(500)
        while not (first := self._read()):
            if self._stopping.wait(0.005):
                return
        self.board.write(first)
        super()._run()


@pytest.mark.parametrize(
    ("board", "loader"),
    [("uno", "optiboot/optiboot_atmega328.hex"), ("nano-old", "atmega/ATmegaBOOT_168_atmega328.hex")],
)
def test_flash_turns_a_blank_board_into_one_that_lights(tmp_path, board, loader):
    need("avrdude")
    need("avr-g++")
    with InBootloader(with_bootloader(loader, blank=True), tmp_path / "board") as plug:
        done = croupier("flash", plug.port, "--board", board)
    assert (done.returncode, done.stderr) == (0, "")
    plug.board.reset()
    Rig(plug.board).settle(LampState(banker=Meaning.STANDS))
    assert plug.board.strips() == [b"", b"", b"\xff" * 36, b""]


def test_flash_names_the_missing_program(tmp_path):
    bare = os.environ | dict.fromkeys(["PATH", "HOME", "USERPROFILE"], str(tmp_path))
    assert "avr-g++ is not installed; install gcc-avr" in refusal(croupier("flash", tmp_path / "board", env=bare))
