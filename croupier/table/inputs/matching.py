"""Finds the entries that bring the table into line with the hands that the overhead camera sees.

A face claims a card that the table already has, from the sabot camera or by hand, before it may add one. Only what has
changed since the last time is entered, so the croupier's corrections stand.

The game here holds sealed cards. One is turned up only when its own face must be on show: a hand's first two when both
are, since which of them was shown alone would tell something of the other; and a later card when the face is the same.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from croupier.game.cards import HIDDEN, UNREAD, Card, Hand
from croupier.game.coup import DEAL_ORDER, Dealt
from croupier.game.entries import Deal, Entry, Face, Missed, Place, Say
from croupier.game.notation import parse_card
from croupier.game.play import play
from croupier.game.shoe import burn_due
from croupier.game.state import Game, judgement
from croupier.game.text import Refused
from croupier.table.inputs.hands import Hands, Laid
from vision.overhead.events import Track


class Told(NamedTuple):
    entry: Entry
    track: Track | None = None
    """The card on whose face it rests."""


class Claim(NamedTuple):
    id: int
    """The table's."""
    card: Card
    hand: Hand


@dataclass
class Claims:
    """What the table has been told of this coup."""

    own: dict[Laid, Claim] = field(default_factory=dict)
    later: dict[Laid, Claim] = field(default_factory=dict)
    added: set[int] = field(default_factory=set)
    """The table's cards that this camera alone has counted."""
    out: int = 0
    order: tuple[Hand, ...] = DEAL_ORDER


def _easily_mistaken(one: Card, other: Card) -> bool:
    """Two cameras may differ over spade and club, or jack and king. Nobody would switch one for the other."""
    suits = {one.suit, other.suit} - {"?"}
    return one.value is not None and one.value == other.value and (suits <= set("SC") or suits <= set("HD"))


def _fault(game: Game) -> str | None:
    return fault.code if (fault := judgement(game).fault) else None


def _likeness(dealt: Dealt, card: Card) -> int:
    known = dealt.card.value is not None and card.value is not None
    return 3 * dealt.card.could_be(card) + _easily_mistaken(dealt.card, card) if known else 1


class Matching:
    """One draft of the entries. With `asking`, whatever would be a misdeal becomes a question."""

    def __init__(self, game: Game, claims: Claims, *, asking: bool) -> None:
        self.game, self.told, self._asking = game, list[Told](), asking
        self.claims = replace(claims, own=dict(claims.own), later=dict(claims.later), added=set(claims.added))
        self.accuses = False

    def match(self, hands: Hands) -> None:
        self._take_back_what_changed(hands)
        if self.game.strays_came_first and not self._strays_placed(hands):
            return
        self._count(hands)
        if hands.order != self.claims.order and len(self.game.coup.cards) >= len(DEAL_ORDER) and not self.claims.later:
            self._reorder(hands.order)
        # In the order of play, so that no step on the way looks like a misdeal.
        self._show_own(Hand.BANKER, hands.own[Hand.BANKER])
        for face in hands.later:
            self._show_later(face, certain=face is not hands.supposed)
        self._show_own(Hand.PLAYER, hands.own[Hand.PLAYER])

    def _strays_placed(self, hands: Hands) -> bool:
        """The last `end` came late. Once a hand is shown four cards are out, so the count may place the strays."""
        strays, shown = self.game.strays, any(len(own) == 2 for own in hands.own.values())
        if shown and len(strays) + len(self.game.coup.cards) == len(DEAL_ORDER):
            self._enter(Place(strays[0].id, "new"))
        return not self.game.strays

    def end(self, card_missed: bool) -> None:
        if card_missed:
            self._enter(Missed())
        self._enter(Say("end"))

    def withdraw(self) -> None:
        """Takes back the cards that only this camera has counted."""
        for dealt in reversed(self.game.coup.cards):
            if dealt.id in self.claims.added:
                self._enter(Face("fix", dealt.id, None))
        self.claims = Claims()

    def _enter(self, entry: Entry, face: Laid | None = None) -> None:
        # A refusal means that the croupier has taken the card back or ruled on it, and his word stands.
        with suppress(Refused):
            after = play(self.game, entry, "read")
            if _fault(after) not in (None, _fault(self.game)):
                asked = play(play(self.game, Missed(), "read"), entry, "read") if self.game.coup.cards else after
                if self._asking and not _fault(asked):
                    self.told.append(Told(Missed()))
                    after = asked
                else:
                    self.accuses = True
            if isinstance(entry, Deal):
                self.claims.added.add(self.game.next_id)
            self.game = after
            self.told.append(Told(entry, face.track if face else None))

    @property
    def _others_deal(self) -> bool:
        return any(dealt.id not in self.claims.added for dealt in self.game.coup.cards[: len(DEAL_ORDER)])

    def _take_back_what_changed(self, hands: Hands) -> None:
        claims = self.claims
        for face, claim in list(claims.own.items()):
            if face not in hands.own[claim.hand]:
                del claims.own[face]
                if claim.id in claims.added:
                    self._enter(Face("fix", claim.id, UNREAD))
        kept = 0
        for (face, claim), now in zip(claims.later.items(), hands.later, strict=False):
            if face is not now or claim.hand is not now.hand:
                break
            kept += 1
        for face in reversed(list(claims.later)[kept:]):
            if (claim := claims.later.pop(face)).id in claims.added:
                self._enter(Face("fix", claim.id, None))

    def _count(self, hands: Hands) -> None:
        """Backs are the weakest witness: they count only while nobody else does."""
        cards, claims, out = self.game.coup.cards, self.claims, hands.out
        if any(dealt.id not in claims.added for dealt in cards):
            if claims.added and not (claims.own or claims.later or hands.faces):
                self.withdraw()
            all_out = len(hands.own[Hand.BANKER]) == 2 or claims.later or (claims.own and hands.later)
            out = len(DEAL_ORDER) if all_out else 0
        if out > self.claims.out:
            self.claims.out = out
            for _ in range(out + (self._burns_due or 0)):
                if len(self.game.coup.cards) < out and self._burns_due is not None:
                    self._enter(Deal(HIDDEN))

    @property
    def _burns_due(self) -> int | None:
        return burn_due(self.game.shoe, self.game.coup, self.game.house) if self.game.shoe.opening else 0

    def _reorder(self, order: tuple[Hand, ...]) -> None:
        if order == DEAL_ORDER:
            return
        self.claims.order, self.claims.own = order, {}
        for dealt, hand in zip(self.game.coup.cards, order, strict=False):
            if dealt.id in self.claims.added and dealt.public:
                self._enter(Face("fix", dealt.id, UNREAD))
            self._enter(Place(dealt.id, hand))

    def _unclaimed(self, cards: tuple[Dealt, ...]) -> list[Dealt]:
        claimed = {claim.id for claim in (*self.claims.own.values(), *self.claims.later.values())}
        return [dealt for dealt in cards if dealt.id not in claimed]

    def _unclaimed_later(self) -> list[Dealt]:
        return self._unclaimed(self.game.coup.cards[len(DEAL_ORDER) :] + self.game.strays)

    def _show_own(self, hand: Hand, faces: tuple[Laid, ...]) -> None:
        for face in faces:
            self._update(face, self.claims.own)
        new = [face for face in faces if face not in self.claims.own]
        free = self._unclaimed(self.game.coup.held(hand)[:2])
        sealed = any(not dealt.public and dealt.id not in self.claims.added for dealt in free)
        if len(new) > len(free) or (len(faces) < 2 and (sealed or self._others_deal)):
            return
        best = max(
            permutations(free, len(new)),
            key=lambda cards: sum(_likeness(dealt, face.card) for dealt, face in zip(cards, new, strict=True)),
        )
        if thirds := [face for dealt, face in zip(best, new, strict=True) if self._may_be_a_third(face, dealt)]:
            self._show_later(thirds[0], certain=True)
            return
        for dealt, face in zip(best, new, strict=True):
            self.claims.own[face] = Claim(dealt.id, face.card, hand)
            self._show(dealt, face)

    def _may_be_a_third(self, face: Laid, dealt: Dealt) -> bool:
        """If one of a hand's first two goes unseen, its third card is taken for that one. That is no switch."""
        waiting = self._unclaimed_later()
        return not dealt.card.could_be(face.card) and any(_likeness(each, face.card) > 1 for each in waiting)

    def _show_later(self, face: Laid, certain: bool) -> None:
        if face in self.claims.later:
            self._update(face, self.claims.later)
            return
        waiting = self._unclaimed_later()
        alike = [
            dealt for dealt in waiting if _likeness(dealt, face.card) > 1 or _easily_mistaken(dealt.card, face.card)
        ]
        mine = [dealt for dealt in waiting if dealt.hand in (face.hand, None)]
        # A lone card that has left the sabot must be this one, whatever either camera made of it.
        lone = mine if len(mine) == 1 and (certain or mine[0].public or mine[0].card is UNREAD) else []
        dealt = next(iter([each for each in alike if each in mine] or lone or [d for d in alike if d.public]), None)
        if dealt is None:
            if mine or len(self.game.coup.cards) < len(DEAL_ORDER) or (self._others_deal and not certain):
                return
            self._enter(Deal(face.card, face.hand), face)
            dealt = self.game.coup.cards[-1]
        self.claims.later[face] = Claim(dealt.id, face.card, face.hand)
        if dealt.hand is not face.hand:
            self._enter(Place(dealt.id, face.hand))
        self._show(self.game.find(dealt.id), face)

    def _update(self, face: Laid, claims: dict[Laid, Claim]) -> None:
        """The camera has read a face again, and better."""
        if (claim := claims.get(face)) and claim.card != face.card:
            claims[face] = claim._replace(card=face.card)
            with suppress(Refused):
                self._show(self.game.coup.find(claim.id), face)

    def _show(self, dealt: Dealt, face: Laid) -> None:
        card = face.card
        if dealt.public and ((dealt.face == "entered" and dealt.card is not UNREAD) or dealt.card == card):
            return
        if dealt.id in self.claims.added and dealt.public:
            self._enter(Face("fix", dealt.id, card), face)
            return
        if not dealt.card.could_be(card):
            if _easily_mistaken(dealt.card, card):
                card = parse_card(f"{card.rank}?" if card.rank == dealt.card.rank else "0?")
            elif self._asking or self._miscounted:
                # If the sabot camera missed a card, those after it stand in the wrong places. That is no switch.
                card = card if face.track.sure else UNREAD
            else:
                self._enter(Face("saw", dealt.id, card), face)
                return
            self._enter(Face("fix", dealt.id, card), face)
        self._enter(Face("saw", dealt.id, card), face)

    @property
    def _miscounted(self) -> bool:
        return any(dealt.id in self.claims.added for dealt in self.game.coup.cards[: len(DEAL_ORDER)])
