"""Deals rendered cards through rendered lip rigs, and the pipeline that the table uses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

import numpy as np

from models.measure.marks import mark_rig, mark_shoe
from models.render.art import Art
from models.render.card import Style, print_card
from models.render.ink import Rng, pick
from models.render.lip import CORNER, SLOT, LipFilm, LipRig, needs_the_whole_width, random_rig
from models.render.styles import Designer
from vision.crops import RANKS, SUITS, Image
from vision.read.detector import Detector
from vision.sabot.watcher import SabotWatcher
from vision.sighting import Sighting

SHOE = 20
"""Cards dealt before the rig and the deck are changed, and the reader must find its window again."""
_PROMPTLY_S = 0.14
"""From a card's leaving to the next thing that happens."""
_MANNERS = ("steady",) * 5 + ("fast",) * 4 + ("pause", "waver")
LIMITS: dict[str, tuple[float, ...]] = {
    "shutter": (1 / 500, 1 / 250, 1 / 120, 1 / 60),
    "defocus": (1.5, 3, 5),
    "light": (0.4, 0.2, 0.1),
    "flicker": (0.3, 0.5),
    "barrel": (0.3, 0.45),
}


def _trouble(film: LipFilm, rng: Rng) -> Iterable[Image]:
    """What now and then happens between two cards."""
    match int(rng.integers(30)):
        case 0:
            film.switch_lights(rng.uniform(0.35, 1.3))
        case 1:
            return film.carry(0.5)
        case 2:
            return film.reach_in(0.4)
    return ()


def pulls(style: Style, rig: LipRig, cards: int, rng: Rng) -> Iterator[tuple[list[str], Iterable[Image]]]:
    """The cards of each pull, and its frames. One in 25 draws a second card nose to tail behind the first."""
    film, code = LipFilm(rig, rng), "AS"
    yield [], film.idle(0.15)
    while cards > 0:
        codes = []
        for _ in range(2 if cards > 1 and rng.random() < 0.04 else 1):
            codes.append(code := code if rng.random() < 0.15 else pick(rng, RANKS) + pick(rng, SUITS))
        first, *others = (print_card(style, each, rng) for each in codes)
        pull = film.pull(first, pick(rng, _MANNERS), rng.uniform(0.9, 1.6), [(c, rng.uniform(0, 6)) for c in others])
        yield codes, chain(_trouble(film, rng), film.idle(0.04), pull, film.idle(_PROMPTLY_S))
        cards -= len(codes)


def deal(detector: Detector, style: Style, rig: LipRig, cards: int, rng: Rng) -> Counter[str]:
    """The marks of one shoe. A pull is `late` if its card was told of, but not before the next pull began."""
    watcher, clock = SabotWatcher(detector), count(0, 1 / rig.rate)
    dealt, seen, late = list[str](), list[Sighting](), 0
    for codes, frames in pulls(style, rig, cards, rng):
        told = [each for frame in frames for each in watcher.feed(frame, next(clock))]
        dealt, seen, late = dealt + codes, seen + told, late + (bool(codes) and not told)
    seen += watcher.finish()
    read = [each.card for each in seen if each.kind == "card"]
    marks = mark_rig(mark_shoe(dealt, read), len(seen) - len(read))
    marks.update(late=max(0, late - marks["missed"]))
    return marks


def shoe(designer: Designer, rng: Rng) -> tuple[Style, LipRig]:
    style = designer.style(no_index=0.1)
    return style, random_rig(rng, whole_width=needs_the_whole_width(style))


def varied(detector: Detector, art: Art, cards: int, seed: int) -> Iterator[Counter[str]]:
    """The marks of each run of `SHOE` cards."""
    designer = Designer(art, np.random.default_rng(seed))
    for dealt in range(0, cards, SHOE):
        rng = np.random.default_rng((seed, dealt))
        yield deal(detector, *shoe(designer, rng), min(SHOE, cards - dealt), rng)


def limits(detector: Detector, art: Art, cards: int, seed: int) -> Iterator[tuple[str, float, Counter[str]]]:
    """Worsen one thing at a time, on the same decks and cards, through a corner and a slot in turn."""
    designer = Designer(art, np.random.default_rng(seed))
    styles = [designer.style() for _ in range(max(1, cards // 10))]
    for name, amounts in LIMITS.items():
        for amount in amounts:
            rng, marks = np.random.default_rng(seed), Counter[str]()
            for number, style in enumerate(styles):
                change: dict[str, Any] = {name: amount, "size": (384, 240)}
                rig = replace((CORNER, SLOT)[number % 2], **change)
                marks.update(deal(detector, style, rig, min(10, cards), rng))
            yield name, amount, marks
