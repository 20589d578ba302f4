"""Ray-traces whole frames of a fair rig, as its camera would give them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from models.lip import columns, stock, trace
from models.lip.compiled import ON_GPU
from models.lip.pulls import Plan
from vision.crops import Floats, Image

RATE = 60
"""Frames a second."""
_AT_ONCE = 200 if ON_GPU else 10
"""Frames."""


def _near_the_tracer(array: Floats) -> Any:
    if not ON_GPU:
        return array
    from numba import cuda

    return cuda.to_device(array)


@cache
def _patterns() -> Any:
    return _near_the_tracer(stock.patterns(np.random.default_rng(0)))


def frames(plan: Plan, deck: stock.Stock, width: int = 400) -> Iterator[Image]:
    high, faces = 2 * round(width / plan.rig.row[columns.ASPECT] / 2), _near_the_tracer(deck.faces)
    for start in range(0, len(plan.frames), _AT_ONCE):
        cards, rest = (table[None, start : start + _AT_ONCE] for table in (plan.cards, plan.frames))
        out = np.empty((*rest.shape[:2], high, width, 3), np.uint8)
        trace.draw(plan.rig.row[None], cards, rest, faces, _patterns(), out)
        yield from out[0]
