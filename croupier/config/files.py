"""Settings files on the disk: read however they were saved, and rewritten with their owner's comments and order."""

import os
import tempfile
from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from croupier.config.decoding import decode
from croupier.game.notation.keywords import FORMAT, check_format, word
from croupier.game.notation.typed_toml import Document, parse_toml
from croupier.game.text import Refused

FILE_NAME = "settings.toml"
MAX_BYTES = 100_000


def read_document(path: Path) -> Document:
    """A file that is not there is empty."""
    return parse_toml(read_text(path) if path.exists() else "")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}. Check the path and its permissions") from None
    if len(data) > MAX_BYTES:
        raise Refused(f"larger than {MAX_BYTES:,} bytes. Is it the right file?")
    return decode(data)


def has_bad_lines(path: Path) -> bool:
    with suppress(Refused, OSError):
        return bool(read_document(path).ignored)
    return False


def save(path: Path, changes: Mapping[str, object], *, drop_bad_lines: bool = False) -> None:
    """Keys are such as `cameras.sabot`, and None removes one. The file is replaced whole, or not at all."""
    import tomlkit

    found = read_document(path)
    if found.ignored and drop_bad_lines:
        replace_file(path.with_name(f"{path.name}.old"), read_text(path))
    elif found.ignored:
        raise Refused(f"line {min(found.ignored)} is not understood, and saving would lose it. Mend it first")
    document = tomlkit.parse(found.text)
    check_format(document.setdefault(_as_typed(document, "format"), FORMAT))
    for name, value in changes.items():
        table: Any = document
        *sections, key = name.split(".")
        for section in sections:
            if section == "house" and isinstance(table.get(_as_typed(table, section)), str):
                del table[_as_typed(table, section)]  # The name of a house, or of its file, gives way to its rules.
            table = table.setdefault(_as_typed(table, section), tomlkit.table())
            if not isinstance(table, MutableMapping):
                raise Refused(f"{section} is not a table. Put its settings under the line [{section}]")
        if value is None:
            table.pop(_as_typed(table, key), None)
        else:
            table[_as_typed(table, key)] = value
    replace_file(path.resolve(), tomlkit.dumps(document))


def replace_file(path: Path, text: str) -> None:
    """Whole or not at all, and private to its owner."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            (draft := Path(folder, path.name)).touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refused(f"cannot be written: {error.strerror}. Check the folder and its free space") from None


def is_writable(folder: Path) -> bool:
    """It is tried, since Windows calls every folder writable."""
    with suppress(OSError), tempfile.TemporaryDirectory(dir=folder):
        return True
    return False


def _as_typed(table: Mapping[str, object], key: str) -> str:
    return next((typed for typed in table if word(typed) == key), key)
