"""Judges by brightness alone, for when edges fail: as when a card is badly smeared, or its frames are lost."""

import numpy as np

from vision.crops import Floats, Image
from vision.sabot.passage import Passage
from vision.sabot.window import Window

_ALIKE = 0.2
"""Of paper's brightness. A cell within this of its colour is paper, and one twice as far off is plainly not."""
_PALEST = 90
"""The percentile of a passage's cells that is taken for paper, until a card has been read."""
_WIDESPREAD, _HALF_FULL = 0.7, 0.5
"""Of the window's cells."""
_INK, _LEAST_INK = 0.55, 0.004
"""Ink is darker than the first share of its ground. The pip of an ace takes more than the second share of a picture."""


def _distance(views: Floats, paper: Floats) -> Floats:
    shares: Floats = np.abs(views - paper).max(axis=-1) / max(1, paper.max())
    return shares


def has_ink(picture: Image) -> bool:
    """Whether its middle has marks that are darker than their ground. A ceiling's lamps are lighter."""
    high, wide = picture.shape[:2]
    darkest = picture[high // 8 : -high // 8 : 2, wide // 8 : -wide // 8 : 2].min(axis=2)
    return bool(np.mean(darkest < _INK * np.median(darkest)) > _LEAST_INK)


def would_show(paper: Floats, passage: Passage, window: Window) -> bool:
    """Whether blank card could not be taken for this ceiling."""
    return bool(np.mean(_distance(window.view(passage.empty), paper) > 2 * _ALIKE) > _WIDESPREAD)


def fills(paper: Floats, view: Image) -> bool:
    return bool(np.mean(_distance(view, paper) < _ALIKE) > _HALF_FULL)


def most_seen(paper: Floats | None, passage: Passage, window: Window) -> int:
    """The most cells, in any frame, that were paper and were ceiling both before and after."""
    views = np.stack([window.view(glimpse) for glimpse in passage.glimpses])
    if paper is None:
        paper = np.percentile(views, _PALEST, axis=(0, 1, 2))
    ceiling = _distance(views[[0, -1]], paper).min(axis=0) > 2 * _ALIKE
    return int(((_distance(views, paper) < _ALIKE) & ceiling).sum(axis=(1, 2)).max())
