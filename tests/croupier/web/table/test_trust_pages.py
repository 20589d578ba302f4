"""What a tired or a dishonest finger must not be able to do, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.croupier.table.tables import enter
from tests.croupier.web.fingers import middle, named, settled, tap, until
from tests.croupier.web.rooms import PINS, room
from tests.croupier.web.table.test_guide import draw, recorded
from tests.croupier.web.table.test_overrides import LIMIT, SEVEN_TO_SIX, play

pytestmark = pytest.mark.slow


def tab(page, url, pin=None):
    """Another tab of the same browser."""
    other = page.context.new_page()
    other.goto(url)
    if pin:
        sign_in(other, pin)
    return other


def sign_in(page, pin):
    page.locator("input[type=password]").fill(pin)
    page.keyboard.press("Enter")
    expect(page.locator("#gate-screen")).to_have_count(0)


def test_before_his_call_the_player_s_cards_are_turned_up_only_by_holding_abattage(tmp_path, visit, barriers):
    with room(tmp_path, 'play = "discreet"') as it:
        play(it.inputs, "4H KS AD 7C")
        page = visit(it.url, has_touch=True)
        abattage = page.locator('.presses [value="show:P"]')
        expect(abattage).to_contain_text("Abattage")
        abattage.tap()
        page.keyboard.press("p")
        page.wait_for_timeout(900)
        assert (it.table.view().revision, barriers(page)) == (4, [])
        finger, (x, y) = page.context.new_cdp_session(page), middle(abattage)
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        assert settled(page, it.table, 5).player.shown
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        play(it.inputs, "undo")
        expect(abattage).to_contain_text("Abattage")
        page.keyboard.down("p")
        assert settled(page, it.table, 7).player.shown and it.table.view().revision == 7
        page.keyboard.up("p")
        play(it.inputs, "undo carte")
        expect(abattage).to_contain_text("Player shows")


def test_undo_says_what_it_takes_back_and_the_last_confirmation_warns_and_goes_stale(tmp_path, visit):
    with room(tmp_path) as it:
        enter(it.inputs, "bank:3=1000 KS 9S 6S KD end")
        page = visit(it.url, has_touch=True)
        expect(page.locator("#undo")).to_contain_text("The cards are cleared")
        enter(it.inputs, "tip:20")
        expect(page.locator("#undo")).to_contain_text("Tip 20")
        page.keyboard.press("u")
        expect(page.locator("dialog")).to_contain_text("This takes back an entry of the séance: Tip 20.")
        enter(it.inputs, "calculated")
        tap(page, "Take it back")
        expect(page.locator("#refusal")).to_contain_text("Something else was entered meanwhile")
        assert it.table.view().undo == "calculated"

        page.goto(it.url + "/closing")
        tap(page, "2. Open the box and enter the count")
        page.keyboard.type("30\n")
        expect(page.locator("dialog .warning").first).to_contain_text("for these Banker's wins: 1.")
        enter(it.inputs, "covered:600@1")
        expect(named(page, "Close the séance")).to_be_disabled()
        expect(page.locator("dialog .refusal")).to_contain_text("out of date")


def test_the_supervisor_s_rights_stay_in_his_tab_and_signing_out_spares_the_display(tmp_path, visit, barriers):
    with room(tmp_path, 'play = "discreet"\n' + LIMIT) as it:
        play(it.inputs, f"{SEVEN_TO_SIX} fix:P2=9D")
        console = visit(it.url, has_touch=True)
        sign_in(console, "1234")
        expect(console.locator(".panels")).to_contain_text("an override of 10,000 waits for the supervisor")
        display, review = tab(console, it.url + "/display"), tab(console, it.url + "/review", "5678")
        review.reload()
        expect(review.locator(".detail .override")).to_contain_text("Card P2: was 6♠, now 9♦.")
        assert barriers(review) == []
        named(review, "Approve or dismiss").click()
        review.get_by_label("Your name").fill("Léa")
        review.get_by_label("Reason").fill("seen on the film")
        named(review, "Approve").click()
        expect(review.locator(".sheet .override")).to_contain_text("Approved by Léa")
        expect(display.locator("#call")).to_contain_text("Player wins")
        review.close()
        assert console.evaluate("fetch('/api/review/coups').then((reply) => reply.status)") == 403
        expect(tab(console, it.url + "/review").locator("#gate-screen")).to_be_visible()
        tap(console, "Menu", "Sign out")
        expect(console.locator("#gate-screen")).to_be_visible()
        play(it.inputs, "end bank:5=300")
        expect(display.locator("#call")).to_contain_text("The bank is 300.")
        assert console.evaluate("fetch('/api/health').then((reply) => reply.status)") == 403


def test_test_cards_drawn_while_the_set_up_page_reloads_are_not_recorded(tmp_path, visit):
    with room(tmp_path, '[cameras]\nsabot = "lip"\n' + PINS) as it:
        page = visit(it.url + "/setup")
        sign_in(page, "5678")
        expect(page.locator(".record")).to_contain_text("The record is paused")
        lease = it.station.practice._until
        # A reload in two halves. While requests are intercepted, Chromium may drop the page's last word.
        page.goto("about:blank")
        until(page, lambda: it.station.practice._until < lease)
        draw(it, ["4H"])
        page.go_back()
        expect(page.locator(".record")).to_contain_text("The record is paused")
        assert recorded(it) == []
        page.goto(it.url)
        expect(page.get_by_label("Croupier's PIN")).to_be_visible()
        assert not it.station.practice.is_on
