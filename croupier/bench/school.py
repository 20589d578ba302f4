"""A whole class answering at once, against a real `croupier school` on loopback."""

import http.client
import json
import re
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from croupier.school.store import FILE_NAME

_PIN = "000000"
_PATIENCE_S = 60
_PAPER = {"seed": 1, "draw": 8, "spot": 1, "bank": 1}


class _Phone:
    """Answers at random, with no pause to think or to watch, and sends a request again as the page does."""

    def __init__(self, port: int, number: int) -> None:
        self._link = http.client.HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_S)
        self._rng, self.token = Random(number), ""
        self.seconds: list[float] = []
        self.acknowledged: dict[int, str | None] = {}
        self.resent = 0

    def post(self, path: str, **body: object) -> Any:
        began = time.perf_counter()
        for tries_left in (2, 1, 0):
            try:
                self._link.request("POST", path, json.dumps(body), {"authorization": f"Bearer {self.token}"})
                reply = self._link.getresponse()
                data = json.load(reply)
                break
            except (OSError, http.client.HTTPException):
                self._link.close()
                self.resent += 1
                if not tries_left:
                    raise
        if reply.status != 200:
            raise RuntimeError(f"{path}: {reply.status} {data}")
        self.seconds.append(time.perf_counter() - began)
        return data

    def sit(self, exam: int, start: threading.Barrier) -> None:
        with closing(self._link):
            start.wait(_PATIENCE_S)
            while item := self.post(f"/api/exams/{exam}/next"):
                path, given, stop_at = f"/api/drills/items/{item['id']}", None, self._rng.randint(1, 20)
                while (stage := item["stage"]) != "done":
                    if stage == "watch":
                        seen = len(item["beats"])
                        item = self.post(f"{path}/{'stop' if seen == stop_at else 'beat'}", seen=seen)
                        continue
                    value = self._rng.choice([option["value"] for option in item["options"]] or ["50.00", "97.50"])
                    item = self.post(f"{path}/answer", stage=stage, value=value)
                    given = given if stage == "remedy" else value
                self.acknowledged[item["id"]] = given

    def hang_up(self) -> None:
        self._link.close()


def measure_school(trainees: int) -> dict[str, float]:
    """Everybody sits one exam. The server is then killed, and its file compared with what it had acknowledged."""
    with TemporaryDirectory() as folder:
        with _school(Path(folder)) as port:
            instructor = _Phone(port, -1)
            instructor.token = instructor.post("/api/class/sign-in", pin=_PIN)["token"]
            exam = instructor.post("/api/exams", **_PAPER)["id"]
            instructor.hang_up()
            phones = [_Phone(port, number) for number in range(trainees)]
            for number, phone in enumerate(phones):
                phone.token = phone.post("/api/class/join", name=f"Trainee {number}")["token"]
                phone.seconds.clear()
                phone.hang_up()
            start, began = threading.Barrier(trainees), time.perf_counter()
            with ThreadPoolExecutor(trainees) as pool:
                list(pool.map(lambda phone: phone.sit(exam, start), phones))
            elapsed = time.perf_counter() - began
        with closing(sqlite3.connect(Path(folder) / FILE_NAME)) as db:
            stored = dict(db.execute("SELECT id, json_extract(attempt, '$.given') FROM items WHERE done"))
            marks = db.execute("SELECT count(*) FROM marks").fetchone()[0]
    acknowledged = {item: given for phone in phones for item, given in phone.acknowledged.items()}
    seconds = sorted(taken for phone in phones for taken in phone.seconds)
    return {
        "trainees": trainees,
        "answers": len(acknowledged),
        "marks": marks,
        "lost": len(acknowledged.items() - stored.items()),
        "resent": sum(phone.resent for phone in phones),
        "requests": len(seconds),
        "seconds": round(elapsed, 2),
        "requests_per_s": round(len(seconds) / elapsed),
        "p50_ms": round(1000 * seconds[len(seconds) // 2]),
        "p99_ms": round(1000 * seconds[len(seconds) * 99 // 100]),
    }


@contextmanager
def _school(data: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "croupier", "school", "--port", "0", "--data", str(data), "--pin", _PIN]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = server.stdout and re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            if not port:
                raise RuntimeError("croupier school did not start")
            yield int(port[1])
        finally:
            server.kill()
