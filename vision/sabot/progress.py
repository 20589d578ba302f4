"""How far a card has got when everything stops, and the window cannot say whether it is empty."""

from enum import Enum, auto

import numpy as np

from vision.sabot.count import LEAST_PIECE, STRAY_INK, Size, pairs, plain_edges
from vision.sabot.tape import LEAST_INK, Tape
from vision.sabot.travel import RIM

_MOST_OF_IT = 0.8
"""Of a card's length. Its print and edges span at least this."""
_LEAST_PRINT = 0.6
"""Of a card's length. Its print alone spans at least this, unless the window shows only one end of an ace."""
_TWO_ROWS = 0.4
"""Of a card's length. Two rows of pips span more, and a fingertip less."""
_SLID = 0.4
"""Of the window's depth. Something that was followed this far has come in, even if it left no mark."""


class Progress(Enum):
    NONE = auto()
    """Nothing has slid in, or it has slid back."""
    PART_WAY = auto()
    """A leading edge has passed, and too little since for the card to have gone."""
    UNCLEAR = auto()
    """Some print has passed, with no edge before or after."""
    THROUGH = auto()


def progress(tape: Tape, size: Size | None, counted: float) -> Progress:
    start = counted + LEAST_PIECE * (size.length if size else 0)
    lines = [line for line in plain_edges(tape, size, counted) if line.place > counted + line.thickness]
    ink = tape.ink(start, np.inf)
    if not lines and ink < LEAST_INK:
        slid = not np.isfinite(counted) and np.diff(tape.places)[tape.measured].sum() > _SLID * tape.window.rows
        return Progress.UNCLEAR if slid else Progress.NONE
    if not tape.ends_forwards and (not lines or lines[0].place > tape.middles[-1]):
        return Progress.NONE
    first = min([*tape.marked[tape.marked > start], *(line.place for line in lines)], default=start)
    least = _MOST_OF_IT * size.length if size else LEAST_PIECE * tape.window.rows
    tails = [line for line in lines if line.place > first + least]
    tails += [card.tail for card in pairs(tape, size, counted)] if size else []
    # A card that wavers may have taken its trailing edge back into the sabot.
    reached = tape.places[-1] + tape.window.rows
    tails = [tail for tail in tails if tail.place < reached]
    if tape.follows_an_edge:
        tails = [tail for tail in tails if tail.place < tape.places[-1] + max(tail.thickness, RIM * tape.window.rows)]
    if any(tape.ink(tail.place + tail.thickness, np.inf) <= STRAY_INK * ink for tail in tails):
        return Progress.THROUGH
    short = size is None or max([first, *tape.marked[tape.marked < reached]]) - first < least
    if (not short or tape.lost_its_way) and not tape.follows_an_edge:
        return Progress.THROUGH
    # The hand that draws a card may come before its leading edge, but has less to show than the card.
    led = lines and tape.ink(start, lines[0].place - lines[0].thickness) <= max(LEAST_INK, ink / 2)
    return Progress.PART_WAY if led and (short or tape.follows_an_edge) else Progress.UNCLEAR


def stopped_in_mid_print(tape: Tape, size: Size | None, counted: float) -> bool:
    """Whether too little print has passed for a whole card, and no edge of it stood out from the ceiling."""
    marks = tape.marked[(tape.marked > counted) & (tape.marked < tape.middles[-1])]
    if tape.ink(counted, np.inf) < LEAST_INK or not marks.size or tape.places[-1] < 0:
        return False
    stands_out = any(line.bold for line in plain_edges(tape, size, counted))
    return not stands_out and bool(np.ptp(marks) < (_LEAST_PRINT * size.length if size else tape.window.rows / 2))


def passed_with_no_edge(tape: Tape, size: Size | None, counted: float) -> bool:
    marks = tape.marked[tape.marked > counted]
    if size is None or not marks.size or plain_edges(tape, size, counted):
        return False
    return bool(np.ptp(marks) > _TWO_ROWS * size.length)
