"""A start reads the state that was stored. It plays no entry again, so a change of rules cannot alter the past."""

import json
import shutil
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.play.state import Game
from croupier.record.journal import Journal, JournalError
from croupier.record.migrations import entries_only
from croupier.record.rows import Fact
from croupier.table import fold
from croupier.table.resume import change_of, checkpoint_of, resume
from tests.croupier.game.sessions import HOUSES, evening, stepped
from tests.croupier.table.tables import enter, opened
from tests.released.test_971e107 import copied


def other_rules(*given):
    raise AssertionError("an entry was played again")


def test_a_table_killed_in_mid_coup_comes_back_under_any_rules(tmp_path, monkeypatch):
    with opened(tmp_path / "data", open_play=False) as table:
        before = enter(table, "shoe bank:3=1000 banco:4 KS 9S 6S KD non show:B show:P end bet:4=600 2H 3S 2D KC carte")
        killed = shutil.copytree(tmp_path / "data", tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    monkeypatch.setattr(fold, "play", other_rules)
    with opened(killed, open_play=False) as table:
        assert (table.view(), table.health()["ok"], before.bank.amount) == (before, True, "1950.00")
        assert enter(table, "undo").said is None


@pytest.mark.slow
@settings(max_examples=8)
@given(st.integers(0, 2**32), st.sampled_from(HOUSES), st.booleans(), st.integers(0, 200))
def test_the_stored_changes_give_back_the_very_state(seed, house, open_play, checkpoint_at):
    state = fold.State(Game(house, open=open_play))
    with Journal(None, write=True) as journal:
        journal.append([checkpoint_of(state)], "")
        for at, text in enumerate(evening(Random(seed), 150, house, open_play)):
            before, state = state, stepped(state, text)
            journal.append([Fact("entry", 1, {"change": change_of(before, state)})], "")
            journal.append([checkpoint_of(state)] * (at == checkpoint_at), "")
        assert resume(journal) == (state, None, False)


def test_a_released_journal_is_migrated_once_and_by_none_of_today_s_rules(tmp_path, monkeypatch):
    folder = copied("table", tmp_path)
    monkeypatch.setattr(fold, "play", other_rules)
    with opened(folder, open_play=False) as table:
        first = table.view()
    monkeypatch.setattr(entries_only, "migrated", other_rules)
    with opened(folder, open_play=False) as table:
        assert (table.view(), table.health()["ok"], first.coup) == (first, True, 3)


def test_the_migration_imports_nothing_of_the_game():
    script = "import sys, json, croupier; had = set(sys.modules); import croupier.record.migrations.entries_only"
    script += "; print(json.dumps([name for name in set(sys.modules) - had if name.startswith('croupier.game')]))"
    assert json.loads(subprocess.check_output([sys.executable, "-c", script])) == []


def test_a_state_of_a_later_release_is_refused(tmp_path):
    with opened(tmp_path) as table:
        table.journal.append([Fact("opened", 1, {"rules": 4, "open": True})], "")
    with pytest.raises(JournalError, match="Upgrade"), opened(tmp_path):
        pass
