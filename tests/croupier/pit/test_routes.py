"""A pit and real tables, through their routes."""

import shutil
from itertools import product

import httpx
import pytest

from croupier.bench.pit import measure_entries, measure_pit
from croupier.config.outside import check_broker
from croupier.events.code import read_code
from tests.commands import croupier
from tests.croupier.events.streams import CLEAN, MISDEAL, Mosquitto, free_port, on_topic
from tests.croupier.pit.pits import ANNE, LIMITED, alert, code_of, overview, pit, sign_in_first, table
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import PINS, eventually

pytestmark = pytest.mark.slow


def brief(now):
    return [(tile["state"], tile["coup"], tile["fault"]) for tile in now["tables"]]


def test_tables_stand_in_the_order_given_and_one_that_stops_is_lost(tmp_path):
    port = free_port()
    with table(tmp_path, "a", 'house = "punto-banco"') as punto, table(tmp_path, "b", PINS) as shut:
        with pit(tmp_path, f"http://127.0.0.1:{port}", punto.url, shut.url) as it:
            with table(tmp_path, "c", port=port) as first:
                enter(first.inputs, f"{CLEAN} {MISDEAL}")
                enter(punto.inputs, "4H KS AD 6C 7S 3D next")
                expected = [("live", 2, "player_drew_must_stand"), ("live", 1, None), ("lost", None, None)]
                now = overview(it, lambda now: brief(now) == expected and now["tables"][1]["results"])
            assert [tile["game"] for tile in now["tables"]] == ["chemin-de-fer", "punto-banco", None]
            assert (now["tables"][1]["bank"], now["tables"][1]["results"]) == (None, ["banker"])
            overview(it, lambda now: "by its code" in now["tables"][2]["trouble"])
            enter(punto.inputs, "P:6H B:3S P:KD B:KC P:5S")
            overview(it, lambda now: now["tables"][1]["fault"])
            french = [each["text"] for each in it.client.get("/pit?language=fr").json()["alerts"] if each["coup"]]
            assert ["punto" in text.lower() for text in french] == [False, True]
            assert alert(it, "lost")["table"]["id"] == now["tables"][0]["id"]
            assert brief(overview(it))[0] == ("lost", 2, "player_drew_must_stand")
        with pit(tmp_path, shut.url) as it:
            assert brief(overview(it)) == [("lost", None, None)]


def test_a_supervisor_rules_and_approves_from_the_pit_and_the_table_names_him(tmp_path, monkeypatch):
    with table(tmp_path, "a", LIMITED + PINS) as at:
        with pit(tmp_path) as it:
            sign_in_first(it)
            code = code_of(at)
            path = "/pit/tables/" + it.client.post("/pit/tables", json={"code": code.lower()}).json()["id"]
            assert "used or too old" in it.client.post("/pit/tables", json={"code": code}).json()["detail"]
        with pit(tmp_path) as it:
            it.client.post("/session", json=ANNE)
            enter(at.inputs, f"table:4 bank:1000 banco:3 {CLEAN} rule:void {MISDEAL}")
            assert (alert(it, "override")["coup"], alert(it, "misdeal")["table"]["name"]) == (1, "Table 4")
            overview(it, lambda now: now["tables"][0]["state"] == "live")
            assert it.client.get(f"{path}/coups/2?language=fr").json()["fault"] == "player_drew_must_stand"
            for entry, status in [("4H", 422), ("unseal", 422), ("rule:void", 422), ("approve:9", 422)]:
                assert it.client.post(f"{path}/decisions", json={"entry": entry, "id": entry}).status_code == status
            for entry in ('rule:void@2("Somebody else")', "approve:1", "approve:1"):
                it.client.post(
                    f"{path}/decisions", json={"entry": entry, "reason": "Seen", "id": entry}
                ).raise_for_status()
            overview(it, lambda now: [each["settled"] for each in now["alerts"]] == [True, True])

            with monkeypatch.context() as from_a_phone:
                from_a_phone.setattr("croupier.web.pit.floor_routes.address_of", lambda request: "192.0.2.7")
                assert "Give the table a host" in it.client.post(f"{path}/coups/2/visit").json()["detail"]
            visit = it.client.post(f"{path}/coups/2/visit").json()["url"]
            assert at.client.get(visit).headers["location"] == "/review#2"
            assert "set-cookie" not in httpx.get(visit, trust_env=False).headers
            first, second = (at.client.get(f"/api/review/coups/{number}").json() for number in (1, 2))
            assert first["overrides"][0]["supervisor"] == "Anne Dupré" and first["void"]
            assert first["overrides"][0]["text"].startswith("Approved by Anne Dupré (Seen): Void.")
            assert "Anne Dupré" in second["decisions"][0] and "Somebody" not in str(second)

            assert at.client.put("/api/supervisor", json={"state": "called"}).json()["heard"]
            it.client.post(f"/pit/alerts/{alert(it, 'call')['id']}/take")
            assert at.client.get("/api/supervisor").json() == {"state": "coming", "by": "Anne Dupré", "heard": True}

            at.client.delete("/api/tokens/" + at.client.get("/api/tokens").json()["tokens"][0]["id"])
            overview(it, lambda now: "by its code" in (now["tables"][0]["trouble"] or ""))
            it.client.delete(path)
            assert overview(it)["tables"] == overview(it)["alerts"] == []
            assert it.client.get("/pit/report?by=table").json()["lines"][0]["name"] == "Table 4"


def test_a_pit_and_its_table_are_each_restored_to_a_new_folder_and_let_nobody_in_until_told(tmp_path):
    port, old, new = free_port(), tmp_path / "old", tmp_path / "new"
    old.mkdir()
    with table(old, "a", PINS, port) as at, pit(old) as it:
        sign_in_first(it)
        it.client.post("/pit/tables", json={"code": code_of(at), "name": "Salon"})
        enter(at.inputs, CLEAN)
        overview(it, lambda now: now["tables"][0]["results"])
        for name in ("a", "pit"):
            assert croupier("journal", "backup", tmp_path / name, "--data", old / name).returncode == 0
            assert croupier("journal", "restore", *(tmp_path / name).iterdir(), "--data", new / name).returncode == 0
    with table(new, "a", PINS, port) as at, pit(new) as it:
        assert it.client.post("/session", json=ANNE).status_code == 401
        sign_in_first(it)
        overview(it, lambda now: "by its code" in (now["tables"][0]["trouble"] or ""))
        it.client.post("/pit/tables", json={"code": code_of(at), "name": "Salon"}).raise_for_status()
        overview(it, lambda now: brief(now) == [("live", 1, None)])
        enter(at.inputs, CLEAN)
        overview(it, lambda now: len(now["tables"][0]["results"]) == 2)
        assert [(line["name"], line["coups"]) for line in it.client.get("/pit/report?by=table").json()["lines"]] == [
            ("Salon", 2)
        ]


def test_a_table_whose_folder_is_put_back_or_replaced_is_still_heard(tmp_path):
    port = free_port()
    with pit(tmp_path, f"http://127.0.0.1:{port}") as it:

        def play(entries, coup):
            with table(tmp_path, "a", port=port) as at:
                enter(at.inputs, entries)
                overview(it, lambda now: brief(now)[0][:2] == ("live", coup))

        play(CLEAN, 1)
        shutil.copytree(tmp_path / "a", tmp_path / "copy")
        play(f"{CLEAN} {CLEAN} {CLEAN}", 4)
        shutil.rmtree(tmp_path / "a")
        (tmp_path / "copy").rename(tmp_path / "a")
        play(MISDEAL, 2)
        assert alert(it, "misdeal")["coup"] == 2
        shutil.rmtree(tmp_path / "a")
        play("4H", 1)
        assert all(each["settled"] for each in overview(it)["alerts"] if each["kind"] == "misdeal")


def test_only_its_own_machine_is_let_in_without_a_name_and_set_up_needs_a_manager(tmp_path, monkeypatch):
    def open_to(client):
        paths = client.get(f"{it.url}/openapi.json").json()["paths"]
        asked = [(method, path) for path in paths for method in paths[path] if path != "/api/session"]
        filled = {"id": 1, "table": "x", "coup": 1}
        replies = {(m, path): client.request(m, it.url + path.format(**filled), json={}) for m, path in asked}
        assert max(reply.status_code for reply in replies.values()) < 500
        return {route for route, reply in replies.items() if reply.status_code not in (401, 403)}, set(asked)

    with pit(tmp_path) as it:
        assert it.client.post("/pit/alerts/1/take").status_code == 401
        with monkeypatch.context() as from_the_network:
            from_the_network.setattr("croupier.web.pit.access.address_of", lambda request: "192.0.2.7")
            assert open_to(it.client)[0] == set()
        sign_in_first(it)
        managers, every = open_to(it.client)
        it.client.post("/supervisors", json={"name": "Luc", "pin": "1234"})
        it.client.post("/session", json={"name": "luc", "pin": "1234"})
        shut = {path for _, path in every - open_to(it.client)[0]}
        assert managers == every and shut == {"/api/supervisors", "/api/pit/tables", "/api/pit/tables/{table}"}
        for query in ("first=0001-01-01&last=9999-12-31", "last=0001-01-01", "first=9999-12-31"):
            assert it.client.get(f"/pit/report.csv?{query}").status_code == 200
        it.client.delete("/session")
        assert open_to(it.client)[0] == set()
        guesses = [it.client.post("/session", json=ANNE | {"pin": f"000{n}"}).status_code for n in range(6)]
        assert guesses == [401] * 5 + [429]


def test_through_a_broker_a_table_is_followed_unasked_and_is_ruled_on_once_it_is_paired(tmp_path):
    with Mosquitto(tmp_path) as broker, table(tmp_path, "a", f'[events]\nbroker = "{broker.url}"') as at:
        # A pit that heard coup 1's misdeal as it was published would rightly keep an alert for it.
        with broker.subscriber() as messages:
            enter(at.inputs, f"{MISDEAL} rule:void end {MISDEAL}")
            assert not at.client.put("/api/supervisor", json={"state": "called"}).json()["heard"]
            eventually(lambda: any(event.get("state") == "called" for event in on_topic(messages, "events")))
        with pit(tmp_path, broker=check_broker(broker.url)) as it:
            sign_in_first(it)
            now = overview(it, lambda now: brief(now) == [("live", 2, "player_drew_must_stand")])
            with broker.subscriber(prepare=(clients := []).append):
                for which, junk in product(("events", "status", "resent"), (b"\xff", b"[]", b'{"id": "x"}')):
                    clients[0].publish(f"croupier/{now['tables'][0]['id']}/{which}", junk, qos=1).wait_for_publish()
            eventually(lambda: at.client.get("/api/supervisor").json()["heard"])
            # The table's status comes at once, and its past events after that: coup 1's ruling may still be on its way.
            overview(
                it, lambda now: [(it["kind"], it["coup"]) for it in now["alerts"]] == [("misdeal", 2), ("call", 2)]
            )
            path, ruling = f"/pit/tables/{now['tables'][0]['id']}/decisions", {"entry": "rule:void@2", "id": "1"}
            assert "by its code" in it.client.post(path, json=ruling).json()["detail"]
            it.client.post("/pit/tables", json={"code": at.client.post("/api/pairing/code").json()["id"]})
            eventually(lambda: it.client.post(path, json=ruling).is_success)
            overview(it, lambda now: brief(now) == [("live", 2, None)])
            ruled = at.client.get("/api/review/coups/2").json()
            assert ruled["steps"][-1]["source"] == "pit" and "from the pit" in ruled["overrides"][0]["text"]
            broker.kill()
            assert brief(overview(it, lambda now: now["problems"])) == [("live", 2, None)]


def test_a_code_is_tried_at_the_address_that_is_given_with_it(tmp_path):
    with table(tmp_path, "a", PINS) as at, pit(tmp_path) as it:
        elsewhere = str(read_code(code_of(at))._replace(port=free_port()))
        assert it.client.post("/pit/tables", json={"code": elsewhere}).json()["detail"] == "The table does not answer."
        given = {"code": elsewhere, "address": at.url.removeprefix("http://"), "name": " Salon "}
        assert it.client.post("/pit/tables", json=given).json()["name"] == "Salon"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--table 127.0.0.1:1 --table ftp://x", "--table number 2: give an address"),
        ("--broker http://a:secret@b", "--broker: give mqtt://"),
    ],
)
def test_a_bad_option_gets_one_line(tmp_path, options, cause):
    done = croupier("pit", "--port", 0, "--data", tmp_path, *options.split())
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and cause in done.stderr and "secret" not in done.stderr


def test_the_benchmark_sees_an_alert_for_every_misdeal():
    figures = measure_pit(30, 2)
    assert figures["alerts"] == figures["misdeals"] > 0 and figures["alert_ms_p99"] > 0
    assert measure_entries(1)["event_ms_p50"] > 0
