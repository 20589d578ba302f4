"""What the console relies on in the table's replies."""

import ast
import re
from pathlib import Path

import pytest

import croupier
from croupier.web.table.touch import WORDINGS
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter, opened
from tests.croupier.web.rooms import room

SYNTAX = re.compile(r"\w:\w|\w\(\"|\?\?|[Ee]nter end|such as P1")
ONLY_TYPED = ("parsing.py", "columns.py", "sheet.py", "log.py")


def refusals():
    root = Path(croupier.__file__).parent
    for path in [*root.glob("game/**/*.py"), *root.glob("table/inputs/*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes() if path.name not in ONLY_TYPED else "")):
            match node:
                case ast.Call(ast.Name("Refused"), [ast.Call(ast.Name("Text"), [ast.Constant(message)])]):
                    yield message


def test_no_refusal_of_a_touch_shows_an_entry():
    shown = {message for message in refusals() if SYNTAX.search(message)}
    assert shown - set(WORDINGS) == {"next is a live table's pedal. Write show:B, show:P or end"}, "add it to touch.py"
    assert [words for own in WORDINGS.values() for words in own.wordings().values() if SYNTAX.search(words)] == []
    assert set(WORDINGS) <= set(refusals())


def test_a_refusal_suits_its_reader_and_an_entry_for_a_past_coup_is_not_taken(tmp_path):
    with room(tmp_path) as it:

        def post(entry, **more):
            return it.client.post("/api/entries", json={"entry": entry, **more}).json().get("detail")

        assert post("banco:3").endswith("such as bank:1000")
        assert post("banco:3", typed=False) == "there is no bank yet. Touch an amount, then the Banker's seat"
        enter(it.inputs, four(9, 1))
        assert post("end", coup=1, id="e") is None and post("4H", coup=2) is None
        assert post("end", coup=1, id="e") is None
        assert post("end", coup=1) == "that was for coup 1, and the next has begun. Nothing was entered"
        assert post("KS", coup=2, age=60) is None and "before this coup began" in post("KS", age=60)
        assert (it.table.view().revision, it.table.view().ended) == (7, False)


def test_in_open_play_one_press_of_the_pedal_ends_a_finished_coup(tmp_path):
    with opened(tmp_path) as table:
        view = enter(table, f"{four(6, 7)} next")
        assert (view.ended, view.winner) == (True, "banker")
        assert not enter(table, f"{four(6, 3)} next").ended


@pytest.mark.parametrize(("cards", "winner"), [(f"{four(6, 2)} P:5S", None), (f"{four(6, 7)} P:5S", "banker")])
def test_as_played_names_no_winner_while_a_card_is_due(tmp_path, cards, winner):
    with opened(tmp_path) as table:
        assert enter(table, cards).misdeal.played.winner == winner


@pytest.mark.parametrize("call", ["", "carte"])
def test_at_the_bankers_choice_one_word_stands(tmp_path, call):
    with opened(tmp_path) as table:
        assert enter(table, f"{four(2, 3)} {call} P:9S").turn.step == "choose"
        assert enter(table, "non").winner == "banker"
