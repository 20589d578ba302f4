"""What has been learnt of one house's deck, and its file.

The file keeps labelled pictures and not the fitted numbers, which belong to one set of weights. Fitting them
again takes a second or two, and means that a file outlives the weights that it was made with.
"""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.crops import Floats, Image
from vision.errors import VisionError
from vision.learn.deck import LearntDeck
from vision.learn.likeness import portrait
from vision.read.detector import Detector
from vision.read.reader import Reader
from vision.read.witnesses import FACE_ANSWERS, INDEX_ANSWERS, softmax

FORMAT = 2
_SINCE_FORMAT_2 = ("labels", "portraits", "seen", "familiar")
_QUESTIONS = {"index_reader": INDEX_ANSWERS[:2], "face_reader": FACE_ANSWERS}
_STEPS = 300
_RESTRAINT = 0.002
"""The pull back towards the shipped reader, which keeps what the house's pack has nothing to say about."""


@dataclass(frozen=True, eq=False)
class Examples:
    """For one reader."""

    cuttings: list[Image]
    answers: list[tuple[int, int]]
    """Rank and suit, as that reader numbers them; -1 where there is no suit."""


def _fit(answers: Floats, features: Floats, right: Floats, questions: tuple[int, ...]) -> Floats:
    """Multinomial regression on the reader's last hidden layer, starting from its own answers."""
    extra, pace = np.zeros((2, features.shape[1], answers.shape[1]))
    rate = 2 / np.linalg.norm(features, 2) ** 2 * len(features)
    for _ in range(_STEPS):
        logits, slope, start = answers + features @ extra, np.zeros(answers.shape), 0
        for column, size in enumerate(questions):
            known = right[:, column] >= 0
            slope[known, start : start + size] = (
                softmax(logits[known, start : start + size]) - np.eye(size)[right[known, column]]
            )
            start += size
        pace = 0.95 * pace - rate * (features.T @ slope / len(features) + _RESTRAINT * extra)
        extra += pace
    fitted: Floats = extra
    return fitted


@dataclass(frozen=True, eq=False)
class Lessons:
    examples: dict[str, Examples]
    """For each of the two readers."""
    labels: list[str]
    """Of each portrait: a card's code, `back` or `stop`. Format 1 has no portraits."""
    portraits: list[Image]
    seen: list[Image]
    """For each portrait, a mask of what the camera saw."""
    familiar: bool
    """Whether the shipped reader got most of the pack right."""

    def _taught(self) -> Reader:
        shipped, fitted = Reader().witnesses, {}
        for name, examples in self.examples.items():
            if cuttings := examples.cuttings:
                parts = [shipped.read(name, cuttings[n : n + 64]) for n in range(0, len(cuttings), 64)]
                answers, features = map(np.concatenate, zip(*parts, strict=True))
                fitted[name] = _fit(answers, features, np.array(examples.answers), _QUESTIONS[name])
        return Reader(lessons=fitted)

    def detector(self) -> Detector:
        if not self.labels:
            return self._taught()
        return LearntDeck(self._taught(), self.labels, list(map(portrait, self.portraits, self.seen)), self.familiar)


def save(lessons: Lessons, path: Path) -> None:
    arrays = {part: np.array(getattr(lessons, part)) for part in _SINCE_FORMAT_2}
    for name, examples in lessons.examples.items():
        arrays |= {f"{name}_{part}": np.array(value) for part, value in vars(examples).items()}
    part = path.with_name(f"{path.name}.part")
    try:
        with part.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, format=FORMAT, **arrays)
        part.replace(path)
    except OSError as error:
        raise VisionError(f"{path}: cannot be written ({error.strerror}); give another --out") from None


def load(path: Path) -> Detector:
    try:
        with np.load(path) as file:
            if file["format"] > FORMAT:
                raise VisionError(f"{path}: made by a newer croupier; upgrade, or run `croupier learn` again")
            examples = {
                name: Examples(list(file[f"{name}_cuttings"]), list(file[f"{name}_answers"])) for name in _QUESTIONS
            }
            if file["format"] == 1:
                return Lessons(examples, [], [], [], True).detector()
            labels, portraits, seen, familiar = (file[part] for part in _SINCE_FORMAT_2)
            return Lessons(examples, labels.tolist(), list(portraits), list(seen), bool(familiar)).detector()
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile, zlib.error):
        raise VisionError(f"{path}: not a deck made by `croupier learn`, or damaged; run it again") from None
