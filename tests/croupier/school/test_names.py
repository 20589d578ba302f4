import pytest

from croupier.school import roster
from croupier.school.errors import SchoolError
from croupier.school.roster import REJOIN_MS
from tests.croupier.school.pupils import bearer, join, unlock


def open_until(phone, instructor):
    return [it["released_until"] for it in phone.get("/api/class", headers=instructor).json()["trainees"]]


def test_a_name_is_open_for_ten_minutes_and_only_until_its_own_phone_is_heard(phone, room):
    tokens, instructor = [bearer(join(phone, room, name)) for name in "ABC"], bearer(unlock(phone))
    phone.post("/api/class/release", headers=instructor)
    phone.post("/api/drills/draw/next", headers=tokens[0])
    assert open_until(phone, instructor) == [None, room.now + REJOIN_MS, room.now + REJOIN_MS]
    assert [join(phone, room, name).status_code for name in "ABB"] == [409, 200, 409]
    room.now += REJOIN_MS
    assert (join(phone, room, "C").status_code, open_until(phone, instructor)) == (409, [None] * 3)
    phone.post("/api/class/release", headers=instructor)
    phone.delete("/api/class/release", headers=instructor)
    assert join(phone, room, "C").status_code == 409


def test_a_trainee_mends_his_name_signs_out_and_comes_back_to_his_record(phone, room):
    me, _ = bearer(join(phone, room, "Zeo")), join(phone, room, "Other")
    replies = [
        phone.post("/api/class/me/name", json={"name": name}, headers=me) for name in ("other", "7", "zoé", "Zoé")
    ]
    assert [reply.status_code for reply in replies] == [409, 422, 200, 200]
    key = phone.get("/api/class/me", headers=me).json()["key"]
    phone.post("/api/class/me/sign-out", headers=me)
    assert phone.get("/api/class/me", headers=me).status_code == 401
    back = phone.get("/api/class/me", headers=bearer(join(phone, room, "zoe", f" {key[:4].lower()} {key[4:]}"))).json()
    assert (back["id"], back["name"]) == (1, "Zoé")


def test_a_classmate_does_not_get_the_record_of_one_who_has_signed_out(phone, room):
    me, other, instructor = bearer(join(phone, room, "Zoé")), bearer(join(phone, room, "Max")), bearer(unlock(phone))
    mine, his = (phone.get("/api/class/me", headers=who).json()["key"] for who in (me, other))
    phone.post("/api/class/me/sign-out", headers=me)
    tries = [("Zoé", ""), ("Zoé", his), ("Zoé", "-"), ("Zoé", room.school.code), ("Zora", mine)]
    assert [join(phone, room, *each).status_code for each in tries] == [409] * 5
    assert [it["key"] for it in phone.get("/api/class/keys", headers=instructor).json()] == [his, mine]
    back = bearer(join(phone, room, "Zoé", mine))
    phone.post("/api/class/trainees/1/key", headers=instructor)
    assert (phone.get("/api/class/me", headers=back).status_code, join(phone, room, "Zoé", mine).status_code) == (
        401,
        409,
    )
    renewed = phone.get("/api/class/trainees/1", headers=instructor).json()["key"]
    assert join(phone, room, "Zoé", renewed).status_code == 200


def test_every_list_puts_an_accented_name_in_its_place_in_the_alphabet(phone):
    desk = bearer(unlock(phone))
    phone.post("/api/class/roster", content="Name\nZoé Petit\nÉlodie Roy\nFay East\nEli Dunn".encode(), headers=desk)
    in_order = ["Eli Dunn", "Élodie Roy", "Fay East", "Zoé Petit"]
    for path in ("", "/skills", "/course"):
        assert [it["name"] for it in phone.get(f"/api/class{path}", headers=desk).json()["trainees"]] == in_order


def test_nobody_can_change_his_name_to_another_spelling_of_a_classmates(room):
    room.join("Zoé Petit")
    me = room.join("Max")
    with room.school.store.work() as db, pytest.raises(SchoolError, match="taken"):
        roster.rename(db, me, "petit zoe")


def test_one_who_picked_the_wrong_name_on_the_roster_takes_his_own_and_gives_the_other_back(phone, room):
    instructor = bearer(unlock(phone))
    phone.post("/api/class/roster", content="Name\nAna Roy\nZoé Petit".encode(), headers=instructor)
    anas, zoes = (it["key"] for it in phone.get("/api/class/keys", headers=instructor).json())
    me = bearer(join(phone, room, "Ana Roy"))
    phone.post("/api/class/me/name", json={"name": "petit zoe"}, headers=me).raise_for_status()
    now = phone.get("/api/class/me", headers=me).json()
    assert (now["name"], now["key"]) == ("Zoé Petit", zoes)
    assert phone.get("/api/class/names", params={"code": room.school.code}).json() == ["Ana Roy"]
    assert [join(phone, room, "Ana Roy", key).status_code for key in ("", anas)] == [200, 409]
