"""The cards that a camera has told of, in order."""

from typing import NamedTuple

from vision.overhead.events import ALREADY_THERE, Scene, Track
from vision.sighting import UNREAD, Sighting

MOST_CARDS = 200
"""A camera that counts more than this in one pack has failed already."""


class Counted(NamedTuple):
    card: str
    told: Sighting | Track
    reach: tuple[float, float] | None = None
    """From above: across and down from one end of the card to the other, in shares of the picture."""


class Dealt:
    def __init__(self) -> None:
        self.doubts = 0
        """Times that the table would have asked whether one more card had left."""
        self._cards: dict[object, Counted] = {}

    @property
    def cards(self) -> list[Counted]:
        return list(self._cards.copy().values())

    def saw(self, event: Sighting | Scene) -> None:
        if len(self._cards) >= MOST_CARDS:
            return
        if isinstance(event, Sighting):
            self.doubts += event.kind == "doubt"
            if event.kind in ("card", "face up"):
                self._cards[object()] = Counted(event.card, event)
            return
        # What lay there from the start may be printed on the cloth.
        laid = [track for track in event.tracks if track.laid_at != ALREADY_THERE]
        for track in sorted(laid, key=lambda track: (track.rested_at, track.id)):
            if track.card and (track.sure or track.card == UNREAD or track.id in self._cards):
                self._cards[track.id] = Counted(track.card, track, _reach(event, track))


def _reach(scene: Scene, track: Track) -> tuple[float, float]:
    (left, top), (right, bottom) = (scene.point(track.spot + end * track.heading / 2) for end in (-1, 1))
    return right - left, bottom - top
