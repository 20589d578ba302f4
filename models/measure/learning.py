"""Shows `croupier learn` one pack of a deck that no network was trained on, then deals it in other light and views."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from models.measure.marks import mark_photo
from models.render.card import HEIGHT, Printed, Style, blank, cut
from models.render.ink import Rng, any_colour, cloud, fit, log_uniform, stamp, trim
from models.render.optics import aslant, photograph
from models.render.other_games import emblem
from models.render.scene import Scene, motion
from vision.crops import RANKS, SUITS, Image
from vision.learn import gather
from vision.learn.gather import ORDER
from vision.learn.pack import learn
from vision.read.detector import Detector
from vision.read.reader import Reader

Pack = Mapping[str, Printed]
_VIEWS = 2 * len(ORDER)
_CLOTH = (60, 115, 35)


def relettered(style: Style, letters: dict[str, str]) -> Style:
    glyphs = dict(style.glyphs)
    for rank, letter in letters.items():
        glyphs[rank] = trim(
            cv2.putText(np.zeros((90, 80), np.uint8), letter, (5, 80), cv2.FONT_HERSHEY_SIMPLEX, 3, (255,), 9)
        )
    return replace(style, glyphs=glyphs, language="english")


def runic(rng: Rng) -> Pack:
    """A marbled deck whose cards differ only in an invented sign for the rank, and another for the suit."""
    marbling = np.clip(0.5 + cloud(rng, 6, 8, 200, HEIGHT)[..., None] * 0.4, 0, 1)
    ground = (marbling * any_colour(rng, 140) + (1 - marbling) * any_colour(rng, 90)).astype(np.uint8)
    signs, ink = {name: emblem(rng) for name in (*RANKS, *SUITS)}, any_colour(rng, 0, 60)
    pack = {}
    for code in ORDER:
        paper = ground.copy()
        stamp(paper, fit(signs[code[:-1]], 70, 80), 60, 70, ink)
        stamp(paper, fit(signs[code[-1]], 60, 60), 140, 220, ink)
        pack[code] = Printed(cut(paper), "strange")
    return pack


def in_rows(cards: Sequence[Printed], rng: Rng, length: float = 170) -> Image:
    """One photo of cards laid out thirteen to a row."""
    wide, high = int(12.5 * length), int(7 * length)
    scene = Scene(blank(wide, _CLOTH, high), (1.5, 2, 0.4))
    camera = motion(wide / 2, high / 2, rng.normal(0, 0.02), length / HEIGHT) @ aslant(rng.uniform(0, 0.3), 18 * HEIGHT)
    for number, card in enumerate(cards):
        x, y = (np.array(divmod(number, 13))[::-1] - (6, 2)) * (245, 335) + rng.normal(0, 4, 2)
        scene.lay(card, camera @ motion(x, y, rng.normal(0, 0.02)) @ motion(*-card.corners[2] / 2))
    light = np.linspace(0.75, 1, wide, dtype=np.float32)[:, None]
    return cv2.GaussianBlur((scene.pixels * light).astype(np.uint8), (0, 0), 0.7)


def views(pack: Pack, rng: Rng, count: int) -> Iterator[tuple[str, Image]]:
    """Single cards at any turn, up to 40 degrees aslant and 110 to 220 pixels long, through bad light and lenses."""
    for number in range(count):
        code, length = ORDER[number % len(ORDER)], log_uniform(rng, 110, 220)
        scene = Scene(blank(320, any_colour(rng, 20, 130), 320), (1.5, 2, 0.4))
        place = (
            motion(160, 160, 0, length / HEIGHT)
            @ aslant(rng.uniform(0, 0.7), 3 * HEIGHT)
            @ motion(angle=rng.uniform(0, 7))
        )
        scene.lay(pack[code], place @ motion(*-pack[code].corners[2] / 2))
        yield code, photograph(scene.pixels, rng, length / 150, monochrome=0)


def _marked(detector: Detector, shown: Sequence[tuple[str, Image]]) -> Counter[str]:
    marks: Counter[str] = Counter()
    for code, picture in shown:
        marks.update(mark_photo([code], detector.read(picture)))
    return marks


def before_and_after(seed: int) -> dict[str, object]:
    """With the seconds of processor time that learning took."""
    rng, reader = np.random.default_rng(seed), Reader()
    pack = runic(rng)
    rows, started = in_rows(list(pack.values()), rng), time.process_time()
    lessons = learn("rows", gather.in_rows("rows", rows, reader), reader, lambda done: None).lessons
    seconds = round(time.process_time() - started, 1)
    shown = list(views(pack, rng, _VIEWS))
    return {"before": _marked(reader, shown), "after": _marked(lessons.detector(), shown), "seconds": seconds}
