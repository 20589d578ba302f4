"""Arranges random tables round one subject: piles, fans, rows, chips and fingers."""

from collections.abc import Callable, Mapping

import cv2
import numpy as np

from models.render import props
from models.render.art import Art
from models.render.card import HEIGHT, Printed
from models.render.ink import Rng, log_uniform, pick
from models.render.scene import Laid, Scene, motion
from models.render.styles import Designer
from vision.crops import Floats, Image

_VARIED = ("face", "back", "other game", "joker", "plaque")
"""The kinds of thing of which a reader must meet very many."""
_IN_A_HAND = 0.3
"""The share of the subjects that lie among others which are one of a hand of two or three."""


def _flat(picture: Image) -> Printed:
    return Printed(cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA), "other", is_card=False)


class Studio:
    """Printing a card costs far more than laying it, so a subject is printed afresh only with chance `turnover`."""

    def __init__(
        self, art: Art, rng: Rng, no_index: float, turnover: float, unusual: Mapping[str, float] | None = None
    ) -> None:
        """`unusual` gives the share of faces that come from each family of unusual decks."""
        self.rng, self._art, self._turnover = rng, art, turnover
        designer = Designer(art, rng)
        families, shares = list(unusual or {}), np.cumsum(list((unusual or {}).values()))

        def face() -> Printed:
            chosen = families[np.searchsorted(shares, rng.random()) :]
            return designer.any_card(designer.unusual(chosen[0])) if chosen else designer.face(no_index=no_index)

        self._makers: dict[str, Callable[[], Printed]] = {
            "face": face,
            "other game": designer.other_game,
            "marking": lambda: props.marking(rng),
            "tile": lambda: props.tile(rng),
            "sleeve": lambda: props.sleeve(rng),
            "furniture": lambda: props.furniture(rng),
            "back": designer.back,
            "stop": designer.stop,
            "joker": designer.joker,
            "chip": lambda: props.chip(rng),
            "plaque": lambda: props.plaque(rng),
            "finger": lambda: props.finger(rng),
            "painting": lambda: _flat(props.detail(pick(rng, pick(rng, art.decks).large_courts), rng)),
            "surface": lambda: _flat(self._backdrop()),
        }
        self._stock = {
            kind: [make() for _ in range(200 if kind == "face" else 20)] for kind, make in self._makers.items()
        }
        self._backdrops = [self._backdrop() for _ in range(60)]

    def _backdrop(self) -> Image:
        rng, chance = self.rng, self.rng.random()
        if chance < 0.25:
            return props.detail(pick(rng, self._art.wallpapers), rng)
        return props.leaflet(rng) if chance < 0.33 else props.backdrop(rng)

    def take(self, *kinds: str, subject: bool = False) -> Printed:
        kind = pick(self.rng, kinds)
        stock = self._stock[kind]
        place = int(self.rng.integers(len(stock)))
        if self.rng.random() < (self._turnover if subject and kind in _VARIED else 0.03):
            stock[place] = self._makers[kind]()
        return stock[place]

    def view(self, about: Floats, tilt: float = 1.0) -> Floats:
        """A camera looking aslant at a point, which it moves to the origin."""
        rng = self.rng
        squash = 1 - tilt * (rng.uniform(0, 0.12) if rng.random() < 0.62 else rng.uniform(0.1, 0.5))
        slant = np.array([[1, 0, 0], [0, squash, 0], [0, (1 - squash) * rng.uniform(0, 0.8) / HEIGHT, 1]])
        matrix: Floats = motion(angle=rng.uniform(0, 7)) @ slant @ motion(angle=rng.uniform(0, 7)) @ motion(*-about)
        return matrix

    def stage(self, width: int, height: int, card_height: float) -> Scene:
        rng = self.rng
        if rng.random() < 0.02:
            self._backdrops[int(rng.integers(len(self._backdrops)))] = self._backdrop()
        place = motion(rng.uniform(60, 260), rng.uniform(60, 260), rng.uniform(0, 7), log_uniform(rng, 0.5, 2))[:2]
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cloth = cv2.warpAffine(pick(rng, self._backdrops), place, (width, height), None, flags, cv2.BORDER_REFLECT)
        x, y = np.clip(rng.normal(0, card_height / 130, 2), -4, 4)
        return Scene(cloth, (x, y, rng.uniform(0, 0.55) if rng.random() < 0.75 else 0))

    def scatter(self, scene: Scene, matrix: Floats, about: Floats, reach: float, *kinds: str) -> None:
        """Drop one thing within `reach` of a point of the subject's plane."""
        thing = self.take(*kinds)
        x, y = about + self.rng.uniform(-reach, reach, 2)
        place = motion(x, y, self.rng.uniform(0, 7))
        scene.lay(thing, matrix @ place @ motion(*-thing.corners[2] / 2))

    def among_others(self, scene: Scene, subject: Printed, matrix: Floats, about: Floats, alone: float) -> Laid:
        """Lay the subject, with probability `alone` by itself, else in a hand, a fan, a row or a pile."""
        rng, chance = self.rng, self.rng.random()
        if rng.random() < alone:
            return scene.lay(subject, matrix)
        if rng.random() < _IN_A_HAND:
            return self._in_a_hand(scene, subject, matrix)
        if chance < 0.4:
            for _ in range(rng.integers(0, 3)):
                self.scatter(scene, matrix, about, 200, *["face"] * 6, "back", "joker", "plaque")
            laid = scene.lay(subject, matrix)
            for _ in range(rng.integers(0, 3)):
                self.scatter(scene, matrix, about, 230, *["face"] * 4, "back", "chip", "chip", "finger")
            return laid
        fan = chance < 0.7
        kinds = ("back",) if subject.kind == "back" else ("face",)
        stride = rng.uniform(12, 36) if fan else rng.uniform(34, 260) * pick(rng, (1, 1, -1))
        turn = rng.uniform(0.02, 0.16) if fan else 0.0
        for place in range(-int(rng.integers(0, 4 if fan else 3)), int(rng.integers(1, 5 if fan else 3))):
            if place == 0:
                laid = scene.lay(subject, matrix)
                continue
            x, y, angle = rng.normal(0, (3, 4, 0.015) if fan else (8, 14, 0.09))
            step = motion(place * stride * (0.4 if fan else 1) + x, y, place * turn + angle, 1, np.array([40, 270]))
            scene.lay(self.take(*kinds), matrix @ step)
        return laid

    def _in_a_hand(self, scene: Scene, subject: Printed, matrix: Floats) -> Laid:
        """Cards either way up, each fanned over the one before or squarely on it. The last may lie crosswise."""
        rng, middle = self.rng, subject.corners[2] / 2
        stride = pick(rng, (1, -1)) * middle[0] * (rng.uniform(0.4, 1.3) if rng.random() < 0.85 else 0.05)
        poses = [motion(n * stride + rng.normal(0, 4), rng.normal(0, 9), rng.normal(0, 0.07)) for n in range(3)]
        if rng.random() < 0.5:
            poses[2] = motion(np.sign(stride) * rng.uniform(0, 140)) @ poses[2] @ motion(angle=np.pi / 2)
        poses = poses[pick(rng, (0, 1)) :]
        own = int(rng.integers(len(poses)))
        to_picture = matrix @ motion(*middle) @ np.linalg.inv(poses[own])
        things = [subject if n == own else self.take("face", "face", "back") for n in range(len(poses))]
        return [
            scene.lay(thing, to_picture @ pose @ motion(*-thing.corners[2] / 2))
            for thing, pose in zip(things, poses, strict=True)
        ][own]
