"""The table with nothing on it, whatever its colour and printing. It proves that a place is empty, and for how long."""

import cv2
import numpy as np

from vision.crops import Floats, Image
from vision.overhead.events import ALREADY_THERE
from vision.overhead.thumbnail import Area, Thumbnail, filled, grown, parts, relit, share, solid, warped, without_specks

_GAP = 0.15
"""In card lengths, half the widest gap inside one thing. On a white cloth a card differs only by its pips and edges."""
_ROUND_A_PIP = 0.25
"""In card lengths, the paper that is supposed on each side of a lone mark."""
_INK = 20
"""In grey levels, the least edge that a pip or a back makes on paper."""
_HOLE = 0.7
"""In square card lengths, the largest hole."""
_TURNING_S = 0.45
"""A card on edge shows the table for an instant. Its place is not free until it has been bare for this long."""
_GHOST = 0.4
"""A place that stands out from its surroundings by less than this share of what it used to has been emptied."""
_EMPTIED = 0.4
"""The share of a place that must have turned plain, for what is seen there to be only printing."""
_AS_BRIGHT = 0.2
"""The share by which bare table may be brighter or darker than the table near it."""
_LINE = 0.06
"""In card lengths, the width of a line printed on the table."""
_SOLID = 0.4
"""The least share of a real thing that differs from the table in more than such lines."""
_LOST, _LOST_S = 0.6, 2.0
"""With this share of the picture changed and still for this long, it is the view that has changed."""
_LIGHT_CELL = 10
"""In thumbnail pixels, the finest detail of the light that is carried under things."""
_FAR_ROUND = 4
"""In such cells, a reach that takes in more table than a hand of cards can cover."""
_FADE = 0.15
"""The share of each new picture that goes into the bare table's. Bands, shadows and sway then average out."""
_PERMANENT_S = 90.0
"""What has lain for this long and is no card becomes part of the table."""


def _light(now: Floats, before: Floats, showing: Image, reach: float = 1) -> Floats:
    """By how much the light has been multiplied. Under each thing, it has changed as it has round that thing."""
    cells = max(2, now.shape[1] // _LIGHT_CELL), max(2, now.shape[0] // _LIGHT_CELL)
    new, old = (
        cv2.GaussianBlur(cv2.resize(cv2.copyTo(pixels, showing), cells, interpolation=cv2.INTER_AREA), (0, 0), reach)
        for pixels in (now, before)
    )
    return cv2.resize((new + 0.01) / (old + 0.01), now.shape[1::-1])


class Surface:
    def __init__(self, first: Thumbnail) -> None:
        self.bare = first
        self._exact: Floats = first.pixels.astype(np.float32)
        """The bare table before it is rounded, so that small changes can add up."""
        self.differing = self.taken = np.zeros(first.shape, bool)
        """The pixels that are unlike the table; and, with the gaps filled, where something lies or passes."""
        self.taken_since = np.full(first.shape, ALREADY_THERE)
        self._taken_until = np.full(first.shape, ALREADY_THERE)

    def see(self, now: Thumbnail, time: float, card_length: float) -> None:
        self._taken_until[self.taken] = time
        self.differing = now.differs(self.bare)
        self.taken = filled(without_specks(self.differing), _GAP * card_length, _HOLE * card_length**2)
        self.taken_since[self.taken & (self._taken_until < time - _TURNING_S)] = time

    def worth_a_look(self, now: Thumbnail, explained: Image, card_length: float) -> Image:
        """Where something lies. On a table of paper's colour a low card shows only a pip or two, so round those too."""
        if not self.bare.is_like_paper:
            return self.taken
        # What has no sharp edge of its own there is a shadow, or a printed line that has swayed.
        taken = self.taken & grown(
            self.differing & (now.edges > np.maximum(cv2.dilate(self.bare.edges, np.ones((3, 3), np.uint8)), _INK)),
            _ROUND_A_PIP * card_length,
        )
        marks = taken & ~explained & ~grown(solid(taken, _GAP * card_length), _GAP * card_length)
        return taken | grown(marks, _ROUND_A_PIP * card_length)

    def covered(self, corners: Floats) -> float:
        """The share of an outline in which something lies on the table."""
        return share(self.taken, self.bare.mask(corners))

    def is_emptied(self, corners: Floats, now: Thumbnail) -> bool:
        """Whether it differs from the table mostly because a thing has left. A printed box can then pass for a back."""
        return share(self._uncovered(now), self.taken & self.bare.mask(corners)) > _EMPTIED

    def _uncovered(self, now: Thumbnail) -> Image:
        """The pixels that have the table's commonest colour, and were learnt with another.

        They must also be as bright as the table round them, or a dark back on a printed box would be taken for cloth.
        """
        plain, grey = now.plain(), now.grey.astype(np.float32)
        around = _light(grey, np.ones_like(grey), np.logical_not(self.taken).view(np.uint8), _FAR_ROUND)
        uncovered: Image = (
            (np.abs(grey - around) < _AS_BRIGHT * around) & ~now.differs(plain) & self.bare.differs(plain)
        )
        return uncovered

    def laid_at(self, where: Image) -> float:
        """Since when most of a place has been taken. A card that overlaps an older one by half is still new."""
        times = self.taken_since[where & self.taken]
        return float(np.quantile(times, 0.75, method="higher")) if times.size else ALREADY_THERE

    def learn(self, now: Thumbnail, time: float, still_for: Floats, cards: Image, card_length: float) -> None:
        """Follows the light, and forgets what has been taken away. `cards` is where cards are known to lie.

        Light is learnt as one smooth field, and the table's print apart from it. So no seam is left round a thing, and
        a plain back that differs from the cloth only in brightness is never learnt as cloth.
        """
        settled = self.taken & (still_for > _TURNING_S)
        renewed = settled & (self.taken_since < time - _PERMANENT_S)
        if np.mean(self.taken & (still_for > _LOST_S)) > _LOST:
            renewed[:] = True
        elif (settled & ~cards).any():
            renewed |= self._ghosts(now, settled, card_length)
        pixels, bare = now.pixels.astype(np.float32), cv2.transform(self._exact, np.diag(now.gain_over(self.bare)))
        showing = (~grown(self.taken | cards, _GAP * card_length)).view(np.uint8)
        light = _light(pixels, bare, showing)
        cv2.accumulateWeighted(relit(pixels, bare), bare, _FADE, showing)
        bare *= 1 + _FADE * (light - 1)
        if (renewed := renewed & ~cards).any():
            bare[renewed] = pixels[renewed] * (_FADE + (1 - _FADE) / light[renewed])
        self.bare, self._exact = Thumbnail(cv2.convertScaleAbs(bare)), bare

    def _ghosts(self, now: Thumbnail, settled: Image, card_length: float) -> Image:
        """Where something that was learnt as table has been taken away: the place now looks like what is round it."""
        before = self.bare.lit_like(now)
        ghosts: Image = settled & self._uncovered(now)
        # The lines that are printed there are unlike the plain table, but have been uncovered with it.
        ghosts = settled & grown(solid(ghosts, _LINE * card_length), 2 * _LINE * card_length) | ghosts
        # That leaves wider printing, and all of a table that has no one colour.
        for box, part in parts(grown(self.taken & ~ghosts, _GAP * card_length), (3 * _GAP * card_length) ** 2):
            inside = part & self.taken[box] & ~ghosts[box]
            if share(settled[box], inside) > 0.9 and (rim := part & ~inside).any():
                around = np.median(before[box][rim], axis=0)
                unlike = [np.abs(pixels[box][inside] - around).mean() for pixels in (now.pixels, before)]
                ghosts[box] |= part & (unlike[0] < _GHOST * unlike[1])
        return ghosts

    def lasting(self, before: float, cards: Image, card_length: float) -> Image:
        """What has been taken since before that time, less known cards and the thin lines that a hard shadow leaves."""
        return solid(self.taken & (self.taken_since < before) & ~cards, _GAP * card_length * 0.7)

    def is_solid(self, box: Area, part: Image, card_length: float) -> bool:
        """Whether a part could be paper. A printed line that sways beside a card only seems to fill the gap between."""
        return self.bare.is_like_paper or share(solid(self.differing[box].copy(), _LINE * card_length), part) > _SOLID

    def follow(self, knock: Floats, now: Thumbnail) -> None:
        """The camera has moved."""
        self._exact = warped(self._exact, knock, now.lit_like(self.bare).astype(np.float32)).clip(0)
        self.bare = Thumbnail(cv2.convertScaleAbs(self._exact))
        self.taken_since = warped(self.taken_since, knock, self.taken_since)
        self._taken_until = warped(self._taken_until, knock, self._taken_until)
        self.taken = np.zeros_like(self.taken)
