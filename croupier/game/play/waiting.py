"""A coup to which a plain card may have been dealt waits for the answer, since each later card's hand hangs on it.

It is unsure meanwhile, as when the count is in doubt, but for the cards that left before the plain one. Its presses are
kept for `replay.py`.
"""

from croupier.game.play.entries import Say, Show
from croupier.game.play.state import Game
from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL_ORDER, Coup, Held, Waiting
from croupier.game.rules.placing import place_live, turned_up
from croupier.game.rules.referee import Step, judge
from croupier.game.text import Refused, Text

MAX_HELD = 100


def reviewed(game: Game) -> Game:
    """Makes the coup wait if it must, and turns up what no answer can change. One that was complete does not wait."""
    coup = game.coup
    if coup.waiting is None:
        if (card := _first_that_may_be_dealt(game)) is None:
            return game
        coup = coup._replace(waiting=Waiting(card, coup._replace(cards=(), burnt=())))
    sure = turned_up(place_live(turned_up(_sure_part(coup)), game.tableau))
    coup = coup._replace(cards=sure.cards + coup.cards[len(sure.cards) :])
    complete = judge(sure._replace(declared=None, voided=False).masked(), game.tableau).turn.complete
    return game._replace(coup=coup._replace(waiting=None) if complete else coup)


def _first_that_may_be_dealt(game: Game) -> int | None:
    coup = game.coup
    if not (game.shoe.plain and coup.cards) or coup.declared or (coup.ended and not coup.cut_short):
        return None
    last = game.history[-1].final if game.history else Coup()
    stray = game.strays[0].id if game.strays and not game.strays_came_first else game.next_id
    since = (card.id for card in game.shoe.plain if all(dealt.id < card.id for dealt in last.cards))
    return next((card for card in since if card < stray and not waits_for(last, card)), None)


def _sure_part(coup: Coup) -> Coup:
    assert coup.waiting
    return coup._replace(cards=coup.cards[: coup.out_before(coup.waiting.card)], waiting=None, ended=False)


def waits_for(coup: Coup, card: int) -> bool:
    """Whether the plain card with this id may be one of the coup's."""
    if coup.waiting is None or card <= coup.waiting.card:
        return coup.waiting is not None and card == coup.waiting.card
    return not coup.ended or any(dealt.id > card for dealt in coup.cards)


def kept(game: Game, press: Say | Show) -> Coup:
    """The coup with this press kept, if it is waiting."""
    if (waiting := game.coup.waiting) is None:
        return game.coup
    if len(waiting.presses) >= MAX_HELD:
        raise Refused(Text("answer the question first, or enter end"))
    return game.coup._replace(waiting=waiting._replace(presses=(*waiting.presses, Held(press, game.next_id))))


def pressed(game: Game, press: Say | Show) -> Game:
    """Keeps the press, and takes from it now only what it means whatever the answer."""
    coup = kept(game, press)
    sure = _sure_part(coup)
    if isinstance(press, Show):
        coup = coup._replace(shown=tuple(dict.fromkeys((*coup.shown, press.hand))))
    elif coup.call is None:
        maybe_the_bankers = press.word == "non" and len(sure.cards) > len(DEAL_ORDER)
        coup = coup._replace(call="carte" if press.word == "carte" else "non", call_in_doubt=maybe_the_bankers)
    elif sure.cards == coup.cards and judge(sure.masked(), game.tableau).turn[:2] == (Step.CHOOSE, Hand.BANKER):
        coup = coup._replace(banker_stood=press.word == "non", banker_draws=press.word == "carte")
    return game._replace(coup=coup)
