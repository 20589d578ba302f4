import ast
import re
import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from croupier import locales
from croupier.game.text import PLACEHOLDER, Refused, Text, amount, verbatim
from croupier.locales.source import PACKAGE, every_message

UPDATE = "run `python -m croupier.locales`, and translate what it lists"


def test_every_message_has_its_french_and_no_french_is_left_over():
    assert set(locales.messages("fr")) ^ every_message() == set(), UPDATE


@pytest.mark.parametrize("language", locales.languages()[1:])
def test_a_translation_has_the_placeholders_of_its_message(language):
    messages = locales.messages(language).items()
    assert [en for en, own in messages if set(PLACEHOLDER.findall(en)) != set(PLACEHOLDER.findall(own))] == []


def test_each_message_is_written_out_where_it_is_used_and_is_given_its_values():
    wrong = []
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("Text"), [ast.Constant(message)], values):
                    if set(PLACEHOLDER.findall(message)) != {value.arg for value in values}:
                        wrong.append(message)
                case ast.Call(ast.Name("Text"), [ast.JoinedStr() | ast.BinOp(ast.Constant())] | [_, _]):
                    wrong.append(ast.unparse(node))
    for path in PACKAGE.rglob("*.js"):
        wrong += re.findall(r'(?<![\w.])(?<!function )t\(\s*(?:[^"\s].*|"[^"]*",\s*["`].*)', path.read_text("utf-8"))
    assert wrong == []


@pytest.mark.parametrize(
    ("value", "english", "french"),
    [("50.00", "50", "50"), ("1203802.5", "1,203,802.50", "1\u202f203\u202f802,50"), ("0.05", "0.05", "0,05")],
)
def test_an_amount_is_written_as_each_language_writes_it(value, english, french):
    assert amount(Decimal(value)).wordings() == {"en": english, "fr": french}


@given(st.text() | st.sampled_from(["{cause}", "{typed}", "Burn", "a|b", "%s"]))
def test_what_a_user_typed_stays_as_it_is(typed):
    text = Text("in {typed}, {cause}", typed=typed, cause=verbatim(typed))
    assert (text.en, text.fr) == (f"in {typed}, {typed}", f"dans {typed}, {typed}")


def test_a_text_is_stored_as_its_wordings_and_an_old_one_speaks_english_in_a_newer_language():
    stored, text = TypeAdapter(Text), Text("Seat {seat}", seat=3) + Text("Burn")
    assert stored.dump_python(text) == {"en": "Seat 3 Burn", "fr": "Place 3 Brûler"}
    back = stored.validate_json(stored.dump_json(text))
    assert (back, back.say("de")) == (text, "Seat 3 Burn")


def test_a_refusal_in_plain_english_is_not_translated():
    assert Refused("Burn").say("fr") == "Burn"


def test_english_does_not_wait_for_babel():
    play = "from croupier.game.wording import words; words.result('player', 9, 2).en; import croupier.cli.main, sys"
    subprocess.run([sys.executable, "-c", f"{play}; sys.exit('babel' in sys.modules)"], check=True)


@pytest.mark.parametrize("language", locales.languages())
def test_a_games_own_words_are_for_messages_that_exist(language):
    own, known = locales.game_messages("punto-banco", language), locales.messages("fr")
    assert own.keys() - known.keys() == set(), f"rename or remove it in locales/punto-banco/{language}.po too"
    assert [en for en, fr in own.items() if set(PLACEHOLDER.findall(en)) != set(PLACEHOLDER.findall(fr))] == []
