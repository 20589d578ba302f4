"""Tells the table of what was read, counting a card once even if it is pushed back and leaves again."""

from collections.abc import Callable

from vision.sabot.read import Reading, values
from vision.sighting import UNREAD, Kind, Sighting
from vision.sources.photos import jpeg

OnCard = Callable[[Reading], None]
"""Is given all that was made of each card that is counted, which is how a deck is learnt."""


class Tally:
    def __init__(self, on_card: OnCard | None = None) -> None:
        self._on_card = on_card
        self._last: set[int] | None = None
        """The value of the last card to leave, which is empty if it was not named."""
        self._returned = False
        self.strangers = 0
        """Cards in a row that went backwards, and were not the last to leave."""

    def tell(self, readings: list[Reading], time: float) -> list[Sighting]:
        sightings = []
        for each in readings:
            if kind := self._kind(each):
                card, confidence = (UNREAD, 0) if kind == "doubt" else (each.card, each.confidence)
                picture = None if each.picture is None else jpeg(each.picture)
                sightings.append(Sighting(card, confidence, time, picture, kind))
                if self._on_card and kind not in ("doubt", "returned"):
                    self._on_card(each)
        return sightings

    def _kind(self, reading: Reading) -> Kind | None:
        """None for a card that had been pushed back and is leaving again: it was counted the first time."""
        if reading.kind == "doubt":
            return "doubt"
        is_the_last = self._last is not None and len(values([reading]) | self._last) <= 1
        if reading.backwards:
            # A card pushed back is an irregularity, so neither a hand nor a camera that was turned may pass for one.
            is_back = is_the_last and not self._returned and reading.confidence > 0
            self._returned |= is_back
            self.strangers += not is_back
            return "returned" if is_back else "doubt"
        was_counted = is_the_last and self._returned
        self._last, self._returned, self.strangers = values([reading]), False, 0
        return None if was_counted else reading.kind
