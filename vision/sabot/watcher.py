"""Turns the frames of a camera under the sabot's lip into one sighting for each card that leaves.

Cards are counted by passage and never by label, so identical cards in a row are two. Nothing here waits for a
time-out to end a passage while a card is in view, so a pause or a waver is one.
"""

import cv2
import numpy as np

from vision.crops import Image
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.verdict import verdict
from vision.read.witnesses import IndexSeen, Outline, length
from vision.sabot.backdrop import Backdrop, Cover
from vision.sabot.passage import Passage
from vision.sighting import UNREAD, Kind, Sighting
from vision.sources.photos import jpeg

_CLEAR = 0.012
"""The share of the picture that may differ from the backdrop with nothing in view."""
_FLOODED = 0.85
"""When so much differs, the lens has been uncovered or the light switched on."""
_CARD_PIXELS = 76
"""The height that a card is scaled to for the card finder."""
_GLANCES = 0.28
"""Seconds between looks at a card that has been read, which are only to tell it from the next."""
_MOST_VOTES = 60
_MIRROR_KNOWN = 8
"""Evidence from a few cards, after which indices are read one way round only."""
_NEXT_CARD = 0.62
"""An outline this many card lengths from the card being followed is another card."""


class SabotWatcher:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._witnesses, self._threshold = reader.witnesses, reader.calibration.threshold
        self._backdrop = Backdrop()
        self._passage: Passage | None = None
        self._card_height: float | None = None
        self._card_in_view = False
        self._palest = 0.0
        """The share of the picture that the last card whitened."""
        self._card_at = self._moved_at = self._covered_at = self._looked_at = self._time = 0.0
        self._way_out = np.zeros(2)
        self._mirror = 0.0
        self._last_card = UNREAD
        self._returned = False
        self._had_indices = True

    @property
    def busy(self) -> bool:
        """Whether something is passing."""
        return self._passage is not None

    @property
    def card_in_view(self) -> Outline | None:
        return self._passage.outline if self._passage and self._card_in_view else None

    def feed(self, frame: Image, time: float) -> list[Sighting]:
        self._time = time
        cover = self._backdrop.see(frame)
        sightings = []
        if cover.moved:
            self._moved_at = time
            sightings += self._look(frame, cover)
        if self._card_in_view:
            self._card_at = time
        if self._card_in_view or cover.share > _CLEAR:
            self._covered_at = time
        elif not self._passage:
            self._backdrop.absorb(0.05)
        if not self._card_in_view and self._is_over(cover):
            sightings += self.finish()
        return sightings

    def _is_over(self, cover: Cover) -> bool:
        # A lamp that has come into view as the sabot travelled is pale too, but far smaller than a card.
        little_is_pale = cover.pale < max(_CLEAR, 0.25 * self._palest)
        no_sign_of_a_card = not self._passage or not (self._passage.outline or self._passage.indices)
        patience = 0.3 if cover.share > _FLOODED and no_sign_of_a_card else 1.0 if little_is_pale else 8.0
        if self._time - self._moved_at > patience and cover.share > _CLEAR:
            # Still, and not a card: the sabot has been moved, or the light has changed.
            self._backdrop.absorb(1)
            return True
        had_a_card = self._passage is not None and (self._passage.outline or self._passage.was_a_card)
        only_a_hand_is_left = bool(had_a_card) and little_is_pale and self._time - self._card_at > 0.4
        return self._time - self._covered_at > 0.05 or only_a_hand_is_left

    def _look(self, frame: Image, cover: Cover) -> list[Sighting]:
        if self._can_wait(cover):
            if self._passage:
                self._passage.follow(cover, self._time)
            self._note_cover(frame, cover)
            return []
        picture, self._looked_at = Pyramid(frame), self._time
        outlines = self._outlines(picture, cover) if cover.share > _CLEAR or self._card_in_view else []
        self._card_in_view = bool(outlines)
        if not outlines and cover.share <= _CLEAR:
            return []
        sightings, passage = [], self._passage
        if passage and outlines:
            outlines.sort(key=lambda outline: passage.strays(outline, self._time))
            if passage.strays(outlines[0], self._time) > _NEXT_CARD and self._is_behind(outlines[0], passage):
                # With no gap between two cards, the pale patch is both and tells nothing of either.
                passage.pale_trail = None
                sightings = self.finish()
        current = self._note_cover(frame, cover)
        if outlines:
            current.note_outline(outlines[0], self._time)
            self._palest = current.palest
        if current.settled:
            return sightings
        if outlines:
            self._read_card(current, picture, outlines[0])
        elif not current.outline and cover.pale > self._pale_of_a_card(picture):
            self._read_corners(current, picture)
        return sightings

    def _note_cover(self, frame: Image, cover: Cover) -> Passage:
        """In the passage that is under way, or in a new one."""
        self._passage = self._passage or Passage(np.array(frame.shape[1::-1]), cover)
        self._passage.note_cover(cover, frame)
        return self._passage

    def _can_wait(self, cover: Cover) -> bool:
        """The networks are spared a card that is still coming in, and one that has been read and is going its way."""
        passage = self._passage
        if not _CLEAR < cover.share < _FLOODED or self._palest <= _CLEAR:
            return False
        if passage and passage.settled:
            just_seen = self._card_in_view and self._time - self._looked_at < _GLANCES
            return just_seen and passage.advance(cover) is not None
        if passage and (passage.outline or cover.share < passage.cover.share - _CLEAR / 2):
            return False
        # A court whitens far less of the picture than the card before it may have.
        at_the_edge = passage and cover.centre is not None and np.abs(cover.centre / passage.size - 0.5).max() > 0.22
        return cover.share < (0.8 if at_the_edge else 0.25) * self._palest

    @staticmethod
    def _is_behind(outline: Outline, passage: Passage) -> bool:
        """A card lost for a few frames turns up further on. Only the next card turns up back at the start."""
        trail = passage.card_trail
        return (
            trail is not None
            and trail.reach > 0.5 * outline.height
            and trail.travel @ (outline.centre - trail.last) < 0
        )

    def _pale_of_a_card(self, picture: Pyramid) -> float:
        """The pale share of the picture at which most of a card must be in view."""
        height = self._card_height or 0.3 * min(picture.width, picture.height)
        return min(0.3, 0.45 * height**2 / (picture.width * picture.height))

    def _outlines(self, picture: Pyramid, cover: Cover) -> list[Outline]:
        """Look at the size that cards have been; failing that, and if a card should be there, at every size."""
        searches = [[_CARD_PIXELS / self._card_height]] if self._card_height else []
        read = self._passage is not None and (self._passage.settled or self._passage.faces)
        if not searches or (not read and cover.pale > self._pale_of_a_card(picture)):
            searches.append([side / min(picture.width, picture.height) for side in (64, 128, 224)])
        for scales in searches:
            found = self._witnesses.outlines(picture, scales, least=0.5)
            # A card cut by the picture's edge can pass for a small one lying across.
            found = [
                outline
                for outline in found
                if len(scales) > 1 or 0.75 < outline.height * scales[0] / _CARD_PIXELS < 1.35
            ]
            if cover.pale < _CLEAR:
                # Nothing pale has come: this is a card on a white ceiling, or it is the ceiling's own pattern.
                found = [face.outline for face in self._witnesses.faces(picture, found) if face.chance("other") < 0.1]
            if len(scales) > 1:
                found = [outline for outline in found if not _is_part(outline, found, cover, picture)]
            if found:
                return found
        return []

    def _read_card(self, passage: Passage, picture: Pyramid, outline: Outline) -> None:
        outside = length(np.clip(outline.corners, 0, passage.size) - outline.corners).max() / outline.height
        if whole := bool(outside < 0.13 and outline.height > 0.85 * passage.longest):
            passage.faces += self._witnesses.faces(picture, [outline])
        # Where cards fit the picture, a better view of this one is to come.
        at_its_best = outside < 0.25 or self._card_height is None or passage.cover.pale < passage.palest
        good_view = whole or (self._had_indices and at_its_best)
        if good_view and passage.without_indices <= self._had_indices:
            self._read_indices(passage, picture, outline)
            passage.without_indices += whole and not passage.indices and not passage.mirrored
        passage.offer_picture(picture.halved(0), 2 + whole - float(np.abs(outline.centre / passage.size - 0.5).max()))
        self._count_votes(passage)

    def _read_indices(self, passage: Passage, picture: Pyramid, outline: Outline) -> None:
        if self._mirror < _MIRROR_KNOWN:
            passage.indices += self._reader.indices_of(picture, outline)
        if self._mirror > -_MIRROR_KNOWN:
            flipped = Outline((outline.corners * (-1, 1) + (picture.width - 1, 0))[[1, 0, 3, 2]], outline.found)
            passage.mirrored += self._reader.indices_of(Pyramid(cv2.flip(picture.halved(0), 1)), flipped)

    def _read_corners(self, passage: Passage, picture: Pyramid) -> None:
        """A camera so near that the card fills the picture sees corners but no outline."""
        short = min(picture.width, picture.height)
        indices = self._witnesses.indices(picture, [side / short for side in (60, 120, 240)])
        passage.indices += [index for index in indices if index.real > 0.95 and index.found > 0.5]
        self._count_votes(passage)

    def _indices(self, passage: Passage) -> list[IndexSeen]:
        return passage.mirrored if self._mirror + _mirror_evidence(passage) > 0 else passage.indices

    def _count_votes(self, passage: Passage) -> None:
        del passage.indices[:-_MOST_VOTES], passage.mirrored[:-_MOST_VOTES], passage.faces[:-_MOST_VOTES]
        indices = self._indices(passage)
        card, confidence = verdict(indices, passage.faces, self._threshold)
        enough = len(indices) >= (3 if passage.faces else 8) or len(passage.faces) >= (4 if indices else 2)
        passage.settled = (
            enough
            and confidence > max(self._threshold, 0.998 if indices else 0.995)
            and (card[-1] != "?" or not indices)
        )

    def finish(self) -> list[Sighting]:
        """End the passage in view, if any: the source has ended or failed, or the card has gone."""
        passage, self._passage = self._passage, None
        if passage is None or passage.turned_back or not passage.was_a_card:
            return []
        card, confidence = verdict(self._indices(passage), passage.faces, self._threshold)
        # A size that was misjudged would spoil every card after it, so one that gave no whole card is forgotten.
        self._card_height = max(passage.longest, passage.size.min() / 6) if passage.longest else None
        self._had_indices = bool(passage.indices or passage.mirrored) or not passage.faces
        if abs(self._mirror) < _MIRROR_KNOWN:
            self._mirror += _mirror_evidence(passage)
        kind = self._kind(passage, card)
        if kind is None:
            return []
        picture = None if passage.picture is None else jpeg(passage.picture)
        return [Sighting(card if kind in ("card", "returned") else UNREAD, confidence, self._time, picture, kind)]

    def _kind(self, passage: Passage, card: str) -> Kind | None:
        """None for a card that had been returned and is leaving again: it was counted the first time."""
        travel = passage.trail.travel if passage.trail else np.zeros(2)
        same, self._last_card = card == self._last_card, card
        returned, self._returned = self._returned, False
        if length(travel) > 0.4 * passage.size.min():
            way = travel / length(travel)
            if same and not returned and way @ self._way_out < -0.7:
                self._returned = True
                return "returned"
            self._way_out = way
        if returned and same:
            return None
        return "face up" if passage.looks_like("back") else "stop card" if passage.looks_like("plain") else "card"


def _is_part(outline: Outline, others: list[Outline], cover: Cover, picture: Pyramid) -> bool:
    """While the size of a card is not known, half of a two can pass for an ace lying across."""
    larger = [other for other in others if other.height > 1.2 * outline.height]
    unexplained = cover.pale * picture.width * picture.height > 1.25 * outline.height**2
    return (unexplained and cover.share < _FLOODED) or outline.hidden_by(larger) > 0.8


def _mirror_evidence(passage: Passage) -> float:
    """Above zero if this card reads better in a mirror. An A or an 8 reads alike, but is in the wrong corner."""

    def merit(indices: list[IndexSeen]) -> float:
        return sum(index.real * index.ranks.max() * (1 - 0.3 * index.right) for index in indices)

    return float(np.clip(merit(passage.mirrored) - merit(passage.indices), -3, 3))
