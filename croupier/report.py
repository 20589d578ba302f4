"""One archive for whoever is asked to help. It is built from a list of what may go in: no card, and no secret."""

import json
import platform
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_jsonable_python

from croupier import __version__
from croupier.config import harmless
from croupier.config.settings import Settings
from croupier.game.rules.house import House
from croupier.record.journal import Journal, JournalError
from croupier.record.rows import FILE_NAME, UNREADABLE, Row
from croupier.record.stored import revived
from croupier.table.station import model_version
from croupier.table.trial import past_trials

FORMAT = 2
_NEWEST_ROWS = 200_000
"""Of the journal, searched for changes of health: about a month of play."""


class Recording(NamedTuple):
    path: Path
    view: str


def write_report(
    file: IO[bytes],
    data: Path,
    settings: Settings,
    health: dict[str, Any] | None = None,
    recording: Recording | None = None,
) -> list[str]:
    """Gives the names of its parts. `health` is that of a running table."""
    replay = recording and f"croupier watch recording.mp4 --view {recording.view}"
    parts = {
        "about.json": {"format": FORMAT, "replay": replay} | _versions(),
        "settings.json": harmless.settings(settings),
        "health.json": {"now": health and _health_now(health)} | _history(data),
        "trials.json": [
            kept.model_dump(exclude={"stream"}) | {"source": harmless.device(kept.source)} for kept in past_trials(data)
        ],
    }
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, part in parts.items():
            plain = to_jsonable_python(part, fallback=str)
            archive.writestr(name, json.dumps(plain, indent=1, ensure_ascii=False))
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


def _history(data: Path) -> dict[str, object]:
    """Each start, and each change in a camera's or a lamp's health. No other row is looked into."""
    changes, problem = [], None
    try:
        with Journal(data, write=False) as journal:
            for row in journal.rows(journal.head()[0] - _NEWEST_ROWS):
                with suppress(*UNREADABLE):  # `damage` tells of a row that cannot be read.
                    if change := _change_of_health(row):
                        changes.append({"time": row.time, "coup": row.coup, "part": row.source} | change)
            problem = journal.damage()
    except JournalError as error:
        problem = str(error).removeprefix(f"{data / FILE_NAME}: ")
    return {"journal": problem or "intact", "history": changes}


def _change_of_health(row: Row) -> dict[str, object] | None:
    if row.kind == "opened":
        body = row.data
        started = {key: body.get(key) for key in ("format", "rules", "software", "model", "open")}
        return started | {"house": harmless.house(revived(House, body["house"]))}
    if row.kind == "note" and row.source == "lights":
        return {"text": harmless.line(row.data["text"].removeprefix("Lights on "))}
    if row.kind == "note" and "camera" in (body := row.data):
        return {"camera": body["camera"], "touched": body.get("touched"), "text": harmless.line(body["text"])}
    return None


def _health_now(health: dict[str, Any]) -> dict[str, object]:
    cameras = [
        {key: camera[key] for key in ("view", "state", "age", "dropped", "sees_nothing")}
        | {"id": harmless.device(camera["id"]), "problem": camera["problem"] and harmless.line(camera["problem"])}
        | {"warnings": list(map(harmless.line, camera["warnings"]))}
        for camera in health["cameras"]
    ]
    boards = [{"id": harmless.device(board["id"]), "status": board["status"]} for board in health["lights"]["boards"]]
    journal = {key: health["journal"][key] for key in ("ok", "state", "waiting", "held")}
    return {
        "cameras": cameras,
        "lights": {"ok": health["lights"]["ok"], "boards": boards},
        "journal": journal | {"backup": health["journal"]["backup"] and "failed"},
    }
