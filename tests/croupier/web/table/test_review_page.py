"""The review on a tablet with a slow link, under a clumsy finger."""

import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import room
from tests.croupier.web.tablet import SLOW_LINK, Tablet
from vision.sighting import Sighting
from vision.sources.photos import jpeg

pytestmark = pytest.mark.slow


def test_the_finder_turns_one_page_a_double_tap_and_heeds_the_field_that_was_typed_last(tmp_path, visit):
    with room(tmp_path) as it:
        for minute in range(95):
            it.table.clock = lambda minute=minute: datetime(2030, 1, 2, 1, tzinfo=UTC) + timedelta(minutes=minute)
            enter(it.inputs, "P:4H rule:void")
        page = visit(it.url + "/review", 1024, 690, script=SLOW_LINK, has_touch=True, timezone_id="Europe/Paris")
        tablet, numbers, title = Tablet(page), page.locator(".found b"), page.locator(".detail h2").first
        tablet.double_tap("Older")
        expect(numbers).to_have_text([str(coup) for coup in range(65, 35, -1)])
        tablet.double_tap("Newer")
        expect(numbers.first).to_have_text("95")
        expect(tablet.button("Newer")).to_be_disabled()
        tablet.type("Coup", "999\n")
        expect(page.locator(".detail")).to_have_text("Coup 999 has not been dealt.")
        tablet.keys("\t010220300211A")
        tablet.tap("Find")
        expect(title).to_have_text("Coup 12")
        expect(page.locator(".refusal:not(:empty)")).to_have_count(0)
        expect(page.locator(".detail .tag")).to_have_text(["Voided", "Override"])
        with page.expect_download() as download:
            page.get_by_role("button", name="Ledger up to here").tap()
        assert "\n12,2030-01-02T02:11:00.000+01:00," in download.value.path().read_text("utf-8")


@pytest.mark.parametrize(("language", "size"), [("en", (1024, 690)), ("fr", (768, 1024))])
def test_a_ruling_outlives_the_pass_and_counts_once_and_opened_cards_reach_the_sheet(tmp_path, visit, language, size):
    def tags(*labels):
        return list(map(tablet.words, labels))

    with room(tmp_path, f'language = "{language}"\nplay = "discreet"\n[access]\nsupervisor_pin = "5678"') as it:
        enter(it.inputs, "bank:3=1000 banco:4")
        for card in ("4H", "9S", "2D", "10C"):
            it.inputs.sighted(Sighting(card, 0.99, 0, jpeg(np.full((2400, 900, 3), 200, np.uint8))))
        enter(it.inputs, f"carte show:B end result:banker paid banco:4 {four(9, 1)} show:P show:B end")
        page = visit(it.url + "/review#1", *size, script=SLOW_LINK, has_touch=True)
        tablet = Tablet(page, language)
        tablet.type("Supervisor's PIN", "5678\n")
        expect(page.locator(".detail .tag")).to_have_text(tags("Result given by hand", "Override"))
        before = tablet.button("Later →").bounding_box()
        tablet.tap("Open sealed cards")
        tablet.keys("Ana\tclaim")
        tablet.double_tap("Open them")
        expect(page.locator(".found small").last).to_have_text("4♥ 2♦ – 9♠ 10♣")
        expect(page.locator(".sheet .miniature .card.back")).to_have_count(0)
        expect(page.locator(".replay img")).to_have_js_property("naturalHeight", 640)
        after = tablet.button("Later →").bounding_box()
        assert after["height"] == before["height"] and after["y"] <= before["y"]
        tablet.tap("Record a ruling")
        tablet.keys("Ana\tthe guest sa\n")
        page.evaluate("sessionStorage.clear()")
        tablet.type("Supervisor's PIN", "5678\n")
        expect(page.get_by_label(tablet.words("Reason"))).to_be_focused()
        tablet.keys("id non")
        revision = it.table.view().revision
        tablet.double_tap("Void")
        expect(page.locator(".detail .decision")).to_have_text([re.compile("Ana — the guest said non")])
        expect(page.locator(".detail .tag")).to_have_text(tags("Voided", "Override", "Money owed"))
        expect(page.locator("dialog")).to_have_count(0)
        assert it.table.view().revision == revision + 1
        tablet.tap("Settle what is owed")
        tablet.keys("Ana\tpaid at the cage")
        tablet.double_tap("Settled")
        expect(page.locator(".detail .tag")).to_have_text(tags("Voided", "Override"))
