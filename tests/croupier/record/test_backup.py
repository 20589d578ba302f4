import json
import shutil
import sys
import threading
from contextlib import closing

import pytest
from typer.testing import CliRunner

from croupier.app import open_station
from croupier.cli.main import app
from croupier.record.backup import BackupPlan, back_up, restore
from croupier.record.export import coups
from croupier.record.journal import JournalError
from croupier.record.rows import FILE_NAME
from croupier.school.store import Store
from croupier.table.station import Options
from tests.croupier.record.test_damage import COUP, entries, flip, set_aside, verdict_of_verify
from tests.croupier.table.tables import ScriptedCamera, enter, opened


def journal(*words):
    done = CliRunner().invoke(app, ["journal", *map(str, words), "--json"], catch_exceptions=False)
    return done.exit_code, json.loads(done.stdout or "null")


def test_a_table_comes_back_from_its_backup_with_its_money_settings_and_pictures(tmp_path):
    data = tmp_path / "data"
    with open_station(Options(data, False, sabot=ScriptedCamera)) as station:
        (data / "settings.toml").write_text('language = "fr"')
        enter(station.inputs, f"bank:3=1000 banco:4 {COUP}")
        station.cameras["sabot"].see("4H")
        before, picture = station.table.view(), station.table.journal.last_entry().hash
        status, made = journal("backup", tmp_path / "usb", "--data", data, "--pictures")
        assert (status, journal("restore", made["folder"], "--data", data)[0]) == (0, 2)
    assert sys.platform == "win32" or not any(path.stat().st_mode & 0o077 for path in (tmp_path / "usb").rglob("*"))
    assert journal("verify", "--data", made["folder"]) == journal("verify", "--data", data)
    shutil.rmtree(data)
    assert journal("restore", made["folder"], "--data", data)[1]["missing"] is None
    with open_station(Options(data, None)) as station:
        assert (station.table.view(), before.bank.amount, station.health()["journal"]["ok"]) == (
            before,
            "1950.00",
            True,
        )
        assert (station.pictures.of(picture), (data / "settings.toml").read_text()) == (b"4H", 'language = "fr"')


def test_each_backup_made_during_play_is_whole(tmp_path):
    with opened(tmp_path / "data") as table:
        (playing := threading.Thread(target=enter, args=(table, COUP * 15))).start()
        made = [back_up(tmp_path / "data", tmp_path / "usb") for _ in range(6)]
        playing.join()
    assert [backup.damage for backup in made] == [None] * 6 and len({backup.folder for backup in made}) == 6
    assert all(kept == (COUP * 15).split()[: len(kept)] for kept in (entries(backup.folder) for backup in made))


@pytest.fixture
def played_on(tmp_path):
    """A table that played a second coup after its backup."""
    with opened(tmp_path / "data") as table:
        enter(table, "P:7C B:6S P:KD B:KC end")
        made = back_up(tmp_path / "data", tmp_path / "usb")
        enter(table, COUP)
    return made.folder, tmp_path / "data"


def test_a_restore_mends_an_old_row_and_keeps_the_later_ones(played_on):
    backup, data = played_on
    whole = entries(data)
    # Unless SQLite was built to wipe them, as Debian's is, the file also has dead copies of the row.
    damaged = (data / FILE_NAME).read_bytes().replace(b'"entry":"P:7C"', b'"entry":"P:6C"')
    (data / FILE_NAME).write_bytes(damaged)
    assert journal("backup", "--data", data)[0] == journal("verify", "--data", data)[0] == 1
    assert restore(backup, data).missing is None
    assert (verdict_of_verify(data), entries(data), damaged in set_aside(data)) == (None, whole, True)


def test_a_restore_says_and_records_what_did_not_come_back(played_on):
    backup, data = played_on
    (data / FILE_NAME).write_bytes(b"")
    assert journal("verify", "--data", data)[0] == 1
    assert "rows missing: 9, after coup 1" in restore(backup, data).missing
    with opened(data) as table:
        assert table.health()["ok"] and "rows missing: 9" in table.journal.of_coup(1)[-1].body


def test_a_restore_keeps_what_was_played_since_the_loss(played_on):
    backup, data = played_on
    (data / FILE_NAME).write_bytes(b"")
    with opened(data) as table:
        before = enter(table, "bank:500 9S KS KD KC end 2H")
    assert "were removed or lost, after coup 1" in restore(backup, data).missing
    with opened(data) as table:
        assert table.view() == before
        assert [(coup["coup"], coup["player"]) for coup in coups(table.journal)] == [
            (1, ["7C", "KD"]),
            (3, ["9S", "KD"]),
        ]


def test_a_backup_from_mid_coup_does_not_take_the_next_deal_for_its_third_cards(tmp_path):
    with opened(data := tmp_path / "data", open_play=False) as table:
        enter(table, "2S KS KD KC carte show:B")
        made = back_up(data, tmp_path / "usb")
        enter(table, f"5S 5D show:P end {COUP}")
    (data / FILE_NAME).unlink()
    restore(made.folder, data)
    with opened(data, open_play=False) as table:
        view = enter(table, "7D")
    assert (view.coup, [card.card for card in view.player.cards]) == (3, [None])


def test_another_table_s_rows_are_not_joined_to_a_backup(played_on, tmp_path):
    with opened(tmp_path / "other") as table:
        enter(table, COUP * 3)
    restore(played_on[0], tmp_path / "other")
    assert entries(tmp_path / "other") == entries(played_on[0])


def test_a_damaged_backup_or_none_changes_nothing(played_on):
    backup, data = played_on
    flip(backup / FILE_NAME, 4096, 0x55)
    for wrong, cause in ((backup, "is damaged"), (backup.parent, "no backup here"), (data, "the record itself")):
        with pytest.raises(JournalError, match=cause):
            restore(wrong, data)
    assert (verdict_of_verify(data), set_aside(data)) == (None, [])


def test_a_class_comes_back_from_its_backup(tmp_path):
    with closing(Store(data := tmp_path / "class")) as store:
        store.setting("pin", "1234")
        _, made = journal("backup", "--data", data)
        assert journal("restore", made["folder"], "--data", data)[0] == 2
    (data / "school.sqlite").write_text("ruined")
    assert journal("restore", made["folder"], "--data", data)[0] == 0
    with closing(Store(data)) as store:
        assert (store.setting("pin", "0000"), set_aside(data)) == ("1234", [b"ruined"])


def test_closings_keep_the_last_few_and_remove_nobody_else_s(tmp_path):
    usb = tmp_path / "usb"
    for name, closings in (("one", 1), ("two", 4)):
        with open_station(Options(tmp_path / name, name == "one", backups=BackupPlan(usb, keep=2))) as station:
            back_up(tmp_path / name, usb)
            for _ in range(closings):
                enter(station.inputs, COUP)
                station.backups.request()
                station.backups.close()
    assert sorted(len(entries(folder)) // 8 for folder in usb.iterdir()) == [0, 0, 1, 3, 4]


def test_a_backup_that_fails_is_told(tmp_path):
    told = []
    (usb := tmp_path / "usb").write_text("not a folder")
    with open_station(Options(tmp_path / "data", True, warn=told.append, backups=BackupPlan(usb))) as station:
        station.backups.request()
        station.backups.close()
        assert told == [station.health()["journal"]["backup"]] and "no backup was made" in told[0]
