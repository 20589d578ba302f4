"""A small copy of a frame, and how two of them differ whatever the light has done in between.

Thumbnails say only when and where to look. A mask is a boolean array of a thumbnail's size.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.crops import Floats, Image

SHRINK = 4
"""Frame pixels to a thumbnail pixel. The smallest card that can be read is then 14 long."""
Area = tuple[slice, slice]
WHOLE: Area = (slice(None), slice(None))

_NOISE_LEVELS, _NOISE_SHARE = 5, 0.035
"""A difference counts above this many grey levels and this share of the brightness."""
_STIRRED = 8
"""In grey levels. Where nothing moves, no pixel changes by more than this from one frame to the next."""
_WOBBLE = 0.65
"""The share of an edge's height by which a pixel on it may change while a tripod sways."""
_LOCAL = (5, 5)
"""Light is taken to be even over this many pixels, so that shadows and a lamp's rolling bands cancel."""
_SHADE = (0.4, 2.2)
"""The least and the most that a shadow, or its passing, can multiply the light by."""
_UNITY = 64
"""A gain of one, in 8-bit arithmetic."""
_FLOOR = np.float32(2)
"""Added to grey levels before one is divided by another."""
_NO_PRINT = 0.01
"""Of the brightness. Places that vary by no more than this are blank, and resemble nothing."""
_DIM_PAPER, _TINTED_PAPER = 60, 0.7
"""Paper's weakest colour is above this grey level in a dim room, and this share of its strongest in warm light."""
_SQUARE = np.ones((3, 3), np.uint8)


def _strongest(pixels: Image) -> Image:
    blue, green, red = cv2.split(pixels)
    return cv2.max(cv2.max(blue, green), red)


def _morphed(mask: Image, operation: int, reach: float) -> Image:
    side = 2 * max(1, round(reach / SHRINK)) + 1
    return cv2.morphologyEx(mask.view(np.uint8), operation, np.ones((side, side), np.uint8)).view(bool)


def grown(mask: Image, reach: float) -> Image:
    """Here and below, `reach` is in frame pixels."""
    return _morphed(mask, cv2.MORPH_DILATE, reach)


def shrunk(mask: Image, reach: float) -> Image:
    return _morphed(np.pad(mask, 1), cv2.MORPH_ERODE, reach)[1:-1, 1:-1]


def filled(mask: Image, reach: float, hole: float) -> Image:
    """With the gaps closed that are narrower than twice the reach, and holes of up to so many square frame pixels."""
    closed = _morphed(mask, cv2.MORPH_CLOSE, reach).view(np.uint8)
    rims, nesting = cv2.findContours(closed, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for rim, (*_, parent) in zip(rims, nesting[0] if rims else (), strict=True):
        if parent >= 0 and cv2.contourArea(rim) * SHRINK**2 < hole:
            cv2.fillPoly(closed, [rim], (1,))
    return closed.view(bool)


def solid(mask: Image, reach: float) -> Image:
    """Without the parts that are narrower than twice the reach."""
    return _morphed(mask, cv2.MORPH_OPEN, reach)


def without_specks(mask: Image) -> Image:
    """Noise, and a printed line that has swayed, leave pixels with few neighbours."""
    kept: Image = mask & (cv2.boxFilter(mask.view(np.uint8), -1, (3, 3), normalize=False) > 3)
    return kept


def share(mask: Image, where: Image) -> float:
    return int(np.count_nonzero(mask & where)) / max(1, int(np.count_nonzero(where)))


def parts(mask: Image, least: float) -> list[tuple[Area, Image]]:
    """Each connected part of at least so many square frame pixels: its box, and its mask within that."""
    if np.count_nonzero(mask) * SHRINK**2 < least:
        return []
    left, top, across, down = cv2.boundingRect(mask.view(np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask[top : top + down, left : left + across].view(np.uint8))
    return [
        (
            (slice(top + y, top + y + high), slice(left + x, left + x + wide)),
            labels[y : y + high, x : x + wide] == label,
        )
        for label, (x, y, wide, high, area) in enumerate(stats.tolist())
        if label and area * SHRINK**2 >= least
    ]


def points_of(box: Area, mask: Image) -> Floats:
    """The frame's coordinates of each pixel of a part."""
    points: Floats = (np.argwhere(mask)[:, ::-1] + (box[1].start + 0.5, box[0].start + 0.5)) * SHRINK
    return points


def warped(pixels: Image, matrix: Floats, outside: Image) -> Image:
    """Anything of a thumbnail's size, after the camera has moved by `matrix`, which is in frame pixels."""
    small = matrix[:2] / (1, 1, SHRINK)
    blending = cv2.INTER_CUBIC if pixels.ndim == 3 else cv2.INTER_NEAREST
    return cv2.warpAffine(pixels, small, pixels.shape[1::-1], outside.copy(), blending, cv2.BORDER_TRANSPARENT)


def relit(pixels: Floats, like: Floats) -> Floats:
    """The colours and the print of one picture, with the brightness that another has at each place."""
    own, wanted = (cv2.blur(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), _LOCAL) + _FLOOR for each in (pixels, like))
    return pixels * cv2.cvtColor(wanted / own, cv2.COLOR_GRAY2BGR)


class Thumbnail:
    def __init__(self, pixels: Image) -> None:
        self.pixels = pixels
        self.shape = pixels.shape[:2]

    @classmethod
    def of(cls, frame: Image) -> "Thumbnail":
        high, wide = (max(1, side // SHRINK) for side in frame.shape[:2])
        half = cv2.resize(frame[: high * SHRINK, : wide * SHRINK], (2 * wide, 2 * high))
        return cls(cv2.resize(half, (wide, high), interpolation=cv2.INTER_AREA))

    @cached_property
    def grey(self) -> Image:
        return cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY)

    @cached_property
    def light(self) -> Image:
        return cv2.blur(cv2.max(self.grey, np.ones_like(self.grey)), _LOCAL)

    @cached_property
    def edges(self) -> Image:
        return _strongest(cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, _SQUARE))

    @cached_property
    def _samples(self) -> Floats:
        step = max(1, self.shape[1] // 24)
        return self.pixels[::step, ::step].reshape(-1, 3) + _FLOOR

    def gain_over(self, earlier: "Thumbnail") -> Floats:
        """For each colour, by how much the lamps and the camera's exposure have multiplied the whole picture."""
        ratios = np.sort(self._samples / earlier._samples, axis=0)
        gain: Floats = ratios[len(ratios) // 2].astype(float)
        return gain

    @cached_property
    def commonest(self) -> Floats:
        colour: Floats = np.sort(self._samples, axis=0)[len(self._samples) // 2] - _FLOOR
        return colour

    @cached_property
    def is_like_paper(self) -> bool:
        return bool(self.commonest.min() > max(_DIM_PAPER, _TINTED_PAPER * self.commonest.max()))

    def plain(self) -> "Thumbnail":
        """One of the commonest colour alone."""
        return Thumbnail(cv2.repeat(self.commonest.astype(np.uint8).reshape(1, 1, 3), *self.shape))

    def lit_like(self, later: "Thumbnail") -> Image:
        return cv2.transform(self.pixels, np.diag(later.gain_over(self)))

    def differs(self, earlier: "Thumbnail", box: Area = WHOLE) -> Image:
        """Where no change of light, and no sway of the camera, can turn the earlier picture into this one."""
        gain = self.gain_over(earlier)
        level = float(gain @ (0.114, 0.587, 0.299))
        light = self.light[box]
        shade = cv2.divide(light, earlier.light[box], scale=_UNITY / level)
        shade = np.clip(shade, round(_SHADE[0] * _UNITY), round(_SHADE[1] * _UNITY))
        relit = cv2.multiply(
            cv2.transform(earlier.pixels[box], np.diag(gain)), cv2.merge([shade] * 3), scale=1 / _UNITY
        )
        edges = cv2.min(self.edges[box], cv2.convertScaleAbs(earlier.edges[box], alpha=level))
        allowed = cv2.addWeighted(light, _NOISE_SHARE, edges, _WOBBLE, _NOISE_LEVELS)
        changed: Image = _strongest(cv2.absdiff(self.pixels[box], relit)) > allowed
        return changed

    def resemblance(self, earlier: "Thumbnail", box: Area, where: Image) -> float:
        """How alike the print is in a part of a box, from 0 to 1, whatever the light and to within a pixel's sway."""
        then, now = earlier._print(box) * where, self._print(box)
        shifted = cv2.matchTemplate(np.pad(now, 1), then, cv2.TM_CCORR)
        blank = _NO_PRINT**2 * max(1, int(np.count_nonzero(where)))
        return float(shifted.max() / (np.linalg.norm(then) * np.linalg.norm(now[where]) + blank))

    def _print(self, box: Area) -> Floats:
        """How much lighter or darker each pixel is than those round it."""
        detail: Floats = (self.grey[box] + _FLOOR) / (self.light[box] + _FLOOR) - 1
        return detail

    def moved_since(self, last: "Thumbnail") -> Image:
        """As `differs`, and cheaper for the frame before, from which most pixels have not changed at all."""
        moved = np.zeros(self.shape, bool)
        x, y, wide, high = cv2.boundingRect(
            (_strongest(cv2.absdiff(self.pixels, last.pixels)) > _STIRRED).view(np.uint8)
        )
        if wide:
            box = slice(max(0, y - 2), y + high + 2), slice(max(0, x - 2), x + wide + 2)
            moved[box] = without_specks(self.differs(last, box))
        return moved

    def box_round(self, corners: Floats) -> Area:
        """Never empty, even for corners outside the picture."""
        last = np.array(self.shape[::-1]) - 1
        near, far = (
            np.clip([corners.min(axis=0) // SHRINK, corners.max(axis=0) // SHRINK], 0, last).astype(int).tolist()
        )
        return slice(near[1], far[1] + 1), slice(near[0], far[0] + 1)

    def mask(self, *outlines: Floats, scale: float = 1) -> Image:
        """What lies inside any of the outlines, each grown or shrunk about its centre."""
        mask = np.zeros(self.shape, np.uint8)
        for corners in outlines:
            centre = corners.sum(axis=0) / len(corners)
            points = ((corners - centre) * scale + centre + 0.5) / SHRINK - 0.5
            cv2.fillConvexPoly(mask, (points * 16).astype(np.int32), (1,), shift=4)
        return mask.view(bool)
