"""Follows each table's stream over HTTP, all on one thread, and watches for those that fall silent."""

import asyncio
import json
import re
import ssl
import threading
from contextlib import suppress

import httpx

from croupier.events.broker import SILENT_S
from croupier.pit.floor import Floor, Link
from croupier.pit.presence import Trouble
from croupier.pit.standing import STREAM_ID, Json, numbered
from croupier.pit.store import PitError

_LOOK_S = 0.2
_RETRY_S = 1.0
_LONGEST_LINE = 2_000_000
"""Bytes. A whole view is some tens of thousands."""


class Following:
    def __init__(self, floor: Floor, trust: ssl.SSLContext) -> None:
        self._floor, self._trust, self._stopping = floor, trust, threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run()), name="following", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()

    async def _run(self) -> None:
        tasks: dict[tuple[str, str | None], asyncio.Task[None]] = {}
        while not self._stopping.is_set():
            wanted = {(link.url, link.token) for link in self._floor.links.values()}
            for key in [key for key, task in tasks.items() if task.done() or key not in wanted]:
                tasks.pop(key).cancel()
            tasks |= {key: asyncio.create_task(self._follow(*key)) for key in wanted - tasks.keys()}
            try:
                self._floor.look_for_the_lost()
            except PitError as error:
                self._floor.cannot_store(error)
            await asyncio.sleep(_LOOK_S)

    async def _follow(self, url: str, token: str | None) -> None:
        # A client for each table, since one client's pool looks through all its connections at every request.
        async with httpx.AsyncClient(verify=self._trust, timeout=SILENT_S, trust_env=False) as client:
            while (link := self._floor.links.get(url)) and link.token == token:
                trouble: Trouble = "silent"
                try:
                    trouble = await self._read(client, link)
                except httpx.HTTPError as error:
                    trouble = trouble_of(error)
                except (ValueError, RecursionError):
                    trouble = "no_events"
                except PitError as error:
                    self._floor.cannot_store(error)
                self._floor.presence.fail(url, self._floor.links.get(url, link).stream, trouble)
                await asyncio.sleep(_RETRY_S)

    async def _read(self, client: httpx.AsyncClient, link: Link) -> Trouble:
        """Until the stream ends. Raises ValueError if it is not a table's."""
        floor, after = self._floor, self._floor.last(link.stream)
        query = {"after": str(after), "stream": link.stream or "", "pit": "true"}
        async with client.stream("GET", f"{link.url}/api/events", params=query, headers=credentials(link)) as reply:
            if reply.status_code in (401, 403):
                return "needs_code"
            stream, latest = reply.headers.get("croupier-stream", ""), int(reply.headers.get("croupier-last", ""))
            if not re.fullmatch(STREAM_ID, stream) or floor.links.get(link.url) != link:
                return "no_events"
            floor.meet(stream, latest, link)
            if after > latest and stream == link.stream:
                floor.rewind(stream, latest)
            elif stream != link.stream and floor.last(stream):  # It was known by another way, so ask again from there.
                return "silent"
            chunks, rest = reply.aiter_bytes(), b""
            with suppress(StopAsyncIteration):
                while len(rest) < _LONGEST_LINE:
                    if floor.last(stream) >= latest:
                        floor.presence.hear(stream, "http")
                    *lines, rest = (rest + await anext(chunks)).split(b"\n")
                    if events := _events(lines):
                        floor.take(stream, events, has_all=True)
        return "silent"


def credentials(link: Link) -> dict[str, str]:
    return {"authorization": f"Bearer {link.token}"} if link.token else {}


def trouble_of(error: httpx.HTTPError) -> Trouble:
    return "certificate" if "CERTIFICATE_VERIFY_FAILED" in str(error) else "silent"


def _events(lines: list[bytes]) -> list[Json]:
    return [numbered(json.loads(line.removeprefix(b"data:"))) for line in lines if line.startswith(b"data:")]
