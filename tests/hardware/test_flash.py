import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from hardware import flash
from tests.programs import missing


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(flash.Path, "home", lambda: tmp_path)
    return tmp_path


def program(path, script=""):
    if sys.platform == "win32":
        missing("a POSIX shell")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_the_arduino_ide_s_own_programs_are_found(bare_machine):
    avrdude = program(bare_machine / "Library/Arduino15/packages/arduino/tools/avrdude/6.3.0/bin/avrdude")
    assert flash.find_program("avrdude") == avrdude


def test_a_failed_build_is_one_line_with_the_compiler_s_error(bare_machine):
    program(bare_machine / "avr-g++", "echo 'x.cpp: fatal error: avr/io.h: No such file\nterminated.' >&2; exit 1")
    program(bare_machine / "avr-objcopy")
    with pytest.raises(flash.FlashError, match=r"^the firmware did not build \(x.cpp: .*No such file\); install gcc"):
        flash.build(bare_machine / "build")


@pytest.mark.parametrize(
    ("vid", "pid", "refused"),
    [(0x2341, 0x0069, True), (0x2341, 0x1002, True), (0x2341, 0x0043, False), (0x1A86, 1, False)],
)
def test_an_uno_r4_is_known_by_its_usb_numbers(monkeypatch, vid, pid, refused):
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [SimpleNamespace(device="COM3", vid=vid, pid=pid)])
    with pytest.raises(flash.FlashError, match="not on an Uno R4") if refused else nullcontext():
        flash.check_board("com3")


def test_a_failed_upload_suggests_the_other_bootloader(bare_machine, bare):
    program(bare_machine / "avrdude", "echo 'avrdude error: programmer is not responding' >&2; exit 1")
    with pytest.raises(flash.FlashError, match=r"not responding\); .*not on an Uno R4.* try --board nano-old$"):
        flash.upload(bare_machine / "firmware.hex", bare.port, flash.Board.UNO)
