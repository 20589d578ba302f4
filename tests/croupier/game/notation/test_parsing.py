from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game.notation.parsing import parse_entry, parse_line
from croupier.game.play.entries import Ruling
from croupier.game.text import Refused
from tests.croupier.game.sessions import HOUSES, evening
from tests.croupier.game.stories import checked

CLEAN = "bank:1000.50 bet:3=600 P:10H B:KS P:AD B:QC carte"


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        CLEAN.upper(),
        *(CLEAN.replace(" ", gap) for gap in (",", ", ", ";", "\t", "\xa0", " | ", ",,")),
        *(CLEAN.replace(":", colon) for colon in (" : ", "\xa0: ", "\u202f:", "：", ":\t")),
        '"' + CLEAN.replace(" ", '","') + '"',
        "bank:1000,50 bet:3 = 600 P:T♥ B:K♠ P:A♦ B:Q♣ carte",
        "bank:1000.50 bet:3=600 P:10 ♥\ufe0f B:K\xa0♠ P:A ♦ B:Q ♣ carte",
        'bank:1 000,50 € bet:3=600,00,P:10♥\ufe0f,B:R♤,P:1D,B:DC,carte # é: ("x")',
        "\ufeffbank:1,000.50 bet:3=600 player:10h banker:ks P:AD B:QC Carte\r\n",
        "bank:1.000,5 bet:3=600 P:10H B:KS P:AD B:QC carte",
    ],
)
def test_a_line_as_people_type_it(typed):
    assert parse_line(typed) == parse_line(CLEAN)


def test_a_comma_before_a_card_is_not_a_decimal_comma():
    assert parse_line("bank:1000,10H,4S,7?") == parse_line("bank:1000 10H 4S 7?")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("bank:1,000", "may mean thousands or decimals"),
        ("bank:1.000", "may mean thousands or decimals"),
        ("bank:-5", "not an amount"),
        ("bank:1e9", "not an amount"),
        ("bank:NaN", "not an amount"),
        ("bank:" + "9" * 5000, "largest amount"),
        ("P:11H", "'11H' is not a card"),
        ("crate", "Did you mean 'carte'"),
        ("flag:droped_card", "Did you mean 'dropped_card'"),
        ("4H " * 40_000, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_entry_is_named(typed, said):
    with pytest.raises(Refused, match=said):
        parse_line(typed)


def test_every_entry_reads_back_from_its_own_text():
    for text in set(evening(Random(1), 600, HOUSES[1], True, slips=0.8)) - {"nonsense"}:
        assert parse_entry(str(parse_entry(text))) == parse_entry(text)


@pytest.mark.slow
@given(st.text(max_size=30), st.text(max_size=30))
def test_names_and_reasons_survive_whatever_they_hold(by, reason):
    ruling = Ruling("void", 3, by, reason)
    assert parse_entry(str(ruling)) == ruling


PIECES = ["P", "B", "4H", "??", "XX", ":", "=", " ", " ", ",", "bank:", "bet:", "fix:", "to:", "rule:void", "end", "1"]


@given(st.lists(st.sampled_from([*PIECES, '("', '")', "\\", "#", "@", "set:decks=", "²"]) | st.text(max_size=2)))
def test_any_line_is_judged_or_refused(pieces):
    with suppress(Refused):
        assert all(coup["verdict"] in ("clean", "misdeal", "unresolved") for coup in checked("".join(pieces)))
