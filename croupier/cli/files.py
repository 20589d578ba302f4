"""Text files as people save them: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from croupier.cli.failure import fail

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_lines(path: str | Path, longest: int) -> Iterator[str]:
    """The lines as they come, so that memory stays flat. `-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as binary:
            start = binary.peek(512)[:512] if isinstance(binary, io.BufferedReader) else b""
            encoding = _encoding(start[:4])
            text = io.TextIOWrapper(binary, encoding, "surrogateescape" if encoding == "utf-8-sig" else "replace")
            for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
                if "\0" in line or (encoding == "utf-8-sig" and 0 in start):
                    fail(f"{name_of(path)}: line {number}: this is not a text file. Save it as plain text or CSV")
                if len(line) > longest:
                    fail(f"{name_of(path)}: line {number}: longer than {longest:,} characters. Is it the right file?")
                if not line.isascii() and _NOT_UTF8.search(line):
                    line = line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
                yield line
    except OSError as error:
        fail(f"{name_of(path)}: cannot be read: {error.strerror or error}. Check the path")


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) == 4 and start.count(0) == 2 and (start[::2] == b"\0\0" or start[1::2] == b"\0\0"):
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8-sig"
