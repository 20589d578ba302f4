"""What is trained, on what, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass

from models.render.studio import Studio
from models.train import samples
from models.train.networks import Finder, Network, Reader
from vision import crops


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], Network]
    sample: Callable[[Studio], samples.Sample]
    no_index: float
    """The share of decks printed without indices."""
    turnover: float
    """How quickly printed cards are replaced. A reader that meets too few learns them by heart."""
    steps: int
    batch: int
    fresh: int
    """New pictures rendered at each step; the rest of a batch is drawn from recent ones."""


RECIPES = {
    "index_finder": Recipe(lambda: Finder("index_finder.yaml"), samples.index_scene, 0, 0.4, 22000, 24, 5),
    "index_reader": Recipe(
        lambda: Reader(crops.INDEX_SIZE, (len(crops.GLYPHS) + 1, 4, 2), 4, (32, 64, 96)),
        samples.index_crop,
        0,
        0.4,
        20000,
        64,
        16,
    ),
    "card_finder": Recipe(lambda: Finder("card_finder.yaml"), samples.card_scene, 0.25, 0.2, 30000, 24, 4),
    "face_reader": Recipe(
        lambda: Reader(crops.FACE_SIZE, (len(crops.FACES), 4), 0, (16, 48, 64, 96)),
        samples.face_crop,
        0.5,
        0.4,
        20000,
        64,
        12,
    ),
}
