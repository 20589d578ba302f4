"""The model of a card's geometry: where its indices stand, and how a camera may distort that.

A card is a flat rectangle with up to four seats for an index: left and right, at each end. An index stands upright
just inside its corner, so the two ends read in opposite directions. A camera foreshortens the card along any one
direction, and makes its nearer end larger.

Each function gives a strain: 0 for the most usual card seen from straight above, and 1 at the limit of the model.
"""

from itertools import product

import numpy as np

from vision.crops import Floats, homography, project
from vision.read.witnesses import UNIT_CORNERS, IndexSeen, Outline

_INDEX_HEIGHTS = (0.1, 0.58)
"""An index's height as a share of its card's length, from the smallest to a jumbo on an outline found short."""
_SIDE_MARGIN, _END_MARGIN = 0.05, 0.045
"""From an index to the card's edges, as shares of its width and length."""
_HALF_WIDTH = 0.25
"""Half an index's width as a share of the card's, for each share of the card's length that it is high."""
_SLACK = np.array([0.15, 0.13, 0.55, 0.9])
"""At a strain of 1: how far an index is out of place across and along the card, its lean, and the doubt of its side."""

_USUAL_SPAN, _SPAN_SLACK = 4.2, 2.3
"""From the top of an index to the top of one at the other end, in index heights; and the factor that it may vary by."""
_USUAL_SHAPE, _SHAPE_SLACK = 0.6, 1.45
"""The distance between the indices of one end, over that span; and the factor that it may vary by."""
_MOST_FORESHORTENING = 2.1
"""That of 55 degrees from straight down, and a few more at the far side of the picture."""
_MOST_NEARER = 2.6
"""How much larger one index of a card may look than another."""
_MOST_CONVERGENCE = np.radians(50)
"""The angle between two indices of a card, which are parallel on the table."""
_MOST_DRIFT = np.radians(17)
"""The angle between an index and the line to the one below it, as the index finder errs."""

_SPAN_STRAINS, _SHAPE_STRAINS = np.array(list(product(np.linspace(-1.5, 1.5, 31), np.linspace(-1, 1, 5)))).T
_SPANS = _USUAL_SPAN * _SPAN_SLACK**_SPAN_STRAINS
_WIDTHS = _SPANS * _USUAL_SHAPE * _SHAPE_SLACK**_SHAPE_STRAINS
_DESIGN_STRAINS = np.maximum(np.abs(_SPAN_STRAINS), np.abs(_SHAPE_STRAINS))


def on_card(outline: Outline, points: Floats) -> Floats:
    """Points in shares of a card's width and height."""
    return project(homography(outline.corners, UNIT_CORNERS), points)


def from_centre(outline: Outline, index: IndexSeen) -> float:
    """0.5 at the card's edge."""
    return float(np.abs(on_card(outline, index.ends.mean(axis=0)) - 0.5).max())


def fit(index: IndexSeen, outline: Outline) -> tuple[float, int]:
    """The strain of this index being this card's, and its seat: 0 and 1 are left and right of the first end."""
    ends = on_card(outline, index.ends)
    turned = bool(ends[1, 1] < ends[0, 1])
    (x, top), (foot, bottom) = (1 - ends if turned else ends).tolist()
    right, tall = x + foot > 1, bottom - top
    if not _INDEX_HEIGHTS[0] < tall < _INDEX_HEIGHTS[1]:
        return np.inf, 0
    inset = 1 - (x + foot) / 2 if right else (x + foot) / 2
    errors = inset - _SIDE_MARGIN - _HALF_WIDTH * tall, top - _END_MARGIN, (foot - x) / tall, (index.right - right) ** 2
    return float(np.linalg.norm(errors / _SLACK)), 2 * turned + right


def same_end(a: IndexSeen, b: IndexSeen) -> bool:
    return bool(a.axes[1] @ b.axes[1] > 0)


def _foreshortening(across: Floats, down: Floats) -> Floats:
    """Of a view that keeps a unit step down a card, and takes a unit step across it to (`across`, `down`)."""
    spread = (across**2 + down**2 + 1) / (2 * across)
    ratio: Floats = spread + np.sqrt(np.maximum(spread**2 - 1, 0))
    return ratio


def strain(a: IndexSeen, b: IndexSeen, a_right: bool, b_right: bool) -> float:
    """Of two indices being on one card, on those sides of it: the least over all designs of card and all views."""
    level = same_end(a, b)
    if level and a_right == b_right:
        return np.inf
    axes = a.axes + b.axes * (1 if level else -1)
    across, down = axes / np.linalg.norm(axes[0]) @ (b.ends[0] - a.ends[0]) / np.sqrt(a.height * b.height)
    across *= -1 if a_right else 1
    if not level and a_right != b_right:
        # Both stand along one side, so only the span shows, and foreshortening leaves that alone.
        span = np.log(down / _USUAL_SPAN) / np.log(_SPAN_SLACK) if down > 0 else np.inf
        layout = max(abs(span), abs(np.arctan2(across, down)) / _MOST_DRIFT)
    elif across > 0:
        views = _foreshortening(across / _WIDTHS, (down - (0 if level else _SPANS)) / _WIDTHS)
        layout = np.maximum(_DESIGN_STRAINS, np.log(views) / np.log(_MOST_FORESHORTENING)).min()
    else:
        return np.inf
    convergence = np.arccos(min(1, abs(a.axes[1] @ b.axes[1]))) / _MOST_CONVERGENCE
    return float(max(layout, convergence, abs(np.log(a.height / b.height)) / np.log(_MOST_NEARER)))
