"""Has the detector find the cards on a whole tape, for when their straight edges do not settle it."""

from dataclasses import replace

import numpy as np

from vision.crops import Floats
from vision.read.detector import CardSeen, Detector
from vision.sabot.count import Size, Stretch, all_of
from vision.sabot.stitch import LENGTH_PX, stitch
from vision.sabot.tape import Line, Tape
from vision.sabot.window import COLUMNS

_ROOM_COLUMNS = 5
"""Kept on each side of the print, so that the card's own sides show."""
_LONGEST = 5
"""The picture is never longer than this many times a card's usual pixels."""
_LENGTHS = (1.2, 0.75, 1.8, 0.5)
"""The card lengths to try, against the width of all that slid: which may be a card's corner, or a card and a hand."""
_SNAP = 0.09
"""Of a card's length. An outline this near a straight edge is moved on to it."""


def outlined_cards(detector: Detector, tape: Tape, size: Size | None, counted: float) -> list[Stretch]:
    whole = all_of(tape, counted)
    if whole is None:
        return []
    wider = {"left": max(0, whole.lead.left - _ROOM_COLUMNS), "right": min(COLUMNS, whole.lead.right + _ROOM_COLUMNS)}
    whole = Stretch(replace(whole.lead, **wider), replace(whole.tail, **wider), "unsure")
    cell_wide, cell_high = tape.window.cell
    length, width = whole.size.length * cell_high, whole.size.width * cell_wide
    stitched = stitch(tape, whole, None, ends_whole=False, pixels=LENGTH_PX * min(max(1, length / width), _LONGEST))
    zoom = stitched.length / length
    guesses = (
        [max(size.length * cell_high, size.width * cell_wide)] if size and size.sure else np.multiply(_LENGTHS, width)
    )
    best: list[CardSeen] = []
    for guess in guesses:
        found = [card for card in detector.read(stitched.picture, guess * zoom) if card.corners is not None]
        best = max(best, found, key=_merit)
        if best and all(card.confidence for card in best):
            break
    return [_as_stretch(tape, stitched.on_tape(card.points)) for card in best]


def _merit(cards: list[CardSeen]) -> tuple[int, int]:
    return sum(card.confidence > 0 for card in cards), len(cards)


def _as_stretch(tape: Tape, corners: Floats) -> Stretch:
    first, last = np.split(corners[np.argsort(corners[:, 1])], 2)
    reach = _SNAP * (last[:, 1].mean() - first[:, 1].mean())
    return Stretch(_as_line(tape, first, reach), _as_line(tape, last, reach), "one card")


def _as_line(tape: Tape, ends: Floats, reach: float) -> Line:
    (left, near), (right, far) = ends[np.argsort(ends[:, 0])].tolist()
    slope = (far - near) / max(right - left, 1)
    line = Line(near + slope * (COLUMNS / 2 - left), slope, max(0, round(left + 0.5)), min(COLUMNS, round(right + 0.5)))
    middle = (left + right) / 2
    alike = [
        each for each in tape.lines if abs(each.at(middle) - line.at(middle)) < reach and each.filled > line.width / 2
    ]
    widest = max(alike, key=lambda each: each.filled, default=line)
    return replace(widest, left=line.left, right=line.right)
