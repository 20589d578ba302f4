"""Three tables, a broker and a pit, as their users run them. Each is killed in turn while play goes on."""

import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest

from tests.croupier.events.streams import CLEAN, MISDEAL, Mosquitto, fetched, free_port, of_kind, on_topic
from tests.croupier.web.rooms import eventually


class Program:
    def __init__(self, command, data, *options):
        self.url = f"http://127.0.0.1:{(port := free_port())}"
        self.client = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self._command = [sys.executable, "-m", "croupier", command, "--port", str(port), "--data", data, *options]

    def start(self):
        self._process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
        assert self.url in self._process.stdout.readline()

    def kill(self):
        self._process.kill()
        self._process.communicate()


def play(table, entries):
    for entry in entries.split():
        table.client.post("/api/entries", json={"entry": entry}).raise_for_status()


@pytest.mark.slow
def test_every_event_is_found_once_and_in_order_whichever_is_killed(tmp_path):
    with ExitStack() as stack:
        broker = stack.enter_context(Mosquitto(tmp_path))
        # The pit follows one over HTTP, one through the broker, and one both ways at once.
        publishing = [[], ["--broker", broker.url], ["--broker", broker.url]]
        tables = [Program("table", tmp_path / str(at), *options) for at, options in enumerate(publishing)]
        pit = Program("pit", tmp_path / "pit", "--table", tables[0].url, "--table", tables[1].url, *publishing[2])
        for program in (*tables, pit):
            program.start()
            stack.callback(program.kill)

        def states():
            return [tile["state"] for tile in pit.client.get("/api/pit").json()["tables"]]

        eventually(lambda: states() == ["live"] * 3)
        for victim in (*tables, broker, pit):
            # A table is killed before the events of its last entries are stored.
            for table in sorted(tables, key=lambda table: table is victim):
                play(table, f"{CLEAN} {MISDEAL}")
            victim.kill()
            if victim is not pit:
                lost = tables.index(victim) if victim in tables else 2
                eventually(lambda lost=lost: states()[lost] == "lost")
            if victim is tables[2]:
                with broker.subscriber("croupier/+/status") as heard:
                    eventually(lambda: {"kind": "status", "state": "offline"} in on_topic(heard, ""))
            for table in (table for table in tables if table is not victim):
                play(table, "rule:void end")
            victim.start()
            if victim in tables:
                play(victim, "rule:void end")
            eventually(lambda: states() == ["live"] * 3)

        for table, tile in zip(tables, pit.client.get("/api/pit").json()["tables"], strict=True):
            events = [{key: value for key, value in it.items() if key != "view"} for it in fetched(table.client)]
            assert [event["id"] for event in events] == list(range(1, len(events) + 1))
            story = [(event["kind"], event["coup"]) for event in of_kind(events, "coup", "misdeal", "ruling")]
            rounds = ([("coup", n), ("misdeal", n + 1), ("ruling", n + 1), ("coup", n + 1)] for n in range(1, 10, 2))
            assert story == [told for each in rounds for told in each]
            path = f"/api/pit/tables/{tile['id']}/events"
            eventually(lambda path=path, events=events: pit.client.get(path).json() == events)
        total = pit.client.get("/api/pit/report").json()["total"]
        misdeals = [it for it in pit.client.get("/api/pit").json()["alerts"] if it["kind"] == "misdeal"]
        assert (total["coups"], total["misdeals"], total["overrides"], len(misdeals)) == (30, 15, 15, 15)
