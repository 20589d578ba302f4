"""Ultralytics reports usage, installs packages and patches other libraries, so it is silenced and kept apart."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

Given = TypeVar("Given")
Result = TypeVar("Result")


def silence_ultralytics() -> None:
    """Call before importing it. Offline, it sends no events; the user's own settings file is left as it is."""
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")


def apart(work: Callable[[Given], Result], given: Given) -> Result:
    """Runs work that imports ultralytics in a process of its own, and returns its result.

    The import replaces Pillow's `open`, which then crashes on a bad picture, and torch's memory is never given back."""
    with ProcessPoolExecutor(1, get_context("spawn"), silence_ultralytics) as process:
        return process.submit(work, given).result()
