"""Chooses when and where to look: where something has come to rest, again where that settled nothing, and slowly
everywhere regardless. Looks cost by their area, and are rationed so that a restless arm cannot use up the processor.
"""

from collections.abc import Iterator
from itertools import count
from typing import Literal, NamedTuple

import cv2
import numpy as np

from vision.crops import SHORTEST_CARD, Floats, Image
from vision.overhead.events import ALREADY_THERE
from vision.overhead.thumbnail import SHRINK, Area, Thumbnail, grown, parts, points_of, share, shrunk, solid

# All in card lengths, or square ones.
_STIR = 0.17
"""Nothing is at rest this near to something that moves. The middle of a plain card never seems to move."""
_LEAST, _MOST_OF_A_CARD = 0.07, 0.3
_LINE = 0.08
"""Half the width below which a change is only a line."""
_DIAGONAL = 1.25
_REACH = 0.8
"""How far a card may stretch beyond the part of it that has come to rest."""
_FAN = 0.5
"""And how far one that has been laid over it."""
_MARGIN = 0.22
_ARM, _ARM_LENGTH = 1.0, 3.5
"""An arm or a palette reaches in from the picture's edge and is larger than a card, or is longer than a whole hand."""
_NEIGHBOURHOOD = (3.0, 0.8)
"""More cards are expected this far to the side of a back or a face that was read, and this far above and below it."""
_TILE = (4.0, 3.0)
_ALLOWANCE, _SAVINGS = 20.0, 60.0
"""The area that may be looked at each second, and the most that may be saved up for a busy moment."""

# All in seconds.
_HAND_RESTS, _ARM_RESTS = 0.12, 2.5
"""What reaches in from the picture's edge must lie still this long: where cards are expected, and elsewhere."""
_AGAIN = (0.19, 0.25, 0.3, 0.5, 0.5, 1.0, 1.0, np.inf)
"""The wait after each look at one place, until something there changes."""
_SLOW = 12.0
"""Between the looks that are made whatever has changed."""

Kind = Literal["face", "thing", "arm"]
_LOOKS: dict[Kind, int] = {"face": len(_AGAIN), "thing": 4, "arm": 2}
"""The most that are spent on a face that is not yet sure, on a thing by itself, and on what reaches in."""
_PRINT, _PRINTED = 50, 0.06
"""The edge that ink makes, in grey levels, and the least share of a face that has such edges."""
_RESIZED = 0.2
"""As a logarithm, the change in a card's supposed length that the networks no longer allow for."""
_PUZZLING = 2
"""The look after which a thing that is still no card counts as a puzzle."""
_SMALL_PUZZLE = 0.34
"""What a thing of a chip's size counts for, until a face has been read: the camera may be too far from the cards."""


class Look(NamedTuple):
    part: Floats
    """Points of the frame that it must hold."""
    attempt: int


def hull(points: Floats) -> Floats:
    return cv2.convexHull(points.astype(np.float32))[:, 0].astype(float)


class Attention:
    def __init__(self, first: Thumbnail, time: float, card_length: float) -> None:
        self._now, self._size = first, np.array(first.shape[::-1]) * SHRINK
        self._time = self._swept_at = time
        self.moving: Image = np.zeros(first.shape, bool)
        self.moved_at = np.full(first.shape, ALREADY_THERE)
        self.puzzles = 0.0
        self._attempts = np.zeros(first.shape, np.uint8)
        self._due = np.full(first.shape, time)
        self._expected = np.zeros(first.shape, bool)
        self._put_off = np.zeros(first.shape, bool)
        """Where something like a card was found on an arm."""
        self._arms: Image = np.zeros(first.shape, bool)
        self._tiles = count()
        self._savings, self._card_length = _SAVINGS, card_length

    def see(self, now: Thumbnail, time: float, card_length: float) -> None:
        self._savings = min(_SAVINGS, self._savings + _ALLOWANCE * (time - self._time))
        if abs(np.log(card_length / self._card_length)) > _RESIZED:
            # Every look so far was for cards of another size.
            self._attempts[:], self._due[:], self._card_length = 0, time, card_length
        self.moving = changed = now.moved_since(self._now)
        self._now, self._time = now, time
        if not changed.any():
            return
        self.moving = grown(changed, _STIR * card_length)
        self.moved_at[self.moving] = time
        self._attempts[changed], self._due[changed] = 0, time

    @property
    def is_in_debt(self) -> bool:
        return self._savings < -_SAVINGS / 4

    def is_still(self, corners: Floats, but_for: float = 0.5) -> bool:
        return share(self.moving, self._now.mask(corners)) < but_for

    def is_disturbed(self, corners: Floats) -> bool:
        return bool((self.moving & self._now.mask(corners)).any())

    def puts_off(self, corners: Floats) -> bool:
        """Whether this is part of an arm, as a cuff is. If so, it will be looked at again once the arm has let go."""
        place = self._now.mask(corners)
        if on_an_arm := share(self._arms, place) > 0.5:
            self._put_off |= place & self._arms
        return on_an_arm

    def looks(self, taken: Image, explained: Image, unsure: Image, card_length: float, known: bool) -> Iterator[Look]:
        """`explained` is where known cards lie as they were last seen, and `unsure` where faces need another look.

        Until their length is `known`, cards may be as short as any that can be read, if there are looks to spare.
        """
        shortest = card_length if known or self._savings < _SAVINGS / 2 else SHORTEST_CARD
        unknown = taken & ~explained
        self._arms = arms = _arms_in(unknown & ~unsure, card_length, known)
        if (freed := self._put_off & ~arms).any():
            self._attempts[freed], self._due[freed], self._put_off[freed] = 0, self._time, False
        wanted = (unknown | unsure) & ~self.moving & (self._due <= self._time)
        if self._expected.any():
            wanted &= ~arms | self._expected | (self.moved_at < self._time - _ARM_RESTS)
        least = _LEAST * shortest**2
        if np.count_nonzero(wanted) * SHRINK**2 > least and (found := parts(solid(wanted, _LINE * shortest), least)):
            for box, part in sorted(found, key=lambda each: share(arms[each[0]], each[1])):
                is_face, is_arm = share(unsure[box], part) > 0.5, share(arms[box], part) > 0.5
                kind: Kind = "face" if is_face else "arm" if is_arm else "thing"
                length = np.clip(max(part.shape) * SHRINK, shortest, card_length) if kind == "thing" else card_length
                for look in self._look_at(box, part, taken & ~(arms & is_face) | unsure, kind, length):
                    if kind != "arm":
                        self._count_puzzle(look, int(part.sum()) * SHRINK**2 / card_length**2, known)
                    yield look
        if self._time - self._swept_at > _SLOW and self._savings > _SAVINGS / 2 and not self.moving.any():
            self._swept_at = self._time
            yield Look(self._next_tile(card_length), 0)

    def _look_at(self, box: Area, part: Image, taken: Image, kind: Kind, card_length: float) -> Iterator[Look]:
        if share(self._due[box] <= self._time, part) < 0.5:
            return  # The last look found a card there.
        attempt, points = int(np.median(self._attempts[box][part])), points_of(box, part)
        expected = share(self._expected[box], part) > 0.5 or not self._expected.any()
        rested = self._time - np.median(self.moved_at[box][part])
        if kind == "arm" and (rested < _HAND_RESTS or len(points) * SHRINK**2 < _LEAST * card_length**2):
            return
        # Only a face counts while an arm holds it, and a face has print inside it, which skin and sleeves have not.
        if kind == "arm" and share(self._now.edges[box] > _PRINT, shrunk(part, _LINE * card_length)) < _PRINTED:
            self._wait(box, part, len(_AGAIN) - 1)
            self._put_off[box] |= part
            return
        # What is most likely a card may run up a debt, and what is least likely leaves half of the savings alone.
        card_sized = len(points) * SHRINK**2 > _MOST_OF_A_CARD * card_length**2
        likely = kind == "thing" and attempt < 2 * expected + card_sized
        possible = expected or (kind == "thing" and not attempt)
        if self._savings < _SAVINGS * (-1.5 if kind == "face" else -1 if likely else 0 if possible else 0.5):
            return
        worth_more = attempt + 1 < _LOOKS[kind] and (card_sized or kind == "face" or (expected and not attempt))
        self._wait(box, part, attempt if worth_more else len(_AGAIN) - 1)
        yield Look(self._round(points, taken, card_length), attempt)

    def _count_puzzle(self, look: Look, area: float, known: bool) -> None:
        if area > _MOST_OF_A_CARD:
            self.puzzles += look.attempt == _PUZZLING
        elif not known and look.attempt == 1:
            self.puzzles += _SMALL_PUZZLE

    def _wait(self, box: Area, part: Image, attempt: int) -> None:
        self._attempts[box][part] = min(attempt + 1, len(_AGAIN) - 1)
        self._due[box][part] = self._time + _AGAIN[attempt]

    def found(self, corners: Floats, is_plain: bool) -> None:
        """All of a card has now been looked at, though only a part of it may have called for that."""
        box, place = self._now.box_round(corners), self._now.mask(corners, scale=1.1)
        if (waiting := place[box] & (self._due[box] <= self._time)).any():
            self._wait(box, waiting, int(np.median(self._attempts[box][waiting])))
        if is_plain:
            reach = np.linalg.norm(corners[3] - corners[0]) * np.array(_NEIGHBOURHOOD)
            self._expected[self._now.box_round(corners.mean(axis=0) + reach * [[-1], [1]])] = True

    def look_again(self, corners: Floats) -> None:
        """Something beside this card has changed, and it may be plainer now."""
        place = self._now.mask(corners) & (self._attempts > 1)
        self._attempts[place], self._due[place] = 1, self._time + _AGAIN[0]

    def _round(self, points: Floats, taken: Image, card_length: float) -> Floats:
        """These points, as much of what they touch as could belong to the same card, and a margin."""
        missing = np.clip(_DIAGONAL - np.ptp(points, axis=0) / card_length, _FAN, _REACH) * card_length
        box = self._now.box_round(np.array([points.min(axis=0) - missing, points.max(axis=0) + missing]))
        _, labels = cv2.connectedComponents(taken[box].astype(np.uint8))
        x, y = (points // SHRINK - (box[1].start, box[0].start)).astype(int).T
        touched = hull(points_of(box, np.isin(labels, np.unique(labels[y, x]))))
        steps = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * _MARGIN * card_length
        return hull((touched[:, None] + steps).reshape(-1, 2))

    def _next_tile(self, card_length: float) -> Floats:
        """The hands' places, and tiles of the whole picture, by turns. Each card is whole in one of the tiles."""
        size, tile, turn = self._size, np.array(_TILE) * card_length, next(self._tiles)
        hands = points_of((slice(0, None), slice(0, None)), self._expected)
        if turn % 2 and len(hands) and np.ptp(hands, axis=0).prod() < 2 * tile.prod():
            return hull(hands)
        across, down = np.maximum(1, np.ceil((size - tile) / (tile - _DIAGONAL * card_length)) + 1).astype(int)
        row, column = divmod(turn // 2 % (across * down), across)
        near = np.maximum(size - tile, 0) * (column / max(1, across - 1), row / max(1, down - 1))
        corners: Floats = np.minimum(near + tile * np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), size)
        return corners

    def pay(self, area: float) -> None:
        self._savings -= area


def _arms_in(mask: Image, card_length: float, known: bool) -> Image:
    joined = np.zeros(mask.shape, np.uint8)
    for rim in cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, wide, high = cv2.boundingRect(rim)
        at_the_edge = not (x and y) or x + wide == mask.shape[1] or y + high == mask.shape[0]
        long = known and max(wide, high) * SHRINK > _ARM_LENGTH * card_length
        if (at_the_edge or long) and cv2.contourArea(rim) * SHRINK**2 >= _ARM * card_length**2:
            cv2.fillPoly(joined, [rim], (1,))
    arms: Image = joined.view(bool) & mask
    return arms
