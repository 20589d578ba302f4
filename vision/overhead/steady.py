"""Finds by how much the camera has been knocked, from the marks on the table itself.

A table with few marks shows no knock. Little is lost by that, since its cards are then followed as if pushed.
"""

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.overhead.thumbnail import SHRINK, Thumbnail, share, warped

_MARK = 14
"""The height of an edge, in grey levels, that is a mark on the table and not its weave."""
_SHARPNESS = 0.06
"""A landmark must be this much of a corner, beside the best. The grain of wood slides along itself."""
_MOST, _FEWEST = 80, 6
_DISTURBED = 0.3
"""The share of the landmarks that must be out of place before a knock is looked for."""
_AGREEING, _AGREEMENT = 0.4, 0.8
"""The share of them that must have moved as one, and to within how many thumbnail pixels."""
_SPREAD = 0.3
"""The share of the picture's width that those must span. An arm or a sabot spans less."""
_SWAY = 0.45
"""In thumbnail pixels: less than this is left to the tolerance with which thumbnails are compared."""
_TWIST = 0.12
"""The most that a knock turns the picture, in radians, or changes its scale. More is a bad match."""
_EXPLAINED = 0.3
"""The share of the change in those marks which a knock must account for."""


def _relief(thumbnail: Thumbnail) -> Image:
    """The picture without its light."""
    return cv2.divide(thumbnail.grey, cv2.blur(thumbnail.light, (15, 15)), scale=96)


class Landmarks:
    def __init__(self, bare: Thumbnail, cards: Image) -> None:
        self._bare, self._relief = bare, _relief(bare)
        marks = ((bare.edges > _MARK) & ~cards).view(np.uint8)
        found = cv2.goodFeaturesToTrack(self._relief, _MOST, _SHARPNESS, bare.shape[1] / 50, mask=marks)
        self._points = np.empty((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    def knock(self, now: Thumbnail, differing: Image) -> Floats | None:
        """The matrix, in frame pixels, from the bare table's picture to this one. None if the camera has not moved."""
        points = self._points
        x, y = points.astype(int).T
        if len(points) < _FEWEST or differing[y, x].mean() < _DISTURBED:
            return None
        # A first guess from the whole picture, since a landmark on a repeated pattern is lost by a long move.
        relief = _relief(now)
        shift, _ = cv2.phaseCorrelate(*(picture.astype(np.float32) for picture in (self._relief, relief)))
        found, _, _ = cv2.calcOpticalFlowPyrLK(
            self._relief,
            relief,
            points,
            points + np.array(shift, np.float32),
            maxLevel=2,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        matrix, agreeing = cv2.estimateAffinePartial2D(points, found, ransacReprojThreshold=_AGREEMENT)
        kept = agreeing.ravel() > 0
        if matrix is None or kept.sum() < max(_FEWEST, _AGREEING * len(points)):
            return None
        if np.ptp(x[kept]) < _SPREAD * now.shape[1] or np.abs(found - points)[kept].max(axis=1).mean() < _SWAY:
            return None
        knock = np.vstack([matrix * (1, 1, SHRINK), (0, 0, 1)])
        if np.abs(matrix[:, :2] - np.eye(2)).max() > _TWIST:
            return None
        moved = Thumbnail(warped(self._bare.pixels, knock, self._bare.pixels))
        # Cards and bets differ from the bare table wherever the camera is, so only the table's own marks are judged.
        marks = np.maximum(self._bare.edges, moved.edges) > _MARK
        return knock if share(now.differs(moved), marks) < (1 - _EXPLAINED) * share(differing, marks) else None
