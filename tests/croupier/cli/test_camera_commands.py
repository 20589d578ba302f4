import json
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice

import cv2
import httpx
import numpy as np
import pytest

from croupier.bench.coups import Script, act
from croupier.game.log import check_coup
from croupier.game.notation.parsing import parse_card
from croupier.game.rules.cards import Card, Hand
from hardware.virtual import VirtualBoard
from models.render.lip import SLOT
from models.render.table import TableFilm
from tests.commands import croupier
from tests.hardware.plugs import PtyPlug, until
from tests.vision.scenes import dealt, faces, photo, save, through_the_lip


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "croupier", *map(str, arguments), "--port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True) as process:
        try:
            url = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield client, process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def misdeal(tmp_path_factory):
    """From above, face down: the Player takes a card on six."""
    log, rng = "P:6H B:3S P:KD B:KC P:5S", np.random.default_rng(4)
    cards = [(Hand.PLAYER if word[0] == "P" else Hand.BANKER, parse_card(word[2:])) for word in log.split()]
    film = TableFilm(rng, (896, 504))
    steps = chain(film.wait(0.2), act(film, Script(cards, check_coup(log)), "face down", rng), film.wait(0.5))
    return save((step for step in steps if not isinstance(step, Card)), tmp_path_factory.mktemp("film") / "above.mp4")


@pytest.mark.slow
def test_read_goes_on_past_a_bad_photo_and_draws_what_it_saw(tmp_path):
    cv2.imwrite(str(good := tmp_path / "good.png"), photo(("4H", 200, 250), ("4H", 500, 250)))
    (bad := tmp_path / "notes.jpg").write_text("not a photo")
    done = croupier("read", good, bad, tmp_path / "absent.jpg", good, "--json", "--save", tmp_path / "seen")
    assert [[card["card"] for card in line["cards"]] for line in lines(done)] == [["4H", "4H"], [], [], ["4H", "4H"]]
    assert done.returncode == 2
    assert [line.split(": ")[2][:12] for line in done.stderr.splitlines()] == ["not an image", "no such file"]
    assert (cv2.imread(str(tmp_path / "seen" / "good-2.jpg")) != cv2.imread(str(good))).any()


@pytest.mark.slow
@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), (b"", "is empty"), (b"hello", "not a video")])
def test_watch_names_a_bad_video_in_one_line(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "shoe.mp4").write_bytes(content)
    done = croupier("watch", tmp_path / "shoe.mp4", "--view", "sabot", "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "shoe.mp4" in done.stderr and cause in done.stderr


@pytest.mark.slow
def test_a_truncated_video_gives_what_it_holds_and_says_so(tmp_path):
    whole = save(dealt(["2S", "KD", "7C", "7C", "AH", "9D"] * 2), tmp_path / "shoe.avi").read_bytes()
    (tmp_path / "shoe.avi").write_bytes(whole[: len(whole) * 2 // 3])
    done = croupier("watch", tmp_path / "shoe.avi", "--view", "sabot", "--json")
    assert [line["card"] for line in lines(done)][:4] == ["2S", "KD", "7C", "7C"]
    assert "cut short at frame" in done.stderr


@pytest.mark.slow
def test_watch_follows_a_coup_from_above(misdeal):
    events = lines(croupier("watch", misdeal, "--view", "table", "--json"))
    cards = sorted((event["hand"], event["card"]) for event in events if event["event"] == "card")
    assert cards == [("banker", "3S"), ("banker", "KC"), ("player", "5S"), ("player", "6H"), ("player", "KD")]
    assert [(event["fault"], event["player"][2]) for event in events if event["event"] == "coup"] == [
        ("player_drew_must_stand", "5S")
    ]


@pytest.mark.slow
def test_a_misdeal_goes_from_pixels_to_the_call_and_the_bytes_on_a_pty(tmp_path):
    video = save(through_the_lip("9H", "3S", "KD", "KC", "5S", rig=replace(SLOT, rate=30)), tmp_path / "lip.mp4")
    with (
        PtyPlug(VirtualBoard(), tmp_path / "board") as plug,
        serving("table", "--sabot", video, "--open", "--lights", plug.port, "--data", tmp_path / "data") as table,
    ):
        client, process = table
        card = until(lambda: client.get("/api/table").json()["unplaced"], "the fifth card")[0]
        calls = islice((line.strip() for line in process.stdout if line.startswith("Coup 1: Card")), 3)
        assert list(calls) == [f"Coup 1: Card for the {hand}." for hand in ("Banker", "Player", "Banker")]
        client.post("/api/entries", json={"entry": f"to:{card['id']}=P"}).raise_for_status()
        view = client.get("/api/table").json()
        assert (card["card"], view["fault"], view["call"][:7]) == ("5S", "draw_after_natural", "Misdeal")

        def palettes_are_red():
            looks = plug.board.looks
            return looks and all(look.colour[0] and not any(look.colour[1:]) for look in looks[:3])

        until(palettes_are_red, "the misdeal on the board")


@pytest.mark.slow
def test_the_table_carries_on_without_its_camera_and_port(tmp_path):
    absent = ("--sabot", tmp_path / "video9", "--lights", tmp_path / "tty9")
    with serving("table", *absent, "--data", tmp_path / "data") as (client, process):
        said = sorted((process.stderr.readline(), process.stderr.readline()), key=lambda line: "tty9" in line)
        assert "video9: no such file or camera" in said[0] and "no such port" in said[1]
        assert client.post("/api/entries", json={"entry": "4H"}).is_success


@pytest.mark.slow
def test_the_demo_reads_its_own_cards_and_calls_them():
    with serving("demo") as (client, process):
        calls = [process.stdout.readline() for _ in range(8)]
        view, stitched = client.get("/api/table").json(), client.get("/api/pictures/stitched").content
    assert len(set(calls)) >= 3
    assert len(faces(cv2.imdecode(np.frombuffer(stitched, np.uint8), cv2.IMREAD_COLOR))) == 1
    assert [card["card"] for card in view["player"]["cards"][:2]] in (["4H", "AD"], ["6H", "KD"])


@pytest.mark.slow
def test_the_benchmark_ends_with_its_ratios(misdeal, tmp_path):
    video = save(dealt(["2S"]), tmp_path / "lip.mp4")
    # Without ultralytics, as most users have it.
    hidden = "import sys; sys.modules['ultralytics'] = None; from croupier.cli.main import main; main()"
    command = [sys.executable, "-c", hidden, "bench", "speed", "--sabot", video, "--table", misdeal, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    sabot, _, last = lines(done)
    assert (last["times_stock"], "train extra" in done.stderr) == ({"sabot": None, "table": None}, True)
    assert last["times_decode"]["sabot"] == pytest.approx(sabot["ours_ms"] / sabot["decode_ms"], rel=0.2)
    assert set(last["times_decode"]) == {"sabot", "table"}
