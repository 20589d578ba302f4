"""Splits a video of a pack being dealt into its cards."""

import math

import cv2
import numpy as np

from vision import crops
from vision.crops import Image
from vision.learn import shapes
from vision.learn.likeness import Shown, portrait
from vision.overhead.events import Track
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import Outline
from vision.sabot.read import Reading
from vision.sabot.watcher import SabotWatcher
from vision.sighting import Sighting

_THUMBNAIL = 480
"""Pixels along the picture in which change is sought."""
_STEP = 24
"""Grey levels by which a pixel must differ to have changed."""
_LEAST_CHANGE = 6
"""Changed pixels, fewer than which are noise. One pip of a distant card has more."""
_REST = 0.2
"""Seconds without movement after which a card has been laid."""
_LIKELY = 0.3
"""The finder's score above which an outline may be the card just laid."""


class PastTheSabot:
    """A watcher that gives each card as the sabot's own watcher stitched it."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._found = reader, list[Reading]()
        self._watcher = SabotWatcher(reader, self._found.append)

    def feed(self, frame: Image, time: float) -> list[Shown]:
        self._watcher.feed(frame, time)
        return self._taken()

    def finish(self) -> list[Shown]:
        self._watcher.finish()
        return self._taken()

    def _taken(self) -> list[Shown]:
        cards = [self._shown(each) for each in self._found]
        self._found.clear()
        return [card for card in cards if card]

    def _shown(self, found: Reading) -> Shown | None:
        if whole := found.stitched:
            return Shown(Pyramid(whole.picture), whole.corners, Pyramid.mask(whole.seen))
        # It was not stitched, but seen in one frame.
        return None if found.picture is None else shapes.chief_card(self._reader, found.picture)


def of_a_trial(told: list[Sighting | Track]) -> list[Shown]:
    """The cards that either camera counted, from the pictures that it gave of them."""
    lying = [each.picture for each in told if isinstance(each, Track) and each.picture]
    drawn = _portraits([each for each in told if isinstance(each, Sighting)])
    return drawn + [
        portrait(np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))) for jpeg in lying
    ]


def _portraits(sightings: list[Sighting]) -> list[Shown]:
    return [_stitched(each.picture) for each in sightings if each.picture and each.kind != "returned"]


def _stitched(jpeg: bytes) -> Shown:
    picture = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
    return portrait(cv2.resize(picture, crops.PORTRAIT_SIZE))


def _thumbnail(picture: Pyramid) -> Image:
    return picture.window(min(1, _THUMBNAIL / max(picture.width, picture.height)), None, 1)[0]


def _changed(now: Image, before: Image) -> Image:
    """A mask. The two are first brought to one brightness, since lamps flicker and cameras adjust."""
    gain = np.median((before[::8, ::8] + 8.0) / (now[::8, ::8] + 8.0))
    blue, green, red = cv2.split(cv2.absdiff(cv2.convertScaleAbs(now, alpha=float(gain)), before))
    return cv2.erode((cv2.max(cv2.max(blue, green), red) > _STEP).astype(np.uint8), np.ones((2, 2), np.uint8))


def _arms(changed: Image) -> Image:
    """The changes that reach in from the edge of the picture."""
    _, parts = cv2.connectedComponents(cv2.dilate(changed, np.ones((3, 3), np.uint8)))
    at_edge = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
    return np.isin(parts, at_edge[at_edge > 0])


class OnTheTable:
    """A watcher of cards laid face up, anywhere or on the last, and each left for a moment with no hand over it.

    Cards that lie in the picture `before` are not part of the pack.
    """

    def __init__(self, reader: Reader, before: Image | None = None) -> None:
        self._reader = reader
        self._still = None if before is None else _thumbnail(Pyramid(before))
        self._look_at = math.inf
        """The time at which the picture will have been still for long enough."""
        self._before = self._still
        """The table as it was when the last card lay alone."""
        self._card_length: float | None = None

    def feed(self, frame: Image, time: float) -> list[Shown]:
        picture = Pyramid(frame)
        small = _thumbnail(picture)
        if self._still is not None and self._still.shape != small.shape:  # As when a phone is turned.
            self._still = self._before = None
        if self._still is None or _changed(small, self._still).sum() >= _LEAST_CHANGE:
            self._still, self._look_at = small, time + _REST
        if time < self._look_at:
            return []
        self._look_at = math.inf
        return self._laid(picture, small)

    def finish(self) -> list[Shown]:
        return []

    def _laid(self, picture: Pyramid, small: Image) -> list[Shown]:
        """The card that best explains what has changed, if there is one."""
        changed = np.ones(small.shape[:2], np.uint8) if self._before is None else _changed(small, self._before)
        arms = np.zeros_like(changed) if self._before is None else _arms(changed)
        merits: dict[Outline, float] = {}
        for outline in shapes.candidates(self._reader, picture, self._card_length) if changed.any() else []:
            inside = np.zeros_like(changed)
            cv2.fillConvexPoly(inside, (outline.corners * len(small) / picture.height).round().astype(np.int32), (1,))
            if outline.found > _LIKELY and (inside & changed).sum() >= _LEAST_CHANGE and not (inside & arms).any():
                merits[outline] = (inside & changed).sum() / inside.sum() ** 0.5 * outline.found
        if merits or not arms.any():
            self._before = small
        if not merits:
            return []
        laid = max(merits, key=merits.__getitem__)
        self._card_length = self._card_length or laid.height
        return [Shown(picture, laid.corners).cut_out()]
