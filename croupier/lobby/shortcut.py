"""A file on the desktop that runs `croupier` in a terminal window. Closing that window stops what it started."""

import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from croupier.game.text import Refused, Text, detailed

_ARGUMENTS = "-P -m croupier"


def shortcut_for(platform: str, python: str) -> tuple[str, str]:
    """The file's name and its text. Each system has its own way to quote a path."""
    if platform == "win32":
        # The code page is set first, so that a user's name with an accent is read as it is written.
        return "croupier.cmd", f'@chcp 65001 >nul\r\n@"{python.replace("%", "%%")}" {_ARGUMENTS} || pause\r\n'
    if platform == "darwin":
        return "croupier.command", f"#!/bin/sh\nexec {shlex.quote(python)} {_ARGUMENTS}\n"
    # A desktop entry is unescaped twice: once as a value, and once as a command line.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", python).replace("\\", "\\\\").replace("%", "%%")
    entry = "[Desktop Entry]\nType=Application\nName=croupier\nIcon=applications-games\nTerminal=true\n"
    return "croupier.desktop", f'{entry}Exec="{quoted}" {_ARGUMENTS}\n'


def add_shortcut() -> Path:
    """Replaces one that is there, which may name an earlier installation. Raises Refused."""
    name, text = shortcut_for(sys.platform, sys.executable)
    path = user_desktop_path() / name
    try:
        path.write_bytes(text.encode())
        path.chmod(0o755)
    except OSError as error:
        summary = Text("the shortcut cannot be written to the desktop. Run croupier from a terminal instead")
        raise Refused(detailed(f"{path}: {error.strerror}. Run croupier from a terminal instead", summary)) from None
    return path
