import os

from croupier.app import open_station
from croupier.record.pictures import FILE_NAME, Keeping, Pictures
from croupier.table.station import Options
from tests.croupier.table.tables import ScriptedCamera


def test_a_picture_is_gone_after_its_days(tmp_path):
    now = [0]
    pictures = Pictures(tmp_path, Keeping(days=2), lambda: now[0])
    pictures.keep("old", b"an old picture")
    now[0] = 86_400
    pictures.keep("new", b"a new picture")
    assert pictures.of("old") == b"an old picture"
    now[0] = 2 * 86_400
    assert (pictures.of("old"), pictures.of("new")) == (None, b"a new picture")
    pictures.prune()
    pictures.close()
    assert b"an old picture" not in (tmp_path / FILE_NAME).read_bytes()


def test_the_files_never_outgrow_the_cap_and_the_oldest_go_first(tmp_path):
    pictures = Pictures(tmp_path, Keeping(megabytes=10))
    for number in range(300):
        pictures.keep(str(number), os.urandom(60_000))
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 10_000_000
    assert (pictures.of("150"), len(pictures.of("200")), pictures.problem) == (None, 60_000, None)


def test_with_no_days_nothing_is_written(tmp_path):
    Pictures(tmp_path, Keeping(days=0)).keep("row", b"picture")
    assert list(tmp_path.iterdir()) == []


def test_a_spoilt_store_is_named_and_costs_no_card(tmp_path):
    (tmp_path / FILE_NAME).write_text("no database at all, but a letter")
    with open_station(Options(tmp_path, True, sabot=ScriptedCamera)) as station:
        station.cameras["sabot"].see("4H")
        assert station.table.view().player.cards[0].card == "4H"
        assert "pictures are not kept" in station.pictures.problem
