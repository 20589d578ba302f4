"""Reads every card in a picture."""

from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Literal

from vision import crops
from vision.crops import Floats, Image
from vision.read import weights
from vision.read.corners import fit
from vision.read.join import Group, join
from vision.read.pyramid import Pyramid, halvings
from vision.read.verdict import verdict
from vision.read.witnesses import FaceSeen, IndexSeen, Outline, Witnesses, is_whole
from vision.sighting import UNREAD

_FINEST_SIDE = 2600
"""Larger pictures are looked at from this size down."""
_CARD_PIXELS = (140, 84)
"""The height of card at which most indices are of a size that their finder knows, and that for the largest jumbo."""


@dataclass(frozen=True, eq=False)
class CardSeen:
    """One card, whichever model saw it."""

    card: str
    confidence: float
    points: Floats
    """Its four corners, or if those were not found, points on its indices."""
    side: Literal["face", "back", "stop"] = "face"


class Reader:
    def __init__(
        self,
        folder: Traversable | None = None,
        lessons: dict[str, Floats] | None = None,
        calibration: weights.Calibration | None = None,
    ) -> None:
        folder = folder or weights.shipped()
        self.calibration = calibration or weights.Calibration.load(folder)
        self.witnesses = Witnesses(folder, self.calibration, lessons or {})

    def read(self, picture: Image) -> list[CardSeen]:
        """Left to right, each card once."""
        return self.judge(*self.look(picture))

    def look(self, picture: Image) -> tuple[list[IndexSeen], list[FaceSeen]]:
        pyramid = Pyramid(picture)
        long = max(pyramid.width, pyramid.height)
        finest = min(2.0 if long < 700 else 1.0, _FINEST_SIDE / long)
        indices = self.witnesses.indices(pyramid, halvings(finest, min(finest, 100 / long)))
        return indices, self.witnesses.faces(pyramid, self.outlines(pyramid))

    def outlines(self, picture: Pyramid) -> list[Outline]:
        long = max(picture.width, picture.height)
        return self.witnesses.outlines(picture, halvings((1280 if long > 900 else 640) / long, 79 / long))

    def indices_in(self, picture: Pyramid, box: Floats, card_height: float, harder: bool = False) -> list[IndexSeen]:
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

    def judge(self, indices: list[IndexSeen], faces: list[FaceSeen]) -> list[CardSeen]:
        seen = [self._card(group) for group in join(indices, faces)]
        return sorted(seen, key=lambda card: float(card.points[:, 0].mean()))

    def _card(self, group: Group) -> CardSeen:
        face = group.face
        if face and not group.indices and face.face_up < 0.5:
            side: Literal["back", "stop"] = "back" if face.chance("back") > face.chance("stop") else "stop"
            return CardSeen(UNREAD, float(face.kinds[crops.FACES.index(side)]), group.points, side)
        return CardSeen(*verdict(group.indices, group.faces, self.calibration.threshold), group.points)
