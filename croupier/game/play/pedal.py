"""What the pedal means at this moment. It is decided from public facts, like everything else."""

from croupier.game.play import boundary
from croupier.game.play.entries import PEDAL, SHOW_BOTH, Entry, Say, Show
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Hand
from croupier.game.rules.referee import Step
from croupier.game.rules.tableau import Duty

_SHOWINGS = (Show(Hand.BANKER), Show(Hand.PLAYER))
_END = Say("end")


def pedal(game: Game) -> Entry | None:
    """After a call: show:B, show:P and end, in turn. `PEDAL` itself where the table must ask; None with nothing to do.

    It never turns up the Player's cards while a card or a choice may still be due. In open play a finished coup has
    nothing to turn up, so one press ends it.
    """
    if game.coup.cut_short:
        if not game.strays:
            return None
        game = boundary.sorted_out(boundary.resumed(game))
    if game.coup.ended or not game.coup.cards:
        return None
    if not game.order.calls:
        is_shown = game.order.face_up or game.coup.shown or game.held
        return _END if is_shown else SHOW_BOTH if len(game.coup.cards) >= boundary.DEAL else None
    if game.held:
        return next((show for show in _SHOWINGS if all(held.press != show for held in game.held)), _END)
    if boundary.is_last_coups_end(game):
        return _END
    coup, now = game.coup, judgement(game)
    if now.turn.step is Step.OVER and (game.open or game.strays or game.ahead or coup.declared):
        return _END
    if not (coup.call or len(now.player) > 2 or Hand.PLAYER in coup.shown or now.turn.complete):
        if len(coup.cards) < boundary.DEAL:
            return None
        if now.player_duty is not Duty.STAND:
            return PEDAL
    due = next((show for show in _SHOWINGS if show.hand not in coup.shown), _END)
    nothing_due = now.turn.complete or (coup.unsure and not coup.waiting) or now.turn.step is Step.FALSE_CALL
    return due if due != Show(Hand.PLAYER) or nothing_due else PEDAL
