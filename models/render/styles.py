"""Invents decks: any typeface with any pips, courts, proportions and inks."""

from dataclasses import replace

import cv2
import numpy as np

from models.render import backs, other_games
from models.render.art import Art
from models.render.card import HEIGHT, LETTERS, Printed, Style, blank, cut, overprint, print_card
from models.render.families import FAMILIES
from models.render.glyphs import draw_glyphs, draw_pips
from models.render.ink import Rng, any_colour, fit, pick, stamp, trim, write
from models.render.own import lattice_back, own_style, stop_card
from vision.crops import RANKS, SUITS, Image


def _warped(mask: Image, rng: Rng, weight: int) -> Image:
    """Bent a little and made bolder or lighter, so that no one typeface can be learnt by heart."""
    mask = np.pad(cv2.resize(mask, (1 + mask.shape[1] * 72 // mask.shape[0], 72)), 10)
    if weight:
        changed = (cv2.dilate if weight > 0 else cv2.erode)(mask, np.ones((max(1, weight), abs(weight) + 1), np.uint8))
        mask = changed if changed.sum() > 0.65 * mask.sum() else mask
    high, wide = mask.shape
    grid = np.dstack(np.meshgrid(np.arange(wide), np.arange(high))).astype(np.float32)
    bend = cv2.resize(
        rng.normal(0, rng.uniform(0.3, 2), (4, 3, 2)).astype(np.float32), (wide, high), interpolation=cv2.INTER_CUBIC
    )
    across, down = cv2.split(grid + bend)
    return trim(cv2.remap(mask, across, down, cv2.INTER_LINEAR))


class Designer:
    def __init__(self, art: Art, rng: Rng) -> None:
        self._art, self._rng = art, rng
        self._glyphs = [draw_glyphs(rng) for _ in range(400)]
        self._pips = [draw_pips(rng) for _ in range(40)]

    def style(self, *, no_index: float = 0.0) -> Style:
        rng, between = self._rng, self._rng.uniform
        glyphs = pick(rng, self._glyphs if rng.random() < 0.45 else self._art.fonts)
        if rng.random() < 0.35:
            glyphs = glyphs | pick(rng, self._art.decks).glyphs
        deck, drawn = pick(rng, self._art.decks), pick(rng, self._pips)
        pips, small = (drawn, drawn) if rng.random() < 0.3 else (deck.pips, pick(rng, (deck.pips, deck.small_pips)))
        corners = 0 if rng.random() < no_index else pick(rng, (2, 2, 4))
        jumbo = bool(corners) and rng.random() < 0.18
        width = int(between(182, 212))
        rank_height = between(42, 64) if jumbo else between(21, 42)
        rank_width = min(rank_height * between(0.42, 0.9), 40 if jumbo else 27)
        pip_height = between(22, 36) if jumbo else between(42, 62)
        bleed = rng.random() < 0.75
        paper = between(225, 255)
        return Style(
            glyphs,
            pips,
            small,
            own_style().courts if rng.random() < 0.05 else pick(rng, self._art.decks).courts,
            language=pick(rng, ("english", "english", "french", "german")),
            corners=corners,
            width=width,
            rank_height=rank_height,
            rank_width=rank_width,
            suit_height=rank_height * between(0.52, 0.85 if rank_height > 30 else 1.0),
            gap=rank_height * between(0.04, 0.2 if rng.random() < 0.7 else 0.45),
            margin=(between(3, 12), between(7, 18)),
            pip_height=pip_height,
            pip_aspect=between(0.72, 0.98),
            spread=(width * between(0.11, 0.16), between(48, 70))
            if jumbo
            else (width * between(0.19, 0.25 if corners else 0.29), between(80, 102)),
            court_scale=(between(0.48, 0.59), between(0.6, 0.78))
            if jumbo
            else (between(0.92, 1), between(0.92, 1))
            if bleed
            else (between(0.7, 0.9), between(0.8, 0.95)),
            frame=any_colour(rng, 0, 200) if rng.random() < (0.7 if jumbo else 0.25) else None,
            border=between(2, 6) if rng.random() < 0.2 else 0,
            court_pip=rng.random() < 0.3 and not jumbo,
            tint=(between(170, 235), between(225, 245), 250) if jumbo and rng.random() < 0.3 else None,
            ornate_ace=between(60, 110 if jumbo else 185) if rng.random() < 0.8 else 0,
            eight_in_columns=rng.random() < 0.12,
            paper=(paper - between(0, 22), paper - between(0, 6), paper),
            red=(between(10, 80), between(5, 65), between(150, 245)) if rng.random() < 0.85 else (30, 25, 115),
            black=(shade := between(5, 60), shade - between(0, 5), shade - between(0, 5)),
            edge=between(0.45, 0.97),
        )

    def unusual(self, family: str) -> Style:
        """A deck of one of `FAMILIES`."""
        return FAMILIES[family](self.style(), self._art, self._rng)

    def face(self, *, no_index: float = 0.0) -> Printed:
        return self.any_card(self.style(no_index=no_index))

    def any_card(self, style: Style) -> Printed:
        rng = self._rng
        ranks = RANKS if style.language == "english" or not style.corners else (*RANKS, *"JQJQK")
        # No card differs more from maker to maker than the ace of spades.
        code = "AS" if rng.random() < 0.04 else pick(rng, ranks) + pick(rng, SUITS)
        weight = pick(rng, (-2, -1, 0, 0, 0, 1, 2, 3))
        glyph = LETTERS[style.language].get(code[:-1], code[:-1])
        glyphs = {**style.glyphs, glyph: _warped(style.glyphs[glyph], rng, weight)}
        courts = {code[-1]: [self._repainted(pick(rng, style.courts[code[-1]]))] * 3}
        return print_card(replace(style, glyphs=glyphs, courts=courts), code, rng)

    def _repainted(self, picture: Image) -> Image:
        picture = cv2.flip(picture, 1) if self._rng.random() < 0.3 else picture
        return cv2.convertScaleAbs(
            picture, alpha=(gain := self._rng.uniform(0.85, 1.15)), beta=max(0, 255 - 255 * gain)
        )

    def back(self) -> Printed:
        rng, width = self._rng, int(self._rng.uniform(182, 212))
        chance = rng.random()
        if chance < 0.27:
            return backs.plain(rng, width)
        if chance < 0.4:
            return backs.patterned(rng, width)
        if chance < 0.53:
            return backs.pictorial(rng, width, pick(rng, self._art.wallpapers))
        if chance < 0.72:
            return lattice_back(any_colour(rng, 10, 210), int(rng.integers(5, 22)), int(rng.integers(0, 16)), width)
        border = pick(rng, (0, 0, 22))
        picture = pick(rng, self._art.decks).back[border : 300 - border, border : 200 - border, rng.permutation(3)]
        return Printed(cut(fit(picture, width, HEIGHT)), "back")

    def other_game(self) -> Printed:
        return other_games.card(self._rng, self.style(), pick(self._rng, self._art.wallpapers))

    def stop(self) -> Printed:
        colour = np.array(
            pick(self._rng, ((30, 30, 210), (30, 205, 235), (180, 80, 20), (60, 170, 30), (20, 120, 240)))
        )
        return stop_card(tuple(np.clip(colour + self._rng.normal(0, 18, 3), 0, 255)), int(self._rng.uniform(182, 212)))

    def joker(self) -> Printed:
        rng, style = self._rng, self.style()
        paper = blank(style.width, style.paper)
        picture = self._repainted(pick(rng, pick(rng, self._art.decks).jokers))
        if rng.random() < 0.4:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        scale = rng.uniform(0.65, 1)
        overprint(paper, picture, style.width * scale, HEIGHT * scale)
        if scale < 0.8:
            high, ink = rng.uniform(13, 22), pick(rng, (style.red, style.black))
            for _ in range(2):
                stamp(paper, fit(style.glyphs["J"], high * 0.7, high), 17, 12 + high / 2, ink)
                for line, letter in enumerate("OKER", 1):
                    write(paper, rng, 17, 14 + high / 2 + line * high * 1.15, high, ink, letter)
                paper = cv2.flip(paper, -1)
        return Printed(cut(paper, style.edge), "strange")
