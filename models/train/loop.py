"""Trains one network on pictures rendered as it goes, and exports it.

Nothing is kept on disk but a checkpoint, so a mended renderer takes effect as soon as training resumes.
"""

import time
import warnings
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from models.render.art import Art
from models.train.networks import Finder, Network
from models.train.recipes import Recipe
from models.train.restore import restore
from models.train.samples import Sample
from models.train.supply import supply

CHECKPOINT_FORMAT = 1
_RECENT = 3000
"""Batches are drawn from the pictures rendered in this many steps."""
_SAVE_EVERY = 250


def _rate(step: int, steps: int, peak: float) -> float:
    """Warm up, hold, then fall: a run can be made longer without starting again."""
    return peak * min((step + 1) / 150, 1, 0.01 + (steps - step) / (0.5 * steps))


def _save(state: dict[str, object], path: Path) -> None:
    part = path.with_suffix(".part")
    torch.save(state | {"format": CHECKPOINT_FORMAT}, part)
    part.replace(path)


def train(
    recipe: Recipe, art: Art, checkpoint: Path, seed: int, start: Path | None = None, workers: int = 0
) -> Network:
    """With no checkpoint to resume, training begins from the exported network `start`, if there is one."""
    torch.manual_seed(seed)
    steps = recipe.steps
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = recipe.network().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    groups = [
        {"params": [p for p in network.parameters() if (p.ndim > 1) == decays], "weight_decay": 0.05 * decays}
        for decays in (True, False)
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        first = saved["step"]
        print(f"{checkpoint.stem}: resuming at step {first}", flush=True)
    if first < steps:
        rendered = supply(recipe, art, (seed, first), workers)
        if start and not first:
            restore(network, start, list(islice(rendered, recipe.batch * min(steps, 30))), recipe.batch)
        _run(network, optimiser, recipe, rendered, checkpoint, range(first, steps))
    trained: Network = network.cpu().eval()
    return trained


def _run(
    network: Network,
    optimiser: torch.optim.Optimizer,
    recipe: Recipe,
    rendered: Iterator[Sample],
    checkpoint: Path,
    steps: range,
) -> None:
    device = next(network.parameters()).device
    recent = deque(islice(rendered, recipe.batch * min(len(steps), 60)), _RECENT * recipe.fresh)
    totals: Counter[str] = Counter()
    started, count = time.monotonic(), 0
    network.train()
    for step in steps:
        recent.extend(islice(rendered, recipe.fresh))
        pictures, answers = zip(*(recent[n] for n in torch.randint(len(recent), (recipe.batch,)).tolist()), strict=True)
        losses = network.loss(torch.from_numpy(np.stack(pictures)).to(device), answers)
        optimiser.zero_grad()
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True)
        for group in optimiser.param_groups:
            group["lr"] = _rate(step, steps.stop, recipe.rate)
        optimiser.step()
        totals.update({name: loss.item() for name, loss in losses.items()})
        count += 1
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps.stop:
            _save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step + 1}, checkpoint)
            left = (time.monotonic() - started) / count * (steps.stop - step - 1) / 60
            means = "  ".join(f"{name} {total / count:.3f}" for name, total in totals.items())
            print(f"{checkpoint.stem}: step {step + 1}/{steps.stop}  {means}  {left:.0f} min left", flush=True)
            totals.clear()
            started, count = time.monotonic(), 0


def export(network: Network, example: np.ndarray, path: Path) -> None:
    free = {0: "batch", 1: "height", 2: "width"} if isinstance(network, Finder) else {0: "batch"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            (torch.from_numpy(example[None]),),
            path,
            input_names=["pictures"],
            output_names=list(network.outputs),
            dynamic_axes={"pictures": free} | {name: {0: "batch", 1: f"{name}_size"} for name in network.outputs},
            opset_version=17,
            dynamo=False,
        )
