"""What the pedal means at this moment. It is decided from public facts, like everything else."""

from croupier.game.cards import Hand
from croupier.game.entries import Entry, Say, Show
from croupier.game.questions import Answer, Question
from croupier.game.state import Game, judgement
from croupier.game.tableau import Duty
from croupier.game.text import Text

NEXT = Say("next")
WHICH_CALL = Question(
    "call",
    Text("What did the Player say?"),
    answers=(
        Answer(Say("carte"), Text("Carte")),
        Answer(Say("non"), Text("Non")),
        Answer(Show(Hand.PLAYER), Text("Natural")),
    ),
)


def pedal(game: Game) -> Entry | None:
    """After a call: show:B, show:P and end, in turn. None where it has to ask, or has nothing to do."""
    coup, now = game.coup, judgement(game)
    if coup.ended or not coup.cards:
        return None
    spoken = coup.call or len(now.player) > 2 or Hand.PLAYER in coup.shown
    if not (spoken or now.turn.complete or now.player_duty is Duty.STAND):
        return None
    return next((Show(hand) for hand in (Hand.BANKER, Hand.PLAYER) if hand not in coup.shown), Say("end"))
