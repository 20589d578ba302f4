"""Films the table from above, and stores the clip of each incident and of each coup that somebody asks for.

Only the overhead camera is ever given to it. It works on threads of its own, so the game never waits for it.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from croupier.game.text import Refused, Text, detailed
from croupier.record.journal import JournalError
from croupier.record.pictures import Pictures, Span
from croupier.record.review import Review
from croupier.record.rows import UNREADABLE
from croupier.table.table import Table

if TYPE_CHECKING:
    from vision.crops import Image
    from vision.sources.reel import Reel

_STORE_S = 1.0
_WAIT_S = 0.25
"""Between two looks for a camera, while none gives a picture."""
_RECENT_COUPS = 30
"""More than can be dealt in the five minutes that are in memory."""
LONGEST_S = 600.0
"""Of video for one coup. A misdeal that is left lying all night must not fill the disk."""
_NOT_IN_MEMORY = Text("there is no video of that coup: only the overhead camera's last five minutes are in memory")


class Clips:
    """`newest` gives the overhead camera's newest frame, or None."""

    def __init__(
        self, table: Table, pictures: Pictures, newest: "Callable[[], Image | None]", warn: Callable[[str], object]
    ) -> None:
        self._table, self._pictures, self._newest, self._warn = table, pictures, newest, warn
        self._reel: Reel | None = None
        self._last_frame: Image | None = None
        self._asked: frozenset[int] = frozenset()
        self._spans: dict[int, Span] = {}
        """Of the recent coups that are to have a clip, as the journal stood at row `_read_at`."""
        self._read_at: int | None = None
        self._storing = threading.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = threading.Event()
        threads = [threading.Thread(target=job, args=(stopping,), name="clips") for job in (self._film, self._keep)]
        for thread in threads:
            thread.daemon = True
            thread.start()
        try:
            yield
        finally:
            stopping.set()
            for thread in threads:
                thread.join()
            self.store(at_last=True)

    def ask(self, coup: int | None = None) -> int:
        """Keeps that coup's clip, or else that of the last one to be dealt, and gives its number. Raises Refused."""
        with self._table.lock:
            game = self._table.game
            coup = coup or game.number - (not game.coup.cards)
            span = Review(self._table.journal, game, None).footage.span(coup)
        if not self.holds(span):
            raise Refused(_NOT_IN_MEMORY)
        with self._storing:
            self._asked, self._read_at = self._asked | {coup}, None
        self.store()
        if self._pictures.problem:
            raise Refused(detailed(self._pictures.problem, Text("the video cannot be stored. Make room on the disk")))
        return coup

    def holds(self, span: Span | None) -> bool:
        """Whether any of that time is still in memory."""
        return bool(span and self._reel and self._reel.pieces(*span, now=math.inf))

    def take_frame(self) -> bool:
        """False if the camera has no picture."""
        if (frame := self._newest()) is None:
            return False
        if frame is not self._last_frame:
            from vision.sources.reel import Reel  # PyAV is slow to load, and a table with no camera never needs it.

            self._reel, self._last_frame = self._reel or Reel(), frame
            self._reel.add(frame, self._table.clock().timestamp())
        return True

    def store(self, *, at_last: bool = False) -> None:
        """Stores what is in memory of each coup that is to have a clip. `at_last`, the piece in hand too."""
        if not (reel := self._reel):
            return
        # The journal's health tells of a file or a row that cannot be read.
        with self._storing, suppress(JournalError, *UNREADABLE):
            self._read_the_journal()
            now = math.inf if at_last else self._table.clock().timestamp()
            for coup, span in self._spans.items():
                kept = self._pictures.filmed(coup, span)
                room = LONGEST_S - sum(piece.end - piece.start for piece in kept)
                start = math.nextafter(kept[-1].end, math.inf) if kept else span.start
                for times, stream in reel.pieces(start, span.end, now):
                    if room > 0:
                        self._pictures.keep_video(coup, times, stream)
                    room -= times[-1] - times[0]

    def _read_the_journal(self) -> None:
        table = self._table
        with table.lock:
            if (head := table.journal.head()[0]) == self._read_at:
                return
            review, first = Review(table.journal, table.game, None), table.game.number - _RECENT_COUPS
            wanted = {*self._asked, *self._spans, *review.incidents_from(first)}
            spans = {coup: review.footage.span(coup) for coup in sorted(wanted) if coup >= first}
        self._spans, self._read_at = {coup: span for coup, span in spans.items() if span}, head
        self._asked = frozenset()

    def _film(self, stopping: threading.Event) -> None:
        due = time.monotonic()
        try:
            while not stopping.wait(due - time.monotonic()):
                if self.take_frame():
                    from vision.sources.reel import RATE

                    due = max(due + 1 / RATE, time.monotonic())
                else:
                    due = time.monotonic() + _WAIT_S
        except Exception as error:  # The game must go on, and somebody must know.
            self._warn(f"No video is kept until the table is restarted: filming failed ({type(error).__name__})")

    def _keep(self, stopping: threading.Event) -> None:
        while not stopping.wait(_STORE_S):
            self.store()
