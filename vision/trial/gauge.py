"""Measures a camera while a pack is dealt to it. It needs no card to be found, since it is wanted most when none is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.sources.clock import CaptureClock
from vision.trial.dealt import Counted
from vision.trial.lying import Lying
from vision.trial.passing import Passing

_LOOK_EVERY_S = 0.1
_SIDE = 320
"""Pixels along the copy in which a frame is measured."""
_MOST_LOOKS = 20_000
_MOST_KEPT = 400
"""Small copies, evenly spread over the trial, which show how dark and how bright each place gets."""
_ROWS = (32, 24)
_FLOOR = 16
"""Added to each grey level, so that noise in the dark is not a large share of it."""
_BURNT = 245
"""A grey level."""


@dataclass(frozen=True)
class Measures:
    """None for what could not be measured."""

    rate: float | None = None
    """Frames a second."""
    lost: float | None = None
    """The share of frames that never came."""
    repeated: float | None = None
    """At the sabot, the share of a moving card's frames that only repeat the one before."""
    frames: float | None = None
    """At the sabot, those in which one card moves."""
    bands: float | None = None
    """How much brighter or darker the rows keep growing, as a share."""
    paper: float | None = None
    ink: float | None = None
    """Grey levels."""
    burnt: float | None = None
    """The share of the picture that stays pure white, whatever passes."""
    pixels: float | None = None
    """Along a card from above; at the sabot, along the part of it in view."""
    edge: float | None = None
    """The width of an edge in its sharpest direction, as a share of that length."""
    smear: float | None = None
    """The widest edge over the sharpest."""


class Gauge:
    def __init__(self, view: str) -> None:
        self._at_sabot, self._clock, self._frames = view == "sabot", CaptureClock(), 0
        self._seconds, self._looked_at = 0.0, -math.inf
        self._before: Image | None = None
        self._rows: Floats | None = None
        self._bands: list[tuple[float, float]] = []
        self._kept: list[Image] = []
        self._keep_every = 1
        self._passing, self._lying = Passing(), Lying()

    def look(self, frame: Image, time: float) -> None:
        self._seconds, self._frames = self._clock.taken(time, time), self._frames + 1
        before, self._before = self._before, frame
        if self._at_sabot:
            self._passing.count(frame)
        if before is None or before.shape != frame.shape or time - self._looked_at < _LOOK_EVERY_S:
            return
        self._looked_at = time
        if len(self._bands) >= _MOST_LOOKS:
            return
        earlier, now = _grey(before), _grey(frame)
        self._keep(now)
        self._follow_the_rows(earlier, now)
        if self._at_sabot:
            self._passing.compare(earlier, now, max(frame.shape) / _SIDE)
        else:
            self._lying.look(frame, now)

    def measures(self, cards: Sequence[Counted]) -> Measures:
        if not (self._bands and self._seconds) or self._before is None:
            return Measures()
        darkest, brightest = np.percentile(self._kept, (2, 98), axis=0)
        found = {
            "rate": (self._frames - 1) / self._seconds,
            "lost": self._clock.lost / (self._clock.lost + self._frames),
            # A passing card changes the rows too, but bands do so all the time.
            "bands": np.percentile(self._bands, 5, axis=0).max(),
            "paper": np.percentile(brightest, 97 if self._at_sabot else 99.5),
            "burnt": (darkest > _BURNT).mean(),
        }
        if self._at_sabot:
            found |= self._passing.measures()
        else:
            height, width = self._before.shape[:2]
            found |= self._lying.measures(cards, width, height)
        return Measures(**{name: round(float(value), 3) for name, value in found.items()})

    def _keep(self, grey: Floats) -> None:
        if len(self._bands) % self._keep_every == 0:
            self._kept.append(cv2.resize(grey, (_SIDE // 3,) * 2, interpolation=cv2.INTER_AREA).astype(np.uint8))
        if len(self._kept) > _MOST_KEPT:
            self._kept, self._keep_every = self._kept[::2], 2 * self._keep_every

    def _follow_the_rows(self, earlier: Floats, now: Floats) -> None:
        """Bands that roll fast show from one frame to the next, and slow ones from one look to the next."""
        before, rows = (np.log(cv2.resize(it, _ROWS, interpolation=cv2.INTER_AREA) + _FLOOR) for it in (earlier, now))
        last, self._rows = before if self._rows is None else self._rows, rows
        fast, slow = (float(np.median(rows - other, axis=1).std()) for other in (before, last))
        self._bands.append((fast, slow))


def _grey(frame: Image) -> Floats:
    """The green plane, in which both inks are dark."""
    scale = _SIDE / max(frame.shape)
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return cv2.resize(cv2.extractChannel(frame, 1), None, fx=scale, fy=scale, interpolation=how).astype(np.float32)
