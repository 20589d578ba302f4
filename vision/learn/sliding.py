"""Compares two prints before either is fitted to the other, by letting each quarter slide to where it agrees best.

A stitched picture is stretched a little, and a finder's corners are rough. A thin stroke that is out of place by its
own width agrees with nothing, so a fixed comparison overlooks the right portrait, and a fit has no slope to follow.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.crops import Floats

_REACH = 5
"""Pixels of a halved print that a quarter may slide each way: an eighth of a card's width."""
_STEPS = 2 * _REACH + 1
_STIFFNESS = 0.01
"""How much a guess prefers no stretch, against the agreement of all four quarters. It settles blank quarters."""


def quarters(prints: Floats) -> Floats:
    """Halved prints, cut up as (quarter, print, pixel)."""
    count, high, wide = prints.shape
    return prints.reshape(count, 2, high // 2, 2, wide // 2).transpose(1, 3, 0, 2, 4).reshape(4, count, -1)


def agreement(portraits: Floats, card: Floats) -> Floats:
    """The products of the portraits' `quarters` with a halved print, as (quarter, portrait, slide)."""
    high, wide = np.array(card.shape) // 2
    windows = sliding_window_view(np.pad(card, _REACH), (high, wide))
    slid = np.array([windows[y : y + _STEPS, x : x + _STEPS] for y in (0, high) for x in (0, wide)])
    products: Floats = portraits @ slid.reshape(4, _STEPS**2, -1).transpose(0, 2, 1)
    return products


def first_guess(portrait: Floats, card: Floats) -> Floats:
    """The affine matrix that leads from each quarter of a halved portrait to where the card agrees with it best."""
    parts = quarters(portrait[None])
    products = agreement(parts, card)[:, 0]
    slides = np.column_stack(np.divmod(products.argmax(axis=1), _STEPS)[::-1]) - _REACH
    ink = np.square(parts[:, 0]) + 1e-9
    centres = (quarters(np.indices(portrait.shape)[::-1]) * ink[:, None]).sum(axis=2) / ink.sum(axis=1)[:, None]
    weights = np.maximum(products.max(axis=1), 0) + 1e-9
    weights /= weights.sum()
    middle, slide = weights @ centres, weights @ slides
    spread = (centres - middle).T * weights
    stiffness = _STIFFNESS * np.diag(np.square(portrait.shape[::-1]))
    stretch = np.linalg.solve(spread @ (centres - middle) + stiffness, spread @ (slides - slide)).T
    matrix = np.eye(3, dtype=np.float32)
    matrix[:2] += np.column_stack([stretch, slide - stretch @ middle])
    return matrix
