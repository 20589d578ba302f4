"""The roads. The worked example is the shoe that docs/reference/punto-banco.md credits to Wizard of Odds."""

from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game.rules.cards import CARDS
from croupier.game.rules.roads import ROWS, roads
from croupier.game.rules.scores import Both, score

WINNERS = {"P": "player", "B": "banker", "T": "tie", "-": None}
EXAMPLE_BIG_ROAD = "11214111233213221133221131213141111311"
EXAMPLE_BIG_EYE_BOY = "142222124311112111114121111613223112"
"""The depth of each column. The big eye boy begins with red."""


def drawn(results):
    return roads({coup: score((), (), WINNERS[letter]) for coup, letter in enumerate(results, 1)})


def by_turns(depths, first, second):
    return "".join((second if at % 2 else first) * int(depth) for at, depth in enumerate(depths))


def cells(road):
    return [(mark.column, mark.row) for mark in road]


def colours(road):
    return "".join(mark.colour[0] for mark in road)


def picture(road):
    letters = {(mark.column, mark.row): mark.winner[0].upper() for mark in road}
    width = max(column for column, _ in letters) + 1
    return ["".join(letters.get((column, row), ".") for column in range(width)) for row in range(ROWS)]


def scored(player, banker, winner=None):
    return score(*([CARDS[code] for code in hand.split()] for hand in (player, banker)), winner)


def test_the_published_example_has_every_mark_in_its_cell():
    shoe = drawn(by_turns(EXAMPLE_BIG_ROAD, "B", "P"))
    for road, depths in ((shoe.big_road, EXAMPLE_BIG_ROAD), (shoe.big_eye_boy, EXAMPLE_BIG_EYE_BOY)):
        assert cells(road) == [(column, row) for column, depth in enumerate(depths) for row in range(int(depth))]
    assert colours(shoe.big_eye_boy) == by_turns(EXAMPLE_BIG_EYE_BOY, "r", "b")


@given(st.text("PBT", max_size=104) | st.lists(st.integers(1, 9), max_size=20).map(lambda it: by_turns(it, "P", "B")))
def test_the_derived_roads_are_what_a_guest_gets_by_looking_at_cells(results):
    """As published: on a big road with no bottom, look left of the new mark, or compare two columns."""
    columns, expected = [], {1: "", 2: "", 3: ""}
    for _, run in groupby(results.replace("T", "")):
        columns.append(0)
        for row, _ in enumerate(run):
            columns[-1] += 1
            for back in expected:
                if row == 0 and len(columns) > back + 1:
                    expected[back] += "r" if columns[-2] == columns[-2 - back] else "b"
                elif row > 0 and len(columns) > back:
                    beside, above_that = row < columns[-1 - back], row - 1 < columns[-1 - back]
                    expected[back] += "r" if beside == above_that else "b"
    shoe = drawn(results)
    derived = (shoe.big_eye_boy, shoe.small_road, shoe.cockroach_pig)
    assert list(map(colours, derived)) == list(expected.values())
    for road in (shoe.bead_plate, shoe.big_road, *derived):
        assert len(set(cells(road))) == len(road) and all(0 <= row < ROWS for _, row in cells(road))
    assert sum(mark.ties for mark in shoe.big_road) == results.count("T")


def test_a_dragon_turns_at_the_bottom_and_the_next_one_above_its_tail():
    assert picture(drawn("B" * 8 + "P" * 9 + "BB").big_road) == [
        "BPB...",
        "BPB...",
        "BP....",
        "BP....",
        "BPPPPP",
        "BBB...",
    ]


def test_a_streak_begins_past_a_tail_that_runs_along_the_top():
    shoe = drawn(by_turns([12, 10, 8, 6, 4, 3, 1], "B", "P"))
    assert picture(shoe.big_road)[0] == "BPBPBPPPB"


def test_the_bead_plate_has_every_result_down_its_columns_and_no_void_coup():
    beads = drawn("BPT-BBBP").bead_plate
    assert picture(beads) == ["BP", "P.", "T.", "B.", "B.", "B."]
    assert [bead.coup for bead in beads] == [1, 2, 3, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("results", "marks"),
    [
        ("", []),
        ("TT", [("tie", 2)]),
        ("TTPT", [("player", 3)]),
        ("BTTBPT", [("banker", 2), ("banker", 0), ("player", 1)]),
    ],
)
def test_a_tie_is_noted_on_the_last_win_or_else_on_the_first(results, marks):
    assert [(mark.winner, mark.ties) for mark in drawn(results).big_road] == marks


def test_a_mark_has_its_winners_natural_and_the_pairs_of_its_ties():
    shoe = roads({1: scored("4H 4S", "KS 7C", "player"), 2: scored("2H 4S", "3S 3C", "tie")})
    assert [(bead.pairs, bead.natural) for bead in shoe.bead_plate] == [(("player",), True), (("banker",), False)]
    assert [(mark.pairs, mark.natural, mark.ties) for mark in shoe.big_road] == [(("player", "banker"), True, 1)]


@pytest.mark.parametrize(
    ("cards", "total", "pair", "natural"),
    [
        ("4H 4H", 8, True, True),
        ("KH QH 9S", 9, False, False),
        ("10H 10? 3S", 3, True, False),
        ("3H AS 3D", 7, False, False),
        ("0? KS", 0, None, False),
        ("0? 9S", 9, False, True),
        ("2H 2S ??", None, True, False),
        ("XX XX 5H", None, None, None),
        ("9H", None, None, None),
    ],
)
def test_a_score_says_only_what_the_cards_show(cards, total, pair, natural):
    got = scored(cards, "")
    assert (got.totals, got.pairs, got.naturals) == (Both(total, None), Both(pair, None), Both(natural, None))
