import hmac
import re
import ssl
import subprocess
import sys

import httpx
import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from croupier.app import live_table
from croupier.config.settings import Settings
from croupier.game.text import Refused
from croupier.table.setup import Setup
from croupier.table.station import Options
from croupier.web.common.guard import names_for
from croupier.web.common.server import CannotListen
from croupier.web.table.access import LASTS_S, Access
from tests.croupier.table.tables import enter, opened
from tests.croupier.web.rooms import PINS, reader, room
from tests.programs import need

WAYS_IN = {"/api/session", "/api/pairing"}
"""These take a PIN or a code."""


def sign_in(client, pin, **more):
    return client.post("/api/session", json={"pin": pin, **more})


def asking(header, value):
    return HTTPConnection({"type": "http", "query_string": b"", "headers": [(header.encode(), value.encode())]})


def open_to(client):
    """Every route that the application lists and that this client is not turned away from."""
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path not in WAYS_IN]
    given = {"json": {}, "params": {"follow": "false"}}  # Or the stream of events would never end.
    replies = {route: client.request(route[0], re.sub(r"\{\w+}", "1", route[1]), **given) for route in routes}
    return {path for (_, path), reply in replies.items() if reply.status_code not in (401, 403)}, set(paths)


@pytest.mark.slow
def test_each_role_has_its_routes_and_no_others(tmp_path):
    with room(tmp_path, PINS + '[voice]\nengine = "browser"') as it:
        assert open_to(it.client)[0] == set()
        with pytest.raises(InvalidStatus, match="403"):
            connect(it.url.replace("http", "ws") + "/api/live", proxy=None)
        sign_in(it.client, "5678", role="display")
        assert open_to(it.client)[0] == {
            "/api/table",
            "/api/events",
            "/api/lamps",
            "/api/voice",
            "/api/session/display",
        }
        assert it.client.get("/api/voice?to=earpiece").status_code == 403
        sign_in(it.client, "1234")
        croupiers, every = open_to(it.client)
        assert every - croupiers == {
            path for path in every if re.search("review|setup|session$|tokens|pairing|visits", path)
        }
        unsealing = {"entry": " UNSEAL ", "by": "pit"}
        refused = it.client.post("/api/entries?language=fr", json=unsealing)
        assert (refused.status_code, refused.json()["detail"]) == (403, "il faut le code du chef de partie")
        sign_in(it.client, "5678")
        assert open_to(it.client)[0] == every - WAYS_IN
        assert it.client.post("/api/entries", json=unsealing).status_code == 200
        it.client.delete("/api/session?role=supervisor")
        assert it.client.get("/api/session").json()["role"] == "croupier"


def test_guessing_is_limited_whatever_address_a_header_claims_and_stops_nobody_who_is_in(tmp_path):
    with room(tmp_path, PINS) as it:
        sign_in(it.client, "1234")
        guesses = [
            it.client.post("/api/session", json={"pin": "0000"}, headers={"x-forwarded-for": f"192.0.2.{n}"})
            for n in range(6)
        ]
        assert [reply.status_code for reply in guesses] == [401] * 5 + [429]
        assert sign_in(it.client, "5678").status_code == 429
        assert it.client.post("/api/entries", json={"entry": "4H"}).status_code == 200


def test_a_pass_outlives_a_restart_but_not_its_time_nor_its_pin(tmp_path):
    now = [0]

    def role(token, supervisor_pin="5678"):
        access = Access(Settings(croupier_pin="1234", supervisor_pin=supervisor_pin), tmp_path, lambda: now[0])
        return access.role(asking("authorization", f"Bearer {token}"))

    settings = Settings(croupier_pin="1234", supervisor_pin="5678")
    _, token = Access(settings, tmp_path, lambda: now[0]).sign_in("5678", "127.0.0.1", "supervisor")
    assert [role(token), role(token, "8765"), role("9" + token), role("é"), role("")] == ["supervisor"] + [None] * 4
    now[0] = LASTS_S["supervisor"]
    assert role(token) is None


def test_a_pass_that_version_0_1_gave_is_still_good(tmp_path):
    (tmp_path / "passes.key").write_bytes(bytes(range(32)))
    given = "1000." + hmac.new(bytes(range(32)), b"display 1000 1234", "sha256").hexdigest()
    access = Access(Settings(croupier_pin="1234", supervisor_pin="5678"), tmp_path, lambda: 999)
    assert access.role(asking("cookie", f"{access.cookie('display')}={given}")) == "display"


def test_with_only_a_supervisors_pin_the_console_needs_none(tmp_path):
    with room(tmp_path, '[access]\nsupervisor_pin = "5678"') as it:
        assert [it.client.get(path).status_code for path in ("/api/health", "/api/review/coups")] == [200, 403]


@pytest.mark.parametrize(
    "access",
    [
        'croupier_pin = "1234"\nsupevisor_pin = "5678"',
        'croupier_pin = "1234"',
        'supevisor_pin = "5678"',
        'chef: "5678"',
        'croupier_pin = "1234"\nsupervisor_pin = "1234"',
        'croupier_pin = "1234"\nsupervisor_pin = "5678"\nhots = "0.0.0.0"',
    ],
)
def test_a_slip_under_access_shuts_review_and_unsealing_but_not_play(tmp_path, access):
    with room(tmp_path, f'[voice]\nengine = "browser"\n[access]\n{access}') as it:
        sign_in(it.client, "1234")
        sign_in(it.client, "5678")
        assert "are shut" in sign_in(it.client, "5678", role="supervisor").json()["detail"]
        assert "are shut" in it.client.get("/api/about").json()["problems"][-1]
        assert it.client.get("/api/review/coups").status_code == 403
        assert it.client.post("/api/entries", json={"entry": "unseal", "by": "me"}).status_code == 403
        assert it.client.post("/api/entries", json={"entry": "4H"}).status_code == 200


def test_the_croupier_may_undo_his_own_ruling_but_not_the_supervisor_s_even_after_a_restart(tmp_path):
    def post(it, entry, **more):
        return it.client.post("/api/entries", json={"entry": entry, **more}).status_code

    with room(tmp_path, PINS) as it:
        sign_in(it.client, "1234")
        enter(it.inputs, "P:6H B:3S P:KD B:KC P:5S")
        assert [post(it, "rule:void", by="me"), post(it, "undo")] == [200, 200]
        sign_in(it.client, "5678")
        assert post(it, "rule:stand", by='the "chef"', reason="vu à temps") == 200
    with room(tmp_path) as it:
        sign_in(it.client, "1234")
        assert [post(it, "end"), post(it, "undo"), post(it, "undo")] == [200, 200, 422]
        sign_in(it.client, "5678")
        assert post(it, "undo") == 200


@pytest.mark.slow
@pytest.mark.parametrize("played_on", [0, 1, 120], ids=["in hand", "last", "long ago"])
def test_the_croupier_may_replace_his_own_ruling_but_not_the_supervisor_s(played_on):
    with opened(None) as table:
        enter(table, "P:6H B:3S P:KD B:KC P:5S end" + " 9S KS KD KC end" * played_on + " rule:void@1 rule:stand@1")
        table.submit("rule:restore@1", "supervisor", by="chef")
        for entry in ("rule:stand@1", "rule:void@1", "result:player@1"):
            with pytest.raises(Refused, match="the supervisor has ruled on coup 1"):
                table.submit(entry, "croupier")
        table.submit("undo", "supervisor")
        assert table.submit("rule:void@1", "croupier")


def test_a_pin_that_is_refused_at_review_signs_nobody_in(tmp_path):
    with room(tmp_path, PINS) as it:
        assert sign_in(it.client, "1234", role="supervisor").status_code == 403
        assert it.client.get("/api/session").json()["role"] is None


@pytest.mark.parametrize("by_cookie", [True, False])
def test_a_pass_that_was_signed_out_stays_ended_through_a_restart(tmp_path, by_cookie):
    def role(it, token):
        it.client.cookies.clear()
        return it.client.get("/api/session", headers={"authorization": f"Bearer {token}"}).json()["role"]

    with room(tmp_path, PINS) as it:
        other, token = (sign_in(it.client, "5678").json()["id"] for _ in range(2))
        if not by_cookie:
            it.client.cookies.clear()
        it.client.delete("/api/session", headers={} if by_cookie else {"authorization": f"Bearer {token}"})
        assert (role(it, token), role(it, other)) == (None, "supervisor")
    with room(tmp_path) as it:
        assert (role(it, token), role(it, other)) == (None, "supervisor")


def test_a_supervisor_who_leaves_by_the_menu_leaves_no_rights(tmp_path, visit):
    with room(tmp_path, PINS + '[voice]\nengine = "browser"') as it:
        page = visit(it.url + "/review")
        page.get_by_label("Supervisor's PIN").press_sequentially("1234\n")
        page.get_by_text("That is the croupier's PIN.").wait_for()
        page.get_by_label("Supervisor's PIN").press_sequentially("5678\n")
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("link", name="Console").click()
        page.get_by_label("Croupier's PIN").wait_for()
        page.go_back()
        page.get_by_label("Supervisor's PIN").wait_for()


def test_on_a_network_the_machine_s_own_names_are_taken_and_no_others(monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Table-1.casino.example")
    names = [
        "table-1.local",
        "table-1.local.",
        "table-1",
        "table-1.casino.example",
        "other.local",
        "table-1.local.example",
    ]
    assert list(map(names_for("0.0.0.0"), names)) == [True] * 4 + [False] * 2
    assert not any(map(names_for("127.0.0.1"), names))


def test_it_does_not_listen_on_a_network_without_both_pins(tmp_path):
    setup = Setup(Settings(host="0.0.0.0", croupier_pin="1234"), reader)
    with pytest.raises(CannotListen, match="supervisor_pin"), live_table(Options(tmp_path, True), 0, setup):
        pass


@pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has only one address")
def test_over_tls_with_a_qr_code_for_the_tablet(tmp_path):
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out table.pem -subj /CN=table"
    names = "-addext subjectAltName=IP:127.0.0.2"
    subprocess.run([need("openssl"), *make.split(), *names.split()], cwd=tmp_path, check=True, capture_output=True)
    trusting = ssl.create_default_context(cafile=tmp_path / "table.pem")
    # The table takes any address but 127.0.0.1 for a network's, and this one never leaves the machine.
    with (
        room(tmp_path, PINS + 'host = "127.0.0.2"\ncertificate = "table.pem"\nkey = "key.pem"') as it,
        httpx.Client(base_url=it.url, verify=trusting, trust_env=False) as client,
    ):
        cookie = sign_in(client, "1234").headers["set-cookie"].lower()
        assert all(word in cookie for word in ("secure", "httponly", "samesite=strict"))
        assert client.get("/api/about").json()["addresses"] == [it.url] and it.url.startswith("https://127.0.0.2:")
        assert b"<svg" in client.get("/api/qr").content
        assert client.get("/api/table", headers={"host": "other.invalid"}).status_code == 403
