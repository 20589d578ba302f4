"""The commands, with the house `punto-banco`."""

import json

import pytest

from croupier.game.house import HOUSES
from croupier.game.house_file import parse_house
from croupier.game.log import check_coup
from croupier.game.text import Refused
from tests.commands import croupier


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("4H KS AD 6C show:P show:B 7S 3D end", None),
        ("4H KS AD 6C 7S 3D next", None),
        ("4H KS AD 6C next 7S 3D next", None),
        ("4H KS 4D 6C next next", None),
        ("4H KS AD 6C 7S next", "banker_stood_must_draw"),
        ("4H KS 4D 6C 7S next", "draw_after_natural"),
    ],
)
def test_a_log_needs_no_call_and_may_have_the_presses(line, fault):
    verdict = check_coup(line, HOUSES["punto-banco"])
    assert (verdict.status, verdict.fault, verdict.house.game) == (
        "misdeal" if fault else "clean",
        fault,
        "punto-banco",
    )


@pytest.mark.slow
def test_check_names_pairs_and_no_money(tmp_path):
    (log := tmp_path / "shoe.log").write_text("4H KS 4D 6C\n")
    assert croupier("check", log, "--house", "punto-banco").stdout.splitlines() == [
        "Coup 1: Player 4H 4D = 8, Banker KS 6C = 6. Player wins. Player pair.",
        "",
        "Coups: 1 (1 clean, 0 misdeal, 0 unresolved).",
    ]


@pytest.mark.slow
def test_odds_gives_each_edge_at_the_houses_odds(tmp_path):
    (house := tmp_path / "own.toml").write_text('base = "punto-banco"\ntie_pays = 9')
    odds = json.loads(croupier("odds", "--house", house, "--json").stdout)
    edges = {bet: round(100 * edge, 2) for bet, edge in odds["edges"].items()}
    assert edges == {"banker": 1.06, "player": 1.24, "tie": 4.84, "pair": 10.36}
    assert odds["pair"] * 415 == 31 * (odds["banker"] + odds["player"] + odds["tie"])


@pytest.mark.parametrize(("typed", "odds"), [("9", 9), ('"9 to 1"', 9), ("9:1", 9), ('"11 pour 1"', 11), ("false", 0)])
def test_odds_may_be_typed_as_a_cloth_prints_them(typed, odds):
    assert parse_house(f'base = "punto-banco"\npair_pays = {typed}', "own").pair_pays == odds


@pytest.mark.parametrize("typed", ['"9 for 1"', '"9 to 2"', "0"])
def test_other_odds_for_a_tie_are_refused(typed):
    with pytest.raises(Refused, match="line 1: tie_pays: cannot be"):
        parse_house(f"tie_pays = {typed}", "own")
