import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest

from croupier.app import open_school
from croupier.bench.school import measure_school
from croupier.game.rules.odds import odds
from croupier.web.common import server
from croupier.web.common.pins import MISSES_EACH
from tests.croupier.school.pupils import bearer, join, unlock

PUBLIC = {"/api/drills", "/api/class/join", "/api/class/sign-in", "/api/class/names"}
TRAINEES_OWN = ("/api/drills", "/api/class/me", "/api/exams/{exam}/next", "/api/exams/{exam}/result")


@pytest.mark.slow
def test_every_route_but_joining_needs_the_right_kind_of_token(phone, room):
    trainee, paths = bearer(join(phone, room)), phone.get("/openapi.json").json()["paths"]
    assert {path.split("/")[2] for path in paths} == {"drills", "exams", "class"}
    for path in paths.keys() - PUBLIC:
        url = path.format(
            exam=1, trainee=1, item=1, audition=1, drill="draw", week=1, incident=1, number=1, turn=1, coup=1
        )
        for method in paths[path].keys() - ({"get"} if path == "/api/class/school" else set()):
            assert phone.request(method, url, json={}).status_code == 401, path
            his = (
                path in TRAINEES_OWN
                or path.startswith(("/api/drills", "/api/class/me"))
                or (method, path) == ("get", "/api/exams")
            )
            if not path.endswith("/me/sign-out"):
                assert (phone.request(method, url, json={}, headers=trainee).status_code != 401) == his, path


def test_joining_takes_the_class_code_and_a_name_of_ones_own(phone, room):
    assert phone.post("/api/class/join", json={"name": "A", "code": "é"}).status_code == 401
    first = bearer(join(phone, room))
    names = ("zoe\u0301  ÜNIQUE\u200b", " ", "42", "x" * 61)
    assert [join(phone, room, name).status_code for name in names] == [409, 422, 422, 422]
    phone.post("/api/class/trainees/1/release", headers=bearer(unlock(phone)))
    assert phone.get("/api/class/me", headers=bearer(join(phone, room))).json()["id"] == 1
    assert (phone.get("/api/class/me", headers=first).status_code, join(phone, room).status_code) == (401, 409)


def test_pins_cannot_be_tried_at_will(phone):
    assert [unlock(phone, "1").status_code for _ in range(MISSES_EACH + 1)] == [401] * MISSES_EACH + [429]


def test_other_sites_and_bad_requests_get_one_line(phone, room):
    me, instructor = bearer(join(phone, room)), bearer(unlock(phone))
    replies = [
        phone.get("/", headers={"host": "elsewhere.example"}),
        phone.post("/api/drills/draw/next", headers=me | {"origin": "http://elsewhere.example"}),
        phone.post("/api/class/join", json={"name": "x" * 2_000_000}),
        phone.post("/api/class/join", content=b'{"name": "\\ud800"}'),
        phone.post(f"/api/drills/items/{2**70}/beat", json={"seen": 1}, headers=me),
        phone.post("/api/exams", json={"draw": 0, "spot": 0, "bank": 0}, headers=instructor),
        phone.post("/api/exams/9/next", headers=me),
        phone.post("/api/class/table", json={"trainee": 1}, headers=instructor),
    ]
    assert [reply.status_code for reply in replies] == [403, 403, 413, 422, 422, 422, 404, 409]
    assert all(isinstance(reply.json()["detail"], str) for reply in replies)


def test_the_keys_and_the_lesson_wait_until_the_exam_is_over(phone, room):
    me, instructor = bearer(join(phone, room)), bearer(unlock(phone))
    phone.post("/api/exams", json={"seed": 987654, "draw": 1, "spot": 0, "bank": 0}, headers=instructor)
    item = phone.post("/api/exams/1/next", headers=me).json()
    assert phone.get("/api/drills/lesson", headers=me).status_code == 409
    phone.post(f"/api/drills/items/{item['id']}/answer", json={"stage": "question", "value": ""}, headers=me)
    result = phone.get("/api/exams/1/result", headers=me)
    assert (result.json()["percent"], result.json()["review"], "987654" in result.text) == (0, [], False)
    phone.post("/api/exams/1/close", headers=instructor)
    assert phone.get("/api/exams/1/result", headers=me).json()["review"][0]["key"]


def test_the_lesson_has_the_published_odds(phone, room):
    lesson = phone.get("/api/drills/lesson", headers=bearer(join(phone, room))).json()
    assert lesson["chances"]["draw"]["banker"] == 403095751234560 / sum(odds(room.house.tableau, 6, player_draws=True))
    assert (lesson["free_player_draws"], lesson["rules"]["banker"][3][10]) == ("9/11", "choose")


def test_deleting_a_trainee_leaves_nothing_of_him_on_the_disk(phone, room):
    me, instructor = bearer(join(phone, room)), bearer(unlock(phone))
    item = phone.post("/api/drills/draw/next", headers=me).json()
    phone.post(f"/api/drills/items/{item['id']}/answer", json={"stage": "question", "value": ""}, headers=me)

    def on_disk():
        return b"nique" in b"".join(file.read_bytes() for file in room.folder.glob("*.sqlite*"))

    assert on_disk()
    phone.delete("/api/class/trainees/1", headers=instructor)
    assert not on_disk()
    with room.school.store.work() as db:
        assert not any(db.execute(f"SELECT 1 FROM {table}").fetchone() for table in ("items", "marks", "memories"))
    assert phone.get("/api/class/me", headers=me).status_code == 401


def test_phones_are_sent_to_the_likeliest_address(monkeypatch):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(server.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert server.reachable_at("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert server.reachable_at("127.0.0.1") == []


def test_the_class_code_and_the_pin_outlive_a_restart(tmp_path):
    seen = []
    for _ in range(2):
        with open_school(tmp_path, 0) as school, closing(httpx.Client(trust_env=False)) as client:
            assert client.post(f"{school.url}/api/class/sign-in", json={"pin": school.pin}).status_code == 200
            seen.append((school.pin, school.room.school.code))
    assert seen[0] == seen[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--pin", "12"], "4 to 12 digits"),
        ([], "cannot be opened"),
        (["--host", "192.0.2.1"], "--host: 192.0.2.1 is not an address of this machine"),
        (["--host", "http://a"], "--host: give one of this machine's"),
        (["--sabot", "admin:hunter2@camera/live"], "--sabot: a stream's address begins with"),
    ],
)
def test_the_command_refuses_bad_input_in_one_line(tmp_path, flags, cause):
    (tmp_path / "file").touch()
    command = [sys.executable, "-m", "croupier", "school", "--port", "0", "--data", tmp_path / "file", *flags]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and cause in run.stderr


@pytest.mark.slow
def test_a_killed_server_has_every_answer_that_it_acknowledged():
    figures = measure_school(3)
    assert (figures["answers"], figures["marks"], figures["lost"]) == (30, 30, 0)
