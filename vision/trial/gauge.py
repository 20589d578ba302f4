"""Measures a camera while a pack is dealt to it. It needs no card to be found, since it is wanted most when none is.

At the sabot, the card is where one frame differs from the last. A lens out of focus widens the edges of its print in
every direction, and a long shutter only along the way that the card moves.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.crops import SHORTEST_CARD, Floats, Image
from vision.sources.clock import CaptureClock
from vision.trial.dealt import Counted

Cause = Literal["dropped", "slow", "bands", "dark", "glare", "small", "focus", "smear"]

_LOOK_EVERY_S = 0.1
_SIDE = 320
"""Pixels along the copy in which a frame is measured."""
_CHANGED = 25
"""Grey levels."""
_MOVING = 0.01
"""The share of a frame that changes when something passes."""
_LEAST_SIDE = 20
_RIM = 0.15
_PRINTED = 0.3
"""Something is printed where the darkest part is darker than the paper by this share."""
_WAYS = np.arange(4) * math.pi / 4
_BURNT = 252
_MOST_LOOKS = 20_000

# Where each of the `Measures` becomes a likely cause. They lie between those of sound and of spoilt renders.
_LEAST_RATE = {"sabot": 25, "overhead": 5}
_MOST_LOST = 0.01
_DEEP_BANDS = 0.06
_LEAST_PAPER = 90
_MOST_BURNT = 0.2
_PALEST_INK = 130
_LEAST_PIXELS = {"sabot": 120, "overhead": SHORTEST_CARD}
_WIDEST_EDGE = {"sabot": 0.025, "overhead": 0.03}
_MOST_SMEAR = 1.5


@dataclass(frozen=True)
class Measures:
    """None for what could not be measured."""

    rate: float | None = None
    """Frames a second."""
    lost: float | None = None
    """The share of frames that never came."""
    bands: float | None = None
    """How much brighter or darker the rows grow from one frame to the next, as a share."""
    paper: float | None = None
    ink: float | None = None
    """Grey levels. The ink is measured only from above."""
    burnt: float | None = None
    """At the sabot, the share of the window that is pure white."""
    pixels: float | None = None
    """Along a card from above; at the sabot, along the part of it in view."""
    edge: float | None = None
    """The width of an edge in its sharpest direction, as a share of that length."""
    smear: float | None = None
    """At the sabot, the widest edge over the sharpest."""


class Gauge:
    def __init__(self, view: str) -> None:
        self._view, self._clock, self._frames = view, CaptureClock(), 0
        self._seconds, self._looked_at = 0.0, -math.inf
        self._before: Image | None = None
        self._bands: list[float] = []
        self._brightest: list[float] = []
        self._passing: list[tuple[float, ...]] = []

    def look(self, frame: Image, time: float) -> None:
        self._seconds, self._frames = self._clock.taken(time, time), self._frames + 1
        before, self._before = self._before, frame
        if before is None or before.shape != frame.shape or time - self._looked_at < _LOOK_EVERY_S:
            return
        self._looked_at = time
        if len(self._bands) < _MOST_LOOKS:
            self._compare(_grey(before), _grey(frame), max(frame.shape) / _SIDE)

    def measures(self, cards: Sequence[Counted]) -> Measures:
        if not (self._bands and self._seconds) or self._before is None:
            return Measures()
        found = {
            "rate": (self._frames - 1) / self._seconds,
            "lost": self._clock.lost / (self._clock.lost + self._frames),
            # A passing card changes the rows too, but bands do so all the time.
            "bands": np.percentile(self._bands, 20),
            "paper": np.percentile(self._brightest, 90),
        }
        height, width = self._before.shape[:2]
        lying = [
            (*_print_of(card.told.picture), math.hypot(card.reach[0] * width, card.reach[1] * height))
            for card in cards
            if card.told.picture and card.reach
        ]
        if lying:
            found |= zip(("ink", "paper", "edge", "pixels"), np.median(lying, axis=0), strict=True)
        if self._passing:
            burnt, pixels, *edges = np.array(self._passing).T
            length = np.percentile(pixels, 90)
            # A frame with only a straight edge in it looks soft along that edge, so the sharper frames are taken.
            sharpest, *_, widest = sorted(np.percentile(edges, 30, axis=1))
            found |= {"burnt": np.percentile(burnt, 75), "pixels": length, "edge": sharpest / length}
            found["smear"] = widest / sharpest
        return Measures(**{name: round(float(value), 3) for name, value in found.items()})

    def _compare(self, before: Floats, now: Floats, zoom: float) -> None:
        rows = [cv2.resize(grey, (32, 24), interpolation=cv2.INTER_AREA) + 16 for grey in (before, now)]
        gains = np.median(np.log(rows[1] / rows[0]), axis=1)
        self._bands.append(float(gains.std()))
        self._brightest.append(float(np.percentile(now[::2, ::2], 99)))
        if self._view != "sabot":
            return
        changed = cv2.erode((np.abs(now - before) > _CHANGED).astype(np.uint8), np.ones((2, 2), np.uint8))
        left, top, wide, high = cv2.boundingRect(changed)
        if changed.mean() > _MOVING and min(wide, high) > _LEAST_SIDE:
            card = _inside(now[top : top + high, left : left + wide])
            ink, paper = _ink_and_paper(card)
            if paper - ink > _PRINTED * paper:
                burnt, edges = float((card >= _BURNT).mean()), (width * zoom for width in _edge_widths(card))
                self._passing.append((burnt, max(wide, high) * zoom, *edges))


def causes(view: str, found: Measures) -> list[Cause]:
    def over(value: float | None, most: float) -> bool:
        return value is not None and value > most

    def under(value: float | None, least: float) -> bool:
        return value is not None and value < least

    small, at_sabot = under(found.pixels, _LEAST_PIXELS[view]), view == "sabot"
    faults: dict[Cause, bool] = {
        "dropped": at_sabot and over(found.lost, _MOST_LOST),
        "slow": under(found.rate, _LEAST_RATE[view]),
        "bands": over(found.bands, _DEEP_BANDS),
        "dark": under(found.paper, _LEAST_PAPER),
        "glare": over(found.burnt, _MOST_BURNT) or over(found.ink, _PALEST_INK),
        "small": small,
        "focus": not small and over(found.edge, _WIDEST_EDGE[view]),
        "smear": over(found.smear, _MOST_SMEAR),
    }
    return [cause for cause, applies in faults.items() if applies]


def _grey(frame: Image) -> Floats:
    """The green plane, in which both inks are dark."""
    scale = _SIDE / max(frame.shape)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return cv2.resize(cv2.extractChannel(frame, 1), None, fx=scale, fy=scale, interpolation=how).astype(np.float32)


def _inside(grey: Floats) -> Floats:
    """Without the edges of the window or of the card."""
    down, across = (round(_RIM * side) for side in grey.shape)
    return grey[down:-down, across:-across]


def _ink_and_paper(grey: Floats) -> Floats:
    return np.percentile(grey, (0.7, 90))


def _edge_widths(grey: Floats) -> list[float]:
    """In pixels, for each direction: the step from ink to paper, over the most that it rises in one pixel."""
    across, down = (cv2.Sobel(grey, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    slopes = (np.abs(across * math.cos(way) + down * math.sin(way)) for way in _WAYS)
    return [float(np.ptp(_ink_and_paper(grey)) / max(1, np.percentile(slope, 99.7))) for slope in slopes]


def _print_of(portrait: bytes) -> tuple[float, float, float]:
    """A card's ink, its paper, and the width of its edges as a share of its length."""
    picture = np.asarray(cv2.imdecode(np.frombuffer(portrait, np.uint8), cv2.IMREAD_COLOR))
    card = _inside(picture[..., 1].astype(np.float32))
    ink, paper = _ink_and_paper(card)
    return ink, paper, min(_edge_widths(card)) / len(picture)
