"""Renders the recordings that the benchmark plays."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from croupier.bench.coups import MANNERS, act, invent
from croupier.game.rules.cards import DECK, Card
from models.render.ink import pick
from models.render.lip import SLOT, LipFilm
from models.render.own import own_card
from models.render.room import Room
from models.render.table import TableFilm
from models.render.video import recorder
from vision.crops import Image

SABOT_RATE = 120
_TABLE = (1920, 1080)
_ROOM = Room(card_pixels=150, tilt=30, layout=True, furniture=True, sleeves=True, shadows=True)
_LIP = replace(SLOT, rate=SABOT_RATE)


def dealing(path: Path, cards: int = 30) -> None:
    """A lip rig at its busiest: a card every second or so, with no rest between coups."""
    rng = np.random.default_rng(0)
    film = LipFilm(SLOT, rng)
    with recorder(path, SLOT.size, SLOT.rate) as record:
        for _ in range(cards):
            manner = pick(rng, ("steady",) * 5 + ("fast",) * 3 + ("pause", "waver"))
            for frame in chain(film.idle(0.3), film.pull(own_card(str(pick(rng, DECK))), manner), film.idle(0.3)):
                record(frame)


def playing(overhead: Path, sabot: Path, coups: int = 2) -> None:
    """The same clean coups as each camera sees them, over the same seconds."""
    rng = np.random.default_rng(0)
    table, lip = TableFilm(rng, _TABLE, _ROOM), LipFilm(_LIP, rng)
    with recorder(overhead, _TABLE, table.rate) as above, recorder(sabot, _LIP.size, _LIP.rate) as below:
        pull: Iterator[Image] = iter(())
        for number in range(coups):
            for step in chain(table.wait(0.5), act(table, invent(rng, None), MANNERS[1 + number % 2], rng)):
                if isinstance(step, Card):
                    pull = lip.pull(own_card(str(step)), "fast")
                    continue
                above(step)
                for frame in islice(chain(pull, lip.idle(1)), round(_LIP.rate / table.rate)):
                    below(frame)
