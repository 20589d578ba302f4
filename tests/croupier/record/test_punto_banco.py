"""The record of a game with no bank: review, the closing sheet, exports and overrides."""

import csv
import io

import pytest

from croupier.game.log import as_json, check_log
from croupier.record.export import exported, log_lines, write_csv
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import room

pytestmark = pytest.mark.slow

SETTINGS = 'play = "discreet"\n[house]\nbase = "punto-banco"\n'
EVENING = """shoe 2H 3S 4S  4H KS AD 6C next 7S 3D next  7H 3S KD 4C next next
    9H 3S KD 2C next B:5C rule:burn next  2H 3H rule:void end"""


def test_the_sheet_has_results_and_no_cognette(tmp_path):
    with room(tmp_path, SETTINGS) as it:
        enter(it.inputs, f"{EVENING} tip:20")
        assert not any("cognette" in line for line in it.client.get("/api/closing").json()["warnings"])
        enter(it.inputs, "counted:0")
        reply, french = (it.client.get(f"/api/closing?language={language}").json() for language in ("en", "fr"))
    assert (reply["seance"]["has_cognette"], reply["seance"]["unstaked"]) == (False, [])
    sections = {
        each["name"]: {line["label"]: line["value"] for line in each["lines"]} for each in reply["sheet"]["sections"]
    }
    assert sections["results"] == {"Player wins": "1", "Banker wins": "1", "Tie": "1"}
    assert (reply["sheet"]["game"], sections["tips"]) == ("Punto banco", {"Tips in all": "20.00"})
    assert "cognette" not in str(reply["sheet"]).lower() and "Punto gagne" in str(french["sheet"])


def test_an_export_replays_by_itself_and_has_no_sums(tmp_path):
    with room(tmp_path, SETTINGS) as it:
        enter(it.inputs, EVENING)
        coups, out, said = list(exported(it.table.journal)), io.StringIO(), []
        write_csv(it.table.journal, out)
    again = [as_json(verdict) for _, verdict in check_log(log_lines(coups), warn=said.append)]
    keys = ("player", "banker", "verdict", "fault", "winner")
    assert ([[coup[key] for key in keys] for coup in again], said) == (
        [[coup[key] for key in keys] for coup in coups],
        [],
    )
    assert [coup["winner"] for coup in coups] == ["banker", "tie", "player", None]
    rows = list(csv.DictReader(io.StringIO(out.getvalue())))
    assert {(row["game"], row["staked"] + row["cognette"] + row["cognette_total"] + row["bank"]) for row in rows} == {
        ("punto-banco", "")
    }


def test_with_a_limit_any_override_that_changes_a_result_waits_since_no_stake_is_known(tmp_path):
    with room(tmp_path, SETTINGS + "override_limit = 1000") as it:
        view = enter(it.inputs, "4H KS AD 6C next 7S 3D fix:B3=3H")
        assert (view.pending, view.banker.cards[2].card) == ([], "3H")
        view = enter(it.inputs, "fix:B3=5H")
        assert (view.winner, [each.text for each in view.pending]) == (
            "banker",
            ["Coup 1: an override waits for the supervisor. Play on."],
        )
        assert enter(it.inputs, "approve:1").roads.bead_plate[0].winner == "player"
        (made,) = it.client.get("/api/review/coups/1").json()["overrides"]
    assert "was Banker wins, now Player wins" in made["text"] and "money" not in made["text"]
