"""What the lip's network is shown and what it answers. Training and the table share these.

It is shown a strip: the window, cut out of the frame and turned so that cards go down it.
"""

from itertools import accumulate, pairwise

import numpy as np

from vision.crops import Floats

STRIP = (128, 48)
"""Its width and height in pixels."""
LOGARITHMS = (np.log(np.arange(256, dtype=np.float32) + 16) - 4.6) * 1.4
"""What it is given for each grey level. Gain is then an offset, so whatever stands still cancels between two frames."""
CELLS = 7
"""What may lie over the strip's middle line: no card, or each sixth of one."""
MOST_CELLS = 10
"""The furthest, either way, that the network can say that cards have slid between two frames."""
SORTS = ("face", "back", "plain", "two")
"""What a card shows: `plain` is one colour all over, and `two` is a pair that overlap."""
MEMORY = 256
"""The numbers that the network carries from one frame to the next."""
_POWERS = np.array([(x, y) for x in range(4) for y in range(4 - x)])
SLOPES = [4, 1]
"""The places, among a point's `terms`, of x and of y."""

_SIZES = (CELLS, 2 * MOST_CELLS + 1, len(SORTS), 2 * len(_POWERS), 2, 1, 1)
CELL, ADVANCE, SORT, MAP, ERROR, STEP, ASKEW = (slice(*ends) for ends in pairwise(accumulate(_SIZES, initial=0)))
"""The parts of an answer.

- `CELL`, `ADVANCE` and `SORT` are log odds: of each cell, of each number of cells slid since the last frame, and of
  each sort.
- `MAP` takes the `terms` of a point of the strip to its place on the card nearest the middle line. The first half gives
  the share of the way from the card's left side to its right, and the second from its tail to its leading edge.
- `ERROR` holds the logarithms of how far out the network expects those two shares to be.
- `STEP` is how far that card has slid since the last frame, in its own lengths.
- `ASKEW` is the log odds that cards cross the strip instead of going down it.
"""
ANSWERS = sum(_SIZES)


def terms(x: Floats, y: Floats) -> Floats:
    """The terms of a cubic in two numbers, which is enough for a wide lens. A strip runs from -1 to 1 both ways."""
    xs, ys = (np.stack([np.ones_like(each), each, each * each, each * each * each], -1) for each in (x, y))
    products: Floats = xs[..., _POWERS[:, 0]] * ys[..., _POWERS[:, 1]]
    return products
