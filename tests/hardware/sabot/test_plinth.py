import math
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from hardware.sabot.model import PRINTED, PlinthError, build
from hardware.sabot.sight import glimpses
from tests.programs import need

pytestmark = pytest.mark.slow
DOCS = Path(__file__).parents[3] / "docs"
GUIDE, PAGE = DOCS / "builder.md", DOCS / "reference" / "plinth.md"


@pytest.fixture(autouse=True)
def openscad():
    need("openscad")


def test_the_plinth_builds_hides_the_face_and_is_as_its_page_says(tmp_path):
    done = subprocess.run([sys.executable, "-m", "hardware.sabot", tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "sees the face in any of" in done.stdout
    assert all(line in GUIDE.read_text() for line in done.stdout.replace(str(tmp_path), "plinth").splitlines())


@pytest.mark.parametrize("part", PRINTED)
def test_each_part_is_closed_and_fits_a_common_printer(tmp_path, part):
    triangles, _ = build(part, tmp_path)
    edges = Counter((tuple(corners[n - 1]), tuple(corners[n])) for corners in triangles for n in range(3))
    assert all(edges[other, one] == count for (one, other), count in edges.items())
    assert np.ptp(triangles.reshape(-1, 3), axis=0).max() <= 220


@pytest.mark.parametrize(("change", "mirrored"), [("cheeks=false", False), ("pocket=0", True), ("run_out=0", True)])
def test_the_check_finds_the_face_when_a_guard_is_left_out(tmp_path, change, mirrored):
    built = [build(part, tmp_path, [change]) for part in (*PRINTED, "sabot")]
    seen = glimpses(np.concatenate([triangles for triangles, _ in built]), built[0][1])
    assert any(glimpse.mirrored == mirrored for glimpse in seen)


@pytest.mark.parametrize(
    ("change", "distance"), [("nearest_focus=80", 80), ("field=[60,47]", 48 / math.tan(math.radians(30)))]
)
def test_the_lens_sets_the_height(tmp_path, change, distance):
    head, sizes = build("head", tmp_path, [change])
    assert sizes.distance == pytest.approx(distance, abs=0.01)
    assert head[..., 2].max() == pytest.approx(27 + distance - 4.5, abs=0.01)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("glass=3", "^glass: so thick"),
        ("battery=[72,150,90]", "^battery: it does not fit"),
        ("field=[38,29]", "^printer: a part would not fit"),
        ("slop=9", "no such size"),
    ],
)
def test_a_size_that_cannot_work_is_refused_in_one_line(tmp_path, change, line):
    with pytest.raises(PlinthError, match=line):
        build("sabot", tmp_path, [change])


def test_the_pages_pull_speeds_move_a_card_half_the_window_a_frame():
    rows = re.findall(r"^\| (\d+) mm \| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|$", PAGE.read_text(), re.MULTILINE)
    assert len(rows) >= 4
    for depth, *speeds in rows:
        exact = [int(depth) / 1000 / 2 * rate for rate in (30, 60, 120)]
        assert list(map(float, speeds)) == pytest.approx(exact, abs=0.006)
