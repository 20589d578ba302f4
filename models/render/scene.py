"""Lays things on a backdrop, and remembers how much of each can still be seen."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.render.card import Printed
from vision.crops import Floats, Image, project

_SAMPLES = np.dstack(np.meshgrid(np.linspace(0.06, 0.94, 6), np.linspace(0.06, 0.94, 6))).reshape(-1, 2)


def motion(x: float = 0, y: float = 0, angle: float = 0, scale: float = 1, about: Floats | None = None) -> Floats:
    """Turn (radians) and scale about a point, then shift."""
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    px, py = (0, 0) if about is None else about
    return np.array([[cos, -sin, x + px - cos * px + sin * py], [sin, cos, y + py - sin * px - cos * py], [0, 0, 1]])


@dataclass(frozen=True)
class Laid:
    thing: Printed
    matrix: Floats
    number: int

    @property
    def corners(self) -> Floats:
        return project(self.matrix, self.thing.corners)


class Scene:
    def __init__(self, backdrop: Image, shadow: tuple[float, float, float] = (0, 0, 0)) -> None:
        """`shadow` is the offset in pixels, and the depth, of the shadow that each thing casts."""
        self.pixels = backdrop.copy()
        self.laid: list[Laid] = []
        self._owner = np.zeros(backdrop.shape[:2], np.uint8)
        self._shadow = shadow

    def lay(self, thing: Printed, matrix: Floats) -> Laid:
        laid = Laid(thing, matrix, len(self.laid) + 1)
        corners = laid.corners
        left, top = np.maximum(corners.min(axis=0) - 6, 0).astype(int)
        right, bottom = np.minimum(corners.max(axis=0) + 7, self._owner.shape[::-1]).astype(int)
        behind_camera = (thing.corners @ matrix[2, :2] + matrix[2, 2] <= 0.05).any()
        if right <= left or bottom <= top or behind_camera:
            return laid
        self.laid.append(laid)
        shrink = thing.pixels.shape[0] / np.hypot(*(corners[3] - corners[0]))
        level = min(3, max(0, int(np.log2(shrink) + 0.3)))
        warp = motion(-left, -top) @ matrix @ motion(scale=2**level)
        size = (right - left, bottom - top)
        layer = cv2.warpPerspective(thing.halvings[level], warp, size)
        alpha = cv2.extractChannel(layer, 3)
        clear = 255 - alpha
        if self._shadow[2]:
            cast = cv2.blur(cv2.warpAffine(alpha, motion(*self._shadow[:2])[:2], size), (3, 3))
            clear = cv2.multiply(clear, 255 - cv2.convertScaleAbs(cast, alpha=self._shadow[2]), scale=1 / 255)
        area = self.pixels[top:bottom, left:right]
        over = cv2.multiply(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.merge([alpha] * 3), scale=1 / 255)
        area[:] = cv2.add(over, cv2.multiply(area, cv2.merge([clear] * 3), scale=1 / 255))
        self._owner[top:bottom, left:right][alpha > 127] = laid.number
        return laid

    def cut_off(self, quarter_turns: int, rows: int) -> None:
        """Moves one edge of the picture inwards. What lay beyond is a smear of the last row, as the reader pads it."""
        pixels, owner = np.rot90(self.pixels, quarter_turns), np.rot90(self._owner, quarter_turns)
        pixels[:rows], owner[:rows] = pixels[rows], 0

    def visible(self, laid: Laid, box: Floats | None = None) -> float:
        """The share of a box on the thing (by default all of it) that is in the picture and uncovered."""
        near, far = laid.thing.corners[::2] if box is None else box
        points = project(laid.matrix, near + _SAMPLES * (far - near)).round().astype(int)
        x, y = points[((points >= 0) & (points < self._owner.shape[::-1])).all(axis=1)].T
        return float((self._owner[y, x] == laid.number).sum() / len(_SAMPLES))
