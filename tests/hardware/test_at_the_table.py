"""`croupier table --lights`, as its own process, against the compiled firmware."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import islice

import httpx
import numpy as np
import pytest

from hardware.lamps import Button
from models.render.own import own_style
from models.render.video import recorder
from tests.hardware.emulator import EmulatedBoard
from tests.hardware.plugs import PtyPlug, until
from tests.programs import need_module

pytestmark = pytest.mark.slow
PLAYER, THIRD, BANKER, COGNETTE = range(4)
# The settings below give each lamp one LED, in red, green, blue order. A strip's dark end is left off.
RED, GREEN, GOLD, AMBER = map(bytes.fromhex, ["ff", "00ff", "ffc8", "ff8c"])
SETTINGS = '[lights]\nbrightness = 100\ncolour_order = "RGB"\nleds = {player = 1, third = 1, banker = 1, cognette = 1}'


@pytest.fixture
def plug(tmp_path):
    with PtyPlug(EmulatedBoard(), tmp_path / "board") as plug:
        yield plug


@contextmanager
def table(plug, folder, *options):
    """It ends as in a power cut."""
    (folder / "lights.toml").write_text(SETTINGS)
    command = [sys.executable, "-m", "croupier", "table", "--discreet", "--port", "0", "--data", folder / "data"]
    command += ["--lights", plug.port, "--settings", folder / "lights.toml", *options]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                until(lambda: lit(client), "the board")
                yield client
        finally:
            process.kill()


def lit(client):
    return client.get("/api/health").json()["lights"]["ok"]


def enter(client, entries):
    for entry in entries.split():
        client.post("/api/entries", json={"entry": entry}).raise_for_status()


def sees(client, card):
    return f'"{card}"' in client.get("/api/table").text


def test_a_coup_is_played_by_buttons_and_told_by_lamps(plug, tmp_path):
    with table(plug, tmp_path) as client:
        enter(client, "bank:1000 banco:3 4H KS AD 6C")
        plug.tap(Button.NEXT)
        until(lambda: client.get("/api/table").json()["revision"] == 7, "the pedal to be stored")
        assert "carte or non?" in client.get("/api/table").json()["call"] and not sees(client, "KS")
        plug.tap(Button.CARTE)
        plug.tap(Button.NEXT)
        until(lambda: plug.shows(PLAYER, GREEN), "the Player's card")
        assert sees(client, "KS")
        enter(client, "7S")
        until(lambda: plug.shows(BANKER, GREEN), "the Banker's card")
        enter(client, "3D")
        assert not sees(client, "4H")
        plug.tap(Button.NEXT)
        until(lambda: plug.shows(BANKER, GOLD), "the Banker's win")
        plug.tap(Button.NEXT)
        until(lambda: plug.shows(COGNETTE, AMBER), "the commission")
        plug.tap(Button.DROP)
        until(lambda: not client.get("/api/table").json()["cognette"]["due"], "the drop")


def ray_traced(cards, path):
    """A film of those cards, and no other, leaving over our own plinth's window."""
    need_module("numba")
    from models.lip import film, pulls, rigs, stock

    rng = np.random.default_rng(3)
    rig, deck = rigs.random_rig(rng, fair=True, shape="plinth"), stock.one_deck(own_style(), rng)
    plan = pulls.plan(rng, rig, deck.labels, 900, rest=8, first=cards)
    end = next(start for start in plan.starts if start > plan.truth[len(cards) - 1].passes)
    assert [each.what for each in plan.truth if each.enters < end] == cards
    frames = list(islice(film.frames(plan, deck, 320), end))
    with recorder(path, frames[0].shape[1::-1], film.RATE) as record:
        for frame in frames:
            record(frame)
    return path


def test_a_ray_traced_sabot_gives_the_calls_a_misdeal_and_the_lamps(plug, tmp_path):
    def now():
        return client.get("/api/table").json()

    with table(plug, tmp_path, "--sabot", ray_traced(["6H", "3S", "KD", "KC", "5S"], tmp_path / "lip.mp4")) as client:
        until(lambda: '"ended"' in client.get("/api/health").text, "the film's end")
        assert not any(sees(client, card) for card in ("6H", "3S", "KD", "KC", "5S"))
        enter(client, "carte show:B")
        assert (now()["call"], now()["fault"]) == ("Banker has three. Card for the Banker.", None)
        until(lambda: plug.shows(BANKER, GREEN), "the Banker's card")
        assert sees(client, "5S") and not sees(client, "6H")
        enter(client, "show:P")
        assert [card["card"] for side in ("player", "banker") for card in now()[side]["cards"]] == [
            "6H",
            "KD",
            "5S",
            "3S",
            "KC",
        ]
        assert now()["fault"] == "player_drew_must_stand"
        until(lambda: all(plug.shows(palette, RED) for palette in (PLAYER, THIRD, BANKER)), "the misdeal")
    assert (tmp_path / "data" / "sabot-window.json").exists()


def test_a_misdeal_entered_while_unplugged_is_lit_on_return_and_journalled(plug, tmp_path):
    with table(plug, tmp_path) as client:
        plug.unplug()
        until(lambda: not lit(client))
        enter(client, "P:6H B:3S P:KD B:KC carte show:B P:5S show:P")
        plug.plug_in()
        until(lambda: all(plug.shows(palette, RED) for palette in (PLAYER, THIRD, BANKER)), "the misdeal")
    assert any(b"the connection was lost" in file.read_bytes() for file in (tmp_path / "data").iterdir())


def test_a_press_stored_just_before_the_table_died_counts_once(plug, tmp_path):
    with table(plug, tmp_path) as client:
        enter(client, "6H 3S KD KC non")
        with plug.lock:
            # The host's heartbeats arrive, and its word that the press is stored does not.
            write = plug.board.write
            plug.board.write = lambda data: write(data.replace(b"\xc0\x04", b"\xc0\x7f"))
        plug.tap(Button.NEXT)
        until(lambda: sees(client, "3S"))
    with plug.lock:
        plug.board.write = write
        plug.heard.clear()
        plug.board.reset()
    with table(plug, tmp_path) as client:
        until(lambda: b"\xc0\x04" in plug.heard, "the repeated press to be taken")
        until(lambda: plug.shows(BANKER, GREEN))
        assert not sees(client, "6H")


def test_a_pedal_press_kept_through_an_outage_does_not_turn_up_the_players_cards(plug, tmp_path):
    with table(plug, tmp_path) as client:
        enter(client, "6H 7S KD KC non")
        time.sleep(1)
        plug.unplug()
        until(lambda: not lit(client))
        plug.tap(Button.NEXT)
        time.sleep(3)
        enter(client, "show:B")
        plug.plug_in()
        until(lambda: lit(client))
        plug.tap(Button.NEXT)
        until(lambda: sees(client, "6H"))
        # Had the old press counted, it would have shown his cards, and this one would have ended the coup.
        time.sleep(1)
        assert not client.get("/api/table").json()["ended"]
