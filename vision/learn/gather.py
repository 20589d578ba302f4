"""Picks out each card of one pack, in order, from however it was shown: four rows, a photo each, or a video."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from itertools import islice
from pathlib import Path

import numpy as np

from vision.crops import RANKS, SUITS, Image
from vision.errors import VisionError
from vision.learn import shapes
from vision.learn.dealt import OnTheTable, PastTheSabot
from vision.learn.likeness import Shown
from vision.read.pyramid import Pyramid
from vision.read.reader import Reader
from vision.read.witnesses import Outline
from vision.sources.frames import Source, watched
from vision.sources.photos import ENDINGS, open_photo

Progress = Callable[[float], None]
"""Is told the share done."""

ORDER = tuple(rank + suit for suit in SUITS for rank in RANKS)
ORDER_IN_WORDS = "ace to king of spades, then hearts, diamonds and clubs"
MOST_CARDS = len(ORDER) + 4
"""After the faces may come up to three backs, and the stop card."""
_PHOTO_SIDE = 1000
"""Pixels. One card needs no more."""
_LIKELY = 0.4
"""The finder's score above which an outline is counted in a row."""
_SIZE_SPREAD = 0.4
"""How far a card's length may be from the usual in one photo, as a logarithm. Perspective takes most of it."""


def _likely(reader: Reader, picture: Pyramid) -> list[Outline]:
    """Outlines of about one size, none over another."""
    outlines = [outline for outline in shapes.candidates(reader, picture) if outline.found > _LIKELY]
    usual = np.median([outline.height for outline in outlines] or [1])
    off = {outline: abs(np.log(outline.height / usual)) for outline in outlines}
    kept: list[Outline] = []
    for outline in sorted(outlines, key=lambda outline: 2 * off[outline] - outline.found):
        if off[outline] < _SIZE_SPREAD and outline.hidden_by(kept) < 0.3:
            kept.append(outline)
    return kept


def _rows(outlines: list[Outline]) -> list[list[Outline]]:
    """From the top. Each card continues the row whose last card is most nearly level, so rows may slope."""
    rows: list[list[Outline]] = []
    for outline in sorted(outlines, key=lambda outline: outline.centre[0]):
        drops = [abs(row[-1].centre[1] - outline.centre[1]) for row in rows]
        if drops and min(drops) < np.ptp(outline.corners[:, 1]) / 2:
            rows[int(np.argmin(drops))].append(outline)
        else:
            rows.append([outline])
    every = np.array([(row[-1].centre - row[0].centre) for row in rows]).sum(axis=0) if rows else np.zeros(2)
    slope = every[1] / max(every[0], 1)
    return sorted(rows, key=lambda row: row[0].centre[1] - slope * row[0].centre[0])


def in_rows(name: str, picture: Image, reader: Reader) -> list[Shown]:
    """One suit a row, with any backs and the stop card in a fifth."""
    pyramid = Pyramid(picture)
    rows = _rows(_likely(reader, pyramid))
    counts = [len(row) for row in rows]
    if counts[:4] != [len(RANKS)] * 4 or sum(counts) > MOST_CARDS:
        found = f"rows of {', '.join(map(str, counts[:8]))} cards were found" if rows else "no card was found"
        raise VisionError(
            f"{name}: {found}, not four rows of 13; lay the cards apart on a plain cloth, with the aces down the left"
        )
    return [Shown(pyramid, outline.corners) for row in rows for outline in row]


def alone(name: str, picture: Image, reader: Reader) -> Shown:
    if card := shapes.chief_card(reader, picture):
        return card
    raise VisionError(f"{name}: no card was found; show the card whole, on a plain cloth of another colour")


def _is_a_pack(cards: Sized) -> bool:
    return len(ORDER) <= len(cards) <= MOST_CARDS


def _no_pack(name: str, count: int) -> VisionError:
    passed = f"more than {MOST_CARDS}" if count > MOST_CARDS else count
    return VisionError(f"{name}: {passed} cards passed, not 52; show one pack without jokers, one card at a time")


def in_video(name: str, frames: Callable[[], Iterable[tuple[Image, float]]], reader: Reader) -> list[Shown]:
    """Dealt past the sabot's camera, or else laid one at a time under an overhead one. `frames` plays it afresh."""
    counts = []
    for watcher in (PastTheSabot(reader), OnTheTable(reader)):
        cards = list(islice((card for _, cards in watched(frames(), watcher) for card in cards), MOST_CARDS + 1))
        if _is_a_pack(cards):
            return cards
        counts.append(len(cards))
    raise _no_pack(name, min(counts, key=lambda count: abs(count - len(ORDER))))


def on_camera(name: str, dealt: list[Shown], last_picture: Image | None, reader: Reader) -> list[Shown]:
    """The rows that the picture shows, or else the cards that were dealt."""
    try:
        if last_picture is not None:
            return in_rows(name, last_picture, reader)
    except VisionError:
        if not dealt:
            raise
    if not _is_a_pack(dealt):
        raise _no_pack(name, len(dealt))
    return dealt


def _by_number(path: Path) -> list[str]:
    """So that 10.jpg comes after 9.jpg, however the shell sorted them."""
    return [part.zfill(20) if part.isdigit() else part.lower() for part in re.split(r"(\d+)", str(path))]


def _played(video: Path, progress: Progress) -> Iterator[tuple[Image, float]]:
    source = Source(str(video))
    for frame in source:
        progress(min(1, source.delivered / max(source.promised, 1)))
        yield frame


def from_files(files: Sequence[Path], reader: Reader, progress: Progress) -> list[Shown]:
    """A video, one photo of four rows, or a photo of each card, perhaps in a folder."""
    first = files[0]
    if len(files) == 1 and first.is_dir():
        files = [file for file in first.iterdir() if file.suffix.lower() in ENDINGS and file.name[0] != "."]
    elif len(files) == 1 and first.suffix.lower() not in ENDINGS:
        return in_video(str(first), lambda: _played(first, progress), reader)
    if len(files) == 1:
        return in_rows(str(files[0]), open_photo(files[0]), reader)
    if not _is_a_pack(files):
        raise VisionError(f"{first}: {len(files)} photos, not 52; give one of each card, {ORDER_IN_WORDS}")
    cards = []
    for file in sorted(files, key=_by_number):
        cards.append(alone(str(file), open_photo(file, _PHOTO_SIDE), reader))
        progress(len(cards) / len(files))
    return cards
