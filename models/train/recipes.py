"""What is trained, on what, and for how long."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from models.render.art import Art
from models.render.ink import Rng
from models.render.studio import Studio
from models.train import samples
from models.train.networks import Finder, Network, Reader
from vision import crops


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], Network]
    sample: Callable[[Studio], samples.Sample]
    no_index: float
    """The share of ordinary decks printed without indices."""
    unusual: Mapping[str, float]
    """The share of cards from each family of unusual decks."""
    turnover: float
    """How quickly printed cards are replaced. A reader that meets too few learns them by heart."""
    steps: int
    batch: int
    fresh: int
    """New pictures rendered at each step; the rest of a batch is drawn from recent ones."""
    rate: float = 0.003
    """The optimiser's learning rate at its peak."""

    def studio(self, art: Art, rng: Rng) -> Studio:
        return Studio(art, rng, self.no_index, self.turnover, self.unusual)


_INDEXED = {"black": 0.13, "long": 0.07, "studio": 0.06, "traditional": 0.03}
_WHOLE = {"black": 0.1, "long": 0.07, "studio": 0.1, "traditional": 0.14}
_FACES = {"black": 0.1, "long": 0.06, "studio": 0.2, "traditional": 0.24}
RECIPES = {
    "index_finder": Recipe(partial(Finder, "index_finder.yaml"), samples.index_scene, 0, _INDEXED, 0.4, 22000, 24, 5),
    "index_reader": Recipe(
        partial(Reader, crops.INDEX_SIZE, (len(crops.GLYPHS) + 1, 4, 2), 4, (32, 64, 96)),
        samples.index_crop,
        0,
        _INDEXED,
        0.4,
        20000,
        64,
        16,
    ),
    "card_finder": Recipe(partial(Finder, "card_finder.yaml"), samples.card_scene, 0.15, _WHOLE, 0.2, 30000, 24, 4),
    "face_reader": Recipe(
        partial(Reader, crops.FACE_SIZE, (len(crops.FACES), 4), 0, (16, 48, 64, 96)),
        samples.face_crop,
        0.25,
        _FACES,
        0.4,
        20000,
        64,
        12,
    ),
}
