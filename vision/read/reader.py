"""Reads every card in a picture."""

from dataclasses import replace
from importlib.resources.abc import Traversable

import cv2
import numpy as np

from vision import crops
from vision.crops import Floats, Image
from vision.read import weights
from vision.read.corners import fit
from vision.read.detector import CardSeen, Side, left_to_right
from vision.read.group import SOUND, Group
from vision.read.join import join
from vision.read.pyramid import Pyramid, halvings
from vision.read.verdict import verdict
from vision.read.witnesses import (
    UNIT_CORNERS,
    FaceSeen,
    IndexSeen,
    Outline,
    Witnesses,
    cut_seen_face,
    is_whole,
    same_ink,
)
from vision.sighting import UNREAD

_FINEST_SIDE = 2600
"""Larger pictures are looked at from this size down."""
_CARD_PIXELS = (140, 84)
"""The height of card at which most indices are of a size that their finder knows, and that for the largest jumbo."""
_OUTLINE_PIXELS = 80
"""The length of card that the card finder knows best."""
_SETTLED = 0.99
"""The face reader's confidence below which a sound outline is sought a second time."""
_SECOND_LOOKS, _SECOND_REACH = 6, 1.4
"""The most such looks in one picture, and how much more than the first outline each takes in."""
_LEAST_SEEN = 0.22
"""The smallest share of a face that its reader has been trained on."""
_PROPORTIONS = (0.5, 0.745)
"""Width over length, from a tarot card to a poker card."""
_FRAME_FOUND = 0.2
"""The score of the picture's edge as an outline, which lets any that was really found come first."""
_CUT_CARD_HUES = (20, 36)
"""OpenCV's hues for yellow. Cut cards come in every colour, but this is the one in which backs do not."""
_VIVID = 150
"""The saturation, of 255, above which a yellow is plastic and not buff paper."""


class Reader:
    """The `Detector` of the shipped networks."""

    def __init__(
        self,
        folder: Traversable | None = None,
        lessons: dict[str, Floats] | None = None,
        calibration: weights.Calibration | None = None,
    ) -> None:
        folder = folder or weights.shipped()
        self.calibration = calibration or weights.Calibration.load(folder)
        self.witnesses = Witnesses(folder, self.calibration, lessons or {})

    def read(self, picture: Image, card_length: float | None = None) -> list[CardSeen]:
        pyramid = Pyramid(picture)
        faces = self.faces(pyramid, self.outlines(pyramid, card_length))
        indices = self._indices_at(pyramid, card_length) if card_length else self.all_indices(pyramid)
        cards = self.judge(indices + self.pale_indices(pyramid, faces, indices), faces)
        if card_length:
            return cards
        scans = (self.name(picture, frame.corners) for frame in frame_of(pyramid))
        return cards or [card for card in scans if card.card != UNREAD]

    def all_indices(self, picture: Pyramid) -> list[IndexSeen]:
        long = max(picture.width, picture.height)
        finest = min(2.0 if long < 700 else 1.0, _FINEST_SIDE / long)
        return self.witnesses.indices(picture, halvings(finest, min(finest, 100 / long)))

    def pale_indices(self, picture: Pyramid, faces: list[FaceSeen], known: list[IndexSeen]) -> list[IndexSeen]:
        """Those of black cards. The index networks know dark ink on pale paper, so they are shown the negative."""
        dark = [face for face in faces if face.is_dark and face.face_down < _SETTLED and face.chance("other") < 0.5]
        sure = [index for index in known if index.is_certain]
        bare = [face.outline for face in dark if all(fit(index, face.outline)[0] > 1 for index in sure)]
        best = max(bare, key=lambda outline: outline.found, default=None)
        if best is None or best.found < SOUND:
            return []
        around = np.concatenate([o.centre + _SECOND_REACH * (o.corners - o.centre) for o in bare])
        found = self.witnesses.indices(picture.negative(), [pixels / best.height for pixels in _CARD_PIXELS], around)
        return [index for index in found if index.is_certain and all(not same_ink(index, other) for other in sure)]

    def faces(self, picture: Pyramid, outlines: list[Outline]) -> list[FaceSeen]:
        faces = self.witnesses.faces(picture, outlines)
        doubtful = [face for face in faces if face.outline.found > SOUND and face.kinds.max() < _SETTLED][
            :_SECOND_LOOKS
        ]
        return [self._looked_at_again(picture, face) if face in doubtful else face for face in faces]

    def _looked_at_again(self, picture: Pyramid, face: FaceSeen) -> FaceSeen:
        """A card has no top, so at some angle the finder cannot choose one and skews it. Turned, it has another."""
        first = face.outline
        around = first.centre + _SECOND_REACH * (first.corners - first.centre)
        outlines = self.witnesses.outlines(picture, [_OUTLINE_PIXELS / first.height], around, SOUND, turned=True)
        again = self.witnesses.faces(picture, [outline for outline in outlines if outline.overlap(first) > 0.5][:1])
        better = (each for each in again if each.outline.edges >= first.edges and each.chance("other") < 0.5)
        return max((face, *better), key=lambda each: each.kinds.max())

    def outlines(self, picture: Pyramid, card_length: float | None = None, least: float = 0.3) -> list[Outline]:
        long = max(picture.width, picture.height)
        scales = (
            [_OUTLINE_PIXELS / card_length]
            if card_length
            else halvings((1280 if long > 900 else 640) / long, 79 / long)
        )
        return self.witnesses.outlines(picture, scales, least=least)

    def _indices_at(self, picture: Pyramid, card_length: float) -> list[IndexSeen]:
        scales = (pixels / max(card_length, crops.CARD_HEIGHTS[0]) for pixels in _CARD_PIXELS)
        return next(filter(None, (self.witnesses.indices(picture, [scale]) for scale in scales)), [])

    def indices_of(self, picture: Pyramid, outline: Outline, least_real: float = 0.5) -> list[IndexSeen]:
        """The indices of one card, for far less than a look at the whole picture."""
        for pixels in _CARD_PIXELS:
            found = self.witnesses.indices(picture, [pixels / outline.height], outline.corners, least_real)
            if found := [index for index in found if fit(index, outline)[0] < 1.3 and is_whole(index.ends, picture)]:
                break
        return found

    def name(self, picture: Image, corners: Floats, seen: Image | None = None) -> CardSeen:
        pyramid, outline = Pyramid(picture), Outline(np.asarray(corners, float), 1)
        shown = Pyramid.mask(np.ones(picture.shape[:2], bool) if seen is None else seen)
        cutting, share = cut_seen_face(pyramid, shown, outline)
        face = self.witnesses.face(cutting, outline) if share >= _LEAST_SEEN else None
        indices = [] if face and face.face_down > 0.99 else self.indices_of(pyramid, outline)
        if face and face.is_dark and face.face_down <= _SETTLED and not any(index.is_certain for index in indices):
            indices = [index for index in self.indices_of(pyramid.negative(), outline) if index.is_certain] or indices
        indices = [index for index in indices if shown.holds(index.rank_span)]
        card = self._card(group := Group(face, indices))
        is_unread = card.card == UNREAD and card.side == "face"
        return replace(card, corners=outline.corners, hunch=verdict(indices, group.faces, 0) if is_unread else None)

    def judge(self, indices: list[IndexSeen], faces: list[FaceSeen]) -> list[CardSeen]:
        return left_to_right(map(self._card, join(indices, faces)))

    def _card(self, group: Group) -> CardSeen:
        face, corners = group.face, group.face.outline.corners if group.face else None
        if face and not group.indices and face.face_down > 0.5:
            plain = face.chance("plain") > face.chance("back")
            side: Side = "stop" if plain and _is_yellow(face.colour) else "back"
            return CardSeen(UNREAD, face.face_down, corners, side, plain=plain)
        ends = np.reshape([index.ends for index in group.indices], (-1, 2, 2))
        named = (UNREAD, 0.0) if group.doubted else verdict(group.indices, group.faces, self.calibration.threshold)
        return CardSeen(*named, corners, "face", ends)


def frame_of(picture: Pyramid) -> list[Outline]:
    """The picture's own edge, if it has a card's proportions: a scan has no table round it."""
    corners = UNIT_CORNERS * (picture.width, picture.height) - 0.5
    short, long = sorted((picture.width, picture.height))
    if short < crops.FACE_SIZE[0] or not _PROPORTIONS[0] < short / long < _PROPORTIONS[1]:
        return []
    return [Outline(np.roll(corners, int(picture.width > picture.height), axis=0), _FRAME_FOUND)]


def _is_yellow(colour: Floats) -> bool:
    hue, saturation, _ = cv2.cvtColor(colour.astype(np.uint8).reshape(1, 1, 3), cv2.COLOR_BGR2HSV).ravel()
    return bool(_CUT_CARD_HUES[0] <= hue <= _CUT_CARD_HUES[1] and saturation > _VIVID)
