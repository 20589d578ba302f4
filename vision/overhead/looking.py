"""One look: a part of the frame is redrawn as if from straight above, and the detector says what lies there."""

from dataclasses import replace

import cv2
import numpy as np

from vision.crops import SHORTEST_CARD, Floats, Image, homography, project
from vision.overhead.found import Found, alike, is_spanned, overlap
from vision.overhead.indices import IndexLayout
from vision.overhead.plane import Plane, is_readable
from vision.overhead.surface import Surface
from vision.read.detector import CardSeen, Detector
from vision.read.pyramid import Pyramid
from vision.read.witnesses import UNIT_CORNERS
from vision.sighting import UNREAD
from vision.sources.photos import jpeg

_CARD_PIXELS = 140
"""The length at which cards are redrawn."""
_VARIATIONS = ((0.0, 1.0), (0.2, 1.12), (-0.35, 0.92), (1.57, 1.2), (0.8, 1.0))
"""A turn in radians and a zoom for each further look at one place, so that it does not repeat the first one's error."""
_GUESSES = ((1.0, 1.0), (0.65, 1.0), (0.9, 1.5), (0.45, 1.3), (1.0, 1.8))
"""Until the plane is known, each look guesses a card's length, as a share of the thing that has come, and by how much
a slanting camera has shortened the table from top to bottom."""
_THING_SHARE = 0.72
"""The share of a part that the thing in it fills."""
_ANY_SIZE_PIXELS = 1280
"""A look for cards of any size is dear, so it is made no larger than this."""
_CUT = 0.12
"""An outline that reaches further than this many lengths outside the part is not to be trusted."""
_AT_THE_EDGE = 0.03
"""In card lengths, how near to the frame's edge a corner is if that edge has cut the card."""
_SAME_CARD = 0.14
"""In card lengths, how near the middles of two like faces are if they are one. No fan is so tight."""
_ASTRAY = 0.1
"""And how far an outline may be from where its indices put it."""
_UNMIRRORED = 6
"""By how many indices one way of looking must lead, for the other no longer to be tried."""
_SYMMETRIC = ("A", "8")
"""The ranks that read the same in a mirror, and so tell nothing of one."""
_ONE_OUTLINE = 0.85
"""The overlap above which two outlines are of one card."""
_PARALLEL = 0.74
"""The overlap above which two outlines with one middle do not lie crosswise."""
_FLIP = np.diag([-1, 1])
_PICTURE = np.array([[9.0, 12.0], [159, 12], [159, 228], [9, 228]])


def portrait(frame: Pyramid, corners: Floats) -> bytes:
    """A JPEG of one card, for people to look at."""
    zoom = float((_PICTURE[3, 1] - _PICTURE[0, 1]) / np.linalg.norm(corners[3] - corners[0]))
    return jpeg(frame.crop(homography(corners, _PICTURE), (168, 240), zoom))


def _redrawn(frame: Pyramid, part: Floats, linear: Floats, cloth: Floats) -> tuple[Image, Floats]:
    """The smallest upright picture that holds these points once they are mapped, and the matrix that leads back.

    Beyond the frame's edge it has the `cloth`'s colour, so that a card which that edge cuts still has an outline.
    """
    points = part @ linear.T
    near, size = points.min(axis=0), np.ceil(np.ptp(points, axis=0)).astype(int) + 1
    matrix = np.vstack([np.column_stack([linear, -near]), (0, 0, 1)])
    window = frame.crop(matrix, (size[0], size[1]), abs(np.linalg.det(linear)) ** 0.5)
    if (part < 0).any() or (part > (frame.width, frame.height)).any():
        beyond = np.ones(window.shape[:2], np.uint8)
        cv2.fillConvexPoly(beyond, project(matrix, UNIT_CORNERS * (frame.width, frame.height)).astype(np.int32), (0,))
        window[beyond.view(bool)] = cloth
    return window, np.linalg.inv(matrix)


def _upright(card: CardSeen) -> CardSeen:
    """From a slant a card looks square, and its outline may begin at a long side. Its indices run along its length."""
    if card.corners is None or not len(card.indices):
        return card
    across, down = np.abs(np.diff(project(homography(card.corners, UNIT_CORNERS), card.indices), axis=1)).sum(
        axis=(0, 1)
    )
    return replace(card, corners=np.roll(card.corners, 1, axis=0)) if across > down else card


def _indices_in(seen: list[CardSeen], but_for: tuple[str, ...] = ()) -> int:
    return sum(len(card.indices) for card in seen if card.card != UNREAD and card.card[:-1] not in but_for)


class Looker:
    def __init__(self, detector: Detector, plane: Plane, surface: Surface) -> None:
        self._detector, self._plane, self._surface = detector, plane, surface
        self._layout = IndexLayout(plane, surface)
        self._lead = 0
        """How many more indices have been read the present way round than the other."""
        self.cost = 0.0
        """Of the last look, as the area of its picture in square card lengths."""

    @property
    def _mirror(self) -> Floats:
        """What undoes the camera's mirror, if it has one."""
        return _FLIP if self._layout.mirrored else np.eye(2)

    def look(self, frame: Pyramid, part: Floats, attempt: int) -> list[Found]:
        """The cards within some points of the frame. Each attempt at one place is made a little differently."""
        if self._plane.known or (self._plane.guessed and not attempt):
            turn, zoom = _VARIATIONS[attempt % len(_VARIATIONS)]
            turning = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
            linear = turning @ self._plane.near(part.mean(axis=0))
        else:
            (size, stretch), zoom = _GUESSES[attempt % len(_GUESSES)], 1.0
            linear = np.diag([1, stretch]) / max(SHORTEST_CARD, size * _THING_SHARE * np.ptp(part, axis=0).max())
        return self._found(frame, *self._read(frame, part, linear * _CARD_PIXELS * zoom, _CARD_PIXELS), False)

    def look_for_any_size(self, frame: Pyramid, part: Floats) -> list[Found]:
        linear = np.eye(2) * min(1, _ANY_SIZE_PIXELS / np.ptp(part, axis=0).max())
        return self._found(frame, *self._read(frame, part, linear, None), True)

    def portrait(self, frame: Pyramid, corners: Floats) -> bytes:
        return portrait(frame, self._clockwise(corners))

    def _read(
        self, frame: Pyramid, part: Floats, linear: Floats, length: float | None
    ) -> tuple[Image, Floats, list[CardSeen]]:
        """The redrawn part, the matrix that leads back, and its cards.

        An index cannot be read in a mirror. So until the indices have settled it, faces are looked at both ways.
        """
        window, back = _redrawn(frame, part, self._mirror @ linear, self._surface.bare.commonest)
        seen, self.cost = self._detector.read(window, length), window.size / 3 / _CARD_PIXELS**2
        if faces := [card for card in seen if card.side == "face"]:
            read, telling = _indices_in(faces), _indices_in(faces, _SYMMETRIC)
            self._lead = min(2 * _UNMIRRORED, self._lead + (telling if read else -1))
            if self._lead < _UNMIRRORED:
                other = _redrawn(frame, part, _FLIP @ self._mirror @ linear, self._surface.bare.commonest)
                mirrored = self._detector.read(other[0], length)
                against = _indices_in(mirrored, _SYMMETRIC)
                # Cards with no index are the same either way.
                self._lead += -against if read or _indices_in(mirrored) else _UNMIRRORED // 2
                if self._lead < 0 and against > telling:
                    self._layout.mirrored, self._lead = not self._layout.mirrored, -self._lead
                    return *other, mirrored
        return window, back, seen

    def _found(self, frame: Pyramid, window: Image, back: Floats, seen: list[CardSeen], any_size: bool) -> list[Found]:
        plane, found = self._plane, list[Found]()
        for card in (seen := [_upright(card) for card in seen]):
            spanned = card.corners is not None and card.card != UNREAD and is_spanned(card.corners, card.indices)
            points, sure = project(back, card.points), spanned and (len(card.indices) or any_size or not plane.known)
            if sure and not (plane.known and (plane.fits(points) or _is_cut(points, frame))):
                # It is the first, or is not of the size that was learnt, and that may be what is wrong.
                plane.learn(points)
            if plane.known and card.card != UNREAD and len(card.indices) > 1:
                self._layout.measure(project(back, card.indices))
        placed = [self._placed(it, frame, window, back, any_size) for card in seen for it in self._split(card, back)]
        flat = [project(np.linalg.inv(back), each.corners) for each in placed if each and each.outlined]
        for new in sorted(filter(None, placed), key=lambda it: (not it.outlined, -len(it.indices), -it.confidence)):
            same = self._same_card(new, found)
            if not (new.outlined or same):
                whole = self._named(project(np.linalg.inv(back), new.corners), window, flat)
                if whole.side != "face":
                    continue  # The lifted corner of a card that is face down has an index too.
                if new.card == UNREAD:
                    new = replace(new, card=whole.card, confidence=whole.confidence)
                    same = self._same_card(new, found)
            if same:
                better, both = new if same.card == UNREAD else same, np.concatenate([same.indices, new.indices])
                found[found.index(same)] = replace(same, card=better.card, confidence=better.confidence, indices=both)
            else:
                found.append(new)
        return found

    def _split(self, card: CardSeen, back: Floats) -> list[CardSeen]:
        """The detector does not know the plane, so it may take the indices of two identical cards for one card's."""
        spanned = card.corners is not None and is_spanned(card.corners, card.indices)
        if len(card.indices) < 2 or not self._plane.known or (spanned and len(card.indices) == 2):
            return [card]
        indices = project(back, card.indices)
        is_a_fan = self._layout.is_a_fan(indices)
        held = self._layout.of_one_card(indices, is_a_fan)
        if held.all():
            return [card]
        mine, rest = (replace(card, corners=None, indices=card.indices[which]) for which in (held, ~held))
        return [mine, *self._split(replace(rest, card=UNREAD, confidence=0) if is_a_fan else rest, back)]

    def _placed(self, card: CardSeen, frame: Pyramid, window: Image, back: Floats, any_size: bool) -> Found | None:
        """By its outline, if that is a card's and agrees with its indices. In a fan it often takes in two cards."""
        plane, indices = self._plane, project(back, card.indices)
        code, guesses = (
            card.card if card.side == "face" else None,
            self._layout.outlines_from(indices) if len(indices) else [],
        )
        guesses = [guess for guess in guesses if plane.known or (is_readable(guess) and code != UNREAD)]
        if card.corners is not None and _is_whole(card.corners, frame, window, back):
            corners = project(back, self._clockwise(card.corners))
            cut, astray = _is_cut(corners, frame), min((plane.distance(corners, it) for it in guesses), default=0)
            flat = plane.fits(corners, cut) and (astray < _ASTRAY or cut or not plane.known)
            if flat or (any_size and is_readable(corners)):
                return Found(corners, code, card.confidence, indices, True, cut)
        return Found(guesses[0], code, card.confidence, indices, False, False, *guesses[1:]) if guesses else None

    def _clockwise(self, corners: Floats) -> Floats:
        """Puts the corners in order again, after they have passed through any mirror."""
        return corners[[1, 0, 3, 2]] if self._layout.mirrored else corners

    def _named(self, corners: Floats, window: Image, others: list[Floats]) -> CardSeen:
        """What the detector makes of the part of an outline that other cards do not cover."""
        showing = np.full(window.shape[:2], 255, np.uint8)
        for other in (other for other in others if overlap(other, corners) < _ONE_OUTLINE):
            cv2.fillConvexPoly(showing, other.round().astype(np.int32), (0,))
        return self._detector.name(window, self._clockwise(corners), showing)

    def _same_card(self, new: Found, others: list[Found]) -> Found | None:
        return next((other for other in others if self._are_one(new, other)), None)

    def _are_one(self, new: Found, other: Found) -> bool:
        """The detector does not know the plane, so it may leave apart two corners of one card, or misread one."""
        indices = np.concatenate([new.indices, other.indices])
        if not (new.card and other.card) or (len(indices) and self._layout.is_a_fan(indices)):
            return False
        apart = self._plane.distance(new.corners, other.corners)
        if not alike(new.card, other.card):
            return not new.outlined and apart < _ASTRAY and overlap(new.corners, other.corners) > _PARALLEL
        # The upper of two cards in a fan shows both its ends, so one of its indices reads the same way as the lower's.
        ways = [each.indices[:, 1] - each.indices[:, 0] for each in (new, other)]
        apart = new.distance(other, self._plane) if new.card == other.card else apart
        return apart < _SAME_CARD * (1 if (ways[0] @ ways[1].T > 0).any() else 2)


def _is_cut(corners: Floats, frame: Pyramid) -> bool:
    margin = _AT_THE_EDGE * np.linalg.norm(corners[-1] - corners[0])
    return bool((corners < margin).any() or (corners > (frame.width - margin, frame.height - margin)).any())


def _is_whole(corners: Floats, frame: Pyramid, window: Image, back: Floats) -> bool:
    """The frame's own edge cuts no card: no better look at it can be had."""
    slack = _CUT * np.linalg.norm(corners[3] - corners[0])
    inside = np.clip(project(back, corners), 0, (frame.width, frame.height))
    points = project(np.linalg.inv(back), inside)
    return bool((points > -slack).all() and (points < np.array(window.shape[1::-1]) + slack).all())
