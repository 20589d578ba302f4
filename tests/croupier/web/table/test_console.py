"""The console and the display, in a real browser."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from croupier.game.rules.cards import DECK
from croupier.record.export import coups
from croupier.record.journal import Journal
from tests.croupier.table.tables import enter
from tests.croupier.web.fingers import pause_if_same_spot, settled, tap
from tests.croupier.web.rooms import PINS, room
from vision.sighting import Sighting


class Fingers:
    def __init__(self, page):
        self.page = page

    def touch(self, selector):
        # Quicker than a locator's tap, and like a finger it lands on whatever is at that spot.
        box = self.page.eval_on_selector(selector, "button => button.getBoundingClientRect().toJSON()")
        pause_if_same_spot(self.page, spot := (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        self.page.touchscreen.tap(*spot)

    def card(self, card):
        self.touch(f'.ranks [value="{card.rank}"]')
        self.touch(f".suit-{card.suit}")

    def press(self, entry):
        self.touch(f'.presses [value="{entry}"]')

    def shoe(self, label):
        tap(self.page, "Shoe", label, *["Begin a new shoe"] * (label == "New shoe"))


class Keys(Fingers):
    def card(self, card):
        self.page.keyboard.type(str(card).lower())

    def press(self, entry):
        self.page.keyboard.press({"carte": "c", "non": "n", "show:B": "b", "show:P": "p", "end": "e"}[entry])

    def shoe(self, label):
        self.page.keyboard.type("/" + {"New shoe": "shoe", "Stop card": "stop"}[label] + "\n")


@pytest.mark.parametrize("hands", [Fingers, Keys])
def test_a_whole_shoe_by_hand(tmp_path, visit, hands):
    cards = Random(2).sample(DECK, len(DECK))
    with room(tmp_path, "[house]\ndecks = 1") as it:
        page = visit(it.url, has_touch=True)
        expect(page.locator(".pad")).to_be_visible()
        croupier, view = hands(page), settled(page, it.table, 0)

        def do(action, what):
            action(what)
            now = settled(page, it.table, view.revision + 1)
            if action == croupier.shoe:
                expect(page.locator("dialog")).to_have_count(0)
            return now

        view = do(croupier.shoe, "New shoe")
        while not (view.ended and view.shoe.stop_card):
            if view.winner and not view.ended:
                if len(cards) <= 7:
                    view = do(croupier.shoe, "Stop card")
                view = do(croupier.press, "end")
            elif view.turn.step == "choose" and view.turn.hand == "player":
                view = do(croupier.press, "carte")
            else:
                view = do(croupier.card, cards.pop())
        assert view.call.endswith("The shoe is finished.")
        expect(page.locator(".beads .bead")).to_have_count(view.coup)
        view = do(croupier.shoe, "New shoe")
    assert view.shoe.previous.balanced and set(view.shoe.previous.remaining) == set(map(str, cards))
    with Journal(tmp_path, write=False) as journal:
        verdicts = [coup["verdict"] for coup in coups(journal)]
    assert len(verdicts) >= 8 and set(verdicts) == {"clean"}


def test_with_a_sabot_camera_a_coup_is_four_presses_and_a_bouncing_pedal_counts_once(tmp_path, visit):
    with room(tmp_path, 'play = "discreet"') as it:
        page = visit(it.url)
        for card in ("4H", "KS", "AD", "7C"):
            it.inputs.sighted(Sighting(card, 0.99, 0))
        expect(page.locator(".presses .lit")).to_have_count(2)
        page.keyboard.press("n")
        page.evaluate("for (const key of '  ') document.dispatchEvent(new KeyboardEvent('keydown', {key}))")
        expect(page.locator("#call")).to_have_text("Banker has seven. Banker stands. Player, show your cards.")
        expect(page.locator(".tableau .here")).to_have_text("nonS")
        for revision in (7, 8):
            page.wait_for_timeout(350)
            assert (it.table.view().revision, page.locator(".card.back").count()) == (revision - 1, 2 * (revision == 7))
            page.keyboard.press("PageDown")
            view = settled(page, it.table, revision)
        assert (view.ended, view.winner) == (True, "banker")


def test_bets_a_question_and_a_misdeal_through_to_its_ruling_while_the_guests_wait(tmp_path, visit, barriers):
    with room(tmp_path) as it:
        page, wall = visit(it.url, has_touch=True), visit(it.url + "/display", 1920, 1080)
        tap(page, "1,000", "Seat 5", "Seat 3")
        expect(wall.locator(".sums")).to_have_text(re.compile("1,000Banco · Seat 3.*Seat 5"))
        enter(it.inputs, "P:6H B:3S P:KD B:??")
        expect(page.locator("#call")).to_have_text("What is the Banker's second card?")
        assert barriers(page) == []
        tap(page, "K", "Clubs", "Player", "5", "Spades")
        expect(page.locator(".misdeal")).to_contain_text("The card goes to the Banker if he must draw")
        expect(wall.locator("#call")).to_have_text("One moment, please.")
        assert barriers(page) == []
        for key in ("ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(wall.locator("#call")).to_have_text("Banker wins, eight to six. 50 for the cognette.")
        assert barriers(wall) == []
        for revision, label in enumerate(("Paid · 50", "Undo", "Undo"), it.table.view().revision + 1):
            tap(page, label)
            settled(page, it.table, revision)
        tap(page, "Void")
        expect(page.get_by_label("Reason")).to_have_value("The Player took a card when he had to stand.")
        page.keyboard.type("Max\n")
        settled(page, it.table, revision + 1)
        tap(page, "Relief")
        page.keyboard.type("<b>Zoé</b>")
        tap(page, "Take over the table")
        expect(page.locator(".context")).to_have_text("Coup 1 · Open play · <b>Zoé</b>")
        assert (it.table.view().call, it.table.view().cognette.total) == ("The coup is void.", "0.00")


def test_in_french_on_a_phone_behind_a_pin_through_a_restart_and_a_lost_reply(tmp_path, visit, barriers):
    with room(tmp_path, 'language = "fr"\n' + PINS) as it:
        page = visit(it.url, 360, 740, has_touch=True)
        tap(page, "9", "9", "9", "9", "OK")
        expect(page.locator(".refusal")).to_have_text("Ce n'est pas le code. Vérifiez-le et réessayez.")
        assert barriers(page) == []
        tap(page, "1", "2", "3", "4", "OK", "Plus", "Relève", "Fermer", "Cartes", "4", "Cœur", "R", "Pique")
        expect(page.locator(".laid .card")).to_have_count(2)
    expect(page.locator("#call")).to_have_text("Pas de liaison avec la table. Nouvel essai…")
    with room(tmp_path, port=int(it.url.rpartition(":")[2])) as it:
        expect(page.locator("#call")).to_have_text("Carte pour la ponte.")
        page.route("**/api/entries*", lambda route: (route.fetch(), route.abort()), times=1)
        tap(page, "1", "Carreau", "6", "Trèfle")
        expect(page.locator("#call")).to_have_text("La ponte a cinq. La ponte a le choix.")
        assert it.table.view().revision == 4
        page.keyboard.type("/pass\n")
        expect(page.locator("dialog .refusal")).to_contain_text("Personne n'a de main à passer.")
        tap(page, "Fermer")
        assert barriers(page) == []
        tap(page, "Menu", "English")
        expect(page.locator("#call")).to_have_text("Player has five. Player may choose.")


def test_punto_banco_shows_only_its_own_buttons_and_works_out_a_payout(tmp_path, visit, barriers):
    with room(tmp_path, 'play = "discreet"\n[house]\nbase = "punto-banco"\nopening_burn = 0') as it:
        enter(it.inputs, "4H 9S 4D KC")
        page = visit(it.url, has_touch=True)
        expect(page.locator(".presses button")).to_contain_text(["Both hands are shown", "End of coup"])
        expect(page.locator(".seat, .rack, .money").locator("visible=true")).to_have_count(0)
        page.keyboard.type("cnswgf=m150.50")
        paid = page.locator(".paying tbody td:last-child")
        expect(paid).to_have_text(["150.50", "142.97", "1,204", "1,655.50", "1,655.50"])
        assert (page.locator("tr.wins").count(), it.table.view().revision) == (0, 4)
        page.keyboard.press("PageDown")
        expect(page.locator("tr.wins")).to_contain_text(["Banker1 to 1 · wins7.53142.97", "Player pair"])
        assert barriers(page) == []
        tap(page, "Next stake", "500", "20")
        expect(paid.nth(1)).to_have_text("494")
        tap(page, "Close", "End of coup")
        view = settled(page, it.table, 6)
        assert (view.ended, view.cognette.due) == (True, False)
        assert it.client.get("/api/payouts?stake=x").json()["detail"].startswith("'x' is not an amount")


def test_the_reason_for_a_void_is_proposed_in_the_games_own_words(tmp_path):
    with room(tmp_path, 'language = "fr"\n[house]\nbase = "punto-banco"\nopening_burn = 0') as it:
        enter(it.inputs, "P:6H B:3S P:KD B:QC P:5S")
        asked = it.client.post("/api/entries", json={"entry": "rule:void", "ask_first": True}).json()
    assert asked["reason"] == "Punto a tiré alors qu'il devait rester."
