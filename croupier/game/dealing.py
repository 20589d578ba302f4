"""Entries about the cards on the cloth: dealing, calling, showing, correcting and clearing them."""

from croupier.game.cards import HAND_NAMES, HIDDEN, UNREAD, Hand
from croupier.game.coup import DEAL_ORDER, Call, Dealt, Fault
from croupier.game.entries import Deal, Face, Flag, How, Missed, Place
from croupier.game.placing import lands_face_up, place_live, place_logged
from croupier.game.referee import Step
from croupier.game.shoe import burn_due
from croupier.game.state import Game, judgement, next_coup
from croupier.game.text import Refused, Text

MAX_CARDS = 500
"""More than eight decks: a camera is never refused because a question was left unanswered."""


def deal(game: Game, entry: Deal, how: How) -> Game:
    # In a log, the cards after a ruling are the rest of that same coup.
    game = game if game.ruled and not game.live else next_coup(game)
    game = _with_false_call_refused(game) if entry.to is Hand.BANKER else game
    coup, to = game.coup, entry.to
    if len(coup.cards) + len(coup.burnt) >= MAX_CARDS:
        raise Refused(Text("a coup cannot hold more than {most} cards. Enter end", most=MAX_CARDS))
    # Nobody can show a card that was entered as sealed, so at a live table it can only be unread.
    card = UNREAD if game.live and entry.card is HIDDEN else entry.card
    # A back that a camera saw is face down even in open play, and is not to be asked about.
    seen = game.open and not (entry.card is HIDDEN and how == "read")
    if to == "burn" or (to is None and game.shoe.opening and burn_due(game.shoe, coup, game.house) != 0):
        turned = game.shoe.opening and game.house.opening_burn == "turn" and not coup.burnt and not coup.cards
        burnt = Dealt(game.next_id, card, None, game.open or turned, how, how if to else "inferred")
        return game._replace(coup=coup._replace(burnt=(*coup.burnt, burnt)), next_id=game.next_id + 1)
    if isinstance(to, Hand):
        dealt = Dealt(game.next_id, card, to, game.open or lands_face_up(coup, to, game.tableau), how, how)
    else:
        hand = DEAL_ORDER[len(coup.cards)] if len(coup.cards) < 4 and to is None else None
        dealt = Dealt(game.next_id, card, hand, seen, how, how if to else "inferred")
    if game.house.close_bets and not coup.bets_closed and not coup.cards:
        coup = coup._replace(flags=(*coup.flags, Fault(0, "early_card", dealt.id)))
    return game._replace(coup=coup._replace(cards=(*coup.cards, dealt)), next_id=game.next_id + 1)


def call(game: Game, word: Call) -> Game:
    game = _pressed(game)
    if game.coup.call not in (None, word) and len(game.coup.cards) > 4:
        raise Refused(
            Text(
                "the Player said {call} and a card has left since. Undo, or say where the card went",
                call=game.coup.call,
            )
        )
    return game._replace(coup=game.coup._replace(call=word))


def show(game: Game, hand: Hand) -> Game:
    game = _pressed(game)
    coup = game.coup
    if game.live and len(coup.held(hand)) < 2 and not coup.miscounted:
        raise Refused(Text("the {hand} has not two cards to show. Enter them first", hand=HAND_NAMES[hand]))
    stood = hand is Hand.PLAYER and judgement(game).turn[:2] == (Step.CHOOSE, Hand.BANKER) and not coup.held(None)
    shown = tuple(dict.fromkeys((*coup.shown, hand)))
    return game._replace(coup=coup._replace(shown=shown, banker_stood=coup.banker_stood or stood))


def end(game: Game) -> Game:
    if not game.coup.cards or game.coup.ended:
        return game
    game = _with_false_call_refused(_with_strays_settled(game))
    coup = game.coup
    if not game.live:
        return game._replace(coup=place_logged(coup, game.tableau)._replace(ended=True))
    loose = coup.held(None)
    if not loose or coup.cards[-len(loose) :] != loose or not judgement(game).turn.complete:
        return game._replace(coup=coup._replace(ended=True))
    # The coup was complete without them, so either this press is late or they are strays. A whole deal is no stray.
    if len(loose) >= len(DEAL_ORDER):
        return _begin_next(game, loose[0])
    return game._replace(coup=coup._replace(cards=coup.cards[: -len(loose)], ended=True), strays=loose)


def face(game: Game, entry: Face, how: How) -> Game:
    coup, card = game.coup, UNREAD if entry.card is HIDDEN else entry.card
    dealt = coup.find(entry.ref)
    if card is None:
        cards, burnt = (tuple(other for other in group if other.id != dealt.id) for group in (coup.cards, coup.burnt))
        if coup.ended or (game.ruled and not cards):
            raise Refused(Text("the coup has been ended or ruled on. Undo that before taking a card back"))
        coup = coup._replace(burnt=burnt)
        return game._replace(coup=coup.with_cards(cards) if cards != coup.cards else coup)
    if entry.kind == "fix":
        dealt = dealt._replace(card=card, face=how, seen=None)
    elif not dealt.card.could_be(card):
        dealt = dealt._replace(public=True, seen=card)
    elif card is not UNREAD and (card.exact or dealt.card.value is None):
        dealt = dealt._replace(public=True, card=card, face=how, seen=None)
    else:
        dealt = dealt._replace(public=True)
    return game._replace(coup=coup.with_card(dealt))


def place(game: Game, entry: Place, how: How) -> Game:
    if any(stray.id == entry.ref for stray in game.strays):
        return _place_stray(game, entry, how)
    coup = game.coup
    dealt = coup.find(entry.ref)
    if dealt not in coup.cards:
        raise Refused(
            Text("card {card} was burnt, and a card never goes back. Undo, if that was a slip", card=dealt.id)
        )
    at = coup.cards.index(dealt)
    if entry.to in ("new", "burn") and (at == 0 if entry.to == "new" else len(coup.cards) == 1 and coup.ended):
        raise Refused(Text("card {card} began this coup. Undo, or rule on the coup", card=dealt.id))
    if entry.to == "new":
        if not game.live:
            raise Refused("a log has one coup a line. Begin a new line with that card")
        return _begin_next(game, dealt)
    if entry.to == "burn":
        return game._replace(coup=coup.burning(dealt._replace(placed=how)))
    third = at >= 4 and sum(other.hand is entry.to for other in coup.cards[:at]) == 2
    return game._replace(coup=coup.with_card(dealt._replace(hand=entry.to, placed=how, public=dealt.public or third)))


def missed(game: Game, entry: Missed) -> Game:
    coup = game.coup
    if entry.place is None:
        if not coup.cards:
            raise Refused(Text("no card is out yet. Enter ?? for the one that was missed"))
        return game._replace(coup=coup._replace(miscounted=True))
    if entry.place > len(coup.cards) + 1:
        raise Refused(
            Text(
                "only {count} cards are out. Give a place from 1 to {last}",
                count=len(coup.cards),
                last=len(coup.cards) + 1,
            )
        )
    at = entry.place - 1
    cards = (*coup.cards[:at], Dealt(game.next_id, UNREAD, None, game.open, "entered", "inferred"), *coup.cards[at:])
    coup = coup.with_cards(cards)._replace(miscounted=coup.miscounted and len(cards) < 4)
    return game._replace(coup=coup, next_id=game.next_id + 1)


def flag(game: Game, entry: Flag) -> Game:
    coup = game.coup
    if coup.voided:
        raise Refused(Text("this coup is void already. Undo that, or deal the next"))
    dealt = coup.find(entry.ref) if entry.ref else None
    if dealt and entry.code in ("exposed_card", "face_up_in_sabot"):
        coup = coup.with_card(dealt._replace(public=True, exposed=entry.code == "exposed_card"))
    fault = Fault(len(coup.cards) - 0.5, entry.code, dealt.id if dealt else None)
    flags = (*(other for other in coup.flags if other.code != entry.code), fault)
    return game._replace(coup=coup._replace(flags=flags, waived=tuple(c for c in coup.waived if c != entry.code)))


def _pressed(game: Game) -> Game:
    """A call or a showing proves that four cards are out. If fewer were counted, the order cannot be trusted."""
    if game.coup.ended or not game.coup.cards:
        if game.coup.ended and not game.live:
            return game
        raise Refused(Text("no cards are out. Deal first, or undo the end of the last coup"))
    game = _with_strays_settled(game)
    cards = game.coup.cards
    if len(cards) < 4 and any(dealt.placed == "inferred" for dealt in cards):
        return game._replace(coup=game.coup._replace(miscounted=True))
    return game


def _with_false_call_refused(game: Game) -> Game:
    """The table has said "no card". A croupier who obeys it need not also enter the Player's second word."""
    obeyed = game.live and not game.coup.held(None) and judgement(game).turn.step is Step.FALSE_CALL
    return game._replace(coup=game.coup._replace(call="non")) if obeyed else game


def _with_strays_settled(game: Game) -> Game:
    """The count settles an unanswered question: the strays began this coup if it is short by just that many."""
    if not game.strays:
        return game
    coup = game.coup
    if len(coup.cards) + len(game.strays) == len(DEAL_ORDER):
        return game._replace(coup=coup.with_cards(game.strays + coup.cards), strays=())
    return game._replace(coup=coup._replace(burnt=coup.burnt + game.strays), strays=())


def _place_stray(game: Game, entry: Place, how: How) -> Game:
    at = [stray.id for stray in game.strays].index(entry.ref)  # type: ignore[arg-type]
    if isinstance(entry.to, Hand):
        if not game.coup.ended:
            raise Refused(Text("the last coup's cards have gone. This card began the new coup, or is burnt"))
        coup = game.coup._replace(cards=game.coup.cards + game.strays[: at + 1])
        return place(game._replace(coup=coup, strays=game.strays[at + 1 :]), entry, how)
    if entry.to == "burn":
        coup = game.coup._replace(burnt=game.coup.burnt + game.strays[: at + 1])
        return game._replace(coup=coup, strays=game.strays[at + 1 :])
    game = next_coup(game)
    coup = game.coup.with_cards(game.strays[at:] + game.coup.cards)
    return game._replace(coup=coup._replace(burnt=coup.burnt + game.strays[:at]), strays=())


def _begin_next(game: Game, first: Dealt) -> Game:
    at = game.coup.cards.index(first)
    moved = tuple(dealt._replace(placed="inferred") for dealt in game.coup.cards[at:])
    # Late presses were held back while too many cards were out. Now they can only be about this coup.
    last = place_live(game.coup._replace(cards=game.coup.cards[:at], ended=False), game.tableau)
    game = next_coup(game._replace(coup=last._replace(ended=True)))
    return game._replace(coup=game.coup.with_cards(moved))
