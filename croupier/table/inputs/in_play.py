"""Which of the overhead camera's tracks are this coup's cards, and when they have been cleared."""

from collections.abc import Sequence
from dataclasses import replace

from croupier.config.zones import Zones
from croupier.game.cards import UNREAD, Hand
from croupier.game.coup import Dealt
from croupier.table.inputs.hands import Laid, members
from vision.overhead.events import ALREADY_THERE, Scene, Track

# All in seconds.
_DISCARDING = 1.0
"""What comes to rest this soon after a coup was cleared is its discards."""
_ON_ITS_WAY = 2.5
"""The newest face may only have paused, and changes hands if it moves on within this time."""
_BARE, _HIDDEN, _DOUBTFUL = 0.5, 1.5, 4.0
"""How long the cards must stay away to end a coup: all seen to be gone; some covered or unshown;
only one hand shown, or a card left."""
_FLEETING = 1.0
"""A face that was seen once, this soon before the cards left, was one of them on its way."""

_PILED = 1.5
"""In card lengths: a face that has strayed this far while the others have gone is on the discards."""
_ON_TOP = 0.3
"""In card lengths: a back that is this near to a face is that card, before it was turned."""


class InPlay:
    def __init__(self, since: float = ALREADY_THERE) -> None:
        self.since = since
        """When the last coup was cleared."""
        self.cards: dict[int, Laid] = {}
        self.leaving_since: float | None = None
        self._drawn: bool | None = None

    @property
    def faces(self) -> list[Laid]:
        return [card for hand in Hand for card in members(list(self.cards.values()), hand)[0]]

    def resume(self, scene: Scene, zones: Zones, dealt: Sequence[Dealt]) -> None:
        """Takes up a coup that began before the camera started. Its faces get the order that the table has for them."""
        known = list(enumerate(dealt))
        for track in scene.tracks:
            if track.card and (hand := zones.hand_at(scene.point(track.spot))):
                same = next((each for each in known if (each[1].hand, str(each[1].card)) == (hand, track.card)), None)
                known = [each for each in known if each is not same]
                laid_at = scene.time - len(dealt) + (same[0] if same else 0)
                self.cards[track.id] = Laid(track, hand, laid_at, scene.time)

    def see(self, scene: Scene, zones: Zones, drawn: bool | None) -> None:
        """`drawn` is as in `Laid`."""
        self._drawn = drawn
        tracks = {track.id: track for track in scene.tracks}
        self.cards = {id: card for id, card in self.cards.items() if id in tracks or card.track.card}
        for id, card in self.cards.items():
            track = tracks.get(id) or replace(card.track, presence="gone")
            self._follow(card, track, zones.hand_at(scene.point(track.spot)), scene.time)
        if not self._are_leaving():
            self.leaving_since = None
        elif self.leaving_since is None:
            self.leaving_since = scene.time
        for track in sorted(scene.tracks, key=lambda track: track.rested_at):
            hand = zones.hand_at(scene.point(track.spot))
            if hand and track.id not in self.cards and self._is_new(track):
                laid_at = track.laid_at if track.laid_at > self.since + _DISCARDING else track.rested_at
                self.cards[track.id] = card = Laid(track, hand, laid_at, noticed_at=scene.time)
                self._follow(card, track, hand, scene.time)

    def _is_new(self, track: Track) -> bool:
        """Or it seemed to lie there before, and has been turned up since."""
        came_at = max(track.rested_at, track.shown_at or 0) if track.laid_at > ALREADY_THERE else track.rested_at
        return track.presence == "lying" and came_at > self.since + _DISCARDING and self.leaving_since is None

    def _follow(self, card: Laid, track: Track, hand: Hand | None, time: float) -> None:
        """A card keeps its hand wherever it is pushed, once its face has lain there for a while."""
        arrived = track.rested_at != card.track.rested_at
        card.moved |= arrived
        passing = card.shown_at is None or (
            time - card.shown_at < _ON_ITS_WAY
            and all(other.shown <= card.shown_at and other.track.presence != "gone" for other in self.faces)
        )
        card.track = track
        if hand and hand is not card.hand and passing:
            card.hand, card.shown_at = hand, None
        if track.card and card.shown_at is None:
            card.shown_at, card.drawn = track.shown_at, self._drawn
            card.beside_two = not card.turned and self._lay_before(card) >= 2

    def _lay_before(self, card: Laid) -> int:
        faces, backs = members(list(self.cards.values()), card.hand)
        backs = [back for back in backs if all(back.distance(face) > _ON_TOP for face in faces)]
        earlier = [other for other in backs + [face for face in faces if face.turned] if other.laid_at < card.laid_at]
        return len(earlier)

    def _are_leaving(self) -> bool:
        faces = self.faces
        staying = [card for card in faces if card.track.presence != "gone"]
        in_place = [card for card in staying if card.track.presence == "lying" and card.track.strayed < _PILED]
        if not faces or 2 * len(staying) > len(faces):
            return False
        if self._both_shown:
            return len(in_place) <= 1
        return not in_place and not any(self._backs_dealt_with(faces))

    def _backs_dealt_with(self, faces: list[Laid]) -> list[Laid]:
        opened = min(card.shown for card in faces)
        backs = (back for hand in Hand for back in members(list(self.cards.values()), hand)[1])
        return [back for back in backs if back.laid_at < opened]

    @property
    def _both_shown(self) -> bool:
        return all(sum(card.hand is hand for card in self.faces) >= 2 for hand in Hand)

    def is_cleared(self, time: float) -> bool:
        if self.leaving_since is None:
            return False
        tracks = [card.track for card in self.faces]
        # A guest may pick up his own two again, but nobody takes cards from both hands except to clear them.
        one_hand = len({card.hand for card in self.faces}) < 2
        if one_hand or any(track.presence == "lying" and track.strayed < _PILED for track in tracks):
            return time - self.leaving_since >= _DOUBTFUL
        plainly = self._both_shown and all(track.presence != "covered" for track in tracks)
        return time - self.leaving_since >= (_BARE if plainly else _HIDDEN)

    def drop_the_fleeting(self, whole_at: float) -> None:
        """`whole_at` is when none of the cards had yet gone."""
        fleeting = [
            id
            for id, card in self.cards.items()
            if card.track.card and not card.track.sure and card.laid_at > whole_at - _FLEETING / 2
        ]
        for id in fleeting:
            del self.cards[id]

    @property
    def unread(self) -> list[Laid]:
        """Where other cards were read, one that lies apart from them is a plaque."""
        faces = [card for card in self.cards.values() if card.track.card]
        read = any(card.card is not UNREAD for card in faces)
        return [card for card in (self.faces if read else faces) if card.card is UNREAD]
