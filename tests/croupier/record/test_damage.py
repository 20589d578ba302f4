"""Whatever happens to the journal's file, the table plays on and says what is missing."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from croupier.app import open_station
from croupier.record import database, witness
from croupier.record.export import coups
from croupier.record.journal import Journal, JournalDamaged, JournalError
from croupier.record.rows import FILE_NAME
from croupier.table.station import Options
from tests.croupier.table.tables import ScriptedCamera, enter, opened
from tests.croupier.web.rooms import eventually

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete or copy an open file")
COUP = "KS 9S 6S KD non show:B show:P end "
SEALED = "7D"
EVENING = COUP * 2 + "shoe " + COUP * 3 + f"{SEALED} 2C"


def verdict_of_verify(folder):
    try:
        with Journal(folder, write=False) as journal:
            return journal.damage()
    except JournalDamaged as error:
        return str(error)


def entries(folder):
    with Journal(folder, write=False) as journal:
        return [row.data["entry"] for row in journal.rows() if row.kind == "entry"]


def set_aside(folder):
    return [file.read_bytes() for file in folder.glob("set-aside/*/*")]


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """As a table leaves it when it is stopped, and when it is killed."""
    stopped, killed = tmp_path_factory.mktemp("stopped"), tmp_path_factory.mktemp("killed")
    with opened(stopped, open_play=False) as table:
        enter(table, EVENING)
        shutil.copytree(stopped, killed, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    return {"stopped": stopped, "killed": killed}


def flip(path, at, bits=1):
    data = bytearray(path.read_bytes())
    data[at] ^= bits
    path.write_bytes(data)
    return bytes(data)


@posix
def test_a_flipped_bit_in_the_log_is_told_for_good_and_the_log_is_kept(evening, tmp_path):
    shutil.copytree(evening["killed"], tmp_path, dirs_exist_ok=True)
    rows, log = witness.read(tmp_path / FILE_NAME).seq, database.log_of(tmp_path / FILE_NAME)
    damaged = flip(log, log.stat().st_size // 3)
    with Journal(tmp_path, write=False) as journal:
        left = journal.head()[0]
        assert f"after row {left} were removed or lost (rows missing: {rows - left}, after coup" in journal.damage()
        assert "up to coup 6" in journal.damage()
    with opened(tmp_path, open_play=False) as table:
        assert table.health()["state"] == "damaged" and f"rows missing: {rows - left}" in table.health()["problem"]
        enter(table, "4H")
    assert damaged in set_aside(tmp_path) and entries(tmp_path)[-1] == "4H"
    assert f"rows {left + 1} to {rows} were removed or lost" in verdict_of_verify(tmp_path)
    with opened(tmp_path, open_play=False):
        assert len(list((tmp_path / "set-aside").iterdir())) == 1


@pytest.mark.parametrize("kept", range(4, 12))
def test_wherever_the_end_is_lost_play_goes_on_at_a_new_coup_and_turns_nothing_up(tmp_path, kept):
    with opened(tmp_path, open_play=False) as table:
        enter(table, "bank:1000 banco:3 2S KS KD KC carte show:B 5S 5D show:P end " + COUP * 2)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(f"DROP TRIGGER no_delete; DELETE FROM journal WHERE seq > {kept}")
    with opened(tmp_path, open_play=False) as table:
        view = enter(table, f"{SEALED} 2C")
    assert (view.coup, view.bank.amount, [card.card for card in view.player.cards]) == (4, None, [None])
    with opened(tmp_path, open_play=False) as table:
        assert table.view() == view


@pytest.mark.parametrize(
    "fate", [lambda path: path.write_bytes(b""), os.remove, lambda path: path.write_text("a letter, and no database")]
)
def test_a_journal_that_is_emptied_or_gone_is_missed_and_play_stays_discreet(evening, tmp_path, fate):
    shutil.copytree(evening["stopped"], tmp_path, dirs_exist_ok=True)
    rows = witness.read(tmp_path / FILE_NAME).seq
    fate(tmp_path / FILE_NAME)
    assert f"should hold {rows} rows, up to coup 6" in verdict_of_verify(tmp_path)
    with open_station(Options(tmp_path, open_play=None)) as station:
        view = enter(station.inputs, "4H")
        assert (station.health()["journal"]["state"], view.player.cards[0].card) == ("damaged", None)
    assert f"rows 1 to {rows} were removed or lost" in verdict_of_verify(tmp_path)


@pytest.mark.parametrize("at", [0, 17, 18, 28, 70, 100, 103])
def test_damage_to_the_header_costs_no_row(evening, tmp_path, at):
    shutil.copytree(evening["stopped"], tmp_path, dirs_exist_ok=True)
    damaged = flip(tmp_path / FILE_NAME, at, 0x55)
    with opened(tmp_path, open_play=False) as table:
        assert "no row was lost" in table.health()["problem"]
    assert (entries(tmp_path), verdict_of_verify(tmp_path), damaged in set_aside(tmp_path)) == (
        EVENING.split(),
        None,
        True,
    )


@pytest.mark.slow
def test_any_damaged_byte_is_told_or_harmless_and_never_stops_play_nor_quotes_a_card(evening, tmp_path):
    whole, random = (evening["stopped"] / FILE_NAME).read_bytes(), Random(1)
    in_use = [at for at, byte in enumerate(whole) if byte and at not in range(60, 64)]  # Those hold the format.
    page_heads = [page + at for page in range(4096, len(whole), 4096) for at in range(12)]
    last_rows = range(whole.index(b'"entry":"7D"') - 80, whole.index(b'"entry":"7D"') + 60)
    with opened(shutil.copytree(evening["stopped"], tmp_path / "sound"), open_play=False) as table:
        sound = table.view()
    for n, places in enumerate([in_use, page_heads, last_rows] * 25):
        folder = shutil.copytree(evening["stopped"], tmp_path / str(n))
        flip(folder / FILE_NAME, at := random.choice(places), random.choice([1, 0x20, 0x80, 0xFF]))
        verified = verdict_of_verify(folder)
        with opened(folder, open_play=False) as table:
            health = table.health()
            assert health["state"] == ("damaged" if verified else "ok"), at
            assert verified or table.view() == sound, at
            told = f"{verified} {health} {table.view()}".replace(str(tmp_path), "")
            assert SEALED not in told, at
            assert table.submit("4H", "test", id="next")
        with Journal(folder, write=False) as journal:
            assert journal.with_id("next"), at


def test_a_damaged_checkpoint_is_passed_over(evening, tmp_path):
    shutil.copytree(evening["stopped"], tmp_path, dirs_exist_ok=True)
    with opened(shutil.copytree(tmp_path, tmp_path / "sound"), open_play=False) as table:
        sound = table.view()
    flip(tmp_path / FILE_NAME, (tmp_path / FILE_NAME).read_bytes().index(b'{"state":'), 0x80)
    with opened(tmp_path, open_play=False) as table:
        assert (table.view(), table.health()["state"]) == (sound, "damaged")


def test_a_damaged_unsealing_opens_no_card(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        enter(table, f'{COUP} unseal("pit") {SEALED} 2C 3C 4C end rule:void')
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(
            """DROP TRIGGER no_update; UPDATE journal SET body = '{"through":9}' WHERE kind = 'unsealed'"""
        )
    with Journal(tmp_path, write=False) as journal:
        assert [coup["opened"] for coup in coups(journal)] == [[], []]


@posix
@pytest.mark.parametrize(
    "fate",
    [
        shutil.rmtree,
        lambda folder: folder.rename(folder.with_name("moved")),
        lambda folder: (folder / FILE_NAME).unlink(),
        lambda folder: (folder / f"{FILE_NAME}-wal").unlink(),
    ],
)
def test_deleted_under_a_running_table_it_is_written_again_whole(evening, tmp_path, fate):
    folder = shutil.copytree(evening["stopped"], tmp_path / "data")
    with opened(folder, open_play=False) as table:
        enter(table, "3C")
        fate(folder)
        enter(table, "4C")
        assert table.health()["state"] == "damaged" and "no row was lost" in table.health()["problem"]
        assert entries(folder) == [*EVENING.split(), "3C", "4C"]
        with pytest.raises(JournalError, match="in use"):
            Journal(folder, write=True)
    assert verdict_of_verify(folder) is None


@posix
def test_emptied_under_a_running_table_it_says_what_is_lost(evening, tmp_path):
    with opened(shutil.copytree(evening["stopped"], tmp_path / "data"), open_play=False) as table:
        os.truncate(table.journal.path, 0)
        enter(table, "3C")
        assert "removed or lost" in table.health()["problem"] and entries(tmp_path / "data")[-1] == "3C"


@posix
def test_a_deleted_folder_is_noticed_between_entries_and_pictures_are_kept_again(tmp_path):
    told = []
    with open_station(Options(tmp_path / "data", False, sabot=ScriptedCamera, warn=told.append)) as station:
        station.cameras["sabot"].see("4H")
        (tmp_path / "data").rename(tmp_path / "moved")
        assert "deleted or replaced" in eventually(lambda: told)[0] and entries(tmp_path / "data") == ["4H"]
        station.cameras["sabot"].see("KS")
        assert station.pictures.of(station.table.journal.last_entry().hash) == b"KS"


@posix
def test_an_entry_is_refused_while_the_folder_cannot_be_made_again(tmp_path):
    with opened(folder := tmp_path / "data") as table:
        enter(table, "4H")
        shutil.rmtree(folder)
        folder.write_text("in the way")
        with pytest.raises(JournalError, match="cannot be written"):
            enter(table, "KS")
        assert table.health()["state"] == "unwritable"
        folder.unlink()
        enter(table, "AD")
    assert entries(folder) == ["4H", "AD"]


@pytest.mark.parametrize("fate", [os.remove, lambda path: flip(path, 30), lambda path: path.write_bytes(b"")])
def test_a_lost_witness_raises_no_false_alarm(evening, tmp_path, fate):
    shutil.copytree(evening["stopped"], tmp_path, dirs_exist_ok=True)
    fate(tmp_path / "journal.witness")
    with open_station(Options(tmp_path, open_play=None)) as station:
        assert (station.health()["journal"]["ok"], station.table.game.open) == (True, False)
    assert witness.read(tmp_path / FILE_NAME).discreet


def test_another_table_s_journal_put_in_its_place_is_found(evening, tmp_path):
    with opened(tmp_path) as table:
        enter(table, "4H")
    shutil.copy(evening["stopped"] / FILE_NAME, tmp_path)
    assert verdict_of_verify(tmp_path) == "the rows up to row 2 were rewritten"


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("left", ["stopped", "killed"])
def test_a_read_only_copy_is_verified_and_exported(evening, tmp_path, left):
    def read(folder):
        with Journal(folder, write=False) as journal:
            return journal.damage(), [coup["winner"] for coup in coups(journal)]

    with tempfile.TemporaryDirectory() as top:  # Another user cannot reach pytest's own folders.
        copy = shutil.copytree(evening[left], Path(top, "a copy #1?"), ignore=shutil.ignore_patterns("*-shm"))
        for path in (*copy.iterdir(), copy, Path(top)):
            path.chmod(0o555)
        if (child := os.fork()) == 0:
            try:
                os.access = lambda *given: True  # As on Windows, for any folder.
                if os.geteuid() == 0:  # Root may write anywhere.
                    os.setuid(65534)
                os._exit(read(copy) != (None, ["banker"] * 5))
            finally:
                os._exit(2)
        assert os.waitpid(child, 0)[1] == 0
