"""The settings file as text: read however it was saved, and rewritten with its owner's comments and order kept."""

import json
import os
import re
import tempfile
import tomllib
import unicodedata
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any, NamedTuple

from croupier.game.text import Refused

FORMAT = 1
FILE_NAME = "settings.toml"
MAX_BYTES = 100_000
_MOST_MENDS = 200
_SPACES = str.maketrans("\u00a0\u202f\u2009\u3000", "    ", "\u200b\ufeff\x1a")
_ASSIGNMENT = re.compile(r"(\s*[\w .-]+?\s*=\s*)(.*?)(\s+#.*|\s*)")
_QUOTED = re.compile(r"[\"'“”„«‘]\s*(.*?)\s*[\"'“”»’]")


class Document(NamedTuple):
    tables: dict[str, Any]
    text: str
    """Valid TOML: what could be mended is, and what could not is blank."""
    ignored: list[int]
    """The numbers of the blanked lines."""
    typed: str


def word(typed: object) -> str:
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(typed)).strip().lower())


def read_document(path: Path) -> Document:
    """A file that is not there is empty. Nothing of a line is ever quoted, since it may hold a PIN or a password."""
    typed = read_text(path) if path.exists() else ""
    # The fences come along when the example is copied from the manual's source.
    lines, ignored = [re.sub(r"^\s*```\w*\s*$", "", line) for line in typed.splitlines()], list[int]()
    for _ in range(_MOST_MENDS):
        try:
            text = "".join(line + "\n" for line in lines)
            return Document(tomllib.loads(text), text, sorted(ignored), typed)
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            at = _culprit(lines, int(place[1]) if place else len(lines))
        if (meant := _as_meant(lines[at])) == lines[at]:
            ignored.append(at + 1)
            meant = ""
        lines[at] = meant
    raise Refused("it is not TOML. Is it the right file?")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}. Check the path and its permissions") from None
    if len(data) > MAX_BYTES:
        raise Refused(f"larger than {MAX_BYTES:,} bytes. Is it the right file?")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        return data.decode("cp1252", "replace")


def save(path: Path, changes: Mapping[str, object]) -> None:
    """Keys are such as `cameras.sabot`, and None removes one. The file is replaced whole, or not at all."""
    import tomlkit

    found = read_document(path)
    if found.ignored:
        raise Refused(f"line {found.ignored[0]} is not understood, and saving would lose it. Mend it first")
    document = tomlkit.parse(found.text)
    if str(document.setdefault(_as_typed(document, "format"), FORMAT)) != str(FORMAT):
        raise Refused("it is of another format. Upgrade croupier")
    for name, value in changes.items():
        table: Any = document
        *sections, key = name.split(".")
        for section in sections:
            table = table.setdefault(_as_typed(table, section), tomlkit.table())
            if not isinstance(table, MutableMapping):
                raise Refused(f"{section} is not a table. Put its settings under the line [{section}]")
        if value is None:
            table.pop(_as_typed(table, key), None)
        else:
            table[_as_typed(table, key)] = value
    _replace(path.resolve(), tomlkit.dumps(document))


def _replace(path: Path, text: str) -> None:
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


def _as_typed(table: Mapping[str, object], key: str) -> str:
    return next((typed for typed in table if word(typed) == key), key)


def _culprit(lines: list[str], noticed: int) -> int:
    """An unclosed bracket or quote is noticed only later, so the line at fault is the first that spoils the rest."""
    for at in range(min(noticed, len(lines)) - 1, max(-1, noticed - 50), -1):
        try:
            tomllib.loads("\n".join(lines[:at]))
        except (ValueError, RecursionError):
            continue
        return at
    return min(noticed, len(lines)) - 1


def _as_meant(line: str) -> str:
    """Mends odd spaces, curly or missing quotes, and a Windows path's backslashes."""
    if (plain := line.translate(_SPACES)) != line or not (parts := _ASSIGNMENT.fullmatch(line)):
        return plain
    start, value, remark = parts.groups()
    if value.startswith(("[", "{")):
        return start + re.sub("[“”„‘’]", '"', value) + remark
    inner = quoted[1] if (quoted := _QUOTED.fullmatch(value)) else value
    return line if not inner or re.search("[\"'“”]", inner) else f"{start}'{inner}'{remark}"
