"""Weighs a card's witnesses. A wrong value makes a false misdeal and `??` costs one tap, so doubt gives `??`."""

from collections.abc import Sequence

import numpy as np

from vision.crops import RANKS, SUITS, Floats
from vision.read.witnesses import FaceSeen, IndexSeen, softmax
from vision.sighting import UNREAD

_VALUE_OF_RANK = np.eye(10)[[1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0]]
_INDEX_DOUBT, _FACE_DOUBT = 1e-4, 1e-3
"""No witness is believed beyond these odds: real cards hold surprises that rendered ones do not."""
_SURE = 0.99
_LIKELY = 0.8
"""The chance of being an index at all, below which a mark has no say beside a certain one."""
_SUIT_THRESHOLD = 0.6
"""A suit changes no call, so it is stated more readily than a value."""
_LOOK_ALIKES = [RANKS.index("8"), RANKS.index("J")]
"""A German jack is a B."""
_RULED_OUT = 2e-4
"""The chance that one of those is the other, below which an index needs no face to bear it out."""


def _pooled(chances: Sequence[Floats], doubt: float, worth: float = 1.6) -> Floats:
    """Log odds from several looks at one card. They share its ink, so all together count for `worth` looks at most."""
    pooled: Floats = np.log(np.array(chances) + doubt).mean(axis=0) * min(len(chances), worth)
    return pooled


def weigh(indices: Sequence[IndexSeen], faces: Sequence[FaceSeen]) -> tuple[Floats, Floats]:
    """The chance of each rank and of each suit."""
    ranks, suits = np.zeros(len(RANKS)), np.zeros(len(SUITS))
    if indices:
        ranks += _pooled([i.real * i.ranks + (1 - i.real) / len(RANKS) for i in indices], _INDEX_DOUBT)
        suits += _pooled([i.suits for i in indices], _INDEX_DOUBT)
    if faces:
        ranks += _pooled(
            [f.ranks + (1 - f.face_up) / len(RANKS) for f in faces],
            _FACE_DOUBT / (1 if indices else 5),
        )
        suits += _pooled([f.face_up * f.suits + (1 - f.face_up) / len(SUITS) for f in faces], 0.02, 1)
    return softmax(ranks), softmax(suits)


def _disagree(indices: Sequence[IndexSeen], faces: Sequence[FaceSeen]) -> bool:
    by_index, by_face = weigh(indices, ())[0] @ _VALUE_OF_RANK, weigh((), faces)[0] @ _VALUE_OF_RANK
    face_is_sure = any(face.kinds.max() > _SURE and face.face_up > _SURE for face in faces)
    return bool(by_index.argmax() != by_face.argmax() and by_index.max() > _SURE and face_is_sure)


def _may_be_its_look_alike(indices: Sequence[IndexSeen]) -> bool:
    """Both indices of a card have the same shape, so a second that is no clearer settles nothing."""
    return all(i.ranks.argmax() in _LOOK_ALIKES and i.ranks[_LOOK_ALIKES].min() > _RULED_OUT for i in indices)


def verdict(indices: Sequence[IndexSeen], faces: Sequence[FaceSeen], threshold: float) -> tuple[str, float]:
    """The card's code, and the chance that its value is right."""
    if any(index.is_certain for index in indices):
        indices = [index for index in indices if index.real > _LIKELY]
    ranks, suits = weigh(indices, faces)
    values = ranks @ _VALUE_OF_RANK
    confidence = float(values.max())
    if confidence < threshold or _disagree(indices, faces) or (not faces and _may_be_its_look_alike(indices)):
        return UNREAD, 0.0
    if ranks.max() < 0.7:
        return "0?", confidence
    return RANKS[ranks.argmax()] + (SUITS[suits.argmax()] if suits.max() > _SUIT_THRESHOLD else "?"), confidence
