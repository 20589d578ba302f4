"""Reads the cards in a patch of the picture that has come to rest. The cloth round them is a third witness."""

from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.crops import Floats
from vision.overhead.cloth import Cloth
from vision.read.edges import snapped
from vision.read.join import Group, join
from vision.read.pyramid import Pyramid, halvings
from vision.read.reader import Reader
from vision.read.verdict import verdict
from vision.read.witnesses import FaceSeen, IndexSeen, Outline, length

_CARD_PIXELS = 76
_ASPECT = 0.7


@dataclass(frozen=True, eq=False)
class Found:
    outline: Outline
    card: str | None
    """None for a back."""
    confidence: float = 0.0
    indices: tuple[IndexSeen, ...] = ()
    """Under an arm or another card these are placed far better than the outline."""


def _merged(boxes: list[Floats]) -> list[Floats]:
    merged: list[Floats] = []
    for box in boxes:
        for other in [other for other in merged if (box[0] < other[1]).all() and (other[0] < box[1]).all()]:
            merged = [kept for kept in merged if kept is not other]
            box = np.array([np.minimum(box[0], other[0]), np.maximum(box[1], other[1])])
        merged.append(box)
    return merged


def _from_index(index: IndexSeen, height: float) -> Floats:
    """Where the card's corners must be."""
    across = np.array([0, 1, 1, 0]) - (0.9 if index.right > 0.5 else 0.1)
    offsets = np.column_stack([across * _ASPECT, np.array([0, 0, 1, 1]) - 0.06]) * height
    corners: Floats = index.ends[0] + offsets @ index.axes
    return corners


def _from_indices(picture: Pyramid, indices: list[IndexSeen], height: float) -> Outline:
    turns = [0 if index.axes[1] @ indices[0].axes[1] > 0 else 2 for index in indices]
    guesses = [np.roll(_from_index(index, height), turn, axis=0) for index, turn in zip(indices, turns, strict=True)]
    return Outline(snapped(picture, np.mean(guesses, axis=0), height)[0], 0)


def _lies_flat(outline: Outline) -> bool:
    """A card on edge is being turned or squeezed, and is not on show."""
    width = length(outline.corners[[1, 2]] - outline.corners[[0, 3]]).mean()
    return bool(0.56 < width / outline.height < 0.88)


def _share(mask: Floats, where: Floats) -> float:
    return int(np.count_nonzero(mask & where)) / max(1, int(np.count_nonzero(where)))


def _hides_the_cloth(outline: Outline, cloth: Cloth) -> bool:
    inside = cloth.mask(outline.corners, scale=0.88)
    return bool(inside.any()) and _share(cloth.open_cloth(), inside) < 0.12


def _lies_alone(outline: Outline, cloth: Cloth) -> bool:
    return (
        _share(cloth.bare(), cloth.mask(outline.corners, scale=1.45) & ~cloth.mask(outline.corners, scale=1.2)) > 0.85
    )


def _is_still(outline: Outline, indices: list[IndexSeen], cloth: Cloth) -> bool:
    """One still index will do, whatever moves over the rest. Pips must wait until nothing does."""
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    places = [index.ends.mean(axis=0) + 0.6 * index.height * square for index in indices]
    return any(_share(cloth.moving, cloth.mask(place)) < 0.02 for place in (*places, outline.corners))


class Finder:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._heights: list[float] = []

    def card_height(self, cloth: Cloth) -> float:
        return median(self._heights) if self._heights else cloth.size[1] / 5

    def look(self, picture: Pyramid, cloth: Cloth, places: Floats, harder: bool) -> list[Found]:
        """The cards at rest in or against a mask of the thumbnail. `harder` is for where a first look failed."""
        height = self.card_height(cloth)
        margin = np.array([[-1], [1]]) * height * 0.15
        boxes = _merged([box + margin for box in cloth.boxes(places, height)])
        return [card for box in boxes for card in self._read(picture, cloth, box, harder)]

    def _faces(self, picture: Pyramid, cloth: Cloth, box: Floats, harder: bool) -> list[FaceSeen]:
        witnesses = self._reader.witnesses
        height = self.card_height(cloth)
        if harder or not self._heights:
            scales = [_CARD_PIXELS / height, *halvings(400 / picture.height, 130 / picture.height)]
            outlines = witnesses.outlines(picture, scales, box, turns=(False, True))
        else:
            outlines = witnesses.outlines(picture, [_CARD_PIXELS / height], box, heights=(0.75 * height, 1.3 * height))
        outlines = [outline for outline in outlines if _lies_flat(outline) and _hides_the_cloth(outline, cloth)]
        faces = witnesses.faces(picture, outlines)
        sure = [face.outline for face in faces if face.chance("other") < 0.02 and face.outline.found > 0.5]
        # Only a card with cloth all round it is certainly whole, and so a measure of the others.
        self._heights = [*self._heights, *(outline.height for outline in sure if _lies_alone(outline, cloth))][-5:]
        if not self._heights and not sure:
            return []
        height = self.card_height(cloth) if self._heights else sure[0].height
        return [face for face in faces if abs(np.log(face.outline.height / height)) < 0.2]

    def _read(self, picture: Pyramid, cloth: Cloth, box: Floats, harder: bool) -> list[Found]:
        faces = self._faces(picture, cloth, box, harder)
        if not faces and not self._heights:
            return []
        height = self.card_height(cloth) if self._heights else faces[0].outline.height
        backs = [face.outline.corners for face in faces if face.chance("back") > 0.9]
        paper = cloth.paper() & cloth.mask(box[[[0, 0], [1, 0], [1, 1], [0, 1]], [0, 1]]) & ~cloth.mask(*backs)
        readable = np.count_nonzero(paper) > 0.1 * (height * cloth.scale) ** 2 or any(f.face_up > 0.3 for f in faces)
        indices = self._reader.indices_in(picture, box, height, harder) if readable else []
        # A card cut by the window's edge would be placed badly, and it has not changed, or the window would hold it.
        near, far = np.where([box[0] > 0, box[1] < cloth.size], box, [[-np.inf], [np.inf]])
        found: list[Found] = []
        for group in sorted(join(indices, faces), key=lambda group: group.face is None):
            outline = group.face.outline if group.face else _from_indices(picture, group.indices, height)
            if (outline.corners < near).any() or (outline.corners > far).any():
                continue
            if not group.face and not self._is_a_card(picture, cloth, group, outline, found):
                continue
            if not _is_still(outline, group.indices, cloth):
                cloth.not_looked_at(cloth.mask(outline.corners) & ~cloth.quiet(0.2 * height))
            elif card := self._card(group, outline):
                found.append(card)
                cloth.looked_at(cloth.mask(outline.corners, scale=1.1) & ~cloth.moving)
        return found

    def _is_a_card(self, picture: Pyramid, cloth: Cloth, group: Group, outline: Outline, found: list[Found]) -> bool:
        """For indices with no outline. The corner of a squeezed back is not on show, and one under an arm can wait."""
        return (
            all(0.12 < index.height / outline.height < 0.58 for index in group.indices)
            and _hides_the_cloth(outline, cloth)
            and _share(cloth.paper(), cloth.mask(outline.corners)) > 0.4
            and all(outline.overlap(card.outline) < (0.72 if card.card else 0.5) for card in found)
            and self._reader.witnesses.faces(picture, [outline])[0].chance("back") < 0.1
        )

    def _card(self, group: Group, outline: Outline) -> Found | None:
        face = group.face
        if face and not group.indices and face.face_up < 0.9:
            return Found(outline, None) if face.chance("back") > 0.9 else None
        card, confidence = verdict(group.indices, group.faces, self._reader.calibration.threshold)
        return Found(outline, card, confidence, tuple(group.indices))
