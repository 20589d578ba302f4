"""Masks of ink, and printing them on a card."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.crops import Floats, Image

Rng = np.random.Generator
Colour = tuple[float, float, float]
T = TypeVar("T")


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def any_colour(rng: Rng, low: float = 0, high: float = 255) -> Colour:
    blue, green, red = rng.uniform(low, high, 3)
    return blue, green, red


def cloud(rng: Rng, across: int, down: int, width: int, height: int) -> Floats:
    """Smooth noise with `across` by `down` bumps."""
    return cv2.resize(rng.standard_normal((down, across), np.float32), (width, height), interpolation=cv2.INTER_CUBIC)


def trim(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width]


def fit(picture: Image, width: float, height: float) -> Image:
    return cv2.resize(picture, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)


def stamp(paper: Image, mask: Image, x: float, y: float, colour: Colour) -> None:
    """Print `mask` with its centre at (x, y); what falls off the paper is lost."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    mask = mask[max(0, -top) : max(0, paper.shape[0] - top), max(0, -left) : max(0, paper.shape[1] - left)]
    if mask.size:
        area = paper[max(0, top) :, max(0, left) :][: mask.shape[0], : mask.shape[1]]
        cover = mask * np.float32(1 / 255)
        area[:] = cv2.blendLinear(cv2.add(np.zeros_like(area), (*colour, 0)), area, cover, 1 - cover)


def write(paper: Image, rng: Rng, x: float, y: float, height: float, colour: Colour, text: str = "") -> None:
    """A line of stray text, centred on (x, y)."""
    text = text or "".join(rng.choice(list("AAKQJDBRV1234567890 EMNOSTaeinrst"), rng.integers(2, 12)))
    font, weight = pick(rng, (0, 2, 3, 4)), int(rng.integers(1, 4))
    (wide, high), below = cv2.getTextSize(text, font, 1.2, weight)
    mask = np.zeros((high + below + 8, wide + 8), np.uint8)
    cv2.putText(mask, text, (4, high + 4), font, 1.2, (255,), weight, cv2.LINE_AA)
    scale = height / high
    stamp(paper, fit(mask, mask.shape[1] * scale * rng.uniform(0.7, 1.1), mask.shape[0] * scale), x, y, colour)
