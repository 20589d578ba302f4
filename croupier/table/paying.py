"""A payout on request, for punto banco. The table keeps no bets in that game, so the croupier gives the stake."""

from decimal import Decimal

from croupier.config.wordings import house_words
from croupier.game.money.payouts import BET_NAMES, Bet, Fate, bets, fate, payout
from croupier.game.play.state import Game, verdict
from croupier.game.text import Language, Refused, Text
from croupier.parts import Part
from croupier.table.scoreboard import score_of


class PayoutView(Part):
    bet: Bet
    label: str
    odds: int
    """To 1."""
    commission: str
    paid: str
    """If the bet wins. The commission has been taken off, and the stake is not included."""
    fate: Fate | None
    """By the coup in hand, once its result is called."""


def payouts_on(stake: Decimal, game: Game, language: Language) -> list[PayoutView]:
    """One for each bet that the house takes. It is given the masked game."""
    house, score = game.house, score_of(verdict(game))
    if game.order.bank:
        raise Refused(Text("payouts are for punto banco. In this game the table settles the bank itself"))
    paid = {bet: payout(bet, stake, house) for bet in bets(house)}
    return [
        PayoutView(
            bet=bet,
            label=BET_NAMES[bet].reworded(house_words(house)).say(language),
            odds=odds,
            commission=f"{paid[bet].commission:.2f}",
            paid=f"{paid[bet].paid:.2f}",
            fate=fate(bet, score),
        )
        for bet, odds in bets(house).items()
    ]
