import ast
from pathlib import Path

import croupier
from tests.croupier.web.rooms import room

ONLY_FOR_FILES = ("house_file.py", "log.py")


def test_every_refusal_that_a_console_can_meet_has_its_french():
    root = Path(croupier.__file__).parent
    english_only = [
        ast.unparse(node.args[0])
        for path in [*root.glob("game/*.py"), *root.glob("table/*.py")]
        if path.name not in ONLY_FOR_FILES
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Refused" and len(node.args) < 2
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
