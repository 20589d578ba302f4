"""Finds where cards may lie without knowing what they look like: the finder's faintest hints, and plain edges."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.learn.likeness import Shown
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader, frame_of
from vision.read.witnesses import Outline, length

_SIDE = 1100
"""Pixels along the picture in which edges are sought. Thirteen cards in a row are then 70 wide at most."""
_CONTRASTS = (12, 30, 70)
"""Steps of grey level, in any colour, that are tried as the edge of a card."""
_LEAST_LENGTH = 36
"""Pixels along a card, below which nothing on it could be told."""
_FILLED = 0.92
"""The share of its four-sided outline that a shape must fill; rounded corners take a little."""
_NARROWEST = 0.35
"""Width over length, of a long card seen aslant."""
_FAINTEST = 0.15
"""The finder's score for a hint."""
_SAME = 0.85
"""The overlap of two outlines that are one."""


def _four_sided(contour: Floats) -> Floats | None:
    """Clockwise from the start of a short side."""
    hull = cv2.convexHull(contour)
    if len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(4, 2).astype(np.float32)
    area = cv2.contourArea(corners, oriented=True)
    corners = corners if area > 0 else corners[::-1]
    sides = length(corners - np.roll(corners, -1, axis=0))
    if cv2.contourArea(contour) < _FILLED * abs(area) or sides.min() < _NARROWEST * sides.max():
        return None
    return np.roll(corners, int(sides[::2].sum() > sides[1::2].sum()), axis=0).astype(float)


def _outer_edges(picture: Floats) -> Iterator[Floats]:
    """Masks whose outer contours may be cards: what differs from the ground at the rim, and what edges enclose."""
    rim = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    blue, green, red = cv2.split(cv2.absdiff(picture, np.append(np.median(rim, axis=0), 0)))
    unlike = cv2.max(cv2.max(blue, green), red)
    for contrast in _CONTRASTS:
        yield cv2.morphologyEx((unlike > 1.5 * contrast).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        yield cv2.morphologyEx(
            cv2.Canny(picture, 2 * contrast, 4 * contrast), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)
        )


def by_edges(picture: Pyramid) -> list[Outline]:
    """Four-sided shapes that lie clear of each other, the largest first."""
    scale = min(1, _SIDE / max(picture.width, picture.height))
    small, back = picture.window(scale, None, 1)
    found = []
    for mask in _outer_edges(cv2.GaussianBlur(small, (0, 0), 0.8)):
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, wide, high = cv2.boundingRect(contour)
            inside = x > 0 and y > 0 and x + wide < mask.shape[1] and y + high < mask.shape[0]
            if inside and max(wide, high) >= _LEAST_LENGTH and (corners := _four_sided(contour)) is not None:
                found.append(Outline(corners @ back[:2, :2].T + back[:2, 2], 1, 4))
    return [_typical(same) for same in _clusters(sorted(found, key=lambda outline: -outline.height))]


def _clusters(outlines: list[Outline]) -> list[list[Outline]]:
    clusters: list[list[Outline]] = []
    for outline in outlines:
        near = (same for same in clusters if length(same[0].centre - outline.centre) < outline.height / 4)
        if same := next((same for same in near if same[0].overlap(outline) > _SAME), None):
            same.append(outline)
        else:
            clusters.append([outline])
    return clusters


def _typical(same: list[Outline]) -> Outline:
    """A low contrast takes in the card's shadow, and a high one leaves out its border."""
    return same[len(same) // 2]


def candidates(reader: Reader, picture: Pyramid, card_length: float | None = None) -> list[Outline]:
    """Those with plain edges first, then the finder's, the likeliest first."""
    hints = reader.outlines(picture, card_length, least=_FAINTEST)
    edged = [o for o in by_edges(picture) if not card_length or 0.6 < o.height / card_length < 1.6]
    return [same[0] for same in _clusters([*edged, *hints])]


def chief_card(reader: Reader, picture: Image) -> Shown | None:
    """Of a picture of one card, which may fill it."""
    pyramid = Pyramid(picture)
    outlines = [*candidates(reader, pyramid), *frame_of(pyramid)]
    best = max(outlines, key=lambda outline: outline.found * outline.height**0.5, default=None)
    return Shown(pyramid, best.corners).cut_out() if best else None
