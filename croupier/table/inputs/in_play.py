"""Which tracks are this coup's, whether anything beside them is unaccounted for, and when they have been cleared."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot, inf
from statistics import fmean, median

from croupier.config.zones import Zones
from croupier.game.notation.parsing import parse_card
from croupier.game.rules.cards import UNREAD, Hand
from croupier.game.rules.coup import Dealt
from croupier.table.inputs.reading import Laid
from vision.overhead.events import ALREADY_THERE, Scene, Track

# In seconds.
_DISCARDING = 1.0
"""What comes to rest this soon after a coup was cleared is its discards."""
_ON_ITS_WAY = 2.5
"""The newest face may only have paused, and changes hands if it moves on within this time."""
_BARE, _HIDDEN, _DOUBTFUL = 0.5, 1.5, 4.0
"""How long the cards must stay away to end a coup: all seen to be gone; some covered or unshown;
only one hand shown, or a card left."""
_LIFTED, _SWEEP = 1.2, 3.0
"""What goes this soon before the cards may have been swept first; and the arm that sweeps may hide them this long."""

# In card lengths, or square ones.
_BESIDE = (2.2, 0.8)
"""How far a card may lie from the rest of its hand: along the row of the two hands, and across it."""
_PILED, _THIRD, _IN_PLACE = 1.5, 0.9, 0.18
"""How far a face strays to the discards; from a hand to the place for another card; and from a back to its face."""
_SHIFTED = 0.25
"""A face that seems to move by more was pushed, or one like it has been laid over it."""
_ON_IT = 0.7
"""How near a card lies to one that it covers."""
_PART_OF_A_CARD, _ONE_CARD = 0.25, 1.6

_WHOLE, _INDEX, _SEEN, _FAR = 9.0, 5.5, 2.5, 9.0
"""The costs of leaving out a confirmed face that was seen whole, one that showed only an index, and any other; and how
much less, for each `_BESIDE` further away."""


class InPlay:
    def __init__(self, since: float = ALREADY_THERE) -> None:
        self.since = since
        """When the last coup was cleared."""
        self.cards: dict[int, Laid] = {}
        self.leaving_since: float | None = None
        self.strays: dict[Hand, tuple[float, float]] = {}
        """For each hand that has something like a card beside it, since when and until when."""
        self._whole_at = self._empty_at = ALREADY_THERE
        """When no face was on its way out, and when the places beside the hands were last in view."""
        self._row = 0j

    @property
    def faces(self) -> list[Laid]:
        return [card for card in self.cards.values() if card.track.card and card.belief > 0]

    @property
    def is_accounted_for(self) -> bool:
        """Whether the places beside each hand have been seen, with nothing in them, since the last card came."""
        short = [hand for hand in Hand if sum(card.hand is hand for card in self.faces) < 3]
        doubled = any(card.track.doubled and card.hand in short for card in self.faces)
        return self._empty_at > self._whole_at - _SWEEP and not (self.strays or doubled)

    def resume(self, scene: Scene, zones: Zones, dealt: Sequence[Dealt]) -> None:
        """Takes up a coup that began before the camera started. Its faces get the order that the table has for them."""
        known = {at: (each.hand, str(each.card)) for at, each in enumerate(dealt)}
        for track in scene.tracks:
            if track.card and (hand := zones.hand_at(scene.point(track.spot))):
                known.pop(at := next((at for at in known if known[at] == (hand, track.card)), 0), None)
                time = scene.time - len(dealt) + at
                self.cards[track.id] = Laid(track, hand, time, shown_at=time, moved=True)

    def see(self, scene: Scene, zones: Zones, drawn: int | None, decided: bool) -> None:
        """`drawn` is as in `Laid`, and `decided` is true once the result has been called."""
        tracks, faces = {track.id: track for track in scene.tracks}, self.faces
        # A track that is withdrawn was no card. Those that are swept are forgotten too, but were.
        self.cards = {
            id: card
            for id, card in self.cards.items()
            if id in tracks or (card.track.card and (card.track.presence == "gone" or self.leaving_since))
        }
        for track in scene.tracks:
            if track.id not in self.cards and self._is_new(track) and (hand := zones.hand_at(scene.point(track.spot))):
                laid_at = track.laid_at if track.laid_at > self.since + _DISCARDING else track.rested_at
                self.cards[track.id] = Laid(track, hand, laid_at, scene.time)
        for id, card in self.cards.items():
            track = tracks.get(id) or replace(card.track, presence="gone")
            if decided and not card.was and _contradicts(track, card):
                card.was = replace(card)
            self._follow(card, track, zones.hand_at(scene.point(track.spot)), faces, scene.time)
            if track.shown_at is not None and card.shown_at == inf:
                card.shown_at, card.drawn, card.after_result = track.shown_at, drawn, decided
                self.strays, self._empty_at = {}, ALREADY_THERE
        self._weigh()
        self.leaving_since = (self.leaving_since or scene.time) if self._are_leaving() else None
        if not (self.leaving_since or any(0 <= scene.time - card.left_at < _SWEEP for card in self.faces)):
            self._whole_at = scene.time
            self._survey(scene, zones)

    def _is_new(self, track: Track) -> bool:
        """True if it came in this coup. A card that lay face down before and is now face up counts as new."""
        came_at = ALREADY_THERE if track.printed else max(track.rested_at, track.shown_at or 0)
        return track.presence != "gone" and came_at > self.since + _DISCARDING and self.leaving_since is None

    @staticmethod
    def _follow(card: Laid, track: Track, hand: Hand | None, faces: list[Laid], time: float) -> None:
        """A card keeps its hand wherever it is pushed, once its face has lain there for a while."""
        newest = all(other.shown_at <= card.shown_at and other.track.presence != "gone" for other in faces)
        if hand and hand is not card.hand and (not card.track.card or (newest and time - card.shown_at < _ON_ITS_WAY)):
            card.hand, card.shown_at = hand, inf
        if card.card is UNREAD and track.shown_at != card.track.shown_at:
            card.shown_at = inf
        if track.card and not card.track.card:
            card.turned = abs(track.spot - card.track.spot) < _IN_PLACE and card.track.presence != "gone"
        card.moved |= track.rested_at != card.track.rested_at or track.strayed > _SHIFTED
        card.track, card.left_at = track, min(card.left_at, time) if track.presence == "gone" else inf
        if track.presence == "lying":
            card.lay_until, card.down_until = time, card.down_until if track.card else time

    def _weigh(self) -> None:
        """Gives each card its belief. A plaque can pass for a card, but lies apart from those that are read."""
        unswept = [card for card in self.cards.values() if card.track.strayed < _PILED]
        hands = [[card for card in unswept if card.hand is hand] for hand in Hand]
        company = [[card for card in hand if card.card is not UNREAD] for hand in hands]
        if all(company):
            step = _middle([card.track.spot for card in company[1]]) - _middle([it.track.spot for it in company[0]])
            self._row = step / (abs(step) or 1)
        for hand, read in zip(hands, company, strict=True):
            for card in hand:
                others = [it for it in (read if len(read) > 2 * (card in read) else hand) if it is not card]
                reach = self._reach(card.track.spot, others) if others else 1
                belief = (_WHOLE if card.track.whole else _INDEX) if card.track.sure else _SEEN
                card.belief = belief - _FAR * min(2, max(0, reach - 1))

    def _reach(self, spot: complex, cards: list[Laid]) -> float:
        """How far a spot is from the nearest of the cards: up to 1 if it is beside it."""
        along, across = _BESIDE if self._row else (fmean(_BESIDE),) * 2
        steps = ((spot - card.track.spot) / (self._row or 1) for card in cards)
        return min((hypot(step.real / along, step.imag / across) for step in steps), default=inf)

    def _survey(self, scene: Scene, zones: Zones) -> None:
        faces, in_view = self.faces, True
        opened = min((card.shown_at for card in faces), default=inf)
        things = [(_middle(it.spots), it.since) for it in scene.patches if _PART_OF_A_CARD < it.area <= _ONE_CARD]
        for track in scene.tracks:
            card = self.cards.get(track.id)
            accounted = track.printed or (card and (track.card or card.laid_at < opened))
            if track.presence == "lying" and not accounted and self.since < track.rested_at < scene.time - _BARE:
                # It is a card and not the winnings, however late it came.
                things.append((track.spot, min(track.rested_at, opened + _BARE)))
        for hand in Hand:
            if not (held := [card for card in faces if card.hand is hand]):
                continue
            # Until a hand's two are shown, what lay in its row before the first face is those two.
            since = self.since if len(held) >= 2 else opened

            def is_beside(spot: complex, held: list[Laid] = held, hand: Hand = hand) -> bool:
                return self._reach(spot, held) <= 1 and zones.hand_at(scene.point(spot)) in (hand, None)

            if came := [at for spot, at in things if at > since and is_beside(spot)]:
                self.strays[hand] = min(came), scene.time
            elif hand in self.strays and scene.time - self.strays[hand][1] > _LIFTED:
                del self.strays[hand]
            # A face that is covered by no card that is known may be under one that is not.
            lying = [card for card in self.cards.values() if card.track.presence == "lying"]
            in_view &= all(any(card.distance(it) < _ON_IT for it in lying) for card in held if card.left_at == inf)
            if len(held) < 3:
                places = (card.track.spot + side * _THIRD * (self._row or 1) for card in held for side in (-1, 1))
                free = [it for it in places if all(abs(it - card.track.spot) > _THIRD - _IN_PLACE for card in held)]
                in_view &= any(is_beside(it) and all(0 < share < 1 for share in scene.point(it)) for it in free)
                arms = (patch for patch in scene.patches if patch.area > _ONE_CARD and patch.since > since)
                in_view &= all(arm.area * fmean(map(is_beside, arm.spots)) < _PART_OF_A_CARD for arm in arms)
        self._empty_at = scene.time if in_view else self._empty_at

    def _left_in_place(self) -> list[Laid]:
        return [card for card in self.faces if card.track.presence == "lying" and card.track.strayed < _PILED]

    def _are_leaving(self) -> bool:
        faces = self.faces
        if not faces or 2 * sum(card.track.presence != "gone" for card in faces) > len(faces):
            return False
        if self._both_shown:
            return len(self._left_in_place()) <= 1
        opened = min(card.shown_at for card in faces)
        backs = (it for it in self.cards.values() if not it.track.card and it.belief > 0 and it.laid_at < opened)
        return not self._left_in_place() and not any(back.track.presence == "lying" for back in backs)

    @property
    def _both_shown(self) -> bool:
        return all(sum(card.hand is hand for card in self.faces) >= 2 for hand in Hand)

    def is_cleared(self, time: float) -> bool:
        if self.leaving_since is None:
            return False
        # A guest may pick up his own two again, but nobody takes cards from both hands except to clear them.
        if len({card.hand for card in self.faces}) < 2 or self._left_in_place():
            return time - self.leaving_since >= _DOUBTFUL
        plainly = self._both_shown and all(card.track.presence != "covered" for card in self.faces)
        return time - self.leaving_since >= (_BARE if plainly else _HIDDEN)

    def lie_untouched(self, faces: Sequence[Laid]) -> bool:
        """Whether just these cards lie on the cloth, each where it was shown."""
        there = [card for card in self.cards.values() if card.track.presence != "gone" and card.belief > 0]
        in_place = {card.track.id for card in self._left_in_place()}
        return {card.track.id for card in there} == in_place == {face.track.id for face in faces}

    def before_the_sweep(self) -> list[Laid]:
        """The cards, less any that was seen once as the others left: that was one of them on its way."""
        return [card for card in self.cards.values() if card.track.sure or card.noticed_at < self._whole_at - _BARE]


def _contradicts(track: Track, card: Laid) -> bool:
    """Whether a face whose value was sure now reads as another. A better look changes only a suit or a court."""
    value = card.card.value
    return bool(card.track.sure and track.card and value is not None and parse_card(track.card).value != value)


def _middle(spots: Sequence[complex]) -> complex:
    return complex(median(spot.real for spot in spots), median(spot.imag for spot in spots))
