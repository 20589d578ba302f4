"""A chef de table closes the séance on a tablet."""

import re

import pytest
from playwright.sync_api import expect

from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import eventually, room
from tests.croupier.web.tablet import SLOW_LINK, Tablet

pytestmark = pytest.mark.slow
WIN = f" {four(6, 9)} end "


def pages(page):
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


@pytest.mark.parametrize(
    ("language", "size", "point", "figures"),
    [
        ("en", (1024, 690), ".", ["147.50", "147.10", "−0.40", "147.50"]),
        ("fr", (768, 1024), ",", ["147,50", "147,10", "−0,40", "147,50"]),
    ],
)
def test_staff_a_tip_the_count_and_the_sheet(tmp_path, visit, barriers, language, size, point, figures):
    with room(tmp_path, f'language = "{language}"\nhouse = "france"') as it:
        enter(it.inputs, 'relief("Zoé") bank:3=1000 banco:4' + WIN + "banco:4" + WIN)
        page = visit(it.url + "/closing", *size, script=SLOW_LINK, has_touch=True, timezone_id="Asia/Kolkata")
        tablet = Tablet(page, language)
        expect(tablet.button("2. Open the box and enter the count")).to_be_disabled()
        tablet.type("Table number", "3")
        tablet.type("Name", "<b>Léa</b>")
        tablet.double_tap(tablet.words("Add as {role}").format(role="Changeur"))
        expect(page.locator(".names span")).to_have_text(["Zoé", "<b>Léa</b>"])
        tablet.double_tap("Add a tip")
        tablet.tap("2")
        tablet.button("0").tap()
        tablet.double_tap("OK")
        tablet.double_tap("Paid")
        tablet.double_tap("1. Write down the calculated cognette")
        tablet.double_tap("2. Open the box and enter the count")
        tablet.tap("1")
        for key in f"47{point}1":
            tablet.button(key).tap()
        tablet.double_tap("OK")
        expect(page.locator("dialog dd").last).to_have_text(figures[2])
        tablet.double_tap("Close the séance")
        expect(page.locator(".cognette-lines dd")).to_have_text(figures)
        assert it.table.view().revision == 14 + 6
        seance = it.client.get("/api/closing?zone=Asia/Kolkata").json()["seance"]
        assert (seance["table"], seance["tips"], seance["closed"][-6:]) == (3, "20.00", "+05:30")
        expect(page.locator(".table-lines dd").nth(3)).to_contain_text(seance["closed"][11:16])
        assert barriers(page) == [] and pages(page) == [1, 1]
        eventually(lambda: any("backed up" in line for line in it.warnings))


def test_an_empty_box_a_count_taken_back_and_a_crowded_sheet(tmp_path, visit):
    with room(tmp_path, 'language = "fr"\nhouse = "france"') as it:
        enter(it.inputs, ("bank:3=100000 banco:4" + WIN + "paid pass pause resume ") * 12 + "bank:5=10")
        enter(it.inputs, " ".join(f"rule:void@{coup}" for coup in range(1, 13)) + " calculated")
        for number in range(15):
            it.inputs.submit("staff:croupier", "test", by=f"Marie-Antoinette de la Tour d'Auvergne {number}")
        page = visit(it.url + "/closing", 1024, 690, has_touch=True)
        tablet = Tablet(page, "fr")
        tablet.tap("2. Open the box and enter the count")
        page.keyboard.type("0\n")
        tablet.tap("Close the séance")
        expect(page.locator(".cognette-lines dd").nth(1)).to_have_text("0,00")
        assert pages(page) == [1, 1]
        tablet.tap("Open a séance")
        tablet.double_tap("← Earlier")
        expect(page.locator(".leaf h2")).to_contain_text("Clôture de la séance")
        expect(tablet.button("Reopen")).to_be_disabled()
        enter(it.inputs, "undo")
        tablet.tap("Later →")
        tablet.tap("Reopen")
        tablet.double_tap("Take back the count")
        expect(page.locator(".leaf h2")).to_contain_text("Séance non clôturée")
        assert it.table.view().bank.amount == "10.00"


def test_a_club_sees_what_each_guest_has_won_and_is_asked_for_no_changeur(tmp_path, visit):
    with room(tmp_path) as it:
        bets = " ".join(f"bet:{seat}={seat}" for seat in range(2, 13))
        enter(it.inputs, f'guest:1("<b>Léa") bank:1=1000 {bets}' + WIN + "paid calculated")
        page = visit(it.url + "/closing")
        expect(page.locator(".guests-lines dl > div").first).to_have_text("<b>Léa+73.10")
        expect(page.get_by_role("button", name="Add as")).to_have_text(["+ Croupier"])
        assert pages(page) == [1, 1]
        assert it.client.get("/api/closing").json()["warnings"] == []
