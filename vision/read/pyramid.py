"""One picture at every size, so that a small network can look at large things without aliasing."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from vision.crops import Floats, Image


def _zoom(scale: float) -> Floats:
    """Pixel centres, not pixel corners, are at whole numbers."""
    return np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2], [0, 0, 1]])


def halvings(first: float, last: float) -> Iterator[float]:
    while first >= last:
        yield first
        first /= 2


class Pyramid:
    def __init__(self, picture: Image) -> None:
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]

    @classmethod
    def mask(cls, held: Image) -> "Pyramid":
        return cls(np.uint8(255) * (held > 0))

    @classmethod
    def outside(cls, picture: "Pyramid", polygons: list[Floats]) -> "Pyramid":
        """A mask of the picture, less some polygons."""
        held = np.full((picture.height, picture.width), 255, np.uint8)
        for polygon in polygons:
            cv2.fillConvexPoly(held, polygon.round().astype(np.int32), (0,))
        return cls(held)

    def negative(self) -> "Pyramid":
        """In grey, with any bright colour black."""
        blue, green, red = cv2.split(self._levels[0])
        return Pyramid(cv2.cvtColor(255 - cv2.max(cv2.max(blue, green), red), cv2.COLOR_GRAY2BGR))

    def halved(self, times: int) -> Image:
        while len(self._levels) <= times:
            last = self._levels[-1]
            high, wide = (max(1, side // 2) for side in last.shape[:2])
            self._levels.append(cv2.resize(last[: 2 * high, : 2 * wide], (wide, high), interpolation=cv2.INTER_AREA))
        return self._levels[times]

    def holds(self, points: Floats) -> bool:
        """For a mask: whether all the points are in it."""
        x, y = points.round().astype(int).T
        inside = (x >= 0) & (y >= 0) & (x < self.width) & (y < self.height)
        return bool(inside.all() and self._levels[0][y, x].all())

    def crop(self, matrix: Floats, size: tuple[int, int], scale: float, border: int = cv2.BORDER_REPLICATE) -> Image:
        """The picture through `matrix`, which enlarges by about `scale`."""
        times = int(min(10, max(0, 0.25 - math.log2(scale))))
        matrix = matrix @ _zoom(2**times)
        if matrix[2, 0] or matrix[2, 1]:
            return cv2.warpPerspective(self.halved(times), matrix, size, borderMode=border)
        return cv2.warpAffine(self.halved(times), matrix[:2], size, borderMode=border)

    def window(self, scale: float, around: Floats | None, multiple: int) -> tuple[Image, Floats]:
        """The part that holds some points (by default, all), scaled and padded; and the matrix that leads back."""
        near, far = np.zeros(2), np.array([self.width, self.height], float)
        if around is not None:
            near, far = np.minimum(np.maximum([around.min(axis=0) - 6 / scale, around.max(axis=0) + 6 / scale], 0), far)
        wide, high = np.maximum(1, np.ceil((far - near) * scale / multiple)).astype(int) * multiple
        matrix, back, corner = _zoom(scale), _zoom(1 / scale), np.floor(near * scale)
        matrix[:2, 2] -= corner
        back[:2, 2] += corner / scale
        return self.crop(matrix, (wide, high), scale), back
