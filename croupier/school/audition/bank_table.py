"""The money of a Chemin de Fer audition. The guests' choices come from the seed, and every key from the bank."""

from decimal import Decimal
from random import Random

from croupier.game.money import bank as banking
from croupier.game.money.bank import Bank
from croupier.game.money.bets import STANDING
from croupier.game.notation.parsing import parse_line
from croupier.game.play.fold import play_all
from croupier.game.play.state import Game, verdict
from croupier.game.rules.house import CENT, House
from croupier.game.text import Text
from croupier.school import money
from croupier.school.audition.cards import play_cards
from croupier.school.audition.script import (
    ORDER,
    CroupierDuty,
    Said,
    ScriptedBet,
    ScriptedCoup,
    ScriptStep,
    Stakes,
    also_fair,
    pile,
    whole_coup,
)
from croupier.school.exercise import Beat

_BANCOS, _HALVES, _PASSES = 0.4, 0.2, 0.25
"""How often guests call banco, one calls avec la table, and a Banker who has won passes."""
_RICH = 20_000
"""A Banker with this much always passes, so that the piles stay small enough to count on a phone."""


class BankTable:
    """Carries the bank from coup to coup."""

    def __init__(self, house: House, rng: Random) -> None:
        self._house, self._rng = house, rng
        self._game = Game(house, open=False)

    @property
    def _bank(self) -> Bank:
        return self._game.bank

    def coup(self, skill: str, faulty: bool) -> ScriptedCoup:
        announcing, betting = self._announcing(), self._betting()
        self._enter("close")
        taken = tuple(ScriptedBet(seat=seat or STANDING, plaques=pile(size)) for seat, size in self._stakes())
        self._game, played = play_cards(self._game, self._on_the_table(bets=taken), skill, faulty, self._rng)
        settling = self._settling()
        # The cognette and a loser's sabot can be called as soon as the cards show. A pass must first be heard.
        owed = [duty.said for step in settling if not step.beat.says for duty in step.duties]
        return whole_coup((announcing, betting), played, settling, owed)

    def _enter(self, line: str) -> None:
        self._game = play_all(self._game, parse_line(line))

    def _stakes(self) -> list[tuple[int | None, Decimal]]:
        return [(stake.seat, stake.amount) for stake in banking.stakes(self._bank, self._house)]

    def _on_the_table(self, bets: tuple[ScriptedBet, ...] = ()) -> Stakes:
        bank = self._bank
        return Stakes(banker=bank.banker, bank=pile(bank.amount), bets=bets, passed_by=bank.passed_by)

    def _announcing(self) -> ScriptStep:
        beat, offered = Beat(bets_open=True), banking.offered_to(self._bank, self._house)
        if self._bank.suite is not None:
            self._enter(f"take:{offered}")
            beat = Beat(who="banker", says=Text("I take la suite."), bets_open=True)
        elif self._bank.amount is None:
            self._enter(f"bank:{offered or self._rng.randint(1, self._house.seats)}={self._rng.randint(8, 60) * 50}")
            beat = Beat(who="banker", says=Text("I take the bank."), bets_open=True)
        duty = CroupierDuty(call="bank", skill="new bank", key=f"{self._bank.amount:.2f}")
        return ScriptStep(beat=beat, stakes=self._on_the_table(), duties=(duty,))

    def _betting(self) -> ScriptStep:
        """Every guest bets at the same beat, so that closing the bets is never too early."""
        bank, rng = self._bank, self._rng
        others = [seat for seat in range(self._house.seats + 1) if seat != bank.banker]
        seats, bancos = rng.sample(others, min(len(others), rng.randint(2, 3))), rng.random() < _BANCOS
        if bancos and bank.suivi is not None and bank.suivi not in seats:
            seats[0] = bank.suivi
        bets, limits = (self._bancos(seats), []) if bancos else self._fading(seats)
        skill = "banco priority" if bancos else "who holds the cards"
        why = (money.SUIVI if bancos else money.LARGEST_STAKE) + money.PRIORITY
        if not bancos and any(bet.says for bet in bets):
            why = Text("Avec la table is a banco for half the bank. Its caller takes the cards.")
        hand = CroupierDuty(call="hand", skill=skill, key=str(banking.holds_cards(self._bank, self._house)), why=why)
        duties = (*limits, hand, CroupierDuty(call="close", skill=ORDER, key=""))
        stakes = self._on_the_table(tuple(sorted(bets, key=lambda bet: bet.seat)))
        playing: list[Said] = [("limit", f"{seat or STANDING}={size:.2f}") for seat, size in self._stakes()]
        return ScriptStep(beat=Beat(bets_open=True), stakes=stakes, duties=duties, fair=tuple(playing))

    def _bancos(self, seats: list[int]) -> list[ScriptedBet]:
        self._enter(" ".join(f"banco:{seat}" for seat in seats))
        return [ScriptedBet(seat=seat, says=Text("Banco")) for seat in seats]

    def _fading(self, seats: list[int]) -> tuple[list[ScriptedBet], list[CroupierDuty]]:
        """Nobody bets once the bank is covered, so at most one bet has to be cut."""
        bets, tens = [], int(self._bank.amount or 0) // 10
        # Half of an odd number of cents could be rounded either way.
        if self._rng.random() < _HALVES and not (self._bank.amount or 0) % (2 * CENT):
            bets.append(ScriptedBet(seat=seats.pop(), says=Text("Avec la table")))
            self._enter(f"avec:{bets[0].seat}")
        offered = {seat: Decimal(10 * self._rng.randint(tens // 5, tens * 7 // 10)) for seat in seats}
        self._enter(" ".join(f"bet:{seat}={size}" for seat, size in offered.items()))
        taken = {seat: size for seat, size in self._stakes() if seat is not None and seat in offered}
        why = Text("Bets never exceed the bank.") + money.PRIORITY
        limits = [
            CroupierDuty(call="limit", skill="fading", key=f"{seat}={size:.2f}", why=why)
            for seat, size in taken.items()
            if size < offered[seat]
        ]
        return bets + [ScriptedBet(seat=seat, plaques=pile(offered[seat])) for seat in taken], limits

    def _settling(self) -> list[ScriptStep]:
        before, steps = self._on_the_table(), []
        self._enter("end")
        settled = verdict(self._game).settlement
        self._game = Game(self._house, open=False, bank=settled.bank)
        if settled.cognette:
            why = money.commission_rule(self._house)
            duty = CroupierDuty(call="cognette", skill="cognette", key=f"{settled.cognette:.2f}", why=why)
            won = before.model_copy(update={"won": pile(settled.staked)})
            steps.append(ScriptStep(beat=Beat(), stakes=won, duties=(duty,)))
        if settled.sabot_passes:
            why = money.AFTER_LA_SUITE if before.passed_by else money.TO_THE_RIGHT
            steps.append(self._passing(Beat(), before.model_copy(update={"bank": ()}), why))
        elif (settled.bank.amount or 0) > _RICH or self._rng.random() < _PASSES:
            kept, beat = self._on_the_table(), Beat(who="banker", says=Text("I pass the bank."))
            self._enter("pass")
            steps.append(self._passing(beat, kept, money.LA_SUITE))
            if (self._bank.suite or 0) > _RICH:
                # Nobody buys so large a bank: the next guest puts up his own.
                self._game = Game(self._house, open=False, bank=Bank(offered_to=self._bank.offered_to))
        # What is left in the bank may be announced before the next coup, or as it passes.
        left: list[Said] = [("bank", f"{settled.bank.amount:.2f}")] if settled.bank.amount else []
        return [also_fair(step, *left) for step in steps]

    def _passing(self, beat: Beat, stakes: Stakes, why: Text) -> ScriptStep:
        duty = CroupierDuty(
            call="sabot", skill="next sabot", key=str(banking.offered_to(self._bank, self._house)), why=why
        )
        return ScriptStep(beat=beat, stakes=stakes, duties=(duty,))
