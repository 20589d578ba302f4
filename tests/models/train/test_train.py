import json
import shutil
import subprocess
import sys

import pytest

from tests.programs import need_module
from tests.vision.scenes import faces, photo
from vision.read.reader import Reader
from vision.read.weights import NETWORKS, shipped


def test_the_shipped_weights_are_under_fifteen_megabytes():
    assert sum(len(file.read_bytes()) for file in shipped().iterdir()) < 15_000_000


@pytest.mark.slow
def test_a_tiny_run_trains_resumes_exports_and_loads(tmp_path, work):
    need_module("ultralytics")

    def train(*options):
        command = [sys.executable, "-m", "models.train", "--work", work, "--out", tmp_path / "out", *options]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    train("--steps", "2", "--only", "face_reader", "card_finder", "--rate", "1e-6", "--start", str(shipped()))
    restored = shutil.copytree(shipped(), tmp_path / "restored")
    shutil.copytree(tmp_path / "out", restored, dirs_exist_ok=True)
    assert faces(photo(("4H", 120, 120), size=(240, 240), corners=0), Reader(restored)) == ["4H"]
    for checkpoint in work.glob("*.pt"):
        checkpoint.unlink()
    train("--steps", "2", "--only", "face_reader")
    report = train("--steps", "3", "--workers", "1")
    assert "face_reader: resuming at step 2" in report
    assert all(f"{name}: step 3/3" in report for name in NETWORKS)
    assert json.loads((tmp_path / "out" / "calibration.json").read_text())["format"] == 1
    witnesses, picture = Reader(tmp_path / "out").witnesses, photo(size=(56, 80))
    assert (
        witnesses.read("face_reader", [picture])[0].shape == Reader().witnesses.read("face_reader", [picture])[0].shape
    )
    # Three steps teach nothing, and a reader that knows nothing must state nothing.
    assert {card.card for card in Reader(tmp_path / "out").read(photo(("4H", 120, 120), size=(240, 240)))} <= {"??"}


@pytest.mark.parametrize(("read", "mark"), [(["KS"], "right"), (["9H"], "wrong"), (["??"], "unread"), ([], "missed")])
def test_passages_are_marked_by_value(read, mark):
    from models.measure.marks import mark_passage

    assert +mark_passage("10H", read) == {"cards": 1, mark: 1}


@pytest.mark.parametrize(
    ("read", "marks"),
    [
        ("2S ?? 4S", {"right": 2, "unread": 1}),
        ("2S 4S", {"right": 2, "missed": 1}),
        ("2S 3S 3S 4S", {"right": 3, "phantom": 1}),
        ("2S 8S 4S", {"right": 2, "wrong": 1}),
    ],
)
def test_one_fault_in_a_shoe_is_marked_once(read, marks):
    from models.measure.marks import mark_shoe

    assert +mark_shoe(["2H", "3H", "4H"], read.split()) == {"cards": 3} | marks


def test_the_cards_between_one_added_and_one_missed_are_not_wrong():
    from models.measure.marks import mark_shoe

    marks = mark_shoe(["2H", "3H", "4H", "5H"], ["??", "2H", "3H", "4H"])
    assert +marks == {"cards": 4, "right": 3, "exact": 3, "phantom": 1, "missed": 1}
