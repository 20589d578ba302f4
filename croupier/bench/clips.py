"""Renders the recordings that the benchmark plays."""

from itertools import chain
from pathlib import Path

import numpy as np

from croupier.bench.coups import MANNERS, act, invent
from croupier.game.cards import DECK, Card
from models.render.ink import pick
from models.render.own import own_card
from models.render.passage import Rig, SabotFilm
from models.render.table import TableFilm
from models.render.video import recorder

_TABLE = (1280, 720)


def dealing(path: Path, cards: int = 30) -> None:
    """The sabot at its busiest: a card every second and a half, with no rest between coups."""
    rng = np.random.default_rng(0)
    film = SabotFilm(Rig(), rng)
    with recorder(path, Rig.size) as record:
        for _ in range(cards):
            manner = pick(rng, ("steady",) * 5 + ("fast",) * 3 + ("pause", "waver"))
            for frame in chain(film.idle(0.3), film.pull(own_card(str(pick(rng, DECK))), manner), film.idle(0.3)):
                record(frame)


def playing(overhead: Path, sabot: Path, coups: int = 3) -> None:
    """The same clean coups as each camera sees them, frame for frame."""
    rng = np.random.default_rng(0)
    table, lip = TableFilm(rng, _TABLE), SabotFilm(Rig(), rng)
    with recorder(overhead, _TABLE) as above, recorder(sabot, Rig.size) as below:
        for number in range(coups):
            for step in chain(table.wait(0.5), act(table, invent(rng, None), MANNERS[number % len(MANNERS)], rng)):
                if isinstance(step, Card):
                    pairs = zip(table.wait(1), lip.pull(own_card(str(step)), "fast"), strict=False)
                else:
                    pairs = zip([step], lip.idle(1), strict=False)
                for cloth, card in pairs:
                    above(cloth)
                    below(card)
