"""The supervisor's review and set-up, in a real browser."""

import re

import numpy as np
from playwright.sync_api import expect

from croupier.config.loading import load_settings
from tests.croupier.game.stories import four
from tests.croupier.table.scenes import Cloth
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import eventually, room
from vision.overhead.events import Scene
from vision.sighting import Sighting
from vision.sources.photos import jpeg


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def sign(page, name, reason, choice):
    page.get_by_label("Your name").press_sequentially(name)
    page.get_by_label("Reason").click()
    page.keyboard.insert_text(reason)
    press(page, choice)


def test_a_dispute_from_finding_the_coup_to_its_sheet_and_the_ledger(tmp_path, visit, barriers):
    with room(tmp_path, 'play = "discreet"\n[access]\nsupervisor_pin = "5678"') as it:
        enter(it.inputs, "bank:1000 " + "bet:3=1 " * 50 + "banco:3")
        for width, card in enumerate(("7H", "3S", "KD", "KC", "3D"), 101):
            it.inputs.sighted(Sighting(card, 0.99, 0, jpeg(np.zeros((80, width, 3), np.uint8))))
        enter(it.inputs, f"carte show:B show:P end {four(9, 1)} show:P show:B")
        page = visit(it.url + "/review")
        page.get_by_label("Supervisor's PIN").fill("5678")
        press(page, "OK")
        expect(page.locator(".detail h2").first).to_have_text("Coup 2")
        page.get_by_label("Incidents only").check()
        expect(page.locator(".found li")).to_have_text([re.compile("Misdeal, unruled")])
        expect(page.locator(".detail .difference")).to_have_text(["", "", "−1,950", "+2,000", "−50"])
        press(page, "Later →")
        expect(page.locator(".steps [aria-current]")).to_contain_text("3♠Sabot camera · read 99% · Banker (inferred)")
        expect(page.locator(".replay img")).to_have_js_property("naturalWidth", 102)
        assert barriers(page) == []
        press(page, "Record a ruling")
        sign(page, "<i>pit</i>", "a long claim " * 38, "Let stand")
        expect(page.locator(".detail .decision")).to_contain_text("Ruling: Let stand (<i>pit</i> — a long claim")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
        with page.expect_download() as download:
            page.get_by_role("button", name="Cognette ledger").click()
        assert ",1000.00,50.00,50.00,1950.00,Let stand,<i>pit</i>," in download.value.path().read_text("utf-8")
        page.set_viewport_size({"width": 360, "height": 740})
        assert barriers(page) == []
        press(page, "Back to the console")
        expect(page.locator("#call")).to_contain_text("Player wins")
        assert page.request.get(it.url + "/api/review/coups").status == 403


def test_a_camera_is_chosen_its_zones_dragged_and_its_last_picture_never_passes_for_live(tmp_path, visit, barriers):
    with room(tmp_path) as it:
        page = visit(it.url + "/setup#camera")
        panel = page.locator(".step")
        panel.get_by_text("Other").click()
        panel.locator("input").fill("rtsp://admin:hunter2@camera.invalid/1")
        panel.get_by_role("button", name="Use", exact=True).click()
        expect(panel.locator(".advice")).to_have_text("The picture is too dark. Add light.")
        assert "hunter2" not in page.content() + panel.locator("input").input_value()
        page.get_by_role("link", name="Zones").click()
        expect(page.locator(".zones")).to_be_visible()
        frame, corner = page.locator(".zones").bounding_box(), page.locator(".player .corner").nth(3).bounding_box()
        page.mouse.move(corner["x"] + 18, corner["y"] + 8)
        page.mouse.down()
        page.mouse.move(corner["x"] + 18 + frame["width"] / 10, corner["y"] + 8 - frame["height"] / 4)
        page.mouse.up()
        eventually(lambda: saved(tmp_path).player == ((0, 0), (0.5, 0), (0.5, 1), (0.1, 0.75)))
        assert barriers(page) == []
        page.locator(".player .corner").nth(2).press("Delete")
        eventually(lambda: len(saved(tmp_path).player) == 3)
        page.locator(".banker .side").last.click()
        eventually(lambda: len(saved(tmp_path).banker) == 5)
        page.locator(".banker .corner").last.press("ArrowLeft")
        eventually(lambda: saved(tmp_path).banker[4] == (0.49, 0.5))
        page.locator(".banker .label").press("ArrowLeft")
        expect(page.locator(".notice")).to_contain_text("overlap")
        it.unplugged.add("rtsp://admin:hunter2@camera.invalid/1")
        expect(panel.locator(".advice")).to_contain_text("rtsp://camera.invalid: the camera was lost")
        expect(panel.locator("img")).to_be_hidden()


def saved(folder):
    return load_settings(folder / "settings.toml").zones


def test_zones_are_offered_from_a_coup_and_one_touch_swaps_them(tmp_path, visit):
    with room(tmp_path, '[cameras]\noverhead = "above"\n') as it:
        page = visit(it.url + "/setup#zones")
        accept = page.get_by_role("button", name="Use the dashed zones")
        expect(page.locator(".lens img")).to_be_visible()
        expect(accept).to_be_hidden()
        Cloth(it.inputs.saw).lay("P1:9H B1:7S P2:KD B2:KC")
        accept.click()
        eventually(lambda: saved(tmp_path) == it.inputs.overhead.offer)
        expect(accept).to_be_hidden()
        page.wait_for_timeout(450)  # Swap sides has come to lie under the pointer, and a double tap counts once.
        page.get_by_role("button", name="Swap sides").click()
        eventually(lambda: saved(tmp_path).hand_at((0.35, 0.5)) == "banker")
        assert saved(tmp_path).hand_at((0.35, 0.9)) is None


def test_the_console_says_when_a_live_camera_makes_out_no_cards(tmp_path, visit):
    with room(tmp_path, '[cameras]\noverhead = "above"\n') as it:
        page = visit(it.url)
        expect(page.locator("#health")).to_contain_text("Overhead")
        expect(page.locator("#health")).not_to_contain_text("sees no cards")
        it.inputs.saw(Scene(0, (), puzzles=4))
        expect(page.locator("#health")).to_contain_text("Overhead sees no cards")


def test_zones_that_follow_a_knock_are_saved_and_a_camera_that_moves_or_is_lost_is_named(tmp_path, visit):
    with room(tmp_path, '[cameras]\noverhead = "above"\n') as it:
        page = visit(it.url)
        it.inputs.saw(Scene(0, (), knock=((1, 0, 0.1), (0, 1, 0), (0, 0, 1))))
        eventually(lambda: saved(tmp_path).hand_at((0.55, 0.5)) == "player")
        it.inputs.saw(Scene(1, (), lost=True))
        expect(page.locator("#health")).to_contain_text("Check the zones")
        zones = {"player": [0, 0, 0.5, 1], "banker": [0.5, 0, 1, 1]}
        assert it.client.put("/api/setup/zones", json=zones).is_success
        expect(page.locator("#health")).not_to_contain_text("Check the zones")
        eventually(lambda: it.inputs.saw(Scene(2, (), moving=True)) or "is moving" in page.inner_text("#health"))
