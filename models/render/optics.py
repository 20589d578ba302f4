"""What light, lens and sensor do to a scene."""

from functools import cache

import cv2
import numpy as np

from models.render.ink import Rng, cloud, log_uniform
from vision.crops import Floats, Image


@cache
def _grain() -> Floats:
    return np.random.default_rng(0).standard_normal((1200, 1600, 3), np.float32)


def noise(rng: Rng, height: int, width: int) -> Floats:
    y, x = rng.integers(0, 1200 - height), rng.integers(0, 1600 - width)
    return _grain()[y : y + height, x : x + width]


def aslant(tilt: float, distance: float) -> Floats:
    """The view of a plane from `tilt` radians off straight down, with the origin kept in place."""
    return np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / distance, 1]])


def streak(picture: Image, length: float, angle: float) -> Image:
    """Motion blur."""
    side = 2 * int(length / 2) + 3
    kernel = np.zeros((side, side), np.float32)
    ends = (side // 2 + np.outer((-0.5, 0.5), (np.cos(angle), np.sin(angle))) * length) * 16
    cv2.polylines(kernel, [ends.astype(np.int32)], False, (1,), shift=4)
    return cv2.filter2D(picture, -1, kernel / kernel.sum())


def _light(rng: Rng, height: int, width: int) -> Floats:
    light = 1 + cloud(rng, 2, 2, width, height) * rng.uniform(0, 0.14)
    if rng.random() < 0.2:
        edge = cloud(rng, 3, 3, width, height) * log_uniform(rng, 1, 15)
        light *= 1 - rng.uniform(0.15, 0.6) * np.clip(edge, 0, 1)
    return light


def seamed(picture: Image, rng: Rng) -> Image:
    """As if stitched from strips that do not quite meet."""
    picture = picture.copy()
    strips = picture if rng.random() < 0.5 else picture.swapaxes(0, 1)
    for start in rng.integers(1, len(strips) - 1, rng.integers(1, 4)):
        moved = np.roll(strips, rng.integers(-1, 2, 2), axis=(0, 1))[start:-1, 1:-1]
        strips[start:-1, 1:-1] = np.minimum(moved * rng.uniform(0.92, 1.08), 255)
    return picture


def _sensor(rng: Rng, monochrome: float) -> Floats:
    """The matrix that mixes the colours of the light into those of the picture."""
    if rng.random() < monochrome:
        # A sensor with no infrared filter sees mostly red, so that red ink is pale.
        red = rng.uniform(0.25, 0.4) if rng.random() < 0.6 else rng.uniform(0.4, 0.8)
        return np.tile([0.25 * (1 - red), 0.75 * (1 - red), red], (3, 1))
    colour, warmth = rng.uniform(0.6, 1.25), rng.normal(0, 0.09 if rng.random() < 0.85 else 0.3)
    balance = np.exp(np.array([-warmth, rng.normal(0, 0.025), warmth]) - max(0, abs(warmth) - 0.15))
    mixing: Floats = (np.eye(3) * colour + (1 - colour) / 3) * balance[:, None]
    return mixing


def photograph(scene: Image, rng: Rng, blur: float, monochrome: float = 0.03) -> Image:
    """`blur` is the worst defocus to apply, in pixels: the caller knows how fine the detail is that must survive.

    `monochrome` is the chance that the camera sees no colour.
    """
    height, width = scene.shape[:2]
    picture: Image = scene.astype(np.float32)
    veiled = rng.random() < 0.22
    if veiled:
        veil = np.clip(cloud(rng, 3, 3, width, height) * rng.uniform(0, 0.25) + rng.uniform(0, 0.35), 0, 0.75)
        picture += (255 - picture) * veil[..., None]
    picture *= _light(rng, height, width)[..., None]
    if rng.random() < 0.2:
        picture = streak(picture, rng.uniform(1, 4.5 * blur + 1), rng.uniform(0, np.pi))
    elif rng.random() < 0.85:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + blur * rng.random() ** 2.6)
    if rng.random() < 0.25:
        picture = cv2.addWeighted(picture, 1.8, cv2.GaussianBlur(picture, (0, 0), 1.3), -0.8, 0)
    exposure = rng.choice((rng.uniform(0.65, 1.1), rng.uniform(1.1, 1.7), rng.uniform(0.2, 0.65)), p=(0.7, 0.16, 0.14))
    # Glare on top of over-exposure would leave no ink to learn from.
    exposure = min(exposure, 1.1) if veiled else exposure
    sensor = _sensor(rng, monochrome)
    picture = cv2.transform(picture, sensor * exposure)
    picture = cv2.scaleAdd(noise(rng, height, width), log_uniform(rng, 0.5, 8) * min(1, exposure + 0.2), picture)
    curve = (255 * np.linspace(0, 1, 256) ** log_uniform(rng, 0.7, 1.45)).astype(np.uint8)
    taken = cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0)), curve)
    if rng.random() < 0.7:
        _, data = cv2.imencode(".jpg", taken, (cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(35, 95))))
        taken = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
    return cv2.merge([cv2.extractChannel(taken, 1)] * 3) if (sensor == sensor[0]).all() else taken
