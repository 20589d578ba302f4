"""The window: the cards and presses since the last sure point, in the order in which they came.

A sure point is the first card of the coup in hand, or a ruling on it. The window names cards by id and holds no face.
"""

from croupier.game.play.entries import DOUBT
from croupier.game.play.slips.courses import Clue, Premises
from croupier.game.play.slips.readings import SlipReading, likeliest
from croupier.game.play.state import Evidence, Game, judgement, window_divided
from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import DEAL, Dealt
from croupier.game.rules.referee import Step
from croupier.game.rules.tableau import FREE


def readings_of(game: Game) -> tuple[SlipReading, ...]:
    """The likeliest readings of the game's window. They depend on no sealed card."""
    coup, house = game.coup, game.house
    kept = coup.cards[: len(coup.cards) - len(coup.loose)] if not coup.is_settled else coup.cards
    clues = {dealt.id: _clue(dealt, at < len(kept)) for at, dealt in enumerate(coup.cards + game.strays)}
    lost = coup.miscounted or coup.doubt is not None
    premises = Premises(
        tuple([clues.get(it.card, _PLAIN) if it.card else Clue(it.what, it.sure) for it in window_of(game)]),
        game.order,
        game.open,
        (game.tableau, house.tableau if house.tableau_binding == "always" else FREE),
        (False, lost) if game.strays_came_first else (lost, DOUBT in game.ahead),
        settled=coup.is_settled,
        put_away=game.strays_came_first,
        owes_end=bool(game.history)
        and game.history[-1].final.end_inferred
        and not (game.ruled or coup.is_settled or game.strays_came_first),
    )
    return likeliest(premises)


_PLAIN = Clue("plain")


def _clue(dealt: Dealt, kept: bool) -> Clue:
    seen = dealt.hand is not None and dealt.placed != "inferred"
    return Clue("card", seen, dealt.card.value if dealt.public else None, dealt.hand if kept or seen else None, kept)


def window_of(game: Game) -> tuple[Evidence, ...]:
    """The window, in step with the cards: without any that were burnt or taken back, and with any that were missed."""
    cards = [dealt.id for dealt in game.coup.cards + game.strays]
    noted = [it.card for it in game.window if it.card]
    if noted == cards:
        return game.window
    known = {*cards, *(plain.id for plain in game.shoe.plain)}
    window = [it for it in game.window if not it.card or it.card in known]
    if game.coup.cards and not any(dealt.id in noted for dealt in game.coup.cards):
        window = _as_it_stands(game, window)
    for at, card in enumerate(cards):
        if Evidence("card", card) not in window:
            window.insert(window.index(Evidence("card", cards[at - 1])) + 1 if at else 0, Evidence("card", card))
    return with_deal_first(game, window) if cards else tuple(it for it in window if it.card)


def with_deal_first(game: Game, window: list[Evidence]) -> tuple[Evidence, ...]:
    """Once a count is put right, a press that came with fewer than four cards counted belongs after the fourth."""
    if len(game.coup.cards) < DEAL or game.coup.miscounted:
        return tuple(window)
    dealt = window.index(Evidence("card", game.coup.cards[DEAL - 1].id)) + 1
    return (*sorted(window[:dealt], key=lambda it: not it.card), *window[dealt:])


def _as_it_stands(game: Game, rest: list[Evidence]) -> list[Evidence]:
    """The entries that would give the coup in hand with no slip, followed by the `rest`, which is still in doubt."""
    coup = game.coup
    ids = [dealt.id for dealt in coup.cards]
    for plain in reversed(coup.waits_for):
        ids.insert(coup.out_before(plain), plain)
    cards, drawn = [Evidence("card", id) for id in ids], DEAL + (len(coup.held(Hand.PLAYER)) > 2)
    call = [Evidence(coup.call)] if coup.call else []
    shown = [Evidence(f"show:{hand.letter}", sure=True) for hand in sorted(coup.shown) if game.order.showings]
    choice = [Evidence("non")] * coup.banker_stood + [Evidence("carte")] * coup.banker_draws
    played = [*cards[:DEAL], *call, *shown, *cards[DEAL:drawn], *choice, *cards[drawn:]]
    # To end a coup over strays says nothing of whose they are.
    ends = coup.ended and (coup.end_in_doubt or not game.strays)
    return [*played, *[Evidence("end", sure=not coup.end_in_doubt)] * ends, *rest]


def at_a_sure_point(game: Game) -> Game:
    """Makes the coup in hand a sure point, after a ruling. Only what may be the next coup's is still in doubt."""
    rest = list(window_divided(game)[1])
    return game._replace(window=tuple(_as_it_stands(game, rest) if game.coup.cards else rest))


def with_false_call_refused(game: Game) -> Game:
    """The table has said "no card". A croupier who obeys it need not also enter the Player's second word."""
    if game.coup.call != "carte" or game.coup.held(None) or judgement(game).turn.step is not Step.FALSE_CALL:
        return game
    window = tuple(Evidence("non") if it.what == "carte" else it for it in window_of(game))
    return game._replace(coup=game.coup._replace(call="non"), window=window)
