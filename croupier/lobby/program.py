"""One of our own commands, run as its user would run it in a terminal, in a process of its own."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Literal

State = Literal["stopped", "starting", "running", "failed"]

_STOPPING_S = 30
"""Time for a table to finish a backup. It is then killed, which its record survives."""
_ADDRESS = re.compile(r"The \w+ is at (https?://[\w.-]+:\d+)")
_PIN = re.compile(r"The instructor's view is at \S+ PIN (\d+)")


class Program:
    """`say` is given each line that it prints."""

    def __init__(self, say: Callable[[str], object]) -> None:
        self.state: State = "stopped"
        self.url: str | None = None
        self.pin: str | None = None
        """The school's, which it prints as it starts."""
        self.last_line = ""
        self._say, self._changing = say, threading.Lock()
        self._process: subprocess.Popen[str] | None = None

    def start(self, arguments: Sequence[str]) -> None:
        """Does nothing if it runs already."""
        with self._changing:
            if self.state in ("starting", "running"):
                return
            self.state, self.url, self.pin, self.last_line = "starting", None, None, ""
            # With -P, a folder named croupier where it was started is not taken for the program.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "croupier", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )
            threading.Thread(target=self._listen, args=(self._process,), name=arguments[0], daemon=True).start()

    def stop(self) -> None:
        with self._changing:
            process, self._process = self._process, None
            if process:
                process.terminate()
                try:
                    process.wait(_STOPPING_S)
                except subprocess.TimeoutExpired:
                    process.kill()
            self.state, self.url, self.pin = "stopped", None, None

    def _listen(self, process: "subprocess.Popen[str]") -> None:
        with process:
            for line in process.stdout or ():
                self._say(line := line.rstrip("\n"))
                if self._process is process:
                    self._heed(line)
        with self._changing:
            if self._process is process:
                self.state, self.url, self.pin, self._process = "failed", None, None, None

    def _heed(self, line: str) -> None:
        self.last_line = line.removeprefix("croupier: ")
        if not self.url and (found := _ADDRESS.match(line)):
            self.url, self.state = found[1], "running"
        if found := _PIN.match(line):
            self.pin = found[1]
