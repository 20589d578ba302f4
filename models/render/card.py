"""Prints one card in a given style, and says where its indices are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import cv2
import numpy as np

from models.render.ink import Colour, Rng, cloud, fit, pick, stamp, write
from vision.crops import FOREIGN, RANKS, Floats, Image

HEIGHT = 288
_DARK_PAPER = 100
"""Grey levels below which paper takes foil, since ink would not show."""

_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
LAYOUTS: dict[str, Sequence[tuple[float, float]]] = {
    "A": [(0, 0)],
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}
LETTERS = {"english": {}, "french": {"A": "1", "J": "V", "Q": "D", "K": "R"}, "german": {"J": "B", "Q": "D"}}


@dataclass(frozen=True)
class Giants:
    """A studio card: at each end a giant rank beside its suit, and between the ends a code for a scanner."""

    rank: tuple[float, float]
    suit: tuple[float, float]
    """The width and height of each."""
    inset: tuple[float, float]
    """From the card's side and end to the centre of each."""
    bars: tuple[float, float]
    """The width and height of the bar code."""
    bars_at_sides: bool
    suit_first: bool
    underlined: bool
    """Whether 6 and 9 have a line beneath."""


@dataclass(frozen=True)
class Style:
    """One deck's design. Lengths are in pixels of a card `HEIGHT` high."""

    glyphs: Mapping[str, Image]
    pips: Mapping[str, Image]
    small_pips: Mapping[str, Image]
    courts: Mapping[str, Sequence[Image]]
    """By suit: jack, queen and king, on white."""
    language: str = "english"
    corners: int = 2
    width: int = 206
    rank_height: float = 38
    rank_width: float = 23
    suit_height: float = 24
    gap: float = 5
    margin: tuple[float, float] = (8, 12)
    pip_height: float = 50
    pip_aspect: float = 0.84
    spread: tuple[float, float] = (42, 88)
    """From the centre to the outermost pips."""
    court_scale: tuple[float, float] = (0.68, 0.8)
    frame: Colour | None = None
    border: float = 0
    """How far outside the indices a line runs round a court card; 0 for none."""
    court_pip: bool = False
    """Whether courts have a large pip hard by the index."""
    tint: Colour | None = None
    ornate_ace: float = 0
    eight_in_columns: bool = False
    paper: Colour = (250, 252, 252)
    red: Colour = (40, 30, 205)
    black: Colour = (28, 24, 24)
    edge: float = 0.8
    radius: int = 12
    """Of the card's corners."""
    pips_turn: bool = True
    """Whether the pips of the lower half are upside down."""
    stencil: float = 0
    """How far a pip may stray from its place, as those brushed through a stencil do."""
    inner_reach: float = 1
    """How much further out than is usual the middle pips of a 7, 8 or 10 stand."""
    stamped: float = 0
    """The share of cards that bear a duty stamp or an owner's mark."""
    studio: Giants | None = None
    wear: float = 0
    """How deep the stains of age are, or the shine of foil, as a share of the light."""


@dataclass(frozen=True)
class Index:
    ends: Floats
    """The top of the rank and the bottom of the suit."""
    rank_box: Floats
    suit_box: Floats
    right: bool
    """Whether, seen upright, it stands in the card's right-hand corner."""


@dataclass(frozen=True)
class Printed:
    """Anything flat that may lie on a table."""

    pixels: Image
    """BGRA."""
    kind: str
    """One of `vision.crops.FACES`, or `stop`."""
    suit: str = ""
    glyph: str = ""
    indices: Sequence[Index] = field(default=())
    is_card: bool = True
    plain: bool = False
    """Whether it is one colour all over, so that only its colour tells a back from the stop card."""

    @property
    def code(self) -> str:
        return FOREIGN.get(self.glyph, self.glyph) + self.suit

    @cached_property
    def corners(self) -> Floats:
        height, width = self.pixels.shape[:2]
        return np.subtract([[0, 0], [width, 0], [width, height], [0, height]], 0.5)

    @cached_property
    def halvings(self) -> list[Image]:
        levels = [self.pixels]
        for _ in range(3):
            levels.append(cv2.pyrDown(levels[-1]))
        return levels


@lru_cache(64)
def _outline(width: int, height: int, radius: int) -> tuple[Image, tuple[Image, ...]]:
    alpha = np.zeros((height, width), np.uint8)
    inner = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (width - 2 * radius - 1, height - 2 * radius - 1) + radius
    cv2.fillPoly(alpha, [inner], (255,))
    cv2.polylines(alpha, [inner], True, (255,), 2 * radius, cv2.LINE_AA)
    return alpha, np.nonzero(cv2.erode(alpha, np.ones((3, 3), np.uint8), borderValue=(0,)) < 128)


def cut(paper: Image, edge: float = 0.8, radius: int = 12) -> Image:
    """Round the corners, and darken the rim as a cut edge looks."""
    alpha, rim = _outline(paper.shape[1], paper.shape[0], radius)
    paper[rim] = paper[rim] * edge
    return cv2.merge([paper, alpha])


def blank(width: int, colour: Colour, height: int = HEIGHT) -> Image:
    paper = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(paper, (0, 0), (width, height), colour, -1)
    return paper


def overprint(paper: Image, picture: Image, width: float, height: float) -> None:
    """Print a picture drawn on white in the middle of the paper."""
    picture = fit(picture, min(width, paper.shape[1]), min(height, paper.shape[0]))
    top, left = (paper.shape[0] - picture.shape[0]) // 2, (paper.shape[1] - picture.shape[1]) // 2
    area = paper[top : top + picture.shape[0], left : left + picture.shape[1]]
    area[:] = cv2.multiply(area, picture, scale=1 / 255)


def _print_pips(paper: Image, style: Style, rank: str, suit: str, ink: Colour, rng: Rng) -> None:
    x, y = style.width / 2, HEIGHT / 2
    ornate = rank == "A" and style.ornate_ace and (suit == "S" or rng.random() < 0.2)
    height = style.ornate_ace if ornate else style.pip_height
    pip = fit(style.pips[suit], height * style.pip_aspect * (0.92 if suit == "D" else 1), height)
    for across, down in _EIGHT if rank == "8" and style.eight_in_columns else LAYOUTS[rank]:
        if across == 0 and abs(down) < 1:
            down = np.clip(down * style.inner_reach, -0.72, 0.72)
        place = np.multiply((across, down), style.spread) + (rng.normal(0, style.stencil, 2) if style.stencil else 0)
        stamp(paper, pip[::-1] if down > 0 and style.pips_turn else pip, x + place[0], y + place[1], ink)
    if ornate and rng.random() < 0.6:
        _engrave(paper, pip, style, ink, rng)
    elif ornate:
        for _ in range(rng.integers(0, 28)):
            off, down = rng.normal(0, height / 7, 2)
            axes, turn = rng.integers(2, int(height / 5), 2).tolist(), rng.uniform(0, 180)
            for side in (1, -1):
                centre = (int(x + side * off), int(y + down))
                cv2.ellipse(paper, centre, axes, side * turn, 0, 360, style.paper, 1 + int(turn) % 2, cv2.LINE_AA)
    if ornate or (rank in "A27" and rng.random() < 0.1):
        for line in range(rng.integers(0, 4)):
            write(paper, rng, x, y + height / 2 + 12 + 13 * line, rng.uniform(5, 10), style.black)
    if ornate and rng.random() < 0.5:
        write(paper, rng, x, y - height / 2 - 14, rng.uniform(8, 18), style.black)


def _engrave(paper: Image, pip: Image, style: Style, ink: Colour, rng: Rng) -> None:
    """A maker's ace: a grey pip with lines that follow its edge, a figure inside, and a medallion."""
    x, y, high = style.width / 2, HEIGHT / 2, pip.shape[0]
    depth = cv2.distanceTransform(np.pad(pip > 127, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    court = pick(rng, pick(rng, list(style.courts.values())))
    figure = cv2.resize(cv2.cvtColor(court, cv2.COLOR_BGR2GRAY), pip.shape[::-1], interpolation=cv2.INTER_AREA)
    figure = np.minimum(figure, figure[:, ::-1]) if rng.random() < 0.7 else figure
    rim = np.where(np.sin(depth / rng.uniform(0.8, 3) + rng.uniform(0, 7)) > -0.3, rng.uniform(110, 255), 0)
    bare = np.where(depth > rng.uniform(4, 22), figure * rng.uniform(0.5, 1), rim) * (depth > rng.uniform(0, 2))
    stamp(paper, bare.astype(np.uint8), x, y, style.paper)
    if rng.random() < 0.6:
        centre, radius = (int(x), int(y + rng.uniform(-0.18, 0.05) * high)), int(high * rng.uniform(0.08, 0.16))
        cv2.circle(paper, centre, radius + 3, style.paper, -1, cv2.LINE_AA)
        cv2.circle(paper, centre, radius, ink, pick(rng, (-1, 2)), cv2.LINE_AA)
        stamp(paper, fit(pick(rng, list(style.glyphs.values())), radius, 1.3 * radius), *centre, style.paper)


def _print_court_marks(paper: Image, style: Style, suit: str, ink: Colour) -> None:
    left, top = (max(2, int(margin - style.border)) for margin in style.margin)
    if style.border:
        cv2.rectangle(paper, (left, top), (style.width - left, HEIGHT - top), style.black, 1)
    if style.court_pip:
        pip = fit(style.pips[suit], style.pip_height * style.pip_aspect, style.pip_height)
        x, y = style.margin[0] + 1.15 * style.rank_width + pip.shape[1] / 2, style.margin[1] + 0.7 * pip.shape[0]
        stamp(paper, pip, x, y, ink)
        stamp(paper, pip[::-1], style.width - x, HEIGHT - y, ink)


def _print_indices(paper: Image, style: Style, glyph: str, suit: str, ink: Colour) -> list[Index]:
    shape, eight = style.glyphs[glyph].shape, style.glyphs["8"].shape
    wide = style.rank_width * min(shape[1] / shape[0] / (eight[1] / eight[0]), 1.4)
    letter = fit(style.glyphs[glyph], wide, style.rank_height * (1.06 if glyph == "Q" else 1))
    sign = fit(style.small_pips[suit], style.suit_height * style.pip_aspect, style.suit_height)
    inset, top = style.margin[0] + max(style.rank_width * 0.6, wide / 2 - 2), style.margin[1]
    bottom = top + letter.shape[0] + style.gap + sign.shape[0]
    half = max(wide, sign.shape[1]) / 2 + 1
    indices = []
    for turned in (False, True):
        for right in (False, True)[: style.corners // 2]:
            x = style.width - inset if right else inset
            cv2.rectangle(paper, (int(x - half), int(top - 2)), (int(x + half), int(bottom + 2)), style.paper, -1)
            stamp(paper, letter, x, top + letter.shape[0] / 2, ink)
            stamp(paper, sign, x, bottom - sign.shape[0] / 2, ink)
            points = np.array(
                [
                    [(x, top), (x, bottom)],
                    [(x - wide / 2, top), (x + wide / 2, top + letter.shape[0])],
                    [(x - sign.shape[1] / 2, bottom - sign.shape[0]), (x + sign.shape[1] / 2, bottom)],
                ]
            )
            ends, rank_box, suit_box = ((style.width, HEIGHT) - points if turned else points) - 0.5
            indices.append(Index(ends, rank_box, suit_box, right))
        paper[:] = cv2.flip(paper, -1)
    return indices


def _print_giants(paper: Image, style: Style, giants: Giants, glyph: str, suit: str, ink: Colour, rng: Rng) -> None:
    shape, eight = style.glyphs[glyph].shape, style.glyphs["8"].shape
    wide = min(giants.rank[0] * shape[1] / shape[0] / (eight[1] / eight[0]), 0.47 * style.width)
    letter, sign = fit(style.glyphs[glyph], wide, giants.rank[1]), fit(style.pips[suit], *giants.suit)
    left, y = giants.inset
    rank_x, suit_x = max(left, wide / 2 + 6), style.width - left
    if giants.suit_first:
        rank_x, suit_x = style.width - rank_x, left
    bars = np.repeat(rng.integers(0, 2, (int(rng.integers(16, 50)), 1), np.uint8) * 255, 2, axis=1)
    code = fit(bars if rng.random() < 0.7 else bars.T, *giants.bars)
    for _ in range(2):
        stamp(paper, letter, rank_x, y, ink)
        stamp(paper, sign, suit_x, y, ink)
        if giants.underlined and glyph in "69":
            stamp(paper, np.full((5, letter.shape[1]), 255, np.uint8), rank_x, y + giants.rank[1] / 2 + 6, ink)
        if giants.bars_at_sides:
            stamp(paper, code[:, :22], 15, HEIGHT / 2, style.black)
        else:
            write(paper, rng, 16, HEIGHT / 2, rng.uniform(2, 9), style.black, str(rng.integers(10)))
        paper[:] = cv2.flip(paper, -1)
    if not giants.bars_at_sides:
        stamp(paper, code, style.width / 2, HEIGHT / 2, style.black)


def _print_foil(paper: Image, picture: Image, width: float, height: float, ink: Colour, rng: Rng) -> None:
    """A picture drawn on white, in pale foil on dark paper."""
    picture = fit(picture, min(width, paper.shape[1]), min(height, paper.shape[0]))
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    figure = cv2.morphologyEx((grey < 235).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    centre = paper.shape[1] / 2, HEIGHT / 2
    if rng.random() < 0.6:
        stamp(paper, figure * np.uint8(rng.uniform(150, 255)), *centre, pick(rng, (ink, (225, 225, 225))))
        stamp(paper, 255 - grey, *centre, pick(rng, (ink, (225, 225, 225), (60, 120, 170), (30, 30, 30))))
    else:
        stamp(paper, pick(rng, (255 - grey, grey * figure)), *centre, ink)


def _stamp_mark(paper: Image, rng: Rng) -> None:
    """A faint ring with something in it, which must not be counted as a pip."""
    ring = np.zeros((48, 48), np.uint8)
    cv2.circle(ring, (24, 24), 21, (255,), int(rng.integers(2, 6)), cv2.LINE_AA)
    ring[10:-10, 10:-10] |= np.uint8(255) * (cloud(rng, 6, 6, 28, 28) > 0.2)
    x = paper.shape[1] / 2 + rng.normal(0, pick(rng, (6, 45)))
    mark = fit(cv2.convertScaleAbs(ring, alpha=rng.uniform(0.35, 0.95)), *rng.uniform(16, 40, 2))
    stamp(paper, mark, x, rng.uniform(25, HEIGHT - 25), pick(rng, ((60, 80, 200), (70, 70, 70), (150, 80, 50))))


def _worn(paper: Image, depth: float, rng: Rng) -> Image:
    high, wide = paper.shape[:2]
    stains = cloud(rng, 3, 4, wide, high) + 0.4 * cloud(rng, 22, 30, wide, high)
    return cv2.multiply(paper, cv2.merge([1 + stains * depth * share for share in (1.3, 1, 0.85)]), dtype=cv2.CV_8U)


def print_card(style: Style, code: str, rng: Rng) -> Printed:
    rank, suit = code[:-1], code[-1]
    ink = style.red if suit in "HD" else style.black
    paper = blank(style.width, style.paper)
    glyph = LETTERS[style.language].get(rank, rank)
    if style.studio:
        _print_giants(paper, style, style.studio, glyph, suit, ink, rng)
        return Printed(cut(paper, style.edge, style.radius), rank, suit, glyph)
    court = rank not in LAYOUTS
    reach = np.array(style.court_scale) * (style.width, HEIGHT)
    near, far = (((np.array([style.width, HEIGHT]) + side * reach) / 2).astype(int).tolist() for side in (-1, 1))
    if style.tint:
        cv2.rectangle(paper, near, far, style.tint, -1)
    if style.frame and (court or style.court_scale[0] < 0.6):
        cv2.rectangle(paper, near, far, style.frame, 1)
    if court:
        figure = style.courts[suit][RANKS.index(rank) - 10]
        if max(style.paper) < _DARK_PAPER:
            _print_foil(paper, figure, reach[0], reach[1], ink, rng)
        else:
            overprint(paper, figure, *reach)
        _print_court_marks(paper, style, suit, ink)
    else:
        _print_pips(paper, style, rank, suit, ink, rng)
    indices = _print_indices(paper, style, glyph, suit, ink)
    if style.stamped and rng.random() < style.stamped:
        _stamp_mark(paper, rng)
    paper = _worn(paper, style.wear, rng) if style.wear else paper
    return Printed(cut(paper, style.edge, style.radius), "court" if court else rank, suit, glyph, indices)
