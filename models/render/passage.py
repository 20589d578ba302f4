"""Films cards leaving a sabot, as a camera looking up through its lip would see them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from models.render.card import HEIGHT, Printed, blank, cut
from models.render.ink import Rng, cloud
from models.render.optics import noise, streak
from models.render.scene import Scene, motion
from vision.crops import Image

RATE = 30
"""Frames a second."""
PULLS = {
    "steady": ((0, 0), (0.8, 1)),
    "fast": ((0, 0), (0.33, 1)),
    "pause": ((0, 0), (0.35, 0.5), (1.5, 0.5), (1.85, 1)),
    "waver": ((0, 0), (0.5, 0.6), (0.9, 0.3), (1.2, 0.55), (1.4, 0.45), (1.8, 1)),
    "pushed back": ((0, 0), (0.5, 0.5), (1.0, 0)),
}
"""Each way of drawing a card, as (seconds, share of the way across the picture)."""
_FINGER = Printed(cut(blank(56, (95, 120, 170), 420), radius=27), "other", is_card=False)


@dataclass(frozen=True)
class Rig:
    """How the camera is mounted, and what it has to put up with."""

    size: tuple[int, int] = (640, 480)
    card_height: float = 300
    heading: float = 0
    """The way cards travel, in radians from straight down the picture."""
    tilt: float = 0
    """Between the lens's axis and the card's normal, in radians."""
    light: float = 1
    ceiling: float = 75
    """The backdrop's mean grey level."""
    defocus: float = 0.6
    shutter: float = 1 / 400
    grain: float = 2


SMALL = Rig(size=(320, 240), card_height=170)
"""A quarter of the pixels of a usual sabot camera: quicker to render, and harder to read."""


class SabotFilm:
    def __init__(self, rig: Rig, rng: Rng) -> None:
        self._rig, self._rng = rig, rng
        width, height = rig.size
        grey = rig.ceiling * (1 + 0.2 * cloud(rng, 7, 5, width, height))
        ceiling = np.clip(grey[..., None] * rng.uniform(0.92, 1.08, 3), 0, 255).astype(np.uint8)
        cv2.circle(ceiling, rng.integers(0, rig.size).tolist(), height // 18, (245, 250, 255), -1)
        self._ceiling = cv2.GaussianBlur(ceiling, (0, 0), height / 90)
        self._stills = [self._expose(self._ceiling) for _ in range(3)]

    def _expose(self, scene: Image) -> Image:
        grain = noise(self._rng, *scene.shape[:2])
        return cv2.addWeighted(scene, self._rig.light, grain, self._rig.grain, 0, dtype=cv2.CV_8U)

    def idle(self, seconds: float) -> Iterator[Image]:
        for n in range(round(seconds * RATE)):
            yield self._stills[n % len(self._stills)]

    def pull(self, card: Printed, manner: str = "steady", pace: float = 1) -> Iterator[Image]:
        rig, (width, height) = self._rig, self._rig.size
        seconds, shares = np.array(PULLS[manner]).T / [[pace], [1]]
        span = (
            abs(height * np.cos(rig.heading))
            + abs(width * np.sin(rig.heading))
            + 1.25 * rig.card_height / np.cos(rig.tilt)
        )
        aside, skew = self._rng.normal(0, (0.025 * width, 0.05))
        slant = np.array([[np.cos(rig.tilt), 0, 0], [0, 1, 0], [np.sin(rig.tilt) / (3 * rig.card_height), 0, 1]])
        view = motion(width / 2, height / 2, rig.heading) @ slant
        places = (np.interp(np.arange(0, seconds[-1] + 1 / RATE, 1 / RATE), seconds, shares) - 0.5) * span
        for place, step in zip(places, np.abs(np.gradient(places)), strict=True):
            scene = Scene(self._ceiling)
            plane = view @ motion(aside, place, skew, rig.card_height / HEIGHT)
            # Seen from below, the finger that draws the card is behind it.
            scene.lay(_FINGER, plane @ motion(0, 20, -1.05))
            scene.lay(card, plane @ motion(*-card.corners[2] / 2))
            picture = cv2.GaussianBlur(scene.pixels, (0, 0), rig.defocus)
            if (smear := step * RATE * rig.shutter) > 1.5:
                picture = streak(picture, smear, rig.heading + np.pi / 2)
            yield self._expose(picture)
