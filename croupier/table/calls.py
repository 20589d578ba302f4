"""The one thing to say now."""

from typing import Literal

from croupier.game.money.bank import banco_caller, is_at_auction, offered_to
from croupier.game.play.state import Game, Verdict
from croupier.game.rules.cards import total
from croupier.game.rules.referee import Judgement, Step
from croupier.game.rules.shoe import burn_due
from croupier.game.text import SILENCE, Text, amount, listed
from croupier.game.wording import punto_calls, words
from croupier.game.wording.accounts import back_from_the_cognette
from croupier.game.wording.questions import Question

BETS = Text("Place your bets.")
NO_MORE_BETS = Text("No more bets.")
SABOT_PASSES = Text("The sabot passes.")
HIGHER_BID = Text("Any higher bid?")
_BANCO = Text("Banco.")
HALTS = {"paused": Text("Play is interrupted."), "closed": Text("The séance is closed.")}
STOCK = (BETS, NO_MORE_BETS, SABOT_PASSES, _BANCO)


def current_call(
    game: Game, now: Judgement, closing: Verdict, asked: Question | None
) -> tuple[Literal["call", "question", "misdeal"], Text]:
    if now.fault and not (asked and game.strays and not game.strays_came_first):
        return "misdeal", Text("Misdeal.") + game.house.irregularity(now.fault.code).what
    # A card that is unread but cannot change the next move does not hold up the call for that move.
    plain_move = now.turn.step in (Step.DEAL, Step.DRAW, Step.CHOOSE) and bool(game.coup.cards) and not game.coup.ended
    # Nor does a question about money or the shoe hold up a result.
    can_wait: tuple[str, ...] = (
        ("shoe",) if game.cloth_is_clear else ("shoe", "plain", "bet", "outlived", "covered", "bank")
    )
    is_burning = burn_due(game.shoe, game.coup, game.house) != 0
    can_wait += ("covered",) if game.halt == "closed" else ()
    aside = asked and (
        (asked.kind in can_wait and not game.coup.waits_for) or (asked.kind == "outlived" and is_burning)
    )
    if asked and not (plain_move and asked.kind == "unread") and not aside:
        return "question", asked.text
    if game.halt and game.cloth_is_clear:
        return "call", HALTS[game.halt]
    if not game.coup.cards:
        return "call", _before_the_deal(game)
    if game.coup.voided:
        return "call", Text("The coup is void.") + back_from_the_cognette(closing.due_back) + _last_coup(game)
    spoken = words.announce(now) if game.order.calls else listed(punto_calls.call(now), " ")
    if now.winner is None:
        return "call", spoken
    totals = (total(now.player), total(now.banker)) if game.coup.has_totals else ()
    result = words.result(now.winner, *totals) if game.coup.declared else spoken
    return "call", result + _money(closing) + (_last_coup(game) if game.coup.ended else SILENCE)


def _before_the_deal(game: Game) -> Text:
    bank = game.bank
    if count := burn_due(game.shoe, game.coup, game.house):
        if game.house.opening_burn == "turn" and not game.coup.burnt:
            return Text("Turn a card for the burn.")
        return Text("Cards to burn: {count}.", count=count)
    last = _last_coup(game, coming=True)
    if game.shoe.last_coup is not None and game.shoe.last_coup < game.number:
        return last
    if game.coup.bets_closed:
        return NO_MORE_BETS
    offer = SILENCE
    if seat := offered_to(bank, game.house):
        offer = Text("The bank is offered to seat {seat}.", seat=seat)
    if not bank.known:
        return last + (offer if seat else _betting(game))
    if bank.suite is not None:
        size = amount(bank.suite)
        auction = Text("Any bids?")
        return Text("La suite is {size}.", size=size) + (offer if seat else auction)
    if bank.amount is None:
        return last + (offer if seat else BETS)
    size = amount(bank.amount)
    if is_at_auction(bank, game.house):
        return last + Text("The highest bid is {size}.", size=size) + HIGHER_BID
    return last + Text("The bank is {size}.", size=size) + _betting(game)


def _betting(game: Game) -> Text:
    if banco_caller(game.bank, game.house) is None:
        return BETS
    return _BANCO if game.bank.bancos else Text("Banco with the table.")


def _money(closing: Verdict) -> Text:
    money, said = closing.settlement, SILENCE
    if money.cognette:
        size = amount(money.cognette)
        said = Text("{size} for the cognette.", size=size)
    said += back_from_the_cognette(closing.due_back)
    return said + SABOT_PASSES if money.sabot_passes else said


def _last_coup(game: Game, coming: bool = False) -> Text:
    following = game.number + (not coming)
    if game.shoe.last_coup is None or game.shoe.last_coup > following:
        return SILENCE
    if game.shoe.last_coup == following:
        return Text("One last coup.")
    return Text("The shoe is finished.")
