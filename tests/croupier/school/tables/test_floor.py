"""Several tables at once, exams at them, and the routes."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from croupier.app import open_school
from croupier.config.loading import load_settings
from croupier.record.backup import back_up
from croupier.school import exams, export, grading, roster
from croupier.school.errors import BadInput, SchoolError
from croupier.school.store import FILE_NAME, LAYOUT
from croupier.school.tables.changes import NewMark
from croupier.school.tables.equipment import Cameras
from croupier.school.tables.floor import Calling
from tests.croupier.school.pupils import Room, bearer, join, unlock
from tests.croupier.school.tables.hall import CHEMMY, PUNTO, Table, floor_of, one_table
from tests.croupier.web.rooms import eventually

OVERDRAW = {"faults": ["banker_drew_must_stand"], "one_in": 1, "seed": 1}


@pytest.mark.slow
def test_eight_tables_go_on_at_once_and_no_call_ends_a_turn(room):
    with floor_of(room).running() as floor:
        tables = [
            Table(room, floor, number, "sabot").call(PUNTO if number % 2 else CHEMMY, calls=False)
            for number in range(1, 9)
        ]
        for word in ["2H", "3S", "KD", "QC", "8D"]:
            for table in tables:
                table.tell(word)
        for calling, why in (
            ({"trainee": tables[0].inspector}, "Every table is in use"),
            ({"trainee": tables[0].inspector, "table": 3}, "Table 3 is in use"),
        ):
            with pytest.raises(SchoolError, match=why):
                floor.call(Calling(**calling), CHEMMY)
        with pytest.raises(SchoolError, match="Table 2 is in use"):
            floor.equip(2, Cameras())
        tables[4].tell("5C")
        assert tables[7].marks() == [("passed", 3, None)]
        with pytest.raises(SchoolError, match="is at table 1"):
            floor.call(Calling(trainee=tables[7].me, inspector=tables[0].me), CHEMMY)
        assert [table.marks()[0][0] for table in tables] == ["passed"] * 4 + ["missed"] + ["passed"] * 3


def test_the_tables_are_kept_and_a_camera_serves_one_of_them(room):
    with floor_of(room).running() as floor:
        floor.equip(2, Cameras(overhead="3"))
        for number, cameras, why in (
            (4, {}, "Add table 3 first"),
            (1, {"sabot": "/dev/video3"}, "in use already"),
            (3, {"sabot": "rtsp:/x"}, "begins with"),
        ):
            with pytest.raises(BadInput, match=why):
                floor.equip(number, Cameras(**cameras))
        with pytest.raises(SchoolError, match="needs an inspector"):
            floor.call(Calling(trainee=room.join()), CHEMMY)
    room.restart()
    with floor_of(room).running() as floor:
        assert (floor.station(1), list(floor.station(2).cameras)) == (None, ["overhead"])
        floor.remove(2)
        assert floor.set_up == [Cameras()]


@pytest.mark.slow
@pytest.mark.parametrize(("number", "file"), [(1, "settings.toml"), (2, "table-2/settings.toml")])
def test_zones_that_followed_a_knock_are_saved_and_backed_up(room, tmp_path_factory, number, file):
    with floor_of(room).running() as floor:
        table = Table(room, floor, number, "overhead").call()
        table.cloth.more = {"knock": ((-1.0, 0.0, 1.0), (0.0, -1.0, 1.0), (0.0, 0.0, 1.0))}
        table.cloth.wait(0.25)
        followed = floor.station(number).inputs.overhead.zones
        assert followed.hand_at((0.75, 0.5)) == "player"
        eventually(lambda: load_settings(room.folder / file).zones == followed)
    saved = back_up(room.folder, tmp_path_factory.mktemp("usb"), [(FILE_NAME, LAYOUT)])
    assert file in saved.files


@pytest.mark.slow
def test_each_tables_phone_has_a_door_and_a_pass_of_its_own(tmp_path):
    with open_school(tmp_path, 0) as it:
        for number in (1, 2):
            it.room.floor.equip(number, Cameras(overhead="phone"))
        first, second = (it.room.floor.station(n).invitation("overhead").addresses[0].split("#") for n in (1, 2))
    assert first[0] != second[0] and first[1] != second[1] and first[0].startswith("https://127.0.0.1:")


def test_an_exam_at_the_table_ends_by_itself_and_no_coup_of_it_can_be_taken_back(room):
    exam = room.school.set_exam(exams.Terms(seed=1, draw=0, spot=0, bank=0, table=2))
    with floor_of(room).running() as floor:
        table = Table(room, floor, 1, "sabot")
        with pytest.raises(BadInput, match="needs an accomplice"):
            table.call(exam=exam.id)
        for story in ("6H 7S KD QC 5C stop", "6H 7S KD QC 5C stop"):
            table.call(exam=exam.id, accomplice=True, plant=OVERDRAW, calls=False).tell(story)
            for press in ("undo", "discard"):
                with pytest.raises(SchoolError):
                    table.press(press)
            table.answer("banker_drew_must_stand")
            table.tell("end")
            is_over = table.now is None
            table.debrief()
        with pytest.raises(SchoolError, match="owes no coups"):
            table.call(exam=exam.id, accomplice=True)
    with room.school.store.work() as db:
        result = grading.result(db, exam, roster.find(db, table.me))
    assert (is_over, result.points, result.passed) == (True, 6, True)


def test_closing_the_exam_ends_its_turn(room):
    exam = room.school.set_exam(exams.Terms(seed=1, draw=0, spot=0, bank=0, table=2))
    with one_table(room, "none", exam=exam.id, accomplice=True) as table:
        with room.school.store.work() as db:
            exams.close(db, exam.id)
        assert table.now is None


def test_a_changed_mark_keeps_its_reason_and_reaches_the_skills(room):
    with one_table(room) as table:
        table.tell("2H 3S KD QC carte 8D P banker=draw 5C B end")
        with pytest.raises(SchoolError, match="Finish the turn"):
            table.floor.change_mark(table.turn, 0, NewMark(outcome=None, reason="why"))
        table.debrief()
        for bad in (
            {"outcome": "caught", "reason": " \u200b"},
            {"outcome": "right", "reason": "why"},
            {"outcome": "missed", "fault": "none", "reason": "why"},
        ):
            with pytest.raises(BadInput):
                table.floor.change_mark(table.turn, 0, NewMark(**bad))
        for _ in range(2):
            table.floor.change_mark(table.turn, 0, NewMark(outcome="caught", remedied=False, reason="He said it aloud"))
        table.floor.change_mark(table.turn, 0, NewMark(topic="banker", outcome="right", reason="A slip of the thumb"))
        assert table.marks() == [("caught", 2, "banker_drew_must_stand")]
        changes = [(it.was.outcome, it.now.outcome, it.reason) for it in table.debrief()[0].changes]
    assert changes == [("missed", "caught", "He said it aloud"), ("wrong", "right", "A slip of the thumb")]
    with room.school.store.work() as db:
        exported = export.sheet(db, "answers", CHEMMY, "en").splitlines()[1:]
    assert [line.split(",")[-1] for line in exported] == ["A slip of the thumb", "He said it aloud"]
    report = room.report(table.me)
    assert (report.figures.caught, report.figures.missed, report.cells["banker 3 v 8"].right) == (1, 0, 1)


def test_a_mark_from_the_first_release_can_be_changed_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((Path(__file__).parents[1] / "school-format-1.sql").read_text("utf-8"))
    room = Room(tmp_path)
    with closing(room.school.store), floor_of(room).running() as floor:
        floor.change_mark(1, 0, NewMark(outcome="passed", reason="The camera misread the 8"))
        with room.school.store.work() as db:
            rows = db.execute("SELECT skill, outcome FROM marks WHERE drill = 'table' ORDER BY rowid").fetchall()
    assert list(map(tuple, rows)) == [("banker 3 v 8", "wrong"), ("clean", "passed")]


def test_deleting_a_trainee_frees_his_table_and_deleting_his_accomplice_stops_no_turn(room):
    with one_table(room, "none", accomplice=True, plant=OVERDRAW) as table:
        for gone, is_busy in ((table.accomplice, True), (table.me, False)):
            with room.school.store.work() as db:
                roster.delete(db, gone)
            assert bool(table.floor.status(table=1)) == is_busy


@pytest.mark.slow
def test_a_cue_reaches_only_the_accomplices_phone(room, phone):
    """Every reply that anybody else can get is the same whichever fault is cued, or none."""
    desk = bearer(unlock(phone))
    trainee, accomplice, inspector, other = (bearer(join(phone, room, name)) for name in ("Tom", "Ann", "Ida", "Otto"))
    routes = [
        re.sub(r"\{\w+\}", "1", path) for path, it in phone.get("/openapi.json").json()["paths"].items() if "get" in it
    ]
    told, cued = [], []
    for plant in (
        {"faults": ["wrong_order"], "one_in": 1},
        {"faults": ["extra_card"], "one_in": 1},
        {"one_in": 20, "seed": 1},
    ):
        calling = {"trainee": 1, "accomplice": 2, "inspector": 3, "plant": plant}
        replies = [phone.post("/api/class/table", json=calling, headers=desk)]
        replies += [phone.get(route, headers=who) for route in routes for who in (desk, trainee, inspector, other)]
        told.append([reply.text for reply in replies])
        cued.append(phone.get("/api/drills/table/helping", headers=accomplice).json()["cue"]["fault"])
        with room.school.store.work() as db:
            db.execute("DELETE FROM practicals")
            db.execute("DELETE FROM sqlite_sequence WHERE name = 'practicals'")
    assert cued == ["wrong_order", "extra_card", None] and json.loads(told[0][0])["dealing"]
    assert told[0] == told[1] == told[2]


def test_the_tables_route_is_the_instructors_and_shows_no_password(room, phone):
    desk, me = bearer(unlock(phone)), bearer(join(phone, room))
    assert phone.put(
        "/api/class/tables/2", json={"overhead": "rtsp://anne:secret@camera.invalid/1"}, headers=desk
    ).is_success
    reply = phone.get("/api/class/tables", headers=desk)
    assert [it["number"] for it in reply.json()["tables"]] == [1, 2] and "secret" not in reply.text
    assert phone.put("/api/class/tables/2", json=reply.json()["tables"][1]["sources"], headers=desk).is_success
    assert "anne:secret" in phone.app.state.room.floor.set_up[1].overhead
    assert phone.get("/api/class/tables", headers=me).status_code == 401
    assert phone.put("/api/class/tables/9", json={}, headers=desk).status_code == 422
