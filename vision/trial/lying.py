"""Measures the cards that lie under an overhead camera."""

import math
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.trial.dealt import Counted
from vision.trial.ink import edge_widths, ink_and_paper, inside

_STILL_LOOKS, _LOOKS_KEPT = 2, 9
"""A card has been laid where the picture has not changed for the first, and is paler than it was before the second."""
_PALER, _SAME = 0.25, 0.1
"""Shares of a grey level."""
_FLOOR = 16
"""Added to each grey level, so that noise in the dark is not a large share of it."""
_LEAST_SIDE = 3
"""Pixels of the gauge's copy."""
_SHAPES = (1.05, 2.5)
"""A card's length over its width, from any angle."""
_FILLED = 0.7
"""The least share of its rectangle that a card fills."""
_CARD_SIZED = 0.75
"""Of the longest oblongs. Shorter ones are cuffs, plaques and parts of cards."""
_ENOUGH = 3
"""Cards, for their median to be trusted."""


class Lying:
    """When the reader finds next to no card, the pale oblongs that came to rest are measured instead."""

    def __init__(self) -> None:
        self._looks: deque[Floats] = deque(maxlen=_LOOKS_KEPT)
        self._oblongs: list[tuple[float, ...]] = []

    def look(self, frame: Image, grey: Floats) -> None:
        """Takes a frame with its smaller copy."""
        if self._looks and self._looks[0].shape != grey.shape:
            self._looks.clear()
        self._looks.append(now := grey + _FLOOR)
        if len(self._looks) < _LOOKS_KEPT:
            return
        laid = (now > (1 + _PALER) * self._looks[0]) & (np.abs(now - self._looks[-1 - _STILL_LOOKS]) < _SAME * now)
        zoom = max(frame.shape) / max(grey.shape)
        for outline in cv2.findContours(laid.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            width, length = sorted(cv2.minAreaRect(outline)[1])
            is_oblong = width >= _LEAST_SIDE and _SHAPES[0] < length / width < _SHAPES[1]
            if is_oblong and cv2.contourArea(outline) > _FILLED * width * length:
                left, top, wide, high = (round(side * zoom) for side in cv2.boundingRect(outline))
                if min(wide, high) > _LEAST_SIDE:
                    pixels = (length + 1) * zoom
                    self._oblongs.append((*_print_of(frame[top : top + high, left : left + wide], pixels), pixels))

    def measures(self, cards: Sequence[Counted], width: int, height: int) -> dict[str, float]:
        read: list[tuple[float, ...]] = []
        for card in cards:
            if card.picture and card.place:
                portrait = np.asarray(cv2.imdecode(np.frombuffer(card.picture, np.uint8), cv2.IMREAD_COLOR))
                pixels = math.hypot(card.place.reach[0] * width, card.place.reach[1] * height)
                read.append((*_print_of(portrait, len(portrait)), pixels))
        lying = read if read and len(cards) >= _ENOUGH else self._largest_oblongs() or read
        names = "ink", "paper", "edge", "smear", "pixels"
        return dict(zip(names, np.median(lying, axis=0), strict=True)) if lying else {}

    def _largest_oblongs(self) -> list[tuple[float, ...]]:
        least = _CARD_SIZED * np.percentile([each[-1] for each in self._oblongs] or [0], 90)
        return [each for each in self._oblongs if each[-1] >= least]


def _print_of(picture: Image, length: float) -> tuple[float, float, float, float]:
    """A card's ink, its paper, its sharpest edges as a share of its length, and its widest over those."""
    card = inside(picture[..., 1].astype(np.float32))
    (ink, paper), edges = ink_and_paper(card), edge_widths(card)
    return ink, paper, min(edges) / length, max(edges) / min(edges)
