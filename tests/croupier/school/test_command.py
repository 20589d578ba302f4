"""`croupier school` with its real cameras, and a class's backup."""

import ssl
from contextlib import closing, contextmanager

import httpx
import pytest
from typer.testing import CliRunner

from croupier import app as assembly
from croupier.cli import school as command
from croupier.cli.main import app
from croupier.school import exams, export, reports
from tests.croupier.cordless.test_phone import jpeg
from tests.croupier.record.test_backup import journal
from tests.croupier.school.candidates import Candidate
from tests.croupier.school.pupils import CDF, PUNTO, Room, bearer, sit, unlock
from tests.croupier.table.scenes import Cloth
from tests.croupier.web.rooms import eventually

pytestmark = pytest.mark.slow


def while_it_runs(monkeypatch, job, *flags):
    """Gives `job` the open school, in place of waiting for Ctrl-C."""
    open_school, opened = assembly.open_school, []

    @contextmanager
    def noted(*given, **named):
        with open_school(*given, **named) as it:
            opened.append(it)
            yield it

    monkeypatch.setattr(assembly, "open_school", noted)
    monkeypatch.setattr(command, "stop_like_ctrl_c", lambda: None)
    monkeypatch.setattr(command, "wait_for_ctrl_c", lambda: job(opened[0]))
    return CliRunner().invoke(app, ["school", "--port", "0", "--pin", "2468", *flags], catch_exceptions=False)


def test_a_phone_is_the_overhead_camera_with_the_tables_zones(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    (tmp_path / "table").mkdir()
    (tmp_path / "table/settings.toml").write_text("[zones]\nplayer = [0.5, 0, 1, 1]\nbanker = [0, 0, 0.5, 1]\n")

    def lesson(it):
        trusting = ssl.create_default_context(cafile=tmp_path / "school/phone.pem")
        with httpx.Client(base_url=it.url, verify=trusting, trust_env=False, timeout=60) as client:
            client.post("/api/class/join", json={"name": "Zoé"})
            client.headers.update(bearer(unlock(client)))
            client.post("/api/class/table", json={"trainee": 1})
            # The cloth's B places are on the right.
            Cloth(it.station.inputs.saw).deal("B1 P1 B2 P2").lay("B1:9H B2:KD P1:3S P2:QC").sweep()
            (coup,) = client.post("/api/class/table/finish").json()["debrief"]
            assert (coup["player"], coup["mark"]["outcome"]) == (["9H", "KD"], "passed")

            (camera,) = client.get("/api/class/cameras").json()
            assert camera["state"] != "live" and camera["picture"].startswith("data:image/svg+xml")
            url, its_pass = camera["address"].split("#")

            def is_live():
                client.post(f"{url}frames?sender=a", content=jpeg(), headers={"authorization": f"Bearer {its_pass}"})
                return client.get("/api/class/cameras").json()[0]["state"] in ("live", "slow")

            eventually(is_live)

    done = while_it_runs(monkeypatch, lesson, "--overhead", "phone://127.0.0.1:0")
    assert done.exit_code == 0 and "With the phone that is to be the camera, open https://" in done.stdout


def test_each_game_can_have_its_own_house(tmp_path, monkeypatch):
    (tmp_path / "house.toml").write_text('game = "punto-banco"\ntie_pays = 9\n')
    flags, opened = ["--data", str(tmp_path), "--house", str(tmp_path / "house.toml"), "--house", "france"], []
    assert while_it_runs(monkeypatch, opened.append, *flags).exit_code == 0
    school = opened[0].room.school
    assert (school.games, school.houses[PUNTO].tie_pays, school.houses[CDF].name) == ([PUNTO, CDF], 9, "france")
    refused = while_it_runs(monkeypatch, opened.append, *flags, "--house", "standard")
    assert refused.exit_code == 2 and "the same game" in refused.stderr


def test_a_class_that_is_backed_up_in_a_lesson_goes_on_from_there_on_another_machine(room, tmp_path_factory):
    def everything(room):
        with room.school.store.work() as db:
            return (
                room.school.code,
                reports.skills_table(db, CDF),
                exams.every(db),
                export.sheet(db, "answers", CDF, "en"),
            )

    me, exam = room.join(), room.school.set_exam(exams.Terms(seed=1, draw=2, spot=0, bank=1)).id
    Candidate(room, me, "totals", seed=1, coups=1).run()
    room.school.sit(me, exam)
    _, made = journal("backup", tmp_path_factory.mktemp("usb"), "--data", room.folder)
    other = tmp_path_factory.mktemp("other")
    assert journal("restore", made["folder"], "--data", other)[0] == 0
    with closing((restored := Room(other)).school.store):
        assert everything(restored) == everything(room)
        assert [view.number for view in sit(restored, me, exam)] == [1, 2, 3]
