"""The phases of a live coup, and the kinds of entry. `play.TRANSITIONS` says what each kind does in each phase.

A phase is worked out from public facts and is never stored, so a correction or an undo moves it with them.
"""

from enum import Enum, auto

from croupier.game.money.bets import Money
from croupier.game.play.entries import DOUBT, NO_CARD, Deal, Decision, Entry, Face, Flag, Missed, Place, Say, Show
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Hand
from croupier.game.rules.placing import MOST_CARDS
from croupier.game.rules.referee import Step


class Phase(Enum):
    BETTING = auto()
    """No card is out."""
    PLAYING = auto()
    """Cards are out, and another may belong to this coup."""
    CUT_SHORT = auto()
    """It was ended or pedalled past while a card may have been due. The next cards show whether it was over."""
    PLAYED = auto()
    """No further card belongs to it, but a hand is face down or unread."""
    DECIDED = auto()
    """Its result is called, or waits only for a ruling. The cards still lie."""
    ENDED = auto()
    """The cards are cleared. It stays in hand, open to corrections, until the next coup begins."""


class Kind(Enum):
    UNSEEN_CARD = auto()
    SEEN_CARD = auto()
    """It was seen to go to a hand, or to be burnt."""
    PRESS = auto()
    """A call or a showing."""
    PEDAL = auto()
    END = auto()
    MONEY = auto()
    """With `close`, which is also about the coup that the bets are for."""
    SHOE = auto()
    """With `session`: both come between coups."""
    INCIDENT = auto()
    DOUBT = auto()
    CORRECTION = auto()
    DECISION = auto()
    OTHER = auto()
    """It means the same in every phase."""


_WORDS = {
    **dict.fromkeys(("carte", "non"), Kind.PRESS),
    **dict.fromkeys(("pass", "decline", "garage", "close", "suivi", "same", "bank:none"), Kind.MONEY),
    **dict.fromkeys(("shoe", "session"), Kind.SHOE),
    "next": Kind.PEDAL,
    "end": Kind.END,
    DOUBT.word: Kind.DOUBT,
    NO_CARD.word: Kind.CORRECTION,
}


def kind(entry: Entry) -> Kind:
    match entry:
        case Deal(to=to):
            return Kind.UNSEEN_CARD if to in (None, "?") else Kind.SEEN_CARD
        case Say(word):
            return _WORDS.get(word, Kind.OTHER)
        case Show():
            return Kind.PRESS
        case Money():
            return Kind.MONEY
        case Flag():
            return Kind.INCIDENT
        case Face() | Place() | Missed():
            return Kind.CORRECTION
    return Kind.DECISION if isinstance(entry, Decision) else Kind.OTHER


def phase(game: Game) -> Phase:
    coup = game.coup
    if not coup.cards:
        return Phase.BETTING
    if coup.cut_short:
        return Phase.CUT_SHORT
    if coup.ended:
        return Phase.ENDED
    if len(coup.cards) < 4 and not coup.declared:
        return Phase.PLAYING
    turn = judgement(game).turn
    if turn.step is Step.OVER:
        return Phase.DECIDED
    shown_in_full = len(coup.shown) == len(Hand) and len(coup.cards) >= MOST_CARDS and not coup.unsure
    return Phase.PLAYED if turn.complete or (shown_in_full and len(coup.loose) <= 2) else Phase.PLAYING
