"""Learns a house's own deck from one pack in a known order, and marks the reader before and after."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision import crops
from vision.crops import RANKS, SUITS, Image, project
from vision.errors import VisionError
from vision.learn.deck import BACK, STOP
from vision.learn.gather import ORDER, Progress
from vision.learn.lessons import Examples, Lessons
from vision.learn.likeness import Shown, cut_portrait
from vision.learn.order import check_order
from vision.read.detector import Detector
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import Outline, cut_face, cut_index
from vision.sighting import UNREAD

_JITTERS = 4
"""Cuttings of each face and index, each a little out of place as a finder's would be."""
_FAMILIAR = 0.6
"""The share of a pack that the shipped reader must get right to be believed about the rest."""
_VIEW_SIDE, _VIEW_LENGTH = 224, 160
"""Pixels along a test view, and at most along the card in it."""
_INDEX_FOUND = 0.4
"""The finder's score above which a mark in a corner is taught as that card's index."""


@dataclass(frozen=True)
class Marks:
    exact: int
    wrong: int
    """A stated card that is not the one shown."""
    frames: int


@dataclass(frozen=True, eq=False)
class Outcome:
    before: Marks
    after: Marks
    lessons: Lessons
    is_order_checked: bool = True
    """If not, the reader knew too few of the cards, and a person must check them."""

    @property
    def better(self) -> bool:
        gain, errors = self.after.exact - self.before.exact, self.after.wrong - self.before.wrong
        return gain >= 0 and errors <= 0 and (gain > 0 or errors < 0)

    @property
    def riskier(self) -> bool:
        """More cards are read, but more are read wrongly too. A clearer look at the pack may mend that."""
        return self.after.exact > self.before.exact and self.after.wrong > self.before.wrong


def _another_view(card: Shown, rng: np.random.Generator) -> Shown:
    """Turned, aslant, smaller and through other light and noise."""
    long = min(_VIEW_LENGTH, 0.9 * Outline(card.corners, 1).height)
    upright = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (0.35, 0.5) * long + rng.normal(0, long / 50, (4, 2))
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), (0, 0, 1)])
    corners = project(turn, upright) + _VIEW_SIDE / 2
    picture, seen = card.cut(corners, (_VIEW_SIDE, _VIEW_SIDE))
    lit = picture * rng.uniform(0.7, 1) * rng.uniform(0.93, 1.07, 3) + rng.normal(0, 3, picture.shape)
    return Shown(Pyramid(np.clip(lit, 0, 255).astype(np.uint8)), corners, Pyramid.mask(seen) if card.seen else None)


def _answer(detector: Detector, view: Shown) -> str:
    """What is said of the card in the middle: its code, its side if that is not the face, or `??`."""
    picture, outline = view.picture.halved(0), Outline(view.corners, 1)
    if view.seen:
        cards = [detector.name(picture, view.corners, view.seen.halved(0))]
    else:
        cards = [card for card in detector.read(picture, outline.height) if outline.holds(card.points.mean(axis=0))]
    if len(cards) != 1:
        return UNREAD
    return cards[0].card if cards[0].side == "face" else cards[0].side


def _fits(answer: str, label: str) -> bool:
    """Whether the answer is true, though it may not be the whole truth."""
    return answer in (label, f"{label[:-1]}?") or (answer == "0?" and label[:-1] in RANKS[9:])


def _marks(answers: Sequence[str], labels: Sequence[str]) -> Marks:
    pairs = list(zip(answers, labels, strict=True))
    wrong = sum(answer not in (UNREAD, BACK, STOP) and not _fits(answer, label) for answer, label in pairs)
    return Marks(sum(answer == label for answer, label in pairs), wrong, len(pairs))


def _labels(name: str, answers: Sequence[str], cards: Sequence[Shown]) -> list[str]:
    """Whatever follows the faces is a back, except that the last of several is the stop card if it has no pattern."""
    if stated := next((answer for answer in answers[len(ORDER) :] if answer not in (UNREAD, BACK, STOP)), None):
        raise VisionError(
            f"{name}: {stated} comes after the 52nd card; show each card once, then a back and the stop card"
        )
    labels = [*ORDER, *[BACK] * (len(cards) - len(ORDER))]
    if len(cards) > len(ORDER) + 1 and cards[-1].print.is_mostly_blank:
        labels[-1] = STOP
    return labels


def _study(card: Shown, code: str, reader: Reader, examples: dict[str, Examples], rng: np.random.Generator) -> None:
    """Adds cuttings for the two readers, which name a card that is too far covered for its portrait to."""
    picture, outline = card.picture, Outline(card.corners, 1)
    rank, suit = RANKS.index(code[:-1]), SUITS.index(code[-1])

    def add(name: str, cutting: Image, answer: tuple[int, int]) -> None:
        examples[name].cuttings.append(cutting)
        examples[name].answers.append(answer)

    # An unfamiliar letter may not pass for an index yet, so the finder's word and its place on the card must do.
    indices = [index for index in reader.indices_of(picture, outline, least_real=0) if index.found > _INDEX_FOUND]
    for index in indices:
        for _ in range(_JITTERS):
            add("index_reader", cut_index(picture, index.ends + rng.normal(0, index.height / 50, (2, 2))), (rank, suit))
        elsewhere = index.ends - index.ends.mean(axis=0) + outline.centre + rng.normal(0, outline.height / 10, 2)
        for ends in (index.ends[::-1], elsewhere):
            add("index_reader", cut_index(picture, ends), (crops.NOT_AN_INDEX, -1))
    for turn in range(_JITTERS if indices else 0):
        corners = np.roll(outline.corners, 2 * turn, axis=0) + rng.normal(0, outline.height / 90, (4, 2))
        add("face_reader", cut_face(picture, Outline(corners, 1)), (min(rank, crops.FACES.index("court")), suit))


def learn(name: str, cards: Sequence[Shown], reader: Reader, progress: Progress) -> Outcome:
    """`cards` are those of `ORDER`, then any backs and the stop card."""
    rng = np.random.default_rng(0)
    views = [_another_view(card, rng) for card in cards]
    shares = iter(np.linspace(0, 1, 2 * len(views) + 1)[1:])

    def answers(detector: Detector) -> list[str]:
        said = []
        for view in views:
            said.append(_answer(detector, view))
            progress(next(shares))
        return said

    before = answers(reader)
    labels, is_checked = _labels(name, before, cards), check_order(name, before)
    familiar = np.mean([_fits(*pair) for pair in zip(before, ORDER, strict=False)]) >= _FAMILIAR
    examples = {network: Examples([], []) for network in ("index_reader", "face_reader")}
    if familiar:
        for card, code in zip(cards, ORDER, strict=False):
            if not card.seen:
                _study(card, code, reader, examples, rng)
    portraits, seen = zip(*map(cut_portrait, cards), strict=True)
    lessons = Lessons(examples, labels, list(portraits), list(seen), bool(familiar))
    return Outcome(_marks(before, labels), _marks(answers(lessons.detector()), labels), lessons, is_checked)
