"""The lamps that the public view calls for, and the entry that each button makes."""

from croupier.game.rules.cards import Hand
from croupier.game.rules.referee import Step
from croupier.game.rules.tableau import Duty
from croupier.table.view import PublicView
from hardware.lamps import Button, LampState, Meaning

BUTTONS = {
    Button.CARTE: "carte",
    Button.NON: "non",
    Button.ABATTAGE: "show:P",
    Button.NEXT: "next",
    Button.ACKNOWLEDGE: "paid",
    Button.DROP: "paid",
}

_TURNS = {Step.DEAL: Meaning.CARD_DUE, Step.DRAW: Meaning.CARD_DUE, Step.CHOOSE: Meaning.CHOICE}


def lamps(view: PublicView) -> LampState:
    state = LampState(
        player=_palette(view, Hand.PLAYER),
        banker=_palette(view, Hand.BANKER),
        third=_third(view),
        cognette=Meaning.COMMISSION_DUE if view.cognette.due else Meaning.OFF,
    )
    return state.with_misdeal() if view.fault else state


def _palette(view: PublicView, hand: Hand) -> Meaning:
    # While a card's destination is in doubt, "card due" could get a second one dealt.
    if view.ended or view.unplaced or not (view.player.cards or view.banker.cards):
        return Meaning.OFF
    if view.winner:
        return Meaning.WINS if view.winner == hand else Meaning.STANDS if view.winner == "tie" else Meaning.OFF
    if view.turn.hand is hand and view.turn.step in _TURNS:
        return _TURNS[view.turn.step]
    held = view.player if hand is Hand.PLAYER else view.banker
    stands = held.duty is Duty.STAND or (hand is Hand.PLAYER and view.said == "non")
    return Meaning.STANDS if stands and len(held.cards) == 2 else Meaning.OFF


def _third(view: PublicView) -> Meaning:
    if view.question:
        return Meaning.QUESTION
    if view.bank.sabot_passes:
        return Meaning.SABOT_PASSES
    return Meaning.LAST_COUP if view.shoe.last_coup else Meaning.OFF
