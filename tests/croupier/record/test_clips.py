"""Clips, from frames to the review, at a table whose clock the test turns."""

import io
import math
import os
import random
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime

import av
import numpy as np
import pytest

from croupier.game.text import Refused
from croupier.record import backup, pictures
from croupier.record.pictures import Keeping, Pictures, Span
from croupier.record.review import Review
from croupier.table import clips
from tests.croupier.table.tables import enter, opened, try_all
from vision.sources import reel

OPENING = 1_900_000_000
CLEAN, MISDEAL = "P:9H B:3S P:KD B:KC show:P show:B end", "P:6H B:3S P:KD B:KC show:B P:5S show:P"
UNSHOWN = "4H 9S 2D 10C carte show:B end result:banker"
ALWAYS = Span(0, float("inf"))


class Evening:
    """The camera gives a frame a second, as bright as the number of seconds since the opening."""

    def __init__(self, folder, inputs):
        self.inputs, self.second = inputs, 0
        inputs.table.clock = lambda: datetime.fromtimestamp(OPENING + self.second, UTC)
        self.pictures = Pictures(folder, Keeping(), lambda: OPENING + self.second)
        self.clips = clips.Clips(inputs.table, self.pictures, self.frame, print)

    def frame(self):
        return np.full((90, 160, 3), self.second % 250, np.uint8)

    def wait(self, seconds):
        for _ in range(seconds):
            self.second += 1
            self.clips.take_frame()
            self.clips.store()

    def play(self, entries, then=0):
        for entry in entries.split():
            enter(self.inputs, entry)
            self.wait(1)
        self.wait(then)

    def footage(self, **doubt):
        return Review(self.inputs.table.journal, self.inputs.table.game, self.pictures, **doubt).footage

    def seconds(self, coup):
        """Of the first and the last frame that the supervisor is given."""
        pieces, clip = self.footage().video(coup), self.footage().clip(coup)
        assert bool(pieces) == bool(clip and not clip.sealed)
        return (pieces[0][0][0] - OPENING, pieces[-1][0][-1] - OPENING) if pieces else "sealed" if clip else None


@pytest.fixture
def evening(tmp_path, monkeypatch):
    monkeypatch.setattr(reel, "_WIDTH", 160)
    monkeypatch.setattr(reel, "_HEIGHT", 90)
    with opened(tmp_path, open_play=False) as inputs, closing((it := Evening(tmp_path, inputs)).pictures):
        yield it


def frames_of(mp4):
    with av.open(io.BytesIO(mp4)) as video:
        return [(frame.time, frame.to_ndarray(format="bgr24")) for frame in video.decode(video=0)]


def test_only_an_incident_is_stored_from_before_its_first_card_to_after_its_end(evening):
    evening.play(CLEAN, then=24)
    evening.play(f"{MISDEAL} rule:void", then=40)
    assert (evening.seconds(1), evening.seconds(2)) == (None, (21, 42))
    frames = frames_of(reel.joined(evening.footage().video(2)))
    assert [time for time, _ in frames] == list(range(22))
    assert all(abs(pixels.mean() - (21 + time)) < 3 for time, pixels in frames)


def test_a_misdeal_is_stored_while_it_still_lies_and_no_longer_than_the_limit(evening, monkeypatch):
    monkeypatch.setattr(clips, "LONGEST_S", 6)
    evening.play(MISDEAL, then=1)
    assert evening.seconds(1) == (1, 6)
    evening.wait(30)
    assert evening.seconds(1) == (1, 12)


def test_a_coup_that_is_squeezed_for_minutes_before_its_misdeal_has_its_start(evening):
    evening.wait(20)
    evening.play("P:6H B:3S P:KD B:KC", then=200)
    evening.play("show:B P:5S show:P rule:void", then=10)
    assert evening.seconds(1) == (9, 232)


def test_a_late_override_keeps_what_is_left_of_its_coup_and_nothing_later(evening):
    evening.play(CLEAN, then=298)
    evening.play("rule:void", then=5)
    assert evening.seconds(1) == (5, 10)


def test_a_clean_coup_is_kept_on_request_for_as_long_as_it_is_in_memory(evening):
    with pytest.raises(Refused, match="no video"):
        evening.clips.ask()
    evening.play(CLEAN, then=20)
    evening.play(CLEAN, then=5)
    assert (evening.clips.ask(), evening.seconds(1), evening.seconds(2)) == (2, None, (17, 38))
    evening.wait(280)
    for gone in (1, 3):
        with pytest.raises(Refused, match="last five minutes"):
            evening.clips.ask(gone)


def test_a_clip_is_sealed_while_a_card_of_its_own_coup_is(evening):
    evening.play("4H 9S 2D 10C")
    evening.clips.ask()
    evening.play("carte show:B")
    evening.inputs.submit("unseal", "supervisor", by="Ana", reason="a claim")
    assert evening.seconds(1) == "sealed"
    evening.play("end result:banker", then=6)
    assert evening.seconds(1) == "sealed"
    evening.play("shoe")
    assert evening.seconds(1) == (1, 10)


@pytest.mark.parametrize(("pause", "is_sealed"), [(0, True), (20, False)])
def test_a_clip_is_sealed_by_the_coup_before_or_after_if_it_could_show_it(evening, pause, is_sealed):
    evening.play(UNSHOWN, then=pause)
    evening.play(f"{MISDEAL} rule:void", then=pause)
    assert (evening.seconds(2) == "sealed") is is_sealed
    evening.inputs.submit("unseal", "supervisor", by="Ana", reason="a claim")
    assert evening.seconds(2) != "sealed"
    evening.play("9H 3S KD KC", then=6)
    assert (evening.seconds(2) == "sealed") is is_sealed
    evening.play("show:P show:B")
    assert evening.seconds(2) != "sealed"


def test_the_next_deal_seals_a_coup_whose_end_was_forgotten(evening):
    evening.play(CLEAN.removesuffix(" end"))
    evening.clips.ask()
    assert evening.seconds(1) != "sealed"
    evening.play("4H")
    assert evening.seconds(1) == "sealed"


@pytest.mark.parametrize("cards", ["P:XX B:3S P:XX B:KC", "B:3S B:KC"])
def test_open_play_seals_cards_that_no_camera_has_read_or_counted(evening, cards):
    evening.inputs.table.set_play(True)
    evening.play(cards)
    evening.clips.ask()
    evening.play("rule:void", then=6)
    assert evening.seconds(1) == "sealed"
    evening.inputs.submit("unseal", "supervisor", by="Ana", reason="a claim")
    assert evening.seconds(1) != "sealed"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_pressed_no_clip_is_given_that_was_filmed_over_a_card_that_is_still_face_down(evening, seed):
    rng, dealt_at, given = random.Random(seed), {}, 0
    script = f"{CLEAN} 9H 3S KD KC show:P show:B end {UNSHOWN} {MISDEAL} rule:void end".split() * 2
    for due in script:
        slip = rng.choice([[], [due, due], [rng.choice(["4H", "end", "undo", "next", "carte", "shoe"]), due]])
        for entry in slip if rng.random() < 0.15 else [due]:
            next_id = evening.inputs.game.next_id
            try_all(evening.inputs, [entry])
            dealt_at |= dict.fromkeys(range(next_id, evening.inputs.game.next_id), evening.second)
        evening.wait(rng.choice([1, 1, 1, 15]))
        with suppress(Refused):
            evening.clips.ask()
        view = evening.inputs.view()
        out = view.unplaced + ([] if view.ended else view.player.cards + view.banker.cards)
        first_secret = min((dealt_at[card.id] for card in out if card.card is None), default=math.inf)
        for coup in range(max(1, view.coup - 2), view.coup + 1):
            if pieces := evening.footage().video(coup):
                given += 1
                assert pieces[-1][0][-1] - OPENING < first_secret
    assert given


def test_a_camera_that_may_be_the_sabots_is_sealed_until_the_next_card_is_public(evening):
    evening.play(f"{MISDEAL} rule:void", then=30)
    assert evening.footage(may_show_the_sabot=True).video(1) == []
    evening.play(CLEAN)
    assert evening.footage(may_show_the_sabot=True).video(1) == evening.footage().video(1) != []


def test_pieces_of_any_shape_join_across_a_gap_and_a_restart():
    before, after = reel.Reel(), reel.Reel()
    before.add(np.full((1080, 1920, 3), (200, 30, 30), np.uint8), 100.0)
    before.add(np.full((641, 361, 3), (30, 200, 30), np.uint8), 100.1)
    after.add(np.full((480, 640, 3), (30, 30, 200), np.uint8), 130.0)
    frames = frames_of(reel.joined([*before.pieces(*ALWAYS, now=200), *after.pieces(*ALWAYS, now=200)]))
    assert [time for time, _ in frames] == pytest.approx([0, 0.1, 30])
    colours = [pixels[360, 640] for _, pixels in frames]
    assert np.allclose(colours, [(200, 30, 30), (30, 200, 30), (30, 30, 200)], atol=8)


def test_video_goes_after_its_days_and_never_crowds_the_pictures_out(tmp_path):
    now = [0]
    with closing(Pictures(tmp_path, Keeping(days=1, megabytes=10), lambda: now[0])) as kept:
        for number in range(40):
            kept.keep(str(number), os.urandom(50_000))
        for second in range(1, 31):
            kept.keep_video(1, [second], os.urandom(500_000))
            assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 10_000_000
        assert kept.of("0") and [piece.start for piece in kept.filmed(1, ALWAYS)] == list(range(22, 31))
        now[0] = 86_400 + 30
        assert kept.video(1, ALWAYS) == []
        while kept.prune():
            pass
    assert kept.path.stat().st_size < 100_000


def test_a_released_file_of_pictures_gains_video_and_both_come_back_from_a_backup(evening, tmp_path):
    with closing(sqlite3.connect(evening.pictures.path)) as db, db:
        db.executescript("CREATE TABLE pictures (row TEXT NOT NULL UNIQUE, taken REAL NOT NULL, jpeg BLOB NOT NULL)")
        db.execute("INSERT INTO pictures VALUES ('row', ?, x'ffd8')", (OPENING,))
        db.execute("PRAGMA user_version = 1")
    evening.play(f"{MISDEAL} rule:void", then=6)
    others = [(pictures.FILE_NAME, pictures.LAYOUT)]
    backup.restore(backup.back_up(tmp_path, tmp_path / "backups", others).folder, tmp_path / "new", others)
    with closing(Pictures(tmp_path / "new", Keeping(), lambda: OPENING)) as back:
        assert back.of("row") == b"\xff\xd8"
        assert back.video(1, ALWAYS) == evening.footage().video(1) != []
