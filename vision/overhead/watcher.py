"""Turns the frames of an overhead camera into what happened on the cloth, counting each card once.

A card is a place. One that is not seen stays where it was until bare cloth is seen there, so an arm loses nothing;
one that turns up while another like it has gone is that card moved, so a nudge adds nothing.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from vision.crops import Image
from vision.overhead.cloth import Cloth
from vision.overhead.events import BackLaid, Cleared, ClothEvent, Doubted, FaceMoved, FaceShown, Side, Zones
from vision.overhead.finding import Finder, Found
from vision.overhead.spots import Presence, Spot, presence
from vision.overhead.strays import Strays
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import Outline, cut_card
from vision.sighting import UNREAD
from vision.sources.photos import jpeg

_SAME_PLACE = 0.7
"""The overlap of two outlines of one card."""

# All in seconds.
_BETWEEN_ROUNDS = 0.2
_TURNING = 2.0
"""A face that appears this soon after a back has gone from its zone is that card turned over."""
_COMPANION = 1.2
"""A face that comes alone from outside the picture waits this long for a second."""
_FIRST_SIGHT = 0.45
_AT_ONCE = 0.6
_UNREADABLE = 1.5
_UNCOVERING = 3.0
"""How long a card may wait for an arm to uncover the one that it might be."""
_RELIEVED = 0.5
_PASSING = 4.0
_EMPTY, _EMPTY_EARLY = 0.5, 5.0
"""How long the cloth must stay bare to end a coup: with both hands shown, and without."""


class OverheadWatcher:
    def __init__(self, reader: Reader, zones: Callable[[], Zones] = Zones) -> None:
        """`zones` is asked each time, since they may be dragged while the camera runs."""
        self._zones = zones
        self._finder = Finder(reader)
        self._cloth: Cloth | None = None
        self._ids = count(1)
        self._strays: Strays
        self._time = self._began_at = self._went_round_at = self._bare_at = 0.0
        self.spots: list[Spot] = []
        self._waiting: list[tuple[Outline, float]] = []
        self._order: list[Side] | None = []
        self._face_down = False
        self._doubted_at: float | None = None

    def feed(self, frame: Image, time: float) -> list[ClothEvent]:
        if self._cloth is None or (self._cloth.size != frame.shape[1::-1]).any():
            self._cloth = Cloth(frame)
            self._strays, self._began_at = Strays(self._cloth), time
        cloth, self._time, picture = self._cloth, time, Pyramid(frame)
        cloth.see(frame)
        events: list[ClothEvent] = []
        if (settled := cloth.settled_changes(self._finder.card_height(cloth))) is not None:
            events += self._take(self._finder.look(picture, cloth, settled, harder=False), cloth)
        if not 0 <= time - self._went_round_at < _BETWEEN_ROUNDS:
            events += self._go_round(cloth) + self._look_again(picture, cloth)
        return events + self._tell(picture)

    def _look_again(self, picture: Pyramid, cloth: Cloth) -> list[ClothEvent]:
        self._waiting = [each for each in self._waiting if self._time - each[1] < _UNCOVERING + 0.5]
        lying = [spot for spot in self.spots if spot.gone_at is None]
        waiting = [outline for outline, _ in self._waiting]
        known = [spot.outline for spot in lying if spot.explains(cloth)] + waiting
        again, doubt = self._strays.go_round(cloth, known, self._finder.card_height(cloth), self._zones())
        if waiting := waiting + [spot.outline for spot in lying if spot.card == UNREAD and not spot.told]:
            again = cloth.mask(*(outline.corners for outline in waiting)) | (False if again is None else again)
        count_before = len(self.spots)
        events = [] if again is None else self._take(self._finder.look(picture, cloth, again, harder=True), cloth)
        # What the second look has just found needs no doubting.
        return ([] if len(self.spots) > count_before else self._doubt(doubt)) + events

    def _doubt(self, doubt: bool) -> list[ClothEvent]:
        """A doubt that is swept away with the cards stands."""
        if doubt and not self._all_gone():
            before, self._doubted_at = self._doubted_at, self._time
            return [Doubted()] if before is None else []
        whole = all(spot.gone_at is None for spot in self.spots if spot.told)
        if self._doubted_at is None or self._time - self._doubted_at < _RELIEVED or not whole:
            return []
        self._doubted_at = None
        return [Doubted(still=False)]

    def finish(self) -> list[ClothEvent]:
        """The source has ended or failed. The cards stay where they were, for when it is back."""
        return self._clear() if self._all_gone() and self._both_shown() else []

    def _presence(self, spot: Spot, cloth: Cloth, bare: Image, newcomers: list[Outline]) -> Presence:
        others = [other.outline for other in self.spots if other is not spot and other.gone_at is None]
        # Cards that were swept together leave no part of either uncovered by the other's old place.
        alone = presence(spot, cloth, bare, newcomers)
        return alone if alone == "gone" else presence(spot, cloth, bare, others + newcomers)

    def _go_round(self, cloth: Cloth) -> list[ClothEvent]:
        self._went_round_at = self._time
        bare = cloth.bare()
        if bare.mean() > 0.25 or cloth.moving.mean() > 0.01 or cloth.now.std() < 8:
            self._bare_at = self._time
        elif self._time - self._bare_at > _EMPTY_EARLY:
            cloth.relearn()
        for spot in self.spots:
            if spot.gone_at is None and self._presence(spot, cloth, bare, []) == "gone":
                spot.gone_at, self._order = self._time, None
        self.spots = [
            spot for spot in self.spots if spot.told or spot.gone_at is None or self._time - spot.gone_at < _TURNING
        ]
        if int(self._time) != int(self._time - _BETWEEN_ROUNDS):
            cloth.learn(spot.outline.corners for spot in self.spots if spot.gone_at is None)
        if not self._all_gone():
            return []
        empty_for = self._time - max(spot.gone_at or 0 for spot in self.spots)
        return self._clear() if empty_for >= (_EMPTY if self._both_shown() else _EMPTY_EARLY) else []

    def _all_gone(self) -> bool:
        """Backs alone never end a coup: both hands may be away being squeezed. Nor does a spare one hold it open."""
        cards = [spot for spot in self.spots if spot.card is not None or not (spot.spare or self._both_shown())]
        return any(spot.told for spot in cards) and all(spot.gone_at is not None for spot in cards)

    def _both_shown(self) -> bool:
        return all(
            sum(spot.side == side and bool(spot.told) for spot in self.spots) >= 2 for side in ("player", "banker")
        )

    def _clear(self) -> list[ClothEvent]:
        self.spots = [replace(spot, spare=True, place=None) for spot in self.spots if spot.gone_at is None]
        self._order, self._face_down, self._doubted_at = [], False, None
        return [Cleared()]

    def _take(self, found: list[Found], cloth: Cloth) -> list[ClothEvent]:
        """Cards that are where they were are settled first, so that what is left over has moved or is new."""
        pairs = [(spot.likeness(card), card, spot) for card in found for spot in self.spots]
        loose, seen = list(found), set[Spot]()
        for likeness, card, spot in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness > _SAME_PLACE and card in loose and spot not in seen:
                moved = spot.gone_at is not None or spot.has_shifted(card, cloth)
                self._update(spot, card, cloth, moved)
                loose.remove(card)
                seen.add(spot)
        # With no index of its own, and no paper beyond the cards already known, it is a bad outline of those.
        lying = [spot for spot in self.spots if spot.gone_at is None]
        loose = [card for card in loose if card.indices or card.outline.hidden_by(s.outline for s in lying) < 0.8]
        # One card can be found twice, when one of its corners is half covered and misread.
        loose = [card for card in loose if all(spot.likeness(card) < 1 for spot in lying)]
        events, backs = list[ClothEvent](), 0
        for card in sorted(loose, key=lambda card: self._side(card, cloth) != "player"):
            events += self._place(card, [other.outline for other in found], seen, cloth)
            backs += card.card is None
        if backs > 1:
            self._order = None
            events = [BackLaid(event.side, event.lying) if isinstance(event, BackLaid) else event for event in events]
        return events

    def _side(self, card: Found, cloth: Cloth) -> Side | None:
        return self._zones().side_at(*card.outline.centre / cloth.size)

    def _update(self, spot: Spot, card: Found, cloth: Cloth, moved: bool = True) -> None:
        """An outline taken while the card lay clear is kept, since one taken under something else is a guess."""
        turned = spot.card is None and card.card is not None
        if moved:
            spot.outline, spot.indices = card.outline, card.indices
        if moved or turned:
            spot.snapshot, spot.gone_at = cloth.now, None
        spot.indices = max(spot.indices, card.indices, key=len)
        if card.card is not None and spot.card in (None, UNREAD):
            spot.laid_at = self._time if spot.card is None else spot.laid_at
            spot.card, spot.confidence = card.card, card.confidence

    def _place(self, card: Found, newcomers: list[Outline], seen: set[Spot], cloth: Cloth) -> list[ClothEvent]:
        side = self._side(card, cloth)
        since = next((since for outline, since in self._waiting if outline.overlap(card.outline) > 0.8), self._time)
        self._waiting = [each for each in self._waiting if each[0].overlap(card.outline) <= 0.8]
        if side is None:
            return []
        bare = cloth.bare()
        states = {
            spot: "gone" if spot.gone_at is not None else self._presence(spot, cloth, bare, newcomers)
            for spot in self.spots
            if spot not in seen
            and spot.could_be(card)
            and (spot.card is not None or (spot.side == side and not spot.spare))
        }
        if gone := [spot for spot, state in states.items() if state == "gone"]:
            spot = min(
                gone, key=lambda spot: (spot.card != card.card, np.abs(spot.outline.centre - card.outline.centre).sum())
            )
            seen.add(spot)
            return self._move(spot, card, side, cloth)
        # Two alike that overlap are two only if both are seen at once.
        twins = [spot for spot in states if spot.card is not None and spot.outline.overlap(card.outline) > 0.3]
        unsure = bool(twins) or "covered" in states.values()
        if unsure and self._time - since < _UNCOVERING:
            self._waiting.append((card.outline, since))
            return []
        events = self._clear() if self._all_gone() and self._both_shown() else []
        events += [Doubted()] if unsure and card.card is not None else []
        events += self._add(card, side, cloth)
        seen.add(self.spots[-1])
        return events

    def _add(self, card: Found, side: Side, cloth: Cloth) -> list[ClothEvent]:
        dealt = [spot for spot in self.spots if not spot.spare]
        backs = sum(spot.side == side and spot.card is None and spot.gone_at is None for spot in dealt)
        new = Spot(next(self._ids), side, card.outline, card.card, self._time, cloth.now, indices=card.indices)
        new.confidence = card.confidence
        self.spots.append(new)
        if card.card is not None:
            new.place = 3 if backs >= 2 else None
            return []
        if self._time - self._began_at < _FIRST_SIGHT:
            new.spare = True
            return []
        # A third card is dealt face up, so of three backs one is more likely a plaque.
        new.place = min(backs + 1, 2)
        if dealt and self._time - dealt[-1].laid_at > _PASSING:
            self._order = None
        self._face_down, self._order = True, None if self._order is None else [*self._order, side]
        return [BackLaid(side, backs + 1, tuple(self._order or ()))]

    def _move(self, spot: Spot, card: Found, side: Side, cloth: Cloth) -> list[ClothEvent]:
        alone = all(other.gone_at is None for other in self.spots if other is not spot and other.told)
        passing = side != spot.side and spot is self.spots[-1] and alone and self._time - spot.laid_at < _PASSING
        self._update(spot, card, cloth)
        if not passing:
            return []
        spot.side, spot.place = side, None
        return [FaceMoved(spot.id, side)] if spot.told else []

    def _tell(self, picture: Pyramid) -> list[ClothEvent]:
        new = [spot for spot in self.spots if spot.card != spot.told and spot.gone_at is None]
        events: list[ClothEvent] = []
        for spot in sorted(new, key=lambda spot: spot.laid_at):
            fellows = [other for other in new if other.side == spot.side]
            if len(fellows) > 2:
                # A whole hand has come, and a card that did not come with the others is its third.
                fellows = [other for other in fellows if abs(other.laid_at - spot.laid_at) < _AT_ONCE]
            together = sum(other.place is None for other in fellows)
            from_away = self._face_down and spot.place is None and together < 2 and self._hidden(spot.side)
            wait = _UNREADABLE if spot.card == UNREAD else _COMPANION if from_away else 0
            if self._time - spot.laid_at < wait and not spot.told:
                # Later cards wait too, to keep the order.
                break
            assert spot.card is not None
            spot.told = spot.card
            cutting = jpeg(cut_card(picture, spot.outline))
            events.append(FaceShown(spot.id, spot.side, spot.card, spot.confidence, spot.place, together, cutting))
        return events

    def _hidden(self, side: Side) -> bool:
        """Whether none of a zone's cards has been shown yet."""
        return not any(spot.side == side and spot.told for spot in self.spots)
