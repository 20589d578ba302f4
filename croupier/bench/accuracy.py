"""How many rendered coups the overhead camera gets right, in random rooms, alone and with the sabot camera."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from croupier.app import Replay
from croupier.bench.coups import FAULTS, LAYOUTS, MANNERS, Script, act, invent
from croupier.game.play.state import Verdict
from croupier.game.rules.cards import Card, Hand
from croupier.game.rules.house import STANDARD
from models.render.card import Printed, print_card
from models.render.ink import pick
from models.render.own import own_card
from models.render.room import random_room
from models.render.table import TableFilm
from vision.overhead.watcher import OverheadWatcher
from vision.read.detector import Detector
from vision.sighting import Sighting

if TYPE_CHECKING:
    from models.render.art import Art

Decks = Callable[[int], Callable[[str], Printed]]
"""For each seed, what prints a card from its code."""

_COUPS_A_TABLE = 5
_SIZE = (896, 504)
_RATE = 15
"""Frames a second: all that the watcher looks at."""


def _hands(verdict: Verdict) -> list[object]:
    """By value. A hand's first two cards come in no order."""
    hands = ([str(card.value) for card in verdict.played.faces(hand)] for hand in Hand)
    return [(sorted(values[:2]), values[2:]) for values in hands]


def _outcome(script: Script, verdicts: list[Verdict], alarmed: bool) -> str:
    faults = {verdict.fault for verdict in verdicts} - {None}
    if (faults or alarmed) and not script.key.fault:
        return "false_alarm"
    if any(verdict.status == "unresolved" for verdict in verdicts):
        return "question"
    if script.key.fault and not faults:
        return "missed_misdeal"
    right = [(_hands(verdict), verdict.fault) for verdict in verdicts] == [(_hands(script.key), script.key.fault)]
    return "right" if right else "other_error"


def unseen_decks(art: "Art") -> Decks:
    """A deck for each seed, designed from art that was left out of training."""
    from models.render.styles import Designer

    rng = np.random.default_rng(0)
    designer = Designer(art, rng)

    def deck(seed: int) -> Callable[[str], Printed]:
        rng.bit_generator.state = np.random.default_rng(seed).bit_generator.state
        style = designer.style()
        return cache(lambda code: print_card(style, code, rng))

    return deck


def one_table(detector: Detector, seed: int, decks: Decks | None = None) -> Iterator[str]:
    """The outcome of each coup at one invented table, by default with our own deck.

    One coup is misdealt. Every fourth table also has a sabot camera, which is not filmed and makes no mistake.
    At half of the tables the hands overlap, in one of the ways of `LAYOUTS` for each coup.
    """
    rng = np.random.default_rng(seed)
    film = TableFilm(rng, _SIZE, random_room(rng, _SIZE[0]), deck=decks(seed) if decks else own_card, rate=_RATE)
    watcher, table = OverheadWatcher(detector), Replay(STANDARD)
    manner, misdealt = MANNERS[seed % len(MANNERS)], rng.integers(_COUPS_A_TABLE)
    for number in range(_COUPS_A_TABLE):
        script = invent(rng, pick(rng, FAULTS) if number == misdealt else None)
        layout = pick(rng, ("fanned", *LAYOUTS[1:])) if seed // 4 % 2 else "apart"
        verdicts, alarmed = list[Verdict](), False
        for step in chain(film.wait(0.2), act(film, script, manner, rng, layout)):
            if not isinstance(step, Card):
                for news in table.saw(watcher.feed(step, film.camera.time)):
                    verdicts += [news] if isinstance(news, Verdict) else []
                    alarmed |= table.fault is not None and not table.table.game.coup.ended
            elif seed % 4 == 0:
                table.inputs.sighted(Sighting(str(step), 1, film.camera.time))
        yield _outcome(script, verdicts, alarmed)


def measure(detector: Detector, coups: int, seed: int = 0, decks: Decks | None = None) -> Iterator[Counter[str]]:
    """The running totals, after each table."""
    totals = Counter(dict.fromkeys(("coups", "right", "question", "false_alarm", "missed_misdeal", "other_error"), 0))
    for table in range(-(-coups // _COUPS_A_TABLE)):
        totals.update(one_table(detector, seed + table, decks), coups=_COUPS_A_TABLE)
        yield totals
