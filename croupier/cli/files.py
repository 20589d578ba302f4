"""A coup log, read a line at a time however it was saved."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from croupier.cli.failure import fail

_SAMPLE_BYTES = 512
_BYTE_FOR_BYTE = "latin-1"


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_lines(path: str | Path, longest: int) -> Iterator[str]:
    """The lines as they come, so that memory stays flat. `-` is standard input."""
    from croupier.config.decoding import decode, encoding_of

    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as binary:
            start = binary.peek()[:_SAMPLE_BYTES] if isinstance(binary, io.BufferedReader) else b""
            # Wide text shows itself at once. Other text may have its first accent anywhere, so each line is decoded.
            wide = 0 in start
            text = io.TextIOWrapper(binary, encoding_of(start) if wide else _BYTE_FOR_BYTE, "replace")
            for number, line in enumerate(iter(lambda: text.readline(longest + 1), ""), 1):
                if "\0" in line or (wide and not text.encoding.startswith(("utf_16", "utf_32"))):
                    fail(f"{name_of(path)}: line {number}: this is not a text file. Save it as plain text or CSV")
                if len(line) > longest:
                    fail(f"{name_of(path)}: line {number}: longer than {longest:,} characters. Is it the right file?")
                yield line if wide or line.isascii() else decode(line.encode(_BYTE_FOR_BYTE))
    except OSError as error:
        fail(f"{name_of(path)}: cannot be read: {error.strerror or error}. Check the path")
