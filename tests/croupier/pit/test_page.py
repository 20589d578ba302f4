"""The pit's page, from a manager's first visit to a supervisor's ruling on his phone."""

from tests.croupier.events.streams import CLEAN, MISDEAL
from tests.croupier.pit.pits import LIMITED, code_of, pit, table
from tests.croupier.table.tables import enter
from tests.croupier.web.fingers import DOUBLE_TAP_S
from tests.croupier.web.rooms import PINS

COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };"""


def fill_in(page, **fields):
    for name, value in fields.items():
        page.locator(f"input[name={name}]").last.fill(value)
    page.wait_for_timeout(1000 * DOUBLE_TAP_S + 50)
    page.keyboard.press("Enter")


def test_a_manager_sets_the_pit_up_and_a_supervisor_rules_from_an_alert(tmp_path, visit, barriers):
    from playwright.sync_api import expect

    with table(tmp_path, "a", LIMITED + PINS) as at:
        with pit(tmp_path) as it:
            desk = visit(f"{it.url}/#staff")
            fill_in(desk, name="Anne", pin="4711", again="4712")
            expect(desk.locator("form .refusal")).to_contain_text("differ")
            fill_in(desk, again="4711")
            expect(desk.locator(".people")).to_contain_text("Anne")
            fill_in(desk, name="<i>Luc</i>", pin="1234", again="1234")
            expect(desk.locator(".people")).to_contain_text("<i>Luc</i>")
            desk.get_by_role("link", name="Tables").click()
            desk.get_by_label("The table's code").fill((code := code_of(at))[:-1])
            fill_in(desk, name="Salon")
            expect(desk.locator("form .refusal")).to_contain_text("mistyped")
            fill_in(desk, code=code)
            expect(desk.get_by_role("status")).to_have_text("The table is added.")

            phone = visit(f"{it.url}/?language=fr", 360, 740, COUNT_NOTES)
            fill_in(phone, name="<i>luc</i>", pin="1234")
            phone.locator(".tile.live").wait_for()
            phone.get_by_role("heading", name="Alertes").click()
            expect(phone.locator(".unmute")).to_be_hidden()
            assert phone.evaluate("notes") == 0 and phone.get_by_role("link").count() == 2
            enter(at.inputs, f"bank:1000 banco:3 {CLEAN} rule:void {MISDEAL}")
            expect(phone.locator(".alert.waiting")).to_have_count(2)
            assert phone.evaluate("notes") > 0 and phone.title() == "(2) Pit" and barriers(phone) == []

            phone.locator(".alert", has_text="Maldonne").get_by_role("button").click()
            expect(desk.locator(".alert.taken")).to_contain_text("Taken by <i>Luc</i>")
            phone.get_by_role("dialog").get_by_role("textbox").fill("Carte vue")
            assert barriers(phone) == []
            phone.locator("dialog button.lit").click()
            expect(phone.locator("dialog .decision")).to_contain_text("<i>Luc</i>")
            assert at.table.view().fault is None

            expect(desk.locator(".alert")).to_have_count(1)
            desk.get_by_role("button", name="Take and review").click()
            desk.get_by_label("Reason").fill("Agreed")
            desk.get_by_role("button", name="Approve").click()
            expect(desk.locator("dialog .override")).to_contain_text("Approved by Anne")
            expect(phone.locator(".alert")).to_have_count(0)
            desk.keyboard.press("Escape")

            console = visit(at.url)
            console.get_by_label("Croupier's PIN").fill("1234")
            console.keyboard.press("Enter")
            console.get_by_role("button", name="Call the supervisor").click()
            expect(console.locator("#summon")).to_have_text("Supervisor called. Cancel")
            desk.get_by_role("button", name="Take and review").click()
            expect(console.locator("#summon")).to_have_text("Anne is coming")
            expect(desk.get_by_role("dialog", name="Salon · Coup 2")).to_contain_text("As played")
            desk.keyboard.press("Escape")
            desk.get_by_role("link", name="Reports").click()
            expect(desk.locator(".chart.misdeals tr")).to_have_text("No name given1")
            with desk.expect_download() as saved:
                desk.get_by_role("link", name="Save as CSV").click()
            assert saved.value.path().read_text("utf-8-sig").startswith("Croupier,Coups,") and barriers(desk) == []
        expect(desk.locator(".problems")).to_contain_text("The pit does not answer")
