"""Where a card went when nobody saw it land, and which cards the table may know."""

from itertools import product

from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL_ORDER, Coup, Dealt
from croupier.game.rules.order import CHEMIN_DE_FER, Order
from croupier.game.rules.referee import Step, judge
from croupier.game.rules.tableau import Tableau

MOST_CARDS = 6
TWO_DEALS = 2 * len(DEAL_ORDER)


def turned_up(coup: Coup) -> Coup:
    """Makes public the first two cards of each hand that was shown."""
    if not coup.unsure:
        for hand in coup.shown:
            for dealt in coup.held(hand)[:2]:
                coup = coup if dealt.public else coup.with_card(dealt._replace(public=True))
    return coup


def lands_face_up(coup: Coup, hand: Hand, tableau: Tableau) -> bool:
    """Whether a card that is seen to go to this hand now is a third card, and so dealt face up.

    After the result has been called it is more likely the next coup's, so it stays sealed.
    """
    if len(coup.cards) < 4 or len(coup.held(hand)) != 2 or coup.unsure:
        return False
    sealed_before = any(dealt.hand and not dealt.public for dealt in coup.cards[4:])
    return not sealed_before and judge(coup.masked(), tableau).turn.step is not Step.OVER


def place_live(coup: Coup, tableau: Tableau, most: int = TWO_DEALS - 1, order: Order = CHEMIN_DE_FER) -> Coup:
    """Gives a card to a hand only when public facts make a third card due there. Any other is asked about."""
    if coup.waiting:
        return coup
    # With two deals' worth of cards out, a press may well belong to the next coup, whose cards are face down.
    while len(DEAL_ORDER) < len(coup.cards) <= most and (waiting := _waiting(coup)):
        dealt = waiting[0]
        judgement = judge(coup.masked(), tableau, order=order)
        step, hand, _ = judgement.turn
        spoken = (coup.call is not None and not coup.call_in_doubt) or len(judgement.player) > 2 or not order.calls
        # A Banker who chose to stand leaves no trace, so a sealed card could be the first of the next coup.
        due = step in (Step.DRAW, Step.FALSE_CALL) or (step is Step.CHOOSE and dealt.public)
        if hand is None or not spoken or not due or judgement.fault or len(coup.held(hand)) > 2:
            break
        coup = coup.with_card(dealt._replace(hand=hand, public=True))
    return coup


def place_logged(coup: Coup, tableau: Tableau) -> Coup:
    """Follows the call, else takes the only legal reading. With two it places nothing; with none, the usual order."""
    waiting = _waiting(coup)
    if not waiting:
        return coup
    if coup.call is None and len(coup.cards) <= MOST_CARDS:
        readings = [_reading(coup, waiting, hands) for hands in product(Hand, repeat=len(waiting))]
        legal = [reading for reading in readings if not _departs(reading, tableau)]
        if legal:
            return legal[0] if len(legal) == 1 else coup
    for dealt in waiting:
        players = coup.call != "non" and len(coup.held(Hand.PLAYER)) < 3
        coup = coup.with_card(dealt._replace(hand=Hand.PLAYER if players else Hand.BANKER))
    return coup


def _waiting(coup: Coup) -> list[Dealt]:
    return [dealt for dealt in coup.cards if dealt.hand is None and dealt.placed == "inferred"]


def _reading(coup: Coup, waiting: list[Dealt], hands: tuple[Hand, ...]) -> Coup:
    for dealt, hand in zip(waiting, hands, strict=True):
        coup = coup.with_card(dealt._replace(hand=hand))
    return coup


def _departs(reading: Coup, tableau: Tableau) -> bool:
    return judge(reading._replace(ended=True, flags=(), declared=None), tableau).fault is not None
