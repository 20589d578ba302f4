"""In release 971e107 the house `punto-banco` was Chemin de Fer with no choices. What was made under it stands.

That release wrote the files in `971e107/punto-banco/`: a table stopped in coup 5 with a bank of 7,414.90, its exported
log, and beside each log what `croupier check --house punto-banco --json` printed.
"""

import json
import shutil
from pathlib import Path

import pytest

from croupier.game.house import HOUSES
from croupier.game.house_file import parse_house
from croupier.game.log import as_json, check_log
from croupier.record.export import exported, log_lines
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import room

STORED = Path(__file__).with_name("971e107") / "punto-banco"
KEYS = ("verdict", "fault", "winner", "cognette", "bank")


def printed(name):
    return [json.loads(line) for line in (STORED / f"{name}.jsonl").read_text().splitlines()]


def facts(coups):
    return [[coup[key] for key in KEYS] for coup in coups]


@pytest.mark.parametrize("name", ["typed", "exported"])
@pytest.mark.parametrize(
    ("house", "warnings"),
    [
        (HOUSES["punto-banco"], 1),
        (parse_house('base = "punto-banco"', "own"), 1),
        (parse_house("choices = draw", "own"), 0),
    ],
)
def test_a_log_keeps_its_verdicts_and_its_money(name, house, warnings):
    said = []
    lines = (STORED / f"{name}.log").read_text().splitlines()
    assert [as_json(verdict) for _, verdict in check_log(lines, house, said.append)] == printed(name)
    assert len(said) == warnings


@pytest.mark.slow
def test_a_table_finishes_its_coup_under_the_old_rules_and_then_deals_punto_banco(tmp_path):
    with room(shutil.copytree(STORED, tmp_path / "data")) as it:
        view = enter(it.inputs, "KH show:P end")
        assert (view.title, view.winner, view.bank.banker_takes) == ("Chemin de Fer", "banker", None)
        assert (view.cognette.coup, view.bank.amount) == ("31.30", "8008.60")
        view = enter(it.inputs, "paid 4H KS AD 6C next 7S 3D next")
        assert (view.title, view.winner, view.bank.amount, view.cognette.total) == (
            "Punto banco",
            "banker",
            None,
            "368.90",
        )
        assert [bead.coup for bead in view.roads.bead_plate] == [6]
        coups = list(exported(it.table.journal))
        assert it.client.get("/api/closing").json()["seance"]["calculated"] == "368.90"
        assert [it.client.get(f"/api/review/coups/{coup}").json()["has_bank"] for coup in (3, 6)] == [True, False]
    later = [["clean", None, "banker", "31.30", "8008.60"], ["clean", None, "banker", None, None]]
    assert facts(coups) == facts(printed("exported")) + later
    assert facts(as_json(verdict) for _, verdict in check_log(log_lines(coups))) == facts(coups)


@pytest.mark.slow
def test_with_the_changelogs_step_the_table_goes_on_as_it_was(tmp_path):
    with room(shutil.copytree(STORED, tmp_path / "data"), '[house]\nchoices = "draw"') as it:
        view = enter(it.inputs, "KH show:P end banco:4 5H 7C JS KC non show:B show:P")
        assert (view.title, view.bank.amount, view.fault) == ("Chemin de Fer", "8008.60", "player_stood_must_draw")
