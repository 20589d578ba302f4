"""Plays the script at a real table. The table learns the cards only from the pictures, through the real reader."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile

import numpy as np

from croupier.demo.script import STOP, Sabot
from croupier.game.play.entries import BANK_STANDS, NO_CARD, Deal, Entry, Place
from croupier.game.text import Refused
from croupier.table.inputs.intake import Inputs
from croupier.table.table import Table
from croupier.table.view import PublicView
from models.render.card import Printed
from models.render.lip import SLOT, LipFilm
from models.render.own import own_card, stop_card
from vision.crops import Image

_MANNERS = ("steady", "steady", "steady", "fast", "fast", "pause", "waver")
_RIG = replace(SLOT, size=(480, 180), rate=30)
_PACE = 0.6
"""Of a real hand's, so that the card can be seen going by."""
_FIRST_SEAT, _BANK = 3, 1000

# In seconds of film.
_BETWEEN_CARDS_S = 0.3
_CALL_S, _RESULT_S, _MISDEAL_S = 1.0, 2.5, 5.0
"""For a visitor to read a call; a result or a question; a misdeal and its remedy."""
_PATIENCE_S = 10.0
"""For the reader to tell of a card. After that the card was missed, and play goes on without it."""
_MOST_REMEDIES = 10
"""In a row. The script needs two, and a visitor's presses a few more."""


class Dealer:
    """A source of frames. It presses between them, so a slow machine slows the game and never muddles it.

    Like a croupier it follows the console: it waits for its cards to show there, answers questions and rules on
    misdeals. A coup that a visitor's presses have spoilt is voided, and the next is played as written.
    """

    is_recording = True

    def __init__(self, seed: int = 0) -> None:
        self._rng = random.Random(seed)
        self._film = LipFilm(_RIG, np.random.default_rng(seed))
        self._seated = threading.Event()
        self._inputs: Inputs
        self._table: Table
        self._sabot: Sabot

    def sit_at(self, inputs: Inputs) -> None:
        self._inputs, self._table = inputs, inputs.table
        self._sabot = Sabot(inputs.table.game.house, self._rng)
        self._seated.set()

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        self._seated.wait()
        return zip(self._frames(), count(0, 1 / _RIG.rate), strict=False)

    def _frames(self) -> Iterator[Image]:
        while True:
            if self._table.game.between_shoes or self._sabot.is_empty or self._table.view().shoe.to_burn:
                yield from self._new_shoe()
            yield from self._bet() if self._table.game.order.bank else self._film.idle(_CALL_S)
            if self._table.game.house.close_bets:
                self._press("close")
            yield from self._play(self._sabot.coup(self._table.game.order))
            yield from self._settle()

    def _new_shoe(self) -> Iterator[Image]:
        self._press("shoe")
        yield from self._remedy()
        for card in self._sabot.shuffled():
            yield from self._draw(own_card(str(card)))
        yield from self._wait_until(lambda view: view.shoe.to_burn == 0)

    def _bet(self) -> Iterator[Image]:
        """A new bank if one is due, and a banco from across the table."""
        view = self._table.view()
        banker = view.bank.banker or view.bank.offered_to or _FIRST_SEAT
        if view.bank.amount is None:
            self._press(f"bank:{banker}={_BANK}")
        yield from self._film.idle(_CALL_S)
        self._press(f"banco:{(banker - 1 + view.seats // 2) % view.seats + 1}")
        yield from self._film.idle(_CALL_S)

    def _play(self, coup: list[Entry]) -> Iterator[Image]:
        before, drawn = self._table.view(), list[Deal]()
        burnt = 0 if before.ended else len(before.burnt)
        for entry in coup:
            if isinstance(entry, Deal):
                if entry.to:
                    yield from self._catch_up(drawn, burnt)
                yield from self._draw(own_card(str(entry.card)))
                drawn.append(entry)
            elif entry == STOP:
                yield from self._draw(stop_card())
            else:
                yield from self._catch_up(drawn, burnt)
                self._press(str(entry))
        yield from self._catch_up(drawn, burnt)

    def _draw(self, card: Printed) -> Iterator[Image]:
        manner = self._rng.choice(_MANNERS) if self._table.view().coup > 1 else "steady"
        yield from self._film.pull(card, manner, _PACE)
        yield from self._film.idle(_BETWEEN_CARDS_S)

    def _catch_up(self, drawn: list[Deal], burnt: int) -> Iterator[Image]:
        """Waits until the table has the cards that were drawn, and then deals with whatever it raises."""
        yield from self._wait_until(lambda view: _cards_out(view) >= burnt + len(drawn))
        yield from self._film.idle(_CALL_S)
        yield from self._remedy(drawn[-1])

    def _wait_until(self, is_so: Callable[[PublicView], bool]) -> Iterator[Image]:
        return takewhile(lambda _: not is_so(self._table.view()), self._film.idle(_PATIENCE_S))

    def _remedy(self, last: Deal | None = None) -> Iterator[Image]:
        for _ in range(_MOST_REMEDIES):
            view = self._table.view()
            if answer := _answer(view, last):
                yield from self._film.idle(_RESULT_S)
                self._press(answer)
            elif view.misdeal and view.misdeal.rulings:
                yield from self._film.idle(_MISDEAL_S)
                self._press(view.misdeal.rulings[0].entry)
            else:
                return

    def _settle(self) -> Iterator[Image]:
        yield from self._film.idle(_RESULT_S - _CALL_S)
        if self._table.view().winner is None:
            self._press("rule:void")
        self._press("end")
        yield from self._remedy()
        if self._table.view().cognette.due:
            yield from self._film.idle(_CALL_S)
            self._press("paid")
        if self._table.game.between_shoes:
            yield from self._film.idle(_RESULT_S)

    def _press(self, entry: str) -> None:
        # A visitor may press too, and so make one of the dealer's own presses pointless.
        with suppress(Refused):
            self._inputs.submit(entry, "demo")


def _cards_out(view: PublicView) -> int:
    return len(view.player.cards + view.banker.cards + view.unplaced + view.burnt)


def _answer(view: PublicView, last: Deal | None) -> str | None:
    """The true answer to the table's question, if the dealer has one. `last` is the card that was drawn last."""
    if not (asked := view.question):
        return None
    true: list[Entry] = [STOP, NO_CARD, BANK_STANDS]
    if asked.id:
        true += [Place(asked.id, last.to)] if last and last.to and last.to != "?" else []
        true.append(Place(asked.id, "burn"))
    offered = {choice.entry for choice in asked.answers}
    return next((str(entry) for entry in true if str(entry) in offered), None)
