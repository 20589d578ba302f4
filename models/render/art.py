"""Takes letters, pips, courts, jokers and backs from the decks and fonts that Debian packages, at training time.

None of that art is kept in this project. A share of it is held out of training, to measure decks never seen.
"""

import gzip
import zlib
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from models.render.card import LETTERS
from models.render.ink import fit, trim
from vision.crops import GLYPHS, RANKS, Image

DECK_FOLDER = Path("/usr/share/aisleriot/cards")
DECKS = {
    "ancient_french": "french",
    "anglo": "english",
    "anglo_modern": "english",
    "anglo_poker": "english",
    "atlasnye": "english",
    "bellot": "english",
    "berlin": "german",
    "dondorf": "english",
    "neoclassical": "english",
    "paris": "english",
    "rheinland": "german",
}
HELD_OUT_DECKS = {"lattmann": "german", "tigullio": "english"}
FULL_LENGTH_DECKS = ("guyenne-classic", "swiss-xvii")
"""Only their courts are used. There are so few that they are not held out."""
FONTS = {
    "fonts-texgyre": "texmf/fonts/opentype/public/tex-gyre/texgyre[abhpst]*.otf",
    "fonts-urw-base35": "fonts/opentype/urw-base35/[CNPU]*.otf",
    "fonts-roboto-slab": "fonts/opentype/roboto/slab/*.otf",
    "fonts-dejavu-core": "fonts/truetype/dejavu/DejaVuSe*.ttf",
    "fonts-liberation": "fonts/truetype/liberation/*.ttf",
    "fonts-oldstandard": "fonts/truetype/fonts-oldstandard/*.ttf",
    "fonts-open-sans": "fonts/truetype/open-sans/*.ttf",
    "fonts-sil-charis": "fonts/truetype/charis/*.ttf",
    "fonts-crosextra-caladea": "fonts/truetype/crosextra/Caladea*.ttf",
}
WALLPAPERS = Path("/usr/share/backgrounds/mate/nature")
"""Photographs with no card in them, for backdrops."""
PACKAGES = ("gnome-cards-data", "mate-backgrounds", *FONTS)
_UNLIKE_CARDS = ("italic", "oblique", "thin", "light", "math")
_CELL = (360, 540)


class ArtMissing(Exception):
    def __init__(self, package: str) -> None:
        super().__init__(f"{package} is not installed; run: apt-get install {' '.join(PACKAGES)}")


@dataclass(frozen=True)
class Deck:
    glyphs: dict[str, Image]
    pips: dict[str, Image]
    small_pips: dict[str, Image]
    courts: dict[str, list[Image]]
    large_courts: list[Image]
    jokers: list[Image]
    back: Image


@dataclass(frozen=True)
class Art:
    decks: list[Deck]
    fonts: list[dict[str, Image]]
    wallpapers: list[Image]
    figures: list[Image]
    """Courts drawn from head to foot, without their suit."""


def _sheet(name: str, cache: Path) -> Image:
    """The deck's 13 x 5 cards on white. Rasterising is slow, so the result is kept."""
    kept, source = cache / f"{name}.png", DECK_FOLDER / f"{name}.svgz"
    if not kept.exists():
        if not source.exists():
            raise ArtMissing("gnome-cards-data")
        import resvg_py

        cache.mkdir(parents=True, exist_ok=True)
        svg = gzip.decompress(source.read_bytes()).decode()
        kept.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg, width=13 * _CELL[0], background="white", dpi=96)))
    return np.asarray(Pillow.open(kept).convert("RGB"))[..., ::-1]


def _cell(sheet: Image, row: int, column: int) -> Image:
    high, wide = sheet.shape[0] / 5, sheet.shape[1] / 13
    cell = sheet[round(row * high) : round((row + 1) * high), round(column * wide) : round((column + 1) * wide)]
    return fit(np.ascontiguousarray(cell), *_CELL)


def _whitened(cell: Image, paper: Image) -> Image:
    """White paper, with the card's printed outline wiped."""
    cell = np.clip(cell * (258 / paper), 0, 255).astype(np.uint8)
    cv2.rectangle(cell, (0, 0), _CELL, (255, 255, 255), 12)
    for x in (0, _CELL[0]):
        for y in (0, _CELL[1]):
            cv2.circle(cell, (x, y), 21, (255, 255, 255), -1)
    return cell


def _marks(cell: Image, left: float, top: float, right: float, bottom: float) -> Image:
    """The ink of the shapes that lie wholly inside a box, given in shares of the card."""
    blue, green, red = cv2.split(cell)
    ink = 255 - cv2.min(cv2.min(blue, green), red)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 110).astype(np.uint8))
    near, far = stats[:, :2] / _CELL, (stats[:, :2] + stats[:, 2:4]) / _CELL
    inside = (near >= (left, top)).all(axis=1) & (far <= (right, bottom)).all(axis=1) & (stats[:, 4] > 150)
    kept: Image = cv2.multiply(
        ink, cv2.dilate(np.take(inside, labels.astype(int)).astype(np.uint8), np.ones((3, 3), np.uint8))
    )
    return cv2.convertScaleAbs(kept, alpha=255 / max(1, np.percentile(kept[kept > 0], 70))) if kept.any() else kept


def _without_indices(cell: Image, depth: float) -> Image:
    for _ in range(2):
        for _ in range(2):
            cell[cv2.dilate(_marks(cell, 0, 0, 0.2, depth), np.ones((5, 5), np.uint8)) > 0] = 255
            cell = cell[:, ::-1].copy()
        cell = cell[::-1].copy()
    return cell


def _deck(name: str, language: str, cache: Path) -> Deck:
    sheet = _sheet(name, cache)
    paper = np.median(_cell(sheet, 0, 0)[90:150, 140:220], axis=(0, 1))
    rows = {suit: [_whitened(_cell(sheet, row, n), paper) for n in range(13)] for row, suit in enumerate("CDHS")}
    _, top, _, high = cv2.boundingRect(_marks(rows["C"][1], 0, 0, 0.24, 0.175))
    under_rank = (top + high) / _CELL[1]
    glyphs = {}
    for column, rank in enumerate(RANKS):
        found = [trim(_marks(rows[suit][column], 0, 0, 0.24, under_rank + 0.03)) for suit in "CSHD"]
        if whole := [mask for mask in found if 0.85 * high < mask.shape[0] < 1.35 * high]:
            glyphs[LETTERS[language].get(rank, rank)] = whole[0]
    courts = {suit: [_without_indices(cell, under_rank + 0.14) for cell in row[10:]] for suit, row in rows.items()}
    return Deck(
        glyphs,
        {suit: trim(_marks(row[1], 0.25, 0, 0.75, 0.5)) for suit, row in rows.items()},
        {suit: trim(_marks(row[1], 0, under_rank - 0.005, 0.24, 0.4)) for suit, row in rows.items()},
        {suit: [fit(court, 200, 300) for court in three] for suit, three in courts.items()},
        [court[90:-90] for three in courts.values() for court in three],
        [fit(_whitened(_cell(sheet, 4, column), paper), 200, 300) for column in (0, 1)],
        fit(_cell(sheet, 4, 2)[4:-4, 4:-4], 200, 300),
    )


def _figures(name: str, cache: Path) -> list[Image]:
    sheet, white = _sheet(name, cache), np.full(3, 255)
    cells = [_whitened(_cell(sheet, row, column), white) for row in range(4) for column in (10, 11, 12)]
    for cell in cells:
        cell[:135, :110] = cell[:135, -110:] = 255
    return [fit(cell[10:-10, 10:-10], 200, 300) for cell in cells]


def _font(path: Path) -> dict[str, Image]:
    font, masks = ImageFont.truetype(path, 110), {}
    for glyph in GLYPHS:
        page = Pillow.new("L", (220, 220))
        ImageDraw.Draw(page).text((30, 10), glyph, 255, font)
        masks[glyph] = trim(np.array(page))
    return masks


def load_art(cache: Path, *, held_out: bool = False) -> Art:
    fonts = []
    for package, pattern in FONTS.items():
        paths = sorted(Path("/usr/share").glob(pattern))
        if not paths:
            raise ArtMissing(package)
        upright = [path for path in paths if not any(word in path.name.lower() for word in _UNLIKE_CARDS)]
        fonts += [_font(path) for path in upright if (zlib.crc32(path.name.encode()) % 8 == 0) == held_out]
    decks = HELD_OUT_DECKS if held_out else DECKS
    wallpapers = [fit(np.asarray(cv2.imread(str(path))), 1280, 900) for path in sorted(WALLPAPERS.glob("*.jpg"))]
    if not wallpapers:
        raise ArtMissing("mate-backgrounds")
    figures = [figure for name in FULL_LENGTH_DECKS for figure in _figures(name, cache)]
    return Art([_deck(name, language, cache) for name, language in decks.items()], fonts, wallpapers, figures)
