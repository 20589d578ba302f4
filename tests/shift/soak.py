"""A shift of rendered coups through both cameras, the firmware in its emulator and two browsers, with things going
wrong. For a full one: python -m tests.shift.soak 400
"""

import json
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from itertools import chain
from multiprocessing import get_context
from pathlib import Path

import httpx
import numpy as np
from playwright.sync_api import expect, sync_playwright

from croupier.bench.coups import FAULTS, MANNERS, act, invent
from croupier.game.cards import Card
from croupier.game.log import as_json
from models.render.ink import pick
from models.render.own import own_card
from models.render.passage import RATE, SMALL, SabotFilm
from models.render.table import TableFilm
from tests.commands import croupier
from tests.hardware.emulator import EmulatedBoard
from tests.hardware.plugs import PtyPlug, until
from tests.programs import need
from tests.shift import table
from tests.vision.streams import free_port

VIEWS = ("sabot", "overhead")
OUTAGE = 3 * RATE
"""Frames for which play goes on unseen."""
MISHAPS = ("kill", "sabot", "board", "overhead")


class Shift:
    def __init__(self, folder, plug, client):
        self.folder, self.plug, self.client = folder, plug, client
        self.rng = np.random.default_rng(0)
        self.cloth, self.lip = TableFilm(self.rng, (896, 504)), SabotFilm(SMALL, self.rng)
        self.frame, self.delays, self.down = 0, [], set()

    def start(self):
        context = get_context("spawn")
        self.pipes, theirs = zip(*(context.Pipe() for _ in VIEWS), strict=True)
        arguments = (self.folder, self.client.base_url.port, self.plug.port, *theirs)
        self.process = context.Process(target=table.run, args=arguments, daemon=True)
        self.process.start()
        for pipe in theirs:
            pipe.close()
        assert [pipe.recv() for pipe in self.pipes] == ["open", "open"]
        self.health()

    def health(self):
        def ask():
            try:
                return self.client.get("/api/health").json()
            except httpx.TransportError:
                return None

        return until(ask, "the table")

    def kill(self):
        self.process.kill()
        self.process.join()

    def fail(self, mishap):
        if mishap == "kill":
            self.kill()
        elif mishap == "board":
            self.plug.unplug()
        else:
            self.pipes[VIEWS.index(mishap)].send(None)
        self.down = set(VIEWS) if mishap == "kill" else {mishap}

    def mend(self, mishap):
        if mishap == "kill":
            self.start()
        elif mishap == "board":
            self.plug.plug_in()
        else:
            assert self.pipes[VIEWS.index(mishap)].recv() == "open"
        self.down = set()

    def film(self, script, manner):
        for step in chain(self.cloth.wait(0.2), act(self.cloth, script, manner, self.rng)):
            if isinstance(step, Card):
                pull = chain(self.lip.pull(own_card(str(step)), "fast"), self.lip.idle(0.1))
                yield from zip(pull, self.cloth.wait(1), strict=False)
            else:
                yield next(self.lip.idle(1)), step

    def play(self, script, manner, mishap):
        begins = self.rng.integers(30, 200) if mishap else -1 - OUTAGE
        for number, frames in enumerate(self.film(script, manner)):
            if number in (begins, begins + OUTAGE):
                (self.fail if number == begins else self.mend)(mishap)
            self.frame += 1
            for view, pipe, frame in zip(VIEWS, self.pipes, frames, strict=True):
                if view not in self.down:
                    pipe.send((self.frame / RATE, frame.shape))
                    pipe.send_bytes(frame.reshape(-1))
                    self.delays += filter(None, [pipe.recv()])
        if self.down:
            self.mend(mishap)

    def tidy(self):
        """What the croupier does between coups: end one that the camera did not, and rule."""
        view = self.client.get("/api/table").json()
        entries = [] if view["ended"] else ["end"]
        for entry in entries + ["rule:void"] * bool(view["fault"]):
            self.client.post("/api/entries", json={"entry": entry}).raise_for_status()

    def megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) // 1024


def outcome(key, recorded):
    def facts(coup):
        return [(sorted(coup[hand][:2]), coup[hand][2:]) for hand in ("player", "banker")], coup["fault"]

    if facts(recorded) == facts(key):
        return "right"
    if recorded["verdict"] == "unresolved":
        return "question"
    return "false_alarm" if recorded["fault"] and not key["fault"] else "wrong"


def soak(folder, coups, every=10):
    """Kills stop half-way, so that the second half shows how one process ages."""
    with ExitStack() as stack:
        plug = stack.enter_context(PtyPlug(EmulatedBoard(), folder / "board"))
        client = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{free_port()}", trust_env=False, timeout=60)
        )
        shift = Shift(folder / "data", plug, client)
        shift.start()
        stack.callback(shift.kill)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=need("chromium"))
        pages = [browser.new_page(), browser.new_page()]
        for page, path in zip(pages, ("/", "/display"), strict=True):
            page.goto(str(client.base_url.join(path)))
        keys, mishaps, ageing = [], [], []
        for number in range(coups):
            mishap = MISHAPS[number // every % len(MISHAPS)] if number % every == every - 1 else None
            mishaps.append(None if mishap == "kill" and number > coups // 2 else mishap)
            script = invent(shift.rng, pick(shift.rng, FAULTS) if number % 5 == 3 else None)
            shift.play(script, MANNERS[number % len(MANNERS)], mishaps[-1])
            shift.tidy()
            keys.append(as_json(script.key))
            if (number + 1) % max(1, coups // 8) == 0:
                delay = round(1000 * float(np.percentile(shift.delays, 95)))
                ageing.append({"coup": number + 1, "megabytes": shift.megabytes(), "delay_p95_ms": delay})
                print(json.dumps(ageing[-1]), file=sys.stderr)
                shift.delays.clear()
        until(lambda: shift.health()["lights"]["ok"], "the board")
        client.post("/api/entries", json={"entry": "P:2H"}).raise_for_status()
        for page in pages:
            expect(page.locator("#call")).to_have_text(client.get("/api/table").json()["call"], timeout=60_000)
    exported = croupier("journal", "export", "--data", folder / "data", "--json").stdout
    recorded = list(map(json.loads, exported.splitlines()))
    outcomes = {"undisturbed": Counter(), "disturbed": Counter()}
    for key, mishap, coup in zip(keys, mishaps, recorded, strict=False):
        outcomes["undisturbed" if mishap in (None, "board") else "disturbed"][result := outcome(key, coup)] += 1
        if result != "right":
            print(result, mishap, json.dumps(key), json.dumps(coup), sep="\n  ", file=sys.stderr)
    verified = croupier("journal", "verify", "--data", folder / "data").returncode == 0
    mishaps = Counter(filter(None, mishaps))
    return {"recorded": len(recorded), "verified": verified, "mishaps": mishaps, **outcomes, "ageing": ageing}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(soak(Path(scratch), int(sys.argv[1]))))
