"""Finds the entries that bring the table into line with one reading of the cloth.

A face is matched with a card that the table already has, from the sabot camera or by hand, before it may add one. Only
what has changed since the last time is entered, so the croupier's corrections stand.

The game here holds sealed cards. One is turned up only when its own face must be on show: a hand's first two when both
are, since which of them was shown alone would tell something of the other; and a later card when the face is the same.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import NamedTuple

from croupier.game.notation.parsing import parse_card
from croupier.game.play.entries import Deal, Entry, Face, Missed, Place
from croupier.game.play.fold import play
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import HIDDEN, UNREAD, Card, Hand
from croupier.game.rules.coup import DEAL_ORDER, Dealt
from croupier.game.rules.shoe import burn_due
from croupier.game.text import Refused
from croupier.table.inputs.reading import Laid, Reading
from vision.overhead.events import Track

_FOUR = len(DEAL_ORDER)


class Told(NamedTuple):
    entry: Entry
    track: Track | None = None
    """The card on whose face it rests."""


@dataclass
class Entered:
    """What the table has been told of this coup."""

    faces: dict[int, Card] = field(default_factory=dict)
    """By the table's ids."""
    later: list[tuple[int, Hand, int]] = field(default_factory=list)
    """For each card after the first four: its track's id, its hand, and the table's id."""
    added: set[int] = field(default_factory=set)
    """The table's cards that this camera alone has counted."""
    out: int = 0
    order: tuple[Hand, ...] = DEAL_ORDER


def _easily_mistaken(one: Card, other: Card) -> bool:
    """Two cameras may differ over spade and club, or jack and king. Nobody would switch one for the other."""
    suits = {one.suit, other.suit} - {"?"}
    return one.value is not None and one.value == other.value and (suits <= set("SC") or suits <= set("HD"))


def _likeness(dealt: Dealt, card: Card) -> int:
    known = dealt.card.value is not None and card.value is not None
    return 3 * dealt.card.could_be(card) + 2 * _easily_mistaken(dealt.card, card) if known else 1


class Draft:
    """The entries for one reading, and the game that they would make. With `asking`, a misdeal becomes a question."""

    def __init__(self, game: Game, entered: Entered, *, asking: bool = False) -> None:
        self.game, self.told, self._asking = game, list[Told](), asking
        self.entered = replace(entered, faces={**entered.faces}, later=[*entered.later], added={*entered.added})

    @property
    def fault(self) -> str | None:
        return fault.code if (fault := judgement(self.game).fault) else None

    def match(self, reading: Reading, out: int, certain: Collection[int]) -> "Draft":
        """`out` of the first four were seen dealt. Every likely reading gives the `certain` tracks the same parts."""
        entered, own, later = self.entered, reading.own, [(_id(card), card.hand) for card in reading.later]
        while entered.later and [each[:2] for each in entered.later] != later[: len(entered.later)]:
            if (id := entered.later.pop()[2]) in entered.added:
                self.enter(Face("fix", id, None))
        # The last `end` came late. Once a hand is shown four cards are out, so the count may place the strays.
        strays, shown = self.game.strays, 2 in map(len, own.values())
        if self.game.strays_came_first and shown and len(strays) + len(self.game.coup.cards) == _FOUR:
            self.enter(Place(strays[0].id, "new"))
        if not self.game.strays_came_first:
            self._count(reading, out)
            # In the order of play, so that no step on the way looks like a misdeal.
            self._show_own(Hand.BANKER, own[Hand.BANKER], certain)
            for at, face in enumerate(reading.later):
                self._show_later(at, face, face.track.id in certain)
            self._show_own(Hand.PLAYER, own[Hand.PLAYER], certain)
        return self

    def withdraw(self) -> "Draft":
        """Takes back the cards that only this camera has counted."""
        for dealt in reversed(self.game.coup.cards):
            if dealt.id in self.entered.added:
                self.enter(Face("fix", dealt.id, None))
        self.entered = Entered()
        return self

    def ask(self, in_doubt: bool = True) -> "Draft":
        """Tells the table that the camera may have missed a card, so that it asks and concludes nothing."""
        return self.enter(Missed()) if in_doubt and self.game.coup.cards and not self.game.coup.miscounted else self

    def enter(self, entry: Entry, face: Laid | None = None) -> "Draft":
        # A refusal means that the croupier has taken the card back or ruled on it, and his word stands.
        with suppress(Refused):
            after = play(self.game, entry, "read")
            if self._asking and (fault := judgement(after).fault) and fault.code != self.fault:
                self.ask()
                after = play(self.game, entry, "read")
            self.entered.added |= {self.game.next_id} if isinstance(entry, Deal) else set()
            self.game = after
            self.told.append(Told(entry, face.track if face else None))
        return self

    def _counts(self, camera: bool) -> bool:
        """Whether any of the first four was counted by this camera; or with False, by anyone else."""
        return any((dealt.id in self.entered.added) == camera for dealt in self.game.coup.cards[:_FOUR])

    def _count(self, reading: Reading, out: int) -> None:
        """Backs are the weakest witness: they count only while nobody else does."""
        if self._counts(camera=False):
            if self.entered.added and not (self.entered.faces or reading.faces):
                self.withdraw()
            out = _FOUR * (len(reading.own[Hand.BANKER]) == 2 or bool(self.entered.faces and reading.later))
        for _ in range(out + (self._burns_due or 0) if out > self.entered.out else 0):
            if len(self.game.coup.cards) < out and self._burns_due is not None:
                self.enter(Deal(HIDDEN, DEAL_ORDER[0] if self._burn_went_unseen else None))
        self.entered.out, cards = max(out, self.entered.out), self.game.coup.cards
        if (
            (order := reading.order)
            and order not in (DEAL_ORDER, self.entered.order)
            and len(cards) >= _FOUR
            and not self.entered.later
        ):
            self.entered.order, self.entered.faces = order, {}
            for dealt, hand in zip(cards, order, strict=False):
                self._take_back(dealt)
                self.enter(Place(dealt.id, hand))

    @property
    def _burns_due(self) -> int | None:
        return burn_due(self.game.shoe, self.game.coup, self.game.house) if self.game.shoe.opening else 0

    @property
    def _burn_went_unseen(self) -> bool:
        """True if nobody entered the card that sets the opening burn, which is then left out of the count."""
        return self.game.house.opening_burn == "turn" and bool(self._burns_due) and not self.game.coup.burnt

    def _take_back(self, dealt: Dealt) -> None:
        self.entered.faces.pop(dealt.id, None)
        if dealt.id in self.entered.added and dealt.public and dealt.face == "read" and dealt.card is not UNREAD:
            self.enter(Face("fix", dealt.id, UNREAD))

    def _waiting(self) -> list[Dealt]:
        return [it for it in self.game.coup.cards[_FOUR:] + self.game.strays if it.id not in self.entered.faces]

    def _show_own(self, hand: Hand, faces: tuple[Laid, ...], certain: Collection[int]) -> None:
        held, told = self.game.coup.held(hand)[:2], self.entered.faces
        both = sum(face.track.id in certain for face in faces) == 2
        if len(faces) > len(held) or (self._counts(camera=False) and not both):
            return

        def merit(dealt: Dealt, face: Laid) -> int:
            card = (face.was or face).card
            return _likeness(dealt, card) + 2 * (dealt.id in told) + 4 * (told.get(dealt.id) == card)

        best = max(permutations(held, len(faces)), key=lambda cards: sum(map(merit, cards, faces)))
        # If one of a hand's first two goes unseen, its third card is taken for that one. That is no switch.
        unlike = [face for dealt, face in zip(best, faces, strict=True) if not dealt.card.could_be(face.card)]
        if any(_likeness(dealt, face.card) > 2 for dealt in self._waiting() for face in unlike if not face.was):
            return
        for dealt in held:
            if dealt in best:
                self._show(dealt, faces[best.index(dealt)])
            else:
                self._take_back(dealt)

    def _show_later(self, at: int, face: Laid, certain: bool) -> None:
        if at == len(self.entered.later):
            waiting = self._waiting()
            alike = [dealt for dealt in waiting if _likeness(dealt, face.card) > 1]
            mine = [dealt for dealt in waiting if dealt.hand in (face.hand, None)]
            # A lone card that has left the sabot must be this one, whatever either camera made of it.
            lone = mine if len(mine) == 1 and (certain or mine[0].public or mine[0].card is UNREAD) else []
            if fitting := [it for it in alike if it in mine] or lone or [it for it in alike if it.public]:
                self.entered.later.append((_id(face), face.hand, self._place(fitting[0], face.hand).id))
            elif not mine and len(self.game.coup.cards) >= _FOUR and (certain or not self._counts(camera=False)):
                self.entered.later.append((_id(face), face.hand, self.game.next_id))
                self.enter(Deal(face.card, face.hand), face)
        with suppress(Refused):
            for _, _, id in self.entered.later[at : at + 1]:
                self._show(self.game.find(id), face)

    def _place(self, dealt: Dealt, hand: Hand) -> Dealt:
        return dealt if dealt.hand is hand else self.enter(Place(dealt.id, hand)).game.find(dealt.id)

    def _show(self, dealt: Dealt, face: Laid) -> None:
        card, before = face.card, self.entered.faces.get(dealt.id)
        self.entered.faces[dealt.id] = card
        his_word = dealt.face == "entered" and dealt.card is not UNREAD and not face.was
        if before == card or (dealt.public and (his_word or dealt.card == card)):
            return
        if face.was and self._asking:
            self.ask()
        elif face.was:
            if not dealt.public:
                self.enter(Face("saw", dealt.id, face.was.card), face.was)
            self.enter(Face("saw", dealt.id, card), face)
        elif dealt.id in self.entered.added and dealt.public:
            self.enter(Face("fix", dealt.id, card), face)
        else:
            if not dealt.card.could_be(card) and _easily_mistaken(dealt.card, card):
                card = parse_card(f"{card.rank}?" if card.rank == dealt.card.rank else "0?")
                self.enter(Face("fix", dealt.id, card), face)
            elif not dealt.card.could_be(card) and (self._asking or self._counts(camera=True)):
                # If the sabot camera missed a card, those after it stand in the wrong places. That is no switch.
                self.enter(Face("fix", dealt.id, card := card if face.track.sure else UNREAD), face)
            self.enter(Face("saw", dealt.id, card), face)


def _id(face: Laid) -> int:
    return (face.was or face).track.id
