"""An incident's way from a live table's review to a class."""

import json

import pytest
from playwright.sync_api import expect

from croupier.app import open_school
from croupier.game.house import HOUSES
from croupier.game.rules.house import STANDARD
from croupier.record.incident import Incident
from croupier.school import incidents
from croupier.school.errors import BadInput
from tests.croupier.school.pupils import bearer, never_flag, unlock, work
from tests.croupier.table.tables import enter
from tests.croupier.web import rooms

SETTINGS = 'play = "discreet"\n[voice]\nengine = "browser"\n'
OVERDRAW = "P:2H B:3S P:KD B:QC carte P:8D B:5C"


def file(coup, fault, **more):
    return json.dumps(
        {"kind": "croupier incident", "format": 1, "game": "chemin-de-fer", "coup": coup, "fault": fault} | more
    )


def faces(scene):
    return {move.face for beat in scene.beats for move in beat.moves} - {None}


def test_the_file_has_no_name_no_sum_and_no_card_that_is_still_sealed(tmp_path):
    with rooms.room(tmp_path, SETTINGS) as it:
        enter(
            it.inputs,
            'relief("Anne","") bank:3=7350 banco:5 2H 3S KD QC carte show:B P:8D B:5C rule:void("Bruno","late")',
        )
        saved = it.client.get("/api/review/coups/1/incident").text
        assert json.loads(saved) == json.loads(file("P:XX B:3S P:XX B:QC carte P:8D B:5C", "banker_drew_must_stand"))
        enter(it.inputs, 'unseal("Bruno","training")')
        assert json.loads(it.client.get("/api/review/coups/1/incident").text)["coup"] == OVERDRAW
        assert it.client.get("/api/review/coups/9/incident").status_code == 404


@pytest.mark.parametrize(
    ("coup", "fault"),
    [
        (OVERDRAW, "banker_drew_must_stand"),
        ("P:XX B:3S P:XX B:QC carte P:8D B:5C", "banker_drew_must_stand"),
        ("P:6H B:3S P:KD B:KC P:5S", "player_drew_must_stand"),
        ("P:2H B:3S P:KD B:KC non", "player_stood_must_draw"),
        ("P:2H B:3S P:KD B:KC carte P:7D", "banker_stood_must_draw"),
        ("P:9H B:3S P:KD B:KC B:5S", "draw_after_natural"),
        ("P:5H B:7S P:KD B:KC non P:5S", "card_against_call"),
        ("P:2H B:7S P:KD B:KC carte P:5S P:AH", "extra_card"),
        ("P:XX B:XX B:XX", "wrong_order"),
        ("P:XX B:XX", "short_deal"),
        ("P:2H B:3S flag:exposed_card=2", "exposed_card"),
        ("P:2H B:3S P:KD B:7? flag:stuck_cards=4", "stuck_cards"),
        ("P:2H flag:card_returned=1", "card_returned"),
        ("P:2H B:3S P:KD B:QC carte P:8D", None),
    ],
)
def test_an_incident_is_staged_with_its_own_cards_and_its_own_fault(coup, fault):
    scene, own_cards = incidents.stage(incidents.read(file(coup, fault)), STANDARD, 1)
    known = {word[2:] for word in coup.split() if word[1] == ":" and word[-1] in "SHDC"}
    assert (scene.fault and scene.fault.code, own_cards) == (fault, True) and known <= faces(scene)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "punto-banco"])
def test_every_misdeal_can_be_staged_whatever_cards_the_file_has(name):
    house = HOUSES[name]
    for fault in house.faults:
        incident = Incident(
            kind="croupier incident", format=1, game=house.game, coup="P:9H B:3S P:KD B:KC", fault=fault
        )
        assert incidents.stage(incident, house, 1).scene.fault.code == fault


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "not an incident"),
        ("[" * 3000, "not an incident"),
        ('{"format": 1}', "not an incident"),
        (file("P:2H bank:1000", None), "not an incident"),
        (file("P:2H B:ZZ", None), "not an incident"),
        (file(OVERDRAW, None, format=2), "newer croupier"),
        (file(OVERDRAW, "choice"), "no such misdeal"),
        (file(OVERDRAW, None), "not a whole clean coup"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_an_exercise_is_refused_with_the_reason(text, why):
    with pytest.raises(BadInput, match=why):
        incidents.stage(incidents.read(text), STANDARD, 1)


def test_each_trainee_meets_an_incident_once_and_the_instructor_sees_who_caught_it(room, phone):
    desk = bearer(unlock(phone))
    added = [
        phone.post(
            "/api/class/incidents", json={"file": "\ufeff" + file(OVERDRAW, "banker_drew_must_stand")}, headers=desk
        )
        for _ in range(2)
    ]
    assert [reply.status_code for reply in added] == [200, 409]
    alert, dozy = room.join("Alert"), room.join("Dozy")
    views = [work(room, alert, room.school.practise(alert, "spot")) for _ in range(3)]
    work(room, dozy, room.school.practise(dozy, "spot"), never_flag)
    assert [faces(room.exercise(alert, view)) == {"2H", "3S", "KD", "QC", "8D", "5C"} for view in views] == [
        True,
        False,
        False,
    ]
    (listed,) = phone.get("/api/class/incidents", headers=desk).json()
    assert (listed["met"], listed["right"], views[0].review.mark.points) == (2, 1, 3)
    assert [phone.delete("/api/class/incidents/1", headers=desk).status_code for _ in range(2)] == [200, 404]


def test_a_supervisor_saves_an_incident_and_an_instructor_adds_it(tmp_path, visit):
    with rooms.room(tmp_path, SETTINGS) as table, open_school(tmp_path / "class", 0, pin="2468") as school:
        enter(table.inputs, "2H 3S KD QC carte show:B P:8D B:5C show:P end")
        review = visit(f"{table.url}/review#1")
        with review.expect_download() as download:
            review.get_by_role("button", name="Save for a school").click()
        desk = visit(f"{school.url}/instructor#incidents")
        desk.get_by_label("PIN").fill("2468")
        desk.get_by_role("button", name="Unlock").click()
        desk.get_by_label("File").set_input_files(download.value.path())
        desk.get_by_label("Title").fill("Saturday")
        desk.get_by_role("button", name="Add it to the class").click()
        expect(desk.locator(".coups .panel")).to_contain_text("The Banker took a card when he had to stand.")
        expect(desk.locator(".replay").get_by_role("img", name="8♦")).to_be_visible()
