"""The two witnesses to a card: its corner indices, and its whole face. Each is found, cut out upright, and read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources.abc import Traversable
from itertools import product
from typing import Any

import cv2
import numpy as np

from vision import crops
from vision.crops import Floats, Image, homography, project, similarity
from vision.read import weights
from vision.read.edges import snapped
from vision.read.pyramid import Pyramid

_FOUND = 0.15
"""The finders are asked to be generous: the readers throw out what is not an index or a card."""
_CUT = 0.9
"""An index at the picture's edge may have lost part of its rank, so it cannot give a value by itself."""
SURE = 0.8
"""The finder's score above which an outline is a card, whatever else is in the picture."""
_FAMILIAR, _CERTAIN_FACE = 0.9, 0.998
"""The face reader's confidence in a kind of card that it knows, and in a rank that nothing else passes for."""
_SURE_OUTLINE_ODDS = 20
"""How much such an outline, with all its edges seen, tells against the face reader's taking it for something else."""
_SECOND_ZOOM = 0.95
"""Of the second look at a face, in case its outline was found a little small."""
_CERTAIN = (0.995, 0.98, 0.5)
"""The chances of being an index and of its rank, and the finder's score, above which an index is hardly ever false."""
_BLACK, _MUCH_BLACK = 0.45, 0.25
"""Of the brightest print, the level below which a pixel is black; and the share of a black court that is so."""
_MOST = 400
"""Candidates kept from one look, which bounds the time spent on a picture that is all pattern."""
_RANK_OF_GLYPH = np.array([[crops.FOREIGN.get(g, g) == rank for rank in crops.RANKS] for g in crops.GLYPHS], float)
_RANKS_OF_FACE = np.array(
    [[kind == rank or (kind == "court" and rank in "JQK") for rank in crops.RANKS] for kind in crops.FACES], float
)
UNIT_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], float)
_GRID = np.array(list(product(np.linspace(0.05, 0.95, 10), repeat=2)))
INDEX_ANSWERS = (len(crops.GLYPHS) + 1, 4, 2, 4)
FACE_ANSWERS = (len(crops.FACES), 4)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True), dtype=float)
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def length(vectors: Floats) -> Any:
    return np.hypot(vectors[..., 0], vectors[..., 1])


@dataclass(frozen=True, eq=False)
class IndexSeen:
    ends: Floats
    """The top of the rank and the bottom of the suit."""
    found: float
    real: float
    """The chance that it is an index at all."""
    ranks: Floats
    suits: Floats
    right: float
    """The chance that, seen upright, it stands in its card's right-hand corner."""

    @cached_property
    def height(self) -> float:
        return float(length(self.ends[1] - self.ends[0]))

    @cached_property
    def axes(self) -> Floats:
        """Unit vectors to its right and down it."""
        x, y = (self.ends[1] - self.ends[0]) / self.height
        return np.array([[y, -x], [x, y]])

    @property
    def is_certain(self) -> bool:
        return bool(np.greater((self.real, self.ranks.max(), self.found), _CERTAIN).all())

    @property
    def rank_span(self) -> Floats:
        """The top corners of its rank, and the foot of its suit."""
        reach = 0.22 * self.height * self.axes[0]
        return np.array([self.ends[0] - reach, self.ends[0] + reach, self.ends[1]])


@dataclass(frozen=True, eq=False)
class Outline:
    corners: Floats
    """Clockwise from the start of a short side; hidden corners are where the finder expects them."""
    found: float
    edges: int = 0
    """The sides along which the card was seen to give way to the table."""

    @cached_property
    def centre(self) -> Floats:
        centre: Floats = self.corners.sum(axis=0) / 4
        return centre

    @cached_property
    def height(self) -> float:
        return float(length(self.corners[:1:-1] - self.corners[:2]).sum() / 2)

    @property
    def is_sure(self) -> bool:
        return self.found > SURE and self.edges == 4

    def holds(self, point: Floats) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), point.tolist(), False) >= 0

    def hidden_by(self, others: "Iterable[Outline]") -> float:
        """The share of this outline that lies inside any of the others."""
        grid = project(homography(UNIT_CORNERS, self.corners), _GRID)
        inside = np.zeros(len(grid), bool)
        for other in (other for other in others if length(other.centre - self.centre) < other.height + self.height):
            inside |= np.abs(project(homography(other.corners, UNIT_CORNERS), grid) - 0.5).max(axis=1) < 0.52
        return float(inside.mean())

    def overlap(self, other: "Outline") -> float:
        """The area that two outlines share, over the area of the larger."""
        a, b = self.corners.astype(np.float32), other.corners.astype(np.float32)
        return float(cv2.intersectConvexConvex(a, b)[0] / max(cv2.contourArea(a), cv2.contourArea(b)))


@dataclass(frozen=True, eq=False)
class FaceSeen:
    outline: Outline
    kinds: Floats
    """Chances, in the order of `crops.FACES`."""
    suits: Floats
    colour: Floats = field(default_factory=lambda: np.zeros(3))
    """Its median blue, green and red."""
    is_dark: bool = False
    """Whether so much of it is black that its print may be paler than its paper."""

    def chance(self, kind: str) -> float:
        return float(self.kinds[crops.FACES.index(kind)])

    @cached_property
    def ranks(self) -> Floats:
        """How well it suits each rank. A court with no giant letter suits all three."""
        ranks: Floats = self.kinds @ _RANKS_OF_FACE
        return ranks

    @cached_property
    def face_up(self) -> float:
        """The chance that it is the face of one of the 52 cards."""
        return float(self.kinds @ _RANKS_OF_FACE.max(axis=1))

    @property
    def is_familiar(self) -> bool:
        """Whether the reader has little doubt of what kind of card it is, be that only a joker."""
        return max(self.kinds.max(), self.face_down) > _FAMILIAR

    @property
    def is_plain_to_see(self) -> bool:
        """Edged all round and of one certain rank. That is a card, however little the finder thought of it."""
        return self.outline.edges == 4 and bool(self.ranks.max() > _CERTAIN_FACE)

    @property
    def face_down(self) -> float:
        """The chance that it is a back, or the stop card."""
        return self.chance("back") + self.chance("plain")


def cut_index(picture: Pyramid, ends: Floats) -> Image:
    matrix = similarity(ends, crops.INDEX_ENDS)
    return picture.crop(matrix, crops.INDEX_SIZE, length(matrix[0, :2]))


def cut_face(picture: Pyramid, outline: Outline, border: int = cv2.BORDER_REPLICATE) -> Image:
    tall = crops.FACE_CORNERS[3, 1] - crops.FACE_CORNERS[0, 1]
    return picture.crop(homography(outline.corners, crops.FACE_CORNERS), crops.FACE_SIZE, tall / outline.height, border)


def cut_seen_face(picture: Pyramid, shown: Pyramid, outline: Outline) -> tuple[Image, float]:
    """The face, grey wherever the mask `shown` does not hold it; and the share of it that is held."""
    (left, top), (right, bottom) = crops.FACE_CORNERS[::2].astype(int) + [[1], [0]]
    held = cut_face(shown, outline, cv2.BORDER_CONSTANT)[top:bottom, left:right] > 127
    cutting = cut_face(picture, outline)
    cutting[~np.pad(held, ((top, len(cutting) - bottom), (left, cutting.shape[1] - right)), "edge")] = crops.UNSEEN
    return cutting, float(held.mean())


def cut_card(picture: Pyramid, outline: Outline) -> Image:
    """For people to look at."""
    scale = np.ptp(crops.PORTRAIT_CORNERS[:, 1]) / outline.height
    return picture.crop(homography(outline.corners, crops.PORTRAIT_CORNERS), crops.PORTRAIT_SIZE, scale)


def _turned(cutting: Image) -> Image:
    matrix = cv2.getRotationMatrix2D(((crops.FACE_SIZE[0] - 1) / 2, (crops.FACE_SIZE[1] - 1) / 2), 180, _SECOND_ZOOM)
    return cv2.warpAffine(cutting, matrix, crops.FACE_SIZE, borderMode=cv2.BORDER_REPLICATE)


def face_colour(cutting: Image) -> Floats:
    pixels = cutting[8:-8:4, 6:-6:4].reshape(-1, 3)
    seen = pixels[(pixels != crops.UNSEEN).any(axis=1)]
    return np.median(seen if len(seen) else pixels, axis=0)


def _is_dark(cutting: Image) -> bool:
    pixels = cutting[::2, ::2].reshape(-1, 3)
    levels = pixels[(pixels != crops.UNSEEN).any(axis=1)].max(axis=1)
    return bool(levels.size and np.mean(levels < _BLACK * np.percentile(levels, 99)) > _MUCH_BLACK)


def _brightened(picture: Image) -> Image:
    levels = picture[::4, ::4].ravel()
    rank = levels.size - 1 - levels.size // 300
    top = float(np.partition(levels, rank)[rank])
    return picture if top > 150 else cv2.convertScaleAbs(picture, alpha=min(6, 190 / max(top, 1)))


def _distinct(points: Floats, scores: Floats, apart: float) -> list[int]:
    """The best of each cluster of candidates; `apart` is in their own sizes."""
    centres, sizes = points.mean(axis=1), length(points[:, -1] - points[:, 0])
    order, kept = np.argsort(-scores), list[int]()
    while order.size and len(kept) < _MOST:
        best, order = order[0], order[1:]
        kept.append(int(best))
        unlike = np.abs(np.log(sizes[order] / sizes[best])) > 0.3
        order = order[unlike | (length(centres[order] - centres[best]) > apart * sizes[best])]
    return kept


class Witnesses:
    def __init__(self, folder: Traversable, calibration: weights.Calibration, lessons: dict[str, Floats]) -> None:
        """`lessons` holds, for a reader, what `vision.learn.pack` adds to its answers for each of its features."""
        self._networks = {name: weights.network(folder, name) for name in weights.NETWORKS}
        self._calibration = calibration
        self._lessons = lessons

    def _find(
        self, name: str, picture: Pyramid, scales: Iterable[float], around: Floats | None, turned: bool = False
    ) -> tuple[Floats, Floats]:
        count, multiple, (low, high) = (
            (2, 16, crops.INDEX_HEIGHTS) if name == "index_finder" else (4, 32, crops.CARD_HEIGHTS)
        )
        points, scores = [np.empty((0, count, 2))], [np.empty(0)]
        for scale in scales:
            window, back = picture.window(scale, around, multiple)
            if turned:
                back = back @ [[0, 1, 0], [-1, 0, len(window) - 1], [0, 0, 1]]
                window = cv2.rotate(window, cv2.ROTATE_90_CLOCKWISE)
            score, place = (out[0] for out in self._networks[name].run(None, {"pictures": _brightened(window)[None]}))
            place = place.reshape(-1, count, 2)
            sizes = length(place[:, -1] - place[:, 0])
            good = (score > _FOUND) & (sizes > 0.7 * low) & (sizes < 1.3 * high)
            points.append(project(back, place[good]))
            scores.append(score[good])
        return np.concatenate(points), np.concatenate(scores)

    def read(self, name: str, cuttings: list[Image]) -> tuple[Floats, Floats]:
        """A reader's raw answers, and the features that it drew them from."""
        answers, features = self._networks[name].run(None, {"pictures": np.stack(cuttings)})
        return answers + features @ self._lessons[name] if name in self._lessons else answers, features

    def _read_indices(self, picture: Pyramid, ends: Floats) -> tuple[Floats, Floats]:
        """The reader's answers, and the ends as it corrects them."""
        matrices = [similarity(pair, crops.INDEX_ENDS) for pair in ends]
        answers, _ = self.read("index_reader", [cut_index(picture, pair) for pair in ends])
        better = crops.INDEX_ENDS + answers[:, -4:].reshape(-1, 2, 2) * crops.ENDS_UNIT
        return answers, np.array([project(np.linalg.inv(m), b) for m, b in zip(matrices, better, strict=True)])

    def indices(
        self, picture: Pyramid, scales: Iterable[float], around: Floats | None = None, least_real: float = 0.5
    ) -> list[IndexSeen]:
        ends, scores = self._find("index_finder", picture, scales, around)
        kept = _distinct(ends, scores, 0.16)
        if not kept:
            return []
        answers, ends = self._read_indices(picture, ends[kept])
        hopeful = softmax(answers[:, : INDEX_ANSWERS[0]])[:, crops.NOT_AN_INDEX] <= 1 - least_real / 16
        if not hopeful.any():
            return []
        second, ends = self._read_indices(picture, ends[hopeful])
        answers = (0.3 * answers[hopeful] + 0.7 * second) / self._calibration.index_temperature
        glyphs, suits, sides, _ = np.split(answers, np.cumsum(INDEX_ANSWERS)[:-1], axis=1)
        seen = [
            IndexSeen(
                pair,
                score,
                (1 - softmax(glyph)[-1]) * (1 if is_whole(pair, picture) else _CUT),
                softmax(glyph[:-1]) @ _RANK_OF_GLYPH,
                softmax(suit),
                softmax(side)[1],
            )
            for pair, score, glyph, suit, side in zip(ends, scores[kept][hopeful], glyphs, suits, sides, strict=True)
        ]
        distinct: list[IndexSeen] = []
        for index in sorted(seen, key=lambda index: -index.real * index.ranks.max() * index.found**0.3):
            if index.real >= least_real and not any(same_ink(index, other) for other in distinct):
                distinct.append(index)
        return distinct

    def outlines(
        self,
        picture: Pyramid,
        scales: Iterable[float],
        around: Floats | None = None,
        least: float = 0.3,
        turned: bool = False,
    ) -> list[Outline]:
        """Those that the finder scores at `least`, and fainter ones that have an edge all round."""
        corners, scores = self._find("card_finder", picture, scales, around, turned)
        distinct: list[Outline] = []
        for n in _distinct(corners, scores, 0.1):
            outline = Outline(corners[n], float(scores[n]))
            if not cv2.isContourConvex(outline.corners.astype(np.float32)):
                continue
            if all(outline.overlap(other) < 0.75 for other in distinct):
                better, edges = snapped(picture, outline.corners, outline.height)
                outline = Outline(better, outline.found, edges)
                if (outline.found >= least or edges == 4) and all(outline.overlap(o) < 0.75 for o in distinct):
                    distinct.append(outline)
        return distinct

    def faces(self, picture: Pyramid, outlines: list[Outline]) -> list[FaceSeen]:
        return self._faces([cut_face(picture, outline) for outline in outlines], outlines) if outlines else []

    def face(self, cutting: Image, outline: Outline) -> FaceSeen:
        return self._faces([cutting], [outline])[0]

    def _faces(self, cuttings: list[Image], outlines: list[Outline]) -> list[FaceSeen]:
        """Each face is read twice: as it is, and upside down with a little more of what lies round it."""
        answers, _ = self.read("face_reader", cuttings + [_turned(cutting) for cutting in cuttings])
        answers = answers.reshape(2, len(outlines), -1).mean(axis=0)
        answers /= self._calibration.face_temperature
        answers[[outline.is_sure for outline in outlines], crops.FACES.index("other")] -= np.log(_SURE_OUTLINE_ODDS)
        kinds, suits = map(softmax, np.split(answers, FACE_ANSWERS[:1], axis=1))
        looks = map(face_colour, cuttings), map(_is_dark, cuttings)
        return [FaceSeen(*parts) for parts in zip(outlines, kinds, suits, *looks, strict=True)]


def is_whole(ends: Floats, picture: Pyramid) -> bool:
    x, y = 0.22 * (ends[1] - ends[0])
    points = np.array([ends[0] + (y, -x), ends[0] - (y, -x), ends[1]])
    return bool((points > 0).all() and (points < (picture.width, picture.height)).all())


def same_ink(index: IndexSeen, other: IndexSeen) -> bool:
    across, down = np.abs(other.axes @ (index.ends - other.ends).mean(axis=0)) / max(index.height, other.height)
    alike = index.ranks.argmax() == other.ranks.argmax() and index.suits.argmax() == other.suits.argmax()
    return bool(across < (0.27 if alike else 0.17) and down < 0.6)
