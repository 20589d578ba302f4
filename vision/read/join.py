"""Decides which corners and which face are one card.

A card is a place, never a label: two identical cards side by side are two. Equal labels only support a joining that
the geometry already allows, and no card has the same corner twice.
"""

from dataclasses import dataclass, field, replace
from itertools import combinations, product

import numpy as np

from vision.crops import Floats
from vision.read.corners import agreement, fit, on_card, same_corner, strain
from vision.read.witnesses import FaceSeen, IndexSeen, Outline

_SOUND = 0.7
"""The finder's score above which an outline is seldom part of a card, or two cards taken together."""
_PLAIN = ((0.8, 0.68), (0.99, 0.5), (0.999, 0.3))
"""The reader's and the finder's scores at which one index is a card by itself."""


@dataclass(eq=False)
class Group:
    face: FaceSeen | None = None
    indices: list[IndexSeen] = field(default_factory=list)
    clear: bool = True
    """The face lies whole and open to view, so its word counts against the indices."""

    @property
    def points(self) -> Floats:
        return self.face.outline.corners if self.face else np.concatenate([index.ends for index in self.indices])

    @property
    def faces(self) -> list[FaceSeen]:
        """As witnesses."""
        return [self.face] if self.face and (self.clear or self.backed) else []

    @property
    def backed(self) -> bool:
        """Whether face and indices tell the same rank."""
        return self.face is not None and any(_backing(self.face, index) > 0.3 for index in self.indices)

    @property
    def is_sound(self) -> bool:
        return self.face is not None and self.face.outline.found > _SOUND and self.backed

    @property
    def is_spanned(self) -> bool:
        """Whether indices at both ends bear out the outline. Without that it may be only a part of the card."""
        if self.face is None or self.face.outline.found < _SOUND:
            return False
        placed = [index for index in self.indices if fit(index, self.face.outline)[0] <= 1]
        return any(a.axes[1] @ b.axes[1] < 0 and (a.right > 0.5) == (b.right > 0.5) for a, b in combinations(placed, 2))


def _backing(face: FaceSeen, index: IndexSeen) -> float:
    return float(face.ranks @ index.ranks)


def _from_centre(outline: Outline, index: IndexSeen) -> float:
    """0.5 at the card's edge."""
    return float(np.abs(on_card(outline, index.ends.mean(axis=0)) - 0.5).max())


def _certain(index: IndexSeen) -> bool:
    return bool(index.real > 0.995 and index.ranks.max() > 0.98 and index.found > 0.5)


def _one_may_be_misread(a: IndexSeen, b: IndexSeen) -> bool:
    return not (_certain(a) and _certain(b)) and 0.6 < a.height / b.height < 1.67


def _attach(indices: list[IndexSeen], faces: list[FaceSeen]) -> list[Group]:
    groups, loose, offers = [Group(face) for face in faces], list(indices), []
    for (group, face), index in product(zip(groups, faces, strict=True), indices):
        misfit, right = fit(index, face.outline)
        if misfit <= 1:
            offers.append((misfit - face.outline.found - 0.4 * _backing(face, index), misfit, right, index, group))
    for _, misfit, right, index, group in sorted(offers, key=lambda offer: offer[0]):
        placed = replace(index, right=float(right))
        if index not in loose or any(same_corner(placed, other) for other in group.indices):
            continue
        # The next card's index may be nearly in place too, so one that reads otherwise must be a doubtful reading.
        rivals = [other for other in group.indices if agreement(index, other) <= 0.05]
        if all(misfit < 0.6 and _one_may_be_misread(index, rival) for rival in rivals):
            group.indices.append(placed)
            loose.remove(index)
    return [group for group in groups if group.indices] + [Group(None, [index]) for index in loose]


def _lies_outside(group: Group, other: Group, beyond: float) -> bool:
    """Whether some index of one is beyond the other's outline, where that outline is to be trusted."""
    if not other.face:
        return False
    outline = other.face.outline
    apart = group.is_sound and other.is_sound and group.face is not None and group.face.outline.overlap(outline) < 0.5
    return (apart or other.is_spanned) and any(_from_centre(outline, index) > beyond for index in group.indices)


def _absorb(kept: Group, gone: Group) -> None:
    best = max(kept, gone, key=lambda group: group.face.outline.found + group.backed if group.face else -1)
    kept.face, kept.indices = best.face, kept.indices + gone.indices


def _merge(groups: list[Group]) -> list[Group]:
    owner = {index: group for group in groups for index in group.indices}
    alike = [(a, b) for a, b in combinations(owner, 2) if agreement(a, b) > 0.08]
    pairs = [(strain(a, b, a.right > 0.5, b.right > 0.5), a, b) for a, b in alike]
    for misfit, a, b in sorted(pairs, key=lambda pair: pair[0]):
        kept, gone = owner[a], owner[b]
        if misfit > 1 or kept is gone or any(same_corner(*pair) for pair in product(kept.indices, gone.indices)):
            continue
        if not _lies_outside(kept, gone, 0.8) and not _lies_outside(gone, kept, 0.8):
            _absorb(kept, gone)
            owner |= dict.fromkeys(gone.indices, kept)
            groups.remove(gone)
    # At a steep angle an index's side is easily mistaken, so what is left is tried again with either.
    for kept, gone in combinations(groups.copy(), 2):
        if kept in groups and gone in groups and _could_be_one(kept, gone):
            _absorb(kept, gone)
            groups.remove(gone)
    return groups


def _could_be_one(a: Group, b: Group) -> bool:
    indices = a.indices + b.indices
    if len(indices) > 4 or any(agreement(*pair) < 0.3 for pair in product(a.indices[:1], b.indices[:1])):
        return False
    if _lies_outside(a, b, 0.6) or _lies_outside(b, a, 0.6):
        return False
    heights = [index.height for index in indices]
    mistakes = 2.1 if max(heights) > 1.35 * min(heights) else 0.92
    return any(
        sum(abs(index.right - right) for index, right in sided) < mistakes
        and all(strain(i, j, left, right) < 1.4 for (i, left), (j, right) in combinations(sided, 2))
        for sided in (list(zip(indices, sides, strict=True)) for sides in product((False, True), repeat=len(indices)))
    )


def _credible(group: Group, groups: list[Group]) -> bool:
    """Wood grain, carpet and a court's robe can pass for an index, so one with nothing to back it must be plain."""
    best = max(group.indices, key=lambda index: index.real * index.found)
    # A court is the same both ways up, so whatever in its robe passes for an index passes twice.
    paired = len(group.indices) > 1 and best.real > 0.98
    if paired and any(map(_certain, group.indices)):
        return True
    backed = group.backed and group.face is not None and group.face.outline.found > 0.5
    plain = paired or any(best.real > real and best.found > found for real, found in _PLAIN)
    if not plain and not (backed and best.real > 0.9 and best.found > 0.4):
        return False
    others = [other for other in groups if other is not group]
    sizes = [index.height for other in others for index in other.indices if _certain(index)]
    if sizes and not _certain(best) and not 0.6 * min(sizes) < best.height < 1.6 * max(sizes):
        return False
    return not any(_is_printed_on(best, other, backed) for other in others)


def _is_printed_on(index: IndexSeen, card: Group, has_a_face: bool) -> bool:
    """Whether a lone index is only part of another card's face: too small for a card on top, or on the top card."""
    certain = list(filter(_certain, card.indices))
    if not card.face or not card.backed or not certain or _from_centre(card.face.outline, index) > 0.5:
        return False
    on_top = card.is_spanned and (_from_centre(card.face.outline, index) < 0.42 or agreement(index, certain[0]) > 0.5)
    return (on_top and not has_a_face) or index.height < 0.55 * min(own.height for own in certain)


def _stands_alone(face: FaceSeen, cards: list[Group]) -> bool:
    """Whether a face with no index of its own is a card, and not one that its indices have counted already."""
    outline = face.outline
    if outline.found < 0.5 or face.chance("other") > 0.1 or (face.face_up > 0.5 and outline.edges < 2):
        return False
    for other in cards:
        if other.face and other.face.outline.overlap(outline) > 0.6:
            return False
        if not other.backed and any(_from_centre(outline, index) < 0.62 for index in other.indices):
            return False
    sizes = [card.face.outline.height for card in cards if card.face and card.backed]
    if sizes and face.face_up > 0.5 and outline.found < 0.8:
        # Beside cards that have indices, one that has none is more likely a piece of them or of the table.
        return outline.found > 0.65 and 0.7 * min(sizes) < outline.height < 1.4 * max(sizes)
    return not sizes or 0.5 * min(sizes) < outline.height < 2 * max(sizes)


def _is_drawn_on_a_card(face: FaceSeen, faces: list[FaceSeen]) -> bool:
    """As the cards in a joker's hand are."""
    sheets = [other.outline for other in faces if other.outline.found > _SOUND and other.outline.edges == 4]
    return any(sheet.height > 2 * face.outline.height and face.outline.hidden_by([sheet]) == 1 for sheet in sheets)


def _others(group: Group, cards: list[Group]) -> list[Outline]:
    return [other.face.outline for other in cards if other.face and other is not group]


def join(indices: list[IndexSeen], faces: list[FaceSeen]) -> list[Group]:
    groups = _merge(_attach(indices, [face for face in faces if face.face_up > 0.3]))
    cards = [group for group in groups if _credible(group, groups)]
    taken = [group.face for group in cards]
    for face in sorted(faces, key=lambda face: -face.outline.found):
        if face not in taken and _stands_alone(face, cards) and not _is_drawn_on_a_card(face, faces):
            cards.append(Group(face))
    for group in reversed(cards.copy()):
        if group.face is None:
            continue
        outline = group.face.outline
        hidden = outline.hidden_by(_others(group, cards))
        if group.indices:
            intruders = (i for other in cards if other is not group for i in other.indices)
            crowded = hidden > 0.25 or any(_from_centre(outline, index) < 0.5 for index in intruders)
            group.clear = outline.found > _SOUND and not crowded
        elif hidden > 0.85:
            # Part of a card, or two cards taken together, can pass for a card, but has no paper of its own.
            cards.remove(group)
    return cards
