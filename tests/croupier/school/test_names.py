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
    phone.post("/api/class/me/sign-out", headers=me)
    assert phone.get("/api/class/me", headers=me).status_code == 401
    back = phone.get("/api/class/me", headers=bearer(join(phone, room, "zoé"))).json()
    assert (back["id"], back["name"]) == (1, "Zoé")
