"""Plans a run of pulls through a rig: where everything is in each frame, and what the network should say of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from models.lip import columns as c
from models.lip.rigs import SKIN, Rig
from models.lip.stock import Labels
from models.render.ink import Rng, log_uniform, pick
from vision.crops import Floats
from vision.strips import CELLS, SORTS

_PULLS = ("steady",) * 6 + ("speeding up",) * 5 + ("even", "pause", "waver", "jerks") * 2
_MANNERS = (*_PULLS, "pushed back")
_LONGEST_PULL = 330
"""Frames."""
_NEAR = 0.85
"""In a card's lengths. With its middle this near the middle line, the network must say where the card is."""
_WAITING = 2
"""The place, among a frame's three cards, of the next card in the sabot."""


class Passed(NamedTuple):
    """The truth about something that crossed the window."""

    what: str
    """A card's code, `back`, `plain`, `two` for a pair that overlap, or `returned`."""
    enters: int
    passes: int
    """The frames in which its pull began, and in which it had crossed the middle line."""


@dataclass(frozen=True, eq=False)
class Plan:
    rig: Rig
    cards: Floats
    frames: Floats
    run: Floats
    """In each frame, the cells that have crossed the middle line since the start."""
    sort: Floats
    """The number in `SORTS` of the card that has mostly been seen, or -1."""
    step: Floats
    truth: list[Passed]
    starts: list[int]
    """The frames in which each pull began."""

    def whole_pulls(self) -> "Plan":
        """Without the last pull, which may have been cut short."""
        *starts, end = (start for start in self.starts if start < len(self.run))
        cards, frames, run, sort, step = (
            each[:end] for each in (self.cards, self.frames, self.run, self.sort, self.step)
        )
        return Plan(
            self.rig, cards, frames, run, sort, step, [each for each in self.truth if each.enters < end], starts
        )


class _Card(NamedTuple):
    face: int
    upside_down: int


def plan(
    rng: Rng, rig: Rig, labels: Labels, length: int, *, odd: float = 0, rest: int = 0, first: Sequence[str] = ()
) -> Plan:
    """`length` and `rest`, the least time between two pulls, are in frames.

    `odd` is the chance of each of a back or plain card, a returned card, and two that overlap. `first` are the codes of
    the first cards to be dealt.
    """
    dealer = _Dealer(rng, rig, labels, 2 * length + rest + 2 * _LONGEST_PULL, odd, first)
    shown = np.arange(length) if rig.fair else _as_delivered(rng, length)
    starts = []
    while dealer.time <= shown[-1]:
        dealer.wait(rest)
        starts.append(int(np.searchsorted(shown, dealer.time)))
        dealer.pull()
    dealer.expose()
    truth = [Passed(what, *np.searchsorted(shown, times).tolist()) for what, *times in dealer.truth]
    step = np.diff(dealer.slid.cumsum()[shown], prepend=0) / rig.along
    return Plan(
        rig, dealer.cards[shown], dealer.frames[shown], dealer.run[shown], dealer.sort[shown], step, truth, starts
    )


def _as_delivered(rng: Rng, length: int) -> Floats:
    """The frames that a poor source gives. It may start in mid-pull, repeat frames, and lose one or many."""
    gaps = np.ones(length, int)
    if rng.random() < 0.12:
        gaps = rng.choice([0, 1, 2], length, p=[0.1, 0.85, 0.05])
    if rng.random() < 0.1:
        gaps = np.where(rng.random(length) < rng.uniform(0.005, 0.05), rng.integers(2, 24, length), gaps)
    gaps[0] = rng.integers(40) * (rng.random() < 0.3)
    shown: Floats = np.minimum(gaps.cumsum(), 2 * length)
    return shown


def _shares(rng: Rng, manner: str, frames: float) -> Floats:
    """How far along its way a card is in each frame, if at full speed it would take so many."""
    between, frames = rng.uniform, min(frames, 0.6 * _LONGEST_PULL)
    if manner == "speeding up":
        time = np.arange(rng.random(), 1.6 * frames + 1) / (1.6 * frames)
        return np.minimum(1, 0.4 * time + 0.6 * time * time)
    if manner == "even":
        return np.minimum(1, np.arange(rng.random(), frames + 1) / frames)
    first = between(0.12, 0.85)
    stops: dict[str, list[float]] = {
        "steady": [1],
        "pause": [first, first, 1],
        "pushed back": [first * 0.7, first * 0.7, 0],
        "waver": [first, max(0, first - between(0.05, 0.45)), *[first + 0.05, first - 0.05] * int(rng.integers(2)), 1],
        "jerks": [*np.sort(between(0.1, 0.9, rng.integers(2, 5))), 1],
    }
    shares = np.array([0, *stops[manner]])
    legs = np.where(np.diff(shares) == 0, log_uniform(rng, 2, 110), 1.5 * np.abs(np.diff(shares)) * frames + 0.5)
    times = np.append(0, np.cumsum(legs)) * min(1, (_LONGEST_PULL - 2) / legs.sum())
    leg, part = np.divmod(np.interp(np.arange(rng.random(), times[-1] + 1), times, np.arange(len(times))), 1)
    eased: Floats = np.interp(leg + part * part * (3 - 2 * part), np.arange(len(times)), shares)
    return eased


class _Dealer:
    """Fills the tables, one wait and one pull at a time."""

    def __init__(self, rng: Rng, rig: Rig, labels: Labels, total: int, odd: float, first: Sequence[str]) -> None:
        self._rng, self._rig, self._labels, self._odd = rng, rig, labels, odd
        self.cards = np.zeros((total, 3, c.CARD_COLUMNS), np.float32)
        self.frames = np.zeros((total, c.FRAME_COLUMNS), np.float32)
        self.cards[..., c.FACE] = self.frames[:, c.FOLLOWED] = -1
        self.run, self.sort, self.slid = np.zeros(total, np.float32), np.full(total, -1), np.zeros(total)
        self.truth: list[Passed] = []
        self.time = 0
        self._covered, self._lights, self._seat = np.zeros(total), np.ones(total), np.zeros(total)
        self._home, self._ink = rig.standing - (rig.deep + rig.along) / 2, log_uniform(rng, 0.7, 1.3)
        self._lifts = rng.random() < 0.6 and bool(rig.row[c.RELIEF])
        self._fingers, self._hurried = rng.random() < 0.85, rng.random() < 0.2 and not rig.fair
        self._pack = labels.pack(rng, whole_width=rig.shape != "corner", fair=rig.fair)
        self._stacked = [labels.codes.index(code) for code in first]
        self._last: _Card | None = None
        self._next = self._draw(None)

    def _draw(self, before: _Card | None) -> _Card:
        rng = self._rng
        if self._stacked:
            return _Card(self._stacked.pop(0), int(rng.integers(2)))
        if before and before.face in self._pack and rng.random() < 0.12:
            return _Card(before.face, int(rng.integers(2)))
        face = rng.choice(self._labels.others if rng.random() < self._odd else self._pack)
        return _Card(int(face), int(rng.integers(2)))

    def _put(self, place: int, when: slice, card: _Card, y: Floats, x: Floats | float = 0) -> Floats:
        rows: Floats = self.cards[when, place]
        rows[:, c.FACE], rows[:, c.INK], rows[:, c.X], rows[:, c.Y] = card.face, self._ink, self._rig.aside + x, y
        rows[:, c.TURN] = np.pi * (card.upside_down + self._rig.long_edge_first / 2)
        rows[:, c.SPEED] = np.gradient(y) if len(y) > 1 else 0
        return rows

    def wait(self, rest: int) -> None:
        """Between two pulls a hand may come over, the sabot may be carried, or the lights may be switched."""
        rng, start = self._rng, self.time + rest // 2
        frames = rest + int(rng.integers(3) if self._hurried and self.time else log_uniform(rng, 3, 25))
        if rng.random() < 0.04:
            self._lights[self.time + rng.integers(frames + (1 if self._rig.fair else 20)) :] = log_uniform(
                rng, 0.2, 2.5
            )
        chance, longer = rng.random(), int(rng.integers(8, 45))
        if chance < 0.08:
            self._reach_over(self.frames[start : start + longer])
        elif chance < 0.13:
            self._seat[start:] += np.minimum(1, np.arange(len(self._seat) - start) / longer) * rng.normal(0, 25)
        frames += longer * (chance < 0.13)
        # In a composited picture, the card that waits may not be the one that then comes.
        waiting = self._next if self._rig.row[c.RELIEF] or rng.random() < 0.5 else self._last or self._next
        self._put(_WAITING, slice(self.time, self.time + frames), waiting, np.full(frames, self._home))
        self.time += frames

    def _reach_over(self, rows: Floats) -> None:
        rng, between, time = self._rng, self._rng.uniform, np.linspace(0, 1, len(rows))
        width, length, way = log_uniform(rng, 7, 50), log_uniform(rng, 25, 90), pick(rng, (0, np.pi, between(0, 7)))
        far = length + max(self._rig.wide, self._rig.deep) * 0.6 + 10
        passing, turning_back = far * (2 * time - 1), np.sin(np.pi * time) * (far - length * between(0, 1.2)) - far
        place = passing if rng.random() < 0.4 else turning_back
        skin, cloth = SKIN * log_uniform(rng, 0.2, 1.3), between(0.02, 0.9) * np.exp(rng.normal(0, 0.15, 3))
        rows[:, c.THING_X], rows[:, c.THING_Y] = between(-15, 15) - np.sin(way) * place, np.cos(way) * place
        rows[:, c.THING_WIDTH : c.THING_Z + 1] = width, length, way, log_uniform(rng, 7, 70)
        rows[:, c.THING_BLUE : c.THING_RED + 1] = skin if rng.random() < 0.6 else cloth
        rows[:, c.THING_ROUND] = width * between(0.2 if self._rig.row[c.RELIEF] else 0.6, 1)

    def pull(self) -> None:
        rng, rig, between = self._rng, self._rig, self._rng.uniform
        returned = self._last if rng.random() < self._odd / 2 else None
        manner = pick(rng, _PULLS if returned else _MANNERS)
        train, lag, overlap = [returned or self._next], 0.0, False
        if not returned and manner != "pushed back":
            overlap = rng.random() < self._odd / 2
            if overlap or rng.random() < 0.1:
                train.append(self._draw(train[0]))
                gap = between(0.7 if rig.fair else 0, 10 if rng.random() < 0.7 else rig.deep)
                lag = rig.along * between(0.2, 0.85) if overlap else rig.along + gap
            self._next = self._draw(train[-1])
        span = (rig.deep + rig.along) / 2 + between(8, 16) + lag - self._home
        shares = _shares(rng, manner, span / min(rig.top_pace, rig.pace * between(0.55, 1.3)))
        shares = 1 - shares if returned else shares
        when, y = slice(self.time, self.time + len(shares)), self._home + shares * span
        dragged = between(0, max(0, min(5, 0.4 * rig.deep - rig.standing))) * (rng.random() < 0.2)
        self._put(_WAITING, when, self._next, self._home + dragged * np.sin(np.pi * shares))
        self._slide(when, y, train, lag, overlap)
        self._label(when, y, train, lag, overlap)
        if returned:
            self._next, self._last = returned, None
        elif manner != "pushed back":
            self._last = None if overlap else train[-1]
        self.time = when.stop

    def _slide(self, when: slice, y: Floats, train: list[_Card], lag: float, overlap: bool) -> None:
        rng, rig, between = self._rng, self._rig, self._rng.uniform
        # A card leaves the sabot square, and only then can it slip or turn.
        free = np.clip((y - self._home) / rig.along * (1 if rig.row[c.RELIEF] else 4), 0, 1.3)
        x, skew = (rng.normal(0, spread * (1 if rig.fair else 1.8)) * free for spread in (1.2, 0.035))
        lift = log_uniform(rng, 0.02, 0.12 if rig.fair else 0.4) * (self._lifts and rng.random() < 0.7)
        swapped = overlap and rng.random() < 0.5
        for number, card in enumerate(train):
            place, along = number ^ swapped, y - number * lag
            rows = self._put(place, when, card, along, x)
            # Once its middle is over the window, a card is picked up, or tips down the ramp and raises its tail.
            height = lift * np.clip(along + rig.along * between(0, 0.3), 0, 60)
            rows[:, c.TURN] += skew
            rows[:, c.SKEW], rows[:, c.Z] = skew, 0.1 + 0.3 * place + height
            rows[:, c.BOW] = between(0, 1 if rig.fair else 3) * (rng.random() < 0.5)
            rows[:, c.SLOPE_X] = between(-1, 1) * height / 120
            rows[:, c.SLOPE_Y] = between(-1, 1) * height / rig.along * 1.8
        self._covered[when] = np.clip(((rig.deep + rig.along + lag) / 2 - np.abs(y - lag / 2)) / rig.deep, 0, 1)
        if self._fingers:
            self._finger(self.frames[when], x, y)

    def _finger(self, rows: Floats, x: Floats, y: Floats) -> None:
        rng, rig, between = self._rng, self._rig, self._rng.uniform
        rows[:, c.FINGER_X], rows[:, c.FINGER_Y] = rig.aside + between(-18, 18) + x, y + rig.along * between(-0.2, 0.55)
        rows[:, c.FINGER_RADIUS] = between(7, 10) if rng.random() < 0.6 else between(14, 32)
        rows[:, c.FINGER_TURN] = rng.normal(0, 0.35) if rng.random() < 0.85 else between(-1.4, 1.4)
        if not rig.fair and rng.random() < 0.06:
            rows[:, c.FINGER_UNDER], rows[:, c.FINGER_RADIUS] = 1, 8
            rows[:, c.FINGER_Y] = y + rig.along * between(0.4, 0.5)

    def _label(self, when: slice, y: Floats, train: list[_Card], lag: float, overlap: bool) -> None:
        """Labels depend only on where a card is, and not on where it came from, or one that wavers counts twice."""
        rig, frames = self._rig, np.arange(len(y))
        middles, size = (np.array([lag / 2]), rig.along + lag) if overlap else (lag * np.arange(len(train)), rig.along)
        gone = 0.5 + (y - rig.middle - middles[:, None]) / size
        nearest = np.abs(gone - 0.5).argmin(axis=0)
        share = gone[nearest, frames]
        run = CELLS * nearest + np.clip(share * (CELLS - 1) + 0.5, 0, CELLS)
        backwards = y[0] > y[-1] + rig.along
        before = self.run[when.start] - CELLS * backwards
        self.run[when], self.run[when.stop :] = before + run, before + CELLS * round(run[-1] / CELLS)
        self.slid[when] = np.diff(y, prepend=y[0])
        self.frames[when, c.FOLLOWED] = np.where((np.abs(share - 0.5) < _NEAR) & (not overlap), nearest, -1)
        whats = ["two"] if overlap else [self._labels.codes[card.face] for card in train]
        sorts = np.array([SORTS.index(what) if what in SORTS else 0 for what in whats])
        mostly_seen = np.abs((1 - share if backwards else share) - 0.9) < 0.3
        self.sort[when] = np.where(mostly_seen, sorts[nearest], -1)
        if backwards:
            self.truth.append(Passed("returned", when.start, when.start + int((gone[0] > 0).sum())))
        elif gone[-1, -1] > 1:
            passes = when.start + (gone < 1).sum(axis=1)
            self.truth += [Passed(what, when.start, frame) for what, frame in zip(whats, passes.tolist(), strict=True)]

    def expose(self) -> None:
        """Lights the room and sets the camera's gain, for every frame."""
        rng, fair, between, total = self._rng, self._rig.fair, self._rng.uniform, len(self.frames)
        dark, bright, like_paper = log_uniform(rng, 0.004, 0.25), between(0.25, 0.9), between(0.55, 1)
        ceiling = pick(rng, (dark, dark, dark, bright, bright if fair else like_paper))
        room = (between(0.9, 3) if not fair and rng.random() < 0.1 else ceiling) * self._lights
        self.frames[:, c.GAIN] = between(0.45, 1.15) if fair else log_uniform(rng, 0.12, 1.7)
        if rng.random() < 0.25:  # Automatic exposure.
            lit = self._covered * 0.7 + (1 - self._covered) * room
            gain, quickness = 1.0, log_uniform(rng, 0.03, 0.4)
            wanted = np.clip(0.45 / lit[: self.time], 0.4, between(1.3, 2 if fair else 4)).tolist()
            self.frames[: self.time, c.GAIN] = [gain := gain + (each - gain) * quickness for each in wanted]
        self.frames[:, c.ROOM] = room
        self.frames[:, c.ROOM_X] = self._seat + between(0, 64)
        self.frames[:, c.ROOM_Y] = self._seat * between(-1, 1) + between(0, 64)
        self.frames[:, c.MAINS] = np.arange(total) * between(0, 2 * np.pi) % (2 * np.pi)
        self.frames[:, c.SEED] = rng.integers(1 << 20, size=total)
        if rng.random() < 0.15:
            self.frames[:, c.SHAKE_X : c.SHAKE_Y + 1] = rng.normal(0, 0.12, (total, 2)) * self._covered[:, None]
