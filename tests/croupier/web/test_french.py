import ast
from pathlib import Path

from playwright.sync_api import expect

import croupier
from hardware.lamps import Button, Press
from tests.croupier.web.rooms import room

ONLY_FOR_FILES = ("columns.py", "keywords.py", "sheet.py", "house_file.py", "log.py", "settings.py", "typed_toml.py")


def test_every_refusal_that_a_console_can_meet_has_its_french():
    root = Path(croupier.__file__).parent
    english_only = [
        ast.unparse(node.args[0])
        for path in [*root.glob("game/**/*.py"), *root.glob("table/*.py")]
        if path.name not in ONLY_FOR_FILES
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refused"
        if isinstance(node.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert english_only == ["'a log has one coup a line. Begin a new line with that card'"]


def test_refusals_come_in_the_tables_language_unless_another_is_asked_for(tmp_path):
    with room(tmp_path, 'language = "fr"') as it:
        said = [
            it.client.post(f"/api/entries{q}", json={"entry": "bank:x"}).json()["detail"] for q in ("", "?language=en")
        ]
    assert said == [
        "dans 'bank:x', 'x' n'est pas un montant. Écrivez 1000 ou 1000,50",
        "in 'bank:x', 'x' is not an amount. Write it as 1000 or 1000.50",
    ]


def test_a_button_that_did_nothing_is_reviewed_in_french(tmp_path):
    with room(tmp_path, 'language = "fr"') as it:
        it.inputs.submit("4H", "api")
        it.station.pressed(Press(button=Button.NEXT, id="1", age=0))
        step = it.client.get("/api/review/coups/1").json()["steps"][-1]
    assert step["text"] == "Le bouton next est resté sans effet : il n'y a rien à montrer ni à terminer. Donnez d'abord"


def test_a_french_console_explains_a_board_and_the_journal_in_french(tmp_path, visit):
    with room(tmp_path, f"language = 'fr'\n[lights]\nports = ['{tmp_path / 'gone'}']") as it:
        it.table.journal._db.execute(
            "CREATE TEMP TRIGGER no BEFORE INSERT ON journal BEGIN SELECT RAISE(FAIL, 'no'); END"
        )
        assert it.client.post("/api/entries", json={"entry": "4H"}).status_code == 507
        page = visit(it.url)
        expect(page.locator("#health")).to_contain_text("Journal en panne")
        page.locator("#health").click()
        expect(page.locator("dialog p").nth(1)).to_contain_text("gone : Le boîtier est introuvable. Branchez-le")
        expect(page.locator("dialog p").nth(2)).to_contain_text("Plus aucune saisie n'est enregistrée")
