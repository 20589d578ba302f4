"""Ten thousand state changes over a bad line, in emulated time."""

import random
import zlib
from collections import Counter

import pytest

from hardware.lamps import COLOURS, LANGUAGE, Button, Lamp, LampState, Meaning
from tests.hardware.emulator import EmulatedBoard, WatchedVirtualBoard
from tests.hardware.rig import NO_LINK, Rig

BYTE_FAULTS = 0.004
STALE_MS = 1050
"""A second of silence, and the time to send a frame and write the strips."""


def lit(lamp, meaning):
    """Worked out from the language, not by the code under test."""
    if meaning is Meaning.OFF:
        return b""
    red, green, blue = COLOURS[LANGUAGE[meaning].colour]
    return (bytes([green, red, blue]) * (8 if lamp is Lamp.COGNETTE else 12)).rstrip(b"\0")


class Storm(Rig):
    def __init__(self, board, seed):
        super().__init__(board)
        self.random, self.counts = random.Random(seed), Counter()
        self.mend()
        # The states that may still be shown, oldest first, each as [strips, when it stopped being wanted].
        self.allowed = [[[b""] * 4, None]]
        self.reached, self.showing = [0] * 4, [b""] * 4
        self.pressed, self.holding, self.hand_moves_at = [], None, 600
        self.unplugged_until = None

    def mend(self):
        self.outward = self.inward = self.spoil

    def spoil(self, data):
        out = bytearray()
        for byte in data:
            fault = self.random.random() < BYTE_FAULTS and self.random.choice(["dropped", "flipped", "inserted"])
            self.counts[fault or "sound"] += 1
            if fault == "inserted":
                out.append(self.random.choice([0xC0, 0xDB, self.random.randrange(256)]))
            if fault != "dropped":
                out.append(byte ^ 1 << self.random.randrange(8) if fault == "flipped" else byte)
        return bytes(out)

    def change(self):
        before = state = self.state
        while state == before:
            state = LampState(*self.random.choices(list(Meaning), k=4))
        self.allowed[-1][1] = self.now
        self.allowed.append([[lit(lamp, state[lamp]) for lamp in Lamp], None])
        self.want(state)

    def step(self, ms=2):
        super().step(ms)
        for output, content in self.board.painted:
            self.showing[output] = content
            self.check(output)
        self.board.painted.clear()
        if self.now % 20 == 0:
            for output in range(4):
                self.check(output)
        if self.now >= self.hand_moves_at:
            self.move_hand()
        if self.unplugged_until and self.now >= self.unplugged_until:
            self.unplugged_until = None
            self.restart_host()
            self.mend()

    def check(self, output):
        """A strip may be dark, say "no link", or show a state no older than its last one and not long superseded."""
        if self.showing[output] in (b"", NO_LINK):
            return
        for index in range(self.reached[output], len(self.allowed)):
            strips, ended = self.allowed[index]
            if strips[output] == self.showing[output] and (ended is None or self.now - ended <= STALE_MS):
                self.reached[output] = index
                return
        raise AssertionError(f"wrong lamp: output {output} shows {self.showing[output].hex()} at {self.now} ms")

    def move_hand(self):
        if self.holding:
            self.board.switch(self.holding, False)
            self.hand_moves_at = self.now + (600 if self.holding is Button.DROP else self.random.randrange(70, 400))
            self.holding = None
        else:
            self.holding = self.random.choice(list(Button))
            self.board.switch(self.holding, True)
            self.pressed.append(self.holding)
            self.hand_moves_at = self.now + self.random.randrange(30, 120)

    def stored(self):
        """As the table keeps them: once an id."""
        return list({press.id: press.button for press in self.presses}.values())

    def mishap(self):
        kind = self.random.choice(["reset", "unplug", "host restart", "power cut"])
        if kind == "power cut" and (self.holding or self.stored() != self.pressed):
            kind = "reset"
        self.counts[kind] += 1
        if kind == "unplug":
            self.cut()
            self.unplugged_until = self.now + self.random.choice([20, 300, 1500])
            return
        if kind == "power cut":
            self.board.power_cycle()
        else:
            self.board.reset()
        self.showing = [b""] * 4
        # The debouncer starts afresh, so the hand's next move must not come sooner than it can follow.
        self.hand_moves_at = max(self.hand_moves_at, self.now + (40 if self.holding else 600))
        if kind == "host restart":
            self.restart_host()

    def expect_the_wanted_state(self):
        start = self.now
        while not self.session.settled or self.unplugged_until:
            assert self.now - start < 5000, "the link did not heal"
            self.step()
        self.run(4)
        self.reached = [len(self.allowed) - 1] * 4
        for output in range(4):
            self.check(output)

    def blow(self, changes):
        calm = False
        for _ in range(changes):
            before = self.state
            self.change()
            if self.random.random() < 0.02:
                self.run(self.random.randrange(8))
                self.mishap()
                calm = False
            elif self.random.random() < 0.2:
                self.run(self.random.randrange(8))
                calm = False
            else:
                start = self.now
                self.expect_the_wanted_state()
                if calm and self.now - start < 150:
                    # Every rhythm starts lit, so here a dark lamp is a wrong one too.
                    for output, lamp in enumerate(Lamp):
                        if self.state[lamp] != before[lamp]:
                            assert self.showing[output] == self.allowed[-1][0][output], "wrong lamp"
                    self.counts["seen lit"] += 1
                calm = True
        self.expect_the_wanted_state()
        self.run(100)
        self.hand_moves_at = float("inf")
        self.run(2000)


@pytest.mark.slow
@pytest.mark.parametrize("make", [WatchedVirtualBoard, EmulatedBoard], ids=["virtual", "firmware"])
def test_no_wrong_lamp_and_no_press_lost_or_doubled(make):
    storm = Storm(make(), seed=6)
    storm.blow(10_000)
    print(f"{storm.now / 1000:.0f} s emulated, {len(storm.pressed)} presses, {len(storm.presses)} deliveries")
    print(dict(storm.counts))
    assert storm.stored() == storm.pressed
    assert len(storm.presses) > len(storm.pressed) > 300
    assert min(storm.counts[kind] for kind in ("dropped", "flipped", "inserted")) > 500
    assert min(storm.counts[kind] for kind in ("reset", "unplug", "host restart", "power cut")) > 10
    assert storm.counts["seen lit"] > 5000


def test_the_run_would_catch_a_link_with_no_checksum(monkeypatch):
    monkeypatch.setattr(zlib, "crc32", lambda data: 0)
    with pytest.raises(AssertionError, match="wrong lamp"):
        Storm(WatchedVirtualBoard(), seed=6).blow(1000)
