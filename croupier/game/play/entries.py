"""Everything that can be told to the game. `str(entry)` is its notation, which `notation.parse_entry` reads back."""

import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from croupier.game.money.bets import Money
from croupier.game.rules.cards import Card, CardRef, Hand, Winner
from croupier.game.rules.irregularities import Action

EntryWord = Literal[
    "carte", "non", "end", "undo", "close", "shoe", "stop", "pass", "decline", "garage", "paid", "session", "next",
    "show", "suivi", "same", "doubt", "nocard", "plain", "pause", "resume", "calculated", "reopen",
    "stood", "continue", "bet:stands", "bet:returned", "bank:stands", "bank:none",
    "bank:?", "shoe:none", "late", "late:owed",
]  # fmt: skip
"""`next` is the pedal. A live table turns it into the entry that is due, and stores it as it is when none is.

The last four are for logs only.
"""


def _ref(ref: CardRef) -> str:
    return str(ref) if isinstance(ref, int) else f"{ref[0].letter}{ref[1]}"


def _to(place: str) -> str:
    return place.letter if isinstance(place, Hand) else place


def _at(coup: int | None) -> str:
    return f"@{coup}" if coup else ""


def _signed(by: str, reason: str) -> str:
    return f"({json.dumps([by, reason], ensure_ascii=False)[1:-1]})" if by or reason else ""


@dataclass(frozen=True, slots=True)
class Deal:
    """A card left the sabot. `to` is None if nobody saw where it went, and "?" if that must not be inferred."""

    card: Card
    to: Hand | Literal["burn", "?"] | None = None

    def __str__(self) -> str:
        return f"{_to(self.to)}:{self.card}" if self.to else str(self.card)


@dataclass(frozen=True, slots=True)
class Say:
    """An entry that is one word."""

    word: EntryWord

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True, slots=True)
class Show:
    hand: Hand

    def __str__(self) -> str:
        return f"show:{self.hand.letter}"


@dataclass(frozen=True, slots=True)
class Face:
    """`fix` corrects a card, or with None takes back one that never was. `saw` reports the face that it showed."""

    kind: Literal["fix", "saw"]
    ref: CardRef
    card: Card | None

    def __str__(self) -> str:
        return f"{self.kind}:{_ref(self.ref)}={self.card or 'none'}"


@dataclass(frozen=True, slots=True)
class Place:
    """Where a card went. With "new", it and the cards after it begin the next coup."""

    ref: CardRef
    to: Hand | Literal["burn", "new"]

    def __str__(self) -> str:
        return f"to:{_ref(self.ref)}={_to(self.to)}"


@dataclass(frozen=True, slots=True)
class Missed:
    """A card left unnoticed, at this place in the coup if that is known."""

    place: int | None = None

    def __str__(self) -> str:
        return f"missed:{self.place}" if self.place else "missed"


@dataclass(frozen=True, slots=True)
class Flag:
    """Somebody saw an irregularity."""

    code: str
    ref: CardRef | None = None

    def __str__(self) -> str:
        return f"flag:{self.code}" + (f"={_ref(self.ref)}" if self.ref else "")


@dataclass(frozen=True, slots=True)
class Ruling:
    action: Action
    coup: int | None = None
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"rule:{self.action}{_at(self.coup)}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Result:
    """The croupier's word on a coup that the entries cannot decide."""

    winner: Winner
    coup: int | None = None

    def __str__(self) -> str:
        return f"result:{self.winner}{_at(self.coup)}"


@dataclass(frozen=True, slots=True)
class Covered:
    """The croupier's word on how much was staked, where the bets were not entered in time."""

    amount: Decimal
    coup: int | None = None

    def __str__(self) -> str:
        return f"covered:{self.amount}{_at(self.coup)}"


@dataclass(frozen=True, slots=True)
class Squared:
    """What was owed on a coup has been paid, or will not be."""

    how: Literal["settled", "waived"]
    coup: int | None = None
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"owed:{self.how}{_at(self.coup)}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Unseal:
    """A supervisor opens the sealed cards of the coups that are over, for review and export."""

    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return "unseal" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Approval:
    """The supervisor's word on the override of this number, which has waited for him."""

    how: Literal["approve", "dismiss"]
    number: int
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.how}:{self.number}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Relief:
    """Another croupier takes over the table."""

    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return "relief" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Sum:
    """One tip; all of the séance's tips, in place of those entered; or what was found in the cognette."""

    kind: Literal["tip", "tips", "counted"]
    amount: Decimal

    def __str__(self) -> str:
        return f"{self.kind}:{self.amount}"


@dataclass(frozen=True, slots=True)
class Staff:
    """Names someone who worked in this séance. With "none" it strikes the name off."""

    role: Literal["croupier", "changeur", "chef", "none"]
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"staff:{self.role}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Guest:
    """Names the guest in a seat. With no name it takes his name away."""

    seat: int
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"guest:{self.seat}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class TableNumber:
    number: int

    def __str__(self) -> str:
        return f"table:{self.number}"


@dataclass(frozen=True, slots=True)
class Setting:
    """A house setting in a coup log, so that an export needs no file beside it."""

    key: str
    value: str

    def __str__(self) -> str:
        return f"set:{self.key}={self.value}"


Decision = Ruling | Result | Covered | Squared
"""The entries that can name an earlier coup."""
OfTheSeance = Sum | Staff | Guest | TableNumber
Signed = Ruling | Squared | Unseal | Approval | Relief | Staff | Guest
"""The entries that carry a name and a reason."""
Entry = Deal | Say | Show | Face | Place | Missed | Flag | Decision | Signed | Money | Setting | OfTheSeance

DOUBT = Say("doubt")
"""One more card may have left than was counted. A camera enters it before the card that it did count."""
NO_CARD = Say("nocard")
"""The count is right after all."""
PLAIN = Say("plain")
"""A card of one plain colour has left the sabot. The table asks whether it was the stop card or lay face up."""
PEDAL, END = Say("next"), Say("end")
SHOW_BOTH = Say("show")
UNDO, REOPEN = Say("undo"), Say("reopen")
"""The second takes back the closing, with every recount."""
STOOD, CONTINUE = Say("stood"), Say("continue")
"""After an `end` with a card due: the hand really stood, or the press was early."""
BET_STANDS, BET_RETURNED = Say("bet:stands"), Say("bet:returned")
"""What becomes of the bets that came after `close`."""
BANK_STANDS, NO_BANK = Say("bank:stands"), Say("bank:none")
"""Whether the bank has outlived its shoe."""
ANSWERS = (STOOD, CONTINUE, BET_STANDS, BET_RETURNED, BANK_STANDS)
"""Only a live table asks for these, and a log has no trace of them."""
