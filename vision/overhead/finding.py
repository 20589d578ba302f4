"""Looks for cards only where something has come to rest, and reports one only when a second look agrees."""

from dataclasses import dataclass

import numpy as np

from vision.crops import Floats
from vision.join import Group, join
from vision.overhead.cloth import Cloth
from vision.pyramid import Pyramid, halvings
from vision.reader import Reader
from vision.sighting import UNREAD
from vision.verdict import verdict
from vision.witnesses import FaceSeen, IndexSeen, Outline, length

_CARD_PIXELS = 72
_AT_REST = 0.022
"""The most that a card's centre may move between two looks, in its own lengths."""
_ASPECT = 0.7


@dataclass(frozen=True, eq=False)
class Found:
    outline: Outline
    card: str | None
    """None for a back."""
    confidence: float = 0.0


def _merged(boxes: list[Floats]) -> list[Floats]:
    merged: list[Floats] = []
    for box in boxes:
        for other in [other for other in merged if (box[0] < other[1]).all() and (other[0] < box[1]).all()]:
            merged = [kept for kept in merged if kept is not other]
            box = np.array([np.minimum(box[0], other[0]), np.maximum(box[1], other[1])])
        merged.append(box)
    return merged


def _around(outline: Outline) -> Floats:
    return np.array([outline.corners.min(axis=0), outline.corners.max(axis=0)])


def _from_index(index: IndexSeen, height: float) -> Outline:
    """Where the card must lie, for one that shows little more than its corner."""
    across = np.array([0, 1, 1, 0]) - (0.9 if index.right > 0.5 else 0.1)
    offsets = np.column_stack([across * _ASPECT, np.array([0, 0, 1, 1]) - 0.045]) * height
    return Outline(index.ends[0] + offsets @ index.axes, 0)


class Finder:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.card_height: float | None = None
        self._last_look: list[Outline] = []

    def look(self, picture: Pyramid, cloth: Cloth, again: list[Outline]) -> list[Found]:
        """`again` are places to look at although nothing there may have changed."""
        height = self.card_height or picture.height / 5
        boxes = cloth.settled_changes(0.06 * height**2) + [_around(outline) for outline in self._last_look + again]
        margin = np.array([[-1], [1]]) * height * 0.4
        outlines = [o for box in _merged([box + margin for box in boxes]) for o in self._outlines(picture, box)]
        resting = [o for o in outlines if any(_same_place(o, before) for before in self._last_look + again)]
        # What is still moving gets another look. What rests gets one only if something changes there.
        self._last_look = [outline for outline in outlines if outline not in resting]
        return self._read(picture, cloth, resting) if resting else []

    def _outlines(self, picture: Pyramid, box: Floats) -> list[Outline]:
        height = self.card_height
        scales = [_CARD_PIXELS / height] if height else halvings(540 / picture.height, 130 / picture.height)
        # A card cut by the window's edge would be placed badly, and it has not changed, or the window would hold it.
        near, far = np.where([box[0] > 0, box[1] < (picture.width, picture.height)], box, [[-np.inf], [np.inf]])
        return [
            outline
            for outline in self._reader.witnesses.outlines(picture, scales, box, least=0.4)
            if (height is None or abs(np.log(outline.height / height)) < 0.25)
            and (outline.corners > near - 0.1 * outline.height).all()
            and (outline.corners < far + 0.1 * outline.height).all()
        ]

    def _read(self, picture: Pyramid, cloth: Cloth, outlines: list[Outline]) -> list[Found]:
        faces = [face for face in self._reader.witnesses.faces(picture, outlines) if _lies_flat(face.outline)]
        found = [Found(face.outline, None) for face in faces if face.chance("back") > 0.9]
        faces = [face for face in faces if face.face_up > 0.6]
        if faces:
            height = self.card_height or faces[0].outline.height
            indices = self._reader.indices_near(picture, [face.outline for face in faces])
            groups = [group for group in join(indices, faces) if group.face or _is_under(group, faces, cloth, height)]
            found += [self._face(group, cloth, height) for group in groups]
        for card in found:
            if card.card != UNREAD and card.outline.found > 0.7:
                self.card_height = max(
                    0.8 * (self.card_height or card.outline.height) + 0.2 * card.outline.height, _CARD_PIXELS
                )
        return found

    def _face(self, group: Group, cloth: Cloth, height: float) -> Found:
        outline = group.face.outline if group.face else _from_index(group.indices[0], height)
        if not group.indices and cloth.moving[cloth.mask(outline.corners)].mean() > 0.01:
            # With no index to check it, a count of pips must wait until the hand over them has gone.
            return Found(outline, UNREAD)
        return Found(
            outline, *verdict(group.indices, [group.face] if group.face else [], self._reader.calibration.threshold)
        )


def _same_place(a: Outline, b: Outline) -> bool:
    return bool(length(a.centre - b.centre) < _AT_REST * a.height) and a.overlap(b) > 0.88


def _lies_flat(outline: Outline) -> bool:
    """A card on edge is being turned or squeezed, and is not on show."""
    width = length(outline.corners[[1, 2]] - outline.corners[[0, 3]]).mean()
    return bool(0.54 < width / outline.height < 0.92)


def _is_under(group: Group, faces: list[FaceSeen], cloth: Cloth, height: float) -> bool:
    """An index with no outline is a card on show only if it is still, and peeps from under another face."""
    index = group.indices[0]
    outline = _from_index(index, height)
    x, y = np.minimum(index.ends.mean(axis=0).clip(0) * cloth.scale, np.array(cloth.moving.shape[::-1]) - 1).astype(int)
    still = not cloth.moving[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3].any()
    under = any(0.3 < outline.overlap(face.outline) < 0.85 for face in faces)
    return still and under and index.real > 0.98 and index.found > 0.5
