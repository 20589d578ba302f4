"""How held presses are taken when some of the sabot's cards will never come.

Each coup must keep its own bets, no card may be turned up in the wrong hand, and nobody may be accused of standing when
the card was only lost. So a coup that lacks a card is put in doubt, and one that lacks them all gets four unread ones.
"""

from croupier.game.money.bets import Money
from croupier.game.play.entries import DOUBT, PEDAL, SHOW_BOTH, Deal, Entry, Say, Show
from croupier.game.play.pedal import pedal
from croupier.game.play.state import Game, judgement, next_bank, verdict
from croupier.game.rules.cards import UNREAD, Hand
from croupier.game.rules.coup import DEAL_ORDER
from croupier.game.rules.referee import Step

_CALLS = (Say("carte"), Say("non"))
_STEPS = (PEDAL, SHOW_BOTH, Show(Hand.BANKER), Show(Hand.PLAYER))
"""Each takes the coup one step nearer its end."""
PRESSES = (*_CALLS, *_STEPS, Say("end"))


def is_played_out(held: list[Entry], game: Game) -> bool:
    """Whether the entries go on past the coup of the first. If not, cards that are entered by hand are that coup's."""
    if Say("end") in held or any(entry not in PRESSES for entry in held) or (game.open and PEDAL in held):
        return True
    showings = len(game.order.showings)
    shown = 0 if _is_over(game) else min(showings, len(game.coup.shown))
    return shown + sum(entry in _STEPS for entry in held) > showings


def lacks_its_deal(entry: Entry, game: Game) -> bool:
    """Whether it is a press in a coup whose four cards have not all come."""
    return _begins_a_coup(entry, game) or (entry in PRESSES and 0 < len(game.coup.cards) < len(DEAL_ORDER))


def stand_ins(entry: Entry, game: Game) -> list[Entry]:
    """What to enter for a held entry: whatever must stand for the cards that came before it, and last itself."""
    coup, end = game.coup, Say("end")
    if _begins_a_coup(entry, game):
        deal = [Deal(UNREAD)] * (len(DEAL_ORDER) - len(game.strays))
        return [*[end] * (not _is_over(game)), *deal, DOUBT, end if entry == PEDAL else entry]
    if _is_over(game):
        return [entry]
    if coup.unsure:
        # His pedal may have ended the coup, where here it could not tell that the coup was over.
        was_pressed = coup.shown or any(not it.card for it in game.window)
        return [end, entry] if was_pressed and isinstance(entry, Money) else [entry]
    step, meant = judgement(game).turn.step, pedal(game) if entry == PEDAL else entry
    is_after_third_cards = entry in PRESSES and meant not in (*_CALLS, SHOW_BOTH, Show(Hand.BANKER))
    lacks_a_card = (step is Step.DEAL and entry in PRESSES) or (
        step in (Step.DRAW, Step.CHOOSE) and is_after_third_cards
    )
    return [DOUBT, entry] if lacks_a_card else [entry]


def _is_over(game: Game) -> bool:
    return not game.coup.cards or game.coup.ended


def _begins_a_coup(entry: Entry, game: Game) -> bool:
    """Whether it is the first press of a coup whose deal has not come.

    In open play a coup may have no press but the pedal. Its bets then tell it from a pedal that was doubled.
    """
    if len(game.strays) >= len(DEAL_ORDER):
        return False  # Its cards have come.
    if not _is_over(game):
        return entry in _CALLS and bool(game.ahead)  # Its `end` was forgotten, and the next bets have been taken.
    bank = next_bank(game, verdict(game))[0] if game.coup.cards else game.bank
    has_bets = bool(bank.bets or bank.bancos or bank.halves)
    return entry in (*_CALLS, SHOW_BOTH, Show(Hand.PLAYER)) or (game.open and entry in PRESSES and has_bets)
