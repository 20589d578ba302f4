"""Turns the frames of an overhead camera into scenes: steady, see what has changed, look, and track."""

from dataclasses import replace

import numpy as np

from vision.crops import Floats, Image, project
from vision.overhead.attention import Attention, hull
from vision.overhead.bearings import Bearings
from vision.overhead.events import UNMOVED, Matrix, Patch, Scene
from vision.overhead.found import Found, overlap
from vision.overhead.looking import Looker
from vision.overhead.plane import Plane
from vision.overhead.record import Record
from vision.overhead.steady import Landmarks
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import SHRINK, grown, parts, points_of
from vision.overhead.tracker import Instant, Tracker
from vision.read.detector import Detector
from vision.read.pyramid import Pyramid
from vision.sighting import UNREAD

LEAST_RATE = 3
"""Frames a second. Cards are read at rest, so few are needed."""

# All in seconds.
_STEP = 0.095
"""Frames are passed over, so that on average this much lies between those that are looked at."""
_ROUND = 0.25
"""Between scenes when nothing changes."""
_LEARNING = 0.75
_LASTING = 0.5
"""What covers a place for less than this is only passing."""
_AFTERWARDS = 1.0

_STANDS_OUT = 0.3
"""The least share of a card that differs from the table under it."""

_SWAY_PIXELS = 8
"""A smaller move of the camera is not reported: over a shift, the errors in measuring each would add up."""
_ANY_SIZE_ATTEMPT, _PUZZLES = 3, 8
"""The look at a thing that allows for cards of any size, and the things that must have been no card before that."""
_SEARCHES = 2
"""The looks for a card that something has covered, in case it has only been turned over or pushed."""
_AT_REST = 0.25
"""The share of its place that may still be moving then."""
_REACHED, _BORDER = 0.3, 0.25
"""The share of a card that a look must hold to take in the rest, and how much more than the card it then takes."""
_HALO = 0.12
"""In card lengths, how far beyond its outline a card may change the picture."""

# In square card lengths.
_SMALLEST_PATCH, _MOST_OF_A_CARD = 0.12, 0.5
_PATCH_SPOTS = 25
"""Spots given for each square card length of a patch."""


def _plain(matrix: Floats) -> Matrix:
    return tuple(map(tuple, matrix.tolist()))


class _View:
    """Everything that is known of one camera at one size of picture."""

    def __init__(self, detector: Detector, now: Instant) -> None:
        self.size = now.frame.width, now.frame.height
        self._plane = Plane(*self.size)
        self._surface = Surface(now.thumbnail)
        self._attention = Attention(now.thumbnail, now.time, self._plane.card_length)
        self._looker = Looker(detector, self._plane, self._surface)
        self._tracker = Tracker(self._plane, self._surface, self._looker)
        self._knocked = np.eye(3)
        self._corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.array(self.size, float)
        self._take(self._looker.look_for_any_size(now.frame, self._corners), self._corners, now)
        self._learn(now)

    def see(self, now: Instant, due: bool) -> bool:
        """Whether there was anything to do."""
        attention, tracker, length = self._attention, self._tracker, self._plane.card_length
        was_moving = attention.moving
        attention.see(now.thumbnail, now.time, length)
        stirred = was_moving | attention.moving
        if not (due or stirred.any()):
            return False
        self._surface.see(now.thumbnail, now.time, length)
        self._steady(now)
        tracker.check(now, stirred | due, attention.moving)
        explained = grown(now.thumbnail.mask(*self._lying), _HALO * length)
        unsure = now.thumbnail.mask(*self._unsure)
        taken = self._surface.worth_a_look(now.thumbnail, explained, length)
        for part, attempt in attention.looks(taken, explained, unsure, length, self._plane.known):
            part = self._with_its_cards(part)
            self._take(self._look(now, part, attempt), part, now)
            attention.pay(self._looker.cost)
        if now.time - self._learnt_at > _LEARNING:
            self._learn(now)
        return True

    @property
    def _lying(self) -> list[Floats]:
        return [card.found.corners for card in self._tracker.cards if card.presence == "lying"]

    @property
    def _unsure(self) -> list[Floats]:
        """The outlines of the cards that need another look."""
        return [card.found.corners for card in self._tracker.cards if self._needs_a_look(card)]

    def _needs_a_look(self, card: Record) -> bool:
        if card.presence == "gone":
            return False
        if card.presence == "covered" or (card.touched and not (card.sure and self._attention.is_in_debt)):
            return card.searches < _SEARCHES and self._attention.is_still(card.found.corners, _AT_REST)
        if card.card is None:
            # The gap between two faces can pass for a back.
            return card.hits < 2 and self._tracker.lies_among(card, [it for it in self._tracker.cards if it.card])
        return card.disturbed or not (card.sure and card.told)

    def _with_its_cards(self, part: Floats) -> Floats:
        """A part, widened to hold all of each card that it reaches into. A hand is best read as a whole."""
        outlines = (card.found.corners for card in self._tracker.cards if card.presence != "gone")
        held = [corners for corners in outlines if overlap(part, corners, of_other=True) > _REACHED]
        return hull(np.concatenate([part, *(it + _BORDER * (it - it.mean(axis=0)) for it in held)]))

    def _look(self, now: Instant, part: Floats, attempt: int) -> list[Found]:
        """When one thing after another is no card, it may be the size of card that is wrong."""
        if attempt == _ANY_SIZE_ATTEMPT and (self._attention.puzzles > _PUZZLES or not self._plane.known):
            return self._looker.look_for_any_size(now.frame, part)
        return self._looker.look(now.frame, part, attempt)

    def _learn(self, now: Instant) -> None:
        self._learnt_at, still_for = now.time, now.time - self._attention.moved_at
        cards = now.thumbnail.mask(*self._lying, scale=1.2)
        self._surface.learn(now.thumbnail, now.time, still_for, cards, self._plane.card_length)
        self._landmarks = Landmarks(self._surface.bare, cards)

    def _steady(self, now: Instant) -> None:
        surface = self._surface
        if (knock := self._landmarks.knock(now.thumbnail, surface.differing)) is not None:
            self._knocked = knock @ self._knocked
            self._plane.follow(knock)
            self._tracker.follow(knock, now.thumbnail)
            surface.follow(knock, now.thumbnail)
            surface.see(now.thumbnail, now.time, self._plane.card_length)
            self._landmarks = Landmarks(surface.bare, surface.taken)

    def _take(self, found: list[Found], part: Floats, now: Instant) -> None:
        tracker, attention = self._tracker, self._attention
        for card in tracker.take([each for each in found if self._is_a_card(each, now)], part, now, attention.moved_at):
            card.disturbed = attention.is_disturbed(card.found.corners)
            attention.found(card.found.corners, is_plain=card.card != UNREAD)
            attention.puzzles *= not card.sure
            for corners in self._unsure if len(card.readings) == 1 else ():
                if overlap(corners, card.found.corners):
                    attention.look_again(corners)

    def _is_a_card(self, found: Found, now: Instant) -> bool:
        """A printed box or a cuff can pass for a back or an unread face, but not for a face that is read."""
        if not self._attention.is_still(found.corners):
            return False
        if found.card is None and self._surface.is_emptied(found.corners, now.thumbnail):
            return False
        return found.card not in (None, UNREAD) or (
            self._surface.covered(found.corners) > _STANDS_OUT and not self._attention.puts_off(found.corners)
        )

    def scene(self, now: Instant, turn: Floats, last_turn: Floats) -> Scene:
        """The turns lead from shares of the frames that it is given to shares of the camera's own picture."""
        shares, knock = np.diag([1 / self.size[0], 1 / self.size[1], 1]), self._knocked
        swayed = np.abs(project(knock, self._corners) - self._corners).max() < _SWAY_PIXELS
        knock, self._knocked = np.eye(3) if swayed else shares @ knock @ np.linalg.inv(shares), np.eye(3)
        return Scene(
            now.time,
            tuple(self._tracker.track(card, now.time) for card in self._tracker.told(now.time)),
            self._patches(now),
            _plain(turn @ shares @ self._plane.to_picture),
            _plain(turn @ knock @ np.linalg.inv(last_turn)),
            int(self._attention.puzzles),
        )

    def signature(self, time: float) -> object:
        """Changes whenever the tracks do."""
        return [(card.id, card.presence, card.seen_at) for card in self._tracker.told(time)]

    def _patches(self, now: Instant) -> tuple[Patch, ...]:
        patches, length = [], self._plane.card_length
        known = (card.found.corners for card in self._tracker.cards if card.presence != "gone")
        cards = grown(now.thumbnail.mask(*known), _HALO * length)
        for box, part in parts(self._surface.lasting(now.time - _LASTING, cards, length), _SMALLEST_PATCH * length**2):
            points = points_of(box, part)
            area = len(points) * SHRINK**2 * abs(np.linalg.det(self._plane.near(points.mean(axis=0))))
            if area < _MOST_OF_A_CARD and not self._surface.is_solid(box, part, length):
                continue
            chosen = np.linspace(0, len(points) - 1, max(3, round(area * _PATCH_SPOTS))).astype(int)
            spots = project(self._plane.to_table, points[chosen]) @ (1, 1j)
            patches.append(Patch(tuple(spots.tolist()), area, float(np.median(self._surface.taken_since[box][part]))))
        return tuple(patches)


class OverheadWatcher:
    def __init__(self, detector: Detector) -> None:
        self._detector, self._bearings, self._turn = detector, Bearings(), np.eye(3)
        self._view: _View | None = None
        self._scene: Scene | None = None
        self._signature: object = None
        self._fed_at = self._next_at = self._offset = 0.0

    def wants(self, time: float) -> bool:
        """Whether it would look at a frame that came now."""
        return not self._fed_at <= time + self._offset < self._next_at

    def feed(self, frame: Image, time: float) -> list[Scene]:
        if self._view and time + self._offset < self._fed_at:
            # A source that is opened again may count from zero, and a scene's time never goes back.
            self._offset = self._fed_at + _AFTERWARDS - time
        time += self._offset
        if self._view and time < self._next_at:
            return []
        self._next_at = max(self._next_at + _STEP, time + _STEP / 2)
        bearings, losses = self._bearings, self._bearings.losses
        frame, thumbnail = bearings.held(frame, time)
        now, self._fed_at, turn = Instant(Pyramid(frame), thumbnail, time), time, bearings.to_picture
        self._turn = self._turn if self._view else turn
        if (lost := bearings.losses > losses) or self._view is None:
            self._view, self._scene = _View(self._detector, now), None
        due = self._scene is None or time - self._scene.time >= _ROUND or (turn != self._turn).any()
        if self._scene and not self._view.see(now, due):
            return []
        if (signature := self._view.signature(time)) == self._signature and not due:
            return []
        scene, self._signature, self._turn = self._view.scene(now, turn, self._turn), signature, turn
        self._scene = replace(scene, first=self._scene is None, moving=bearings.moving, lost=lost)
        return [self._scene]

    def finish(self) -> list[Scene]:
        """The source has ended or failed. The last scene is taken to last, so that a cleared table ends its coup."""
        if self._scene is None:
            return []
        return [replace(self._scene, time=self._scene.time + _AFTERWARDS, knock=UNMOVED, first=False, lost=False)]
