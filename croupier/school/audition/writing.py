"""Writes an audition. The guests' choices come from the seed, and every key from the referee and the bank."""

from decimal import Decimal
from math import ceil
from random import Random

from croupier.game.money import bank as banking
from croupier.game.money.bank import Bank
from croupier.game.money.bets import STANDING
from croupier.game.notation.parsing import parse_line
from croupier.game.play.fold import play_all
from croupier.game.play.state import Game, verdict
from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school import money, spot
from croupier.school.audition.cards import play_cards
from croupier.school.audition.script import (
    ORDER,
    PLAQUES,
    AuditionTerms,
    Bet,
    Duty,
    Script,
    ScriptedCoup,
    Stakes,
    Step,
    pile,
)
from croupier.school.exercise import Beat
from croupier.school.plans import CHOICE

_GUESTS_FAULTS = (
    *spot.DRAWING_FAULTS,
    *(CHOICE, "card_against_call", "extra_card", "wrong_order", "exposed_card", "dropped_card"),
)
"""Those after which the same coup goes on."""
_MISDEALS = (0.25, 0.45)
"""The share of coups: enough that never stopping play fails, and not a number that could be counted down."""
_BANCOS, _HALVES, _PASSES = 0.4, 0.2, 0.25
"""How often guests call banco, one calls avec la table, and a Banker who has won passes."""
_RICH = 20_000
"""A Banker with this much always passes, so that the piles stay small enough to count on a phone."""
_LARGEST_IN_COGNETTE = 500


def write(terms: AuditionTerms, house: House, *, exam: bool = False) -> Script:
    """An exam differs from practice with the same seed, so that it cannot be rehearsed."""
    rng = Random(f"{terms.seed} {exam}")
    faulty = rng.sample(range(terms.coups), ceil(terms.coups * rng.uniform(*_MISDEALS)))
    weights = {skill: weight for skill, weight in spot.skills(house).items() if skill in _GUESTS_FAULTS}
    table, coups = _Table(house, rng), []
    for number, skill in enumerate(rng.choices(list(weights), list(weights.values()), k=terms.coups)):
        coups.append(table.coup(skill, number in faulty))
    smallest = next(plaque for plaque in PLAQUES if house.commission_step % plaque == 0)
    plaques = tuple(plaque for plaque in PLAQUES if min(smallest, Decimal(1)) <= plaque <= _LARGEST_IN_COGNETTE)
    commission = money.commission_rule(house)
    return Script(terms=terms, seats=house.seats, plaques=plaques, commission=commission, coups=tuple(coups))


class _Table:
    """Carries the bank from coup to coup."""

    def __init__(self, house: House, rng: Random) -> None:
        self._house, self._rng = house, rng
        self._game = Game(house, open=False)

    @property
    def _bank(self) -> Bank:
        return self._game.bank

    def coup(self, skill: str, faulty: bool) -> ScriptedCoup:
        opening = [self._announcing(), self._betting()]
        self._enter("close")
        taken = tuple(Bet(seat=seat or STANDING, plaques=pile(size)) for seat, size in self._stakes())
        self._game, played = play_cards(self._game, self._on_the_table(bets=taken), skill, faulty, self._rng)
        return played.model_copy(update={"steps": (*opening, *played.steps, *self._settling())})

    def _enter(self, line: str) -> None:
        self._game = play_all(self._game, parse_line(line))

    def _stakes(self) -> list[tuple[int | None, Decimal]]:
        return [(stake.seat, stake.amount) for stake in banking.stakes(self._bank, self._house)]

    def _on_the_table(self, bets: tuple[Bet, ...] = ()) -> Stakes:
        bank = self._bank
        return Stakes(banker=bank.banker, bank=pile(bank.amount), bets=bets, passed_by=bank.passed_by)

    def _announcing(self) -> Step:
        beat, offered = Beat(bets_open=True), banking.offered_to(self._bank, self._house)
        if self._bank.suite is not None:
            self._enter(f"take:{offered}")
            beat = Beat(who="banker", says=Text("I take la suite."), bets_open=True)
        elif self._bank.amount is None:
            self._enter(f"bank:{offered or self._rng.randint(1, self._house.seats)}={self._rng.randint(8, 60) * 50}")
            beat = Beat(who="banker", says=Text("I take the bank."), bets_open=True)
        duty = Duty(call="bank", skill="new bank", key=f"{self._bank.amount:.2f}")
        return Step(beat=beat, stakes=self._on_the_table(), duties=(duty,))

    def _betting(self) -> Step:
        """Every guest bets at the same beat, so that closing the bets is never too early."""
        bank, rng = self._bank, self._rng
        others = [seat for seat in range(self._house.seats + 1) if seat != bank.banker]
        seats, bancos = rng.sample(others, min(len(others), rng.randint(2, 3))), rng.random() < _BANCOS
        if bancos and bank.suivi is not None and bank.suivi not in seats:
            seats[0] = bank.suivi
        bets, limits = (self._bancos(seats), []) if bancos else self._fading(seats)
        skill = "banco priority" if bancos else "who holds the cards"
        why = (money.SUIVI if bancos else money.LARGEST_STAKE) + money.PRIORITY
        hand = Duty(call="hand", skill=skill, key=str(banking.holds_cards(self._bank, self._house)), why=why)
        duties = (*limits, hand, Duty(call="close", skill=ORDER, key=""))
        stakes = self._on_the_table(tuple(sorted(bets, key=lambda bet: bet.seat)))
        return Step(beat=Beat(bets_open=True), stakes=stakes, duties=duties)

    def _bancos(self, seats: list[int]) -> list[Bet]:
        self._enter(" ".join(f"banco:{seat}" for seat in seats))
        return [Bet(seat=seat, says=Text("Banco")) for seat in seats]

    def _fading(self, seats: list[int]) -> tuple[list[Bet], list[Duty]]:
        """Nobody bets once the bank is covered, so at most one bet has to be cut."""
        bets, tens = [], int(self._bank.amount or 0) // 10
        if self._rng.random() < _HALVES:
            bets.append(Bet(seat=seats.pop(), says=Text("Avec la table")))
            self._enter(f"avec:{bets[0].seat}")
        offered = {seat: Decimal(10 * self._rng.randint(tens // 5, tens * 7 // 10)) for seat in seats}
        self._enter(" ".join(f"bet:{seat}={size}" for seat, size in offered.items()))
        taken = {seat: size for seat, size in self._stakes() if seat is not None and seat in offered}
        why = Text("Bets never exceed the bank.") + money.PRIORITY
        limits = [
            Duty(call="limit", skill="fading", key=f"{seat}={size:.2f}", why=why)
            for seat, size in taken.items()
            if size < offered[seat]
        ]
        return bets + [Bet(seat=seat, plaques=pile(offered[seat])) for seat in taken], limits

    def _settling(self) -> list[Step]:
        before, steps = self._on_the_table(), []
        self._enter("end")
        settled = verdict(self._game).settlement
        self._game = Game(self._house, open=False, bank=settled.bank)
        if settled.cognette:
            why = money.commission_rule(self._house)
            duty = Duty(call="cognette", skill="cognette", key=f"{settled.cognette:.2f}", why=why)
            won = before.model_copy(update={"won": pile(settled.staked)})
            steps.append(Step(beat=Beat(), stakes=won, duties=(duty,)))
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
        return steps

    def _passing(self, beat: Beat, stakes: Stakes, why: Text) -> Step:
        duty = Duty(call="sabot", skill="next sabot", key=str(banking.offered_to(self._bank, self._house)), why=why)
        return Step(beat=beat, stakes=stakes, duties=(duty,))
