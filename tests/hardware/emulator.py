"""The compiled firmware under simavr, and the virtual board, behind one interface. Time moves only in `advance`."""

import atexit
import ctypes
import functools
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from hardware import flash
from hardware.lamps import Button
from hardware.virtual import OUTPUTS, VirtualBoard
from tests.programs import missing, need

ARDUINO = Path("/usr/share/arduino")
BOOTLOADERS = ARDUINO / "hardware/arduino/avr/bootloaders"
FLASH_BYTES, RAM_BYTES, STRIP_BYTES = 32768, 2048, 144 * 4
BOOTLOADER_RAM = 400
"""More than the variables of the Nano's old bootloader take."""


@functools.cache
def scratch():
    folder = Path(tempfile.mkdtemp(prefix="croupier-firmware-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@functools.cache
def library():
    compiler, built = need("cc"), scratch() / "emulator.so"
    need("simavr")
    if subprocess.run([compiler, "-E", "-"], input=b"#include <simavr/sim_avr.h>", capture_output=True).returncode:
        missing("libsimavr-dev")
    source = Path(__file__).with_suffix(".c")
    subprocess.run([compiler, "-O2", "-shared", "-fPIC", source, "-lsimavr", "-o", built], check=True)
    loaded = ctypes.CDLL(str(built))
    loaded.bench_new.restype = ctypes.c_void_p
    return loaded


def binary(hex_file):
    out = scratch() / "image.bin"
    subprocess.run([need("avr-objcopy"), "-I", "ihex", "-O", "binary", "--gap-fill=255", hex_file, out], check=True)
    return out.read_bytes()


@functools.cache
def command_line_image():
    need("avr-g++")
    return binary(flash.build(scratch() / "command-line"))


@functools.cache
def ide_image():
    """Built by the Arduino IDE's own builder, with the Arduino core."""
    builder, out = need("arduino-builder"), scratch() / "ide" / "out"
    sketch = flash.copy_sketch(out.parent)
    out.mkdir()
    command = [builder, "-compile", "-fqbn", "arduino:avr:uno", "-build-path", out, "-tools", "/usr/bin"]
    command += ["-hardware", ARDUINO / "hardware", "-hardware", "/usr/share/arduino-builder"]
    # Debian's core does not build with Debian's compiler without this.
    command += ["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", sketch / "firmware.ino"]
    subprocess.run(command, check=True)
    return binary(out / "firmware.ino.hex")


def with_bootloader(name, *, blank=False):
    """A board that starts in one of Arduino's bootloaders, with our firmware or with none."""
    if not (BOOTLOADERS / name).is_file():
        missing("arduino-core-avr")
    loader = binary(BOOTLOADERS / name)
    start = FLASH_BYTES - (512 if len(loader) <= 512 else 2048)
    return EmulatedBoard((b"" if blank else command_line_image()).ljust(start, b"\xff") + loader, start)


class EmulatedBoard:
    """`start` is where a reset begins: 0, or a bootloader's address."""

    def __init__(self, image=None, start=0):
        image = image or command_line_image()
        self._c, self._start = library(), start
        self._bench = ctypes.c_void_p(self._c.bench_new(image, len(image)))
        self._buffer = ctypes.create_string_buffer(1 << 20)
        self._closed = 0
        self.painted = []
        """Every (output, content) that a strip has taken, for the caller to clear."""
        self.power_cycle()

    def __del__(self):
        if hasattr(self, "_bench"):
            self._c.bench_free(self._bench)

    def power_cycle(self):
        self._leds = [bytearray(STRIP_BYTES) for _ in range(OUTPUTS)]
        self._c.bench_reset(self._bench, RAM_BYTES, self._start)

    def reset(self):
        self._c.bench_reset(self._bench, BOOTLOADER_RAM, self._start)

    def write(self, data):
        self._c.bench_write(self._bench, data, len(data))

    def advance(self, ms):
        assert self._c.bench_run(self._bench, round(ms * 1000)), "the chip crashed"
        frames = self._fetch(self._c.bench_frames)
        while frames:
            output, size = frames[0], int.from_bytes(frames[1:3], "little")
            self._leds[output][:size], frames = frames[3 : 3 + size], frames[3 + size :]
            self.painted.append((output, bytes(self._leds[output]).rstrip(b"\0")))
        assert self._c.bench_timing_faults(self._bench) == 0, "a pulse was outside what the LEDs accept"
        return self._fetch(self._c.bench_read)

    def switch(self, button, closed):
        pin = 1 << list(Button).index(button)
        self._closed = self._closed | pin if closed else self._closed & ~pin
        self._c.bench_switches(self._bench, self._closed)

    def strips(self):
        return [bytes(strip).rstrip(b"\0") for strip in self._leds]

    @property
    def overruns(self):
        return self._c.bench_overruns(self._bench)

    @property
    def baud(self):
        return self._c.bench_baud(self._bench)

    def _fetch(self, function):
        return ctypes.string_at(self._buffer, function(self._bench, self._buffer))


class WatchedVirtualBoard(VirtualBoard):
    """With the emulator's switches and its record of what the strips took."""

    def __init__(self):
        super().__init__()
        self.painted, self._seen = [], None

    def write(self, data):
        for piece in re.split(b"(?<=\xc0)", data):
            super().write(piece)
            self._watch()

    def advance(self, ms=0):
        data = super().advance(ms)
        self._watch()
        return data

    def switch(self, button, closed):
        if closed:
            self.press(button)

    def _watch(self):
        if (strips := self.strips()) != self._seen:
            self._seen = strips
            self.painted += enumerate(strips)
