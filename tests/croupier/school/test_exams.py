import csv
import io
import sqlite3
import stat
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from croupier.game.rules.house import STANDARD
from croupier.school import exams, export, grading, reports, roster
from croupier.school.errors import SchoolError, StoreError
from croupier.school.exams import Terms
from croupier.school.store import FILE_NAME, Store
from croupier.school.tables.turns import finished_turns
from tests.croupier.school.candidates import Candidate
from tests.croupier.school.pupils import CDF, Room, always_flag, never_flag, perfect, sit, work


def result(room, exam, trainee):
    with room.school.store.work() as db:
        return grading.result(db, exams.find(db, exam), roster.find(db, trainee))


def test_a_seed_gives_one_paper_with_misdeals_and_clean_coups():
    papers = [exams.paper(Terms(seed=seed), STANDARD) for seed in (7, 7, 8, 9, 10)]
    assert papers[0] == papers[1] != papers[2]
    assert all(4 <= sum(bool(getattr(it, "fault", None)) for it in paper) <= 7 for paper in papers)


@pytest.mark.slow
def test_only_the_vigilant_pass(room):
    exam, marks, shown = room.school.set_exam(Terms(seed=3)), {}, []
    misdeals = sum(bool(getattr(it, "fault", None)) for it in exams.paper(Terms(seed=3), STANDARD))
    for policy in (perfect, never_flag, always_flag):
        me = room.join(policy.__name__)
        views = sit(room, me, exam.id, policy)
        assert {view.review for view in views} == {None}
        shown.append([view.prompt for view in views])
        marks[policy] = result(room, exam.id, me).points, result(room, exam.id, me).passed
    assert shown[0] == shown[1] == shown[2]
    assert marks == {
        perfect: (46, True),
        never_flag: (46 - 3 * misdeals, False),
        always_flag: (16 + 3 * misdeals, False),
    }


def test_an_exam_gives_no_hint_while_it_is_sat(room):
    me, exam = room.join(), room.school.set_exam(Terms(draw=2, spot=0, bank=0)).id
    practice = room.school.practise(me, "draw")
    work(room, me, room.school.sit(me, exam))
    assert (result(room, exam, me).answered, result(room, exam, me).points) == (1, None)
    assert room.report(me, with_open_exams=False).figures.answers == 0
    for attempt in (lambda: room.school.practise(me, "draw"), lambda: work(room, me, practice)):
        with pytest.raises(SchoolError, match="Finish your exam"):
            attempt()
    sit(room, me, exam)
    assert work(room, me, room.school.practise(me, "draw")).review.mark.points == 1


def test_a_reload_keeps_the_clock_running_and_a_restart_costs_no_time(room):
    me, exam = room.join(), room.school.set_exam(Terms(draw=3, spot=0, bank=0)).id
    first = room.school.sit(me, exam)
    room.now += 4000
    assert (room.school.sit(me, exam).id, room.school.sit(me, exam).used_ms) == (first.id, 4000)
    work(room, me, first)
    second = room.school.sit(me, exam)
    room.restart()
    room.school.answer(me, second.id, "question", room.exercise(me, second).key, 2500)
    room.school.sit(me, exam)
    room.restart()
    sit(room, me, exam)
    assert result(room, exam, me).points == 3


def test_a_restart_under_other_rules_mid_coup_keeps_the_paper_and_the_stop(room):
    terms = Terms(seed=5, draw=0, spot=2, bank=0)
    me, exam = room.join(), room.school.set_exam(terms).id
    while not (scene := room.exercise(me, view := room.school.sit(me, exam))).fault:
        work(room, me, view)
    for seen in range(1, scene.fault.visible_at + 1):
        room.school.advance(me, view.id, seen)
    room.house = replace(STANDARD, choices="draw")
    room.restart()
    room.school.stop(me, view.id, scene.fault.visible_at + 1, 450)
    room.restart()
    assert room.school.sit(me, exam).stage == "fault"
    room.school.answer(me, view.id, "fault", scene.fault.code)
    room.school.answer(me, view.id, "remedy", str(scene.offers[scene.fault.code].index(scene.fault.code)))
    room.house = STANDARD
    sit(room, me, exam)
    assert (result(room, exam, me).percent, result(room, exam, me).reaction_ms) == (100, 450)


def test_closing_marks_what_was_answered_and_takes_no_more(room):
    me, exam = room.join(), room.school.set_exam(Terms(draw=3, spot=0, bank=0, pass_mark=67)).id
    for _ in range(2):
        work(room, me, room.school.sit(me, exam))
    last = room.school.sit(me, exam)
    with room.school.store.work() as db:
        exams.close(db, exam)
    with pytest.raises(SchoolError, match="closed"):
        work(room, me, last)
    assert (result(room, exam, me).percent, result(room, exam, me).passed, room.school.sit(me, exam)) == (
        66,
        False,
        None,
    )


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("fr", ";")])
def test_a_spreadsheet_gets_names_as_text(room, language, separator):
    exam = room.school.set_exam(Terms(title="@noon", draw=1, spot=0, bank=0)).id
    sit(room, room.join('=Zoé;"a",\nb'), exam)
    with room.school.store.work() as db:
        sheets = [export.sheet(db, which, CDF, language) for which in ("trainees", "answers", "exams")]
    assert all(text.startswith("\ufeff") for text in sheets)
    rows = [next(csv.DictReader(io.StringIO(text[1:]), delimiter=separator)) for text in sheets]
    assert {row["name"] for row in rows} == {'\'=Zoé;"a", b'}
    assert (rows[0]["draw"], rows[1]["ms"], rows[2]["title"], rows[2]["result"]) == ("100", "600", "'@noon", "pass")


def test_a_folder_in_use_a_newer_format_and_another_file_are_refused(room, tmp_path):
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600
    with pytest.raises(StoreError, match="in use by another school"):
        Store(tmp_path)
    room.school.store.close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 4")
    with pytest.raises(StoreError, match="format 4 is newer"):
        Store(tmp_path)
    (tmp_path / FILE_NAME).write_text("name,mark\n" * 100)
    with pytest.raises(StoreError, match="cannot be opened"):
        Store(tmp_path)


def test_a_class_in_format_1_goes_on_where_it_was(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(Path(__file__).with_name("school-format-1.sql").read_text("utf-8"))
    room = Room(tmp_path)
    with closing(room.school.store):
        with room.school.store.work() as db:
            assert reports.skills_table(db, CDF).trainees[0].weak == [
                "banker row 3",
                "banker row 6",
                "banker_drew_must_stand noticing",
            ]
            assert [[it.code for it in turn.debrief] for turn in finished_turns(db, 1)] == [["banker_drew_must_stand"]]
        assert [view.number for view in sit(room, 1, 1)] == [2, 3]
        assert (result(room, 1, 1).points, room.school.practise(1, "draw").number) == (5, 2)
        assert Candidate(room, 1, coups=1).run().passed
    with closing(Store(tmp_path)) as again, again.work() as db:
        assert (db.execute("PRAGMA user_version").fetchone()[0], reports.standings(db, CDF, 0)[0].name) == (
            3,
            "Trainee",
        )


def test_answers_are_taken_while_the_class_is_being_added_up(room):
    me = room.join()
    with room.school.store.survey() as db:
        assert reports.report(db, CDF, None).figures.answers == 0
        work(room, me, room.school.practise(me, "draw"))
        assert reports.report(db, CDF, None).figures.answers == 0
    with room.school.store.survey() as db:
        assert [(it.answers, it.doing, it.active) for it in reports.standings(db, CDF, room.now)] == [(1, "draw", True)]
        assert not reports.standings(db, CDF, room.now + reports.ACTIVE_MS)[0].active


def test_an_answer_that_the_disk_refuses_is_not_acknowledged_and_can_be_sent_again(room):
    me = room.join()
    view = room.school.practise(me, "draw")
    with room.school.store.work() as db:
        db.execute("CREATE TRIGGER full BEFORE INSERT ON marks BEGIN SELECT RAISE(ABORT, 'disk is full'); END")
    with pytest.raises(StoreError, match="cannot be read or written"):
        work(room, me, view)
    with room.school.store.work() as db:
        db.execute("DROP TRIGGER full")
    assert work(room, me, view).review.mark.points == room.report(me).figures.answers == 1
