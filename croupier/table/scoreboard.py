"""The shoe's results for the public view: each coup's score, and the roads. It is given the masked game only."""

from functools import lru_cache

from croupier.game.play.state import Game, Verdict
from croupier.game.rules.cards import Hand
from croupier.game.rules.roads import Roads, roads
from croupier.game.rules.scores import Score, score
from croupier.table.view import PastCoup

_score = lru_cache(maxsize=1024)(score)


def score_of(past: Verdict) -> Score:
    """Gives the winner alone where the cards may not be what decided the coup, as after `result:` or a misdeal."""
    coup = past.final
    if coup.declared or coup.voided or past.pending or not coup.has_totals:
        return _score((), (), past.winner)
    return _score(coup.faces(Hand.PLAYER), coup.faces(Hand.BANKER), past.winner)


def history(game: Game, closing: Verdict) -> list[PastCoup]:
    """The coups of this shoe that have ended, and any earlier one that waits for a ruling."""
    return [
        PastCoup(coup=past.number, verdict=past.status, unruled=bool(past.pending), **vars(score_of(past)))
        for past in (*game.history, *([closing] if game.coup.ended else []))
        if past.number >= game.shoe.first_coup or past.pending
    ]


def roads_of(game: Game, closing: Verdict) -> Roads | None:
    """The coup in hand is on them as soon as its result is called. Chemin de Fer has none."""
    if game.house.order.bank:
        return None
    shoe = (it for it in (*game.history, closing) if it.number >= game.shoe.first_coup and not it.house.order.bank)
    return roads({it.number: score_of(it) for it in shoe})
