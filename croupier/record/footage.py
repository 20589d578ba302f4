"""A coup's clip: when it begins and ends, and whether the supervisor may see it."""

import math
from datetime import UTC, datetime
from itertools import count, pairwise, takewhile

from croupier.game.rules.cards import UNREAD, Hand
from croupier.record.export import is_opened
from croupier.record.faces import SEALED
from croupier.record.pictures import Pictures, Span
from croupier.record.recorded import Record, coup_of
from croupier.record.review_view import ClipView
from croupier.record.rows import Row

_LEAD_S = 10.0
"""Before the first card was entered: the last bets, and a deal that was noticed late."""
_TAIL_S = 4.0
"""After the coup's end: the cards being cleared away."""


class Footage:
    """`may_show_the_sabot` is for an overhead camera that could be the sabot's under another name."""

    def __init__(self, record: Record, pictures: Pictures | None, may_show_the_sabot: bool = False) -> None:
        self._record, self._pictures, self._may_show_the_sabot = record, pictures, may_show_the_sabot

    def span(self, number: int) -> Span | None:
        """When the coup's cards were on the cloth. One that is in play has no end yet.

        A late ruling stores a new verdict and does not lengthen the span. A coup that is taken up again does.
        """
        if not (coup := self._record.coup(number)):
            return None
        story, stored = self._record.story(coup), self._record.journal.of_coup(number)
        verdicts = [row for row in stored if row.kind == "verdict"]
        endings = verdicts[:1] + [row for before, row in pairwise(verdicts) if before.data is None]
        first = next((row for row in story if "card_id" in row.data), (story or stored)[0])
        end = math.inf if self._record.is_in_play(coup) else _moment(endings[-1]) + _TAIL_S
        return Span(_moment(first) - _LEAD_S, end)

    def clip(self, number: int) -> ClipView | None:
        span = self.span(number)
        if not (span and self._pictures and (pieces := self._pictures.filmed(number, span))):
            return None
        filmed = Span(pieces[0].start, pieces[-1].end)
        start, end = (datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds") for moment in filmed)
        return ClipView(start={"time": start}, end={"time": end}, sealed=not self._may_see_clip(number, filmed))

    def video(self, number: int) -> list[tuple[list[float], bytes]]:
        """The pieces of its clip. There are none while it is sealed."""
        span = self.span(number)
        pieces = self._pictures.video(number, span) if span and self._pictures else []
        return pieces if pieces and self._may_see_clip(number, Span(pieces[0][0][0], pieces[-1][0][-1])) else []

    def _may_see_clip(self, number: int, filmed: Span) -> bool:
        """A guest may lift a card, so every coup that lay on the cloth while it was filmed must have no secret left."""

        def is_in_it(near: int) -> bool:
            return (span := self.span(near)) is not None and span.overlaps(filmed)

        before, after = takewhile(is_in_it, range(number - 1, 0, -1)), takewhile(is_in_it, count(number + 1))
        coups = sorted((number, *before, *after))
        if self._may_show_the_sabot and coups[-1] >= self._record.game.shoe.first_coup:
            coups.append(coups[-1] + 1)  # Its first card was then in view, in the sabot.
        return all(map(self._has_no_secret, coups))

    def _has_no_secret(self, number: int) -> bool:
        """Its rows also have cards that were undone, and the next coup's if it was ended late.

        A card whose face the table does not know may be face down, even in open play.
        """
        if not (coup := self._record.coup(number)):
            return False
        dealt = [row.data for row in coup.rows if "card_id" in row.data and coup_of(row) == number]
        faces = {data["card_id"]: data["entry"][-2:] for data in dealt if data.get("open")}
        for near in filter(None, (coup, self._record.coup(number + 1))):
            faces |= near.faces
        shown = {card for card, face in faces.items() if face not in (SEALED, str(UNREAD))}
        cards = {data["card_id"] for data in dealt} | {card["id"] for card in coup.verdict["cards"]}
        # A hand that is short of two cards may hold one that nobody counted.
        is_whole = all(len(coup.verdict[hand]) >= 2 for hand in Hand) or is_opened(self._record.unsealed, number, 0)
        return is_whole and all(self._record.is_opened(number, card) for card in cards - shown)


def _moment(row: Row) -> float:
    return datetime.fromisoformat(row.time).timestamp()
