"""A card of one plain colour has left the sabot: the stop card, or a card that lay face up and has a plain back.

It may have been laid aside or dealt, so its coup waits while the table asks (`waiting.py`), and is played on from there
after the answer (`replay.py`). Each answer is about the newest card in question:

    stop                   the shoe ends with the coup in which the card came, not the one in which it is answered
    to:ID=burn             it lay face up and was discarded, so the shoe has one card fewer
    rule:burn              the same, as the ruling on flag:face_up_in_sabot
    missed:N               it lay face up and was dealt all the same, as the coup's Nth card
    fix:ID=KS              the same, once that coup has been put away. With ?? the table asks for its face
"""

from croupier.game.play import dealing, waiting
from croupier.game.play.entries import Deal, Entry, Face, Missed, Place
from croupier.game.play.state import Game, Verdict
from croupier.game.rules.cards import HIDDEN, UNREAD
from croupier.game.rules.coup import Coup, Dealt
from croupier.game.rules.shoe import PlainCard, burn_due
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


def as_dealt(game: Game, card: PlainCard) -> Missed | Face | None:
    """The entry that puts it in its place in the deal, or None if no coup can take it."""
    if waiting.waits_for(game.coup, card.id) and not game.coup.voided:
        return Missed(game.coup.out_before(card.id) + 1)
    return Face("fix", card.id, UNREAD) if put_away(game, card) else None


def answer(game: Game, entry: Entry) -> Game | None:
    """The game once this entry has said that the card was discarded or dealt. None if it says neither."""
    if not game.shoe.plain:
        return None
    card = game.shoe.plain[-1]
    past = put_away(game, card)
    coup, unread = past.final if past else game.coup, Dealt(card.id, UNREAD, None, game.open, "entered", "inferred")
    if entry == as_discarded(card):
        coup = coup._replace(burnt=(*coup.burnt, Dealt(card.id, UNREAD, face="read")), discarded=True)
        shoe = game.shoe.after((), coup.burnt[-1:])
    elif past and isinstance(entry, Face) and entry.ref == card.id and entry.card:
        if entry.card in (UNREAD, HIDDEN) and not card.dealt:
            plain = (*game.shoe.plain[:-1], card._replace(dealt=True))
            return game._replace(shoe=game.shoe._replace(plain=plain))
        named = dealing.with_face(unread._replace(public=True), entry, "entered")
        coup, shoe = _with_card_dealt(coup, named), game.shoe.after((named,), ())
    elif entry == as_dealt(game, card):
        coup = _with_card_dealt(coup, unread)
    else:
        return None
    if not past:
        return answered(game._replace(coup=coup))
    history = tuple(past._replace(final=coup) if each is past else each for each in game.history)
    return answered(game._replace(history=history, shoe=shoe))


def _with_card_dealt(coup: Coup, dealt: Dealt) -> Coup:
    at = coup.out_before(dealt.id)
    return coup.with_cards((*coup.cards[:at], dealt, *coup.cards[at:]))


def put_away(game: Game, card: PlainCard) -> Verdict | None:
    """The earlier coup that still waits for this card."""
    if waiting.waits_for(game.coup, card.id):
        return None
    return next((past for past in game.history if is_open(past) and waiting.waits_for(past.final, card.id)), None)


def is_open(past: Verdict) -> bool:
    """Whether an answer may still decide it. A result given by hand, or a ruling, stands."""
    return past.lacks_result and not past.fault and past.line is None
