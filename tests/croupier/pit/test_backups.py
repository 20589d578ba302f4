"""The pit's own backups, and who may come in after a restore."""

from contextlib import closing

import pytest

from croupier.pit import store
from croupier.pit.staff import Supervisors
from croupier.record import hourly
from croupier.record.backup import restore
from tests.croupier.pit.pits import pit, sign_in_first
from tests.croupier.web.rooms import eventually

pytestmark = pytest.mark.slow
THE_PIT = [(store.FILE_NAME, store.LAYOUT)]


def test_a_pit_backs_itself_up_as_it_runs_and_stops_and_keeps_the_last_of_each_day(tmp_path, monkeypatch):
    usb = tmp_path / "usb"
    earlier = [f"daily-2001-01-{day:02}-{hour}0000" for day in range(1, 16) for hour in (20, 23)]
    for name in (*earlier, "2001-01-01-120000"):
        (usb / name).mkdir(parents=True)
    monkeypatch.setattr(hourly, "EVERY_S", 0.05)
    with pit(tmp_path, backups=usb) as it:
        eventually(lambda: not (usb / earlier[0]).exists())
    left = sorted(folder.name for folder in usb.iterdir())
    assert left[0] == "2001-01-01-120000" and set(earlier[7::2]) <= set(left) and not set(earlier[::2]) & set(left)
    assert (len(left), (usb / left[-1] / store.FILE_NAME).exists(), it.warnings) == (15, True, [])


def test_a_backup_that_fails_is_told(tmp_path):
    (tmp_path / "usb").touch()
    with pit(tmp_path, backups=tmp_path / "usb") as it:
        sign_in_first(it)
    assert [line.partition(":")[0] for line in it.warnings] == ["no backup was made"]


def test_a_restore_brings_back_no_supervisor_pin_or_sign_in_that_was_ended(tmp_path):
    with closing(store.Store(tmp_path / "pit")) as kept:
        staff = Supervisors(kept)
        with hourly.backing_up(tmp_path / "pit", tmp_path / "usb", THE_PIT, print):
            staff.put("Anne", "1111", True, is_new=True)
            staff.put("Bob", "2222", False, is_new=True)
            bobs = staff.sign_in("Bob", "2222")
        staff.remove("Bob")
        staff.put("Anne", "3333", True, is_new=False)
        annes = staff.sign_in("Anne", "3333")
    restore(*(tmp_path / "usb").iterdir(), tmp_path / "pit", THE_PIT)
    with closing(store.Store(tmp_path / "pit")) as kept:
        staff = Supervisors(kept)
        assert (staff.who(bobs), staff.sign_in("Bob", "2222"), staff.sign_in("Anne", "1111")) == (None, None, None)
        assert staff.who(annes).name == "Anne"
    (tmp_path / "pit" / store.FILE_NAME).write_bytes(b"damaged" * 1000)
    restore(*(tmp_path / "usb").iterdir(), tmp_path / "pit", THE_PIT)
    with closing(store.Store(tmp_path / "pit")) as kept:
        assert Supervisors(kept).is_empty
