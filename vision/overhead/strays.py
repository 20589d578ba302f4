"""What lies on the cloth that no known card accounts for. It is looked at again and, if it is paper, doubted."""

import cv2
import numpy as np

from vision.crops import Image
from vision.overhead.cloth import Cloth
from vision.witnesses import Outline

_LOOKS = (1, 3)
_DOUBTED = 4
"""In rounds for which it has lain there."""


class Strays:
    def __init__(self, cloth: Cloth) -> None:
        self._rounds = np.zeros(cloth.now.shape[:2], np.int32)

    def go_round(self, cloth: Cloth, cards: list[Outline], card_height: float) -> tuple[Image | None, bool]:
        """Where to look again, if anywhere; and whether something beside the cards may be one that was not read."""
        known = cloth.mask(*(card.corners for card in cards), scale=1.1)
        stray = cv2.morphologyEx((~cloth.bare() & ~known).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        # A plaque that an arm has passed over is as old as it was, so only bare cloth or a card starts the count again.
        self._rounds += stray.view(bool) & ~cloth.moving
        self._rounds[cloth.bare() | known] = 0
        least, rounds = 0.1 * (card_height * cloth.scale) ** 2, self._rounds * stray
        again: Image = (rounds == _LOOKS[0]) | (rounds == _LOOKS[1])
        doubted = rounds == _DOUBTED
        if np.count_nonzero(doubted) > least:
            doubted &= cloth.paper() & cloth.mask(*(card.corners for card in cards), scale=4)
        return again if np.count_nonzero(again) > least else None, bool(np.count_nonzero(doubted) > least)
