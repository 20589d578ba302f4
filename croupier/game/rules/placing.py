"""Where a card went when nobody saw it land, and which cards the table may know."""

from itertools import product

from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import MOST_CARDS, Coup, Dealt
from croupier.game.rules.order import Order
from croupier.game.rules.referee import Step, judge
from croupier.game.rules.tableau import Tableau


def lands_face_up(coup: Coup, hand: Hand, tableau: Tableau) -> bool:
    """Whether a card that is seen to go to this hand now is a third card, and so dealt face up.

    After the result has been called it is more likely the next coup's, so it stays sealed.
    """
    if len(coup.cards) < 4 or len(coup.held(hand)) != 2 or coup.unsure:
        return False
    sealed_before = any(dealt.hand and not dealt.public for dealt in coup.cards[4:])
    return not sealed_before and judge(coup.masked(), tableau).turn.step is not Step.OVER


def due_to(coup: Coup, dealt: Dealt, tableau: Tableau, order: Order) -> Hand | None:
    """The hand to which public facts make this card due, if any. It is the first of the coup's that is in no hand."""
    judgement = judge(coup.masked(), tableau, order=order)
    step, hand, _ = judgement.turn
    spoken = coup.call is not None or len(judgement.player) > 2 or not order.calls
    # A Banker who chose to stand leaves no trace, so a sealed card could be the first of the next coup.
    due = step in (Step.DRAW, Step.FALSE_CALL) or (step is Step.CHOOSE and dealt.public)
    return hand if spoken and due and not judgement.fault else None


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
