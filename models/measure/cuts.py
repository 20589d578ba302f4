"""Cuts out every frame from the middle of one card's pull to the middle of the next, as a source that stalls would."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from models.measure.passages import shoe
from models.render.art import Art
from models.render.card import print_card
from models.render.ink import pick
from models.render.lip import LipFilm
from models.render.styles import Designer
from vision.crops import RANKS, SUITS, Image
from vision.read.detector import Detector
from vision.sabot.watcher import SabotWatcher

_MIDDLE = 0.3, 0.7
"""The shares of a pull between which it is cut. Outside them its card may not be in view."""
_REST_S = 0.7


def outcome(detector: Detector, before: Sequence[Image], after: Sequence[Image], rate: float, lost: int) -> str:
    """What became of three cards, of which the second and third were cut. The clock leaps `lost` frames at the cut."""
    watcher, numbers = SabotWatcher(detector), (*range(len(before)), *(len(before) + lost + np.arange(len(after))))
    frames = zip((*before, *after), numbers, strict=True)
    kinds = [each.kind for frame, number in frames for each in watcher.feed(frame, float(number / rate))]
    return "asked" if "doubt" in kinds else "counted" if kinds == ["card"] * 3 else "silent"


def varied(detector: Detector, art: Art, cuts: int, seed: int) -> Iterator[Counter[str]]:
    """For each random rig, the outcome of one cut with the frames' true times, and with even ones."""
    designer = Designer(art, np.random.default_rng(seed))
    for number in range(cuts):
        style, rig = shoe(designer, rng := np.random.default_rng((seed, number)))
        film = LipFilm(rig, rng)
        cards = (print_card(style, pick(rng, RANKS) + pick(rng, SUITS), rng) for _ in range(3))
        empty, rest = list(film.idle(0.15)), list(film.idle(_REST_S))
        first, second, third = (list(film.pull(card, "steady")) for card in cards)
        start, end = (int(rng.uniform(*_MIDDLE) * len(pull)) for pull in (second, third))
        before, after = empty + first + rest + second[:start], third[end:] + rest
        lost = len(second) - start + len(rest) + end
        timings = {"late": lost, "even": 0}
        yield Counter(f"{name} {outcome(detector, before, after, rig.rate, gap)}" for name, gap in timings.items())
