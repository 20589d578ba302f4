from playwright.sync_api import expect, sync_playwright

from croupier.table.station import Options
from croupier.web.table_app import live_table
from tests.programs import need

expect.set_options(timeout=30_000)


def test_a_coup_by_keys_and_taps_through_a_correction_to_a_ruling(tmp_path):
    chromium = need("chromium")
    with live_table(Options(tmp_path, open_play=True), port=0) as live, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(live.url)
        call = page.locator("#call")
        expect(call).to_have_text("Place your bets.")

        def tap(*labels):
            for label in labels:
                page.get_by_role("button", name=label, exact=True).click()

        page.keyboard.press("/")
        for entry in ("4H", "3S", "KD"):
            page.keyboard.type(entry + "\n")
        tap("K", "♣")
        expect(call).to_have_text("Player has four. Card for the Player.")
        expect(page.locator("#lamps")).to_contain_text("card due")
        page.keyboard.press("c")
        tap("8", "♠")
        expect(call).to_have_text("Banker wins, three to two.")
        tap("4H: correct it", "6", "♥")
        expect(page.locator("#misdeal")).to_contain_text("Restored: Player 6H KD · Banker 3S KC 8S")
        tap("Restore")
        expect(call).to_have_text("Player wins, six to one. The sabot passes.")
        assert errors == []
