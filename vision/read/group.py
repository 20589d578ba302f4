"""The indices and the face that are taken for one card, and how well they bear each other out."""

from dataclasses import dataclass, field

import numpy as np

from vision.crops import Floats
from vision.read.corners import fit
from vision.read.witnesses import FaceSeen, IndexSeen

SOUND = 0.7
"""The finder's score above which an outline is seldom part of a card, or two cards taken together."""
_BACKS_UP = 0.3
"""The chance of one rank that a face and an index must share to tell the same story."""
_COLOUR_ALONE = 0.1
"""What two suits of one colour count for, since a small spade is often taken for a club."""
_RED = [1, 2]


def backing(face: FaceSeen, index: IndexSeen) -> float:
    return float(face.ranks @ index.ranks)


def agreement(a: IndexSeen, b: IndexSeen) -> float:
    """From 0 for two that read differently, to 1 for two that read alike."""
    reds = a.suits[_RED].sum(), b.suits[_RED].sum()
    same_colour = reds[0] * reds[1] + (1 - reds[0]) * (1 - reds[1])
    same_suit = np.sqrt(a.suits * b.suits).sum()
    return float(np.sqrt(a.ranks * b.ranks).sum() * ((1 - _COLOUR_ALONE) * same_suit + _COLOUR_ALONE * same_colour))


@dataclass(eq=False)
class Group:
    face: FaceSeen | None = None
    indices: list[IndexSeen] = field(default_factory=list)
    clear: bool = True
    """The face lies whole and open to view, so its word counts against the indices."""
    doubted: bool = False
    """It may be another card over again, so it is given no value."""

    @property
    def points(self) -> Floats:
        return self.face.outline.corners if self.face else np.concatenate([index.ends for index in self.indices])

    @property
    def faces(self) -> list[FaceSeen]:
        """Its face, if that is fit to be a witness."""
        return [self.face] if self.face and (self.clear or self.backed) else []

    @property
    def backed(self) -> bool:
        """Whether face and indices tell the same rank."""
        return self.face is not None and any(backing(self.face, index) > _BACKS_UP for index in self.indices)

    @property
    def is_sound(self) -> bool:
        return self.face is not None and self.face.outline.found > SOUND and self.backed

    @property
    def is_spanned(self) -> bool:
        """Whether indices in opposite corners bear out the outline. Without that it may be only a part of the card."""
        if self.face is None or self.face.outline.found < SOUND:
            return False
        seats = {seat for misfit, seat in (fit(index, self.face.outline) for index in self.indices) if misfit <= 1}
        return seats >= {0, 2} or seats >= {1, 3}
