"""Draws what a reader saw on the picture that it saw it in."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.crops import Image
from vision.read.detector import CardSeen
from vision.sighting import UNREAD

_READ, _DOUBT, _OTHER, _INK = (90, 220, 90), (40, 190, 255), (230, 200, 160), (20, 20, 20)


def annotate(picture: Image, cards: Iterable[CardSeen]) -> Image:
    drawn = picture.copy()
    size = max(0.45, max(picture.shape[:2]) / 1500)
    weight = max(1, round(2 * size))
    for card in cards:
        colour = _OTHER if card.side != "face" else _DOUBT if card.card == UNREAD else _READ
        label = card.card if card.side == "face" else card.side
        cv2.polylines(
            drawn, [cv2.convexHull(card.points.round().astype(np.int32))], True, colour, weight + 1, cv2.LINE_AA
        )
        (wide, high), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
        # A lone index is labelled at its foot, so that the label does not hide what it names.
        x, y = (card.points[-1] + (0, high) if len(card.points) == 2 else card.points.mean(axis=0)).astype(int).tolist()
        x, y = x - wide // 2, y + high // 2
        cv2.rectangle(drawn, (x - 3, y - high - 3), (x + wide + 3, y + 4), colour, -1)
        cv2.putText(drawn, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, _INK, weight, cv2.LINE_AA)
    return drawn
