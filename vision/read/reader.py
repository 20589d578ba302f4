"""Reads every card in a picture."""

from dataclasses import replace
from importlib.resources.abc import Traversable

import cv2
import numpy as np

from vision import crops
from vision.crops import Floats, Image
from vision.read import weights
from vision.read.corners import fit
from vision.read.detector import CardSeen, Side
from vision.read.join import Group, join
from vision.read.pyramid import Pyramid, halvings
from vision.read.verdict import verdict
from vision.read.witnesses import FaceSeen, IndexSeen, Outline, Witnesses, cut_seen_face, is_whole
from vision.sighting import UNREAD

_FINEST_SIDE = 2600
"""Larger pictures are looked at from this size down."""
_CARD_PIXELS = (140, 84)
"""The height of card at which most indices are of a size that their finder knows, and that for the largest jumbo."""
_OUTLINE_PIXELS = 80
"""The length of card that the card finder knows best."""
_LEAST_SEEN = 0.22
"""The smallest share of a face that its reader has been trained on."""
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
        return self.judge(*(self.look_for(picture, card_length) if card_length else self.look(picture)))

    def look_for(self, picture: Image, card_length: float) -> tuple[list[IndexSeen], list[FaceSeen]]:
        pyramid = Pyramid(picture)
        faces = self.witnesses.faces(pyramid, self.witnesses.outlines(pyramid, [_OUTLINE_PIXELS / card_length]))
        return self.indices_in(pyramid, None, card_length), faces

    def look(self, picture: Image) -> tuple[list[IndexSeen], list[FaceSeen]]:
        pyramid = Pyramid(picture)
        long = max(pyramid.width, pyramid.height)
        finest = min(2.0 if long < 700 else 1.0, _FINEST_SIDE / long)
        indices = self.witnesses.indices(pyramid, halvings(finest, min(finest, 100 / long)))
        return indices, self.witnesses.faces(pyramid, self.outlines(pyramid))

    def outlines(self, picture: Pyramid) -> list[Outline]:
        long = max(picture.width, picture.height)
        return self.witnesses.outlines(picture, halvings((1280 if long > 900 else 640) / long, 79 / long))

    def indices_in(
        self, picture: Pyramid, box: Floats | None, card_height: float, harder: bool = False
    ) -> list[IndexSeen]:
        """The indices in part of a picture, where the size of the cards is known."""
        scales = [pixels / max(card_height, crops.CARD_HEIGHTS[0]) for pixels in _CARD_PIXELS]
        found = [] if harder else self.witnesses.indices(picture, scales[:1], box)
        return found or self.witnesses.indices(picture, scales if harder else scales[1:], box)

    def indices_of(self, picture: Pyramid, outline: Outline, least_real: float = 0.5) -> list[IndexSeen]:
        """The indices of one card, for far less than a look at the whole picture."""
        for pixels in _CARD_PIXELS:
            found = self.witnesses.indices(picture, [pixels / outline.height], outline.corners, least_real)
            if found := [index for index in found if fit(index, outline)[0] < 1.3 and is_whole(index.ends, picture)]:
                break
        return found

    def name(self, picture: Image, corners: Floats, seen: Image | None = None) -> CardSeen:
        pyramid, outline = Pyramid(picture), Outline(np.asarray(corners, float), 1)
        shown = Pyramid(np.full(picture.shape[:2], 255, np.uint8) if seen is None else np.uint8(255) * (seen > 0))
        cutting, share = cut_seen_face(pyramid, shown, outline)
        face = self.witnesses.face(cutting, outline) if share >= _LEAST_SEEN else None
        indices = [] if face and face.face_down > 0.99 else self.indices_of(pyramid, outline)
        indices = [index for index in indices if shown.holds(index.rank_span)]
        return replace(self._card(Group(face, indices)), corners=outline.corners)

    def judge(self, indices: list[IndexSeen], faces: list[FaceSeen]) -> list[CardSeen]:
        seen = [self._card(group) for group in join(indices, faces)]
        return sorted(seen, key=lambda card: float(card.points[:, 0].mean()))

    def _card(self, group: Group) -> CardSeen:
        face, corners = group.face, group.face.outline.corners if group.face else None
        if face and not group.indices and face.face_down > 0.5:
            plain = face.chance("plain") > face.chance("back")
            side: Side = "stop" if plain and _is_yellow(face.colour) else "back"
            return CardSeen(UNREAD, face.face_down, corners, side, plain=plain)
        ends = np.reshape([index.ends for index in group.indices], (-1, 2, 2))
        return CardSeen(*verdict(group.indices, group.faces, self.calibration.threshold), corners, "face", ends)


def _is_yellow(colour: Floats) -> bool:
    hue, saturation, _ = cv2.cvtColor(colour.astype(np.uint8).reshape(1, 1, 3), cv2.COLOR_BGR2HSV).ravel()
    return bool(_CUT_CARD_HUES[0] <= hue <= _CUT_CARD_HUES[1] and saturation > _VIVID)
