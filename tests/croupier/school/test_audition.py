from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.rules.house import STANDARD
from croupier.school.audition.running import Act, Run
from croupier.school.audition.script import AuditionTerms, pile
from croupier.school.audition.writing import write
from tests.croupier.school.candidates import Candidate, Croupier, worth
from tests.croupier.school.pupils import bearer, join, unlock
from tests.croupier.school.test_exercises import houses, seeds


def seen(run):
    return {
        "coup": len(run.coups),
        "stage": run.stage,
        "seats": run.script.seats,
        "frames": [frame.model_dump(mode="json") for frame in run.frames],
        "options": [option.model_dump() for option in run.options],
    }


def played(script, choose):
    run = Run(script)
    while run.stage != "done":
        kind, value = choose(run)
        run.take(Act(kind, run.understood(kind, value, "en")))
    return run


def lost(run):
    return [(skill, mark.outcome) for coup in run.coups for skill, mark in coup.marks if mark.points < mark.out_of]


@pytest.mark.slow
@settings(max_examples=20)
@given(houses, seeds)
def test_a_croupier_who_reads_only_the_table_earns_every_mark(house, seed):
    script, croupier = write(AuditionTerms(seed=seed, coups=5), house), Croupier(house)
    run = played(script, lambda run: croupier.next(seen(run)))
    assert lost(run) == []
    assert sum(mark.points for coup in run.coups for _, mark in coup.marks) == script.out_of
    assert not any(frame.inspector for coup in run.coups for frame in coup.replay)


def test_a_seed_gives_one_audition_and_an_exam_cannot_be_rehearsed():
    first, again, other = (write(AuditionTerms(seed=seed, coups=3), STANDARD) for seed in (1, 1, 2))
    assert first == again and first.coups not in (other.coups, write(first.terms, STANDARD, exam=True).coups)


def test_a_croupier_who_says_nothing_is_never_prompted_and_the_table_still_goes_on():
    run, stills = Run(write(AuditionTerms(seed=1, coups=2, pace_ms=5000), STANDARD)), []
    for _ in range(9):
        run.take(Act("wait"))
        stills.append(seen(run))
    assert stills == [seen(Run(run.script))] * 9
    run = played(run.script, lambda run: ("wait", ""))
    assert {outcome for _, outcome in lost(run)} == {"late", "missed"}


def test_stopping_at_every_beat_or_trying_every_call_earns_nothing():
    script = write(AuditionTerms(seed=3, coups=4, pace_ms=5000), STANDARD)
    run = played(script, lambda run: ("stop", "") if run.stage == "play" else (run.stage, run.options[0].value))
    assert [coup.mark.outcome for coup in run.coups] == ["false_alarm"] * 4
    run = played(script, lambda run: ("close", ""))
    assert [coup.calls[-1].mark.outcome for coup in run.coups] == ["wrong"] * 4


@given(st.decimals(0, 50_000, places=2))
def test_a_pile_is_worth_its_amount(size):
    assert worth(pile(size)) == size


def test_one_who_never_stops_play_fails_however_good_his_calls(room):
    class Blind(Croupier):
        def next(self, view):
            act = super().next(view)
            return ("wait", "") if act[0] == "stop" else act

    candidate = Candidate(room, room.join(), seed=5)
    candidate.croupier = Blind(room.house)
    result = candidate.run()
    assert result.percent >= result.pass_mark and not result.passed
    assert [name for name, part in result.parts.items() if part.points < part.out_of] == ["misdeals"]
    assert result.coups_an_hour == round(3600 * 8 / candidate.sitting.run.turn)


def test_one_who_always_gets_the_cognette_wrong_fails_whatever_his_other_marks(room):
    result = Candidate(room, room.join(), "cognette", seed=0, coups=12, pass_mark=60).run()
    assert all(part.points > 0.6 * part.out_of for part in result.parts.values()) and not result.passed
    assert [what.en for what in result.failed_on] == ["Cognette"]


def acted(phone, me, view, croupier):
    while view["stage"] != "done":
        kind, value = croupier.next(view)
        act = {"turn": view["turn"], "kind": kind, "value": value}
        view = phone.post(f"/api/drills/audition/{view['id']}/act", json=act, headers=me).json()
    return view


def test_an_exam_audition_is_the_same_for_all_and_the_checklist_can_fail_it(phone, room):
    me, other, instructor = bearer(join(phone, room)), bearer(join(phone, room, "Other")), bearer(unlock(phone))
    terms = {"seed": 987654, "draw": 0, "spot": 0, "bank": 0, "audition": 2}
    assert phone.post("/api/exams", json=terms, headers=instructor).json()["audition"] == 2
    assert phone.post("/api/exams/1/next", headers=me).json() is None
    his, mine = (phone.post("/api/drills/audition", json={"exam": 1}, headers=who) for who in (other, me))
    assert his.json()["frames"] == mine.json()["frames"] and "987654" not in mine.text
    assert phone.post("/api/drills/audition", headers=me).status_code == 409
    assert phone.get("/api/drills/audition/1", headers=me).status_code == 404
    acted(phone, me, mine.json(), Croupier(room.house))
    assert phone.post("/api/drills/audition", json={"exam": 1}, headers=me).json()["stage"] == "done"
    result = phone.get("/api/exams/1/result", headers=me).json()
    assert (result["percent"], result["passed"], result["audition"]["review"]) == (100, True, [])
    assert phone.get("/api/drills/audition/2/result", headers=me).json()["review"] == []
    phone.post("/api/class/auditions/2/checklist", json={"voice": True, "palette": False}, headers=instructor)
    phone.post("/api/exams/1/close", headers=instructor)
    result = phone.get("/api/exams/1/result", headers=me).json()
    assert (result["percent"], result["passed"], len(result["audition"]["review"])) == (100, False, 2)
    page = phone.get("/api/class/trainees/1", headers=instructor).json()
    assert ([it["exam"]["id"] for it in page["exams"]], [it["id"] for it in page["auditions"]]) == ([1], [2])


def test_a_call_counts_once_and_a_slip_of_the_finger_costs_nothing(phone, room):
    me = bearer(join(phone, room))
    view = phone.post("/api/drills/audition", json={"seed": 2, "coups": 1}, headers=me).json()
    path, size = "/api/drills/audition/1/act", worth(view["frames"][0]["stakes"]["bank"])
    for kind, value in (("bank", "lots"), ("hand", "99"), ("limit", "3"), ("points", "10-2"), ("remedy", "0")):
        assert phone.post(path, json={"turn": 0, "kind": kind, "value": value}, headers=me).status_code == 422
    call = {"turn": 0, "kind": "bank", "value": f"{Decimal(size):,}"}
    first, again = (phone.post(path, json=call, headers=me).json() for _ in range(2))
    assert first == again == phone.get("/api/drills/audition", headers=me).json() and first["turn"] == 1
    acted(phone, me, first, Croupier(room.house))
    assert phone.get("/api/drills/audition/1/result", headers=me).json()["percent"] == 100
