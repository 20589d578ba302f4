"""The `Detector` of `--model`: the user's model names the cards, and ours says where they lie and which are backs."""

from dataclasses import replace

import numpy as np

from vision.crops import Floats, Image
from vision.read.detector import CardSeen, Detector, left_to_right
from vision.read.exports import Box, Export
from vision.read.witnesses import Outline, length
from vision.sighting import UNREAD

_STATED = 0.6
"""Such a model's scores are not calibrated. Below this one, its card is unread."""
_CARD_IN_BOXES = 8
"""The farthest apart that two indices of one card may be, in sides of the box round one."""


def _distance(box: Box, card: CardSeen) -> float:
    """How far a box is from being one of this card's indices or the whole of it; infinite if it lies elsewhere."""
    places = card.indices.mean(axis=1)
    if card.corners is None:
        apart = float(length(places - box.centre).min())
        return apart if apart < np.ptp(box.corners, axis=0).max() else np.inf
    if not Outline(card.corners, 1).holds(box.centre):
        return np.inf
    return float(length(np.vstack([places, card.corners, card.corners.mean(axis=0)]) - box.centre).min())


def _named(card: CardSeen, boxes: list[Box]) -> CardSeen:
    if not boxes:
        return replace(card, card=UNREAD, confidence=0.0, hunch=None) if card.side == "face" else card
    stated = {box.card for box in boxes if box.score >= _STATED}
    code, confidence = (boxes[0].card, boxes[0].score) if len(stated) == 1 else (UNREAD, 0.0)
    return CardSeen(code, confidence, card.corners, "face", card.indices)


def _gathered(boxes: list[Box]) -> list[list[Box]]:
    """Boxes on cards that we did not find. They have no direction, so only their names and nearness can join them."""
    cards: list[list[Box]] = []
    for box in boxes:
        reach = _CARD_IN_BOXES * np.ptp(box.corners, axis=0).max()
        alike = (card for card in cards if card[0].card == box.card and len(card) < 4)
        if mates := next((c for c in alike if all(length(box.centre - other.centre) < reach for other in c)), None):
            mates.append(box)
        else:
            cards.append([box])
    return cards


class ForeignDetector:
    def __init__(self, export: Export, ours: Detector) -> None:
        self._export, self._ours = export, ours

    def read(self, picture: Image, card_length: float | None = None) -> list[CardSeen]:
        owned: dict[CardSeen, list[Box]] = {card: [] for card in self._ours.read(picture, card_length)}
        strays: list[Box] = []
        for box in self._export.boxes(picture):
            near = {card: apart for card in owned if (apart := _distance(box, card)) < np.inf}
            (owned[min(near, key=near.__getitem__)] if near else strays).append(box)
        for boxes in _gathered(strays):
            owned[CardSeen(UNREAD, 0.0, None, "face", np.array([box.corners for box in boxes]))] = boxes
        return left_to_right(_named(card, boxes) for card, boxes in owned.items())

    def name(self, picture: Image, corners: Floats, seen: Image | None = None) -> CardSeen:
        card = self._ours.name(picture, corners, seen)
        return _named(card, [box for box in self._export.boxes(picture) if _distance(box, card) < np.inf])
