"""Entries about the cards on the cloth: dealing, calling, showing, correcting and clearing them."""

from croupier.game.play.entries import Deal, Face, Flag, Missed, Place
from croupier.game.play.state import Game, judgement, next_coup
from croupier.game.rules.cards import HAND_NAMES, HIDDEN, UNREAD, Hand, How
from croupier.game.rules.coup import DEAL_ORDER, Call, Dealt, Fault
from croupier.game.rules.placing import lands_face_up, place_logged
from croupier.game.rules.referee import Step
from croupier.game.rules.shoe import burn_due
from croupier.game.text import Refused, Text

MAX_CARDS = 500
"""More than eight decks: a camera is never refused because a question was left unanswered."""
NO_CARDS_OUT = Text("no cards are out. Deal first, or undo the end of the last coup")


def passage(game: Game, entry: Deal, how: How) -> Dealt:
    """The card that has just left, in no hand yet."""
    if len(game.coup.cards) + len(game.coup.burnt) + len(game.strays) >= MAX_CARDS:
        raise Refused(Text("a coup cannot hold more than {most} cards. Enter end", most=MAX_CARDS))
    # Nobody can show a card that was entered as sealed, so at a live table it can only be unread.
    card = UNREAD if game.live and entry.card is HIDDEN else entry.card
    # A back that a camera saw is face down even in open play, and is not to be asked about.
    seen = (game.open or (game.order.face_up and entry.to != "burn")) and not (entry.card is HIDDEN and how == "read")
    return Dealt(game.next_id, card, None, seen, how, how if entry.to else "inferred")


def deal(game: Game, entry: Deal, how: How) -> Game:
    # In a log, the cards after a ruling are the rest of that same coup.
    game = game if game.ruled and not game.live else next_coup(game)
    game = with_false_call_refused(game) if entry.to is Hand.BANKER else game
    coup, to, dealt = game.coup, entry.to, passage(game, entry, how)
    if to == "burn" or (to is None and game.shoe.opening and burn_due(game.shoe, coup, game.house) != 0):
        turned = game.shoe.opening and game.house.opening_burn == "turn" and not coup.burnt and not coup.cards
        burnt = dealt._replace(public=game.open or turned)
        return game._replace(coup=coup._replace(burnt=(*coup.burnt, burnt)), next_id=game.next_id + 1)
    if isinstance(to, Hand):
        dealt = dealt._replace(hand=to, public=dealt.public or game.open or lands_face_up(coup, to, game.tableau))
    elif len(coup.cards) < 4 and to is None:
        dealt = dealt._replace(hand=DEAL_ORDER[len(coup.cards)])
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
    if game.live and len(coup.held(hand)) < 2 and not coup.unsure:
        raise Refused(Text("the {hand} has not two cards to show. Enter them first", hand=HAND_NAMES[hand]))
    stood = hand is Hand.PLAYER and judgement(game).turn[:2] == (Step.CHOOSE, Hand.BANKER) and not coup.held(None)
    shown = tuple(dict.fromkeys((*coup.shown, hand)))
    return game._replace(coup=coup._replace(shown=shown, banker_stood=coup.banker_stood or stood))


def end(game: Game) -> Game:
    if not game.coup.cards or game.coup.ended:
        return game
    coup = with_false_call_refused(game).coup if game.live else place_logged(game.coup, game.tableau)
    return game._replace(coup=coup._replace(ended=True))


def face(game: Game, entry: Face, how: How) -> Game:
    coup = game.coup
    dealt = coup.find(entry.ref)
    if entry.card is None:
        cards, burnt = (tuple(other for other in group if other.id != dealt.id) for group in (coup.cards, coup.burnt))
        if coup.ended or (game.ruled and not cards):
            raise Refused(Text("the coup has been ended or ruled on. Undo that before taking a card back"))
        coup = coup._replace(burnt=burnt)
        return game._replace(coup=coup.with_cards(cards) if cards != coup.cards else coup)
    return game._replace(coup=coup.with_card(with_face(dealt, entry, how)))


def with_face(dealt: Dealt, entry: Face, how: How) -> Dealt:
    card = entry.card if entry.card and entry.card is not HIDDEN else UNREAD
    if entry.kind == "fix":
        return dealt._replace(card=card, face=how, seen=None)
    if not dealt.card.could_be(card):
        return dealt._replace(public=True, seen=card)
    if card is not UNREAD and (card.exact or dealt.card.value is None):
        return dealt._replace(public=True, card=card, face=how, seen=None)
    return dealt._replace(public=True)


def place(game: Game, entry: Place, how: How) -> Game:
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
        raise Refused("a log has one coup a line. Begin a new line with that card")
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
    coup = game.coup
    if not coup.cards:
        raise Refused(NO_CARDS_OUT)
    if len(coup.cards) < 4 and not coup.ended and any(dealt.placed == "inferred" for dealt in coup.cards):
        return game._replace(coup=coup._replace(miscounted=True))
    return game


def with_false_call_refused(game: Game) -> Game:
    """The table has said "no card". A croupier who obeys it need not also enter the Player's second word."""
    obeyed = game.live and not game.coup.held(None) and judgement(game).turn.step is Step.FALSE_CALL
    return game._replace(coup=game.coup._replace(call="non")) if obeyed else game
