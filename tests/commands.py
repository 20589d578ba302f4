"""Runs the product as its users do."""

import subprocess
import sys


def croupier(*arguments, **more):
    command = [sys.executable, "-m", "croupier", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, check=False, **more)
