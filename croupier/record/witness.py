"""A small file beside the journal that says where the journal ends.

SQLite drops the damaged end of its log without a word, and what is left is a sound journal that is merely shorter.
Only something kept outside the database can tell. The witness is written after the rows are on the disk, so it may
lag behind them but is never ahead, and a power cut raises no false alarm.
"""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
_BYTES = 256
"""Always the same, so that it is rewritten in place and needs no room on a full disk."""


class Witness(NamedTuple):
    """Of the last row that was stored."""

    seq: int
    hash: str
    coup: int
    time: str
    discreet: bool
    """Kept here so that the loss of the journal cannot turn discreet play into open play."""


def path_of(journal: Path) -> Path:
    return journal.with_suffix(".witness")


def read(journal: Path) -> Witness | None:
    """None if there is none to be trusted, as beside a journal that version 0.1 wrote."""
    with suppress(OSError, ValueError, TypeError), path_of(journal).open("rb") as file:
        check, _, text = file.read(_BYTES).strip().partition(b" ")
        if int(check, 16) == zlib.crc32(text) and (fields := json.loads(text)).pop("format") == FORMAT:
            return Witness(**fields)
    return None


def write(journal: Path, witness: Witness) -> None:
    """A failure is passed over, since the rows are stored and the next write brings the witness up to date."""
    text = json.dumps({"format": FORMAT, **witness._asdict()}).encode()
    with suppress(OSError), os.fdopen(os.open(path_of(journal), os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write((b"%08x %s" % (zlib.crc32(text), text)).ljust(_BYTES - 1) + b"\n")
