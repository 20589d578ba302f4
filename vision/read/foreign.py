"""Reads cards with a detector that the user brings: an ultralytics model with one class for each of the 52 cards."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np

from vision.crops import RANKS, SUITS, Floats, Image
from vision.errors import VisionError
from vision.read import weights
from vision.read.detector import CardSeen
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import IndexSeen, Outline, length
from vision.sighting import UNREAD

_FOUND, _STATED = 0.3, 0.6
"""Such a model's scores are not calibrated; between these two, a card is reported as unread."""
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


class ForeignReader(Reader):
    """The user's model names the cards. Our card finder still follows them, and tells two alike from one."""

    def __init__(self, name: str, model: bytes) -> None:
        """`model` is the ONNX export, and `name` its file, for messages."""
        super().__init__()
        try:
            self._network = weights.session(model)
        except Exception as error:
            raise VisionError(f"{name}: not an ONNX model that can be run; export it again with ultralytics") from error
        metadata = self._network.get_modelmeta().custom_metadata_map
        self._codes = _codes(name, metadata)
        self._input = self._network.get_inputs()[0]
        self._shape = ast.literal_eval(metadata.get("imgsz", "[640, 640]"))

    def _detect(self, picture: Image) -> Floats:
        """Rows of left, top, right, bottom, score and class."""
        scale = min(self._shape[0] / picture.shape[0], self._shape[1] / picture.shape[1])
        small = cv2.resize(
            picture, [max(1, int(side * scale)) for side in picture.shape[1::-1]], interpolation=cv2.INTER_AREA
        )
        padded = np.full((*self._shape, 3), 114, np.uint8)
        padded[: small.shape[0], : small.shape[1]] = small
        blob = cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True)
        blob = blob.astype(np.float16 if "float16" in self._input.type else np.float32)
        rows = self._network.run(None, {self._input.name: blob})[0][0].astype(float)
        if rows.shape[1] != 6:
            centres, sizes, scores = np.split(rows.T, [2, 4], axis=1)
            rows = np.column_stack(
                [centres - sizes / 2, centres + sizes / 2, scores.max(axis=1), scores.argmax(axis=1)]
            )
        rows = rows[rows[:, 4] > _FOUND] / (*[scale] * 4, 1, 1)
        boxes = np.column_stack([rows[:, :2], rows[:, 2:4] - rows[:, :2]])
        kept: Floats = rows[list(cv2.dnn.NMSBoxes(boxes.tolist(), rows[:, 4].tolist(), _FOUND, 0.5))]
        return kept

    def _boxes(self, picture: Image) -> Iterator[tuple[str, float, Floats]]:
        for *box, score, label in self._detect(picture):
            if code := self._codes[int(label)]:
                yield code, float(score), np.array(box)[[[0, 1], [2, 1], [2, 3], [0, 3]]]

    def indices_of(self, picture: Pyramid, outline: Outline, least_real: float = 0.5) -> list[IndexSeen]:
        return [
            IndexSeen(box[::2], score, 1, _chances(RANKS, code[:-1], score), _chances(SUITS, code[-1], score), 0)
            for code, score, box in self._boxes(picture.halved(0))
            if outline.holds(box.mean(axis=0))
        ]

    def read(self, picture: Image, card_length: float | None = None) -> list[CardSeen]:
        outlines = [outline for outline in self.outlines(Pyramid(picture)) if outline.found > 0.6]
        cards: list[tuple[str, float, list[Floats]]] = []
        for code, score, corners in self._boxes(picture):
            mate = next(
                (boxes for other, _, boxes in cards if other == code and _one_card(boxes, corners, outlines)), None
            )
            if mate is None:
                cards.append((code, score, [corners]))
            else:
                mate.append(corners)
        return [
            CardSeen(*((code, score) if score >= _STATED else (UNREAD, 0.0)), None, indices=np.array(boxes)[:, ::2])
            for code, score, boxes in cards
        ]


def _chances(choices: Sequence[str], chosen: str, score: float) -> Floats:
    return np.array([score if choice == chosen else (1 - score) / (len(choices) - 1) for choice in choices])


def _one_card(boxes: list[Floats], box: Floats, outlines: list[Outline]) -> bool:
    """Such models box each index, with no direction. Where no outline settles it, nearness must."""
    under = [next((o for o in outlines if o.holds(each.mean(axis=0))), None) for each in (boxes[0], box)]
    if all(under):
        return under[0] is under[1]
    size = float((box[2] - box[0]).max())
    return len(boxes) < 4 and all(length((other - box).mean(axis=0)) < 8 * size for other in boxes)
