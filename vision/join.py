"""Decides which corners and which face are one card.

A card is a place, never a label: two identical cards side by side are two. Equal labels only support a joining that
the geometry already allows, and no card has the same corner twice.
"""

from dataclasses import dataclass, field
from itertools import combinations, product

import numpy as np

from vision.crops import Floats, homography, project
from vision.witnesses import UNIT_CORNERS, FaceSeen, IndexSeen, Outline


@dataclass(eq=False)
class Group:
    face: FaceSeen | None = None
    indices: list[IndexSeen] = field(default_factory=list)

    @property
    def points(self) -> Floats:
        return self.face.outline.corners if self.face else np.concatenate([index.ends for index in self.indices])


def _on(outline: Outline, points: Floats) -> Floats:
    """Points in shares of a card's width and height."""
    return project(homography(outline.corners, UNIT_CORNERS), points)


def misfit(index: IndexSeen, outline: Outline) -> float:
    """How far an index is from where this card would have it; above 1 it is not this card's."""
    ends = _on(outline, index.ends)
    if ends[1, 1] < ends[0, 1]:
        ends = 1 - ends
    (x, top), (foot, bottom) = ends
    inset = 1 - (x + foot) / 2 if index.right > 0.5 else (x + foot) / 2
    tall = bottom - top
    if not 0.1 < tall < 0.52:
        return np.inf
    return float(np.linalg.norm([(inset - 0.05 - 0.25 * tall) / 0.15, (top - 0.045) / 0.13, (foot - x) / tall / 0.55]))


def _agreement(a: IndexSeen, b: IndexSeen) -> float:
    colours = a.suits[[1, 2]].sum(), b.suits[[1, 2]].sum()
    same_colour = colours[0] * colours[1] + (1 - colours[0]) * (1 - colours[1])
    return float(np.sqrt(a.ranks * b.ranks).sum() * (0.9 * np.sqrt(a.suits * b.suits).sum() + 0.1 * same_colour))


def _same_corner(a: IndexSeen, b: IndexSeen) -> bool:
    return bool(a.axes[1] @ b.axes[1] > 0) and (a.right > 0.5) == (b.right > 0.5)


def _strain(a: IndexSeen, b: IndexSeen) -> float:
    """How ill two indices suit being corners of one card seen aslant; above 1 they are not."""
    facing = a.axes[1] @ b.axes[1]
    if _same_corner(a, b) or abs(facing) < 0.72:
        return np.inf
    axes = a.axes + b.axes * np.sign(facing)
    across, down = axes / np.linalg.norm(axes[0]) @ (b.ends[0] - a.ends[0]) / np.sqrt(a.height * b.height)
    across *= -1 if a.right > 0.5 else 1
    if facing > 0:
        shape = max(abs(np.log(max(across, 0.01) / 2.7)) / 0.95, abs(down / max(across, 0.01)) / 0.6)
    elif down < 2:
        return np.inf
    elif (a.right > 0.5) == (b.right > 0.5):
        shape = max(abs(np.log(down / 4.2)) / 0.85, abs(across / down - 0.7) / 0.65)
    else:
        shape = max(abs(np.log(down / 4.2)) / 0.85, abs(across / down) / 0.3)
    return float(max(shape, abs(np.log(a.height / b.height)) / 0.85) * 0.9 + (1 - abs(facing)) * 0.5)


def _attach(indices: list[IndexSeen], faces: list[FaceSeen]) -> list[Group]:
    groups = [Group(face) for face in faces]
    loose = list(indices)
    fits = [
        (misfit(index, face.outline), index, group)
        for group, face in zip(groups, faces, strict=True)
        for index in indices
    ]
    for fit, index, group in sorted(fits, key=lambda fit: fit[0] + 1 - fit[2].face.outline.found):
        if fit > 1 or index not in loose or any(_same_corner(index, other) for other in group.indices):
            continue
        # In a fan the next card's index is nearly in place too, so one that reads otherwise must fit well.
        if fit < 0.45 or all(_agreement(index, other) > 0.05 for other in group.indices):
            group.indices.append(index)
            loose.remove(index)
    return groups + [Group(None, [index]) for index in loose]


def _may_merge(a: Group, b: Group) -> bool:
    if a is b or any(_same_corner(*pair) for pair in product(a.indices, b.indices)):
        return False
    for one, other in ((a, b), (b, a)):
        if one.face and one.face.outline.found > 0.6:
            places = _on(one.face.outline, np.array([index.ends.mean(axis=0) for index in other.indices]))
            if np.abs(places - 0.5).max() > 0.8:
                return False
    return True


def _merge(groups: list[Group]) -> list[Group]:
    owner = {index: group for group in groups for index in group.indices}
    pairs = [(_strain(a, b), a, b) for a, b in combinations(owner, 2) if _agreement(a, b) > 0.08]
    for strain, a, b in sorted(pairs, key=lambda pair: pair[0]):
        kept, gone = owner[a], owner[b]
        if strain <= 1 and _may_merge(kept, gone):
            kept.indices += gone.indices
            kept.face = max(filter(None, (kept.face, gone.face)), key=lambda face: face.outline.found, default=None)
            owner |= dict.fromkeys(gone.indices, kept)
            groups.remove(gone)
    return groups


def _stands_alone(face: FaceSeen, others: list[Group]) -> bool:
    """Whether a face with no index of its own is a card, and not one that its indices have counted already."""
    if face.outline.found < 0.5 or face.chance("other") > 0.1:
        return False
    for other in others:
        if other.face and other.face.outline.overlap(face.outline) > 0.6:
            return False
        if not other.face and any(np.abs(_on(face.outline, i.ends) - 0.5).max() < 0.62 for i in other.indices):
            return False
    return True


def join(indices: list[IndexSeen], faces: list[FaceSeen]) -> list[Group]:
    groups = _merge(_attach(indices, [face for face in faces if face.face_up > 0.3]))
    cards = [group for group in groups if group.indices]
    taken = [group.face for group in cards]
    for face in sorted(faces, key=lambda face: -face.outline.found):
        if face not in taken and _stands_alone(face, cards):
            cards.append(Group(face))
    # Part of a card, or two cards taken together, can pass for a card, but has no paper of its own.
    for group in reversed(cards.copy()):
        if group.face and not group.indices:
            outline = group.face.outline
            others = [other.face.outline for other in cards if other.face and other is not group]
            if outline.hidden_by(others) > 0.85:
                cards.remove(group)
    return cards
