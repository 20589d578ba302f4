"""Cards, the tableau and the house rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import cache
from typing import Literal

from pydantic import TypeAdapter


class Refused(ValueError):
    pass


Action = Literal["restore", "void", "burn", "stand"]
REMEDIES: dict[str, tuple[Action, ...]] = {
    "wrong_order": ("restore", "void", "stand"),
    "draw_after_natural": ("burn", "restore", "void", "stand"),
    "player_drew_must_stand": ("restore", "burn", "void", "stand"),
    "player_stood_must_draw": ("restore", "void", "stand"),
    "banker_drew_must_stand": ("burn", "restore", "void", "stand"),
    "banker_stood_must_draw": ("restore", "void", "stand"),
    "card_against_call": ("restore", "void", "stand"),
    "extra_card": ("burn", "restore", "void"),
    "short_deal": ("restore", "burn", "void"),
    "early_card": ("stand", "burn", "void"),
    "card_returned": ("burn", "void", "stand"),
    "face_up_in_sabot": ("burn", "void", "stand"),
    "stuck_cards": ("void", "stand"),
    "exposed_card": ("stand", "void"),
    "dropped_card": ("stand", "void"),
    "card_switched": ("void", "stand"),
    "foreign_card": ("void", "stand"),
    "dealt_after_stop_card": ("void", "stand"),
    "shoe_exhausted": ("void", "stand"),
}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
Winner = Literal["player", "banker", "tie"]


class Hand(StrEnum):
    PLAYER = "player"
    BANKER = "banker"

    @property
    def letter(self) -> str:
        return self.name[0]


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str
    value: int | None

    def __str__(self) -> str:
        return self.rank + self.suit

    @property
    def exact(self) -> bool:
        return self.rank in RANKS and self.suit in SUITS

    def could_be(self, other: "Card") -> bool:
        if self.value is None or other.value is None:
            return True
        ranks_agree = self.rank == other.rank or "0" in (self.rank, other.rank)
        suits_agree = self.suit == other.suit or "?" in (self.suit, other.suit)
        return self.value == other.value and ranks_agree and suits_agree


UNREAD = Card("?", "?", None)
HIDDEN = Card("X", "X", None)
_VALUES = {rank: number if number < 10 else 0 for number, rank in enumerate(RANKS, 1)} | {"0": 0}
CARDS = {rank + suit: Card(rank, suit, value) for rank, value in _VALUES.items() for suit in (*SUITS, "?")}
CARDS |= {"??": UNREAD, "XX": HIDDEN}
DECK = tuple(card for card in CARDS.values() if card.exact)


def total(cards: Iterable[Card]) -> int | None:
    points = 0
    for card in cards:
        if card.value is None:
            return None
        points += card.value
    return points % 10


def is_natural(two_card_total: int | None) -> bool:
    return two_card_total is not None and two_card_total >= 8


def winner_of(player: int | None, banker: int | None) -> Winner | None:
    if player is None or banker is None:
        return None
    return "tie" if player == banker else "player" if player > banker else "banker"


class Duty(StrEnum):
    DRAW = "draw"
    STAND = "stand"
    CHOOSE = "choose"


_DUTIES = {"D": Duty.DRAW, "-": Duty.STAND, "?": Duty.CHOOSE}
_STOOD = 10
_PLAYER = "DDDDD?--"
_BANKER = (
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDD-?D",
    "--DDDDDD--D",
    "----?DDD--D",
    "------DD---",
    "-----------",
)


@dataclass(frozen=True, slots=True)
class Tableau:
    player_row: str = _PLAYER
    banker_rows: tuple[str, ...] = _BANKER

    def player(self, total: int) -> Duty:
        return _DUTIES[self.player_row[total]]

    def banker(self, total: int, third: int | None) -> Duty:
        return _DUTIES[self.banker_rows[total][_STOOD if third is None else third]]

    def banker_against_any(self, total: int) -> Duty | None:
        duties = set(self.banker_rows[total][:_STOOD])
        return _DUTIES[duties.pop()] if len(duties) == 1 else None

    def with_banker_drawing(self) -> "Tableau":
        return Tableau(self.player_row, tuple(row.replace("?", "D") for row in self.banker_rows))


FREE = Tableau("?" * 8, ("?" * 11,) * 8)


@cache
def tableau_for(*, banker_chooses_on_5: bool, choices_draw: bool) -> Tableau:
    rows = list(_BANKER)
    if banker_chooses_on_5:
        rows[5] = rows[5][:_STOOD] + "?"
    if choices_draw:
        return Tableau(_PLAYER.replace("?", "D"), tuple(rows)).with_banker_drawing()
    return Tableau(_PLAYER, tuple(rows))


CENT = Decimal("0.01")
_HALVES = {"up": ROUND_HALF_UP, "down": ROUND_HALF_DOWN, "even": ROUND_HALF_EVEN}


@dataclass(frozen=True, slots=True)
class House:
    name: str = "standard"
    decks: int = 6
    seats: int = 12
    banker_5_after_stand: Literal["draws", "chooses"] = "draws"
    choices: Literal["free", "draw"] = "free"
    tableau_binding: Literal["always", "not-head-to-head"] = "always"
    first_bank: Literal["bid", "seat"] = "bid"
    opening_burn: int | Literal["turn"] = 0
    stop_card: int = 7
    after_stop_card: Literal["finish", "one-more"] = "finish"
    commission: Decimal = Decimal(5)
    commission_step: Decimal = Decimal("0.10")
    commission_halves: Literal["up", "down", "even"] = "up"
    garage: bool = False
    close_bets: bool = False
    overdraw_passes_sabot: bool = False
    extra_card_starts_next: bool = False
    stuck_cards_play_on: bool = False
    minimum_bank: Decimal | None = None
    maximum_bank: Decimal | None = None
    minimum_bet: Decimal | None = None
    plaques: tuple[Decimal, ...] = tuple(map(Decimal, (20, 50, 100, 200, 500, 1000)))
    remedies: tuple[tuple[str, dict[str, str]], ...] = ()
    calls: tuple[tuple[str, dict[str, str]], ...] = ()

    @property
    def tableau(self) -> Tableau:
        return tableau_for(
            banker_chooses_on_5=self.banker_5_after_stand == "chooses", choices_draw=self.choices == "draw"
        )

    def cognette(self, won: Decimal) -> Decimal:
        steps = (won * self.commission / 100 / self.commission_step).quantize(1, _HALVES[self.commission_halves])
        return min(won, steps * self.commission_step).quantize(CENT)


STANDARD = House()
HOUSE = TypeAdapter(House)


def with_setting(house: House, key: str, value: str) -> House:
    return HOUSE.validate_python(HOUSE.dump_python(house) | {key: value})
