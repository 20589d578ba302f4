"""How many rendered coups the overhead camera gets right, alone and with the sabot camera."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from croupier.app import Replay
from croupier.bench.coups import FAULTS, MANNERS, Script, act, invent
from croupier.game.cards import Card, Hand
from croupier.game.house import STANDARD
from croupier.game.state import Verdict
from models.render.ink import pick
from models.render.own import own_card
from models.render.passage import RATE, SMALL, SabotFilm
from models.render.table import TableFilm
from vision.overhead.watcher import OverheadWatcher
from vision.read.reader import Reader
from vision.sabot.watcher import SabotWatcher

_COUPS_A_TABLE = 5
_SIZE = (896, 504)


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


def one_table(reader: Reader, seed: int) -> Iterator[str]:
    """The outcome of each coup at one invented table. One is misdealt, and every fourth table has both cameras."""
    rng, clock, sabot_clock = np.random.default_rng(seed), count(0, 1 / RATE), count(0, 1 / RATE)
    film, watcher, table = TableFilm(rng, _SIZE), OverheadWatcher(reader), Replay(STANDARD)
    sabot, lip = SabotWatcher(reader), SabotFilm(SMALL, rng)
    manner, misdealt = MANNERS[seed % len(MANNERS)], rng.integers(_COUPS_A_TABLE)
    for number in range(_COUPS_A_TABLE):
        script = invent(rng, pick(rng, FAULTS) if number == misdealt else None)
        verdicts, alarmed = [], False
        for step in chain(film.wait(0.2), act(film, script, manner, rng)):
            if not isinstance(step, Card):
                time = next(clock)
                for told in table.saw(watcher.feed(step, time), time):
                    verdicts += [] if isinstance(told, str) else [told]
                    alarmed |= table.fault is not None
            elif seed % 4 == 0:
                for frame in chain(lip.idle(0.1), lip.pull(own_card(str(step)), "fast"), lip.idle(0.15)):
                    for sighting in sabot.feed(frame, next(sabot_clock)):
                        table.inputs.sighted(sighting)
        yield _outcome(script, verdicts, alarmed)


def measure(reader: Reader, coups: int, seed: int = 0) -> Iterator[Counter[str]]:
    """The running totals, after each table."""
    totals = Counter(dict.fromkeys(("coups", "right", "question", "false_alarm", "missed_misdeal", "other_error"), 0))
    for table in range(-(-coups // _COUPS_A_TABLE)):
        totals.update(one_table(reader, seed + table), coups=_COUPS_A_TABLE)
        yield totals
