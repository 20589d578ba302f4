"""Builds the firmware that ships in this package, and uploads it."""

import os
import shutil
import subprocess
from enum import StrEnum
from importlib import resources
from pathlib import Path

from hardware.ports import PORT_ERRORS, close_port, open_port, usb_id, why_not_open

TIME_LIMIT_S = 120
_ATTEMPTS = 3
"""Each takes five seconds if the board never answers. avrdude before 7.0 ignores this, and makes ten."""
NEEDED = "the firmware runs only on an Uno R3, a classic Nano or a clone with an ATmega328P, and not on an Uno R4"
_ARDUINO = 0x2341
_WITH_ATMEGA328P = frozenset({0x0001, 0x0043, 0x0062, 0x006A, 0x0243})
"""Arduino's own USB product numbers for the Uno. A classic Nano and the clones bear that of their serial chip."""
INSTALL = "install gcc-avr, avr-libc and avrdude, or the Arduino IDE with its AVR boards"
# Where the Arduino IDE keeps its own compiler and uploader on Linux, macOS and Windows.
IDE_FOLDERS = (".arduino15", "Library/Arduino15", "AppData/Local/Arduino15")


class FlashError(Exception):
    """One line with the cause and the next step."""


class Board(StrEnum):
    UNO = "uno"
    NANO = "nano"
    NANO_OLD = "nano-old"
    """A Nano with the bootloader of before 2018, as many clones have."""


def find_program(name: str) -> Path:
    folders = [bin_ for ide in IDE_FOLDERS for bin_ in (Path.home() / ide).glob("packages/arduino/tools/*/*/bin")]
    found = shutil.which(name) or shutil.which(name, path=os.pathsep.join(map(str, sorted(folders, reverse=True))))
    if not found:
        raise FlashError(f"the program {name} is not installed; {INSTALL}")
    return Path(found)


def copy_sketch(folder: Path) -> Path:
    """Put the sketch in `folder`/firmware, the name that the Arduino IDE insists on, and return that."""
    sketch = folder / "firmware"
    sketch.mkdir(parents=True)
    for source in (resources.files("hardware") / "firmware").iterdir():
        (sketch / source.name).write_bytes(source.read_bytes())
    return sketch


def build(folder: Path) -> Path:
    """Compile in an empty folder, and return the Intel HEX file."""
    compiler, objcopy = find_program("avr-g++"), find_program("avr-objcopy")
    sketch = copy_sketch(folder)
    sources = sorted(path.name for path in sketch.iterdir() if path.suffix in (".ino", ".cpp"))
    flags = ["-mmcu=atmega328p", "-DF_CPU=16000000L", "-std=gnu++11", "-Os", "-Wall", "-Wextra"]
    failed = f"the firmware did not build ({{}}); {INSTALL}"
    _run([compiler, *flags, "-o", "firmware.elf", "-x", "c++", *sources], sketch, failed)
    _run([objcopy, "-O", "ihex", "-R", ".eeprom", "firmware.elf", "firmware.hex"], sketch, failed)
    return sketch / "firmware.hex"


def check_board(port: str) -> None:
    """Refuses at once a board that says over USB that it is another of Arduino's."""
    vendor, product = usb_id(port)
    if vendor == _ARDUINO and product not in _WITH_ATMEGA328P:
        raise FlashError(f"this is another kind of Arduino; {NEEDED}. Use one of those, or a WLED controller")


def upload(image: Path, port: str, board: Board) -> None:
    """avrdude reads the image back, so returning means that the board holds it."""
    avrdude = find_program("avrdude")
    try:
        # avrdude takes no notice of the lock that a running table holds on the port.
        close_port(open_port(port))
    except PORT_ERRORS as error:
        raise FlashError(why_not_open(port, error)) from None
    command: list[str | Path] = [avrdude, "-q", "-q", "-p", "atmega328p", "-c", "arduino", "-D", "-P", port]
    command += ["-b", "57600" if board is Board.NANO_OLD else "115200", "-U", f"flash:w:{image}:i"]
    command += ["-x", f"attempts={_ATTEMPTS}"]
    # The IDE's copy does not know where its own configuration is.
    if (configuration := avrdude.parent.parent / "etc" / "avrdude.conf").is_file():
        command += ["-C", configuration]
    other = Board.NANO if board is Board.NANO_OLD else Board.NANO_OLD
    advice = f"{NEEDED}. If it is one of those, unplug anything on D0 and D1, or try --board {other}"
    _run(command, Path(), f"the upload failed ({{}}); {advice}")


def _run(command: list[str | Path], folder: Path, failed: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=TIME_LIMIT_S, check=False
        )
    except subprocess.TimeoutExpired:
        raise FlashError(failed.format(f"no end after {TIME_LIMIT_S} s")) from None
    except OSError as error:
        raise FlashError(failed.format(f"{command[0]}: {error.strerror}")) from None
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower()] or lines or [f"status {done.returncode}"]
        raise FlashError(failed.format(errors[-1]))
