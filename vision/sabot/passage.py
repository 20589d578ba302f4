"""Everything between one empty window and the next."""

from collections.abc import Sequence

import numpy as np

from vision.sabot.backdrop import Backdrop
from vision.sabot.found import Found
from vision.sabot.glimpse import Glimpse
from vision.sabot.tape import Tape
from vision.sabot.travel import Travel
from vision.sabot.window import Window

_MOST_FRAMES = 200
"""Kept at once, at up to 1.4 MB each. A slow pull with a waver needs about 90."""
_BUSY = 0.012
"""Of a thumbnail: a little less than one edge of a card takes up."""


class Passage:
    def __init__(self, idle: Sequence[Glimpse], earlier: Sequence[list[Glimpse]], window: Window | None) -> None:
        """`idle` are the last few frames before anything moved.

        A hand or a blank card that comes slowly may be in those, so `earlier` has the empty window at other times.
        """
        self._idles = [list(idle), *filter(None, earlier)]
        self._known = len(self._idles)
        self.idle, self.empty = idle, idle[-1]
        self.travel = Travel(window, self.empty, idle) if window else None
        self._unfollowed = [self.empty]
        """Every frame that differed from the last, while no window is known."""
        self._backdrops = [Backdrop(each, window) for each in self._idles]
        self.was_covered = False
        self.counted = -np.inf
        """The place on the tape up to which cards have been told of."""
        self.counts_as_it_goes = window is not None
        self.looked_at = (self.empty.time, 0)
        """The time of the last slide, and the rows travelled, when the tape was last looked at."""
        self.lying: Found | None = None
        """A whole card that was seen at rest."""

    @property
    def glimpses(self) -> list[Glimpse]:
        return [kept.glimpse for kept in self.travel.kept] if self.travel else self._unfollowed

    @property
    def is_full(self) -> bool:
        return len(self.glimpses) >= _MOST_FRAMES

    def add(self, glimpse: Glimpse) -> bool:
        """Takes a frame in which something moved, and says whether the window is empty again."""
        if self.travel:
            view = self.travel.window.view(glimpse)
            self.travel.add(glimpse)
            empty = any(backdrop.shows(view) for backdrop in self._backdrops)
        else:
            self._unfollowed.append(glimpse)
            if self.is_full:
                del self._unfollowed[1::2]
            empty = any(backdrop.shows_in(glimpse) for backdrop in self._backdrops)
        self.was_covered |= not empty
        return empty and self.was_covered

    def is_busy(self, glimpse: Glimpse) -> bool:
        """Whether it differs so much from the empty window that a card may be in it."""
        return glimpse.change_from(self.empty) > _BUSY

    def began_under_a_card(self, glimpse: Glimpse) -> bool:
        """Whether this is so much barer than the first frame that the camera must have started in mid-pull."""
        return self.is_busy(glimpse) and self.empty.busyness - glimpse.busyness > _BUSY

    def is_empty_in(self, glimpse: Glimpse, window: Window | None) -> bool:
        return any(Backdrop(idle, window).shows_in(glimpse) for idle in self._idles)

    def expect(self, idle: Sequence[Glimpse]) -> None:
        """These frames may be how the empty window looks now."""
        self._idles[self._known :], self.was_covered = [list(idle)], False
        self._backdrops[self._known :] = [Backdrop(idle, self.travel.window if self.travel else None)]

    def count_up_to(self, tape: Tape, place: float) -> None:
        """Lets go of the frames that show nothing beyond that place."""
        assert self.travel
        spent = min(int(np.argmax(np.append(tape.places + tape.window.rows > place, True))), len(tape.places) - 1)
        self.travel.forget(spent)
        self.counted, self.lying = place - tape.places[spent], None
