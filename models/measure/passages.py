"""Deals rendered cards past a rendered sabot camera, through the pipeline that the table uses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

import numpy as np

from models.measure.marks import mark_passage
from models.render.art import Art
from models.render.card import HEIGHT, Style, print_card
from models.render.ink import Rng, log_uniform, pick
from models.render.passage import RATE, SMALL, Rig, SabotFilm
from models.render.styles import Designer
from vision.crops import RANKS, SUITS
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher

_SHOE = 20
"""Cards dealt before the deck, the mounting and the light are changed."""
LIMITS: dict[str, tuple[float, ...]] = {
    "index_height": (32, 24, 20, 16, 12, 9),
    "defocus": (1, 1.5, 2, 3, 4),
    "shutter": (1 / 250, 1 / 120, 1 / 60, 1 / 30),
    "tilt": (30, 45, 55, 65),
    "light": (0.4, 0.2, 0.1, 0.05),
}


def _deal(reader: Reader, style: Style, rig: Rig, cards: int, rng: Rng) -> Counter[str]:
    film, watcher, clock = SabotFilm(rig, rng), SabotWatcher(reader), count(0, 1 / RATE)
    marks: Counter[str] = Counter()
    code = "AS"
    for _ in range(cards):
        code = code if rng.random() < 0.15 else pick(rng, RANKS) + pick(rng, SUITS)
        manner = pick(rng, ("steady",) * 4 + ("fast",) * 4 + ("pause", "waver"))
        frames = chain(
            film.idle(0.1), film.pull(print_card(style, code, rng), manner, rng.uniform(0.8, 1.5)), film.idle(0.15)
        )
        marks.update(mark_passage(code, [s.card for frame in frames for s in watcher.feed(frame, next(clock))]))
    return marks


def varied(reader: Reader, art: Art, cards: int, seed: int) -> Iterator[Counter[str]]:
    """The marks of each run of `_SHOE` cards."""
    rng = np.random.default_rng(seed)
    designer = Designer(art, rng)
    for dealt in range(0, cards, _SHOE):
        rig = replace(
            SMALL,
            card_height=rng.uniform(150, 200),
            heading=pick(rng, (0, 1, 2, 3)) * np.pi / 2 + rng.normal(0, 0.1),
            tilt=np.radians(rng.uniform(0, 25)),
            light=rng.uniform(0.45, 1.1),
            ceiling=rng.uniform(20, 160),
            defocus=rng.uniform(0.3, 0.8),
            shutter=log_uniform(rng, 1 / 1000, 1 / 250),
            grain=rng.uniform(1, 4),
        )
        yield _deal(reader, designer.style(no_index=0.1), rig, min(_SHOE, cards - dealt), rng)


def limits(reader: Reader, art: Art, cards: int, seed: int) -> Iterator[tuple[str, float, Counter[str]]]:
    """Worsen one thing at a time, on the same decks and cards."""
    designer = Designer(art, np.random.default_rng(seed))
    styles = [designer.style() for _ in range(max(1, cards // 8))]
    for name, amounts in LIMITS.items():
        for amount in amounts:
            rng, marks = np.random.default_rng(seed), Counter[str]()
            for style in styles:
                change: dict[str, Any] = {name: np.radians(amount) if name == "tilt" else amount}
                if name == "index_height":
                    change = {
                        "card_height": min(225, amount * HEIGHT / (style.rank_height + style.gap + style.suit_height))
                    }
                marks.update(_deal(reader, style, replace(SMALL, **change), min(8, cards), rng))
            yield name, amount, marks
