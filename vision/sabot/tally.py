"""Tells the table of what was found, counting a card once even if it is pushed back and leaves again."""

from collections.abc import Callable

from vision.sabot.found import Found, values
from vision.sighting import Kind, Sighting
from vision.sources.photos import jpeg

OnCard = Callable[[Found], None]
"""Is given all that was made of each card that is counted, which is how a deck is learnt."""


class Tally:
    def __init__(self, on_card: OnCard | None = None) -> None:
        self._on_card = on_card
        self._last: Found | None = None
        self._returned = False

    def tell(self, found: list[Found], time: float, *, backwards: bool = False) -> list[Sighting]:
        sightings = []
        for each in found:
            if kind := self._kind(each, backwards):
                picture = None if each.picture is None else jpeg(each.picture)
                sightings.append(Sighting(each.card, each.confidence, time, picture, kind))
                if self._on_card and kind not in ("doubt", "returned"):
                    self._on_card(each)
        return sightings

    def could_be_the_last_card(self, found: Found) -> bool:
        return self._last is not None and len(values([found, self._last])) <= 1

    def _kind(self, found: Found, backwards: bool) -> Kind | None:
        """None for a card that had been pushed back and is leaving again: it was counted the first time."""
        if found.kind == "doubt" or (backwards and not found.confidence):
            # A card pushed back is an irregularity, so a hand that was not made out must not pass for one.
            return "doubt"
        same, self._last, returned = self.could_be_the_last_card(found), found, self._returned
        self._returned = same and backwards and not returned
        return "returned" if self._returned else None if same and returned else found.kind
