"""The table's plane, learnt from the cards: they are rectangles of one size, so their corners give the perspective.

Six numbers are fitted: a scale, two for the foreshortening, two for the perspective, and the cards' proportions. One
card cannot settle them all, so each is drawn gently towards that of a camera looking straight down on a usual card.
"""

from collections import deque

import numpy as np

from vision.crops import SHORTEST_CARD, Floats, project

_USUAL = np.array([0, 0, 0, 0, 0, np.log(0.7)])
_LEEWAY = np.array([100, 0.3, 0.15, 0.2, 0.6, 0.05])
"""How far each number may be from the usual before that counts as much as one badly placed corner."""
_CORNER_ERROR = 0.025
"""In card lengths."""
_HORIZON = 0.75
"""Limits the perspective, so that the horizon stays well outside the picture."""
_FORESHORTENED = 0.7
"""Nothing shorter than this share of the shortest card is one."""
_NARROWEST = 0.45
"""Of its length. A narrower outline is the strip that shows of a card in a fan."""
_KEPT = 24
_WELL_KNOWN = 4
_ROUGH, _CLOSE = 0.4, 0.2
"""How far a side may be from its due length, as a logarithm: with fewer cards than `_WELL_KNOWN`, and then."""
_STRANGERS = 3
"""So many well-read cards in a row that do not fit, each in another place, mean that the camera has been zoomed."""
_FROM, _TO = [0, 1, 2, 3, 0, 1], [1, 2, 3, 0, 2, 3]
"""A card's four sides, short one first, and its diagonals."""


def _length(corners: Floats) -> float:
    return float(np.linalg.norm(corners[3] - corners[0]))


def is_readable(corners: Floats) -> bool:
    """Whether these may be the corners of a card that is large enough to read, seen from any fair angle."""
    length, width = _length(corners), np.linalg.norm(corners[1] - corners[0])
    return bool(length > _FORESHORTENED * SHORTEST_CARD and width > _NARROWEST * length)


class Plane:
    def __init__(self, width: int, height: int) -> None:
        self._centred = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, width]]) / width
        self._reach = np.array([0.5, 0.5 * height / width])
        self._cards: deque[Floats] = deque(maxlen=_KEPT)
        self._strangers: list[Floats] = []
        self._assume(max(SHORTEST_CARD, height / 8))
        self.guessed = False
        """Whether a back, or a face that was not read, has given a rough size."""

    @property
    def known(self) -> bool:
        return bool(self._cards)

    @property
    def well_known(self) -> bool:
        return len(self._cards) >= _WELL_KNOWN

    @property
    def aspect(self) -> float:
        """A card's width over its length."""
        return float(np.exp(self._numbers[5]))

    def guess(self, corners: Floats) -> None:
        """Something to go on until a face has been read."""
        if not self.known:
            self._assume(max(SHORTEST_CARD, _length(corners)))
            self.guessed = True

    def _assume(self, card_length: float) -> None:
        self._settle(_USUAL + np.eye(6)[0] * -np.log(card_length * self._centred[0, 0]))

    def _settle(self, numbers: Floats) -> None:
        self._numbers = numbers
        self.to_table = self._matrix(numbers)
        """From frame pixels to card lengths on the table."""
        self.to_picture = np.linalg.inv(self.to_table)
        middle = np.mean(self._cards, axis=(0, 1)) if self._cards else np.zeros(2)
        self.card_length = float(abs(np.linalg.det(self.near(middle))) ** -0.5)
        """In pixels, where the cards usually lie."""

    def _matrix(self, numbers: Floats) -> Floats:
        scale, stretch, shear, across, down, _ = numbers
        limit = max(1, np.abs(numbers[3:5]) @ self._reach / _HORIZON)
        (a, b), (c, d) = np.exp(scale) * np.array([[np.exp(-stretch), shear], [shear, np.exp(stretch)]])
        matrix: Floats = np.array([[a, b, 0], [c, d, 0], [across / limit, down / limit, 1]]) @ self._centred
        return matrix

    def near(self, point: Floats) -> Floats:
        """The 2x2 matrix that takes a small step in the picture, at this point, to one on the table."""
        spots = project(self.to_table, point + np.array([(0, 0), (1, 0), (0, 1)]))
        steps: Floats = (spots[1:] - spots[0]).T
        return steps

    def distance(self, one: Floats, other: Floats) -> float:
        """In card lengths, between the middles of two outlines in the picture."""
        spots = project(self.to_table, np.array([one, other])).sum(axis=1) / len(one)
        return float(np.hypot(*spots[0] - spots[1]))

    def _misfits(self, numbers: Floats, cards: Floats) -> Floats:
        spots, aspect = project(self._matrix(numbers), cards), np.exp(numbers[5])
        lengths = np.linalg.norm(spots[..., _TO, :] - spots[..., _FROM, :], axis=-1)
        misfits: Floats = np.log(lengths / (aspect, 1, aspect, 1, *[np.hypot(aspect, 1)] * 2) + 1e-9)
        return misfits

    def fits(self, corners: Floats, in_part: bool = False) -> bool:
        """Whether a card lying flat could have these corners: all of it, or else most of it."""
        allowed = _CLOSE if self.well_known else _ROUGH
        if not self.known:
            return is_readable(corners)
        misfits = self._misfits(self._numbers, corners)
        return bool(misfits.max() < allowed and misfits.min() > -allowed - _ROUGH * in_part)

    def learn(self, corners: Floats) -> None:
        """From a card whose face was read. The outline may be wrong, so it takes several to overturn what is known."""
        if self.fits(corners):
            self._cards.append(corners)
            fresh = len(self._cards) == 1
        else:
            elsewhere = [it for it in self._strangers if np.abs(it - corners).mean() > _length(corners) / 4]
            alike = [it for it in elsewhere if abs(np.log(_length(it) / _length(corners))) < _ROUGH]
            self._strangers = [*alike, corners]
            if not (fresh := self.known and len(self._strangers) >= min(_STRANGERS, len(self._cards))):
                return
            self._cards = deque(self._strangers, _KEPT)
        if fresh:
            self._assume(_length(corners))
        self._strangers = []
        self._fit()

    def follow(self, knock: Floats) -> None:
        if self.known:
            self._cards = deque((project(knock, corners) for corners in self._cards), _KEPT)
            self._fit()

    def _fit(self) -> None:
        """Gauss-Newton, with less weight for each side the worse it fits."""
        numbers, cards, nudge = self._numbers, np.array(self._cards), 1e-4
        for _ in range(4):
            misfits = self._misfits(numbers, cards).ravel()
            slopes = np.transpose(
                [self._misfits(numbers + nudge * step, cards).ravel() - misfits for step in np.eye(6)]
            )
            weights = 1 / np.sqrt(_CORNER_ERROR**2 + misfits**2 / 2)
            rows = np.vstack([slopes / nudge * weights[:, None], np.diag(1 / _LEEWAY)])
            wanted = np.concatenate([misfits * weights, (numbers - _USUAL) / _LEEWAY])
            numbers = numbers - np.linalg.lstsq(rows, wanted, rcond=None)[0]
        self._settle(numbers)
