"""Publishes a table's events to a broker, from the store, so that a broker that is slow or away holds nothing up."""

import json
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from paho.mqtt.client import Client, MQTTMessage

from croupier.config.outside import Broker
from croupier.events.broker import HEARTBEAT_S, PITS, SILENT_S, Link, topic
from croupier.events.store import Store, StreamError
from croupier.events.stream import Stream

_IN_FLIGHT = 20
"""Events that are sent before the broker's word is awaited. No more than these can be sent twice."""
_RESENT_AT_ONCE = 200
_MOST_ASKING = 8
"""Requests to resend that are kept. A pit whose request is dropped asks again."""


class Publisher(Link):
    def __init__(self, stream: Stream, broker: Broker, authority: Path | None, warn: Callable[[str], object]) -> None:
        super().__init__(broker, authority, warn)
        self._stream, self._mark = stream, f"published to {broker}"
        self._asked: deque[int] = deque(maxlen=_MOST_ASKING)
        self._store: Store
        self._pit_heard = -math.inf

    @property
    def has_a_pit(self) -> bool:
        return self.is_up and time.monotonic() - self._pit_heard < SILENT_S

    def _prepare(self, client: Client) -> None:
        try:
            self._store = self._stream.store
        except StreamError:
            raise ConnectionError("there are no events for it") from None
        client.will_set(topic(self._store.id, "status"), _status("offline"), qos=1, retain=True)
        client.on_message = self._heard

    def _name(self) -> str:
        """The same at every start, so that the broker ends a dead link at once, and does not send its will later."""
        with suppress(StreamError):
            return f"croupier-{self._stream.store.id}"
        return super()._name()

    def _converse(self, client: Client) -> None:
        store = self._store
        client.subscribe([(topic(store.id, "resend"), 0), (PITS, 0)])
        with self._stream.reader(self._stirred.set), suppress(StreamError):
            self._publish(client, store)
        if self.is_up:  # A broker sends no will for one who takes his leave.
            with suppress(RuntimeError):
                client.publish(topic(store.id, "status"), _status("offline"), qos=1, retain=True).wait_for_publish(1)

    def _publish(self, client: Client, store: Store) -> None:
        sent, beat = store.resumed(store.marks.get(self._mark, 0)), -math.inf
        while self.is_up and self._stream.store is store:
            self._stirred.clear()
            if time.monotonic() - beat >= HEARTBEAT_S:
                beat = time.monotonic()
                client.publish(topic(store.id, "status"), _status("online", last=store.last), retain=True)
            while self._asked:
                self._resend(client, store, self._asked.popleft())
            if sent < store.last:
                events = store.after(sent, _IN_FLIGHT)
                last = [client.publish(topic(store.id, "events"), event.body, qos=1) for event in events][-1]
                with suppress(RuntimeError):  # The link has gone.
                    while self.is_up and not last.is_published():
                        last.wait_for_publish(HEARTBEAT_S)
                    if last.is_published():
                        store.add([], {self._mark: (sent := events[-1].id)})
            elif self._stopping.is_set():
                return
            else:
                self._stirred.wait(beat + HEARTBEAT_S - time.monotonic())

    def _heard(self, client: Client, data: Any, message: MQTTMessage) -> None:
        if message.topic == PITS:
            self._pit_heard = time.monotonic()
        elif message.payload.isdigit() and len(message.payload) < 16:
            self._asked.append(int(message.payload))
            self._stirred.set()

    def _resend(self, client: Client, store: Store, after: int) -> None:
        """On a topic of its own, so that those who missed nothing hear nothing twice."""
        events = ",".join(event.body for event in store.after(store.resumed(after), _RESENT_AT_ONCE))
        client.publish(topic(store.id, "resent"), f'{{"kind":"resent","after":{after},"events":[{events}]}}')


def _status(state: str, **more: int) -> str:
    return json.dumps({"kind": "status", "state": state, **more})
