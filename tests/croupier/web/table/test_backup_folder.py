"""The host is told that backups share the record's disk, and moves them in the set-up."""

import pytest

from croupier.config.loading import load_settings
from croupier.record import backup
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import room


@pytest.mark.slow
def test_the_next_closing_is_backed_up_in_the_folder_that_was_chosen(tmp_path):
    (usb := tmp_path / "usb").mkdir()
    with room(tmp_path) as it:
        assert it.client.get("/api/setup/backups").json() == {"folder": "", "shares_the_disk": True}
        for mistyped in ("usb", str(tmp_path / "unplugged")):
            assert "cannot write" in it.client.put("/api/setup/backups", json={"folder": mistyped}).json()["detail"]
        assert it.client.put("/api/setup/backups", json={"folder": f'"{usb}"'}).json()["unsaved"] is None
        enter(it.inputs, "4H KS AD 6C rule:void counted:0")
    (made,) = usb.iterdir()
    assert any(f"{made}, which is on the record's own disk" in line for line in it.warnings)
    assert load_settings(tmp_path / "settings.toml").backup_folder == usb


def test_a_folder_that_is_not_made_yet_is_on_the_disk_of_the_one_above(tmp_path, monkeypatch):
    disks = {tmp_path: (1, 1), tmp_path / "usb": (2, 1)}
    monkeypatch.setattr(backup.database, "identity", disks.get)
    assert [backup.share_a_disk(tmp_path, tmp_path / it / "new") for it in ("backups", "usb")] == [True, False]
