"""Plays the script at a real table. The table learns the cards only from the pictures, through the real reader."""

import random
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

import numpy as np

from croupier.demo.script import Action, coups
from croupier.game.cards import Card
from croupier.game.text import Refused
from croupier.table.inputs.intake import Inputs
from croupier.table.table import Table
from models.render.lip import SLOT, LipFilm
from models.render.own import own_card
from vision.crops import Image

_MANNERS = ("steady", "steady", "steady", "fast", "fast", "pause", "waver")
_RIG = replace(SLOT, size=(480, 180), rate=30)
_PACE = 0.6
"""Of a real hand's, so that the card can be seen going by."""


class Dealer:
    """A source of frames. It presses between them, so a slow machine slows the game and never muddles it."""

    is_recording = True

    def __init__(self, seed: int = 0) -> None:
        self._seed, self._rng = seed, random.Random(seed)
        self._film = LipFilm(_RIG, np.random.default_rng(seed))
        self._seated = threading.Event()
        self._inputs: Inputs
        self._table: Table

    def sit_at(self, inputs: Inputs) -> None:
        self._inputs, self._table = inputs, inputs.table
        self._seated.set()

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        self._seated.wait()
        return zip(self._frames(), count(0, 1 / _RIG.rate), strict=False)

    def _frames(self) -> Iterator[Image]:
        for coup in coups(self._seed):
            yield from self._act(self._bets())
            yield from self._act(coup)
            yield from self._act(self._settling())

    def _bets(self) -> Iterator[Action]:
        bank = self._table.view().bank
        if bank.amount is None or bank.sabot_passes:
            yield "bank:1000"
        yield from (f"banco:{self._rng.choice([seat for seat in range(2, 9) if seat != bank.banker])}", 0.6)

    def _settling(self) -> Iterator[Action]:
        if self._table.view().misdeal:
            yield from (5.0, "rule:restore")
        yield 2.5
        if self._table.view().winner is None:
            yield "rule:void"
        yield "end"
        if self._table.view().cognette.due:
            yield from (1.5, "paid")

    def _act(self, actions: Iterable[Action]) -> Iterator[Image]:
        for action in actions:
            if isinstance(action, Card):
                manner = self._rng.choice(_MANNERS) if self._table.view().coup > 1 else "steady"
                yield from self._film.pull(own_card(str(action)), manner, _PACE)
                yield from self._film.idle(0.3)
            elif isinstance(action, str):
                self._press(action)
            else:
                yield from self._film.idle(action)

    def _press(self, entry: str) -> None:
        unplaced = self._table.view().unplaced
        # A visitor may press too, and so make one of the dealer's own presses pointless.
        with suppress(Refused):
            self._inputs.submit(entry.replace("last", str(unplaced[-1].id)) if unplaced else entry, "demo")
