"""Serial ports through pyserial: opening one, finding likely ones, and saying in plain words why one failed."""

import errno
import os
import sys
from contextlib import suppress

import serial
from serial.tools import list_ports

from hardware.protocol import BAUD

# What pyserial raises for a bad name or a pulled plug. Its own SerialException is an OSError; termios.error is not.
if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, ValueError, termios.error)

# Arduino (twice), WCH CH340, FTDI and Silicon Labs. Other devices use these chips too: only the handshake tells.
USB_VENDORS = frozenset({0x2341, 0x2A03, 0x1A86, 0x0403, 0x10C4})


def likely_ports() -> list[str]:
    try:
        return sorted(port.device for port in list_ports.comports() if port.vid in USB_VENDORS)
    except (OSError, TypeError, ValueError):
        # pyserial trips over a device that is unplugged while it is being listed.
        return []


def usb_id(name: str) -> tuple[int | None, int | None]:
    """The vendor's and the product's numbers, where the port is a USB one."""
    with suppress(OSError, TypeError, ValueError):
        for port in list_ports.comports():
            if os.path.realpath(port.device).lower() == os.path.realpath(name).lower():
                return port.vid, port.pid
    return None, None


def is_url(name: str) -> bool:
    return "://" in name


def open_port(name: str) -> serial.Serial:
    # pyserial's RFC 2217 client refuses a write time-out; its socket has one of its own.
    write_timeout = None if name.lower().startswith("rfc2217://") else 1.0
    return serial.serial_for_url(name, BAUD, timeout=0.1, write_timeout=write_timeout, exclusive=True)


def close_port(port: serial.Serial) -> None:
    # Unsent bytes are stale by now, and closing would wait for them.
    with suppress(*PORT_ERRORS):
        port.reset_output_buffer()
    with suppress(*PORT_ERRORS):
        port.close()


def why_not_open(name: str, error: Exception) -> str:
    """The cause and the next step."""
    code, text = getattr(error, "errno", None), " ".join(str(error).split())
    if is_url(name):
        if isinstance(error, OSError) and isinstance(error.__context__, OSError):
            cause = error.__context__.strerror or error.__context__
            return f"cannot reach the bridge ({cause}); check its power and its address"
        return "not an address that can be opened; write it like socket://HOST:PORT"
    # On Windows pyserial gives no errno, only the name of the exception in its text.
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return "no such port; plug the board in, or check the port's name"
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in text:
        return "another program has the port; close it"
    if code == errno.EACCES:
        return "no permission to open the port; add your user to its group (dialout on Debian) and log in again"
    return f"cannot be opened as a serial port ({text}); check the port's name"
