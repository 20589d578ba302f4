"""Cuts the tape into cards, by their straight edges and their length.

`counted` is always the place on the tape up to which cards have been told of already.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, takewhile
from typing import Literal, NamedTuple

import numpy as np

from vision.sabot.tape import Line, Tape
from vision.sabot.travel import RIM
from vision.sabot.window import COLUMNS

_SLACK, _SLACK_ROWS = 0.1, 1.5
"""Of a card's length, and in rows. Travel is measured to about 3%."""
_BLANK_SLACK = 0.8
"""Of any part of the length that was estimated across blank card."""
_PLAIN_MISFIT = 2
"""Two plain edges with no better pair are one card even at this many times the slack."""
_NARROWEST, _PLAINLY = 0.62, 0.78
"""Of a card's width: more than a finger fills, and more than a row of pips does."""
_WIDTH_WORTH = 5
"""In choosing a pair of edges, a fifth of a card's width is worth the whole slack in its length."""
LEAST_PIECE = 0.14
"""Of a card's length. Two cards that overlap all but this much pass for one."""
_LEAST_MARK = 0.09
"""Of a card's length, or of the window's depth until that is known: a little less than the width of an index."""
_MARGIN = 0.04
"""Of a card's length: the blank paper between its edge and its print."""
_INSET = 0.2
"""Of a card's length, left out at each end when looking for print. A hand's rounded end reaches no further."""
_UNPRINTED = 0.003
"""The share of cells that may hold an edge on a card with no print."""
_TWO_CARDS = 1.5
"""A stretch that is this many cards long may be several."""
_AS_WIDE = 0.9
"""Of a card's own edges. A line between two cards is this wide, and one in a court's print is not."""
_MOST_AT_ONCE = 5
"""The card lengths that a coup's first four cards span, if they leave together."""
STRAY_INK = 0.06
"""Of the print on a tape. This much may be glare, a lamp or a fingertip."""

Fit = Literal["one card", "unsure", "short", "long", "overlapping", "beside"]
"""How a stretch suits a card:

- one card: both edges were seen, as far apart as a card's;
- unsure: it is about as long as a card, but an edge was not seen, or the length is not known;
- short, long: it is not;
- overlapping: it is short, touches a card and ends in an edge of its own, as a card does that lies under another;
- beside: it touches a card and has no edge of its own, so is most likely the hand that drew it.
"""


class Size(NamedTuple):
    """Of a card, in the window's rows and columns. The width is of the part that the window shows."""

    length: float
    width: float
    sure: bool = False
    """Whether two cards have agreed on it."""


@dataclass(frozen=True)
class Stretch:
    lead: Line
    tail: Line
    fit: Fit

    @property
    def size(self) -> Size:
        return Size(self.tail.place - self.lead.place, max(self.lead.width, self.tail.width))

    @property
    def stands_out(self) -> bool:
        """Whether it is a card's length of something that is plainly unlike the ceiling at both ends."""
        return self.fit == "one card" and self.lead.bold and self.tail.bold

    @property
    def inside(self) -> tuple[float, float, int, int]:
        """Well clear of its own edges: the first and last place, and the left and right column."""
        rows = max(self.lead.thickness, self.tail.thickness, _INSET * self.size.length)
        left, right = min(self.lead.left, self.tail.left), max(self.lead.right, self.tail.right)
        return self.lead.place + rows, self.tail.place - rows, left + 2, right - 2


def cards_gone(tape: Tape, size: Size | None, counted: float, *, stalled: bool) -> list[Stretch]:
    """While a passage goes on: the cards that have plainly left the window, and whatever came before each."""
    if size is None or not size.sure:
        return []
    # An edge is lost at the window's rim, so the tape stalls a little before the card has left.
    slack = RIM * tape.window.rows if stalled else _SLACK_ROWS
    edges, gone = plain_edges(tape, size, counted), tape.places[-1] + slack
    cards = takewhile(lambda card: card.tail in edges and card.tail.place < gone, pairs(tape, size, counted))
    return _with_what_came_before(tape, size, counted, cards)


def _with_what_came_before(tape: Tape, size: Size, start: float, cards: Iterable[Stretch]) -> list[Stretch]:
    stretches = []
    for card in cards:
        stretches += [*_left_over(tape, size, start, card.lead.place, beside_a_card=True), card]
        start = card.tail.place
    return stretches


def cut(tape: Tape, size: Size | None, counted: float, outlined: Sequence[Stretch] = ()) -> list[Stretch]:
    """When a passage is over: all that crossed the window's middle. `outlined` are cards that the detector found."""
    end = tape.middles[-1]
    # A card of another width means that the camera has been moved.
    if outlined and not (size and size.sure and abs(outlined[0].size.width / size.width - 1) < 2 * _SLACK):
        size = max(card.size for card in outlined)
    if size is None:
        return _with_no_size(tape, counted, end)
    cards = (card for card in pairs(tape, size, counted, outlined) if card.tail.place < end)
    stretches = _with_what_came_before(tape, size, counted, cards)
    start = stretches[-1].tail.place if stretches else counted
    return stretches + _left_over(tape, size, start, end, beside_a_card=bool(np.isfinite(start)))


def divisions(tape: Tape, size: Size | None, stretches: list[Stretch]) -> Iterator[list[Stretch]]:
    """Before a card's length is sure: the ways to divide a lone stretch into cards as long as its first piece."""
    if len(stretches) != 1 or (size and (size.sure or stretches[0].size.length < _TWO_CARDS * size.length)):
        return
    lead, tail, (length, width, _) = stretches[0].lead, stretches[0].tail, stretches[0].size
    for line in reversed(plain_edges(tape, None, lead.place)):
        first = line.place - lead.place
        if length / _MOST_AT_ONCE < first < length / _TWO_CARDS:
            cards = pairs(tape, Size(first, width), lead.place)
            if len(cards) > 1 and cards[-1].tail == tail:
                yield cards


def are_parted(first: Stretch, second: Stretch) -> bool:
    """Whether an edge was seen between them."""
    seam = max(first.tail.filled, second.lead.filled)
    return seam > 0 and seam >= _AS_WIDE * min(first.lead.filled, second.tail.filled)


def all_of(tape: Tape, counted: float) -> Stretch | None:
    """From the first mark that crossed the window's middle to the last, at the window's whole width."""
    return _extent(tape, [], counted, tape.middles[-1], tape.window.rows)


def is_printed(tape: Tape, stretch: Stretch) -> bool:
    ink = tape.inked(*stretch.inside)
    return bool(ink.sum() > _UNPRINTED * ink.size)


def _is_solid(tape: Tape, stretch: Stretch) -> bool:
    """Whether it is printed, and was followed for most of its length. A lamp between two cards may pass for print."""
    return is_printed(tape, stretch) and bool(
        tape.estimated(stretch.lead.place, stretch.tail.place).sum() < stretch.size.length / 2
    )


def plain_edges(tape: Tape, size: Size | None, counted: float) -> list[Line]:
    """The lines that are wide and bold enough to be a card's edge, even with no other a card's length away."""
    lines = [line for line in tape.lines if line.firm]
    width = size.width if size else max([_print_width(tape), *(line.filled for line in lines)])
    return [line for line in lines if line.place > counted - _SLACK_ROWS and line.filled >= _PLAINLY * width]


def _print_width(tape: Tape) -> float:
    """The columns that hold nearly all the print. A card is at least this wide."""
    columns = np.nonzero(tape.inked(-np.inf, np.inf))[1]
    return float(np.ptp(np.quantile(columns, (STRAY_INK / 2, 1 - STRAY_INK / 2)))) if columns.size else 0.0


def _misfit(tape: Tape, size: Size, start: float, end: float, cards: int = 1) -> float:
    """How far a stretch is from the length of so many cards. Above 1 is too far."""
    slack, blank = _SLACK * size.length + _SLACK_ROWS, tape.estimated(start, end).sum()
    over = end - start - cards * size.length
    # However short the blank really was, the part that was measured must fit.
    return float(max(abs(over) / (slack + _BLANK_SLACK * blank), (over - blank) / slack))


def pairs(tape: Tape, size: Size, counted: float, outlined: Sequence[Stretch] = ()) -> list[Stretch]:
    """The cards with both edges. A court's frame is straight too, so the widest and best-spaced are taken first."""
    offers, edges = [], plain_edges(tape, size, counted)
    for lead, tail in combinations([line for line in tape.lines if line.place > counted - _SLACK_ROWS], 2):
        card = Stretch(lead, tail, "one card")
        if card.size.length < size.length / 2 or max(lead.filled, tail.filled) < _NARROWEST * size.width:
            continue
        misfit = _misfit(tape, size, lead.place, tail.place)
        if misfit > (_PLAIN_MISFIT if lead in edges and tail in edges else 1):
            continue
        widths = sum(min(line.filled / size.width, 1) * (1 + line.firm) / 2 for line in (lead, tail))
        offers.append(((not _is_solid(tape, card), misfit - _WIDTH_WORTH * widths), card))
    cards: list[Stretch] = []
    sound = [card for card in outlined if _misfit(tape, size, card.lead.place, card.tail.place) <= _PLAIN_MISFIT]
    for card in [*sound, *(card for _, card in sorted(offers, key=lambda offer: offer[0]))]:
        # The gap between two cards has an edge at each end too, but they are theirs, and it has no print.
        shared = LEAST_PIECE * size.length if _is_solid(tape, card) else -card.lead.thickness
        taken = [(-np.inf, counted), *((other.lead.place, other.tail.place) for other in cards)]
        if all(card.lead.place > end - shared or card.tail.place < start + shared for start, end in taken):
            cards.append(card)
    return sorted(cards, key=lambda card: card.lead.place)


def _left_over(tape: Tape, size: Size, start: float, end: float, beside_a_card: bool) -> list[Stretch]:
    """What lies between two places with no pair of edges to make it a card."""
    lines = [line for line in plain_edges(tape, size, start) if line.place < end + _SLACK_ROWS]
    stretch = _extent(tape, lines, start, end, size.length, size.width)
    if stretch is None:
        return []
    first, last, clear = stretch.lead.place, stretch.tail.place, LEAST_PIECE * size.length
    own_edges = [line for line in lines if start + clear < line.place < end - clear * (end < tape.middles[-1])]
    if beside_a_card and not own_edges:
        # Until the length is sure, the card beside it may have been given half of this one.
        is_large = last - first > size.length / (2 if size.sure else 4)
        return [replace(stretch, fit="beside")] if is_large and is_printed(tape, stretch) else []
    cards = max(1, round((last - first) / size.length))
    if _misfit(tape, size, first, last, cards) <= 1:
        seams = [stretch.lead.supposed_at(at) for at in np.linspace(first, last, cards + 1)[1:-1]]
        return [Stretch(*ends, "unsure") for ends in pairwise([stretch.lead, *seams, stretch.tail])]
    if last - first > size.length:
        return [replace(stretch, fit="long")]
    if beside_a_card:
        return [replace(stretch, fit="overlapping")]
    return [stretch if stretch.lead in lines and stretch.tail in lines else replace(stretch, fit="short")]


def _extent(tape: Tape, lines: list[Line], start: float, end: float, length: float, width: float = 0) -> Stretch | None:
    """From the first edge or mark to the last. An edge that was not seen is supposed, just outside the print."""
    places = [*tape.marked[(tape.marked > start) & (tape.marked < end)], *(line.place for line in lines)]
    if not places or max(places) - min(places) < _LEAST_MARK * length:
        return None
    first, last, margin = min(places), max(places), _MARGIN * length
    columns = np.flatnonzero(tape.inked(first - 1, last + 1).any(axis=0))
    like = max(lines, key=lambda line: line.width) if lines else _across(int(columns[0]), int(columns[-1]) + 1, width)
    lead = lines[0] if lines and lines[0].place < first + lines[0].thickness else like.supposed_at(first - margin)
    tail = lines[-1] if lines and lines[-1].place > last - lines[-1].thickness else like.supposed_at(last + margin)
    return Stretch(lead, tail, "unsure") if tail.place - lead.place > _LEAST_MARK * length else None


def _across(left: int, right: int, width: float) -> Line:
    """An edge that spans the print, with equal margins to make up a card's width."""
    margin = max(0, round((width - (right - left)) / 2))
    return Line(0, 0, max(0, left - margin), min(COLUMNS, right + margin))


def _with_no_size(tape: Tape, start: float, end: float) -> list[Stretch]:
    lines = [line for line in plain_edges(tape, None, start) if line.place < end]
    if len(lines) > 1:
        between = tape.ink(lines[0].place - lines[0].thickness, lines[-1].place + lines[-1].thickness)
        if between >= (1 - STRAY_INK) * tape.ink(start, end):
            return [Stretch(lines[0], lines[-1], "one card")]
    stretch = _extent(tape, lines, start, end, tape.window.rows)
    return [stretch] if stretch else []
