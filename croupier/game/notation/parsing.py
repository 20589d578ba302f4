"""Entries from text, as people type it and as word processors and spreadsheets save it."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, TypeVar, get_args

from croupier.game.money.bets import MAX_AMOUNT, Money
from croupier.game.play.entries import (
    Approval,
    Covered,
    Deal,
    Entry,
    EntryWord,
    Face,
    Flag,
    Guest,
    Missed,
    Place,
    Relief,
    Result,
    Ruling,
    Say,
    Setting,
    Show,
    Signed,
    Squared,
    Staff,
    Sum,
    TableNumber,
    Unseal,
)
from croupier.game.play.log_line import MAX_LINE
from croupier.game.rules.cards import CARDS, UNREAD, Card, CardRef, Hand, Winner
from croupier.game.rules.house import CENT
from croupier.game.rules.irregularities import ACTIONS, IRREGULARITIES
from croupier.game.text import Refused, Text, nearest, quoted

T = TypeVar("T")


_SIGNS = str.maketrans("♠♤♥♡❤♦♢♣♧’", "SSHHHDDCC'", "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff\x1a€$£")
# T is ten; 1, V, D, R are French and B is German.
_RANKS = {"T": "10", "1": "A", "V": "J", "B": "J", "D": "Q", "R": "K"}
_HANDS = {"p": Hand.PLAYER, "player": Hand.PLAYER, "b": Hand.BANKER, "banker": Hand.BANKER}
_WINNERS: dict[str, Winner] = {"player": "player", "banker": "banker", "tie": "tie"}
_PLACES: dict[str, Any] = {**_HANDS, "burn": "burn", "new": "new"}
_ROLES: dict[str, Any] = {role: role for role in ("croupier", "changeur", "chef", "none")}
_WORDS: dict[str, Entry] = {word: Say(word) for word in get_args(EntryWord)}
_WORDS |= {"missed": Missed(), "unseal": Unseal(), "relief": Relief(), "burn": Deal(UNREAD, "burn")}

_STRING = r'"(?:[^"\\]|\\.)*"'
_SIGNATURE_OR_COMMENT = re.compile(rf"\(\s*({_STRING}(?:\s*,\s*{_STRING})?)\s*\)|#.*")
_SUIT_FIRST = re.compile(r"(?<![\w?])([♠-♧❤])[\ufe0e\ufe0f]?(10|\w)(?![\w♠-♧❤])")
_GAP = r"\s,;|\"“”"
# A comma or a space belongs to an amount only where digits follow it and do not begin a card.
_TOKEN = re.compile(
    rf"(?:bank|bid|bet|covered|tips?|counted):(?:\d+=)?\d+(?:[.,']\d+| \d{{3}})*(?![^{_GAP}])"
    rf"|set:\w+=\d+,\d+(?![^{_GAP}])|[^{_GAP}]+",
    re.I,
)


def parse_line(line: str) -> list[Entry]:
    """The entries on one line of a coup log."""
    if len(line) > MAX_LINE:
        raise Refused(Text("the line is longer than {most} characters. Write one coup a line", most=Decimal(MAX_LINE)))
    try:
        return [_entry(token) for token in line.partition("#")[0].split()]
    except Refused:
        pass  # Not plain, so it is worth tidying.
    entries: list[Entry] = []
    start = 0
    for mark in _SIGNATURE_OR_COMMENT.finditer(line):
        entries += _tidy_entries(line[start : mark.start()])
        start = mark.end()
        if mark[1]:
            try:
                names = json.loads(f"[{mark[1]}]")
            except ValueError:
                raise Refused(Text("{typed} has a stray backslash. Write it twice", typed=quoted(mark[0]))) from None
            entries.append(signed(entries.pop() if entries else None, *names))
    return entries + _tidy_entries(line[start:])


def parse_entry(text: str) -> Entry:
    entries = parse_line(text)
    if len(entries) != 1:
        raise Refused(Text("expected one entry, such as P:4H or carte, and found {count}", count=len(entries)))
    return entries[0]


def signed(entry: Entry | None, by: str, reason: str = "") -> Entry:
    """The ruling, unsealing or relief, with who made it and why."""
    if not isinstance(entry, Signed):
        raise Refused(Text("only a ruling, an unsealing or a relief takes a name and a reason"))
    if len(by) > 100 or len(reason) > 500 or re.search("[\ud800-\udfff]", by + reason):
        raise Refused(Text("a name is text of at most 100 characters, and a reason of at most 500"))
    return replace(entry, by=by, reason=reason)


def parse_card(text: str) -> Card:
    code = text.translate(_SIGNS).upper()
    card = CARDS.get(_RANKS.get(code[:-1], code[:-1]) + code[-1:])
    if card is None:
        raise Refused(
            Text(
                "{typed} is not a card. Write a rank (A, 2-10, J, Q, K) and a suit (S, H, D, C), or ??",
                typed=quoted(text),
            )
        )
    return card


def parse_amount(text: str) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise Refused(
            Text(
                "{typed} may mean thousands or decimals. Write {digits}, or two decimals",
                typed=quoted(text),
                digits=re.sub("[.,]", "", text),
            )
        )
    parts = re.fullmatch(r"(\d+|[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d{1,2}))?", text, re.ASCII)
    if not parts:
        raise Refused(Text("{typed} is not an amount. Write it as 1000 or 1000.50", typed=quoted(text)))
    amount = Decimal(re.sub(r"\D", "", parts[1]) + "." + (parts[3] or "0"))
    if amount > MAX_AMOUNT:
        raise Refused(
            Text(
                "{typed} is more than {most}, the largest amount. Check the figure",
                typed=quoted(text),
                most=Decimal(MAX_AMOUNT),
            )
        )
    return amount.quantize(CENT)


def _tidy_entries(text: str) -> list[Entry]:
    text = _SUIT_FIRST.sub(r"\2\1", unicodedata.normalize("NFKC", text))
    # A phone's keyboard puts a space before a suit sign.
    text = re.sub(r"(?<=\w) (?=[♠-♧❤])", "", text).translate(_SIGNS)
    text = re.sub(r" ?([:=@]) ?", r"\1", re.sub(r"\s{2,}", " ", text.replace("\t", ";")))
    return [_entry(token) for token in _TOKEN.findall(re.sub(r"(?:(?<!;);++)?([:=]);*", r"\1", text))]


@lru_cache(maxsize=2048)
def _entry(token: str) -> Entry:
    head, colon, rest = token.lower().partition(":")
    if token.lower() in _WORDS:
        return _WORDS[token.lower()]
    if colon and head in _READERS:
        try:
            return _READERS[head](rest)
        except Refused as refusal:
            raise Refused(Text("in {typed}, {cause}", typed=quoted(token), cause=refusal.text)) from None
    if not colon and (len(token) <= 2 or token[0].isdigit()):
        return Deal(parse_card(token))
    hint = nearest(head, [*_WORDS, *(f"{word}:" for word in _READERS)])
    raise Refused(
        Text(
            "{typed} is not an entry. Did you mean '{hint}'? A remark needs # before it", typed=quoted(token), hint=hint
        )
    )


def _one_of(word: str, valid: Mapping[str, T]) -> T:
    if word not in valid:
        raise Refused(
            Text("{typed} is not known. Did you mean '{hint}'?", typed=quoted(word), hint=nearest(word, valid))
        )
    return valid[word]


def _number(text: str, what: Text, lowest: int = 1) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text) or int(text) < lowest:
        raise Refused(Text("{typed} is not {what}", typed=quoted(text), what=what))
    return int(text)


def _ref(text: str) -> CardRef:
    what = Text("a card's number, or a place such as P1 or B3")
    return (_HANDS[text[0]], _number(text[1:], what)) if text[:1] in _HANDS else _number(text, what)


def _deal(to: Any, rest: str) -> Entry:
    return Deal(parse_card(rest.upper()), to)


def _face(kind: Any, rest: str) -> Entry:
    ref, _, card = rest.partition("=")
    return Face(kind, _ref(ref), None if (kind, card) == ("fix", "none") else parse_card(card.upper()))


def _place(rest: str) -> Entry:
    ref, _, to = rest.partition("=")
    return Place(_ref(ref), _one_of(to, _PLACES))


def _flag(rest: str) -> Entry:
    code, equals, ref = rest.partition("=")
    return Flag(_one_of(code, IRREGULARITIES).code, _ref(ref) if equals else None)


def _decision(kind: Callable[[Any, int | None], Entry], read: Callable[[str], object], rest: str) -> Entry:
    what, at, coup = rest.partition("@")
    return kind(read(what), _number(coup, Text("a coup's number")) if at else None)


def _approval(how: Any, rest: str) -> Entry:
    return Approval(how, _number(rest, Text("an override's number")))


def _seat(kind: Any, rest: str) -> Entry:
    return Money(kind, _number(rest, Text("a seat's number"), 0))


def _move(rest: str) -> Entry:
    seat, to = (_number(part, Text("a seat's number")) for part in rest.partition("=")[::2])
    return Money("move", seat, to=to)


def _stake(kind: Any, rest: str) -> Entry:
    seat, equals, amount = rest.rpartition("=")
    return Money(kind, _number(seat, Text("a seat's number"), 0) if equals else None, parse_amount(amount))


def _sum(kind: Any, rest: str) -> Entry:
    return Sum(kind, parse_amount(rest))


_READERS: dict[str, Callable[[str], Entry]] = {
    **{word: partial(_deal, to) for word, to in {**_HANDS, "burn": "burn", "?": "?"}.items()},
    **{kind: partial(_face, kind) for kind in ("fix", "saw")},
    **{kind: partial(_seat, kind) for kind in ("banco", "avec", "take", "leave")},
    **{kind: partial(_stake, kind) for kind in ("bank", "bid", "bet")},
    "show": lambda rest: Show(_one_of(rest, _HANDS)),
    "to": _place,
    "move": _move,
    "missed": lambda rest: Missed(_number(rest, Text("a place in the coup, from 1"))),
    "flag": _flag,
    "rule": partial(_decision, Ruling, partial(_one_of, valid={action: action for action in ACTIONS})),
    "result": partial(_decision, Result, partial(_one_of, valid=_WINNERS)),
    "covered": partial(_decision, Covered, parse_amount),
    "owed": partial(_decision, Squared, partial(_one_of, valid={how: how for how in ("settled", "waived")})),
    **{kind: partial(_sum, kind) for kind in ("tip", "tips", "counted")},
    **{how: partial(_approval, how) for how in ("approve", "dismiss")},
    "staff": lambda rest: Staff(_one_of(rest, _ROLES)),
    "guest": lambda rest: Guest(_number(rest, Text("a seat's number"))),
    "table": lambda rest: TableNumber(_number(rest, Text("a table's number"))),
    "set": lambda rest: Setting(*rest.partition("=")[::2]),
}
