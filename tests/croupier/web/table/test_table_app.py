import json
import socket

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from croupier.app import live_table
from croupier.table.station import Options
from croupier.voice.speaker import Speaker
from croupier.web.common.server import listen, serving
from croupier.web.table.app import table_app
from tests.croupier.table.tables import ScriptedCamera, enter


@pytest.fixture
def live(tmp_path):
    with live_table(Options(tmp_path, open_play=True, sabot=ScriptedCamera), port=0) as live:
        yield live


@pytest.fixture
def client(live):
    with httpx.Client(base_url=live.url, trust_env=False, timeout=30) as client:
        yield client


def socket_url(url):
    return url.replace("http", "ws") + "/api/live"


def test_a_misdeal_is_accepted_and_a_retry_counts_once(live, client):
    for number, entry in enumerate(["P:6H", "B:3S", "P:KD", "B:KC", "P:5S"]):
        replies = [client.post("/api/entries", json={"entry": entry, "id": number}) for _ in range(2)]
        assert [(reply.status_code, reply.json()["repeated"]) for reply in replies] == [(200, False), (200, True)]
    view = client.get("/api/table").json()
    assert (view["fault"], view["misdeal"]["restored"]["banker"]) == ("player_drew_must_stand", ["3S", "KC", "5S"])
    ruling = {"entry": "rule:restore", "by": "pit boss", "reason": "seen"}
    assert client.post("/api/entries", content=json.dumps(ruling)).json()["table"]["winner"] == "banker"
    assert set(client.get("/api/health").json()) == {"cameras", "lights", "journal"}
    live.station.cameras["sabot"].see("2C")
    assert client.get("/api/pictures/sabot").content == b"2C"


def test_bad_requests_get_a_reason_and_change_nothing(client):
    bodies = [b"", b"{", b"[]", b"\xff", b"[" * 9000, b"x" * 100_000, b'{"entry": 4}', b'{"entry": "\\ud800"}']
    bodies += [json.dumps({"entry": entry}).encode() for entry in ("", "11H", "4H 5H", "carte", "set:decks=1", "next")]
    bodies += [b'{"entry": "4H", "id": "\\ud800"}', b'{"entry": "4H", "by": "x"}', b'{"entry": "4H", "id": [1]}']
    for body in bodies:
        reply = client.post("/api/entries", content=body)
        assert reply.is_client_error and isinstance(reply.json()["detail"], str), body[:40]
    assert client.get("/api/table").json()["revision"] == 0


def test_other_sites_are_turned_away(live, client):
    for headers in ({"origin": "http://other.invalid"}, {"origin": "null"}, {"host": "other.invalid"}, {"host": "["}):
        assert client.post("/api/entries", json={"entry": "4H"}, headers=headers).status_code == 403
    assert client.post("/api/entries", json={"entry": "4H"}, headers={"origin": live.url}).status_code == 200
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket_url(live.url), origin="http://other.invalid", proxy=None)


@pytest.mark.slow
def test_a_stalled_browser_holds_up_nobody_and_then_catches_up(live):
    # Small buffers at both ends, so that the stall reaches the server within a few messages.
    listener, tiny = listen(0), socket.socket()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    tiny.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    tiny.connect(listener.getsockname())
    with (
        serving(table_app(live.station, {"en": Speaker([], "en")}, None), listener) as url,
        connect(socket_url(url), sock=tiny, max_queue=1, compression=None) as stalled,
        connect(socket_url(url), proxy=None) as awake,
    ):
        for _ in range(150):
            revision = enter(live.station.inputs, "paid").revision
            while json.loads(awake.recv(30))["table"]["revision"] < revision:
                pass
        received = 1
        while json.loads(stalled.recv(30))["table"]["revision"] < 150:
            received += 1
    assert received < 120
