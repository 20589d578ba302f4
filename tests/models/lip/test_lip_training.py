"""The ray tracer's plans and labels, and the training and export of the lip's network."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import models.lip
from models.lip.pulls import plan
from models.lip.rigs import as_a_strip, random_rig
from models.lip.stock import Labels
from tests.programs import need_module
from vision import strips
from vision.read import weights

LABELS = Labels(["face"] * 8 + ["back", "plain"], np.arange(10) % 4 == 0)
SHIPPED = Path(models.lip.__file__).with_name("shipped.pt")


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans())
def test_the_labelled_run_counts_the_cards_that_truly_passed(seed, askew):
    rng = np.random.default_rng(seed)
    rig = as_a_strip(rng, random_rig(rng, fair=True), askew=askew)
    dealt = plan(rng, rig, LABELS, 700, odd=0.2, rest=2).whole_pulls()
    assert dealt.run[-1] == strips.CELLS * sum(-1 if each.what == "returned" else 1 for each in dealt.truth)
    assert all(np.isfinite(table).all() for table in (rig.row, dealt.cards, dealt.frames, dealt.step))


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_any_rig_and_source_give_a_plan_of_the_length_asked_for(seed):
    rng = np.random.default_rng(seed)
    dealt = plan(rng, as_a_strip(rng, random_rig(rng, fair=False)), LABELS, 320, odd=0.1)
    assert {len(table) for table in (dealt.cards, dealt.frames, dealt.run, dealt.sort, dealt.step)} == {320}


def answers(network):
    """For a pale band that slides down a dark window."""
    memory, said = np.zeros((1, strips.MEMORY), np.float32), []
    frames = np.full((12, 1, 3, *strips.STRIP[::-1]), strips.LOGARITHMS[40])
    for number, frame in enumerate(frames):
        frame[:, :, : 4 * number, 8:-8] = strips.LOGARITHMS[220]
        given = {"now": frame, "before": frames[max(0, number - 1), :, 1:2], "shape": np.ones((1, 1), np.float32)}
        answer, memory = network.run(None, given | {"memory": memory})
        said.append(answer[0])
    return np.array(said)


def test_one_command_trains_on_from_the_shipped_checkpoint_which_is_the_shipped_network(tmp_path, work):
    need_module("torch")
    need_module("numba")
    tiny = ["--minutes", "0.01", "--rigs", "2", "--cards", "20", "--workers", "1", "--rate", "1e-6"]
    command = [sys.executable, "-m", "models.lip", "--start", SHIPPED, "--work", work, "--out", tmp_path, *tiny]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    (work / f"{weights.LIP}.pt").unlink()
    # The shipped network agrees with the tracer's labels, which it could not if either had been changed alone.
    assert float(report[report.index("down") + 1]) < 0.1
    ours, shipped = (answers(weights.network(folder, weights.LIP)) for folder in (tmp_path, weights.shipped()))
    assert ours[:, strips.CELL].argmax(axis=1).tolist() == shipped[:, strips.CELL].argmax(axis=1).tolist()
    assert ours[-1, strips.MAP] == pytest.approx(shipped[-1, strips.MAP], abs=0.05)
