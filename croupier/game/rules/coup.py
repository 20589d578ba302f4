"""The facts of one coup. They say nothing about right or wrong: that is the referee's work."""

from typing import Literal, NamedTuple

from croupier.game.rules.cards import HAND_NAMES, HIDDEN, Card, CardRef, Hand, How, Winner
from croupier.game.rules.values import quick_to_replace
from croupier.game.text import Refused, Text

Call = Literal["carte", "non"]

DEAL_ORDER = (Hand.PLAYER, Hand.BANKER, Hand.PLAYER, Hand.BANKER)
DEAL = len(DEAL_ORDER)
MOST_CARDS = DEAL + len(Hand)
"""In a coup that is dealt rightly."""


@quick_to_replace
class Dealt(NamedTuple):
    """One passage out of the sabot. Two identical cards are two of these."""

    id: int
    card: Card
    hand: Hand | None = None
    public: bool = True
    face: How = "entered"
    placed: How = "entered"
    """How its hand is known."""
    seen: Card | None = None
    """The face that it showed, if that is not the one that left the sabot."""
    exposed: bool = False

    def masked(self) -> "Dealt":
        return self if self.public else self._replace(card=HIDDEN)


class Fault(NamedTuple):
    at: float
    """When it happened, counted in cards: 4 is the fifth card, and 3.5 is just before it."""
    code: str
    card: int | None = None
    """The id of the card at fault, where there is one."""


@quick_to_replace
class Coup(NamedTuple):
    cards: tuple[Dealt, ...] = ()
    """In the order they left the sabot."""
    burnt: tuple[Dealt, ...] = ()
    call: Call | None = None
    shown: tuple[Hand, ...] = ()
    banker_stood: bool = False
    """At his choice the Banker said non, or the Player showed."""
    banker_draws: bool = False
    """At his choice he said carte."""
    bets_closed: bool = False
    miscounted: bool = False
    """A card was missed, so the order no longer tells whose card is whose."""
    flags: tuple[Fault, ...] = ()
    waived: tuple[str, ...] = ()
    """Codes that a ruling has dealt with."""
    voided: bool = False
    declared: Winner | None = None
    ended: bool = False
    end_inferred: bool = False
    """Nobody entered `end`: what came next proved it."""
    end_in_doubt: bool = False
    """It was ended with a card perhaps still due, so that press may have been early."""
    doubt: int | None = None
    """One more card may have left than was counted, when this many were out."""
    waits_for: tuple[int, ...] = ()
    """The ids of plain cards that may have been dealt to it."""
    discarded: bool = False
    """A plain card lay face up in the sabot, and was discarded."""

    @property
    def unsure(self) -> bool:
        """Whether the count, the order or the end is in doubt. If so, nothing is concluded."""
        return self.miscounted or self.end_in_doubt or self.doubt is not None or bool(self.waits_for)

    @property
    def is_settled(self) -> bool:
        """Whether a person has voided it or given its result, so that its cards no longer decide it."""
        return self.voided or self.declared is not None

    def out_before(self, card: int) -> int:
        """How many of its cards had left before the card with this id. One that was missed has a later id."""
        return max((place for place, dealt in enumerate(self.cards, 1) if dealt.id < card), default=0)

    def flagged(self) -> list[Fault]:
        """The flags, each at its place among the cards as they now stand: after its own card, and by the last."""
        places = {dealt.id: at + 0.5 for at, dealt in enumerate(self.cards)}
        return [
            flag._replace(at=min(max(flag.at, places.get(flag.card or 0, -1)), len(self.cards) - 0.5))
            if flag.at % 1
            else flag
            for flag in self.flags
        ]

    @property
    def loose(self) -> tuple[Dealt, ...]:
        """The last cards out, as far back as they are in no hand and after the first four."""
        at = len(self.cards)
        while at > DEAL and self.cards[at - 1].hand is None:
            at -= 1
        return self.cards[at:]

    @property
    def has_totals(self) -> bool:
        """A result given by hand is not called with points that an unplaced card might change."""
        return not self.unsure and not (self.declared and self.held(None))

    def is_face_down(self, hand: Hand) -> bool:
        return any(not dealt.public for dealt in self.held(hand)[:2])

    def held(self, hand: Hand | None) -> tuple[Dealt, ...]:
        """A hand's cards, or with None the cards whose destination is not known."""
        return tuple([dealt for dealt in self.cards if dealt.hand is hand])

    def faces(self, hand: Hand | None) -> tuple[Card, ...]:
        return tuple([dealt.card for dealt in self.cards if dealt.hand is hand])

    def find(self, ref: CardRef) -> Dealt:
        if isinstance(ref, int):
            for dealt in self.cards + self.burnt:
                if dealt.id == ref:
                    return dealt
            raise Refused(
                Text("card {card} is not in this coup. Name a card by its number or its place, such as P1", card=ref)
            )
        held = self.held(ref[0])
        if ref[1] > len(held):
            raise Refused(
                Text("the {hand} has no card {place}. Enter the card first", hand=HAND_NAMES[ref[0]], place=ref[1])
            )
        return held[ref[1] - 1]

    def with_card(self, changed: Dealt) -> "Coup":
        return self._replace(
            cards=tuple(changed if dealt.id == changed.id else dealt for dealt in self.cards),
            burnt=tuple(changed if dealt.id == changed.id else dealt for dealt in self.burnt),
        )

    def with_cards(self, cards: tuple[Dealt, ...]) -> "Coup":
        """After a card is put in or taken out, hands that were inferred from the order follow the new order."""
        return self._replace(
            cards=tuple(
                dealt._replace(hand=DEAL_ORDER[at] if at < 4 else None) if dealt.placed == "inferred" else dealt
                for at, dealt in enumerate(cards)
            )
        )

    def burning(self, *strays: Dealt) -> "Coup":
        ids = {dealt.id for dealt in strays}
        burnt = self.burnt + tuple(dealt._replace(hand=None) for dealt in strays)
        return self.with_cards(tuple(dealt for dealt in self.cards if dealt.id not in ids))._replace(burnt=burnt)

    def masked(self) -> "Coup":
        """The coup as the table knows it. Only this is ever judged, so no judgement can betray a card."""
        if not [dealt for dealt in self.cards + self.burnt if not dealt.public]:
            return self
        return self._replace(
            cards=tuple(dealt.masked() for dealt in self.cards), burnt=tuple(dealt.masked() for dealt in self.burnt)
        )
