"""Runs a detector that the user brings: an ONNX export with one class for each of the 52 cards.

Its input gives the size, batch and channels that it wants. One trial at load shows which of these it answers with:

| Rows or columns of | From |
|---|---|
| centre, size, a score for each class | YOLOv8 and later, one column a box; older RT-DETR, one row a box |
| centre, size, the chance of any object, a score for each class | YOLOv5 |
| two corners, score, class | YOLOv10, YOLO26, and any export with `nms=True` |
| centre, size, score, class | RT-DETR |

RT-DETR is told by its boxes, which are in shares of a stretched picture. The others are in pixels of a padded one.
"""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import RANKS, SUITS, Floats, Image
from vision.errors import VisionError
from vision.read import weights

_FOUND = 0.3
"""The score below which a box is nothing."""
_SAME_BOX = 0.5
"""Boxes that share this much of their joint area mark the same thing."""
_PADDING = 114
"""The grey that ultralytics trains with."""
_USUAL_SIZE = "[640, 640]"
_MOST_PIXELS = 4 * 2048 * 2048
"""In one batch. More than this would take seconds a picture, and gigabytes."""
_RANK_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
_RANK_NAMES = {**dict(zip(_RANK_WORDS, RANKS, strict=True)), **{r.lower(): r for r in RANKS}, "t": "10", "1": "A"}
_SUIT_NAMES = {
    name: suit
    for suit, word, sign in zip(SUITS, ("spade", "heart", "diamond", "club"), "♠♥♦♣", strict=True)
    for name in (word, f"{word}s", word[0], sign)
}
_SPELLINGS = {
    spelling: rank + suit
    for rank_name, rank in _RANK_NAMES.items()
    for suit_name, suit in _SUIT_NAMES.items()
    for spelling in (rank_name + suit_name, f"{rank_name}of{suit_name}", suit_name + rank_name)
}


def card_code(label: str) -> str | None:
    """`10H` for `10h`, `Th`, `H10`, `ten of hearts`, `hearts_10` or `10♥`."""
    return _SPELLINGS.get(re.sub(r"[\s_\-\ufe0f]", "", label.lower()))


def _codes(name: str, metadata: Mapping[str, str]) -> list[str | None]:
    try:
        labels = [str(label) for _, label in sorted(ast.literal_eval(metadata["names"]).items())]
    except (KeyError, ValueError, SyntaxError, AttributeError):
        raise VisionError(f"{name}: has no class names; export it again with ultralytics") from None
    codes = [card_code(label) for label in labels]
    if metadata.get("task", "detect") != "detect" or len(set(codes) - {None}) != 52:
        odd = next((f" ({label!r} is not a card)" for label, code in zip(labels, codes, strict=True) if not code), "")
        raise VisionError(f"{name}: not a detector of the 52 cards{odd}; its classes must be named like 10H or Qs")
    return codes


@dataclass(frozen=True, eq=False)
class Box:
    card: str
    score: float
    corners: Floats
    """Top left and bottom right."""

    @property
    def centre(self) -> Floats:
        centre: Floats = self.corners.mean(axis=0)
        return centre


class Export:
    def __init__(self, name: str, model: bytes) -> None:
        """`name` is the model's file, for messages."""
        again = "export it again with ultralytics, as format=onnx"
        try:
            self._network = weights.session(model)
        except Exception as error:
            raise VisionError(f"{name}: not an ONNX model that can be run; {again}") from error
        metadata = self._network.get_modelmeta().custom_metadata_map
        self._codes = _codes(name, metadata)
        try:
            (self._input,) = self._network.get_inputs()
            usual = (1, 3, *ast.literal_eval(metadata.get("imgsz", _USUAL_SIZE)))
            self._shape = [n if isinstance(n, int) else free for n, free in zip(self._input.shape, usual, strict=True)]
            if self._shape[0] * self._shape[2] * self._shape[3] > _MOST_PIXELS:
                raise VisionError(f"{name}: takes pictures of {self._shape}, which is too large; {again} batch=1")
            trial = self._answer(np.full((*self._shape[2:], 3), _PADDING, np.uint8))
        except VisionError:
            raise
        except Exception as error:
            raise VisionError(f"{name}: does not take one grey or colour picture; {again}") from error
        if trial.ndim != 2 or trial.shape[1] not in (6, 4 + len(self._codes), 5 + len(self._codes)):
            raise VisionError(
                f"{name}: answers with {list(trial.shape)} numbers, not YOLO's or RT-DETR's boxes; {again}"
            )
        self._in_shares = bool(0 < np.abs(trial[:, :4]).max(initial=0) <= 2)

    def _answer(self, picture: Image) -> Floats:
        """One row a box."""
        batch, channels, *_ = self._shape
        picture = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY if channels == 1 else cv2.COLOR_BGR2RGB)
        blob = cv2.dnn.blobFromImages([picture] * batch, 1 / 255)
        blob = blob.astype(np.float16 if "float16" in self._input.type else np.float32)
        rows: Floats = self._network.run(None, {self._input.name: blob})[0][0].astype(float)
        return rows.T if len(rows) == 4 + len(self._codes) else rows

    def _fitted(self, picture: Image) -> tuple[Image, Floats]:
        """The picture as the model wants it, and how many of the original's pixels make one unit of its answer."""
        size, wanted = np.array(picture.shape[1::-1]), np.array(self._shape[:1:-1])
        if self._in_shares:
            return cv2.resize(picture, wanted.tolist(), interpolation=cv2.INTER_AREA), size
        fitted = np.maximum(1, size * (wanted / size).min()).astype(int)
        padded = np.full((*self._shape[2:], 3), _PADDING, np.uint8)
        padded[: fitted[1], : fitted[0]] = cv2.resize(picture, fitted.tolist(), interpolation=cv2.INTER_AREA)
        return padded, size / fitted

    def boxes(self, picture: Image) -> list[Box]:
        """The surest first."""
        fitted, unit = self._fitted(picture)
        rows = self._answer(fitted)
        if rows.shape[1] == 6:
            scores, classes = rows[:, 4], rows[:, 5].astype(int)
        else:
            count = len(self._codes)
            each = rows[:, -count:] * rows[:, 4:-count].prod(axis=1, keepdims=True)
            scores, classes = each.max(axis=1), each.argmax(axis=1)
        kept = scores > _FOUND
        first, second, scores, classes = rows[kept, :2] * unit, rows[kept, 2:4] * unit, scores[kept], classes[kept]
        if rows.shape[1] != 6 or self._in_shares:
            first, second = first - second / 2, first + second / 2
        best = cv2.dnn.NMSBoxes(np.hstack([first, second - first]).tolist(), scores.tolist(), _FOUND, _SAME_BOX)
        return [
            Box(code, float(scores[n]), np.array([first[n], second[n]]))
            for n in best
            if (code := self._codes[classes[n]])
        ]
