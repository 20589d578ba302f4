"""A kill or a full disk at the worst moment of a backup, a restore or a start loses nothing and hides nothing."""

import os
import shutil
import sys
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

import pytest

from croupier.app import open_station
from croupier.record import backup
from croupier.record.backup import back_up, restore
from croupier.record.journal import JournalError
from croupier.school.store import Store
from croupier.table.station import Options
from tests.croupier.record.test_backup import journal
from tests.croupier.record.test_damage import COUP, entries, verdict_of_verify
from tests.croupier.table.tables import enter, opened
from tests.croupier.web.rooms import eventually
from tests.released.test_971e107 import copied

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="needs fork and resource limits"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
EVENING = f"shoe bank:3=1000 banco:4 {COUP}"


def killed(work, owner, name, at=1):
    """Runs it in a child that dies, with no cleaning up, at that call of that function. False if it never came."""
    if (child := os.fork()) == 0:
        real, calls = getattr(owner, name), count(1)
        setattr(owner, name, lambda *given, **more: os._exit(9) if next(calls) == at else real(*given, **more))
        try:
            work()
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.slow
@pytest.mark.parametrize("starts", [1, 30])
def test_a_restore_on_a_machine_where_the_table_was_only_started_brings_back_the_bank_and_the_shoe(tmp_path, starts):
    with opened(tmp_path / "old", open_play=False) as table:
        before = enter(table, EVENING)
    made = back_up(tmp_path / "old", tmp_path / "usb")
    for _ in range(starts):
        with opened(tmp_path / "new"):
            pass
    assert restore(made.folder, tmp_path / "new").missing is None
    with open_station(Options(tmp_path / "new", None)) as station:
        assert (station.table.view(), station.table.health()["ok"]) == (before, True)
    assert (before.bank.amount, before.shoe.left, before.open) == ("1950.00", 308, False)


@pytest.mark.parametrize(("owner", "name"), [(backup.Backups, "request"), (backup, "_copy_settings")])
def test_a_backup_that_a_kill_prevented_or_cut_short_is_made_at_the_next_start(tmp_path, owner, name):
    def close():
        with open_station(Options(tmp_path, True)) as station:
            enter(station.inputs, EVENING + "counted:50")

    assert killed(close, owner, name) and not list(tmp_path.glob("backups/closing-*"))
    for expected in (["The record is backed up"], []):
        with open_station(Options(tmp_path, True, warn=(told := []).append)):
            pass
        assert [line.partition(" in ")[0] for line in told] == expected
    (made,) = (tmp_path / "backups").iterdir()
    assert (made.name.startswith("closing-"), entries(made)[-1]) == (True, "counted:50.00")


@pytest.mark.slow
def test_a_restore_that_is_killed_at_any_move_and_run_again_keeps_the_later_rows(tmp_path):
    with opened(data := tmp_path / "data") as table:
        enter(table, EVENING)
        made = back_up(data, tmp_path / "usb")
        enter(table, COUP)
        left = shutil.copytree(data, tmp_path / "with its log", ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    for move in count(1):
        folder = shutil.copytree(left, tmp_path / str(move))
        if not killed(lambda: restore(made.folder, folder), Path, "replace", move):  # noqa: B023
            break
        assert restore(made.folder, folder).missing is None
        assert (entries(folder), verdict_of_verify(folder), list(folder.glob(".*"))) == (entries(data), None, [])
    assert move > 4


def test_a_class_s_backup_has_its_table(tmp_path):
    with closing(Store(data := tmp_path / "class")), opened(data / "table") as table:
        enter(table, COUP)
        _, made = journal("backup", tmp_path / "usb", "--data", data)
    assert made["files"] == ["school.sqlite", "table/journal.sqlite", "table/journal.witness"]
    assert journal("restore", made["folder"], "--data", tmp_path / "new")[0] == 0
    assert entries(tmp_path / "new" / "table") == COUP.split()


@contextmanager
def files_limited_to(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("left", ["stopped", "killed", "released"])
def test_a_table_whose_journal_cannot_grow_starts_says_so_and_goes_on_once_it_can(tmp_path, left):
    with opened(folder := tmp_path / "stopped", open_play=False) as table:
        enter(table, EVENING + "2H 3D 2C KH carte show:B")
        shutil.copytree(folder, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    folder, told = copied("table", tmp_path) if left == "released" else tmp_path / left, []
    with ExitStack() as full, ExitStack() as running:
        full.enter_context(files_limited_to(0))
        station = running.enter_context(open_station(Options(folder, None, warn=told.append)))
        call, state = station.table.view().call, station.health()["journal"]["state"]
        with pytest.raises(JournalError, match="cannot be written"):
            enter(station.inputs, "5S")
        eventually(lambda: told)
        full.close()
        assert (call, state, "free space" in told[0]) == ("Card for the Player.", "unwritable", True)
        after = enter(station.inputs, "5S")
        assert station.table.health()["ok"]
    with opened(folder, open_play=False) as table:
        assert (table.view(), verdict_of_verify(folder)) == (after, None)
