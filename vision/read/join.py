"""Decides which indices and which face are one card.

A card is a place, never a label: two identical cards side by side are two. Equal labels only support a joining that
the geometry of `corners` already allows. There are three steps:

1. Indices are assigned to the seats of the outlines, one to a seat, at the least total strain.
2. Groups that read alike and could be corners of one card are merged, the least strained first. This joins what a
   missing or partial outline left apart.
3. `sift` decides which groups, and which faces with no index, are cards.
"""

from dataclasses import replace
from itertools import combinations, product

import lap
import numpy as np

from vision.read.corners import fit, from_centre, same_end, strain
from vision.read.group import SOUND, Group, agreement, backing
from vision.read.sift import sift
from vision.read.witnesses import FaceSeen, IndexSeen

_SEATS = 4
_MAY_BE_A_FACE = 0.3
"""The chance of showing a face, below which an outline is offered no index."""
_BACKING_WORTH = 0.4
"""The strain forgiven an index whose rank the face shares."""
_DIFFERENT = 0.08
"""The agreement below which two indices name different cards."""
_SNUG = 0.6
"""The strain below which an index is in its seat, whatever it reads as."""
_SAME_SIZE = 1.67
"""The most that two indices differ in height, if one is a misreading of the other's twin."""
_SIDE_MISTAKE = 1.3
"""The strain of an index being on the other side than its reader is sure of, seen from straight above."""
_STEEP, _STEEP_WORTH = (1.25, 1.8), 0.1
"""As one index of a card grows from this to that many times another, a side comes to count for this much less."""
_SELDOM_TWO = 0.6
"""Identical cards often lie level, as in a fan, and seldom end to end. There, a side counts for this much less."""
_UNLIKE = 0.7
"""The strain of two indices of one card reading quite differently."""
_MOST_STRAIN = 1.3
"""A little beyond the model, since a card counted twice is a false misdeal and the points are not exact."""
_MAY_BE_ONE = 1.6
"""Up to this strain two groups could be one card or two, so the weaker is reported unread."""
_BEYOND_THE_EDGE = 0.8
"""From the centre of a trusted outline, in its own widths or lengths, beyond which an index is another card's."""
_APART = 0.5
"""The overlap below which two sound outlines are two cards."""


def _may_share_a_card(index: IndexSeen, misfit: float, other: IndexSeen) -> bool:
    """The next card's index may be nearly in place too, so one that reads otherwise must be a doubtful reading."""
    doubtful = not (index.is_certain and other.is_certain) and 1 / _SAME_SIZE < index.height / other.height < _SAME_SIZE
    return agreement(index, other) > _DIFFERENT or (misfit < _SNUG and doubtful)


def _seated(indices: list[IndexSeen], faces: list[FaceSeen]) -> list[Group]:
    if not indices or not faces:
        return [Group(None, [index]) for index in indices]
    misfits = np.full((len(indices), len(faces), _SEATS), np.inf)
    costs = np.ones(misfits.shape)
    for (row, index), (column, face) in product(enumerate(indices), enumerate(faces)):
        misfit, seat = fit(index, face.outline)
        if misfit <= 1:
            misfits[row, column, seat] = misfit
            costs[row, column, seat] = misfit - 1 - face.outline.found - _BACKING_WORTH * backing(face, index)
    # An index left out costs nothing, and so less than any seat that it does not fit.
    flat = np.hstack([costs.reshape(len(indices), -1), np.zeros((len(indices),) * 2)])
    seats = lap.lapjv(flat, extend_cost=True)[1]
    groups, loose = [Group(face) for face in faces], []
    for row in np.argsort(flat[np.arange(len(indices)), seats]):
        index, (column, seat) = indices[row], divmod(seats[row], _SEATS)
        if column < len(faces) and all(
            _may_share_a_card(index, misfits[row, column, seat], other) for other in groups[column].indices
        ):
            trusted = faces[column].outline.found > SOUND
            groups[column].indices.append(replace(index, right=float(seat % 2)) if trusted else index)
        else:
            loose.append(Group(None, [index]))
    return [group for group in groups if group.indices] + loose


def _lies_outside(group: Group, other: Group) -> bool:
    """Whether some index of one is beyond the other's outline, where that outline is to be trusted."""
    if not other.face:
        return False
    outline = other.face.outline
    apart = group.is_sound and other.is_sound and group.face and group.face.outline.overlap(outline) < _APART
    return bool(apart or other.is_spanned) and any(from_centre(outline, i) > _BEYOND_THE_EDGE for i in group.indices)


def _strain_as_one(a: Group, b: Group) -> float:
    """The least, over every way of giving each index a side."""
    indices = a.indices + b.indices
    alike = max(agreement(*pair) for pair in product(a.indices, b.indices))
    if len(indices) > _SEATS or alike <= _DIFFERENT or _lies_outside(a, b) or _lies_outside(b, a):
        return np.inf
    # The steeper the view, the more the indices differ in size, and the more easily a side is mistaken.
    heights = [index.height for index in indices]
    side_mistake = _SIDE_MISTAKE * np.interp(max(heights) / min(heights), _STEEP, (1, _STEEP_WORTH))
    if not any(same_end(*pair) for pair in product(a.indices, b.indices)):
        side_mistake *= _SELDOM_TWO
    sides, pairs = (False, True), list(combinations(range(len(indices)), 2))
    strains = {(i, j, *two): strain(indices[i], indices[j], *two) for i, j in pairs for two in product(sides, sides)}
    return _UNLIKE * (1 - alike) + min(
        max(strains[i, j, rights[i], rights[j]] for i, j in pairs)
        + side_mistake * sum(abs(index.right - right) for index, right in zip(indices, rights, strict=True))
        for rights in product(sides, repeat=len(indices))
    )


def _as_one(a: Group, b: Group) -> Group:
    best = max(a, b, key=lambda group: group.face.outline.found + group.backed if group.face else -1)
    return Group(best.face, a.indices + b.indices)


def _merged(groups: list[Group]) -> list[Group]:
    strains = {pair: _strain_as_one(*pair) for pair in combinations(groups, 2)}
    while min(strains.values(), default=np.inf) <= _MOST_STRAIN:
        a, b = min(strains, key=strains.__getitem__)
        groups, both = [group for group in groups if group not in (a, b)], _as_one(a, b)
        strains = {pair: amount for pair, amount in strains.items() if a not in pair and b not in pair}
        strains |= {(group, both): _strain_as_one(group, both) for group in groups}
        groups.append(both)
    for pair in (pair for pair, amount in strains.items() if amount <= _MAY_BE_ONE):
        weaker = min(pair, key=lambda group: (group.backed, sum(index.real * index.found for index in group.indices)))
        weaker.doubted = not weaker.backed
    return groups


def join(indices: list[IndexSeen], faces: list[FaceSeen]) -> list[Group]:
    face_up = [face for face in faces if face.face_up + face.chance("strange") > _MAY_BE_A_FACE]
    return sift(_merged(_seated(indices, face_up)), faces)
