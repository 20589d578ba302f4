"""Turns what an overhead camera saw into entries, so that each card is counted once whoever told of it first.

A face on the cloth claims a card that the table already has, from the sabot camera or by hand, before it may add one.
Backs claim nothing: they only prove that the first four are out.
"""

from dataclasses import dataclass, field, replace

from croupier.game.cards import HIDDEN, UNREAD, Card, Hand, is_natural, total
from croupier.game.coup import DEAL_ORDER, Dealt
from croupier.game.entries import Deal, Entry, Face, Missed, Place, Say
from croupier.game.notation import parse_card
from croupier.game.play import play
from croupier.game.state import Game, judgement, next_coup
from croupier.game.text import Refused
from vision.overhead.events import BackLaid, Cleared, ClothEvent, Doubted, FaceMoved, FaceShown


@dataclass
class Claims:
    """What is remembered from one event of a coup to the next."""

    coup: int | None = None
    cards: dict[int, int] = field(default_factory=dict)
    """The table's id for each face that the camera has told of."""
    face_down: bool = False
    supposed_third: int | None = None
    """A face that came alone while the Player's two were out of the picture."""
    lone: tuple[int, int] | None = None
    """One that was taken for the first of his two, with the number of cards that were then out."""
    interrupted: bool = False
    """A camera failed during this coup."""
    doubted: bool = False
    """Something that may be a card lies unread beside the others."""

    @property
    def may_have_a_gap(self) -> bool:
        """If so, what was not seen proves nothing."""
        return self.interrupted or self.doubted


def _easily_mistaken(one: Card, other: Card) -> bool:
    """Two cameras may differ over spade and club, or jack and king. Nobody would switch one for the other."""
    suits = {one.suit, other.suit} - {"?"}
    return one.value is not None and one.value == other.value and (suits <= set("SC") or suits <= set("HD"))


class Account:
    """The entries for one event. `game` holds sealed cards, and is only ever compared with a face that is on show."""

    def __init__(self, game: Game, claims: Claims) -> None:
        self.game, self.entries = game, list[Entry]()
        self.claims = replace(claims, cards=dict(claims.cards))

    def take(self, event: ClothEvent) -> "Account":
        ended_by_hand = self.claims.coup is not None and (self.game.number != self.claims.coup or self.game.coup.ended)
        try:
            if isinstance(event, Cleared):
                if self.claims.coup is not None and not ended_by_hand:
                    self._end()
                self.claims = Claims()
            elif isinstance(event, Doubted):
                # What is pushed across once the coup is decided is the winnings.
                undecided = self.claims.coup is None or judgement(self.game).winner is None
                self.claims.doubted = event.still and undecided
            elif not ended_by_hand:
                self.game = next_coup(self.game)
                self.claims.coup = self.game.number
                self._cloth(event)
        except Refused:
            # The croupier has taken the card back or ruled on it, and his word stands.
            self.entries.clear()
        return self

    def _enter(self, entry: Entry) -> None:
        self.game = play(self.game, entry, "read")
        self.entries.append(entry)

    def _cloth(self, event: BackLaid | FaceShown | FaceMoved) -> None:
        hand = Hand(event.side)
        if isinstance(event, BackLaid):
            self.claims.face_down = True
            self._have_dealt(hand, min(event.lying, 2))
            self._check_order(tuple(map(Hand, event.order)))
        elif isinstance(event, FaceMoved):
            if event.id in self.claims.cards:
                self._enter(Place(self.claims.cards[event.id], hand))
        else:
            self._face(event, hand, parse_card(event.card))

    def _have_dealt(self, hand: Hand, count: int) -> None:
        while len(self.game.coup.held(hand)) < count and len(self.game.coup.cards) < len(DEAL_ORDER):
            self._enter(Deal(HIDDEN))

    def _check_order(self, order: tuple[Hand, ...]) -> None:
        """A hand's two backs in a row may have come on the palette together, so only other orders are wrong."""
        if sorted(order) == sorted(DEAL_ORDER) and order != DEAL_ORDER and order[0] is not order[1]:
            for dealt, hand in zip(self.game.coup.cards, order, strict=False):
                self._enter(Place(dealt.id, hand))

    def _face(self, event: FaceShown, hand: Hand, card: Card) -> None:
        if event.id in self.claims.cards:
            self._enter(Face("saw", self.claims.cards[event.id], card))
            return
        if self.claims.face_down:
            for each in Hand:
                self._have_dealt(each, 2)
        elif event.together > 1 or self.claims.may_have_a_gap:
            # The order in which they landed was not seen, so it cannot be called wrong.
            first_two = self.game.coup.held(hand)[:2]
            self._have_dealt(hand, min(2, len(first_two) - len(self._unclaimed(first_two)) + 1))
        if event.together > 1 and hand is Hand.PLAYER:
            self._make_the_lone_face_third()
        dealt = self._by_face(event, hand, card) or self._by_place(event, hand)
        if dealt is None:
            # Of faces that came together, which was the third card cannot be told.
            muddled = event.together > 1 and len(self.game.coup.held(hand)) >= 2
            if muddled or self._may_rest_on_a_gap(Deal(card, hand)):
                self._enter(Missed())
            self._enter(Deal(card, hand))
            dealt = self.game.coup.cards[-1]
        if dealt.hand is not hand:
            self._enter(Place(dealt.id, hand))
        if hand is Hand.PLAYER:
            first = self._unclaimed(self.game.coup.held(hand)[:2])
            alone = event.together == 1 and event.place is None and len(first) == 2 and dealt in first
            self.claims.lone = (event.id, len(self.game.coup.cards)) if alone and dealt.card.value is None else None
        self._show(self.game.coup.find(dealt.id), card)
        self.claims.cards[event.id] = dealt.id

    def _show(self, now: Dealt, card: Card) -> None:
        if not now.card.could_be(card) and now.face != "entered":
            if mistaken := _easily_mistaken(now.card, card):
                card = parse_card(f"{card.rank}?" if card.rank == now.card.rank else "0?")
            # If the sabot camera missed a card, those after it stand in the wrong places. That is no switch either.
            if mistaken or self.claims.interrupted:
                self._enter(Face("fix", now.id, card))
        if not now.public or (now.card != card and card is not UNREAD and now.face != "entered") or now.card is UNREAD:
            self._enter(Face("saw", now.id, card))

    def _make_the_lone_face_third(self) -> None:
        """Two have come together, so they are his own two, and he was given a card that was not due."""
        if not self.claims.lone or not self.claims.face_down:
            return
        (face, cards_out), third = self.claims.lone, self.game.next_id
        first = self.game.coup.find(self.claims.cards[face])
        for entry in (
            Face("fix", first.id, UNREAD),
            Missed(cards_out + 1),
            Place(third, Hand.PLAYER),
            Face("saw", third, first.card),
        ):
            self._enter(entry)
        self.claims.cards[face], self.claims.lone = third, None

    def _unclaimed(self, cards: tuple[Dealt, ...]) -> list[Dealt]:
        return [dealt for dealt in cards if dealt.id not in self.claims.cards.values()]

    def _by_face(self, event: FaceShown, hand: Hand, card: Card) -> Dealt | None:
        """A card already known by this face: in this hand, or with no hand yet, or only supposed to be in the other."""
        cards = self.game.coup.cards
        later = self._unclaimed(cards[len(DEAL_ORDER) :])
        if (event.place or 0) > 2 or (later and self._came_alone(event, hand)):
            # A third card is never compared with the sealed two: whether it matched one would show.
            cards = cards[len(DEAL_ORDER) :]
        alike = [dealt for dealt in self._unclaimed(cards) if _easily_mistaken(dealt.card, card)]
        alike = [dealt for dealt in alike if dealt.card.could_be(card)] or alike
        mine = [dealt for dealt in alike if dealt.hand in (hand, None)]
        face_up_deal = not self.claims.face_down and len(self._unclaimed(self.game.coup.cards)) == 1
        return next(iter(mine or [dealt for dealt in alike if dealt.placed == "inferred" and face_up_deal]), None)

    def _came_alone(self, event: FaceShown, hand: Hand) -> bool:
        """Whether a face came by itself, from nowhere that was seen, when the Player could be given a card."""
        return self.claims.face_down and event.place is None and event.together == 1 and self._third_is_due(hand)

    def _third_is_due(self, hand: Hand) -> bool:
        """Whether the coup has come to where this hand could be given a card, before it has shown its two."""
        banker = self.game.coup.masked().faces(Hand.BANKER)
        waiting = hand is Hand.PLAYER and len(self._unclaimed(self.game.coup.held(hand)[:2])) == 2
        return waiting and len(banker) == 2 and total(banker) is not None and not is_natural(total(banker))

    def _by_place(self, event: FaceShown, hand: Hand) -> Dealt | None:
        held = self.game.coup.held(hand)
        first_two = self._unclaimed(held[:2])
        later = self._unclaimed(held[2:] + self.game.coup.held(None))
        third = not first_two or (event.place or 0) > 2
        if self._came_alone(event, hand):
            third, self.claims.supposed_third = True, None if later else event.id
        # An unread card can have any face; one that was read, and has another, has been switched.
        return min(later if third else first_two, key=lambda dealt: dealt.card.value is not None, default=None)

    def _end(self) -> None:
        coup, supposed = self.game.coup, self.claims.cards.get(self.claims.supposed_third or 0)
        unshown = self._unclaimed(coup.held(Hand.PLAYER)[:2])
        if supposed and len(unshown) == 1 and unshown[0].card is UNREAD:
            # Only two faces ever came, so they were his own two, turned up slowly.
            self._enter(Face("saw", unshown[0].id, coup.find(supposed).card))
            self._enter(Face("fix", supposed, None))
        if self.claims.doubted or self._may_rest_on_a_gap(Say("end")):
            self._enter(Missed())
        self._enter(Say("end"))

    def _may_rest_on_a_gap(self, entry: Entry) -> bool:
        """Whether this entry would make a misdeal of a coup in which a card may have gone unseen."""
        if not self.claims.may_have_a_gap or judgement(self.game).fault:
            return False
        return judgement(play(self.game, entry)).fault is not None

    def raises_alarm(self, before: Game) -> bool:
        return judgement(self.game).fault is not None and judgement(before).fault is None


class Overhead:
    """Events in, entries out. A face that would be a misdeal is held for a moment: it may be on its way elsewhere."""

    GRACE = 1.5

    def __init__(self) -> None:
        self._claims = Claims()
        self._events: list[tuple[ClothEvent, float]] = []

    def saw(self, event: ClothEvent, time: float) -> None:
        last = self._events[-1][0] if self._events else None
        if isinstance(event, FaceMoved) and isinstance(last, FaceShown) and last.id == event.id:
            event = replace(last, side=event.side, place=None)
            self._events.pop()
        self._events.append((event, time))

    def interrupt(self, game: Game) -> None:
        self._claims.interrupted = bool(game.coup.cards) and not game.coup.ended

    def next_entries(self, game: Game, time: float) -> tuple[ClothEvent, list[Entry]] | None:
        """The oldest event that is ready, with its entries, which the caller must play before asking again."""
        if not self._events:
            return None
        event, seen_at = self._events[0]
        account = Account(game, self._claims).take(event)
        may_move = len(self._events) == 1 and isinstance(event, FaceShown) and (event.place or 3) > 2
        if may_move and 0 <= time - seen_at < self.GRACE and account.raises_alarm(game):
            return None
        self._claims = account.claims
        del self._events[0]
        return event, account.entries
