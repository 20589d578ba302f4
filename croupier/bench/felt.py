"""A model of the physical table: what really happens in a shoe, and what a faultless croupier enters meanwhile.

It shares only the tableau and the commission's rounding with the referee. Every coup is dealt rightly. A hand counts as
turned up from the moment that the game calls for it, since no entry can tell that moment from the one just after.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random
from typing import Literal, NamedTuple

from croupier.game.rules.cards import DECK, Card, Hand, Winner, is_natural, total, winner_of
from croupier.game.rules.coup import DEAL_ORDER, MOST_CARDS
from croupier.game.rules.house import House
from croupier.game.rules.tableau import FREE, Duty

Cameras = Literal["sabot", "overhead", "both"]

_LARGEST_BANK = 10**6
"""A Banker who has won this much passes, and the next bank is a small one."""


class TableSetup(NamedTuple):
    house: House
    cameras: Cameras
    open_play: bool
    pedal: bool
    """Otherwise he uses a key for each press."""
    attentive: bool
    """He answers a question that still stands when the cards are cleared. Otherwise he ignores them all."""
    prompt: bool = False
    """He also says where a card went as soon as he is asked, and then makes his presses as if he had not."""

    @property
    def face_up(self) -> bool:
        """Whether his only press in a coup is its last: in punto banco that is dealt face up or played openly."""
        return self.house.game == "punto-banco" and (self.open_play or self.house.dealing == "face-up")


class Event(NamedTuple):
    kind: Literal["card", "turn", "clear", "press", "money", "routine"]
    """The first three happen on the cloth. The rest are the croupier's entries, and he never slips in a routine one."""
    coup: int
    text: str = ""
    """An entry; for a card, its face."""
    hand: Hand | None = None
    ids: tuple[int, ...] = ()
    """The cards that leave, or that are turned up."""


@dataclass
class Truth:
    cards: dict[int, tuple[Card, Hand]] = field(default_factory=dict)
    seat: int = 0
    bank: Decimal | None = None
    staked: Decimal = Decimal(0)
    cognette: Decimal | None = None

    def ids(self, hand: Hand) -> tuple[int, ...]:
        return tuple(id for id, (_, owner) in self.cards.items() if owner is hand)

    def points(self, hand: Hand) -> int:
        return total(card for card, owner in self.cards.values() if owner is hand) or 0

    @property
    def winner(self) -> Winner | None:
        return winner_of(self.points(Hand.PLAYER), self.points(Hand.BANKER))


class Felt:
    def __init__(self, setting: TableSetup, rng: Random) -> None:
        self.setting, self.coups = setting, list[Truth]()
        self._rng, self._house, self._left = rng, setting.house, 0
        self._sabot = rng.sample(DECK * self._house.decks, len(DECK) * self._house.decks)
        self._seat, self._bank = rng.randint(1, self._house.seats), Decimal(0)

    def shoe(self, most_coups: int) -> Iterator[Event]:
        # A camera above the table does not see a burnt card, so cards are counted only with one at the sabot.
        if self.setting.cameras != "overhead":
            yield Event("routine", 0, "shoe")
            yield from self._opening_burn()
        while len(self._sabot) > self._house.stop_card + MOST_CARDS and len(self.coups) < most_coups:
            self.coups.append(truth := Truth())
            if self._house.game == "punto-banco":
                yield from self._punto_banco(truth)
            else:
                head_to_head = yield from self._betting(truth)
                yield from self._chemin_de_fer(truth, head_to_head)
                yield from self._settling(truth)
            yield from (*self._press("end"), self._event("clear"))

    def _event(self, kind: Literal["clear", "press", "money", "routine"], text: str = "") -> Event:
        return Event(kind, len(self.coups) - 1, text)

    def _opening_burn(self) -> Iterator[Event]:
        burn = self._house.opening_burn
        for at in range(1 + (self._sabot[-1].value or 10) if burn == "turn" else burn):
            self._left += 1
            yield from [Event("turn", 0, ids=(self._left,))] * (burn == "turn" and not at)
            yield Event("card", 0, str(self._sabot.pop()), ids=(self._left,))

    def _betting(self, truth: Truth) -> Generator[Event, None, bool]:
        rng, seats = self._rng, self._house.seats
        if not self._bank or self._bank > _LARGEST_BANK:
            self._seat, self._bank = self._seat % seats + 1, Decimal(rng.randint(4, 80) * 25)
            yield self._event("money", f"bank:{self._seat}={self._bank}")
        elif rng.random() < 0.1:
            self._seat = self._seat % seats + 1
            yield from (self._event("money", "pass"), self._event("money", f"take:{self._seat}"))
        guest, banco = rng.choice([seat for seat in range(seats + 1) if seat != self._seat]), rng.random() < 0.5
        truth.seat, truth.bank = self._seat, self._bank
        truth.staked = self._bank if banco else Decimal(rng.randint(1, int(self._bank)))
        # Without a head-to-head banco the referee would hold its players to the tableau.
        free = banco and self._house.tableau_binding == "not-head-to-head"
        yield self._event("routine" if free else "money", f"banco:{guest}" if banco else f"bet:{guest}={truth.staked}")
        if self._house.close_bets:
            yield self._event("routine", "close")
        return free

    def _chemin_de_fer(self, truth: Truth, head_to_head: bool) -> Iterator[Event]:
        tableau = FREE if head_to_head else self._house.tableau
        for hand in DEAL_ORDER:
            yield from self._card(truth, hand)
        player, banker = truth.points(Hand.PLAYER), truth.points(Hand.BANKER)
        if is_natural(player):
            yield from (self._turn(truth, Hand.PLAYER), self._turn(truth, Hand.BANKER))
            yield from (*self._press("show:P", pedal=False), *self._press("show:B"))
            return
        draws = self._draws(tableau.player(player))
        yield self._event("press", "carte" if draws else "non")
        events = [self._turn(truth, Hand.BANKER), *self._press("show:B")]
        if not is_natural(banker):
            events += self._card(truth, Hand.PLAYER) if draws else []
            duty = tableau.banker(banker, truth.cards[self._left][0].value if draws else None)
            draws = self._draws(duty)
            events += [self._event("press", "carte" if draws else "non")] * (duty is Duty.CHOOSE)
            events += self._card(truth, Hand.BANKER) if draws else []
        while_due = max(
            at for at, event in enumerate(events) if event.kind != "press" or event.text in ("carte", "non")
        )
        events.insert(while_due + 1, self._turn(truth, Hand.PLAYER))
        yield from (*events, *self._press("show:P"))

    def _punto_banco(self, truth: Truth) -> Iterator[Event]:
        for hand in DEAL_ORDER:
            yield from self._card(truth, hand)
        yield from (self._turn(truth, hand) for hand in Hand)
        if not self.setting.face_up:
            yield from self._press("show:P") + ([] if self.setting.pedal else self._press("show:B"))
        player, banker, tableau = truth.points(Hand.PLAYER), truth.points(Hand.BANKER), self._house.tableau
        if not (is_natural(player) or is_natural(banker)):
            draws = self._draws(tableau.player(player))
            yield from self._card(truth, Hand.PLAYER) if draws else ()
            if self._draws(tableau.banker(banker, truth.cards[self._left][0].value if draws else None)):
                yield from self._card(truth, Hand.BANKER)

    def _settling(self, truth: Truth) -> Iterator[Event]:
        if truth.winner == "player":
            self._bank = Decimal(0)
        if truth.winner == "banker":
            truth.cognette = self._house.cognette(truth.staked) if self._house.commission else None
            self._bank += truth.staked - (truth.cognette or 0)
            yield self._event("money", "paid")

    def _draws(self, duty: Duty) -> bool:
        return duty is Duty.DRAW or (duty is Duty.CHOOSE and self._rng.random() < 0.5)

    def _card(self, truth: Truth, hand: Hand) -> list[Event]:
        self._left += 1
        truth.cards[self._left] = card, _ = self._sabot.pop(), hand
        return [Event("card", len(self.coups) - 1, str(card), hand, (self._left,))]

    def _turn(self, truth: Truth, hand: Hand) -> Event:
        return Event("turn", len(self.coups) - 1, hand=hand, ids=truth.ids(hand)[:2])

    def _press(self, text: str, pedal: bool = True) -> list[Event]:
        """A camera above the table sees the showings and the end for itself."""
        if self.setting.cameras != "sabot":
            return []
        return [self._event("press", "next" if pedal and self.setting.pedal else text)]
