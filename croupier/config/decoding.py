"""Bytes become text here, for every file that people type."""

import math
import re

from charset_normalizer import from_bytes

_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
"""Wide text with no byte-order mark. Almost any bytes pass for it, so it is offered only for those with a zero."""
_NOT_ASCII = re.compile(r"[^\s!-~]", re.ASCII)


def encoding_of(data: bytes) -> str:
    """The library's own ranking expects prose and takes suit signs for noise. Our files are mostly ASCII."""
    likely = _USUAL + _UNMARKED * (0 in data)
    readings = from_bytes(data, cp_isolation=likely, threshold=math.inf, preemptive_behaviour=False)
    best = min(readings, key=lambda text: len(_NOT_ASCII.findall(str(text))) / (len(str(text)) or 1), default=None)
    return best.encoding if best else "utf_8"


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
