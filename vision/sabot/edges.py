"""The edges that lie across the cards' way, and how well two frames' edges match at each step."""

from collections.abc import Iterable
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.crops import Floats, Image

_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 32)
"""On this scale a change of light adds much the same everywhere. The 32 grey levels keep noise in the dark small."""
_BAND_ROWS = 7
"""A slope that runs right across the window for more than half of this many rows is flicker, and not an edge."""
_STEEPEST_BAND = 0.16
"""In the logarithm, from one row to the next: 35% flicker, with four bands in the window."""
_FAINT, _FULL = 0.022, 0.2
"""Likewise. An edge below the first is noise, and one above the second counts no more, so ink does not drown paper."""
_PLAIN = 0.025
"""A change in an edge that noise does not make."""
_GAIN_SLACK = 0.6
"""Of an edge in both frames together. One that stands still may change by this much with the light."""
_MOST_STEP = 0.75
"""Of the window's depth. Two frames further apart share too little to be matched."""
_UNSHARED = 0.2
"""The weight of edges that only one of the two frames could show. It makes a match of a few edges count for less."""
_MISMATCH = 0.25
"""What two unlike stretches score below two blank ones, where a perfect match scores 1 above."""
_BLANK = 0.15
"""The sum of squared edges that is as good as none: a full edge across one column."""


def edges(view: Image, flicker: Floats | None = None) -> Floats:
    """For a window's view: the rise in brightness from each row to the next, with three colours to a column.

    Bands that lie along its rows are found here. Any others are given in `flicker`, as the light on each cell.
    """
    light = cv2.LUT(view, _LOGARITHM).reshape(len(view), -1)
    rise: Floats = light[1:] - light[:-1]
    bands = _bands(rise[:, 1::3])[:, None] if flicker is None else np.repeat(np.diff(flicker, axis=0), 3, axis=1)
    # Any rise between none and the band's is no edge: dark or burnt-out parts of a row do not flicker with the rest.
    rise -= np.minimum(np.maximum(rise, np.minimum(bands, 0) - _FAINT), np.maximum(bands, 0) + _FAINT)
    found: Floats = np.minimum(np.maximum(rise, -_FULL), _FULL)
    return found


def light_on_rows(picture: Image) -> Floats:
    """In the logarithm. A rolling shutter lays the flicker of mains lamps along the sensor's rows."""
    light: Floats = np.cumsum(_bands(np.diff(np.log1p(picture[:, ::2, 1], dtype=np.float32), axis=0)))
    return np.insert(light, 0, 0)


def _bands(rise: Floats) -> Floats:
    """For each row, the part of its rise that most of its columns, and the rows near it, have in common."""
    usual = np.partition(rise, rise.shape[1] // 2, axis=1)[:, rise.shape[1] // 2]
    bands: Floats = np.sort(usual[_neighbours(len(usual))], axis=1)[:, _BAND_ROWS // 2]
    return np.clip(bands, -_STEEPEST_BAND, _STEEPEST_BAND)


@cache
def _neighbours(rows: int) -> Floats:
    return sliding_window_view(np.pad(np.arange(rows), _BAND_ROWS // 2, "reflect"), _BAND_ROWS)


def moving(before: Floats, after: Floats) -> tuple[Floats, Floats]:
    """Each frame's edges, without those that stand in the same place in both."""
    changed = cv2.compare(cv2.absdiff(before, after), np.abs(before + after) * _GAIN_SLACK + _FAINT / 2, cv2.CMP_GT)
    near = cv2.dilate(changed, np.ones((3, 1), np.uint8))
    return cv2.copyTo(before, near), cv2.copyTo(after, near)


def changed(before: Floats, after: Floats) -> float:
    """The share of cells in which an edge has plainly come or gone."""
    return np.count_nonzero(cv2.absdiff(before, after) > np.abs(before + after) * _GAIN_SLACK + _PLAIN) / before.size


@cache
def steps(rows: int) -> Floats:
    """The steps, in rows up the window, that `matches` scores for edges of this many rows."""
    most = int(_MOST_STEP * rows)
    return np.arange(-most, most + 1)


@cache
def _pairings(rows: int) -> tuple[Floats, Floats, Floats]:
    """The step that pairs each row with each; and for each step, the rows that it shares, before and after."""
    row, step = np.arange(rows), steps(rows)[:, None]
    before, after = (row >= step) & (row < rows + step), (row >= -step) & (row < rows - step)
    return (row[:, None] - row + rows).ravel(), before.astype(np.float32), after.astype(np.float32)


def matches(before: Floats, after: Floats) -> Floats:
    """A score for each of `steps`: near 1 for a match, 0 where there is nothing to compare, and below for a clash."""
    rows = len(before)
    pairing, shared_before, shared_after = _pairings(rows)
    alike = np.bincount(pairing, (before @ after.T).ravel())[steps(rows) + rows]
    early, late = np.einsum("ij,ij->i", before, before), np.einsum("ij,ij->i", after, after)
    shared = shared_before @ early + shared_after @ late
    weight = (1 - _UNSHARED) * shared + _UNSHARED * (early.sum() + late.sum()) + _BLANK
    scores: Floats = (2 * (1 + _MISMATCH) * alike - _MISMATCH * shared) / weight
    return scores


def strength(found: Floats) -> float:
    """How many columns' worth of full edge there is."""
    return float(np.vdot(found, found)) / _BLANK


def strongest(found: Iterable[Floats]) -> Floats:
    """The size of the strongest edge at or next to each cell, in any of several frames."""
    return cv2.dilate(np.abs(list(found)).max(axis=0), np.ones((3, 1), np.uint8))
