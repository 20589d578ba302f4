"""Entries about the cards on the cloth: dealing, calling, showing, correcting and clearing them."""

from collections.abc import Sequence

from croupier.game.play.entries import Deal, Face, Flag, Missed, Place
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import HIDDEN, UNREAD, Hand, How, total
from croupier.game.rules.coup import DEAL, DEAL_ORDER, Call, Dealt, Fault
from croupier.game.rules.placing import due_to, lands_face_up, place_logged
from croupier.game.rules.referee import Step
from croupier.game.rules.shoe import burn_due
from croupier.game.text import Refused, Text

MAX_CARDS = 500
"""More than eight decks: a camera is never refused because a question was left unanswered."""
NO_CARDS_OUT = Text("no cards are out. Deal first, or undo the end of the last coup")


def passages(game: Game, entries: Sequence[Deal], how: How) -> list[Dealt]:
    """The cards that have just left, each with its hand if that was seen."""
    if len(game.coup.cards) + len(game.coup.burnt) + len(game.strays) + len(entries) > MAX_CARDS:
        raise Refused(Text("a coup cannot hold more than {most} cards. Enter end", most=MAX_CARDS))
    return [
        Dealt(
            id,
            # Nobody can show a card that was entered as sealed, so at a live table it can only be unread.
            UNREAD if game.live and entry.card is HIDDEN else entry.card,
            entry.to if isinstance(entry.to, Hand) else None,
            game.open and not _is_a_back(entry, how),
            how,
            how if entry.to else "inferred",
        )
        for id, entry in enumerate(entries, game.next_id)
    ]


def _is_a_back(entry: Deal, how: How) -> bool:
    """A back that a camera saw is face down even in open play, and is not to be asked about."""
    return entry.card is HIDDEN and how == "read"


def deal(game: Game, entry: Deal, how: How) -> Game:
    """Deals the card to the coup in hand, or burns it."""
    if is_burnt(game, entry):
        return burn(game, entry, how)
    (dealt,) = passages(game, [entry], how)
    if not game.open and (
        (game.order.face_up and not _is_a_back(entry, how))
        or (dealt.hand and lands_face_up(game.coup, dealt.hand, game.tableau))
    ):
        dealt = dealt._replace(public=True)
    return with_cards(game, [dealt])


def with_cards(game: Game, cards: Sequence[Dealt]) -> Game:
    """Adds cards to the coup. The first four take their hands from their order, unless they were seen to land."""
    coup = game.coup
    if game.house.close_bets and not coup.bets_closed and not coup.cards:
        coup = coup._replace(flags=(*coup.flags, Fault(0, "early_card", cards[0].id)))
    added = [
        dealt._replace(hand=DEAL_ORDER[at]) if at < DEAL and dealt.placed == "inferred" else dealt
        for at, dealt in enumerate(cards, len(coup.cards))
    ]
    return game._replace(coup=coup._replace(cards=(*coup.cards, *added)), next_id=max(game.next_id, cards[-1].id + 1))


def is_burnt(game: Game, entry: Deal) -> bool:
    """Whether it was seen to be burnt, or the opening burn takes it."""
    return entry.to == "burn" or (entry.to is None and burn_due(game.shoe, game.coup, game.house) != 0)


def burn(game: Game, entry: Deal, how: How) -> Game:
    coup = game.coup
    turned = game.shoe.opening and game.house.opening_burn == "turn" and not coup.burnt and not coup.cards
    burnt = passages(game, [entry], how)[0]._replace(public=game.open or turned)
    return game._replace(coup=coup._replace(burnt=(*coup.burnt, burnt)), next_id=game.next_id + 1)


def word(game: Game, said: Call) -> Game:
    """A call in a log: the Player's, or after that the Banker's own at his choice."""
    game = _pressed(game)
    coup = game.coup
    if coup.call:
        if (third := next(iter(coup.loose), None)) and third.placed == "inferred":
            coup = coup.with_card(third._replace(hand=due_to(coup, third, game.tableau, game.order)))
        now = judgement(game._replace(coup=coup._replace(banker_draws=False)))
        if now.turn[:2] == (Step.CHOOSE, Hand.BANKER):
            return game._replace(coup=coup._replace(banker_stood=said == "non", banker_draws=said == "carte"))
    if coup.call not in (None, said) and len(coup.cards) > DEAL:
        raise Refused(already_said(coup.call))
    return game._replace(coup=coup._replace(call=said))


def already_said(call: Call | None) -> Text:
    return Text("the Player said {call} and a card has left since. Undo, or say where the card went", call=call)


def show(game: Game, hand: Hand) -> Game:
    """A showing in a log. The Player's, at the Banker's choice, says that the Banker stood."""
    game = _pressed(game)
    coup = game.coup
    points = total(coup.faces(Hand.BANKER)) if hand is Hand.PLAYER and not coup.loose else None
    may_choose = points is not None and game.tableau.lets_the_banker_choose(points)
    stood = may_choose and judgement(game).turn[:2] == (Step.CHOOSE, Hand.BANKER) and not coup.held(None)
    shown = tuple(dict.fromkeys((*coup.shown, hand)))
    return game._replace(coup=coup._replace(shown=shown, banker_stood=coup.banker_stood or stood))


def end(game: Game) -> Game:
    """The end of a coup in a log, where each card that nobody saw land is given its hand."""
    if not game.coup.cards or game.coup.ended:
        return game
    return game._replace(coup=place_logged(game.coup, game.tableau)._replace(ended=True))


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
    game = with_cards(game, [unread := uncounted(game, game.next_id)])
    cards = (*coup.cards[: entry.place - 1], unread, *coup.cards[entry.place - 1 :])
    return game._replace(coup=game.coup.with_cards(cards)._replace(miscounted=coup.miscounted and len(cards) < DEAL))


def uncounted(game: Game, id: int) -> Dealt:
    """A card that left unnoticed. It is face up wherever the first four are."""
    return Dealt(id, UNREAD, None, game.open or game.order.face_up, "entered", "inferred")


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
