"""A thumbnail of the table, which is all that most frames need: what has changed, and where the cloth is bare."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.crops import Floats, Image

_WIDTH = 160
_CHANGE, _STIR, _ALIKE = 16, 9, 26
"""In grey levels: worth another look; moving now; the same surface."""


def _differs(a: Image, b: Image, by: int) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(a, b))
    return cv2.max(cv2.max(blue, green), red) > by


class Cloth:
    def __init__(self, frame: Image) -> None:
        self.size = np.array(frame.shape[1::-1])
        self.scale = _WIDTH / frame.shape[1]
        self.now = self._thumbnail(frame)
        self._bare = self.now.copy()
        self._colour = np.median(self.now, axis=(0, 1))
        # Cards may be lying there already, so everything that is not cloth starts as not looked at.
        self._looked_at = np.full_like(self.now, self._colour)
        self._bare[_differs(self.now, self._looked_at, 70)] = self._colour
        self.moving = np.zeros(self.now.shape[:2], bool)

    def _thumbnail(self, frame: Image) -> Image:
        high = max(1, round(frame.shape[0] * self.scale))
        return cv2.resize(cv2.resize(frame, (2 * _WIDTH, 2 * high)), (_WIDTH, high), interpolation=cv2.INTER_AREA)

    def see(self, frame: Image) -> None:
        before, self.now = self.now, self._thumbnail(frame)
        self.moving = _differs(self.now, before, _STIR)

    def mask(self, *outlines: Floats, scale: float = 1) -> Image:
        """What lies inside any of the outlines, each grown or shrunk about its centre."""
        mask = np.zeros(self.now.shape[:2], np.uint8)
        for corners in outlines:
            centre = corners.mean(axis=0)
            points = ((corners - centre) * scale + centre + 0.5) * self.scale - 0.5
            cv2.fillConvexPoly(mask, (points * 16).astype(np.int32), (1,), shift=4)
        return mask.view(bool)

    def bare(self) -> Image:
        """Where the cloth shows, in or out of shadow."""
        now, bare = self.now.astype(np.float32), self._bare.astype(np.float32)
        ones = np.ones((1, 3))
        shade = np.clip((cv2.transform(now, ones) + 1) / (cv2.transform(bare, ones) + 1), 0.55, 1.35)
        return ~_differs(now, bare * shade[..., None], _ALIKE * 2 // 3)

    def unchanged_since(self, earlier: Image) -> Image:
        return ~_differs(self.now, earlier, _ALIKE)

    def settled_changes(self, least: float) -> list[Floats]:
        """Boxes, as two corners in frame pixels, round what has come to rest since it was last looked at.

        `least` is the smallest area that matters, in frame pixels. Asking counts as looking.
        """
        settled = _differs(self.now, self._looked_at, _CHANGE) & ~self.moving
        if np.count_nonzero(settled) < least * self.scale**2:
            return []
        self._looked_at[settled] = self.now[settled]
        things = (settled & ~self.bare()).view(np.uint8)
        _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(things, np.ones((3, 3), np.uint8)))
        large = stats[1:][stats[1:, 4] >= least * self.scale**2]
        return [np.array([(x, y), (x + wide, y + high)]) / self.scale for x, y, wide, high, _ in large]

    def learn(self, cards: Iterable[Floats]) -> None:
        """Follow the light. Under cards and chips the cloth is taken to have changed as it has round them."""
        showing = self.bare() & ~self.moving & ~self.mask(*cards, scale=1.3)
        if showing.mean() > 0.3:
            gain = float(np.sum(self.now[showing]) / max(1, np.sum(self._bare[showing])))
            self._bare = np.where(showing[..., None], self.now, cv2.convertScaleAbs(self._bare, alpha=gain))

    def relearn(self) -> None:
        """The camera has been moved, or the light has changed past knowing."""
        self._colour = np.median(self.now, axis=(0, 1))
        self._bare = np.where(
            _differs(self.now, np.full_like(self.now, self._colour), 70)[..., None], self._colour, self.now
        ).astype(np.uint8)
