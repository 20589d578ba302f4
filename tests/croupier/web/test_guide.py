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


def test_discreet_chosen_first_locks_nobody_out_and_nothing_dealt_is_kept(tmp_path, visit, barriers, monkeypatch):
    def press(name, exact=False):
        page.get_by_role("button", name=name, exact=exact).first.click()

    monkeypatch.setattr(names, "plugged_in", lambda: {"lip": "Arducam OV9281", "above": "HD Pro Webcam C920"})
    with room(tmp_path) as it, closing(Wled(4)) as palette:
        page = visit(it.url)
        page.get_by_role("link", name="Set up this table").click()
        notice, viewers = page.locator(".notice"), page.locator(".viewer")
        expect(page.locator(".record")).to_contain_text("The record is paused")
        press("Discreet play")
        viewers.nth(0).locator("input").fill("absent")
        press("Use")
        expect(notice).to_contain_text("Saved, but not working yet: absent: no stream there")
        viewers.nth(1).get_by_role("button", name="Phone").wait_for()
        for number, name in enumerate(("Arducam OV9281", "HD Pro Webcam C920")):
            viewers.nth(number).get_by_role("button", name=name).click()
            expect(viewers.nth(number).locator(".lens img")).to_be_visible()
        expect(page.locator(".zones")).to_be_visible()

        page.get_by_label("WLED address").fill(f"{palette.url}/banker".removeprefix("wled://"))
        press("Add", exact=True)
        expect(page.locator(".guide")).to_contain_text("Lamps ✓")
        press("Light: Banker")
        eventually(lambda: palette.strip() == [(153, 153, 153)] * 4)

        for cards, said in ((PACK[1:], "Missed: AS"), (PACK, "Passed Counted 52, right 52")):
            press("Try: Sabot camera")
            expect(page.locator("#trial")).to_contain_text("Cards counted: 0")
            draw(it, cards)
            expect(page.locator("#trial")).to_contain_text(said)
        assert barriers(page) == []
        page.set_viewport_size({"width": 360, "height": 740})
        assert barriers(page) == []

        press("Finish")
        expect(page.locator("#health")).to_contain_text("Journal")
        expect(page.get_by_role("link", name="Set up this table")).to_be_hidden()
        draw(it, ["4H"])
        assert (recorded(it), it.table.game.open) == (["4H"], False)
    saved = load_settings(tmp_path / "settings.toml")
    assert (saved.sabot, saved.overhead, saved.lights) == ("lip", "above", (f"{palette.url}/banker",))
    assert [kept.result.verdict for kept in past_trials(tmp_path)] == ["fail", "pass"]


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
        sees(it, "overhead")(Scene(60, tuple(track(number, card) for number, card in enumerate(PACK))))
        result = it.client.delete("/api/setup/trials").json()["trial"]["result"]
        assert (result["verdict"], result["unread"], result["can_learn"]) == ("fail", 52, True)
        assert it.client.post("/api/setup/learning/trial").status_code == 200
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
