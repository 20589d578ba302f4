"""A coup's video at a whole table: who is given it, and the review playing it."""

import pytest
from playwright.sync_api import expect

from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import PINS, eventually, room
from vision.sighting import Sighting

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "settings",
    ['sabot = "0"', 'sabot = "0"\noverhead = "0"', 'overhead = "0"\n[pictures]\ndays = 0'],
)
def test_the_sabot_is_never_filmed_and_nothing_is_if_no_picture_is_kept(tmp_path, settings):
    with room(tmp_path, f'play = "open"\n[cameras]\n{settings}') as it:
        eventually(lambda: all(camera.frame() is not None for camera in it.station.cameras.values()))
        enter(it.inputs, "P:6H B:3S P:KD B:KC P:5S")
        assert not it.station.clips.take_frame()
        assert "no video" in it.client.post("/api/clips", json={}).json()["detail"]


def test_the_croupier_may_ask_for_a_clip_and_only_the_supervisor_may_see_it(tmp_path):
    with room(tmp_path, f'[cameras]\noverhead = "0"\n{PINS}') as it:
        assert it.client.post("/api/clips", json={}).status_code == 401
        it.client.post("/api/session", json={"pin": "1234"})
        enter(it.inputs, "P:9H B:3S P:KD B:KC")
        assert eventually(lambda: it.client.post("/api/clips", json={}).json().get("coup")) == 1
        assert it.client.get("/api/review/coups/1/clip").status_code == 403
        it.client.post("/api/session", json={"pin": "5678"})
        eventually(lambda: it.client.get("/api/review/coups/1/clip").headers["content-type"] == "video/mp4")


def test_the_video_and_the_steps_follow_each_other_and_are_saved_with_the_sheet(tmp_path, visit):
    with room(tmp_path, 'play = "open"\n[cameras]\noverhead = "0"') as it:
        frame = eventually(it.station.cameras["overhead"].picture)
        eventually(it.station.clips.take_frame)
        for card in ("6H", "3S", "KD", "KC"):
            it.inputs.sighted(Sighting(card, 0.99, 0, frame))
        enter(it.inputs, "P:5S")
        coup = lambda: it.client.get("/api/review/coups/1").json()  # noqa: E731
        eventually(lambda: coup()["clip"])
        it.inputs.submit("rule:void", "supervisor", by="Ana", reason="a card on six")
        eventually(lambda: coup()["clip"]["end"]["time"] > coup()["steps"][-1]["time"])
        page = visit(it.url + "/review#1", 1366, 650)
        video, current = page.locator(".clip video"), page.locator(".steps [aria-current]")
        expect(video).to_have_js_property("videoWidth", 1280)
        expect(page.locator(".detail .decision")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Later →").click(click_count=3)
        expect(current).to_contain_text("K♣")
        start, step = coup()["clip"]["start"]["time"], coup()["steps"][3]["time"]
        moment = page.evaluate("([start, step]) => (Date.parse(step) - Date.parse(start)) / 1000", [start, step])
        assert video.evaluate("video => video.currentTime") == pytest.approx(max(0, moment), abs=0.01)
        video.evaluate("video => video.play()")
        expect(current).to_contain_text("Ana")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the sheet and video").click()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    page.goto(saved.as_uri())
    expect(page.locator(".sheet")).to_contain_text("a card on six")
    expect(page.locator(".sheet video")).to_have_js_property("videoWidth", 1280)
    expect(page.locator(".sheet img").last).to_have_js_property("naturalWidth", 160)
