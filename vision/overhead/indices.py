"""Where a card must lie to have the indices that were read. A lower card in a fan shows nothing else."""

from collections import deque
from itertools import product
from typing import Any

import numpy as np

from vision.crops import Floats, Image, project
from vision.overhead.plane import Plane
from vision.overhead.surface import Surface

_INDEX_INSET = 0.075 + 0.06j
"""From a usual card's corner to the top of its index, across and down, in card lengths."""
_DIAGONALS = 25
"""How many pairs of opposite indices are remembered, to learn where this deck prints them."""
_OFF_THE_MIDDLE = 0.1
"""In card lengths. An index lies further than this to the side of its card's middle."""
_LEFT = 0.25
"""Most indices are on the left. The right wins only if so much more of the card would then lie on something."""
_INDEX_SHARE = 0.2
"""An index's usual height in card lengths, for want of any outline."""
_AGREEING, _ANOTHER_CARD = 0.25, 0.45
"""In card lengths, how near to each other two indices of one card put its middle: as a rule, and at worst."""
_FANNED = 0.37
"""In card lengths, less than the two indices of one end are ever apart."""
_SAME_INDEX = 0.1
"""In card lengths. Indices that lie nearer than this are one, found twice."""


class IndexLayout:
    """Where the deck in play prints its indices. Those given to it are in the frame, each as its top and its foot."""

    def __init__(self, plane: Plane, surface: Surface) -> None:
        self._plane, self._surface, self.mirrored = plane, surface, False
        self._diagonals = deque([complex(plane.aspect, 1) / 2 - _INDEX_INSET], _DIAGONALS)
        """From the top of an index to its card's middle, across and down."""

    def measure(self, indices: Floats) -> None:
        """Learns from one card's indices how far they lie from its middle. No outline is needed, so none can mislead.

        Indices that are too far apart to be on one card tell against the plane itself.
        """
        (tops, ways, down), plane = self._laid(indices), self._plane
        for top, opposite in product(tops[ways > 0], tops[ways < 0]):
            half = (opposite - top) / 2 / (down / 1j)
            half = complex(abs(half.real), half.imag)
            if half.real > plane.aspect / 2 + _OFF_THE_MIDDLE:
                plane.learn(self._outlines((top + opposite) / 2, down / 1j, half + _INDEX_INSET))
                return
            if half.real > _OFF_THE_MIDDLE:
                self._diagonals.append(half)

    def _outlines(self, middles: Any, across: complex, half: complex) -> Floats:
        """In the frame, the corners of cards that reach `half` across and down from their middles."""
        spots = np.add.outer(middles, across * np.array([-half, half.conjugate(), half, -half.conjugate()]))
        return project(self._plane.to_picture, np.stack([spots.real, spots.imag], axis=-1))

    def _laid(self, indices: Floats) -> tuple[Floats, Floats, complex]:
        """On the table: their tops, 1 or -1 as each reads like the first or upside down, and a step down the card."""
        tops, feet = (project(self._plane.to_table, indices) @ (1, 1j)).T
        length = 1 if self._plane.known else np.abs(feet - tops).mean() / _INDEX_SHARE
        ways = np.sign(((feet - tops) / (feet - tops)[0]).real + 1e-9)
        down = ((feet - tops) * ways).sum()
        return tops, ways, down / abs(down) * length

    def is_a_fan(self, indices: Floats) -> bool:
        """Whether two of them read the same way, and lie nearer to each other than one card's can."""
        tops, feet = (project(self._plane.to_table, indices) @ (1, 1j)).T
        gaps, level = np.abs(tops[:, None] - tops), ((feet - tops)[:, None] * (feet - tops).conj()).real > 0
        return self._plane.well_known and bool((level & (gaps > _SAME_INDEX) & (gaps < _FANNED)).any())

    def of_one_card(self, indices: Floats, is_a_fan: bool) -> Image:
        """Marks the largest set of these indices that agree on where their card's middle is."""
        middles = self._middles(indices)[0]
        apart = _AGREEING / 2 if is_a_fan else _ANOTHER_CARD * (2 - self._plane.well_known)
        near = (np.abs(middles[:, :, None, None] - middles) < apart).any(axis=3)
        held: Image = near.reshape(-1, len(middles))[near.sum(axis=2).argmax()]
        return held

    def _middles(self, indices: Floats) -> tuple[Floats, complex]:
        """The card's middle if each index is in a left-hand corner, and if in a right; and a step across the card."""
        tops, ways, down = self._laid(indices)
        across, inwards = down / 1j, complex(*np.median([(it.real, it.imag) for it in self._diagonals], axis=0))
        sides = np.array([inwards, -inwards.conjugate()])[:: -1 if self.mirrored else 1]
        return tops[:, None] + ways[:, None] * sides * across, across

    def outlines_from(self, indices: Floats) -> list[Floats]:
        """Where a card must lie to have these indices; and if all are on one side of it, where else it may."""
        plane, (middles, across) = self._plane, self._middles(indices)
        # Other indices may say which corner each is in; if not, the bare table does.
        agreeing = np.abs(middles.reshape(-1, 1) - middles.ravel()) < _AGREEING * abs(across)
        spots = agreeing @ middles.ravel() / agreeing.sum(axis=1)
        outlines = self._outlines(spots, across, complex(plane.aspect, 1) / 2)
        merits = agreeing.sum(axis=1) + np.resize((_LEFT, 0), len(outlines)) + [*map(self._surface.covered, outlines)]
        best, *others = np.argsort(-merits)
        rivals = [at for at in others if not agreeing[best, at] and agreeing[at].sum() == agreeing[best].sum()]
        return list(outlines[[best, *rivals[:1]]])
