"""The stream over HTTP: who may read it, from where, and how it resumes."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.config.loading import load_settings
from croupier.config.outside import Broker
from croupier.events.code import SECRET_BITS, Code, read_code
from croupier.events.tokens import CODE_LASTS_S, Tokens
from croupier.game.text import Refused
from tests.croupier.events.streams import CLEAN, MISDEAL, fetched, of_kind
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import PINS, eventually, room

EXAMPLES = Path(__file__).parents[3] / "examples"
ELSEWHERE = "https://scores.example"
codes = st.builds(Code, st.ip_addresses(v=4), st.integers(0, 65535), st.booleans(), st.integers(0, 2**SECRET_BITS - 1))


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def supervisor(it):
    return bearer(it.client.post("/api/session", json={"pin": "5678", "cookie": False}).json()["id"])


@pytest.mark.slow
def test_a_reader_goes_on_where_it_left_off_after_the_table_restarts(tmp_path):
    with room(tmp_path) as it, it.client.stream("GET", "/api/events") as reply:
        assert reply.headers["content-type"].startswith("text/event-stream")
        enter(it.inputs, CLEAN)
        lines = reply.iter_lines()
        live = (json.loads(line[6:]) for line in lines if line.startswith("data: "))
        assert next(live)["id"] == int(reply.headers["croupier-last"]) + 1
        last = next(event["id"] for event in live if event["kind"] == "coup")
        assert ": alive" in lines
        enter(it.inputs, MISDEAL)
    with room(tmp_path) as it:
        rest, whole = fetched(it.client, last), fetched(it.client)
        of_another = it.client.get("/api/events?follow=false&after=9&stream=other").text
    assert rest == whole[last:] and [event["coup"] for event in of_kind(rest, "coup", "misdeal")] == [2]
    assert of_another.startswith("id: 1\n")


@pytest.mark.slow
def test_a_token_reads_and_does_nothing_else_until_it_is_revoked(tmp_path):
    with room(tmp_path, PINS) as it:
        assert it.client.get("/api/events").status_code == 401
        assert it.client.post("/api/tokens", json={"name": "Overlay"}).status_code == 401
        token = it.client.post("/api/tokens", json={"name": "Overlay"}, headers=supervisor(it)).json()["id"]
    assert token not in (tmp_path / "passes.tokens").read_text()
    with room(tmp_path) as it:
        assert fetched(it.client, **bearer(token)) and it.client.get(f"/api/table?token={token}").is_success
        for path, methods in it.client.get("/openapi.json").json()["paths"].items():
            if path not in ("/api/events", "/api/table", "/api/session", "/api/pairing"):
                replies = [it.client.request(m, re.sub("{.*?}", "1", path), headers=bearer(token)) for m in methods]
                assert {reply.status_code for reply in replies} == {401}, path
        (listed,) = it.client.get("/api/tokens", headers=(his := supervisor(it))).json()["tokens"]
        with it.client.stream("GET", f"/api/events?token={token}") as reply:
            it.client.delete(f"/api/tokens/{listed['id']}", headers=his)
            enter(it.inputs, "4H")
            assert reply.read() == b""
        refused = it.client.get("/api/events", headers=bearer(token))
        assert refused.status_code == 401 and "revoked" in refused.json()["detail"]


@pytest.mark.slow
def test_another_site_needs_both_its_origin_and_a_token_and_can_only_read(tmp_path):
    with room(tmp_path, f'[events]\norigins = "{ELSEWHERE}/board/"') as it:
        token = it.client.post("/api/tokens", json={"name": "Scores"}).json()["id"]
        allowed, other = {"origin": ELSEWHERE}, {"origin": "https://other.example"}
        reply = it.client.get("/api/table", headers=allowed | bearer(token))
        assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (200, ELSEWHERE)
        asking = {"access-control-request-method": "GET", "access-control-request-headers": "last-event-id"}
        assert it.client.options("/api/events", headers=allowed | asking).status_code == 200
        for headers, status, cause in [(allowed, 401, "token is missing"), (other | bearer(token), 403, "origins")]:
            refused = it.client.get("/api/table", headers=headers)
            assert refused.status_code == status and cause in refused.json()["detail"]
        assert it.client.get("/api/review/coups", headers=allowed | bearer(token)).status_code == 403
        assert it.client.post("/api/entries", json={"entry": "4H"}, headers=allowed).status_code == 403


@pytest.mark.slow
def test_the_schema_says_that_the_events_are_a_stream_and_an_empty_id_is_none(tmp_path):
    with room(tmp_path) as it:
        route = it.client.get("/openapi.json").json()["paths"]["/api/events"]["get"]
        assert list(route["responses"]["200"]["content"]) == ["text/event-stream"]
        assert list(route["responses"]["429"]["content"]) == ["application/json"]
        reply = it.client.get("/api/events?follow=false&after=0", headers={"last-event-id": ""})
        assert reply.text.startswith("id: 1\n")


@pytest.mark.slow
def test_a_call_for_the_supervisor_keeps_the_last_two_coups_video_sealed_while_cards_lie_face_down(tmp_path):
    with room(tmp_path, 'play = "discreet"\n[cameras]\noverhead = "0"') as it:
        eventually(it.station.clips.take_frame)
        enter(it.inputs, f"{CLEAN} {CLEAN} 9H 3S KD KC")
        it.client.put("/api/supervisor", json={"state": "called"}).raise_for_status()

        def sealed():
            clips = [it.client.get(f"/api/review/coups/{number}").json()["clip"] for number in (1, 2, 3)]
            return [clip and clip["sealed"] for clip in clips]

        eventually(lambda: sealed() == [None, True, True])
        enter(it.inputs, "show:P show:B")
        assert sealed() == [None, False, False]


def test_the_supervisor_makes_a_token_and_the_overlay_shows_the_table_until_he_revokes_it(tmp_path, visit, barriers):
    from playwright.sync_api import expect

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=EXAMPLES)) as files:
        Thread(target=files.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{files.server_port}"
        with room(tmp_path, f'play = "discreet"\n[events]\norigins = ["{site}"]') as it:
            page = visit(f"{it.url}/connections")
            page.get_by_label("What it is for").fill("<b>Overlay</b>")
            page.keyboard.press("Enter")
            token = page.locator(".secret").inner_text()
            expect(page.locator(".tokens")).to_contain_text("<b>Overlay</b>")
            assert barriers(page) == []
            overlay = visit(f"{site}/overlay.html#table={it.url}&token={token}")
            enter(it.inputs, f"{CLEAN} 4H KS AD 6C carte show:B")
            expect(overlay.locator("#banker")).to_have_text("K♠ 6♣ = 6")
            assert [overlay.inner_text(part) for part in ("#player", "#results")] == ["▮ ▮", "B"]
            page.get_by_role("button", name="Revoke").click()
            page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
            expect(overlay.locator("main")).to_have_class("lost")
        files.shutdown()


@given(codes, st.integers(0, 19), st.sampled_from("0123456789ABCDEFGHJKMNPQRSTVWXYZ"))
def test_a_code_is_read_however_it_is_typed_and_any_one_slip_is_refused(code, place, sign):
    signs = str(code).replace("-", "")
    assert read_code(f" {str(code).lower().replace('-', ' – ').replace('0', 'O').replace('1', 'l')}\n") == code
    changed = signs[:place] + sign + signs[place + 1 :]
    swapped = signs[:place] + signs[place : place + 2][::-1] + signs[place + 2 :]
    for slip in {changed, swapped, signs[1:]} - {signs}:
        with pytest.raises(Refused, match="mistyped"):
            read_code(slip)


def test_a_code_pairs_one_pit_and_only_while_it_is_fresh(tmp_path):
    now = [0]
    tokens = Tokens(tmp_path, lambda: now[0])
    secret = tokens.offer()
    assert read_code(str(Code(IPv4Address("10.0.0.7"), 8400, True, secret))).url == "https://10.0.0.7:8400"
    with pytest.raises(Refused):
        tokens.pair(secret + 1, "Pit")
    assert Tokens(tmp_path).find("") is None and tokens.find(tokens.pair(secret, "Pit")).kind == "pit"
    with pytest.raises(Refused, match="used or too old"):
        tokens.pair(secret, "Pit")
    secret, now[0] = tokens.offer(), CODE_LASTS_S
    with pytest.raises(Refused, match="used or too old"):
        tokens.pair(secret, "Pit")


def test_a_file_of_tokens_that_cannot_be_read_is_not_written_over(tmp_path):
    (tmp_path / "passes.tokens").write_text('{"format": 2, "tokens": []}')
    with pytest.raises(Refused, match="newer format"):
        Tokens(tmp_path).make("Overlay")


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('broker = "MQTTS://pit:p%40ss@Broker.local/"', "broker", Broker("broker.local", 8883, True, "pit", "p@ss")),
        ("broker = 10.0.0.2:1884", "broker", Broker("10.0.0.2", 1884)),
        (
            'origins = "HTTPS://A.example:443/x, localhost:3000"',
            "origins",
            ("https://a.example", "http://localhost:3000"),
        ),
        ('origins = ["file:///C:/overlay.html"]', "origins", ("null",)),
        ('origins = ["*"]', "origins", ()),
        ('broker = "mqtt://pit:hunter#2@broker"', "broker", None),
        ('broker = "http://pit:hunter2@broker"', "broker", None),
    ],
)
def test_the_settings_take_addresses_as_people_type_them_and_quote_no_password(tmp_path, line, name, value):
    (tmp_path / "settings.toml").write_text(f"[events]\n{line}")
    settings = load_settings(tmp_path / "settings.toml")
    assert (getattr(settings, name), bool(settings.problems)) == (value, not value)
    assert "hunter" not in repr(settings) and "p@ss" not in repr(settings)
