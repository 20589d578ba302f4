"""Relights the picture of one upright card, which has a border of so many pixels round it."""

import cv2
import numpy as np

from vision.crops import Image

_INK_AND_PAPER = (0.5, 0.7)
"""Of paper's level: the palest black ink, and the darkest paper under a band of flicker."""
_PAPER, _MOST_LIFT, _MOST_BAND = 225, 4, 1.5
"""The grey level that paper is brought to; the most that it is brightened by; and the most that flicker changes it."""
_LARGEST_PIP = 0.29
"""Of the picture's height."""
_DEEPER = np.minimum(255, _PAPER * (np.arange(256) / _PAPER) ** 2.5).astype(np.uint8)


def _palest(picture: Image) -> Image:
    """The brightest of each pixel's three colours."""
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)


def levelled(picture: Image, border: int) -> Image:
    """Brings each row's paper to one level, since flicker gives each frame its own light. Every row has some margin."""
    inside = cv2.resize(picture[:, border:-border], (48, len(picture)))
    palest = np.sort(_palest(inside), axis=1)[:, -2]
    paper = max(1.0, float(np.median(palest)))
    rows = np.clip(palest, paper / _MOST_BAND, paper * _MOST_BAND)
    gains = (np.clip(_PAPER / paper, 1, _MOST_LIFT) * paper / rows).astype(np.float32)
    return np.reshape(cv2.convertScaleAbs(picture.reshape(len(picture), -1) * gains[:, None]), picture.shape)


def flattened(picture: Image) -> Image:
    """The picture without the bands that flicker and lamps make. Unlike pips, those run right across the card."""
    palest = _palest(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    line = np.ones((1, round(_LARGEST_PIP * len(picture) / 2)), np.uint8)
    paper = cv2.min(*(cv2.morphologyEx(palest, cv2.MORPH_CLOSE, way) for way in (line, line.T)))
    paper = cv2.resize(np.maximum(paper, int(_PAPER / _MOST_BAND)), picture.shape[1::-1])
    return cv2.divide(picture, cv2.merge([paper] * 3), scale=_PAPER)


def outlined(flat: Image, border: int) -> Image:
    """A flattened picture, with the rest of its shading bleached out and a dark table round the card."""
    palest = np.maximum(_palest(flat)[..., None], 1)
    bleached = flat * (np.interp(palest, np.multiply((0, *_INK_AND_PAPER), _PAPER), (0, _PAPER / 2, _PAPER)) / palest)
    inside = cv2.convertScaleAbs(bleached[border:-border, border:-border])
    return np.pad(inside, ((border,) * 2,) * 2 + ((0, 0),), constant_values=_PAPER // 4)


def deepened(picture: Image) -> Image:
    """With darker ink on the same paper. Red ink is pale to a monochrome camera."""
    return cv2.LUT(picture, _DEEPER)
