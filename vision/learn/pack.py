"""Learns a house's own deck from pictures of one pack in a known order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vision import crops
from vision.crops import RANKS, SUITS, Image
from vision.errors import VisionError
from vision.learn.lessons import Examples, Pack, taught
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import Outline, cut_face, cut_index
from vision.sabot.watcher import SabotWatcher
from vision.sighting import UNREAD

ORDER = tuple(rank + suit for suit in SUITS for rank in RANKS)
ORDER_IN_WORDS = "ace to king of spades, then hearts, diamonds and clubs"
HELD_OUT = frozenset(rank + SUITS[n % 4] for n, rank in enumerate(RANKS))
"""Whole cards are held out, one of each rank: two frames of one card are too alike to test each other."""
_FRAMES_A_CARD = 4
_JITTERS = 4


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
    pack: Pack

    @property
    def better(self) -> bool:
        gain, errors = self.after.exact - self.before.exact, self.after.wrong - self.before.wrong
        return gain >= 0 and errors <= 0 and (gain > 0 or errors < 0)


def frames_of_each_card(name: str, frames: Iterable[tuple[Image, float]], reader: Reader) -> list[list[Image]]:
    """Split a video of the pack being dealt into a few frames of each card, where it is most in view."""
    watcher = SabotWatcher(reader)
    cards: list[list[Image]] = []
    candidates: list[tuple[float, Image]] = []

    def take(sightings: Sequence[object]) -> None:
        cards.extend([frame for _, frame in candidates] for _ in sightings)
        if sightings:
            candidates.clear()
        if len(cards) > len(ORDER):
            raise VisionError(f"{name}: more than 52 cards passed; film one pack without jokers, {ORDER_IN_WORDS}")

    for frame, time in frames:
        take(watcher.feed(frame, time))
        if outline := watcher.card_in_view:
            candidates.append((float(np.abs(outline.centre / frame.shape[1::-1] - 0.5).max()), frame))
            candidates.sort(key=lambda candidate: candidate[0])
            del candidates[_FRAMES_A_CARD:]
        elif not watcher.busy:
            candidates.clear()
    take(watcher.finish())
    if len(cards) < len(ORDER):
        raise VisionError(f"{name}: {len(cards)} cards passed, not 52; film the whole pack, one card in view at a time")
    return cards


def _study(picture: Image, code: str, reader: Reader, pack: Pack, rng: np.random.Generator) -> None:
    pyramid = Pyramid(picture)
    outline = max(reader.outlines(pyramid), key=lambda outline: outline.found * outline.height**0.5, default=None)
    if outline is None:
        return
    rank, suit = RANKS.index(code[:-1]), SUITS.index(code[-1])

    def add(name: str, cutting: Image, answer: tuple[int, int]) -> None:
        pack[name].cuttings.append(cutting)
        pack[name].answers.append(answer)

    for turn in range(_JITTERS):
        corners = np.roll(outline.corners, 2 * turn, axis=0) + rng.normal(0, outline.height / 90, (4, 2))
        add("face_reader", cut_face(pyramid, Outline(corners, 1)), (min(rank, crops.FACES.index("court")), suit))
    # An unfamiliar letter may not pass for an index yet, so the finder's word and its place on the card must do.
    for index in reader.indices_of(pyramid, outline, least_real=0):
        if index.found > 0.4:
            for _ in range(_JITTERS):
                add(
                    "index_reader",
                    cut_index(pyramid, index.ends + rng.normal(0, index.height / 50, (2, 2))),
                    (rank, suit),
                )
            elsewhere = index.ends - index.ends.mean(axis=0) + outline.centre + rng.normal(0, outline.height / 10, 2)
            for ends in (index.ends[::-1], elsewhere):
                add("index_reader", cut_index(pyramid, ends), (crops.NOT_AN_INDEX, -1))


def _mark(reader: Reader, tests: list[tuple[Image, str]], tick: Callable[[], None]) -> Marks:
    exact = wrong = 0
    for picture, code in tests:
        read = [card.card for card in reader.read(picture) if card.card != UNREAD]
        partly = {code, f"{code[:-1]}?", "0?" if code[0] in "1JQK" else code}
        exact += read == [code]
        wrong += any(card not in partly for card in read)
        tick()
    return Marks(exact, wrong, len(tests))


def learn(name: str, cards: Sequence[Sequence[Image]], progress: Callable[[float], None]) -> Outcome:
    """`cards` holds the pictures of each card of `ORDER`. `progress` is told the share done."""
    shown = [(picture, code) for code, pictures in zip(ORDER, cards, strict=True) for picture in pictures]
    tests = [pair for pair in shown if pair[1] in HELD_OUT]
    shares = iter(np.linspace(0, 1, len(shown) + len(tests) + 1)[1:])
    reader, rng = Reader(), np.random.default_rng(0)
    pack = {reader_name: Examples([], []) for reader_name in ("index_reader", "face_reader")}
    for picture, code in shown:
        if code not in HELD_OUT:
            _study(picture, code, reader, pack, rng)
            progress(next(shares))
    _check_order(name, pack["face_reader"], reader)
    before, after = (_mark(each, tests, lambda: progress(next(shares))) for each in (reader, taught(pack)))
    return Outcome(before, after, pack)


def _check_order(name: str, faces: Examples, reader: Reader) -> None:
    """Pips can be counted on any deck, so they show a pack out of order, which would teach wrong values."""
    if not faces.cuttings:
        raise VisionError(f"{name}: no card was found; show each card whole, on a plain dark ground")
    read = reader.witnesses.read("face_reader", faces.cuttings)[0][:, : len(crops.FACES)].argmax(axis=1)
    answers = np.array(faces.answers)
    for rank, suit in np.unique(answers, axis=0):
        seen = read[(answers == (rank, suit)).all(axis=1)]
        if (seen == seen[0]).all() and seen[0] != rank and max(seen[0], rank) < crops.FACES.index("court"):
            place = f"card {13 * suit + rank + 1} should be {RANKS[rank]}{SUITS[suit]} but has {seen[0] + 1} pips"
            raise VisionError(f"{name}: {place}; put the pack in order, {ORDER_IN_WORDS}")
