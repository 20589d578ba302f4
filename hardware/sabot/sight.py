"""Whether anyone at the table can see a card's face as it crosses the plinth.

A stiff card is put in each position from the lip to the cloth. Rays go from points on its face to eyes all round,
both straight and mirrored in the window's glass. A ray that no triangle of the plinth, the sabot or the card stops is a
line of sight.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from hardware.sabot.model import Points, Sizes

_BEARINGS = np.radians(np.arange(0, 360, 10))
_DISTANCES_MM = (300, 600, 1200, 2400, 3600)
"""The sabot goes round and may be turned any way, so every bearing is tried, to the far end of a big table."""
_EYE_HEIGHTS_MM = (300, 450, 900)
"""Above the cloth: slouching, seated and standing."""
_STRIDE_MM = 5
_GRID = 7
"""Points along each side of the printed face."""
_EDGE_ON_DEGREES = 2
"""Seen flatter than this, a 10 mm index is a line 0.35 mm thick."""
_CLEAR_MM = 0.01
"""Lifts a card or a ray off the surface that it lies on."""
_UP = np.array([0, 0, 1.0])


@dataclass(frozen=True)
class Glimpse:
    eye: Points
    nose_y: float
    mirrored: bool

    def __str__(self) -> str:
        x, y, z = self.eye
        bearing, way = math.degrees(math.atan2(x, y)) % 360, "mirrored in the glass" if self.mirrored else "directly"
        return (
            f"an eye {math.hypot(x, y):.0f} mm away, {z:.0f} mm up and {bearing:.0f} degrees from the travel "
            f"sees the face {way} when the card is {self.nose_y:.0f} mm past the lip"
        )


def eyes() -> Points:
    return np.array(
        [
            (far * math.sin(bearing), far * math.cos(bearing), height)
            for bearing, far, height in product(_BEARINGS, _DISTANCES_MM, _EYE_HEIGHTS_MM)
        ]
    )


def positions(sizes: Sizes) -> Iterator[tuple[Points, Points]]:
    """The middle of the card's tail and of its nose."""
    length, crest = sizes.card[1], np.array([0, sizes.crest, sizes.top])
    slope = math.atan2(sizes.top, sizes.foot - sizes.crest)

    def downhill(angle: float) -> Points:
        return np.array([0, math.cos(angle), -math.sin(angle)])

    # Level: held by the lip, then on the deck, and last held out over the ramp.
    for nose_y in np.arange(_STRIDE_MM, sizes.crest + length, _STRIDE_MM):
        nose = np.array([0, nose_y, sizes.top + (max(0, sizes.step) if nose_y < length else 0)])
        yield nose - length * downhill(0), nose
    # Tipping over the crest, once its middle is past.
    for past, angle in product(np.linspace(length / 2, length, 5), np.linspace(0, slope, 6)[1:]):
        yield crest - (length - past) * downhill(angle), crest + past * downhill(angle)
    # On the ramp, and then with its nose on the cloth.
    for gone in np.arange(0, sizes.top / math.sin(slope), _STRIDE_MM):
        tail = crest + gone * downhill(slope)
        yield tail, tail + length * downhill(min(slope, math.asin(min(1, tail[2] / length))))


def glimpses(solids: Points, sizes: Sizes) -> Iterator[Glimpse]:
    """One for each position and way in which the face can be seen. `solids` are triangles."""
    seats = eyes()
    for tail, nose in positions(sizes):
        face, facing, card = _card(tail + _CLEAR_MM * _UP, nose + _CLEAR_MM * _UP, sizes)
        points, eye = np.repeat(face, len(seats), axis=0), np.tile(seats, (len(face), 1))
        for mirrored in (False, True):
            # What the glass shows an eye is what the eye's image, below the glass, would see.
            aim = eye * (1, 1, -1) + 2 * sizes.top * _UP if mirrored else eye
            rays = aim - points
            open_ = rays @ facing > np.linalg.norm(rays, axis=1) * math.sin(math.radians(_EDGE_ON_DEGREES))
            start, ray, end = points[open_], rays[open_], eye[open_]
            if mirrored:
                share = (sizes.top + _CLEAR_MM / 2 - start[:, 2]) / ray[:, 2]
                bounce = start + share[:, None] * ray
                clear = (share > 0) & (abs(bounce[:, :2] - (0, sizes.window_y)) < np.divide(sizes.window, 2)).all(
                    axis=1
                )
                for one, other, obstacles in ((bounce, end, card), (start, bounce, solids), (bounce, end, solids)):
                    clear[clear] = ~_stopped(one[clear], other[clear], obstacles)
            else:
                clear = ~_stopped(start, end, solids)
            if clear.any():
                yield Glimpse(end[clear][0], nose[1], mirrored)


def _card(tail: Points, nose: Points, sizes: Sizes) -> tuple[Points, Points, Points]:
    """Points on the printed face, the way that the face looks, and the card's two triangles."""
    (across, length), margin = sizes.card, sizes.card_margin
    sideways, forward = np.array([1.0, 0, 0]), (nose - tail) / length
    grid = product(np.linspace(-1, 1, _GRID) * (across / 2 - margin), np.linspace(margin, length - margin, _GRID))
    corners = np.array([end + side * across / 2 * sideways for end in (tail, nose) for side in (-1, 1)])
    face = np.array([tail + x * sideways + y * forward for x, y in grid])
    return face, np.cross(forward, sideways), corners[[[0, 1, 2], [1, 2, 3]]]


def _stopped(starts: Points, ends: Points, triangles: Points) -> NDArray[np.bool_]:
    """Which segments meet a triangle, by the Möller-Trumbore test. Large triangles go first, as they stop the most."""
    sides = triangles[:, 1:] - triangles[:, :1]
    normals = np.cross(sides[:, 0], sides[:, 1])
    going = np.arange(len(starts))
    for at in np.argsort(-np.linalg.norm(normals, axis=1)):
        if not len(going):
            break
        ray, offset = ends[going] - starts[going], starts[going] - triangles[at, 0]
        turned = np.cross(offset, ray)
        with np.errstate(divide="ignore", invalid="ignore"):
            u, v, t = np.array([turned @ sides[at, 1], -turned @ sides[at, 0], offset @ normals[at]]) / -(
                ray @ normals[at]
            )
            going = going[~((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0) & (t < 1))]
    return ~np.isin(np.arange(len(starts)), going)
