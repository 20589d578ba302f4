"""Decides what each stretch of tape was: a card, a back, the stop card, a doubt or nothing."""

from collections import deque
from dataclasses import replace
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from vision.crops import Floats
from vision.read.detector import Detector
from vision.sabot import paper
from vision.sabot.count import Size, Stretch, are_parted, cut, divisions, is_printed
from vision.sabot.found import Found, values
from vision.sabot.naming import Named, Namer
from vision.sabot.outlines import outlined_cards
from vision.sabot.stitch import stitch
from vision.sabot.tape import LEAST_INK, Tape
from vision.sabot.window import Window

_SIZES_KEPT = 7
_ALIKE = 0.08
"""Two cards whose lengths differ by less than this share bear each other out."""
_ROUGHLY = 0.25
"""And by less than this, they are not one card and two."""
_MOSTLY_MEASURED = 0.15
"""The most of a card's length that may be estimated, for it to teach the length."""
_MOST_OF_A_CARD = 0.6
"""Of its length. A shorter stretch that was not read may be no card at all."""
_SHORTEST = 0.42
"""Of the window's depth. A card is longer even in a window that shows all of it, and a lamp overhead is not."""
_TWO_LONG = 2.6
"""The length of two cards over the width that is seen of them, long edge first through the widest corner window."""
_COLOURED, _GREYER = 60, 0.9
"""A plain card is no blank face if its saturation is above this, of 255, or it is darker than this share of paper."""


class Judge:
    def __init__(self, detector: Detector) -> None:
        self._detector, self.namer = detector, Namer(detector)
        self._sizes: deque[Size] = deque(maxlen=_SIZES_KEPT)
        self.paper: Floats | None = None
        """The colour of the last face."""
        self._last_length = 0.0
        self._edges_showed = False
        """Whether both edges of the last face stood out."""

    def size(self, window: Window) -> Size | None:
        if not self._sizes:
            return None
        length, width = median(size.length for size in self._sizes), median(size.width for size in self._sizes)
        sure = sum(abs(size.length / length - 1) < _ALIKE for size in self._sizes) > max(1, len(self._sizes) // 2)
        length, width = (length, width) if sure else self._sizes[-1][:2]
        return Size(length / window.cell[1], width / window.cell[0], sure)

    def learn_from(self, found: list[Found]) -> None:
        self._sizes.extend(each.size for each in found if each.size)
        self._last_length = next((each.length for each in reversed(found) if each.length), self._last_length)

    def all_on(self, tape: Tape, counted: float) -> list[Found]:
        """When a passage is over. The detector is asked for outlines only if the edges leave something unexplained."""
        size, found = self.size(tape.window), dict[Stretch, list[Found]]()
        last_length = self._last_length / tape.window.cell[1]

        def judged(stretches: list[Stretch]) -> list[Found]:
            found.update({each: self.find(tape, each) for each in stretches if each not in found})
            return _settled(_unless_halves(stretches, found))

        def explains(stretches: list[Stretch]) -> bool:
            if not all(each.fit == "one card" for each in stretches):
                return False
            if len(cards := judged(stretches)) < len(stretches):
                return False
            if len(values(cards)) == len(cards) > 1:
                return True  # Unlike values cannot be parts of one card.
            # With no edge between them, two like values may be the two ends of one.
            parted = len(values(cards)) > 1 or all(are_parted(*pair) for pair in pairwise(stretches))
            return parted and all(each.as_cut for each in cards)

        by_edges = cut(tape, size, counted)
        if not by_edges or (size and size.sure and explains(by_edges)):
            return judged(by_edges)
        for divided in divisions(tape, size, by_edges):
            if explains(divided):
                is_ambiguous = values(judged(divided)) == {0} and all(each.as_cut for each in judged(by_edges))
                return _undivided(judged(by_edges), by_edges[0], last_length) if is_ambiguous else judged(divided)
        if all(each.stands_out and values(judged([each])) for each in by_edges):
            return judged(by_edges)
        outlined = outlined_cards(self._detector, tape, size, counted)
        by_outlines = cut(tape, size, counted, outlined) if outlined else []
        if (cards := [each for each in by_outlines if each.fit != "beside"]) and explains(cards):
            # With print beside it, an outline may be of half a card, and so must not teach the size.
            return [each if cards == by_outlines else replace(each, size=None) for each in judged(by_outlines)]
        if values(told := judged(by_edges)):
            one_more = size and size.sure and sum(each.fit == "one card" for each in cards) > len(told)
            return [Found("doubt"), *told] if one_more else told
        whole = cut(tape, None, counted) if size and any(each.kind == "doubt" for each in told) else []
        if whole and explains(whole):
            # It is the length that may be wrong. A few such cards put that right.
            return [Found("doubt"), *judged(whole)]
        for divided in divisions(tape, size, by_edges):
            if all(each.stands_out for each in divided) and any(each.as_cut for each in judged(divided)):
                return judged(divided)
        return judged(by_outlines if len(cards) == len(by_edges) == 1 and cards[0].stands_out else by_edges)

    def find(self, tape: Tape, stretch: Stretch) -> list[Found]:
        size = self.size(tape.window)
        estimated = tape.estimated(stretch.lead.place, stretch.tail.place).sum()
        stitchings = [stitch(tape, stretch, size, ends_whole=ends_whole) for ends_whole in (True, False)]
        # With no edges to go by, the wait between two threes could be the middle of a six.
        may_be_two = _edges_seen(stretch) < 2 and tape.rested(stretch.lead.place, stretch.tail.place)
        fits = stretch.fit == "one card" or (stretch.fit == "unsure" and not estimated)
        # An outline may begin before the tape does, and the half of a four that was filmed is a two.
        is_whole = fits and not may_be_two and bool(stretch.lead.place > tape.places.min())
        named = self.namer.name(stitchings, is_whole)
        return [replace(each, whole=named.whole) for each in self._taken_for(tape, stretch, named, estimated)]

    def _taken_for(self, tape: Tape, stretch: Stretch, named: Named, estimated: int) -> list[Found]:
        sure = (size := self.size(tape.window)) is not None and size.sure
        (length, width, _), (wide, high) = stretch.size, tape.window.cell
        too_long = stretch.fit == "long" if sure else not named.as_cut and length * high > _TWO_LONG * width * wide
        if named.several or (too_long and self._could_be_a_card(tape, stretch, named)):
            return [Found(kind, picture=named.picture) for kind in ("doubt", "card")]
        if stretch.fit == "overlapping":
            return [Found("doubt", picture=named.picture)]
        if stretch.fit == "beside" and not (named.as_cut and sure):
            read = [replace(Found.of(named.seen, named.picture), kind="doubt")] if named.seen else []
            return read if values(read) else []
        if named.seen is None or named.seen.side != "face":
            return self._with_no_face(tape, stretch, named)
        self.paper, self._edges_showed = _colour(tape, stretch), stretch.lead.bold and stretch.tail.bold
        loose = stretch.fit != "one card" and not named.as_cut
        length_read = length * high if named.as_cut else 0
        found = replace(Found.of(named.seen, named.picture), as_cut=named.as_cut, loose=loose, length=length_read)
        is_exact = stretch.stands_out or (stretch.fit == "one card" and named.as_cut)
        teaches = is_exact and estimated <= _MOSTLY_MEASURED * length
        return [replace(found, size=Size(length * high, width * wide)) if teaches else found]

    def _edges_show(self, tape: Tape) -> bool:
        """Whether something with no edges is no card. A court's may show under a ceiling that hides a two's."""
        if self.paper is None or not self._edges_showed:
            return False
        before_and_after = tape.idle[-1], tape.kept[-1].glimpse
        return not any(paper.fills(self.paper, tape.window.view(each)) for each in before_and_after)

    def _could_be_a_card(self, tape: Tape, stretch: Stretch, named: Named) -> bool:
        if not (named.seen or stretch.lead.bold or stretch.tail.bold) and self._edges_show(tape):
            # Bands of flicker that cross the window askew make faint edges, and they slide.
            return stretch.fit in ("one card", "unsure") and paper.has_ink(named.picture)
        if named.seen or stretch.fit == "one card" or _edges_seen(stretch):
            return True
        return paper.has_ink(named.picture) and (stretch.fit == "unsure" or not self._edges_show(tape))

    def _with_no_face(self, tape: Tape, stretch: Stretch, named: Named) -> list[Found]:
        size, has_an_edge = self.size(tape.window), stretch.fit == "one card" or _edges_seen(stretch) > 0
        unread, doubt = Found("card", picture=named.picture), Found("doubt", picture=named.picture)
        if not self._could_be_a_card(tape, stretch, named):
            return []
        if size is None and stretch.size.length < _SHORTEST * tape.window.rows:
            return []
        if size and stretch.fit == "short" and stretch.size.length < _MOST_OF_A_CARD * size.length:
            # With no edges to show, an ace or a two is one short row of pips that came out of the sabot.
            from_the_sabot = stretch.lead.place > tape.window.rows / 2 and not self._edges_show(tape)
            return [doubt] if (has_an_edge or from_the_sabot) and tape.ends_forwards else []
        if named.seen and not named.seen.plain:
            return [replace(Found.of(named.seen, named.picture), as_cut=named.as_cut)]
        if is_printed(tape, stretch):
            return [unread if has_an_edge or (size and not self._edges_show(tape)) else doubt]
        if size is None and not stretch.stands_out:
            return []  # A lamp, as the sabot is carried under it.
        if stretch.fit != "one card":
            return [doubt] if has_an_edge and size else []
        colour = _colour(tape, stretch)
        saturation = cv2.cvtColor(colour.astype(np.uint8).reshape(1, 1, 3), cv2.COLOR_BGR2HSV)[0, 0, 1]
        is_grey = self.paper is not None and colour.max() < _GREYER * self.paper.max()
        if saturation <= _COLOURED and not stretch.stands_out:
            return [doubt]  # Blank, colourless and faint at its edges, it may be the ceiling between two cards.
        # Automatic exposure greys a two as well, and the window may show its print only at the ends.
        if saturation > _COLOURED or (is_grey and not _is_marked(tape, stretch)):
            return [Found("stop card", confidence=1, picture=named.picture, as_cut=True)]
        return [unread if size else doubt]


def _undivided(found: list[Found], whole: Stretch, last_length: float) -> list[Found]:
    """A court with four indices reads as well in two halves, and a wrong length would double every card after it."""
    if abs(last_length / whole.size.length - 1) < _ROUGHLY:
        return found
    return [Found("doubt", picture=found[0].picture), *(replace(each, size=None) for each in found)]


def _unless_halves(stretches: list[Stretch], found: dict[Stretch, list[Found]]) -> list[Found]:
    """Where a seam was only supposed, the same card on both sides of it may be the two ends of one."""

    def cards(stretch: Stretch) -> set[str]:
        return {each.card for each in found[stretch] if values([each])} if stretch.fit == "unsure" else set()

    halves = {first for first, second in pairwise(stretches) if cards(first) & cards(second)}
    return [
        Found("doubt", picture=each.picture) if stretch in halves else each
        for stretch in stretches
        for each in found[stretch]
    ]


def _settled(found: list[Found]) -> list[Found]:
    """A doubtful piece that was read is a card of its own, unless it may be part of a neighbour."""
    settled = []
    for n, each in enumerate(found):
        others = [*found[max(0, n - 1) : n], *found[n + 1 : n + 2]]
        if each.loose and any(not other.loose and values([other]) == values([each]) != set() for other in others):
            each = Found("doubt", picture=each.picture)
        elif each.kind == "doubt" and values([each]):
            is_apart = bool(others) and all(len(values([each, other])) == 2 for other in others)
            each = replace(each, kind="card") if is_apart else Found("doubt", picture=each.picture)
        settled.append(each)
    return settled


def _edges_seen(stretch: Stretch) -> int:
    return sum(line.firm and line.filled > line.width / 2 for line in (stretch.lead, stretch.tail))


def _is_marked(tape: Tape, stretch: Stretch) -> bool:
    lead, tail, (*_, left, right) = stretch.lead, stretch.tail, stretch.inside
    return bool(
        tape.inked(lead.place + 2 * lead.thickness, tail.place - 2 * tail.thickness, left, right).sum() > LEAST_INK
    )


def _colour(tape: Tape, stretch: Stretch) -> Floats:
    """Of the card's paler parts, a little behind its leading edge."""
    start, end, left, right = stretch.inside
    frame = int(np.abs(tape.middles - start).argmin())
    top = int(np.clip(start - tape.places[frame], 0, tape.window.rows - 1))
    rows = tape.window.view(tape.kept[frame].glimpse)[top : top + max(1, round(end - start))]
    colour: Floats = np.percentile(rows[:, left:right] if right > left else rows, 75, axis=(0, 1))
    return colour
