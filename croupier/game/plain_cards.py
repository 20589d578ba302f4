"""A card of one plain colour has left the sabot: the stop card, or a card that lay face up and has a plain back.

Either is laid aside, so play goes on while the table asks, and later cards go to the same hands whatever the answer.
The answers are the entries that a table with no camera would get, and each is about the newest card in question:

    stop                   the shoe ends with the coup in which the card came, not the one in which it is answered
    to:ID=burn             it lay face up and was discarded, so the shoe has one card fewer
    flag:face_up_in_sabot  it lay face up, and the ruling will say what becomes of it
    missed:N               it lay face up and was dealt all the same, as the coup's Nth card
"""

from croupier.game import dealing
from croupier.game.cards import UNREAD
from croupier.game.coup import Dealt
from croupier.game.entries import Deal, Missed, Place
from croupier.game.shoe import PlainCard, burn_due
from croupier.game.state import Game, judgement
from croupier.game.text import Refused, Text

MAX_UNANSWERED = 50
"""In one shoe. A real shoe has one or two, so a camera that reports more is broken."""


def passed(game: Game) -> Game:
    """Puts the card in question. The stop card cannot be among a new shoe's first, so there it is one of the burnt."""
    if burn_due(game.shoe, game.coup, game.house) != 0:
        return dealing.deal(game, Deal(UNREAD), "read")
    if len(game.shoe.plain) >= MAX_UNANSWERED:
        raise Refused(Text("answer the question about the plain card first"))
    plain = (*game.shoe.plain, PlainCard(game.next_id, coup_to_finish(game)))
    return game._replace(shoe=game.shoe._replace(plain=plain), next_id=game.next_id + 1)


def coup_to_finish(game: Game) -> int:
    """The coup that a stop card would end if it came now. After a stray, it has come in the deal of the next."""
    if game.strays:
        return game.number + (not game.strays_came_first)
    return game.number - (not game.coup.cards)


def answered(game: Game) -> Game:
    """Drops the question about the newest card, if there is one."""
    return game._replace(shoe=game.shoe._replace(plain=game.shoe.plain[:-1]))


def as_discarded(card: PlainCard) -> Place:
    return Place(card.id, "burn")


def discarded(game: Game, card: PlainCard) -> Game:
    burnt = (*game.coup.burnt, Dealt(card.id, UNREAD, face="read"))
    return answered(game)._replace(coup=game.coup._replace(burnt=burnt))


def as_dealt(game: Game, card: PlainCard) -> Missed | None:
    """The entry that puts it in its place in the coup in hand, or None if it cannot be one of that coup's cards."""
    cards, last = game.coup.cards, game.history[-1].final.cards if game.history else ()
    before = sum(dealt.id < card.id for dealt in cards)
    if not cards or game.coup.voided or any(dealt.id > card.id for dealt in last):
        return None
    return None if before == len(cards) and judgement(game).turn.complete else Missed(before + 1)
