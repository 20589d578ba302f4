"""A spreadsheet's columns: what a header row says each holds, and the entries that a row under it makes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from croupier.game.money.bets import Money
from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import Deal, Entry, Say, Sum
from croupier.game.rules.cards import UNREAD, Hand
from croupier.game.text import Refused, quoted

Slot = tuple[int, Hand]
"""Which of a hand's cards, from 1."""

_HANDS = dict.fromkeys(("p", "player", "players", "ponte", "joueur", "punto"), Hand.PLAYER)
_HANDS |= dict.fromkeys(("b", "banker", "bankers", "bank", "banquier", "banque"), Hand.BANKER)
_NUMBERS = {str(number): number for number in range(1, 10)} | {"first": 1, "second": 2, "third": 3}
_FILLERS = {"card", "cards", "carte", "cartes", "hand", "s", "no", "du", "st", "nd", "rd", "e", "re", "ère", "ème"}
_CALL_COLUMNS = (["call"], ["annonce"], ["player", "call"])
_CALLS = dict.fromkeys(("carte", "card", "draw", "drew"), Say("carte"))
_CALLS |= dict.fromkeys(("non", "stand", "stood"), Say("non"))
_NOTHING = ("", "-", "--", "–", "—", "n/a")
_ENTRY = re.compile(r"\W*(p|b|bank)\s*:\s*\w", re.I)
"""B:3S is a card, and not the name of the Banker's third column."""
ERROR_CELL = re.compile(r'"?(#N/A|#NV\b|#[A-Z/0]+[!?])')
"""What a spreadsheet shows for a formula that failed. It begins with # but is no remark."""
FIRST_FOUR: list[Slot] = [(number, hand) for number in (1, 2) for hand in Hand]
ADVICE = "Name the columns P1 B1 P2 B2 P3 B3, in any order"


class Columns(NamedTuple):
    names: Sequence[str]
    cards: dict[int, Slot]
    """By column. One that holds a whole hand has the place of its first card."""
    whole_hands: bool
    call: int | None

    @property
    def unread(self) -> list[str]:
        return [name for at, name in enumerate(self.names) if name and at not in self.cards and at != self.call]

    def entries(self, cells: Sequence[str]) -> list[Entry]:
        """In the order of a proper deal, since a sheet does not say in which order the cards came."""
        money, calls, cards = list[Entry](), list[Entry](), dict[Slot, Deal]()
        for at, cell in enumerate(cells):
            if cell.lower() in _NOTHING:
                continue
            try:
                if at in self.cards:
                    cards |= self._cards(cell, *self.cards[at])
                elif at == self.call:
                    calls.append(_call(cell))
                elif at < len(self.names) or not cell.startswith("#"):
                    money += self._money(cell, at)
            except Refused as refusal:
                column = quoted(self.names[at]) if at < len(self.names) else at + 1
                raise Refused(f"column {column}: {refusal}") from None
            if "#" in cell and (at in self.cards or at >= len(self.names)):
                break
        if not cards:
            return money
        first = [cards.pop(place, Deal(UNREAD, place[1])) for place in FIRST_FOUR]
        later = sorted(cards, key=lambda place: (place[0], place[1] is Hand.BANKER))
        return [*money, *first, *calls, *(cards[place] for place in later)]

    def _cards(self, cell: str, number: int, hand: Hand) -> Iterator[tuple[Slot, Deal]]:
        refusal = f"{quoted(cell)} is not one card of the {hand.title()}'s. Write one such as 4H, or -"
        try:
            entries = parse_line(re.sub(r"^(\w\w?) (?=[SHDC]$)", r"\1", cell, flags=re.I))
        except Refused:
            raise Refused(refusal) from None
        if ERROR_CELL.match(cell):
            raise Refused(refusal)
        for at, entry in enumerate(entries):
            if not isinstance(entry, Deal) or entry.to not in (None, hand) or (at and not self.whole_hands):
                raise Refused(refusal)
            yield (number + at, hand), Deal(entry.card, hand)

    def _money(self, cell: str, at: int) -> list[Entry]:
        """Another column is read only where it holds such entries as bank:1000. But no card may be passed over."""
        if at >= len(self.names):
            raise Refused(f"{quoted(cell)} has no header above it. Name its column, or put # before a remark")
        entries: list[Entry] = []
        with suppress(Refused):
            entries = parse_line(cell)
        has_thirds = self.whole_hands or {(3, hand) for hand in Hand} <= set(self.cards.values())
        if not has_thirds and any(isinstance(entry, Deal) for entry in entries):
            raise Refused(f"whose card is {quoted(cell)}? {ADVICE}")
        return entries if ":" in cell and all(isinstance(entry, Money | Sum) for entry in entries) else []


def columns_of(names: Sequence[str]) -> Columns | None:
    """None if this row is no header. Raises Refused if it is one that cannot be followed."""
    words = [_words(name) for name in names]
    call = next((at for at, found in enumerate(words) if found in _CALL_COLUMNS), None)
    cards = {at: place for at, found in enumerate(words) if (place := _place(found))}
    if len(cards) < 3:
        hands = {at: (1, Hand(found[0])) for at, found in enumerate(words) if found in (["player"], ["banker"])}
        return Columns(names, hands, True, call) if len(hands) == len(set(hands.values())) == 2 else None
    places = list(cards.values())
    for number, hand in FIRST_FOUR + places:
        if (count := places.count((number, hand))) != 1:
            raise Refused(f"the header has {count or 'no'} columns for {hand.letter}{number}. {ADVICE}")
    return Columns(names, cards, False, call)


def _words(name: str) -> list[str]:
    if _ENTRY.match(name):
        return []
    words = re.findall(r"[^\W\d_]+|\d+", unicodedata.normalize("NFKC", name).lower())
    return [word for word in words if word not in _FILLERS]


def _place(words: list[str]) -> Slot | None:
    for hand, number in (words, words[::-1]) if len(words) == 2 else ():
        if hand in _HANDS and number in _NUMBERS:
            return _NUMBERS[number], _HANDS[hand]
    return None


def _call(cell: str) -> Entry:
    if cell.lower() not in _CALLS:
        raise Refused(f"{quoted(cell)} is not the Player's call. Write carte or non")
    return _CALLS[cell.lower()]
