"""Start-up, resume and review on a journal of many coups, beside the same on one that holds a single shoe.

The long past is one played shoe, copied in SQL with its numbers and times moved on. Its rows have the size and the
indexes of real ones, but not their hashes; the shoe in hand is played through the table and is whole.
"""

import random
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from croupier.game.play.state import Game
from croupier.game.rules.cards import DECK
from croupier.game.rules.house import STANDARD
from croupier.game.rules.referee import Step
from croupier.record.journal import Journal
from croupier.record.ledger import ledger
from croupier.record.review import Review
from croupier.record.rows import FILE_NAME
from croupier.table import fold
from croupier.table.inputs.intake import Inputs
from croupier.table.resume import checkpoint_of, resume
from croupier.table.table import Table

_SHOE = 50
_START = datetime(2000, 1, 1, tzinfo=UTC)
_ROUNDS = 9

_COPY = f"""
WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies)
INSERT INTO journal
SELECT seq + n * :rows, strftime('%Y-%m-%dT%H:%M:%f+00:00', time, '+' || n || ' hours'), kind, coup + n * {_SHOE},
    source, id || '-' || n, body, hash
FROM copies CROSS JOIN played
"""


def measure_journal(coups: int = 1_000_000, folder: Path | None = None) -> dict[str, Any]:
    """Median milliseconds of the processor, `empty` and `full` in turn. A million coups need 8 GB in `folder`."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        shoes = {"empty": 0, "full": max(2, coups // _SHOE)}
        for name, count in shoes.items():
            _build(Path(scratch, name), count)
        rounds = [{name: _measure(Path(scratch, name), count) for name, count in shoes.items()} for _ in range(_ROUNDS)]
        return {
            "coups": shoes["full"] * _SHOE,
            "megabytes": round(Path(scratch, "full", FILE_NAME).stat().st_size / 1e6),
            "milliseconds": {
                job: {name: round(statistics.median(each[name][job] for each in rounds), 2) for name in shoes}
                for job in rounds[0]["empty"]
            },
        }


def _build(folder: Path, shoes: int) -> None:
    if shoes:
        _play_shoe(folder, 0)
        with closing(sqlite3.connect(folder / FILE_NAME)) as db:
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000")
            db.execute("CREATE TEMP TABLE played AS SELECT * FROM journal")
            (rows,) = db.execute("SELECT seq FROM head").fetchone()
            db.execute(_COPY, {"copies": shoes - 1, "rows": rows})
            db.execute("UPDATE head SET seq = seq * ?", (shoes,))
            db.commit()
    _play_shoe(folder, shoes)


def _play_shoe(folder: Path, shoes_before: int) -> None:
    now, rng = _START + timedelta(hours=shoes_before), random.Random(0)
    cards = [str(card) for card in rng.sample(DECK * STANDARD.decks, len(DECK) * STANDARD.decks)]
    with Journal(folder, write=True) as journal:
        state = fold.State(Game(open=False, number=shoes_before * _SHOE + 1))
        journal.append([checkpoint_of(state)], now.isoformat())
        table = Table(journal, STANDARD, open_play=False, clock=lambda: now)
        inputs = Inputs(table)

        def enter(*entries: str) -> None:
            for entry in entries:
                inputs.submit(entry, "api", id=None if entry[0].isupper() else f"{shoes_before}:{rng.random()}")

        enter("session", "shoe")
        for number in range(_SHOE):
            now += timedelta(minutes=1)
            enter("bank:1000", "bet:600", *(cards.pop() for _ in range(4)), "show:P", "show:B")
            while (turn := table.view().turn).step in (Step.DRAW, Step.CHOOSE) and turn.hand:
                enter(f"{turn.hand.letter}:{cards.pop()}")
            enter(*(("flag:dropped_card", "rule:stand") if number == _SHOE // 2 else ()), "end")


def _measure(folder: Path, shoes: int) -> dict[str, float]:
    def timed(job: Callable[[], object]) -> float:
        started = time.process_time()
        job()
        return (time.process_time() - started) * 1000

    def start() -> Table:
        with Journal(folder, write=True) as journal:
            return Table(journal, STANDARD, open_play=False, clock=lambda: _START + timedelta(hours=shoes + 1))

    def reviewing(job: Callable[[Review], object]) -> Callable[[], object]:
        return reading(lambda journal: job(Review(journal, game, None)))

    def reading(job: Callable[[Journal], object]) -> Callable[[], object]:
        def run() -> None:
            with Journal(folder, write=False) as journal:
                job(journal)

        return run

    game, middle = start().game, shoes // 2
    moment = (_START + timedelta(hours=middle, minutes=40)).isoformat(timespec="milliseconds")
    jobs = {
        "start": start,
        "resume": reading(resume),
        "newest_coups": reviewing(lambda review: review.coups()),
        "find_by_time": reviewing(lambda review: review.coups(review.coup_at(moment))),
        "one_coup": reviewing(lambda review: review.coup(middle * _SHOE + 30)),
        "page_of_incidents": reviewing(lambda review: review.coups(incidents=True)),
        "ledger": reading(lambda journal: list(ledger(journal, game.number, "en"))),
    }
    return {name: timed(job) for name, job in jobs.items()}
