"""One card through each camera and the real weights, so that `make quick` notices when either is broken."""

import numpy as np

from models.render.room import Room
from models.render.table import Lying, TableFilm
from tests.vision.scenes import dealt, printed, reader, timed
from vision.overhead.watcher import OverheadWatcher
from vision.sabot.watcher import SabotWatcher
from vision.sources.frames import watched


def test_the_sabot_camera_reads_a_card():
    news = watched(timed(dealt(["9S"])), SabotWatcher(reader()))
    assert [sighting.card for _, sightings in news for sighting in sightings] == ["9S"]


def test_the_overhead_camera_reads_a_card():
    film, watcher = TableFilm(np.random.default_rng(0), (640, 360), Room(), rate=10), OverheadWatcher(reader())
    card = Lying(printed("4H"), film.outside(1), 0, True)
    acts = (film.wait(0.2), film.carry([card], np.array([-1.0, 0.0]), 0.3), film.wait(0.8))
    scenes = [scene for frames in acts for frame in frames for scene in watcher.feed(frame, film.camera.time)]
    assert [(track.card, track.sure) for track in scenes[-1].tracks] == [("4H", True)]
