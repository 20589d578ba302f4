"""A table and Debian's mosquitto."""

import signal
import subprocess
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import yaml
from jinja2 import StrictUndefined, Template

from croupier.config.outside import check_broker
from croupier.events import broker as link
from croupier.events.publisher import Publisher
from tests.croupier.events.streams import CLEAN, MISDEAL, Mosquitto, on_topic, streaming, told
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import eventually
from tests.programs import need

pytestmark = pytest.mark.slow


@contextmanager
def publishing(stream, broker, authority=None):
    warnings = []
    with closing(Publisher(stream, check_broker(broker), authority, warnings.append)) as publisher:
        publisher.start()
        yield warnings


def test_what_a_broker_missed_is_sent_when_it_returns_and_nothing_else(tmp_path):
    with Mosquitto(tmp_path) as broker, streaming(tmp_path) as (table, stream):
        with broker.subscriber() as first, publishing(stream, broker.url) as warnings:
            enter(table, CLEAN)
            eventually(lambda: on_topic(first, "/events") == told(stream))
            broker.process.send_signal(signal.SIGSTOP)
            assert enter(table, f"{CLEAN} {CLEAN}").coup == 3
            broker.process.send_signal(signal.SIGCONT)
            eventually(lambda: on_topic(first, "/events") == told(stream))
            eventually(lambda: stream.store.last == stream.store.marks[f"published to {broker.url}"])
            broker.kill()
            enter(table, MISDEAL)
            eventually(lambda: warnings)
        broker.start()
        with broker.subscriber() as second, publishing(stream, broker.url):
            eventually(lambda: on_topic(first + second, "/events") == told(stream))
            assert on_topic(second, "/status")[0]["state"] == "online"
        with broker.subscriber() as late:
            (status,) = eventually(lambda: late)
        assert (status.topic, status.retain) == (f"croupier/{stream.store.id}/status", True)
        assert on_topic(late, "/status") == [{"kind": "status", "state": "offline"}]


def test_a_password_and_a_certificate_are_both_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "_RETRY_S", 0.05)
    key, certificate, passwords = (tmp_path / name for name in ("key.pem", "broker.pem", "passwords"))
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([need("openssl"), *making.split(), *names], check=True, capture_output=True)
    subprocess.run([need("mosquitto_passwd"), "-b", "-c", passwords, "pit", "p@ss"], check=True)

    def signed_in(client):
        client.tls_set(str(certificate))
        client.username_pw_set("pit", "p@ss")

    with (
        Mosquitto(tmp_path, f"certfile {certificate}\nkeyfile {key}\npassword_file {passwords}") as broker,
        streaming(tmp_path) as (_, stream),
        broker.subscriber(prepare=signed_in) as heard,
    ):
        right = check_broker(f"mqtts://pit:p%40ss@127.0.0.1:{broker.port}")
        for wrong, authority, cause in [
            (right, None, "TLS failed: self-signed certificate"),
            (replace(right, password="hunter2"), certificate, "Check the user and the password"),
            (replace(right, has_tls=False), None, "Check its port"),
        ]:
            with publishing(stream, wrong, authority) as warnings:
                assert cause in eventually(lambda: warnings)[0] and "hunter2" not in str(warnings)
        assert heard == []
        with publishing(stream, right, certificate):
            eventually(lambda: on_topic(heard, "/events") == told(stream))


def test_the_home_assistant_example_notifies_of_a_fresh_misdeal_and_of_nothing_else(tmp_path):
    """Home Assistant is not run. Its trigger is played by a subscriber, and its templates by Jinja as it uses it."""
    (automation,) = yaml.safe_load((Path(__file__).parents[3] / "examples/home-assistant.yaml").read_text())
    (trigger,), (condition,), (action,) = (automation[part] for part in ("triggers", "conditions", "actions"))

    def notifications(messages, now):
        def as_timestamp(time):
            return (datetime.fromisoformat(time) if isinstance(time, str) else time).timestamp()

        def render(template, **values):
            return Template(template, undefined=StrictUndefined).render(
                values, now=lambda: now, as_timestamp=as_timestamp
            )

        for message, event in zip(messages, on_topic(messages, ""), strict=True):
            fired = {"topic": message.topic, "payload_json": event}
            is_wanted = render(trigger["value_template"], value_json=event) == trigger["payload"]
            if is_wanted and render(condition["value_template"], trigger=fired) == "True":
                yield {key: render(template, trigger=fired) for key, template in action["data"].items()}

    with (
        Mosquitto(tmp_path) as broker,
        broker.subscriber(trigger["topic"]) as heard,
        streaming(tmp_path) as (table, stream),
        publishing(stream, broker.url),
    ):
        enter(table, f"{CLEAN} {MISDEAL}")
        now = datetime.now(UTC)
        eventually(lambda: len(heard) == len(told(stream)))
    (shown,) = notifications(heard, now)
    assert (shown["title"], shown["message"]) == ("Misdeal in coup 2", "player drew must stand")
    assert list(notifications(heard, now + timedelta(minutes=2))) == []
