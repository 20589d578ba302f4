"""Plays a coup on from a plain card, now that the table knows what became of it, as if it had known at once."""

from collections.abc import Callable
from contextlib import suppress

from croupier.game.play import boundary, dealing, decisions, late, plain_cards
from croupier.game.play.entries import PEDAL, Deal, Entry, Say
from croupier.game.play.pedal import pedal
from croupier.game.play.state import Game, Verdict
from croupier.game.rules.cards import HIDDEN, How
from croupier.game.rules.coup import Dealt, Held
from croupier.game.text import Refused

Play = Callable[[Game, Entry, How], Game]


def after_answer(before: Game, game: Game, play: Play) -> Game:
    """Plays on any coup whose question the last entry has answered. A new shoe drops a question, which is no answer."""
    if before.shoe.plain == game.shoe.plain or before.shoe.number != game.shoe.number:
        return game
    answered = {card.id for card in before.shoe.plain} - {card.id for card in game.shoe.plain}
    for past in game.history:
        if past.final.waiting and past.final.waiting.card in answered and plain_cards.is_open(past):
            game = _put_away(game, past, play)
    if game.coup.waiting and game.coup.waiting.card in answered:
        return _played_on(game, play, "entered")
    return game


def _played_on(game: Game, play: Play, end: How) -> Game:
    """`end` is how the coup's end is taken, if it has come."""
    coup, next_id = game.coup, game.next_id
    assert coup.waiting
    out, strays = coup.out_before(coup.waiting.card), game.strays if game.strays_came_first else ()
    cards = [*coup.cards[out:], *game.strays[len(strays) :]]
    facts = ("burnt", "flags", "waived", "bets_closed", "miscounted", "doubt", "discarded")
    then = coup.waiting.then._replace(cards=coup.cards[:out], **{name: getattr(coup, name) for name in facts})
    presses, game = coup.waiting.presses + game.held, game._replace(coup=then, strays=strays, held=())
    # A shoe that was entered late must not take these cards for its opening burn.
    number, opening, game = game.number, game.shoe.opening, game._replace(shoe=game.shoe._replace(opening=False))
    for held in presses:
        while any(dealt.id < held.before for dealt in cards):
            game = _dealt(game, cards.pop(0), play)
        game = _pressed(game, held, play)
    for dealt in cards:
        game = _dealt(game, dealt, play)
    if coup.ended and not coup.cut_short:
        game = play(game, Say("end"), "read" if coup.voided or coup.declared else end)
    if coup.voided or coup.declared:
        game = game._replace(coup=game.coup._replace(voided=coup.voided, declared=coup.declared, cut_short=False))
    game = game._replace(next_id=next_id, shoe=game.shoe._replace(opening=opening and game.number == number))
    return boundary.sorted_out(decisions.with_result_reviewed(game))


def _dealt(game: Game, dealt: Dealt, play: Play) -> Game:
    """It keeps its id, and whatever has been seen of it."""
    entry = Deal(dealt.card) if dealt.placed == "inferred" else Deal(dealt.card, dealt.hand or "?")
    game = play(game._replace(next_id=dealt.id), entry, dealt.face)
    if (again := next((each for each in game.coup.cards if each.id == dealt.id), None)) is None:
        return game
    public = dealt.public or (again.public and dealt.card is not HIDDEN)
    coup = game.coup.with_card(dealt._replace(hand=again.hand, public=public))
    return game._replace(coup=coup._replace(flags=tuple(dict.fromkeys(coup.flags))))


def _pressed(game: Game, held: Held, play: Play) -> Game:
    """A press that would have been refused at the time does nothing."""
    if entry := pedal(game) if held.press == PEDAL else held.press:
        with suppress(Refused):
            return play(game._replace(next_id=held.before), entry, "entered")
    return game


def _put_away(game: Game, past: Verdict, play: Play) -> Game:
    """If its cards make more than one coup, it is left for someone to say who won."""
    coup = past.final
    for dealt in past.sealed:
        coup = coup.with_card(coup.find(dealt.id)._replace(card=dealt.card))
    again = _played_on(Game(past.house, open=game.open, number=past.number, coup=coup, bank=past.bank), play, "read")
    if again.number > past.number or again.strays:
        coup = coup._replace(waiting=None, miscounted=True)
    else:
        coup = dealing.end(again).coup._replace(cut_short=False, end_inferred=coup.end_inferred)
    opened = [dealt.card for dealt in past.sealed if coup.find(dealt.id).public]
    return late.judged_again(game._replace(shoe=game.shoe.with_opened(opened)), past, coup)
