"""The facts that only punto banco's lesson has: the house's bets and shoe, and a shoe's roads."""

from decimal import Decimal

from croupier.config.wordings import house_words
from croupier.game.money.payouts import BET_NAMES, bets, chances, edges, payout
from croupier.game.rules.cards import Hand, Winner
from croupier.game.rules.house import House
from croupier.game.rules.odds import Odds
from croupier.game.rules.roads import Roads, roads
from croupier.game.rules.scores import Both, Score
from croupier.game.text import Text
from croupier.game.wording import punto_calls, words
from croupier.school import paying
from croupier.school.exercise import Frozen
from croupier.school.money import commission_rule

_STAKE = Decimal(125)
_WINNERS: dict[str, Winner] = {"P": "player", "B": "banker", "T": "tie"}
_SHOE = "BBPTPBPPPPPPPPBBTTPBBBPBPPBBBBPBPTPBB"
"""It has ties, and a streak that is long enough to turn."""
_PAIRS = {3: Both[bool | None](True, False), 15: Both[bool | None](False, True)}


class BetFacts(Frozen):
    label: Text
    odds: int
    edge: float
    paid: Decimal
    """On the stake of the example."""


class PuntoFacts(Frozen):
    bets: list[BetFacts]
    stake: Decimal
    chips: tuple[int, ...]
    paying: list[Text]
    """The rules of taking and paying, as the drill gives them."""
    calls: dict[str, Text]
    """An example of each, in the house's words."""
    opening_burn: int | str
    stop_card: int
    one_more_coup: bool
    roads: Roads


def punto_facts(house: House, ways: Odds) -> PuntoFacts:
    def said(text: Text) -> Text:
        return text.reworded(house_words(house))

    kept = edges(chances(ways, house.decks), house)
    calls = {
        "open": Text("Place your bets."),
        "close": Text("No more bets."),
        "points": words.has(Hand.PLAYER, 4) + words.has(Hand.BANKER, 6),
        "natural": punto_calls.natural(Hand.BANKER, 8),
        "player": words.card_for(Hand.PLAYER) + punto_calls.now_has(2),
        "banker": punto_calls.stands_on(Hand.BANKER, 6),
        "result": words.result("banker", 2, 6) + punto_calls.pair(Hand.PLAYER),
    }
    return PuntoFacts(
        bets=[
            BetFacts(
                label=said(BET_NAMES[bet]),
                odds=odds,
                edge=float(kept[bet]),
                paid=payout(bet, _STAKE, house).paid,
            )
            for bet, odds in bets(house).items()
        ],
        stake=_STAKE,
        chips=paying.CHIPS,
        paying=list(
            map(said, [paying.ORDER, paying.TIE, *[paying.PAIR] * bool(house.pair_pays), commission_rule(house)])
        ),
        calls={step: said(call) for step, call in calls.items()},
        opening_burn=house.opening_burn,
        stop_card=house.stop_card,
        one_more_coup=house.after_stop_card == "one-more",
        roads=roads({coup: _score(coup, letter) for coup, letter in enumerate(_SHOE, 1)}),
    )


def _score(coup: int, letter: str) -> Score:
    return Score(_WINNERS[letter], Both(None, None), _PAIRS.get(coup, Both(None, None)), Both(None, None))
