"""A table with its stream, a reader of it, and a real broker on loopback."""

import getpass
import json
import socket
import subprocess
from contextlib import closing, contextmanager

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from croupier.events.stream import Stream
from croupier.game.rules.house import STANDARD
from tests.croupier.game.stories import four
from tests.croupier.table.tables import opened
from tests.croupier.web.rooms import eventually
from tests.programs import need

WELL = {"cameras": [], "lights": {"ok": True}, "journal": {"state": "ok"}}
CLEAN = f"{four(2, 9)} show:P show:B end"
MISDEAL = f"{four(6, 3)} P:5S"


def stream_of(table, folder, warn=print, health=lambda: WELL):
    return closing(Stream(table.table, folder, health, warn))


@contextmanager
def streaming(folder, house=STANDARD, open_play=True, **more):
    with opened(folder, house, open_play) as table, stream_of(table, folder, **more) as stream:
        yield table, stream


def told(stream, after=0):
    stream.flush()
    return [json.loads(event.body) for event in stream.store.after(after, 10**6)]


def of_kind(events, *kinds):
    return [event for event in events if event["kind"] in kinds]


def parsed(text):
    """The events of a reply, each of which must have the same id in both places."""
    blocks = [
        dict(line.split(": ", 1) for line in block.split("\n")) for block in text.split("\n\n") if "id: " in block
    ]
    assert all(int(block["id"]) == json.loads(block["data"])["id"] for block in blocks)
    return [json.loads(block["data"]) for block in blocks]


def fetched(client, after=0, **headers):
    reply = client.get("/api/events?follow=false", headers={"last-event-id": str(after)} | headers)
    return parsed(reply.raise_for_status().text)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Mosquitto:
    def __init__(self, folder, more="allow_anonymous true"):
        self.port, self._config = free_port(), folder / "mosquitto.conf"
        self._config.write_text(f"user {getpass.getuser()}\nlistener {self.port} 127.0.0.1\n{more}\n")
        self.url = f"mqtt://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        self.process = subprocess.Popen([need("mosquitto"), "-c", self._config], stderr=subprocess.PIPE, text=True)
        assert any("running" in line for line in self.process.stderr), "mosquitto did not start"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stderr.close()

    @contextmanager
    def subscriber(self, topic="croupier/#", prepare=lambda client: None):
        """Gives a list that fills with the messages."""
        messages, ready = [], []
        client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = lambda client, data, message: messages.append(message)
        client.on_subscribe = lambda *given: ready.append(True)
        prepare(client)
        client.connect("127.0.0.1", self.port)
        client.subscribe(topic, qos=1)
        client.loop_start()
        try:
            eventually(lambda: ready)
            yield messages
        finally:
            client.disconnect()
            client.loop_stop()


def on_topic(messages, ending):
    return [json.loads(message.payload) for message in messages if message.topic.endswith(ending)]
