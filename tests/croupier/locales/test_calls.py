import pytest

from croupier.game.house_file import parse_house
from croupier.game.text import Refused
from croupier.voice.script import common_sentences
from tests.croupier.table.tables import opened

CLUB = """[calls]
"The bank is {size}." = { en = "{size} in the bank." }
"faites vos jeux" = { fr = "Messieurs, faites vos jeux." }
"Banker wins, {high} to {low}." = "Bank, {high} over {low}."
two = { en = "deuce" }
"""


def test_a_house_rewords_its_calls_and_they_outlive_a_restart(tmp_path):
    with opened(tmp_path, house=parse_house(CLUB, "club")) as table:
        for entry in ("shoe", "bank:1000"):
            table.submit(entry, "api")
    with opened(tmp_path, house=parse_house(CLUB, "club")) as table:
        assert table.view("en").call == "1,000 in the bank. Place your bets."
        assert table.view("fr").call == "Un banco de 1\u202f000. Messieurs, faites vos jeux."
        for entry in ("P:KH", "B:9S", "P:2D", "B:QC", "show:B", "show:P"):
            table.submit(entry, "api")
        assert table.view("en").call.startswith("Nine, la grande. Bank, nine over deuce.")
        assert table.view("fr").call.startswith("Neuf, la grande. Bank, neuf over deux.")


def test_the_voice_has_the_houses_words_ready():
    ready = common_sentences("fr", parse_house(CLUB, "club"))
    assert "Messieurs, faites vos jeux." in ready and "Faites vos jeux." not in ready


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('"Place yur bets." = "Bets."', 'Did you mean "Place your bets."'),
        ('"The bank is {size}." = "Bank: {sum}."', "has no {sum}"),
        ('"Banco." = { xx = "Banco!" }', "is a text in quotes"),
        ('"Banco." = ""', "is a text in quotes"),
        ('"No more bets." = "Done."\n"Rien ne va plus." = "Fini."', "reworded twice"),
        ("decks = 8", "Move it above"),
    ],
)
def test_a_slip_in_the_calls_is_named(line, cause):
    with pytest.raises(Refused) as refusal:
        parse_house(f"[calls]\n{line}", "club")
    assert cause in str(refusal.value)
