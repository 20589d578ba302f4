"""The cards that a camera has told of, in order.

At the sabot each sighting is a card. From above each track is one, and so is each card that `pile` finds. Cards may lie
together before they are read, as when they come face down, and then the camera cannot know their order.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from vision.overhead.events import ALREADY_THERE, Point, Scene, Track
from vision.sighting import UNREAD, Sighting
from vision.trial.marks import PACK

MOST_CARDS = 200
"""A camera that counts more than this in one pack has failed already."""
_NEXT_FEW = 3
"""A new reading at the last card's place is a card only if it is among so many that are due. Others are bad looks."""
_PILE = 0.6
"""In card lengths, how far from the top card the rest of its pile may show."""


class Position(NamedTuple):
    """In shares of an overhead picture."""

    centre: Point
    reach: Point
    """Across and down from one end of the card to the other."""


@dataclass(frozen=True)
class Counted:
    card: str
    told: Sighting | Track | None
    """None for a card on a pile."""
    place: Position | None = None
    first_seen: float = 0
    counted_at: float = 0

    @property
    def picture(self) -> bytes | None:
        return self.told.picture if self.told else None


class DealtPack:
    def __init__(self) -> None:
        self.doubts = 0
        """Times that the table would have asked whether one more card had left."""
        self.last_place: Position | None = None
        self._cards: dict[object, Counted] = {}
        """By track id, or for a card on a pile by its code."""
        self._backs: dict[int, float] = {}
        """When each track that came face down was first seen."""
        self._top: Point | None = None
        """The middle of the last card that came on a pile."""
        self._left_over: set[int] | None = None
        """The tracks that have lain there since before the deal began, such as the last deal's."""
        self._time = 0.0

    @property
    def cards(self) -> list[Counted]:
        ordered: list[Counted] = []
        for card in sorted(_without_stop_cards(list(self._cards.copy().values())), key=lambda card: card.first_seen):
            at = len(ordered)
            while at and _may_come_before(card, ordered[at - 1]):
                at -= 1
            ordered.insert(at, card)
        return ordered

    def saw(self, event: Sighting | Scene) -> None:
        if len(self._cards) >= MOST_CARDS:
            return
        if isinstance(event, Scene):
            self._scene(event)
        elif event.kind in ("card", "face up", "plain"):
            self._cards[object()] = Counted(event.card, event)
        elif event.kind == "returned" and self._cards:
            self._cards.popitem()
        self.doubts += isinstance(event, Sighting) and event.kind == "doubt"

    def saw_on_the_last(self, card: str, centre: Point) -> None:
        cards, due = [each.card for each in self.cards], 0
        for each in cards:
            due = PACK.index(each) + 1 if each in PACK else due + 1
        if self.last_place and card in PACK[due : due + _NEXT_FEW] and card not in cards:
            self.last_place, self._top = self.last_place._replace(centre=centre), centre
            self._cards[card] = Counted(card, None, self.last_place, self._time, self._time)

    def _scene(self, scene: Scene) -> None:
        self._time = scene.time
        present = {track.id for track in scene.tracks if track.presence != "gone"}
        self._left_over = present if self._left_over is None or scene.first else self._left_over & present
        # What lay in the camera's first picture may be printed on the cloth.
        laid = [
            track for track in scene.tracks if track.id in present - self._left_over and track.laid_at != ALREADY_THERE
        ]
        for track in sorted(laid, key=lambda track: (track.rested_at, track.id)):
            if track.card is None:
                self._backs.setdefault(track.id, scene.time)
            elif known := self._cards.get(track.id):
                if track.card not in self._cards and (known.card not in PACK or self._corrects(track, known)):
                    self._cards[track.id] = replace(known, card=track.card, told=track)
            elif track.sure or track.card == UNREAD:
                self._count(track, track.card, _place(scene, track))

    def _count(self, track: Track, card: str, place: Position) -> None:
        is_on_the_pile = self._top and math.dist(self._top, place.centre) < _PILE * math.hypot(*place.reach)
        is_nothing_new = card not in PACK or any(each.card == card for each in self.cards)
        if card not in self._cards and not (is_on_the_pile and is_nothing_new):
            self._cards[track.id] = Counted(card, track, place, self._backs.get(track.id, self._time), self._time)
            self.last_place = place

    def _corrects(self, track: Track, known: Counted) -> bool:
        """A face that changes on a pile, or for one of the next few, has had a card laid on it."""
        return track.sure and not self._top and track.card not in PACK[PACK.index(known.card) + 1 :][:_NEXT_FEW]


def _without_stop_cards(cards: list[Counted]) -> list[Counted]:
    """A plain card lay face up if the pack is short without it. Those beyond the 52, from the last, are stop cards."""
    plain = [at for at, card in enumerate(cards) if isinstance(card.told, Sighting) and card.told.kind == "plain"]
    stop_cards = plain[::-1][: max(0, len(cards) - len(PACK))]
    return [card for at, card in enumerate(cards) if at not in stop_cards]


def _may_come_before(card: Counted, other: Counted) -> bool:
    """Whether it is earlier in the pack, and lay there already when the other was counted."""
    if not (isinstance(card.told, Track) and card.card in PACK and other.card in PACK):
        return False
    return card.told.laid_at <= other.counted_at and PACK.index(card.card) < PACK.index(other.card)


def _place(scene: Scene, track: Track) -> Position:
    (left, top), (right, bottom) = (scene.point(track.spot + end * track.heading / 2) for end in (-1, 1))
    return Position(scene.point(track.spot), (right - left, bottom - top))
