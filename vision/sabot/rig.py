"""What has been learnt of this camera and its window, and the count of a passage by that knowledge."""

from dataclasses import replace

import numpy as np

from vision.read.detector import Detector
from vision.sabot import paper
from vision.sabot.count import Size, cards_gone
from vision.sabot.found import Found, values
from vision.sabot.glimpse import Glimpse
from vision.sabot.judge import Judge
from vision.sabot.passage import Passage
from vision.sabot.progress import passed_with_no_edge, stopped_in_mid_print
from vision.sabot.single import glimpsed_in, lying_in
from vision.sabot.survey import survey
from vision.sabot.tally import OnCard, Tally
from vision.sabot.tape import LEAST_INK, Tape
from vision.sabot.travel import Travel
from vision.sabot.window import COLUMNS, Window
from vision.sighting import Sighting

_SURVEYS = 3
"""Cards on which the window is sought afresh, in case the first was a poor one to learn from."""
_PAPER_SHOWING = 0.3
"""Of as much of a card as the window can show. With this much paper in one frame, a card may have passed."""
_LEAST_DEPTHS = 2
"""Of the window: how far a card travels through a lip, for as long as its length is not known."""


class Rig:
    def __init__(self, detector: Detector, on_card: OnCard | None = None) -> None:
        self._judge, self._tally = Judge(detector), Tally(on_card)
        self.window: Window | None = None
        """Known once a card has slid through it."""
        self._cards_read = 0

    def size(self, window: Window) -> Size | None:
        return self._judge.size(window)

    def tape(self, passage: Passage) -> Tape | None:
        travel = passage.travel or survey(passage.glimpses, passage.idle)
        return Tape(travel) if travel else None

    def count_those_gone(self, passage: Passage, tape: Tape, time: float, *, stalled: bool) -> list[Sighting]:
        """While the passage goes on. A card that is not read waits for its end, when there is more to judge by."""
        told, reached = list[Found](), None
        size = self.size(tape.window) if passage.counts_as_it_goes else None
        for card in cards_gone(tape, size, passage.counted, stalled=stalled):
            found = self._judge.find(tape, card)
            if not found and card.fit != "one card":
                continue  # The hand that drew it.
            if not found or not all(each.as_cut for each in found):
                passage.counts_as_it_goes = False
                break
            told, reached = told + found, card.tail.place
        if reached is not None:
            passage.count_up_to(tape, reached)
        return self._tell(told, time)

    def note_any_lying(self, passage: Passage, glimpse: Glimpse, tape: Tape | None) -> list[Sighting] | None:
        """None if no whole card lies in view. One that lies where another did means that the first has gone."""
        lying = self._may_show_a_whole_card and lying_in(glimpse, self._judge.namer, tape.window if tape else None)
        if not lying:
            return None
        before = passage.lying
        replaced = len(values([before, lying])) > 1
        passage.lying = before if before and not replaced and before.confidence >= lying.confidence else lying
        return self._tell([before], glimpse.time) if before and replaced else []

    def count_the_rest(self, passage: Passage, tape: Tape | None, time: float) -> list[Sighting]:
        """When the passage is over."""
        fresh = not np.isfinite(passage.counted)
        # Lamps may slide backwards, as the sabot is carried, just before a card comes out.
        backwards = fresh and tape is not None and tape.places[-1] < 0 and not tape.ends_forwards
        if tape and backwards:
            tape = Tape(Travel.through(tape.window.turned_round(), passage.glimpses, passage.idle))
        found = self._judge.all_on(tape, passage.counted) if tape else []
        if tape and passage.travel and fresh and not backwards:
            tape, found = self._with_a_better_window(passage, tape, found)
        stitched = found[-1].whole if found else None
        if tape and values(found):
            # Another card going the other way means that the way was misjudged.
            if not backwards or not self._tally.could_be_the_last_card(found[0]):
                self.window, self._cards_read = tape.window, self._cards_read + 1
        elif passage.lying and len(found) <= 1:
            found = [passage.lying]
        elif fresh and len(found) <= 1 and not any(each.as_cut for each in found):
            found = self._last_resort(passage, tape, found)
        if tape and not self.window and any(each.kind == "card" for each in found) and self._slid_right_through(tape):
            self.window = tape.window
        # One frame may have told more than the tape, but a deck is learnt from the whole card.
        return self._tell([replace(each, whole=each.whole or stitched) for each in found], time, backwards)

    def _tell(self, found: list[Found], time: float, backwards: bool = False) -> list[Sighting]:
        self._judge.learn_from(found)
        return self._tally.tell(found, time, backwards=backwards)

    @property
    def _may_show_a_whole_card(self) -> bool:
        return not (self.window and (size := self.size(self.window))) or size.length < self.window.rows

    def _with_a_better_window(self, passage: Passage, tape: Tape, found: list[Found]) -> tuple[Tape, list[Found]]:
        """The camera may have been moved, or the first card may have shown the window badly."""
        failed = not any(each.confidence for each in found) and (bool(found) or tape.lost_its_way)
        if (failed or (found and self._cards_read < _SURVEYS)) and (travel := survey(passage.glimpses, passage.idle)):
            other = Tape(travel)
            again = self._judge.all_on(other, -np.inf) if failed or other.merit > tape.merit else []
            if _worth(again)[0] and _worth(again) >= _worth(found):
                return other, again
        return tape, found

    def _last_resort(self, passage: Passage, tape: Tape | None, found: list[Found]) -> list[Found]:
        """Nothing was read from the tape. A card may have been too quick to follow, or have shown only its index."""
        if not found and tape and tape.measured.any() and not tape.lost_its_way and not tape.ends_forwards:
            return []  # It slid in, and back out the same way.
        if found or tape is None or tape.lost_its_way or tape.ink(*tape.middles[[0, -1]]) > LEAST_INK:
            window, namer = tape.window if tape else None, self._judge.namer
            found = glimpsed_in(passage, namer, window, may_be_whole=self._may_show_a_whole_card) or found
        if all(each.kind == "doubt" for each in found) and self._paper_went_by(passage, tape):
            return [Found("card" if tape and self._slid_right_through(tape) else "doubt")]
        return found

    def _paper_went_by(self, passage: Passage, tape: Tape | None) -> bool:
        """Whether something as pale and large as a card came into the window, and had gone again by the end."""
        if not (window := self.window or (tape and tape.window)):
            return False
        colour = self._judge.paper
        if (
            not any(map(passage.is_busy, passage.glimpses))
            and colour is not None
            and not paper.would_show(colour, passage, window)
        ):
            return False  # Bands of flicker turn a pale ceiling into paper and back.
        size = self.size(window) or Size(window.rows, COLUMNS)
        seen = paper.most_seen(colour, passage, window)
        return seen > _PAPER_SHOWING * size.width * min(size.length, window.rows)

    def _slid_right_through(self, tape: Tape) -> bool:
        """A hand must come in before it can go out, so only a card gets so far on the whole."""
        size = self.size(tape.window)
        return bool(tape.places[-1] > (size.length if size else _LEAST_DEPTHS * tape.window.rows))

    def is_under_a_card(self, passage: Passage, tape: Tape, glimpse: Glimpse) -> bool:
        """Whether paper slid in and fills the window, though it may show no print to follow."""
        colour, window = self._judge.paper, tape.window
        if colour is None or not tape.measured.any() or not paper.would_show(colour, passage, window):
            return False
        # If rows of pips came with no edge, it is the ceiling that has turned pale.
        is_ceiling = passed_with_no_edge(tape, self.size(window), passage.counted)
        return paper.fills(colour, window.view(glimpse)) and not is_ceiling

    def may_hide_blank_card(self, passage: Passage, tape: Tape) -> bool:
        """Whether a window that looks empty may hold the blank middle of a card."""
        if self._judge.paper is not None and paper.would_show(self._judge.paper, passage, tape.window):
            return False
        return stopped_in_mid_print(tape, self.size(tape.window), passage.counted)


def _worth(found: list[Found]) -> tuple[int, int]:
    """First the cards that were read, and then the fewer doubts the better."""
    return sum(each.confidence > 0 for each in found), -sum(each.kind == "doubt" for each in found)
