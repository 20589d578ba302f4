"""Whether a pack came in its order, as far as the shipped reader can tell. A wrong order would teach wrong values.

Letters differ between countries and numbers do not, so only the numbered cards are believed.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import RANKS, Image
from vision.errors import VisionError
from vision.learn.gather import ORDER, ORDER_IN_WORDS

_NUMBERS = RANKS[1:10]
_ENOUGH = 12
"""Of the 36 numbered cards. A reader that names fewer does not know this deck, and may name those wrongly."""
_SHEET_CARD = (100, 140)
_SHEET_GAP = 4
"""In pixels."""


class OutOfOrder(VisionError):
    def __init__(self, name: str, place: int, found: str) -> None:
        self.place, self.due, self.found = place, ORDER[place - 1], found
        seen = f"has {found[:-1]} pips" if found[:-1] != self.due[:-1] else f"is {found}"
        super().__init__(
            f"{name}: card {place} should be {self.due} but {seen}; put the pack in order, {ORDER_IN_WORDS}"
        )


def check_order(name: str, answers: Sequence[str]) -> bool:
    """Raises OutOfOrder. False if too few cards were read to tell."""
    read = dict(zip(ORDER, answers, strict=False))
    numbered = {due: answer for due, answer in read.items() if answer[:-1] in _NUMBERS}
    if len(numbered) < _ENOUGH:
        return False
    for due, answer in numbered.items():
        # A strange letter or suit may be misread as another card, but that card is then in its own place as well.
        has_moved = answer != due and read.get(answer, answer) != answer
        if has_moved or (due[:-1] in _NUMBERS and answer[:-1] != due[:-1]):
            raise OutOfOrder(name, ORDER.index(due) + 1, answer)
    return True


def in_four_rows(portraits: Sequence[Image]) -> Image:
    """The 52 faces as they were taken, one suit to a row, for a person to check."""
    cards = [np.pad(cv2.resize(each, _SHEET_CARD), [(_SHEET_GAP,), (_SHEET_GAP,), (0,)]) for each in portraits]
    return np.vstack([np.hstack(cards[first : first + len(RANKS)]) for first in range(0, len(ORDER), len(RANKS))])
