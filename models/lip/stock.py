"""The pictures that `trace` draws with: cards from the invented decks, ceilings, and dirt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from models.lip.columns import PATTERNS
from models.render.art import Art
from models.render.card import Printed, Style, print_card
from models.render.ink import Rng, pick
from models.render.lip import needs_the_whole_width
from models.render.styles import Designer
from vision.crops import RANKS, SUITS, Floats, Image

_SIZE = (200, 288)
_PATTERN = 64
"""Pixels each way. A pattern repeats beyond them."""


@dataclass(frozen=True, eq=False)
class Labels:
    """What each card of a stock is."""

    codes: list[str]
    """A card's code or just `face`; or `back` or `plain`."""
    needs_width: Floats
    """Whether a corner window cannot name it."""

    @cached_property
    def others(self) -> Floats:
        """The numbers of those that show no face."""
        return np.flatnonzero(np.isin(self.codes, ("back", "plain")))

    @cached_property
    def _faces(self) -> tuple[Floats, Floats, Floats]:
        faces = np.setdiff1d(np.arange(len(self.codes)), self.others)
        return faces, faces[~self.needs_width[faces]], faces[self.needs_width[faces]]

    def pack(self, rng: Rng, *, whole_width: bool, fair: bool) -> Floats:
        """The numbers of the faces that one rig deals. Those with no index are the hardest to follow."""
        faces, indexed, bare = self._faces
        wanted = indexed if not whole_width and (fair or rng.random() < 0.93) else pick(rng, (faces, faces, bare))
        pack: Floats = rng.choice(wanted if len(wanted) else faces, 52)
        return pack


@dataclass(frozen=True, eq=False)
class Stock:
    faces: Floats
    """One integer a pixel, with blue in its lowest byte."""
    labels: Labels

    @classmethod
    def of(cls, cards: Iterable[tuple[str, Printed, bool]]) -> "Stock":
        """From each card's code, its print, and whether it needs the whole width."""
        rows = [(code or ("plain" if card.plain else "back"), _packed(card.pixels), wide) for code, card, wide in cards]
        codes, faces, needs_width = zip(*rows, strict=True)
        return cls(np.stack(faces), Labels(list(codes), np.array(needs_width)))


def _packed(picture: Image) -> Floats:
    """The round corners are filled in, since the tracer cuts its own."""
    paper = np.median(picture[8:-8, 3:6], (0, 1)).astype(np.uint8)
    small = cv2.resize(np.where(picture[..., 3:] > 250, picture, paper), _SIZE, interpolation=cv2.INTER_AREA)
    small[..., 3] = 0
    return small.view(np.int32)[..., 0]


def one_deck(style: Style, rng: Rng, others: Iterable[Printed] = ()) -> Stock:
    """Its 52 cards, and any backs or stop cards."""
    codes, wide = map("".join, product(RANKS, SUITS)), needs_the_whole_width(style)
    faces = [(code, print_card(style, code, rng), wide) for code in codes]
    return Stock.of([*faces, *(("", card, False) for card in others)])


def many_decks(art: Art, count: int, seed: tuple[int, int]) -> Stock:
    """So many cards, each from a deck of its own, for training."""
    rng = np.random.default_rng(seed)
    designer = Designer(art, rng)

    def card(number: int) -> tuple[str, Printed, bool]:
        if number % 16 == 0:
            return "", pick(rng, (designer.back, designer.back, designer.stop))(), False
        if number % 100 == 1:
            return "face", designer.joker(), False
        family = rng.choice(["", "traditional", "black", "studio"], p=[0.84, 0.1, 0.03, 0.03])
        style = designer.unusual(family) if family else designer.style(no_index=0.16)
        return "face", _worn(designer.any_card(style), rng), needs_the_whole_width(style) or family == "studio"

    return Stock.of(map(card, range(count)))


def _worn(card: Printed, rng: Rng) -> Printed:
    """Four cards in ten have a soft print and uneven paper."""
    if rng.random() < 0.6:
        return card
    blots = rng.uniform(0.85, 1.03, (5, 4)).astype(np.float32)
    stain = cv2.resize(blots, card.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    colours = cv2.GaussianBlur(card.pixels[..., :3], (0, 0), rng.uniform(0.3, 1.3)) * stain[..., None]
    return replace(card, pixels=np.dstack([colours.clip(0, 255).astype(np.uint8), card.pixels[..., 3]]))


def patterns(rng: Rng) -> Floats:
    """`PATTERNS` ceilings, with lamps, tubes and beams; then as many patterns of dirt."""
    return np.stack([make(rng) for make in (_ceiling, _dirt) for _ in range(PATTERNS)])


def _soft(picture: Floats, sigma: float) -> Floats:
    """Blurred as if it repeated."""
    edge = min(_PATTERN, round(3 * sigma) + 1)
    return cv2.GaussianBlur(np.pad(picture, edge, "wrap"), (0, 0), sigma)[edge:-edge, edge:-edge]


def _ceiling(rng: Rng) -> Floats:
    cloud = _soft(rng.standard_normal((_PATTERN, _PATTERN), np.float32), rng.uniform(3, 10))
    room = np.exp(cloud / cloud.std() * rng.uniform(0.02, 0.5))
    for _ in range(rng.integers(8)):
        start = rng.integers(_PATTERN, size=2)
        end = start + rng.integers(-40, 40, 2) * rng.integers(2, size=2)
        cv2.line(room, start.tolist(), end.tolist(), (pick(rng, (0.3, 0.6, 3, 12)),), int(rng.integers(1, 5)))
    return _soft(room, rng.uniform(0.6, 2))


def _dirt(rng: Rng) -> Floats:
    dirt = np.zeros((_PATTERN, _PATTERN), np.float32)
    for _ in range(rng.integers(1, 25)):
        start = rng.integers(_PATTERN, size=2)
        end = start + rng.integers(-12, 12, 2) * (rng.random() < 0.25)
        cv2.line(dirt, start.tolist(), end.tolist(), (rng.random(),), int(rng.integers(1, 3)))
    return _soft(dirt, rng.uniform(0.4, 1.3))
