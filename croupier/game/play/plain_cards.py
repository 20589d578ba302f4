"""A card of one plain colour has left the sabot: the stop card, or a card that lay face up and has a plain back.

It may have been laid aside or dealt, so its coup waits while the table asks. The answer takes it out of the window or
makes it a card like any other, and the window is then read again. Each answer is about the newest card in question:

    stop                   the shoe ends with the coup in which the card came, not the one in which it is answered
    to:ID=burn             it lay face up and was discarded, so the shoe has one card fewer
    rule:burn              the same, as the ruling on flag:face_up_in_sabot
    missed:N               it lay face up and was dealt all the same, as the coup's Nth card
    fix:ID=KS              the same, once that coup has been put away. With ?? the table asks for its face
"""

from croupier.game.play import dealing, late, presses
from croupier.game.play.entries import Deal, Entry, Face, Missed, Place
from croupier.game.play.slips.agreement import agreed
from croupier.game.play.state import Evidence, Game, Verdict
from croupier.game.rules.cards import HIDDEN, UNREAD
from croupier.game.rules.coup import Coup, Dealt
from croupier.game.rules.shoe import PlainCard, burn_due
from croupier.game.text import Refused, Text

MAX_UNANSWERED = 50
"""In one shoe. A real shoe has one or two, so a camera that reports more is broken."""


def passed(game: Game) -> Game:
    """Puts the card in question. The stop card cannot be among a new shoe's first, so there it is one of the burnt."""
    if burn_due(game.shoe, game.coup, game.house) != 0:
        return dealing.burn(game, Deal(UNREAD), "read")
    if len(game.shoe.plain) >= MAX_UNANSWERED:
        raise Refused(Text("answer the question about the plain card first"))
    plain = (*game.shoe.plain, PlainCard(game.next_id, coup_to_finish(game)))
    game = presses.noted(game, Evidence("card", game.next_id))
    return game._replace(shoe=game.shoe._replace(plain=plain), next_id=game.next_id + 1)


def coup_to_finish(game: Game) -> int:
    """The coup that a stop card would end if it came now. After a stray, it has come in the deal of the next."""
    if game.strays:
        return game.number + (not game.strays_came_first)
    return game.number - (not game.coup.cards)


def answered(game: Game) -> Game:
    """Drops the question about the newest card, if there is one."""
    return game._replace(shoe=game.shoe._replace(plain=game.shoe.plain[:-1]))


def as_dealt(game: Game, card: PlainCard) -> Missed | Face | None:
    """The entry that puts it in its place in the deal, or None if no coup can take it."""
    if card.id in game.coup.waits_for and not game.coup.voided:
        return Missed(game.coup.out_before(card.id) + 1)
    return Face("fix", card.id, UNREAD) if put_away(game, card) else None


def answer(game: Game, entry: Entry) -> Game | None:
    """The game once this entry has said that the card was discarded or dealt. None if it says neither."""
    if not game.shoe.plain:
        return None
    card = game.shoe.plain[-1]
    past = put_away(game, card)
    coup, unread = past.final if past else game.coup, dealing.uncounted(game, card.id)
    if entry == Place(card.id, "burn"):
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
    return next((past for past in game.history if card.id in past.final.waits_for and _is_open(past)), None)


def _is_open(past: Verdict) -> bool:
    """Whether an answer may still decide it. A result given by hand, or a ruling, stands."""
    return past.lacks_result and not past.fault and past.line is None


def played_on(before: Game, game: Game) -> Game:
    """Reads again any earlier coup whose plain card has just been answered for. A new shoe is no answer."""
    if before.shoe.plain == game.shoe.plain or before.shoe.number != game.shoe.number:
        return game
    answered = {card.id for card in before.shoe.plain} - {card.id for card in game.shoe.plain}
    for past in game.history:
        if answered & set(past.final.waits_for) and _is_open(past):
            game = _read_again(game, past)
    return game


def _read_again(game: Game, past: Verdict) -> Game:
    """If its cards make more than one coup, it is left for someone to say who won."""
    coup, end = past.final, Evidence("end", sure=True)
    for dealt in past.sealed:
        coup = coup.with_card(coup.find(dealt.id)._replace(card=dealt.card))
    window = (*(it for it in past.window if it.what != "end"), end)
    then = Game(past.house, open=game.open, number=past.number, coup=coup, bank=past.bank, window=window)
    again = agreed(then._replace(shoe=then.shoe._replace(plain=game.shoe.plain)))
    is_one_coup = again.number == past.number and not again.strays
    coup = again.coup._replace(ended=True) if is_one_coup else coup._replace(waits_for=(), miscounted=True)
    opened = [dealt.card for dealt in past.sealed if coup.find(dealt.id).public]
    return late.judged_again(game._replace(shoe=game.shoe.with_opened(opened)), past, coup)
