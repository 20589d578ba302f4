"""No misdeal without evidence: whether the overhead camera has seen enough for its word to accuse anybody.

A card too many needs every face read twice, and all of them in view at once. A card too few needs the places beside
each hand to have been in view and empty since the last card came.
"""

from statistics import mean

from croupier.config.zones import Zones
from croupier.game.cards import Hand
from croupier.table.inputs.hands import Laid, is_beside, is_near, middle, row
from vision.overhead.events import ALREADY_THERE, Patch, Scene

# In card lengths, or square ones.
_THIRD = 0.9
"""From a hand's outer card to the nearest place for another."""
_HIDES_A_CARD = 0.3
_PART_OF_A_CARD, _ONE_CARD = 0.25, 1.6

# In seconds.
_LIFTED = 1.2
"""Something like a card that goes this soon before the others may have been the first to be swept."""
_SWEEP = 3.0
"""The arm that clears a coup may hide the places for this long."""


class Evidence:
    def __init__(self) -> None:
        self.interrupted = False
        """A camera failed during this coup."""
        self.whole_at = ALREADY_THERE
        """When none of the faces had last gone."""
        self.stray_since: dict[Hand, float] = {}
        """For each hand that has something like a card beside it, since when."""
        self._faces: set[Laid] = set()
        self._empty_at = ALREADY_THERE
        self._stray_at: dict[Hand, float] = {}

    def see(self, scene: Scene, zones: Zones, faces: list[Laid], backs: list[Laid], since: float) -> None:
        """`since` is when the last coup was cleared."""
        if set(faces) - self._faces:
            self._empty_at, self._stray_at, self.stray_since = ALREADY_THERE, {}, {}
        self._faces = set(faces)
        if any(card.track.presence == "gone" for card in faces):
            return
        self.whole_at = scene.time
        if any(card.track.presence == "covered" for card in faces):
            return
        places = {hand: _Places(scene, zones, hand, faces + backs, since) for hand in Hand}
        for hand, beside in places.items():
            if (stray := beside.stray()) is not None:
                self._stray_at[hand], self.stray_since[hand] = scene.time, stray
            elif scene.time - self._stray_at.get(hand, ALREADY_THERE) > _LIFTED:
                self.stray_since.pop(hand, None)
        if all(beside.in_view() and beside.holds_its_cards() for beside in places.values()):
            self._empty_at = scene.time

    def is_enough(self, faces: tuple[Laid, ...]) -> bool:
        seen = self._empty_at > self.whole_at - _SWEEP and not self.stray_since
        return seen and not self.interrupted and all(card.track.sure for card in faces)


class _Places:
    """The places in which one hand's next card could lie."""

    def __init__(self, scene: Scene, zones: Zones, hand: Hand, cards: list[Laid], since: float) -> None:
        self._scene, self._zones, self._hand, self._cards, self._since = scene, zones, hand, cards, since
        self._spots = [card.track.spot for card in cards if card.hand is hand]
        self._shown = sum(card.hand is hand and card.track.card is not None for card in cards)
        self._along = row(cards) or 1

    def _holds(self, spot: complex) -> bool:
        mine = self._zones.hand_at(self._scene.point(spot)) in (self._hand, None)
        return mine and is_beside(spot, self._spots, self._along)

    def _covered(self, patch: Patch) -> float:
        return patch.area * mean(map(self._holds, patch.spots))

    def holds_its_cards(self) -> bool:
        """A face that lies far from the rest of its hand may be in none."""
        rests = ((spot, self._spots[:at] + self._spots[at + 1 :]) for at, spot in enumerate(self._spots))
        return all(not rest or is_beside(spot, rest, self._along) or is_near(spot, rest) for spot, rest in rests)

    def in_view(self) -> bool:
        if not self._spots or self._shown > 2:
            return True
        ends = sorted(self._spots, key=lambda spot: (spot / self._along).real)
        places = ends[0] - _THIRD * self._along, ends[-1] + _THIRD * self._along
        in_picture = any(self._holds(it) and all(0 < share < 1 for share in self._scene.point(it)) for it in places)
        arms = (patch for patch in self._scene.patches if patch.area > _ONE_CARD and self._may_be_new(patch.since))
        return in_picture and all(self._covered(arm) < _HIDES_A_CARD for arm in arms)

    def _may_be_new(self, laid_at: float) -> bool:
        """Until a hand's two are shown, what lay in its row before the first face is those two."""
        return laid_at > (self._since if self._shown >= 2 else self._opened)

    @property
    def _opened(self) -> float:
        return min((card.shown for card in self._cards if card.track.card), default=self._scene.time)

    def stray(self) -> float | None:
        """Since when something has lain beside the hand that may be a card of it, if anything has."""
        if not self._spots or self._shown > 2:
            return None
        known = {card.track.id for card in self._cards}
        things = [(middle(it.spots), it.since) for it in self._scene.patches if _PART_OF_A_CARD < it.area <= _ONE_CARD]
        things += [
            (track.spot, track.rested_at if track.laid_at > ALREADY_THERE else track.shown_at or 0)
            for track in self._scene.tracks
            if track.id not in known and track.presence == "lying"
        ]
        return next(
            (since for spot, since in things if self._may_be_new(since) and self._may_be_dealt(spot, since)), None
        )

    def _may_be_dealt(self, spot: complex, since: float) -> bool:
        """Bets are laid near the hands too, but before the first face is shown."""
        mine = self._zones.hand_at(self._scene.point(spot)) is self._hand
        near = mine and is_near(spot, self._spots)
        return self._holds(spot) or (near and since > self._opened)
