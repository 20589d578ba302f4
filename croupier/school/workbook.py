"""Reads a workbook's cells, in a process of its own.

The library lays a sheet out whole in memory. One stray cell in a far corner can ask for more than the machine has, and
that ends the process without a word. It must not be the one that a class is sitting an exam on.
"""

import io
import json
import subprocess
import sys

PATIENCE_S = 20
"""A class's list takes well under a second."""


def sheets_in(data: bytes, most_rows: int) -> list[list[list[object]]] | None:
    """The first rows of each sheet that is not hidden. None if it cannot be read."""
    command = [sys.executable, "-P", __file__, str(most_rows)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE_S, check=True)
    except subprocess.SubprocessError:
        return None
    sheets: list[list[list[object]]] = json.loads(done.stdout)
    return sheets


def _print_the_sheets(most_rows: int) -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    shown = (book.get_sheet_by_name(it.name) for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible)
    print(json.dumps([sheet.to_python(skip_empty_area=False, nrows=most_rows) for sheet in shown], default=str))


if __name__ == "__main__":
    _print_the_sheets(int(sys.argv[1]))
