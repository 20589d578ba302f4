"""Plain advice on an overhead camera's picture, for whoever is mounting it."""

from typing import Literal

import cv2
import numpy as np

from vision.crops import SHORTEST_CARD, Image
from vision.read.detector import CardSeen
from vision.read.pyramid import Pyramid
from vision.read.witnesses import Outline, cut_card
from vision.sighting import UNREAD

Advice = Literal["no_card", "small", "blurred", "dark", "glare", "unread"]
_LEAST_WHITE = 90
_LEAST_SHARPNESS = 0.2
"""The steepest step from paper to ink in one pixel, as a share of the whole step, on a card scaled to 216 pixels."""


def advise(picture: Image, cards: list[CardSeen]) -> list[Advice]:
    """Empty when all is well."""
    pyramid = Pyramid(picture)
    faces = [card for card in cards if card.side == "face"]
    outlines = [Outline(card.points, 1) for card in faces if _is_outline(card)]
    if not outlines:
        return (
            ["dark"]
            if np.percentile(picture[::4, ::4].max(axis=2), 99) < _LEAST_WHITE / 2
            else []
            if faces
            else ["no_card"]
        )
    # The green plane, in which both inks are dark.
    greys = [cut_card(pyramid, outline)[22:-22, 17:-17, 1] for outline in outlines]
    ink, paper = np.array([np.percentile(grey, (0.7, 80)) for grey in greys]).T
    steps = [
        np.percentile(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)), 99.6) for grey in greys
    ]
    faults: dict[Advice, bool] = {
        "small": bool(np.median([outline.height for outline in outlines]) < SHORTEST_CARD),
        "dark": bool(np.median(paper) < _LEAST_WHITE),
        "glare": bool(((paper > 245) & (ink > 140)).any()),
        "blurred": bool(np.median(steps / np.maximum(paper - ink, 1)) < _LEAST_SHARPNESS),
    }
    found = [advice for advice, applies in faults.items() if applies]
    return found or (["unread"] if any(card.card == UNREAD for card in faces) else [])


def _is_outline(card: CardSeen) -> bool:
    return len(card.points) == 4 and cv2.isContourConvex(card.points.astype(np.float32))
