"""Follows every table on a broker. The broker need keep nothing, since a table is asked for what is missing."""

import json
import math
import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from paho.mqtt.client import Client, MQTTMessage

from croupier.config.outside import Broker
from croupier.events.broker import HEARTBEAT_S, PITS, Link, topic
from croupier.pit.floor import Floor
from croupier.pit.presence import BROKER
from croupier.pit.standing import STREAM_ID, Json, numbered
from croupier.pit.store import PitError
from croupier.record.rows import UNREADABLE

_ASK_AGAIN_S = 1.0
_BEHIND_TURNS = 3
"""A table's status may be overtaken by its own events. One that is behind the pit this often in a row has gone back."""


class Listening(Link):
    def __init__(self, floor: Floor, broker: Broker, authority: Path | None, warn: Callable[[str], object]) -> None:
        super().__init__(broker, authority, warn)
        self._floor = floor
        self._asked: dict[str, tuple[int, float]] = {}
        self._behind: Counter[str] = Counter()

    def _prepare(self, client: Client) -> None:
        client.on_message = self._heard

    def _converse(self, client: Client) -> None:
        # The pit's own heartbeat comes back to it, which tells a broker that hangs from tables that are silent.
        client.subscribe([(topic("+", "events"), 1), (topic("+", "status"), 0), (topic("+", "resent"), 0), (PITS, 0)])
        while self.is_up and not self._stopping.is_set():
            client.publish(PITS, '{"kind": "pit"}')
            self._stirred.wait(HEARTBEAT_S)
            self._stirred.clear()
        for stream in (BROKER, *(place.followed.id for place in self._floor.places())):
            self._floor.presence.lose(stream, "broker")

    def _heard(self, client: Client, data: Any, message: MQTTMessage) -> None:
        """A retained message says nothing of now, and anybody may have published anything."""
        self._floor.presence.hear(BROKER, "broker")
        with suppress(*UNREADABLE, RecursionError):
            _, stream, which = message.topic.split("/")
            if message.retain or not re.fullmatch(STREAM_ID, stream):
                return
            read = {"events": self._event, "status": self._status, "resent": self._resent}[which]
            try:
                if not read(stream, json.loads(message.payload)):
                    self._ask(client, stream)
            except PitError as error:
                self._floor.cannot_store(error)

    def _event(self, stream: str, body: Json) -> bool:
        """Each of these three says whether the pit now lacks nothing."""
        self._floor.meet(stream, numbered(body)["id"] - 1)
        is_news = body["id"] > self._floor.last(stream)
        is_whole = self._floor.take(stream, [body], has_all=False)
        if is_whole and is_news:
            self._floor.presence.hear(stream, "broker")
        return is_whole

    def _status(self, stream: str, body: Json) -> bool:
        floor = self._floor
        if body["state"] != "online":
            floor.presence.lose(stream, "broker")
            return True
        floor.meet(stream, latest := int(numbered({"id": body["last"]})["id"]))
        self._behind[stream] = self._behind[stream] + 1 if latest < floor.last(stream) else 0
        if self._behind[stream] >= _BEHIND_TURNS:
            floor.rewind(stream, latest)
        if latest == floor.last(stream):
            floor.presence.hear(stream, "broker")
        return latest <= floor.last(stream)

    def _resent(self, stream: str, body: Json) -> bool:
        """An answer to another pit is passed over. An empty one shows that nothing is left to ask for."""
        if body["after"] != self._floor.last(stream):
            return True
        if not body["events"]:
            self._floor.presence.hear(stream, "broker")
            return True
        self._floor.take(stream, list(map(numbered, body["events"])), has_all=True)
        return False

    def _ask(self, client: Client, stream: str) -> None:
        last, now = self._floor.last(stream), time.monotonic()
        asked_after, asked_at = self._asked.get(stream, (0, -math.inf))
        if last != asked_after or now - asked_at >= _ASK_AGAIN_S:
            self._asked[stream] = last, now
            client.publish(topic(stream, "resend"), str(last))
