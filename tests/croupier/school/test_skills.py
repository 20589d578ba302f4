import csv
from dataclasses import replace

import pytest

from croupier.school import assignments, drills, items, reports, skills
from croupier.school.errors import BadInput
from croupier.school.marking import Mark
from tests.croupier.school.candidates import Candidate
from tests.croupier.school.pupils import CDF, always_flag, bearer, fault_seen, join, never_flag, perfect, unlock, work

DRILLED = [skill for skill in skills.of(CDF).values() if skill.drill != "audition"]


def row(room, trainee):
    with room.school.store.work() as db:
        return reports.skills_table(db, CDF, trainee).trainees[0]


def is_about(skill, exercise):
    """Worked out from the skill's name and the question's, apart from the product's own grouping."""
    words = exercise.skill.split()
    if words[0] == "total":
        return skill == "totals"
    if exercise.key == "natural":
        return skill == "naturals"
    return skill == {"player": "player row", "banker": f"banker row {words[-3:][0]}"}.get(words[0], exercise.skill)


def practise(room, me, drill, weakness):
    view = room.school.practise(me, drill)
    exercise = room.exercise(me, view)
    if drill != "spot":
        wrong = next((it.value for it in view.options if it.value != exercise.key), "0.01")
        work(room, me, view, answer=wrong if is_about(weakness, exercise) else None)
    elif not exercise.fault:
        work(room, me, view, always_flag if weakness == skills.CLEAN else perfect)
    elif weakness == f"{exercise.fault.code} noticing":
        work(room, me, view, never_flag)
    else:
        catch(room, me, view, exercise.fault, weakness)


def catch(room, me, view, fault, weakness):
    while not fault_seen(view, room.house):
        view = room.school.advance(me, view.id, len(view.beats))
    view = room.school.stop(me, view.id, len(view.beats))
    for stage, aspect, right in (("fault", "naming", fault.what), ("remedy", "remedy", fault.remedy)):
        pick = next(it for it in view.options if (it.label == right) != (weakness == f"{fault.code} {aspect}"))
        view = room.school.answer(me, view.id, stage, pick.value)


@pytest.mark.slow
def test_a_trainee_who_is_weak_in_one_skill_is_shown_weak_in_just_that_one(room):
    """Each meets a few exercises of every drill, and is then set practice until his own skill has come up."""
    for skill in DRILLED:
        me = room.join(skill.id)
        for drill in ("draw", "draw", "bank", "bank", "spot"):
            practise(room, me, drill, skill.id)
        with room.school.store.work() as db:
            assignments.assign(db, me, room.house, skill.id)
        for _ in range(assignments.EXERCISES):
            if skill.id not in row(room, me).skills:
                practise(room, me, skill.drill, skill.id)
        shown = row(room, me)
        assert (shown.weak, [id for id, it in shown.skills.items() if it.level != "sure"]) == ([skill.id], [skill.id])


@pytest.mark.slow
@pytest.mark.parametrize(
    "weakness",
    [
        "totals",
        "naturals",
        "banker row 5",
        "cognette",
        "new bank",
        "fading",
        "who holds the cards",
        "banco priority",
        "next sabot",
        "banker_drew_must_stand noticing",
        "banker_drew_must_stand naming",
        "banker_drew_must_stand remedy",
    ],
)
def test_an_audition_finds_the_one_weakness(room, weakness):
    me = room.join()
    result = Candidate(room, me, weakness, seed=0, coups=12).run()
    assert [it.skill for it in result.skills if it.points < it.out_of] == row(room, me).weak == [weakness]


def test_every_question_of_a_drill_counts_towards_a_skill(room):
    asked = {name for drill in ("draw", "bank") for name in drills.weights(drill, room.house)}
    assert asked == {name for skill in DRILLED if skill.drill != "spot" for name in skill.asks}


def test_a_weakness_fades_once_it_is_mended_and_naming_counts_in_the_chart(room):
    me = room.join()
    for right, level in ((False, "weak"), (True, "sure")):
        with room.school.store.work() as db:
            for _ in range(skills.RECENT):
                items.record(db, me, "spot", None, "extra_card", Mark.caught(500, right, True), room.now)
        assert row(room, me).skills["extra_card naming"].level == level
    assert (room.report(me).figures.catch_rate, room.report(me).figures.handled_rate) == (100, 50)


def test_one_touch_sets_ten_exercises_on_a_skill(phone, room):
    me, instructor = bearer(join(phone, room)), bearer(unlock(phone))
    path = "/api/class/trainees/1/practice"
    assert phone.post(path, json={"skill": "juggling"}, headers=instructor).status_code == 422
    for skill in ("fading", "totals"):
        phone.post(path, json={"skill": skill}, headers=instructor)
    phone.delete(path, params={"skill": "totals"}, headers=instructor)
    assert [it["skill"]["id"] for it in phone.get("/api/class/me", headers=me).json()["assignments"]] == ["fading"]
    for _ in range(10):
        work(room, 1, room.school.practise(1, "bank"))
    (shown,) = phone.get("/api/class/skills", headers=instructor).json()["trainees"]
    assert (shown["assigned"], {id: it["tries"] for id, it in shown["skills"].items()}) == ({}, {"fading": 10})
    sheet = phone.get("/api/class/export.csv?sheet=skills", headers=instructor).content.decode("utf-8-sig")
    (line,) = csv.DictReader(sheet.splitlines())
    assert {id: cell for id, cell in line.items() if cell} == {"name": shown["name"], "fading": "100"}


def test_a_skill_that_the_house_never_asks_cannot_be_set_and_one_set_earlier_still_counts_down(room):
    me = room.join()
    with room.school.store.work() as db:
        assignments.assign(db, me, room.house, "cognette")
    room.house = replace(room.house, commission=0 * room.house.commission)
    room.restart()
    work(room, me, room.school.practise(me, "draw"))
    work(room, me, room.school.practise(me, "bank"))
    assert row(room, me).assigned == {"cognette": assignments.EXERCISES - 1}
    with room.school.store.work() as db, pytest.raises(BadInput, match="never comes up"):
        assignments.assign(db, me, room.house, "cognette")
