"""Trains the lip's network on strips that are traced as it goes."""

import multiprocessing
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from models.lip import stock, trace
from models.lip.compiled import ON_GPU
from models.lip.network import LipNet, planes
from models.lip.pulls import plan
from models.lip.rigs import as_a_strip, random_rig
from models.render.art import Art
from vision import strips
from vision.strips import MEMORY, MOST_CELLS, STRIP

_CHUNK, _CHUNKS = 40, 8
"""Frames learnt from in one step, and steps through one rig."""
_GRID = (12, 6)
"""The points of a strip, across and down, at which its map is marked."""
_FAIR, _ASKEW, _ODD = 0.3, 0.06, 0.07
"""The shares of rigs within the manual's limits, of strips turned the wrong way, and of odd cards."""
_WARM_UP, _COOLING = 200, 0.7
"""The steps over which the rate rises, and the last share of the time over which it falls."""
_REPORT_S = 30
WEIGHTS = {"cell": 3, "advance": 2, "sort": 0.4, "across": 1.5, "down": 3, "error": 0.03, "step": 2, "askew": 0.2}
"""Of each loss."""


class Runs(NamedTuple):
    """Plans, stacked."""

    rigs: Tensor
    askew: Tensor
    shape: Tensor
    cards: Tensor
    frames: Tensor
    run: Tensor
    advance: Tensor
    sort: Tensor
    step: Tensor

    def chunk(self, number: int) -> "Runs":
        part = slice(number * _CHUNK, (number + 1) * _CHUNK)
        return Runs(*self[:3], *(each[:, part].contiguous() for each in self[3:]))


class _Plans(IterableDataset[Runs]):
    def __init__(self, labels: stock.Labels, runs: int, seed: int) -> None:
        self._labels, self._runs, self._seed = labels, runs, seed

    def __iter__(self) -> Iterator[Runs]:
        rng = np.random.default_rng((self._seed, worker.id if (worker := get_worker_info()) else 0, 1))
        while True:
            rigs = [random_rig(rng, fair=rng.random() < _FAIR) for _ in range(self._runs)]
            cut = [as_a_strip(rng, rig, askew=rng.random() < _ASKEW) for rig in rigs]
            plans = [plan(rng, rig, self._labels, _CHUNK * _CHUNKS, odd=_ODD) for rig in cut]
            rows = [
                (
                    *(each.rig.row, [each.rig.askew], [np.log(each.rig.proportion)]),
                    *(each.cards, each.frames, each.run, np.diff(each.run, prepend=each.run[0]), each.sort, each.step),
                )
                for each in plans
            ]
            yield Runs(*(torch.from_numpy(np.array(column, np.float32)) for column in zip(*rows, strict=True)))


def _between_two(odds: Tensor, wanted: Tensor) -> Tensor:
    """The loss for a number that lies between two classes, which share it. The classes go round."""
    low, logs = wanted.floor(), odds.log_softmax(-1)
    shares = torch.stack([1 - (wanted - low), wanted - low], -1)
    classes = torch.stack([low, low + 1], -1).long() % odds.shape[-1]
    return (torch.xlogy(shares, shares) - shares * logs.gather(-1, classes)).sum(-1)


def _mean(losses: Tensor, weights: Tensor) -> Tensor:
    return (losses * weights).sum() / (weights.sum() + 1)


def _losses(said: Tensor, runs: Runs, places: Tensor, terms: Tensor, settled: Tensor) -> Tensor:
    """Each loss in `WEIGHTS`. `settled` is 0 for a rig's first frame, in which nothing can have been seen to move."""
    square = (1 - runs.askew) * settled
    on_card = ((places[..., :2] - 0.5).abs().amax(-1) < 0.62) * 0.97 + 0.03
    shown = places[..., 2] * on_card
    mapped = said[..., strips.MAP].reshape(*square.shape, 2, -1) @ terms.T
    errors = ((mapped - places[..., :2].mT).abs() * shown[..., None, :]).sum(-1) / (shown.sum(-1, keepdim=True) + 1e-3)
    followed = (shown.sum(-1) > 1) * square
    advance = runs.advance.clamp(-MOST_CELLS, MOST_CELLS) + MOST_CELLS
    sort = -said[..., strips.SORT].log_softmax(-1).gather(-1, runs.sort.long().clamp(min=0)[..., None])[..., 0]
    expected = (said[..., strips.ERROR] - (errors.detach() + 1e-3).log()).square().mean(-1)
    odds = said[..., strips.ASKEW.start]
    askew = functional.binary_cross_entropy_with_logits(odds, runs.askew.expand_as(odds), reduction="none")
    losses = (
        _mean(_between_two(said[..., strips.CELL], runs.run), square),
        _mean(_between_two(said[..., strips.ADVANCE], advance), square),
        _mean(sort, (runs.sort >= 0) * square),
        *(_mean(each, followed) for each in (errors[..., 0], errors[..., 1], expected)),
        _mean((said[..., strips.STEP.start] - runs.step).abs(), followed),
        _mean(askew, (runs.step != 0) * settled),
    )
    return torch.stack(losses)


def _printed(art: Art, cards: int, seed: int, workers: int) -> stock.Stock:
    with multiprocessing.get_context("spawn").Pool(workers, cv2.setNumThreads, (1,)) as pool:
        parts = pool.map(partial(stock.many_decks, art, cards // workers), [(seed, n) for n in range(workers)])
    codes, wide = [code for each in parts for code in each.labels.codes], [each.labels.needs_width for each in parts]
    return stock.Stock(np.concatenate([each.faces for each in parts]), stock.Labels(codes, np.concatenate(wide)))


class Trainer:
    """Learns from one chunk of frames at a time, carrying the network's memory from each to the next."""

    def __init__(self, network: LipNet, faces: Tensor, runs: int, seed: int) -> None:
        self._device = device = faces.device
        self._network = network.to(device).to(memory_format=torch.channels_last)
        self._pictures = faces, torch.from_numpy(stock.patterns(np.random.default_rng(seed))).to(device)
        x, y = np.meshgrid(*((2 * np.arange(side, dtype=np.float32) + 1) / side - 1 for side in _GRID))
        self._terms = torch.from_numpy(strips.terms(x.ravel(), y.ravel())).to(device)
        self._weights = torch.tensor(list(WEIGHTS.values()), device=device)
        self._logarithms = torch.from_numpy(strips.LOGARITHMS).to(device, torch.bfloat16 if ON_GPU else torch.float32)
        self._state = torch.zeros(1, runs, MEMORY, device=device)
        self._green = torch.zeros(runs, 1, *STRIP[::-1], 1, dtype=self._logarithms.dtype, device=device)
        groups = [
            {
                "params": [each for each in network.parameters() if (each.ndim > 1) == large],
                "weight_decay": 0.03 * large,
            }
            for large in (True, False)
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def _traced(self, runs: Runs) -> tuple[Tensor, Tensor]:
        shape = runs.run.shape
        pictures = torch.empty(*shape, *STRIP[::-1], 3, dtype=torch.uint8, device=self._device)
        places = torch.empty(*shape, *_GRID[::-1], 3, device=self._device)
        for kernel, out in ((trace.draw, pictures), (trace.locate, places)):
            arrays = runs.rigs, runs.cards, runs.frames, *self._pictures, out
            kernel(*(each if ON_GPU else each.numpy() for each in arrays))
        return pictures, places.flatten(2, 3)

    def learn(self, runs: Runs, rate: float, *, is_first: bool) -> Tensor:
        """Takes one step, and returns its losses."""
        pictures, places = self._traced(runs)
        now, settled = self._logarithms[pictures.int()], torch.ones_like(runs.run)
        if is_first:
            # Half the runs start from another rig's memory, so that no memory can be a trap.
            self._state = self._state * (torch.rand(len(now), 1, device=self._device) < 0.5)
            self._green, settled[:, 0] = now[:, :1, ..., 1:2], 0
        before, self._green = torch.cat([self._green, now[:, :-1, ..., 1:2]], 1), now[:, -1:, ..., 1:2]
        with torch.autocast(self._device.type, torch.bfloat16, enabled=ON_GPU):
            given = planes(now, before, -1).flatten(0, 1).permute(0, 3, 1, 2)
            seen = self._network.see(given, runs.shape.repeat_interleave(_CHUNK, 0))
        said, state = self._network.recall(seen.float().reshape(*runs.run.shape, -1), self._state)
        losses, self._state = _losses(said, runs, places, self._terms, settled), state.detach()
        for group in self._optimiser.param_groups:
            group["lr"] = rate
        self._optimiser.zero_grad()
        torch.autograd.backward(losses @ self._weights)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 2.0, foreach=True)
        self._optimiser.step()
        return losses.detach()


class Recipe(NamedTuple):
    seconds: float
    rate: float
    cards: int
    """In the stock."""
    rigs: int
    """Learnt from at once."""
    workers: int
    seed: int


def train(network: LipNet, art: Art, recipe: Recipe, kept: Path) -> None:
    """Saves the network to `kept` as it goes."""
    seconds, rate, cards, runs, workers, seed = recipe
    printed = _printed(art, cards, seed, workers)
    loader = DataLoader(_Plans(printed.labels, runs, seed), None, num_workers=workers, pin_memory=ON_GPU)
    batches, device = iter(loader), "cuda" if ON_GPU else "cpu"
    torch.backends.cudnn.benchmark = torch.backends.cuda.matmul.allow_tf32 = True
    trainer = Trainer(network, torch.from_numpy(printed.faces).to(device), runs, seed)
    began = reported = time.monotonic()
    recent: list[Tensor] = []
    for step in count():
        if (chunk := step % _CHUNKS) == 0:
            batch = Runs(*(each.to(device, non_blocking=True) for each in next(batches)))
        left = 1 - (time.monotonic() - began) / seconds
        now = rate * min((step + 1) / _WARM_UP, 1, max(0.003, left / _COOLING))
        recent.append(trainer.learn(batch.chunk(chunk), now, is_first=chunk == 0))
        if left <= 0 or time.monotonic() > reported + _REPORT_S:
            means = zip(WEIGHTS, torch.stack(recent).mean(0).tolist(), strict=True)
            print(f"step {step + 1}:", *(f"{name} {loss:.4f}" for name, loss in means), flush=True)
            reported, recent = time.monotonic(), []
            torch.save(network.state_dict(), kept)
        if left <= 0:
            return
