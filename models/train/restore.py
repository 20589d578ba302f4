"""Loads an exported network back into torch, so that training can carry on from shipped weights.

Export folds each batch normalisation into the layer before it, and drops the finders' box branch, which only the loss
uses. The normalisation is unfolded from the statistics of some pictures, and the box branch is learnt again.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from models.train.networks import Network
from models.train.samples import Sample

_FILTER_SIZE = 0.09
"""The root mean square of a trained filter's weights. Normalisation makes any size work, but it sets the pace."""
_PASSES = 8
"""Over the pictures, for what export dropped."""


def _exported(path: Path) -> dict[str, list[Tensor]]:
    """The arrays of each layer, under its name in torch."""
    graph = onnx.load(path).graph
    arrays = {array.name: torch.tensor(onnx.numpy_helper.to_array(array)) for array in graph.initializer}
    layers = {}
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm", "MatMul", "BatchNormalization"):
            # A numbered layer repeats its parent's name, as in /pose/model.12/cv3.0/cv3.0.1/conv/Conv.
            steps = node.name.split("/")[1:-1]
            name = ".".join(step for step, after in pairwise([*steps, ""]) if not after.startswith(f"{step}."))
            own = [arrays[source] for source in node.input[1:]]
            layers[name] = [own[0].T] if node.op_type == "MatMul" else own
    return layers


def _unfold(convolution: nn.Conv2d, norm: nn.BatchNorm2d, weight: Tensor, bias: Tensor) -> None:
    """Takes effect at the next forward pass, which gives the statistics."""
    shrink = _FILTER_SIZE / (weight.square().mean(dim=(1, 2, 3)).sqrt() + 1e-8)
    convolution.weight.copy_(weight * shrink[:, None, None, None])

    def settle(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
        state = {"weight": (variance + norm.eps).sqrt() / shrink, "bias": bias + mean / shrink}
        norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)
        hook.remove()

    hook = norm.register_forward_pre_hook(settle)


def _copy(layer: nn.Module, arrays: list[Tensor]) -> None:
    """A reader may have gained classes since. They come last in its first question, before the four suits."""
    for own, saved in zip(layer.state_dict().values(), arrays, strict=False):
        if len(saved) == len(own):
            own.copy_(saved)
        else:
            own[: len(saved) - 4], own[-4:] = saved[:-4], saved[-4:]


def restore(network: Network, path: Path, samples: Sequence[Sample], batch: int) -> None:
    layers, device = _exported(path), next(network.parameters()).device
    pictures = torch.from_numpy(np.stack([picture for picture, _ in samples])).to(device)
    dropped = dict(network.named_parameters())
    with torch.no_grad():
        for (name, layer), (next_name, after) in pairwise([*network.named_modules(), ("", nn.Identity())]):
            if name not in layers:
                continue
            if isinstance(layer, nn.Conv2d) and isinstance(after, nn.BatchNorm2d):
                _unfold(layer, after, *(array.to(device) for array in layers[name]))
                restored = (f"{name}.", f"{next_name}.")
            else:
                _copy(layer, layers[name])
                restored = (f"{name}.", f"{name}.")
            dropped = {key: value for key, value in dropped.items() if not key.startswith(restored)}
        network.eval()(pictures[:256])
    if dropped:
        _relearn(network, list(dropped.values()), pictures, [answer for _, answer in samples], batch)


def _relearn(
    network: Network, dropped: list[nn.Parameter], pictures: Tensor, answers: Sequence[np.ndarray], batch: int
) -> None:
    optimiser = torch.optim.Adam(dropped, 0.01)
    network.train()
    for start in list(range(0, len(answers), batch)) * _PASSES:
        losses = network.loss(pictures[start : start + batch], answers[start : start + batch])
        optimiser.zero_grad()
        torch.autograd.backward(losses["box"], inputs=dropped)
        optimiser.step()
