"""Everything seen of one card on its way past the sabot camera."""

from dataclasses import dataclass, field, replace
from statistics import mean, median

import numpy as np

from vision.crops import Floats, Image
from vision.read.witnesses import FaceSeen, IndexSeen, Outline, length
from vision.sabot.backdrop import Cover

_PALE_AS_A_CARD = 0.07


@dataclass(eq=False)
class Trail:
    """Where something first was, how far it got, and where it last was."""

    first: Floats
    furthest: Floats
    last: Floats

    def extend(self, point: Floats) -> None:
        self.last = point
        if length(point - self.first) > length(self.furthest - self.first):
            self.furthest = point

    @property
    def travel(self) -> Floats:
        travel: Floats = self.last - self.first
        return travel

    @property
    def reach(self) -> float:
        return float(length(self.furthest - self.first))


@dataclass(eq=False)
class Passage:
    size: Floats
    """Of the picture."""
    cover: Cover
    """In the newest frame."""
    indices: list[IndexSeen] = field(default_factory=list)
    mirrored: list[IndexSeen] = field(default_factory=list)
    """The indices as they read in a mirror, while it is not known whether the camera looks through one."""
    faces: list[FaceSeen] = field(default_factory=list)
    outline: Outline | None = None
    outlined_at: float = 0.0
    speed: Floats = field(default_factory=lambda: np.zeros(2))
    card_trail: Trail | None = None
    pale_trail: Trail | None = None
    palest: float = 0.0
    picture: Image | None = None
    picture_merit: float = -np.inf
    without_indices: int = 0
    """Frames in which the whole card was in view and had none."""
    settled: bool = False
    """The votes so far leave no doubt, so more frames need not be read."""

    def note_cover(self, cover: Cover, frame: Image) -> None:
        self.cover, self.palest = cover, max(self.palest, cover.pale)
        self.offer_picture(frame, cover.pale)
        if cover.centre is not None and cover.pale > 0.01:
            self.pale_trail = self.pale_trail or Trail(cover.centre, cover.centre, cover.centre)
            self.pale_trail.extend(cover.centre)

    def advance(self, cover: Cover) -> Floats | None:
        """The pale patch's step, if it is moving on as one card does. Another coming in would draw it back."""
        if cover.centre is None or self.cover.centre is None or self.pale_trail is None:
            return None
        step: Floats = cover.centre - self.cover.centre
        return step if step @ self.pale_trail.travel > 0 else None

    def follow(self, cover: Cover, time: float) -> None:
        """Move the outline with the pale patch, in place of a look."""
        if self.outline and (step := self.advance(cover)) is not None:
            self.note_outline(replace(self.outline, corners=self.outline.corners + step), time)

    def note_outline(self, outline: Outline, time: float) -> None:
        if self.outline and time > self.outlined_at:
            self.speed = (outline.centre - self.outline.centre) / (time - self.outlined_at)
        self.outline, self.outlined_at = outline, time
        self.card_trail = self.card_trail or Trail(outline.centre, outline.centre, outline.centre)
        self.card_trail.extend(outline.centre)

    def offer_picture(self, frame: Image, merit: float) -> None:
        if merit > self.picture_merit:
            self.picture, self.picture_merit = frame, merit

    def strays(self, outline: Outline, time: float) -> float:
        """How far, in card lengths, an outline is from anywhere this card could now be."""
        if self.outline is None:
            return -outline.found
        unseen = time - self.outlined_at
        ahead = self.speed * (unseen if unseen < 0.25 else 0)
        places = self.outline.centre + np.outer((0, 0.5, 1, 2), ahead)
        return float(length(places - outline.centre).min() / self.outline.height)

    @property
    def longest(self) -> float:
        """Of its faces so far. One much shorter is a card that has half left the picture."""
        return max((face.outline.height for face in self.faces if face.chance("other") < 0.1), default=0)

    @property
    def trail(self) -> Trail | None:
        """The pale patch is seen nearer the picture's edges than the card is, where the light lets it be seen."""
        return max(filter(None, (self.pale_trail, self.card_trail)), key=lambda trail: trail.reach, default=None)

    @property
    def turned_back(self) -> bool:
        """It came part of the way and left by the edge that it came in by."""
        trail = self.trail
        return trail is not None and trail.reach > 0.08 * self.size.min() and length(trail.travel) < 0.4 * trail.reach

    def looks_like(self, kind: str) -> bool:
        """Whether it is beyond doubt a back or a stop card, and not a face that was hard to read."""
        chances = [face.chance(kind) for face in self.faces]
        if len(chances) < 2 or len(self.indices) >= len(chances) / 2:
            return False
        return mean(chances) > 0.93 and median(face.outline.found for face in self.faces) > 0.8

    @property
    def was_a_card(self) -> bool:
        crossed = self.trail is not None and length(self.trail.travel) > 0.4 * self.size.min()
        recognised = len(self.indices) + sum(face.face_up + face.chance("back") > 0.5 for face in self.faces)
        # A hand is a plain coloured thing too, so a stop card must be beyond doubt.
        return recognised >= (1 if crossed else 2) or (
            crossed and (self.palest > _PALE_AS_A_CARD or self.looks_like("plain"))
        )
