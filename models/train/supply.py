"""An endless supply of rendered samples. A GPU learns faster than one core renders, so other processes can help."""

from collections.abc import Iterator
from itertools import count

import cv2
import numpy as np
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from models.render.art import Art
from models.train.recipes import Recipe
from models.train.samples import Sample

_PARCEL = 16
"""Samples that a worker hands over at once."""


class _Renderer(IterableDataset[Sample]):
    def __init__(self, recipe: Recipe, art: Art, seed: tuple[int, ...]) -> None:
        self._recipe, self._art, self._seed = recipe, art, seed

    def __iter__(self) -> Iterator[Sample]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        studio = self._recipe.studio(self._art, np.random.default_rng((*self._seed, worker.id + 1 if worker else 1)))
        return (self._recipe.sample(studio) for _ in count())


def supply(recipe: Recipe, art: Art, seed: tuple[int, ...], workers: int) -> Iterator[Sample]:
    """With no workers, this process renders."""
    for parcel in DataLoader(_Renderer(recipe, art, seed), _PARCEL, num_workers=workers, collate_fn=list):
        yield from parcel
