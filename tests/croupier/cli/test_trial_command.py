import json
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from models.render.lip import SLOT, LipFilm
from models.render.own import own_card
from tests.commands import croupier
from tests.croupier.table.tables import enter, opened
from vision.sources.film import film
from vision.trial.marks import PACK

pytestmark = pytest.mark.slow
RIG = replace(SLOT, size=(320, 200), finger=False)


def filmed(path, cards, rig=RIG):
    lip = LipFilm(rig, np.random.default_rng(4))
    frames = chain(lip.idle(0.3), *(chain(lip.pull(card, "fast"), lip.idle(0.2)) for card in cards))
    film(((frame, number / rig.rate) for number, frame in enumerate(frames)), "sabot", path)
    return path


def run(command, folder, *options):
    done = croupier(command, "--json", "--data", folder, *options)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def doctors_word(folder, video):
    return next(line for line in run("doctor", folder, "--sabot", video)[1] if line["part"] == "sabot camera")


def test_a_sound_rig_passes_and_only_then_does_the_doctor_say_ok(tmp_path):
    video = filmed(tmp_path / "pack.mp4", map(own_card, PACK))
    status, (result,) = run("trial", tmp_path, video, "--view", "sabot")
    expected = {"verdict": "pass", "counted": 52, "right": 52, "unread": 0, "wrong": 0, "advice": []}
    assert (status, {key: result[key] for key in expected}) == (0, expected)
    assert doctors_word(tmp_path, video)["state"] == "ok"

    filmed(video, map(own_card, PACK[:4]), replace(RIG, shutter=1 / 60))
    status, (result,) = run("trial", tmp_path, video, "--view", "sabot")
    assert (status, result["verdict"], result["advice"][0].split(":")[0]) == (1, "fail", "Smear")
    word = doctors_word(tmp_path, video)
    assert word["state"] == "failed" and "was a fail" in word["detail"] and "Smear" in word["detail"]
    unchosen = next(line for line in run("doctor", tmp_path)[1] if line["part"] == "sabot camera")
    assert (unchosen["state"], "was a fail" in unchosen["detail"]) == ("unused", True)


def test_no_live_camera_is_tried_during_a_discreet_shoe(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        enter(table, "shoe")
        done = croupier("trial", "999", "--view", "sabot", "--data", tmp_path)
    assert (done.returncode, "a discreet shoe is in play" in done.stderr) == (2, True)
