import csv
import io
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game.log import as_json, check_coup, check_log
from croupier.game.rules.cards import DECK
from croupier.game.text import Refused

DREW_ON_SIX = as_json(check_coup("P:6H B:3S P:KD B:KC P:5S"))


def judged(text, warn=lambda line: None):
    return [as_json(verdict) for _, verdict in check_log(io.StringIO(text), warn=warn)]


@pytest.mark.parametrize(
    "text",
    [
        "P1,B1,P2,B2,P3,B3\n6H,3S,KD,KC,5S,\n",
        "# P1,B1,P2,B2,P3,B3\n6H,3S,KD,KC,5S,\n",
        "#P1,B1,P2,B2,P3,B3\n6H,3S,KD,KC,5S\n",
        "# P1 B1 P2 B2 P3 B3\n6H,3S,KD,KC,5S,\n",
        "#,P1,B1,P2,B2,P3,B3\n1,6H,3S,KD,KC,5S,\n",
        'sep=;\n"Table; 2";;\n;;\nPlayer 1;Player 2;Player 3;Banker 1;Banker 2;Banker 3\n6H;KD;5S;3S;KC;\n;;;;;',
        "sep=~\nP1~P2~P3~B1~B2~B3\n6H~KD~5S~3S~KC~\n",
        "\ufeffB3\tb2\tB 1\tp_3\tPlayer's 2nd card\tPLAYER CARD 1\n-\t♣K\t3 ♠\t5 s\tP:KD\t6h\n",
        "Séance du 3 mai\nPonte 1;Ponte 2;Ponte 3;Banquier 1;Banquier 2;Banquier 3\n6♥;R♦;5♠;3♠;R♣;—\n",
        'Time,Notes,P1,B1,P2,B2,P3,B3,Dealer\n20:15,"he said ""7H"",\nthen left",6H,3S,KD,KC,5S,,JS\nTotal,,,,,,,,',
        "P1 P2 P3 B1 B2 B3\n6H KD 5S 3S KC -  # six, and drew\n",
        "P1,B1,P2,B2,P3,B3\n# first shoe, slow\n6H,3S,KD,KC,5S # six, and drew\n",
        "Bet,Winner,P1,B1,P2,B2,P3,B3\nPlayer,Banker,6H,3S,KD,KC,5S,\n",
        "Coup,P1,B1,P2,B2,P3,B3\n#N/A,6H,3S,KD,KC,5S,\n",
        "coup,player,banker\n1,6H KD 5S,3S KC\n",
        "P:♥6 B:♠3 P:♦\ufe0fK B:♣K P:5♠",
        "# P1,B1,P2,B2,P3,B3\nP:6H, B:3S, P:KD, B:KC, P:5S\n",
    ],
)
def test_a_sheet_as_people_keep_it_gives_each_card_its_hand(text):
    assert judged(text) == [DREW_ON_SIX]


@pytest.mark.parametrize(
    "remark", ["# the order is P1 B1 P2 B2", "# player, banker", "# P1, B1, P2 and so on", "sep=,"]
)
def test_a_remark_is_not_taken_for_a_header(remark):
    assert judged(f"{remark}\n6H,3S,KD,KC,5S")[0]["banker"] == ["3S", "KC", "5S"]


def test_a_ten_with_its_suit_first():
    assert judged("♥10 ♠K ♦9 ♣10")[0]["player"] == ["10H", "9D"]


def test_calls_money_and_the_columns_that_are_not_judged():
    warnings = []
    header = "Coup,Money,Call,P1,B1,P2,B2,P3,B3\n"
    rows = f"{header}1,bank:1000 banco:3,carte,4H,KS,AD,6C,7S,3D\n{header}2,,non,2H,KS,AD,6C,,\n3,,,,9S,AD,KC,,\n#4,"
    won, refused, blank = judged(rows, warnings.append)
    assert (won["cognette"], refused["fault"], blank["player"]) == ("50.00", "player_stood_must_draw", ["??", "AD"])
    assert (
        warnings == ["line 1: these columns are not judged: Coup, Money", mock.ANY]
        and "6: it begins with #" in warnings[1]
    )


def test_a_ruling_that_a_spreadsheet_has_quoted():
    [(_, verdict)] = check_log(['P:6H,B:3S,P:KD,B:KC,P:5S,"rule:void(""pit"", ""six, drew"")"'])
    assert (verdict.rulings[0].by, verdict.rulings[0].reason) == ("pit", "six, drew")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("One,Two,Three,Four\n6H,3S,KD,KC", "line 1: .* name the columns P1 B1"),
        ("6H 3S KD KX\n6H 3S KD KC", "line 1: 'KX' is not a card"),
        ("A title alone", "line 1: "),
        ("P1,B1,P2,P3,B3\n6H,3S,KD,5S,", "line 1: the header has no columns for B2"),
        ("P1,B1,P2,B2,P1\n6H,3S,KD,KC,5S", "line 1: the header has 2 columns for P1"),
        ("P1,B1,P2,B2,Drawn\n6H,3S,KD,KC,5S", "line 2: column 'Drawn': whose card is '5S'"),
        ("P1,B1,P2,B2\n6H,3S,KD,KC,5S", "line 2: column 5: '5S' has no header"),
        ("P1,B1,P2,B2\n6H,P:3S,KD,KC", "line 2: column 'B1': .* not one card of the Banker's"),
        ("P1,B1,P2,B2\n6H,3,KD,KC", "line 2: column 'B1': '3' is not one card"),
        ("P1,B1,P2,B2,P3,B3\n6H,3S,KD,KC,#REF!,", "line 2: column 'P3': '#REF!' is not one card"),
        ("P1 B1 P2 B2 P3 B3\n6H 3S KD KC 5S", "line 2: .* Write - for no card"),
        ('P1,B1,P2,B2,Notes\n6H,3S,KD,KC,"open\n6H,3S,KD,KC,', "line 2: a quote is not closed"),
    ],
)
def test_what_is_ambiguous_is_named(text, said):
    with pytest.raises(Refused, match=said):
        judged(text)


PLACES = ["P1", "B1", "P2", "B2", "P3", "B3"]


@given(
    st.permutations([*PLACES, "Notes"]),
    st.lists(st.sampled_from([str(card) for card in DECK]), min_size=6, max_size=6),
    st.sets(st.sampled_from(["P3", "B3"])),
    st.text("ab ,;\"'\n", max_size=8),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_any_order_and_quoting_reads_like_the_typed_log(order, cards, absent, note, separator, quoting):
    row = {place: card for place, card in zip(PLACES, cards, strict=True) if place not in absent}
    writer = csv.DictWriter(out := io.StringIO(), order, delimiter=separator, quoting=quoting)
    writer.writeheader()
    writer.writerow(row | {"Notes": note})
    assert judged(out.getvalue()) == judged(" ".join(f"{place[0]}:{card}" for place, card in row.items()))


@given(st.lists(st.text('PB123,;"# \r6H', max_size=20) | st.just("P1,B1,P2,B2"), max_size=5))
def test_any_text_is_judged_or_refused_in_one_line(lines):
    try:
        list(check_log(lines))
    except Refused as refusal:
        assert str(refusal).startswith("line ") and "\n" not in str(refusal)


@pytest.mark.parametrize("between", [" ", ",", ";", "\t"])
@pytest.mark.parametrize(
    ("entries", "player"),
    [("bank:1 P:10H B:3S P:2S B:4S", ["10H", "2S"]), ("P:1S B:1S P:2S B:2S P:3S", ["AS", "2S", "3S"])],
)
def test_typed_spades_are_not_taken_for_a_header(between, entries, player):
    ((_, judged),) = check_log([entries.replace(" ", between) + "  # Player first"])
    assert as_json(judged)["player"] == player
