"""A pit under many tables: how soon an alert reaches a page, and what the pit costs.

The pit is the real one, in a process of its own. Each table is simulated: it serves the events of an evening that a
real table has played, an entry every second, which is about five times a busy table's pace.
"""

import asyncio
import json
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import httpx
import numpy as np

from croupier.app import PitOptions, open_feed, open_pit, open_station
from croupier.bench.memory import peak_mb
from croupier.config.settings import Settings
from croupier.table.station import Options

Json = dict[str, Any]

_CLEAN = "bank:1000 banco:3 P:4H B:KS P:AD B:6C carte P:7S B:3D show:P end"
_MISDEALT = "P:6H B:3S P:KD B:KC P:5S rule:void end"
EVENING = f"{_CLEAN} {_MISDEALT} {_CLEAN}".split()
"""One coup in three is misdealt, so that there are enough alerts for a percentile."""
_ENTRY_S = 1.0
_PAUSE_S = 0.05
"""Before each entry that is timed, since no croupier and no camera makes two at once."""


def percentiles(name: str, seconds: list[float]) -> Json:
    return {f"{name}_ms_p{p}": round(1000 * float(np.percentile(seconds, p)), 2) if seconds else None for p in (50, 99)}


def measure_pit(tables: int, seconds: float) -> Json:
    script, sent = _played(int(seconds / _ENTRY_S) + 2 * len(EVENING)), list[int]()
    ours, theirs = get_context("spawn").Pipe()
    with tempfile.TemporaryDirectory() as folder, _simulated(tables, script, sent) as (urls, playing):
        pit = get_context("spawn").Process(target=_run_pit, args=(Path(folder), urls, theirs), daemon=True)
        pit.start()
        theirs.close()
        with httpx.Client(base_url=f"{ours.recv()}/api", trust_env=False, timeout=60) as page:
            member = {"name": "Bench", "pin": "0000"}
            page.post("/supervisors", json=member)
            page.post("/session", json=member).raise_for_status()
            while any(table["state"] != "live" for table in page.get("/pit").json()["tables"]):
                time.sleep(0.2)
            ours.send("begin")
            playing.set()
            delays = _watch(page, seconds)
            playing.clear()
            ours.send("end")
            delays += _watch(page, 2)
            costs: Json = ours.recv()
            ours.send("stop")
        pit.join()
    return {"tables": tables, "misdeals": len(sent), "alerts": len(delays)} | percentiles("alert", delays) | costs


def _watch(page: httpx.Client, seconds: float) -> list[float]:
    """Asks as the page does, and takes each alert. Gives the time from each misdeal's event to its alert."""
    delays, seen, until = list[float](), -1, time.monotonic() + seconds
    while time.monotonic() < until:
        now = page.get("/pit", params={"seen": seen}).json()
        seen, arrived = now["revision"], datetime.now(UTC)
        for alert in (alert for alert in now["alerts"] if not alert["taken_by"]):
            delays += [(arrived - datetime.fromisoformat(alert["time"])).total_seconds()] * (alert["kind"] == "misdeal")
            page.post(f"/pit/alerts/{alert['id']}/take")
    return delays


def _run_pit(folder: Path, urls: tuple[str, ...], bench: Connection) -> None:
    with open_pit(PitOptions(folder, urls), 0) as pit:
        bench.send(pit.url)
        bench.recv()
        began, used = time.monotonic(), time.process_time()
        bench.recv()
        share = (time.process_time() - used) / (time.monotonic() - began)
        bench.send({"percent_of_a_core": round(100 * share, 1), "peak_mb": peak_mb()})
        bench.recv()


def _played(entries: int) -> list[list[Json]]:
    """The events of a real table's start, and then those of each entry."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_station(Options(Path(folder), True)) as station,
        open_feed(station, Settings(), print) as feed,
    ):
        script, store = list[list[Json]](), feed.stream.store
        for at in range(entries):
            feed.stream.flush()
            script.append([json.loads(event.body) for event in store.after(sum(map(len, script)), 1000)])
            station.inputs.submit(EVENING[at % len(EVENING)], "bench")
        return script


@contextmanager
def _simulated(
    count: int, script: list[list[Json]], sent: list[int]
) -> Iterator[tuple[tuple[str, ...], threading.Event]]:
    """Gives their addresses, and the switch that has them play. Each misdeal that is sent is noted in `sent`."""
    playing = threading.Event()

    def lines(events: list[Json]) -> bytes:
        now = datetime.now(UTC).isoformat()
        return "".join(f"id: {it['id']}\ndata: {json.dumps(it | {'time': now})}\n\n" for it in events).encode()

    async def serve(number: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # They are spread over the evening and over the second, and none begins in a misdeal.
        starts = [at for at in range(1, len(EVENING)) if not any(it["kind"] == "misdeal" for it in script[at - 1])]
        at = starts[number % len(starts)]
        with closing(writer), suppress(ConnectionError, asyncio.CancelledError):
            await reader.readuntil(b"\r\n\r\n")
            head = f"HTTP/1.0 200 OK\r\ncroupier-stream: {number:012x}\r\ncroupier-last: {script[at - 1][-1]['id']}"
            writer.write(f"{head}\r\n\r\n".encode() + b"".join(map(lines, script[:at])))
            while True:
                await asyncio.sleep(_ENTRY_S - (time.monotonic() - _ENTRY_S * number / count) % _ENTRY_S)
                events = script[at] if playing.is_set() and at < len(script) else []
                at += bool(events)
                sent.extend(it["id"] for it in events if it["kind"] == "misdeal")
                writer.write(lines(events) or b": alive\n\n")
                await writer.drain()

    with asyncio.Runner() as runner:
        servers = [runner.run(asyncio.start_server(partial(serve, n), "127.0.0.1", 0)) for n in range(count)]
        loop = runner.get_loop()
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield tuple(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}" for server in servers), playing
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            for server in servers:
                server.close()


def measure_entries(rounds: int) -> Json:
    """The same entries at two real tables, one with its stream and one without. Each goes first in turn."""
    took: defaultdict[str, list[float]] = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as folder,
        open_station(Options(Path(folder, "without"), True)) as without,
        open_station(Options(Path(folder, "with"), True)) as streaming,
        open_feed(streaming, Settings(), print) as feed,
        feed.stream.reader((stored := threading.Event()).set),
    ):
        tables = [("entry_without", without), ("entry_with", streaming)]
        for entry in EVENING * rounds:
            tables.reverse()
            for name, station in tables:
                time.sleep(_PAUSE_S)
                stored.clear()
                began, own, whole = time.perf_counter(), time.thread_time(), time.process_time()
                station.inputs.submit(entry, "bench")
                took[name].append(time.perf_counter() - began)
                took[f"{name}_processor"].append(own := time.thread_time() - own)
                if station is streaming:
                    stored.wait()
                    took["event"].append(time.perf_counter() - began)
                    took["stream_processor"].append(time.process_time() - whole - own)
    figures = {key: value for name in sorted(took) for key, value in percentiles(name, took[name]).items()}
    return {"entries": len(EVENING) * rounds} | figures
