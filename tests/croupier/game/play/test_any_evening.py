"""What must hold after any entries at all, sensible or not."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from croupier.game.log import as_json, check_log
from croupier.game.money.bets import Money
from croupier.game.money.postings import gains, summed
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import Deal, Say, Show
from croupier.game.play.state import Game, verdict
from croupier.record.export import log_lines
from croupier.record.stored import verdict_body
from croupier.table import fold
from croupier.table.public import public, public_view
from tests.croupier.game.sessions import HOUSES, evening, stepped

REPLAYED = ("coup", "player", "banker", "verdict", "fault", "winner", "cognette", "bank", "restored")


def can_change_a_result(text):
    if text == "nonsense":
        return False
    entry = parse_entry(text)
    if isinstance(entry, Deal):
        return entry.to is not None
    return not isinstance(entry, Money | Show | Say) or text in ("undo", "nocard", "bet:stands", "bet:returned")


def check_evening(seed, length=150):
    house, open_play = HOUSES[seed % len(HOUSES)], seed % 2 == 0
    state, coups = fold.State(Game(house, open=open_play)), {}
    for text in evening(Random(seed), length, house, open_play):
        before, state = verdict(state.game), stepped(state, text)
        game, now = state.game, verdict(state.game)
        coups = {number: closing for number, closing in coups.items() if number < game.number}
        coups |= {closing.number: closing for closing in (*game.history, now)}
        if before.winner and not can_change_a_result(text):
            after = coups[before.number]
            assert (after.winner, after.cognette) == (before.winner, before.cognette), text
        if text != "undo" and before.winner and before.number in coups:
            assert coups[before.number].postings[: len(before.postings)] == before.postings, text
    public_view(public(state), "fr")

    finished = [closing for _, closing in sorted(coups.items()) if closing.final.ended]
    for closing in finished:
        assert all(sum(posting[:3]) == 0 for posting in closing.postings)
        if not summed(closing.postings, "waived") and not closing.pending:
            due = gains(closing.settlement.staked, closing.winner, house)
            assert summed(closing.postings, "moved", "owed", "settled") == due
    lines = list(log_lines(verdict_body(closing) | {"time": "", "opened": []} for closing in finished))
    for closing, (at, again) in zip(finished, check_log(lines), strict=True):
        live, replayed = as_json(closing), as_json(again)
        assert {key: live[key] for key in REPLAYED} == {key: replayed[key] for key in REPLAYED}, lines[at - 1]


@pytest.mark.slow
@settings(max_examples=20, phases=[Phase.generate], derandomize=True)  # A smaller seed is no simpler.
@given(st.integers(0, 10**6))
def test_a_result_stays_money_adds_up_and_the_log_replays(seed):
    check_evening(seed)
