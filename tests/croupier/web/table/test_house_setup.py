"""The house's rules and PINs as set-up changes them, and the ways out of its refusals."""

from dataclasses import replace

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.config.loading import load_settings
from croupier.game.house import HOUSES
from croupier.table.clearing import clear_the_cloth
from tests.croupier.table.tables import enter, opened, try_all
from tests.croupier.web.rooms import eventually, room

OWN_RULES = """name = "Cercle"
first_bank = "seat"
garage = true
[remedies]
dropped_card = { en = "Leave it.", fr = "Laissez-la." }
[calls]
"Banker wins." = "The house of the Banker."
"""


def put(it, path, **body):
    return it.client.put(f"/api/setup/{path}", json=body)


def saved(folder):
    found = load_settings(folder / "settings.toml")
    assert not found.problems
    return found


@pytest.mark.slow
@pytest.mark.parametrize("typed", ['house = "own.toml"', "[House]\n# ours\n" + OWN_RULES.replace("\n[", "\n[House.")])
def test_rules_that_the_page_does_not_show_outlive_its_changes_and_a_change_of_game(tmp_path, typed):
    (tmp_path / "own.toml").write_text(OWN_RULES)
    with room(tmp_path, typed) as it:
        before = it.table.game.house
        assert put(it, "house", rules={"seats": "9", "commission": "2,5 %", "maximum_bank": "5 000"}).is_success
        house = saved(tmp_path).house
        assert house == it.table.game.house
        assert house == replace(
            before, seats=9, commission=2.5, maximum_bank=5000, calls=house.calls, remedies=house.remedies
        )
        assert house.irregularity("dropped_card").remedy.say("fr") == "Laissez-la."
        assert house.calls[0][1].en == "The house of the Banker."
        put(it, "house", base="punto-banco", rules={"maximum_bank": ""}, language="fr")
        house = saved(tmp_path).house
        assert (house.name, house.game, house.decks, house.seats, house.maximum_bank) == (
            "Cercle",
            "punto-banco",
            8,
            9,
            None,
        )
        assert (it.client.get("/api/table").json()["language"], saved(tmp_path).language) == ("fr", "fr")


@pytest.mark.slow
def test_a_bad_rule_changes_nothing_and_the_game_changes_only_between_shoes(tmp_path):
    with room(tmp_path, 'house = "punto-banco"\nplay = "discreet"') as it:
        assert "Write 5 for five per cent" in put(it, "house", rules={"seats": "4", "commission": "0.05"}).text
        enter(it.inputs, "4H KS AD 6C show:P show:B 7S 3D end 9H")
        assert (put(it, "house", base="france").status_code, it.table.game.house) == (422, HOUSES["punto-banco"])
        assert put(it, "way", end_shoe=True).json()["between_shoes"]
        assert put(it, "house", base="france").is_success
        enter(it.inputs, "shoe 4H")
        assert it.table.game.house == saved(tmp_path).house == HOUSES["france"]
        assert put(it, "pause", on=True).status_code == 422


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.sampled_from(list(HOUSES.values())),
    st.booleans(),
    st.lists(
        st.sampled_from(
            ["4H", "9S", "KD", "P:2C", "??", "carte", "non", "show:P", "show:B", "end", "shoe", "stop", "bank:100"]
        ),
        max_size=16,
    ),
)
def test_any_cloth_can_be_cleared_and_no_result_is_lost(house, open_play, entries):
    with opened(None, house, open_play) as table:
        try_all(table, entries)
        before = table.view()
        clear_the_cloth(table)
        assert table.game.cloth_is_clear
        assert not before.winner or (before.coup, before.winner) in [
            (past.coup, past.winner) for past in table.view().history
        ]


@pytest.mark.slow
def test_pins_and_tablets_take_effect_with_no_restart_and_in_mid_coup(tmp_path):
    def status(path):
        try:
            return it.client.get(f"/api/{path}").status_code
        except httpx.TransportError:
            return None

    with room(tmp_path) as it:
        enter(it.inputs, "4H KS")
        assert not put(it, "access", tablets=False).json()["reopens"]
        for pins in ({}, {"croupier_pin": "1234"}, {"croupier_pin": "12", "supervisor_pin": "abcd"}):
            assert "give two PINs" in put(it, "access", tablets=True, **pins).text
        assert it.client.get("/api/table", headers={"host": "192.0.2.7"}).status_code == 403
        assert put(it, "access", tablets=True, croupier_pin="0417", supervisor_pin="58 39 20").is_success
        eventually(lambda: status("table") == 401)
        assert it.client.post("/api/session", json={"pin": "583920"}).json()["role"] == "supervisor"
        assert it.client.post("/api/session", json={"pin": "0417"}, headers={"host": "192.0.2.7"}).is_success
        assert it.client.post("/api/entries", json={"entry": "AD"}).json()["table"]["revision"] == 3
        assert (saved(tmp_path).host, saved(tmp_path).croupier_pin) == ("0.0.0.0", "0417")
        assert put(it, "access", tablets=True, croupier_pin="", supervisor_pin="").status_code == 422
        assert put(it, "access", tablets=False, croupier_pin="", supervisor_pin="").is_success
        it.client.cookies.clear()
        eventually(lambda: status("setup/guide") == 200)
        assert it.client.get("/api/setup/guide").json()["addresses"] == []
    assert saved(tmp_path).anyone_may_review


@pytest.mark.slow
def test_lighting_a_lamp_leaves_the_record_running_and_zones_stay_with_their_camera(tmp_path):
    def banker_zone(source):
        top_left, _, bottom_right, _ = put(it, "sources/overhead", source=source).json()["polygons"]["banker"]
        return top_left + bottom_right

    with room(tmp_path, '[cameras]\noverhead = "above"') as it:
        assert put(it, "lamps/player").is_success and not it.station.practice.is_on
        put(it, "zones", player=[0, 0.5, 1, 1], banker=[0, 0, 1, 0.4])
        assert (banker_zone("ceiling"), saved(tmp_path).banker_zone[0]) == ([0.5, 0, 1, 1], (0.5, 0))
        assert (banker_zone(""), banker_zone("above")) == ([0.5, 0, 1, 1], [0, 0, 1, 0.4])
