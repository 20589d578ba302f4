"""Deals cards through ray-traced lip rigs, and the pipeline that the table uses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from models.lip import film, stock
from models.lip.pulls import Passed, Plan, plan
from models.lip.rigs import Shape, random_rig
from models.measure.marks import mark_rig, mark_shoe
from models.render.art import Art
from models.render.ink import Rng, pick
from models.render.lip import needs_the_whole_width
from models.render.styles import Designer
from vision.read.detector import Detector
from vision.sabot.watcher import SabotWatcher
from vision.sighting import Sighting

_FRAMES, _REST = 1000, 6
"""Of each rig's film, which is about 20 cards; and the least between two pulls."""
_ODD = 0.3
_SLOTS: tuple[Shape, ...] = ("slot", "plinth")
_TOLD = {"back": "face up", "plain": "plain", "returned": "returned", "two": "doubt"}
"""What the table should be told of each odd thing."""


def shoe(designer: Designer, rng: Rng, *, odd: bool) -> tuple[Plan, stock.Stock]:
    """A rig within the manual's limits, with a deck of its own. Its film ends between two pulls."""
    style = designer.style(no_index=0.1)
    rig = random_rig(rng, fair=True, shape=pick(rng, _SLOTS if needs_the_whole_width(style) else (*_SLOTS, "corner")))
    deck = stock.one_deck(style, rng, [designer.back(), designer.back(), designer.stop()])
    return plan(rng, rig, deck.labels, _FRAMES, odd=_ODD * odd, rest=_REST).whole_pulls(), deck


def _watched(detector: Detector, dealt: Plan, deck: stock.Stock, width: int) -> list[Sighting]:
    watcher, frames = SabotWatcher(detector), enumerate(film.frames(dealt, deck, width))
    return [seen for number, frame in frames for seen in watcher.feed(frame, number / film.RATE)] + watcher.finish()


def _mark_oddities(truth: Sequence[Passed], seen: Sequence[Sighting]) -> Counter[str]:
    """Each pull of one odd thing is `told` as what it was, `asked` about, `silent`, or `mistaken` for another thing."""
    marks, starts = Counter[str](), sorted({each.enters for each in truth})
    for start, end in zip(starts, [*starts[1:], np.inf], strict=True):
        whats = [each.what for each in truth if each.enters == start]
        told = [each for each in seen if start <= round(each.time * film.RATE) < end]
        # A card that was pushed back is rightly not told of when it leaves again.
        is_again = [each.what for each in truth if each.enters < start][-1:] == ["returned"]
        if len(whats) == 1 and not is_again and (wanted := _TOLD.get(whats[0])):
            is_asked = all(each.kind in ("doubt", "plain") or (each.kind, each.card) == ("card", "??") for each in told)
            outcome = "told" if wanted in {each.kind for each in told} else "asked" if is_asked else "mistaken"
            marks[f"{whats[0]} {outcome if told else 'silent'}"] += 1
    return marks


def varied(
    detector: Detector, art: Art, cards: int, seed: int, *, odd: bool, width: int = 400
) -> Iterator[Counter[str]]:
    """The marks of each rig, until so many cards have passed. With `odd`, only the odd things among them are marked."""
    designer, passed = Designer(art, np.random.default_rng(seed)), 0
    for number in count():
        if passed >= cards:
            return
        dealt, deck = shoe(designer, np.random.default_rng((seed, number)), odd=odd)
        seen, passed = _watched(detector, dealt, deck, width), passed + len(dealt.truth)
        if odd:
            yield _mark_oddities(dealt.truth, seen)
        else:
            read = [each.card for each in seen if each.kind == "card"]
            yield mark_rig(mark_shoe([each.what for each in dealt.truth], read), len(seen) - len(read))
