"""Punto banco's bets: which of them win, and what each is paid. The table keeps none of them."""

from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from croupier.game.rules.house import CENT, House
from croupier.game.rules.odds import Odds, pair_chance
from croupier.game.rules.scores import Score
from croupier.game.text import Refused, Text

Bet = Literal["player", "banker", "tie", "player_pair", "banker_pair"]
Fate = Literal["wins", "loses", "stands"]

BET_NAMES: dict[Bet, Text] = {
    "player": Text("Player"),
    "banker": Text("Banker"),
    "tie": Text("Tie"),
    "player_pair": Text("Player pair"),
    "banker_pair": Text("Banker pair"),
}


class Payout(NamedTuple):
    won: Decimal
    commission: Decimal
    paid: Decimal
    """What was won less the commission. The guest keeps his stake as well."""


def bets(house: House) -> dict[Bet, int]:
    """The bets that the house takes, each with its odds to 1."""
    pair = house.pair_pays
    odds: dict[Bet, int] = {"player": 1, "banker": 1, "tie": house.tie_pays, "player_pair": pair, "banker_pair": pair}
    return {bet: pays for bet, pays in odds.items() if pays}


def payout(bet: Bet, stake: Decimal, house: House) -> Payout:
    """What a bet is paid when it wins. Only a bet on the Banker bears commission."""
    if not (odds := bets(house).get(bet)):
        raise Refused(Text("this house takes no bet on a pair"))
    won = (stake * odds).quantize(CENT)
    commission = house.cognette(won) if bet == "banker" else 0 * CENT
    return Payout(won, commission, won - commission)


def fate(bet: Bet, score: Score) -> Fate | None:
    """What becomes of a bet. None while the coup has no result, or the cards that decide the bet are not known."""
    if score.winner is None:
        return None
    if bet in ("player_pair", "banker_pair"):
        has_pair = score.pairs.player if bet == "player_pair" else score.pairs.banker
        return None if has_pair is None else "wins" if has_pair else "loses"
    return "wins" if bet == score.winner else "stands" if score.winner == "tie" else "loses"


def chances(ways: Odds, decks: int | None) -> dict[Bet, Fraction]:
    """How often each bet wins."""
    banker, player, tie = map(ways.chance, ways)
    pair = pair_chance(decks)
    return {"player": player, "banker": banker, "tie": tie, "player_pair": pair, "banker_pair": pair}


def edges(wins: dict[Bet, Fraction], house: House) -> dict[Bet, Fraction]:
    """What the house keeps of each bet that it takes, in the long run, as a share of the stake."""

    def edge(bet: Bet, odds: int) -> Fraction:
        stands = wins["tie"] if bet in ("player", "banker") else 0
        commission = Fraction(house.commission) / 100 if bet == "banker" else 0
        return 1 - wins[bet] - stands - wins[bet] * odds * (1 - commission)

    return {bet: edge(bet, odds) for bet, odds in bets(house).items()}
