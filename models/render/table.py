"""Films a table from above: cards carried by hand or palette, turned over, nudged, squeezed and swept away."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from models.render import props
from models.render.card import HEIGHT, Printed, blank, cut
from models.render.ink import Colour, Rng, any_colour, cloud, pick, write
from models.render.optics import noise
from models.render.own import lattice_back
from models.render.passage import RATE
from models.render.scene import Scene, motion
from vision.crops import Floats, Image

_CLOTHS: tuple[Colour, ...] = ((60, 120, 30), (45, 85, 25), (130, 80, 30), (45, 35, 125), (95, 100, 35), (85, 40, 80))
_SKINS: tuple[Colour, ...] = ((150, 180, 225), (110, 145, 200), (60, 85, 130))


@dataclass(eq=False)
class Lying:
    face: Printed
    place: Floats
    angle: float = 0.0
    face_up: bool = False
    edge_on: float = 0.0
    """From 0, flat, to 1, standing on its long side."""


class TableFilm:
    """Places are in pixels. Every method that moves something yields the frames of that."""

    def __init__(self, rng: Rng, size: tuple[int, int] = (1280, 720)) -> None:
        self._rng, self.size = rng, np.array(size, float)
        width, height = size
        self.card_height = rng.uniform(0.23, 0.28) * height
        self.cards: list[Lying] = []
        self._back = lattice_back(pick(rng, ((150, 70, 40), (50, 45, 180), (60, 60, 60))), int(rng.integers(7, 15)))
        self._arm = Printed(cut(blank(84, pick(rng, _SKINS), 1300), radius=41), "other", is_card=False)
        self._palette = Printed(cut(blank(230, (70, 110, 160), 1300), radius=90), "other", is_card=False)
        self._light = rng.uniform(0.55, 1.05)
        shading = 1 + 0.07 * cloud(rng, 3, 2, width, height) + 0.025 * cloud(rng, 200, 120, width, height)
        cloth = np.clip(shading[..., None] * pick(rng, _CLOTHS), 0, 255).astype(np.uint8)
        ink = any_colour(rng, 150, 240)
        for x, word in ((0.25, "PONTE"), (0.75, "BANQUE")):
            write(cloth, rng, x * width, 0.88 * height, height / 22, ink, word)
        table = Scene(cloth, (2, 3, 0.35))
        for _ in range(rng.integers(2, 7)):
            thing = props.plaque(rng) if rng.random() < 0.45 else props.chip(rng)
            place = rng.uniform(0.05, 0.95) * width, pick(rng, (0.07, 0.95)) * height
            self._lay(table, thing, np.array(place), rng.normal(np.pi / 2, 0.3), scale=0.8)
        self._cloth = table.pixels
        self._resting: tuple[object, Image] = (None, self._cloth)

    def _lay(
        self, scene: Scene, thing: Printed, place: Floats, angle: float, edge_on: float = 0, scale: float = 1
    ) -> None:
        squash = np.diag([max(0.03, np.cos(edge_on * np.pi / 2)), 1, 1])
        pose = motion(place[0], place[1], angle, scale * self.card_height / HEIGHT)
        scene.lay(thing, pose @ squash @ motion(*-thing.corners[2] / 2))

    def _lay_cards(self, scene: Scene, cards: list[Lying]) -> None:
        for card in cards:
            self._lay(scene, card.face if card.face_up else self._back, card.place, card.angle, card.edge_on)

    def _reach(self, scene: Scene, tool: Printed, tip: Floats, scale: float = 1) -> None:
        """From beyond the top of the picture, where the croupier sits."""
        along = tip - (self.size[0] / 2, -1.5 * self.size[1])
        along /= np.hypot(*along)
        middle = tip - along * scale * self.card_height * tool.pixels.shape[0] / HEIGHT / 2
        self._lay(scene, tool, middle, np.arctan2(-along[0], along[1]), scale=scale)

    def _frame(
        self, moving: list[Lying], arm: Floats | None = None, palette: Floats | None = None, thick: float = 1
    ) -> Image:
        still = [card for card in self.cards if card not in moving]
        key = [(id(card), *card.place, card.angle, card.face_up) for card in still]
        if key != self._resting[0]:
            scene = Scene(self._cloth, (1, 2, 0.35))
            self._lay_cards(scene, still)
            self._resting = key, scene.pixels
        scene = Scene(self._resting[1], (2, 3, 0.3))
        if palette is not None:
            self._reach(scene, self._palette, palette)
        self._lay_cards(scene, moving)
        if arm is not None:
            self._reach(scene, self._arm, arm, thick)
        grain = noise(self._rng, *scene.pixels.shape[:2])
        return cv2.addWeighted(scene.pixels, self._light, grain, 2, 0, dtype=cv2.CV_8U)

    @staticmethod
    def _eased(seconds: float) -> Floats:
        shares: Floats = (1 - np.cos(np.linspace(0, np.pi, max(2, round(seconds * RATE))))) / 2
        return shares

    def wait(self, seconds: float) -> Iterator[Image]:
        stills = self._frame([]), self._frame([])
        return (stills[n % 2] for n in range(round(seconds * RATE)))

    def outside(self, x: float, below: bool = False) -> Floats:
        return np.array([x, self.size[1] + 0.7 * self.card_height if below else -0.7 * self.card_height])

    def carry(
        self, cards: list[Lying], to: Floats, seconds: float = 0.5, *, turn: float = 0, by: str = "hand"
    ) -> Iterator[Image]:
        """Move cards together until the first is at `to`. `by` is "hand", "palette" or "nothing"."""
        self.cards = [card for card in self.cards if card not in cards] + cards
        way, done = to - cards[0].place, 0.0
        for share in self._eased(seconds):
            for card in cards:
                card.place, card.angle = card.place + way * (share - done), card.angle + turn * (share - done)
            done, at = share, cards[0].place
            yield self._frame(
                cards, at if by == "hand" else None, at + (0, 0.6 * self.card_height) if by == "palette" else None
            )
        if by == "hand" and 0 < to[1] < self.size[1]:
            for share in self._eased(0.25):
                yield self._frame([], to + (self.outside(to[0]) - to) * share)

    def turn_over(self, cards: list[Lying], seconds: float = 0.35) -> Iterator[Image]:
        for share in self._eased(seconds):
            for card in cards:
                card.face_up, card.edge_on = share > 0.5, 1 - abs(2 * share - 1)
            yield self._frame([card for card in self.cards if card in cards])

    def reach_over(self, place: Floats, seconds: float = 1.0) -> Iterator[Image]:
        """A whole forearm covers a place, stays, and goes."""
        start = self.outside(place[0])
        for share in (*self._eased(seconds / 3), *[1.0] * round(seconds * RATE / 3), *self._eased(seconds / 3)[::-1]):
            yield self._frame([], start + (place + (0, 0.8 * self.card_height) - start) * share, thick=3)

    def sweep(self) -> Iterator[Image]:
        if self.cards:
            yield from self.carry(self.cards, self.cards[0].place + (0, 1.2 * self.size[1]), 0.5, by="nothing")
        self.cards = []
