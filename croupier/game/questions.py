"""What the referee cannot know and so asks. A question is never a misdeal."""

from typing import Literal, NamedTuple

from croupier.game.cards import HIDDEN, UNREAD, Hand
from croupier.game.entries import Entry, Missed, Place, Result, Ruling, Say
from croupier.game.shoe import burn_due
from croupier.game.state import Game
from croupier.game.text import Text


class Answer(NamedTuple):
    entry: Entry
    label: Text


class Question(NamedTuple):
    kind: Literal["call", "missed", "destination", "unread", "result", "shoe"]
    text: Text
    card: int | None = None
    """The id of the card asked about. An unread one is answered with `fix:ID=CARD`."""
    answers: tuple[Answer, ...] = ()


_PLAYER, _BANKER = Text("Player"), Text("Banker")
_RESULTS = (
    Answer(Result("player"), Text("Player won")),
    Answer(Result("banker"), Text("Banker won")),
    Answer(Result("tie"), Text("Tie")),
)
_ORDINALS = (
    Text("first"),
    Text("second"),
    Text("third"),
    Text("fourth"),
)


def question(game: Game) -> Question | None:
    """The most pressing one. It is asked from the masked game, so an unread card that is face down raises none."""
    coup = game.coup.masked()
    if game.strays:
        return _destination(game.strays[0].id, hands=coup.ended)
    if coup.voided or coup.declared:
        return None
    if coup.miscounted:
        places = [Answer(Missed(n), _ordinal_card(n)) for n in range(1, min(4, len(coup.cards) + 1) + 1)]
        return Question(
            "missed",
            Text("A card went unseen. Which one?"),
            None,
            (*places, *_RESULTS),
        )
    for dealt in coup.cards:
        if dealt.hand is None:
            return _destination(dealt.id, hands=True)
        place = coup.held(dealt.hand).index(dealt)
        if dealt.card is UNREAD and place < len(_ORDINALS):
            return Question("unread", _which_card(dealt.hand, _ORDINALS[place]), dealt.id)
    if burn_due(game.shoe, coup, game.house) is None:
        return Question("unread", Text("Which card was turned?"), coup.burnt[0].id)
    if coup.ended and any(dealt.card is HIDDEN for dealt in coup.cards):
        void = Answer(Ruling("void", game.number), Text("result of a coup|Void"))
        return Question(
            "result",
            Text("A hand was not shown. Who won?"),
            None,
            (*_RESULTS, void),
        )
    if game.shoe_in_doubt and coup.cards:
        answers = (
            Answer(Say("shoe"), Text("New shoe")),
            Answer(Say("stop"), Text("Last coup")),
        )
        return Question("shoe", Text("Is this a new shoe?"), None, answers)
    return None


def _destination(card: int, *, hands: bool) -> Question:
    new = Answer(Place(card, "new"), Text("New coup"))
    burn = Answer(Place(card, "burn"), Text("where a card went|Burn"))
    if not hands:
        text = Text("The card before this deal: new coup or burn?")
        return Question("destination", text, card, (new, burn))
    text = Text("That card: new coup, Player, Banker or burn?")
    to_hands = Answer(Place(card, Hand.PLAYER), _PLAYER), Answer(Place(card, Hand.BANKER), _BANKER)
    return Question("destination", text, card, (new, *to_hands, burn))


def _ordinal_card(place: int) -> Text:
    ordinal = _ORDINALS[place - 1]
    return Text("The {ordinal}", ordinal=ordinal)


def _which_card(hand: Hand, ordinal: Text) -> Text:
    if hand is Hand.PLAYER:
        return Text("What is the Player's {ordinal} card?", ordinal=ordinal)
    return Text("What is the Banker's {ordinal} card?", ordinal=ordinal)
