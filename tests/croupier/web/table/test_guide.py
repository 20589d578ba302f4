"""The guided set-up, from a new table to the first card."""

from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from croupier.config.loading import load_settings
from croupier.table.trial import past_trials
from models.measure.learning import runic
from tests.croupier.table.scenes import Cloth
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import eventually, room
from tests.croupier.web.tablet import Tablet
from tests.hardware.wled import Wled
from tests.vision.scenes import faces, photo
from vision.learn import lessons
from vision.overhead.events import Scene, Track
from vision.overhead.looking import portrait
from vision.read.pyramid import Pyramid
from vision.sighting import Sighting
from vision.sources import names
from vision.trial.marks import PACK

pytestmark = pytest.mark.slow


def sees(it, view):
    """What that camera's watcher calls with each event."""
    return it.station.cameras[view]._on_event


def draw(it, cards):
    for card in cards:
        sees(it, "sabot")(Sighting(card, 0.99, 0))


def recorded(it):
    return [row.data["entry"] for row in it.table.journal.rows() if row.kind == "entry"]


def test_a_clumsy_host_goes_from_a_new_table_to_its_first_card(tmp_path, visit, barriers, monkeypatch):
    def step(name):
        expect(page.locator(f"#{name}-step")).to_be_visible()

    monkeypatch.setattr(names, "plugged_in", lambda: {"lip": "Arducam OV9281", "above": "HD Pro Webcam C920"})
    with room(tmp_path) as it, closing(Wled(4)) as palette:
        page = visit(it.url, 768, 1024, has_touch=True)
        host, notice = Tablet(page), page.locator(".notice")
        page.get_by_role("link", name="Set up this table").click()
        page.get_by_role("button", name="Punto banco").click()
        expect(page.locator(".crest")).to_have_text("Punto banco")
        host.double_tap("Next →")
        host.type("Least bet", "twenty")
        host.tap("Next →")
        expect(notice).to_contain_text("The least bet is not an amount")
        page.get_by_label("Least bet").fill("12,50")
        host.tap("25")
        assert barriers(page) == []
        host.tap("Next →")

        step("camera")
        page.get_by_text("Other").click()
        host.type("Camera number, path or stream", "absent\n")
        expect(notice).to_contain_text("Saved, but not working yet: absent: no stream there")
        host.tap("Remove")
        expect(host.button("No camera")).to_have_attribute("aria-pressed", "true")
        host.tap("Arducam OV9281")
        expect(page.locator(".record")).to_contain_text("The record is paused")
        page.get_by_role("link", name="Sabot").click()
        step("sabot")
        host.tap("Arducam OV9281")
        host.tap("Use it here instead")
        expect(page.locator(".lens img")).to_be_visible()
        host.tap("Next →")

        host.type("A wireless palette's address, from the WLED app", palette.url.replace("wled", "http") + "/#Colors\n")
        host.tap("Light: Player")
        eventually(lambda: palette.strip() == [(153, 153, 153)] * 4)
        host.tap("Next →")

        host.tap("Try: Sabot camera")
        expect(page.locator("#trial-step")).to_contain_text("Cards counted: 0")
        draw(it, ["AC", *PACK[1:]])
        expect(page.locator(".spread .card").last).to_have_accessible_name("A♣")
        assert barriers(page) == []
        host.tap("Try: Sabot camera")
        expect(page.locator("#trial-step")).to_contain_text("Cards counted: 0")
        draw(it, PACK)
        expect(page.locator(".guide")).to_contain_text("Trial ✓")
        host.tap("Next →")

        host.type("Croupier's PIN", "1234\t1234\n")
        expect(notice).to_contain_text("The two PINs are the same")
        page.get_by_label("Supervisor's PIN").fill("5678")
        page.get_by_role("link", name="Finish").click()
        host.tap("Finish, and open the console")
        expect(notice).to_contain_text("“Tablet” has something that is not saved")
        notice.get_by_role("link", name="Go to it").click()
        host.tap("Next →")
        expect(page.locator("#tablet-step")).to_contain_text("The supervisor's PIN is now 5678")
        host.tap("Next →")
        step("finish")
        page.set_viewport_size({"width": 360, "height": 740})
        assert barriers(page) == []
        host.tap("Finish, and open the console")
        expect(page.get_by_role("button", name="OK")).to_be_visible()
        draw(it, ["4H"])
        assert (recorded(it), it.table.game.open) == (["4H"], False)
    saved = load_settings(tmp_path / "settings.toml")
    assert (saved.sabot, saved.overhead, saved.lights) == ("lip", None, (f"{palette.url}/player",))
    assert (saved.house.game, saved.house.minimum_bet, saved.house.plaques[1]) == ("punto-banco", 12.5, 25)
    assert (saved.croupier_pin, saved.supervisor_pin, saved.problems) == ("1234", "5678", ())
    assert [kept.result.verdict for kept in past_trials(tmp_path)] == ["fail", "pass"]


def test_a_palette_is_told_of_and_removed_by_itself_while_another_is_dead(tmp_path, visit):
    def add(palette):
        host.type("A wireless palette's address, from the WLED app", palette.url)
        host.tap("Add")

    with closing(Wled(4)) as dead, closing(Wled(4)) as sound, room(tmp_path, 'language = "fr"') as it:
        dead.reachable = False
        page = visit(it.url + "/setup#lamps", has_touch=True)
        host, refusal, shows = Tablet(page, "fr"), page.locator(".notice.bad"), page.locator("#lamps-step select")
        add(dead)
        expect(refusal).to_contain_text("son Wi-Fi")
        add(sound)
        expect(shows).to_have_value("banker")
        expect(page.locator("#lamps-step .tiles button")).to_have_count(2)
        expect(refusal).to_have_count(0)
        shows.select_option("player")
        add(dead)
        host.tap("Remove")
        expect(page.locator("#lamps-step .item")).to_have_count(1)
    assert load_settings(tmp_path / "settings.toml").lights == (f"{sound.url}/third",)


def test_a_host_who_finishes_without_choosing_open_play_gets_discreet_play_with_his_sabot(tmp_path, visit):
    with room(tmp_path) as it:
        page = visit(it.url + "/setup#finish", has_touch=True)
        Tablet(page).tap("Finish, and open the console")
        expect(page.locator(".pad")).to_be_visible()
        assert not it.client.get("/api/about").json()["is_new"]
        assert it.client.put("/api/setup/sources/sabot", json={"source": "lip"}).json()["play"] == "discreet"


def test_a_refusal_in_mid_shoe_and_a_file_that_cannot_be_saved_each_have_a_way_out(tmp_path, visit):
    with room(tmp_path, 'language = "fr"\nplay = "discreet"\nwhat is this') as it:
        enter(it.inputs, "4H KS")
        page = visit(it.url + "/setup#finish", has_touch=True)
        host = Tablet(page, "fr")
        page.get_by_role("button", name="Jeu ouvert").click()
        page.get_by_role("button", name=host.words("End this shoe")).click()
        host.tap("End this shoe")
        expect(page.get_by_role("button", name="Jeu ouvert")).to_have_attribute("aria-pressed", "true")
        host.tap("Finish, and begin a new shoe")
        expect(host.button("Play without saving")).to_be_visible()
        page.locator(".item.bad button").click()
        expect(page.locator(".item.bad")).to_have_count(0)
        host.tap("Finish, and begin a new shoe")
        expect(page.locator("#health")).to_be_visible()
        assert (it.table.game.shoe.number, it.table.view().fault, it.client.get("/api/about").json()["is_new"]) == (
            1,
            None,
            False,
        )
    assert (load_settings(tmp_path / "settings.toml").play, load_settings(tmp_path / "settings.toml").problems) == (
        "open",
        (),
    )
    assert "what is this" in (tmp_path / "settings.toml.old").read_text()


def test_the_first_entry_ends_the_pause_and_a_discreet_shoe_allows_none(tmp_path):
    def pause():
        return it.client.put("/api/setup/pause", json={"on": True}).status_code

    def picture():
        return it.client.get("/api/setup/pictures/sabot").status_code

    with room(tmp_path, '[cameras]\nsabot = "lip"\n') as it:
        eventually(lambda: it.station.cameras["sabot"].frame() is not None)
        assert (picture(), pause(), picture()) == (403, 200, 200)
        draw(it, ["9S"])
        assert it.client.get("/api/health").json()["setup"]
        enter(it.inputs, "shoe")
        draw(it, ["4H"])
        assert (picture(), pause(), it.client.put("/api/setup/trials/sabot").status_code) == (403, 422, 422)
        assert it.client.put("/api/setup/lamps/player").status_code == 422
        assert recorded(it) == ["shoe", "4H"]


def test_a_page_that_was_left_open_and_hidden_does_not_pause_the_record_for_good(tmp_path, monkeypatch):
    monkeypatch.setattr("croupier.table.practice._LEASE_S", 0.2)
    with room(tmp_path) as it:
        it.client.put("/api/setup/pause", json={"on": True})
        eventually(lambda: "setup" not in it.client.get("/api/health").json())
        assert not it.client.get("/api/setup/guide").json()["paused"]


def test_cards_left_on_the_cloth_after_set_up_are_no_coup(tmp_path):
    with room(tmp_path, '[cameras]\noverhead = "absent"\n') as it:
        it.station.practice.begin()
        cloth = Cloth(sees(it, "overhead")).deal().lay("P1:4H P2:AD B1:KS B2:6C")
        it.station.practice.end()
        cloth.wait(5).sweep()
        assert recorded(it) == []
        cloth.wait(2).deal().lay("P1:9H P2:KD B1:KS B2:6C").sweep()
        assert recorded(it)[-1] == "end"


def test_an_unread_deck_is_learnt_from_the_trials_own_deal(tmp_path):
    deck = runic(np.random.default_rng(2))

    def track(number, card):
        picture = photo((deck[card], 150, 150), size=(300, 300), height=190)
        corners = 150 + (deck[card].corners - deck[card].corners[2] / 2) * 190 / deck[card].corners[2][1]
        return Track(number, 0j, 1j, "??", number, number, picture=portrait(Pyramid(picture), corners))

    with room(tmp_path, '[cameras]\noverhead = "above"\n') as it:
        eventually(lambda: it.client.put("/api/setup/trials/overhead").status_code == 200)
        sees(it, "overhead")(Scene(0, ()))
        sees(it, "overhead")(Scene(60, tuple(track(number, card) for number, card in enumerate(PACK))))
        result = it.client.delete("/api/setup/trials").json()["trial"]["result"]
        assert (result["verdict"], result["unread"], result["can_learn"]) == ("fail", 52, True)
        assert it.client.post("/api/setup/learning/trial").status_code == 200
        assert eventually(lambda: it.client.get("/api/setup/learning").json()["rows"]).startswith("data:image/jpeg")
        assert not (tmp_path / "house-deck.npz").exists()
        it.client.post("/api/setup/learning/finish")
        assert "now uses this deck" in eventually(lambda: it.client.get("/api/setup/learning").json()["outcome"])
    kept = lessons.load(load_settings(tmp_path / "settings.toml").model)
    assert faces(photo((deck["7D"], 300, 250, 1)), kept) == ["7D"]


def test_the_page_takes_no_lamp_address_that_could_write_a_file(tmp_path):
    with room(tmp_path) as it:
        refused = it.client.put("/api/setup/lights", json={"ports": [f"spy://loop?file={tmp_path}/spied"]})
    assert (refused.status_code, (tmp_path / "spied").exists()) == (422, False)


def test_a_camera_is_offered_by_its_name_and_its_stable_path(tmp_path, monkeypatch):
    (tmp_path / "usb-C920-video-index0").symlink_to("/dev/video902")
    found = [SimpleNamespace(index=n, name=name, path=f"/dev/video{n}") for n, name in ((902, "C920"), (900, "Lid"))]
    monkeypatch.setattr(names, "STABLE_PATHS", tmp_path)
    monkeypatch.setattr(names, "enumerate_cameras", lambda backend: found)
    assert names.plugged_in() == {"900": "Lid", str(tmp_path / "usb-C920-video-index0"): "C920"}
