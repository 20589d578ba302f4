"""The console under a clumsy finger, on a slow link, on a small or an old tablet."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.fingers import SLOW_LINK, STOPPED_CLOCK, middle, named, settled, tap, until
from tests.croupier.web.rooms import room

pytestmark = pytest.mark.slow

WIN, MISDEAL = four(1, 9), f"{four(6, 3)} P:5S"
FRENCH = 'language = "fr"\n'


def double_tap(page, label):
    """Once more at once, and once more when the answer has come and the screen has changed."""
    page.evaluate("now += 1000")
    spot = middle(named(page, label))
    page.touchscreen.tap(*spot)
    page.touchscreen.tap(*spot)
    until(page, lambda: page.evaluate("pending") == 0)
    page.touchscreen.tap(*spot)
    until(page, lambda: page.evaluate("pending") == 0)


def test_a_double_tap_counts_once_wherever_it_falls(tmp_path, visit):
    with room(tmp_path) as it:
        page = visit(it.url, 1024, 690, SLOW_LINK + STOPPED_CLOCK, has_touch=True)

        def makes(*labels):
            before = settled(page, it.table).revision
            for label in labels:
                double_tap(page, label)
            view = settled(page, it.table, before + 1)
            assert view.revision == before + 1, labels
            return view

        enter(it.inputs, "bank:3=1000")
        tap(page, "100")
        assert makes("Seat 5").bank.covered == "100.00"
        double_tap(page, "Bank and bets")
        double_tap(page, "Seat 6")
        page.keyboard.type("50")
        assert makes("Bet", "Close").bank.covered == "150.00"
        assert makes("Undo").bank.covered == "100.00"
        assert makes("Banker passes", "Send the bets back").bank.offered_to == 4
        assert makes("Not known").player.cards[0].card == "??"
        enter(it.inputs, f"undo {MISDEAL}")
        view = makes("Let stand")
        assert (view.fault, view.burnt) == (None, [])
        assert makes("3", "Hearts").banker.cards[2].card == "3H"


def test_an_impatient_tap_waits_for_the_answer_and_a_late_one_spares_the_next_coup(tmp_path, visit):
    with room(tmp_path) as it:
        enter(it.inputs, WIN)
        page = visit(it.url, script=SLOW_LINK + STOPPED_CLOCK, has_touch=True)
        settled(page, it.table)
        page.evaluate("void (gate = new Promise((resolve) => (window.release = resolve)))")
        tap(page, "End of coup")
        page.evaluate("now += 1500")
        page.touchscreen.tap(*page.last_spot)
        enter(it.inputs, "end 4H")
        page.evaluate("release()")
        expect(page.locator("#refusal")).to_have_text(
            "That was for coup 1, and the next has begun. Nothing was entered."
        )
        assert (it.table.view().revision, it.table.view().ended, page.evaluate("pending")) == (6, False, 0)


def test_what_is_costly_is_confirmed_and_a_void_is_of_the_coup_on_show(tmp_path, visit, barriers):
    with room(tmp_path) as it:
        before = enter(it.inputs, f"{MISDEAL} end bank:3=1000 bet:4=100 {four(2, 2)}").revision
        page = visit(it.url, has_touch=True)
        expect(page.locator(".misdeal")).to_contain_text("Misdeal in coup 1")
        expect(page.locator(".pad")).to_be_visible()
        tap(page, "Shoe", "New shoe")
        expect(page.locator("dialog.narrow")).to_contain_text("The cards of coup 2 are still out.")
        assert barriers(page) == []
        tap(page, "Go back", "Close", "Seat 6")
        expect(page.locator("dialog")).to_contain_text("it has its bets")
        tap(page, "Go back")
        assert it.table.view().revision == before
        tap(page, "Incident", "Void coup 2")
        expect(page.locator("dialog.narrow")).to_contain_text("Coup 2 will have no result")
        tap(page, "Void it")
        expect(page.get_by_label("Your name")).to_be_focused()
        assert (barriers(page), it.table.view().revision) == ([], before)
        page.keyboard.type("Zoé")
        page.get_by_label("Reason").fill("a guest's claim")
        tap(page, "Void it")
        view = settled(page, it.table, before + 1)
        assert (view.coup, view.ended, view.misdeal.coup) == (2, True, 1)
        assert it.table.journal.last_entry().data["entry"] == """rule:void@2("Zoé", "a guest's claim")"""
        tap(page, "Bank and bets", "Seat 4", "5", "00", "New bank")
        expect(page.locator("dialog.narrow")).to_contain_text("Seat 3 has the bank, at 1,000.")
        assert it.table.view().revision == before + 1


def hands(view):
    return [[dealt.card for dealt in hand.cards] for hand in (view.player, view.banker)]


def test_an_unknown_card_is_not_overwritten_and_the_banker_stands_by_name(tmp_path, visit):
    with room(tmp_path) as it:
        page = visit(it.url, script=SLOW_LINK, has_touch=True)
        expect(page.locator(".pad")).to_be_visible()
        for revision, keys in enumerate(("?", "3s", "qd", "?", "9s"), 1):
            tap(page, *["Deal a card instead"] * (revision == 5))
            page.keyboard.type(keys)
            view = settled(page, it.table, revision)
        assert (hands(view), view.unplaced[0].card) == ([["??", "QD"], ["3S", "??"]], "9S")
        for revision, card in enumerate((("2", "Hearts"), ("J", "Clubs")), 6):
            tap(page, *card)
            settled(page, it.table, revision)
        page.locator(".question").get_by_role("button", name="Player").tap()
        tap(page, "Banker stands")
        view = settled(page, it.table, 9)
        assert (hands(view), view.winner) == ([["2H", "QD", "9S"], ["3S", "JC"]], "banker")
        page.keyboard.press("o")
        page.keyboard.press(" ")
        assert settled(page, it.table, 10).ended


def test_french_keys_name_the_suits_and_a_wrong_letter_turns_nothing_up(tmp_path, visit):
    with room(tmp_path, FRENCH) as it:
        page = visit(it.url, script=SLOW_LINK, has_touch=True)
        expect(page.locator(".pad")).to_be_visible()
        tap(page, "Place 3", "Fermer", "20", "Debout")
        expect(page.locator("#refusal")).to_have_text(re.compile("^[^:]*assis[^:]*$"))
        page.keyboard.type("rcdpvbt")
        device = page.context.new_cdp_session(page)
        device.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "é", "code": "Digit2"})
        page.keyboard.type("k")
        view = settled(page, it.table, 4)
        assert (hands(view), view.revision) == ([["KH", "JC"], ["QS", "2D"]], 4)


BOXES = """selector => [...document.querySelectorAll(selector)].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  const isOnTop = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  const range = document.createRange();
  range.selectNodeContents(each);
  const words = [...range.getClientRects()];
  const fits = words.every((word) => word.width <= width && word.bottom <= y + height + 2) && y + height <= innerHeight;
  return { box: [x, y, width, height].map(Math.round), name: each.textContent, isWhole: isOnTop && fits };
})"""
FIXED = (
    ".seat, .rack button, .keys:not(.where) button, .presses button, #undo, .others button:not([hidden]), .money button"
)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_button_is_on_the_screen_and_stays_where_it_is(tmp_path, visit, language):
    stories = [
        f"bank:3=100000 banco:7 {WIN} end bet:5=200000.50",
        MISDEAL,
        f"end {four(2, 3)} burn:5H carte P:9S",
        "non missed",
        "missed:1",
    ]
    with room(tmp_path, f'language = "{language}"\n[house]\nseats = 14') as it:
        page, seen = visit(it.url, has_touch=True), {}
        expect(page.locator(".pad")).to_be_visible()
        for story in stories:
            enter(it.inputs, story)
            settled(page, it.table)
            for width, height in ((1366, 650), (1024, 690), (768, 1024), (768, 950)):
                page.set_viewport_size({"width": width, "height": height})
                found = page.evaluate(BOXES, f"{FIXED}, .choices button, .lamps span")
                assert [each["name"] for each in found if not each["isWhole"]] == [], (story, width, height)
                places = [each["box"] for each in page.evaluate(BOXES, FIXED)]
                assert places == seen.setdefault((width, height), places), (story, width, height)
                for ruling in page.evaluate(BOXES, ".misdeal button"):
                    assert ruling["box"] == seen.setdefault((width, height, ruling["name"]), ruling["box"]), story
                if height > width:  # Upright, only the presses run across under the cards.
                    pad, rack, presses = (page.locator(it).bounding_box() for it in (".pad", ".rack", ".presses"))
                    assert presses["y"] < rack["y"] and rack["x"] + rack["width"] < pad["x"]
                captions = [each["box"] for each in page.evaluate(BOXES, ".lamps span")]
                assert all(one[0] + one[2] + 4 <= other[0] for one, other in itertools.pairwise(captions))


OLD_TABLET = """
delete AbortSignal.timeout;
delete Navigator.prototype.wakeLock;
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () { window.clip = this; return play.call(this); };
"""


def test_an_old_tablet_on_plain_http_with_storage_blocked_plays_and_stays_awake(tmp_path, visit):
    def without_container_queries(route):
        text = re.sub(r"(?<=\d)(cq[wh]|dvh)", "nosuchunit", route.fetch().text())
        route.fulfill(body=text.replace("container-type", "no-such-property"), content_type="text/css")

    with room(tmp_path) as it:
        page = visit(it.url, 1024, 690, OLD_TABLET, has_touch=True)
        page.route("**/*.css", without_container_queries)
        tap(page, "Menu", "Français")
        expect(page.locator("#call")).to_have_text("Faites vos jeux.")
        tap(page, "4", "Cœur")
        card, cloth = (page.locator(each).bounding_box() for each in (".laid .card", ".layout"))
        assert 50 < card["height"] < cloth["height"]
        until(page, lambda: page.evaluate("!clip.paused && clip.currentTime > 0"))
        assert page.evaluate("[clip.muted, clip.loop, clip.videoWidth]") == [False, False, 16]
        page.evaluate("clip.currentTime = 12")
        until(page, lambda: page.evaluate("!clip.paused && clip.currentTime < 10"))


def test_the_wake_lock_is_asked_for_again_and_a_page_that_cannot_start_says_so(tmp_path, visit):
    locks = "window.locks = []; WakeLock.prototype.request = async () => locks[locks.push({ released: false }) - 1];"
    with room(tmp_path) as it:
        page = visit(it.url + "/display", script=locks)
        until(page, lambda: page.evaluate("locks.length") == 1)
        page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
        page.mouse.click(5, 5)
        assert page.evaluate("locks.length") == 2
        page.route("**/start.js", lambda route: route.abort())
        page.reload()
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        expect(page.get_by_text("It needs Safari 15.5")).to_be_visible()
