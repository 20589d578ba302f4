"""One archive for whoever is asked to help. It is built from a list of what may go in: no card, and no secret."""

import json
import platform
import re
from contextlib import suppress
from dataclasses import fields
from importlib import metadata
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_jsonable_python

from croupier import __version__
from croupier.config.settings import Settings
from croupier.record.journal import Journal, JournalError
from croupier.table.station import model_version
from croupier.table.trial import past_trials
from vision.sources.address import safe_name

FORMAT = 1
_NEWEST_ROWS = 200_000
"""Of the journal, searched for changes of health: about a month of play."""
_ADDRESS = re.compile(r"[a-z][a-z0-9]*://\S+", re.I)


class Recording(NamedTuple):
    path: Path
    view: str


def write_report(
    file: IO[bytes], data: Path, settings: Settings, health: object = None, recording: Recording | None = None
) -> list[str]:
    """Gives the names of its parts. `health` is that of a running table."""
    replay = recording and f"croupier watch recording.mp4 --view {recording.view}"
    parts = {
        "about.json": {"format": FORMAT, "replay": replay} | _versions(),
        "settings.json": _settings(settings),
        "health.json": {"now": health} | _history(data),
        "trials.json": [kept.model_dump(exclude={"stream"}) for kept in past_trials(data)],
    }
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, part in parts.items():
            plain = to_jsonable_python(part, fallback=str)
            archive.writestr(name, json.dumps(_without_passwords(plain), indent=1, ensure_ascii=False))
        if recording:
            archive.write(recording.path, "recording.mp4", ZIP_STORED)
        return archive.namelist()


def _versions() -> dict[str, object]:
    libraries = {}
    for requirement in metadata.requires("croupier") or ():
        with suppress(metadata.PackageNotFoundError):
            name = re.split(r"[^\w.-]", requirement)[0]
            libraries[name] = metadata.version(name)
    machine = {"python": platform.python_version(), "system": platform.platform()}
    return {"croupier": __version__, "model": model_version(), **machine, "libraries": libraries}


def _settings(settings: Settings) -> dict[str, object]:
    """Of a setting that is kept out of `repr`, only whether it is set."""
    values = {each.name: (getattr(settings, each.name), each.repr) for each in fields(settings)}
    shown = {name: value if is_public else value and "set" for name, (value, is_public) in values.items()}
    sources = {"sabot": settings.sabot, "overhead": settings.overhead}
    return shown | {view: safe_name(source) for view, source in sources.items() if source}


def _history(data: Path) -> dict[str, object]:
    """Each start, and each change in a camera's or a lamp's health. No other row is looked into."""
    changes, problem = [], None
    try:
        with Journal(data, write=False) as journal:
            for row in journal.rows(journal.head()[0] - _NEWEST_ROWS):
                with suppress(ValueError, TypeError):  # `damage` tells of a row that cannot be read.
                    if row.kind == "opened" or (
                        row.kind == "note" and (row.source == "lights" or "camera" in row.data)
                    ):
                        changes.append({"time": row.time, "coup": row.coup, "part": row.source} | row.data)
                        changes[-1].pop("change", None)
            problem = journal.damage()
    except JournalError as error:
        problem = str(error)
    return {"journal": problem or "intact", "history": changes}


def _without_passwords(value: Any) -> Any:
    """A lamp's address may have a login, and version 0.1 journalled a stream's whole path."""
    if isinstance(value, dict):
        return {_without_passwords(key): _without_passwords(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_passwords(item) for item in value]
    return _ADDRESS.sub(lambda found: safe_name(found[0].rstrip(":.,;")), value) if isinstance(value, str) else value
