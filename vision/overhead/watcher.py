"""Turns the frames of an overhead camera into scenes: steady, see what has changed, look, and track."""

from dataclasses import replace

import numpy as np

from vision.crops import Floats, Image, project
from vision.overhead.attention import Attention
from vision.overhead.events import UNMOVED, Matrix, Patch, Scene
from vision.overhead.looking import Found, Looker, overlap
from vision.overhead.plane import Plane
from vision.overhead.steady import Landmarks
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import SHRINK, Thumbnail, grown, parts, points_of
from vision.overhead.tracker import Moment, Tracker
from vision.read.detector import Detector
from vision.read.pyramid import Pyramid
from vision.sighting import UNREAD

# All in seconds.
_STEP = 0.06
"""Frames that come sooner than this after the last are passed over."""
_ROUND = 0.25
"""Between scenes when nothing changes."""
_LEARNING = 0.5
_LASTING = 0.5
"""What covers a place for less than this is only passing."""
_AFTERWARDS = 1.0

_STANDS_OUT = 0.3
"""The least share of a card that differs from the table under it."""

_SWAY_PIXELS = 8
"""A smaller move of the camera is not reported: over a shift, the errors in measuring each would add up."""
_ANY_SIZE_ATTEMPT, _PUZZLES = 3, 8
"""The look at a thing that allows for cards of any size, and the things that must have been no card before that."""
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

    def __init__(self, detector: Detector, now: Moment) -> None:
        self.size = now.frame.width, now.frame.height
        self._plane = Plane(*self.size)
        self._surface = Surface(now.thumbnail)
        self._attention = Attention(now.thumbnail, now.time, self._plane.card_length)
        self._looker = Looker(detector, self._plane, self._surface)
        self._tracker = Tracker(self._plane, self._surface)
        self._knocked = np.eye(3)
        self._corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.array(self.size, float)
        self._take(self._looker.look_for_any_size(now.frame, self._corners), now)
        self._learn(now)

    def see(self, now: Moment, due: bool) -> bool:
        """Whether there was anything to do."""
        attention, tracker, length = self._attention, self._tracker, self._plane.card_length
        was_moving = attention.moving
        attention.see(now.thumbnail, now.time, length)
        stirred = was_moving | attention.moving
        if not (due or stirred.any()):
            return False
        self._surface.see(now.thumbnail, now.time, length)
        self._steady(now)
        tracker.check(now, stirred | due)
        explained = grown(now.thumbnail.mask(*tracker.outlines("lying")), _HALO * length)
        unsure = now.thumbnail.mask(*tracker.unsure())
        taken = self._surface.worth_a_look(explained, length)
        for part, attempt in attention.looks(taken, explained, unsure, length, self._plane.known):
            self._take(self._look(now, part, attempt), now)
        if now.time - self._learnt_at > _LEARNING:
            self._learn(now)
        return True

    def _look(self, now: Moment, part: Floats, attempt: int) -> list[Found]:
        """When one thing after another is no card, it may be the size of card that is wrong."""
        if attempt == _ANY_SIZE_ATTEMPT and (self._attention.puzzles > _PUZZLES or not self._plane.known):
            return self._looker.look_for_any_size(now.frame, part)
        return self._looker.look(now.frame, part, attempt)

    def _learn(self, now: Moment) -> None:
        self._learnt_at, still_for = now.time, now.time - self._attention.moved_at
        cards = now.thumbnail.mask(*self._tracker.outlines("lying"), scale=1.2)
        self._surface.learn(now.thumbnail, now.time, still_for, cards, self._plane.card_length)
        self._landmarks = Landmarks(self._surface.bare, cards)

    def _steady(self, now: Moment) -> None:
        surface = self._surface
        if (knock := self._landmarks.knock(now.thumbnail, surface.differing)) is not None:
            self._knocked = knock @ self._knocked
            self._plane.follow(knock)
            self._tracker.follow(knock, now.thumbnail)
            surface.follow(knock, now.thumbnail)
            surface.see(now.thumbnail, now.time, self._plane.card_length)
            self._landmarks = Landmarks(surface.bare, surface.taken)

    def _take(self, found: list[Found], now: Moment) -> None:
        tracker, attention = self._tracker, self._attention
        for card in tracker.take([each for each in found if self._is_a_card(each, now)], now):
            card.disturbed = attention.is_disturbed(card.found.corners)
            attention.found(card.found.corners, is_read=card.card not in (None, UNREAD))
            attention.puzzles *= not card.sure
            for corners in tracker.unsure() if card.shown_at == now.time else ():
                if overlap(corners, card.found.corners):
                    attention.look_again(corners)

    def _is_a_card(self, found: Found, now: Moment) -> bool:
        """A printed box or a cuff can pass for a back or an unread face, but not for a face that is read."""
        if not self._attention.is_still(found.corners):
            return False
        if found.card is None and self._surface.is_emptied(found.corners, now.thumbnail):
            return False
        return found.card not in (None, UNREAD) or (
            self._surface.covered(found.corners) > _STANDS_OUT and not self._attention.puts_off(found.corners)
        )

    def scene(self, now: Moment) -> Scene:
        shares = np.diag([1 / self.size[0], 1 / self.size[1], 1])
        knock, self._knocked = self._knocked, np.eye(3)
        swayed = np.abs(project(knock, self._corners) - self._corners).max() < _SWAY_PIXELS
        return Scene(
            now.time,
            self._tracker.tracks(now.time),
            self._patches(now),
            _plain(shares @ self._plane.to_picture),
            UNMOVED if swayed else _plain(shares @ knock @ np.linalg.inv(shares)),
            int(self._attention.puzzles),
        )

    def signature(self, time: float) -> object:
        return self._tracker.signature(time)

    def _patches(self, now: Moment) -> tuple[Patch, ...]:
        patches, length = [], self._plane.card_length
        cards = grown(now.thumbnail.mask(*self._tracker.outlines("lying")), _HALO * length)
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
        self._detector = detector
        self._view: _View | None = None
        self._scene: Scene | None = None
        self._signature: object = None
        self._fed_at = self._offset = 0.0

    def feed(self, frame: Image, time: float) -> list[Scene]:
        if self._view and time + self._offset < self._fed_at:
            # A source that is opened again may count from zero, and a scene's time never goes back.
            self._offset = self._fed_at + _AFTERWARDS - time
        time += self._offset
        if self._view and time - self._fed_at < _STEP:
            return []
        now, self._fed_at = Moment(Pyramid(frame), Thumbnail.of(frame), time), time
        if self._view is None or self._view.size != frame.shape[1::-1]:
            self._view, self._scene = _View(self._detector, now), None
        due = self._scene is None or time - self._scene.time >= _ROUND
        if self._scene and not self._view.see(now, due):
            return []
        if (signature := self._view.signature(time)) == self._signature and not due:
            return []
        self._signature, self._scene = signature, replace(self._view.scene(now), first=self._scene is None)
        return [self._scene]

    def finish(self) -> list[Scene]:
        """The source has ended or failed. The last scene is taken to last, so that a cleared table ends its coup."""
        if self._scene is None:
            return []
        return [replace(self._scene, time=self._scene.time + _AFTERWARDS, knock=UNMOVED, first=False)]
