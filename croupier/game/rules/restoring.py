"""The same cards, dealt rightly in the order they left the sabot."""

from typing import NamedTuple

from croupier.game.rules.cards import Card, Hand, Winner, is_natural, total, winner_of
from croupier.game.rules.coup import DEAL_ORDER, Call, Coup, Dealt
from croupier.game.rules.referee import Step, judge
from croupier.game.rules.tableau import Duty, Tableau


class Restored(NamedTuple):
    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    winner: Winner | None
    left_over: tuple[Card, ...]


def restored(coup: Coup, tableau: Tableau) -> Restored | None:
    """None if that needs a card not yet drawn, a choice not yet made, or a total that the table does not know."""
    again, spare, complete = redeal(coup, tableau)
    player, banker = again.faces(Hand.PLAYER), again.faces(Hand.BANKER)
    if not complete or total(player[:2]) is None or total(banker[:2]) is None:
        return None
    return Restored(player, banker, winner_of(total(player), total(banker)), tuple(dealt.card for dealt in spare))


def redeal(coup: Coup, tableau: Tableau) -> tuple[Coup, tuple[Dealt, ...], bool]:
    """The coup as far as it can be dealt again, the cards not used, and whether that completes it."""
    again = Coup(tuple(_given(dealt, hand) for dealt, hand in zip(coup.cards, DEAL_ORDER, strict=False)))
    spare = coup.cards[4:]
    if len(again.cards) < 4 or coup.unsure:
        return again, spare, False
    again = again._replace(call=_players_word(coup, again, tableau))
    while True:
        turn = judge(again, tableau).turn
        if turn.step is Step.CHOOSE and turn.hand is Hand.BANKER and _faced_the_same(coup, again):
            if len(coup.held(Hand.BANKER)) > 2:
                turn = turn._replace(step=Step.DRAW)
            elif coup.ended or coup.banker_stood:
                return again._replace(banker_stood=True), spare, True
        if turn.step is not Step.DRAW or turn.hand is None or not spare:
            return again, spare, turn.complete
        again, spare = again._replace(cards=(*again.cards, _given(spare[0], turn.hand))), spare[1:]


def _given(dealt: Dealt, hand: Hand) -> Dealt:
    return dealt if dealt.hand is hand else dealt._replace(hand=hand, placed="entered")


def _same(one: tuple[Dealt, ...], other: tuple[Dealt, ...]) -> bool:
    """By id, so that the answer does not depend on a face-down card; or by value, once all are known."""
    if [dealt.id for dealt in one] == [dealt.id for dealt in other]:
        return True
    values = [dealt.card.value for dealt in one]
    return None not in values and values == [dealt.card.value for dealt in other]


def _players_word(coup: Coup, again: Coup, tableau: Tableau) -> Call | None:
    """What the Player must say, else what he chose, provided that he chose on these same two cards."""
    player, banker = total(again.faces(Hand.PLAYER)), total(again.faces(Hand.BANKER))
    duty = None if player is None or is_natural(player) or is_natural(banker) else tableau.player(player)
    if duty in (Duty.DRAW, Duty.STAND):
        return "carte" if duty is Duty.DRAW else "non"
    held = coup.held(Hand.PLAYER)
    if not _same(held[:2], again.held(Hand.PLAYER)):
        return None
    if coup.call or len(held) > 2:
        return coup.call or "carte"
    return "non" if coup.ended or len(coup.held(Hand.BANKER)) > 2 else None


def _faced_the_same(coup: Coup, again: Coup) -> bool:
    """A Banker's choice counts only if it was made with the same cards and against the same third card."""
    return _same(coup.held(Hand.BANKER)[:2], again.held(Hand.BANKER)) and _same(
        coup.held(Hand.PLAYER)[2:3], again.held(Hand.PLAYER)[2:3]
    )
