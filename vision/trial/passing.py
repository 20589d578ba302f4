"""Measures what passes the sabot's window: a card is where one frame differs from the last."""

from itertools import groupby

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.trial.ink import edge_widths, ink_and_paper, inside

_CHANGED = 20
"""Grey levels."""
_MOVING = 0.01
"""The share of a frame that changes when something passes."""
_LEAST_SIDE = 20
"""Pixels of the gauge's copy. Less than this is only a card's edge."""
_PRINTED = 0.3
"""Something is printed where the darkest part is darker than the paper by this share."""
_SPARSE_SIDE = 80
_MOST_FRAMES = 200_000
_MOST_REPEATS = 4
"""A picture that stands still for more frames than this shows a hand that has paused."""
_BLANK_FRAMES = 3
"""The blank middle of an ace may change nothing for so many frames."""
_FAR = 0.04
"""The share of a frame that changes when a card is at full speed, which it cannot lose from one frame to the next."""


class Passing:
    def __init__(self) -> None:
        self._sparse: Image | None = None
        self._changes: list[float] = []
        self._inks: list[float] = []
        self._papers: list[float] = []
        self._cards: list[tuple[float, ...]] = []

    def count(self, frame: Image) -> None:
        """Takes every frame."""
        step = max(1, max(frame.shape) // _SPARSE_SIDE)
        before, self._sparse = self._sparse, np.ascontiguousarray(frame[::step, ::step, 1])
        if before is not None and before.shape == self._sparse.shape and len(self._changes) < _MOST_FRAMES:
            self._changes.append(float((cv2.absdiff(before, self._sparse) > _CHANGED).mean()))

    def compare(self, before: Floats, now: Floats, zoom: float) -> None:
        """Takes copies of two frames in a row, `zoom` times smaller than they."""
        changed = cv2.erode((np.abs(now - before) > _CHANGED).astype(np.uint8), np.ones((2, 2), np.uint8))
        left, top, wide, high = cv2.boundingRect(changed)
        if changed.mean() > _MOVING and min(wide, high) > _LEAST_SIDE:
            card = inside(now[top : top + high, left : left + wide])
            ink, paper = ink_and_paper(card)
            self._papers.append(paper)
            self._inks += [ink] * bool(paper - ink > _CHANGED)
            if paper - ink > _PRINTED * paper:
                self._cards.append((max(wide, high) * zoom, *(width * zoom for width in edge_widths(card))))

    def measures(self) -> dict[str, float]:
        found = self._of_movement() | ({"ink": float(np.median(self._inks))} if self._inks else {})
        if self._papers:
            # In many frames the ceiling shows beside the card, and may be the paler.
            found["paper"] = float(np.percentile(self._papers, 40))
        if self._cards:
            pixels, *edges = np.array(self._cards).T
            length = np.percentile(pixels, 90)
            # A frame with only a straight edge in it looks soft along that edge, so focus is judged on the sharper
            # frames. Smear is not, since those are the ones in which the card starts and stops.
            sharper, usual = np.percentile(edges, (30, 50), axis=1)
            found |= {"pixels": length, "edge": sharper.min() / length, "smear": usual.max() / usual.min()}
        return found

    def _of_movement(self) -> dict[str, float]:
        """Some cameras and recorders fill the place of a lost frame with the one before."""
        changes, repeats, at = self._changes, 0, 0
        for is_same, run in groupby(changes, lambda change: change == 0):
            start, at = at, at + len(list(run))
            if is_same and start and at - start <= _MOST_REPEATS and at < len(changes):
                repeats += (at - start) * (min(changes[start - 1], changes[at]) > _FAR)
        moving = np.flatnonzero(np.array(changes) > _MOVING)
        if not len(moving):
            return {}
        passages = np.split(moving, np.flatnonzero(np.diff(moving) > _BLANK_FRAMES + 1) + 1)
        frames = np.percentile([passage[-1] - passage[0] + 1 for passage in passages], 75)
        return {"repeated": repeats / (repeats + len(moving)), "frames": float(frames)}
