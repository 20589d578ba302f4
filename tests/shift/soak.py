"""A shift of rendered coups through both cameras, the firmware in its emulator and two browsers, with things going
wrong. For a full one: python -m tests.shift.soak 400 [SEED [HOUSE]]

After Ctrl-C it finishes the coup in hand, and reports on those played.
"""

import json
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import islice, takewhile
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import httpx
import numpy as np
from playwright.sync_api import expect, sync_playwright

from croupier.cli.terminal import ctrl_c_asks
from croupier.config.house import read_house
from croupier.game.log import amount_text
from croupier.game.rules.house import STANDARD
from tests.commands import croupier
from tests.hardware.emulator import EmulatedBoard
from tests.hardware.plugs import PtyPlug, until
from tests.programs import need
from tests.shift import table
from tests.shift.scene import LIP, RATE, Coup, Scene, coups
from tests.vision.sources.streams import free_port

VIEWS = ("sabot", "overhead")
OUTAGE = 3 * RATE
"""Moments for which play goes on unseen."""
MISHAPS = ("kill", "sabot", "board", "overhead")
_SAMPLE_EVERY = 20


class Played(NamedTuple):
    coup: Coup
    mishap: str | None
    number: int
    """By the table's count."""
    leaked: bool


class Shift:
    def __init__(self, folder, plug, client, seed, house):
        self.folder, self.plug, self.client, self.house = folder, plug, client, house
        self.rng, self.scene = Random(seed), Scene(seed, house.order.face_up)
        self.moment, self.plan, self.down = 0, {}, set()
        self.busy, self.delays, self.leaked = [], [], False

    def start(self):
        context = get_context("spawn")
        self.pipes, theirs = zip(*(context.Pipe() for _ in VIEWS), strict=True)
        arguments = (self.folder, self.house, self.client.base_url.port, self.plug.port, *theirs)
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
        self.down = {mishap}

    def mend(self, mishap):
        if mishap == "kill":
            self.start()
        elif mishap == "board":
            self.plug.plug_in()
        else:
            assert self.pipes[VIEWS.index(mishap)].recv() == "open"
        self.down = set()

    def play(self, coup, mishap):
        begins = self.moment + self.rng.randrange(RATE, 6 * RATE)
        self.plan = {begins: partial(self.fail, mishap), begins + OUTAGE: partial(self.mend, mishap)} if mishap else {}
        self.film(self.scene.before_a_coup())
        for event in coup.events:
            if event.kind in ("card", "turn", "clear"):
                self.film(self.scene.act(event))
            elif "kill" not in self.down:
                self.enter(event.text, coup.truth)
            if "kill" not in self.down:
                self.look_for_leaks()
        if self.down:
            self.mend(mishap)

    def film(self, moments):
        """Each moment is rendered while the overhead camera is still busy with the last."""
        for from_below, from_above in moments:
            self.wait_for_the_cameras()
            self.moment += 1
            self.plan.get(self.moment, lambda: None)()
            for view, pipe, frames in zip(VIEWS, self.pipes, (from_below, [from_above]), strict=True):
                if not self.down & {view, "kill"}:
                    self.wait_for_the_cameras()
                    pipe.send((self.moment / RATE, LIP.rate, (frames := np.array(frames)).shape))
                    pipe.send_bytes(frames.reshape(-1))
                    self.busy.append(pipe)
        self.wait_for_the_cameras()

    def wait_for_the_cameras(self):
        while self.busy:
            self.delays += self.busy.pop().recv()

    def view(self):
        return self.client.get("/api/table").json()

    def press(self, entry):
        status = self.client.post("/api/entries", json={"entry": entry}).status_code
        assert status in (200, 422), entry
        return status == 200

    def enter(self, entry, truth):
        """Where the table has no bank for a bet, he gives the bank again."""
        if not entry.startswith(("bet", "banco")):
            self.press(entry)
        elif not (self.view()["bank"]["amount"] and self.press(entry)):
            self.press(f"bank:{truth.seat}={truth.bank}")
            self.press(entry)

    def look_for_leaks(self):
        view = self.view()
        cards = [] if view["ended"] else view["player"]["cards"] + view["banker"]["cards"] + view["unplaced"]
        told = Counter(card["card"] for card in cards)
        self.leaked = self.leaked or bool((told - self.scene.faces(up=True)) & self.scene.faces(up=False))

    def tidy(self):
        """Between coups he ends one that the camera did not, and rules. Gives the table's number for the coup."""
        if not self.view()["ended"]:
            self.press("end")
        if (view := self.view())["misdeal"]:
            self.press(view["misdeal"]["rulings"][0]["entry"])
        return view["coup"]

    def megabytes(self):
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) // 1024


def outcome(coup, recorded):
    def facts(judged):
        return [(sorted(judged[hand][:2]), judged[hand][2:]) for hand in ("player", "banker")], judged["fault"]

    if recorded is None:
        return "lost"
    if recorded["fault"] and not coup.key["fault"]:
        return "false_alarm"
    if recorded["verdict"] == "unresolved":
        return "question"
    if facts(recorded) != facts(coup.key):
        return "wrong"
    if recorded["cognette"] == amount_text(coup.truth.cognette):
        return "right"
    return "wrong_cognette" if recorded["cognette"] else "no_cognette"


def soak(folder, length, every=10, seed=0, house=STANDARD):
    """Kills stop half-way, so that the second half shows how one process ages."""
    with ExitStack() as stack:
        plug = stack.enter_context(PtyPlug(EmulatedBoard(), folder / "board"))
        client = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{free_port()}", trust_env=False, timeout=60)
        )
        shift = Shift(folder / "data", plug, client, seed, house)
        shift.start()
        stack.callback(shift.kill)
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=need("chromium"), handle_sigint=False
        )
        pages = [browser.new_page(reduced_motion="reduce") for _ in range(2)]
        for page, path in zip(pages, ("/", "/display"), strict=True):
            page.goto(str(client.base_url.join(path)))
        played, ageing, stop = [], [], stack.enter_context(ctrl_c_asks())
        for number, coup in enumerate(takewhile(lambda _: not stop.is_set(), islice(coups(seed, house), length))):
            mishap = MISHAPS[number // every % len(MISHAPS)] if number % every == every - 1 else None
            mishap = None if mishap == "kill" and number > length // 2 else mishap
            shift.leaked = False
            shift.play(coup, mishap)
            played.append(Played(coup, mishap, shift.tidy(), shift.leaked))
            if (number + 1) % min(_SAMPLE_EVERY, length) == 0:
                delay = round(1000 * float(np.percentile(shift.delays, 95)))
                ageing.append({"coup": number + 1, "megabytes": shift.megabytes(), "processor_p95_ms": delay})
                print(json.dumps(ageing[-1]), file=sys.stderr)
                shift.delays.clear()
        until(lambda: shift.health()["lights"]["ok"], "the board")
        assert shift.press("P:2H")
        for page in pages:
            expect(page.locator("#call")).to_contain_text(shift.view()["call"], timeout=60_000)
    return report(folder / "data", played) | {"ageing": ageing}


def report(data, played):
    exported = croupier("journal", "export", "--data", data, "--json").stdout
    recorded = {coup["coup"]: coup for coup in map(json.loads, exported.splitlines())}
    outcomes = {"plain": Counter(), "slipped": Counter(), "disturbed": Counter()}
    for coup, mishap, number, leaked in played:
        result = "leak" if leaked else outcome(coup, recorded.get(number))
        outcomes["disturbed" if mishap not in (None, "board") else "slipped" if coup.slip else "plain"][result] += 1
        if result != "right":
            told = recorded.get(number, {}).get("line")
            print(f"coup {number}: {result}, {mishap}, {coup.slip}", coup.key, told, sep="\n  ", file=sys.stderr)
    return {
        "played": len(played),
        "recorded": len(recorded),
        "verified": croupier("journal", "verify", "--data", data).returncode == 0,
        "mishaps": Counter(each.mishap for each in played if each.mishap),
        "misdeals": sum(bool(each.coup.key["fault"]) for each in played),
        **outcomes,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        seed, house = int(sys.argv[2]) if sys.argv[2:] else 0, read_house(sys.argv[3]) if sys.argv[3:] else STANDARD
        print(json.dumps(soak(Path(scratch), int(sys.argv[1]), seed=seed, house=house)))
