"""How far a live coup has come. It is worked out from public facts, so a correction or an undo moves it with them."""

from enum import Enum, auto

from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL, MOST_CARDS
from croupier.game.rules.referee import Step


class Phase(Enum):
    BETTING = auto()
    """No card is out."""
    PLAYING = auto()
    """Cards are out, and another may belong to this coup."""
    CUT_SHORT = auto()
    """It was ended while a card may have been due. The next entries show whether it was over."""
    PLAYED = auto()
    """No further card belongs to it, but a hand is face down or unread."""
    DECIDED = auto()
    """Its result is called, or waits only for a ruling. The cards still lie."""
    ENDED = auto()
    """The cards are cleared. It stays in hand, open to corrections, until the next coup begins."""


def phase(game: Game) -> Phase:
    coup = game.coup
    if not coup.cards:
        return Phase.BETTING
    if coup.ended:
        return Phase.CUT_SHORT if coup.end_in_doubt else Phase.ENDED
    if len(coup.cards) < DEAL and not coup.declared:
        return Phase.PLAYING
    turn = judgement(game).turn
    if turn.step is Step.OVER:
        return Phase.DECIDED
    shown_in_full = len(coup.shown) == len(Hand) and len(coup.cards) >= MOST_CARDS and not coup.unsure
    return Phase.PLAYED if turn.complete or shown_in_full else Phase.PLAYING
