"""Decides what is a card. Which card it is, is `verdict`'s question: one that nobody can name is still reported."""

from itertools import combinations

import numpy as np

from vision.read.corners import from_centre, on_card, same_end
from vision.read.group import SOUND, Group, agreement
from vision.read.witnesses import SURE, FaceSeen, IndexSeen, Outline

_PLAIN = ((0.8, 0.68), (0.99, 0.5), (0.999, 0.3))
"""The reader's and the finder's scores at which one index is a card by itself."""
_PAIRED = 0.98
"""The reader's score at which an index is a card with a second to match."""
_BACKED = (0.9, 0.4)
"""The reader's and the finder's scores at which an index is a card with a face to match."""
_INDEX_SIZES = 1.65
"""How much larger or smaller than the certain indices of a picture a doubtful one may be."""
_ONE_DECK = 1.1
"""How much the indices of two cards that lie together may differ in size."""
_PIP_SIZED = 0.55
"""An index this much smaller than a card's own, and inside its outline, is part of its picture."""
_CONCENTRIC, _WELL_INSIDE, _EDGE, _BESIDE = 0.15, 0.42, 0.5, 0.62
"""From an outline's centre, in its own widths or lengths."""
_SAME_CARD = 0.5
"""The agreement above which two indices name one card."""

_FOUND = 0.5
"""The finder's score above which an outline may be a card with no index to say so."""
_NO_CARD = 0.1
"""The face reader's chance of a chip, a plaque or a piece of a card, above which it is one."""
_LEAST_EDGES = 2
"""The sides of a face that must show against the table, unless the finder is sure."""
_AMONG_INDEXED = 0.65
"""The least score of a face with no index, beside cards that have them: it is more likely a piece of those."""
_NEAR_SIZES, _FAR_SIZES = 1.42, 2.0
"""How much larger or smaller than the other cards a doubtful face may be, and any card."""
_SAME_OUTLINE = 0.6
"""The overlap above which two outlines are one card."""
_CROWDED, _BURIED = 0.25, 0.85
"""The share of a face within other outlines, above which it is no witness, and no card."""


def _within(size: float, sizes: list[float], factor: float) -> bool:
    return not sizes or min(sizes) / factor < size < max(sizes) * factor


def _is_printed_on(index: IndexSeen, card: Group, has_a_face: bool) -> bool:
    """Whether a lone index is only part of another card's face: too small for a card on top, or on the top card."""
    certain = [own for own in card.indices if own.is_certain]
    if not card.face or not card.backed or not certain or (place := from_centre(card.face.outline, index)) > _EDGE:
        return False
    if index.is_certain and index.found > SURE and _within(index.height, [own.height for own in certain], _ONE_DECK):
        return False  # The outline takes in two identical cards, one nearly over the other.
    on_top = card.is_spanned and (place < _WELL_INSIDE or agreement(index, certain[0]) > _SAME_CARD)
    return (on_top and not has_a_face) or index.height < _PIP_SIZED * min(own.height for own in certain)


def _is_credible(group: Group, groups: list[Group], faces: list[FaceSeen]) -> bool:
    """Wood grain, carpet and a court's robe can pass for an index, so one with nothing to back it must be plain."""
    best = max(group.indices, key=lambda index: index.real * index.found)
    # A court is the same both ways up, so whatever in its robe passes for an index passes twice.
    paired = len(group.indices) > 1 and best.real > _PAIRED
    if paired and any(index.is_certain for index in group.indices):
        return True
    face = group.face
    backed = group.backed and face is not None and (face.outline.found > _FOUND or face.is_plain_to_see)
    if not paired and not any(
        best.real > real and best.found > found for real, found in (*_PLAIN, *[_BACKED] * backed)
    ):
        return False
    others = [other for other in groups if other is not group]
    sizes = [index.height for other in others for index in other.indices if index.is_certain]
    if not best.is_certain and not _within(best.height, sizes, _INDEX_SIZES):
        return False
    if not (best.is_certain or backed or sizes) and any(each.is_plain_to_see for each in faces):
        # This deck has no indices, so this is lettering on the cloth, or a giant rank.
        return False
    return not any(_is_printed_on(best, other, backed) for other in others)


def _looks_like_a_card(face: FaceSeen) -> bool:
    if face.is_plain_to_see:
        return True
    outline = face.outline
    edged = face.face_down > 0.5 or outline.edges >= _LEAST_EDGES or outline.found > SURE
    return outline.found >= (_FOUND if face.is_familiar else SOUND) and face.chance("other") <= _NO_CARD and edged


def _is_counted(outline: Outline, card: Group) -> bool:
    """Whether it is that card over again."""
    if card.face and card.face.outline.overlap(outline) > _SAME_OUTLINE:
        return True
    # On a black court, the picture's frame is often found instead of the card's edge, and the indices lie round it.
    far_ends = [a.ends[0] / 2 + b.ends[0] / 2 for a, b in combinations(card.indices, 2) if not same_end(a, b)]
    if not card.face and any(np.abs(on_card(outline, middle) - 0.5).max() < _CONCENTRIC for middle in far_ends):
        return True
    return not card.backed and any(from_centre(outline, index) < _BESIDE for index in card.indices)


def _suits_the_others(face: FaceSeen, cards: list[Group]) -> bool:
    outline, sizes = face.outline, [card.face.outline.height for card in cards if card.face and card.backed]
    if sizes and face.face_down < 0.5 and outline.found < SURE:
        return outline.found > _AMONG_INDEXED and _within(outline.height, sizes, _NEAR_SIZES)
    return _within(outline.height, sizes, _FAR_SIZES)


def _lies_on(small: FaceSeen, large: FaceSeen) -> bool:
    return large.outline.height > _FAR_SIZES * small.outline.height and small.outline.hidden_by([large.outline]) == 1


def _is_of_another_scale(face: FaceSeen, faces: list[FaceSeen]) -> bool:
    """Whether it is drawn on a card, as those in a joker's hand are; or is a mat or a table, with cards on it."""
    sound = [
        other for other in faces if other.is_familiar and other.outline.found > SOUND and _looks_like_a_card(other)
    ]
    return any(_lies_on(face, other) or (_lies_on(other, face) and not face.is_familiar) for other in sound)


def sift(groups: list[Group], faces: list[FaceSeen]) -> list[Group]:
    """The groups that are cards, and a group for each other face that is one."""
    cards = [group for group in groups if _is_credible(group, groups, faces)]
    for face in sorted(filter(_looks_like_a_card, faces), key=lambda face: -face.outline.found):
        counted = any(_is_counted(face.outline, card) for card in cards)
        if not counted and _suits_the_others(face, cards) and not _is_of_another_scale(face, faces):
            cards.append(Group(face))
    for group in reversed(cards.copy()):
        if group.face is None:
            continue
        outline, others = group.face.outline, [other for other in cards if other is not group]
        hidden = outline.hidden_by(other.face.outline for other in others if other.face)
        if group.indices:
            intruded = any(from_centre(outline, index) < _EDGE for other in others for index in other.indices)
            group.clear = outline.found > SOUND and hidden <= _CROWDED and not intruded
        elif hidden > _BURIED:
            # Part of a card, or two cards taken together, can pass for a card, but has no paper of its own.
            cards.remove(group)
    return cards
