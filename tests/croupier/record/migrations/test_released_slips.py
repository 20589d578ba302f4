"""Slips that the first release folded otherwise. Its journal resumes to what its croupier last saw."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from croupier.record.export import write_log
from tests.croupier.game.stories import checked
from tests.croupier.record.test_export import exported, recorded
from tests.croupier.table.tables import enter, opened

HERE = Path(__file__).parent
SEEN = [json.loads(line) for line in (HERE / "slips-format-1.jsonl").read_text("utf-8").splitlines()]


def write_journal(folder, last_row, script=None):
    """As it stood when that row was its last."""
    with closing(sqlite3.connect(folder / "journal.sqlite")) as db:
        db.executescript(script or (HERE / "slips-format-1.sql").read_text("utf-8"))
        (guard,) = db.execute("SELECT sql FROM sqlite_master WHERE name = 'no_delete'").fetchone()
        db.executescript(f"""
            DROP TRIGGER no_delete; DELETE FROM journal WHERE seq > {last_row}; {guard};
            UPDATE head SET (seq, hash) = (SELECT seq, hash FROM journal WHERE seq = {last_row});
        """)


@pytest.mark.parametrize("seen", SEEN, ids=[seen["after"] for seen in SEEN])
def test_it_resumes_to_the_same_table_and_money_at_every_start(tmp_path, seen):
    write_journal(tmp_path, seen["row"])
    for _ in range(2):
        with opened(tmp_path, open_play=False) as table:
            view = table.view().model_dump(mode="json")
            assert table.health()["ok"]
        assert [[card["card"] for card in view[hand]["cards"]] for hand in ("player", "banker")] == seen["hands"]
        assert all(view[key] == seen[key] for key in ("coup", "winner", "fault"))
        assert all(seen[part].items() <= view[part].items() for part in ("bank", "cognette"))
        assert view["shoe"]["left"] == seen["left"]


def test_play_goes_on_under_the_present_rules_and_the_whole_replays(tmp_path):
    write_journal(tmp_path, SEEN[-1]["row"])
    with opened(tmp_path, open_play=False) as table:
        view = enter(table, "7S 2D end bank:3=1000 bet:4=600 KS 9S 6S KD non show:B show:P bet:5=400 end")
        assert view.cognette.coup == "30.00"
    with opened(tmp_path, open_play=False) as table:
        assert table.view() == view
    keys = ("coup", "verdict", "winner", "cognette", "bank")
    kept, again = recorded(tmp_path), checked(*exported(tmp_path, write_log).splitlines())
    assert [[coup[key] for key in keys] for coup in kept] == [[coup[key] for key in keys] for coup in again]
