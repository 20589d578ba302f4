"""What lies on the cloth that no known card accounts for. It is looked at again and, if it is paper, doubted."""

import cv2
import numpy as np

from vision.crops import Image
from vision.overhead.cloth import Cloth
from vision.overhead.events import Zones
from vision.read.witnesses import Outline, length

_LEAST = 0.1
"""The smallest area that matters, over the square of a card's length."""

# All in rounds.
_LOOKS = (1, 3)
_DOUBTED = 1
_BEFORE_THE_COUP = 12
"""What was lying there longer than this before the first card is a bet or the furniture."""


class Strays:
    def __init__(self, cloth: Cloth) -> None:
        self._rounds = np.where(cloth.bare(), 0, 10**6)
        self._coup = 0

    def go_round(
        self, cloth: Cloth, cards: list[Outline], card_height: float, zones: Zones
    ) -> tuple[Image | None, bool]:
        """Where to look again, if anywhere; and whether something beside the cards may be one that was not read."""
        known = cloth.mask(*(card.corners for card in cards), scale=1.1)
        stray = cv2.morphologyEx((~cloth.bare() & ~known).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        # A plaque that an arm has passed over is as old as it was, so only bare cloth or a card starts the count again.
        self._rounds += stray.view(bool) & cloth.lingering()
        self._rounds[cloth.bare() | known] = 0
        self._coup = self._coup + 1 if cards else 0
        size, rounds = card_height * cloth.scale, self._rounds * stray
        again: Image = (rounds == _LOOKS[0]) | (rounds == _LOOKS[1])
        doubted = (rounds >= _DOUBTED) & (rounds < self._coup + _BEFORE_THE_COUP)
        doubt = np.count_nonzero(doubted) > _LEAST * size**2 and _may_be_a_card(doubted, cloth, cards, size, zones)
        return again if np.count_nonzero(again) > _LEAST * size**2 else None, bool(doubt)


def _may_be_a_card(strays: Image, cloth: Cloth, cards: list[Outline], size: float, zones: Zones) -> bool:
    """Paper in a zone, with the area and length of a card, or partly under or over one."""
    _, _, stats, centres = cv2.connectedComponentsWithStats((strays & cloth.paper()).view(np.uint8))
    for (_, _, wide, high, area), centre in zip(stats[1:], centres[1:] / cloth.scale, strict=True):
        beside = any(length(centre - card.centre) < card.height for card in cards)
        whole = area > 0.25 * size**2 and max(wide, high) > 0.8 * size
        if (whole or (beside and area > _LEAST * size**2)) and zones.side_at(*centre / cloth.size):
            return True
    return False
