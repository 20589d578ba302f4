import pytest

from croupier.bench import journal as bench
from croupier.game.rules.house import STANDARD
from croupier.record.journal import Journal
from croupier.record.review import Review
from croupier.table.table import Table


@pytest.mark.slow
def test_it_gives_each_figure_for_both_journals(monkeypatch):
    monkeypatch.setattr(bench, "_ROUNDS", 1)
    figures = bench.measure_journal(200)
    assert figures["coups"] == 200
    assert all(set(pair) == {"empty", "full"} for pair in figures["milliseconds"].values())


@pytest.mark.slow
def test_the_work_of_starting_and_reviewing_does_not_grow_with_the_journal(tmp_path):
    """Counted in SQLite's own steps, which unlike time are the same on every run."""
    steps = []
    for shoes in (40, 160):
        bench._build(folder := tmp_path / str(shoes), shoes)
        with Journal(folder, write=True) as journal:
            steps.append(ticks := [])
            journal._db.set_progress_handler(lambda ticks=ticks: ticks.append(1), 100)
            table = Table(journal, STANDARD, open_play=False)
            review = Review(journal, table.game, None)
            assert table.health()["ok"] and table.view().coup == (shoes + 1) * 50
            assert review.coup_at("2000-01-01T20:07:00.000+00:00") == 1007
            assert [coup.coup % 50 for coup in review.coups(incidents=True).coups] == [26] * 30
            assert review.coup(1026).misdeal.what == "A card fell from the table."
    assert len(steps[1]) < 1.1 * len(steps[0])
