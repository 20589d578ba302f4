"""The entries, and reading them back from the one spelling that the journal has."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, get_args

from croupier.record.migrations.rules_2.cards import CARDS, Action, Card, Hand, Refused, Winner

How = Literal["read", "entered", "inferred"]
CardRef = int | tuple[Hand, int]
STANDING = 0
Word = Literal[
    "carte",
    "non",
    "end",
    "undo",
    "close",
    "shoe",
    "stop",
    "pass",
    "decline",
    "garage",
    "paid",
    "session",
    "next",
    "suivi",
    "same",
    "doubt",
    "nocard",
    "pause",
    "resume",
    "calculated",
    "bank:none",
    "bank:?",
    "shoe:none",
    "late",
    "late:owed",
]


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
    card: Card
    to: Hand | Literal["burn", "?"] | None = None

    def __str__(self) -> str:
        return f"{_to(self.to)}:{self.card}" if self.to else str(self.card)


@dataclass(frozen=True, slots=True)
class Say:
    word: Word

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True, slots=True)
class Show:
    hand: Hand

    def __str__(self) -> str:
        return f"show:{self.hand.letter}"


@dataclass(frozen=True, slots=True)
class Face:
    kind: Literal["fix", "saw"]
    ref: CardRef
    card: Card | None

    def __str__(self) -> str:
        return f"{self.kind}:{_ref(self.ref)}={self.card or 'none'}"


@dataclass(frozen=True, slots=True)
class Place:
    ref: CardRef
    to: Hand | Literal["burn", "new"]

    def __str__(self) -> str:
        return f"to:{_ref(self.ref)}={_to(self.to)}"


@dataclass(frozen=True, slots=True)
class Missed:
    place: int | None = None

    def __str__(self) -> str:
        return f"missed:{self.place}" if self.place else "missed"


@dataclass(frozen=True, slots=True)
class Flag:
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
    winner: Winner
    coup: int | None = None

    def __str__(self) -> str:
        return f"result:{self.winner}{_at(self.coup)}"


@dataclass(frozen=True, slots=True)
class Covered:
    amount: Decimal
    coup: int | None = None

    def __str__(self) -> str:
        return f"covered:{self.amount}{_at(self.coup)}"


@dataclass(frozen=True, slots=True)
class Squared:
    how: Literal["settled", "waived"]
    coup: int | None = None
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"owed:{self.how}{_at(self.coup)}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Unseal:
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return "unseal" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Relief:
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return "relief" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class Money:
    kind: Literal["bank", "bid", "bet", "banco", "avec", "take", "move", "leave"]
    seat: int | None = None
    amount: Decimal | None = None
    to: int | None = None

    def __str__(self) -> str:
        return f"{self.kind}:" + "=".join(str(part) for part in (self.seat, self.amount, self.to) if part is not None)


@dataclass(frozen=True, slots=True)
class Sum:
    kind: Literal["tip", "tips", "counted"]
    amount: Decimal

    def __str__(self) -> str:
        return f"{self.kind}:{self.amount}"


@dataclass(frozen=True, slots=True)
class Staff:
    role: Literal["croupier", "changeur", "chef", "none"]
    by: str = ""
    reason: str = ""

    def __str__(self) -> str:
        return f"staff:{self.role}" + _signed(self.by, self.reason)


@dataclass(frozen=True, slots=True)
class TableNumber:
    number: int

    def __str__(self) -> str:
        return f"table:{self.number}"


@dataclass(frozen=True, slots=True)
class Setting:
    key: str
    value: str

    def __str__(self) -> str:
        return f"set:{self.key}={self.value}"


Decision = Ruling | Result | Covered | Squared
OfTheSeance = Sum | Staff | TableNumber
Entry = Deal | Say | Show | Face | Place | Missed | Flag | Decision | Unseal | Relief | Money | Setting | OfTheSeance
DOUBT = Say("doubt")
NO_CARD = Say("nocard")
PEDAL = Say("next")
MAX_AMOUNT = Decimal(10) ** 12
_TOKEN = re.compile(r'([^\s(]+)(?:\(((?:"(?:[^"\\]|\\.)*"|, )*)\))?')
_HANDS: dict[str, Any] = {"P": Hand.PLAYER, "B": Hand.BANKER}


def parse_line(line: str) -> list[Entry]:
    return [_entry(token, json.loads(f"[{names}]")) for token, names in _TOKEN.findall(line)]


def parse_entry(text: str) -> Entry:
    (entry,) = parse_line(text)
    return entry


def _card_ref(text: str) -> CardRef:
    return (_HANDS[text[0]], int(text[1:])) if text[:1] in _HANDS else int(text)


def _entry(token: Any, names: list[str]) -> Entry:
    if token in get_args(Word):
        return Say(token)
    if token in CARDS:
        return Deal(CARDS[token])
    head, _, rest = token.partition(":")
    first, _, second = rest.partition("=")
    what, _, number = rest.partition("@")
    coup = int(number) if number else None
    readers: dict[tuple[str, ...], Callable[[], Entry]] = {
        ("P", "B", "burn", "?"): lambda: Deal(CARDS[rest], _HANDS.get(head, head)),
        ("fix", "saw"): lambda: Face(head, _card_ref(first), None if second == "none" else CARDS[second]),
        ("banco", "avec", "take", "leave"): lambda: Money(head, int(rest)),
        ("bank", "bid", "bet"): lambda: Money(head, int(first) if second else None, Decimal(second or first)),
        ("move",): lambda: Money(head, int(first), to=int(second)),
        ("show",): lambda: Show(_HANDS[rest]),
        ("to",): lambda: Place(_card_ref(first), _HANDS.get(second, second)),
        ("missed",): lambda: Missed(int(rest) if rest else None),
        ("flag",): lambda: Flag(first, _card_ref(second) if second else None),
        ("rule",): lambda: Ruling(what, coup, *names),
        ("result",): lambda: Result(what, coup),
        ("covered",): lambda: Covered(Decimal(what), coup),
        ("owed",): lambda: Squared(what, coup, *names),
        ("tip", "tips", "counted"): lambda: Sum(head, Decimal(rest)),
        ("staff",): lambda: Staff(rest, *names),
        ("table",): lambda: TableNumber(int(rest)),
        ("unseal",): lambda: Unseal(*names),
        ("relief",): lambda: Relief(*names),
        ("set",): lambda: Setting(first, second),
    }
    for heads, read in readers.items():
        if head in heads:
            return read()
    raise Refused
