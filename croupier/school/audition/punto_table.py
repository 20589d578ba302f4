"""The money of a punto banco audition: a few guests' bets, the losers taken, and then the winners paid."""

from collections.abc import Iterator
from random import Random

from croupier.game.money.payouts import Bet, fate, payout
from croupier.game.play.entries import Say
from croupier.game.play.fold import play
from croupier.game.play.state import Game, judgement
from croupier.game.rules.house import House
from croupier.game.rules.referee import Judgement
from croupier.game.rules.scores import Score, score
from croupier.school import paying
from croupier.school.audition.cards import play_cards
from croupier.school.audition.script import ORDER, CroupierDuty, ScriptedCoup, ScriptStep, Stakes, whole_coup
from croupier.school.exercise import Beat, Wager

_GUESTS = 3
"""As many bets as a phone can show beside the cards."""
_PAYING: dict[Bet, str] = {"player": "paying player", "banker": "paying banker", "tie": "paying tie"}


class PuntoTable:
    def __init__(self, house: House, rng: Random) -> None:
        self._house, self._rng = house, rng

    def coup(self, skill: str, faulty: bool) -> ScriptedCoup:
        house, rng = self._house, self._rng
        seats = rng.sample(range(1, house.seats + 1), min(_GUESTS, house.seats))
        # Each hand is backed, so that most coups have a bet to take and one to pay.
        backed: list[Bet | None] = ["player", "banker", None]
        wagers = [paying.lay(seat, on, house, rng) for seat, on in zip(seats, backed, strict=False)]
        stakes = Stakes(wagers=tuple(sorted(wagers, key=lambda wager: wager.seat)))
        betting = ScriptStep(
            beat=Beat(bets_open=True), stakes=stakes, duties=(CroupierDuty(call="close", skill=ORDER, key=""),)
        )
        game, played = play_cards(play(Game(house, open=False), Say("close")), stakes, skill, faulty, rng)
        settling = list(self._settling(stakes, judgement(game)))
        return whole_coup((betting,), played, settling, [duty.said for step in settling[:1] for duty in step.duties])

    def _settling(self, stakes: Stakes, now: Judgement) -> Iterator[ScriptStep]:
        hands = {"player": tuple(map(str, now.player)), "banker": tuple(map(str, now.banker))}
        stakes, result = stakes.model_copy(update={"hands": hands}), score(now.player, now.banker, now.winner)
        losers, winners = ([it for it in stakes.wagers if fate(it.on, result) == its] for its in ("loses", "wins"))
        if losers:
            taken = (
                CroupierDuty(
                    call="take",
                    skill="bet fate",
                    key=str(it.seat),
                    why=paying.working(it, result, self._house),
                    seat=it.seat,
                )
                for it in losers
            )
            yield ScriptStep(beat=Beat(), stakes=stakes, duties=tuple(taken))
        if winners:
            left = stakes.model_copy(update={"wagers": tuple(it for it in stakes.wagers if it not in losers)})
            yield ScriptStep(beat=Beat(), stakes=left, duties=tuple(self._payment(it, result) for it in winners))

    def _payment(self, wager: Wager, result: Score) -> CroupierDuty:
        key = f"{wager.seat}={payout(wager.on, wager.stake, self._house).paid:.2f}"
        why = paying.working(wager, result, self._house)
        return CroupierDuty(call="pay", skill=_PAYING.get(wager.on, "paying pair"), key=key, why=why, seat=wager.seat)
