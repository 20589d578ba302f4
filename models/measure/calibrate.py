"""Fits each reader's temperature, then chooses the confidence below which a card is `??`."""

from collections.abc import Callable, Iterator

import numpy as np

from models.measure.marks import value
from models.render.art import Art
from models.render.card import HEIGHT
from models.render.families import FAMILIES
from models.render.ink import log_uniform
from models.render.optics import photograph
from models.render.scene import motion
from models.render.studio import Studio
from models.train import samples
from vision.crops import FACES
from vision.read.reader import Reader
from vision.read.witnesses import INDEX_ANSWERS, length, softmax
from vision.sighting import UNREAD

_THRESHOLDS = (0.8, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995, 0.999)
_WRONG_AT_MOST = 0.0025
_SIDE = 288
_UNUSUAL = dict.fromkeys(FAMILIES, 0.07)
"""The share of cards from each family of unusual decks."""


def _temperature(reader: Reader, name: str, classes: int, sample: Callable[[], samples.Sample], count: int) -> float:
    """Fitted on the first `classes` answers alone."""
    cuttings, answers = zip(*(sample() for _ in range(count)), strict=True)
    logits = np.concatenate([reader.witnesses.read(name, list(cuttings[n : n + 64]))[0] for n in range(0, count, 64)])
    right = np.array(answers)[:, 0].astype(int)
    logits, right = logits[right < classes, :classes], right[right < classes]
    surprise = {t: -np.log(softmax(logits / t)[np.arange(len(right)), right]).mean() for t in np.arange(0.5, 3, 0.05)}
    return round(float(min(surprise, key=surprise.__getitem__)), 2)


def temperatures(reader: Reader, art: Art, count: int, seed: int) -> tuple[float, float]:
    rng = np.random.default_rng(seed)
    # The index reader is only ever shown dark ink on pale paper.
    indexed, mixed = Studio(art, rng, 0, 0.4, _UNUSUAL | {"black": 0}), Studio(art, rng, 0.4, 0.4, _UNUSUAL)
    return (
        _temperature(reader, "index_reader", INDEX_ANSWERS[0], lambda: samples.index_crop(indexed), count),
        # Confidence is about a face's value. Whether a strange joker is taken for a strange back has no bearing on it.
        _temperature(reader, "face_reader", FACES.index("back"), lambda: samples.face_crop(mixed), count),
    )


def readings(reader: Reader, art: Art, count: int, seed: int) -> Iterator[tuple[float, bool]]:
    """For photos of one card, hard ones among them: the confidence, and whether the value is right."""
    rng = np.random.default_rng(seed)
    studio = Studio(art, rng, 0.1, 0.5, _UNUSUAL)
    for _ in range(count):
        card, height = studio.take("face", subject=True), log_uniform(rng, 90, 220)
        centre = card.corners.mean(axis=0)
        matrix = motion(_SIDE / 2, _SIDE / 2, 0, height / HEIGHT) @ studio.view(centre)
        scene = studio.stage(_SIDE, _SIDE, height)
        scene.lay(card, matrix)
        if rng.random() < 0.4:
            studio.scatter(scene, matrix, centre, 200, "chip", "finger")
        for seen in reader.read(photograph(scene.pixels, rng, height / 90)):
            if seen.card != UNREAD and length(seen.points.mean(axis=0) - _SIDE / 2) < height:
                yield seen.confidence, value(seen.card) == value(card.code)


def threshold(results: list[tuple[float, bool]]) -> float:
    """The lowest at which no more than one stated value in 400 is wrong, on photos that are harder than a table's."""
    for least in _THRESHOLDS:
        stated = [right for confidence, right in results if confidence >= least]
        if stated.count(False) <= _WRONG_AT_MOST * len(stated):
            return least
    return _THRESHOLDS[-1]
