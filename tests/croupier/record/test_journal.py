import os
import signal
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from croupier.game.play.state import Game
from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.record.journal import Journal, JournalError
from croupier.record.rows import FILE_NAME
from croupier.table import fold
from croupier.table.public import public, public_view
from croupier.table.resume import resume
from tests.croupier.game.sessions import HOUSES, evening, stepped
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter, opened, try_all
from vision.sighting import Sighting

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, file modes and resource limits")


def tamper(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript("DROP TRIGGER no_update; DROP TRIGGER no_delete;" + script)


def damage(folder):
    with Journal(folder, write=False) as journal:
        return journal.damage()


@pytest.mark.slow
@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_killed_at_200_random_points_it_resumes_with_all_that_it_acknowledged(tmp_path):
    random = Random(3)
    states, entries = [fold.State(Game(open=False))], []
    for text in evening(random, 2500, STANDARD, open_play=False):
        if (state := stepped(states[-1], text)) is not states[-1]:
            states.append(state)
            entries.append(text)
    mid_coup = stored = 0
    for kill in range(200):
        if kill % 10 == 0:  # Several short journals keep each resumption quick.
            folder, stored = tmp_path / str(kill), 0
        acknowledged = stored + killed_while_entering(folder, entries, random)
        with Journal(folder, write=True) as journal:
            state, problem, _ = resume(journal)
            assert (problem, journal.damage()) == (None, None)
        stored = state.entries
        assert acknowledged <= stored <= acknowledged + 1
        assert state == states[stored] or stored == 0
        mid_coup += bool(state.game.coup.cards) and not state.game.coup.ended
    assert mid_coup > 50


def killed_while_entering(folder, entries, random):
    """The number of entries acknowledged before the kill, which lands anywhere from start-up to a commit."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            with opened(folder, open_play=False) as table:
                for text in entries[table.view().revision :]:
                    table.submit(text, "test")
                    os.write(writing, b".")
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as acknowledgements:
        heard = b"".join(acknowledgements.read(1) for _ in range(random.randint(0, 4)))
        time.sleep(random.random() * 0.004)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return len(heard + acknowledgements.readall())


@pytest.mark.slow
@pytest.mark.parametrize("house", HOUSES[:2])
def test_resuming_from_a_checkpoint_gives_the_same_table(tmp_path, house):
    entries = evening(Random(5), 150, house, False)
    entries[70:70] = ["end", "shoe"]
    with opened(tmp_path, house, False) as table:
        try_all(table, entries)
        before = table.view()
    with Journal(tmp_path, write=False) as journal:
        assert journal.latest("checkpoint").seq > 50
        assert public_view(public(resume(journal)[0]), "en") == before


@pytest.mark.slow
def test_a_table_that_never_enters_a_shoe_has_checkpoints_too(tmp_path):
    with opened(tmp_path) as table:
        before = enter(table, "P:4H end rule:void " * 101 + "4H")
    with opened(tmp_path) as table, Journal(tmp_path, write=False) as journal:
        assert (table.view(), journal.latest("checkpoint").coup) == (before, 100)


def test_restarting_in_open_play_turns_up_no_card(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        enter(table, four(4, 3))
    with opened(tmp_path, open_play=True) as table:
        assert [card.card for card in table.view().player.cards] == [None, None]


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ("UPDATE journal SET body = replace(body, '4H', '9H') WHERE seq = 2", "row 2 was altered"),
        ("UPDATE journal SET time = '2001' WHERE seq = 3", "row 3 was altered"),
        ("UPDATE journal SET body = x'00' WHERE seq = 3", "row 3 was altered"),
        ("DELETE FROM journal WHERE seq = 1", "row 1 was removed"),
        ("DELETE FROM journal WHERE seq = 3", "row 3 was removed"),
        ("DELETE FROM journal WHERE seq = 5", "after row 4 were removed"),
        ("DELETE FROM journal", "after row 0 were removed"),
        ("UPDATE journal SET seq = -seq WHERE seq IN (2, 3); UPDATE journal SET seq = 5 + seq WHERE seq < 0", "moved"),
    ],
)
def test_tampering_is_found_and_playing_on_does_not_hide_it(tmp_path, script, found):
    with opened(tmp_path) as table:
        enter(table, four(4, 3))
    assert damage(tmp_path) is None
    tamper(tmp_path, script)
    assert found in damage(tmp_path)
    with opened(tmp_path) as table:
        enter(table, "4H")
        assert not table.health()["ok"]
    assert damage(tmp_path)


def test_rows_cannot_be_changed_by_accident(tmp_path):
    with (
        opened(tmp_path),
        closing(sqlite3.connect(tmp_path / FILE_NAME)) as db,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        db.execute("DELETE FROM journal")


@posix
def test_only_its_owner_can_read_it(tmp_path):
    with opened(tmp_path / "data") as table:
        enter(table, "4H")
        paths = [tmp_path / "data", *(tmp_path / "data").iterdir()]
        assert len(paths) > 3 and not any(path.stat().st_mode & 0o077 for path in paths)


def test_a_second_table_on_the_same_data_is_turned_away(tmp_path):
    with opened(tmp_path) as table:
        with pytest.raises(JournalError, match="in use by another table"):
            Journal(tmp_path, write=True)
        assert enter(table, "4H").revision == 1
    assert damage(tmp_path) is None


@posix
def test_a_disk_that_takes_no_more_is_reported_and_loses_nothing(tmp_path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with opened(tmp_path) as table:
        before = enter(table, "4H")
        resource.setrlimit(resource.RLIMIT_FSIZE, ((tmp_path / f"{FILE_NAME}-wal").stat().st_size + 100, limits[1]))
        try:
            table.sighted(Sighting("KS", 0.99, 0))
            with pytest.raises(JournalError, match="cannot be written"):
                table.submit("AD", "test", id="once")
            during = table.view(), table.health()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (during[0], during[1]["ok"], during[1]["waiting"]) == (before, False, 1)
        table.submit("AD", "test", id="once")
        assert [card.card for card in table.view().banker.cards + table.view().player.cards] == ["KS", "4H", "AD"]
        assert table.health()["ok"]
    assert damage(tmp_path) is None


def test_an_id_counts_once_even_after_a_restart(tmp_path):
    for stored in (True, False):
        with opened(tmp_path) as table:
            assert (table.submit("4H", "test", id="a"), table.view().revision) == (stored, 1)
            with pytest.raises(Refused, match="another entry"):
                table.submit("end", "test", id="a")


def test_it_records_versions_rules_and_how_each_fact_is_known(tmp_path):
    with opened(tmp_path, model="abc") as table:
        table.sighted(Sighting("9H", 0.99, 0))
        enter(table, "B:3S P:KD B:KC end")
    with Journal(tmp_path, write=False) as journal:
        first, *_, last = (row.data for row in journal.rows())
    assert (first["format"], first["model"], first["house"]["decks"], bool(first["software"])) == (2, "abc", 6, True)
    assert [(card["face"], card["placed"]) for card in last["cards"][:2]] == [("read", "inferred"), ("entered",) * 2]


def test_a_newer_format_or_another_program_s_file_is_refused_and_left_alone(tmp_path):
    with opened(tmp_path):
        pass
    tamper(tmp_path, "PRAGMA user_version = 3")
    with pytest.raises(JournalError, match="Upgrade"):
        Journal(tmp_path, write=True)
    (other := tmp_path / "other").mkdir()
    with closing(sqlite3.connect(other / FILE_NAME)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = (other / FILE_NAME).read_bytes()
    with pytest.raises(JournalError, match="not a croupier journal"):
        Journal(other, write=True)
    assert (other / FILE_NAME).read_bytes() == before


def test_a_journal_of_format_1_still_resumes(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((Path(__file__).parent / "journal-format-1.sql").read_text(encoding="utf-8"))
    with opened(tmp_path, open_play=False) as table:
        assert (table.health()["ok"], table.view().fault) == (True, "draw_after_natural")
        view = enter(table, "7S 3D show:P")
    assert (view.coup, view.winner, view.bank.amount, view.bank.banker) == (2, "banker", "975.00", 3)
