"""Money on the console, in a real browser."""

from collections import Counter
from decimal import Decimal
from random import Random

import pytest
from playwright.sync_api import expect

from croupier.game.rules.cards import DECK
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.fingers import SLOW_LINK, STOPPED_CLOCK, middle, named, settled, slide, tap
from tests.croupier.web.rooms import room

pytestmark = pytest.mark.slow

WIN, LOSS = four(1, 9), four(9, 1)
COUNT_TOUCHES = "window.touches = 0; addEventListener('touchstart', () => touches++, true);"


def stakes(view):
    return [(stake.seat, Decimal(stake.amount)) for stake in view.bank.stakes]


def shoe_of_touches(it, page, seed):
    """Six decks, with the guests that docs/measurements.md describes. Gives the touches of each kind, and the coups."""
    rng, counted = Random(seed), Counter()
    cards = rng.sample(DECK * 6, len(DECK) * 6)

    def touch(kind, target, plaque=None):
        revision, before = it.table.view().revision, page.evaluate("now += 1000, touches")
        if plaque:
            slide(page, page.locator(f'.plaques [value="{plaque}.00"]'), target)
        else:
            page.touchscreen.tap(*middle(target))
        view = settled(page, it.table, revision + 1)
        counted[kind] += page.evaluate("touches") - before
        return view

    def seat(number):
        return page.locator(f'.seat[value="{number}"]')

    enter(it.inputs, "shoe")
    view, bets = settled(page, it.table), []
    while len(cards) > 7:
        if view.bank.amount is None:
            holder, size = view.bank.offered_to, rng.choice([200, 500, 1000])
            view = touch("bank", seat(holder), size)
            assert (view.bank.banker, Decimal(view.bank.amount)) == (holder, size)
        guests = [number for number in range(1, 13) if number != view.bank.banker]
        bets = [bet for bet in bets if bet[0] in guests]
        if (follower := view.bank.suivi) and rng.random() < 0.7:
            view, bets = touch("banco", named(page, "Suivi")), []
            assert stakes(view) == [(follower, Decimal(view.bank.amount))]
        elif bets and rng.random() < 0.7:
            view = touch("bets", named(page, "Same bets"))
        elif rng.random() < 0.7:
            view, bets = touch("banco", seat(caller := rng.choice(guests))), []
            assert stakes(view) == [(caller, Decimal(view.bank.amount))]
        else:
            for number, size in (bets := [(each, rng.choice([20, 50])) for each in rng.sample(guests, 2)]):
                view = touch("bets", seat(number), size)
        assert not bets or sorted(stakes(view)) == sorted(bets)
        counted["banco coups"] += not bets
        view = enter(it.inputs, str(cards.pop()))
        while not view.winner:
            has_choice = view.turn.step == "choose"
            view = enter(it.inputs, "carte" if has_choice else f"{view.turn.hand}:{cards.pop()}")
        enter(it.inputs, "end")
        if (view := settled(page, it.table)).cognette.due:
            view = touch("paid", page.locator("#paid"))
    assert {past.verdict for past in view.history} == {"clean"}
    return counted, view.coup


def test_a_banco_is_one_touch_and_a_shoe_under_two_a_coup(tmp_path, visit):
    with room(tmp_path, 'house = "france"') as it:
        page = visit(it.url, 1024, 690, COUNT_TOUCHES + STOPPED_CLOCK, has_touch=True)
        touches, coups = shoe_of_touches(it, page, seed=1)
    print(dict(touches), f"in {coups} coups")
    assert coups > 55 and touches["banco"] == touches["banco coups"] > 30
    assert touches["bank"] + touches["banco"] + touches["bets"] < 2 * coups


def test_an_auction_bets_that_go_back_and_the_limits_on_the_display(tmp_path, visit, barriers):
    house = "[house]\nminimum_bank = 100\nminimum_bet = 25\nplaques = [15, 25, 100, 500]"
    with room(tmp_path, house) as it:
        page = visit(it.url, 768, 1024, SLOW_LINK, has_touch=True)
        expect(page.locator(".plaques button")).to_have_text(["15", "25", "100", "500"])
        tap(page, "500", "Seat 3", "100", "100", "Seat 4")
        expect(page.locator("#remarks")).to_have_text("Seat 4: a bid of 200 is too low. The highest is 500.")
        tap(page, "Keypad", "6", "00", ".", "5")
        assert page.get_by_label("Amount", exact=True).last.get_attribute("inputmode") == "none"
        assert barriers(page) == []
        tap(page, "OK", "Seat 4", "Sold", "500", "Seat 6", "500", "Seat 5", "15", "Standing")
        expect(page.locator("#remarks")).to_have_text(
            "Seat 6: 399.50 goes back. Standing: 15 goes back. Standing: the minimum bet is 25."
        )
        expect(page.locator(".seat.banks, .seat.stakes")).to_have_text(["4Sabot", "5500", "6100.50"])
        expect(page.locator(".seat:has(.holds)")).to_have_attribute("value", "5")
        assert barriers(page) == []
        wall = visit(it.url + "/display", 1280, 720)
        expect(wall.locator(".limits span")).to_have_text(["Minimum bank 100", "Minimum bet 25"])


def test_a_seat_means_what_the_touches_before_it_have_made_it_mean(tmp_path, visit):
    with room(tmp_path, 'house = "france"') as it:
        page = visit(it.url, script=SLOW_LINK, has_touch=True)
        settled(page, it.table)
        page.evaluate("void (gate = new Promise((resolve) => (window.release = resolve)))")
        tap(page, "500", "Seat 1", "Seat 7")
        page.evaluate("release()")
        view = settled(page, it.table, 2)
        assert (view.bank.banker, stakes(view)) == (1, [(7, 500)])
        enter(it.inputs, LOSS)
        expect(page.locator("#why")).to_contain_text("opens a bank of 500")
        tap(page, "Bank declined", "Seat 3", "Banker passes", "Seat 4")
        view = settled(page, it.table, 10)
        assert (view.bank.banker, view.bank.amount) == (4, "500.00")


def test_sold_goes_to_the_last_bid_even_if_that_is_still_on_its_way(tmp_path, visit):
    with room(tmp_path, 'house = "france"') as it:
        enter(it.inputs, "bid:3=200")
        page = visit(it.url, script=SLOW_LINK, has_touch=True)
        revision = settled(page, it.table).revision
        page.evaluate("void (gate = new Promise((resolve) => (window.release = resolve)))")
        tap(page, "500", "Seat 4", "Sold")
        page.evaluate("release()")
        bank = settled(page, it.table, revision + 2).bank
        assert (bank.stage, bank.banker, bank.amount) == ("held", 4, "500.00")


def test_by_keys_enter_bids_during_bidding_and_a_guest_moves_with_his_suivi(tmp_path, visit, barriers):
    with room(tmp_path) as it:
        page = visit(it.url, script=SLOW_LINK, has_touch=True)
        tap(page, "Bank and bets", "Seat 5")
        for key in ("5", "0", "9", "Backspace", "0", "Enter", "Enter"):
            page.keyboard.press(key)
        settled(page, it.table, 1)
        tap(page, "Seat 3")
        page.keyboard.type("1,000\n")
        expect(page.locator(".keypad small")).to_have_text("Figures only, with at most two decimals.")
        assert barriers(page) == []
        page.keyboard.press("Control+a")
        page.keyboard.type("1 000\n")
        bank = settled(page, it.table, 2).bank
        assert (bank.banker, bank.amount, bank.stakes) == (3, "1000.00", [])
        enter(it.inputs, f"banco:7 {WIN} end")
        tap(page, "Seat 7", "Moves to…", "Seat 9", "Close", "Suivi")
        assert stakes(settled(page, it.table, 10)) == [(9, 1950)]
        tap(page, "Seat 9")
        expect(page.locator("dialog")).to_be_visible()
        tap(page, "Leaves the table")
        view = settled(page, it.table, 11)
        assert (view.bank.suivi, stakes(view)) == (None, [])


def test_what_was_covered_is_given_on_the_keypad_and_what_is_owed_is_shown(tmp_path, visit):
    with room(tmp_path) as it:
        enter(it.inputs, f"bank:3=1000 {WIN} end")
        page = visit(it.url, has_touch=True)
        tap(page, "Another amount", "6", "00", "OK")
        assert settled(page, it.table, 7).bank.amount == "1570.00"
        enter(it.inputs, f"banco:4 {LOSS} end bank:4=100 rule:void@1")
        expect(page.locator(".account")).to_contain_text("Owed: the Banker −570")
        tap(page, "Settled")
        expect(page.locator(".account.owing")).to_have_count(0)
