"""Slips of a busy croupier that the console must not turn into wrong cards or wrong money."""

import pytest
from playwright.sync_api import expect

from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.fingers import SLOW_LINK, STOPPED_CLOCK, named, settled, tap
from tests.croupier.web.rooms import PINS, room
from tests.croupier.web.table.test_money import WIN, stakes
from tests.croupier.web.table.test_tablet import BOXES, FRENCH, MISDEAL, hands

pytestmark = pytest.mark.slow

CLOSE_THE_GATE = "void (gate = new Promise((resolve) => (window.release = resolve)))"


def opened(visit, it, *screen, **device):
    page = visit(it.url, *screen, has_touch=True, **device)
    expect(page.locator(".pad")).to_be_visible()
    settled(page, it.table)
    return page


def test_the_banker_draws_at_his_choice_though_the_player_never_spoke(tmp_path, visit):
    with room(tmp_path) as it:
        enter(it.inputs, "2H 3S 10D QC P:9D")
        page = opened(visit, it)
        expect(page.locator(".presses .lit")).to_contain_text(["Banker draws", "Banker stands"])
        tap(page, "Banker draws")
        expect(page.locator("#call")).to_have_text("Banker has three. Card for the Banker.")


def test_a_card_keyed_under_a_question_answers_it_and_none_is_put_while_the_pad_deals(tmp_path, visit):
    with room(tmp_path) as it:
        page = opened(visit, it)
        page.keyboard.type("?3s")
        settled(page, it.table, 2)
        expect(page.locator(".announcement")).not_to_contain_text("What is")
        page.keyboard.type("qdjc")
        expect(page.locator("#call")).to_have_text("What is the Player's first card?")
        tap(page, "7", "Hearts")
        view = settled(page, it.table, 5)
        assert (hands(view), view.unplaced) == ([["7H", "QD"], ["3S", "JC"]], [])


def test_cards_keyed_ahead_of_a_slow_link_go_where_they_are_due(tmp_path, visit):
    with room(tmp_path) as it:
        page = opened(visit, it, script=SLOW_LINK)
        page.evaluate(CLOSE_THE_GATE)
        page.keyboard.type("2h3sqdjc5s")
        page.evaluate("release()")
        settled(page, it.table, 5)
        page.keyboard.type("4d")
        view = settled(page, it.table, 6)
        assert (hands(view), view.call_kind) == ([["2H", "QD", "5S"], ["3S", "JC", "4D"]], "call")


def test_a_forgotten_plaque_does_not_turn_a_banco_into_a_bet(tmp_path, visit):
    with room(tmp_path) as it:
        enter(it.inputs, "bank:3=1000 banco:4")
        page = opened(visit, it, script=STOPPED_CLOCK)
        tap(page, "100")
        enter(it.inputs, "4H")
        settled(page, it.table)
        enter(it.inputs, "9S QD JC end")
        settled(page, it.table)
        page.evaluate("now += 1000")
        tap(page, "Seat 5")
        assert stakes(settled(page, it.table, 8)) == [(5, 1950)]
        for revision, (answer, staked) in enumerate((("Put 50 there", [(6, 50)]), ("Banco", [(6, 1950)])), 5):
            enter(it.inputs, "undo")
            settled(page, it.table)
            page.evaluate("now += 1000")
            tap(page, "50")
            page.evaluate("now += 11000")
            tap(page, "Seat 6")
            expect(page.locator("dialog")).to_contain_text("50 was picked up a while ago")
            page.evaluate("now += 1000")
            tap(page, answer)
            assert stakes(settled(page, it.table, 2 * revision)) == staked


def test_a_void_and_a_pass_ask_first_even_of_a_key_that_is_held_down(tmp_path, visit):
    with room(tmp_path, FRENCH) as it:
        before = enter(it.inputs, f'relief("Zoé") bank:3=1000 bet:4=300 {MISDEAL}').revision
        page = opened(visit, it)
        named(page, "Annuler le coup").focus()
        page.keyboard.down("Enter")
        expect(page.locator("dialog input:focus")).to_have_count(1)
        page.keyboard.down("Enter")
        page.keyboard.up("Enter")
        tap(page, "Revenir")
        assert settled(page, it.table).revision == before
        before = enter(it.inputs, "rule:restore end bet:5=200").revision
        tap(page, "La main passe")
        expect(page.locator("dialog")).to_contain_text("Les mises, 200 en tout, sont rendues.")
        assert it.table.view().revision == before
        tap(page, "Rendre les mises")
        assert settled(page, it.table, before + 1).bank.suite == "1285.00"


def test_a_refused_move_keeps_its_guest_chosen_and_a_name_goes_with_him(tmp_path, visit):
    with room(tmp_path) as it:
        enter(it.inputs, "bank:3=1000 bet:4=300 4H")
        page = opened(visit, it)
        tap(page, "Bank and bets", "Seat 4", "Moves to…", "Seat 7")
        expect(page.locator("dialog .refusal")).to_contain_text("between coups")
        expect(page.locator('.seats [aria-pressed="true"]')).to_have_accessible_name("Seat 4")
        tap(page, "Name…")
        page.keyboard.type("<b>Léa\n")
        settled(page, it.table, 4)
        enter(it.inputs, "9S QD JC end")
        tap(page, "Moves to…")
        expect(page.locator(".seats").get_by_role("button", name="Standing")).to_be_disabled()
        tap(page, "Seat 7")
        expect(page.locator('.seats [aria-pressed="true"]')).to_have_accessible_name("Seat 7")
        expect(page.locator('.seat[value="7"] b')).to_have_text("7 <b>Léa")


def azerty(page, figures):
    """The top row of a French keyboard, without Shift."""
    device = page.context.new_cdp_session(page)
    for figure in figures:
        sign = "à&é\"'(-è_ç"[int(figure)]
        device.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": sign, "text": sign, "code": f"Digit{figure}"})
        device.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": sign, "code": f"Digit{figure}"})
    page.keyboard.press("Enter")


def test_the_money_has_keys_and_a_french_top_row_types_figures(tmp_path, visit):
    with room(tmp_path, PINS) as it:
        page = visit(it.url)
        expect(page.locator("input:focus")).to_have_count(1)
        azerty(page, "1234")
        expect(page.locator(".pad")).to_be_visible()
        for key, figures in (("=", "500"), ("s", "12")):
            page.keyboard.press(key)
            azerty(page, figures)
        assert settled(page, it.table, 1).call == "The highest bid is 500. Any higher bid?"
        page.evaluate("for (const key of 'ww') document.dispatchEvent(new KeyboardEvent('keydown', {key}))")
        settled(page, it.table, 2)
        page.keyboard.type("s7\n")
        view = settled(page, it.table, 3)
        assert (view.bank.banker, stakes(view)) == (12, [(7, 500)])
        enter(it.inputs, f"{WIN} end")
        settled(page, it.table)
        page.keyboard.type("gfz")
        view = settled(page, it.table, 11)
        assert (stakes(view), view.cognette.due, view.call) == ([(7, 975)], False, "No more bets.")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_phone_shows_all_without_scrolling_and_a_misdeal_with_the_lamps(tmp_path, visit, barriers, language):
    always = ".seat, .presses button, #undo, .trays button"
    trays = {
        "cards": ".keys button",
        "money": ".rack button, .money button",
        "more": ".others > :not(#pad-switch, [hidden])",
    }

    def cut_off(selector):
        return [each["name"] for each in page.evaluate(BOXES, f"{always}, {selector}") if not each["isWhole"]]

    with room(tmp_path, f'language = "{language}"') as it:
        enter(it.inputs, f"bank:3=1000 banco:7 {four(6, 3)}")
        page = opened(visit, it, 360, 664, script=STOPPED_CLOCK)
        for tray, selector in trays.items():
            page.evaluate("now += 1000")
            page.locator(f'.trays [value="{tray}"]').tap()
            assert cut_off(selector) == [], tray
        enter(it.inputs, "P:5S")
        expect(page.locator(".misdeal")).to_be_visible()
        assert cut_off(".misdeal button, .lamps span") == []
        assert (page.evaluate("document.documentElement.scrollHeight"), barriers(page)) == (664, [])
        enter(it.inputs, "rule:restore")
        expect(page.locator(".trays .lit")).to_have_attribute("value", "money")
        expect(page.locator(".pad")).to_be_visible()
