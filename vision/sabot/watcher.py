"""Turns the frames of a camera under the sabot's lip into one sighting for each card that leaves.

Cards are counted by passage and never by label, so identical cards in a row are two.

- `EMPTY`: the window shows the ceiling. Any movement makes it `MOVING`.
- `MOVING`: frames are being kept. It is `EMPTY` once the ceiling is back. If instead all falls still, it is `HELD` when
  a card is there, and `EMPTY` when none is.
- `HELD`: a card has stopped in the window. It is `MOVING` when that goes on, and `EMPTY` if none of it shows for long.

All that crossed is counted on the way to `EMPTY`, and whatever the window then shows is the ceiling from there on.
That is how switched lights and another seat are taken in.
"""

from enum import Enum, auto
from functools import partial

import numpy as np

from vision.crops import Image
from vision.read.detector import Detector
from vision.sabot.glimpse import Glimpse
from vision.sabot.passage import Passage
from vision.sabot.progress import Progress, progress
from vision.sabot.rig import Rig
from vision.sabot.stillness import Stillness
from vision.sabot.tally import OnCard
from vision.sabot.tape import Tape
from vision.sighting import UNREAD, Sighting

_STILL_S = 0.07
"""With no movement for this long, the picture is at rest."""
_LOOK_AGAIN = 0.3
"""Window depths of travel between looks at the tape, once a card's length has gone by with no empty window."""
_GONE_S, _PAUSE_S = 1.5, 20.0
"""How long a passage is held with nothing of a card in view: if it may have gone, and if it must still be there."""


class State(Enum):
    EMPTY = auto()
    MOVING = auto()
    HELD = auto()


class SabotWatcher:
    def __init__(self, detector: Detector, on_card: OnCard | None = None) -> None:
        self._new_rig = partial(Rig, detector, on_card)
        self._rig = self._new_rig()
        self.state = State.EMPTY
        self._time, self._held_until = 0.0, np.inf
        self._stillness: Stillness | None = None
        self._passage: Passage | None = None
        self._settled: list[Glimpse] = []
        """The first few frames of the empty window since the last passage."""
        self._after_a_card: list[Glimpse] = []
        """Likewise since the last card, if a passage with no card has come between."""

    def feed(self, frame: Image, time: float) -> list[Sighting]:
        glimpse, still, self._time = Glimpse(frame, time), self._stillness, time
        if still is None or still.moved.picture.shape != glimpse.picture.shape:
            sightings = self.finish()
            self._rig, self._stillness, self._settled = self._new_rig(), Stillness(glimpse), []
            self._after_a_card = []
            return sightings
        idle = list(still.frames)
        if still.sees_movement(glimpse, self._rig.window):
            if self._passage is None:
                self._passage = Passage(idle, (self._settled, self._after_a_card), self._rig.window)
                self._after_a_card = self._after_a_card or self._settled or idle
            self.state, self._settled = State.MOVING, []
            passage, sightings = self._passage, self._on_movement(self._passage, glimpse)
            if passage.travel and passage.travel.print_slid_at == time:
                still.print_has_slid()
            return sightings
        if self._passage is None:
            self._settled = self._settled or (list(still.frames) if still.is_settled else [])
            return []
        if self.state is State.MOVING and time - still.moved.time >= _STILL_S:
            return self._on_rest(self._passage, list(still.frames))
        return self.finish() if self.state is State.HELD and time > self._held_until else []

    def finish(self) -> list[Sighting]:
        """Ends the passage, if any, as when the source has ended or failed."""
        return self._close(self._passage, self._rig.tape(self._passage)) if self._passage else []

    def _on_movement(self, passage: Passage, glimpse: Glimpse) -> list[Sighting]:
        if passage.add(glimpse) or passage.is_full:
            tape = self._rig.tape(passage)
            return [] if self._only_looks_empty(passage, tape) and not passage.is_full else self._close(passage, tape)
        travel = passage.travel
        if travel is None or (size := self._rig.size(travel.window)) is None:
            return []
        # The window may never be empty: another card may follow, or a hand stay over it.
        (slid_at, rows), depth = passage.looked_at, travel.window.rows
        stalled = travel.slid_at > slid_at and glimpse.time - travel.slid_at > _STILL_S
        if stalled or travel.roughly > max(size.length + depth, rows + _LOOK_AGAIN * depth):
            passage.looked_at = travel.slid_at if stalled else slid_at, travel.roughly
            gone = self._rig.count_those_gone(passage, Tape(travel), self._time, stalled=stalled)
            # A hard card is left for the passage's end, and under flickering lamps the picture may never come to rest.
            if stalled and not passage.counts_as_it_goes and self._is_through(passage, tape := Tape(travel), glimpse):
                return gone + self._close(passage, tape)
            return gone
        return []

    def _is_through(self, passage: Passage, tape: Tape, glimpse: Glimpse) -> bool:
        if self._rig.is_under_a_card(passage, tape, glimpse):
            return False
        return progress(tape, self._rig.size(tape.window), passage.counted) is Progress.THROUGH

    def _on_rest(self, passage: Passage, still: list[Glimpse]) -> list[Sighting]:
        glimpse, tape = still[-1], self._rig.tape(passage)
        if passage.is_empty_in(glimpse, tape.window if tape else None):
            return self._hold(_GONE_S) if self._only_looks_empty(passage, tape) else self._close(passage, tape)
        if not self._rig.window and passage.began_under_a_card(glimpse):
            return self._give_up()
        gone = self._rig.count_those_gone(passage, tape, self._time, stalled=True) if tape else []
        tape, busy = self._rig.tape(passage) if gone else tape, passage.is_busy(glimpse) and not gone
        if busy and (lifted := self._rig.note_any_lying(passage, glimpse, tape)) is not None:
            return lifted + self._hold(np.inf)
        got = progress(tape, self._rig.size(tape.window), passage.counted) if tape else Progress.NONE
        in_view = tape is not None and tape.follows_an_edge
        if got is Progress.PART_WAY:
            return gone + self._hold(np.inf if in_view else _PAUSE_S)
        if tape and not gone and self._rig.is_under_a_card(passage, tape, glimpse):
            return self._hold(_PAUSE_S)
        # Until the window is known, a line in the card's print can pass for its trailing edge.
        if in_view and busy and (got is not Progress.THROUGH or not self._rig.window):
            if got is Progress.THROUGH:
                passage.expect(still)
            return self._hold(_PAUSE_S)
        if (got is Progress.UNCLEAR and self._rig.window) or (got is Progress.NONE and busy):
            if tape and not passage.lying:
                passage.expect(still)
            return gone + self._hold(_GONE_S)
        return gone + self._close(passage, tape)

    def _only_looks_empty(self, passage: Passage, tape: Tape | None) -> bool:
        return tape is not None and self._rig.may_hide_blank_card(passage, tape)

    def _hold(self, seconds: float) -> list[Sighting]:
        self.state, self._held_until = State.HELD, self._time + seconds
        return []

    def _give_up(self) -> list[Sighting]:
        """Part of a card would teach a wrong length, and part of a four can pass for an ace."""
        self._passage, self.state, self._after_a_card = None, State.EMPTY, []
        return [Sighting(UNREAD, 0, self._time, None, "doubt")]

    def _close(self, passage: Passage, tape: Tape | None) -> list[Sighting]:
        self._passage, self.state = None, State.EMPTY
        if (sightings := self._rig.count_the_rest(passage, tape, self._time)) or np.isfinite(passage.counted):
            self._after_a_card = []
        return sightings
