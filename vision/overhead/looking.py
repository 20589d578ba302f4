"""One look: a part of the frame is redrawn as if from straight above, and the detector says what lies there."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.crops import SHORTEST_CARD, Floats, Image, homography, project
from vision.overhead.plane import Plane
from vision.overhead.surface import Surface
from vision.read.detector import CardSeen, Detector
from vision.read.pyramid import Pyramid
from vision.sighting import UNREAD
from vision.sources.photos import jpeg

_CARD_PIXELS = 140
"""The length at which cards are redrawn."""
_VARIATIONS = ((0.0, 1.0), (0.2, 1.12), (-0.35, 0.92), (1.57, 1.2), (0.8, 1.0))
"""A turn in radians and a zoom for each further look at one place, so that it does not repeat the first one's error."""
_GUESSES = ((1.0, 1.0), (0.65, 1.0), (0.9, 1.5), (0.45, 1.3), (1.0, 1.8))
"""Until the plane is known, each look guesses a card's length, as a share of the thing that has come, and by how much
a slanting camera has shortened the table from top to bottom."""
_THING_SHARE = 0.72
"""The share of a part that the thing in it fills."""
_ANY_SIZE_PIXELS = 1280
"""A look for cards of any size is dear, so it is made no larger than this."""
_INDEX_INSET = np.array([0.075, 0.06])
"""From a card's corner to the top of its index, across and down, in card lengths."""
_LEFT = 0.25
"""Most indices are on the left. The right wins only if so much more of the card would then lie on something."""
_CUT = 0.12
"""A card that reaches further than this many lengths outside the part is left for a look that holds all of it."""
_SAME_CARD = 0.62
"""The overlap of a guessed outline with another, above which they are one card."""
_PICTURE = np.array([[9.0, 12.0], [159, 12], [159, 228], [9, 228]])


@dataclass(frozen=True, eq=False)
class Found:
    corners: Floats
    """In the frame, clockwise from the start of a short side."""
    card: str | None
    """None for a back."""
    confidence: float
    indices: Floats
    """The two ends of each index. Under an arm or another card, these are placed far better than the corners."""
    outlined: bool
    """False if the corners are only a guess from the indices."""


def overlap(one: Floats, other: Floats) -> float:
    """The area that two outlines share, over the area of the larger."""
    a, b = one.astype(np.float32), other.astype(np.float32)
    return float(cv2.intersectConvexConvex(a, b)[0] / max(cv2.contourArea(a), cv2.contourArea(b), 1))


def is_spanned(corners: Floats, indices: Floats) -> bool:
    """Whether indices in opposite corners bear an outline out. Otherwise it may be only the part that shows."""
    nearest = {int(np.linalg.norm(corners - top, axis=1).argmin()) for top in indices[:, 0]}
    return not nearest or {0, 2} <= nearest or {1, 3} <= nearest


def portrait(frame: Pyramid, corners: Floats) -> bytes:
    """A JPEG of one card, for people to look at."""
    zoom = float((_PICTURE[3, 1] - _PICTURE[0, 1]) / np.linalg.norm(corners[3] - corners[0]))
    return jpeg(frame.crop(homography(corners, _PICTURE), (168, 240), zoom))


def _redrawn(frame: Pyramid, part: Floats, linear: Floats) -> tuple[Image, Floats]:
    """The smallest upright picture that holds these points once they are mapped, and the matrix that leads back."""
    points = part @ linear.T
    near, size = points.min(axis=0), np.ceil(np.ptp(points, axis=0)).astype(int) + 1
    matrix = np.vstack([np.column_stack([linear, -near]), (0, 0, 1)])
    return frame.crop(matrix, (size[0], size[1]), abs(np.linalg.det(linear)) ** 0.5), np.linalg.inv(matrix)


class Looker:
    def __init__(self, detector: Detector, plane: Plane, surface: Surface) -> None:
        self._detector, self._plane, self._surface = detector, plane, surface

    def look(self, frame: Pyramid, part: Floats, attempt: int) -> list[Found]:
        """The cards within some points of the frame. Each attempt at one place is made a little differently."""
        if self._plane.known or (self._plane.guessed and not attempt):
            turn, zoom = _VARIATIONS[attempt % len(_VARIATIONS)]
            turning = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
            linear = turning @ self._plane.near(part.mean(axis=0))
        else:
            (size, stretch), zoom = _GUESSES[attempt % len(_GUESSES)], 1.0
            linear = np.diag([1, stretch]) / max(SHORTEST_CARD, size * _THING_SHARE * np.ptp(part, axis=0).max())
        window, back = _redrawn(frame, part, linear * _CARD_PIXELS * zoom)
        seen = self._detector.read(window, _CARD_PIXELS)
        return self._found(frame, window, back, seen, _CARD_PIXELS * zoom if self._plane.known else None)

    def look_for_any_size(self, frame: Pyramid, part: Floats) -> list[Found]:
        window, back = _redrawn(frame, part, np.eye(2) * min(1, _ANY_SIZE_PIXELS / np.ptp(part, axis=0).max()))
        return self._found(frame, window, back, self._detector.read(window), None)

    def _found(
        self, frame: Pyramid, window: Image, back: Floats, seen: list[CardSeen], length: float | None
    ) -> list[Found]:
        for card in seen:
            spanned = card.corners is not None and card.card != UNREAD and is_spanned(card.corners, card.indices)
            if spanned and (len(card.indices) or not length) and not self._plane.fits(project(back, card.points)):
                # It is not of the size that was learnt, and that may be what is wrong.
                self._plane.learn(project(back, card.points))
        found: list[Found] = []
        flat = [card for card in seen if card.corners is not None and self._plane.fits(project(back, card.corners))]
        for card in flat + [card for card in seen if card not in flat and len(card.indices)]:
            guessed = self._outline_from(card, back, length) if card not in flat and length else None
            corners = card.corners if card in flat else guessed
            if corners is None or not self._is_whole(corners, frame, window, back):
                continue
            code = card.card if card.side == "face" else None
            new = Found(project(back, corners), code, card.confidence, project(back, card.indices), card in flat)
            if new.outlined:
                found.append(new)
            elif all(overlap(new.corners, other.corners) < _SAME_CARD for other in found):
                # The lifted corner of a card that is face down has an index too.
                whole = self._detector.name(window, corners)
                if whole.side == "face":
                    found.append(replace(new, card=whole.card, confidence=whole.confidence) if code == UNREAD else new)
        return found

    @staticmethod
    def _is_whole(corners: Floats, frame: Pyramid, window: Image, back: Floats) -> bool:
        """The frame's own edge cuts no card: no better look at it can be had."""
        slack = _CUT * np.linalg.norm(corners[3] - corners[0])
        inside = np.clip(project(back, corners), 0, (frame.width, frame.height))
        points = project(np.linalg.inv(back), inside)
        return bool((points > -slack).all() and (points < np.array(window.shape[1::-1]) + slack).all())

    def _outline_from(self, card: CardSeen, back: Floats, length: float) -> Floats:
        """Where a card must lie to have these indices."""
        tops, feet = card.indices[:, 0], card.indices[:, 1]
        down = (feet - tops) / np.linalg.norm(feet - tops, axis=1, keepdims=True)
        along = (down * np.sign(down @ down[0])[:, None]).mean(axis=0)
        axes = np.array([[along[1], -along[0]], along]) / np.linalg.norm(along) * length
        half = np.array([self._plane.aspect, 1]) / 2
        # An index is in its card's left-hand corner or its right. Others may say which; if not, the bare table does.
        centres = np.array(
            [
                top + (half - _INDEX_INSET) * (side, 1) @ axes * np.sign(way @ down[0])
                for top, way in zip(tops, down, strict=True)
                for side in (1, -1)
            ]
        )
        agreeing = np.linalg.norm(centres[:, None] - centres, axis=-1) < 0.25 * length
        outline = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half @ axes
        outlines = [centres[alike].mean(axis=0) + outline for alike in agreeing]
        covered = [self._surface.covered(project(back, each)) for each in outlines]
        corners: Floats = outlines[np.argmax(agreeing.sum(axis=1) + covered + np.resize((_LEFT, 0), len(outlines)))]
        return corners
