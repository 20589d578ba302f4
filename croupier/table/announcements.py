"""What a croupier says aloud to the room. `calls.py` has the fuller call, which also directs whoever is dealing.

These are the announcements that hold at one moment, in the order in which they were made. Each stays in the list for as
long as it holds, so a voice says only those that are new to it.
"""

from croupier.game.money.bank import Bank, banco_caller, is_at_auction, offered_to
from croupier.game.money.bets import STANDING
from croupier.game.play.entries import Say
from croupier.game.play.state import Game, Verdict, next_bank
from croupier.game.rules.cards import Card, Hand, total
from croupier.game.rules.house import House
from croupier.game.rules.referee import Judgement, Step
from croupier.game.rules.shoe import burn_due
from croupier.game.text import SILENCE, Text, amount
from croupier.game.wording import punto_calls, words
from croupier.game.wording.accounts import back_from_the_cognette
from croupier.table import calls


def announcements(game: Game, now: Judgement, closing: Verdict) -> list[Text]:
    """It is given the masked game, and one with no misdeal or question in the way."""
    coup = game.coup
    if game.halt and game.cloth_is_clear:
        said = [calls.HALTS[game.halt]]
    elif not coup.cards:
        is_burning = burn_due(game.shoe, coup, game.house)
        said = [] if is_burning else _betting(game, game.number, game.bank, coup.bets_closed)
    elif now.winner or coup.voided:
        said = _result(game, now, closing)
        if coup.ended or game.ahead:
            said += _betting(game, game.number + 1, next_bank(game, closing)[0], Say("close") in game.ahead)
    else:
        said = _playing(game, now)
    return [text for text in said if text is not SILENCE]


def banco(seat: int, *, suivi: bool = False, half: bool = False) -> Text:
    who = Text("who has the banco|standing") if seat == STANDING else Text("who has the banco|seat {seat}", seat=seat)
    if half:
        return Text("Banco with the table, {who}.", who=who)
    return Text("Banco suivi, {who}.", who=who) if suivi else Text("Banco, {who}.", who=who)


def _betting(game: Game, number: int, bank: Bank, is_closed: bool) -> list[Text]:
    last = game.shoe.last_coup
    if last is not None and last < number:
        return [Text("The shoe is finished.")]
    said = [Text("One last coup.")] if last == number else []
    if bank.amount and is_at_auction(bank, game.house) and not is_closed:
        return [*said, Text("The highest bid is {size}.", size=amount(bank.amount)), calls.HIGHER_BID]
    if bank.known and bank.suite is not None:
        said.append(Text("La suite is {size}.", size=amount(bank.suite)))
    elif bank.known and bank.amount is not None:
        said.append(Text("The bank is {size}.", size=amount(bank.amount)))
    taken = _banco(bank, game.house)
    if is_closed:
        return [*said, *taken, calls.NO_MORE_BETS]
    if seat := offered_to(bank, game.house):
        return [*said, Text("The bank is offered to seat {seat}.", seat=seat)]
    if bank.suite is not None:
        return [*said, Text("Any bids?")]
    return said + (taken or [calls.BETS])


def _banco(bank: Bank, house: House) -> list[Text]:
    seat = banco_caller(bank, house)
    # Standing guests share one number, so nothing says that this is the one who lost.
    return [] if seat is None else [banco(seat, suivi=seat == bank.suivi != STANDING, half=not bank.bancos)]


def _playing(game: Game, now: Judgement) -> list[Text]:
    step, hand, _ = now.turn
    if step in (Step.DEAL, Step.CALL):
        return [*_banco(game.bank, game.house), calls.NO_MORE_BETS]
    if not game.order.calls:
        return punto_calls.aloud(now) or [calls.NO_MORE_BETS]
    if hand is None:
        return []
    if step is Step.SHOW:
        return words.before_showing(now, hand)
    # While the Player's cards are down, the only points to call are the Banker's.
    known = hand if total(_first_two(now, hand)) is not None else Hand.BANKER
    points = total(_first_two(now, known))
    said = [] if points is None else [words.has(known, points)]
    if step is Step.FALSE_CALL:
        return [*said, Text("No card: the call must be non.")]
    return [*said, words.card_for(hand)] if step is Step.DRAW else said


def _first_two(now: Judgement, hand: Hand) -> tuple[Card, ...]:
    return (now.player if hand is Hand.PLAYER else now.banker)[:2]


def _result(game: Game, now: Judgement, closing: Verdict) -> list[Text]:
    money, back = closing.settlement, back_from_the_cognette(closing.due_back)
    if game.coup.voided:
        return [Text("The coup is void."), back]
    if not (game.order.calls or game.coup.declared):
        return punto_calls.aloud(now)
    totals = (total(now.player), total(now.banker)) if game.coup.has_totals else ()
    return [
        SILENCE if game.coup.declared else words.naturals(now),
        words.result(now.winner, *totals),
        Text("{size} for the cognette.", size=amount(money.cognette)) if money.cognette else SILENCE,
        back,
        calls.SABOT_PASSES if money.sabot_passes else SILENCE,
    ]
